//! How far the conditions of a Stimulus are from holding, or from failing.

use super::{
    label_margin::LabelMargin,
    margin::{FAR, Sides},
    parameter::range_near,
};
use crate::{
    Error, Handle, NodeId, Program, World,
    graph::{
        Body, NodeKind,
        formula::{self, Binary, Expr, Name, Owner, Unary, Word},
    },
    runtime::{binary, unary},
};

pub(super) struct StimulusMargin(Test);

/// A formula that should be true, with each `not` pushed down to its comparisons.
enum Test {
    All(Vec<Test>),
    Any(Vec<Test>),
    /// The first should exceed the second. The number is the span of what they read.
    Exceeds(Expr, Expr, f64),
    Within(Owner, NodeId, LabelMargin),
    /// It should be true, or false, and nothing says how far it is from that.
    Plain(Expr, bool),
}

struct Parties<'a> {
    world: &'a World,
    actor: Handle,
    target: Option<Handle>,
}

impl StimulusMargin {
    pub fn of(program: &Program, stimulus: &str, allowed: bool) -> Result<Self, Error> {
        let requires = match program.graph().node(stimulus).map(|node| &node.body) {
            Some(Body::Stimulus(fields)) => &fields.requires[..],
            _ => &[],
        };
        let formulas = requires.iter().filter_map(|condition| formula::parse(&condition.that).ok());
        let tests = formulas.map(|formula| Test::new(program, &formula, allowed)).collect::<Result<_, _>>()?;
        Ok(Self(if allowed { Test::All(tests) } else { Test::Any(tests) }))
    }

    pub fn sides(&self, world: &World, actor: Handle, target: Option<Handle>) -> Sides {
        let (parties, mut sides) = (Parties { world, actor, target }, [FAR; 4]);
        let tests = if let Test::All(tests) = &self.0 { &tests[..] } else { std::slice::from_ref(&self.0) };
        for (index, test) in tests.iter().enumerate() {
            sides[index % 4] = sides[index % 4].min(test.margin(&parties).unwrap_or(FAR));
        }
        sides
    }
}

impl Test {
    fn new(program: &Program, formula: &Expr, wanted: bool) -> Result<Self, Error> {
        use Binary::{And, AtLeast, AtMost, Greater, Less, Or};
        Ok(match formula {
            Expr::Unary(Unary::Not, inner) => Self::new(program, inner, !wanted)?,
            Expr::Binary(operator @ (And | Or), parts) => {
                let tests = parts.iter().map(|part| Self::new(program, part, wanted)).collect::<Result<_, _>>()?;
                if (*operator == And) == wanted { Self::All(tests) } else { Self::Any(tests) }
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
                match LabelMargin::of(program, &label.word.text, |state| {
                    (entry(arms, *otherwise, &states[state]) != 0.0) == wanted
                })? {
                    Some(region) => Self::Within(label.owner, node, region),
                    None => Self::Plain(formula.clone(), wanted),
                }
            }
            _ => Self::Plain(formula.clone(), wanted),
        })
    }

    /// `None` if it reads someone who is missing, or if it fails and nothing says by how much.
    fn margin(&self, parties: &Parties) -> Option<f64> {
        match self {
            Self::All(tests) => tests.iter().filter_map(|test| test.margin(parties)).reduce(f64::min),
            Self::Any(tests) => tests.iter().filter_map(|test| test.margin(parties)).reduce(f64::max),
            Self::Exceeds(larger, smaller, span) => {
                Some(((f64::from(parties.value(larger)?) - f64::from(parties.value(smaller)?)) / span).clamp(-FAR, FAR))
            }
            Self::Within(owner, label, region) => {
                let (who, _) = parties.of(*owner)?;
                let inside = region.has(parties.world, parties.world.get(who, *label).ok()? as usize);
                region.sides(parties.world, who, inside).ok()?.into_iter().reduce(f64::min)
            }
            Self::Plain(formula, wanted) => ((parties.value(formula)? != 0.0) == *wanted).then_some(FAR),
        }
    }
}

fn entry(arms: &[(Word, f32)], otherwise: f32, state: &str) -> f32 {
    arms.iter().find(|(word, _)| word.text == state).map_or(otherwise, |(_, number)| *number)
}

impl Parties<'_> {
    /// Whose node it is, and the other party.
    fn of(&self, owner: Owner) -> Option<(Handle, Option<Handle>)> {
        if owner == Owner::Target { Some((self.target?, Some(self.actor))) } else { Some((self.actor, self.target)) }
    }

    fn find(&self, name: &Name) -> Option<(Handle, Option<Handle>, NodeId)> {
        let (who, other) = self.of(name.owner).filter(|_| name.about.is_none())?;
        Some((who, other, self.world.program().node(&name.word.text).ok()?))
    }

    fn value(&self, formula: &Expr) -> Option<f32> {
        let world = self.world;
        match formula {
            Expr::Number(number) => Some(*number),
            Expr::Read(name) => {
                let (who, other, node) = self.find(name)?;
                if world.program().resolve(node).ok()?.kind == NodeKind::Sentiment {
                    other.map_or(Some(0.0), |other| world.feeling(who, node, other).ok())
                } else {
                    world.get(who, node).ok()
                }
            }
            Expr::Table { label, arms, otherwise } => {
                let (who, _, node) = self.find(label)?;
                Some(entry(arms, *otherwise, world.state(who, node).ok()?))
            }
            Expr::Unary(operator, inner) => Some(unary(*operator, self.value(inner)?.into()) as f32),
            Expr::Binary(operator, parts) => {
                Some(binary(*operator, self.value(&parts[0])?.into(), self.value(&parts[1])?.into()) as f32)
            }
            Expr::If(parts) => self.value(&parts[if self.value(&parts[0])? != 0.0 { 1 } else { 2 }]),
            Expr::Detail(_) | Expr::Party(..) => None,
        }
        .filter(|value| value.is_finite())
    }
}
