//! Every field of whatever is selected. Each form edits a copy, which is stored only if it then differs.

mod background;
mod edge;
mod edge_summary;
mod entry;
mod includes;
mod lines;
mod named;
mod node;
mod overview;
mod profile;
mod toward;

use crate::prelude::*;
use affectgraph::Diagnostic;
use egui::Id;

#[derive(Default)]
pub struct Inspector {
    shown: Selection,
    /// Each new selection gets new widget ids, so that half-typed text never passes to the next. A rename is not new.
    visit: u64,
    /// The field of this panel that has the keyboard.
    focused: Option<Id>,
    /// The room that faults took last time. They are below the form, so that no field moves when one comes or goes.
    faults_height: f32,
    /// Whether the next form opens with the keyboard in its name.
    opens_renaming: bool,
}

impl Inspector {
    pub fn start_rename(&mut self) {
        self.opens_renaming = true;
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        if self.shown != *view.selection {
            if let Some(field) = self.focused.take() {
                // The old form is shown once more, so that what was being typed in it is kept.
                ui.memory_mut(|memory| memory.surrender_focus(field));
                self.form(ui, &View { selection: &self.shown.clone(), ..*view }, actions, false);
                return ui.ctx().request_repaint();
            }
            self.visit += 1;
        }
        let renaming = std::mem::take(&mut self.opens_renaming);
        let area = self.form(ui, view, actions, renaming);
        let focused = ui.memory(|memory| memory.focused());
        // Reading a response during a click would take away a focus that the click has just given.
        self.focused = if ui.input(|input| input.pointer.any_click()) {
            self.focused.filter(|field| Some(*field) == focused)
        } else {
            focused.filter(|id| ui.ctx().read_response(*id).is_some_and(|field| area.contains(field.rect.center())))
        };
    }

    fn form(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions, renaming: bool) -> egui::Rect {
        ui.spacing_mut().scroll.floating_allocated_width = fields::GAP;
        let mut renamed = None;
        let (visit, scroll) = (self.visit, egui::ScrollArea::vertical().id_salt(self.visit).auto_shrink(false));
        let contents = |ui: &mut Ui| {
            ui.spacing_mut().interact_size.y = fields::ROW_HEIGHT;
            renamed = title(ui, view, renaming);
            ui.scope(|ui| includes::origin(ui, view, actions));
            match view.selection {
                Selection::Nothing => overview::project(ui, view, actions),
                Selection::Nodes(_) => match view.selection.single_node() {
                    Some(name) => node::show(ui, view, actions, name),
                    None => overview::members(ui, view, actions, view.selection.nodes()),
                },
                Selection::Edge(index) => edge::show(ui, view, actions, *index),
                Selection::Frame(name) => overview::frame(ui, view, actions, name),
                Selection::Note(index) => overview::note(ui, view, actions, *index, renaming),
                Selection::Subject(name) => profile::subject(ui, view, actions, name),
                Selection::Archetype(name) => profile::archetype(ui, view, actions, name),
                Selection::Entry(index) => entry::show(ui, view, actions, *index),
            }
            ui.add_space(8.0);
        };
        let room = ui.available_rect_before_wrap();
        let (above, below) = room.split_top_bottom_at_y(room.bottom() - self.faults_height.min(room.height() / 2.0));
        let mut part = |name, rect| ui.new_child(egui::UiBuilder::new().id_salt(name).max_rect(rect));
        let (mut above, mut below) = (part("form", above), part("faults", below));
        let form = scroll.show(&mut above, |ui| ui.push_id(visit, contents)).inner;
        let list = ScrollArea::vertical().min_scrolled_height(0.0).show(&mut below, |ui| {
            faults(ui, view);
            named::offer(ui, view, actions);
        });
        if std::mem::replace(&mut self.faults_height, list.content_size.y) != list.content_size.y {
            ui.request_repaint();
        }
        ui.advance_cursor_after_rect(room);
        self.shown = view.selection.clone();
        // The rename comes last, because the form's own edits use the old name.
        if let Some((name, selection)) = renamed {
            actions.push(Action::Rename(view.selection.clone(), name));
            self.shown = selection;
        }
        form.response.rect
    }
}

/// Returns a new name that was entered and can be used, with the selection under that name.
fn title(ui: &mut Ui, view: &View, renaming: bool) -> Option<(String, Selection)> {
    let (selection, mut renamed) = (view.selection, None);
    let name = match selection {
        Selection::Nothing => Err("Nothing is selected".to_owned()),
        Selection::Nodes(nodes) => selection.single_node().ok_or_else(|| format!("{} nodes", nodes.len())),
        Selection::Frame(name) | Selection::Subject(name) | Selection::Archetype(name) => Ok(name.as_str()),
        Selection::Edge(_) => Err("Edge".to_owned()),
        Selection::Note(_) => Err("Note".to_owned()),
        Selection::Entry(_) => Err("On the timeline".to_owned()),
    };
    match name {
        Ok(old) => {
            let field = NameField { heading: true, focus: renaming, ..NameField::new("Name", old) };
            field.show(ui, ui.available_width(), |new| {
                renamed = Some((new.to_owned(), view.draft.clone().rename(selection, new)?));
                Ok(())
            });
        }
        Err(title) => drop(ui.heading(title)),
    }
    renamed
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

pub fn faults(ui: &mut Ui, view: &View) {
    const MOST_SHOWN: usize = 4;
    let palette = Palette::of(ui);
    let all = view.sim.graph_faults.iter().chain(&view.sim.scenario_faults);
    for fault in all.filter(|fault| concerns(fault, view.selection)).take(MOST_SHOWN) {
        let (word, color) = palette.severity(fault.severity());
        callout(ui, color.gamma_multiply(0.12), |ui| {
            ui.label(RichText::new(format!("{word}: {}", fault.message())).color(color));
            fields::help(ui, fault.help());
        });
    }
}
