//! Where things stand on an editor's canvas. None of it changes what a mind does.

use super::Table;

/// A place on the canvas. `y` grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// From left to right.
    pub x: f32,
    /// From top to bottom.
    pub y: f32,
}

/// How a graph is drawn. A name in it that no node has is kept and ignored.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// The places of the nodes that have been given one.
    pub nodes: Table<Point>,
    /// Groups of nodes, by title.
    pub frames: Table<Frame>,
    /// Text on the canvas.
    pub notes: Vec<Note>,
}

/// Nodes that are drawn together.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The nodes in it.
    pub nodes: Vec<String>,
    /// Whether one card stands in for them.
    pub collapsed: bool,
    /// The place of that card.
    pub at: Point,
}

/// Text on the canvas.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Note {
    /// Its place.
    pub at: Point,
    /// What it says.
    pub text: String,
}

impl Point {
    /// A point from its coordinates.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }
}

impl Layout {
    pub(super) fn remove_node(&mut self, name: &str) {
        self.nodes.remove(name);
        for (_, frame) in self.frames.iter_mut() {
            frame.nodes.retain(|member| member != name);
        }
    }

    pub(super) fn rename_node(&mut self, old: &str, new: &str) {
        // What a deleted node of that name left behind must not claim this one.
        self.remove_node(new);
        self.nodes.rename(old, new);
        for (_, frame) in self.frames.iter_mut() {
            super::replace_name(&mut frame.nodes, old, new);
        }
    }
}
