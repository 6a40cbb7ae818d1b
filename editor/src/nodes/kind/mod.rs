//! What the editor has to know about a kind of node.

mod wiring;

pub use wiring::{Connection, GAIN_FIRST, IMPRINT_FIRST, RELAY_FIRST, REST_FIRST, WireDrop, WireResult, WireSource};

use crate::prelude::*;
use affectgraph::graph::Decay;

pub struct Kind {
    pub kind: NodeKind,
    pub help: &'static str,
    pub hue: Hue,
    /// Its shape tells it apart for those who cannot tell the colours.
    pub icon: fn(&IconPen) -> Shape,
    /// Its column in an automatic layout, counted from the left.
    pub column: usize,
    pub card: CardRow,
    /// Shows its own fields in the inspector.
    pub form: fn(&mut Ui, &mut Form, &mut Body),
    /// Fills in a node that is added on the canvas, perhaps at the end of a wire from the named node.
    pub init: fn(&mut Body, &Graph, Option<&str>),
    /// Fills in a node that was of another kind.
    pub convert: fn(&mut Body, &Conversion),
    /// The formulas in it, which have to follow the renaming of a state or a subject.
    pub formulas: fn(&mut Body) -> Vec<&mut String>,
    /// Whether a wire from this source could end on a new node of this kind.
    pub accepts: fn(WireSource, NodeKind) -> bool,
    /// What dropping a wire on it does, or why that is not possible.
    pub wire: fn(&WireDrop) -> WireResult,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CardRow {
    Gauge,
    /// A gauge that can be dragged, unless edges compute the value.
    Slider,
    FireButton,
    State,
}

/// A state's old and new name.
pub type Renamed = Option<(String, String)>;

/// What a form works with, besides its copy of the node's fields.
pub struct Form<'a> {
    pub view: &'a View<'a>,
    pub actions: &'a mut Actions,
    pub name: &'a str,
    /// The node as the document has it.
    pub original: &'a Node,
    pub renamed_state: Renamed,
}

/// A node whose kind is being changed, with the settings that are worth keeping.
pub struct Conversion<'a> {
    pub graph: &'a Graph,
    pub name: &'a str,
    pub old: &'a Node,
    pub range: Option<Range>,
    /// The same range, widened to include 0.
    pub range_with_zero: Range,
    pub decay: Decay,
    pub value: f64,
    pub pace: Option<String>,
    /// The seconds for which it did not decay after a push.
    pub hold: f64,
}

/// Makes the shapes of an icon, from points that lie about -1 to 1 from its centre.
pub struct IconPen {
    pub center: Pos2,
    pub radius: f32,
    pub color: Color32,
}

impl IconPen {
    pub fn points(&self, points: &[(f32, f32)]) -> Vec<Pos2> {
        points.iter().map(|(x, y)| self.center + vec2(*x, *y) * self.radius).collect()
    }

    pub fn polygon(&self, points: &[(f32, f32)]) -> Shape {
        Shape::convex_polygon(self.points(points), self.color, Stroke::NONE)
    }

    pub fn line(&self, points: &[(f32, f32)]) -> Shape {
        Shape::line(self.points(points), (self.radius * 0.34, self.color))
    }
}
