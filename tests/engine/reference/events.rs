//! An event: who feels it, the pushes that it gives, and how they join what is there.

use super::{Reference, appraisals::View, formulas::Scope, hearsay::Past, syntax::Read};
use affectgraph::graph::{EdgeKind, Link, Merge, NodeKind, Role};
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

#[derive(Clone, Default)]
pub struct Event<'g> {
    pub stimulus: &'g str,
    pub intensity: f64,
    pub actor: Option<u64>,
    pub target: Option<u64>,
    pub witnesses: Vec<u64>,
    /// Details, by name.
    pub subjects: Vec<(&'g str, u64)>,
    pub numbers: Vec<(&'g str, f64)>,
}

impl Event<'_> {
    /// One who is listed twice counts once.
    pub(super) fn subjects(&self, detail: &str) -> impl Iterator<Item = u64> {
        let mut seen = BTreeSet::new();
        self.subjects.iter().filter(move |(name, id)| *name == detail && seen.insert(*id)).map(|(_, id)| *id)
    }
}

#[derive(Clone, Copy)]
struct Push<'g> {
    link: Link<'g>,
    about: Option<u64>,
    amount: f64,
    /// What Relays and Imprints go by: the amount, or the change that a Set or a Scale would make but for the range.
    change: f64,
}

/// The scope of a merge rule's formula.
struct Merging {
    old: f64,
    new: f64,
}

impl Scope for Merging {
    fn number(&self, read: Read) -> Option<f64> {
        Some(if read.name == "old" { self.old } else { self.new })
    }
}

impl<'g> View<'_, 'g> {
    /// The push of an edge that carries x, in a world that the event may have begun to change.
    fn push(&self, link: Link<'g>, x: f64, world: &Reference) -> Push<'g> {
        let plain = link.edge.weight * world.shape(&link, x);
        let amount = world.gained(link.to, plain, |source| match world.rules.has_subjects(source) {
            true => self.other.map_or(0.0, |other| world.toward(self.who, source, other)),
            false => world.value(self.who, source),
        });
        // A factor is no amount, so it takes no Gain.
        let amount = if *world.rules.merge(&link) == Merge::Scale { plain } else { amount };
        let word = link.edge.about.as_deref().unwrap_or("other");
        let about = if word == "all" { None } else { self.reader().subject(word) };
        let mut push = Push { link, about, amount, change: amount };
        if world.rules.replaces(&link) && world.rules.node(link.to).dynamic().is_some() {
            let old = self.world.value(self.who, link.to);
            let new = if *world.rules.merge(&link) == Merge::Set { amount } else { old * amount };
            push.change = world.notes.against(new, old, world.rules.scale(link.to), "a change") - old;
        }
        push
    }

    /// What depends on no list comes first, and then subject after subject. Each time the Stimulus's own pushes come
    /// before those of its appraisals. Relays come last.
    fn pushes(&self, role: Role, is_first_part: bool) -> Vec<Push<'g>> {
        let (world, stimulus, mut pushes) = (self.world, self.event.stimulus, Vec::new());
        let (rules, notes) = (&world.rules, &world.notes);
        let from = |name: &str, kind| rules.graph.edges_from(name).into_iter().filter(move |it| it.edge.kind == kind);
        let own = from(stimulus, EdgeKind::Push).filter(|link| link.edge.role() == role);
        let mut appraisals: Vec<_> = self.appraisals().collect();
        if appraisals.iter().flat_map(|name| from(name, EdgeKind::Push)).any(|link| rules.replaces(&link)) {
            appraisals.sort_by_key(|name| rules.graph.position(name));
        }
        let appraised = appraisals.into_iter().flat_map(|name| from(name, EdgeKind::Push));
        let mut by_lists: BTreeMap<u64, Vec<Link>> = BTreeMap::new();
        for link in own.chain(appraised.filter(|link| link.edge.on.map_or(is_first_part, |on| on == role))) {
            let mut words = link.edge.only.as_ref().map_or_else(Vec::new, |only| rules.formula(only).words());
            words.extend([link.from, link.edge.about.as_deref().unwrap_or("other")]);
            by_lists.entry(rules.lists_in(&words)).or_default().push(link);
        }
        for (lists, links) in by_lists {
            for view in self.for_each_listed(lists) {
                for link in links.iter().filter(|link| view.admits(link)) {
                    let is_own = link.from == stimulus;
                    let x = if is_own { self.event.intensity } else { view.appraise(link.from) };
                    let applies =
                        || notes.against(x, 0.0, 1e-2, "a faint appraisal") != 0.0 && world.shape(link, x) != 0.0;
                    if is_own || rules.replaces(link) || applies() {
                        notes.used("an appraisal of 0 that replaces", !is_own && x == 0.0 && rules.replaces(link));
                        notes.used("an appraisal", !is_own);
                        pushes.push(view.push(*link, x, world));
                    }
                }
            }
        }
        let relays = |it: Push<'g>| {
            let links = from(it.link.to, EdgeKind::Relay).filter(|link| self.admits(link));
            links.map(move |link| {
                notes.used("a relayed change", rules.replaces(&it.link));
                self.push(link, it.change, world)
            })
        };
        let relayed: Vec<_> = pushes.iter().copied().filter(|push| push.change != 0.0).flat_map(relays).collect();
        notes.used("Relay", !relayed.is_empty());
        [pushes, relayed].concat()
    }

    fn appraisals(&self) -> impl Iterator<Item = &'g str> {
        let rules = &self.world.rules;
        rules.order.iter().copied().filter(|name| rules.reaches(self.event.stimulus, name))
    }

    /// The result that each appraisal is left holding.
    fn results(&self) -> Vec<(&'g str, f64)> {
        let last = |name| self.for_each_listed(self.world.rules.lists_in(&[name])).pop();
        self.appraisals().filter_map(|name| Some((name, last(name)?.appraise(name)))).collect()
    }
}

impl<'g> Reference<'g> {
    pub fn send(&mut self, event: &Event<'g>) {
        let mut named = event.actor.iter().chain(&event.target).chain(event.subjects.iter().map(|(_, id)| id));
        if self.allows(event) {
            self.notes.used("an event that names the absent", named.any(|id| !self.is_present(*id)));
            self.deliver(event);
        }
    }

    pub(super) fn deliver(&mut self, event: &Event<'g>) {
        self.deliver_to(event, |_| true);
    }

    pub(super) fn deliver_to(&mut self, event: &Event<'g>, feels: impl Fn(u64) -> bool) {
        let (past, before) = (self.happen(event), self.clone());
        let mut parts = vec![(event.target, Role::Target), (event.actor, Role::Actor)];
        for witness in &event.witnesses {
            if parts.iter().all(|(who, _)| *who != Some(*witness)) {
                parts.push((Some(*witness), Role::Witness));
            }
        }
        for (who, role) in parts {
            if let Some(who) = who.filter(|who| self.minds.contains_key(who) && feels(*who)) {
                self.take_part(&past, &before, who, role);
            }
        }
    }

    /// `before` is the world before anyone felt the event.
    pub(super) fn take_part(&mut self, past: &Rc<Past<'g>>, before: &Self, who: u64, role: Role) {
        let (world, event) = (&self.clone(), &past.event);
        let other = if role == Role::Actor { event.target } else { event.actor };
        let (listed, site) = Default::default();
        self.feel(&View { world, before, event, past, who, other, it: other, listed, site }, role);
        self.mind_mut(who).draws += u64::from(world.can_draw(event.stimulus));
    }

    fn feel(&mut self, view: &View<'_, 'g>, role: Role) {
        let (rules, who) = (&view.world.rules, view.who);
        let pushes = view.pushes(role, role != Role::Actor || view.event.target != Some(who));
        self.mind_mut(who).values.extend(view.results());
        pushes.iter().for_each(|push| self.write(view, push));
        let mut seen = BTreeSet::new();
        let raised = pushes.iter().filter(|push| push.change > 0.0 && seen.insert(push.link.to));
        let links = raised.flat_map(|push| rules.graph.edges_from(push.link.to));
        for link in links.filter(|link| link.edge.kind == EdgeKind::Imprint && view.admits(link)) {
            let (range, level) = (rules.range(link.from), self.value(who, link.from));
            let above = link.edge.above.unwrap_or(range.low + 0.9 * range.span());
            if self.notes.against(level, above, rules.scale(link.from), "an Imprint") >= above {
                self.notes.used("Imprint", true);
                let push = view.push(link, level, self);
                self.write(view, &push);
            }
        }
        self.update_labels(who);
    }

    fn write(&mut self, view: &View<'_, 'g>, push: &Push<'g>) {
        let (who, name) = (view.who, push.link.to);
        let node = self.rules.node(name);
        let (rule, is_all) = (self.rules.merge(&push.link), push.link.edge.about.as_deref() == Some("all"));
        match (node.kind(), rule, push.about) {
            (NodeKind::Memory, Merge::Scale, about) => {
                self.scale_records(who, name, push.amount, |record| is_all || record.subject == about);
            }
            (NodeKind::Memory, _, about) => self.remember(who, name, view.past, about, push.amount),
            (NodeKind::Sentiment, Merge::Set, _) if is_all => self.replace_all_feelings(who, name, push.amount),
            (NodeKind::Sentiment, Merge::Scale, _) if is_all => self.scale_all_feelings(who, name, push.amount),
            (NodeKind::Sentiment, _, None) => {}
            (NodeKind::Sentiment, Merge::Set, Some(about)) => {
                self.notes.used("a set feeling", true);
                self.replace_feeling(who, name, about, push.amount);
            }
            (NodeKind::Sentiment, Merge::Scale, Some(about)) => self.scale_feeling(who, name, about, push.amount),
            (NodeKind::Sentiment, _, Some(about)) => {
                self.move_feeling(who, name, about, self.merged(self.feeling(who, name, about), push));
            }
            (kind, ..) => {
                self.notes.used("drift", kind == NodeKind::Trait);
                let value = self.merged(self.value(who, name), push);
                let held_until = self.now() + node.dynamic().map_or(0.0, |node| node.hold);
                self.mind_mut(who).values.insert(name, value);
                if push.amount != 0.0 || self.rules.replaces(&push.link) {
                    self.mind_mut(who).held_until.insert(name, held_until);
                }
            }
        }
    }

    fn merged(&self, old: f64, push: &Push) -> f64 {
        let (name, new) = (push.link.to, push.amount);
        let (rule, range) = (self.rules.merge(&push.link), self.rules.range(name));
        self.notes.used(rule.name(), old != 0.0);
        range.clamp(match rule {
            Merge::Add => old + new,
            Merge::Max => {
                let size = self.notes.against(new.abs(), old.abs(), self.rules.scale(name), "which is further from 0");
                if size > old.abs() { new } else { old }
            }
            Merge::Set => new,
            Merge::Scale => old * new,
            Merge::Mean => (old + new) / 2.0,
            Merge::Saturating if old * new <= 0.0 => old + new,
            Merge::Saturating => old + new * (1.0 - old / if new > 0.0 { range.high } else { range.low }),
            Merge::Formula(text) => self.formula(text, &Merging { old, new }).unwrap(),
            _ => panic!("{rule:?} is new"),
        })
    }
}
