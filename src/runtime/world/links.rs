//! One world's side of [`Worlds`](crate::Worlds): what it hands to the others, and what it takes from them.

use super::World;
use crate::{
    DetailId, DetailValue, Error, Event, Handle, Id, Outcome, StimulusId,
    compile::Tag,
    graph::Body,
    runtime::{
        Command, Hearsay, NO_EVENT, Parties, ResolvedEvent,
        stored::{EventByName, Given, Knower, Link},
    },
};

/// What a Choice did in a tick that other worlds may have to hear of.
#[derive(Clone, Debug)]
pub(crate) enum Outgoing {
    Performed(Performed),
    Told(Told),
}

#[derive(Clone, Debug)]
pub(crate) struct Performed {
    /// Its witnesses are those of its own world.
    pub event: EventByName,
    pub witnessed: bool,
    /// The Choice, if nobody has felt it yet because its target's world may refuse it.
    pub held_by: Option<String>,
    /// Its id, if it has been felt and kept.
    pub id: Option<u64>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Told {
    pub event: u64,
    pub teller: Id,
    pub listener: Id,
    pub seconds_ago: f64,
}

/// An event in one world's terms.
pub(crate) struct LocalEvent {
    event: Event<'static>,
    witnesses: Vec<Handle>,
    details: Vec<(DetailId, DetailValue)>,
}

impl LocalEvent {
    pub fn whole(&self) -> Event<'_> {
        self.event.witnesses(&self.witnesses).details(&self.details)
    }
}

impl World {
    pub(crate) fn has_character(&self, id: Id) -> bool {
        self.population.roster.find(id).is_some_and(|subject| subject.row().is_some())
    }

    /// Whether its graph has this Stimulus and, if one is named, this detail of it.
    pub(crate) fn declares(&self, stimulus: &str, detail: Option<&str>) -> bool {
        let body = self.program().graph().node(stimulus).map(|node| &node.body);
        matches!(body, Some(Body::Stimulus(fields)) if detail.is_none_or(|name| fields.details.get(name).is_some()))
    }

    pub(crate) fn tag_hashes(&self, subject: Handle) -> &[Tag] {
        self.population.roster.subject(subject).map_or(&[], |subject| self.env.tag_sets.tags(subject.tags))
    }

    /// Writes only what differs, so that a recording holds only changes.
    pub(crate) fn set_tags(&mut self, subject: Handle, tags: &[Tag]) -> Result<(), Error> {
        let had = self.tag_hashes(subject);
        let changed: Vec<Tag> =
            had.iter().chain(tags).filter(|it| had.contains(it) != tags.contains(it)).copied().collect();
        changed.into_iter().try_for_each(|tag| self.set_hashed_tag(subject, tag, tags.contains(&tag)))
    }

    /// Notes which peer has the mind of a thing, if any has.
    pub(crate) fn set_home(&mut self, id: Id, peer: Option<u64>) {
        if self.env.stand_ins.homes.get(&id).copied() != peer {
            self.link(&Link::StandIns { ids: vec![id.0], peer });
        }
    }

    /// Notes a peer's stimuli, which a reload may have changed.
    pub(crate) fn meet(&mut self, peer: u64, other: &Self) {
        let names = || other.program().stimuli().map(|(name, _)| name);
        if !self.env.stand_ins.peers.get(&peer).is_some_and(|known| known.iter().eq(names())) {
            self.link(&Link::Peer { peer, stimuli: names().map(str::to_owned).collect() });
        }
    }

    pub(crate) fn step_and_hand_over(&mut self) -> Vec<Outgoing> {
        self.choice_scratch.get_or_insert_default().outgoing = Some(Vec::new());
        self.step();
        self.choice_scratch.get_or_insert_default().outgoing.take().unwrap_or_default()
    }

    /// How many ticks [`advance`](Self::advance) would run. They are then owed.
    pub(crate) fn take_ticks_due(&mut self, elapsed: std::time::Duration) -> u32 {
        self.env.clock.ticks_due(elapsed)
    }

    /// The characters who have a subject near them, in order of id.
    pub(crate) fn onlookers(&mut self, id: Id) -> Vec<Id> {
        let Some(subject) = self.handle(id) else { return Vec::new() };
        self.population.update_holders();
        let roster = &self.population.roster;
        let mut onlookers: Vec<Id> = roster.holders.of(subject.key).map(|key| roster.handle_of(key).id()).collect();
        onlookers.sort_unstable();
        onlookers
    }

    /// It leaves out the witnesses who are not here, and the details that the Stimulus does not have here.
    pub(crate) fn localize<'a>(
        &self,
        stimulus: &str,
        fill: impl FnOnce(Event<'static>) -> Event<'static>,
        witnesses: impl Iterator<Item = Id>,
        details: impl Iterator<Item = (&'a str, DetailValue)>,
    ) -> Result<LocalEvent, Error> {
        let event = fill(Event::new(self.program().stimulus(stimulus)?));
        let details = details.filter(|(name, _)| self.declares(stimulus, Some(name))).map(|(name, value)| {
            // A handle is good in one world only.
            Ok((self.program().detail(name)?, value.subject().map_or(value, |subject| subject.id().into())))
        });
        let witnesses = witnesses.filter_map(|id| self.handle(id)).collect();
        Ok(LocalEvent { event, witnesses, details: details.collect::<Result<_, Error>>()? })
    }

    pub(crate) fn localize_stored(&self, stored: &EventByName) -> Result<LocalEvent, Error> {
        let [actor, target] = [stored.actor, stored.target].map(|party| party.map(Id).map(Handle::by_id));
        let details = stored.details.iter().map(|(name, given)| match *given {
            Given::Subject(id) => (&**name, Id(id).into()),
            Given::Number(number) => (&**name, number.into()),
        });
        let fill =
            |event: Event<'static>| event.intensity(stored.intensity).note(stored.note).actor(actor).target(target);
        self.localize(&stored.stimulus, fill, stored.witnesses.iter().copied().map(Id), details)
    }

    pub(super) fn by_name(&self, event: &Event) -> EventByName {
        let name = |detail: &DetailId| self.env.plan().details.at(detail.0.position as usize).map_or("", |it| it.0);
        let given = |value: DetailValue| match value {
            DetailValue::Subject(subject) => Given::Subject(subject.id().0),
            DetailValue::Id(id) => Given::Subject(id.0),
            DetailValue::Number(number) => Given::Number(number),
        };
        EventByName {
            stimulus: self.program().name_at(event.stimulus.0.index()).to_owned(),
            intensity: event.intensity,
            note: event.note,
            actor: event.actor.map(|actor| actor.id().0),
            target: event.target.map(|target| target.id().0),
            witnesses: event.witnesses.iter().map(|witness| witness.id().0).collect(),
            details: event.details.iter().map(|(detail, value)| (name(detail).to_owned(), given(*value))).collect(),
        }
    }

    /// What [`send`](Self::send) would return.
    pub(crate) fn try_event(&self, event: Event) -> Result<Outcome, Error> {
        let parties = Parties::of(&event, &self.env.program, &self.population.roster)?;
        ResolvedEvent::default().take_details(&event, parties.stimulus, &self.context())?;
        self.allows(event)
    }

    /// Runs `send`, which sends one allowed event of this Stimulus. If that is kept, it is under `id`, or else it gives
    /// its own to `id`.
    pub(crate) fn keeping_as(&mut self, stimulus: &str, id: &mut Option<u64>, send: impl FnOnce(&mut Self)) {
        let index = self.program().stimulus(stimulus).and_then(|it| self.program().resolve_stimulus(it));
        let is_kept = index.is_ok_and(|index| self.env.plan().stimuli[index].is_remembered);
        if let Some(id) = id.filter(|_| is_kept) {
            self.link(&Link::NextEvent(id));
        }
        send(self);
        *id = id.or(is_kept.then_some(self.population.roster.history.chain));
    }

    /// Whether someone is known here to have taken part in an event, seen it or heard of it.
    pub(crate) fn is_known_to(&self, event: u64, who: Id) -> bool {
        let history = &self.population.roster.history;
        history.get(history.slot_of(event)).is_some_and(|kept| kept.is_known_to(who))
    }

    /// Notes more who know of an event, if it is kept here and could be retold.
    pub(crate) fn add_knowers(&mut self, event: u64, knowers: impl Iterator<Item = Knower>) {
        if self.env.plan().retells && self.population.roster.history.slot_of(event) != NO_EVENT {
            let to: Vec<Knower> = knowers.filter(|(id, _)| !self.is_known_to(event, Id(*id))).collect();
            if !to.is_empty() {
                self.link(&Link::Known { event, to });
            }
        }
    }

    /// What the listener's world needs of a retelling in this one.
    pub(crate) fn telling(&self, told: Told) -> Option<Link> {
        let (program, history) = (self.program(), &self.population.roster.history);
        let kept = history.get(history.slot_of(told.event))?;
        let details: Vec<_> = kept.details(program).collect();
        let event = Event::new(StimulusId(program.id(kept.stimulus?))).intensity(kept.intensity).note(kept.note);
        let event = event.actor(kept.actor.map(Handle::by_id)).target(kept.target.map(Handle::by_id));
        Some(Link::Tell {
            id: told.event,
            teller: told.teller.0,
            seconds_ago: told.seconds_ago,
            known_to: kept.known_to.iter().map(|(id, teller)| (id.0, teller.map(|teller| teller.0))).collect(),
            event: self.by_name(&event.witnesses(&[Handle::by_id(told.listener)]).details(&details)),
        })
    }

    pub(crate) fn link(&mut self, link: &Link) {
        self.execute(Command::Link(link));
    }

    /// Under another graph, a replayed link may have lost its node. It then does nothing.
    #[cold]
    pub(super) fn apply_link(&mut self, link: &Link) -> Option<()> {
        match link {
            Link::Peer { peer, stimuli } => _ = self.env.stand_ins.peers.insert(*peer, stimuli.clone()),
            Link::StandIns { ids, peer } => {
                for id in ids.iter().copied().map(Id) {
                    match peer {
                        Some(peer) => self.env.stand_ins.homes.insert(id, *peer),
                        None => self.env.stand_ins.homes.remove(&id),
                    };
                }
            }
            Link::NextEvent(id) => self.population.roster.history.next_id = *id,
            Link::Known { event, to } => self.population.roster.history.add_knowers(*event, to),
            Link::Perform { choice, event } => {
                let (choice, local) = (self.program().node(choice).ok()?, self.localize_stored(event).ok()?);
                self.send(Event { choice: Some(choice), ..local.whole() }).ok()?;
            }
            Link::Tell { id, teller, seconds_ago, known_to, event } => {
                let local = self.localize_stored(event).ok().filter(|_| *id != 0)?;
                let written = self.ticks().wrapping_sub(self.tick_length().ticks_in(*seconds_ago));
                let hearsay = Hearsay { teller: Id(*teller), event: NO_EVENT, written };
                let (event, mut resolved) =
                    (Event { hearsay: Some(hearsay), ..local.whole() }, ResolvedEvent::default());
                let parties = Parties::of(&event, &self.env.program, &self.population.roster).ok()?;
                resolved.resolve(&event, &parties, &self.population.crowd, &self.context()).ok()?;
                let history = &mut self.population.roster.history;
                let slot = history.keep_as(*id, &resolved, &self.env.program);
                history.add_knowers(*id, known_to);
                self.send(Event { hearsay: Some(Hearsay { event: slot, ..hearsay }), ..event }).ok()?;
            }
        }
        Some(())
    }
}
