//! Which nodes change at once with who is near.

use crate::{
    Program,
    graph::{
        Body, FormulaOver, NodeKind,
        formula::{self, Expr, Question},
    },
};
use rustc_hash::FxHashSet;

/// The Formulas that ask who is near, or that are totals over those who are.
pub(super) fn readers_of_nearness(program: &Program) -> impl Iterator<Item = &str> {
    program.graph().nodes().zip(&program.plan().nodes).filter_map(|((name, node), placed)| {
        let Body::Formula(fields) = &node.body else { return None };
        let mut asks = placed.is_about_someone && matches!(fields.over, None | Some(FormulaOver::Near));
        if let Some(Ok(is)) = fields.is.contains("near").then(|| formula::parse(&fields.is)) {
            is.walk(&mut |part| asks |= matches!(part, Expr::Party(Question::Near, _)));
        }
        asks.then_some(name)
    })
}

/// Whether a Label may change as soon as a nearness does. In doubt, it says yes.
pub(super) fn labels_read_nearness(program: &Program) -> bool {
    let (graph, readers) = (program.graph(), FxHashSet::from_iter(readers_of_nearness(program)));
    let labels = graph.nodes().filter(|(_, node)| node.kind() == NodeKind::Label);
    let (mut open, mut seen) = (Vec::from_iter(labels.map(|(name, _)| name.to_owned())), FxHashSet::default());
    while let Some(name) = open.pop() {
        let Some(kind) = graph.kind(&name).filter(|_| seen.insert(name.clone())) else { continue };
        if kind == NodeKind::Sentiment || readers.contains(name.as_str()) {
            return true;
        }
        if kind.is_computed() || kind == NodeKind::Label {
            open.extend(graph.inputs_of(&name));
            open.extend(graph.edges_into(&name).iter().map(|link| link.from.to_owned()));
        }
    }
    false
}
