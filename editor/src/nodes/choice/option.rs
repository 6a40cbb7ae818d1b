//! The settings of one option: its subjects, what it recalls, what it performs and with which details, and its limits.

use crate::{
    document::{Scope, lasting_subjects, lines::RECORD_SUBJECTS},
    nodes::shared_fields,
    prelude::*,
    text::FOR_EVER,
};
use affectgraph::graph::{Among, ChoiceOption, Detail};

/// What the folded settings hold, in a line that fits the panel.
pub(super) fn summary(option: &ChoiceOption) -> String {
    let among = match &option.among {
        Among::Nobody => "No subject".into(),
        Among::Picked(choice) => format!("Toward the subject of {choice}"),
        among => format!("Toward {}", shared_fields::among_text(among).to_lowercase()),
    };
    let length = match option.lasts {
        FOR_EVER.. => "for ever".into(),
        lasts if lasts > 0.0 => format!("for {}", duration_text(lasts)),
        _ => "while it wins".into(),
    };
    let limited = option.cooldown > 0.0 || option.max_in_a_row > 0 || option.exclusive;
    let performs = if option.perform.is_some() { ", performs" } else { "" };
    let recalls = if option.retell { ", retells" } else { option.recall.as_ref().map_or("", |_| ", recalls") };
    format!("{among}, {length}{recalls}{performs}{}", if limited { ", has limits" } else { "" })
}

/// What its score and its details can name.
pub(super) fn scope(option: &ChoiceOption) -> Scope {
    if option.recall.is_some() { Scope::Recall } else { Scope::Score }
}

pub(super) fn settings(ui: &mut Ui, view: &View, own: &str, state: &str, option: &mut ChoiceOption) {
    let (graph, had_subject, performed) = (view.graph, option.among != Among::Nobody, option.perform.clone());
    shared_fields::among(ui, graph, own, state, &option.score, &mut option.among);
    option.retell &= !(had_subject && option.among == Among::Nobody);
    ui.scope(|ui| recall(ui, graph, state, option));
    row(ui, "Performs", "A Stimulus that is sent to the subject when this is picked.", |ui| {
        let stimuli = nodes_of(graph, NodeKind::Stimulus);
        fields::pick_or(ui, &format!("Stimulus of {state}"), "Nothing", &mut option.perform, stimuli);
    });
    let stimulus = option.perform.as_ref().and_then(|name| graph.node(name));
    if option.perform != performed {
        fit_details(option, stimulus);
    }
    ui.scope(|ui| details(ui, view, state, stimulus, option));
    // A flag is cleared when the edit removes the setting that it depends on.
    option.exclusive &= !(had_subject && option.among == Among::Nobody);
    option.witnessed &= !(performed.is_some() && option.perform.is_none());
    if option.perform.is_some() || option.witnessed {
        ui.checkbox(&mut option.witnessed, "Those nearby witness it").accessible_name(format!("{state} is witnessed"));
    }
    if option.among != Among::Nobody || option.exclusive {
        ui.checkbox(&mut option.exclusive, "It keeps its subject from others")
            .accessible_name(format!("{state} is exclusive"));
    }
    explained(
        ui,
        "Lasts",
        "At 0 it is a goal, kept while it wins. Type “for ever” for a pick that is never taken back.",
        |ui| {
            fields::seconds(ui, &format!("{state} lasts"), &mut option.lasts, NOT_NEGATIVE);
        },
    );
    row(ui, "Cooldown", "It cannot be picked for this long after it ends.", |ui| {
        fields::seconds(ui, &format!("Cooldown of {state}"), &mut option.cooldown, NOT_NEGATIVE);
    });
    row(ui, "Repeats", "How often in a row it may be picked toward one subject.", |ui| {
        fields::limit(ui, &format!("Repeats of {state}"), &mut option.max_in_a_row, "in a row");
    });
}

fn recall(ui: &mut Ui, graph: &Graph, state: &str, option: &mut ChoiceOption) {
    let recalled = option.recall.is_some();
    row(
        ui,
        "Recalls",
        "It is scored once for each record of this Memory, which its score reads as “record”.",
        |ui| {
            let memories = nodes_of(graph, NodeKind::Memory);
            fields::pick_or(ui, &format!("Memory of {state}"), "No Memory", &mut option.recall, memories);
        },
    );
    option.retell &= !(recalled && option.recall.is_none());
    if option.recall.is_some() || option.retell {
        let tip = "The subject feels the record's event as a witness, unless they know of it already.";
        let retell = ui.checkbox(&mut option.retell, "It tells its subject of the event").on_hover_text(tip);
        if retell.accessible_name(format!("{state} retells")).changed()
            && option.retell
            && option.among == Among::Nobody
        {
            option.among = Among::Near;
        }
    }
}

/// Drops the details that the Stimulus does not ask for, and supplies those that it cannot do without.
pub fn fit_details(option: &mut ChoiceOption, stimulus: Option<&Node>) {
    let asked = || stimulus.into_iter().flat_map(Node::details);
    option.with.retain(|given, _| asked().any(|(name, _)| name == given));
    for (name, kind) in asked() {
        let first = match kind {
            _ if option.with.get(name).is_some() => continue,
            Detail::Subject if option.among == Among::Nobody => "self",
            Detail::Subject => "it",
            Detail::Number(None) => "1",
            _ => continue,
        };
        option.with.insert(name, first.to_owned());
    }
}

/// A row for each detail of what the option performs.
fn details(ui: &mut Ui, view: &View, state: &str, stimulus: Option<&Node>, option: &mut ChoiceOption) {
    let asked = || stimulus.into_iter().flat_map(Node::details);
    for (name, kind) in asked() {
        let (field, old) = (format!("Detail {name} of {state}"), option.with.get(name).cloned());
        let (scope, it) = (scope(option), (option.among != Among::Nobody).then_some("it"));
        let of_record = RECORD_SUBJECTS.into_iter().filter(|_| scope == Scope::Recall);
        let subjects = it.into_iter().chain(of_record).chain(lasting_subjects(view.graph));
        let (mut given, mut text) = (old.clone(), old.clone().unwrap_or_default());
        let tip = format!("What the event gives as {name}. The option is closed while a subject is missing.");
        row(ui, &format!("with {name}"), &tip, |ui| match kind {
            Detail::Number(usual) => {
                let hint = usual.map_or("A formula".into(), |usual| format!("{}, as usual", short_number(usual)));
                formula_field::short_field(ui, &field, &mut text, &hint, view, (scope, it.is_some()));
                given = Some(text).filter(|text| !text.is_empty());
            }
            Detail::Subject => given = fields::choose(ui, &field, &text, subjects).map(str::to_owned).or(old.clone()),
            _ => _ = fields::pick_or(ui, &field, "Nobody", &mut given, subjects),
        });
        if given != old.filter(|old| !old.is_empty()) {
            match given {
                Some(text) => option.with.insert(name, text),
                None => option.with.remove(name),
            };
        }
    }
    option.with.retain(|given, _| {
        let unasked = |ui: &mut Ui| _ = ui.add(Label::new(format!("{given} is not asked for")).truncate());
        asked().any(|(name, _)| name == given) || removable(ui, &format!("detail {given} of {state}"), unasked)
    });
}
