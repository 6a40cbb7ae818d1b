//! The list of a graph's includes, and where an included node or edge comes from.

use super::fields::{self, NameField, help};
use crate::{
    path_dialog::{FileSort, buttons, first_fault, modal, path_field},
    project::{file_name, resolve},
    studio::{Selection, Studio},
    theme::Palette,
    widgets::{section, typed_path},
};
use affectgraph::graph::check_name;
use egui::{Button, CursorIcon, Ui};
use std::path::Path;

const GRAPH: FileSort = FileSort { name: "Graph to include", example: "parts/needs.ron", extensions: &["ron"] };
const OPEN: &str = "Open the included file";

/// The dialog that adds an include.
#[derive(Clone, Default)]
struct Adding {
    path: String,
    prefix: String,
    complaint: String,
}

pub fn list(ui: &mut Ui, studio: &mut Studio) {
    section(ui, "Includes");
    let included = studio.document.draft().included.clone();
    for (index, (include, part)) in included.parts.iter().enumerate() {
        let name = file_name(Path::new(&include.file));
        let stays = fields::removable(ui, &format!("the include {name}"), |ui| {
            let link = ui.add(Button::new(&include.file).frame(false).truncate());
            let tip = format!("{OPEN}, which brings {} nodes", part.nodes().len());
            let link = link.accessible_name(format!("Open {name}")).on_hover_cursor(CursorIcon::PointingHand);
            if link.on_hover_text(tip).clicked() {
                studio.enter = Some(index);
            }
        });
        let tip = "With a prefix, its nodes are named Prefix/Name here. Edges and formulas must use those names.";
        ui.push_id(index, |ui| {
            fields::row(ui, "Prefix", tip, |ui| {
                let (label, current) = (format!("Prefix of {name}"), include.prefix.as_deref().unwrap_or_default());
                let room = if current.is_empty() { 0.0 } else { 58.0 };
                let mut prefix = None;
                let field = NameField { hint: "none", ..NameField::new(&label, current) };
                field.show(ui, ui.available_width() - room, |new| {
                    check_name(new).map(|()| prefix = Some(Some(new.to_owned())))
                });
                if !current.is_empty() && ui.button("Clear").accessible_name(format!("Clear {label}")).clicked() {
                    prefix = Some(None);
                }
                if let Some(prefix) = prefix.filter(|_| stays) {
                    studio.edit("changing a prefix", |draft| draft.set_prefix(index, prefix));
                }
            })
        });
        if !stays {
            return studio.edit("removing an include", |draft| draft.remove_include(index));
        }
    }
    for fault in included.faults.iter().take(4) {
        let file = fault.file().map(|file| file_name(file.as_ref()) + ": ").unwrap_or_default();
        ui.colored_label(Palette::of(ui).error, format!("Error: {file}{}", fault.message()));
        help(ui, fault.help());
    }
    let id = ui.make_persistent_id("adding an include");
    let mut adding = ui.data_mut(|data| data.remove_temp::<Adding>(id));
    if ui.button("Include a file…").on_hover_text("Make another graph's nodes and edges part of this one").clicked() {
        adding = Some(Adding::default());
    }
    if let Some(mut adding) = adding
        && modal(ui, "Include a file", |ui| adding.show(ui, studio))
    {
        ui.data_mut(|data| _ = data.insert_temp(id, adding));
    }
}

impl Adding {
    fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        ui.weak("Its nodes and edges become part of this graph. A path may start at this graph's folder.");
        let entered = path_field(ui, &mut self.path, &GRAPH, rfd::FileDialog::pick_file);
        fields::row(ui, "Prefix", "With a prefix, its nodes are named Prefix/Name here.", |ui| {
            fields::line(ui, "Prefix, if any", &mut self.prefix, 180.0)
        });
        if !self.complaint.is_empty() {
            ui.colored_label(Palette::of(ui).error, &self.complaint);
        }
        if buttons(ui, Some("Include"), !self.path.trim().is_empty()) || entered {
            match self.submit(studio) {
                Ok(()) => ui.close(),
                Err(complaint) => self.complaint = complaint,
            }
        }
    }

    fn submit(&self, studio: &mut Studio) -> Result<(), String> {
        let mut draft = studio.document.draft().clone();
        let file = draft.home.path.with_file_name(typed_path(&self.path));
        let file = if draft.home.shipped(&file).is_some() { file } else { resolve(&file) };
        let (index, before) = (draft.graph.includes.len(), draft.included.faults.clone());
        draft.add_include(&file);
        draft.set_prefix(index, Some(self.prefix.trim().to_owned()).filter(|prefix| !prefix.is_empty()));
        if draft.graph.includes[..index].contains(&draft.graph.includes[index]) {
            return Err("That file is included already. Give it a prefix to have a second copy.".into());
        }
        if before.is_empty() && draft.included.faults.has_errors() {
            return Err(first_fault(&draft.included.faults));
        }
        let (old, new) = (studio.graph(), draft.graph.clone());
        studio.edit("including a file", |current| *current = draft);
        studio.go_to(Selection::of(new.names().filter(|name| old.node(name).is_none()).map(str::to_owned)));
        Ok(())
    }
}

/// Says where the selected node or edge comes from, if it is included.
pub fn origin(ui: &mut Ui, studio: &mut Studio) {
    let (graph, included) = (studio.graph(), studio.document.draft().included.clone());
    let selection = studio.selection.clone();
    let found = match (&selection, selection.single_node()) {
        (_, Some(name)) => included.node(name).map(|(index, node)| (index, graph.node(name) != Some(node))),
        (Selection::Edge(edge), _) => {
            graph.edge(*edge).and_then(|link| included.edge(link).map(|(index, twin)| (index, twin.edge != link.edge)))
        }
        _ => None,
    };
    let Some((index, overridden)) = found else { return };
    let (file, palette) = (&included.parts[index].0.file, Palette::of(ui));
    egui::Frame::new().fill(palette.accent.gamma_multiply(0.1)).corner_radius(4).inner_margin(6).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(egui::Label::new(format!("From {file}")).truncate());
        // One line either way, so that a slider below does not move as it is dragged.
        help(ui, if overridden { "This graph overrides it." } else { "A change is saved in this graph only." });
        ui.horizontal(|ui| {
            if ui.button(OPEN).on_hover_text("Edit it for every graph that includes it").clicked() {
                studio.enter = Some(index);
            }
            let revert = ui.add_enabled(overridden, Button::new("Revert"));
            if revert.on_hover_text("Take it from the included file again").clicked() {
                match (&selection, selection.single_node()) {
                    (_, Some(name)) => studio.edit("reverting", |draft| draft.revert_node(name)),
                    (Selection::Edge(edge), _) => {
                        let edge = studio.edit("reverting", |draft| draft.revert_edge(*edge));
                        studio.selection = edge.map_or(Selection::Nothing, Selection::Edge);
                    }
                    _ => {}
                }
            }
        });
    });
}
