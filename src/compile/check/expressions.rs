//! Parses formulas and conditions, and checks the names in them.

use crate::{
    compile::appraisal::{Appraisals, details},
    diagnostic::{Place, Report, quoted},
    graph::{
        Body, Detail, Graph, NodeKind, Table,
        formula::{self, Expr, Name, Owner, Word},
    },
};

/// For each node in order: a Formula's expression, or a Stimulus's conditions.
pub(crate) type Expressions = Vec<Vec<Expr>>;

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Formula,
    Appraisal,
    Condition,
}

pub(crate) fn expressions(graph: &Graph, appraisals: &Appraisals, report: &mut Report) -> Expressions {
    let (details, mut all) = (details(graph), Vec::with_capacity(graph.nodes().len()));
    for ((name, node), stimuli) in graph.nodes().zip(&appraisals.stimuli) {
        let mut check = |text: &str, place: Place, usage| {
            Check { graph, appraisals, details: &details, place, usage, report }.expression(text)
        };
        all.push(match &node.body {
            Body::Formula(formula) => {
                let usage = if stimuli.is_empty() { Use::Formula } else { Use::Appraisal };
                check(&formula.is, Place::node(name).key("is"), usage).into_iter().collect()
            }
            Body::Stimulus(stimulus) => {
                let place = |index| Place::node(name).key("requires").index(index).key("that");
                let conditions = stimulus.requires.iter().enumerate();
                conditions
                    .filter_map(|(index, condition)| check(&condition.that, place(index), Use::Condition))
                    .collect()
            }
            _ => Vec::new(),
        });
    }
    all
}

/// Checks a formula that is not part of the graph.
pub(crate) fn expression(graph: &Graph, text: &str, report: &mut Report) -> Option<Expr> {
    let (appraisals, details) = (&Appraisals::of(graph), &details(graph));
    Check { graph, appraisals, details, place: Place::root(), usage: Use::Formula, report }.expression(text)
}

struct Check<'a> {
    graph: &'a Graph,
    appraisals: &'a Appraisals,
    details: &'a Table<Detail>,
    place: Place,
    usage: Use,
    report: &'a mut Report,
}

impl Check<'_> {
    fn expression(mut self, text: &str) -> Option<Expr> {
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

    fn in_appraisal(&mut self, word: &Word) {
        match self.usage {
            Use::Appraisal => {}
            Use::Formula => self.error(
                word,
                "only a condition or an appraisal knows of an event",
                "make this an appraisal: multiply by a Stimulus, or read one of its details",
            ),
            Use::Condition => self.error(
                word,
                "a condition reads only the actor's nodes and the target's",
                "write Name for the actor's, and target.Name",
            ),
        }
    }

    fn number(&mut self, word: &Word) {
        match self.details.get(&word.text) {
            None => self.report.unknown(
                self.at(word),
                "detail",
                &word.text,
                self.details.names(),
                "add it to a Stimulus's `details`",
            ),
            Some(Detail::Number(_)) => self.in_appraisal(word),
            Some(_) => self.error(
                word,
                format!("{} is a subject, not a number", quoted(&word.text)),
                "read a feeling about it, as in Liking[goal]",
            ),
        }
    }

    fn subject(&mut self, word: &Word) {
        if super::event_subject(&word.text, self.details, self.at(word), self.report) {
            self.in_appraisal(word);
        }
    }

    fn read(&mut self, name: &Name, arms: Option<&Vec<(Word, f32)>>) {
        let (word, shown) = (&name.word, quoted(&name.word.text));
        if name.owner != Owner::Own && (name.owner, self.usage) != (Owner::Target, Use::Condition) {
            self.in_appraisal(word);
        }
        let Some(node) = super::node(self.graph, &word.text, || self.place.within(word.span.clone()), self.report)
        else {
            return;
        };
        let varies = |about: &&Word| {
            ["self", "other"].contains(&about.text.as_str()) || self.details.get(&about.text) == Some(&Detail::Subjects)
        };
        if let Some(about) = name.about.as_ref().filter(varies).filter(|_| name.owner != Owner::Own) {
            self.error(
                about,
                "another's mind is read once for the whole event",
                "name the actor, the target or a single Subject",
            );
        }
        match (&name.about, node.kind()) {
            (None, _) => {}
            (Some(about), NodeKind::Memory) if about.text == "stimulus" => self.in_appraisal(about),
            (Some(about), NodeKind::Sentiment | NodeKind::Memory) => self.subject(about),
            (Some(_), kind) => self.error(
                word,
                format!("{shown} is {}, which is about nobody", kind.with_article()),
                "remove the square brackets",
            ),
        }
        let of_event = node.kind() == NodeKind::Stimulus || self.appraisals.has(self.graph, &word.text);
        match (node.label(), arms) {
            (Some(label), Some(arms)) => {
                for (state, _) in arms {
                    super::state(label, &state.text, self.at(state), self.report);
                }
            }
            (Some(_), None) => {
                let help = "write: Label is 'State', or: table(Label, 'State': 1, else: 0)";
                self.error(word, format!("{shown} is a Label, which holds a name and not a number"), help);
            }
            (None, Some(_)) => {
                self.error(word, format!("{shown} is not a Label, so it has no states"), "compare it with <, > or ==")
            }
            (None, None) if node.kind() == NodeKind::Stimulus && self.usage != Use::Appraisal => {
                self.error(
                    word,
                    format!("{shown} is a Stimulus, which holds no value"),
                    "push an Emotion from it, and read that",
                );
            }
            (None, None) if of_event && name.owner != Owner::Own && self.usage == Use::Appraisal => {
                self.error(
                    word,
                    format!("{shown} belongs to the event, so it cannot be read in another's mind"),
                    "write its name alone",
                );
            }
            (None, None) => {}
        }
    }
}
