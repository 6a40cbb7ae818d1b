//! Fuzzy nodes: sets that are edited on diagrams, and rules over them.

mod edits;
mod rules;

use super::{
    kind::{CardRow, Form, Kind, WireDrop, WireResult},
    shared_fields,
};
use crate::{document::free_name, prelude::*};
use affectgraph::{
    graph::{Defuzzify, Fuzzy, FuzzySet, Table},
    limits::FUZZY_SETS,
};
use edits::Owner;

pub const FUZZY: Kind = Kind {
    kind: NodeKind::Fuzzy,
    help: "Computed by rules in words, such as: when this is Low, the result is High.",
    hue: Hue::PURPLE,
    icon: |pen| pen.line(&[(-1.1, 0.75), (-0.4, -0.65), (0.4, -0.65), (1.1, 0.75)]),
    column: 5,
    card: CardRow::Gauge,
    form,
    init: |body, graph, input| *body = with_defaults(graph, "", input),
    convert: |body, from| *body = with_defaults(from.graph, from.name, from.old.inputs().iter().map(String::as_str)),
    formulas: |_| Vec::new(),
    accepts: |source, _| !source.kind.has_states(),
    wire,
};

/// The source becomes an input.
fn wire(wire: &WireDrop) -> WireResult {
    wire.refuse_loop()?;
    if wire.source.kind.has_states() {
        return Err("the source holds no number to read");
    }
    let mut body = wire.target.body.clone();
    if let Body::Fuzzy(fuzzy) = &mut body {
        if fuzzy.inputs.get(wire.source.name).is_some() {
            return Err("it is an input already");
        }
        edits::add_input(fuzzy, wire.graph, wire.source.name);
    }
    wire.read(body, "Read")
}

/// How near a corner of the chosen set must be to hide another set's handle, which would steal its drag.
const CLEARANCE: f32 = 12.0;
const CORNERS: [&str; 4] = ["Start", "Top", "End of the top", "End"];

/// A Fuzzy node that works, over the first of `inputs` that it can read or else over a node that fades.
fn with_defaults<'a>(graph: &'a Graph, name: &str, inputs: impl IntoIterator<Item = &'a str>) -> Body {
    let (mut fuzzy, feelings) = (Fuzzy::default(), names_where(graph, NodeKind::is_dynamic));
    let usable = |input: &&str| *input != name && graph.kind(input).is_some_and(|kind| !kind.has_states());
    if let Some(input) = inputs.into_iter().chain(feelings).chain(readable(graph)).chain(graph.names()).find(usable) {
        edits::add_input(&mut fuzzy, graph, input);
    }
    Body::Fuzzy(fuzzy)
}

fn form(ui: &mut Ui, form: &mut Form, body: &mut Body) {
    let Body::Fuzzy(fuzzy) = body else { return };
    let (view, graph, name) = (form.view, form.view.graph, form.name);
    let inputs: Vec<String> = fuzzy.inputs.names().map(str::to_owned).collect();
    let unread = || {
        let numbers = names_where(graph, |kind| !kind.has_states());
        numbers.filter(|node| *node != name && !inputs.iter().any(|input| input == node))
    };
    for (index, input) in inputs.iter().enumerate() {
        let title = format!("Input {}", index + 1);
        section(ui, &title);
        let mut other = None;
        let stays =
            fields::removable(ui, &format!("input {input}"), |ui| other = fields::choose(ui, &title, input, unread()));
        let now = view.sim.value(input).map(f64::from);
        ui.push_id(index, |ui| sets(ui, fuzzy, Some(input), own_range(graph, input), now));
        match other {
            _ if !stays => edits::remove_input(fuzzy, input),
            Some(other) => edits::replace_input(fuzzy, input, other),
            None => {}
        }
    }
    ui.add_space(4.0);
    if let Some(input) = fields::add_menu(ui, "Add an input", unread().filter(|_| inputs.len() < FUZZY_SETS)) {
        edits::add_input(fuzzy, graph, input);
    }
    section(ui, "Result");
    let (range, now) = (fuzzy.range, view.sim.value(name).map(f64::from));
    ui.push_id("result", |ui| sets(ui, fuzzy, None, Some(range), now));
    shared_fields::range(ui, &mut fuzzy.range, "Its sets are cut off at these limits.");
    let sentence = match fuzzy.by {
        Defuzzify::Centroid => "The centre of the area that the rules reach. It changes smoothly.",
        _ => "The middle of where the strongest rules reach. It changes in jumps.",
    };
    let methods = [("Centroid", Defuzzify::Centroid), ("Middle of maximum", Defuzzify::MiddleOfMaximum)];
    fields::explained(ui, "Method", sentence, |ui| fields::variant(ui, "Method", &mut fuzzy.by, methods));
    section(ui, "Rules");
    rules::show(ui, view, fuzzy);
}

/// The diagram of some sets, a button for each, and the fields of the chosen one.
fn sets(ui: &mut Ui, fuzzy: &mut Fuzzy, owner: Owner, range: Option<Range>, now: Option<f64>) {
    let Some(table) = edits::sets_mut(fuzzy, owner) else { return };
    let (whose, id, palette) = (owner.unwrap_or("the result"), ui.make_persistent_id("chosen"), Palette::of(ui));
    let mut chosen = ui.data(|data| data.get_temp::<usize>(id)).unwrap_or(0).min(table.len().saturating_sub(1));
    let axis = axis(ui, table, range);
    diagram(ui, table, whose, axis, now, &mut chosen);
    ui.horizontal_wrapped(|ui| {
        for (index, name) in table.names().enumerate() {
            let color = if index == chosen { palette.text } else { palette.series(index) };
            let button = Button::selectable(index == chosen, RichText::new(name).small().color(color));
            if fields::chip(ui, name, button).accessible_name(format!("Set {name} of {whose}")).clicked() {
                chosen = index;
            }
        }
        if table.len() < FUZZY_SETS && icon_button(ui, Icon::Add, &format!("Add a set to {whose}")).clicked() {
            let corners = [0.5, 0.75, 0.75, 1.0].map(|share| rounded(axis.low + share * axis.span(), axis));
            chosen = table.len();
            table.insert(free_name("Set", |name| table.get(name).is_some()), FuzzySet(corners));
        }
    });
    ui.data_mut(|data| data.insert_temp(id, chosen));
    let Some((name, set)) = table.iter_mut().nth(chosen).map(|(name, set)| (name.to_owned(), set)) else { return };
    // Each set has its own ids, so that half-typed text does not pass to another.
    ui.push_id(chosen, |ui| {
        ui.horizontal(|ui| {
            for (index, corner) in CORNERS.into_iter().enumerate() {
                let mut at = set.0[index];
                let field = fields::number(ui, &format!("{corner} of the set of {whose}"), &mut at, axis.span(), ANY);
                if field.on_hover_text(format!("{corner} of {name}")).changed() {
                    edits::move_corner(set, index, at);
                }
            }
        });
    });
    let stays = fields::removable(ui, &format!("set {name} of {whose}, with its rules"), |ui| {
        ui.push_id(chosen, |ui| {
            NameField::new(&format!("Name of the set of {whose}"), &name)
                .show(ui, ui.available_width(), |new| edits::rename_set(fuzzy, owner, &name, new));
        });
    });
    if !stays {
        edits::remove_set(fuzzy, owner, &name);
    }
    if owner.is_none() {
        help(ui, "Drag a corner, or type it. The upright line is the value now.");
    }
}

/// An axis that is wide enough for the range and every corner.
fn axis(ui: &Ui, sets: &Table<FuzzySet>, range: Option<Range>) -> Range {
    let all = enclosing(range.unwrap_or(Range::new(f64::MAX, f64::MIN)), sets.iter().flat_map(|(_, set)| set.0));
    held_during_drag(ui, "axis", if all.span() > 0.0 { all } else { Range::default() })
}

fn diagram(ui: &mut Ui, sets: &mut Table<FuzzySet>, whose: &str, axis: Range, now: Option<f64>, chosen: &mut usize) {
    let (palette, diagram) = (Palette::of(ui), Diagram::new(ui, 96.0, "", axis, Range::UNIT));
    let on_top = *chosen;
    let mut order: Vec<_> = sets.iter_mut().enumerate().collect();
    order.sort_by_key(|(index, _)| *index == on_top);
    let places =
        |set: &FuzzySet| Vec::from_iter(set.0.iter().zip([0.0, 1.0, 1.0, 0.0]).map(|(x, y)| diagram.at(*x, y)));
    let chosen_places = order.last().map(|(_, (_, set))| places(set)).unwrap_or_default();
    for (index, (_, set)) in &order {
        let (color, picked) = (palette.series(*index), *index == on_top);
        let mut outline = places(set);
        outline.dedup();
        let fill = color.gamma_multiply(if picked { 0.22 } else { 0.07 });
        diagram.painter.add(Shape::convex_polygon(outline.clone(), fill, Stroke::NONE));
        for side in outline.windows(2) {
            diagram.painter.line_segment([side[0], side[1]], Stroke::new(if picked { 2.0 } else { 1.2 }, color));
        }
    }
    if let Some(now) = now {
        diagram.painter.vline(diagram.at(now, 0.0).x, diagram.rect.y_range(), Stroke::new(1.0, palette.text));
    }
    for (index, (name, set)) in &mut order {
        let color = palette.series(*index).lerp_to_gamma(palette.canvas, if *index == on_top { 0.0 } else { 0.55 });
        let taken = if *index == on_top { &[][..] } else { &chosen_places };
        if corners(ui, &diagram, &format!("{name} of {whose}"), set, color, taken) {
            *chosen = *index;
        }
    }
    if let Some(now) = now {
        let degrees = order.iter().map(|(_, (_, set))| set.membership(now));
        degrees.filter(|degree| *degree > 0.0).for_each(|degree| diagram.marker(now, degree));
    }
}

/// Returns whether a corner was dragged. A triangle's top is one handle, and stays a point.
fn corners(ui: &Ui, diagram: &Diagram, name: &str, set: &mut FuzzySet, color: Color32, taken: &[Pos2]) -> bool {
    let before = set.0;
    let [start, top, top_end, end] = before;
    let drag = |corner: usize, height: f64, low: f64, high: f64| {
        if taken.iter().any(|place| place.distance(diagram.at(before[corner], height)) < CLEARANCE) {
            return before[corner];
        }
        let to = diagram.handle(ui, &format!("{} of {name}", CORNERS[corner]), (before[corner], height), color);
        to.map_or(before[corner], |(x, _)| Range::new(low, high).clamp(x))
    };
    let feet = (drag(0, 0.0, f64::MIN, top), drag(3, 0.0, top_end, f64::MAX));
    let left = drag(1, 1.0, start, if top == top_end { end } else { top_end });
    let right = if top == top_end { left } else { drag(2, 1.0, top, end) };
    if feet.0 < feet.1 {
        set.0 = [feet.0, left, right, feet.1];
    }
    set.0 != before
}
