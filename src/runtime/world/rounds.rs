//! A round of a Choice: those whose turn it is propose picks, and those are committed one after another.

use super::{Outgoing, Performed, Told, World};
use crate::{
    DetailId, StimulusId,
    compile::{ChoiceIndex, MindsRead},
    runtime::{
        Aim, ChoiceScratch, Command, DetailValue, Event, Handle, Hearsay, Proposal, Queue, Rankings, Round, Turn,
        Turns, fetch,
    },
};

/// How many proposals early the cache is asked for a mind, and then for what that points at.
const AHEAD: [usize; 2] = [8, 4];

impl World {
    /// Each character decides at most once, so two who answer each other cannot hang a step.
    pub(super) fn run_round(&mut self, choice: ChoiceIndex, scratch: &mut ChoiceScratch) {
        let round = Round::new(&self.env, &self.population, choice, self.ticks());
        round.gather_proposals(scratch);
        let turns = round.turns;
        self.watches.deliberate(&round, |row| {
            turns.includes(self.population.crowd.stagger[row]) && !round.decider(row).is_bound()
        });
        if scratch.queue.is_empty() {
            return;
        }
        let is_witnessed = self.env.plan().choices[choice].options.iter().any(|option| option.witnessed);
        if is_witnessed {
            self.population.update_holders();
        }
        self.with_backlog(|world| {
            while let Some((place, proposal)) = scratch.queue.pop() {
                if world.population.roster.is_large() {
                    world.prefetch_commits(&scratch.queue, choice, is_witnessed);
                }
                world.settle_proposer(&proposal, choice);
                let round = Round { env: &world.env, population: &world.population, choice, turns };
                let (decider, Proposal { row, bid, .. }) = (round.decider(proposal.row), proposal);
                if bid.is_none_or(|bid| decider.bar(&bid, &mut world.scratch.saved_one).is_none()) {
                    world.commit(&proposal, choice, turns, scratch);
                    continue;
                }
                // An earlier pick of this round has taken the subject, or its event has broken a condition.
                world.flush();
                let round = Round { env: &world.env, population: &world.population, choice, turns };
                world.watches.deliberate(&round, |watched| watched == row);
                let decider = round.decider(row);
                let again = decider.proposal(scratch.rankings.decide(&decider, &mut scratch.scores));
                again.into_iter().for_each(|again| scratch.queue.propose_again(place, again));
            }
        });
        scratch.rankings.clear();
    }

    #[inline]
    fn prefetch_commits(&self, queue: &Queue, choice: ChoiceIndex, is_witnessed: bool) {
        let (roster, minds) = (&self.population.roster, &self.population.crowd.minds);
        queue.fetch(AHEAD[0] + AHEAD[1]);
        if let Some(Proposal { row, who, subject, .. }) = queue.ahead(AHEAD[0]) {
            fetch(&minds[*row].id);
            fetch(&self.population.crowd.stagger[*row]);
            roster.fetch(who.key);
            subject.iter().for_each(|subject| roster.fetch(subject.key));
            if is_witnessed {
                roster.holders.fetch(who.key);
            }
        }
        if let Some(Proposal { row, who, bid, .. }) = queue.ahead(AHEAD[1]) {
            fetch(&minds[*row].choices[choice]);
            self.env.plan().choices[choice].overrules.iter().for_each(|lower| fetch(&minds[*row].choices[*lower].held));
            if bid.is_some_and(|bid| self.env.plan().choices[choice].options[bid.aim.option as usize].witnessed) {
                roster.holders.of(who.key).take(32).for_each(|holder| roster.fetch(holder));
            }
        }
    }

    /// Brings up to date the minds that committing a proposal reads.
    #[inline]
    fn settle_proposer(&mut self, proposal: &Proposal, choice: ChoiceIndex) {
        self.settle(Some(proposal.row));
        let options = &self.env.plan().choices[choice].options;
        match proposal.bid.map_or(MindsRead::Nobody, |bid| options[bid.aim.option as usize].reads) {
            MindsRead::Nobody => {}
            MindsRead::Parties => {
                self.settle(proposal.bid.and_then(|bid| self.population.roster.find(bid.aim.subject?)?.row()))
            }
            MindsRead::Anyone => self.flush(),
        }
    }

    fn commit(&mut self, proposal: &Proposal, choice: ChoiceIndex, turns: Turns, scratch: &mut ChoiceScratch) {
        let (row, aim) = (proposal.row, proposal.bid.map(|bid| bid.aim));
        let decider = Round { env: &self.env, population: &self.population, choice, turns }.decider(row);
        let (turn, mut hearsay) = (decider.turn, None);
        scratch.rankings.release(decider.state.claim(decider.plan));
        scratch.details.clear();
        if let Some(aim) = aim {
            let (option, id) = (decider.option(aim), |detail: u32| DetailId(self.env.program.id(detail)));
            for (detail, whom) in &option.subjects_given {
                scratch
                    .details
                    .extend(decider.subject_given(*whom, aim).map(|subject| (id(*detail), subject.id.into())));
            }
            for (detail, code) in &option.numbers_given {
                scratch.details.push((id(*detail), DetailValue::Number(decider.run(code, aim))));
            }
            if option.retell {
                let record = aim.record(decider.plan, &self.population.crowd.minds[row], &self.context());
                hearsay = record.map(|record| Hearsay {
                    teller: proposal.who.id(),
                    event: record.event,
                    written: record.written,
                });
            }
        }
        self.execute(Command::Pick { row, choice, aim, turn: &turn });
        if let Some(aim) = aim {
            self.end_overruled_picks(row, choice, &mut scratch.rankings);
            self.perform(proposal, choice, aim, scratch);
        }
        if let Some((hearsay, listener)) = hearsay.zip(proposal.subject.filter(|subject| !subject.is_by_id())) {
            self.retell(hearsay, listener, choice, scratch);
            self.discard_rankings([listener], &mut scratch.rankings);
        }
        if self.env.plan().choices[choice].reads.has_others {
            scratch.rankings.clear();
        }
        self.flush_if_full();
    }

    /// Those who have felt an event may score their options otherwise.
    #[inline]
    fn discard_rankings(&self, felt: impl IntoIterator<Item = Handle>, rankings: &mut Rankings) {
        if !rankings.is_empty() {
            felt.into_iter().filter_map(|who| self.index_of(who).ok()).for_each(|row| rankings.discard(row));
        }
    }

    fn end_overruled_picks(&mut self, row: usize, choice: ChoiceIndex, rankings: &mut Rankings) {
        for index in 0..self.env.plan().choices[choice].overrules.len() {
            let (lower, states) =
                (self.env.plan().choices[choice].overrules[index], &self.population.crowd.minds[row].choices);
            if states[lower].held.is_some() {
                let (round, turn) =
                    (Round::new(&self.env, &self.population, lower, self.ticks()), Turn::at(states[choice].since));
                rankings.release(states[lower].claim(&self.env.plan().choices[lower]));
                self.watches.deliberate(&round, |watched| watched == row);
                self.execute(Command::Pick { row, choice: lower, aim: None, turn: &turn });
            }
        }
    }

    fn retell(&mut self, hearsay: Hearsay, listener: Handle, choice: ChoiceIndex, scratch: &mut ChoiceScratch) {
        let (program, ChoiceScratch { details, outgoing, .. }) = (&self.env.program, scratch);
        let Some(kept) = self.population.roster.history.get(hearsay.event) else { return };
        let Some(stimulus) = kept.stimulus else { return };
        if let Some(outgoing) = outgoing {
            let seconds_ago = self.context().age(hearsay.written) as f64 * self.tick_length().as_seconds();
            let (teller, listener) = (hearsay.teller, listener.id());
            outgoing.push(Outgoing::Told(Told { event: kept.id, teller, listener, seconds_ago }));
        }
        details.clear();
        details.extend(kept.details(program));
        let event = Event::new(StimulusId(program.id(stimulus))).intensity(kept.intensity).note(kept.note);
        let event = event.actor(kept.actor.map(Handle::by_id)).target(kept.target.map(Handle::by_id));
        let choice = Some(program.id(program.plan().choices[choice].node));
        // Only a forged save can hold details that no event may have, and nobody then hears of it.
        _ = self.send(Event { choice, hearsay: Some(hearsay), ..event.witnesses(&[listener]).details(details) });
    }

    fn perform(&mut self, proposal: &Proposal, choice: ChoiceIndex, aim: Aim, scratch: &mut ChoiceScratch) {
        let ChoiceScratch { witnesses, details, outgoing, rankings, .. } = scratch;
        let (program, roster, Proposal { who, subject, .. }) = (&self.env.program, &self.population.roster, *proposal);
        let plan = &program.plan().choices[choice];
        let option = &plan.options[aim.option as usize];
        let Some(stimulus) = option.perform else { return };
        witnesses.clear();
        if option.witnessed {
            roster.holders.of(who.key).for_each(|key| witnesses.push(roster.handle_of(key)));
            witnesses.sort_unstable_by_key(|witness| witness.id());
        }
        let event = Event { choice: Some(program.id(plan.node)), ..Event::new(StimulusId(program.id(stimulus))) };
        let event = event.actor(who).target(subject).witnesses(witnesses).details(details);
        let (witnessed, stand_ins) = (option.witnessed, &self.env.stand_ins);
        let is_abroad = |target: Handle| {
            !stand_ins.homes.is_empty()
                && stand_ins.feels(target.id(), program.name_at(stimulus))
                && !self.has_character(target.id())
        };
        // The target's own world may refuse it, so nobody feels it until that has been asked.
        let held_by = subject.is_some_and(is_abroad).then(|| program.name_at(plan.node).to_owned());
        let (is_held, chain) = (held_by.is_some(), roster.history.chain);
        if !is_held {
            self.send(event).expect("an option gives every detail that is needed");
        }
        if let Some(outgoing) = outgoing.as_mut().filter(|_| is_held || witnessed) {
            let id = Some(self.population.roster.history.chain).filter(|id| *id != chain);
            outgoing.push(Outgoing::Performed(Performed { event: self.by_name(&event), witnessed, held_by, id }));
        }
        self.discard_rankings(subject.into_iter().chain(witnesses.iter().copied()), rankings);
    }
}
