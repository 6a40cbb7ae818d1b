//! Checks details, merge rules, and the edges that act in an event.

use crate::{
    compile::appraisal::{Appraisals, details},
    diagnostic::{Place, Report, quoted},
    graph::{
        Detail, EdgeKind, Graph, Link, Merge, NodeKind, Table,
        formula::{self, Expr},
        spell_in_formula,
    },
    limits,
};

pub(crate) fn events(graph: &Graph, appraisals: &Appraisals, report: &mut Report) {
    if let Some(excess) = &appraisals.excess {
        let message = format!("stimuli and the appraisals that they reach make more than {excess}");
        report.error(Place::root().key("nodes"), message, "give fewer stimuli the details that appraisals read");
        // Some appraisals were not found, so their every use would be one more fault.
        return report.close();
    }
    let all = details(graph);
    for (name, node) in graph.nodes() {
        if node.details().filter(|(_, kind)| **kind == Detail::Subjects).count() > limits::SUBJECT_LISTS {
            let message = format!("this Stimulus has more than {} Subjects details", limits::SUBJECT_LISTS);
            report.error(Place::node(name).key("details"), message, "split it into several stimuli");
        }
        for (detail, kind) in node.details() {
            check_detail(detail, *kind, &all, &Place::node(name).key("details").key(detail), report);
        }
        node.merge().into_iter().for_each(|rule| merge(rule, || Place::node(name).key("merge"), report));
        if !node.kind().is_computed()
            && let Some(input) = node.reads().iter().find(|input| appraisals.has(graph, input))
        {
            let (input, kind) = (quoted(input), node.kind().with_article());
            let message = format!("{input} is worked out only during an event, so {kind} cannot read it");
            report.error(Place::node(name), message, "push an Emotion or a Memory from it, and read that");
        }
    }
    for link in graph.edges() {
        if let (Some(from), Some(to)) = (graph.kind(link.from), graph.kind(link.to)) {
            edge(graph, link, (from, to), appraisals, &all, report);
        }
    }
}

fn check_detail(name: &str, kind: Detail, all: &Table<Detail>, place: &Place, report: &mut Report) {
    if name.len() > limits::NAME_BYTES {
        super::name(name, || place.name(), report);
    } else if spell_in_formula(name) != name || Detail::is_reserved(name) {
        let message = format!("{} cannot name a detail", quoted(name));
        report.error(place.name(), message, "use one plain word of your own, such as goal");
    }
    if all.get(name).is_some_and(|first| std::mem::discriminant(first) != std::mem::discriminant(&kind)) {
        let message = format!("another Stimulus has {} as a different kind of detail", quoted(name));
        report.error(place.clone(), message, "give it the same kind everywhere, or another name here");
    }
    if let Detail::Number(Some(usual)) = kind {
        report.number(|| place.clone(), usual);
    }
}

fn merge(rule: &Merge, place: impl Fn() -> Place, report: &mut Report) {
    let Merge::Formula(text) = rule else { return };
    match formula::parse(text) {
        Err(fault) => report.error(place(), fault.message, fault.help),
        Ok(expr) => expr.walk(&mut |expr| match expr {
            Expr::Read(name) if name.is_plain() && ["old", "new"].contains(&name.word.text.as_str()) => {}
            Expr::Read(_) | Expr::Table { .. } | Expr::Detail(_) | Expr::Party(..) => {
                let help = "work out anything else in the Formula that pushes";
                report.error(place(), "a merge formula reads only `old` and `new`", help);
            }
            _ => {}
        }),
    }
}

fn edge(
    graph: &Graph,
    link: Link,
    (from, to): (NodeKind, NodeKind),
    appraisals: &Appraisals,
    all: &Table<Detail>,
    report: &mut Report,
) {
    let (edge, field) = (link.edge, |field: &str| Place::edge(link.index).key(field));
    let appraised = appraisals.has(graph, link.from);
    if appraised && edge.kind != EdgeKind::Push {
        let message = format!("{} is worked out only during an event, so it can only Push", quoted(link.from));
        report.error(Place::edge(link.index), message, "multiply by it in the Formula that pushes");
    }
    let pushes_once = edge.kind == EdgeKind::Push && (appraised || from == NodeKind::Stimulus);
    if to == NodeKind::Trait && edge.kind != EdgeKind::Rest && edge.kind.refusal(from, to).is_none() {
        if !graph.is_settable(link.to) {
            let message = format!("{} is computed from other traits, so it cannot drift", quoted(link.to));
            report.error(Place::edge(link.index), message, "push one of the traits that it is computed from");
        } else if edge.kind == EdgeKind::Push && !pushes_once {
            let message = format!("only an event moves a Trait, and {} reads none", quoted(link.from));
            report.error(Place::edge(link.index), message, "make it an appraisal: multiply by a Stimulus");
        }
    }
    if edge.on.is_some() && !pushes_once {
        let message = "only a Push from a Stimulus or an appraisal has `on`";
        report.error(field("on"), message, "remove it: other edges act within one mind");
    }
    match &edge.merge {
        Some(_) if to == NodeKind::Memory => {
            let message = "a Memory keeps each push as a record, and merges none";
            report.error(field("merge"), message, "remove it, or use `stack`")
        }
        Some(rule) if pushes_once || matches!(edge.kind, EdgeKind::Imprint | EdgeKind::Relay) => {
            merge(rule, || field("merge"), report)
        }
        Some(_) => {
            report.error(field("merge"), "only what an event pushes is merged", "remove it: a steady push always adds")
        }
        None => {}
    }
    let Some(about) = edge.about.as_deref() else { return };
    if !(pushes_once && to.has_subjects()) {
        report.error(field("about"), "only an event's Push into a Sentiment or a Memory is about someone", "remove it");
    } else if super::event_subject(about, all, field("about"), report)
        && !appraised
        && all.get(about).is_some()
        && graph.node(link.from).is_some_and(|node| node.details().all(|(name, _)| name != about))
    {
        let message = format!("{} has no detail {}", quoted(link.from), quoted(about));
        report.error(field("about"), message, "add it to that Stimulus's `details`");
    }
}
