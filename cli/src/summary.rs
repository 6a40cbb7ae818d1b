//! What `run` prints for a person.

use crate::{
    console::{ACCENT, BAD, BOLD, DIM, GOOD, NOTABLE, counted, printable},
    history::History,
    story::{Beat, Teller, deed, name_at},
};
use affectgraph::{
    NodeId,
    lab::{Happening, Incident, NamedRecord, Playback, Scene, Trace, clock, short_number},
};
use std::{
    collections::HashSet,
    io::{self, Write},
    path::Path,
};
use unicode_width::UnicodeWidthStr;

const MOST_LINES: usize = 300;
/// For each Memory.
const MOST_RECORDS: usize = 8;
const SPARK_WIDTH: u64 = 36;
pub const SPARKS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

#[derive(Default)]
pub struct Summary {
    pub met: usize,
    /// One message for each failed expectation.
    pub failures: Vec<String>,
    /// Steps, each with a line.
    story: Vec<(u64, String)>,
    teller: Teller,
    untold: usize,
    pub first_step: u64,
    /// The last step.
    pub end: Option<Playback>,
}

impl Summary {
    pub fn add(&mut self, scene: &Scene, happening: &Happening) {
        self.met += usize::from(matches!(happening.incident, Incident::Met { .. }));
        match self.line(scene, &happening.incident) {
            Some(line) if self.story.len() < MOST_LINES => self.story.push((happening.step, line)),
            Some(_) => self.untold += 1,
            None => {}
        }
    }

    fn line(&mut self, scene: &Scene, incident: &Incident) -> Option<String> {
        let action = |entry: &usize| &scene.scenario().timeline[*entry].action;
        Some(match incident {
            Incident::Applied { entry } => action(entry).to_string(),
            Incident::Refused { entry, reason } => {
                format!("{} {NOTABLE}is refused: {}{NOTABLE:#}", action(entry), printable(reason))
            }
            Incident::Failed { entry, found } => {
                format!("{BAD}✗ expected that {}, found {}{BAD:#}", action(entry), printable(found))
            }
            _ => match self.teller.beat(scene, incident)? {
                Beat::Deed { who, name, option, subject } => {
                    format!("{}: {}", name_at(scene, who), deed(scene, name, option, subject))
                }
                Beat::Turn { who, text } => format!("  {ACCENT}{}'s {text}{ACCENT:#}", name_at(scene, who)),
            },
        })
    }

    pub fn write_history(&self, path: &Path, scene: &Scene, history: &History, out: &mut impl Write) -> io::Result<()> {
        write_part_title(path, scene, self.steps(), out)?;
        history.write(scene, out)?;
        self.write_verdict(out)
    }

    pub fn write(&self, path: &Path, scene: &Scene, trace: &Trace, out: &mut impl Write) -> io::Result<()> {
        let scenario = scene.scenario();
        write_part_title(path, scene, self.steps(), out)?;
        self.write_story(scene, out)?;
        let appraisals = scene.program().graph().appraisals().into_iter().collect();
        for (who, name) in scenario.cast.names().take(trace.characters()).enumerate() {
            let is_there = self.end.iter().all(|end| end.handle(name).is_some());
            if !is_there {
                writeln!(out, "\n{BOLD}{name}{BOLD:#}  {DIM}is not there at the end{DIM:#}")?;
                continue;
            }
            write_character(scene, trace, (who, name), &appraisals, out)?;
            self.end.iter().try_for_each(|end| write_memories(end, name, out))?;
        }
        if scenario.cast.len() > trace.characters() {
            writeln!(out, "\n{DIM}…and {} more; --csv has everyone.{DIM:#}", scenario.cast.len() - trace.characters())?;
        }
        self.write_verdict(out)
    }

    /// The first and the last that were played.
    fn steps(&self) -> [u64; 2] {
        [self.first_step, self.end.as_ref().map_or(0, Playback::step)]
    }

    fn write_verdict(&self, out: &mut impl Write) -> io::Result<()> {
        match (self.met, self.failures.len()) {
            (0, 0) => Ok(()),
            (met, 0) => writeln!(out, "\n{GOOD}✓ {met} of {} met{GOOD:#}", counted(met, "expectation")),
            (met, failed) => {
                writeln!(out, "\n{BAD}✗ {failed} of {} failed{BAD:#}", counted(met + failed, "expectation"))
            }
        }
    }

    fn write_story(&self, scene: &Scene, out: &mut impl Write) -> io::Result<()> {
        let times: Vec<String> = self.story.iter().map(|(step, _)| clock(scene.time_of(*step))).collect();
        let width = times.iter().map(String::len).max().unwrap_or(0);
        if !times.is_empty() {
            writeln!(out)?;
        }
        for (time, (_, line)) in times.iter().zip(&self.story) {
            writeln!(out, "  {DIM}{time:width$}{DIM:#}  {line}")?;
        }
        if self.untold > 0 {
            writeln!(out, "  {DIM}…and {} more{DIM:#}", self.untold)?;
        }
        Ok(())
    }
}

pub fn write_title(path: &Path, scene: &Scene, out: &mut impl Write) -> io::Result<()> {
    write_part_title(path, scene, [0, scene.last_step()], out)
}

fn write_part_title(path: &Path, scene: &Scene, steps: [u64; 2], out: &mut impl Write) -> io::Result<()> {
    let scenario = scene.scenario();
    let title = if scenario.name.is_empty() { path.display().to_string() } else { printable(&scenario.name) };
    let cast = counted(scenario.cast.len(), "character");

    let [from, to] = steps.map(|step| clock(scene.time_of(step)));
    let part = if steps == [0, scene.last_step()] { String::new() } else { format!("{from} to {to} of ") };
    writeln!(out, "{BOLD}{title}{BOLD:#} {DIM}({cast}, {part}{}){DIM:#}", clock(scenario.duration))?;
    if !scenario.description.is_empty() {
        writeln!(out, "{}", printable(&scenario.description))?;
    }
    Ok(())
}

pub fn record_line(record: &NamedRecord) -> String {
    format!("{record}: {}{DIM}, {} left{DIM:#}", short_number(record.amount.into()), clock(record.seconds_left))
}

fn write_memories(end: &Playback, who: &str, out: &mut impl Write) -> io::Result<()> {
    for (name, node) in end.scene().program().nodes() {
        let records = end.handle(who).and_then(|who| end.records(who, node).ok()).unwrap_or_default();
        // Samples of a steady push are told by the sparkline.
        let (events, samples): (Vec<_>, Vec<_>) = records.iter().partition(|record| record.stimulus.is_some());
        if !records.is_empty() {
            writeln!(out, "  {name} holds {}", counted(records.len(), "record"))?;
        }
        let earlier = events.len().saturating_sub(MOST_RECORDS);
        if earlier > 0 {
            writeln!(out, "    {DIM}{earlier} older, and then{DIM:#}")?;
        }
        events[earlier..].iter().try_for_each(|record| writeln!(out, "    {}", record_line(record)))?;
        if !samples.is_empty() {
            writeln!(out, "    {DIM}{} from steady pushes{DIM:#}", samples.len())?;
        }
    }
    Ok(())
}

fn write_character(
    scene: &Scene,
    trace: &Trace,
    (who, name): (usize, &str),
    appraisals: &HashSet<&str>,
    out: &mut impl Write,
) -> io::Result<()> {
    let program = scene.program();
    let last = |node| trace.series(who, node, ..).next_back().map_or(0.0, |(_, value)| value);
    let labels = program.nodes().filter_map(|(label, node)| {
        let (states, state) = (program.states(node).ok()?, last(node) as usize);
        let is_idle = program.graph().node(label)?.choice().is_some() && state + 1 == states.len();
        (!is_idle).then(|| format!("{label}: {}", states[state]))
    });
    let labels = labels.take(8).collect::<Vec<_>>().join(", ");
    writeln!(out, "\n{BOLD}{name}{BOLD:#}{}{ACCENT}{labels}{ACCENT:#}", if labels.is_empty() { "" } else { "  " })?;
    // Between events an appraisal only shows its latest result, so its line would say nothing.
    let numbers = program.nodes().filter(|(name, node)| program.states(*node).is_err() && !appraisals.contains(name));
    let moved: Vec<_> =
        numbers.filter_map(|(name, node)| Some((name, node, trace.movement(scene, who, node)?))).collect();
    let width = moved.iter().map(|(name, ..)| name.width()).max().unwrap_or(0).min(30);
    for (name, node, (low, high)) in &moved {
        let first = trace.start(who, *node).unwrap_or(0.0);
        // Three digits of the movement are all that a reader wants.
        let digits = (2.0 - (high - low).log10().floor()).clamp(0.0, 9.0) as usize;
        let shown = |value: f32| short_number(format!("{value:.digits$}").parse().unwrap_or(0.0));
        let extreme = if high - first >= first - low { ("peak", *high) } else { ("low", *low) };
        let extreme = if shown(extreme.1) == shown(last(*node)) {
            String::new()
        } else {
            format!(", {} {}", extreme.0, shown(extreme.1))
        };
        let (pad, line) = (" ".repeat(width.saturating_sub(name.width())), sparkline(trace, who, *node, (*low, *high)));
        writeln!(out, "  {name}{pad}  {line}  {} → {}{DIM}{extreme}{DIM:#}", shown(first), shown(last(*node)))?;
    }
    if moved.is_empty() {
        writeln!(out, "  {DIM}nothing moved{DIM:#}")?;
    }
    Ok(())
}

/// Each cell shows its value furthest from the start, so that a brief spike is not lost.
fn sparkline(trace: &Trace, who: usize, node: NodeId, (low, high): (f32, f32)) -> String {
    let mut series = trace.series(who, node, ..).peekable();
    let (start, first) = series.peek().copied().unwrap_or_default();
    let steps = series.clone().next_back().map_or(0, |(step, _)| step) + 1 - start;
    let mut held = first;
    let cell = |cell: u64| {
        let mut shown = None::<f32>;
        while let Some((_, value)) = series.next_if(|(step, _)| (step - start) * SPARK_WIDTH < (cell + 1) * steps) {
            shown = shown.filter(|shown| (shown - first).abs() > (value - first).abs()).or(Some(value));
            held = value;
        }
        SPARKS[((shown.unwrap_or(held) - low) / (high - low) * 7.0).round() as usize]
    };
    (0..SPARK_WIDTH).map(cell).collect()
}
