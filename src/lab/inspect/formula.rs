//! Evaluates a formula outside the compiled program, for breakpoints and for tuning, with the runtime's own operators.

use crate::{
    Handle, World,
    compile::{check, code::Limits},
    diagnostic::Report,
    graph::{
        Graph, NodeKind,
        formula::{Binary, Expr, Name, Word},
    },
    runtime::{binary, unary},
};

#[derive(Clone, Debug)]
pub(crate) struct Predicate(Expr);

impl Predicate {
    /// The result is usable only if `report` gets no error.
    pub fn formula(graph: &Graph, text: &str, report: &mut Report) -> Option<Self> {
        check::expression(graph, text, report).map(Self)
    }

    pub fn comparison(node: &str, operator: Binary, level: f32) -> Self {
        let name = Name { word: Word { text: node.to_owned(), span: 0..0 }, owner: None, about: None };
        Self(Expr::Binary(operator, Box::new([Expr::Read(name), Expr::Number(level)])))
    }

    pub fn holds(&self, world: &World, who: Handle) -> bool {
        evaluate(&self.0, world, Scope::Character(who))
            .is_some_and(|value| Limits::WIDEST.sanitize(value as f32) != 0.0)
    }
}

/// Whose nodes a formula reads.
#[derive(Clone, Copy)]
pub(crate) enum Scope {
    /// One character's, as a Formula does.
    Character(Handle),
    /// The actor's and the target's, as a Stimulus's condition does. A Sentiment is the feeling toward the other.
    #[cfg_attr(not(feature = "tune"), expect(dead_code))]
    Condition { actor: Handle, target: Option<Handle> },
}

impl Scope {
    /// The character that a name belongs to, and the other party.
    pub fn parties(self, is_targets: bool) -> Option<(Handle, Option<Handle>)> {
        match self {
            Self::Character(who) => Some((who, None)),
            Self::Condition { actor, target } if is_targets => Some((target?, Some(actor))),
            Self::Condition { actor, target } => Some((actor, target)),
        }
    }
}

/// `None` if the formula reads an event or someone who is missing, or if a condition overflows.
pub(crate) fn evaluate(expr: &Expr, world: &World, scope: Scope) -> Option<f64> {
    let (program, is_condition) = (world.program(), matches!(scope, Scope::Condition { .. }));
    let part = |expr| evaluate(expr, world, scope);
    let find = |name: &Name| {
        scope.parties(name.owner.is_some()).filter(|_| name.about.is_none()).zip(program.node(&name.word.text).ok())
    };
    let value = match expr {
        Expr::Number(number) => (*number).into(),
        Expr::Detail(_) | Expr::Party(..) | Expr::Tagged(..) | Expr::Same(_) | Expr::Random(_) => return None,
        Expr::Read(name) => {
            let ((who, other), node) = find(name)?;
            if is_condition && program.graph().kind(&name.word.text) == Some(NodeKind::Sentiment) {
                other.map_or(Ok(0.0), |other| world.feeling(who, node, other)).ok()?.into()
            } else {
                world.get(who, node).ok()?.into()
            }
        }
        Expr::Table { label, arms, otherwise } => {
            let ((who, _), node) = find(label)?;
            table_entry(arms, *otherwise, world.state(who, node).ok()?).into()
        }
        Expr::Unary(operator, inner) => unary(*operator, part(inner)?),
        Expr::Binary(operator, sides) => binary(*operator, part(&sides[0])?, part(&sides[1])?),
        Expr::If(parts) => part(&parts[if part(&parts[0])? != 0.0 { 1 } else { 2 }])?,
    };
    // Tuning measures how near a condition is to holding, so each step is rounded as the runtime rounds it.
    if is_condition { Some(f64::from(value as f32)).filter(|value| value.is_finite()) } else { Some(value) }
}

/// The number that `table(…)` gives for a state.
pub(crate) fn table_entry(arms: &[(Word, f32)], otherwise: f32, state: &str) -> f32 {
    arms.iter().find(|(word, _)| word.text == state).map_or(otherwise, |(_, number)| *number)
}
