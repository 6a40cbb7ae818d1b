//! A node's earlier names, by which saves and recordings still find it.

use crate::{
    studio::Studio,
    theme::Palette,
    widgets::{
        fields::{NameField, help, removable},
        section,
    },
};
use affectgraph::graph::Node;
use egui::{Button, Label, Ui};

/// After a rename, offers to remember the old name.
pub fn offer(ui: &mut Ui, studio: &mut Studio, name: &str, node: &Node) {
    let is_due = |(renamed, old): &(String, String)| renamed == name && old != name && !node.was.contains(old);
    let Some((_, old)) = studio.renamed.clone().filter(is_due) else { return };
    let tint = Palette::of(ui).accent.gamma_multiply(0.12);
    egui::Frame::new().fill(tint).corner_radius(4).inner_margin(6).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(format!(
            "Saves and recordings hold this node as {old}. They lose its value unless it remembers that."
        ));
        if ui.add(Button::new(format!("Remember {old}")).truncate()).clicked() {
            studio.edit("remembering a name", |draft| draft.remember_name(name, &old));
            studio.renamed = None;
        }
    });
}

pub fn list(ui: &mut Ui, was: &mut Vec<String>) {
    section(ui, "Earlier names");
    help(ui, "What a save or a recording holds under one of these goes to this node.");
    ui.scope(|ui| {
        was.retain(|old| removable(ui, &format!("earlier name {old}"), |ui| _ = ui.add(Label::new(old).truncate())));
    });
    let field = NameField { hint: "Type a name, then Enter", ..NameField::new("New earlier name", "") };
    field.show_checked(ui, ui.available_width(), |typed| {
        if was.iter().any(|old| old == typed) {
            return Err("it is listed already".into());
        }
        was.push(typed.to_owned());
        Ok(())
    });
}
