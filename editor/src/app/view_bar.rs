//! The bars above the central panel: its tabs, and the way back out of a frame.

use super::{
    App,
    commands::{Command, Fold},
    files::Destination,
};
use crate::{MainTab, panels::canvas::CanvasCommand, prelude::*};

const TABS: [TabEntry<MainTab>; 6] = [
    (MainTab::Graph, "Graph", "Nodes and wires"),
    (MainTab::Weights, "Weights", "The same edges, as a table"),
    (MainTab::Crowd, "Crowd", "This scenario, played for thousands of personalities"),
    (MainTab::Relationships, "Relationships", "Who feels what toward whom, and who has heard what"),
    (MainTab::Cast, "Cast sheet", "Characters, things and archetypes, as a table"),
    (MainTab::Timeline, "Timeline", "What happens in this scenario, as a table"),
];
/// With less room than this, the canvas's buttons are left to the menus.
const BUTTONS_WIDTH: f32 = 250.0;

impl App {
    pub(super) fn view_tabs(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let (left, right) = (!self.folded.left, !self.folded.right);
            let name = |is_open, side| format!("{} the {side} panel", if is_open { "Hide" } else { "Show" });
            if icon_button(ui, Icon::LeftPanel(left), &name(left, "left")).clicked() {
                self.run_command(Command::Fold(Fold::Left));
            }
            let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 1.0);
            tabs(ui, &mut self.studio.main_tab, TABS);
            ui.spacing_mut().item_spacing.x = gap;
            right_aligned(ui, |ui| {
                if icon_button(ui, Icon::RightPanel(right), &name(right, "right")).clicked() {
                    self.run_command(Command::Fold(Fold::Right));
                }
                if self.studio.main_tab == MainTab::Graph && ui.available_width() > BUTTONS_WIDTH {
                    self.canvas_buttons(ui);
                }
            });
        });
    }

    fn canvas_buttons(&mut self, ui: &mut Ui) {
        for (command, name, help) in [
            (Command::Canvas(CanvasCommand::FitAll), "Fit", "Bring the whole graph into view"),
            (Command::Canvas(CanvasCommand::Find), "Find", "Go to a node by its name"),
            (Command::Canvas(CanvasCommand::AddNode), "Add node", "Or double-click the canvas"),
            (Command::Untested, "Untested", "Mark the wires whose sign no expectation would miss"),
        ] {
            let is_on = command == Command::Untested && self.studio.sim.coverage.is_wanted;
            if ui.add(Button::new(name).selected(is_on)).on_hover_text(help).clicked() {
                self.run_command(command);
            }
        }
    }

    pub(super) fn has_breadcrumb(&self) -> bool {
        let on_canvas = self.studio.entered.is_some() || self.studio.sim.coverage.is_wanted;
        on_canvas && self.studio.main_tab == MainTab::Graph || !self.back_stack.is_empty()
    }

    /// Where the canvas is, and what its marks mean.
    pub(super) fn breadcrumb(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if let Some((outer, _)) = self.back_stack.last()
                && highlighted_button(ui, &format!("Back to {outer}"), "Return to the graph that includes this file")
            {
                self.confirm_and_go(Destination::Back);
            }
            if self.studio.main_tab != MainTab::Graph {
                return;
            }
            if let Some(frame) = &self.studio.entered {
                if highlighted_button(ui, "Whole graph", "Leave this frame (Escape)") {
                    self.actions.push(Action::EnterFrame(None));
                }
                ui.weak("›");
                let title = ui.add(Button::new(RichText::new(frame).strong()).frame(false).truncate());
                let title = title.accessible_name(format!("Frame {frame}")).on_hover_text("Select the frame");
                self.actions.on_click(title, Action::Select(Selection::Frame(frame.clone())));
            }
            let (coverage, edges) = (&self.studio.sim.coverage, self.studio.graph().edges().len());
            let count = coverage.untested.as_ref().map(|untested| match untested.len() {
                0 => "An expectation tests every wire.".into(),
                count => {
                    format!("{count} of {} can be flipped without failing an expectation.", counted(edges, "wire"))
                }
            });
            if coverage.is_wanted {
                let text =
                    RichText::new(count.unwrap_or("Flipping each weight…".into())).color(Palette::of(ui).warning);
                right_aligned(ui, |ui| ui.add(Label::new(text).truncate()));
            }
        });
    }
}
