//! Values over time, with what happened, what was expected, and the run before the last edit.

mod chart;
mod controls;
mod expectation;
mod export;
pub mod figure;
mod overlay;
mod reshape;

pub(crate) use {
    chart::{clock_step, color, grid_marks, round_step},
    overlay::state_color,
};

use crate::{
    document::renames::{NameKind, Rename},
    studio::{Selection, Studio},
};
use affectgraph::{graph::NodeKind, lab::Action};
use egui::{Layout, Pos2, ScrollArea, Ui, vec2};
use figure::{Contents, Figure};
use std::collections::{BTreeMap, BTreeSet};

/// A chart needs this much to be read. Charts stack when each can have the height, and else stand in a row.
const LEAST_CHART: egui::Vec2 = vec2(260.0, 130.0);
const MOST_NODES: usize = 24;

#[derive(Default)]
pub struct Plots {
    pub pinned: BTreeSet<String>,
    /// Who is shown besides the chosen character.
    pub others: BTreeSet<String>,
    /// The nodes selected last. They stay while an edge or an entry is worked on.
    followed: Vec<String>,
    whole_range: bool,
    pub(super) drawing: bool,
    /// The chart in which a box is being drawn, and its first corner.
    corner: Option<(usize, Pos2)>,
    handle: Option<reshape::BoxHandle>,
    /// The seconds that every chart shows, once zoomed in.
    window: Option<[f64; 2]>,
    /// Each node's colour, once it has had one.
    colors: BTreeMap<String, usize>,
    figure: Figure,
    search: String,
    export: super::export::Export,
}

/// The column of controls at the left of a tab.
pub(super) fn side_column(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(196.0, ui.available_height()), Layout::top_down(egui::Align::Min), |ui| {
        ScrollArea::vertical().id_salt("controls").auto_shrink(false).min_scrolled_height(0.0).show(ui, contents);
    });
}

impl Plots {
    /// What was drawn last.
    pub fn figure(&self) -> &Figure {
        &self.figure
    }

    pub fn follow_rename(&mut self, rename: &Rename) {
        for (of, names) in [(NameKind::Node, &mut self.pinned), (NameKind::Subject, &mut self.others)] {
            if rename.of == of && names.remove(&rename.old) {
                names.insert(rename.new.clone());
            }
        }
        rename.apply(&NameKind::Node, &mut self.followed);
        if rename.of == NameKind::Node
            && let Some(color) = self.colors.get(&rename.old)
        {
            self.colors.insert(rename.new.clone(), *color);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        self.refresh(studio);
        let figure = std::mem::take(&mut self.figure);
        ui.horizontal_top(|ui| {
            side_column(ui, |ui| self.controls(ui, studio, &figure));
            if figure.charts.is_empty() {
                ui.weak("Plots need a character in the cast and a node that holds a value.");
                return;
            }
            let (room, count, gap) = (ui.available_size(), figure.charts.len() as f32, ui.spacing().item_spacing);
            let share = (room + gap) / count - gap;
            let mut charts = |ui: &mut Ui, size| {
                (0..figure.charts.len()).for_each(|index| self.chart(ui, studio, &figure, index, size));
            };
            if share.y >= LEAST_CHART.y {
                ui.vertical(|ui| charts(ui, vec2(room.x, share.y)));
            } else {
                let size = vec2(share.x.floor().max(LEAST_CHART.x), room.y);
                ScrollArea::horizontal().id_salt("charts").show(ui, |ui| charts(ui, size));
            }
        });
        export::show(&mut self.export, ui, studio, &figure);
        self.figure = figure;
    }

    fn refresh(&mut self, studio: &Studio) {
        let contents = self.choose(studio);
        if contents != self.figure.contents {
            self.figure = Figure::new(contents, &studio.sim, &mut self.colors);
            self.window.take_if(|window| window[1] > self.figure.duration);
        }
    }

    fn choose(&mut self, studio: &Studio) -> Contents {
        let (graph, scenario) = (studio.graph(), studio.scenario());
        let mut cast = vec![studio.sim.who.clone()];
        match &studio.selection {
            Selection::Nothing => self.followed.clear(),
            Selection::Nodes(nodes) => self.followed = nodes.iter().take(MOST_NODES).cloned().collect(),
            _ => {}
        }
        let mut nodes: Vec<String> = self.followed.iter().chain(&self.pinned).cloned().collect();
        let has_value = |name: &String| graph.kind(name).is_some_and(|kind| kind != NodeKind::Stimulus);
        nodes.retain(has_value);
        for kind in [Some(NodeKind::Mood), Some(NodeKind::Emotion), None] {
            if nodes.is_empty() {
                let of_kind = graph
                    .nodes()
                    .filter(|(_, node)| kind.map_or(node.kind() != NodeKind::Trait, |kind| node.kind() == kind));
                nodes.extend(of_kind.map(|(name, _)| name.to_owned()).filter(has_value).take(4));
            }
        }
        if let Selection::Entry(index) = studio.selection
            && let Some(Action::Expect(expect)) = scenario.timeline.get(index).map(|entry| &entry.action)
        {
            nodes.extend(Some(expect.node.clone()).filter(has_value));
            cast.push(expect.who.clone());
        }
        cast.extend(scenario.cast.names().filter(|name| self.others.contains(*name)).map(str::to_owned));
        for names in [&mut nodes, &mut cast] {
            let mut seen = BTreeSet::new();
            names.retain(|name| seen.insert(name.clone()));
        }
        let (run, ghost) = (studio.sim.runs(), studio.sim.ghost().is_some());
        // Another project counts its runs from the start again.
        let scene = studio.sim.scene().map_or(0, |scene| std::ptr::from_ref(scene.scenario()).addr());
        Contents { nodes, cast, run: (run, scene), ghost, whole_range: self.whole_range }
    }
}
