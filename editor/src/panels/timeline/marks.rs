//! The markers of entries: what came of each, where it stands, and how it looks.

use super::axis::Axis;
use crate::{
    nodes::{kind::IconPen, paint_kind},
    panels::scenarios::paint_verdict,
    prelude::*,
};
use affectgraph::lab::{Entry, Incident, Replay};

pub const LANES: usize = 3;
pub const SIZE: f32 = 13.0;
/// How far a marker may stand to the right of its time, when every lane is taken there.
const LONGEST_NUDGE: f32 = SIZE;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum EntryOutcome {
    #[default]
    Unknown,
    Applied,
    Met,
    Refused(String),
    Failed(String),
    Faulty(String),
}

/// One marker, which stands for several entries where there is no room for more.
pub struct Mark {
    pub entry: usize,
    /// Every entry that it stands for, in order of time.
    pub pile: Vec<usize>,
    pub x: f32,
    pub lane: usize,
}

/// The outcome of each entry of the document's timeline.
pub fn outcomes(view: &View) -> Vec<EntryOutcome> {
    let (sim, scenario) = (view.sim, view.scenario);
    let mut outcomes = vec![EntryOutcome::Unknown; scenario.timeline.len()];
    for happening in sim.replay().map_or(&[][..], Replay::happenings) {
        let time = || view.sim.time_text(happening.step);
        let (played, outcome) = match &happening.incident {
            Incident::Applied { entry } => (*entry, EntryOutcome::Applied),
            Incident::Met { entry } => (*entry, EntryOutcome::Met),
            Incident::Refused { entry, reason } => (*entry, EntryOutcome::Refused(reason.clone())),
            Incident::Failed { entry, found } => (*entry, EntryOutcome::Failed(format!("found {found} at {}", time()))),
            _ => continue,
        };
        // While a long rerun is going on, the run is of an older timeline.
        let entry = sim.scene().and_then(|scene| scene.scenario().timeline.get(played));
        let same = |index: &usize| scenario.timeline.get(*index) == entry;
        if let Some(index) = sim.entry_in_document(played).filter(same) {
            outcomes[index] = outcome;
        }
    }
    for fault in sim.scenario_faults.iter().filter(|fault| fault.severity() == affectgraph::Severity::Error) {
        if let Some(outcome) = fault.timeline_entry().and_then(|index| outcomes.get_mut(index)) {
            *outcome = EntryOutcome::Faulty(fault.message().to_owned());
        }
    }
    outcomes
}

pub fn until(entry: &Entry) -> Option<f64> {
    if let EntryAction::Expect(expect) = &entry.action { expect.until } else { None }
}

/// Stacks the entries that are in view. The number of markers is bounded by the room, not by the entries.
pub fn place(view: &View, outcomes: &[EntryOutcome], axis: &Axis) -> Vec<Mark> {
    let (timeline, whole) = (&view.scenario.timeline, Axis::whole(view.scenario, axis.across));
    let in_view = timeline.iter().enumerate().filter_map(|(index, entry)| {
        // An entry outside the scenario waits at its edge, where it can be dragged back.
        let at = entry.at.max(0.0).min(whole.span);
        let reaches_in = at < axis.start && until(entry).is_some_and(|until| until > axis.start);
        (axis.shows(at) || reaches_in).then(|| (axis.x(at).max(axis.across.min), index))
    });
    let mut in_view: Vec<(f32, usize)> = in_view.collect();
    in_view.sort_by(|a, b| a.0.total_cmp(&b.0));
    let urgency = |index: usize| {
        let trouble = matches!(outcomes[index], EntryOutcome::Failed(_) | EntryOutcome::Faulty(_));
        (*view.selection == Selection::Entry(index), trouble, matches!(outcomes[index], EntryOutcome::Refused(_)))
    };
    let (mut marks, mut free) = (Vec::<Mark>::new(), [f32::MIN; LANES]);
    for (x, entry) in in_view {
        // Expectations fill the lanes from below, which keeps their spans clear of most events.
        let from_below = matches!(timeline[entry].action, EntryAction::Expect(_));
        let lanes = (0..LANES).map(|lane| if from_below { LANES - 1 - lane } else { lane });
        let (lane, left) =
            lanes.map(|lane| (lane, free[lane].max(x))).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0, x));
        match marks.last_mut().filter(|_| left > (x + LONGEST_NUDGE).min(axis.across.max + 0.5)) {
            Some(mark) => {
                mark.pile.push(entry);
                if urgency(entry) > urgency(mark.entry) {
                    mark.entry = entry;
                }
            }
            None => {
                free[lane] = left + SIZE;
                marks.push(Mark { entry, pile: vec![entry], x: left, lane });
            }
        }
    }
    marks
}

/// A marker's tooltip and accessible name.
impl EntryOutcome {
    /// In words, unless there is nothing to tell.
    pub fn text(&self) -> Option<String> {
        match self {
            Self::Unknown | Self::Applied => None,
            Self::Met => Some("Met".into()),
            Self::Refused(reason) => Some(format!("Refused: {reason}")),
            Self::Failed(found) => Some(format!("Failed: {found}")),
            Self::Faulty(fault) => Some(format!("Left out: {fault}")),
        }
    }
}

pub fn describe(entry: &Entry, outcome: &EntryOutcome) -> String {
    let outcome = outcome.text().map(|text| format!(". {text}")).unwrap_or_default();
    let name = if entry.name.is_empty() { entry.action.name() } else { &entry.name };
    format!("{name} at {}: {}{outcome}", clock(entry.at), entry.action)
}

pub fn color(action: &EntryAction, outcome: &EntryOutcome, palette: &Palette) -> Color32 {
    match (action, outcome) {
        (_, EntryOutcome::Faulty(_) | EntryOutcome::Failed(_)) => palette.error,
        (_, EntryOutcome::Met) => palette.good,
        (EntryAction::Event(_), _) => palette.kind(NodeKind::Stimulus),
        (EntryAction::Set(_), _) => palette.kind(NodeKind::Trait),
        (EntryAction::Tag(_), _) => palette.kind(NodeKind::Signal),
        (EntryAction::Leave(_) | EntryAction::Skip(_), _) => palette.text,
        (EntryAction::Near(_), _) => palette.kind(NodeKind::Sentiment),
        _ => palette.weak,
    }
}

pub fn paint(painter: &Painter, center: Pos2, action: &EntryAction, outcome: &EntryOutcome, palette: &Palette) {
    let (color, radius) = (color(action, outcome, palette), SIZE / 2.0 - 1.0);
    let pen = IconPen { center, radius, color };
    match (action, outcome) {
        (_, EntryOutcome::Faulty(_)) => {
            painter.add(pen.polygon(&[(0.0, -1.15), (1.15, 1.0), (-1.15, 1.0)]));
            painter.line(pen.points(&[(0.0, -0.45), (0.0, 0.3)]), (1.5, palette.canvas));
            painter.line(pen.points(&[(0.0, 0.5), (0.0, 0.8)]), (1.5, palette.canvas));
        }
        (EntryAction::Event(_), EntryOutcome::Refused(_)) => {
            let corners = pen.points(&[(-0.65, -0.85), (0.85, 0.0), (-0.65, 0.85)]);
            painter.add(Shape::convex_polygon(corners, palette.canvas, Stroke::new(1.2, color)));
        }
        (EntryAction::Event(_), _) => paint_kind(painter, NodeKind::Stimulus, center, radius, color),
        (EntryAction::Set(_), _) => paint_kind(painter, NodeKind::Trait, center, radius, color),
        (EntryAction::Near(_), _) => paint_kind(painter, NodeKind::Sentiment, center, radius, color),
        (EntryAction::Tag(_), _) => {
            painter.add(pen.polygon(&[(-1.1, 0.0), (-0.3, -0.75), (1.0, -0.75), (1.0, 0.75), (-0.3, 0.75)]));
            painter.circle_filled(center - vec2(0.3 * radius, 0.0), 0.25 * radius, palette.canvas);
        }
        (EntryAction::Skip(_), _) => {
            painter.add(pen.polygon(&[(-1.1, -0.8), (0.0, 0.0), (-1.1, 0.8)]));
            painter.add(pen.polygon(&[(0.0, -0.8), (1.1, 0.0), (0.0, 0.8)]));
        }
        (EntryAction::Leave(_), _) => {
            painter.add(pen.line(&[(-0.1, -0.9), (-0.9, -0.9), (-0.9, 0.9), (-0.1, 0.9)]));
            painter.add(pen.polygon(&[(-0.1, -0.55), (1.1, 0.0), (-0.1, 0.55)]));
        }
        _ => {
            painter.circle_filled(center, radius + 0.5, color);
            if *outcome != EntryOutcome::Unknown {
                paint_verdict(painter, center, radius * 0.55, *outcome == EntryOutcome::Met, palette.canvas);
            }
        }
    }
}
