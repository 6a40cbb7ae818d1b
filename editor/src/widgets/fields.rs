//! The controls that forms are made of. Each has an accessible name, and changes its value only when used.

use super::{
    icons::{Icon, icon_button, kind_icon},
    parse_number,
};
use crate::{studio::graph_edits::free_name, theme::Palette};
use affectgraph::{
    graph::{Graph, NameError, NodeKind, Range, Table},
    limits::MAGNITUDE,
};
use egui::{
    Align, Button, ComboBox, DragValue, Key, Label, Layout, Response, RichText, Slider, SliderClamping, TextEdit,
    TextStyle, Ui,
    text::{CCursor, CCursorRange},
    vec2,
};

pub const ROW_HEIGHT: f32 = 22.0;
pub const NUMBER_WIDTH: f32 = 58.0;
/// The room that a gap and an icon button take at the end of a row.
pub const BUTTON_ROOM: f32 = 30.0;
pub const GAP: f32 = 6.0;
const CAPTION_WIDTH: f32 = 78.0;
pub const ANY: Range = Range::new(-MAGNITUDE, MAGNITUDE);
pub const NOT_NEGATIVE: Range = Range::new(0.0, MAGNITUDE);
pub const POSITIVE: Range = Range::new(1e-6, MAGNITUDE);

pub fn help(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap());
}

/// A part of a row that is exactly this wide.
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

/// A row with its sentence of help below it.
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
    let shown = fitted_number(*value);
    let field = DragValue::new(value)
        .speed(scale.abs().max(1e-4) / 200.0)
        .range(limits.low..=limits.high)
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .custom_formatter(|number, _| fitted_number(number))
        // Leaving the field reads its text back, which must not round or clamp an untouched value.
        .custom_parser(move |text| parse_number(text).filter(|_| text != shown));
    let snug = |ui: &mut Ui| {
        ui.spacing_mut().button_padding.x = 2.0;
        ui.add(field)
    };
    ui.add_sized([NUMBER_WIDTH, ROW_HEIGHT], snug).accessible_name(name)
}

pub fn seconds(ui: &mut Ui, name: &str, value: &mut f64, limits: Range) {
    number(ui, name, value, value.abs().max(10.0), limits);
    ui.weak("seconds");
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

/// Two numbers, such as the ends of a range.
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
    // A running value would wipe out what is being typed over it.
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
    ui.add_sized(
        [width.max(16.0), ROW_HEIGHT],
        TextEdit::singleline(text).hint_text(name).align(egui::Align2::LEFT_CENTER),
    )
    .accessible_name(name)
}

pub fn paragraph(ui: &mut Ui, name: &str, text: &mut String) -> Response {
    ui.add(TextEdit::multiline(text).hint_text(name).desired_rows(3).desired_width(f32::INFINITY)).accessible_name(name)
}

/// A drop-down list across the rest of the row.
pub fn menu(ui: &mut Ui, name: &str, shown: &str, items: impl FnOnce(&mut Ui)) {
    let list = ComboBox::from_id_salt(name).selected_text(shown).width(ui.available_width()).height(320.0).truncate();
    list.show_ui(ui, items).response.accessible_name(name);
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

pub fn pick_or_none<'a>(ui: &mut Ui, name: &str, value: &mut Option<String>, options: impl Iterator<Item = &'a str>) {
    pick_or(ui, name, "None", value, options);
}

/// `absent` says what no choice means.
pub fn pick_or<'a>(
    ui: &mut Ui,
    name: &str,
    absent: &str,
    value: &mut Option<String>,
    options: impl Iterator<Item = &'a str>,
) {
    menu(ui, name, &value.clone().unwrap_or_else(|| absent.into()), |ui| {
        ui.selectable_value(value, None, absent);
        for option in options {
            ui.selectable_value(value, Some(option.to_owned()), option);
        }
    });
}

/// A list of things to add, which always shows its invitation.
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

/// A row that ends in a button to remove it. Returns whether it stays.
pub fn removable(ui: &mut Ui, what: &str, add: impl FnOnce(&mut Ui)) -> bool {
    let contents = |ui: &mut Ui| {
        cell(ui, ui.available_width() - BUTTON_ROOM, add);
        !icon_button(ui, Icon::Remove, &format!("Remove {what}")).clicked()
    };
    ui.horizontal(contents).inner
}

/// A node's icon and name, across the rest of the row, to click.
pub fn node_link(ui: &mut Ui, graph: &Graph, name: &str) -> Response {
    if let Some(kind) = graph.kind(name) {
        kind_icon(ui, kind);
    }
    ui.add(Button::new(name).frame(false).truncate()).on_hover_cursor(egui::CursorIcon::PointingHand)
}

pub fn names_where(graph: &Graph, wanted: impl Fn(NodeKind) -> bool) -> impl Iterator<Item = &str> {
    graph.nodes().filter(move |(_, node)| wanted(node.kind())).map(|(name, _)| name)
}

pub fn range_of(graph: &Graph, node: &str) -> Range {
    graph.node(node).and_then(|node| node.range()).filter(|range| range.span() > 0.0).unwrap_or_default()
}

/// A name that takes effect on Enter or on leaving the field, and says why if it cannot.
pub struct NameField<'a> {
    pub name: &'a str,
    pub current: &'a str,
    pub hint: &'a str,
    pub heading: bool,
    /// Takes the keyboard and selects the text.
    pub focus: bool,
}

impl<'a> NameField<'a> {
    pub fn new(name: &'a str, current: &'a str) -> Self {
        Self { name, current, hint: "", heading: false, focus: false }
    }

    pub fn show(self, ui: &mut Ui, width: f32, rename: impl FnOnce(&str) -> Result<(), NameError>) {
        self.show_checked(ui, width, |new| rename(new).map_err(|error| error.to_string()));
    }

    /// For names with rules of their own.
    pub fn show_checked(self, ui: &mut Ui, width: f32, rename: impl FnOnce(&str) -> Result<(), String>) {
        let id = ui.make_persistent_id(self.name);
        let (typing, refusal) = (id.with("typing"), id.with(("refusal", self.current)));
        let mut text = ui.data(|data| data.get_temp::<String>(typing)).unwrap_or_else(|| self.current.to_owned());
        let was_typing = ui.data_mut(|data| data.remove_temp::<String>(typing)).is_some();
        let font = if self.heading { TextStyle::Heading } else { TextStyle::Body };
        let edit =
            TextEdit::singleline(&mut text).id(id).hint_text(self.hint).font(font).align(egui::Align2::LEFT_CENTER);
        let field = ui.add_sized([width.max(16.0), ROW_HEIGHT], edit).accessible_name(self.name);
        if self.focus {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
            state.store(ui.ctx(), id);
            field.request_focus();
        }
        if ui.memory(|memory| memory.has_focus(id)) {
            ui.data_mut(|data| (data.remove::<String>(refusal), data.insert_temp(typing, text)));
        } else if was_typing && text != self.current && !ui.input(|input| input.key_pressed(Key::Escape)) {
            let outcome = match text.trim() {
                "" => Err(NameError::Empty.to_string()),
                same if same == self.current => Ok(()),
                new => rename(new),
            };
            if let Err(error) = outcome {
                ui.data_mut(|data| data.insert_temp(refusal, format!("Not changed: {error}.")));
            }
        }
        if let Some(reason) = ui.data(|data| data.get_temp::<String>(refusal)) {
            let note = egui::Popup::from_response(&field).id(refusal).gap(2.0).width(200.0).interactable(false);
            note.show(|ui| ui.colored_label(Palette::of(ui).error, reason));
            if ui.input(|input| input.pointer.any_pressed()) {
                ui.data_mut(|data| data.remove::<String>(refusal));
            }
        }
    }
}

/// Free text for the game, as keys and values.
pub fn meta(ui: &mut Ui, owner: &str, table: &mut Table<String>) {
    let keys: Vec<String> = table.names().map(str::to_owned).collect();
    for (index, key) in keys.iter().enumerate() {
        let stays = removable(ui, &format!("{owner} {key}"), |ui| {
            NameField::new(&format!("{owner} key {}", index + 1), key)
                .show(ui, CAPTION_WIDTH, |new| crate::panels::inspector::rename_key(table, key, new));
            if let Some((_, text)) = table.iter_mut().nth(index) {
                line(ui, "Text", text, ui.available_width()).accessible_name(format!("{owner} text {}", index + 1));
            }
        });
        if !stays {
            table.remove(key);
        }
    }
    if ui.button("Add an entry").accessible_name(format!("Add {owner} entry")).clicked() {
        table.insert(free_name("key", |key| table.get(key).is_some()), String::new());
    }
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
