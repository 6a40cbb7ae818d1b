//! The right panel: views of the selection, and the tuner.

use crate::{
    panels::{inspector::Inspector, matters::MattersPanel, step::StepPanel, tune::TunePanel, why::WhyPanel},
    studio::{SideTab, Studio},
};
use egui::Ui;

#[derive(Default)]
pub struct SidePanel {
    inspector: Inspector,
    why: WhyPanel,
    pub matters: MattersPanel,
    pub step: StepPanel,
    tune: TunePanel,
}

impl SidePanel {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        if studio.rename {
            studio.side_tab = SideTab::Inspector;
        }
        let shown = studio.side_tab;
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 6.0);
            for (side, name, help) in [
                (SideTab::Inspector, "Inspector", "Edit the selection"),
                (SideTab::Why, "Why", "Where the selected node's value comes from (W)"),
                (SideTab::Matters, "Matters", "Which weights and traits move the selected node most"),
                (SideTab::Step, "Step", "The arithmetic of this tick"),
                (SideTab::Tune, "Tune", "Fit the weights to your expectations"),
            ] {
                ui.selectable_value(&mut studio.side_tab, side, name).on_hover_text(help);
            }
        });
        ui.separator();
        self.tune.follow(ui, studio, shown);
        if shown != SideTab::Why {
            self.why.hide(studio);
        }
        // The old tab is shown once more, so that what was being typed in it is kept.
        match shown {
            SideTab::Inspector => self.inspector.show(ui, studio),
            SideTab::Matters | SideTab::Tune if studio.sim.game.is_some() => {
                ui.label("This works on scenarios. Press Detach first.");
            }
            SideTab::Why if studio.sim.game.is_some() => crate::panels::game::why::show(ui, studio),
            SideTab::Step if studio.sim.game.is_some() => {
                _ = ui.label("A running game cannot be stepped. Press Rewind.")
            }
            SideTab::Why => self.why.show(ui, studio),
            SideTab::Matters => self.matters.show(ui, studio),
            SideTab::Step => self.step.show(ui, studio),
            SideTab::Tune => self.tune.show(ui, studio),
        }
        if studio.tuning.is_searching() {
            ui.request_repaint_after(std::time::Duration::from_millis(80));
        }
        if studio.side_tab != shown {
            ui.request_repaint();
        }
    }
}
