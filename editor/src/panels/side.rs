//! The right panel: views of the selection, and the tuner.

use crate::{
    panels::{game::why::GameWhy, inspector::Inspector, matters::MattersPanel, step::StepPanel, tune, why::WhyPanel},
    prelude::*,
    tuning::Tuning,
};

const TABS: [(SideTab, &str, &str); 5] = [
    (SideTab::Inspector, "Inspector", "Edit the selection"),
    (SideTab::Why, "Why", "Where the selected node's value comes from (W)"),
    (SideTab::Matters, "Matters", "Which weights and traits move the selected node most"),
    (SideTab::Step, "Step", "The arithmetic of this tick"),
    (SideTab::Tune, "Tune", "Fit the weights to your expectations"),
];

#[derive(Default)]
pub struct SidePanel {
    pub inspector: Inspector,
    why: WhyPanel,
    pub matters: MattersPanel,
    pub step: StepPanel,
    game_why: GameWhy,
}

impl SidePanel {
    pub fn show(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions, shown: SideTab, tuning: &Tuning) {
        let (mut chosen, in_game) = (shown, view.sim.game.is_some());
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 6.0);
            tabs(ui, &mut chosen, TABS);
        });
        if chosen != shown {
            actions.push(Action::ShowSideTab(chosen));
        }
        ui.separator();
        if shown != SideTab::Tune {
            tune::preview_notice(ui, tuning, actions);
        }
        if shown != SideTab::Why {
            self.why.hide(actions);
        }
        // After a click on a tab the old one is shown once more, so that what was being typed in it is kept.
        match shown {
            SideTab::Inspector => self.inspector.show(ui, view, actions),
            SideTab::Matters | SideTab::Tune if in_game => _ = ui.label("This works on scenarios. Press Detach first."),
            SideTab::Why if in_game => crate::panels::game::why::show(ui, view, actions, &mut self.game_why),
            SideTab::Step if in_game => _ = ui.label("A running game cannot be stepped. Press Rewind."),
            SideTab::Why => self.why.show(ui, view, actions),
            SideTab::Matters => self.matters.show(ui, view, actions),
            SideTab::Step => self.step.show(ui, view, actions),
            SideTab::Tune => tune::show(ui, view, actions, tuning),
        }
        if view.is_tuning {
            ui.request_repaint_after(std::time::Duration::from_millis(80));
        }
    }
}
