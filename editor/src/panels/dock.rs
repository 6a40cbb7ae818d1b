//! The panel under the transport, with a tab for each view of the whole run.

use crate::{
    panels::{
        breakpoints,
        feelings::Feelings,
        mood_map::MoodMap,
        plots::Plots,
        said,
        scenarios::{self, tally},
    },
    prelude::*,
};
use egui::{Frame, Margin, Panel, UiBuilder};

/// The default height leaves the canvas readable in a window of 1366×768.
const HEIGHT: f32 = 170.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tab {
    #[default]
    Plots,
    MoodMap,
    Feelings,
    Said,
    Breakpoints,
    Scenarios,
}

#[derive(Default)]
pub struct Dock {
    pub tab: Tab,
    pub collapsed: bool,
    pub plots: Plots,
    pub mood_map: MoodMap,
    pub feelings: Feelings,
}

impl Dock {
    pub fn open(&mut self, tab: Tab) {
        (self.tab, self.collapsed) = (tab, false);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        let frame = Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(8, 4));
        if self.collapsed {
            Panel::bottom("dock tabs").frame(frame).show(ui, |ui| self.tabs(ui, view));
            return;
        }
        let tallest = (ui.available_height() - 200.0).max(HEIGHT);
        let panel = Panel::bottom("dock").frame(frame).resizable(true).default_size(HEIGHT).size_range(100.0..=tallest);
        panel.show(ui, |ui| {
            self.tabs(ui, view);
            // Whatever a tab holds, the panel keeps the height that the user gave it.
            let room = ui.available_rect_before_wrap();
            let mut inside = ui.new_child(UiBuilder::new().id_salt(self.tab as u8).max_rect(room));
            inside.shrink_clip_rect(room.expand(2.0));
            match self.tab {
                Tab::Plots => self.plots.show(&mut inside, view, actions),
                Tab::MoodMap => self.mood_map.show(&mut inside, view, actions),
                Tab::Feelings => self.feelings.show(&mut inside, view, actions),
                Tab::Said => said::show(&mut inside, view, actions),
                Tab::Breakpoints => breakpoints::show(&mut inside, view, actions),
                Tab::Scenarios => scenarios::show(&mut inside, view, actions),
            }
            ui.advance_cursor_after_rect(room);
        });
    }

    fn tabs(&mut self, ui: &mut Ui, view: &View) {
        ui.horizontal(|ui| {
            let (count, color) = tally(&view.sim.tests, &Palette::of(ui));
            for (tab, name, help) in [
                (Tab::Plots, "Plots", "Values over time"),
                (Tab::MoodMap, "Mood map", "The cast on a map of two values"),
                (Tab::Feelings, "Feelings", "Who feels what toward whom"),
                (Tab::Said, "Said", "The lines that the cast says"),
                (Tab::Breakpoints, "Breakpoints", "Pause when something happens"),
                (Tab::Scenarios, "Scenarios", "Which scenarios meet their expectations"),
            ] {
                let chosen = self.tab == tab && !self.collapsed;
                let button = match tab {
                    Tab::Scenarios => ui.selectable_label(chosen, (name, RichText::new(&count).small().color(color))),
                    _ => ui.selectable_label(chosen, name),
                };
                if button.accessible_name(name).on_hover_text(help).clicked() {
                    self.open(tab);
                }
            }
            right_aligned(ui, |ui| {
                let verb = if self.collapsed { "Show" } else { "Hide" };
                let button = ui.small_button(verb).accessible_name(format!("{verb} the dock"));
                self.collapsed ^= button.on_hover_text("Drag the panel's top edge to resize it").clicked();
            });
        });
    }
}
