//! Small pieces that several panels share. Icons are drawn, so that they do not depend on a font.

use crate::theme::Palette;
use affectgraph::graph::{Edge, EdgeKind, NodeKind, Range};
use egui::{Color32, Painter, Pos2, Response, RichText, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2};
use std::path::{Path, PathBuf};

/// Each kind has a shape as well as a colour.
pub fn paint_kind(painter: &Painter, kind: NodeKind, center: Pos2, radius: f32, color: Color32) {
    let at = |points: &[(f32, f32)]| points.iter().map(|(x, y)| center + vec2(*x, *y) * radius).collect::<Vec<_>>();
    let solid = |points: &[(f32, f32)]| Shape::convex_polygon(at(points), color, Stroke::NONE);
    let stroke = Stroke::new(radius * 0.34, color);
    painter.add(match kind {
        NodeKind::Trait => solid(&[(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)]),
        NodeKind::Signal => {
            Shape::line(at(&[(-1.0, 0.7), (-0.3, 0.7), (-0.3, -0.7), (0.4, -0.7), (0.4, 0.2), (1.0, 0.2)]), stroke)
        }
        NodeKind::Stimulus => solid(&[(-0.7, -0.95), (0.95, 0.0), (-0.7, 0.95)]),
        NodeKind::Sentiment => solid(&[(0.0, -1.05), (1.05, 0.0), (0.0, 1.05), (-1.05, 0.0)]),
        NodeKind::Emotion => Shape::circle_filled(center, radius * 0.9, color),
        NodeKind::Mood => Shape::circle_stroke(center, radius * 0.75, stroke),
        NodeKind::Drive => solid(&[(0.0, -1.0), (1.0, 0.8), (-1.0, 0.8)]),
        NodeKind::Memory => Shape::Vec(
            [(-0.7, 0.9), (0.0, 0.4), (0.7, -0.1)]
                .map(|(y, end)| Shape::line(at(&[(-0.9, y), (end, y)]), Stroke::new(radius * 0.42, color)))
                .into(),
        ),
        NodeKind::Fuzzy => Shape::line(at(&[(-1.1, 0.75), (-0.4, -0.65), (0.4, -0.65), (1.1, 0.75)]), stroke),
        NodeKind::Label => solid(&[(-1.0, -0.65), (0.4, -0.65), (1.0, 0.0), (0.4, 0.65), (-1.0, 0.65)]),
        NodeKind::Choice => Shape::Vec(vec![
            Shape::line(at(&[(-1.1, 0.0), (-0.2, 0.0), (1.0, -0.9)]), stroke),
            Shape::line(at(&[(-0.2, 0.0), (1.0, 0.9)]), stroke),
            Shape::circle_filled(center + vec2(0.8, -0.75) * radius, radius * 0.42, color),
        ]),
        _ => Shape::line(at(&[(0.7, -0.8), (-0.7, -0.8), (0.1, 0.0), (-0.7, 0.8), (0.7, 0.8)]), stroke),
    });
}

pub fn kind_icon(ui: &mut Ui, kind: NodeKind) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover());
    paint_kind(ui.painter(), kind, rect.center(), 5.5, Palette::of(ui).kind(kind));
    response.on_hover_text(kind.name())
}

/// One sentence on what a kind of node is for.
pub fn kind_help(kind: NodeKind) -> &'static str {
    match kind {
        NodeKind::Trait => "Part of a personality: lasting, and about nothing in particular.",
        NodeKind::Signal => "A level that the game sets, such as health.",
        NodeKind::Stimulus => "A kind of event that the game sends.",
        NodeKind::Sentiment => "A lasting feeling, with one value for each subject.",
        NodeKind::Emotion => "Rises with an event, and soon fades.",
        NodeKind::Mood => "A slow summary of emotions.",
        NodeKind::Drive => "A need or a pool, which stays where it is pushed.",
        NodeKind::Memory => "Keeps a timed record of each push, which holds and then fades.",
        NodeKind::Formula => "Computed at once from other nodes, or from an event.",
        NodeKind::Fuzzy => "Computed by rules in words, such as: when this is Low, the result is High.",
        NodeKind::Label => "Names the state that other nodes are in.",
        NodeKind::Choice => "Scores options for each subject, picks the best, and can perform it.",
        _ => "",
    }
}

/// One sentence on what a kind of edge does.
pub fn edge_help(kind: EdgeKind) -> &'static str {
    match kind {
        EdgeKind::Push => "Adds to the target each second or, from a Stimulus or an appraisal, once for each event.",
        EdgeKind::Gain => "Scales everything that pushes the target.",
        EdgeKind::Rest => "Moves the level that the target returns to.",
        EdgeKind::Imprint => "Leaves a feeling toward whoever drives the source high.",
        EdgeKind::Relay => "Passes on each push that an event gives the source, in the same event.",
        _ => "",
    }
}

/// An edge's weight as a wire shows it: `+0.6`, `×1.4`, `rest −0.2`, `+0.3 actor`, `+0.2 [item]`.
pub fn weight_text(edge: &Edge) -> String {
    let sign = if edge.weight < 0.0 {
        "−"
    } else if edge.kind == EdgeKind::Gain {
        ""
    } else {
        "+"
    };
    let kind = match edge.kind {
        EdgeKind::Push => "",
        EdgeKind::Gain => "×",
        EdgeKind::Rest => "rest ",
        EdgeKind::Relay => "relay ",
        _ => "imprint ",
    };
    let role = edge.on.map(|role| format!(" {}", role.name().to_lowercase())).unwrap_or_default();
    let about = edge.about.as_ref().map(|subject| format!(" [{subject}]")).unwrap_or_default();
    format!("{kind}{sign}{}{role}{about}", affectgraph::lab::short_number(edge.weight.abs()))
}

/// A value, with as many decimals as its range makes worth reading.
pub fn value_text(value: f32, range: Option<Range>) -> String {
    let span = range.map_or(f64::from(value.abs()).max(1.0), Range::span);
    let decimals = (2.0 - span.log10().floor()).clamp(0.0, 6.0) as usize;
    let decimals = if (100.0..1000.0).contains(&span) { 1 } else { decimals };
    let text = format!("{:.decimals$}", value.abs());
    if value < 0.0 && text.contains(|digit| ('1'..='9').contains(&digit)) { format!("−{text}") } else { text }
}

/// A state with the subject of its pick, if it has one: `Eat · Apple`.
pub fn state_text(state: &str, subject: Option<&str>) -> String {
    subject.map_or_else(|| state.to_owned(), |subject| format!("{state} · {subject}"))
}

/// A number as a person types it: with a decimal comma, a typographic minus or a leading × too.
pub fn parse_number(text: &str) -> Option<f64> {
    let plain = text.trim().trim_start_matches(['×', 'x', '*']).replace(',', ".").replace('−', "-");
    plain.trim().parse().ok().filter(|number: &f64| number.abs() <= affectgraph::limits::MAGNITUDE)
}

/// A heading within a panel.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).small().color(Palette::of(ui).weak).extra_letter_spacing(0.8));
}

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Play,
    Pause,
    ToStart,
    StepBack,
    StepForward,
    ToPrevious,
    ToNext,
    Add,
    Remove,
    Up,
    Down,
}

/// A square button. `name` is its tooltip and what a screen reader says.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(24.0, 22.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, ui.is_enabled(), name));
    let (look, painter) = (ui.style().interact(&response), ui.painter());
    painter.rect_filled(rect, look.corner_radius, look.weak_bg_fill);
    let (at, color) = (|x: f32, y: f32| rect.center() + vec2(x, y), look.fg_stroke.color);
    let arrow = |base: f32, tip: f32| {
        painter.add(Shape::convex_polygon(vec![at(base, -5.0), at(tip, 0.0), at(base, 5.0)], color, Stroke::NONE));
    };
    let line = |from: Pos2, to: Pos2, width: f32| {
        painter.line_segment([from, to], Stroke::new(width, color));
    };
    let bar = |x: f32, width: f32| line(at(x, -5.0), at(x, 5.0), width);
    match icon {
        Icon::Play => arrow(-3.5, 5.5),
        Icon::Pause => [-2.5, 2.5].into_iter().for_each(|x| bar(x, 3.0)),
        Icon::StepBack | Icon::StepForward => {
            let way = if icon == Icon::StepBack { -1.0 } else { 1.0 };
            bar(-4.0 * way, 2.0);
            arrow(-1.5 * way, 5.5 * way);
        }
        Icon::ToStart => {
            arrow(6.5, 0.5);
            arrow(0.5, -5.0);
            bar(-6.0, 2.0);
        }
        Icon::ToPrevious | Icon::ToNext => {
            let way = if icon == Icon::ToPrevious { -1.0 } else { 1.0 };
            arrow(-6.5 * way, 1.0 * way);
            painter.circle_filled(at(4.5 * way, 0.0), 2.5, Palette::of(ui).kind(NodeKind::Stimulus));
        }
        Icon::Up | Icon::Down => {
            let tip = if icon == Icon::Up { -2.0 } else { 2.0 };
            [-4.0, 4.0].into_iter().for_each(|x| line(at(x, -tip), at(0.0, tip), 1.5));
        }
        Icon::Add => {
            bar(0.0, 1.5);
            line(at(-5.0, 0.0), at(5.0, 0.0), 1.5);
        }
        Icon::Remove => [-3.5, 3.5].into_iter().for_each(|y| line(at(-3.5, y), at(3.5, -y), 1.5)),
    }
    response.on_hover_text(name)
}

/// A path as a shell would read it: `~` is the home folder, and quotes from a file manager are dropped.
pub fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches('"'));
    path.strip_prefix("~").ok().zip(std::env::home_dir()).map_or(path.to_owned(), |(rest, home)| home.join(rest))
}

/// A number rounded to this many significant digits, as a person would round it.
pub fn significant(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1).parse().unwrap_or(number)
}
