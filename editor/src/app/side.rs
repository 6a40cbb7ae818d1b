//! The right panel: three views of the selection.

use crate::{
    debugger::{step::StepPanel, why::WhyPanel},
    inspector::Inspector,
    studio::{Side, Studio},
};
use egui::Ui;

#[derive(Default)]
pub struct SidePanel {
    inspector: Inspector,
    why: WhyPanel,
    pub step: StepPanel,
}

impl SidePanel {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        if studio.rename {
            studio.side = Side::Inspector;
        }
        let shown = studio.side;
        ui.horizontal(|ui| {
            for (side, name, help) in [
                (Side::Inspector, "Inspector", "Edit the selection"),
                (Side::Why, "Why", "Where the selected node's value comes from (W)"),
                (Side::Step, "Step", "The arithmetic of this tick"),
            ] {
                ui.selectable_value(&mut studio.side, side, name).on_hover_text(help);
            }
        });
        ui.separator();
        // The old tab is shown once more, so that what was being typed in it is kept.
        match shown {
            Side::Inspector => self.inspector.show(ui, studio),
            Side::Why => self.why.show(ui, studio),
            Side::Step => self.step.show(ui, studio),
        }
        if studio.side != Side::Why {
            self.why.hide(studio);
        }
        if studio.side != shown {
            ui.request_repaint();
        }
    }
}
