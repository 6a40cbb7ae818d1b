//! How one participant sees an event.

use super::{Event, Reference, formulas::Scope, syntax::Read};
use affectgraph::graph::{Detail, NodeKind};
use std::collections::BTreeMap;

#[derive(Clone)]
pub struct View<'r, 'g> {
    pub world: &'r Reference<'g>,
    /// The world before anyone felt the event.
    pub before: &'r Reference<'g>,
    pub event: &'r Event<'g>,
    pub who: u64,
    pub other: Option<u64>,
    /// The subject for which each `Subjects` detail stands.
    pub listed: BTreeMap<&'g str, u64>,
}

impl View<'_, '_> {
    /// A view for each combination of subjects of some lists. The first list changes fastest.
    pub fn for_each_listed(&self, lists: u64) -> Vec<Self> {
        let mut views = vec![self.clone()];
        for (list, _) in self.world.rules.lists.iter().zip(0..).filter(|(_, bit)| lists >> bit & 1 == 1) {
            let with = |view: &Self, subject| {
                let mut view = view.clone();
                view.listed.insert(list, subject);
                view
            };
            views = self.event.subjects(list).flat_map(|id| views.iter().map(move |view| with(view, id))).collect();
        }
        self.world.notes.used("a list of subjects", views.len() > 1);
        views
    }

    pub fn subject(&self, word: &str) -> Option<u64> {
        match word {
            "actor" => self.event.actor,
            "target" => self.event.target,
            "other" => self.other,
            "self" => Some(self.who),
            detail => self.listed.get(detail).copied().or(self.event.subjects(detail).next()),
        }
    }

    pub fn appraise(&self, name: &str) -> f64 {
        if self.world.rules.reaches(self.event.stimulus, name) { self.world.compute(name, self) } else { 0.0 }
    }

    /// The world and the character in which a name is read.
    fn mind(&self, read: Read) -> Option<(&Reference<'_>, u64)> {
        let Some(owner) = read.owner else { return Some((self.world, self.who)) };
        let owner = self.subject(owner).filter(|owner| self.before.minds.contains_key(owner))?;
        self.world.notes.used("another's mind", true);
        Some((self.before, owner))
    }

    fn detail(&self, name: &str) -> f64 {
        let given = self.event.numbers.iter().find(|(detail, _)| *detail == name).map(|(_, number)| *number);
        match self.world.rules.node(self.event.stimulus).details().find(|(detail, _)| *detail == name) {
            Some((_, Detail::Number(default))) => given.or(*default).unwrap(),
            _ => 0.0,
        }
    }
}

impl Scope for View<'_, '_> {
    fn number(&self, read: Read) -> Option<f64> {
        let (rules, name, stimulus) = (&self.world.rules, read.name, self.event.stimulus);
        Some(match (self.mind(read), read.toward) {
            _ if read.owner == Some("event") => self.detail(name),
            _ if name == stimulus => self.event.intensity,
            _ if rules.is(name, NodeKind::Stimulus) => 0.0,
            _ if rules.is_appraisal(name) => self.appraise(name),
            (None, _) => 0.0,
            (Some((world, who)), None) => world.value_facing(who, name, self.other),
            (Some((world, who)), Some("stimulus")) => world.total(who, name, |it| it.stimulus == Some(stimulus)),
            (Some((world, who)), Some(subject)) => world.value_about(who, name, self.subject(subject)),
        })
    }

    fn state(&self, read: Read) -> Option<Option<&str>> {
        Some(self.mind(read).map(|(world, who)| world.state(who, read.name)))
    }

    fn ask(&self, question: &str, subject: &str) -> f64 {
        let subject = self.subject(subject);
        match question {
            "am" => f64::from(subject == Some(self.who)),
            "has" => f64::from(subject.is_some()),
            _ => self.world.nearness(self.who, subject),
        }
    }
}
