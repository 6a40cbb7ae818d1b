//! Values over time, with what happened, what was expected, and the run before the last edit.

mod chart;
mod controls;
mod expectation;
mod figure;
mod overlay;
pub mod style;
mod toward;

use crate::{
    document::{NameKind, Rename},
    panels::export::Export,
    prelude::*,
};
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
    pub drawing: bool,
    /// The chart in which a box is being drawn, and its first corner.
    corner: Option<(usize, Pos2)>,
    handle: Option<expectation::BoxHandle>,
    /// The seconds that every chart shows, once zoomed in.
    window: Option<[f64; 2]>,
    /// The colour index that each node was given, so that it keeps it.
    colors: BTreeMap<String, usize>,
    pub figure: Figure,
    toward: toward::TowardTraces,
    search: String,
    export: Export,
}

impl Plots {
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

    pub fn show(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        let contents = self.choose(view);
        if contents != self.figure.contents {
            // The old figure stays until the new one's feelings have been followed.
            let traces = contents.toward.as_ref().map(|subject| self.toward.get(view.sim, &contents, subject));
            if !matches!(traces, Some(None)) {
                self.figure = Figure::new(contents, view.sim, traces.flatten(), &mut self.colors);
                self.window.take_if(|window| window[1] > self.figure.duration);
            }
            ui.request_repaint_after(std::time::Duration::from_millis(30));
        }
        let figure = std::mem::take(&mut self.figure);
        ui.horizontal_top(|ui| {
            side_column(ui, |ui| self.controls(ui, view, actions, &figure));
            if figure.charts.is_empty() {
                ui.weak("Select a node that holds a value, with a character in the cast, and it is plotted here.");
                return;
            }
            let (room, count, gap) = (ui.available_size(), figure.charts.len() as f32, ui.spacing().item_spacing);
            let share = (room + gap) / count - gap;
            let mut charts = |ui: &mut Ui, size| {
                (0..figure.charts.len()).for_each(|index| self.chart(ui, view, actions, &figure, index, size));
            };
            if share.y >= LEAST_CHART.y {
                ui.vertical(|ui| charts(ui, vec2(room.x, share.y)));
            } else {
                let size = vec2(share.x.floor().max(LEAST_CHART.x), room.y);
                ScrollArea::horizontal().id_salt("charts").show(ui, |ui| charts(ui, size));
            }
        });
        controls::export_dialog(&mut self.export, ui, view, actions, &figure);
        self.figure = figure;
    }

    fn choose(&mut self, view: &View) -> Contents {
        let (graph, scenario) = (view.graph, view.scenario);
        let mut cast = vec![view.sim.who.clone()];
        match view.selection {
            Selection::Nothing => self.followed.clear(),
            Selection::Nodes(nodes) => self.followed = nodes.iter().take(MOST_NODES).cloned().collect(),
            _ => {}
        }
        let mut nodes: Vec<String> = self.followed.iter().chain(&self.pinned).cloned().collect();
        let has_value = |name: &String| graph.kind(name).is_some_and(|kind| kind != NodeKind::Stimulus);
        nodes.retain(has_value);
        for kind in [Some(NodeKind::Mood), Some(NodeKind::Emotion), None] {
            if nodes.is_empty() {
                let of_kind = names_where(graph, |other| kind.map_or(other != NodeKind::Trait, |kind| other == kind));
                // What a collapsed frame hides is machinery, unless there is nothing else.
                let (hidden, shown): (Vec<_>, Vec<_>) =
                    of_kind.map(str::to_owned).filter(has_value).partition(|name| {
                        graph.layout.frames.iter().any(|(_, frame)| frame.collapsed && frame.nodes.contains(name))
                    });
                nodes.extend(if shown.is_empty() { hidden } else { shown }.into_iter().take(4));
            }
        }
        if let Selection::Entry(index) = *view.selection
            && let Some(EntryAction::Expect(expect)) = scenario.timeline.get(index).map(|entry| &entry.action)
        {
            nodes.extend(Some(expect.node.clone()).filter(has_value));
            cast.push(expect.who.clone());
        }
        cast.extend(scenario.cast.names().filter(|name| self.others.contains(*name)).map(str::to_owned));
        for names in [&mut nodes, &mut cast] {
            let mut seen = BTreeSet::new();
            names.retain(|name| seen.insert(name.clone()));
        }
        let (run, ghost) = (view.sim.runs(), view.sim.ghost().is_some());
        // Another project counts its runs from the start again.
        let scene = view.sim.scene().map_or(0, |scene| std::ptr::from_ref(scene.scenario()).addr());
        // A Label brings its inputs into the figure, and those may be feelings.
        let brought = self.figure.nodes.iter().filter(|_| self.figure.contents.nodes == nodes);
        let toward = nodes.iter().chain(brought).find_map(|node| view.sim.subject_for(node)).map(str::to_owned);
        Contents { nodes, cast, toward, run: (run, scene), ghost, whole_range: self.whole_range }
    }
}
