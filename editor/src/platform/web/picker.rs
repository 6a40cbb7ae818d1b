//! Asking for a file: one that comes in is chosen or dropped, and one that goes out is downloaded.

use super::{disk, page, projects};
use crate::{
    project::file_name,
    theme::Palette,
    widgets::file_dialog::{FileType, Purpose, path_text},
};
use affectgraph::Diagnostics;
use egui::{Context, Ui};
use std::path::{Path, PathBuf};

/// No dialog of the browser's shows the files in its storage.
pub fn can_browse(_: &Context) -> bool {
    false
}

pub fn browse_for_graph(_: &Path, _: bool) -> Option<PathBuf> {
    None
}

pub fn path_row(ui: &mut Ui, text: &mut String, sort: &FileType, purpose: Purpose) -> bool {
    let choose = || page::choose(&Vec::from_iter(sort.extensions.iter().map(|it| format!(".{it}"))).join(","), false);
    match purpose {
        Purpose::Export => {
            if text.is_empty() && ui.memory(|memory| memory.focused().is_none()) {
                *text = sort.example.into();
            }
            path_text(ui, text, sort)
        }
        Purpose::Import => {
            ui.button("Choose a file…").clicked().then(choose);
            let chosen = receive(ui).map(|(name, bytes)| {
                disk::offer(name.as_ref(), bytes);
                *text = name;
            });
            // What was chosen for another dialog has taken its place.
            if disk::read(text.as_ref()).is_err() {
                text.clear();
            }
            ui.weak(if text.is_empty() { "or drop one here" } else { text.as_str() });
            chosen.is_some()
        }
        Purpose::Include(graph) => {
            let entered = path_text(ui, text, sort);
            ui.button("Choose…").clicked().then(choose);
            if let Some((name, bytes)) = receive(ui) {
                // An archive holds only `.ron` files.
                let name = Path::new(&name).with_extension("ron");
                let path = projects::add_file(&graph.with_file_name(projects::PARTS).join(name), &bytes).0;
                *text = format!("{}/{}", projects::PARTS, file_name(&path));
            }
            entered
        }
    }
}

/// The first of the files that have arrived. If they could not be read, that is shown instead.
fn receive(ui: &mut Ui) -> Option<(String, Vec<u8>)> {
    let id = ui.make_persistent_id("refusal");
    match page::take_arrival() {
        Some(Ok(files)) => {
            ui.data_mut(|data| data.remove_temp::<String>(id));
            return files.into_iter().next().map(|(name, bytes)| (file_name(name.as_ref()), bytes));
        }
        Some(Err(refusal)) => ui.data_mut(|data| _ = data.insert_temp(id, refusal)),
        None => {}
    }
    if let Some(refusal) = ui.data(|data| data.get_temp::<String>(id)) {
        ui.add(egui::Label::new(egui::RichText::new(refusal).color(Palette::of(ui).error)).truncate());
    }
    None
}

/// A browser gives each download a free name.
pub fn would_replace(_: &Path) -> bool {
    false
}

pub fn export(path: &Path, bytes: &[u8]) -> Result<(), Diagnostics> {
    page::download(&file_name(path), bytes);
    Ok(())
}

/// Where an export went, for a message.
pub fn place(path: &Path) -> String {
    format!("your downloads, as {}", file_name(path))
}
