//! Headings, tabs and boxes.

use crate::theme::Palette;
use egui::{
    Align, Button, Color32, CursorIcon, FontId, Frame, Galley, Label, Layout, Margin, Painter, Response, RichText,
    Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, WidgetText,
    text::{LayoutJob, TextWrapping},
    vec2,
};
use std::sync::Arc;

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).small().color(Palette::of(ui).weak).extra_letter_spacing(0.8));
}

/// A tab's value, its name and its tooltip.
pub type TabEntry<T> = (T, &'static str, &'static str);

pub fn tabs<T: PartialEq>(ui: &mut Ui, chosen: &mut T, tabs: impl IntoIterator<Item = TabEntry<T>>) {
    for (tab, name, help) in tabs {
        ui.selectable_value(chosen, tab, name).on_hover_text(help);
    }
}

/// Ends a list of `count` items, of which at most `shown` were listed.
pub fn and_more(ui: &mut Ui, count: usize, shown: usize) {
    if count > shown {
        ui.weak(format!("and {} more", count - shown));
    }
}

pub fn callout(ui: &mut Ui, tint: Color32, contents: impl FnOnce(&mut Ui)) {
    egui::Frame::new().fill(tint).corner_radius(4).inner_margin(6).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
}

/// A fold whose title is cut to the width that is left.
pub fn fold(ui: &Ui, title: RichText) -> egui::CollapsingHeader<'static> {
    let room = ui.available_width() - ui.spacing().indent - ui.spacing().button_padding.x;
    let cut = Some(egui::TextWrapMode::Truncate);
    egui::CollapsingHeader::new(WidgetText::from(title).into_galley(ui, cut, room, egui::TextStyle::Button))
}

pub fn side_column(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(196.0, ui.available_height()), Layout::top_down(egui::Align::Min), |ui| {
        ScrollArea::vertical().id_salt("controls").auto_shrink(false).min_scrolled_height(0.0).show(ui, contents);
    });
}

/// One line of text, cut with an ellipsis if it is wider than `width`. It takes its colour when it is painted.
pub fn truncated(painter: &Painter, text: &str, font: FontId, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, Color32::PLACEHOLDER);
    job.wrap = TextWrapping::truncate_at_width(width);
    painter.layout_job(job)
}

/// `fresh`, or while a button is held what it was before, so that axes hold still under a drag.
pub fn held_during_drag<T: Clone + Send + Sync + 'static>(ui: &Ui, name: &str, fresh: T) -> T {
    let id = ui.make_persistent_id(name);
    let value =
        ui.data(|data| data.get_temp(id)).filter(|_| ui.input(|input| input.pointer.any_down())).unwrap_or(fresh);
    ui.data_mut(|data| data.insert_temp(id, value.clone()));
    value
}

/// A row that can be clicked anywhere. `name` is what a screen reader says.
pub fn clickable_row<T>(ui: &mut Ui, name: &str, chosen: bool, contents: impl FnOnce(&mut Ui) -> T) -> (Response, T) {
    let shown = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        let (response, mut frame) = (ui.response(), Frame::NONE.inner_margin(Margin::symmetric(4, 3)).corner_radius(4));
        if chosen {
            frame.fill = Palette::of(ui).panel.lerp_to_gamma(Palette::of(ui).accent, 0.2);
        } else if response.contains_pointer() || response.has_focus() {
            frame.fill = Palette::of(ui).card;
        }
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (1.0, 14.0);
        let inside = frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            contents(ui)
        });
        inside.inner
    });
    shown.response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    (shown.response.on_hover_cursor(CursorIcon::PointingHand), shown.inner)
}

pub fn right_aligned<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

/// Text at the left of whatever room a row has left, cut if it does not fit.
pub fn rest_of_row(ui: &mut Ui, text: impl Into<WidgetText>) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
}

/// A button that stands out, for the way back from somewhere.
pub fn highlighted_button(ui: &mut Ui, text: &str, tip: &str) -> bool {
    ui.add(Button::new(text).fill(ui.visuals().selection.bg_fill)).on_hover_text(tip).clicked()
}
