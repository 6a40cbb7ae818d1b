//! The dialogs that list, name and share the projects in this browser.

use super::{disk, page, projects, sharing::Link};
use crate::{
    Draft,
    app::{App, Destination, Dialog as AppDialog},
    prelude::*,
    project::{Failure, Project, file_name},
};
use affectgraph_models::GRAPH_FILE;
use egui::TextEdit;
use std::path::{Path, PathBuf};

const WIDTH: f32 = 520.0;
/// Some chat programs refuse a message that is longer.
const SHORT_LINK: usize = 2000;

pub enum Dialog {
    Projects { listed: Vec<Listed>, picked: Option<PathBuf> },
    Delete(PathBuf),
    Naming { folder: PathBuf, name: String, error: String },
    Link(Link),
}

pub struct Listed {
    folder: PathBuf,
    /// Their paths in the folder.
    graphs: Vec<String>,
}

// The answers that the list of projects gives besides its buttons.
const OPEN: usize = 3;
const DELETE: usize = 4;

impl Dialog {
    /// Those that were open last come first.
    pub(super) fn projects(recent: &[PathBuf]) -> Self {
        let list = |folder: PathBuf| {
            let bundle =
                projects::bundle(disk::files_under(&folder).into_iter().filter(|path| disk::read(path).is_ok()));
            let graphs = bundle.iter().flat_map(|bundle| bundle.graphs(GRAPH_FILE)).enumerate();
            let graphs = graphs.filter(|(rank, name)| *rank == 0 || !Path::new(name).starts_with(projects::PARTS));
            Listed { graphs: graphs.map(|(_, name)| name.to_owned()).collect(), folder }
        };
        let mut listed = Vec::from_iter(projects::all().into_iter().map(list));
        listed.sort_by_key(|it| recent.iter().position(|path| path.starts_with(&it.folder)).unwrap_or(usize::MAX));
        Self::Projects { listed, picked: None }
    }

    pub(super) fn naming(folder: PathBuf) -> Self {
        Self::Naming { name: file_name(&folder), folder, error: String::new() }
    }
}

/// Returns the graph to open, or the folder to delete, if one was clicked.
fn project_rows(ui: &mut Ui, listed: &[Listed]) -> Option<(usize, PathBuf)> {
    let mut answer = None;
    for Listed { folder, graphs } in listed {
        let name = file_name(folder);
        for row in 0..graphs.len().max(1) {
            let graph = graphs.get(row);
            ui.horizontal(|ui| {
                let button =
                    Button::new(name.as_str()).right_text(RichText::new(graph.map_or("no graph", |it| it)).weak());
                let button = button.truncate().min_size(vec2(WIDTH - 90.0, 26.0));
                if ui
                    .allocate_ui(vec2(WIDTH - 90.0, 26.0), |ui| ui.add_enabled(graph.is_some(), button))
                    .inner
                    .clicked()
                {
                    answer = graph.map(|graph| (OPEN, folder.join(graph)));
                }
                if row == 0 && ui.add(Button::new("Delete…").min_size(vec2(70.0, 26.0))).clicked() {
                    answer = Some((DELETE, folder.clone()));
                }
            });
        }
    }
    answer
}

impl App {
    pub(crate) fn show_platform_dialog(&mut self, dialog: &mut Dialog) -> Option<usize> {
        match dialog {
            Dialog::Projects { listed, picked } => {
                let mut clicked = None;
                let answer = self.modal("Open a project", WIDTH, &["Choose files…", "Choose a folder…", "Cancel"], |ui| {
                    ui.weak("Choose a project's archive or folder, a graph with its scenarios, or a recording. You can also drop them on the page. They stay on this computer.");
                    if !listed.is_empty() {
                        section(ui, "Kept in this browser");
                        ScrollArea::vertical().max_height(280.0).show(ui, |ui| clicked = project_rows(ui, listed));
                    }
                });
                let (by_row, path) = clicked.unzip();
                *picked = path;
                by_row.or(answer)
            }
            Dialog::Delete(folder) => {
                let text =
                    "Its graph, scenarios and casts are removed from this browser, and Undo does not bring them back.";
                self.notice(&format!("Delete {}?", file_name(folder)), text, &["Delete", "Cancel"])
            }
            Dialog::Naming { name, error, .. } => {
                self.modal("Rename or copy the project", WIDTH, &["Rename", "Make a copy", "Cancel"], |ui| {
                    ui.weak("This names its folder, here and in its archive.");
                    let field = ui.add(TextEdit::singleline(name).desired_width(f32::INFINITY).margin(5.0));
                    let field = field.accessible_name("Project name");
                    if !field.lost_focus()
                        && ui.memory(|memory| memory.focused().is_none())
                        && !ui.input(|it| it.pointer.any_down())
                    {
                        field.request_focus();
                    }
                    if !error.is_empty() {
                        ui.colored_label(Palette::of(ui).error, error.as_str());
                    }
                })
            }
            Dialog::Link(Link { address, contents }) => self.modal("Share a link", WIDTH, &["Copy", "Close"], |ui| {
                ui.label(format!("{contents} Whoever opens it gets a copy of their own. Nothing is uploaded."));
                ui.add(TextEdit::singleline(&mut address.as_str()).desired_width(f32::INFINITY).margin(5.0))
                    .accessible_name("Link");
                if address.len() > SHORT_LINK {
                    ui.weak(format!(
                        "It has {} characters. If a chat program cuts it short, send the archive instead.",
                        address.len()
                    ));
                }
            }),
        }
    }

    pub(crate) fn answer_platform_dialog(&mut self, dialog: Dialog, answer: usize) {
        match (dialog, answer) {
            (Dialog::Projects { .. }, 0) => page::choose("", true),
            (Dialog::Projects { .. }, 1) => page::choose_folder(),
            (Dialog::Projects { picked: Some(graph), .. }, OPEN) => self.confirm_and_go(Destination::File(graph)),
            (Dialog::Projects { picked: Some(folder), .. }, DELETE) => self.show(Dialog::Delete(folder)),
            (Dialog::Delete(folder), answer) => {
                if answer == 0 {
                    self.delete_project(&folder);
                }
                self.show(Dialog::projects(&self.settings.recent));
            }
            (Dialog::Naming { folder, name, .. }, 0 | 1) => {
                if let Err(Failure(error)) = self.copy_project(&folder, &name, answer == 0) {
                    self.show(Dialog::Naming { folder, name, error });
                }
            }
            (Dialog::Link(link), 0) => {
                self.context.copy_text(link.address);
                self.studio.say("Copied the link.");
            }
            _ => {}
        }
    }

    fn delete_project(&mut self, folder: &Path) {
        if self.project.path().is_some_and(|path| path.starts_with(folder)) {
            let draft = Draft::default();
            self.open_or_report(Ok((Project::untitled(&draft), draft)));
        }
        projects::remove(folder);
        self.settings.recent.retain(|path| !path.starts_with(folder));
    }

    fn copy_project(&mut self, folder: &Path, name: &str, is_renaming: bool) -> Result<(), Failure> {
        let copy = projects::folder_for(name);
        if copy == folder && is_renaming {
            return Ok(());
        } else if disk::exists(&copy) {
            return Err(Failure(format!(
                "There is a project named {} already. Choose another name.",
                file_name(&copy)
            )));
        }
        let inside = self.project.path().and_then(|graph| graph.strip_prefix(folder).ok());
        let graph = copy.join(inside.unwrap_or(GRAPH_FILE.as_ref()));
        projects::copy(folder, &copy).inspect_err(|_| projects::remove(&copy))?;
        self.open(&graph);
        if is_renaming && !matches!(self.dialog, Some(AppDialog::Failure(..))) {
            self.delete_project(folder);
        }
        Ok(())
    }
}
