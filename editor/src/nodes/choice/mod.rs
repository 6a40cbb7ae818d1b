//! Choices: options that are scored, and how one is picked.

pub mod option;

use super::{
    kind::{CardRow, Form, IconPen, Kind, Renamed, WireDrop, WireResult},
    shared_fields::{other_choices, subjects_of},
};
use crate::{
    document::{formula_text::term, free_name, is_feeling},
    prelude::*,
};
use affectgraph::graph::{Among, Choice, ChoiceOption, NameError, Picking, spell_in_formula};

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
    let options = choice.options.iter_mut().map(|(_, option)| option);
    options.flat_map(|it| it.with.iter_mut().map(|(_, text)| text).chain([&mut it.score])).collect()
}

/// It yields to another Choice. Any other source becomes the score of a new option.
fn wire(wire: &WireDrop) -> WireResult {
    wire.refuse_loop()?;
    let (source, mut choice) = (wire.source, wire.target.choice().cloned().unwrap_or_default());
    if source.of_event {
        return Err("a Choice decides between events, so push an Emotion from this and wire that");
    }
    if wire.graph.inputs_of(wire.to).iter().any(|input| input == source.name) {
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
    if is_feeling(wire.graph, source.name) {
        (option.score, option.among) =
            (format!("{}[it]", spell_in_formula(source.name)), subjects_of(source.name, source.node));
    }
    add_option(&mut choice, source.name, option);
    wire.read(Body::Choice(choice), "Add an option scored by")
}

fn add_option(choice: &mut Choice, name: &str, option: ChoiceOption) {
    let name = free_name(name, |name| choice.states().contains(&name));
    choice.options.insert(name, option);
}

/// Makes the option with the Stimulus's name perform it, or else adds an option that does so to whoever is near.
pub fn perform(choice: &mut Choice, name: &str, stimulus: &Node) {
    let send = |option: &mut ChoiceOption| {
        option.perform = Some(name.to_owned());
        option::fit_details(option, Some(stimulus));
    };
    if let Some(option) = choice.options.get_mut(name).filter(|option| option.perform.is_none()) {
        return send(option);
    }
    let mut option = ChoiceOption::new("0.5 * near(it)");
    (option.among, option.lasts, option.cooldown) = (Among::Near, 1.0, 5.0);
    send(&mut option);
    add_option(choice, name, option);
}

fn form(ui: &mut Ui, form: &mut Form, body: &mut Body) {
    let Body::Choice(choice) = body else { return };
    let (graph, name, node, renamed) = (form.view.graph, form.name, form.original, &mut form.renamed_state);
    let (mut swapped, mut removed) = (None, None);
    section(ui, "Options");
    help(ui, "A score above 0 is a bid. In a score, “it” is the subject.");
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
                let usage = (option::scope(option), option.among != affectgraph::graph::Among::Nobody);
                formula_field::field(ui, &format!("Score of {state}"), &mut option.score, form.view, usage);
                let fold = fold(ui, RichText::new(option::summary(option)).small()).id_salt("settings");
                let fold = fold.show_unindented(ui, |ui| option::settings(ui, form.view, name, state, option));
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

fn deciding(ui: &mut Ui, graph: &Graph, own: &str, choice: &mut Choice) {
    section(ui, "Deciding");
    let sorts = [("The best bid", Picking::Best), ("By lottery", Picking::Lottery(3))];
    row(ui, "Picks", "How the winner is found among the bids.", |ui| {
        fields::variant(ui, "Picks", &mut choice.by, sorts)
    });
    if let Picking::Lottery(count) = &mut choice.by {
        explained(ui, "Among", "One of these is drawn, in proportion to its total.", |ui| {
            let old = *count;
            fields::count(ui, "Bids in the lottery", count, u16::MAX.into());
            *count = (*count).max(old.min(1));
            ui.weak("best bids");
        });
    }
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
