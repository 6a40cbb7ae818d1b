//! Reads the names in a formula outside the compiled program. It finds whom and what they mean, as
//! `compile::lower::expression` does, and leaves the reading itself to the runtime.

use crate::{
    Id, NodeId, World,
    compile::{
        Input, Part, Tag, Whom,
        subjects::{SubjectName, SubjectNames},
    },
    graph::{
        Detail, Graph,
        formula::{self, Name, Question, Word},
    },
};
use rustc_hash::FxHashMap;

/// What the subjects in some formulas stand for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Subjects(FxHashMap<String, SubjectName>);

impl Subjects {
    pub fn of<'t>(graph: &Graph, formulas: impl IntoIterator<Item = &'t str>) -> Self {
        let words: Vec<String> = formulas.into_iter().flat_map(formula::subjects).collect();
        if words.is_empty() {
            return Self::default();
        }
        let names = SubjectNames::of(graph);
        Self(words.into_iter().filter_map(|word| names.resolve(&word).map(|name| (word, name))).collect())
    }
}

/// Where a formula is read.
#[derive(Clone, Copy)]
pub(crate) enum Setting<'a> {
    /// In a node or a `when`, which reads other minds as they were published.
    Node,
    /// In a breakpoint, which reads them as they are.
    Breakpoint,
    /// In a condition of this Stimulus, whose actor is `me` and whose target is `it`.
    Condition { stimulus: NodeId, details: &'a [(&'a str, GivenDetail)] },
}

#[derive(Clone, Copy)]
pub(crate) enum GivenDetail {
    Subject(Id),
    Number(f32),
}

#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub world: &'a World,
    pub subjects: &'a Subjects,
    pub setting: Setting<'a>,
    pub me: Option<Id>,
    pub it: Option<Id>,
}

/// One node of one mind, as a name in a formula means it. A subject who is missing is `None`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Read {
    pub node: NodeId,
    pub who: Option<Id>,
    /// It is `None` for the node's own value.
    pub toward: Option<Option<Id>>,
    input: Input,
    /// How the formula names `who`, if that is not the reader.
    owner: Option<SubjectName>,
}

impl Scope<'_> {
    fn detail(&self, name: &str) -> Option<GivenDetail> {
        let Setting::Condition { details, .. } = self.setting else { return None };
        details.iter().find(|(given, _)| *given == name).map(|(_, value)| *value)
    }

    /// The outer `None` means that it is unknown, and the inner one that it is missing.
    pub fn subject(&self, word: &Word) -> Option<Option<Id>> {
        use SubjectName::*;
        Some(match *self.subjects.0.get(&word.text)? {
            Actor | Me => self.me,
            Target | Other | It => self.it,
            Named(index) => self.world.named_for(index, self.me.or(self.it)),
            Pick(position) => {
                let choice = self.world.program().id(position as u32);
                self.world.pick(self.world.handle(self.me?)?, choice).ok()?.subject
            }
            Detail(..) => {
                let GivenDetail::Subject(id) = self.detail(&word.text)? else { return None };
                Some(id)
            }
            Teller | Record(_) | All => return None,
        })
    }

    /// `event.name`.
    pub fn number(&self, name: &str) -> Option<f32> {
        let Setting::Condition { stimulus, .. } = self.setting else { return None };
        if let Some(GivenDetail::Number(number)) = self.detail(name) {
            return Some(number);
        }
        let (_, node) = self.world.program().graph().node_at(stimulus.position as usize)?;
        let (_, Detail::Number(usual)) = node.details().find(|(declared, _)| *declared == name)? else { return None };
        usual.map(|usual| usual as f32)
    }

    pub fn answer(&self, question: Question, word: &Word) -> Option<f32> {
        let subject = self.subject(word)?;
        let holds = match question {
            Question::Near => {
                return self.world.read_input(self.me?, Input::Party(question, Whom::Other), subject, None);
            }
            Question::Has => subject.is_some(),
            Question::Am => subject.is_some() && subject == self.me,
            Question::Present => subject.is_some_and(|id| self.world.handle(id).is_some()),
        };
        Some(u8::from(holds).into())
    }

    pub fn is_tagged(&self, word: &Word, tag: &str) -> Option<bool> {
        Some(self.subject(word)?.is_some_and(|id| self.world.tags_of(id).contains(&Tag::new(tag))))
    }

    fn own(&self, node: NodeId, who: Option<Id>) -> Read {
        let input = Input::Own(self.world.program().plan().nodes[node.index()].slot);
        Read { node, who, toward: None, input, owner: None }
    }

    /// `Node[subject]`.
    pub fn toward(&self, node: NodeId, who: Option<Id>, subject: Option<Id>) -> Read {
        let program = self.world.program();
        let choice = program.plan().nodes[node.index()].choice().map(|choice| Input::Chosen(choice, Whom::Other));
        match choice.or_else(|| program.toward(node).ok()) {
            Some(input) => Read { node, who, toward: Some(subject), input, owner: None },
            None => self.own(node, who),
        }
    }

    /// A bare name where there is a subject.
    fn bare(&self, node: NodeId, who: Option<Id>, subject: Option<Id>) -> Read {
        let read = self.toward(node, who, subject);
        match (self.world.program().plan().nodes[node.index()].part, read.input) {
            (Part::Memory(_) | Part::Label(_) | Part::Choice(_), _) | (_, Input::Own(_)) => self.own(node, who),
            (_, Input::Toward(index, whom)) => Read { input: Input::Inlined(index, whom), ..read },
            _ => read,
        }
    }

    /// One of the character's own nodes, named alone.
    pub fn plain(&self, node: NodeId) -> Read {
        let has_subject = self.it.is_some() || matches!(self.setting, Setting::Condition { .. });
        if has_subject { self.bare(node, self.me, self.it) } else { self.own(node, self.me) }
    }

    /// `None` if it names a Stimulus, or a subject that is unknown.
    pub fn find(&self, name: &Name) -> Option<Read> {
        let (program, kind) = (self.world.program(), |word: &Word| self.subjects.0.get(&word.text).copied());
        let node = program.node(&name.word.text).ok()?;
        let owner = name.owner.as_ref().filter(|it| !matches!(kind(it), Some(SubjectName::Me | SubjectName::Actor)));
        let who = owner.map_or(Some(self.me), |owner| self.subject(owner))?;
        let read = match (&name.about, program.plan().nodes[node.index()].relation()) {
            (Some(about), Some(relation))
                if about.text == "stimulus" && program.resolve(node).ok()?.memory().is_some() =>
            {
                Read { input: Input::Feeling(relation, Whom::SameStimulus), ..self.own(node, who) }
            }
            (Some(about), _) if kind(about) == Some(SubjectName::All) => self.own(node, who),
            (Some(about), _) => self.toward(node, who, self.subject(about)?),
            (None, _) if owner.is_some() => self.bare(node, who, self.me),
            (None, _) => self.plain(node),
        };
        Some(Read { owner: owner.and_then(kind), ..read })
    }

    /// A number, or the index of a state. It is infinite for no state, and `None` if a condition cannot know it.
    pub fn value(&self, read: Read) -> Option<f32> {
        let plan = self.world.program().plan();
        let (node, toward) = (&plan.nodes[read.node.index()], read.toward.flatten());
        let found = read.who.and_then(|who| match self.setting {
            Setting::Node if read.owner.is_some() => self.world.read_published(who, read.input, toward),
            Setting::Condition { stimulus, .. } => {
                self.world.read_input(who, read.input, toward, Some(stimulus.index()))
            }
            _ => self.world.read_input(who, read.input, toward, None),
        });
        let is_party = matches!(read.owner, None | Some(SubjectName::Target | SubjectName::Other | SubjectName::It));
        let has_states = node.kind.has_states() && !matches!(read.input, Input::Chosen(..));
        let none = if has_states { f32::INFINITY } else { 0.0 };
        Some(match (found, node.label()) {
            (None, _) if is_party && matches!(self.setting, Setting::Condition { .. }) => return None,
            (None, _) => none,
            _ if read.toward == Some(None) && matches!(read.input, Input::Own(_)) => none,
            (Some(cell), Some(label)) => {
                plan.labels[label].state_of_cell.get(cell as usize).map_or(none, |it| *it as f32)
            }
            (Some(value), None) => value,
        })
    }

    /// The state that a value stands for. `Choice[subject]` is a number.
    pub fn state(&self, read: Read, value: f32) -> Option<&str> {
        let states = self.world.program().states(read.node).ok().filter(|_| !matches!(read.input, Input::Chosen(..)));
        states?.get(value as usize).map(String::as_str)
    }
}
