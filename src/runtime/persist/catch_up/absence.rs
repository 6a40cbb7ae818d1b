//! Takes a group through an absence. Each member ages as a copy, which is put back in the world when one of its triggers
//! fires, and at the end of each stride. Those who do not read one another take a single stride.

use super::{
    absentee::Absentee,
    integrator::{Integrator, Progress},
    real_ticks,
    shown::{News, Shown},
};
use crate::{
    Error,
    compile::{ChangeMask, Slot},
    runtime::{Crowd, Environment, Fired, LANES, LabelTransition, Population, Refresh, Samples, persist::Destination},
};
use std::{cmp::Reverse, collections::BinaryHeap, mem::take};

/// How many strides, times the members, are as short as they need to be. A group has at least and at most `CAREFUL`.
const CAREFUL_WORK: usize = 1 << 16;
const CAREFUL: (usize, usize) = (128, 8192);
/// After those, the shortest stride doubles in this many, so that no absence takes long.
const STRIDES_TO_DOUBLE: f64 = 16.0;

struct Member {
    row: usize,
    /// The tick that its copy is at.
    now: u64,
    progress: Option<Box<Progress>>,
    /// The triggers that its copy has stopped for.
    fired: Vec<Fired>,
    /// The cells of its Labels, as the game last heard of them.
    told: Vec<f32>,
}

pub(crate) struct Absence {
    /// In order of id, as their copies are.
    members: Vec<Member>,
    copies: Crowd,
    /// In a skip the world's clock follows `now`. Otherwise it stands still.
    moves_clock: bool,
    /// The tick of the latest stop, and those at which the stride and the absence end.
    now: u64,
    stride_end: u64,
    end: u64,
    /// The members who have stopped for a trigger, each after its tick.
    stops: BinaryHeap<Reverse<(u64, usize)>>,
    /// The members who are in the world at `now`, each with whether a trigger of its own fires then.
    returned: Vec<(usize, bool)>,
    /// What the members read of one another, if anything.
    shown: Option<Shown>,
    strides: usize,
    /// The length of the next stride, in ticks.
    wanted: f64,
    pub is_over: bool,
}

impl Absence {
    pub fn new(
        mut rows: Vec<usize>,
        ticks: u64,
        moves_clock: bool,
        env: &Environment,
        Population { crowd, .. }: &Population,
    ) -> Result<Self, Error> {
        rows.sort_unstable_by_key(|row| crowd.minds[*row].id);
        rows.dedup();
        let (mut copies, now) = (Crowd::new(crowd.widths), env.clock.now);
        copies.reserve(rows.len())?;
        for row in &rows {
            let copy = copies.push_copy(crowd, *row);
            copies.stagger[copy] = crowd.stagger[*row];
        }
        let member =
            |row| Member { row, now, progress: None, fired: Vec::new(), told: label_cells(crowd, row, env).collect() };
        Ok(Self {
            shown: Shown::new(env.plan(), &copies),
            members: rows.into_iter().map(member).collect(),
            copies,
            moves_clock,
            now,
            stride_end: now,
            end: now + ticks,
            stops: BinaryHeap::new(),
            returned: Vec::new(),
            strides: 0,
            wanted: 1.0,
            is_over: false,
        })
    }

    /// Goes on until it is over, or until it has left triggers in the scratch for the world to fire.
    pub fn advance(&mut self, world: &mut Destination) {
        while world.scratch.fired.is_empty() {
            let resumed = take(&mut self.returned);
            self.finish_tick(&resumed, world);
            if self.now == self.end {
                (0..self.members.len()).for_each(|index| self.tell_labels(index, world));
                self.is_over = true;
                return;
            }
            if self.now == self.stride_end {
                if !self.begin_stride(world) {
                    self.run_real_ticks(world);
                    continue;
                }
                (0..self.members.len()).for_each(|index| self.run_to_stop(index, world));
            } else {
                resumed.into_iter().for_each(|(index, _)| self.run_to_stop(index, world));
            }
            self.return_earliest(world);
        }
    }

    /// Ages a copy until `end` or a trigger. If it `watches`, it also stops once it has changed enough for others to be
    /// told, and returns how much it has.
    fn run(&mut self, index: usize, end: u64, watches: bool, world: &Destination) -> News {
        let member = &mut self.members[index];
        if member.now == end || !member.fired.is_empty() {
            return News::default();
        }
        let absentee = Absentee::new(world.env, world.population, &mut self.copies, index, member.now);
        let baseline = self.shown.as_ref().filter(|_| watches).map(|shown| shown.baseline(&absentee, member.now));
        let mut integrator = Integrator::new(absentee, member.now, end, baseline);
        let progress = integrator.run(member.progress.take());
        (member.now, member.fired) = (integrator.at.now, take(&mut integrator.absentee.scratch.fired));
        member.progress = (member.now < self.end).then_some(progress);
        integrator.news
    }

    fn run_to_stop(&mut self, index: usize, world: &Destination) {
        self.run(index, self.stride_end, false, world);
        if self.members[index].now < self.stride_end {
            self.stops.push(Reverse((self.members[index].now, index)));
        }
    }

    /// A stride ends when the first member has news for the others. Those who went further on trial go back. Returns
    /// false if real ticks would cost less.
    fn begin_stride(&mut self, world: &mut Destination) -> bool {
        let Some(shown) = &mut self.shown else {
            self.stride_end = self.end;
            return true;
        };
        shown.note_peaks(&self.copies);
        let careful = (CAREFUL_WORK / self.members.len()).clamp(CAREFUL.0, CAREFUL.1);
        let overdue = self.strides.saturating_sub(careful);
        self.strides += 1;
        let shortest = if self.moves_clock { real_ticks::worth_a_stride(self.members.len()) } else { 1 };
        let (least, may_tick) =
            (shortest as f64 * libm::exp2(overdue as f64 / STRIDES_TO_DOUBLE), self.moves_clock && overdue == 0);
        let [earliest, planned] =
            [least, self.wanted.max(least)].map(|ticks| self.now.saturating_add(ticks as u64).min(self.end));
        let (mut end, mut news) = (planned, News::default());
        for index in 0..self.members.len() {
            if may_tick && end == earliest {
                break;
            }
            let watches = end > earliest || end == self.now + 1;
            news = news.max(self.run(index, end, watches, world));
            end = end.min(self.members[index].now).max(earliest);
        }
        if may_tick && end == earliest {
            self.members.iter_mut().for_each(|member| member.fired.clear());
            (self.stride_end, self.wanted) = (end, 1.25 * least);
            return false;
        }
        for index in 0..self.members.len() {
            if self.members[index].now > end {
                self.members[index].fired.clear();
                self.copy_from_world(index, world);
            }
        }
        let length = if end < planned { (end - self.now) as f64 } else { self.wanted.max(least) };
        (self.stride_end, self.wanted) = (end, (length * news.growth()).max(1.0));
        true
    }

    fn run_real_ticks(&mut self, world: &mut Destination) {
        real_ticks::run_until(self.stride_end, world);
        (self.now, self.stride_end) = (world.env.clock.now, world.env.clock.now);
        world.scratch.fired.sort_unstable();
        for index in 0..self.members.len() {
            let id = self.copies.minds[index].id;
            let fires = world.scratch.fired.binary_search_by_key(&id, |fired| fired.who).is_ok();
            if fires {
                self.tell_labels(index, world);
            }
            self.returned.push((index, fires));
        }
    }

    /// Puts those with the earliest stop back in the world, or everyone at the end of a stride, and finds their triggers.
    fn return_earliest(&mut self, world: &mut Destination) {
        self.now = self.stops.peek().map_or(self.stride_end, |Reverse((tick, _))| *tick);
        if self.moves_clock {
            world.env.clock.now = self.now;
        }
        let mut returned = Vec::new();
        while let Some(&Reverse((_, index))) = self.stops.peek().filter(|Reverse((tick, _))| *tick == self.now) {
            self.stops.pop();
            returned.push(index);
        }
        if self.now == self.stride_end {
            returned.extend(0..self.members.len());
        }
        returned.iter().for_each(|index| self.copy_to_world(*index, world));
        if self.now == self.stride_end {
            self.publish_and_test(world);
        }
        for index in returned {
            let fires = !self.members[index].fired.is_empty();
            if fires {
                self.tell_labels(index, world);
                world.scratch.fired.append(&mut self.members[index].fired);
            }
            self.returned.push((index, fires));
        }
    }

    /// What a real tick does once every mind has ticked.
    fn publish_and_test(&mut self, Destination { env, population, scratch, .. }: &mut Destination) {
        let (Population { roster, crowd, .. }, plan) = (&mut **population, env.plan());
        if plan.public.is_used() {
            self.members.iter().for_each(|member| roster.public.add(crowd, member.row, &plan.public));
            roster.public.now = env.clock.now;
        }
        let (context, told) = (env.context(roster), scratch.transitions.len());
        for member in &mut self.members {
            let mut character = crowd.character(member.row);
            if plan.public.is_used() {
                character.refresh(Refresh::Write(ChangeMask::MAX), &context, scratch);
            }
            character.test_triggers(&context, scratch);
            member.fired.append(&mut scratch.fired);
        }
        scratch.transitions.truncate(told);
    }

    /// Copies those who were put back, with what their triggers did, and ends the picks whose time is up.
    fn finish_tick(&mut self, resumed: &[(usize, bool)], world: &mut Destination) {
        let mut changed = Vec::new();
        for &(index, has_fired) in resumed {
            let (member, crowd) = (&mut self.members[index], &world.population.crowd);
            if has_fired {
                member.told = label_cells(crowd, member.row, world.env).collect();
                member.progress.iter_mut().for_each(|progress| progress.note_event());
                self.wanted = 1.0;
            }
            let has_picks = crowd.minds[member.row].choices.iter().any(|choice| choice.held.is_some());
            if has_picks || self.now < self.end {
                self.copy_from_world(index, world);
            }
            if has_picks
                && Absentee::new(world.env, world.population, &mut self.copies, index, self.now).end_picks(self.now)
            {
                changed.push(index);
            }
        }
        for index in changed {
            self.copy_to_world(index, world);
            self.wanted = 1.0;
        }
    }

    /// Dates the copy by `now`, however far the world's clock is behind that.
    fn copy_from_world(&mut self, index: usize, Destination { env, population, .. }: &Destination) {
        let (member, context) = (&mut self.members[index], env.context(&population.roster));
        let phases = context.plan.memories.iter().filter_map(|plan| plan.phase);
        let phases: Vec<(Slot, f32)> = phases.map(|slot| (slot, self.copies.value(index, slot))).collect();
        self.copies.overwrite(index, &population.crowd, member.row);
        let mut copy = self.copies.character(index);
        copy.mind.turn_back(context.now.wrapping_sub(self.now), &context);
        phases.into_iter().for_each(|(slot, phase)| *copy.lane.value(slot) = phase);
        member.now = self.now;
    }

    /// Puts a copy in the place of its character, dated by the world's clock, and tells of the picks that have ended.
    fn copy_to_world(&mut self, index: usize, Destination { env, population, outbox, .. }: &mut Destination) {
        let (row, ahead, mut ended) = (self.members[index].row, self.now - env.clock.now, Vec::new());
        for (choice, before) in population.crowd.minds[row].choices.iter_enumerated() {
            if before.held != self.copies.minds[index].choices[choice].held {
                population.claims.release(before.claim(&env.plan().choices[choice]));
                ended.push(choice);
            }
        }
        population.crowd.overwrite(row, &self.copies, index);
        if ahead > 0 {
            let (context, mut character) = (env.context(&population.roster), population.crowd.character(row));
            character.mind.turn_back(ahead, &context);
            for (memory, slot) in context.plan.memories.iter().filter_map(|plan| Some((&plan.fields, plan.phase?))) {
                let phase = character.lane.value(slot);
                *phase = Samples::phase(memory, f64::from(*phase) + ahead as f64 * context.tape.seconds, &context);
            }
            population.crowd.due[row / LANES].include(row, &population.crowd.minds[row]);
        }
        ended.into_iter().for_each(|choice| outbox.post_pick(row, choice, env, population));
    }

    /// Tells of the Labels that are in other states than the game last heard of.
    fn tell_labels(&self, index: usize, Destination { env, population, scratch, .. }: &mut Destination) {
        let (Member { row, told, .. }, tick) = (&self.members[index], env.clock.now);
        let mind = &population.crowd.minds[*row];
        for ((label, plan), told) in env.plan().labels.iter_enumerated().zip(told) {
            let cells = [*told, population.crowd.value(*row, plan.slot)];
            let [from, to] = cells.map(|cell| plan.state_of_cell[cell as usize]);
            if from != to {
                scratch.transitions.push(LabelTransition { tick, id: mind.id, key: mind.key, label, from, to });
            }
        }
    }
}

fn label_cells(crowd: &Crowd, row: usize, env: &Environment) -> impl Iterator<Item = f32> {
    env.plan().labels.iter().map(move |label| crowd.value(row, label.slot))
}
