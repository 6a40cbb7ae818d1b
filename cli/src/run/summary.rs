//! What `run` prints for a person.

use super::{
    history::History,
    movement::{Course, Movement},
    overview::Overview,
    story::{Beat, Teller, deed, name_at, occasion},
    transcript::{quoted, said},
};
use crate::console::{ACCENT, BAD, BOLD, DIM, GOOD, NOTABLE, counted, printable};
use affectgraph::{
    NodeId,
    lab::{Happening, Incident, NamedRecord, Playback, Scene, clock, short_number},
};
use std::{
    io::{self, Write},
    path::Path,
};
use unicode_width::UnicodeWidthStr;

const MOST_LINES: usize = 300;
/// The most feelings of one character that are told at once. They are the strongest.
pub const MOST_FEELINGS: usize = 8;
/// For each Memory.
const MOST_RECORDS: usize = 8;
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
        // What a background brings about is told by the overview.
        let is_told = match happening.incident {
            Incident::Applied { entry } | Incident::Refused { entry, .. } | Incident::Failed { entry, .. } => {
                !scene.scenario().timeline[entry].is_drawn()
            }
            _ => scene.scenario().background.is_empty(),
        };
        if !is_told {
            return;
        }
        let line = self.line(scene, &happening.incident).map(|line| line + &occasion(happening));
        let speech = said(happening).map(|(who, line)| format!("  {} says {}", name_at(scene, who), quoted(line)));
        for line in line.into_iter().chain(speech) {
            if self.story.len() < MOST_LINES { self.story.push((happening.step, line)) } else { self.untold += 1 }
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
                let name = &scene.scenario().timeline[*entry].name;
                let name = if name.is_empty() { String::new() } else { format!("{}: ", printable(name)) };
                format!("{BAD}✗ {name}expected that {}, found {}{BAD:#}", action(entry), printable(found))
            }
            _ => match self.teller.beat(scene, incident)? {
                Beat::Deed { who, name, option, subject } => {
                    format!("{}: {}", name_at(scene, who), deed(scene, name, option, subject))
                }
                Beat::Trigger { who, stimulus, by } => {
                    format!("{stimulus} is triggered in {}{by}", name_at(scene, who))
                }
                Beat::Turn { who, text } => format!("  {ACCENT}{}'s {text}{ACCENT:#}", name_at(scene, who)),
            },
        })
    }

    pub fn write_history(&self, path: &Path, scene: &Scene, history: &History, out: &mut impl Write) -> io::Result<()> {
        write_title(path, scene, self.steps(), out)?;
        history.write(scene, out)?;
        self.write_verdict(out)
    }

    pub fn write_overview(
        &self,
        path: &Path,
        scene: &Scene,
        overview: &Overview,
        out: &mut impl Write,
    ) -> io::Result<()> {
        write_title(path, scene, self.steps(), out)?;
        self.write_story(scene, out)?;
        overview.write(scene, out)?;
        self.write_verdict(out)
    }

    pub fn write(&self, path: &Path, scene: &Scene, movement: &Movement, out: &mut impl Write) -> io::Result<()> {
        let scenario = scene.scenario();
        write_title(path, scene, self.steps(), out)?;
        self.write_story(scene, out)?;

        for (who, name) in scenario.cast.names().take(movement.cast.len()).enumerate() {
            let is_there = self.end.iter().all(|end| end.handle(name).is_some());
            if !is_there && movement.cast[who].nodes.is_empty() {
                writeln!(out, "\n{BOLD}{name}{BOLD:#}  {DIM}is not there at the end{DIM:#}")?;
                continue;
            }
            write_character(scene, movement, who, is_there, out)?;
            self.end.iter().try_for_each(|end| write_memories(end, name, out))?;
        }
        if let more @ 1.. = scenario.cast.len() - movement.cast.len() {
            writeln!(out, "\n{DIM}…and {more} more; --csv has everyone.{DIM:#}")?;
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

pub fn write_title(path: &Path, scene: &Scene, steps: [u64; 2], out: &mut impl Write) -> io::Result<()> {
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
    format!("{record}: {}{DIM}, {}{DIM:#}", short_number(record.amount.into()), record.time_left())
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
    movement: &Movement,
    who: usize,
    is_there: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let (program, courses, name) = (scene.program(), &movement.cast[who], name_at(scene, who));
    let appraisals = program.graph().appraisals();
    let name_of = |node: NodeId| program.name(node).unwrap_or_default();
    let labels = courses.nodes.iter().filter_map(|(node, course)| {
        let (label, states, state) = (name_of(*node), program.states(*node).ok()?, course.last as usize);
        let is_idle = program.graph().node(label)?.choice().is_some() && state + 1 == states.len();
        (!is_idle).then(|| format!("{label}: {}", states[state]))
    });
    let labels = labels.take(8).collect::<Vec<_>>().join(", ");
    if is_there {
        writeln!(out, "\n{BOLD}{name}{BOLD:#}{}{ACCENT}{labels}{ACCENT:#}", if labels.is_empty() { "" } else { "  " })?;
    } else {
        writeln!(out, "\n{BOLD}{name}{BOLD:#}  {DIM}is not there at the end{DIM:#}")?;
    }

    // Between events an appraisal only shows its latest result, so its line would say nothing.
    let nodes =
        courses.nodes.iter().filter(|(node, course)| course.extent() > 0.0 && !appraisals.contains(&name_of(*node)));
    let numbers = nodes.clone().filter(|(node, _)| program.states(*node).is_err());
    let mut lines = Vec::from_iter(numbers.map(|(node, course)| (*node, name_of(*node).to_owned(), course)));
    let mut feelings = Vec::from_iter(courses.feelings.iter().filter(|(_, course)| course.extent() > 0.0));
    feelings.sort_by(|(a, one), (b, other)| a.0.cmp(&b.0).then(other.extent().total_cmp(&one.extent())));
    let mut untold = 0;
    for sentiment in feelings.chunk_by(|(a, _), (b, _)| a.0 == b.0) {
        untold += sentiment.len().saturating_sub(MOST_FEELINGS);
        for &(feeling, course) in sentiment.iter().take(MOST_FEELINGS) {
            // With one subject near throughout, the Sentiment's own line would say the same and name nobody.
            let is_sum = |node: NodeId, name: &str| node == feeling.0 && name == name_of(node);
            lines.retain(|(node, name, sum)| !(is_sum(*node, name) && course_line(sum) == course_line(course)));
            lines.push((feeling.0, movement.feelings.name(scene, *feeling), course));
        }
    }
    lines.sort_by_key(|(node, ..)| *node);
    // A trifle is told only if there is nothing else to tell.
    let is_notable = |(node, _, course): &(NodeId, String, &Course)| {
        let range = program.graph().node(name_of(*node)).and_then(|node| node.range());
        range.is_none_or(|range| course.extent() > range.span() / 1000.0)
    };
    if lines.iter().any(is_notable) {
        lines.retain(is_notable);
    }
    let width = lines.iter().map(|(_, name, _)| name.width()).max().unwrap_or(0).min(40);
    for (_, name, course) in &lines {
        writeln!(out, "  {name}{}  {}", " ".repeat(width.saturating_sub(name.width())), course_line(course))?;
    }
    if untold > 0 {
        writeln!(out, "  {DIM}…and {} that moved less{DIM:#}", counted(untold, "feeling"))?;
    }
    if lines.is_empty() && nodes.count() == 0 {
        writeln!(out, "  {DIM}nothing moved{DIM:#}")?;
    }
    Ok(())
}

/// A sparkline, and then `0 → 0.2, peak 0.8`.
pub fn course_line(course: &Course) -> String {
    let Course { first, last, low, high, .. } = *course;
    // Three digits of the movement are all that a reader wants.
    let digits = (2.0 - (high - low).log10().floor()).clamp(0.0, 45.0) as usize;
    let shown = |value: f32| short_number(format!("{value:.digits$}").parse().unwrap_or(0.0));
    let (word, extreme) = if high - first >= first - low { ("peak", high) } else { ("low", low) };
    let extreme = if shown(extreme) == shown(last) { String::new() } else { format!(", {word} {}", shown(extreme)) };
    let sparks: String =
        course.cells().map(|cell| SPARKS[((cell - low) / (high - low) * 7.0).round() as usize]).collect();
    format!("{sparks}  {} → {}{DIM}{extreme}{DIM:#}", shown(first), shown(last))
}
