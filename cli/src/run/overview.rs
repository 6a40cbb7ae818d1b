//! What `run` prints of a scenario with a background: the cast as a whole, since too much happens to tell it all.

use super::{
    movement::{Course, cell_at},
    summary::course_line,
};
use crate::console::{ACCENT, BOLD, DIM, counted, printable};
use affectgraph::{
    NodeId,
    lab::{Action, Happening, Incident, Playback, Scene, percent},
};
use std::{
    collections::BTreeMap,
    io::{self, Write},
};
use unicode_width::UnicodeWidthStr;

/// For each Label or Choice.
const MOST_STATES: usize = 6;

pub struct Overview {
    /// The first step and the last.
    steps: [u64; 2],
    /// For each Stimulus, how many events were drawn, and how many of those were refused.
    events: BTreeMap<String, [usize; 2]>,
    /// The mean of each number over the cast. It has no course until someone is there.
    means: Vec<(NodeId, Option<Course>)>,
    /// For each Label and Choice, the steps that the cast has spent in each state.
    states: Vec<(NodeId, Vec<u64>)>,
    column: Vec<f32>,
}

impl Overview {
    pub fn new(start: &Playback, last: u64) -> Self {
        let program = start.scene().program();
        // Between events an appraisal only shows its latest result, so its line would say nothing.
        let appraisals = program.graph().appraisals();
        let (mut means, mut states) = (Vec::new(), Vec::new());
        for (_, node) in program.nodes().filter(|(name, _)| !appraisals.contains(name)) {
            match program.states(node) {
                Ok(all) => states.push((node, vec![0; all.len()])),
                Err(_) => means.push((node, None)),
            }
        }
        Self { steps: [start.step(), last], events: BTreeMap::new(), means, states, column: Vec::new() }
    }

    /// Reads the step that the playback stands at. It must see every step.
    pub fn follow(&mut self, playback: &Playback, happenings: &[Happening]) {
        for happening in happenings {
            let (Incident::Applied { entry } | Incident::Refused { entry, .. }) = happening.incident else { continue };
            let entry = &playback.scene().scenario().timeline[entry];
            if let (Action::Event(event), true) = (&entry.action, entry.is_drawn()) {
                let [drawn, refused] = self.events.entry(event.stimulus.clone()).or_default();
                *drawn += 1;
                *refused += usize::from(matches!(happening.incident, Incident::Refused { .. }));
            }
        }
        let (world, cell) = (playback.world(), cell_at(playback.step(), self.steps));
        self.column.resize(world.characters().len(), 0.0);
        for (node, course) in &mut self.means {
            if world.get_all(*node, &mut self.column).is_ok() && !self.column.is_empty() {
                let sum: f64 = self.column.iter().copied().map(f64::from).sum();
                let mean = (sum / self.column.len() as f64) as f32;
                course.get_or_insert_with(|| Course::new(mean)).read(cell, mean);
            }
        }
        for (node, steps) in &mut self.states {
            if world.get_all(*node, &mut self.column).is_ok() {
                self.column.iter().for_each(|state| steps[*state as usize] += 1);
            }
        }
    }

    pub fn write(&self, scene: &Scene, out: &mut impl Write) -> io::Result<()> {
        let (program, scenario) = (scene.program(), scene.scenario());
        let name = |node: &NodeId| program.name(*node).unwrap_or_default();
        let events = self.events.iter().map(|(stimulus, [drawn, refused])| {
            let refused = if *refused == 0 { String::new() } else { format!("{DIM}, {refused} refused{DIM:#}") };
            (stimulus.as_str(), format!("{}{refused}", counted(*drawn, "event")))
        });
        write_table(&format!("Drawn from seed {}", scenario.seed), events.collect(), out)?;

        let moved = self.means.iter().filter_map(|(node, course)| Some((name(node), course.as_ref()?)));
        let moved = moved.filter(|(_, course)| course.extent() > 0.0);
        write_table("The mean of the cast", moved.map(|(name, course)| (name, course_line(course))).collect(), out)?;

        let shares = self.states.iter().map(|(node, steps)| {
            let (states, all) = (program.states(*node).unwrap_or_default(), steps.iter().sum::<u64>() as f64);
            let mut used = Vec::from_iter(states.iter().zip(steps).filter(|(_, steps)| **steps > 0));
            used.sort_by(|a, b| b.1.cmp(a.1));
            let shown = used.iter().take(MOST_STATES);
            let shown =
                shown.map(|(state, steps)| format!("{ACCENT}{state}{ACCENT:#} {}", percent(**steps as f64 / all)));
            let more = (used.len() > MOST_STATES).then(|| format!("{DIM}and {} more{DIM:#}", used.len() - MOST_STATES));
            (name(node), Vec::from_iter(shown.chain(more)).join(", "))
        });
        write_table("The cast's time in each state", shares.collect(), out)?;
        writeln!(out, "\n{DIM}--history --who NAME follows one character, and --seed N draws another run.{DIM:#}")
    }
}

fn write_table(title: &str, rows: Vec<(&str, String)>, out: &mut impl Write) -> io::Result<()> {
    let Some(width) = rows.iter().map(|(name, _)| name.width().min(40)).max() else { return Ok(()) };
    writeln!(out, "\n{BOLD}{title}{BOLD:#}")?;
    rows.iter().try_for_each(|(name, text)| {
        writeln!(out, "  {}{}  {text}", printable(name), " ".repeat(width.saturating_sub(name.width())))
    })
}
