//! What the names in a formula mean, wherever it stands.

use super::{
    Event, Reference,
    appraisals::View,
    chance::Turn,
    formulas::Scope,
    hearsay::Recalled,
    syntax::{Question, Read},
};
use affectgraph::graph::{Detail, NodeKind};

/// Whom a bare name is read toward.
#[derive(Clone, Copy, PartialEq)]
pub enum Facing {
    /// There is no subject, so it gives its total.
    Room,
    /// There is a place for a subject, who may be missing.
    Subject(Option<u64>),
}

impl Facing {
    /// For what has a subject only if it has an `among`.
    pub fn any(subject: Option<u64>) -> Self {
        subject.map_or(Self::Room, |id| Self::Subject(Some(id)))
    }

    pub fn subject(self) -> Option<u64> {
        if let Self::Subject(subject) = self { subject } else { None }
    }
}

#[derive(Clone, Copy)]
pub enum Place<'r, 'g> {
    /// A node that is no appraisal, or a `when`.
    Node,
    /// A score, or a formula of a `with`.
    Score(Turn<'r>),
    Condition(&'r Event<'g>),
    /// An appraisal or an `only`.
    Appraisal(&'r View<'r, 'g>),
}

#[derive(Clone, Copy)]
pub struct Reader<'r, 'g> {
    pub world: &'r Reference<'g>,
    /// Only in a condition can this be nobody, or someone with no mind.
    pub who: Option<u64>,
    pub facing: Facing,
    pub place: Place<'r, 'g>,
}

impl<'r, 'g> Reader<'r, 'g> {
    pub fn subject(&self, word: &str) -> Option<u64> {
        let (rules, notes) = (&self.world.rules, &self.world.notes);
        match (word, self.place, self.event()) {
            ("self", ..) => self.who,
            ("it", ..) | ("target", Place::Score(_), _) | ("other", Place::Condition(_), _) => self.facing.subject(),
            ("other", Place::Appraisal(view), _) => view.other,
            ("teller", Place::Appraisal(view), _) => {
                self.world.teller(view.who, view.past).inspect(|_| notes.used("teller", true))
            }
            _ if word.starts_with("record.") => {
                self.world.subject_of_record(self.who?, self.recalled().record, &word["record.".len()..])
            }
            ("actor", _, Some(event)) => event.actor,
            ("target", _, Some(event)) => event.target,
            _ if rules.is(word, NodeKind::Choice) => {
                let subject = self.world.pick(self.own_mind()?, word)?.subject;
                notes.used("a pick as a subject", subject.is_some());
                subject
            }
            _ if rules.graph.named.iter().any(|name| name == word) => {
                let subject = self.world.cast.bound.get(word).copied();
                notes.used(if subject.is_some() { "a bound name" } else { "an unbound name" }, true);
                subject
            }
            (_, Place::Appraisal(view), _) if view.listed.contains_key(word) => Some(view.listed[word]),
            (.., event) => {
                notes.used("a condition on a subject", matches!(self.place, Place::Condition(_)));
                event.unwrap_or_else(|| panic!("{word} is nobody here")).subjects(word).next()
            }
        }
    }

    fn event(&self) -> Option<&'r Event<'g>> {
        match self.place {
            Place::Condition(event) => Some(event),
            Place::Appraisal(view) => Some(view.event),
            Place::Node | Place::Score(_) => None,
        }
    }

    fn recalled(&self) -> Recalled<'r> {
        let Place::Score(Turn { recalled: Some(recalled), .. }) = self.place else {
            panic!("nothing is recalled here")
        };
        recalled
    }

    fn own_mind(&self) -> Option<u64> {
        self.who.filter(|who| self.world.minds.contains_key(who))
    }

    /// Gives `read` the world and the character in which a name is read, and whom it faces there if it is bare.
    /// With no such mind it is unknown for a condition's two parties, and otherwise `blank`.
    fn in_mind<T>(&self, name: Read, blank: T, read: impl FnOnce(&Reference<'g>, u64, Facing) -> T) -> Option<T> {
        let (owner, facing) = match (name.owner, self.event()) {
            (None, _) => (self.who, self.facing),
            (Some("actor"), Some(event)) => (event.actor, Facing::Subject(event.target)),
            (Some("target"), Some(event)) => (event.target, Facing::Subject(event.actor)),
            (Some(owner), _) => (self.subject(owner), Facing::Subject(self.who)),
        };
        let (world, feature) = match (name.owner, self.place) {
            (None, _) => (self.world, None),
            (_, Place::Node) => (&self.world.as_published(), Some("a published mind")),
            (_, Place::Appraisal(view)) => (view.before, Some("another's mind")),
            _ => (self.world, None),
        };
        let Some(owner) = owner.filter(|owner| world.minds.contains_key(owner)) else {
            let is_party = name.owner.is_none_or(|owner| ["actor", "self", "target", "it", "other"].contains(&owner));
            let is_unknown = is_party && matches!(self.place, Place::Condition(_));
            world.notes.used("an unknown", is_unknown);
            return (!is_unknown).then_some(blank);
        };
        feature.inspect(|feature| world.notes.used(feature, true));
        world.notes.used("a mind through a mind", feature.is_some() && world.rules.outward.contains(name.name));
        Some(read(world, owner, facing))
    }

    fn detail(&self, name: &str) -> f64 {
        let event = self.event().unwrap();
        self.world.notes.used("a condition on a number", matches!(self.place, Place::Condition(_)));
        let given = event.numbers.iter().find(|(detail, _)| *detail == name).map(|(_, number)| *number);
        match self.world.rules.node(event.stimulus).details().find(|(detail, _)| *detail == name) {
            Some((_, Detail::Number(default))) => given.or(*default).unwrap(),
            _ => 0.0,
        }
    }
}

impl Scope for Reader<'_, '_> {
    fn number(&self, read: Read) -> Option<f64> {
        let (rules, name, stimulus) = (&self.world.rules, read.name, self.event().map(|event| event.stimulus));
        match self.place {
            _ if read.owner == Some("event") => Some(self.detail(name)),
            _ if read.owner == Some("record") => Some(self.world.number_of_record(self.recalled(), name)),
            Place::Appraisal(view) if name == "heard" => {
                Some(f64::from(self.world.teller(view.who, view.past).is_some()))
            }
            Place::Appraisal(view) if Some(name) == stimulus => Some(view.event.intensity),
            Place::Appraisal(_) if rules.is(name, NodeKind::Stimulus) => Some(0.0),
            Place::Appraisal(view) if rules.is_appraisal(name) => Some(view.appraise(name)),
            _ => self.in_mind(read, 0.0, |world, who, facing| match read.toward {
                None => world.value_facing(who, name, facing),
                Some("all") => {
                    world.notes.used("all in brackets", facing != Facing::Room);
                    world.value(who, name)
                }
                Some("stimulus") => world.total(who, name, |record| record.stimulus() == stimulus),
                Some(subject) => self.subject(subject).map_or(0.0, |id| world.toward(who, name, id)),
            }),
        }
    }

    fn state(&self, read: Read) -> Option<Option<&str>> {
        if read.name == "record" {
            self.world.notes.used("record is", true);
            return Some(Some(self.recalled().record.stimulus().unwrap_or_default()));
        }
        self.in_mind(read, None, |world, who, _| match read.toward {
            None | Some("all") => Some(world.state(who, read.name)),
            Some(subject) => {
                let state = world.state_toward(who, read.name, self.subject(subject)?);
                world.notes.used("a state toward someone", state != world.state(who, read.name));
                Some(state)
            }
        })
    }

    fn ask(&self, question: Question, subject: &str) -> Option<f64> {
        let (world, subject) = (self.world, self.subject(subject));
        let (feature, answer) = match question {
            Question::Near => return Some(world.nearness(self.own_mind()?, subject)),
            Question::Has => return Some(f64::from(subject.is_some())),
            Question::Same(other) => ("same", subject.is_some() && subject == self.subject(other)),
            Question::Present => ("present", subject.is_some_and(|id| world.is_present(id))),
            Question::Tagged(tag) => ("tagged", subject.is_some_and(|id| world.cast.tags(id).contains(tag))),
        };
        world.notes.used(feature, if feature == "present" { subject.is_some() && !answer } else { answer });
        Some(f64::from(answer))
    }

    fn random(&self, position: usize) -> f64 {
        match self.place {
            Place::Score(turn) => self.world.random_in_score(self.who.unwrap(), turn, self.facing.subject(), position),
            Place::Appraisal(view) => view.random(position),
            Place::Node | Place::Condition(_) => panic!("nothing is drawn here"),
        }
    }
}
