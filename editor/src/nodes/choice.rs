//! Choices: options that are scored, and how one is picked.

use super::kind::{CardRow, Form, IconPen, Kind, Renamed, WireDrop, WireResult};
use crate::{
    document::{Scope, formula_text::term, free_name},
    prelude::*,
};
use affectgraph::graph::{Among, Choice, ChoiceOption, Detail, NameError, Per, spell_in_formula};
use egui::CollapsingHeader;

pub const CHOICE: Kind = Kind {
    kind: NodeKind::Choice,
    help: "Scores options for each subject, picks the best, and can perform it.",
    hue: Hue::CYAN,
    icon,
    column: 6,
    card: CardRow::State,
    form,
    init: |body, _, _| init(body),
    convert: |body, _| init(body),
    formulas,
    accepts: |source, _| !source.of_event,
    wire,
};

fn icon(pen: &IconPen) -> Shape {
    Shape::Vec(vec![
        pen.line(&[(-1.1, 0.0), (-0.2, 0.0), (1.0, -0.9)]),
        pen.line(&[(-0.2, 0.0), (1.0, 0.9)]),
        Shape::circle_filled(pen.center + vec2(0.8, -0.75) * pen.radius, pen.radius * 0.42, pen.color),
    ])
}

/// It starts with an option to fall back on, which any real wish outscores.
fn init(body: &mut Body) {
    let Body::Choice(choice) = body else { return };
    choice.options.insert("Wait", ChoiceOption::new("0.1"));
    choice.commitment = 0.05;
}

fn formulas(body: &mut Body) -> Vec<&mut String> {
    let Body::Choice(choice) = body else { return Vec::new() };
    choice.options.iter_mut().map(|(_, option)| &mut option.score).collect()
}

/// It yields to another Choice. Any other source becomes the score of a new option.
fn wire(wire: &WireDrop) -> WireResult {
    wire.refuse_loop()?;
    let (source, mut choice) = (wire.source, wire.target.choice().cloned().unwrap_or_default());
    if source.of_event {
        return Err("a Choice decides between events, so push an Emotion from this and wire that");
    }
    if wire.target.inputs().iter().any(|input| input == source.name) {
        return Err("it reads that already; change its options in the inspector");
    }
    if let Some(other) = source.node.choice() {
        if other.yields_to.iter().any(|name| name == wire.to) {
            return Err("they would yield to each other");
        }
        choice.yields_to.push(source.name.to_owned());
        return wire.read(Body::Choice(choice), "Yield to");
    }
    let mut option = ChoiceOption::new(term(wire.graph, source.name));
    if source.kind == NodeKind::Sentiment {
        (option.score, option.among) = (format!("{}[target]", spell_in_formula(source.name)), Among::Near);
    }
    add_option(&mut choice, source.name, option);
    wire.read(Body::Choice(choice), "Add an option scored by")
}

fn add_option(choice: &mut Choice, name: &str, option: ChoiceOption) {
    let name = free_name(name, |name| choice.states().contains(&name));
    choice.options.insert(name, option);
}

/// Whether a Choice can perform the node. A Choice gives no details, so the Stimulus must require none.
pub fn can_be_performed(node: &Node) -> bool {
    node.kind() == NodeKind::Stimulus
        && !node.details().any(|(_, kind)| matches!(kind, Detail::Subject | Detail::Number(None)))
}

/// Makes the option with the Stimulus's name perform it, or else adds an option that does so to whoever is near.
pub fn perform(choice: &mut Choice, stimulus: &str) {
    if let Some(option) = choice.options.get_mut(stimulus).filter(|option| option.perform.is_none()) {
        option.perform = Some(stimulus.to_owned());
        return;
    }
    let mut option = ChoiceOption::new("0.5 * near(target)");
    (option.among, option.perform, option.lasts, option.cooldown) = (Among::Near, Some(stimulus.to_owned()), 1.0, 5.0);
    add_option(choice, stimulus, option);
}

fn form(ui: &mut Ui, form: &mut Form, body: &mut Body) {
    let Body::Choice(choice) = body else { return };
    let (graph, name, node, renamed) = (form.view.graph, form.name, form.original, &mut form.renamed_state);
    let (mut swapped, mut removed) = (None, None);
    section(ui, "Options");
    help(ui, "The highest score above 0 wins. In a score, target is the subject.");
    let states: Vec<String> = choice.options.names().map(str::to_owned).collect();
    for (index, state) in states.iter().enumerate() {
        ui.push_id(index, |ui| {
            let stays = removable(ui, &format!("option {state}"), |ui| {
                head(ui, node, choice, &format!("Option {}", index + 1), state, 2.0 * BUTTON_ROOM, renamed);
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
        head(ui, node, choice, "Otherwise", &choice.otherwise.clone(), 0.0, renamed);
    });
    deciding(ui, graph, name, choice);
}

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
    let performs = if option.perform.is_some() { ", performs" } else { "" };
    format!("{among}, {length}{performs}{}", if limited { ", has limits" } else { "" })
}

fn other_choices<'a>(graph: &'a Graph, own: &str) -> impl Iterator<Item = &'a str> {
    nodes_of(graph, NodeKind::Choice).filter(move |other| *other != own)
}

fn among(ui: &mut Ui, graph: &Graph, own: &str, state: &str, among: &mut Among) {
    let knows = |node: &Node| {
        matches!(&node.body, Body::Sentiment(it) if it.per == Per::Subject) || node.kind() == NodeKind::Memory
    };
    let knowing_nodes = || graph.nodes().filter(|(_, node)| knows(node)).map(|(name, _)| name);
    let sorts = [
        ("No subject", Among::Nobody),
        ("Those near", Among::Near),
        ("Those known", Among::Known(knowing_nodes().next().unwrap_or_default().into())),
        ("Another's pick", Among::Picked(other_choices(graph, own).next().unwrap_or_default().into())),
    ];
    row(ui, "Among", "The subjects for which it is scored.", |ui| {
        fields::variant(ui, &format!("Subjects of {state}"), among, sorts)
    });
    let field = format!("Source of subjects of {state}");
    if let Among::Known(node) = among {
        let tip = "Everyone whom this Sentiment or Memory holds something about.";
        row(ui, "Known to", tip, |ui| fields::pick(ui, &field, node, knowing_nodes()));
    } else if let Among::Picked(node) = among {
        let tip = "The subject of this Choice's pick.";
        row(ui, "Picked by", tip, |ui| fields::pick(ui, &field, node, other_choices(graph, own)));
    }
}

fn settings(ui: &mut Ui, graph: &Graph, own: &str, state: &str, option: &mut ChoiceOption) {
    let (had_subject, performed) = (option.among != Among::Nobody, option.perform.is_some());
    among(ui, graph, own, state, &mut option.among);
    row(ui, "Performs", "A Stimulus that is sent to the subject when this is picked. It may need no details.", |ui| {
        let stimuli = graph.nodes().filter(|(_, node)| can_be_performed(node)).map(|(name, _)| name);
        fields::pick_or(ui, &format!("Stimulus of {state}"), "Nothing", &mut option.perform, stimuli);
    });
    // A flag is cleared when the edit removes the setting that it depends on.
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
    let sentence = "Added to the present pick, so that near ties do not dither.";
    fields::amount(ui, "Commitment", sentence, &mut choice.commitment);
    fields::amount(ui, "Randomness", "Chance adds up to this much to each score.", &mut choice.randomness);
    if choice.yields_to.is_empty() && other_choices(graph, own).next().is_none() {
        return;
    }
    section(ui, "Yields to");
    help(ui, "While one of these Choices has a pick, this has none.");
    fields::name_list(ui, "yielding to", &mut choice.yields_to, "Yield to a Choice", other_choices(graph, own));
}
