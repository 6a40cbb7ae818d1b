//! Checks the graph's `named`, the sets of subjects that nodes go over, and each use of a subject's name.

use crate::{
    compile::subjects::{SubjectName, SubjectNames},
    diagnostic::{Place, Report, quoted},
    graph::{Among, Body, Detail, Graph, NodeKind, Per, spell_in_formula},
    limits,
};

pub(crate) fn named(graph: &Graph, subjects: &SubjectNames, report: &mut Report) {
    if graph.named.len() > limits::NAMED {
        let message = format!("this graph has more than {} names in `named`", limits::NAMED);
        return report.error(Place::root().key("named"), message, "give the subjects tags, and test those");
    }
    for (index, name) in graph.named.iter().enumerate() {
        let (place, shown) = (Place::root().key("named").index(index), quoted(name));
        let is_word = Detail::is_reserved(name) || ["it", "all", "event", "record", "teller"].contains(&name.as_str());
        let message = match subjects.resolve(name) {
            _ if name.len() > limits::NAME_BYTES => {
                format!("a name cannot be longer than {} bytes", limits::NAME_BYTES)
            }
            _ if is_word || spell_in_formula(name) != *name => format!("{shown} cannot name a subject"),
            Some(SubjectName::Detail(..)) => format!("{shown} is a detail of a Stimulus already"),
            Some(SubjectName::Pick(_)) => format!("{shown} is a Choice already"),
            found if found != Some(SubjectName::Named(index as u32)) => format!("{shown} is listed twice"),
            _ => continue,
        };
        report.error(place, message, "give each subject one plain word of its own, such as player");
    }
}

pub(super) fn among(graph: &Graph, among: &Among, place: Place, report: &mut Report) {
    match among {
        Among::Known(name) | Among::Remembered(name) => knower(graph, name, place, report),
        Among::Picked(name) => {
            _ = super::node_of_kind(graph, name, place, |kind| kind == NodeKind::Choice, "name a Choice", report)
        }
        Among::Nobody | Among::Near => {}
    }
}

/// Checks the node that `Known` or `Remembered` names.
pub(super) fn knower(graph: &Graph, name: &str, place: Place, report: &mut Report) {
    let help = "name a Sentiment or a Memory";
    let node = super::node_of_kind(graph, name, place.clone(), NodeKind::has_subjects, help, report);
    if node.is_some_and(|node| matches!(&node.body, Body::Sentiment(it) if it.per == Per::Tags)) {
        let message = format!("{} is kept for each set of tags, so it knows no one subject", quoted(name));
        report.error(place, message, "write Near in its place, and read the Sentiment in the formula");
    }
}

/// Where a formula stands, which decides whom it can name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    /// A Formula that is no appraisal. It holds whether that is about someone.
    Formula(bool),
    /// An appraisal, or an edge's `only` or `about`.
    Appraisal,
    Condition,
    /// An option's score or `with`. It holds whether the option has a subject, and whether it recalls.
    Score(bool, bool),
    /// A Stimulus's `when`. It holds whether there is a subject.
    When(bool),
}

impl Use {
    /// The cause and the remedy for naming a part of an event here, unless that is allowed.
    pub fn refuses_event(self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            Self::Appraisal | Self::Condition => return None,
            Self::Formula(_) => (
                "only a condition or an appraisal knows of an event",
                "write `it` for whoever this is about, or make it an appraisal: multiply by a Stimulus",
            ),
            Self::Score(false, _) => (
                "this option has no subject, and a score knows of no event",
                "add among: Near to the option, or read only the character's own nodes",
            ),
            Self::Score(true, _) => (
                "a score knows of no event",
                "write `it` for the option's subject, as in Name[it], near(it) or it.Name",
            ),
            Self::When(_) => (
                "`when` is tested before there is an event",
                "write `it` for the subject, and give the Stimulus an `among`",
            ),
        })
    }

    /// The same for reading `heard` or `teller`.
    pub fn refuses_hearing(self) -> Option<(&'static str, &'static str)> {
        (self != Self::Appraisal).then_some((
            "only an appraisal knows whether its event is hearsay",
            "make this an appraisal: multiply by a Stimulus; in an option that recalls, write record.teller",
        ))
    }

    /// The same for reading a record.
    pub fn refuses_record(self) -> Option<(&'static str, &'static str)> {
        let fault =
            ("only an option that recalls a Memory has a record", "read it in an option with recall: \"Memory\"");
        (!matches!(self, Self::Score(_, true))).then_some(fault)
    }

    fn refuses(self, subject: SubjectName) -> Option<(&'static str, &'static str)> {
        use SubjectName::*;
        match (subject, self) {
            (Detail(_, self::Detail::Number(_)), _) => {
                Some(("this detail is a number, not a subject", "read it with `event.` before its name"))
            }
            (Detail(_, self::Detail::Subjects), Self::Condition) => Some((
                "a condition holds for the whole event, so it cannot read a list of subjects",
                "test each subject in the `only` of an edge",
            )),
            (All, _) => Some((
                "`all` is no subject, but asks for a total",
                "write it in square brackets after a node that holds a number, as in Liking[all]",
            )),
            (It, Self::Score(false, _)) => {
                Some(("this option has no subject, so `it` is nobody", "add among: Near to the option"))
            }
            (It, Self::When(false)) => {
                Some(("this Stimulus has no `among`, so `it` is nobody", "add among: Near to it"))
            }
            (It, Self::Formula(false)) => {
                Some(("`it` is nobody here", "put this in a Formula, and read that by its name"))
            }
            (Teller, _) => self.refuses_hearing(),
            (Record(_), _) => self.refuses_record(),
            (It | Me | Pick(_) | Named(_), _) | (Target, Self::Score(true, _)) => None,
            (Actor | Target | Other | Detail(..), _) => self.refuses_event(),
        }
    }

    /// Checks that a subject can be named here.
    pub fn subject(
        self,
        name: &str,
        subjects: &SubjectNames,
        place: Place,
        report: &mut Report,
    ) -> Option<SubjectName> {
        let Some(subject) = subjects.resolve(name) else {
            let help = match self {
                Self::Appraisal | Self::Condition => {
                    "write actor, target, other or self, or add it to a Stimulus's `details` or the graph's `named`"
                }
                _ => "write it, self or the name of a Choice, or add it to the graph's `named`",
            };
            report.unknown(place, "subject", name, subjects.all(), help);
            return None;
        };
        let fault = self.refuses(subject).map(|(message, help)| report.error(place, message, help));
        fault.is_none().then_some(subject)
    }
}
