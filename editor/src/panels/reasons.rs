//! What a value is made of, as a game would list it in a tooltip.

use crate::prelude::*;

const MOST_LISTED: usize = 8;

pub fn show(ui: &mut Ui, view: &View, node: &str, reasons: &[(String, f64)]) {
    let (palette, range) = (Palette::of(ui), own_range(view.graph, node));
    ui.spacing_mut().item_spacing.y = 2.0;
    if reasons.is_empty() {
        help(ui, "Nothing counts toward it now.");
    }
    for (label, amount) in reasons.iter().take(MOST_LISTED) {
        let text = format!("{}{}", if *amount > 0.0 { "+" } else { "" }, value_text(*amount as f32, range));
        ui.horizontal_top(|ui| {
            ui.allocate_ui(vec2(44.0, 14.0), |ui| {
                ui.set_min_width(44.0);
                ui.label(RichText::new(&text).size(12.5).color(palette.change(*amount)));
            });
            let row = ui.add(Label::new(RichText::new(label).size(12.5)).wrap());
            row.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, format!("Reason {text}: {label}")));
        });
    }
    and_more(ui, reasons.len(), MOST_LISTED);
}
