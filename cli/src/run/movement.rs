//! Follows each node and each feeling of a cast through a run, for the summary.

use crate::console::Failure;
use affectgraph::{
    Id, NodeId,
    lab::{Feelings, Playback, Scene},
};
use std::collections::BTreeMap;

/// A summary of more characters than this cannot be read.
const MOST_CHARACTERS: usize = 24;
/// The width of a sparkline.
const CELLS: usize = 36;

/// What one value did.
pub struct Course {
    /// Before the entries of the first step.
    pub first: f32,
    pub last: f32,
    pub low: f32,
    pub high: f32,
    /// Each has its value furthest from the first, so that a brief spike is not lost.
    cells: [Option<f32>; CELLS],
}

impl Course {
    pub fn new(first: f32) -> Self {
        Self { first, last: first, low: first, high: first, cells: [None; CELLS] }
    }

    pub fn read(&mut self, cell: usize, value: f32) {
        (self.last, self.low, self.high) = (value, self.low.min(value), self.high.max(value));
        if self.cells[cell].is_none_or(|shown| (shown - self.first).abs() <= (value - self.first).abs()) {
            self.cells[cell] = Some(value);
        }
    }

    pub fn extent(&self) -> f64 {
        f64::from(self.high) - f64::from(self.low)
    }

    /// A cell without a reading repeats the one before it.
    pub fn cells(&self) -> impl Iterator<Item = f32> {
        self.cells.iter().scan(self.first, |held, cell| {
            *held = cell.unwrap_or(*held);
            Some(*held)
        })
    }
}

/// The cell of a sparkline that a step falls in.
pub fn cell_at(step: u64, [first, last]: [u64; 2]) -> usize {
    ((step - first) * CELLS as u64 / (last + 1 - first)) as usize
}

#[derive(Default)]
pub struct Courses {
    /// In the graph's order. There are none until the character is there.
    pub nodes: Vec<(NodeId, Course)>,
    pub feelings: BTreeMap<(NodeId, Id), Course>,
}

pub struct Movement {
    /// By position in the cast.
    pub cast: Vec<Courses>,
    pub feelings: Feelings,
    /// The world before the entries of the first step.
    before: Playback,
    last: u64,
}

impl Movement {
    pub fn new(start: &Playback, last: u64) -> Result<Self, Failure> {
        let scene = start.scene();
        let before = if start.step() > 0 {
            start.clone()
        } else {
            let mut idle = scene.scenario().clone();
            idle.timeline.clear();
            Playback::new(&Scene::new(scene.program().clone(), idle)?)?
        };
        let cast = scene.scenario().cast.names().take(MOST_CHARACTERS).map(|_| Courses::default()).collect();
        Ok(Self { cast, feelings: Feelings::new(scene), before, last })
    }

    /// Reads the step that the playback stands at. It must see every step, or a brief peak would be lost.
    pub fn follow(&mut self, playback: &Playback) {
        let (now, scene, before) = (playback.step(), playback.scene(), &self.before);
        let cell = cell_at(now, [before.step(), self.last]);
        for (courses, name) in self.cast.iter_mut().zip(scene.scenario().cast.names()) {
            let Some(who) = playback.handle(name) else { continue };
            let (is_new, earlier) = (courses.nodes.is_empty(), || before.handle(name));
            let value = |node| playback.world().get(who, node).ok();
            if is_new {
                let first = |node| earlier().and_then(|who| before.world().get(who, node).ok()).or(value(node));
                let course = |(_, node)| Some((node, Course::new(first(node)?)));
                courses.nodes = scene.program().nodes().filter_map(course).collect();
            }
            for (node, course) in &mut courses.nodes {
                course.read(cell, value(*node).unwrap_or(course.last));
            }
            let read = |course: &mut Course, felt: Option<f32>| course.read(cell, felt.unwrap_or(course.last));
            self.feelings.follow([before, playback], (name, is_new), &mut courses.feelings, Course::new, read);
        }
    }
}
