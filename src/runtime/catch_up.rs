//! Lets days pass for some characters in a few hundred ticks.
//!
//! The ticks start short and double in length, since what moves fast has settled by the time that they are long. They
//! shorten again at the end, so that fast nodes find their places around the slow ones.

use super::{
    Handle, Tick, World,
    block::{Column, LANES},
    crowd::{Crowd, Scratch},
    kernel,
    mind::{Mind, sentiment_bit},
    seep,
    stored::Input,
    tape::{Law, Step, Tape},
    upkeep::{Cause, Relabelled, refresh},
    world::{Setting, setting},
};
use crate::{
    Error, Program,
    compile::code::Slot,
    graph::{Decay, EdgeKind, NodeKind},
    limits,
};
use petgraph::{algo::kosaraju_scc, graph::DiGraph};
use std::time::Duration;

/// How many ticks of each length run on the way up, and on the way down.
const RISING: u64 = 24;
const FALLING: u64 = 12;
/// The most ticks that go to refilling the Memories that sample a steady push.
const REFILLING: u64 = 128;
/// The most of its way to rest that a node on a loop goes in one tick. Two that oppose each other then settle, as they
/// do in short ticks, up to a loop gain of 2 / this − 1.
const LOOP_FRACTION: f32 = 0.125;

/// Some ticks that are each as long as several of the world's.
#[derive(Clone, Copy)]
struct Stage {
    length: u64,
    count: u64,
}

fn stages(ticks: u64, longest: u64) -> Vec<Stage> {
    let (mut rising, mut falling, mut left, mut length) = (Vec::new(), Vec::new(), ticks, 1_u64);
    while left >= (RISING + FALLING) * length && 2 * length <= longest {
        rising.push(Stage { length, count: RISING });
        left -= RISING * length;
        if length.ilog2().is_multiple_of(3) {
            falling.push(Stage { length, count: FALLING });
            left -= FALLING * length;
        }
        length *= 2;
    }
    rising.push(Stage { length, count: left / length });
    rising.push(Stage { length: left % length, count: 1 });
    rising.extend(falling.into_iter().rev());
    rising.retain(|stage| stage.length > 0 && stage.count > 0);
    rising
}

/// A Memory gets at most one sample in a tick, so the last ticks are no longer than its `every`.
fn schedule(ticks: u64, setting: &Setting) -> Vec<Stage> {
    let (plan, tick) = (setting.plan, Tick::seconds(setting.tape.seconds));
    let longest = (limits::TICK_SECONDS.1 / tick.as_seconds()) as u64;
    let sampling = || plan.seeps.iter().filter_map(|seep| plan.sentiments[seep.into as usize].memory.as_ref());
    let Some(every) = sampling().map(|memory| tick.countdown(memory.every) as u64).min() else {
        return stages(ticks, longest);
    };
    let life = sampling().map(|memory| tick.ticks_in(memory.hold + memory.fade)).max().unwrap_or(0);
    let refill = Stage { length: every.min(longest), count: life.div_ceil(every).clamp(1, REFILLING) };
    match ticks.checked_sub(refill.length * refill.count + FALLING) {
        Some(before) => [&stages(before, longest)[..], &[refill, Stage { length: 1, count: FALLING }]].concat(),
        None => stages(ticks, refill.length),
    }
}

/// The [`sentiment_bit`]s of the sums that can change as time passes.
fn moving_sums(mind: &Mind, setting: &Setting) -> u64 {
    let fades = |index: u32| setting.plan.sentiments[index as usize].decay != Decay::Never;
    let ties = mind.ties.iter().filter(|tie| fades(tie.sentiment) && tie.learned_now(setting) != 0.0);
    let sums = ties.map(|tie| tie.sentiment).chain(mind.records.iter().map(|record| record.memory));
    sums.chain(setting.plan.seeps.iter().map(|seep| seep.into)).fold(0, |bits, index| bits | sentiment_bit(index))
}

/// The ticks in which no sum can fade by more than about a thousandth of its range.
fn patience(setting: &Setting) -> u64 {
    let seconds = setting.plan.sentiments.iter().map(|sum| match (&sum.memory, sum.decay) {
        (Some(memory), _) if memory.fade_steps == 0 && memory.fade > 0.0 => memory.fade,
        (Some(_), _) | (_, Decay::Never) => f64::INFINITY,
        (_, Decay::HalfLife(seconds)) => seconds,
        (_, Decay::Linear(rate)) => f64::from(sum.limits.high - sum.limits.low) / rate,
    });
    (seconds.fold(f64::INFINITY, f64::min) / 1000.0 / setting.tape.seconds) as u64
}

/// The columns of the dynamic nodes that can reach themselves between events, sorted.
fn looped_columns(program: &Program) -> Vec<u32> {
    let (graph, plan) = (program.graph(), program.plan());
    let steady = graph.edges().filter(|link| !matches!(link.edge.kind, EdgeKind::Imprint | EdgeKind::Relay));
    let mut arcs: Vec<_> = steady.map(|link| (graph.position(link.from), graph.position(link.to))).collect();
    for (position, (_, node)) in graph.nodes().enumerate() {
        if !matches!(node.kind(), NodeKind::Stimulus | NodeKind::Choice) {
            arcs.extend(node.inputs().iter().map(|input| (graph.position(input), Some(position))));
        }
    }
    let wiring =
        DiGraph::<(), ()>::from_edges(arcs.into_iter().filter_map(|(from, to)| Some((from? as u32, to? as u32))));
    let loops = kosaraju_scc(&wiring).into_iter().filter(|it| it.len() > 1 || wiring.contains_edge(it[0], it[0]));
    let mut columns: Vec<_> =
        loops.flatten().filter_map(|it| Some(plan.dynamic(&plan.nodes[it.index()])?.column)).collect();
    columns.sort_unstable();
    columns
}

/// Slows the nodes on loops, pushes and all, which leaves the levels that they settle at.
fn damp(step: &mut Step) {
    let (fraction, slowed) = match step.law {
        Law::Fade => (1.0 - step.rate, 1.0 - LOOP_FRACTION),
        Law::HalfLife | Law::Slow { .. } | Law::Braked { .. } => (step.rate, LOOP_FRACTION),
        Law::Linear { .. } | Law::Never { .. } => return,
    };
    if fraction > LOOP_FRACTION {
        step.rate = slowed;
        step.terms.iter_mut().for_each(|term| term.weight *= LOOP_FRACTION / fraction);
    }
}

impl World {
    /// Lets time pass for some characters alone, coarsely and quickly: for those who were exported, or out of play.
    /// Their signals and neighbours stay as they are, they choose nothing, and the world's clock does not move. Each Label
    /// that ends in another state gives one notice. A watch on any of them begins anew.
    pub fn catch_up(&mut self, characters: &[Handle], away: Duration) -> Result<(), Error> {
        self.catch_up_by(characters, away.as_secs_f64())
    }

    pub(super) fn catch_up_by(&mut self, characters: &[Handle], seconds: f64) -> Result<(), Error> {
        let mut rows = characters.iter().map(|who| self.roster.row(*who)).collect::<Result<Vec<_>, _>>()?;
        rows.sort_unstable();
        rows.dedup();
        let mut absent = Crowd::new(self.crowd.hot_width, self.crowd.cold_width);
        absent.reserve(rows.len())?;
        self.note_input(|| Input::CatchUp { who: characters.iter().map(|who| who.id().0).collect(), seconds });
        rows.iter().for_each(|row| _ = absent.push_copy(&self.crowd, *row));
        let ticks = self.tick_length().ticks_in(seconds.min(limits::AWAY_SECONDS));
        self.age(&mut absent, ticks);
        for (index, row) in rows.into_iter().enumerate() {
            absent.minds[index].turn_back(ticks);
            let (id, key) = (absent.minds[index].id, absent.minds[index].key);
            for (plan, label) in self.program.plan().labels.iter().zip(0..) {
                let cells = [self.crowd.value(row, plan.slot), absent.value(index, plan.slot)];
                let [from, to] = cells.map(|cell| plan.state_of_cell[cell as usize]);
                self.scratch.relabelled.extend((from != to).then_some(Relabelled {
                    tick: self.clock.now,
                    id,
                    key,
                    label,
                    from,
                    to,
                }));
            }
            self.crowd.overwrite(row, &absent, index);
            if let Some(watch) = self.watches.iter().position(|watch| watch.who.key == key) {
                let who = self.watches.remove(watch).who;
                self.watch(who)?;
            }
        }
        self.post_sorted();
        Ok(())
    }

    fn age(&self, absent: &mut Crowd, ticks: u64) {
        let (mut setting, mut scratch, mut length) = (setting!(self), Scratch::default(), 1);
        let (plan, looped) = (setting.plan, looped_columns(&self.program));
        let holds = plan.dynamics.iter().filter_map(|node| Some(Slot::Hot(node.hold?.0)));
        let timers: Vec<Slot> = holds.chain(plan.labels.iter().filter_map(|label| Some(label.dwell?.0))).collect();
        let state = |crowd: &Crowd| -> Vec<f32> {
            crowd.hot.iter().flat_map(|column| &column.0[..crowd.minds.len().min(LANES)]).copied().collect()
        };
        for stage in schedule(ticks, &setting) {
            let tape = Tape::adjusted(plan, Tick::seconds(stage.length as f64 * setting.tape.seconds), |step| {
                if stage.length > 1 && looped.binary_search(&step.column).is_ok() {
                    damp(step);
                }
            });
            scratch.aside.resize(tape.set_aside.len(), Column::ZERO);
            for mut block in absent.blocks() {
                let scale = length as f32 / stage.length as f32;
                timers.iter().for_each(|timer| {
                    block.lanes.at(*timer).iter_mut().for_each(|left| *left = (*left * scale).round())
                });
                block.lanes.hot[plan.hot_columns as usize..].fill(Column::ZERO);
            }
            let before = state(absent);
            run(absent, stage, &tape, setting, &mut scratch);
            // What a whole stage leaves as it was has come to rest. Feelings fade by their dates alone.
            if stage.count >= RISING
                && plan.seeps.is_empty()
                && absent.minds.iter().all(|mind| mind.due == u64::MAX)
                && state(absent) == before
            {
                break;
            }
            scratch.relabelled.clear();
            (setting.now, length) = (setting.now + stage.length * stage.count, stage.length);
        }
    }
}

fn run(absent: &mut Crowd, stage: Stage, tape: &Tape, start: Setting, scratch: &mut Scratch) {
    for mut block in absent.blocks() {
        let mut moving = [u64::MAX; LANES];
        let every = (patience(&start) / stage.length).max(1);
        for done in 1..=stage.count {
            // Ages are counted in the world's ticks, and timers in the stage's.
            let setting = Setting { now: start.now + done * stage.length, ..start };
            fearless_simd::dispatch!(start.level, simd => kernel::tick(simd, tape, block.lanes.hot, &mut scratch.aside));
            seep::seep(&mut block, stage.length, &setting, scratch);
            for (lane, moving) in moving.iter_mut().enumerate().take(block.minds.len()) {
                // Sums are not faded, but rebuilt from the feelings, which are exact at any time.
                let due = block.minds[lane].due;
                if due <= setting.now || due != u64::MAX && (stage.count - done).is_multiple_of(every) {
                    block.minds[lane].due = u64::MAX;
                    block.character(lane).rebuild_sums(*moving, &setting);
                    if *moving == u64::MAX {
                        *moving = moving_sums(&block.minds[lane], &setting);
                    }
                }
            }
            let (coarse, Scratch { saved_block, saved_one, relabelled, .. }) =
                (Setting { tape, ..setting }, &mut *scratch);
            match block.minds.len() {
                1 => refresh(&mut block.lanes.one(0), block.minds, Cause::Tick, &coarse, saved_one, relabelled),
                _ => refresh(&mut block.lanes, block.minds, Cause::Tick, &coarse, saved_block, relabelled),
            }
        }
    }
}
