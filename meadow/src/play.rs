//! What the scenes with a player share: their clock, their pause, their tools, and the fault that stops them.

use affectgraph::{Error, World};
use eframe::egui::{Key, Ui};

/// A longer frame slows the game down, so that it never falls further and further behind.
const LONGEST_FRAME: f32 = 0.25;

#[derive(Default)]
pub struct Play {
    pub paused: bool,
    /// Seconds that have passed but are not yet a whole step.
    owed: f32,
    /// What stopped the game, such as a graph whose `Hunger` holds no number.
    pub fault: Option<Error>,
}

impl Play {
    /// Answers the editor, and returns whether it is attached.
    pub fn serve_editor(&mut self, world: &mut World, name: &str) -> bool {
        world.serve_editor(name).map_err(|error| self.fault = Some(error)).unwrap_or(false)
    }

    /// Shows the fault, and returns whether there is one.
    pub fn show_fault(&self, ui: &mut Ui) -> bool {
        let show = |fault| ui.colored_label(ui.visuals().error_fg_color, format!("The game stopped: {fault}"));
        self.fault.as_ref().map(show).is_some()
    }

    /// How many steps this frame has, at `rate` in a second. It also asks for the next frame.
    pub fn steps_due(&mut self, ui: &Ui, rate: u32) -> u32 {
        if self.paused {
            // For the graph's file, the news, and an editor that wants to attach.
            ui.ctx().request_repaint_after_secs(0.25);
            return 0;
        }
        ui.ctx().request_repaint();
        self.owed += ui.input(|input| input.unstable_dt).min(LONGEST_FRAME);
        let steps = (self.owed * rate as f32) as u32;
        self.owed -= steps as f32 / rate as f32;
        steps
    }

    /// A button for each tool, which is given with its key, its name and its hint, and then one to pause.
    pub fn buttons<T: Copy + PartialEq>(&mut self, ui: &mut Ui, tools: &[(T, Key, &str, &str)], chosen: &mut T) {
        for (tool, key, name, _) in tools {
            let button = ui.selectable_label(chosen == tool, *name).on_hover_text(format!("Key: {}", key.name()));
            if button.clicked() || ui.input(|input| input.key_pressed(*key)) {
                *chosen = *tool;
            }
        }
        ui.separator();
        ui.toggle_value(&mut self.paused, "Pause").on_hover_text("Key: P");
        self.paused ^= ui.input(|input| input.key_pressed(Key::P));
    }
}
