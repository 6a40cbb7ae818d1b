//! The names that drawing code uses everywhere. Anything else is imported by name.

pub use crate::{
    Action, Actions, Hue, Jump, Palette, Selection, SideTab, View, WindowAction, counted,
    document::{default_value, enclosing, names_where, nodes_of, own_range, range_of, readable},
    duration_text, ink_on, number_text,
    panels::formula_field,
    rounded, share_of, signed, significant, state_text, toward_text, value_text, weight_text,
    widgets::*,
};
pub use affectgraph::{
    graph::{Body, Graph, Node, NodeKind, Range},
    lab::{Action as EntryAction, clock, short_number},
};
pub use egui::{
    Align2, Button, Color32, FontId, Label, Painter, Pos2, Rect, Response, RichText, ScrollArea, Sense, Shape, Stroke,
    Ui, Vec2, WidgetInfo, pos2, vec2,
};
