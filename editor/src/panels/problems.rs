//! The list of what is wrong with the graph and the scenario.

use crate::{
    prelude::*,
    project::{Project, file_name},
};
use affectgraph::{Diagnostic, Severity};

fn faults<'a>(view: &View<'a>, project: &'a Project) -> impl Iterator<Item = &'a Diagnostic> {
    let included = &view.draft.included.faults;
    project.faults().chain([included, &view.sim.graph_faults, &view.sim.scenario_faults]).flatten()
}

/// The selection that a fault is about, and a name for it.
fn fault_location(fault: &Diagnostic, view: &View) -> Option<(Selection, String)> {
    // It is in a file that could not be read, so there is nothing here to select.
    if let Some(file) = fault.file() {
        let line = fault.position().map(|(line, _)| format!(", line {line}")).unwrap_or_default();
        return Some((view.selection.clone(), file_name(file.as_ref()) + &line));
    }
    let (selection, name) = if let Some(name) = fault.node() {
        (Selection::node(name), name.to_owned())
    } else if let Some(link) = fault.edge().and_then(|index| view.graph.edge(index)) {
        (Selection::Edge(link.index), format!("{} to {}", link.from, link.to))
    } else if let Some(name) = fault.archetype() {
        (Selection::Archetype(name.to_owned()), name.to_owned())
    } else if let Some(name) = fault.subject() {
        (Selection::Subject(name.to_owned()), name.to_owned())
    } else {
        (Selection::Entry(fault.timeline_entry()?), format!("Timeline entry {}", fault.timeline_entry()? + 1))
    };
    Some((selection, name))
}

/// The count for the status bar, which opens and closes the list.
pub fn show_count(ui: &mut Ui, view: &View, project: &Project, is_open: &mut bool) {
    let (sim, palette) = (view.sim, Palette::of(ui));
    let count = |severity| faults(view, project).filter(|fault| fault.severity() == severity).count();

    let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
    let (text, color) = match (errors, warnings) {
        (0, 0) => ("No problems".into(), palette.weak),
        (0, _) => (counted(warnings, "warning"), palette.warning),
        (_, 0) => (counted(errors, "error"), palette.error),
        _ => (format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")), palette.error),
    };
    let button = ui.add(Button::selectable(*is_open, RichText::new(text).color(color)));
    *is_open ^= button.on_hover_text("Show or hide the list of problems").clicked();
    if sim.graph_faults.has_errors() {
        let running = sim.playback().is_some();
        let stopped = "The graph runs once its errors are mended.";
        ui.weak(if running { "The last good graph is running." } else { stopped });
    }
}

pub fn show(ui: &mut Ui, view: &View, actions: &mut Actions, project: &Project) {
    let palette = Palette::of(ui);
    let mut faults: Vec<_> = faults(view, project).collect();
    faults.sort_by_key(|fault| fault.severity() != Severity::Error);

    ScrollArea::vertical().id_salt("problems").auto_shrink(false).show(ui, |ui| {
        if faults.is_empty() {
            ui.weak("Nothing is wrong with the graph or the scenario.");
        }
        for fault in faults {
            let (selection, place) = fault_location(fault, view).unzip();
            let (word, color) = palette.severity(fault.severity());
            let severity = RichText::new(word).color(color);
            let place = place.map(|place| format!("{place}: ")).unwrap_or_default();
            let line = Button::selectable(false, (severity, format!("{place}{}", fault.message()))).wrap();
            let clicked = ui.add(line).clicked();
            match selection.filter(|_| clicked) {
                Some(selection @ (Selection::Nodes(_) | Selection::Edge(_))) => actions.go_to(selection),
                Some(selection) => actions.select(selection),
                None => {}
            }
            ui.indent("help", |ui| ui.weak(fault.help()));
        }
    });
}
