//! A button that opens a state's colour and meta.

use super::{fields, meta_table, row, section};
use affectgraph::graph::{Range, StateStyle, Table};
use egui::{Color32, Ui};

pub fn show(ui: &mut Ui, styles: &mut Table<StateStyle>, state: &str, color: Color32) {
    let name = format!("Colour and meta of {state}");
    let swatch = ui.add(egui::Button::new("").fill(color).min_size(egui::Vec2::splat(fields::ROW_HEIGHT)));
    let swatch = swatch.accessible_name(&name).on_hover_text(&name);
    let popup = egui::Popup::from_toggle_button_response(&swatch);
    popup.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(250.0);
        let before = styles.get(state).cloned().unwrap_or_default();
        let mut style = before.clone();
        style.color = pick_color(ui, [color.r(), color.g(), color.b()]).or(style.color);
        if ui.add_enabled(style.color.is_some(), egui::Button::new("No colour")).clicked() {
            style.color = None;
        }
        section(ui, "Meta");
        meta_table(ui, "state meta", &mut style.meta);
        if style != before && style == StateStyle::default() {
            styles.remove(state);
        } else if style != before {
            styles.insert(state, style);
        }
    });
}

/// Swatches and a slider for each channel. egui's own picker needs a glyph that the fonts lack.
fn pick_color(ui: &mut Ui, current: [u8; 3]) -> Option<[u8; 3]> {
    let mut picked = None;
    for (saturation, value) in [(0.6, 0.95), (0.9, 0.7), (0.85, 0.2)] {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for hue in 0..10u8 {
                let [r, g, b] = egui::ecolor::Hsva::new(f32::from(hue) / 10.0, saturation, value, 1.0).to_srgb();
                let swatch = egui::Button::new("").fill(Color32::from_rgb(r, g, b));
                let swatch = ui.add(swatch.min_size(egui::Vec2::splat(fields::ROW_HEIGHT)));
                if swatch.accessible_name(format!("#{r:02x}{g:02x}{b:02x}")).clicked() {
                    picked = Some([r, g, b]);
                }
            }
        });
    }
    for (channel, name) in ["Red", "Green", "Blue"].into_iter().enumerate() {
        let mut level = f64::from(current[channel]);
        if row(ui, name, "From 0 to 255.", |ui| fields::slider(ui, name, &mut level, Range::new(0.0, 255.0))) {
            picked.get_or_insert(current)[channel] = level.round() as u8;
        }
    }
    picked
}
