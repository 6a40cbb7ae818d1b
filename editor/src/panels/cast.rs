//! The list of characters, things and archetypes, and who is near the chosen character.

use crate::{
    studio::{Selection, Studio, graph_edits::free_name},
    widgets::{
        Icon,
        fields::{self, BUTTON_ROOM, ROW_HEIGHT, cell, help},
        icon_button, section,
    },
};
use affectgraph::{
    graph::{Archetype, Range},
    lab::{Action, CastMember, Near, Thing},
};
use egui::{Button, Label, RichText, Ui, vec2};

/// A recording may have thousands of characters and things.
const MOST_LISTED: usize = 200;

#[derive(Default)]
pub struct CastList {
    /// The subject whose slider is held, and where. It goes on the timeline when it is let go.
    held: Option<(String, f64)>,
}

impl CastList {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        ui.spacing_mut().scroll.floating_allocated_width = fields::GAP;
        egui::ScrollArea::vertical().id_salt("cast").auto_shrink(false).show(ui, |ui| {
            Self::lists(ui, studio);
            self.nearness(ui, studio);
        });
    }

    fn lists(ui: &mut Ui, studio: &mut Studio) {
        let (graph, scenario) = (studio.graph(), studio.scenario());
        let free_subject = |stem| free_name(stem, |name| scenario.position(name).is_some());
        let can_add = !scenario.is_recorded();
        let most = if can_add { usize::MAX } else { MOST_LISTED };
        if heading(ui, "Characters", can_add.then_some("Add a character")) {
            let name = free_subject("Character");
            studio.edit("adding a character", |draft| draft.scenario_mut().cast.insert(&name, CastMember::default()));
            studio.sim.who.clone_from(&name);
            (studio.selection, studio.rename) = (Selection::Subject(name), true);
        }
        for name in scenario.cast.names().take(most) {
            let shown = if name == studio.sim.who { "shown" } else { "" };
            let remark = if studio.sim.is_away(name) { "away" } else { shown };
            if item(ui, studio, name, remark, Selection::Subject(name.to_owned())) {
                name.clone_into(&mut studio.sim.who);
            }
        }
        unlisted(ui, scenario.cast.len().saturating_sub(most), "in the Character list above");
        if heading(ui, "Things", can_add.then_some("Add a thing")) {
            let name = free_subject("Thing");
            studio.edit("adding a thing", |draft| draft.scenario_mut().things.insert(&name, Thing::default()));
            (studio.selection, studio.rename) = (Selection::Subject(name), true);
        }
        let things: Vec<_> = scenario.things.names().filter(|name| !studio.sim.is_away(name)).take(most).collect();
        for &name in &things {
            item(ui, studio, name, "", Selection::Subject(name.to_owned()));
        }
        unlisted(ui, scenario.things.len() - things.len(), "in the whole recording");
        if heading(ui, "Archetypes", Some("Add an archetype")) {
            let name = free_name("Archetype", |name| graph.archetypes.get(name).is_some());
            studio
                .edit("adding an archetype", |draft| draft.graph_mut().archetypes.insert(&name, Archetype::default()));
            (studio.selection, studio.rename) = (Selection::Archetype(name), true);
        }
        for name in graph.archetypes.names() {
            item(ui, studio, name, "", Selection::Archetype(name.to_owned()));
        }
    }

    fn nearness(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let (scenario, who) = (studio.scenario(), studio.sim.who.clone());
        if who.is_empty() || studio.sim.is_away(&who) || scenario.subjects().nth(1).is_none() {
            return;
        }
        section(ui, &format!("Near {who}"));
        help(ui, "Whoever is near stirs sentiments.");
        let most = if scenario.is_recorded() { MOST_LISTED } else { usize::MAX };
        for subject in scenario.subjects().filter(|subject| *subject != who && !studio.sim.is_away(subject)).take(most)
        {
            let held = self.held.as_ref().filter(|(name, _)| name == subject);
            let mut nearness = held.map_or_else(|| nearness_now(studio, subject), |(_, nearness)| *nearness);
            ui.add(Label::new(subject).truncate());
            if ui
                .horizontal(|ui| fields::slider(ui, &format!("Nearness of {subject}"), &mut nearness, Range::UNIT))
                .inner
            {
                self.held = Some((subject.to_owned(), nearness));
            }
        }
        if let Some((subject, nearness)) = self.held.take_if(|_| !ui.input(|input| input.pointer.any_down())) {
            record_nearness(studio, subject, nearness);
            ui.ctx().request_repaint();
        }
    }
}

fn unlisted(ui: &mut Ui, count: usize, place: &str) {
    if count > 0 {
        help(ui, &format!("{count} more {place}."));
    }
}

/// Returns whether its button was clicked.
fn heading(ui: &mut Ui, title: &str, add: Option<&str>) -> bool {
    ui.add_space(4.0);
    let contents = |ui: &mut Ui| {
        let title = RichText::new(title.to_uppercase()).small().weak().extra_letter_spacing(0.8);
        cell(ui, ui.available_width() - BUTTON_ROOM, |ui| ui.label(title));
        add.is_some_and(|add| icon_button(ui, Icon::Add, add).clicked())
    };
    ui.horizontal(contents).inner
}

fn item(ui: &mut Ui, studio: &mut Studio, name: &str, remark: &str, selection: Selection) -> bool {
    let button =
        Button::selectable(studio.selection == selection, name).right_text(RichText::new(remark).small().weak());
    let clicked =
        ui.add(button.truncate().min_size(vec2(ui.available_width(), ROW_HEIGHT))).accessible_name(name).clicked();
    if clicked {
        studio.selection = selection;
    }
    clicked
}

fn nearness_now(studio: &Studio, subject: &str) -> f64 {
    let found = studio.sim.playback().and_then(|playback| {
        let subject = playback.handle(subject)?;
        playback.world().neighbors(playback.handle(&studio.sim.who)?).ok()?.find(|(other, _)| *other == subject)
    });
    found.map_or(0.0, |(_, nearness)| nearness.into())
}

/// A second change at the same moment replaces the first.
fn record_nearness(studio: &mut Studio, subject: String, nearness: f64) {
    let mut near = Near::default();
    (near.who, near.subject, near.nearness) = (studio.sim.who.clone(), subject, nearness);
    let (label, now) = (format!("moving {}", near.subject), studio.sim.seconds());
    let earlier = studio.scenario().timeline.iter().rposition(|entry| {
        entry.at == now
            && matches!(&entry.action, Action::Near(old) if old.who == near.who && old.subject == near.subject)
    });
    match earlier {
        Some(index) => studio.edit(&label, |draft| draft.scenario_mut().timeline[index].action = Action::Near(near)),
        None => studio.record(&label, Action::Near(near)),
    }
}
