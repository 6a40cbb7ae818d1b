//! `affectgraph tune`.

use crate::{
    console::{BAD, Failure, Status, counted, printable, say, show},
    diff, inputs, output,
};
use affectgraph::{
    FileKind, Source, files,
    lab::{
        Scene, clock,
        tune::{Adjustment, Expectation, Obstacle, Options, Stage, Tuned, Tuner},
    },
};
use indicatif::{ProgressBar, ProgressStyle};
use std::{
    io::{self, Write},
    path::PathBuf,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Scenarios of one graph, or folders to search for them
    #[arg(required = true, value_name = "SCENARIO")]
    scenarios: Vec<PathBuf>,
    /// Makes the changes in the graph's file
    #[arg(long)]
    write: bool,
    /// Lets decay times and rates change too
    #[arg(long)]
    decays: bool,
    /// Lets the thresholds of Labels, curves and Imprints change too
    #[arg(long)]
    thresholds: bool,
    /// Lets the default values of Traits change too
    #[arg(long)]
    traits: bool,
    /// Lets a weight cross 0, and a Gain cross 1
    #[arg(long)]
    signs: bool,
    /// Another seed may find another answer
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn tune(arguments: &Arguments) -> Result<Status, Failure> {
    let mut paths = inputs::expand(&arguments.scenarios, &[FileKind::Scenario])?;
    let mut seen = std::collections::HashSet::new();
    paths.retain(|path| seen.insert(inputs::identity(path)));
    let scenes = paths.iter().map(Scene::load).collect::<Result<Vec<_>, _>>()?;
    let mut options = Options::default();
    let Arguments { decays, thresholds, traits, signs, seed, .. } = *arguments;
    (options.decays, options.thresholds, options.traits) = (decays, thresholds, traits);
    (options.signs, options.seed) = (signs, seed);
    let graph_path = shared_graph(&paths, &scenes)?;
    let tuner = Tuner::new(&scenes, &options)?;
    let count = tuner.progress().expectations;
    if count == 0 {
        return Err(Failure::usage("there are no expectations to tune to", "add Expect entries to a timeline"));
    }
    let outcome = work(tuner);
    if !outcome.is_met() {
        report(arguments, &outcome.obstacles, &paths, &scenes)?;
        tell_of_signs(&outcome);
        return Ok(Status::Unmet);
    }
    let all = match count {
        1 => "the expectation".into(),
        2 => "both expectations".into(),
        _ => format!("all {count} expectations"),
    };
    if outcome.changes.is_empty() {
        say(format_args!("No changes: the graph meets {all} already."));
        return Ok(Status::Success);
    }

    // A search takes time, in which the file may have been edited.
    let (source, tuned) = (Source::open(&graph_path)?, scenes[0].program());
    if inputs::compile(&source)?.graph() != tuned.graph() {
        return Err(Failure::usage(
            format!("{} changed while it was being tuned", graph_path.display()),
            "tune it again",
        ));
    }
    let changed = outcome.graph.write_over(&source);
    let saved = inputs::compile(&changed)?;
    if arguments.write {
        files::save(&graph_path, &changed.to_bytes())?;
    }
    diff::print(&source, &changed)?;
    show(saved.warnings().iter().filter(|new| tuned.warnings().iter().all(|old| old.message() != new.message())));
    tell_of_signs(&outcome);
    let changes = counted(outcome.changes.len(), "change");
    if arguments.write {
        say(format_args!("Wrote {changes} to {}, which now meets {all}.", graph_path.display()));
    } else {
        say(format_args!("{changes} would meet {all}: add --write."));
    }
    Ok(Status::Success)
}

fn tell_of_signs(outcome: &Tuned) {
    for (index, Adjustment { label, old, new, .. }) in outcome.reversals.iter().enumerate() {
        let change = format!("{}, from {old} to {new}", printable(label));
        match (outcome.is_reversal(), index) {
            (true, 0) => say(format_args!(
                "One sign explains every failure: {change}.\nIf that sign is meant, give the edge `bounds` or lock it, and tune again."
            )),
            (false, 0) => say(format_args!("One sign would explain every failure, if it is a slip: {change}.")),
            _ => say(format_args!("So would another: {change}.")),
        }
    }
}

fn shared_graph(paths: &[PathBuf], scenes: &[Scene]) -> Result<PathBuf, Failure> {
    let graph_of = |index: usize| scenes[index].scenario().graph_path(&paths[index]);
    match (1..paths.len()).find(|index| inputs::identity(&graph_of(*index)) != inputs::identity(&graph_of(0))) {
        Some(other) => {
            let [one, other] =
                [0, other].map(|index| format!("{} plays {}", paths[index].display(), graph_of(index).display()));
            Err(Failure::usage(format!("{one}, but {other}"), "name the scenarios of one graph"))
        }
        None => Ok(graph_of(0)),
    }
}

/// The bar is drawn on standard error, only if that is a terminal.
fn work(mut tuner: Tuner) -> Tuned {
    let style = ProgressStyle::with_template("{msg:10} {wide_bar} {pos}/{len} met, {elapsed}");
    let bar = ProgressBar::new(tuner.progress().expectations as u64)
        .with_style(style.unwrap_or(ProgressStyle::default_bar()));
    while tuner.step().is_none() {
        let progress = tuner.progress();
        bar.set_position(progress.met as u64);
        bar.set_message(match progress.stage {
            Stage::Rounding => "Rounding",
            Stage::Diagnosing => "Diagnosing",
            _ => "Searching",
        });
    }
    bar.finish_and_clear();
    tuner.finish()
}

fn report(arguments: &Arguments, obstacles: &[Obstacle], paths: &[PathBuf], scenes: &[Scene]) -> io::Result<()> {
    let mut out = output::styled();
    for obstacle in obstacles {
        let (word, why) = match obstacle {
            Obstacle::Conflict(_) => ("conflict", "no change was found that meets these together"),
            Obstacle::Disconnected(_) => ("unreachable", "nothing that may change leads to this"),
            _ => ("unreachable", "no change was found that meets this, even alone"),
        };
        writeln!(out, "{BAD}{word}{BAD:#}: {why}")?;
        for &Expectation { scene, entry, .. } in obstacle.expectations() {
            let (line, place) = (&scenes[scene].scenario().timeline[entry], paths[scene].display());
            let (number, claim) = (scenes[scene].line_of(entry).unwrap_or(1), printable(&line.action.to_string()));
            writeln!(out, "  {place}:{number} at {}: {claim}", clock(line.at))?;
        }
    }
    let flags = [
        (arguments.decays, "--decays"),
        (arguments.thresholds, "--thresholds"),
        (arguments.traits, "--traits"),
        (arguments.signs, "--signs"),
    ];
    let unused: Vec<&str> = flags.iter().filter(|(given, _)| !given).map(|(_, flag)| *flag).collect();
    let more = if unused.is_empty() { String::new() } else { format!(",\nor allow more with {}", unused.join(" ")) };
    say(format_args!("\nNothing is changed. Loosen an expectation, a lock or a bound, or add an edge{more}."));
    Ok(())
}
