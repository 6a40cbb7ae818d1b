//! Steps the worlds together, and after each tick takes what their Choices did to the others.

use super::{Refusal, Worlds};
use crate::{
    Error, Id, Outcome, World,
    runtime::{Outgoing, Performed, Told, stored::Link},
};
use std::{borrow::BorrowMut, collections::BTreeSet, time::Duration};

impl<W: BorrowMut<World>> Worlds<W> {
    /// Runs one tick of every world. It returns the events that Choices performed and that other worlds refused.
    pub fn step(&mut self) -> Vec<Refusal> {
        self.step_by(1)
    }

    /// Runs this many ticks.
    pub fn step_by(&mut self, ticks: u64) -> Vec<Refusal> {
        self.run(|_| ticks)
    }

    /// Passes a frame's time, as [`World::advance`] does.
    pub fn advance(&mut self, elapsed: Duration) -> Vec<Refusal> {
        self.advance_or_step(elapsed, |_| false)
    }

    /// The same, but a world for whose name `is_one_tick` holds runs just one, whatever a `Duration` has rounded off.
    #[doc(hidden)]
    pub fn advance_or_step(&mut self, elapsed: Duration, is_one_tick: impl Fn(&str) -> bool) -> Vec<Refusal> {
        let due = self.iter_mut().map(|(name, it)| if is_one_tick(name) { 1 } else { it.take_ticks_due(elapsed) });
        let due: Vec<u32> = due.collect();
        self.run(|place| due[place].into())
    }

    /// [`World::skip`], in every world.
    pub fn skip(&mut self, time: Duration) -> Result<(), Error> {
        self.worlds_mut().try_for_each(|world| world.skip(time))
    }

    fn run(&mut self, ticks: impl Fn(usize) -> u64) -> Vec<Refusal> {
        if let [(_, world)] = &mut self.entries[..] {
            world.borrow_mut().step_by(ticks(0));
            return Vec::new();
        }
        for from in self.places() {
            for to in self.places() {
                self.pair(from, to).into_iter().for_each(|(peer, from, to)| to.meet(peer, from));
            }
        }
        let mut refusals = Vec::new();
        for tick in 0..self.places().map(&ticks).max().unwrap_or(0) {
            let (mut performed, mut told) = (Vec::new(), Vec::new());
            for place in self.places().filter(|place| tick < ticks(*place)) {
                for outgoing in self.at_mut(place).step_and_hand_over() {
                    match outgoing {
                        Outgoing::Performed(it) => performed.push((place, it)),
                        Outgoing::Told(it) => told.push((place, it)),
                    }
                }
            }
            performed.into_iter().for_each(|(home, it)| self.pass_on_act(home, it, &mut refusals));
            self.pass_on_gossip(&told);
        }
        refusals
    }

    fn pass_on_act(&mut self, home: usize, performed: Performed, refusals: &mut Vec<Refusal>) {
        let Performed { mut event, witnessed, held_by, mut id } = performed;
        let others = self.places().filter(|place| *place != home);
        if let Some(actor) = event.actor.filter(|_| witnessed) {
            for place in others.clone() {
                event.witnesses.extend(self.at_mut(place).onlookers(Id(actor)).iter().map(|id| id.0));
            }
        }
        let (mut locals, mut outcomes) = (Vec::new(), Vec::new());
        let participants = || event.target.iter().chain(&event.witnesses).copied().map(Id);
        for place in others.filter(|place| self.feels(*place, &event.stimulus, participants())) {
            let Ok(local) = self.at(place).localize_stored(&event) else { continue };
            match self.at(place).try_event(local.whole()) {
                Err(fault) => refusals
                    .push(Refusal { is_fault: true, ..self.refusal_by(place, &local.whole(), fault.to_string()) }),
                // It has been felt at home, so all that a world of witnesses can do is to ignore it.
                Ok(Outcome::Refused(_)) if held_by.is_none() => {}
                Ok(outcome) => {
                    locals.push((place, local));
                    outcomes.push(outcome);
                }
            }
        }
        if let Some(refusal) = self.refuse(&locals, &outcomes) {
            return refusals.push(refusal);
        }
        if let Some(choice) = held_by {
            let link = Link::Perform { choice, event: event.clone() };
            self.at_mut(home).keeping_as(&event.stimulus, &mut id, |world| world.link(&link));
        }
        self.deliver(&event.stimulus, &locals, &mut id);
        if let Some(id) = id {
            self.at_mut(home).add_knowers(id, event.witnesses.iter().map(|witness| (*witness, None)));
        }
    }

    fn pass_on_gossip(&mut self, told: &[(usize, Told)]) {
        // Two worlds may have told one listener in this tick. That is settled first, since a telling brings a list of
        // all who know, with the other listeners of this tick among them.
        let mut heard = BTreeSet::new();
        let news = told.iter().filter_map(|(from, told)| {
            let to = self.home(told.listener).filter(|to| !self.at(*to).is_known_to(told.event, told.listener))?;
            heard.insert((told.event, told.listener)).then(|| Some((to, self.at(*from).telling(*told)?)))?
        });
        for (to, link) in Vec::from_iter(news) {
            self.at_mut(to).link(&link);
        }
        for (_, Told { event, teller, listener, .. }) in told {
            self.worlds_mut().for_each(|world| world.add_knowers(*event, [(listener.0, Some(teller.0))].into_iter()));
        }
    }
}
