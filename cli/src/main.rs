//! The `affectgraph` command.

mod bench;
mod cast;
mod check;
mod console;
mod coverage;
mod diff;
mod explain;
mod fmt;
mod import;
mod inputs;
mod json;
mod lines;
mod matters;
mod new;
mod output;
mod question;
mod reasons;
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
    /// Lists the records, standings and other parts that a value is made of at one moment
    Reasons(reasons::Arguments),
    /// Plays scenarios for thousands of personalities, and reports what they do
    Survey(survey::Arguments),
    /// Ranks weights and traits by their effect on a character's node at one moment
    Matters(matters::Arguments),
    /// Finds a small change to a graph that meets its scenarios' expectations
    Tune(tune::Arguments),
    /// Lists the weights whose sign no expectation would miss
    Coverage(coverage::Arguments),
    /// Reports every fault in graphs, scenarios and casts
    Check(check::Arguments),
    /// Tidies the spacing of graphs, scenarios and casts, and keeps their comments
    Fmt(fmt::Arguments),
    /// Writes a starter graph and scenario into a folder
    New(new::Arguments),
    /// Measures a graph's tick, or a whole frame, on a crowd
    Bench(bench::Arguments),
    /// Prints a graph's weights as CSV tables, or imports them
    Weights(weights::Arguments),
    /// Prints a graph's lines as a CSV sheet, or imports edits to them
    Lines(lines::Arguments),
    /// Prints a cast as a CSV sheet, or imports one
    Cast(cast::Arguments),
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
        Command::Reasons(arguments) => reasons::reasons(&arguments),
        Command::Survey(arguments) => survey::survey(&arguments),
        Command::Matters(arguments) => matters::matters(&arguments),
        Command::Tune(arguments) => tune::tune(&arguments),
        Command::Check(arguments) => check::check(&arguments),
        Command::Fmt(arguments) => fmt::fmt(&arguments),
        Command::New(arguments) => new::new(&arguments),
        Command::Bench(arguments) => bench::bench(&arguments),
        Command::Weights(arguments) => weights::weights(&arguments),
        Command::Lines(arguments) => lines::lines(&arguments),
        Command::Cast(arguments) => cast::cast(&arguments),
        Command::Coverage(arguments) => coverage::coverage(&arguments),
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
