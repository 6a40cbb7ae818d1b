//! Samples of a playback's values, in bounded memory, for plots.

use super::{
    Playback, Scene,
    extremes::{Extremes, Point},
    feeling_lines::FeelingLines,
};
use crate::{Id, NodeId, lab::slices};
use smallvec::SmallVec;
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
    /// The positions in the cast of those whom it holds, in order.
    members: Vec<usize>,
    /// A subject, and the nodes that are read toward it.
    toward: Option<(Id, Vec<NodeId>)>,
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

impl Trace {
    /// Appends one row of values. A character who is absent gets NaN, which no real value is.
    fn sample(&self, playback: &Playback, values: &mut Vec<f32>) {
        let (world, cast, start) = (playback.world(), &playback.scene().scenario().cast, values.len());
        let handles = self.members.iter().map(|who| playback.handle(cast.at(*who)?.0));
        let handles = SmallVec::<[_; MOST_CHARACTERS]>::from_iter(handles);
        let rows = SmallVec::<[_; MOST_CHARACTERS]>::from_iter(handles.iter().map(|who| world.index_of((*who)?).ok()));
        world.sample(&self.nodes, &rows, values);
        let Some((subject, directed)) = &self.toward else { return };
        for (column, node) in directed.iter().filter_map(|node| Some((self.nodes.binary_search(node).ok()?, *node))) {
            for (value, who) in values[start + column * rows.len()..].iter_mut().zip(&handles) {
                *value = who.and_then(|who| world.feeling(who, node, *subject).ok()).unwrap_or(f32::NAN);
            }
        }
    }

    /// It holds the first of the cast, and whoever is watched.
    pub(super) fn of_playback(start: &Playback) -> Self {
        let scene = start.scene();
        let first = 0..scene.scenario().cast.len().min(MOST_CHARACTERS);
        let watched = start.watched.and_then(|id| scene.position_of(id)).filter(|who| !first.contains(who));
        Self::empty(scene, first.chain(watched).collect(), None)
    }

    /// Plays a scene for some of its cast, with some nodes read toward a subject. It runs in slices.
    #[doc(hidden)]
    pub async fn toward(scene: &Scene, mut members: Vec<usize>, toward: (Id, Vec<NodeId>)) -> Option<Self> {
        members.sort_unstable();
        let (mut trace, mut playback) = (Self::empty(scene, members, Some(toward)), Playback::new(scene).ok()?);
        let slice = slices::steps(scene, 1);
        while let next = trace.follow(&playback)
            && next <= scene.last_step()
        {
            playback.skip_in_slices(next, slice).await;
        }
        Some(trace)
    }

    fn empty(scene: &Scene, members: Vec<usize>, toward: Option<(Id, Vec<NodeId>)>) -> Self {
        let nodes: Vec<NodeId> = scene.program().nodes().map(|(_, node)| node).collect();
        let characters = members.len();
        let samples = (BUDGET / (nodes.len() * characters).max(1) / 3).clamp(2, MOST_SAMPLES);
        let stride = scene.last_step().div_ceil(samples as u64).max(1);
        let mut trace = Self {
            spawned: Vec::new(),
            nodes,
            members,
            toward,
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
        };
        if let Ok(start) = Playback::unstarted(scene) {
            trace.start_at(&start);
        }
        trace
    }

    fn start_at(&mut self, start: &Playback) {
        let mut spawned = Vec::new();
        self.sample(start, &mut spawned);
        self.spawned = spawned;
    }

    /// An empty trace from where a playback stands to a later step, spaced to suit the scene's length. Unlike a
    /// [`Replay`](crate::lab::Replay)'s, it also follows each feeling toward a subject.
    pub fn new(start: &Playback, last: u64) -> Self {
        let mut trace = Self { last, ..Self::of_playback(start) };
        if start.step() > 0 {
            trace.start_at(start);
        }
        let before = if start.step() > 0 { Some(start.clone()) } else { Playback::unstarted(start.scene()).ok() };
        trace.feelings = before.map(|before| FeelingLines::new(before, trace.characters(), last));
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
        let mut row = std::mem::take(&mut self.row);
        row.clear();
        self.sample(playback, &mut row);
        self.row = row;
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
        self.members.binary_search(&who).map_or(&[], |member| &self.presences[member])
    }

    pub(crate) fn steps(&self) -> &[u64] {
        &self.steps
    }

    /// How many members of the cast it holds, from the first on.
    pub fn characters(&self) -> usize {
        self.members.iter().enumerate().take_while(|(place, who)| place == *who).count()
    }

    /// Whether it holds the character at a position in the cast. It holds one who is watched, wherever that stands.
    #[doc(hidden)]
    pub fn has(&self, who: usize) -> bool {
        self.members.binary_search(&who).is_ok()
    }

    /// Where a character's node is in a row of values.
    fn place(&self, who: usize, node: NodeId) -> Option<usize> {
        Some(self.nodes.binary_search(&node).ok()? * self.members.len() + self.members.binary_search(&who).ok()?)
    }

    /// The subject toward whom it has read a node.
    pub(crate) fn subject_of(&self, node: NodeId) -> Option<Id> {
        self.toward.as_ref().filter(|(_, directed)| directed.contains(&node)).map(|(subject, _)| *subject)
    }

    /// A node's name, with that subject's.
    #[doc(hidden)]
    pub fn title(&self, scene: &Scene, node: NodeId) -> String {
        let toward = self.subject_of(node).map(|subject| format!(" toward {}", scene.name_or_id(subject)));
        scene.program().name(node).unwrap_or_default().to_owned() + &toward.unwrap_or_default()
    }

    /// The samples of one node within some steps, for the character at a position in the cast: each step and its value.
    /// In a recording, the steps at which it is not there are left out.
    pub fn series<R: RangeBounds<u64>>(
        &self,
        who: usize,
        node: NodeId,
        steps: R,
    ) -> impl DoubleEndedIterator<Item = (u64, f32)> + Clone {
        let first = self.steps.partition_point(|step| !(steps.start_bound(), Bound::Unbounded).contains(step));
        let end = self.steps.partition_point(|step| (Bound::Unbounded, steps.end_bound()).contains(step));
        let (samples, place) = self.place(who, node).map_or((0..0, 0), |place| (first..end, place));
        let value = move |sample: usize| self.values[sample * self.nodes.len() * self.members.len() + place];
        samples.map(move |sample| (self.steps[sample], value(sample))).filter(|(_, value)| !value.is_nan())
    }

    /// The whole [`series`](Self::series) with the peaks and dips between its samples, in order of step.
    #[doc(hidden)]
    pub fn outline(&self, who: usize, node: NodeId) -> Vec<(u64, f32)> {
        let peaks = self.place(who, node).and_then(|place| self.peaks.get(&place));
        let mut points = Vec::from_iter(self.series(who, node, ..).chain(peaks.into_iter().flatten().copied()));
        points.sort_by_key(|(step, _)| *step);
        points
    }

    /// A node's value before the entries of the first step or, for one who arrives later, its first sample.
    #[doc(hidden)]
    pub fn start(&self, who: usize, node: NodeId) -> Option<f32> {
        let spawned = self.spawned.get(self.place(who, node)?).copied().filter(|value| !value.is_nan());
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
