//! The list of what is wrong with the graph and the scenario.

use crate::{
    project::{Project, file_name},
    studio::{Selection, Studio},
    theme::Palette,
};
use affectgraph::{Diagnostic, Severity};
use egui::{Button, RichText, ScrollArea, Ui};

#[derive(Default)]
pub struct Problems {
    pub open: bool,
}

fn faults<'a>(studio: &'a Studio, project: &'a Project) -> impl Iterator<Item = &'a Diagnostic> {
    let included = &studio.document.draft().included.faults;
    project.faults().chain([included, &studio.sim.graph_faults, &studio.sim.scenario_faults]).flatten()
}

/// What a fault is about, and its name.
fn fault_location(fault: &Diagnostic, studio: &Studio) -> Option<(Selection, String)> {
    // It is in a file that could not be read, so there is nothing here to select.
    if let Some(file) = fault.file() {
        let line = fault.position().map(|(line, _)| format!(", line {line}")).unwrap_or_default();
        return Some((studio.selection.clone(), file_name(file.as_ref()) + &line));
    }
    let named = |select: fn(String) -> Selection, name: &str| (select(name.to_owned()), name.to_owned());
    let edge = |index| {
        let graph = studio.graph();
        graph.edge(index).map(|link| (Selection::Edge(index), format!("{} to {}", link.from, link.to)))
    };
    (fault.node().map(|name| named(|name| Selection::of([name]), name)))
        .or_else(|| fault.edge().and_then(edge))
        .or_else(|| fault.archetype().map(|name| named(Selection::Archetype, name)))
        .or_else(|| fault.subject().map(|name| named(Selection::Subject, name)))
        .or_else(|| {
            fault.timeline_entry().map(|index| (Selection::Entry(index), format!("Timeline entry {}", index + 1)))
        })
}

impl Problems {
    /// The count for the status bar, which opens and closes the list.
    pub fn show_count(&mut self, ui: &mut Ui, studio: &Studio, project: &Project) {
        let (sim, palette) = (&studio.sim, Palette::of(ui));
        let count = |severity| faults(studio, project).filter(|fault| fault.severity() == severity).count();
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let (text, color) = match (count(Severity::Error), count(Severity::Warning)) {
            (0, 0) => ("No problems".into(), palette.weak),
            (0, warnings) => (counted(warnings, "warning"), palette.warning),
            (errors, 0) => (counted(errors, "error"), palette.error),
            (errors, warnings) => {
                (format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")), palette.error)
            }
        };
        let button = ui.add(Button::selectable(self.open, RichText::new(text).color(color)));
        self.open ^= button.on_hover_text("Show or hide the list of problems").clicked();
        if sim.graph_faults.has_errors() {
            let running = sim.playback().is_some();
            ui.weak(if running {
                "The last good graph is running."
            } else {
                "The graph runs once its errors are mended."
            });
        }
    }

    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio, project: &Project) {
        let palette = Palette::of(ui);
        let mut faults: Vec<_> = faults(studio, project).collect();
        faults.sort_by_key(|fault| fault.severity() != Severity::Error);
        let mut chosen = None;
        ScrollArea::vertical().id_salt("problems").auto_shrink(false).show(ui, |ui| {
            if faults.is_empty() {
                ui.weak("Nothing is wrong with the graph or the scenario.");
            }
            for fault in faults {
                let (selection, place) = fault_location(fault, studio).unzip();
                let severity = match fault.severity() {
                    Severity::Error => RichText::new("Error").color(palette.error),
                    _ => RichText::new("Warning").color(palette.warning),
                };
                let place = place.map(|place| format!("{place}: ")).unwrap_or_default();
                let line = Button::selectable(false, (severity, format!("{place}{}", fault.message()))).wrap();
                if ui.add(line).clicked() {
                    chosen = selection;
                }
                ui.indent("help", |ui| ui.weak(fault.help()));
            }
        });
        match chosen {
            Some(selection @ (Selection::Nodes(_) | Selection::Edge(_))) => studio.go_to(selection),
            Some(selection) => studio.selection = selection,
            None => {}
        }
    }
}
