//! A question about one character that is not part of the graph, answered with the runtime's own operators.

use crate::{
    Handle, World,
    compile::{check, code::Limits},
    diagnostic::Report,
    graph::{
        Graph,
        formula::{Binary, Expr, Name, Owner, Word},
    },
    runtime::{binary, unary},
};

#[derive(Clone, Debug)]
pub(crate) struct Predicate(Expr);

impl Predicate {
    /// The probe can be asked only if `report` gets no error.
    pub fn formula(graph: &Graph, text: &str, report: &mut Report) -> Option<Self> {
        check::expression(graph, text, report).map(Self)
    }

    pub fn comparison(node: &str, operator: Binary, level: f32) -> Self {
        let name = Name { word: Word { text: node.to_owned(), span: 0..0 }, owner: Owner::Own, about: None };
        Self(Expr::Binary(operator, Box::new([Expr::Read(name), Expr::Number(level)])))
    }

    pub fn holds(&self, world: &World, who: Handle) -> bool {
        Limits::WIDEST.admit(value(&self.0, world, who) as f32) != 0.0
    }
}

fn value(expr: &Expr, world: &World, who: Handle) -> f64 {
    let (part, node) = (|expr| value(expr, world, who), |name: &Name| world.program().node(&name.word.text));
    match expr {
        Expr::Number(number) => (*number).into(),
        Expr::Detail(_) | Expr::Party(..) => unreachable!("a probe that asks about an event is refused"),
        Expr::Read(name) => node(name).and_then(|node| world.get(who, node)).unwrap_or(0.0).into(),
        Expr::Table { label, arms, otherwise } => {
            let state = node(label).and_then(|label| world.state(who, label)).unwrap_or_default();
            arms.iter().find(|(word, _)| word.text == state).map_or(*otherwise, |(_, number)| *number).into()
        }
        Expr::Unary(operator, inner) => unary(*operator, part(inner)),
        Expr::Binary(operator, sides) => binary(*operator, part(&sides[0]), part(&sides[1])),
        Expr::If(parts) => part(&parts[if part(&parts[0]) != 0.0 { 1 } else { 2 }]),
    }
}
