//! Opens one person of the crowd as a scenario of its own, and closes it again.

use super::App;
use crate::{Action, Jump, panels::crowd::OpenedPerson, platform::SAVES_UNASKED};
use affectgraph::lab::Scenario;

impl App {
    pub(super) fn open_person(&mut self, person: usize, who: String, scenario: &Scenario, jump: Jump) {
        self.close_person();
        let studio = &mut self.studio;
        let source = studio.document.draft().scenarios[studio.document.draft().current].clone();
        // It names a file too.
        let is_plain = |letter: &char| letter.is_alphanumeric() || " -'".contains(*letter);
        let title: String = source.title().chars().filter(is_plain).take(60).collect();
        let name = format!("{}, person {person}", title.trim());
        let mut add = |name: &str| self.project.add_scenario(name, scenario.clone(), studio);
        let added = (2..100).fold(add(&name), |added, number| added.or_else(|_| add(&format!("{name} ({number})"))));
        if let Err(failure) = added {
            return studio.say(failure.0);
        }
        let (draft, step_count) = (studio.document.draft(), studio.document.step_count());
        let (path, population) = (draft.scenarios[draft.current].path.clone(), self.crowd.population.clone());
        self.actions.choose_character(&who);
        let keeping = if SAVES_UNASKED { "An edit" } else { "Save" };
        self.actions
            .say(format!("Person {person} is open as a new scenario. {keeping} keeps it, and Undo removes it."));
        self.actions.push(Action::Jump(jump));
        self.crowd.opened = Some(OpenedPerson { who, person, population, source: source.path, path, step_count });
        self.apply_actions();
    }

    /// Returns to the surveyed scenario. A person who was only looked at leaves no file behind.
    pub(super) fn close_person(&mut self) {
        let draft = self.studio.document.draft();
        let was_open = self.crowd.open_person(draft).is_some();
        let Some(opened) = self.crowd.opened.take() else { return };
        let playing = if was_open { opened.source } else { draft.scenarios[draft.current].path.clone() };
        if opened.step_count == self.studio.document.step_count() && (self.has_unsaved() || SAVES_UNASKED) {
            self.studio.document.undo();
        }
        if let Some(index) = self.studio.document.draft().scenarios.iter().position(|draft| draft.path == playing) {
            self.studio.switch_scenario(index);
        }
        if was_open {
            self.studio.sim.who = opened.who;
        }
    }
}
