//! The one place where what panels ask for is done.

use super::Studio;
use crate::{Action, Actions, MainTab, Selection, WindowAction, simulation::Toward};

impl Studio {
    /// Carries out a panel's actions, and returns those that are for the app.
    pub fn apply(&mut self, actions: Actions) -> Vec<WindowAction> {
        if actions.0.is_empty() {
            return Vec::new();
        }
        let for_app = actions.0.into_iter().filter_map(|action| self.apply_one(action)).collect();
        self.sync();
        for_app
    }

    fn apply_one(&mut self, action: Action) -> Option<WindowAction> {
        match action {
            Action::Edit(label, change) => self.edit(&label, change),
            Action::EndGesture => self.document.end_gesture(),
            Action::Rename(what, new) => self.rename(&what, &new).unwrap_or_else(|fault| self.say(fault.to_string())),
            Action::RememberOldName => {
                let (name, old) = self.renamed.take()?;
                self.edit("remembering a name", |draft| draft.remember_name(&name, &old));
            }
            Action::AddNode(kind, name, at, from) => {
                if let Err(fault) = self.add_node(kind, &name, at, from.as_deref()) {
                    self.say(fault.to_string());
                }
            }
            Action::Connect(from, to) => self.connect(&from, &to),
            Action::SetWeight(edge, weight) => self.set_weight(edge, weight),
            Action::AddNote(at) => self.add_note(at),
            Action::Group(at) => self.group(at),
            Action::SetCollapsed(frame, collapsed) => self.set_collapsed(&frame, collapsed),
            Action::EnterFrame(frame) => {
                let left = std::mem::replace(&mut self.entered, frame);
                self.main_tab = MainTab::Graph;
                // A selected frame would light all of its own canvas.
                if self.entered.is_some() && matches!(self.selection, Selection::Frame(_)) || left.is_some() {
                    self.selection = Selection::Nothing;
                }
            }
            Action::ToggleUnfolded(node) => _ = self.unfolded.remove(&node) || self.unfolded.insert(node),
            Action::MarkUntested(marks) => self.sim.coverage.is_wanted = marks,
            Action::DuplicateSelection => self.duplicate_selection(),
            Action::DeleteSelection => self.delete_selection(),

            Action::AddEntry(kind, step) => self.add_entry(kind, step),
            Action::Fire(stimulus) => self.fire(&stimulus),
            Action::SetValue(node, value) => self.set_value(&node, value),
            Action::SetFeeling(node, subject, value) => self.set_feeling(node, subject, value),
            Action::SetNearness(subject, nearness) => self.set_nearness(subject, nearness),

            Action::Select(selection) => self.selection = selection,
            Action::GoTo(selection) => {
                (self.selection, self.main_tab) = (selection, MainTab::Graph);
                self.enter_frame_of_selection();
                return Some(WindowAction::RevealSelection);
            }
            Action::Highlight(path) => self.highlight = path,
            Action::ShowMainTab(tab) => self.main_tab = tab,
            Action::ShowSideTab(tab) => self.side_tab = tab,
            Action::ChooseCharacter(name) => self.sim.choose_character(name),
            Action::ChooseActor(name) => self.actor = name,
            Action::ChooseToward(toward) => self.sim.toward = toward,
            Action::AskToward(_, Some(subject)) => self.sim.toward = Toward::Subject(subject),
            Action::AskToward(node, None) => {
                if self.view().subject_asked(&node).is_some() {
                    self.sim.toward = Toward::Nobody;
                }
            }
            Action::SwitchScenario(index) => self.switch_scenario(index),
            Action::Say(message) => self.say(message),

            Action::Seek(step) => self.sim.seek(step),
            Action::PauseAt(step) => self.sim.pause_at(step),
            Action::Jump(jump) => self.pending_jump = Some((self.document.draft().current, jump)),
            Action::Skip(skip) => self.sim.skip(skip),
            Action::TogglePlay => self.sim.toggle_play(),
            Action::SetSpeed(speed) => self.sim.speed = speed,
            Action::SetLooping(looping) => self.sim.looping = looping,
            Action::SetBreakpoints(list) => self.sim.breakpoints.list = list,
            Action::RunToBreakpoint => self.sim.run_to_next_breakpoint(),
            Action::ClearGhost => self.sim.clear_ghost(),

            Action::SetGameEvent(setup) => self.sim.game.as_mut()?.event_setup = setup,
            Action::AskGameWhy(node) => self.sim.game.as_mut()?.question = node,

            Action::AskGameRelationships(node) => self.sim.game.as_mut()?.wanted_relationships = Some(node),
            Action::StartTuning => self.start_tuning(),
            Action::CancelTuning => self.cancel_tuning(),
            Action::AcceptTuning => self.accept_tuning(),
            Action::SetTuningOptions(options) => self.tuning.options = options,
            Action::ReverseSign(reversal) => self.reverse_sign(&reversal),
            Action::LockAndTune(knob) => self.lock_and_tune(&knob),

            Action::Window(action) => return Some(action),
        }
        None
    }
}
