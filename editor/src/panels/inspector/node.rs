//! The form of one node.

use super::{earlier_names, edge};
use crate::{
    document::formula_text::Scope,
    nodes::{
        choice, fuzzy,
        label::{self, rules},
        memory, merge, stimulus,
    },
    studio::Studio,
    theme::Palette,
    widgets::{
        diagram::{Diagram, rounded},
        fields::{self, POSITIVE, explained, help, row},
        formula_field, kind_help, kind_icon, section, value_text,
    },
};
use affectgraph::{
    graph::{Body, Condition, Decay, Graph, Node, NodeKind, Over, Per, Range},
    lab::short_number,
};
use egui::{Button, Ui};

pub fn show(ui: &mut Ui, studio: &mut Studio, name: &str) {
    let graph = studio.graph();
    let Some(original) = graph.node(name) else { return };
    let mut node = original.clone();
    ui.scope(|ui| earlier_names::offer(ui, studio, name, original));
    explained(ui, "Kind", kind_help(node.kind()), |ui| {
        kind_icon(ui, node.kind());
        fields::menu(ui, "Kind", node.kind().name(), |ui| {
            for &kind in NodeKind::ALL {
                let item = ui.selectable_label(kind == node.kind(), kind.name()).on_hover_text(kind_help(kind));
                if item.clicked() && kind != node.kind() {
                    node = converted(&node, kind);
                    if let Body::Fuzzy(fields) = &mut node.body {
                        *fields = fuzzy::started(&graph, name, original.inputs().iter().map(String::as_str));
                    }
                }
            }
        });
    });
    ui.scope(|ui| present(ui, studio, name, original));
    ui.scope(|ui| appraisal(ui, studio, name));
    let mut renamed_state = None;
    match &mut node.body {
        Body::Label(fields) => renamed_state = label::show(ui, studio, name, fields),
        Body::Choice(fields) => renamed_state = choice::show(ui, &graph, name, original, fields),
        Body::Fuzzy(fields) => fuzzy::show(ui, studio, name, fields),
        Body::Memory(fields) => {
            ui.scope(|ui| memory::records(ui, studio, name, fields));
            memory::settings(ui, fields);
        }
        body => settings(ui, &graph, body),
    }
    ui.scope(|ui| stimulus::asked(ui, studio, name));
    edge::list(ui, studio, "Edges in", &graph.edges_into(name), |link| link.from);
    edge::list(ui, studio, "Edges out", &graph.edges_from(name), |link| link.to);
    section(ui, "Meta");
    help(ui, "Free text for the game, such as an icon or a translation key.");
    fields::meta(ui, "meta", &mut node.meta);
    earlier_names::list(ui, &mut node.was);
    section(ui, "Tuning");
    ui.checkbox(&mut node.locked, "Locked");
    help(ui, "Tuning leaves a locked node's value, decay and thresholds alone.");
    if node != *original {
        studio.edit(&format!("editing {name}"), |draft| {
            if let Some(stored) = draft.graph_mut().node_mut(name) {
                *stored = node;
            }
            if let Some((old, new)) = renamed_state {
                rules::rename_state_everywhere(draft, name, &old, &new);
            }
        });
    }
}

/// A node of another kind, which keeps whatever the designer had changed and still applies.
fn converted(old: &Node, kind: NodeKind) -> Node {
    let (plain, mut new) = (Node::new(old.kind()), Node::new(kind));
    let range = old.range().filter(|_| old.range() != plain.range()).or(new.range());
    let decay = old.decay().filter(|_| old.decay() != plain.decay()).or(new.decay()).unwrap_or(Decay::Never);
    let limits = range.unwrap_or_default();
    let level = limits.clamp(match &old.body {
        Body::Trait(level) | Body::Signal(level) => level.value,
        _ => old.dynamic().map_or(0.0, |fields| fields.rest),
    });
    match &mut new.body {
        Body::Trait(fields) | Body::Signal(fields) => (fields.value, fields.range) = (level, limits),
        Body::Emotion(fields) | Body::Mood(fields) | Body::Drive(fields) => {
            (fields.rest, fields.range, fields.decay) = (level, limits, decay);
        }
        Body::Sentiment(fields) => {
            (fields.range, fields.decay) = (Range::new(limits.low.min(0.0), limits.high.max(0.0)), decay);
        }
        Body::Memory(fields) => fields.range = Range::new(limits.low.min(0.0), limits.high.max(0.0)),
        Body::Formula(fields) => fields.range = range,
        Body::Choice(fields) => crate::nodes::choice_edits::start(fields),
        _ => {}
    }
    if let (Body::Emotion(new) | Body::Mood(new) | Body::Drive(new), Some(old)) = (&mut new.body, old.dynamic()) {
        (new.hold, new.pace, new.merge) = (old.hold, old.pace.clone(), old.merge.clone());
    }
    (new.meta, new.was, new.locked) = (old.meta.clone(), old.was.clone(), old.locked);
    new
}

/// The node as it is now, for the chosen character.
fn present(ui: &mut Ui, studio: &mut Studio, name: &str, node: &Node) {
    let who = studio.sim.character_name().to_owned();
    if who.is_empty() {
        return;
    }
    section(ui, &format!("{who}, now"));
    if node.kind() == NodeKind::Stimulus {
        let refusal = studio.refusal(name);
        let fire =
            ui.add_enabled_ui(refusal.is_none(), |ui| ui.add_sized([ui.available_width(), 24.0], Button::new("Fire")));
        if fire.inner.on_hover_text("Adds this event to the timeline").clicked() {
            studio.fire(name);
        }
        let actor = studio.sim.game.as_ref().map_or(studio.actor.as_deref(), |game| game.actor()).unwrap_or("no one");
        help(ui, &refusal.map_or_else(|| format!("From {actor} to {who}."), |reason| format!("Refused: {reason}")));
    } else if let Some(absence) = studio.sim.absence(&who).filter(|_| studio.sim.game.is_none()) {
        help(ui, &(absence + "."));
    } else if let Some(state) = studio.sim.state_text(name) {
        ui.add(egui::Label::new(egui::RichText::new(state).heading()).truncate());
        if node.choice().is_some()
            && ui.button("Ask why").on_hover_text("See every option's score for every subject").clicked()
        {
            studio.side_tab = crate::studio::SideTab::Why;
        }
    } else if let Some(value) = studio.sim.value(name) {
        match node.range().filter(|_| studio.graph().is_settable(name)) {
            Some(range) => {
                let mut value = rounded(value.into(), range);
                if ui.horizontal(|ui| fields::slider(ui, "Value now", &mut value, range)).inner {
                    studio.set_value(name, value);
                }
            }
            None => drop(ui.heading(value_text(value, node.range()))),
        }
    } else {
        help(ui, "It runs once the graph has no errors.");
    }
}

/// Says so if the node is an appraisal, with the stimuli that run it.
fn appraisal(ui: &mut Ui, studio: &mut Studio, name: &str) {
    const MOST_LISTED: usize = 12;
    let graph = studio.graph();
    let stimuli = graph.stimuli_of(name);
    if stimuli.is_empty() {
        return;
    }
    section(ui, "Appraisal");
    help(ui, "It holds its latest result, and is worked out for each participant of these events:");
    ui.horizontal_wrapped(|ui| {
        for stimulus in stimuli.iter().take(MOST_LISTED) {
            let text = egui::RichText::new(*stimulus).color(Palette::of(ui).kind(NodeKind::Stimulus));
            let link = fields::chip(ui, stimulus, Button::new(text)).accessible_name(format!("Run by {stimulus}"));
            if link.on_hover_text("Go to this Stimulus").clicked() {
                studio.go_to(crate::studio::Selection::node(stimulus));
            }
        }
    });
    if stimuli.len() > MOST_LISTED {
        help(ui, &format!("And {} more.", stimuli.len() - MOST_LISTED));
    }
}

fn hold(ui: &mut Ui, seconds: &mut f64) {
    explained(ui, "Hold", "It does not decay for this long after a push.", |ui| {
        fields::seconds(ui, "Hold", seconds, fields::NOT_NEGATIVE);
    });
}

fn settings(ui: &mut Ui, graph: &Graph, body: &mut Body) {
    section(ui, if matches!(body, Body::Stimulus(_)) { "Conditions" } else { "Settings" });
    match body {
        Body::Trait(level) | Body::Signal(level) => {
            explained(ui, "Default", "The value of a character who is given no other.", |ui| {
                fields::slider(ui, "Default", &mut level.value, level.range)
            });
            range(ui, &mut level.range, "The value never leaves these limits.");
        }
        Body::Emotion(dynamic) | Body::Mood(dynamic) | Body::Drive(dynamic) => {
            explained(ui, "Rest", "The level that it returns to, before Rest edges.", |ui| {
                fields::slider(ui, "Rest", &mut dynamic.rest, dynamic.range)
            });
            range(ui, &mut dynamic.range, "The value never leaves these limits.");
            decay(ui, &mut dynamic.decay, dynamic.range, dynamic.rest);
            hold(ui, &mut dynamic.hold);
            explained(ui, "Pace", "A node whose value multiplies the speed of its decay.", |ui| {
                fields::pick_or_none(ui, "Pace", &mut dynamic.pace, rules::readable(graph));
            });
            merge::of_node(ui, &mut dynamic.merge);
        }
        Body::Sentiment(sentiment) => {
            range(ui, &mut sentiment.range, "The limits of each feeling. They include 0.");
            decay(ui, &mut sentiment.decay, sentiment.range, 0.0);
            hold(ui, &mut sentiment.hold);
            explained(ui, "Over", "Its value is the sum of the feelings toward these.", |ui| {
                fields::variant(
                    ui,
                    "Over",
                    &mut sentiment.over,
                    [("Those near", Over::Near), ("All it knows", Over::All)],
                );
            });
            explained(ui, "Learns per", "By tags, what one subject teaches holds for all with the same tags.", |ui| {
                fields::variant(
                    ui,
                    "Learns per",
                    &mut sentiment.per,
                    [("Subject", Per::Subject), ("Set of tags", Per::Tags)],
                );
            });
            explained(ui, "Capacity", "Learning about more subjects than this forgets the faintest.", |ui| {
                fields::limit(ui, "Capacity", &mut sentiment.capacity, "subjects");
            });
            merge::of_node(ui, &mut sentiment.merge);
        }
        Body::Formula(fields) => {
            formula_field::field(ui, "Formula", &mut fields.is, graph, Scope::Node);
            help(ui, "Type to see nodes and functions; Tab takes one.");
            let mut limited = fields.range.is_some();
            if ui.checkbox(&mut limited, "Limit the result").changed() {
                fields.range = limited.then_some(Range::UNIT);
            }
            if let Some(limits) = &mut fields.range {
                range(ui, limits, "A result outside these limits is cut to them.");
            }
        }
        Body::Stimulus(stimulus) => conditions(ui, graph, &mut stimulus.requires),
        _ => {}
    }
}

fn range(ui: &mut Ui, range: &mut Range, sentence: &str) {
    explained(ui, "Range", sentence, |ui| fields::ends(ui, "Range", &mut range.low, &mut range.high));
}

fn decay(ui: &mut Ui, decay: &mut Decay, range: Range, rest: f64) {
    let peak = if range.high - rest >= rest - range.low { range.high } else { range.low };
    let distance = (peak - rest).abs().max(POSITIVE.low);
    // Changing the sort keeps the time in which half of a peak goes.
    let half_time = match *decay {
        Decay::HalfLife(seconds) => seconds,
        Decay::Linear(rate) => distance / 2.0 / rate,
        _ => 10.0,
    };
    let tidy = |number: f64| POSITIVE.clamp(short_number(number).parse().unwrap_or(number));
    let sorts = [
        ("Half-life", Decay::HalfLife(tidy(half_time))),
        ("Linear", Decay::Linear(tidy(distance / 2.0 / half_time))),
        ("Never", Decay::Never),
    ];
    row(ui, "Decay", "How it returns to rest.", |ui| fields::variant(ui, "Decay", decay, sorts));
    match decay {
        Decay::HalfLife(seconds) => explained(ui, "Half-life", "Half of the way back to rest takes this long.", |ui| {
            fields::seconds(ui, "Half-life", seconds, POSITIVE);
        }),
        Decay::Linear(rate) => explained(ui, "Rate", "It moves toward rest at this steady pace.", |ui| {
            fields::number(ui, "Rate", rate, *rate * 2.0, POSITIVE);
            ui.weak("a second");
        }),
        _ => return help(ui, "It stays where it is pushed."),
    }
    let shown = tidy(half_time * if matches!(decay, Decay::Linear(_)) { 2.5 } else { 5.0 });
    #[expect(clippy::disallowed_methods, reason = "a picture need not be the same to the last bit everywhere")]
    let left = |time: f64| match decay {
        Decay::Linear(_) => (1.0 - time / half_time / 2.0).max(0.0),
        _ => (-time / half_time).exp2(),
    };
    let diagram = Diagram::new(ui, 84.0, "seconds after a peak", Range::new(0.0, shown), range);
    diagram.graph_of(|time| rest + (peak - rest) * left(time), Palette::of(ui).accent);
}

fn conditions(ui: &mut Ui, graph: &Graph, conditions: &mut Vec<Condition>) {
    help(ui, "The event is refused unless all of these hold. A name reads the actor; target.Name reads the target.");
    let mut count = 0;
    conditions.retain_mut(|condition| {
        count += 1;
        formula_field::field(ui, &format!("Condition {count}"), &mut condition.that, graph, Scope::Condition);
        fields::removable(ui, &format!("condition {count}"), |ui| {
            fields::line(ui, "What to tell the player if not", &mut condition.reason, ui.available_width())
                .accessible_name(format!("Reason {count}"));
        })
    });
    if ui.button("Add a condition").clicked() {
        conditions.push(Condition::new("1 > 0", ""));
    }
}
