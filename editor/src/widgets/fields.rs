//! The controls that forms are made of. Each has an accessible name, and changes its value only when used.

use super::icons::{Icon, icon_button};
use crate::{
    text::{duration_text, parse_number, parse_seconds},
    theme::Palette,
};
use affectgraph::{graph::Range, limits::MAGNITUDE};
use egui::{
    Align, Button, ComboBox, DragValue, Label, Layout, Response, RichText, Slider, SliderClamping, TextEdit, TextStyle,
    Ui, vec2,
};

pub const ROW_HEIGHT: f32 = 22.0;
pub const NUMBER_WIDTH: f32 = 58.0;
pub const BUTTON_ROOM: f32 = 30.0;
pub const GAP: f32 = 6.0;
pub const CAPTION_WIDTH: f32 = 90.0;
pub const ANY: Range = Range::new(-MAGNITUDE, MAGNITUDE);
pub const NOT_NEGATIVE: Range = Range::new(0.0, MAGNITUDE);
pub const POSITIVE: Range = Range::new(1e-6, MAGNITUDE);

pub fn help(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap());
}

pub fn cell<T>(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui) -> T) -> T {
    let size = vec2(width.max(16.0), ROW_HEIGHT);
    let contents = |ui: &mut Ui| {
        ui.set_min_size(size);
        add(ui)
    };
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), contents).inner
}

/// A caption with a tooltip, and controls beside it.
pub fn row<T>(ui: &mut Ui, caption: &str, tip: &str, add: impl FnOnce(&mut Ui) -> T) -> T {
    let contents = |ui: &mut Ui| {
        cell(ui, CAPTION_WIDTH, |ui| ui.add(Label::new(caption).truncate()).on_hover_text(tip));
        add(ui)
    };
    ui.horizontal(contents).inner
}

pub fn explained<T>(ui: &mut Ui, caption: &str, sentence: &str, add: impl FnOnce(&mut Ui) -> T) -> T {
    let result = row(ui, caption, sentence, add);
    help(ui, sentence);
    result
}

/// A number in as many digits as fit in a field. A whole one keeps them all.
fn fitted_number(number: f64) -> String {
    const MOST_LETTERS: usize = 7;
    let rounded = |digits: usize| format!("{number:.digits$e}");
    let plain = (1..6).rev().filter_map(|digits| rounded(digits).parse::<f64>().ok()).map(|near| near.to_string());
    let whole = (number.fract() == 0.0 && number.abs() < 1e10).then(|| number.to_string());
    whole.into_iter().chain(plain.filter(|text| text.len() <= MOST_LETTERS)).next().unwrap_or_else(|| rounded(1))
}

/// A number to drag or type. `scale` is the size of a large change; `limits` bind only what is entered.
pub fn number(ui: &mut Ui, name: &str, value: &mut f64, scale: f64, limits: Range) -> Response {
    let example = "type a number, such as -0.25";
    let notation = Notation { show: fitted_number, parse: parse_number, example, width: NUMBER_WIDTH };
    number_in(ui, name, value, scale, limits, notation)
}

/// How a field shows its number, and reads one.
struct Notation {
    show: fn(f64) -> String,
    parse: fn(&str) -> Option<f64>,
    example: &'static str,
    width: f32,
}

fn number_in(ui: &mut Ui, name: &str, value: &mut f64, scale: f64, limits: Range, notation: Notation) -> Response {
    let (shown, is_refused) = ((notation.show)(*value), std::cell::Cell::new(false));
    let field = DragValue::new(value)
        .speed(scale.abs().max(1e-4) / 200.0)
        .range(limits.low..=limits.high)
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .custom_formatter(|number, _| (notation.show)(number))
        // Leaving the field reads its text back, which must not round or clamp an untouched value.
        .custom_parser(|text| {
            let number = (notation.parse)(text);
            is_refused.set(number.is_none() && text != shown);
            number.filter(|_| text != shown)
        });
    let snug = |ui: &mut Ui| {
        ui.spacing_mut().button_padding.x = 2.0;
        ui.add(field)
    };
    let field = ui.add_sized([notation.width, ROW_HEIGHT], snug).accessible_name(name);
    refusal(ui, &field, field.id.with("refusal"), is_refused.get().then(|| notation.example.to_owned()));
    field
}

/// Says under a field why what was typed was not taken, until the field is used again or the pointer is pressed.
pub fn refusal(ui: &Ui, field: &Response, id: egui::Id, fresh: Option<String>) {
    if let Some(reason) = fresh {
        ui.data_mut(|data| data.insert_temp(id, format!("Not changed: {reason}.")));
    } else if field.has_focus() || ui.input(|input| input.pointer.any_pressed()) {
        ui.data_mut(|data| data.remove::<String>(id));
    }
    if let Some(reason) = ui.data(|data| data.get_temp::<String>(id)) {
        let note = egui::Popup::from_response(field).id(id).gap(2.0).width(200.0).interactable(false);
        note.show(|ui| ui.colored_label(Palette::of(ui).error, reason));
    }
}

pub fn seconds(ui: &mut Ui, name: &str, value: &mut f64, limits: Range) {
    let example = "type a time, such as 30 s, 90 min, 8 h or 3 days";
    let notation = Notation { show: duration_text, parse: parse_seconds, example, width: 2.0 * NUMBER_WIDTH };
    let field = number_in(ui, name, value, if *value == 0.0 { 10.0 } else { 2.0 * value.abs() }, limits, notation);
    field.on_hover_text(format!("Drag it, or {example}"));
}

pub fn count(ui: &mut Ui, name: &str, value: &mut u32, most: usize) {
    let field = DragValue::new(value).speed(0.1).range(0..=most).clamp_existing_to_range(false);
    ui.add_sized([NUMBER_WIDTH, ROW_HEIGHT], field.update_while_editing(false)).accessible_name(name);
}

/// A count, of which 0 means no limit.
pub fn limit(ui: &mut Ui, name: &str, value: &mut u32, unit: &str) {
    count(ui, name, value, u16::MAX.into());
    ui.weak(if *value == 0 { "no limit" } else { unit });
}

pub fn ends(ui: &mut Ui, name: &str, low: &mut f64, high: &mut f64) {
    let scale = (*high - *low).abs().max(1.0);
    number(ui, &format!("{name} from"), low, scale, ANY);
    ui.weak("to");
    number(ui, &format!("{name} to"), high, scale, ANY);
}

/// A slider and its number, across the rest of the row. Returns whether it was changed.
pub fn slider(ui: &mut Ui, name: &str, value: &mut f64, range: Range) -> bool {
    let range = if range.span() > 0.0 { range } else { Range::UNIT };
    ui.spacing_mut().slider_width = (ui.available_width() - NUMBER_WIDTH - GAP).max(24.0);
    let rail = Slider::new(value, range.low..=range.high).clamping(SliderClamping::Edits).show_value(false);
    let slid = ui.add(rail).accessible_name(format!("{name} slider"));
    // The text is held aside while it has the focus, or a changing value would overwrite it.
    let held = slid.id.with("held");
    let mut typed = ui.data_mut(|data| data.remove_temp(held)).unwrap_or(*value);
    let field = number(ui, name, &mut typed, range.span(), range);
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(held, typed));
    }
    if field.changed() {
        *value = typed;
    }
    slid.changed() || field.changed()
}

pub fn line(ui: &mut Ui, name: &str, text: &mut String, width: f32) -> Response {
    let field = TextEdit::singleline(text).hint_text(name).align(egui::Align2::LEFT_CENTER);
    ui.add_sized([width.max(16.0), ROW_HEIGHT], field).accessible_name(name)
}

pub fn paragraph(ui: &mut Ui, name: &str, text: &mut String) -> Response {
    ui.add(TextEdit::multiline(text).hint_text(name).desired_rows(3).desired_width(f32::INFINITY)).accessible_name(name)
}

/// A drop-down list across the rest of the row.
pub fn menu(ui: &mut Ui, name: &str, shown: &str, items: impl FnOnce(&mut Ui)) -> Response {
    let list = ComboBox::from_id_salt(name).selected_text(shown).width(ui.available_width()).height(320.0).truncate();
    list.show_ui(ui, items).response.accessible_name(name)
}

/// A drop-down list of names. Returns the one that is clicked.
pub fn choose<'a>(ui: &mut Ui, name: &str, shown: &str, options: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let mut chosen = None;
    menu(ui, name, if shown.is_empty() { "Choose…" } else { shown }, |ui| {
        let mut options = options.into_iter().peekable();
        if options.peek().is_none() {
            ui.weak("Nothing to choose from");
        }
        for option in options {
            if ui.selectable_label(option == shown, option).clicked() {
                chosen = Some(option);
            }
        }
    });
    chosen.filter(|option| *option != shown)
}

/// Returns whether another name was picked.
pub fn pick<'a>(ui: &mut Ui, name: &str, value: &mut String, options: impl IntoIterator<Item = &'a str>) -> bool {
    choose(ui, name, value, options).map(|option| option.clone_into(value)).is_some()
}

/// A drop-down list whose first item, `absent`, stands for `None`.
pub fn pick_or<'a>(
    ui: &mut Ui,
    name: &str,
    absent: &str,
    value: &mut Option<String>,
    options: impl IntoIterator<Item = &'a str>,
) -> Response {
    menu(ui, name, &value.clone().unwrap_or_else(|| absent.into()), |ui| {
        ui.selectable_value(value, None, absent);
        for option in options {
            ui.selectable_value(value, Some(option.to_owned()), option);
        }
    })
}

/// A drop-down list of things to add, which always shows `invitation`. Returns the one that is clicked.
pub fn add_menu<'a>(ui: &mut Ui, invitation: &str, options: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    ui.horizontal(|ui| choose(ui, invitation, invitation, options)).inner
}

/// A button in a wrapping row. It goes to the next line whole, and is cut only if no line could hold its text.
pub fn chip(ui: &mut Ui, text: &str, button: Button) -> Response {
    let font = TextStyle::Button.resolve(ui.style());
    let width = ui.painter().layout_no_wrap(text.to_owned(), font, Palette::of(ui).text).size().x;
    let fits = width + 2.0 * ui.spacing().button_padding.x < ui.max_rect().width();
    ui.add(button.wrap_mode(if fits { egui::TextWrapMode::Extend } else { egui::TextWrapMode::Truncate }))
}

/// A row for each name, with a button that removes it. `what` says what a name is, as in "witness".
pub fn removable_names(ui: &mut Ui, what: &str, names: &mut Vec<String>) {
    names.retain(|name| removable(ui, &format!("{what} {name}"), |ui| _ = ui.add(Label::new(name).truncate())));
}

/// The same, with a list from which to add any other of `all`.
pub fn name_list<'a>(ui: &mut Ui, what: &str, names: &mut Vec<String>, add: &str, all: impl Iterator<Item = &'a str>) {
    removable_names(ui, what, names);
    let added = add_menu(ui, add, all.filter(|option| !names.iter().any(|name| name == option)));
    names.extend(added.map(str::to_owned));
}

/// A row that ends in a button to remove it. Returns whether it stays.
pub fn removable(ui: &mut Ui, what: &str, add: impl FnOnce(&mut Ui)) -> bool {
    let contents = |ui: &mut Ui| {
        cell(ui, ui.available_width() - BUTTON_ROOM, add);
        !icon_button(ui, Icon::Remove, &format!("Remove {what}")).clicked()
    };
    ui.horizontal(contents).inner
}

/// A drop-down list of the variants of an enum, each with what it starts as.
pub fn variant<'a, T>(ui: &mut Ui, name: &str, value: &mut T, variants: impl IntoIterator<Item = (&'a str, T)>) {
    let variants = Vec::from_iter(variants);
    let current = variants.iter().find(|(_, variant)| std::mem::discriminant(variant) == std::mem::discriminant(value));
    let chosen = choose(ui, name, current.map_or("", |(title, _)| title), variants.iter().map(|(title, _)| *title));
    if let Some((_, variant)) = variants.into_iter().find(|(title, _)| Some(*title) == chosen) {
        *value = variant;
    }
}

/// A setting in seconds that may be 0, with its sentence of help.
pub fn duration(ui: &mut Ui, caption: &str, sentence: &str, value: &mut f64) {
    explained(ui, caption, sentence, |ui| seconds(ui, caption, value, NOT_NEGATIVE));
}

/// A setting with a slider, and its sentence of help.
pub fn level(ui: &mut Ui, caption: &str, sentence: &str, value: &mut f64, range: Range) {
    explained(ui, caption, sentence, |ui| slider(ui, caption, value, range));
}

/// A setting of about 0 to 1, with its sentence of help.
pub fn amount(ui: &mut Ui, caption: &str, sentence: &str, value: &mut f64) {
    explained(ui, caption, sentence, |ui| number(ui, caption, value, 1.0, NOT_NEGATIVE));
}

/// A checkbox that gives a value `fresh`, or takes it away.
pub fn optional<T>(ui: &mut Ui, caption: &str, value: &mut Option<T>, fresh: T) -> Response {
    let checkbox = ui.checkbox(&mut value.is_some(), caption);
    if checkbox.changed() {
        *value = value.is_none().then_some(fresh);
    }
    checkbox
}
