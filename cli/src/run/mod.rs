//! `affectgraph run`.

mod history;
mod movement;
mod overview;
mod part;
mod story;
pub mod summary;
mod transcript;

use crate::{
    console::{BAD, DIM, Failure, GOOD, Status, counted, printable, say},
    inputs::{self, Replaying},
    output::{self, Product, TableOutput},
};
use affectgraph::{
    FileKind,
    lab::{Action, CsvTrace, Happening, Incident, Playback, Scene, Trace, TraceFilter, clock, trace_to_svg},
};
use history::History;
use indicatif::{ProgressBar, ProgressStyle};
use movement::Movement;
use overview::Overview;
use part::Part;
use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};
use summary::Summary;
use transcript::Transcript;

/// A run that ends sooner than this shows no progress bar.
pub const PATIENCE: Duration = Duration::from_millis(400);

#[derive(clap::Args)]
#[command(mut_arg("output", |output| output.requires("csv").conflicts_with_all(["history", "transcript", "json"])))]
pub struct Arguments {
    /// Scenarios, recordings, or folders to search for scenarios; several get one line each
    #[arg(required = true, value_name = "SCENARIO")]
    scenarios: Vec<PathBuf>,
    /// Prints every node's value at every step, and nothing else
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    table: TableOutput,
    /// Keeps one step in this many seconds
    #[arg(long, value_name = "SECONDS", requires = "csv", value_parser = seconds, allow_negative_numbers = true)]
    every: Option<f64>,
    /// Tells what each character received, did and felt, in place of the summary
    #[arg(long, conflicts_with = "csv")]
    history: bool,
    /// Prints every line that is said, and nothing else
    #[arg(long, conflicts_with_all = ["csv", "history"])]
    transcript: bool,
    /// Prints an object with the `transcript`, and how many expectations were `met` and `failed`
    #[arg(long, conflicts_with_all = ["csv", "history"])]
    json: bool,
    /// With --history, --transcript or --csv, keeps this character alone
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    who: Option<String>,
    /// Draws every node and feeling that moved
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    part: Part,
    #[command(flatten)]
    replaying: Replaying,
}

/// Any number of seconds, or a time as the summary prints it.
pub fn time(text: &str) -> Result<f64, String> {
    let part = |part: &str| part.parse().ok().filter(|number: &f64| number.is_sign_positive());
    let clock = || text.splitn(3, ':').try_fold(0.0, |larger, text| Some(60.0 * larger + part(text)?));
    text.parse().ok().or_else(clock).ok_or("write seconds, such as 0.5, or a time such as 1:30".into())
}

pub fn seconds(text: &str) -> Result<f64, String> {
    let seconds = time(text).ok().filter(|seconds| seconds.is_finite() && *seconds >= 0.0);
    seconds.ok_or("write a number of seconds from 0 up, such as 0.5, or a time such as 1:30".into())
}

impl Arguments {
    fn wants_summary(&self) -> bool {
        !(self.csv || self.history || self.transcript || self.json)
    }
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    arguments.plot.iter().try_for_each(|plot| Product::Plot.check(plot))?;
    arguments.table.check()?;
    if arguments.who.is_some() && arguments.wants_summary() {
        return Err(Failure::usage(
            "--who chooses among the characters of --transcript, --history or --csv",
            "add one of those",
        ));
    }
    match &inputs::expand(&arguments.scenarios, &[FileKind::Scenario])?[..] {
        [path] => one(path, arguments),
        _ if !arguments.wants_summary() || arguments.plot.is_some() => Err(Failure::usage(
            "--json, --transcript, --csv, --history and --plot take one scenario",
            "run them one at a time",
        )),
        _ if arguments.part.is_given() || arguments.replaying.is_given() => {
            Err(Failure::usage("--until, --save, --resume, --take and --graph take one file", "run them one at a time"))
        }
        paths => several(paths, &arguments.replaying),
    }
}

fn one(path: &Path, arguments: &Arguments) -> Result<Status, Failure> {
    let scene = arguments.replaying.scene(path)?;
    crate::console::show(scene.program().warnings().iter().chain(scene.warnings()));
    let only = arguments.who.as_deref().map(|who| position(&scene, who)).transpose()?;
    let (start, last) = arguments.part.begin(&scene)?;
    let mut history = arguments.history.then(|| History::new(&scene, only));
    let mut transcript = (arguments.transcript || arguments.json).then(Transcript::default);
    let is_plain = scene.scenario().background.is_empty();
    let mut overview = (arguments.wants_summary() && !is_plain).then(|| Overview::new(&start, last));
    let mut movement = (arguments.wants_summary() && is_plain).then(|| Movement::new(&start, last)).transpose()?;
    let mut plot = arguments.plot.as_ref().map(|path| (path, Trace::new(&start, last)));
    let filter = only.map_or_else(TraceFilter::default, |who| TraceFilter::default().cast([who]));
    let mut csv = if arguments.csv { Some(CsvTrace::new(&scene, &filter, arguments.table.open()?)?) } else { None };
    let has_verdict = scene.scenario().timeline.iter().any(|entry| matches!(entry.action, Action::Expect(_)));
    let is_only_printed = !has_verdict && plot.is_none() && arguments.part.save.is_none();
    let summary = play(path, start, last, |playback, happenings| {
        let (step, mut next) = (playback.step(), u64::MAX);
        if output::is_unread() && is_only_printed {
            return Ok(None);
        }
        if let Some(csv) = csv.as_mut().filter(|_| !output::is_unread()) {
            if next_row(&scene, arguments.every, step) == step {
                csv.write(playback)?;
            }
            next = next_row(&scene, arguments.every, step + 1);
        }
        if let Some((_, trace)) = &mut plot {
            next = next.min(trace.follow(playback));
        }
        if let Some(movement) = &mut movement {
            movement.follow(playback);
            next = step + 1;
        }
        if let Some(overview) = &mut overview {
            overview.follow(playback, happenings);
            next = step + 1;
        }
        if let Some(history) = &mut history {
            history.follow(playback, happenings);
            next = step + 1;
        }
        if let Some(transcript) = &mut transcript {
            transcript.follow(happenings, only);
        }
        Ok(Some(next))
    })?;
    let printed = match (csv, &history, &overview, &movement) {
        (Some(csv), ..) => csv.finish(),
        (_, Some(history), ..) => summary.write_history(path, &scene, history, &mut output::styled()),
        (.., Some(overview), _) => summary.write_overview(path, &scene, overview, &mut output::styled()),
        (.., Some(movement)) => summary.write(path, &scene, movement, &mut output::styled()),
        _ => transcript.iter().try_for_each(|transcript| match arguments.json {
            true => transcript.write_json(&scene, &summary, &mut output::exact()),
            false => transcript.write(&scene, &mut output::styled()),
        }),
    };
    summary.failures.iter().for_each(say);
    // One result that cannot be written does not cost the others.
    let saved = summary.end.iter().try_for_each(|end| arguments.part.finish(end));
    let drawn = plot.iter().try_for_each(|(path, trace)| {
        Product::Plot.save(path, trace_to_svg(&scene, trace, &TraceFilter::default()).as_bytes())
    });
    let verdict = if summary.failures.is_empty() { Status::Success } else { Status::Unmet };
    let faults = [printed.map_err(Failure::from), saved, drawn].into_iter().filter_map(Result::err);
    Ok(faults.map(Failure::report).fold(verdict, Status::max))
}

/// The first step from this one on that has rows. Those are the nearest to each multiple of `every`.
fn next_row(scene: &Scene, every: Option<f64>, from: u64) -> u64 {
    let Some(every) = every.filter(|every| *every > scene.scenario().tick) else { return from };
    let passed = (scene.time_of(from) / every) as u64;
    let mut steps = (passed..passed + 3).map(|count| scene.step_at(count as f64 * every));
    steps.find(|step| *step >= from).unwrap_or(u64::MAX)
}

pub fn position(scene: &Scene, who: &str) -> Result<usize, Failure> {
    // It refuses a name that is not in the cast, and suggests the nearest.
    Playback::watching(scene, who)?;
    Ok(scene.scenario().cast.position(who).unwrap_or_default())
}

fn several(paths: &[PathBuf], replaying: &Replaying) -> Result<Status, Failure> {
    let (mut worst, mut passed) = (Status::Success, 0);
    let print = |line: String| writeln!(output::styled(), "{line}");
    for path in paths {
        let played = replaying
            .scene(path)
            .and_then(|scene| play(path, Playback::new(&scene)?, scene.last_step(), |_, _| Ok(Some(u64::MAX))));
        let status = match played {
            Ok(summary) if summary.failures.is_empty() => {
                let met = counted(summary.met, "expectation");
                print(format!("{GOOD}ok{GOOD:#}      {} {DIM}({met}){DIM:#}", path.display()))?;
                Status::Success
            }
            Ok(summary) => {
                print(format!("{BAD}FAILED{BAD:#}  {}", path.display()))?;
                summary.failures.iter().for_each(say);
                Status::Unmet
            }
            Err(failure) => {
                print(format!("{BAD}BROKEN{BAD:#}  {}", path.display()))?;
                failure.report()
            }
        };
        passed += usize::from(status == Status::Success);
        worst = worst.max(status);
    }
    print(format!("\n{passed} passed, {} failed", paths.len() - passed))?;
    Ok(worst)
}

/// Plays on to a step. `visit` sees the first and last steps, with what has happened since its last
/// call, and returns the next one that it wants to see, or none to stop there.
fn play(
    path: &Path,
    mut playback: Playback,
    last: u64,
    mut visit: impl FnMut(&Playback, &[Happening]) -> io::Result<Option<u64>>,
) -> Result<Summary, Failure> {
    let (scene, mut summary) = (&playback.scene().clone(), Summary::default());
    summary.first_step = playback.step();
    let (started, mut bar) = (Instant::now(), None);
    let between_updates = (1_000_000 / (scene.scenario().cast.len() as u64 + 64)).max(1);
    loop {
        let happenings = playback.take_happenings();
        let wanted = visit(&playback, &happenings)?;
        for happening in happenings {
            if let Incident::Failed { entry, found } = &happening.incident {
                let (claim, time) = (&scene.scenario().timeline[*entry].action, clock(scene.time_of(happening.step)));
                let (place, found) =
                    (format!("{}:{}", path.display(), scene.line_of(*entry).unwrap_or(1)), printable(found));
                summary
                    .failures
                    .push(format!("{BAD}failed{BAD:#}: {place} at {time}: expected that {claim}, found {found}"));
            }
            summary.add(scene, &happening);
        }
        let Some(wanted) = wanted.filter(|_| playback.step() < last) else {
            summary.end = Some(playback);
            return Ok(summary);
        };
        playback.run_to(wanted.min(last).min(playback.step() + between_updates));
        if started.elapsed() > PATIENCE {
            bar.get_or_insert_with(|| progress_bar(last)).set_position(playback.step());
        }
    }
}

/// It is drawn on standard error, only if that is a terminal, and is cleared when it is dropped.
pub fn progress_bar(steps: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left").unwrap_or(ProgressStyle::default_bar());
    ProgressBar::new(steps).with_style(style)
}
