//! The chosen character's value of a node toward each subject.

use crate::prelude::*;

/// A longer list scrolls.
const MOST_ROWS: f32 = 5.5;
const WHY_WIDTH: f32 = 32.0;

pub fn show(ui: &mut Ui, view: &View, actions: &mut Actions, name: &str, node: &Node) {
    let (sim, graph) = (view.sim, view.graph);
    if node.kind() == NodeKind::Stimulus || !view.has_subjects(name) {
        return;
    }
    let about_self = graph.edges().any(|link| link.edge.about.as_deref() == Some("self"));
    let subjects =
        Vec::from_iter(sim.subjects().into_iter().filter(|subject| about_self || *subject != sim.character_name()));
    if subjects.is_empty() {
        return help(ui, "Add someone to the cast to see its value toward them.");
    }
    section(ui, &format!("{}, toward each", sim.character_name()));
    ui.spacing_mut().item_spacing.y = 2.0;
    let list = ScrollArea::vertical().id_salt("toward").max_height(MOST_ROWS * (ROW_HEIGHT + 2.0));
    list.auto_shrink([false, true]).show_rows(ui, ROW_HEIGHT, subjects.len(), |ui, rows| {
        for subject in &subjects[rows] {
            ui.push_id(subject, |ui| ui.horizontal(|ui| line(ui, view, actions, name, node, subject)));
        }
    });
}

fn line(ui: &mut Ui, view: &View, actions: &mut Actions, name: &str, node: &Node, subject: &str) {
    let (sim, field) = (view.sim, format!("{name} toward {subject}"));
    let caption = if sim.game.is_none() && sim.is_away(subject) {
        RichText::new(format!("{subject}, away")).weak()
    } else {
        subject.into()
    };
    cell(ui, fields::CAPTION_WIDTH, |ui| ui.add(Label::new(caption).truncate()));
    cell(ui, ui.available_width() - WHY_WIDTH - GAP, |ui| match (&node.body, sim.value_toward(name, subject)) {
        (Body::Sentiment(sentiment), Some(value)) if sim.game.is_none() => {
            let mut value = rounded(value.into(), sentiment.range);
            if fields::slider(ui, &field, &mut value, sentiment.range) {
                actions.push(Action::SetFeeling(name.to_owned(), subject.to_owned(), value));
            }
        }
        _ => {
            let text = sim.text_toward(name, subject).unwrap_or_default();
            let label = ui.add(Label::new(RichText::new(&text).strong()).truncate());
            label.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, format!("{field}: {text}")));
        }
    });
    let why = cell(ui, WHY_WIDTH, |ui| ui.link("Why")).accessible_name(format!("Why {field}"));
    if why.on_hover_text("See where this comes from").clicked() {
        actions.push(Action::AskToward(name.to_owned(), Some(subject.to_owned())));
        actions.push(Action::ShowSideTab(SideTab::Why));
    }
}
