//! The column beside the plots: what to show, and what to do with it.

use super::{Plots, figure::Figure, style::line_style};
use crate::{
    nodes::kind_icon,
    panels::{
        export::{Export, ExportFormats, Format, trace_to_csv},
        tune,
    },
    prelude::*,
};
use affectgraph::lab::{TraceFilter, trace_to_svg};
use egui::{Popup, PopupCloseBehavior, TextEdit};
use egui_plot::LineStyle;
use std::collections::BTreeSet;

/// A button with a list that stays open while its boxes are ticked.
fn picker(ui: &mut Ui, name: &str, tip: &str, contents: impl FnOnce(&mut Ui)) {
    let button = ui.button(name).on_hover_text(tip);
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(220.0);
        contents(ui);
    });
}

fn tick(ui: &mut Ui, ticked: &mut BTreeSet<String>, name: &str) {
    if ui.checkbox(&mut ticked.contains(name), name).changed() && !ticked.remove(name) {
        ticked.insert(name.to_owned());
    }
}

fn key(ui: &mut Ui, name: &str, style: LineStyle, color: egui::Color32) {
    let text = ui.painter().layout_no_wrap(name.to_owned(), egui::FontId::proportional(11.5), color);
    let (rect, _) = ui.allocate_exact_size(vec2(text.size().x + 30.0, 14.0), Sense::hover());
    let (ends, stroke) = ([rect.left_center(), rect.left_center() + vec2(24.0, 0.0)], Stroke::new(1.5, color));
    ui.painter().extend(match style {
        LineStyle::Solid => vec![Shape::line_segment(ends, stroke)],
        LineStyle::Dotted { spacing } => Shape::dotted_line(&ends, color, spacing, 1.2),
        LineStyle::Dashed { length } => Shape::dashed_line(&ends, stroke, length, length * 0.6),
    });
    ui.painter().galley(rect.left_top() + vec2(28.0, 0.0), text, color);
}

impl Plots {
    pub(super) fn controls(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions, figure: &Figure) {
        let palette = Palette::of(ui);
        ui.horizontal(|ui| {
            picker(ui, "Pin", "Pin nodes. Selected nodes are plotted too.", |ui| self.node_list(ui, view));
            picker(ui, "Who", "Compare the chosen character with others", |ui| self.cast_list(ui, view));
            self.export.button(ui, !figure.charts.is_empty(), "Save what is plotted as CSV or SVG");
        });
        ui.horizontal(|ui| {
            let draw = ui.add(Button::new("Draw expectation").selected(self.drawing));
            self.drawing ^=
                draw.on_hover_text("Drag a box that the line must stay in. Shift and a drag does the same.").clicked();
            tune::start_button(ui, view, actions, "Tune to the boxes");
        });
        ui.horizontal_wrapped(|ui| {
            let fit = ui.add(Button::new("Range").selected(self.whole_range));
            self.whole_range ^= fit.on_hover_text("Show each node's whole range, not only where it goes").clicked();
            if figure.charts.iter().flat_map(|chart| &chart.curves).any(|curve| !curve.ghost.is_empty()) {
                let tip = "The faint dashed lines are the run before the last edit";
                actions.button(ui, "Clear ghost", tip, Action::ClearGhost);
            }
            if self.window.is_some() && ui.button("All time").on_hover_text("Undo the zoom").clicked() {
                self.window = None;
            }
            for (who, name) in figure.cast.iter().enumerate() {
                key(ui, name, line_style(who), palette.text);
            }
        });
        let is_cut = figure.cast.len() < figure.contents.cast.len() && !view.sim.who.is_empty();
        if let Some(replay) = view.sim.replay().filter(|_| is_cut) {
            help(
                ui,
                &format!(
                    "Only the first {} of the cast can be compared with the chosen one.",
                    replay.trace().characters()
                ),
            );
        }
    }

    fn node_list(&mut self, ui: &mut Ui, view: &View) {
        ui.add(TextEdit::singleline(&mut self.search).hint_text("Find a node")).accessible_name("Find a node to plot");
        let (graph, search) = (view.graph, self.search.to_lowercase());
        let mut found: Vec<_> = graph.nodes().filter(|(_, node)| node.kind() != NodeKind::Stimulus).collect();
        found.retain(|(name, _)| name.to_lowercase().contains(&search));
        // What moves comes first.
        found.sort_by_key(|(_, node)| (!node.kind().is_dynamic(), node.kind() == NodeKind::Trait));
        let list = ScrollArea::vertical().max_height(300.0).auto_shrink([false, true]);
        list.show_rows(ui, 18.0, found.len(), |ui, rows| {
            for (name, node) in &found[rows] {
                ui.horizontal(|ui| {
                    kind_icon(ui, node.kind());
                    tick(ui, &mut self.pinned, name);
                });
            }
        });
        if ui.add_enabled(!self.pinned.is_empty(), Button::new("Unpin all")).clicked() {
            self.pinned.clear();
        }
    }

    fn cast_list(&mut self, ui: &mut Ui, view: &View) {
        let (scenario, sampled) = (view.scenario, view.sim.replay().map_or(0, |replay| replay.trace().characters()));
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for name in scenario.cast.names().take(sampled) {
                if name == view.sim.who {
                    ui.add_enabled(false, egui::Checkbox::new(&mut true, name))
                        .on_disabled_hover_text("The chosen character is always plotted");
                } else {
                    tick(ui, &mut self.others, name);
                }
            }
        });
        ui.horizontal(|ui| {
            if ui.button("Everyone").clicked() {
                self.others = scenario.cast.names().take(sampled).map(str::to_owned).collect();
            }
            if ui.button("No others").clicked() {
                self.others.clear();
            }
        });
    }
}

const FORMATS: ExportFormats = ExportFormats {
    what: "plots",
    formats: &[
        (Format::Csv, "A table of the plotted points (CSV)", "plots.csv"),
        (Format::Svg, "A picture with a chart for each node (SVG)", "plots.svg"),
    ],
};

pub(super) fn export_dialog(export: &mut Export, ui: &Ui, view: &View, actions: &mut Actions, figure: &Figure) {
    let summary = format!("{}, for {}.", figure.nodes.join(", "), figure.cast.join(", "));
    export.show(ui, actions, &FORMATS, &summary, &|format| {
        let replay = view.sim.replay()?;
        let scene = replay.scene();
        let nodes = figure.nodes.iter().filter_map(|node| scene.program().node(node).ok());
        let cast = figure.cast.iter().filter_map(|name| scene.scenario().cast.position(name));
        let filter = TraceFilter::default().nodes(nodes).cast(cast);
        let trace = figure.traces.as_ref().map_or(replay.trace(), |traces| &traces.now);
        Some(match format {
            Format::Csv => trace_to_csv(scene, trace, &filter),
            Format::Svg => Ok(trace_to_svg(scene, trace, &filter)),
        })
    });
}
