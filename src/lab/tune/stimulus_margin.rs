//! How far the conditions of a Stimulus are from holding, or from failing.

use super::{
    label_margin::LabelMargin,
    margin::{FAR, Sides},
    parameter::range_near,
};
use crate::{
    Error, Handle, NodeId, Program, World,
    graph::{
        Body,
        formula::{self, Binary, Expr, Unary},
    },
    lab::inspect::formula::{Scope, evaluate, table_entry},
};

pub(super) struct StimulusMargin(Requirement);

/// A formula that should be true, with each `not` pushed down to its comparisons.
enum Requirement {
    All(Vec<Requirement>),
    Any(Vec<Requirement>),
    /// The first should exceed the second. The number is the widest range that they read, which is the margin's unit.
    Exceeds(Expr, Expr, f64),
    Within(bool, NodeId, LabelMargin),
    /// The formula should have this truth value. It has no margin that can be measured.
    Plain(Expr, bool),
}

impl StimulusMargin {
    pub fn of(program: &Program, stimulus: &str, allowed: bool) -> Result<Self, Error> {
        let Some(Body::Stimulus(fields)) = program.graph().node(stimulus).map(|node| &node.body) else {
            unreachable!("a scene's expectations were checked")
        };
        let formulas = fields.requires.iter().filter_map(|condition| formula::parse(&condition.that).ok());
        let requirements =
            formulas.map(|formula| Requirement::new(program, &formula, allowed)).collect::<Result<_, _>>()?;
        Ok(Self(if allowed { Requirement::All(requirements) } else { Requirement::Any(requirements) }))
    }

    pub fn sides(&self, world: &World, actor: Handle, target: Option<Handle>) -> Sides {
        let (scope, mut sides) = (Scope::Condition { actor, target }, [FAR; 4]);
        let requirements = if let Requirement::All(requirements) = &self.0 {
            &requirements[..]
        } else {
            std::slice::from_ref(&self.0)
        };
        for (index, part) in requirements.iter().enumerate() {
            sides[index % 4] = sides[index % 4].min(part.margin(world, scope).unwrap_or(FAR));
        }
        sides
    }
}

impl Requirement {
    fn new(program: &Program, formula: &Expr, wanted: bool) -> Result<Self, Error> {
        use Binary::{And, AtLeast, AtMost, Greater, Less, Or};
        Ok(match formula {
            Expr::Unary(Unary::Not, inner) => Self::new(program, inner, !wanted)?,
            Expr::Binary(operator @ (And | Or), parts) => {
                let requirements =
                    parts.iter().map(|part| Self::new(program, part, wanted)).collect::<Result<_, _>>()?;
                if (*operator == And) == wanted { Self::All(requirements) } else { Self::Any(requirements) }
            }
            Expr::Binary(operator @ (Less | AtMost | Greater | AtLeast), parts) => {
                let mut span = f64::MIN_POSITIVE;
                formula.walk(&mut |part| match part {
                    Expr::Read(name) => span = span.max(range_near(program.graph(), &name.word.text, 0.0).span()),
                    Expr::Table { .. } => span = span.max(1.0),
                    _ => {}
                });
                let larger = usize::from(matches!(operator, Less | AtMost) == wanted);
                Self::Exceeds(parts[larger].clone(), parts[1 - larger].clone(), span)
            }
            Expr::Table { label, arms, otherwise } => {
                let node = program.node(&label.word.text)?;
                let states = program.states(node)?;
                let is_wanted = |state: usize| (table_entry(arms, *otherwise, &states[state]) != 0.0) == wanted;
                match LabelMargin::of(program, &label.word.text, is_wanted)? {
                    Some(region) => Self::Within(label.owner.is_some(), node, region),
                    None => Self::Plain(formula.clone(), wanted),
                }
            }
            _ => Self::Plain(formula.clone(), wanted),
        })
    }

    /// `None` if it reads someone who is missing, or if it fails and nothing says by how much.
    fn margin(&self, world: &World, scope: Scope) -> Option<f64> {
        match self {
            Self::All(requirements) => {
                requirements.iter().filter_map(|part| part.margin(world, scope)).reduce(f64::min)
            }
            Self::Any(requirements) => {
                requirements.iter().filter_map(|part| part.margin(world, scope)).reduce(f64::max)
            }
            Self::Exceeds(larger, smaller, span) => {
                Some(((evaluate(larger, world, scope)? - evaluate(smaller, world, scope)?) / span).clamp(-FAR, FAR))
            }
            Self::Within(owner, label, region) => {
                let (who, _) = scope.parties(*owner)?;
                let inside = region.has(world, world.get(who, *label).ok()? as usize);
                region.sides(world, who, inside).ok()?.into_iter().reduce(f64::min)
            }
            Self::Plain(formula, wanted) => ((evaluate(formula, world, scope)? != 0.0) == *wanted).then_some(FAR),
        }
    }
}
