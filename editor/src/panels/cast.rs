//! The list of characters, things and archetypes, and who is near the chosen character.

use crate::{document::free_name, prelude::*};
use affectgraph::{
    graph::Archetype,
    lab::{CastMember, Thing},
};

/// A recording may have thousands of characters and things.
const MOST_LISTED: usize = 200;

#[derive(Default)]
pub struct CastList {
    /// The subject whose nearness is being dragged, and the value. It goes on the timeline when the drag ends.
    held: Option<(String, f64)>,
}

impl CastList {
    pub fn show(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        ui.spacing_mut().scroll.floating_allocated_width = GAP;
        egui::ScrollArea::vertical().id_salt("cast").auto_shrink(false).show(ui, |ui| {
            Self::lists(ui, view, actions);
            self.nearness(ui, view, actions);
        });
    }

    fn lists(ui: &mut Ui, view: &View, actions: &mut Actions) {
        let (graph, scenario) = (view.graph, view.scenario);
        let free_subject = |stem| free_name(stem, |name| scenario.position(name).is_some());
        let can_add = !scenario.is_recorded();
        let most = if can_add { usize::MAX } else { MOST_LISTED };
        if heading(ui, "Characters", can_add.then_some("Add a character")) {
            let name = free_subject("Character");
            actions.choose_character(&name);
            select_new(actions, Selection::Subject(name.clone()));
            actions
                .edit("adding a character", move |draft| draft.scenario_mut().cast.insert(name, CastMember::default()));
        }
        for name in scenario.cast.names().take(most) {
            let shown = if name == view.sim.who { "shown" } else { "" };
            if item(ui, view, actions, name, &remark(view, name, shown), Selection::Subject(name.to_owned())) {
                actions.choose_character(name);
            }
        }
        unlisted(ui, scenario.cast.len().saturating_sub(most), "in the Character list above");
        if heading(ui, "Things", can_add.then_some("Add a thing")) {
            let name = free_subject("Thing");
            select_new(actions, Selection::Subject(name.clone()));
            actions.edit("adding a thing", move |draft| draft.scenario_mut().things.insert(name, Thing::default()));
        }
        let things: Vec<_> =
            scenario.things.names().filter(|name| can_add || !view.sim.is_away(name)).take(most).collect();
        for &name in &things {
            item(ui, view, actions, name, &remark(view, name, ""), Selection::Subject(name.to_owned()));
        }
        unlisted(ui, scenario.things.len() - things.len(), "in the whole recording");
        if heading(ui, "Archetypes", Some("Add an archetype")) {
            let name = free_name("Archetype", |name| graph.archetypes.get(name).is_some());
            select_new(actions, Selection::Archetype(name.clone()));
            actions.edit("adding an archetype", move |draft| {
                draft.graph_mut().archetypes.insert(name, Archetype::default())
            });
        }
        for name in graph.archetypes.names() {
            item(ui, view, actions, name, "", Selection::Archetype(name.to_owned()));
        }
    }

    fn nearness(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        let (scenario, who) = (view.scenario, view.sim.who.clone());
        if who.is_empty() || view.sim.is_away(&who) || scenario.subjects().nth(1).is_none() {
            return;
        }
        section(ui, &format!("Near {who}"));
        help(ui, "Whoever is near stirs sentiments.");
        let most = if scenario.is_recorded() { MOST_LISTED } else { usize::MAX };
        for subject in scenario.subjects().filter(|subject| *subject != who && !view.sim.is_away(subject)).take(most) {
            let held = self.held.as_ref().filter(|(name, _)| name == subject);
            let mut nearness = held.map_or_else(|| nearness_now(view, subject), |(_, nearness)| *nearness);
            ui.add(Label::new(subject).truncate());
            let name = format!("Nearness of {subject}");
            if ui.horizontal(|ui| fields::slider(ui, &name, &mut nearness, Range::UNIT)).inner {
                self.held = Some((subject.to_owned(), nearness));
            }
        }
        if let Some((subject, nearness)) = self.held.take_if(|_| !ui.input(|input| input.pointer.any_down())) {
            actions.push(Action::SetNearness(subject, nearness));
        }
    }
}

/// What the graph calls a subject, and then "away" or else `usual`.
fn remark(view: &View, subject: &str, usual: &str) -> String {
    let names = view.scenario.named.iter().filter(|(_, bound)| *bound == subject).map(|(name, _)| name);
    let state = if view.sim.is_away(subject) { "away" } else { usual };
    Vec::from_iter(names.take(1).chain([state]).filter(|word| !word.is_empty())).join(", ")
}

fn select_new(actions: &mut Actions, selection: Selection) {
    actions.select(selection);
    actions.window(WindowAction::StartRename);
}

fn unlisted(ui: &mut Ui, count: usize, place: &str) {
    if count > 0 {
        help(ui, &format!("{count} more {place}."));
    }
}

fn heading(ui: &mut Ui, title: &str, add: Option<&str>) -> bool {
    ui.add_space(4.0);
    let contents = |ui: &mut Ui| {
        let title = RichText::new(title.to_uppercase()).small().weak().extra_letter_spacing(0.8);
        cell(ui, ui.available_width() - BUTTON_ROOM, |ui| ui.label(title));
        add.is_some_and(|add| icon_button(ui, Icon::Add, add).clicked())
    };
    ui.horizontal(contents).inner
}

fn item(ui: &mut Ui, view: &View, actions: &mut Actions, name: &str, remark: &str, selection: Selection) -> bool {
    let button =
        Button::selectable(*view.selection == selection, name).right_text(RichText::new(remark).small().weak());
    let clicked =
        ui.add(button.truncate().min_size(vec2(ui.available_width(), ROW_HEIGHT))).accessible_name(name).clicked();
    if clicked {
        actions.select(selection);
    }
    clicked
}

fn nearness_now(view: &View, subject: &str) -> f64 {
    let found = view.sim.playback().and_then(|playback| {
        let subject = playback.handle(subject)?;
        playback.world().neighbors(playback.handle(&view.sim.who)?).ok()?.find(|(other, _)| *other == subject)
    });
    found.map_or(0.0, |(_, nearness)| nearness.into())
}
