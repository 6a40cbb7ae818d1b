//! Samples of a playback's values, in bounded memory, for plots.

use super::{
    Playback, Scene,
    extremes::{Extremes, Point},
    feeling_lines::FeelingLines,
};
use crate::NodeId;
use std::{
    collections::BTreeMap,
    ops::{Bound, RangeBounds, RangeInclusive},
};

/// The most values that a trace holds.
const BUDGET: usize = 4_000_000;
const MOST_SAMPLES: usize = 2000;
/// A picture of more characters than this cannot be read.
const MOST_CHARACTERS: usize = 24;

/// A run of steps during which a character is in the world.
pub(crate) type Presence = RangeInclusive<u64>;

/// Every node's value for the first 24 members of a cast, at evenly spaced steps and around the timeline's entries.
/// It also keeps the peaks and dips that fall between those samples.
#[derive(Clone, Debug)]
pub struct Trace {
    nodes: Vec<NodeId>,
    characters: usize,
    stride: u64,
    at_entries: bool,
    wanted: u64,
    /// The step at which it ends.
    last: u64,
    steps: Vec<u64>,
    /// Ordered by sample, then by node, then by character.
    values: Vec<f32>,
    /// The same for the cast as it is spawned, before the first step's entries.
    spawned: Vec<f32>,
    /// The step that was read last, and its values by node and character.
    seen: Option<u64>,
    row: Vec<f32>,
    /// The extremes of each value in `row` since the last sample. It is empty while every step is a sample.
    extremes: Vec<Extremes>,
    /// The peaks and dips between samples, by index in `row`.
    peaks: BTreeMap<usize, Vec<Point>>,
    /// For each character, when it was in the world.
    presences: Vec<Vec<Presence>>,
    pub(crate) feelings: Option<FeelingLines>,
}

/// Appends one row of values. A character who is absent gets NaN, which no real value is.
fn sample(playback: &Playback, nodes: &[NodeId], characters: usize, values: &mut Vec<f32>) {
    let (world, mut rows) = (playback.world(), [None; MOST_CHARACTERS]);
    for (row, name) in rows.iter_mut().zip(playback.scene().scenario().cast.names()) {
        *row = playback.handle(name).and_then(|who| world.index_of(who).ok());
    }
    world.sample(nodes, &rows[..characters], values);
}

impl Trace {
    pub(super) fn of_scene(scene: &Scene) -> Self {
        let nodes: Vec<NodeId> = scene.program().nodes().map(|(_, node)| node).collect();
        let characters = scene.scenario().cast.len().min(MOST_CHARACTERS);
        let samples = (BUDGET / (nodes.len() * characters).max(1) / 3).clamp(2, MOST_SAMPLES);
        let stride = scene.last_step().div_ceil(samples as u64).max(1);
        let mut spawned = Vec::new();
        if let Ok(start) = Playback::unstarted(scene) {
            sample(&start, &nodes, characters, &mut spawned);
        }
        Self {
            spawned,
            nodes,
            characters,
            stride,
            at_entries: scene.schedule().len() <= samples,
            wanted: 0,
            last: scene.last_step(),
            steps: Vec::new(),
            values: Vec::new(),
            seen: None,
            row: Vec::new(),
            extremes: Vec::new(),
            peaks: BTreeMap::new(),
            presences: vec![Vec::new(); characters],
            feelings: None,
        }
    }

    /// An empty trace from where a playback stands to a later step, spaced to suit the scene's length. Unlike a
    /// [`Replay`](crate::lab::Replay)'s, it also follows each feeling toward a subject.
    pub fn new(start: &Playback, last: u64) -> Self {
        let mut trace = Self { last, ..Self::of_scene(start.scene()) };
        if start.step() > 0 {
            trace.spawned.clear();
            sample(start, &trace.nodes, trace.characters, &mut trace.spawned);
        }
        let before = if start.step() > 0 { Some(start.clone()) } else { Playback::unstarted(start.scene()).ok() };
        trace.feelings = before.map(|before| FeelingLines::new(before, trace.characters, last));
        trace
    }

    /// Reads the step that a playback of the same scene stands at, and returns the next step that it wants. It misses
    /// a brief peak or absence in any step that it is not shown.
    pub fn follow(&mut self, playback: &Playback) -> u64 {
        let (now, world) = (playback.step(), playback.world());
        let same_program = self.nodes.first().is_none_or(|node| world.program().name(*node).is_ok());
        if !same_program || self.seen >= Some(now) {
            return now + 1;
        }
        self.row.clear();
        sample(playback, &self.nodes, self.characters, &mut self.row);
        for (presences, _) in self.presences.iter_mut().zip(&self.row).filter(|(_, value)| !value.is_nan()) {
            match presences.last_mut().filter(|presence| Some(*presence.end()) == self.seen) {
                Some(presence) => *presence = *presence.start()..=now,
                None => presences.push(now..=now),
            }
        }
        self.seen = Some(now);
        self.feelings.iter_mut().for_each(|lines| lines.follow(playback, &self.presences, now >= self.wanted));
        if now >= self.wanted {
            self.keep(playback);
        } else {
            self.extremes.resize(self.row.len(), Extremes::NONE);
            self.extremes.iter_mut().zip(&self.row).for_each(|(extremes, value)| extremes.read((now, *value)));
        }
        now + 1
    }

    /// Makes a sample of the row that was just read.
    fn keep(&mut self, playback: &Playback) {
        let (now, previous) = (playback.step(), &self.values[self.values.len().saturating_sub(self.row.len())..]);
        for (place, (extremes, from)) in self.extremes.iter_mut().zip(previous).enumerate() {
            extremes
                .take_beyond(*from, self.row[place])
                .for_each(|peak| self.peaks.entry(place).or_default().push(peak));
        }
        self.steps.push(now);
        self.values.extend(&self.row);
        // Sampling both an entry's step and the one before it draws a jump as a jump, and not as a slope.
        let entry = playback.next_entry_step().filter(|_| self.at_entries).map(|step| (step - 1).max(now + 1));
        let last = Some(self.last).filter(|last| *last > now);
        self.wanted = entry.into_iter().chain(last).fold((now / self.stride + 1) * self.stride, u64::min);
    }

    pub(crate) fn presences(&self, who: usize) -> &[Presence] {
        self.presences.get(who).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn steps(&self) -> &[u64] {
        &self.steps
    }

    /// How many members of the cast it holds.
    pub fn characters(&self) -> usize {
        self.characters
    }

    /// The samples of one node within some steps, for the character at a position in the cast: each step and its value.
    /// In a recording, the steps at which it is not there are left out.
    pub fn series<R: RangeBounds<u64>>(
        &self,
        who: usize,
        node: NodeId,
        steps: R,
    ) -> impl DoubleEndedIterator<Item = (u64, f32)> + Clone {
        let column = self.nodes.binary_search(&node).ok().filter(|_| who < self.characters);
        let first = self.steps.partition_point(|step| !(steps.start_bound(), Bound::Unbounded).contains(step));
        let end = self.steps.partition_point(|step| (Bound::Unbounded, steps.end_bound()).contains(step));
        let (samples, column) = column.map_or((0..0, 0), |column| (first..end, column));
        let value = move |sample: usize| self.values[(sample * self.nodes.len() + column) * self.characters + who];
        samples.map(move |sample| (self.steps[sample], value(sample))).filter(|(_, value)| !value.is_nan())
    }

    /// The whole [`series`](Self::series) with the peaks and dips between its samples, in order of step.
    #[doc(hidden)]
    pub fn outline(&self, who: usize, node: NodeId) -> Vec<(u64, f32)> {
        let column = self.nodes.binary_search(&node).ok().filter(|_| who < self.characters);
        let peaks = column.and_then(|column| self.peaks.get(&(column * self.characters + who)));
        let mut points = Vec::from_iter(self.series(who, node, ..).chain(peaks.into_iter().flatten().copied()));
        points.sort_by_key(|(step, _)| *step);
        points
    }

    /// A node's value before the entries of the first step or, for one who arrives later, its first sample.
    #[doc(hidden)]
    pub fn start(&self, who: usize, node: NodeId) -> Option<f32> {
        let column = self.nodes.binary_search(&node).ok().filter(|_| who < self.characters)?;
        let spawned = self.spawned.get(column * self.characters + who).copied().filter(|value| !value.is_nan());
        spawned.or_else(|| Some(self.outline(who, node).first()?.1))
    }

    /// The lowest and the highest value of a series, if it moved by more than a thousandth of its range.
    pub(crate) fn movement(&self, scene: &Scene, who: usize, node: NodeId) -> Option<(f32, f32)> {
        movement(scene, node, self.start(who, node)?, &self.outline(who, node))
    }
}

pub(crate) fn movement(scene: &Scene, node: NodeId, start: f32, points: &[Point]) -> Option<(f32, f32)> {
    let (low, high) = points.iter().fold((start, start), |(low, high), (_, value)| (low.min(*value), high.max(*value)));
    let range = scene.program().graph().node(scene.program().name(node).ok()?)?.range();
    (f64::from(high) - f64::from(low) > range.map_or(0.0, |range| range.span() / 1000.0)).then_some((low, high))
}
