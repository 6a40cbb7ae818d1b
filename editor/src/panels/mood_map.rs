//! The cast as dots in the plane of two nodes, over the states of a Label.

use crate::{
    document::{NameKind, Rename},
    panels::{
        export::{Export, ExportFormats, Format, trace_to_csv},
        plots::style::color,
    },
    prelude::*,
    simulation::locate,
};
use affectgraph::{
    graph::{Label, Rule},
    lab::{MapAxis, TraceFilter, map_to_svg},
};
use egui::ComboBox;

const MOST_DOTS: usize = 200;
/// A trail has at most this many pieces in each of its shades.
const TRAIL_PIECES: usize = 100;
const SHADES: usize = 4;
const FORMATS: ExportFormats = ExportFormats {
    what: "mood map",
    formats: &[
        (Format::Svg, "A picture of the map, with trails up to the cursor (SVG)", "mood_map.svg"),
        (Format::Csv, "A table of both nodes over the whole run (CSV)", "mood_map.csv"),
    ],
};

#[derive(Default)]
pub struct MoodMap {
    /// The axes that the user chose. Without any, they follow from the graph.
    pub chosen: Option<Axes>,
    export: Export,
}

#[derive(Clone, PartialEq)]
pub struct Axes {
    pub label: Option<String>,
    pub nodes: [String; 2],
}

pub struct Plane {
    pub rect: Rect,
    pub ranges: [Range; 2],
}

impl Plane {
    pub fn at(&self, point: [f64; 2]) -> Pos2 {
        let [x, y] = [0, 1].map(|axis| share_of(self.ranges[axis], point[axis]));
        self.rect.lerp_inside(vec2(x, 1.0 - y))
    }
}

impl Axes {
    fn of_label(graph: &Graph, name: &str) -> Option<Self> {
        let [x, y, ..] = graph.node(name)?.label()?.by.inputs()[..] else { return None };
        Some(Self { label: Some(name.to_owned()), nodes: [x, y].map(str::to_owned) })
    }

    pub fn usual(graph: &Graph) -> Option<Self> {
        let first = |rule: &str| {
            let mut labels =
                graph.nodes().filter(|(_, node)| node.label().is_some_and(|label| label.by.name() == rule));
            labels.find_map(|(name, _)| Self::of_label(graph, name))
        };
        first("Grid").or_else(|| first("Nearest")).or_else(|| {
            let mut nodes: Vec<_> = graph.nodes().filter(|(_, node)| node.kind().has_number()).collect();
            nodes.sort_by_key(|(_, node)| (node.kind() != NodeKind::Mood, node.kind() != NodeKind::Emotion));
            let [(x, _), (y, _), ..] = nodes[..] else { return None };
            Some(Self { label: None, nodes: [x, y].map(str::to_owned) })
        })
    }

    /// Shows the lists for the Label and both axes. Returns the new axes if one was changed.
    pub fn pickers(&self, ui: &mut Ui, graph: &Graph, width: f32) -> Option<Self> {
        let mut next = self.clone();
        let row = |ui: &mut Ui, caption: &str, shown: &str, list: &mut dyn FnMut(&mut Ui)| {
            let caption_id = ui.weak(caption).id;
            let menu = ComboBox::from_id_salt(caption).width(width).truncate().selected_text(shown);
            menu.show_ui(ui, |ui| list(ui)).response.labelled_by(caption_id);
            ui.end_row();
        };
        row(ui, "States", self.label.as_deref().unwrap_or("None"), &mut |ui| {
            ui.selectable_value(&mut next.label, None, "None");
            for (name, choice) in graph.nodes().filter_map(|(name, _)| Some((name, Self::of_label(graph, name)?))) {
                ui.selectable_value(&mut next, choice, name);
            }
        });
        for (axis, caption) in ["Across", "Upward"].into_iter().enumerate() {
            row(ui, caption, &self.nodes[axis], &mut |ui| {
                for (name, _) in graph.nodes().filter(|(_, node)| node.kind().has_number()) {
                    ui.selectable_value(&mut next.nodes[axis], name.to_owned(), name);
                }
            });
        }
        (next != *self).then_some(next)
    }

    pub fn follow_rename(&mut self, rename: &Rename) {
        rename.apply(&NameKind::Node, self.nodes.iter_mut().chain(&mut self.label));
    }

    pub fn fits(&self, graph: &Graph) -> bool {
        self.nodes.iter().chain(&self.label).all(|name| graph.node(name).is_some())
    }
}

/// A node's range, or else as far as it goes in this run.
fn extent(view: &View, node: &str) -> Range {
    let range = own_range(view.graph, node).filter(|range| range.span() > 0.0);
    let reached = || {
        let replay = view.sim.replay()?;
        let (_, node) = locate(replay, &view.sim.who, node)?;
        let values = (0..replay.trace().characters()).flat_map(|who| replay.trace().outline(who, node));
        Some(enclosing(Range::new(0.0, 0.0), values.map(|(_, value)| value.into()))).filter(|all| all.span() > 0.0)
    };
    range.or_else(reached).unwrap_or(Range::UNIT)
}

impl MoodMap {
    pub fn show(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        let (graph, palette) = (view.graph, Palette::of(ui));
        let Some(axes) = self.chosen.clone().filter(|axes| axes.fits(graph)).or_else(|| Axes::usual(graph)) else {
            ui.weak("A map needs two nodes that hold values.");
            return;
        };
        ui.horizontal_top(|ui| {
            side_column(ui, |ui| {
                let pickers =
                    egui::Grid::new("axes").max_col_width(128.0).show(ui, |ui| axes.pickers(ui, graph, 128.0));
                self.chosen = pickers.inner.or(self.chosen.take());
                self.export.button(ui, view.sim.replay().is_some(), "Save the map as SVG, or its two nodes as CSV");
            });
            let room = ui.available_size();
            let (_, whole) = ui.allocate_space(vec2(room.x.min((room.y * 2.5).max(860.0)), room.y));
            let rect = Rect::from_min_max(whole.min + vec2(34.0, 1.0), whole.max - vec2(6.0, 14.0));
            let plane = Plane { rect, ranges: axes.nodes.each_ref().map(|node| extent(view, node)) };
            let painter = ui.painter_at(whole);
            painter.rect_filled(rect, 2, palette.canvas);
            let label = axes.label.as_ref().and_then(|name| graph.node(name)?.label());
            paint_backdrop(&painter, &plane, label, &axes, &palette);
            paint_scales(&painter, &plane, &axes, &palette);
            if let Some(name) = show_cast(ui, &painter, &plane, &axes, view) {
                actions.choose_character(&name);
            }
        });
        let summary = format!("{}. The cursor is at {}.", axes.nodes.join(" and "), clock(view.sim.seconds()));
        self.export.show(ui, actions, &FORMATS, &summary, &|format| exported(view, &axes, format));
    }
}

fn exported(view: &View, axes: &Axes, format: Format) -> Option<std::io::Result<String>> {
    let (replay, playback) = (view.sim.replay()?, view.sim.playback()?);
    let axis = |name: &str| Some(MapAxis::new(locate(replay, &view.sim.who, name)?.1, extent(view, name)));
    let (x, y) = (axis(&axes.nodes[0])?, axis(&axes.nodes[1])?);
    let label = axes.label.as_ref().and_then(|name| replay.scene().program().graph().node(name)?.label());
    Some(match format {
        Format::Csv => trace_to_csv(
            replay.scene(),
            replay.trace(),
            &TraceFilter::default().nodes([x.node, y.node]).cast(0..replay.trace().characters()),
        ),
        Format::Svg => map_to_svg(playback, replay.trace(), x, y, label).map_err(std::io::Error::other),
    })
}

/// Writes the ranges and the name of the horizontal axis around the plane.
pub fn paint_scales(painter: &Painter, plane: &Plane, axes: &Axes, palette: &Palette) {
    let rect = plane.rect;
    let [x, y] = plane.ranges;
    for (at, align, text) in [
        (rect.left_bottom(), Align2::LEFT_TOP, short_number(x.low)),
        (rect.center_bottom(), Align2::CENTER_TOP, axes.nodes[0].clone()),
        (rect.right_bottom(), Align2::RIGHT_TOP, short_number(x.high)),
        (rect.left_bottom() - vec2(4.0, 0.0), Align2::RIGHT_BOTTOM, short_number(y.low)),
        (rect.left_top() - vec2(4.0, 0.0), Align2::RIGHT_TOP, short_number(y.high)),
    ] {
        painter.text(at, align, text, FontId::proportional(11.0), palette.weak);
    }
}

/// A Label's states are drawn only on axes that it reads.
pub fn paint_backdrop(painter: &Painter, plane: &Plane, label: Option<&Label>, axes: &Axes, palette: &Palette) {
    let font = FontId::proportional(11.0);
    if let Some(Rule::Grid(grid)) = label.map(|label| &label.by)
        && [&grid.x, &grid.y] == axes.nodes.each_ref()
    {
        for (row, states) in grid.rows.iter().enumerate() {
            let size = plane.rect.size() / vec2(states.len() as f32, grid.rows.len() as f32);
            for (column, state) in states.iter().enumerate() {
                let cell =
                    Rect::from_min_size(plane.rect.min + size * vec2(column as f32, row as f32), size).shrink(0.5);
                painter.rect_filled(cell, 2, palette.canvas.lerp_to_gamma(palette.label_state(label, state), 0.4));
                let name = painter.layout_no_wrap(state.clone(), font.clone(), palette.text.gamma_multiply(0.7));
                // In a close-up, only a part of the cell may show.
                let seen = cell.intersect(painter.clip_rect());
                let size = seen.size() + Vec2::splat(1.0);
                if name.size().x + 4.0 <= size.x && name.size().y <= size.y + 2.0 {
                    painter.galley(seen.min + vec2(4.0, ((size.y - name.size().y) / 2.0).min(3.0)), name, palette.text);
                }
            }
        }
        return;
    }
    let origin = plane.at([0.0, 0.0]);
    painter.hline(plane.rect.x_range(), origin.y, (1.0, palette.line));
    painter.vline(origin.x, plane.rect.y_range(), (1.0, palette.line));
    if let Some(Rule::Nearest(nearest)) = label.map(|label| &label.by)
        && let [Some(x), Some(y)] = axes.nodes.each_ref().map(|node| nearest.of.iter().position(|input| input == node))
    {
        for (state, point) in nearest.points.iter().filter(|(_, point)| point.len() > x.max(y)) {
            let at = plane.at([point[x], point[y]]);
            painter.rect_filled(Rect::from_center_size(at, Vec2::splat(7.0)), 1, palette.label_state(label, state));
            let align =
                if at.x > plane.rect.center().x { (Align2::RIGHT_CENTER, -7.0) } else { (Align2::LEFT_CENTER, 7.0) };
            painter.text(at + vec2(align.1, 0.0), align.0, state, font.clone(), palette.weak);
        }
    }
}

/// Returns the character whose dot or name was clicked.
fn show_cast(ui: &Ui, painter: &Painter, plane: &Plane, axes: &Axes, view: &View) -> Option<String> {
    let (replay, playback, palette) = (view.sim.replay()?, view.sim.playback()?, Palette::of(ui));
    let node = |name: &str| Some(locate(replay, &view.sim.who, name)?.1);
    let (x, y, world) = (node(&axes.nodes[0])?, node(&axes.nodes[1])?, playback.world());
    let mut dots = Vec::new();
    for (who, name, handle) in playback.cast().take(MOST_DOTS) {
        let values = [world.get(handle, x).ok()?, world.get(handle, y).ok()?].map(f64::from);
        let stays = view.sim.presence(name).unwrap_or_default();
        let arrived = stays.iter().find(|stay| stay.contains(&playback.step())).map_or(0, |stay| *stay.start());
        let past = |node| replay.trace().series(who, node, arrived..=playback.step());
        let stride = past(x).count().div_ceil(TRAIL_PIECES * SHADES).max(1);
        let trail = past(x).zip(past(y)).step_by(stride).map(|((_, x), (_, y))| plane.at([x.into(), y.into()]));
        let mut trail: Vec<Pos2> = trail.chain([plane.at(values)]).collect();
        trail.dedup_by(|next, last| next.distance(*last) < 1.0);
        for shade in 0..SHADES {
            let [from, to] = [shade, shade + 1].map(|end| (trail.len() - 1) * end / SHADES);
            let faded = color(&palette, who).gamma_multiply((shade + 2) as f32 / (SHADES + 1) as f32);
            painter.add(Shape::line(trail[from..=to].to_vec(), (1.5, faded)));
        }
        dots.push((who, name, handle, values));
    }
    dots.sort_by_key(|(_, name, ..)| *name == view.sim.who);
    let (mut clicked, mut tags) = (None, Vec::<Rect>::new());
    for (who, name, handle, values) in dots {
        let (at, ink, chosen) = (plane.at(values), color(&palette, who), name == view.sim.who);
        let text = painter.layout_no_wrap(name.to_owned(), FontId::proportional(12.0), ink);
        let size = text.size() + vec2(8.0, 0.0);
        // Characters in the same place get their names side by side.
        let beside = |row: f32| [1.0, -1.0].map(|side| vec2(side * (size.x / 2.0 + 8.0), row * (size.y + 1.0)));
        let places = [0.0, -1.0, 1.0].into_iter().flat_map(beside);
        let mut places = places.map(|offset| Rect::from_center_size(at + offset, size));
        let tag = places
            .find(|tag| plane.rect.expand(8.0).contains_rect(*tag) && !tags.iter().any(|other| other.intersects(*tag)));
        if let Some(tag) = tag {
            painter.rect_filled(tag, 3, palette.canvas.gamma_multiply(0.9));
            painter.galley(tag.min + vec2(4.0, 0.0), text, ink);
            tags.push(tag);
        }
        let rim = (1.5, if chosen { palette.text } else { palette.canvas });
        painter.circle(at, if chosen { 5.5 } else { 4.5 }, ink, rim);
        let target = Rect::from_center_size(at, Vec2::splat(14.0));
        let mut dot = ui.interact(target, ui.scope_id().with(("dot", who)), Sense::click());
        dot.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, format!("{name} on the map")));
        if let Some(tag) = tag {
            dot |= ui.interact(tag, ui.scope_id().with(("name", who)), Sense::CLICK);
        }
        let dot = dot.on_hover_ui(|ui| {
            let state = axes.label.as_ref().and_then(|label| world.state(handle, node(label)?).ok());
            ui.label(state.map_or(name.to_owned(), |state| format!("{name}: {state}")));
            for (node, value) in axes.nodes.iter().zip(values) {
                ui.weak(format!("{node} {}", short_number(value)));
            }
        });
        if dot.clicked() {
            clicked = Some(name.to_owned());
        }
    }
    clicked
}
