//! Every scenario of the graph with its result, kept current while the graph is edited.

use crate::{
    nodes::kind::IconPen,
    prelude::*,
    simulation::{TestResult, TestResults},
};
use egui::UiBuilder;

const ROW_HEIGHT: f32 = 22.0;

/// How many scenarios pass or fail, in words, and the colour for that.
pub fn tally(tests: &TestResults, palette: &Palette) -> (String, Color32) {
    let count = |test: fn(&TestResult) -> bool| tests.results.iter().filter(|result| test(result)).count();
    let passed = count(|result| matches!(result, TestResult::Passed(1..)));
    match (passed, count(|result| !matches!(result, TestResult::Passed(_) | TestResult::Running))) {
        (0, 0) if tests.results.contains(&TestResult::Running) => ("running…".into(), palette.weak),
        (0, 0) => ("no expectations".into(), palette.weak),
        (passed, 0) => (format!("{passed} passed"), palette.good),
        (0, failed) => (format!("{failed} failed"), palette.error),
        (passed, failed) => (format!("{failed} failed, {passed} passed"), palette.error),
    }
}

pub fn paint_verdict(painter: &Painter, center: Pos2, radius: f32, passed: bool, color: Color32) {
    let pen = IconPen { center, radius, color };
    let line = |points: &[(f32, f32)]| _ = painter.add(Shape::line(pen.points(points), (1.6, color)));
    if passed {
        line(&[(-1.0, 0.0), (-0.3, 0.75), (1.0, -0.8)]);
    } else {
        line(&[(-0.85, -0.85), (0.85, 0.85)]);
        line(&[(-0.85, 0.85), (0.85, -0.85)]);
    }
}

/// Whether a scenario passed, or `None` if it has no result, and a sentence that says so.
fn describe(result: Option<&TestResult>, tick: f64) -> (Option<bool>, String) {
    match result {
        None | Some(TestResult::Running) => (None, "Running…".into()),
        Some(TestResult::Passed(0)) => (None, "Has no expectations".into()),
        Some(TestResult::Passed(1)) => (Some(true), "Passed its expectation".into()),
        Some(TestResult::Passed(count)) => (Some(true), format!("Passed all {count} expectations")),
        Some(TestResult::Failed { count, step, first }) => {
            let more = if *count > 1 { format!(" (and {} more)", count - 1) } else { String::new() };
            (Some(false), format!("Failed at {}: {first}{more}", clock(*step as f64 * tick)))
        }
        Some(TestResult::Broken(reason)) => (Some(false), format!("Does not fit the graph: {reason}")),
    }
}

pub fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let (draft, results) = (view.draft, &view.sim.tests.results);
    let mut order: Vec<usize> = (0..draft.scenarios.len()).collect();
    // Few rows fit, so failures come first.
    order.sort_by_key(|index| matches!(results.get(*index), None | Some(TestResult::Passed(_) | TestResult::Running)));

    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, order.len(), |ui, rows| {
        for &index in &order[rows] {
            let scenario = &draft.scenarios[index];
            let (passed, text) = describe(results.get(index), scenario.scenario.tick);
            let line = row(ui, &scenario.title(), passed, &text, index == draft.current);
            if line.clicked() && index != draft.current {
                actions.push(Action::SwitchScenario(index));
            }
            if let Some(TestResult::Failed { step, .. }) = results.get(index) {
                actions.on_click(line, Action::Jump(Jump::FirstFailure(*step)));
            }
        }
    });
}

fn row(ui: &mut Ui, title: &str, passed: Option<bool>, text: &str, current: bool) -> Response {
    let palette = Palette::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, format!("{title}: {text}")));
    if current || response.hovered() || response.has_focus() {
        let fill = palette.panel.lerp_to_gamma(palette.accent, if current { 0.2 } else { 0.1 });
        ui.painter().rect_filled(rect, 4.0, fill);
    }
    let color = passed.map_or(palette.weak, |passed| if passed { palette.good } else { palette.error });
    let icon = rect.left_center() + vec2(12.0, 0.0);
    match passed {
        Some(passed) => paint_verdict(ui.painter(), icon, 5.0, passed, color),
        None => drop(ui.painter().hline(icon.x - 4.0..=icon.x + 4.0, icon.y, Stroke::new(1.6, color))),
    }
    let (left, right) = rect.with_min_x(rect.left() + 26.0).split_left_right_at_fraction(0.3);
    for (cell, text) in [(left, RichText::new(title)), (right, RichText::new(text).color(color))] {
        let cell = UiBuilder::new().max_rect(cell.with_max_x(cell.right() - 8.0));
        ui.new_child(cell.layout(egui::Layout::left_to_right(egui::Align::Center))).add(Label::new(text).truncate());
    }
    response
}
