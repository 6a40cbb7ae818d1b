//! Parses formulas and conditions, and checks the names in them.

use crate::{
    diagnostic::{Place, Report, quoted},
    graph::{
        Body, Graph, NodeKind,
        formula::{self, Expr},
    },
};

/// For each node in order: a Formula's expression, or a Stimulus's conditions.
pub(crate) type Expressions = Vec<Vec<Expr>>;

pub(crate) fn expressions(graph: &Graph, report: &mut Report) -> Expressions {
    let mut all = Vec::with_capacity(graph.nodes().len());
    for (name, node) in graph.nodes() {
        all.push(match &node.body {
            Body::Formula(formula) => {
                expression(graph, &formula.is, &Place::node(name).key("is"), false, report).into_iter().collect()
            }
            Body::Stimulus(stimulus) => {
                let place = |index| Place::node(name).key("requires").index(index).key("that");
                let conditions = stimulus.requires.iter().enumerate();
                conditions
                    .filter_map(|(index, condition)| expression(graph, &condition.that, &place(index), true, report))
                    .collect()
            }
            _ => Vec::new(),
        });
    }
    all
}

pub(crate) fn expression(
    graph: &Graph,
    text: &str,
    place: &Place,
    has_target: bool,
    report: &mut Report,
) -> Option<Expr> {
    let parsed =
        formula::parse(text).map_err(|fault| report.error(place.within(fault.span), fault.message, fault.help)).ok()?;
    parsed.walk(&mut |expr| {
        let (name, arms) = match expr {
            Expr::Read(name) => (name, None),
            Expr::Table { label, arms, .. } => (label, Some(arms)),
            _ => return,
        };
        let (here, shown) = (|| place.within(name.word.span.clone()), quoted(&name.word.text));
        if name.of_target && !has_target {
            report.error(here(), "only a condition has a target", "remove `target.`: a Formula reads its own mind");
        }
        let Some(node) = super::node(graph, &name.word.text, here, report) else { return };
        match (node.label(), arms) {
            (Some(label), Some(arms)) => {
                for (state, _) in arms {
                    super::state(label, &state.text, place.within(state.span.clone()), report);
                }
            }
            (Some(_), None) => {
                let help = "write: Label is 'State', or: table(Label, 'State': 1, else: 0)";
                report.error(here(), format!("{shown} is a Label, which holds a name and not a number"), help);
            }
            (None, Some(_)) => report.error(
                here(),
                format!("{shown} is not a Label, so it has no states"),
                "compare it with <, > or ==",
            ),
            (None, None) if node.kind() == NodeKind::Stimulus => {
                report.error(
                    here(),
                    format!("{shown} is a Stimulus, which holds no value"),
                    "push an Emotion from it, and read that",
                );
            }
            (None, None) => {}
        }
    });
    Some(parsed)
}
