//! How one participant sees an event.

use super::{
    Event, Reference,
    chance::Site,
    hearsay::Past,
    reading::{Facing, Place, Reader},
};
use affectgraph::graph::{Body, EdgeKind, Link};
use std::{collections::BTreeMap, rc::Rc};

#[derive(Clone)]
pub struct View<'r, 'g> {
    pub world: &'r Reference<'g>,
    /// The world before anyone felt the event.
    pub before: &'r Reference<'g>,
    pub event: &'r Event<'g>,
    /// The same event, as a record keeps it.
    pub past: &'r Rc<Past<'g>>,
    pub who: u64,
    pub other: Option<u64>,
    /// The other party, except within a total over a list.
    pub it: Option<u64>,
    /// The subject for which each `Subjects` detail stands.
    pub listed: BTreeMap<&'g str, u64>,
    pub site: Site,
}

impl<'g> View<'_, 'g> {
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

    pub fn reader(&self) -> Reader<'_, 'g> {
        let (facing, place) = (Facing::Subject(self.it), Place::Appraisal(self));
        Reader { world: self.world, who: Some(self.who), facing, place }
    }

    pub fn appraise(&self, name: &str) -> f64 {
        let (world, rules) = (self.world, &self.world.rules);
        if !rules.reaches(self.event.stimulus, name) {
            return 0.0;
        }
        let here = Self { site: Site::new(name, rules.lists_in(&rules.words(name))), ..self.clone() };
        let (Body::Formula(formula), Some(list)) = (&rules.node(name).body, rules.totalled_list(name)) else {
            return world.compute(name, &here.reader());
        };
        let toward = |subject| {
            let mut view = Self { it: Some(subject), ..here.clone() };
            view.listed.insert(list, subject);
            (world.compute(name, &view.reader()), 1.0)
        };
        let values: Vec<_> = self.event.subjects(list).map(toward).collect();
        world.notes.used("over Listed", values.len() > 1);
        rules.range(name).clamp(world.add_up(formula, values))
    }

    /// Whether an edge's `only` lets it act.
    pub fn admits(&self, link: &Link) -> bool {
        let Some(only) = &link.edge.only else { return true };
        let lists = self.world.rules.lists_in(&self.world.rules.formula(only).words());
        let here = Self { site: Site::new(&format!("{}/{}/{only}", link.from, link.to), lists), ..self.clone() };
        let admits = self.world.is_true(self.world.formula(only, &here.reader()).unwrap());
        self.world
            .notes
            .used(if link.edge.kind == EdgeKind::Push { "only" } else { "only on a Relay or an Imprint" }, !admits);
        admits
    }
}
