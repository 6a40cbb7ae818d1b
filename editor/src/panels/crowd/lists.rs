//! The findings, the outliers and the expectations.

use super::CrowdCharts;
use crate::prelude::*;
use affectgraph::lab::{
    percent,
    survey::{Finding, Measure, Sighting},
};

fn row(ui: &mut Ui, dot: Color32, [heading, detail]: [String; 2], chosen: bool, tip: &str) -> bool {
    let (row, _) = clickable_row(ui, &format!("{heading}: {detail}"), chosen, |ui| {
        ui.horizontal_top(|ui| {
            let (_, rect) = ui.allocate_space(vec2(7.0, 15.0));
            ui.painter().circle_filled(rect.center(), 3.5, dot);
            ui.vertical(|ui| (ui.label(heading), help(ui, &detail)))
        })
    });
    row.on_hover_text(tip).clicked()
}

impl CrowdCharts<'_> {
    pub(super) fn lists(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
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
                        self.open(*person, Jump::Measure(node, Measure::Final));
                    }
                }
                Finding::Unreached { states, .. } => {
                    let help = "Select the node. Another scenario may reach these states";
                    if row(ui, palette.weak, [format!("Nobody's {node} is ever"), states.join(", ")], false, help) {
                        self.actions.select(Selection::node(&node));
                    }
                }
                _ => {
                    let text = [finding.to_string(), "in the second half of the run".into()];
                    if row(ui, palette.error, text, false, "Select the node, and open a run that shows it")
                        && let Some(person) = finding.person()
                    {
                        self.open(person, Jump::Step(results.survey.scene().last_step(), Selection::node(&node)));
                    }
                }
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
                self.open(person, Jump::Measure(outlier.node.clone(), outlier.measure));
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
                self.open(person, Jump::Step(step, Selection::Entry(rate.entry)));
            }
        }
    }
}
