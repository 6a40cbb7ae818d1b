//! Parses formulas and conditions, and checks the names in them.

use super::StatesByNode;
use crate::{
    compile::appraisal::{Appraisals, details},
    diagnostic::{Place, Report, quoted},
    graph::{
        Among, Body, Detail, Graph, NodeKind, Table,
        formula::{self, Expr, Name, Owner, Word},
    },
    limits,
};

/// For each node in order: a Formula's expression, a Stimulus's conditions, or a Choice's scores.
pub(crate) type Expressions = Vec<Vec<Expr>>;

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Formula,
    Appraisal,
    Condition,
    /// An option's score. It holds whether the option has a subject.
    Score(bool),
}

pub(crate) fn expressions(graph: &Graph, appraisals: &Appraisals, report: &mut Report) -> Expressions {
    let (mut checker, mut all) = (Check::new(graph, appraisals, report), Vec::with_capacity(graph.nodes().len()));
    for ((name, node), stimuli) in graph.nodes().zip(&appraisals.stimuli) {
        use Body::*;
        let (at, mut parsed) = (|field| Place::node(name).key(field), Vec::new());
        let mut check = |text: &str, place: Place, usage| parsed.extend(checker.expression(text, place, usage));
        match &node.body {
            Formula(formula) if stimuli.is_empty() => check(&formula.is, at("is"), Use::Formula),
            Formula(formula) => check(&formula.is, at("is"), Use::Appraisal),
            Stimulus(stimulus) => {
                for (index, condition) in stimulus.requires.iter().enumerate() {
                    check(&condition.that, at("requires").index(index).key("that"), Use::Condition);
                }
            }
            Choice(choice) => {
                for (name, option) in choice.options.iter() {
                    let has_subject = option.among != Among::Nobody;
                    check(&option.score, at("options").key(name).key("score"), Use::Score(has_subject));
                }
            }
            Trait(_) | Signal(_) | Sentiment(_) | Emotion(_) | Mood(_) | Drive(_) | Memory(_) | Fuzzy(_) | Label(_) => {
            }
        }
        all.push(parsed);
    }
    all
}

/// Checks a formula that is not part of the graph.
#[cfg(feature = "lab")]
pub(crate) fn expression(graph: &Graph, text: &str, report: &mut Report) -> Option<Expr> {
    Check::new(graph, &Appraisals::of(graph), report).expression(text, Place::root(), Use::Formula)
}

struct Check<'a> {
    graph: &'a Graph,
    appraisals: &'a Appraisals,
    details: Table<Detail>,
    states: StatesByNode<'a>,
    /// What counts toward [`limits::STATE_TESTS`] so far.
    state_tests: usize,
    /// Where the formula that is being checked is.
    place: Place,
    usage: Use,
    report: &'a mut Report,
}

impl<'a> Check<'a> {
    fn new(graph: &'a Graph, appraisals: &'a Appraisals, report: &'a mut Report) -> Self {
        let (details, states, place) = (details(graph), StatesByNode::default(), Place::root());
        Self { graph, appraisals, details, states, state_tests: 0, place, usage: Use::Formula, report }
    }

    fn expression(&mut self, text: &str, place: Place, usage: Use) -> Option<Expr> {
        if self.report.is_closed() {
            return None;
        }
        (self.place, self.usage) = (place, usage);
        let parsed = formula::parse(text)
            .map_err(|fault| self.report.error(self.place.within(fault.span), fault.message, fault.help))
            .ok()?;
        parsed.walk(&mut |expr| match expr {
            Expr::Read(name) => self.read(name, None),
            Expr::Table { label, arms, .. } => self.read(label, Some(arms)),
            Expr::Detail(word) => self.number(word),
            Expr::Party(_, word) => self.subject(word),
            _ => {}
        });
        Some(parsed)
    }

    fn at(&self, word: &Word) -> Place {
        self.place.within(word.span.clone())
    }

    fn error(&mut self, word: &Word, message: impl Into<String>, help: &str) {
        self.report.error(self.at(word), message, help);
    }

    fn require_appraisal(&mut self, word: &Word) {
        let (message, help) = match self.usage {
            Use::Appraisal => return,
            Use::Formula => (
                "only a condition or an appraisal knows of an event",
                "make this an appraisal: multiply by a Stimulus, or read one of its details",
            ),
            Use::Score(false) => (
                "this option has no subject, and a score knows of no event",
                "add among: Near to the option, or read only the character's own nodes",
            ),
            Use::Score(true) => (
                "a score knows only of the character and of its subject",
                "write Name, Name[target], near(target) or target.Name",
            ),
            Use::Condition => (
                "a condition reads only the actor's nodes and the target's",
                "write Name for the actor's, and target.Name",
            ),
        };
        self.error(word, message, help);
    }

    fn number(&mut self, word: &Word) {
        match self.details.get(&word.text) {
            None => {
                let help = "add it to a Stimulus's `details`";
                self.report.unknown(self.at(word), "detail", &word.text, self.details.names(), help)
            }
            Some(Detail::Number(_)) => self.require_appraisal(word),
            Some(_) => {
                let message = format!("{} is a subject, not a number", quoted(&word.text));
                self.error(word, message, "read a feeling about it, as in Liking[goal]")
            }
        }
    }

    fn subject(&mut self, word: &Word) {
        if matches!((self.usage, word.text.as_str()), (Use::Score(true), "target") | (Use::Score(_), "self")) {
            return;
        }
        if super::event_subject(&word.text, &self.details, self.at(word), self.report) {
            self.require_appraisal(word);
        }
    }

    fn read(&mut self, name: &Name, arms: Option<&Vec<(Word, f32)>>) {
        let (word, shown) = (&name.word, quoted(&name.word.text));
        let reads_target = name.owner == Owner::Target
            && (self.usage == Use::Condition || self.usage == Use::Score(true) && name.about.is_none());
        if name.owner == Owner::Actor && self.usage == Use::Condition {
            let help = format!("write {} alone", crate::graph::spell_in_formula(&word.text));
            self.error(word, "in a condition, the actor's nodes take no `actor.`", &help);
        } else if name.owner != Owner::Own && !reads_target {
            self.require_appraisal(word);
        }
        let Some(node) = super::node(self.graph, &word.text, || self.place.within(word.span.clone()), self.report)
        else {
            return;
        };
        let varies = |about: &&Word| {
            ["self", "other"].contains(&about.text.as_str()) || self.details.get(&about.text) == Some(&Detail::Subjects)
        };
        let reads_other_mind = name.owner != Owner::Own && self.usage == Use::Appraisal;
        if let Some(about) = name.about.as_ref().filter(|about| reads_other_mind && varies(about)) {
            let message = "another's mind is read once for the whole event";
            self.error(about, message, "name the actor, the target or a single Subject");
        }
        if let Some(about) = &name.about {
            if node.kind() == NodeKind::Memory && about.text == "stimulus" {
                self.require_appraisal(about);
            } else if node.kind().has_subjects() || node.kind() == NodeKind::Choice {
                self.subject(about);
            } else {
                let message = format!("{shown} is {}, which is about nobody", node.kind().with_article());
                self.error(word, message, "remove the square brackets");
            }
        }
        let of_event = node.kind() == NodeKind::Stimulus || self.appraisals.has(self.graph, &word.text);
        match (self.states.get(self.graph, &word.text).filter(|_| name.about.is_none()), arms) {
            (Some(states), Some(arms)) => {
                for (state, _) in arms {
                    states.check_use(&state.text, self.place.within(state.span.clone()), self.report);
                }
                self.state_tests = self.state_tests.saturating_add(states.cells.saturating_mul(arms.len().max(1)));
                if self.state_tests > limits::STATE_TESTS {
                    let message = format!("the formulas test more than {} states in all", limits::STATE_TESTS);
                    self.error(word, message, "test a node that has many states in one Formula, and read that");
                    self.report.close();
                }
            }
            (Some(_), None) => {
                let kind = node.kind();
                let help = format!("write: {kind} is 'State', or: table({kind}, 'State': 1, else: 0)");
                self.error(word, format!("{shown} is a {kind}, which holds a name and not a number"), &help);
            }
            (None, Some(_)) if node.kind() == NodeKind::Choice => {
                let message = "with square brackets a Choice is 1 or 0: whether its pick is toward that subject";
                self.error(word, message, "test its state by itself, and join the two with `and`")
            }
            (None, Some(_)) => {
                let message = format!("{shown} is not a Label or a Choice, so it has no states");
                self.error(word, message, "compare it with <, > or ==")
            }
            (None, None) if node.kind() == NodeKind::Stimulus && self.usage != Use::Appraisal => {
                let message = format!("{shown} is a Stimulus, which holds no value");
                self.error(word, message, "push an Emotion from it, and read that");
            }
            (None, None) if of_event && reads_other_mind => {
                let message = format!("{shown} belongs to the event, so it cannot be read in another's mind");
                self.error(word, message, "write its name alone");
            }
            (None, None) => {}
        }
    }
}
