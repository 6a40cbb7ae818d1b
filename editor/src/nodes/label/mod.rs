//! Labels: a rule that names the state that other nodes are in.

mod maps;
mod rules;

use super::kind::{CardRow, Form, Kind, Renamed, WireDrop, WireResult, WireSource};
use crate::{document::free_name, prelude::*};
use affectgraph::graph::{Label, Rule};
use maps::style_button;
use rules::cell_renamed;

pub const LABEL: Kind = Kind {
    kind: NodeKind::Label,
    help: "Names the state that other nodes are in.",
    hue: Hue::SAND,
    icon: |pen| pen.polygon(&[(-1.0, -0.65), (0.4, -0.65), (1.0, 0.0), (0.4, 0.65), (-1.0, 0.65)]),
    column: 5,
    card: CardRow::State,
    form,
    init,
    convert: |_, _| {},
    formulas: |_| Vec::new(),
    accepts: |source, _| can_read(source),
    wire,
};

fn can_read(source: WireSource) -> bool {
    !source.kind.has_states() && !source.of_event
}

/// It starts with two bands over `input`, or else over the last node that fades.
fn init(body: &mut Body, graph: &Graph, input: Option<&str>) {
    let Body::Label(Label { by: Rule::Bands(bands), .. }) = body else { return };
    let input = input.filter(|input| WireSource::of(graph, input).is_some_and(can_read));
    let input = input.or(names_where(graph, NodeKind::is_dynamic).last()).unwrap_or_default();
    let range = own_range(graph, input).unwrap_or_default();
    bands.of = input.to_owned();
    bands.from = [("Low", range.low), ("High", range.low + range.span() / 2.0)].into_iter().collect();
}

/// The source becomes the input of its bands.
fn wire(wire: &WireDrop) -> WireResult {
    wire.refuse_loop()?;
    if wire.source.of_event {
        return Err("the source has a value only during an event");
    }
    if wire.source.kind.has_states() {
        return Err("the source holds no number to read");
    }
    let mut body = wire.target.body.clone();
    let Body::Label(Label { by: Rule::Bands(bands), .. }) = &mut body else {
        return Err("choose this Label's inputs in the inspector");
    };
    bands.of = wire.source.name.to_owned();
    wire.read(body, "Read")
}

fn rule_help(rule: &Rule) -> &'static str {
    match rule {
        Rule::Bands(_) => "Each state begins at a level of one node.",
        Rule::Grid(_) => "Two nodes pick a cell. Click a cell to edit it.",
        Rule::Nearest(_) => "The state whose point is nearest. Drag the points.",
        Rule::Signs(_) => "A state for each pattern of signs. Zero counts as +.",
        Rule::Strongest(_) => "The strongest node that reaches its level wins.",
        _ => "",
    }
}

fn form(ui: &mut Ui, form: &mut Form, body: &mut Body) {
    let Body::Label(label) = body else { return };
    let (view, graph, name, renamed) = (form.view, form.view.graph, form.name, &mut form.renamed_state);
    let rule_before = label.by.clone();
    section(ui, "Rule");
    explained(ui, "Decided by", rule_help(&label.by), |ui| {
        let blanks = Rule::one_of_each().into_iter().map(|blank| (blank.name(), blank));
        fields::variant(ui, "Rule", &mut label.by, blanks);
        if label.by != rule_before {
            label.by = rules::with_defaults(label.by.clone(), graph, &rule_before.inputs());
        }
    });
    ui.scope(|ui| {
        if inputs(ui, graph, &mut label.by) && label.by.states().is_empty() {
            label.by = rules::with_defaults(label.by.clone(), graph, &label.by.inputs());
        }
    });
    ui.scope(|ui| match label.by {
        Rule::Grid(_) => maps::grid(ui, view, name, label, renamed),
        Rule::Nearest(_) => maps::nearest(ui, view, label),
        _ => {}
    });
    if !matches!(label.by, Rule::Grid(_)) {
        ui.scope(|ui| states(ui, graph, label, renamed));
    }
    section(ui, "Steadiness");
    let scale = label.by.inputs().first().map_or(1.0, |node| range_of(graph, node).span());
    explained(ui, "Hysteresis", "The margin by which a new state must win.", |ui| {
        number(ui, "Hysteresis", &mut label.hysteresis, scale, NOT_NEGATIVE);
        ui.weak("in input units");
    });
    fields::duration(ui, "Dwell", "A new state is kept at least this long.", &mut label.dwell);
    if label.by != rule_before {
        let states = label.by.states();
        label.states.retain(|state, _| states.contains(&state));
    }
}

/// Shows the nodes that the rule reads. Returns whether one was chosen.
fn inputs(ui: &mut Ui, graph: &Graph, rule: &mut Rule) -> bool {
    let mut input =
        |caption, tip, node: &mut String| row(ui, caption, tip, |ui| fields::pick(ui, caption, node, readable(graph)));
    match rule {
        Rule::Bands(bands) => input("Input", "The node whose level decides.", &mut bands.of),
        Rule::Grid(grid) => {
            input("Across", "The node that runs from left to right.", &mut grid.x)
                | input("Upward", "The node that runs from bottom to top.", &mut grid.y)
        }
        Rule::Nearest(nearest) => {
            let (removed, added) = input_list(ui, graph, &mut nearest.of, usize::MAX);
            for (_, point) in nearest.points.iter_mut() {
                if let Some(index) = removed.filter(|index| *index < point.len()) {
                    point.remove(index);
                }
                point.extend(added.map(|node| rules::along(graph, node, 0.5)));
            }
            added.is_some()
        }
        Rule::Signs(signs) => {
            match input_list(ui, graph, &mut signs.of, affectgraph::limits::SIGNS) {
                (Some(index), _) => {
                    rules::fill_signs(signs, |new| Some(format!("{}+{}", new.get(..index)?, &new[index..])))
                }
                (_, Some(_)) => rules::fill_signs(signs, |new| new.strip_suffix('+').map(str::to_owned)),
                _ => {}
            }
            false
        }
        _ => false,
    }
}

/// The position of the input that was removed, and the input that was added.
type ListChange<'a> = (Option<usize>, Option<&'a str>);

fn input_list<'a>(ui: &mut Ui, graph: &'a Graph, nodes: &mut Vec<String>, most: usize) -> ListChange<'a> {
    let mut removed = None;
    for (index, node) in nodes.iter_mut().enumerate() {
        let name = format!("Input {}", index + 1);
        if !removable(ui, &name.to_lowercase(), |ui| _ = fields::pick(ui, &name, node, readable(graph))) {
            removed = Some(index);
        }
    }
    let unused = readable(graph).filter(|node| nodes.len() < most && !nodes.iter().any(|used| used == node));
    let added = fields::add_menu(ui, "Add an input", unused);
    if let Some(index) = removed {
        nodes.remove(index);
    }
    nodes.extend(added.map(str::to_owned));
    (removed, added)
}

fn state_head(ui: &mut Ui, label: &mut Label, field: &str, state: &str, spare: f32, renamed: &mut Renamed) {
    style_button(ui, label, state);
    NameField::new(field, state).show(ui, ui.available_width() - spare, |new| {
        rules::rename_state(label, state, new)?;
        *renamed = Some((state.to_owned(), new.to_owned()));
        Ok(())
    });
}

fn states(ui: &mut Ui, graph: &Graph, label: &mut Label, renamed: &mut Renamed) {
    section(ui, "States");
    let rows: Vec<String> = match &label.by {
        Rule::Signs(_) => return sign_states(ui, label, renamed),
        Rule::Strongest(strongest) => strongest.of.names().map(str::to_owned).collect(),
        rule => rule.states().into_iter().map(str::to_owned).collect(),
    };
    for (index, state) in rows.iter().enumerate() {
        let spare = if matches!(label.by, Rule::Bands(_)) { NUMBER_WIDTH + GAP } else { 0.0 };
        let stays = removable(ui, &format!("state {state}"), |ui| {
            state_head(ui, label, &format!("State {}", index + 1), state, spare, renamed);
            if let Rule::Bands(bands) = &mut label.by
                && let Some((_, level)) = bands.from.iter_mut().nth(index)
            {
                number(ui, &format!("{state} begins at"), level, range_of(graph, &bands.of).span(), ANY)
                    .on_hover_text("The level at which it begins");
            }
        });
        state_details(ui, graph, &mut label.by, index);
        match &mut label.by {
            _ if stays => {}
            Rule::Bands(bands) => drop(bands.from.remove(state)),
            Rule::Nearest(nearest) => drop(nearest.points.remove(state)),
            Rule::Strongest(strongest) => drop(strongest.of.remove(state)),
            _ => {}
        }
    }
    add_state(ui, graph, &mut label.by);
    if let Rule::Strongest(strongest) = &label.by {
        let state = strongest.otherwise.clone();
        explained(ui, "Otherwise", "The state when no node reaches its level.", |ui| {
            state_head(ui, label, "Otherwise", &state, 0.0, renamed);
        });
    }
}

/// The second line of a state, for the rules that need one.
fn state_details(ui: &mut Ui, graph: &Graph, rule: &mut Rule, index: usize) {
    let indent = fields::ROW_HEIGHT + GAP;
    match rule {
        Rule::Nearest(nearest) => {
            let Some((state, point)) = nearest.points.iter_mut().nth(index) else { return };
            for (nodes, values) in nearest.of.chunks(3).zip(point.chunks_mut(3)) {
                ui.horizontal(|ui| {
                    ui.add_space(indent);
                    for (node, value) in nodes.iter().zip(values) {
                        number(ui, &format!("{node} of {state}"), value, range_of(graph, node).span(), ANY)
                            .on_hover_text(node);
                    }
                });
            }
        }
        Rule::Strongest(strongest) => {
            let Some((state, contender)) = strongest.of.iter_mut().nth(index) else { return };
            ui.horizontal(|ui| {
                ui.add_space(indent);
                fields::cell(ui, ui.available_width() - NUMBER_WIDTH - GAP - fields::BUTTON_ROOM, |ui| {
                    fields::pick(ui, &format!("Node of {state}"), &mut contender.node, readable(graph))
                });
                let scale = range_of(graph, &contender.node).span();
                number(ui, &format!("Level of {state}"), &mut contender.from, scale, ANY)
                    .on_hover_text("The level that it must reach");
            });
        }
        _ => {}
    }
}

fn add_state(ui: &mut Ui, graph: &Graph, rule: &mut Rule) {
    if let Rule::Strongest(strongest) = rule {
        if let Some(node) = fields::add_menu(ui, "Add a state for a node", readable(graph)) {
            let state = free_name(node, |state| strongest.of.get(state).is_some());
            strongest.of.insert(state, rules::contender(graph, node));
        }
    } else if ui.button("Add a state").clicked() {
        let state = free_name("State", |name| rule.states().contains(&name));
        match rule {
            Rule::Bands(bands) => {
                let range = range_of(graph, &bands.of);
                let step = range.span() / 10.0;
                let above = |level: f64| if level < range.high { level.midpoint(range.high) } else { level + step };
                let level = bands.from.iter().next_back().map_or(range.low, |(_, level)| above(*level));
                bands.from.insert(state, level);
            }
            Rule::Nearest(nearest) => {
                nearest.points.insert(state, nearest.of.iter().map(|node| rules::along(graph, node, 0.5)).collect());
            }
            _ => {}
        }
    }
}

fn sign_states(ui: &mut Ui, label: &mut Label, renamed: &mut Renamed) {
    let Rule::Signs(signs) = label.by.clone() else { return };
    help(ui, "The signs are in the order of the inputs.");
    for (pattern, state) in signs.names.iter() {
        ui.horizontal(|ui| {
            ui.monospace(pattern);
            style_button(ui, label, state);
            NameField::new(&format!("State for {pattern}"), state).show(ui, ui.available_width(), |new| {
                if let Rule::Signs(signs) = &mut label.by {
                    signs.names.insert(pattern, new.to_owned());
                }
                *renamed = cell_renamed(label, state, new);
                Ok(())
            });
        });
    }
}
