//! Asking for a file by its path, which is typed or found with the system's dialog.

use crate::{
    project::file_name,
    widgets::file_dialog::{FileType, Purpose, path_text},
};
use egui::{Button, Context, Id, Ui};
use std::path::{Path, PathBuf};

pub use super::disk::{is_file as would_replace, save as export};

const BROWSING: &str = "may browse";

/// Until this is called, no button opens the system's file dialog.
pub(super) fn allow_browsing(context: &Context) {
    context.data_mut(|data| _ = data.insert_temp(Id::unique(BROWSING), true));
}

pub fn can_browse(context: &Context) -> bool {
    context.data(|data| data.get_temp(Id::unique(BROWSING))).unwrap_or(false)
}

pub fn browse_for_graph(near: &Path, is_to_save: bool) -> Option<PathBuf> {
    let folder = near.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    let dialog = rfd::FileDialog::new().set_directory(folder);
    if is_to_save {
        dialog.add_filter("Graphs", &["ron"]).set_file_name(file_name(near)).save_file()
    } else {
        // A game may give its recordings any name.
        dialog.pick_file()
    }
}

pub fn path_row(ui: &mut Ui, text: &mut String, sort: &FileType, purpose: Purpose) -> bool {
    let entered = path_text(ui, text, sort);
    if ui.add_enabled(can_browse(ui), Button::new("Browse…")).clicked() {
        let dialog = rfd::FileDialog::new().add_filter(sort.name, sort.extensions);
        let picked = match purpose {
            Purpose::Export => dialog.set_file_name(sort.example).save_file(),
            Purpose::Import | Purpose::Include(_) => dialog.pick_file(),
        };
        picked.into_iter().for_each(|path| *text = path.display().to_string());
    }
    entered
}

/// Where an export went, for a message.
pub fn place(path: &Path) -> String {
    path.display().to_string()
}
