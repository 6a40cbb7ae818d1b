//! `affectgraph bench`.

mod costs;
mod frame;
mod inert;

use crate::{
    console::{Failure, Status, counted, say},
    inputs, output,
};
use affectgraph::{
    Id, InstructionSet, NodeId, Program, Tick, World,
    graph::{Among, Body, EdgeKind, Graph, Range},
    limits,
};
use std::{
    io::Write,
    path::PathBuf,
    time::{Duration, Instant},
};

const ROUNDS: usize = 7;
/// Ten seconds of game time, so that the emotions are still stirred at the end of a round.
const MOST_TICKS: usize = 600;
const WORK_IN_A_ROUND: usize = 20_000_000;
const LONGEST_ROUND: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Arguments {
    /// A graph, or a scenario for its graph
    graph: PathBuf,
    /// Times a game's whole frame, with neighbours, events and reads, and says which nodes cost the most
    #[arg(long)]
    frame: bool,
    /// With --frame, about the longest that the search for costly nodes takes; 0 leaves it out
    #[arg(long, value_name = "SECONDS", default_value_t = 30.0, requires = "frame", value_parser = crate::run::seconds, allow_negative_numbers = true)]
    search: f64,
    /// The size of the crowd [default: 100000, or 10000 with --frame]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=limits::SUBJECTS as i64))]
    characters: Option<u32>,
    /// The threads that share each step
    #[arg(long, value_name = "T", default_value_t = 1)]
    threads: usize,
    /// How many others each has near [default: 8 with --frame or if a node goes over subjects in each tick, or else 0]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=256))]
    neighbors: Option<u32>,
    /// The instruction set, such as avx2 [default: the widest that this CPU has]
    #[arg(long, value_name = "NAME", value_parser = instruction_set)]
    instructions: Option<InstructionSet>,
    /// Prints an object for a program to read
    #[arg(long)]
    json: bool,
}

fn instruction_set(name: &str) -> Result<InstructionSet, String> {
    let available = InstructionSet::available();
    let names = available.iter().map(|set| set.name()).collect::<Vec<_>>().join(", ");
    available.into_iter().find(|set| set.name().eq_ignore_ascii_case(name)).ok_or(format!("this CPU has {names}"))
}

/// Gives every character its own traits and feelings, spread evenly by the golden ratio.
fn stir(world: &mut World, inputs: &[(NodeId, Range)]) -> Result<(), affectgraph::Error> {
    let mut share = 0.0_f64;
    let (mut values, count) = (Vec::new(), world.characters().len());
    values.try_reserve_exact(count).map_err(|_| affectgraph::Error::OutOfMemory)?;
    values.resize(count, 0.0);
    for (node, range) in inputs {
        for value in &mut values {
            share += if share < 0.382 { 0.618_033_988_749_895 } else { -0.381_966_011_250_105 };
            *value = (range.low + range.span() * (0.1 + 0.8 * share)) as f32;
        }
        world.set_all(*node, &values)?;
    }
    world.drain_outbox().for_each(drop);
    Ok(())
}

/// Whether each tick works out a value for each subject, so that a crowd of loners would look too cheap.
fn goes_over_subjects(graph: &Graph) -> bool {
    graph.nodes().any(|(name, node)| match &node.body {
        Body::Stimulus(stimulus) => stimulus.among != Among::Nobody,
        Body::Sentiment(_) => graph.edges_into(name).iter().any(|link| link.edge.kind == EdgeKind::Rest),
        _ => graph.is_about_someone(name),
    })
}

/// Puts those who were spawned next near each character, and binds the graph's names to the first.
fn gather(world: &mut World, neighbors: usize) -> Result<(), affectgraph::Error> {
    let (program, count) = (world.program().clone(), world.characters().len());
    program.named().iter().try_for_each(|name| world.bind(name, Id(0)))?;
    for who in (0..count).filter(|_| neighbors > 0) {
        let handle = |after: usize| world.handle(Id(((who + after) % count) as u64)).expect("ids count from 0");
        let (who, near) = (handle(0), Vec::from_iter((1..=neighbors).map(|after| (handle(after), 1.0))));
        world.set_neighbors(who, &near)?;
    }
    Ok(())
}

pub fn bench(arguments: &Arguments) -> Result<Status, Failure> {
    let program = inputs::program(&arguments.graph)?;
    if cfg!(debug_assertions) {
        say("This is a debug build, which is far slower. Build with --release for real figures.");
    }
    if arguments.frame { frame::bench(&program, arguments) } else { tick(program, arguments) }
}

fn tick(program: Program, arguments: &Arguments) -> Result<Status, Failure> {
    let characters = arguments.characters.unwrap_or(100_000) as usize;
    let settable = program.nodes().filter(|(name, _)| program.graph().is_settable(name));
    let inputs = Vec::from_iter(settable.filter_map(|(name, node)| Some((node, program.graph().node(name)?.range()?))));
    let mut world = World::new(program, Tick::per_second(60))?;
    world.set_threads(arguments.threads)?;
    arguments.instructions.into_iter().for_each(|instructions| world.set_instruction_set(instructions));
    world.reserve(characters)?;
    for id in 0..characters {
        world.spawn(Id(id as u64)).finish()?;
    }
    let usual = if goes_over_subjects(world.program().graph()) { 8 } else { 0 };
    let neighbors = (arguments.neighbors.unwrap_or(usual) as usize).min(characters.saturating_sub(1));
    gather(&mut world, neighbors)?;
    let (mut ticks, mut best) = ((WORK_IN_A_ROUND / characters + 1).min(MOST_TICKS), f64::MAX);
    for _ in 0..ROUNDS {
        stir(&mut world, &inputs)?;
        let start = Instant::now();
        for _ in 0..ticks {
            world.step();
            world.drain_outbox().for_each(drop);
        }
        let seconds = start.elapsed().as_secs_f64() / ticks as f64;
        best = best.min(seconds);
        ticks = ticks.min((LONGEST_ROUND.as_secs_f64() / seconds) as usize + 1);
    }
    let (each, instructions) = (best * 1e9 / characters as f64, world.instruction_set().name());
    let report = if arguments.json {
        let (threads, tick) = (arguments.threads, best * 1e3);
        serde_json::json!({
            "ns_per_character_tick": each, "ms_per_tick": tick, "characters": characters, "neighbors": neighbors, "threads": threads, "instructions": instructions,
        })
        .to_string()
    } else {
        let (crowd, threads) = (counted(characters, "character"), counted(arguments.threads, "thread"));
        let crowd = if neighbors > 0 { format!("{crowd} with {neighbors} near each") } else { crowd };
        format!(
            "{each:.2} ns for each character and tick\n{:.3} ms for a tick of {crowd}, on {threads} with {instructions}",
            best * 1e3
        )
    };
    writeln!(output::exact(), "{report}")?;
    Ok(Status::Success)
}
