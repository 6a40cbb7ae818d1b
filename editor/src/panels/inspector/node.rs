//! The form of one node.

use super::{edge, lines, toward};
use crate::{
    document::is_feeling,
    nodes::{self, kind::Form, kind_icon},
    prelude::*,
};
use affectgraph::graph::Over;

pub fn show(ui: &mut Ui, view: &View, actions: &mut Actions, name: &str) {
    let graph = view.graph;
    let Some(original) = graph.node(name) else { return };
    let mut node = original.clone();
    ui.scope(|ui| offer_old_name(ui, view, actions, name, original));
    explained(ui, "Kind", nodes::of(node.kind()).help, |ui| {
        kind_icon(ui, node.kind());
        fields::menu(ui, "Kind", node.kind().name(), |ui| {
            for &kind in NodeKind::ALL {
                let item = ui.selectable_label(kind == node.kind(), kind.name()).on_hover_text(nodes::of(kind).help);
                if item.clicked() && kind != node.kind() {
                    node = nodes::converted(graph, name, original, kind);
                }
            }
        });
    });
    let description = egui::TextEdit::multiline(&mut node.description).hint_text("Description");
    ui.add(description.desired_rows(1).desired_width(f32::INFINITY)).accessible_name("Description");
    ui.scope(|ui| current_value(ui, view, actions, name, original));
    ui.scope(|ui| reasons(ui, view, name, original));
    ui.scope(|ui| toward::show(ui, view, actions, name, original));
    ui.scope(|ui| appraisal(ui, view, actions, name));
    let mut form = Form { view, actions, name, original, renamed_state: None };
    (nodes::of(node.kind()).form)(ui, &mut form, &mut node.body);
    let renamed_state = form.renamed_state;
    ui.scope(|ui| lines::show(ui, graph, name, &mut node));
    edge::lists(ui, view, actions, name);
    section(ui, "Meta");
    help(ui, "Free text for the game, such as an icon or a translation key.");
    meta_table(ui, "meta", &mut node.meta);
    earlier_names(ui, &mut node.was);
    section(ui, "Tuning");
    ui.checkbox(&mut node.locked, "Locked");
    help(ui, "Tuning leaves a locked node's value, decay and thresholds alone.");
    if node != *original {
        let name = name.to_owned();
        actions.edit(&format!("editing {name}"), move |draft| {
            if let Some(stored) = draft.graph_mut().node_mut(&name) {
                *stored = node;
            }
            if let Some((old, new)) = renamed_state {
                nodes::rename_state_everywhere(draft, &name, &old, &new);
            }
        });
    }
}

/// Shows the node's present value for the chosen character.
fn current_value(ui: &mut Ui, view: &View, actions: &mut Actions, name: &str, node: &Node) {
    let who = view.sim.character_name().to_owned();
    if who.is_empty() {
        return;
    }
    let subject = view.sim.subject_for(name);
    section(ui, &format!("{}, now", toward_text(&who, subject)));
    if node.kind() == NodeKind::Stimulus {
        let refusal = view.refusal(name);
        let fire =
            ui.add_enabled_ui(refusal.is_none(), |ui| ui.add_sized([ui.available_width(), 24.0], Button::new("Fire")));
        actions.on_click(fire.inner.on_hover_text("Adds this event to the timeline"), Action::Fire(name.to_owned()));
        let in_game = view.sim.game.as_ref().map(|game| game.event_setup.actor.as_ref().map(|actor| &*actor.name));
        let actor = in_game.unwrap_or(view.actor).unwrap_or("no one");
        help(ui, &refusal.map_or_else(|| format!("From {actor} to {who}."), |reason| format!("Refused: {reason}")));
    } else if let Some(absence) = view.sim.absence(&who).filter(|_| view.sim.game.is_none()) {
        help(ui, &(absence + "."));
    } else if let Some(text) = subject.and_then(|subject| view.sim.text_toward(name, subject)) {
        let own = view.sim.state_text(name).or_else(|| Some(value_text(view.sim.value(name)?, node.range())));
        let own = format!("{} {}", own.unwrap_or_default(), total_text(node));
        ui.horizontal(|ui| {
            let value = ui.heading(&text);
            value.widget_info(|| {
                WidgetInfo::labeled(egui::Role::Label, true, format!("{} is {text}", toward_text(name, subject)))
            });
            ui.add(Label::new(RichText::new(own).small().weak()).truncate());
        });
    } else if let Some(state) = view.sim.state_text(name) {
        ui.add(egui::Label::new(egui::RichText::new(state).heading()).truncate());
        if node.choice().is_some() {
            let tip = "See every option's score for every subject";
            actions.button(ui, "Ask why", tip, Action::ShowSideTab(SideTab::Why));
        }
    } else if let Some(value) = view.sim.value(name) {
        match node.range().filter(|_| view.graph.is_settable(name)) {
            Some(range) => {
                let mut value = rounded(value.into(), range);
                if ui.horizontal(|ui| fields::slider(ui, "Value now", &mut value, range)).inner {
                    actions.push(Action::SetValue(name.to_owned(), value));
                }
            }
            None => drop(ui.horizontal(|ui| {
                ui.heading(value_text(value, node.range()));
                if is_feeling(view.graph, name) {
                    ui.add(Label::new(RichText::new(total_text(node)).small().weak()).truncate());
                }
            })),
        }
    } else {
        help(ui, "It runs once the graph has no errors.");
    }
}

/// The box keeps its height, so that the fields below hold still as reasons come and go.
fn reasons(ui: &mut Ui, view: &View, name: &str, node: &Node) {
    const HEIGHT: f32 = 68.0;
    if !view.sim.is_directed(name) || !node.kind().has_number() {
        return;
    }
    let (palette, reasons) = (Palette::of(ui), view.sim.reasons(name).unwrap_or_default());
    let frame = egui::Frame::new().fill(palette.canvas).stroke((1.0, palette.line)).corner_radius(4).inner_margin(6);
    let shown = frame.show(ui, |ui| {
        let list = ScrollArea::vertical().id_salt("reasons").max_height(HEIGHT).min_scrolled_height(HEIGHT);
        list.auto_shrink(false).show(ui, |ui| crate::panels::reasons::show(ui, view, name, &reasons));
    });
    shown.response.on_hover_text("Its reasons, as a game would list them in a tooltip");
}

/// Whose values make the total of a Sentiment, or of a Formula about someone.
fn total_text(node: &Node) -> &'static str {
    match &node.body {
        Body::Sentiment(sentiment) if sentiment.over == Over::All => "in total, over all it knows",
        Body::Formula(formula) if formula.over.iter().any(|over| over.node().is_some()) => {
            "in total, over those it knows"
        }
        Body::Memory(_) => "in total",
        Body::Label(_) => "is its own state",
        _ => "in total, over those near",
    }
}

/// If the node is an appraisal, lists the stimuli that run it.
fn appraisal(ui: &mut Ui, view: &View, actions: &mut Actions, name: &str) {
    const MOST_LISTED: usize = 12;
    let graph = view.graph;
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
            actions.on_click(link.on_hover_text("Go to this Stimulus"), Action::GoTo(Selection::node(stimulus)));
        }
    });
    if stimuli.len() > MOST_LISTED {
        help(ui, &format!("And {} more.", stimuli.len() - MOST_LISTED));
    }
}

/// After a rename, offers to remember the old name, by which saves and recordings hold the node.
fn offer_old_name(ui: &mut Ui, view: &View, actions: &mut Actions, name: &str, node: &Node) {
    let is_due = |(renamed, old): &&(String, String)| renamed == name && old != name && !node.was.contains(old);
    let Some((_, old)) = view.renamed.filter(is_due) else { return };
    let tint = Palette::of(ui).accent.gamma_multiply(0.12);
    callout(ui, tint, |ui| {
        ui.label(format!(
            "Saves and recordings hold this node as {old}. They lose its value unless it remembers that."
        ));
        actions.on_click(ui.add(Button::new(format!("Remember {old}")).truncate()), Action::RememberOldName);
    });
}

fn earlier_names(ui: &mut Ui, was: &mut Vec<String>) {
    section(ui, "Earlier names");
    help(ui, "What a save or a recording holds under one of these goes to this node.");
    ui.scope(|ui| fields::removable_names(ui, "earlier name", was));
    let field = NameField { hint: "Type a name, then Enter", ..NameField::new("New earlier name", "") };
    field.show_checked(ui, ui.available_width(), |typed| {
        if was.iter().any(|old| old == typed) {
            return Err("it is listed already".into());
        }
        was.push(typed.to_owned());
        Ok(())
    });
}
