//! The form of a Choice: its options, and how it decides between them.

use super::{
    choice_edits::{add_option, can_be_performed},
    label::Renamed,
};
use crate::{
    document::formula_text::Scope,
    theme::Palette,
    widgets::{
        Icon,
        fields::{self, BUTTON_ROOM, NOT_NEGATIVE, NameField, explained, help, names_where, removable, row},
        formula_field, icon_button, section, state_style,
    },
};
use affectgraph::{
    graph::{Among, Body, Choice, ChoiceOption, Graph, NameError, Node, NodeKind, Per},
    lab::short_number,
};
use egui::{CollapsingHeader, RichText, Ui};

pub fn show(ui: &mut Ui, graph: &Graph, name: &str, node: &Node, choice: &mut Choice) -> Renamed {
    let (mut renamed, mut swapped, mut removed) = (None, None, None);
    section(ui, "Options");
    help(ui, "The highest score above 0 wins. In a score, target is the subject.");
    let states: Vec<String> = choice.options.names().map(str::to_owned).collect();
    for (index, state) in states.iter().enumerate() {
        ui.push_id(index, |ui| {
            let stays = removable(ui, &format!("option {state}"), |ui| {
                head(ui, node, choice, &format!("Option {}", index + 1), state, 2.0 * BUTTON_ROOM, &mut renamed);
                for (icon, way, other) in [(Icon::Up, "up", index.wrapping_sub(1)), (Icon::Down, "down", index + 1)] {
                    let button = |ui: &mut Ui| icon_button(ui, icon, &format!("Move {state} {way}"));
                    if ui.add_enabled_ui(other < states.len(), button).inner.clicked() {
                        swapped = Some((index, other));
                    }
                }
            });
            removed = removed.or((!stays).then_some(state));
            if let Some((_, option)) = choice.options.iter_mut().nth(index) {
                formula_field::field(ui, &format!("Score of {state}"), &mut option.score, graph, Scope::Score);
                let fold = CollapsingHeader::new(RichText::new(summary(option)).small()).id_salt("settings");
                let fold = fold.show_unindented(ui, |ui| settings(ui, graph, name, state, option));
                fold.header_response.accessible_name(format!("Settings of {state}"));
            }
            ui.separator();
        });
    }
    if let Some((one, other)) = swapped {
        let mut options: Vec<_> = choice.options.iter().map(|(state, option)| (state, option.clone())).collect();
        options.swap(one, other);
        choice.options = options.into_iter().collect();
    }
    if let Some(state) = removed {
        choice.options.remove(state);
        choice.states.remove(state);
    }
    if ui.button("Add an option").clicked() {
        add_option(choice, "Option", ChoiceOption::default());
    }
    explained(ui, "Otherwise", "The state when nothing is picked.", |ui| {
        head(ui, node, choice, "Otherwise", &choice.otherwise.clone(), 0.0, &mut renamed);
    });
    deciding(ui, graph, name, choice);
    renamed
}

/// A state's swatch and name, leaving `spare` room in the row.
fn head(ui: &mut Ui, node: &Node, choice: &mut Choice, field: &str, state: &str, spare: f32, renamed: &mut Renamed) {
    state_style::show(ui, &mut choice.states, state, Palette::of(ui).state(Some(node), state));
    NameField::new(field, state).show(ui, ui.available_width() - spare, |new| {
        if choice.states().contains(&new) {
            return Err(NameError::Taken);
        }
        if !choice.options.rename(state, new) {
            new.clone_into(&mut choice.otherwise);
        }
        choice.states.rename(state, new);
        *renamed = Some((state.to_owned(), new.to_owned()));
        Ok(())
    });
}

/// What the folded settings hold, in a line that fits the panel.
fn summary(option: &ChoiceOption) -> String {
    let among = match option.among {
        Among::Nobody => "No subject",
        Among::Near => "Those near",
        Among::Known(_) => "Those known",
        _ => "Another's pick",
    };
    let length = if option.lasts > 0.0 { format!("lasts {} s", short_number(option.lasts)) } else { "a goal".into() };
    let limited = option.cooldown > 0.0 || option.max_in_a_row > 0 || option.exclusive;
    format!(
        "{among}, {length}{}{}",
        if option.perform.is_some() { ", performs" } else { "" },
        if limited { ", has limits" } else { "" }
    )
}

fn other_choices<'a>(graph: &'a Graph, own: &str) -> impl Iterator<Item = &'a str> {
    names_where(graph, |kind| kind == NodeKind::Choice).filter(move |other| *other != own)
}

fn among(ui: &mut Ui, graph: &Graph, own: &str, state: &str, among: &mut Among) {
    let knows = |node: &Node| {
        matches!(&node.body, Body::Sentiment(it) if it.per == Per::Subject) || node.kind() == NodeKind::Memory
    };
    let knowers = || graph.nodes().filter(|(_, node)| knows(node)).map(|(name, _)| name);
    let sorts = [
        ("No subject", Among::Nobody),
        ("Those near", Among::Near),
        ("Those known", Among::Known(knowers().next().unwrap_or_default().into())),
        ("Another's pick", Among::Picked(other_choices(graph, own).next().unwrap_or_default().into())),
    ];
    row(ui, "Among", "The subjects for which it is scored.", |ui| {
        fields::variant(ui, &format!("Subjects of {state}"), among, sorts)
    });
    let field = format!("Source of subjects of {state}");
    match among {
        Among::Known(node) => {
            _ = row(ui, "Known to", "Everyone whom this Sentiment or Memory holds something about.", |ui| {
                fields::pick(ui, &field, node, knowers())
            })
        }
        Among::Picked(node) => {
            _ = row(ui, "Picked by", "The subject of this Choice's pick.", |ui| {
                fields::pick(ui, &field, node, other_choices(graph, own))
            })
        }
        _ => {}
    }
}

fn settings(ui: &mut Ui, graph: &Graph, own: &str, state: &str, option: &mut ChoiceOption) {
    let (had_subject, performed) = (option.among != Among::Nobody, option.perform.is_some());
    among(ui, graph, own, state, &mut option.among);
    row(ui, "Performs", "A Stimulus that is sent to the subject when this is picked. It may need no details.", |ui| {
        let stimuli = graph.nodes().filter(|(_, node)| can_be_performed(node)).map(|(name, _)| name);
        fields::pick_or(ui, &format!("Stimulus of {state}"), "Nothing", &mut option.perform, stimuli);
    });
    // What an edit leaves without meaning goes with it.
    option.exclusive &= !(had_subject && option.among == Among::Nobody);
    option.witnessed &= !(performed && option.perform.is_none());
    if option.perform.is_some() || option.witnessed {
        ui.checkbox(&mut option.witnessed, "Those nearby witness it").accessible_name(format!("{state} is witnessed"));
    }
    if option.among != Among::Nobody || option.exclusive {
        ui.checkbox(&mut option.exclusive, "It keeps its subject from others")
            .accessible_name(format!("{state} is exclusive"));
    }
    explained(ui, "Lasts", "At 0 it is a goal, kept while it wins.", |ui| {
        fields::seconds(ui, &format!("{state} lasts"), &mut option.lasts, NOT_NEGATIVE);
    });
    row(ui, "Cooldown", "It cannot be picked for this long after it ends.", |ui| {
        fields::seconds(ui, &format!("Cooldown of {state}"), &mut option.cooldown, NOT_NEGATIVE);
    });
    row(ui, "Repeats", "How often in a row it may be picked toward one subject.", |ui| {
        fields::limit(ui, &format!("Repeats of {state}"), &mut option.max_in_a_row, "in a row");
    });
}

fn deciding(ui: &mut Ui, graph: &Graph, own: &str, choice: &mut Choice) {
    section(ui, "Deciding");
    row(ui, "Every", "The time between one character's decisions.", |ui| {
        fields::seconds(ui, "Every", &mut choice.every, NOT_NEGATIVE)
    });
    explained(ui, "Commitment", "Added to the present pick, so that near ties do not dither.", |ui| {
        fields::number(ui, "Commitment", &mut choice.commitment, 1.0, NOT_NEGATIVE);
    });
    explained(ui, "Randomness", "Chance adds up to this much to each score.", |ui| {
        fields::number(ui, "Randomness", &mut choice.randomness, 1.0, NOT_NEGATIVE);
    });
    if choice.yields_to.is_empty() && other_choices(graph, own).next().is_none() {
        return;
    }
    section(ui, "Yields to");
    help(ui, "While one of these Choices has a pick, this has none.");
    choice.yields_to.retain(|other| {
        removable(ui, &format!("yielding to {other}"), |ui| _ = ui.add(egui::Label::new(other).truncate()))
    });
    let unused = other_choices(graph, own).filter(|other| !choice.yields_to.iter().any(|used| used == other));
    let added = fields::add_menu(ui, "Yield to a Choice", unused);
    choice.yields_to.extend(added.map(str::to_owned));
}
