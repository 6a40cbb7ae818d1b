//! Every field of whatever is selected. Each form edits a copy, which is stored only if it then differs.

mod earlier_names;
mod edge;
mod edge_summary;
mod entry;
mod includes;
mod node;
mod overview;
mod profile;

pub(crate) use entry::default_actions;

use crate::{
    document::Draft,
    studio::{Selection, Studio},
    theme::Palette,
    widgets::fields,
};
use affectgraph::{
    Diagnostic, Severity,
    graph::{NameError, Table, check_name},
};
use egui::{Id, RichText, Ui};

#[derive(Default)]
pub struct Inspector {
    shown: Selection,
    /// Counts selections, so that half-typed text never passes from one to the next. A rename is not a new one.
    visit: u64,
    /// The field of this panel that has the keyboard.
    focused: Option<Id>,
    /// The room that faults took last time. It is kept while typing, so that the field does not jump up and down.
    faults_height: f32,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        if self.shown != studio.selection {
            if let Some(field) = self.focused.take() {
                // The old form is shown once more, so that what was being typed in it is kept.
                ui.memory_mut(|memory| memory.surrender_focus(field));
                let next = std::mem::replace(&mut studio.selection, self.shown.clone());
                let rename = std::mem::take(&mut studio.rename);
                self.form(ui, studio);
                (studio.selection, studio.rename) = (next, rename);
                return ui.ctx().request_repaint();
            }
            self.visit += 1;
        }
        let area = self.form(ui, studio);
        let focused = ui.memory(|memory| memory.focused());
        // Reading a response during a click would take away a focus that the click has just given.
        self.focused = if ui.input(|input| input.pointer.any_click()) {
            self.focused.filter(|field| Some(*field) == focused)
        } else {
            focused.filter(|id| ui.ctx().read_response(*id).is_some_and(|field| area.contains(field.rect.center())))
        };
    }

    fn form(&mut self, ui: &mut Ui, studio: &mut Studio) -> egui::Rect {
        ui.spacing_mut().scroll.floating_allocated_width = fields::GAP;
        let revision = studio.document.revision();
        let (visit, scroll) = (self.visit, egui::ScrollArea::vertical().id_salt(self.visit).auto_shrink(false));
        let contents = |ui: &mut Ui| {
            ui.spacing_mut().interact_size.y = fields::ROW_HEIGHT;
            title(ui, studio);
            self.shown = studio.selection.clone();
            // In a scope, so that a fault that comes or goes does not take the focus from a field below.
            let list = ui.scope(|ui| {
                ui.set_min_height(if self.focused.is_some() { self.faults_height } else { 0.0 });
                faults(ui, studio);
            });
            self.faults_height = list.response.rect.height();
            ui.scope(|ui| includes::origin(ui, studio));
            match &self.shown {
                Selection::Nothing => overview::project(ui, studio),
                Selection::Nodes(_) => match self.shown.single_node() {
                    Some(name) => node::show(ui, studio, name),
                    None => overview::members(ui, studio, self.shown.nodes()),
                },
                Selection::Edge(index) => edge::show(ui, studio, *index),
                Selection::Frame(name) => overview::frame(ui, studio, name),
                Selection::Note(index) => overview::note(ui, studio, *index),
                Selection::Subject(name) => profile::subject(ui, studio, name),
                Selection::Archetype(name) => profile::archetype(ui, studio, name),
                Selection::Entry(index) => entry::show(ui, studio, *index),
            }
            ui.add_space(8.0);
        };
        let form = scroll.show(ui, |ui| ui.push_id(visit, contents)).inner;
        studio.rename = false;
        if revision != studio.document.revision() || self.shown != studio.selection {
            ui.ctx().request_repaint();
        }
        form.response.rect
    }
}

fn title(ui: &mut Ui, studio: &mut Studio) {
    let selection = studio.selection.clone();
    let name = match &selection {
        Selection::Nothing => Err("Nothing is selected".to_owned()),
        Selection::Nodes(nodes) => selection.single_node().ok_or_else(|| format!("{} nodes", nodes.len())),
        Selection::Frame(name) | Selection::Subject(name) | Selection::Archetype(name) => Ok(name.as_str()),
        Selection::Edge(_) => Err("Edge".to_owned()),
        Selection::Note(_) => Err("Note".to_owned()),
        Selection::Entry(_) => Err("On the timeline".to_owned()),
    };
    match name {
        Ok(old) => {
            let field =
                fields::NameField { heading: true, focus: studio.rename, ..fields::NameField::new("Name", old) };
            field.show(ui, ui.available_width(), |new| rename(studio, &selection, old, new));
        }
        Err(title) => drop(ui.heading(title)),
    }
}

fn rename(studio: &mut Studio, selection: &Selection, old: &str, new: &str) -> Result<(), NameError> {
    studio.selection = match selection {
        Selection::Frame(_) => {
            studio.edit("rename", |draft| rename_key(&mut draft.graph_mut().layout.frames, old, new))?;
            Selection::Frame(new.to_owned())
        }
        Selection::Subject(_) => {
            studio.edit("rename", |draft| draft.rename_subject(old, new))?;
            Selection::Subject(new.to_owned())
        }
        Selection::Archetype(_) => {
            studio.edit("rename", |draft| rename_archetype(draft, old, new))?;
            Selection::Archetype(new.to_owned())
        }
        _ => return studio.rename_node(old, new),
    };
    Ok(())
}

fn rename_archetype(draft: &mut Draft, old: &str, new: &str) -> Result<(), NameError> {
    check_name(new)?;
    rename_key(&mut draft.graph_mut().archetypes, old, new)?;
    draft.all_scenarios_mut().for_each(|scenario| scenario.rename_archetype(old, new));
    Ok(())
}

pub fn rename_key<T>(table: &mut Table<T>, old: &str, new: &str) -> Result<(), NameError> {
    table.rename(old, new).then_some(()).ok_or(NameError::Taken)
}

fn concerns(fault: &Diagnostic, selection: &Selection) -> bool {
    match selection {
        Selection::Nodes(_) => fault.node().is_some_and(|node| selection.has_node(node)),
        Selection::Edge(index) => fault.edge() == Some(*index),
        Selection::Subject(name) => fault.subject() == Some(name),
        Selection::Archetype(name) => fault.archetype() == Some(name),
        Selection::Entry(index) => fault.timeline_entry() == Some(*index),
        Selection::Nothing => {
            fault.node().or(fault.subject()).or(fault.archetype()).is_none()
                && fault.edge().or(fault.timeline_entry()).is_none()
        }
        Selection::Frame(_) | Selection::Note(_) => false,
    }
}

fn faults(ui: &mut Ui, studio: &Studio) {
    const MOST_SHOWN: usize = 4;
    let palette = Palette::of(ui);
    let all = studio.sim.graph_faults.iter().chain(&studio.sim.scenario_faults);
    for fault in all.filter(|fault| concerns(fault, &studio.selection)).take(MOST_SHOWN) {
        let (word, color) =
            if fault.severity() == Severity::Error { ("Error", palette.error) } else { ("Warning", palette.warning) };
        egui::Frame::new().fill(color.gamma_multiply(0.12)).corner_radius(4).inner_margin(6).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(RichText::new(format!("{word}: {}", fault.message())).color(color));
            fields::help(ui, fault.help());
        });
    }
}
