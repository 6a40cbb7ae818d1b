//! `affectgraph bench --frame`.

use super::{
    Arguments,
    costs::{self, Costs},
};
use crate::{
    console::{ACCENT, BOLD, DIM, Failure, Status, counted, printable},
    output,
    run::{PATIENCE, progress_bar},
};
use affectgraph::{
    Error, Program,
    graph::NodeKind,
    lab::frame::{Frame, Town, median},
};
use serde_json::{Value, json};
use std::{
    io::{self, Write},
    time::Instant,
};

/// Ten seconds of game time, in which feelings and records pile up.
const WARM_FRAMES: usize = 600;
const TIMED_FRAMES: usize = 120;
/// The crowd in which nodes are compared. Each comparison plays it twice.
const SEARCHED_CHARACTERS: usize = 2000;
const CAPTIONS: [&str; 4] = ["new neighbours", "events", "the step", "reading Labels and notices"];
/// The bar of a whole frame, in columns.
const BAR: usize = 20;

struct Report<'a> {
    program: &'a Program,
    characters: usize,
    neighbors: usize,
    threads: usize,
    instructions: &'static str,
    frames: Vec<Frame>,
    costs: Option<Costs>,
}

pub fn bench(program: &Program, arguments: &Arguments) -> Result<Status, Failure> {
    let characters = arguments.characters.unwrap_or(10_000) as usize;
    let neighbors = (arguments.neighbors.unwrap_or(8) as usize).min(characters - 1);
    let played = |characters, threads| {
        let mut town = Town::new(program, characters, neighbors)?;
        town.world.set_threads(threads)?;
        arguments.instructions.into_iter().for_each(|instructions| town.world.set_instruction_set(instructions));
        play(&mut town).map(|frames| (town, frames))
    };
    let (mut town, frames) = played(characters, arguments.threads)?;
    let (instructions, mut costs) = (town.world.instruction_set().name(), None);
    if arguments.search > 0.0 {
        if characters > SEARCHED_CHARACTERS {
            (town, _) = played(SEARCHED_CHARACTERS, 1)?;
        }
        costs = Some(costs::find(&town, arguments.search)?);
    }
    let report = Report { program, characters, neighbors, threads: arguments.threads, instructions, frames, costs };
    if arguments.json {
        writeln!(output::exact(), "{}", report.to_json())?;
    } else {
        report.describe(&mut output::styled())?;
    }
    Ok(Status::Success)
}

/// Returns the frames that follow the warm-up.
fn play(town: &mut Town) -> Result<Vec<Frame>, Error> {
    let (started, count, mut bar, mut frames) = (Instant::now(), WARM_FRAMES + TIMED_FRAMES, None, Vec::new());
    for done in 1..=count {
        frames.push(town.frame()?);
        if started.elapsed() > PATIENCE {
            bar.get_or_insert_with(|| progress_bar(count as u64)).set_position(done as u64);
        }
    }
    Ok(frames.split_off(WARM_FRAMES))
}

impl Report<'_> {
    fn whole(&self) -> f64 {
        median(self.frames.iter().map(Frame::total))
    }

    fn part(&self, index: usize) -> f64 {
        median(self.frames.iter().map(|frame| frame.milliseconds[index]))
    }

    fn mean(&self, count: impl Fn(&Frame) -> usize) -> f64 {
        self.frames.iter().map(count).sum::<usize>() as f64 / self.frames.len() as f64
    }

    fn kind(&self, node: &str) -> &'static str {
        self.program.graph().kind(node).map_or("", |kind| kind.name())
    }

    fn to_json(&self) -> Value {
        let Self { characters, neighbors, threads, instructions, .. } = self;
        let parts: Value = Frame::PARTS.iter().enumerate().map(|(index, name)| (*name, self.part(index))).collect();
        let costs = self.costs.as_ref().map(|Costs { nodes, kinds, unmeasured, is_complete }| {
            let node = |(node, share): &(String, f64)| json!({"node": node, "kind": self.kind(node), "share": share});
            let kind = |(kind, count, share): &(NodeKind, usize, f64)| json!({"kind": kind.name(), "count": count, "share": share});
            let (nodes, kinds): (Value, Value) = (nodes.iter().map(node).collect(), kinds.iter().map(kind).collect());
            json!({"nodes": nodes, "kinds": kinds, "unmeasured": unmeasured, "complete": is_complete})
        });
        json!({
            "ms_per_frame": self.whole(), "ms": parts,
            "events_per_frame": self.mean(|frame| frame.events), "notices_per_frame": self.mean(|frame| frame.notices),
            "characters": characters, "neighbors": neighbors, "threads": threads, "instructions": instructions,
            "costs": costs,
        })
    }

    fn describe(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { neighbors, instructions, .. } = self;
        let (whole, crowd, threads) =
            (self.whole(), counted(self.characters, "character"), counted(self.threads, "thread"));
        let bar = |share: f64| {
            format!("{ACCENT}{:BAR$}{ACCENT:#}", "█".repeat((share.min(1.0) * BAR as f64).round() as usize))
        };
        writeln!(
            out,
            "{BOLD}{whole:.3} ms{BOLD:#} for a frame of {crowd} with {neighbors} near each, on {threads} with {instructions}\n"
        )?;
        for (index, caption) in CAPTIONS.iter().enumerate() {
            writeln!(out, "  {:>7.3} ms  {}  {caption}", self.part(index), bar(self.part(index) / whole))?;
        }
        let (events, notices) = (counted(self.frames[0].events, "event"), self.mean(|frame| frame.notices));
        writeln!(out, "\n{DIM}A frame sends {events}, and drains {notices:.1} notices on average.{DIM:#}")?;
        let Some(Costs { nodes, kinds, unmeasured, is_complete }) = &self.costs else { return Ok(()) };
        if !nodes.is_empty() {
            writeln!(out, "\nWithout this node and what it sets off, a frame is shorter by\n")?;
        } else if *is_complete {
            writeln!(out, "\nNo one node stands out from the noise.")?;
        }
        for (node, share) in nodes {
            let (percent, kind) = (100.0 * share, self.kind(node));
            writeln!(out, "  {percent:>9.0}%  {}  {} {DIM}({kind}){DIM:#}", bar(*share), printable(node))?;
        }
        if !kinds.is_empty() {
            writeln!(out, "\nWithout a whole kind of node, it is shorter by\n")?;
        }
        for (kind, count, share) in kinds {
            writeln!(out, "  {:>9.0}%  {}  {count} {kind} nodes", 100.0 * share, bar(*share))?;
        }
        if !unmeasured.is_empty() {
            writeln!(
                out,
                "\nNot measured, since the graph cannot do without them: {}",
                printable(&unmeasured.join(", "))
            )?;
        }
        if !is_complete {
            writeln!(out, "\nThe search ran out of time, so nodes may be missing. Allow it more with --search.")?;
        }
        Ok(())
    }
}
