//! The panel under the transport, with a tab for each view of the whole run.

use crate::{
    panels::{
        breakpoints::BreakpointList,
        feelings::Feelings,
        mood_map::MoodMap,
        plots::Plots,
        scenarios::{ScenarioList, tally},
    },
    studio::Studio,
    theme::Palette,
};
use egui::{Align, Frame, Layout, Margin, Panel, RichText, Ui, UiBuilder};

/// With its tabs. It leaves the canvas readable in a window of 1366×768.
const HEIGHT: f32 = 170.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tab {
    #[default]
    Plots,
    MoodMap,
    Feelings,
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
    scenarios: ScenarioList,
}

impl Dock {
    pub fn open(&mut self, tab: Tab) {
        (self.tab, self.collapsed) = (tab, false);
    }

    /// Adds itself to the bottom of `ui`.
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        self.scenarios.follow(studio);
        if std::mem::take(&mut studio.tuning.wants_box) {
            self.open(Tab::Plots);
            self.plots.drawing = true;
        }
        let frame = Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(8, 4));
        if self.collapsed {
            Panel::bottom("dock tabs").frame(frame).show(ui, |ui| self.tabs(ui, studio));
            return;
        }
        let tallest = (ui.available_height() - 200.0).max(HEIGHT);
        let panel = Panel::bottom("dock").frame(frame).resizable(true).default_size(HEIGHT).size_range(100.0..=tallest);
        panel.show(ui, |ui| {
            self.tabs(ui, studio);
            // Whatever a tab holds, the panel keeps the height that the user gave it.
            let room = ui.available_rect_before_wrap();
            let mut inside = ui.new_child(UiBuilder::new().id_salt(self.tab as u8).max_rect(room));
            inside.shrink_clip_rect(room.expand(2.0));
            self.contents(&mut inside, studio);
            ui.advance_cursor_after_rect(room);
        });
    }

    fn contents(&mut self, ui: &mut Ui, studio: &mut Studio) {
        match self.tab {
            Tab::Plots => self.plots.show(ui, studio),
            Tab::MoodMap => self.mood_map.show(ui, studio),
            Tab::Feelings => self.feelings.show(ui, studio),
            Tab::Breakpoints => BreakpointList.show(ui, studio),
            Tab::Scenarios => self.scenarios.show(ui, studio),
        }
    }

    fn tabs(&mut self, ui: &mut Ui, studio: &Studio) {
        ui.horizontal(|ui| {
            let (count, color) = tally(&studio.sim.tests, &Palette::of(ui));
            for (tab, name, help) in [
                (Tab::Plots, "Plots", "Values over time"),
                (Tab::MoodMap, "Mood map", "The cast on a map of two values"),
                (Tab::Feelings, "Feelings", "Who feels what toward whom"),
                (Tab::Breakpoints, "Breakpoints", "Pause when something happens"),
                (Tab::Scenarios, "Scenarios", "Which scenarios meet their expectations"),
            ] {
                let count = (tab == Tab::Scenarios).then(|| RichText::new(&count).small().color(color));
                let chosen = self.tab == tab && !self.collapsed;
                let button = match count {
                    Some(count) => ui.selectable_label(chosen, (name, count)),
                    None => ui.selectable_label(chosen, name),
                };
                if button.accessible_name(name).on_hover_text(help).clicked() {
                    self.open(tab);
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let verb = if self.collapsed { "Show" } else { "Hide" };
                let button = ui.small_button(verb).accessible_name(format!("{verb} the dock"));
                self.collapsed ^= button.on_hover_text("Drag the panel's top edge to resize it").clicked();
            });
        });
    }
}
