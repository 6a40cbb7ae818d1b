//! The `affectgraph` command.

mod bench;
mod check;
mod console;
mod diff;
mod explain;
mod fmt;
mod inputs;
mod json;
mod matters;
mod new;
mod output;
mod question;
mod run;
mod survey;
mod tune;
mod weights;

use clap::{Parser, Subcommand};
use console::{Failure, Status};
use std::{io::Write, path::PathBuf, process::ExitCode};

/// Runs, checks and measures node graphs of game characters' feelings.
#[derive(Parser)]
#[command(
    name = "affectgraph",
    version,
    after_help = "Exit status: 0 for success, 1 for a failed expectation or an untidy file, 2 for bad input or usage."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Plays scenarios and tests their expectations, or replays a recording
    Run(run::Arguments),
    /// Tells why a character's node is as it is at one moment of a scenario
    Explain(explain::Arguments),
    /// Plays scenarios for thousands of personalities, and reports what they do
    Survey(survey::Arguments),
    /// Ranks weights and traits by their effect on a character's node at one moment
    Matters(matters::Arguments),
    /// Finds a small change to a graph that meets its scenarios' expectations
    Tune(tune::Arguments),
    /// Reports every fault in graphs and scenarios
    Check(check::Arguments),
    /// Tidies the spacing of graphs and scenarios, and keeps their comments
    Fmt(fmt::Arguments),
    /// Writes a starter graph and scenario into a folder
    New(new::Arguments),
    /// Measures a graph's tick on a crowd
    Bench(bench::Arguments),
    /// Prints a graph's weights as CSV tables, or imports them
    Weights(weights::Arguments),
    /// Prints a graph in Graphviz's DOT language
    Dot {
        /// A graph, or a scenario for its graph
        graph: PathBuf,
    },
}

fn execute(command: Command) -> Result<Status, Failure> {
    match command {
        Command::Run(arguments) => run::run(&arguments),
        Command::Explain(arguments) => explain::explain(&arguments),
        Command::Survey(arguments) => survey::survey(&arguments),
        Command::Matters(arguments) => matters::matters(&arguments),
        Command::Tune(arguments) => tune::tune(&arguments),
        Command::Check(arguments) => check::check(&arguments),
        Command::Fmt(arguments) => fmt::fmt(&arguments),
        Command::New(arguments) => new::new(&arguments),
        Command::Bench(arguments) => bench::bench(&arguments),
        Command::Weights(arguments) => weights::weights(&arguments),
        Command::Dot { graph } => {
            let dot = affectgraph::lab::to_dot(inputs::program(&graph)?.graph());
            output::exact().write_all(dot.as_bytes())?;
            Ok(Status::Success)
        }
    }
}

fn main() -> ExitCode {
    ExitCode::from(execute(Arguments::parse().command).unwrap_or_else(Failure::report) as u8)
}
