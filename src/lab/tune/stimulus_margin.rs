//! How far the conditions of a Stimulus are from holding, or from failing.

use super::{
    label_margin::LabelMargin,
    margin::{FAR, Sides},
    parameter::range_near,
};
use crate::{
    Error, Handle, Id, NodeId, Program, World,
    graph::{
        Body,
        formula::{self, Binary, Expr, Name, Unary},
    },
    lab::inspect::{
        formula::table_entry,
        scope::{Scope, Setting, Subjects},
    },
};

pub(super) struct StimulusMargin {
    stimulus: NodeId,
    requirement: Requirement,
    subjects: Subjects,
}

/// A formula that should be true, with each `not` pushed down to its comparisons.
enum Requirement {
    All(Vec<Requirement>),
    Any(Vec<Requirement>),
    /// The first should exceed the second. The number is the widest range that they read, which is the margin's unit.
    Exceeds(Expr, Expr, f64),
    Within(Name, LabelMargin),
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
        Ok(Self {
            stimulus: program.stimulus(stimulus)?.0,
            requirement: if allowed { Requirement::All(requirements) } else { Requirement::Any(requirements) },
            subjects: Subjects::of(program.graph(), fields.requires.iter().map(|condition| condition.that.as_str())),
        })
    }

    pub fn sides(&self, world: &World, actor: Handle, target: Option<Id>) -> Sides {
        let (setting, mut sides) = (Setting::Condition { stimulus: self.stimulus, details: &[] }, [FAR; 4]);
        let scope = &Scope { world, subjects: &self.subjects, setting, me: Some(actor.id()), it: target };
        let requirements = if let Requirement::All(requirements) = &self.requirement {
            &requirements[..]
        } else {
            std::slice::from_ref(&self.requirement)
        };
        for (index, part) in requirements.iter().enumerate() {
            sides[index % 4] = sides[index % 4].min(part.margin(scope).unwrap_or(FAR));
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
                    Expr::Table { .. } | Expr::Party(..) | Expr::Tagged(..) | Expr::Same(_) | Expr::Detail(_) => {
                        span = span.max(1.0)
                    }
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
                    Some(region) => Self::Within(label.clone(), region),
                    None => Self::Plain(formula.clone(), wanted),
                }
            }
            _ => Self::Plain(formula.clone(), wanted),
        })
    }

    /// `None` if it reads someone who is missing, or if it fails and nothing says by how much.
    fn margin(&self, scope: &Scope) -> Option<f64> {
        match self {
            Self::All(requirements) => requirements.iter().filter_map(|part| part.margin(scope)).reduce(f64::min),
            Self::Any(requirements) => requirements.iter().filter_map(|part| part.margin(scope)).reduce(f64::max),
            Self::Exceeds(larger, smaller, span) => {
                Some(((scope.evaluate(larger)? - scope.evaluate(smaller)?) / span).clamp(-FAR, FAR))
            }
            Self::Within(label, region) => {
                let (world, read) = (scope.world, scope.find(label)?);
                let state = scope.value(read).filter(|state| state.is_finite())?;
                let (who, inside) = (world.handle(read.who?)?, region.has(world, state as usize));
                region.sides(world, who, read.toward.flatten(), inside).ok()?.into_iter().reduce(f64::min)
            }
            Self::Plain(formula, wanted) => ((scope.evaluate(formula)? != 0.0) == *wanted).then_some(FAR),
        }
    }
}
