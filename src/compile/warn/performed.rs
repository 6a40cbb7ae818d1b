//! Warns of a Choice that performs an event which, without its lists of subjects, does nothing.

use crate::{
    compile::appraisal::Appraisals,
    diagnostic::{Place, Report, quoted},
    graph::{Detail, Graph, Link, formula},
};
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) fn ineffective_events(graph: &Graph, appraisals: &Appraisals, report: &mut Report) {
    let mut needs = FxHashMap::default();
    for (name, node) in graph.nodes() {
        for (state, option) in node.choice().into_iter().flat_map(|choice| choice.options.iter()) {
            let Some(stimulus) = option.perform.as_deref() else { continue };
            if let Some(list) = needs.entry(stimulus).or_insert_with(|| needed_list(graph, appraisals, stimulus))
                && option.with.get(list).is_none()
            {
                let [stimulus, detail] = [stimulus, list].map(quoted);
                let message = format!("{stimulus} acts only on the subjects in {detail}, and this option gives none");
                let place = Place::node(name).key("options").key(state).key("perform");
                report.warning(place, message, format!("give it one, as in with: {{\"{list}\": \"it\"}}"));
            }
        }
    }
}

/// A `Subjects` detail of the Stimulus, if each of its pushes needs a subject from one.
fn needed_list<'a>(graph: &'a Graph, appraisals: &Appraisals, stimulus: &str) -> Option<&'a str> {
    let lists = graph.node(stimulus)?.details().filter(|(_, kind)| **kind == Detail::Subjects);
    let lists: Vec<&str> = lists.map(|(name, _)| name).collect();
    let first = *lists.first()?;
    let reached = appraisals.of_stimulus.get(&graph.position(stimulus)?).into_iter().flatten();
    let reached = reached.filter_map(|position| graph.node_at(*position));
    let (mut readers, mut waiting) = (FxHashMap::<String, Vec<&str>>::default(), Vec::new());
    for (name, node) in reached.clone() {
        node.reads().into_iter().for_each(|input| readers.entry(input).or_default().push(name));
        if node.formulas().into_iter().flat_map(formula::details).any(|detail| lists.contains(&detail.as_str())) {
            waiting.push(name);
        }
    }
    let mut listed = FxHashSet::default();
    while let Some(name) = waiting.pop() {
        if listed.insert(name) {
            waiting.extend(readers.get(name).into_iter().flatten());
        }
    }
    let sources = reached.map(|(name, _)| name).chain([stimulus]);
    let pushes: Vec<Link> = sources.flat_map(|name| graph.edges_from(name)).collect();
    let needs_list =
        |link: &Link| listed.contains(link.from) || link.edge.about.as_deref().is_some_and(|it| lists.contains(&it));
    (!pushes.is_empty() && pushes.iter().all(needs_list)).then_some(first)
}
