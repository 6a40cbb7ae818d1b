//! What a character says on entering each state of a Label or a Choice.

use crate::{
    document::{details, lines},
    prelude::*,
};
use affectgraph::{graph::StateStyle, lab::usable_placeholders};
use egui::{
    Id, TextEdit,
    text::{CCursor, CCursorRange},
};

pub fn show(ui: &mut Ui, graph: &Graph, name: &str, node: &mut Node) {
    let Some(states) = node.states().map(|all| Vec::from_iter(all.into_iter().map(str::to_owned))) else { return };
    section(ui, "Lines");
    help(ui, "On entering a state, a character says one of its lines.");
    let fresh = ui.make_persistent_id("state with a new line");
    let opened = ui.data_mut(|data| data.remove_temp::<String>(fresh));
    let lines_of = |node: &Node, state: &str| node.style(state).map(|style| style.lines.clone()).unwrap_or_default();
    let details = details::of_graph(graph);
    for state in &states {
        let mut texts = lines_of(node, state);
        if texts.is_empty() {
            continue;
        }
        let fault = |text: &str| lines::fault(text, node, state, &details);
        let said = texts.iter().filter(|text| !text.is_empty()).count();
        let mut title = RichText::new(format!("{state}: {}", counted(said, "line")));
        if texts.iter().any(|text| fault(text).is_some()) {
            title = title.color(Palette::of(ui).error);
        }
        let is_new = opened.as_ref() == Some(state);
        let fold = fold(ui, title).id_salt(("lines", state)).open(is_new.then_some(true));
        let fold = fold.show_unindented(ui, |ui| {
            list(ui, name, (state, is_new), &mut texts, &usable_placeholders(node, state, &details), fault)
        });
        fold.header_response.accessible_name(format!("Lines of {state}"));
        if texts != lines_of(node, state) {
            store(node, state, texts);
        }
    }
    let silent = states.iter().map(String::as_str).filter(|state| lines_of(node, state).is_empty());
    let silent = Vec::from_iter(silent);
    if !silent.is_empty()
        && let Some(state) = fields::add_menu(ui, "Give a state a line", silent)
    {
        store(node, state, vec![String::new()]);
        ui.data_mut(|data| data.insert_temp(fresh, state.to_owned()));
    }
}

fn store(node: &mut Node, state: &str, texts: Vec<String>) {
    let Some(styles) = node.styles_mut() else { return };
    let mut style = styles.get(state).cloned().unwrap_or_default();
    style.lines = texts;
    if style == StateStyle::default() {
        styles.remove(state);
    } else {
        styles.insert(state, style);
    }
}

fn list(
    ui: &mut Ui,
    name: &str,
    (state, is_new): (&str, bool),
    texts: &mut Vec<String>,
    braced: &[String],
    fault: impl Fn(&str) -> Option<String>,
) {
    let (count, mut drops_last) = (texts.len(), false);
    for (number, text) in (1..).zip(texts.iter_mut()) {
        let what = format!("line {number} of {state}");
        let id = ui.make_persistent_id(&what);
        let stays = removable(ui, &what, |ui| {
            cell(ui, ui.available_width() - 80.0, |ui| {
                let key = RichText::new(format!("{name}/{state}/{number}")).small().weak();
                ui.add(Label::new(key).truncate()).on_hover_text("Its key for translations");
            });
            let menu = fields::menu(ui, &format!("Insert in {what}"), "Insert", |ui| {
                for placeholder in braced {
                    if ui.selectable_label(false, placeholder).clicked() {
                        insert(ui, id, text, placeholder);
                    }
                }
            });
            menu.on_hover_text("Put a placeholder at the cursor. A line is not said while one of them is missing.");
        });
        let hint = if number < count { "Empty, so that later keys stay" } else { "What is said" };
        let edit = TextEdit::multiline(text).id(id).hint_text(hint).desired_rows(1).desired_width(f32::INFINITY);
        ui.add(edit.return_key(None)).accessible_name(format!("Line {number} of {state}"));
        // The scope keeps the ids below stable while a fault comes and goes.
        ui.scope(|ui| {
            if let Some(fault) = fault(text) {
                ui.add(Label::new(RichText::new(fault).small().color(Palette::of(ui).error)).wrap());
            }
        });
        if !stays {
            text.clear();
            drops_last |= number == count;
        }
    }
    texts.truncate(count - usize::from(drops_last));
    help(ui, &format!("It can use {}.", braced.join(", ")));
    if ui.button("Add a line").accessible_name(format!("Add a line to {state}")).clicked() {
        texts.push(String::new());
    }
    // Or else what is typed next would be taken for shortcuts.
    if is_new || texts.len() > count {
        let field = ui.make_persistent_id(format!("line {} of {state}", texts.len()));
        ui.memory_mut(|memory| memory.request_focus(field));
    }
    ui.separator();
}

/// Inserts at the cursor of the field `id`, or else at the end, and gives the field the keyboard.
fn insert(ui: &Ui, id: Id, text: &mut String, placeholder: &str) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    let cursor = state.cursor.char_range().and_then(|range| text.char_indices().nth(range.primary.index.0));
    let at = cursor.map_or(text.len(), |(at, _)| at);
    text.insert_str(at, placeholder);
    let after = CCursor::new(text[..at + placeholder.len()].chars().count());
    state.cursor.set_char_range(Some(CCursorRange::one(after)));
    state.store(ui.ctx(), id);
    ui.memory_mut(|memory| memory.request_focus(id));
}
