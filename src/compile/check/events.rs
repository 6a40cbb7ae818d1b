//! Checks details, merge rules, and the edges that act in an event.

use super::subjects::Use;
use crate::{
    compile::{
        appraisal::Appraisals,
        subjects::{SubjectName, SubjectNames},
    },
    diagnostic::{Place, Report, quoted},
    graph::{
        Among, Body, Detail, EdgeKind, Graph, Link, Merge, NodeKind, Stimulus, Table,
        formula::{self, Expr},
        spell_in_formula,
    },
    limits,
};

pub(crate) fn events(graph: &Graph, appraisals: &Appraisals, subjects: &SubjectNames, report: &mut Report) {
    if let Some(excess) = &appraisals.excess {
        let message = format!("stimuli and the appraisals that they reach make more than {excess}");
        report.error(Place::root().key("nodes"), message, "give fewer stimuli the details that appraisals read");
        // Some appraisals were not found, so their every use would be one more fault.
        return report.close();
    }
    for (name, node) in graph.nodes() {
        if node.details().filter(|(_, kind)| **kind == Detail::Subjects).count() > limits::SUBJECT_LISTS {
            let message = format!("this Stimulus has more than {} Subjects details", limits::SUBJECT_LISTS);
            report.error(Place::node(name).key("details"), message, "split it into several stimuli");
        }
        for (detail, kind) in node.details() {
            check_detail(detail, *kind, &subjects.details, &Place::node(name).key("details").key(detail), report);
        }
        if let Body::Stimulus(stimulus) = &node.body {
            trigger(graph, stimulus, &Place::node(name), report);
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
            edge(graph, link, (from, to), appraisals, subjects, report);
        }
    }
}

fn trigger(graph: &Graph, stimulus: &Stimulus, place: &Place, report: &mut Report) {
    super::subjects::among(graph, &stimulus.among, place.key("among"), report);
    if stimulus.when.is_none() {
        if stimulus.among != Among::Nobody {
            report.error(
                place.key("among"),
                "`among` says for whom `when` is tested",
                "add a `when`, or remove `among`",
            );
        }
        return;
    }
    for (name, _) in stimulus.details.iter().filter(|(_, kind)| matches!(kind, Detail::Subject | Detail::Number(None)))
    {
        let message = format!("an event that starts itself has nobody to give it the detail {}", quoted(name));
        let help = "remove the detail, or give a Number a default; the subject of `among` is the event's actor";
        report.error(place.key("details").key(name), message, help);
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
            Expr::Read(_)
            | Expr::Table { .. }
            | Expr::Detail(_)
            | Expr::Party(..)
            | Expr::Tagged(..)
            | Expr::Same(_)
            | Expr::Random(_) => {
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
    subjects: &SubjectNames,
    report: &mut Report,
) {
    let (edge, field) = (link.edge, |field: &str| Place::edge(link.index).key(field));
    let appraised = appraisals.has(graph, link.from);
    if appraised && edge.kind != EdgeKind::Push && to != NodeKind::Formula {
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
    let acts_in_event = pushes_once || matches!(edge.kind, EdgeKind::Imprint | EdgeKind::Relay);
    if edge.only.is_some() && !acts_in_event {
        let message = "only an event's Push, a Relay or an Imprint has `only`";
        report.error(field("only"), message, "multiply by the test in a Formula, and lead the edge from that");
    }
    match &edge.merge {
        Some(Merge::Set) if to == NodeKind::Memory => {
            let help =
                "to forget, write merge: Scale with a weight of 0; to replace a record, give the Memory stack: 1";
            report.error(field("merge"), "a Memory's value is made of its records, so it cannot be Set", help)
        }
        Some(rule) if to == NodeKind::Memory && *rule != Merge::Scale => {
            let message = "a Memory keeps each push as a record, and merges none";
            report.error(field("merge"), message, "remove it, or use `stack` or Scale")
        }
        Some(rule) if acts_in_event => merge(rule, || field("merge"), report),
        Some(_) => {
            report.error(field("merge"), "only what an event pushes is merged", "remove it: a steady push always adds")
        }
        None => {}
    }
    let Some(about) = edge.about.as_deref() else { return };
    if !(pushes_once && to.has_subjects()) {
        report.error(field("about"), "only an event's Push into a Sentiment or a Memory is about someone", "remove it");
    } else if subjects.resolve(about) == Some(SubjectName::All) {
        if !edge.merge.as_ref().or_else(|| graph.node(link.to)?.merge()).is_some_and(Merge::replaces) {
            let help = "add merge: Scale or merge: Set, or name one subject";
            report.error(field("about"), "only Set and Scale can act on all subjects", help);
        }
    } else if let Some(SubjectName::Detail(..)) = Use::Appraisal.subject(about, subjects, field("about"), report)
        && !appraised
        && graph.node(link.from).is_some_and(|node| node.details().all(|(name, _)| name != about))
    {
        let message = format!("{} has no detail {}", quoted(link.from), quoted(about));
        report.error(field("about"), message, "add it to that Stimulus's `details`");
    }
}
