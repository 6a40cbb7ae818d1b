//! The lines, bands and marks of the plots. They are worked out again only when the run or the contents change.

use super::{style::COLORS, toward::Traces};
use crate::{
    Simulation,
    document::{names_where, own_range},
    panels::state_band::{Band, Expected},
    simulation::locate,
    state_text,
};
use affectgraph::{
    graph::{Graph, Node, NodeKind, Range},
    lab::{Action as EntryAction, Claim, Incident, Replay, Trace},
};
use egui_plot::PlotPoint;
use std::{collections::BTreeMap, sync::Arc};

#[derive(Default, PartialEq)]
pub(super) struct Contents {
    pub nodes: Vec<String>,
    /// The chosen character is first.
    pub cast: Vec<String>,
    /// The subject toward whom feelings are plotted.
    pub toward: Option<String>,
    pub run: (u64, usize),
    pub ghost: bool,
    pub whole_range: bool,
}

#[derive(Default)]
pub struct Figure {
    pub(super) contents: Contents,
    /// They take the place of the run's own, while feelings are plotted toward a subject.
    pub(super) traces: Option<Arc<Traces>>,
    pub duration: f64,
    /// The characters to plot, less those that the run has no samples of.
    pub cast: Vec<String>,
    /// Every node that has a line or a band.
    pub nodes: Vec<String>,
    pub charts: Vec<Chart>,
    pub bands: Vec<Band>,
    pub marks: Vec<Mark>,
}

/// The nodes that share a range, and so an axis.
pub struct Chart {
    pub range: Option<Range>,
    pub extent: [f64; 2],
    pub curves: Vec<Curve>,
    pub boxes: Vec<Expected>,
}

pub struct Curve {
    pub node: String,
    pub toward: Option<String>,
    /// An index into [`Figure::cast`].
    pub who: usize,
    pub color: usize,
    pub points: Vec<PlotPoint>,
    /// The line before the last edit. It is empty if the edit made no difference.
    pub ghost: Vec<PlotPoint>,
    /// The seconds between which the character is there. The lines break in between.
    pub stays: Vec<[f64; 2]>,
}

pub struct Mark {
    pub at: f64,
    pub text: String,
    pub refused: bool,
}

fn points(sim: &Simulation, (replay, trace): (&Replay, &Trace), who: &str, node: &str) -> Vec<PlotPoint> {
    let series = locate(replay, who, node).into_iter().flat_map(|(who, node)| trace.outline(who, node));
    let series = series.filter(|(step, _)| sim.is_there(who, *step));
    series.map(|(step, value)| PlotPoint::new(replay.scene().time_of(step), value)).collect()
}

/// Splits nodes into lines and bands. Bands alone get their inputs as lines, and lines alone get a band that reads
/// them.
fn lines_and_labels(graph: &Graph, nodes: &[String]) -> (Vec<String>, Vec<String>) {
    let is_label = |name: &String| graph.node(name).is_some_and(|node| node.kind().has_states());
    let (mut labels, mut lines): (Vec<String>, Vec<String>) =
        nodes.iter().filter(|name| graph.node(name).is_some()).cloned().partition(is_label);
    if lines.is_empty() {
        let inputs = labels.first().and_then(|label| graph.node(label)).into_iter().flat_map(|node| node.inputs());
        lines.extend(inputs.filter(|input| graph.kind(input).is_some_and(NodeKind::has_number)).take(COLORS));
        // A band needs a chart to lie on.
        let any = names_where(graph, NodeKind::has_number).next().filter(|_| lines.is_empty() && !labels.is_empty());
        lines.extend(any.map(str::to_owned));
    } else if labels.is_empty() {
        let reads_a_line = |node: &Node| node.inputs().iter().any(|input| lines.contains(input));
        let naming = graph.nodes().find(|(_, node)| node.kind().has_states() && reads_a_line(node));
        labels.extend(naming.map(|(name, _)| name.to_owned()));
    }
    (lines, labels)
}

/// A node keeps its colour unless another in the same picture has it.
fn assign_colors(nodes: &[String], colors: &mut BTreeMap<String, usize>) {
    let mut uses = [0; COLORS];
    let mut lacking = Vec::new();
    for node in nodes {
        match colors.get(node) {
            Some(&color) if uses[color] == 0 => uses[color] += 1,
            _ => lacking.push(node),
        }
    }
    for node in lacking {
        let rarest =
            (0..COLORS).min_by_key(|color| (uses[*color], colors.values().filter(|used| *used == color).count()));
        uses[rarest.unwrap_or(0)] += 1;
        colors.insert(node.clone(), rarest.unwrap_or(0));
    }
}

impl Figure {
    pub(super) fn new(
        contents: Contents,
        sim: &Simulation,
        traces: Option<Arc<Traces>>,
        colors: &mut BTreeMap<String, usize>,
    ) -> Self {
        let Some(replay) = sim.replay() else { return Self { contents, ..Self::default() } };
        let (scene, graph) = (replay.scene(), replay.scene().program().graph());
        let trace = traces.as_ref().map_or(replay.trace(), |traces| &traces.now);
        let ghost = sim
            .ghost()
            .and_then(|ghost| Some((ghost, traces.as_ref().map_or(Some(ghost.trace()), |it| it.ghost.as_ref())?)));
        let subject = |node: &str| contents.toward.clone().filter(|_| sim.is_directed(node));
        let sampled = |name: &&String| scene.scenario().cast.position(name).is_some_and(|who| trace.has(who));
        let cast: Vec<String> = contents.cast.iter().filter(sampled).cloned().collect();
        let (lines, labels) = lines_and_labels(graph, &contents.nodes);
        assign_colors(&lines, colors);
        let (mut charts, mut bands) = (Vec::<Chart>::new(), Vec::new());
        for (who, name) in cast.iter().enumerate() {
            let seconds =
                |stay: &std::ops::RangeInclusive<u64>| [*stay.start(), *stay.end()].map(|step| scene.time_of(step));
            let stays =
                sim.presence(name).map_or(vec![[f64::MIN, f64::MAX]], |stays| stays.iter().map(seconds).collect());
            for node in &lines {
                let range = own_range(graph, node);
                let index = charts.iter().position(|chart| chart.range == range).unwrap_or_else(|| {
                    charts.push(Chart { range, extent: [0.0, 1.0], curves: Vec::new(), boxes: Vec::new() });
                    charts.len() - 1
                });
                let now = points(sim, (replay, trace), name, node);
                let ghost = ghost.map(|ghost| points(sim, ghost, name, node)).filter(|before| *before != now);
                let (color, ghost, stays) = (colors[node], ghost.unwrap_or_default(), stays.clone());
                charts[index].curves.push(Curve {
                    node: node.clone(),
                    toward: subject(node),
                    who,
                    color,
                    points: now,
                    ghost,
                    stays,
                });
            }
            bands.extend(labels.iter().filter_map(|label| match subject(label) {
                Some(subject) => Band::toward((replay, trace), name, who, label, &subject),
                None => Band::of(sim, name, who, label),
            }));
        }
        let (duration, nodes) = (scene.time_of(scene.last_step().max(1)), [lines, labels].concat());
        let mut figure = Self { contents, traces, duration, cast, nodes, charts, bands, marks: Vec::new() };
        figure.add_happenings(sim, replay);
        figure.charts.iter_mut().for_each(|chart| chart.fit(figure.contents.whole_range));
        figure
    }

    fn add_happenings(&mut self, sim: &Simulation, replay: &Replay) {
        let scene = replay.scene();
        for happening in replay.happenings() {
            if let Some(pick) =
                scene.picked(&happening.incident).filter(|pick| self.cast.iter().any(|name| pick.involves(name)))
                && let Some(stimulus) = pick.performs()
            {
                let text = format!("{} performs {}", pick.who, state_text(stimulus, pick.subject));
                self.marks.push(Mark { at: scene.time_of(happening.step), text, refused: false });
            }
            if let Some(event) = scene.triggered(&happening.incident)
                && event.target.as_ref().is_some_and(|target| self.cast.contains(target))
            {
                let text = format!("{event} starts itself");
                self.marks.push(Mark { at: scene.time_of(happening.step), text, refused: false });
            }
            let (played, trouble) = match &happening.incident {
                Incident::Applied { entry } | Incident::Met { entry } => (*entry, None),
                Incident::Refused { entry, reason } => (*entry, Some(format!("Refused: {reason}"))),
                Incident::Failed { entry, found } => (*entry, Some(format!("Failed: found {found}"))),
                _ => continue,
            };
            let line = &scene.scenario().timeline[played];
            let text = || trouble.iter().fold(line.action.to_string(), |text, trouble| format!("{text}\n{trouble}"));
            let shown = |name: &String| self.cast.contains(name);
            let marked = match &line.action {
                EntryAction::Event(event) => event.actor.iter().chain(&event.target).chain(&event.witnesses).any(shown),
                EntryAction::Set(set) => shown(&set.who),
                EntryAction::Near(near) => shown(&near.who),
                EntryAction::Tag(_) | EntryAction::Leave(_) | EntryAction::Skip(_) => true,
                _ => false,
            };
            if marked {
                self.marks.push(Mark { at: scene.time_of(happening.step), text: text(), refused: trouble.is_some() });
            }
            let EntryAction::Expect(expect) = &line.action else { continue };
            let plotted_toward = self.contents.toward.as_ref().filter(|_| sim.is_directed(&expect.node));
            let is_plotted = expect.toward.as_ref() == plotted_toward
                || scene.program().graph().kind(&expect.node) == Some(NodeKind::Choice);
            let who = self.cast.iter().position(|name| *name == expect.who).filter(|_| is_plotted);
            let Some((who, entry)) = who.zip(sim.entry_in_document(played)) else { continue };
            let (boxes, between) = if let Claim::Between(low, high) = expect.claim {
                let chart =
                    self.charts.iter_mut().find(|chart| chart.curves.iter().any(|curve| curve.node == expect.node));
                (chart.map(|chart| &mut chart.boxes), [low, high])
            } else {
                let band = self.bands.iter_mut().find(|band| band.label == expect.node && band.who == who);
                (band.map(|band| &mut band.boxes), [0.0; 2])
            };
            if let Some(boxes) = boxes {
                let seconds = [line.at, expect.until.unwrap_or(line.at)];
                let text = format!("Expected: {}", text());
                boxes.push(Expected { entry, seconds, between, met: trouble.is_none(), text });
            }
        }
    }
}

impl Chart {
    fn fit(&mut self, whole_range: bool) {
        let values = self.curves.iter().flat_map(|curve| curve.points.iter().chain(&curve.ghost)).map(|point| point.y);
        // Only failed boxes widen the chart. A generous box that is met would only flatten the line in it.
        let failed = self.boxes.iter().filter(|drawn| !drawn.met).flat_map(|drawn| drawn.between);
        let expected = failed.filter_map(|end| Some(self.range?.clamp(end)));
        let ends = self.range.filter(|_| whole_range).into_iter().flat_map(|range| [range.low, range.high]);
        let all = values.chain(expected).chain(ends);
        let (low, high) = all.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        // The chart has a least height, so that a tiny change does not fill it.
        let least = self.range.map(Range::span).filter(|span| *span > 0.0).unwrap_or(high.abs().max(1.0)) / 20.0;
        let margin = ((least - (high - low)) / 2.0).max((high - low) * 0.1);
        if low <= high {
            self.extent = [low - margin, high + margin];
        }
    }
}

impl Curve {
    /// The sample at or before a time.
    pub fn at(&self, seconds: f64) -> Option<f64> {
        value_at(&self.points, seconds).filter(|_| self.stays.iter().any(|[from, to]| (*from..=*to).contains(&seconds)))
    }
}

pub(super) fn value_at(points: &[PlotPoint], seconds: f64) -> Option<f64> {
    points.get(points.partition_point(|point| point.x <= seconds).saturating_sub(1)).map(|point| point.y)
}
