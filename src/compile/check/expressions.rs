//! Parses formulas and conditions, and checks the names in them.

use super::{StatesByNode, subjects::Use};
use crate::{
    compile::{
        appraisal::Appraisals,
        subjects::{SubjectName, SubjectNames},
    },
    diagnostic::{Place, Report, quoted},
    graph::{
        Among, Body, ChoiceOption, Detail, EdgeKind, Formula, FormulaOver, Graph, Node, NodeKind, Stimulus,
        formula::{self, Expr, Name, Word},
    },
    limits,
};

/// For each node in order: a Formula's expression, a Stimulus's conditions, or a Choice's scores.
pub(crate) type Expressions = Vec<Vec<Expr>>;

pub(crate) fn expressions(
    graph: &Graph,
    appraisals: &Appraisals,
    subjects: &SubjectNames,
    report: &mut Report,
) -> Expressions {
    let mut check = Check::new(graph, appraisals, subjects, report);
    let of_node = |(name, node): (&str, &Node)| {
        use Body::*;
        let place = Place::node(name);
        match &node.body {
            Formula(formula) => {
                let is_appraisal = appraisals.has(graph, name);
                let usage = if is_appraisal { Use::Appraisal } else { Use::Formula(subjects.is_about_someone(node)) };
                check.total(formula, is_appraisal, &place);
                Vec::from_iter(check.expression(&formula.is, place.key("is"), usage))
            }
            Stimulus(stimulus) => check.stimulus(node, stimulus, &place),
            Choice(choice) => {
                let options = choice.options.iter();
                options.filter_map(|(name, option)| check.option(option, &place.key("options").key(name))).collect()
            }
            Trait(_) | Signal(_) | Sentiment(_) | Emotion(_) | Mood(_) | Drive(_) | Memory(_) | Fuzzy(_) | Label(_) => {
                Vec::new()
            }
        }
    };
    let all = graph.nodes().map(of_node).collect();
    for (link, only) in graph.edges().filter_map(|link| Some((link, link.edge.only.as_deref()?))) {
        let place = Place::edge(link.index).key("only");
        check.expression(only, place.clone(), Use::Appraisal);
        let is_list = |name: &String| subjects.details.get(name) == Some(&Detail::Subjects);
        if link.edge.kind != EdgeKind::Push && formula::subjects(only).iter().any(is_list) {
            let message = format!("a {} acts once in an event, so it cannot test a list of subjects", link.edge.kind);
            check.report.error(place, message, "total the list in a Formula with over: Listed(…), and test that");
        }
    }
    all
}

/// Checks a formula that is not part of the graph.
#[cfg(feature = "lab")]
pub(crate) fn expression(graph: &Graph, text: &str, report: &mut Report) -> Option<Expr> {
    let (appraisals, subjects) = (Appraisals::of(graph), SubjectNames::of(graph));
    Check::new(graph, &appraisals, &subjects, report).expression(text, Place::root(), Use::Formula(false))
}

struct Check<'a> {
    graph: &'a Graph,
    appraisals: &'a Appraisals,
    subjects: &'a SubjectNames<'a>,
    states: StatesByNode<'a>,
    /// What counts toward [`limits::STATE_TESTS`] so far.
    state_tests: usize,
    /// Where the formula that is being checked is.
    place: Place,
    usage: Use,
    report: &'a mut Report,
}

impl<'a> Check<'a> {
    fn new(graph: &'a Graph, appraisals: &'a Appraisals, subjects: &'a SubjectNames, report: &'a mut Report) -> Self {
        let (states, place) = (StatesByNode::default(), Place::root());
        Self { graph, appraisals, subjects, states, state_tests: 0, place, usage: Use::Appraisal, report }
    }

    fn total(&mut self, formula: &Formula, is_appraisal: bool, place: &Place) {
        let field = place.key(if formula.over.is_some() { "over" } else { "total" });
        match &formula.over {
            Some(FormulaOver::Listed(name)) => {
                let lists = self.subjects.details.iter().filter(|(_, kind)| **kind == Detail::Subjects);
                if lists.clone().all(|(list, _)| list != name) {
                    let help = "add it to a Stimulus's `details`, as Subjects";
                    self.report.unknown(field, "list of subjects", name, lists.map(|(list, _)| list), help);
                }
            }
            over if is_appraisal && (over.is_some() || formula.total.is_some()) => {
                let help = "write over: Listed(\"detail\"), or take the total in a Formula that reads no event";
                self.report.error(field, "an appraisal can take a total only over a list that its event gives", help);
            }
            Some(FormulaOver::Known(name) | FormulaOver::Remembered(name)) => {
                super::subjects::knower(self.graph, name, field, self.report)
            }
            Some(FormulaOver::Near) | None => {}
        }
    }

    /// Returns its conditions.
    fn stimulus(&mut self, node: &Node, stimulus: &Stimulus, place: &Place) -> Vec<Expr> {
        if let Some(when) = &stimulus.when {
            self.expression(when, place.key("when"), Use::When(stimulus.among != Among::Nobody));
        }
        let conditions = stimulus.requires.iter().enumerate().filter_map(|(index, condition)| {
            let place = place.key("requires").index(index).key("that");
            let is_foreign = |name: &&String| {
                self.subjects.details.get(name).is_some() && node.details().all(|(own, _)| own != *name)
            };
            if let Some(name) = formula::details(&condition.that).iter().find(is_foreign) {
                let message = format!("this Stimulus has no detail {}", quoted(name));
                self.report.error(place.clone(), message, "add it to its `details`");
            }
            self.expression(&condition.that, place, Use::Condition)
        });
        conditions.collect()
    }

    /// Returns its score.
    fn option(&mut self, option: &ChoiceOption, place: &Place) -> Option<Expr> {
        let usage = Use::Score(option.among != Among::Nobody, option.recall.is_some());
        for (detail, text) in option.with.iter() {
            let place = place.key("with").key(detail);
            match self.subjects.details.get(detail) {
                Some(Detail::Number(_)) => _ = self.expression(text, place, usage),
                Some(_) => _ = usage.subject(formula::unquoted(text), self.subjects, place, self.report),
                None => {}
            }
        }
        self.expression(&option.score, place.key("score"), usage)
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
            Expr::Same(words) => words.iter().for_each(|word| self.subject(word)),
            Expr::Tagged(word, tag) => {
                self.subject(word);
                let name = tag.text.strip_prefix('@').unwrap_or(&tag.text);
                super::name(name, || self.place.within(tag.span.clone()), self.report);
            }
            Expr::Random(word) if !matches!(self.usage, Use::Appraisal | Use::Score(..)) => {
                let help = "to keep a draw, let an appraisal push it into a Drive with merge: Set";
                self.error(word, "only an appraisal, a score or an `only` can draw a random number", help);
            }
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

    fn require_event(&mut self, word: &Word) {
        if let Some((message, help)) = self.usage.refuses_event() {
            self.error(word, message, help);
        }
    }

    fn number(&mut self, word: &Word) {
        match self.subjects.details.get(&word.text) {
            None => {
                let help = "add it to a Stimulus's `details`";
                self.report.unknown(self.at(word), "detail", &word.text, self.subjects.details.names(), help)
            }
            Some(Detail::Number(_)) => self.require_event(word),
            Some(_) => {
                let message = format!("{} is a subject, not a number", quoted(&word.text));
                self.error(word, message, "read a feeling about it, as in Liking[goal]")
            }
        }
    }

    fn subject(&mut self, word: &Word) {
        self.usage.subject(&word.text, self.subjects, self.at(word), self.report);
    }

    fn about(&mut self, word: &Word, kind: NodeKind, about: &Word) {
        let (shown, is_all) = (quoted(&word.text), self.subjects.resolve(&about.text) == Some(SubjectName::All));
        match kind {
            NodeKind::Memory if about.text == "stimulus" => self.require_event(about),
            NodeKind::Choice => self.subject(about),
            _ if !(kind.has_subjects() || kind.is_computed() || kind == NodeKind::Label) => {
                let help = format!("remove the square brackets, or write {about}.{word} for that one's own");
                let help = if is_all { "remove the square brackets" } else { &help };
                self.error(word, format!("{shown} is {}, which is about nobody", kind.with_article()), help);
            }
            _ if is_all => {}
            _ if self.appraisals.has(self.graph, &word.text) => {
                let message = format!("{shown} is an appraisal, which is about its event and no other subject");
                self.error(word, message, "remove the square brackets");
            }
            _ => self.subject(about),
        }
    }

    /// Returns whether the name is `heard`, `record` or a part of that.
    fn record_or_hearing(&mut self, name: &Name, arms: Option<&Vec<(Word, f32)>>) -> bool {
        let of_record = name
            .owner
            .as_ref()
            .is_some_and(|owner| owner.text == "record" && self.subjects.resolve("record").is_none());
        let remedy =
            "write record.amount, record.age or record is 'Stimulus', or use a subject as in Liking[record.actor]";
        let fault = match (self.subjects.builtin(name), arms) {
            (Some(_), Some(_)) => Some(("this is a number, so it has no states", "compare it with <, > or ==")),
            (Some(_), None) if of_record => self.usage.refuses_record(),
            (Some(_), None) => self.usage.refuses_hearing(),
            (None, Some(arms)) if self.subjects.is_record(name) => {
                for (kind, _) in arms {
                    let (place, is_stimulus) = (self.at(kind), |kind| kind == NodeKind::Stimulus);
                    super::node_of_kind(self.graph, &kind.text, place, is_stimulus, "name a Stimulus", self.report);
                }
                self.usage.refuses_record()
            }
            _ if of_record && formula::RECORD_FIELDS.contains(&name.word.text.as_str()) => {
                Some(("this is a subject, not a number", remedy))
            }
            _ if of_record || self.subjects.is_record(name) => Some(("a record has no such number", remedy)),
            _ => return false,
        };
        fault.into_iter().for_each(|(message, help)| self.error(&name.word, message, help));
        true
    }

    fn read(&mut self, name: &Name, arms: Option<&Vec<(Word, f32)>>) {
        let (word, shown) = (&name.word, quoted(&name.word.text));
        if self.record_or_hearing(name, arms) {
            return;
        }
        name.owner.iter().for_each(|owner| self.subject(owner));
        let Some(node) = super::node(self.graph, &word.text, || self.place.within(word.span.clone()), self.report)
        else {
            return;
        };
        name.about.iter().for_each(|about| self.about(word, node.kind(), about));
        let reads_other_mind = name.owner.is_some() && self.usage == Use::Appraisal;
        let of_event = node.kind() == NodeKind::Stimulus || self.appraisals.has(self.graph, &word.text);
        match (
            self.states.get(self.graph, &word.text).filter(|_| name.about.is_none() || node.kind() == NodeKind::Label),
            arms,
        ) {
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
