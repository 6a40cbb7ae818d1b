//! Evaluates a formula outside the compiled program, with the runtime's own operators.

use super::scope::{Read, Scope, Setting, Subjects};
use crate::{
    Handle, World,
    compile::{check, code::Limits},
    diagnostic::Report,
    graph::{
        EVENT_SUBJECTS, Graph,
        formula::{self, Binary, Expr, Name, Word},
    },
    lab::Playback,
    runtime::{binary, unary},
};

/// What a breakpoint tests.
#[derive(Clone, Debug)]
pub(crate) struct Predicate(Expr, Subjects);

impl Predicate {
    /// The result is usable only if `report` gets no error.
    pub fn formula(graph: &Graph, text: &str, report: &mut Report) -> Option<Self> {
        Some(Self(check::expression(graph, text, report)?, Subjects::of(graph, [text])))
    }

    pub fn comparison(node: &str, operator: Binary, level: f32) -> Self {
        let name = Name { word: Word { text: node.to_owned(), span: 0..0 }, owner: None, about: None };
        Self(Expr::Binary(operator, Box::new([Expr::Read(name), Expr::Number(level)])), Subjects::default())
    }

    pub fn holds(&self, world: &World, who: Handle) -> bool {
        let scope = Scope { world, subjects: &self.1, setting: Setting::Breakpoint, me: Some(who.id()), it: None };
        scope.evaluate(&self.0).is_some_and(|value| Limits::WIDEST.sanitize(value as f32) != 0.0)
    }
}

/// What a formula, or a part of one, gives now for a character. It is `None` if that needs an event, a record or luck.
pub fn term_value(playback: &Playback, who: &str, toward: Option<&str>, text: &str) -> Option<f64> {
    let (world, scenario, expr) = (playback.world(), playback.scene().scenario(), formula::parse(text).ok()?);
    let subjects = Subjects::of(world.program().graph(), [text]);
    let of_event = |word: &String| EVENT_SUBJECTS.contains(&word.as_str()) && word != "self";
    if formula::subjects(text).iter().any(|word| of_event(word) || word == "it" && toward.is_none()) {
        return None;
    }
    let (me, it) = (Some(playback.handle(who)?.id()), toward.map(|name| scenario.id_of(name)));
    Scope { world, subjects: &subjects, setting: Setting::Breakpoint, me, it }.evaluate(&expr)
}

/// A value that a formula reads.
pub(crate) struct Leaf {
    /// As the formula spells it.
    pub text: String,
    /// It is `None` for what is not a node, such as `near(it)`.
    pub read: Option<Read>,
    /// It is `None` if it is unknown.
    pub value: Option<f32>,
}

impl Scope<'_> {
    /// `None` if the formula reads something unknown, or if a condition overflows.
    pub fn evaluate(&self, expr: &Expr) -> Option<f64> {
        let truth = |holds: bool| f64::from(u8::from(holds));
        let value = match expr {
            Expr::Number(number) => (*number).into(),
            Expr::Random(_) => return None,
            Expr::Detail(word) => self.number(&word.text)?.into(),
            Expr::Party(question, word) => self.answer(*question, word)?.into(),
            Expr::Tagged(word, tag) => truth(self.is_tagged(word, &tag.text)?),
            Expr::Same([first, second]) => {
                let (first, second) = (self.subject(first)?, self.subject(second)?);
                truth(first.is_some() && first == second)
            }
            Expr::Read(name) => self.value(self.find(name)?)?.into(),
            Expr::Table { label, arms, otherwise } => {
                let read = self.find(label)?;
                self.state(read, self.value(read)?).map_or(0.0, |state| table_entry(arms, *otherwise, state).into())
            }
            Expr::Unary(operator, inner) => unary(*operator, self.evaluate(inner)?),
            Expr::Binary(operator, sides) => binary(*operator, self.evaluate(&sides[0])?, self.evaluate(&sides[1])?),
            Expr::If(parts) => self.evaluate(&parts[if self.evaluate(&parts[0])? != 0.0 { 1 } else { 2 }])?,
        };
        // Tuning measures how near a condition is to holding, so each step is rounded as the runtime rounds it.
        match self.setting {
            Setting::Condition { .. } => Some(f64::from(value as f32)).filter(|value| value.is_finite()),
            Setting::Node | Setting::Breakpoint => Some(value),
        }
    }

    /// What a formula reads, each once and in its own order.
    pub fn leaves(&self, expr: &Expr) -> Vec<Leaf> {
        let (mut leaves, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        expr.walk(&mut |part| {
            let (text, name) = match part {
                Expr::Read(name) | Expr::Table { label: name, .. } if name.is_plain() => {
                    (name.word.text.clone(), Some(name))
                }
                Expr::Read(name) | Expr::Table { label: name, .. } => (name.to_string(), Some(name)),
                Expr::Detail(word) => (format!("event.{word}"), None),
                Expr::Party(question, word) => (format!("{}({word})", format!("{question:?}").to_lowercase()), None),
                Expr::Tagged(word, tag) => (format!("tagged({word}, '{}')", tag.text), None),
                Expr::Same([first, second]) => (format!("same({first}, {second})"), None),
                _ => return,
            };
            if seen.insert(text.clone()) {
                let read = name.and_then(|name| self.find(name));
                let value = read.map_or_else(|| self.evaluate(part).map(|value| value as f32), |read| self.value(read));
                leaves.push(Leaf { text, read, value });
            }
        });
        leaves
    }
}

/// The number that `table(…)` gives for a state.
pub(crate) fn table_entry(arms: &[(Word, f32)], otherwise: f32, state: &str) -> f32 {
    arms.iter().find(|(word, _)| word.text == state).map_or(otherwise, |(_, number)| *number)
}
