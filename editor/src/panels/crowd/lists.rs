//! The findings, the outliers and the expectations.

use super::{CrowdCharts, Focus, Request};
use crate::{theme::Palette, widgets::section};
use affectgraph::lab::{
    clock, percent,
    survey::{Finding, Measure, Sighting},
};
use egui::{Color32, CursorIcon, FontId, RichText, Role, Sense, Ui, WidgetInfo, vec2};

const PADDING: f32 = 4.0;
/// The room for a row's dot.
const INDENT: f32 = 16.0;

/// A heading with some smaller text below it. Returns whether it was clicked.
fn row(ui: &mut Ui, dot: Color32, [heading, detail]: [String; 2], chosen: bool, help: &str) -> bool {
    let (palette, room) = (Palette::of(ui), (ui.available_width() - INDENT - PADDING).max(40.0));
    let name = format!("{heading}: {detail}");
    let heading = ui.painter().layout(heading, FontId::proportional(13.0), palette.text, room);
    let detail = ui.painter().layout(detail, FontId::proportional(11.5), palette.weak, room);
    let size = vec2(room + INDENT + PADDING, heading.size().y + detail.size().y + PADDING);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    if chosen || response.hovered() {
        ui.painter().rect_filled(rect, 4, if chosen { ui.visuals().selection.bg_fill } else { palette.card });
    }
    let top = rect.min + vec2(INDENT, PADDING / 2.0);
    ui.painter().circle_filled(top + vec2(-INDENT / 2.0, 8.0), 3.5, dot);
    ui.painter().galley(top + vec2(0.0, heading.size().y), detail, palette.weak);
    ui.painter().galley(top, heading, palette.text);
    response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(help).clicked()
}

impl CrowdCharts<'_> {
    pub(super) fn lists(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        self.findings(ui);
        self.outliers(ui);
        self.pass_rates(ui);
    }

    fn findings(&mut self, ui: &mut Ui) {
        let (results, palette) = (self.results, Palette::of(ui));
        section(ui, "Findings");
        if results.findings.is_empty() {
            ui.label(RichText::new("Every state is reached, and nothing is stuck.").color(palette.good));
        }
        for finding in &results.findings {
            let node = finding.node().to_owned();
            match finding {
                Finding::Stuck { person, .. } => {
                    let text = [finding.to_string(), format!("for most of the run, and longest in person {person}")];
                    if row(ui, palette.error, text, false, "Select the node, and open that person in the debugger") {
                        self.request =
                            Some(Request::Open { person: *person, focus: Focus::Measure(node, Measure::Final) });
                    }
                }
                Finding::Unreached { states, .. } => {
                    let help = "Select the node. Another scenario may reach these states";
                    if row(ui, palette.weak, [format!("Nobody's {node} is ever"), states.join(", ")], false, help) {
                        self.request = Some(Request::Select(node));
                    }
                }
                _ => {}
            }
        }
    }

    fn outliers(&mut self, ui: &mut Ui) {
        let (results, palette) = (self.results, Palette::of(ui));
        if !results.outliers.is_empty() {
            section(ui, "Outliers");
        }
        for outlier in &results.outliers {
            let (person, text) = (outlier.person, [format!("Person {}", outlier.person), outlier.to_string()]);
            if row(ui, palette.warning, text, self.marked == Some(person), "Open this person in the debugger") {
                self.request =
                    Some(Request::Open { person, focus: Focus::Measure(outlier.node.clone(), outlier.measure) });
            }
        }
    }

    fn pass_rates(&mut self, ui: &mut Ui) {
        let (survey, palette) = (&self.results.survey, Palette::of(ui));
        let (all, timeline) = (survey.pass_rates(), &survey.scene().scenario().timeline);
        if !all.is_empty() {
            section(ui, "Expectations");
            let held = all.iter().filter(|rate| rate.failure.is_none()).count();
            ui.weak(format!("{held} of {} hold for everyone.", all.len()));
        }
        for (rate, Sighting { person, step, .. }) in all.iter().filter_map(|rate| Some((rate, rate.failure?))) {
            let (entry, met) = (&timeline[rate.entry], percent(rate.met as f64 / survey.played() as f64));
            let text = [format!("Holds for {met} at {}", clock(entry.at)), entry.action.to_string()];
            if row(ui, palette.lowers, text, false, "Open someone for whom it fails") {
                self.request = Some(Request::Open { person, focus: Focus::Failure(rate.entry, step) });
            }
        }
    }
}
