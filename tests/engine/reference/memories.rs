//! Memories. Every record is kept by itself.

use super::{INSTANT, Reference, hearsay::Past, reached};
use affectgraph::graph::{Body, Memory, Total};
use std::rc::Rc;

#[derive(Clone)]
pub struct Record<'g> {
    /// It tells the record from all others.
    pub number: u64,
    /// The event that made it, unless it is a steady record.
    pub past: Option<Rc<Past<'g>>>,
    /// By the world's clock.
    pub time: f64,
    pub subject: Option<u64>,
    /// Before its scale and its fading.
    push: f64,
    scale: f64,
    /// By the Memory's own clock.
    date: f64,
}

impl<'g> Record<'g> {
    pub fn stimulus(&self) -> Option<&'g str> {
        self.past.as_ref().map(|past| past.event.stimulus)
    }

    fn is_like(&self, other: &Self) -> bool {
        (self.stimulus(), self.subject) == (other.stimulus(), other.subject)
    }

    fn end(&self, memory: &Memory) -> f64 {
        self.date + memory.hold + memory.fade
    }

    fn amount(&self, memory: &Memory, now: f64) -> f64 {
        let (fading, steps) = (now - self.date - memory.hold, f64::from(memory.fade_steps));
        let lost = match memory.fade_steps {
            _ if fading <= 0.0 => 0.0,
            0 => fading / memory.fade,
            _ => ((fading + INSTANT) / memory.fade * steps).floor() / steps,
        };
        self.push * self.scale * (1.0 - lost)
    }
}

impl<'g> Reference<'g> {
    /// Each live record, with its amount and the seconds that it has left.
    pub fn records(&self, who: u64, name: &str) -> impl Iterator<Item = (&Record<'g>, f64, f64)> {
        let (memory, now) = (self.memory(name), self.clock(who, name));
        self.minds[&who].records[name]
            .iter()
            .filter(move |record| !reached(now, record.end(memory)))
            .map(move |record| (record, record.amount(memory, now), record.end(memory) - now))
    }

    pub(super) fn total(&self, who: u64, name: &str, counts: impl Fn(&Record) -> bool) -> f64 {
        let amounts = self.records(who, name).filter(|(record, ..)| counts(record)).map(|(_, amount, _)| amount);
        let (sum, count) = amounts.fold((0.0, 0.0), |(sum, count), amount| (sum + amount, count + 1.0));
        self.rules.range(name).clamp(match self.memory(name).total {
            Total::Sum => sum,
            Total::Mean => sum / f64::max(count, 1.0),
            Total::Count => count,
            total => panic!("{total:?} is new"),
        })
    }

    pub(super) fn remember(&mut self, who: u64, name: &'g str, past: &Rc<Past<'g>>, subject: Option<u64>, push: f64) {
        let (memory, now, time) = (self.memory(name), self.clock(who, name), past.time);
        let date = now - (self.now() - time) * self.pace(who, name);
        let new =
            Record { number: self.next_number(), past: Some(past.clone()), time, subject, push, scale: 1.0, date };
        let (notes, is_heard) = (self.notes.clone(), self.teller(who, past).is_some());
        // A pace is an `f32`, so the dates of its clock are less sure than the world's.
        let latest = date + 100.0 * INSTANT;
        let is_older = |other: &Record| match memory.pace {
            Some(_) if is_heard => notes.against(other.date, latest, 1.0, "which record is older") <= latest,
            _ => reached(date, other.date),
        };
        let alike: Vec<_> = self.records(who, name).map(|it| it.0).filter(|other| other.is_like(&new)).collect();
        // Had the listener been there, the record would be gone by now.
        let is_stale = reached(now, new.end(memory));
        let is_crowded_out = (1..=alike.len()).contains(&(memory.stack as usize)) && !alike.into_iter().any(is_older);
        notes.used("stale news", is_stale);
        notes.used("news that a stack has no room for", is_crowded_out);
        if is_stale || is_crowded_out {
            return;
        }
        let (records, new) = self.make_room(who, name, new, now);
        let place = records.iter().rposition(is_older).map_or(0, |older| older + 1);
        notes.used("a heard record", is_heard);
        notes.used("a heard record with a pace", is_heard && memory.pace.is_some());
        notes.used("news older than a record", place < records.len());
        records.insert(place, new);
    }

    pub(super) fn scale_records(&mut self, who: u64, name: &'g str, factor: f64, fits: impl Fn(&Record) -> bool) {
        let factor = self.notes.against(factor, 0.0, 1e-2, "a faint factor");
        let feature = if factor == 0.0 { "records scaled to 0" } else { "scaled records" };
        self.notes.used(feature, self.records(who, name).any(|(record, ..)| fits(record)));
        let records = self.mind_mut(who).records.entry(name).or_default();
        records.iter_mut().filter(|record| fits(record)).for_each(|record| record.push *= factor);
        records.retain(|record| !fits(record) || (record.push * record.scale).abs() >= libm::exp2(-60.0));
    }

    /// Makes the steady records of the tick that has just ended, and drops those whose time is up.
    pub(super) fn tick_memory(&mut self, before: &Self, who: u64, name: &'g str) {
        let (every, now) = (self.memory(name).every, self.now());
        let steady = before.weigh(who, before.rules.steady_pushes(name));
        let push = self.gained(name, steady, |source| self.value_midway(before, who, source));
        // By the manual's limits, any magnitude below 2⁻⁶⁰ counts as 0.
        let push = if push.abs() < libm::exp2(-60.0) { 0.0 } else { push };
        let periods = |time: f64| ((time + INSTANT) / every) as u64;
        let dates = match every {
            0.0 => vec![now],
            _ => (periods(before.now()) + 1..=periods(now)).map(|period| period as f64 * every).collect(),
        };
        let (end, pace) = (self.clock(who, name), before.pace(who, name));
        self.notes.used("a Memory's pace", pace != 1.0 && self.records(who, name).next().is_some());
        for (time, date) in dates.into_iter().map(|time| (time, end - (now - time) * pace)) {
            if self.notes.against(push, 0.0, 1e-4 * self.rules.scale(name), "a faint record") != 0.0 {
                self.notes.used("a steady record", true);
                let new =
                    Record { number: self.next_number(), past: None, time, subject: None, push, scale: 1.0, date };
                let (records, new) = self.make_room(who, name, new, date);
                records.push(new);
            }
        }
        self.expire(who, name, end);
    }

    /// Gives the records that a new one joins, and that one with its scale.
    fn make_room(
        &mut self,
        who: u64,
        name: &'g str,
        mut new: Record<'g>,
        now: f64,
    ) -> (&mut Vec<Record<'g>>, Record<'g>) {
        let (memory, notes) = (self.memory(name), self.notes.clone());
        let records = self.expire(who, name, now);
        let is_alike = |record: &Record<'g>| record.is_like(&new);
        let alike = records.iter().filter(|record| is_alike(record)).count();
        let is_full = memory.stack > 0 && alike >= memory.stack as usize;
        new.scale = match records.iter().position(is_alike) {
            Some(oldest) if is_full => records.remove(oldest).scale,
            _ => libm::pow(memory.repeat_scale, alike as f64),
        };
        notes.used("stack", is_full);
        notes.used("repeat_scale", new.scale != 1.0);
        (records, new)
    }

    fn expire(&mut self, who: u64, name: &'g str, now: f64) -> &mut Vec<Record<'g>> {
        let memory = self.memory(name);
        let is_fading = self.records(who, name).any(|(_, _, left)| left < memory.fade);
        self.notes.used(if memory.fade_steps > 0 { "fade_steps" } else { "fade" }, is_fading);
        let records = self.mind_mut(who).records.entry(name).or_default();
        records.retain(|record| !reached(now, record.end(memory)));
        records
    }

    fn memory(&self, name: &str) -> &'g Memory {
        let Body::Memory(memory) = &self.rules.node(name).body else { panic!("{name} is no Memory") };
        memory
    }
}
