//! Memories. Every record is kept by itself.

use super::{INSTANT, Reference, reached};
use affectgraph::graph::{Body, Memory, Total};

#[derive(Clone, Copy)]
pub struct Record<'g> {
    pub stimulus: Option<&'g str>,
    pub subject: Option<u64>,
    /// Before its scale and its fading.
    push: f64,
    scale: f64,
    /// By the Memory's own clock.
    date: f64,
}

impl Record<'_> {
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

    pub(super) fn remember(&mut self, who: u64, name: &'g str, stimulus: &'g str, subject: Option<u64>, push: f64) {
        let date = self.clock(who, name);
        self.add_record(who, name, Record { stimulus: Some(stimulus), subject, push, scale: 1.0, date });
    }

    pub(super) fn scale_records(&mut self, who: u64, name: &'g str, factor: f64, fits: impl Fn(&Record) -> bool) {
        let feature = if factor == 0.0 { "records scaled to 0" } else { "scaled records" };
        self.notes.used(feature, self.records(who, name).any(|(record, ..)| fits(record)));
        let records = self.mind_mut(who).records.entry(name).or_default();
        records.iter_mut().filter(|record| fits(record)).for_each(|record| record.push *= factor);
        records.retain(|record| !fits(record) || record.push != 0.0);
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
        for date in dates.into_iter().map(|date| end - (now - date) * pace) {
            if self.notes.against(push, 0.0, 1e-4 * self.rules.scale(name), "a faint record") != 0.0 {
                self.notes.used("a steady record", true);
                self.add_record(who, name, Record { stimulus: None, subject: None, push, scale: 1.0, date });
            }
        }
        self.expire(who, name, end);
    }

    fn add_record(&mut self, who: u64, name: &'g str, mut new: Record<'g>) {
        let (memory, notes) = (self.memory(name), self.notes.clone());
        let records = self.expire(who, name, new.date);
        let is_alike = |record: &Record| (record.stimulus, record.subject) == (new.stimulus, new.subject);
        let alike = records.iter().filter(|record| is_alike(record)).count();
        let is_full = memory.stack > 0 && alike >= memory.stack as usize;
        new.scale = match records.iter().position(is_alike) {
            Some(oldest) if is_full => records.remove(oldest).scale,
            _ => libm::pow(memory.repeat_scale, alike as f64),
        };
        records.push(new);
        notes.used("stack", is_full);
        notes.used("repeat_scale", new.scale != 1.0);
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
