//! Samples of a playback's values, in bounded memory, for plots.

use crate::{
    NodeId,
    lab::{Playback, Scene},
};
use std::ops::{Bound, RangeBounds};

/// The most values that a trace holds.
const BUDGET: usize = 4_000_000;
const MOST_SAMPLES: usize = 2000;
/// A picture of more characters than this cannot be read.
const MOST_CHARACTERS: usize = 24;

/// Every node's value for the first 24 members of a cast, at evenly spaced steps and around the timeline's entries.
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
    /// By sample, node and character.
    values: Vec<f32>,
    /// The same for the cast as it is spawned, before the first step's entries.
    spawned: Vec<f32>,
}

/// One who is not there has NaN, which no real value is.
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
        Playback::unstarted(scene).iter().for_each(|start| sample(start, &nodes, characters, &mut spawned));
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
        }
    }

    /// An empty trace from where a playback stands to a later step, spaced to suit the scene's length.
    pub fn new(start: &Playback, last: u64) -> Self {
        let mut trace = Self { last, ..Self::of_scene(start.scene()) };
        if start.step() > 0 {
            trace.spawned.clear();
            sample(start, &trace.nodes, trace.characters, &mut trace.spawned);
        }
        trace
    }

    /// Records the step that a playback of the same scene stands at, if the trace wants it, and returns
    /// the next step that it wants.
    pub fn follow(&mut self, playback: &Playback) -> u64 {
        let (now, world) = (playback.step(), playback.world());
        let same_program = self.nodes.first().is_none_or(|node| world.program().name(*node).is_ok());
        if now >= self.wanted && same_program {
            self.steps.push(now);
            sample(playback, &self.nodes, self.characters, &mut self.values);
            // The step before an entry and its own show a jump as a jump.
            let entry = playback.next_entry_step().filter(|_| self.at_entries).map(|step| (step - 1).max(now + 1));
            let last = Some(self.last).filter(|last| *last > now);
            self.wanted = entry.into_iter().chain(last).fold((now / self.stride + 1) * self.stride, u64::min);
        }
        self.wanted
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
        let samples = first
            ..column
                .map_or(0, |_| self.steps.partition_point(|step| (Bound::Unbounded, steps.end_bound()).contains(step)));
        samples
            .map(move |sample| {
                (
                    self.steps[sample],
                    self.values[(sample * self.nodes.len() + column.unwrap_or(0)) * self.characters + who],
                )
            })
            .filter(|(_, value)| !value.is_nan())
    }

    /// A node's value before the entries of the first step or, for one who arrives later, its first sample.
    pub fn start(&self, who: usize, node: NodeId) -> Option<f32> {
        let column = self.nodes.binary_search(&node).ok().filter(|_| who < self.characters)?;
        let spawned = self.spawned.get(column * self.characters + who).copied().filter(|value| !value.is_nan());
        spawned.or_else(|| Some(self.series(who, node, ..).next()?.1))
    }

    /// The lowest and the highest value of a series, if it moved by more than a thousandth of its range.
    pub fn movement(&self, scene: &Scene, who: usize, node: NodeId) -> Option<(f32, f32)> {
        let start = self.start(who, node)?;
        let (low, high) = self
            .series(who, node, ..)
            .fold((start, start), |(low, high), (_, value)| (low.min(value), high.max(value)));
        let range = scene.program().graph().node(scene.program().name(node).ok()?)?.range();
        (f64::from(high) - f64::from(low) > range.map_or(0.0, |range| range.span() / 1000.0)).then_some((low, high))
    }
}
