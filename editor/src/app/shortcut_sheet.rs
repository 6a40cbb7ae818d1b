//! The sheet of shortcuts and gestures.

use super::commands::{EDIT, FILE, HELP, Menu, RUN, VIEW, items};
use crate::widgets::section;
use egui::{Grid, ScrollArea, Ui};

const GESTURES: [(&str, &str); 10] = [
    ("Add a node", "Double-click empty space"),
    ("Connect", "Drag from a node's right port"),
    ("Add and connect", "Drop a wire on empty space"),
    ("Change a weight", "Drag it"),
    ("Type a weight", "Double-click it"),
    ("Select several", "Drag over empty space"),
    ("Add to the selection", "Shift+click"),
    ("Pan", "Middle or right drag, or two fingers"),
    ("Zoom", "Wheel, or pinch"),
    ("More", "Right-click"),
];

fn table(ui: &mut Ui, title: &str, rows: impl Iterator<Item = (String, String)>) {
    section(ui, title);
    Grid::new(title).spacing([16.0, 4.0]).show(ui, |ui| {
        for (what, how) in rows {
            ui.label(what);
            ui.weak(how);
            ui.end_row();
        }
    });
}

fn menu(ui: &mut Ui, title: &str, menu: Menu) {
    let context = ui.ctx().clone();
    let rows = items(menu).filter(|item| !item.keys.is_empty()).map(|item| {
        let keys: Vec<_> = item.keys.iter().map(|keys| context.format_shortcut(keys)).collect();
        (item.label.trim_end_matches('…').to_owned(), keys.join(" or "))
    });
    table(ui, title, rows);
}

pub fn show(ui: &mut Ui) {
    ScrollArea::both().max_height(ui.content_rect().height() - 160.0).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 32.0;
            ui.vertical(|ui| {
                menu(ui, "File", FILE);
                menu(ui, "View", VIEW);
            });
            ui.vertical(|ui| {
                menu(ui, "Edit", EDIT);
                menu(ui, "Help", HELP);
            });
            ui.vertical(|ui| {
                table(ui, "On the canvas", GESTURES.into_iter().map(|(what, how)| (what.into(), how.into())));
                menu(ui, "Run", RUN);
            });
        });
    });
}
