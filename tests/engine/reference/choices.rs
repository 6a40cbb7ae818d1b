//! Choices: whose turn it is, what each bids, and the line in which picks are committed.

use super::{
    Event, INSTANT, Reference,
    chance::{Turn, draws},
    hearsay::Recalled,
    reached,
    reading::{Facing, Place, Reader},
};
use affectgraph::graph::{Choice, ChoiceOption, Detail, Picking};
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq)]
pub struct Pick<'g> {
    pub option: &'g str,
    pub subject: Option<u64>,
    /// The number of the record that it recalls.
    record: Option<u64>,
}

impl Pick<'_> {
    /// What `max_in_a_row` counts, whichever the record is.
    fn repeats(self, other: Self) -> bool {
        (self.option, self.subject) == (other.option, other.subject)
    }
}

/// One Choice of one character.
#[derive(Clone, Default)]
pub struct State<'g> {
    pick: Option<Pick<'g>>,
    /// The turn at which the pick was made.
    since: f64,
    /// The latest pick, and how often in a row it was made.
    row: Option<(Pick<'g>, u32)>,
    cooled_at: BTreeMap<&'g str, f64>,
}

/// What a character would pick, in one of the turns that it has in this tick.
struct Bid<'g> {
    who: u64,
    turns: Vec<f64>,
    pick: Option<Pick<'g>>,
    total: f64,
}

/// The share of a period by which a character's turns are late.
fn phase(who: u64) -> f64 {
    f64::from(xxhash_rust::xxh3::xxh3_64(&who.to_le_bytes()) as u16) / 65536.0
}

impl<'g> Reference<'g> {
    pub fn pick(&self, who: u64, name: &str) -> Option<Pick<'g>> {
        self.minds[&who].choices[name].pick
    }

    /// The record that a pick recalls, while that is live.
    pub fn recalled(&self, who: u64, name: &str, pick: Pick) -> Option<Recalled<'_>> {
        let mut records = self.records(who, self.option(name, pick).recall.as_ref()?).zip(1..);
        let ((record, amount, _), place) = records.find(|((record, ..), _)| Some(record.number) == pick.record)?;
        Some(Recalled { record, amount, place })
    }

    pub(super) fn decide(&mut self, name: &'g str) {
        let mut line = Vec::new();
        for who in self.characters().into_iter().filter(|who| !self.must_yield(*who, name)) {
            let state = &self.minds[&who].choices[name];
            let lasts = state.pick.map_or(0.0, |pick| self.option(name, pick).lasts);
            let turns: Vec<f64> = self.turns(who, name).filter(|turn| reached(*turn, state.since + lasts)).collect();
            if !turns.is_empty() {
                self.notes.used("lasts", lasts > 0.0);
                line.push(self.bid(who, name, turns));
            }
        }
        while !line.is_empty() {
            // One who lets go comes before all.
            let highest = line.iter().map(|bid| bid.total).fold(0.0, f64::max);
            let total = |bid: &Bid| {
                bid.pick.map_or(f64::MAX, |_| self.notes.against(bid.total, highest, 1.0, "the order of two bids"))
            };
            line.sort_by(|a, b| total(b).total_cmp(&total(a)).then(a.who.cmp(&b.who)));
            let bid = line.remove(0);
            if bid.pick.is_some_and(|pick| !self.is_possible(bid.who, name, pick)) {
                self.notes.used("deciding again", true);
                line.push(self.bid(bid.who, name, bid.turns));
            } else {
                self.commit(name, &bid);
            }
        }
    }

    /// The times of a character's turns that fall in the tick that has just ended.
    fn turns(&self, who: u64, name: &str) -> impl Iterator<Item = f64> {
        let (every, now) = (self.choice(name).every, self.now());
        let phase = phase(who);
        let taken = |time: f64| ((time + INSTANT) / every - phase + 1.0) as u64;
        let numbers = if every == 0.0 { 0..1 } else { taken(now - self.tick)..taken(now) };
        numbers.map(move |number| if every == 0.0 { now } else { (number as f64 + phase) * every })
    }

    /// Which turn a character's latest is, counted from 0.
    pub(super) fn turn_number(&self, who: u64, name: &str) -> u64 {
        let every = self.choice(name).every;
        ((self.now() + INSTANT) / if every == 0.0 { self.tick } else { every } - phase(who)) as u64
    }

    fn must_yield(&self, who: u64, name: &str) -> bool {
        self.choice(name).yields_to.iter().any(|other| self.pick(who, other).is_some() || self.must_yield(who, other))
    }

    fn bid(&self, who: u64, name: &str, turns: Vec<f64>) -> Bid<'g> {
        let (choice, state) = (self.choice(name), &self.minds[&who].choices[name]);
        let mut open = Vec::new();
        for (option, rules) in choice.options.iter() {
            let records = match &rules.recall {
                Some(memory) => self.records(who, memory).map(|(record, ..)| Some(record.number)).collect(),
                None => vec![None],
            };
            let picks = |subject| records.iter().map(move |record| Pick { option, subject, record: *record });
            for pick in self.subjects(who, &rules.among).into_iter().flat_map(picks) {
                if !self.is_news(who, name, pick) {
                    continue;
                }
                let score = self.formula(&rules.score, &self.scorer(who, name, pick, 0)).unwrap();
                let is_present = self.goal(who, name) == Some(pick);
                let is_cooling = !reached(turns[turns.len() - 1], self.cooled_at(who, name, pick, turns[0]));
                let is_worn = state
                    .row
                    .is_some_and(|(last, count)| last.repeats(pick) && (1..=count).contains(&rules.max_in_a_row));
                let score = self.notes.against(score, 0.0, 1.0, "whether an option is open");
                self.notes.used("cooldown", score > 0.0 && is_cooling);
                self.notes.used("max_in_a_row", score > 0.0 && is_worn && !is_present);
                let is_whole = self.details(who, name, pick).is_some();
                self.notes.used("a with that lacks a subject", score > 0.0 && !is_whole);
                if score > 0.0
                    && is_whole
                    && (is_present || !is_cooling && !is_worn && self.is_possible(who, name, pick))
                {
                    open.push((score + if is_present { choice.commitment } else { 0.0 }, is_present, pick));
                }
            }
        }
        let highest = open.iter().map(|it| it.0).fold(0.0, f64::max);
        open.iter_mut().for_each(|it| it.0 = self.notes.against(it.0, highest, 1.0, "a tie between options"));
        // A total is an `f32`, so a difference that is too fine for one is a tie, unless rounding has widened it.
        let is_tied =
            |a: f64, b: f64| a == b || a as f32 == b as f32 && self.notes.either(1.0, 0.0, "a fine tie") == 1.0;
        open.sort_by(|a, b| if is_tied(a.0, b.0) { b.1.cmp(&a.1) } else { b.0.total_cmp(&a.0) });
        let place = match choice.by {
            Picking::Lottery(count) => self.draw(who, name, open.iter().take(count as usize).map(|it| it.0).collect()),
            _ => 0,
        };
        Bid { who, turns, pick: open.get(place).map(|it| it.2), total: open.get(place).map_or(0.0, |it| it.0) }
    }

    /// The position of one of some totals, each as likely as it is large.
    fn draw(&self, who: u64, name: &str, totals: Vec<f64>) -> usize {
        totals.windows(2).for_each(|pair| _ = self.notes.against(pair[0], pair[1], 1.0, "a tie between options"));
        let (ticket, mut sum) = (self.ticket(who, name) * totals.iter().sum::<f64>(), 0.0);
        let is_passed = |total: &&f64| {
            sum += *total;
            self.notes.against(ticket, sum, 1.0, "a ticket between two bids") >= sum
        };
        let place = totals.iter().take_while(is_passed).count().min(totals.len().saturating_sub(1));
        self.notes.used("Lottery", place > 0);
        place
    }

    fn scorer<'r>(&'r self, who: u64, choice: &'r str, pick: Pick<'g>, earlier: usize) -> Reader<'r, 'g> {
        let place =
            Place::Score(Turn { choice, option: pick.option, earlier, recalled: self.recalled(who, choice, pick) });
        Reader { world: self, who: Some(who), facing: Facing::any(pick.subject), place }
    }

    /// The pick that goes on if it wins again. An act has to be picked anew.
    fn goal(&self, who: u64, name: &str) -> Option<Pick<'g>> {
        self.pick(who, name).filter(|pick| self.option(name, *pick).lasts == 0.0)
    }

    /// When an option can next be picked. One that is held would first have to end, at `turn`.
    fn cooled_at(&self, who: u64, name: &str, pick: Pick, turn: f64) -> f64 {
        let state = &self.minds[&who].choices[name];
        match state.pick {
            Some(held) if held.option == pick.option => turn + self.option(name, pick).cooldown,
            _ => state.cooled_at.get(pick.option).copied().unwrap_or(0.0),
        }
    }

    /// Whether the record that a pick recalls is still there, and its subject can be told of it if it retells.
    fn is_news(&self, who: u64, name: &str, pick: Pick) -> bool {
        let can_hear =
            |it: Recalled| !self.option(name, pick).retell || self.can_hear(pick.subject.unwrap(), it.record);
        pick.record.is_none() || self.recalled(who, name, pick).is_some_and(can_hear)
    }

    /// Whether the character has this goal already, or else its subject is free and nothing would refuse its events.
    fn is_possible(&self, who: u64, name: &str, pick: Pick<'g>) -> bool {
        let holds = |(name, state): (&&str, &State<'g>)| {
            state.pick.is_some_and(|held| held.subject == pick.subject && self.option(name, held).exclusive)
        };
        let mut others = self.minds.iter().filter(|(other, _)| **other != who);
        let is_taken = self.option(name, pick).exclusive && others.any(|(_, mind)| mind.choices.iter().any(holds));
        self.notes.used("exclusive", is_taken);
        self.goal(who, name) == Some(pick)
            || !is_taken
                && self.is_news(who, name, pick)
                && self.deed(who, name, pick).is_none_or(|deed| self.allows(&deed))
    }

    fn commit(&mut self, name: &'g str, &Bid { who, ref turns, pick, .. }: &Bid<'g>) {
        if pick.is_some() && pick == self.goal(who, name) {
            return;
        }
        let cooled_at = pick.map_or(0.0, |pick| self.cooled_at(who, name, pick, turns[0]));
        let deed = pick.and_then(|pick| self.deed(who, name, pick));
        let news = pick.filter(|pick| self.option(name, *pick).retell).and_then(|pick| {
            self.minds[&who].records.values().flatten().find(|record| Some(record.number) == pick.record)?.past.clone()
        });
        self.notes.used("recall", pick.is_some_and(|pick| pick.record.is_some()));
        self.notes.used(
            "a goal that turns to another record",
            pick.zip(self.goal(who, name)).is_some_and(|(new, old)| new.repeats(old)),
        );
        self.end_pick(who, name, turns[0]);
        let Some(pick) = pick else { return self.update_labels(who) };
        let turn = turns.iter().copied().find(|turn| reached(*turn, cooled_at)).unwrap();
        self.notes.used(self.option(name, pick).among.name(), true);
        self.notes.used("a pick toward the absent", pick.subject.is_some_and(|id| !self.is_present(id)));
        let state = self.mind_mut(who).choices.entry(name).or_default();
        let count = state.row.filter(|(last, _)| last.repeats(pick)).map_or(0, |(_, count)| count);
        (state.pick, state.since, state.row) = (Some(pick), turn, Some((pick, count + 1)));
        self.update_labels(who);
        for other in self.rules.choices.clone() {
            if self.pick(who, other).is_some() && self.must_yield(who, other) {
                self.notes.used("yields_to", true);
                self.end_pick(who, other, turn);
                self.update_labels(who);
            }
        }
        if let Some(deed) = deed {
            self.notes.used("with", !self.option(name, pick).with.is_empty());
            self.notes.used("perform", true);
            self.notes.used("witnessed", !deed.witnesses.is_empty());
            self.deliver(&deed);
        }
        if let Some((past, listener)) = news.zip(pick.subject) {
            self.retell(&past, who, listener);
        }
    }

    fn end_pick(&mut self, who: u64, name: &'g str, time: f64) {
        if let Some(pick) = self.pick(who, name) {
            let cooldown = self.option(name, pick).cooldown;
            let state = self.mind_mut(who).choices.entry(name).or_default();
            state.pick = None;
            state.cooled_at.insert(pick.option, time + cooldown);
        }
    }

    /// The event that a pick performs.
    fn deed(&self, who: u64, name: &str, pick: Pick<'g>) -> Option<Event<'g>> {
        let option = self.option(name, pick);
        let sees = |other: &u64| option.witnessed && self.nearness(*other, Some(who)) > 0.0;
        let (stimulus, witnesses) = (option.perform.as_deref()?, self.characters().into_iter().filter(sees).collect());
        let details = self.details(who, name, pick)?;
        Some(Event { stimulus, intensity: 1.0, actor: Some(who), target: pick.subject, witnesses, ..details })
    }

    /// An event with only what an option's `with` gives, unless a subject is missing.
    fn details(&self, who: u64, name: &str, pick: Pick<'g>) -> Option<Event<'g>> {
        let (option, mut event) = (self.option(name, pick), Event::default());
        let mut earlier = draws(&option.score);
        for (detail, text) in option.with.iter() {
            let reader = self.scorer(who, name, pick, earlier);
            earlier += draws(text);
            match self.rules.node(option.perform.as_ref()?).details().find(|(name, _)| *name == detail)?.1 {
                Detail::Number(_) => event.numbers.push((detail, self.formula(text, &reader)?)),
                _ => event.subjects.push((detail, reader.subject(text)?)),
            }
        }
        Some(event)
    }

    fn choice(&self, name: &str) -> &'g Choice {
        self.rules.node(name).choice().unwrap()
    }

    fn option(&self, name: &str, pick: Pick) -> &'g ChoiceOption {
        self.choice(name).options.get(pick.option).unwrap()
    }
}
