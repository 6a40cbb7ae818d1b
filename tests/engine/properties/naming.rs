//! Naming a part of a score, a condition, a `when`, an `only` or an appraisal in a Formula changes no result.
//!
//! The exception is a part that reads another mind, which a node does from the end of the last tick.

use super::{
    cases::{Outcome, Stop, check},
    probes::{Part, probes},
    social_play,
    variation::{Dice, bodies, formulas, is_of_event, without_draws},
};
use crate::{
    calls::Call,
    plays::{Move, Play},
    random::{Action, CHARACTERS},
    reference::Reference,
};
use affectgraph::graph::{Body, Graph, Node, NodeKind};
use proptest::strategy::Strategy;
use std::{cell::RefCell, collections::BTreeMap, ops::Range};

/// The words that only a condition, an appraisal or an option that recalls can use.
const OF_EVENTS: &str = "actor target other stimulus event items victims rival heard teller record";

fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_letter(letter))
}

/// The whole text, each call, and each group in brackets.
fn parts(text: &str) -> Vec<Range<usize>> {
    let (mut open, mut parts) = (Vec::new(), Vec::new());
    for (at, letter) in text.char_indices() {
        match letter {
            '(' => open.push(text[..at].trim_end_matches(is_letter).len()),
            ')' => parts.push(open.pop().unwrap()..at + 1),
            _ => {}
        }
    }
    parts.push(0..text.len());
    parts
}

fn reads_a_mind(text: &str) -> bool {
    text.split('.').skip(1).any(|rest| rest.starts_with(char::is_uppercase))
}

/// The graph with a part of each such formula moved into a node of its own, and the kinds of place that they left.
fn with_names(graph: &Graph, dice: &mut Dice) -> (Graph, Vec<&'static str>) {
    let (mut edited, mut named, reference) = (graph.clone(), Vec::new(), Reference::new(graph, 1.0));
    formulas(&mut edited, |node, text| {
        let place = match node.map(|name| (graph.kind(name).unwrap(), is_of_event(graph, name))) {
            Some((NodeKind::Choice, _)) if text.contains(|letter| !is_letter(letter)) => "a score",
            Some((NodeKind::Stimulus, _)) => "a condition or a when",
            Some((NodeKind::Formula, true)) => "an appraisal",
            None => "an only",
            _ => return,
        };
        let span = dice.one_of(&parts(text));
        let mut part = text[span.clone()].to_owned();
        if matches!(place, "a score" | "a condition or a when") {
            part = part.replace("target", "it");
        }
        if words(&part).any(|word| OF_EVENTS.split(' ').any(|it| it == word) || is_of_event(graph, word))
            || reads_a_mind(&part)
        {
            // An appraisal is 0 in an event that does not reach it, so the part has to be reached as the whole is.
            let Some(name) = node.filter(|_| place == "an appraisal") else { return };
            part = format!("{part} + 0 * ({})", reference.stimuli_reaching(name).join(" + "));
        }
        let name = format!("Part{}", named.len());
        text.replace_range(span, &name);
        named.push((node.map(str::to_owned), name, part, place));
    });
    // Appraisals push in the order of the file, so each part goes just before its whole.
    let mut result = Graph::new();
    (result.named, result.archetypes) = (graph.named.clone(), graph.archetypes.clone());
    for whole in edited.names().map(Some).chain([None]) {
        for (_, name, part, _) in named.iter().filter(|it| it.0.as_deref() == whole) {
            let mut node = Node::new(NodeKind::Formula);
            let Body::Formula(formula) = &mut node.body else { unreachable!() };
            formula.is.clone_from(part);
            result.add_node(name, node).unwrap();
        }
        whole.inspect(|name| result.add_node(name, edited.node(name).unwrap().clone()).unwrap());
    }
    edited.edges().for_each(|link| _ = result.add_edge(link.from, link.to, link.edge.clone()));
    (result, named.into_iter().map(|it| it.3).collect())
}

fn holds(play: &Play, places: &RefCell<BTreeMap<&str, u32>>) -> Outcome {
    let (graph, left) = with_names(&play.graph, &mut Dice::new(play.seed));
    let (mut plain, mut named) = (play.start(), Play { graph, ..play.clone() }.start());
    let probes = probes(&play.graph);
    for next in &play.moves {
        next.apply(&mut plain);
        next.apply(&mut named);
        for probe in probes.iter().filter(|probe| !matches!(probe.part, Part::Toward(_) | Part::StateToward(_))) {
            let (found, expected) = (probe.of_world(&named), probe.of_world(&plain));
            // A node rounds its result to an `f32`.
            if (found - expected).abs() > 1e-4 * probe.span.max(expected.abs()) {
                let parts = named.program().graph().nodes().filter(|(name, _)| name.starts_with("Part"));
                let parts: Vec<_> = parts.map(|(_, node)| &node.body).collect();
                let tick = plain.ticks();
                let shown = if parts.len() < 6 { format!("{parts:?}") } else { format!("{} parts", parts.len()) };
                return Err(Stop::Wrong(format!(
                    "{probe} at tick {tick} is {found} with {shown} named, and was {expected}"
                )));
            }
        }
    }
    left.into_iter().for_each(|place| *places.borrow_mut().entry(place).or_default() += 1);
    Ok(())
}

#[test]
fn naming_a_part_of_a_formula_changes_no_result() {
    let plays = social_play().prop_map(|mut play| {
        // A draw depends on where it is written.
        without_draws(&mut play.graph);
        // A condition knows none of the nodes of an actor who has no mind, whatever they would read.
        for next in &mut play.moves {
            if let Move::Act(Action::Event { actor, .. }) | Move::Call(Call::Mention(Action::Event { actor, .. })) =
                next
            {
                *actor = Some(actor.unwrap_or(0) % CHARACTERS);
            }
        }
        bodies(&mut play.graph, |_, body| match body {
            Body::Stimulus(it) if it.when.is_some() => it.requires.clear(),
            _ => {}
        });
        play
    });
    let places = RefCell::default();
    check(10, 1.0, plays, |play| holds(play, &places));
    println!("Parts that were named in each place: {:?}", places.borrow());
    assert_eq!(places.borrow().len(), 4);
}
