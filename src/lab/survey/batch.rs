//! Plays a few hundred people in one world, and reads them as they go.

use super::{
    setup::Brief,
    tally::Tally,
    trackers::{Gauge, Stopwatch},
};
use crate::{
    Error, Event, LabelChange, Notice, Outcome, Pick,
    lab::{Action, Claim, Expect, playback::copies::Ensemble},
};
use std::ops::Range;

#[derive(Clone, Debug)]
pub(super) struct Batch {
    ensemble: Ensemble,
    people: Range<usize>,
    /// Where they stand in bulk slices.
    rows: Range<usize>,
    gauges: Vec<Gauge>,
    stopwatches: Vec<Stopwatch>,
    /// By Expect and person: the step at which it failed.
    failures: Vec<Vec<Option<u32>>>,
    /// Entries that have to go on holding, each with its last step.
    open: Vec<(usize, u64)>,
    column: Vec<f32>,
    notices: Vec<Notice>,
}

impl Batch {
    /// It stands at step 0, whose entries have applied.
    pub fn new(brief: &Brief, people: Range<usize>) -> Result<Self, Error> {
        let (copies, member) = (people.len(), brief.people.position);
        let ensemble = Ensemble::new(&brief.scene, copies, |copy, position, spawn| {
            let values = brief.people.values(people.start + copy).take_while(|_| position == member);
            values.fold(spawn, |spawn, (node, value)| spawn.with(node, value as f32))
        })?;
        let (rows, mut column) = (member * copies..(member + 1) * copies, vec![0.0; ensemble.world.characters().len()]);
        let mut stopwatches = Vec::new();
        for (node, states) in &brief.stated {
            ensemble.world.get_all(*node, &mut column)?;
            let mut stopwatch = Stopwatch::new(&column[rows.clone()], *states);
            let others = column[..rows.start].iter().chain(&column[rows.end..]);
            others.for_each(|state| stopwatch.others[*state as usize] = true);
            stopwatches.push(stopwatch);
        }
        let (gauges, failures) = (Vec::new(), vec![vec![None; copies]; brief.expects.len()]);
        let mut batch = Self {
            ensemble,
            people,
            rows,
            gauges,
            stopwatches,
            failures,
            open: Vec::new(),
            column,
            notices: Vec::new(),
        };
        batch.apply_step(brief).map(|()| batch)
    }

    pub fn step(&self) -> u64 {
        self.ensemble.step()
    }

    pub fn len(&self) -> usize {
        self.people.len()
    }

    pub fn advance(&mut self, brief: &Brief, steps: u64) -> Result<(), Error> {
        let stop = (self.step() + steps).min(brief.scene.last_step());
        while self.step() < stop {
            self.ensemble.tick_toward(self.step() + 1);
            self.apply_step(brief)?;
        }
        if self.ensemble.world.dropped_notices() > 0 {
            return Err(Error::Unavailable(
                "states change too often in one tick to be counted; use a smaller cast".into(),
            ));
        }
        Ok(())
    }

    fn apply_step(&mut self, brief: &Brief) -> Result<(), Error> {
        let (scene, step) = (&brief.scene, self.step());
        self.collect_notices(brief)?;
        while let Some(entry) = self.ensemble.apply_next() {
            if let Action::Expect(expect) = &scene.scenario().timeline[entry].action {
                self.test(brief, entry, expect.until.map_or(0, |until| scene.step_at(until)))?;
            } else {
                self.collect_notices(brief)?;
            }
        }
        std::mem::take(&mut self.open).into_iter().try_for_each(|(entry, until)| self.test(brief, entry, until))?;
        for (index, number) in brief.numbers.iter().enumerate().filter(|(_, it)| step == 0 || !it.is_fixed) {
            self.ensemble.world.get_all(number.node, &mut self.column)?;
            let values = &self.column[self.rows.clone()];
            if step == 0 {
                self.gauges.push(Gauge::new(values, number));
            }
            self.gauges[index].read(values);
        }
        Ok(())
    }

    fn collect_notices(&mut self, brief: &Brief) -> Result<(), Error> {
        self.notices.extend(self.ensemble.world.drain_outbox());
        for notice in self.notices.drain(..) {
            let (Notice::Label(LabelChange { tick, who, label: node, to: state, .. })
            | Notice::Pick(Pick { tick, who, choice: node, state, .. })) = notice;
            let stopwatch = &mut self.stopwatches[brief.stated_at(node.position as usize).expect("it has states")];
            match self.ensemble.world.index_of(who)? {
                row if self.rows.contains(&row) => stopwatch.enter(row - self.rows.start, state, tick),
                _ => stopwatch.others[state] = true,
            }
        }
        Ok(())
    }

    fn test(&mut self, brief: &Brief, entry: usize, until: u64) -> Result<(), Error> {
        let (Action::Expect(expect), Ok(index)) =
            (&brief.scene.scenario().timeline[entry].action, brief.expects.binary_search(&entry))
        else {
            unreachable!("the brief lists every Expect")
        };
        let (step, failures) = (self.ensemble.step(), &mut self.failures[index]);
        judge(&self.ensemble, expect, failures)?;
        if until > step && failures.contains(&None) {
            self.open.push((entry, until));
        }
        Ok(())
    }

    pub fn add_to(self, tally: &mut Tally, brief: &Brief) {
        let first = self.people.start;
        tally.people = self.people.end;
        for (index, gauge) in self.gauges.into_iter().enumerate() {
            gauge.add_to(&mut tally.values[index], &mut tally.stuck[index], first);
        }
        for (index, stopwatch) in self.stopwatches.into_iter().enumerate() {
            tally.others[index].iter_mut().zip(&stopwatch.others).for_each(|(ever, now)| *ever |= now);
            stopwatch.add_to(&mut tally.stays[index], &mut tally.final_states[index], first, brief.scene.last_step());
        }
        for (rate, failures) in tally.pass_rates.iter_mut().zip(self.failures) {
            rate.met += failures.iter().filter(|failure| failure.is_none()).count();
            let mut failures = failures.into_iter().zip(first..);
            rate.failure = rate
                .failure
                .or_else(|| failures.find_map(|(step, person)| Some(super::Sighting { person, step: step?.into() })));
        }
    }
}

/// Notes the step for each copy in which an Expect fails for the first time. Names are looked up once for them all.
fn judge(ensemble: &Ensemble, expect: &Expect, failures: &mut [Option<u32>]) -> Result<(), Error> {
    let (world, program, who) = (&ensemble.world, ensemble.world.program(), ensemble.copies_of(&expect.who));
    let subjects = expect.toward.as_deref().map(|name| ensemble.copies_of(name));
    let toward = |copy: usize| subjects.map(|subjects| subjects[copy]);
    let mut note = |holds: &dyn Fn(usize) -> Result<bool, Error>| -> Result<(), Error> {
        for (copy, failure) in failures.iter_mut().enumerate().filter(|(_, failure)| failure.is_none()) {
            *failure = (!holds(copy)?).then_some(ensemble.step() as u32);
        }
        Ok(())
    };
    match &expect.claim {
        Claim::Between(low, high) => {
            let (node, ends) = (program.node(&expect.node)?, *low as f32..=*high as f32);
            note(&|copy| {
                let feeling = |subject| world.feeling(who[copy], node, subject);
                Ok(ends.contains(&toward(copy).map_or_else(|| world.get(who[copy], node), feeling)?))
            })
        }
        Claim::Is(state) => {
            let node = program.node(&expect.node)?;
            let state = program.states(node)?.iter().position(|name| name == state);
            note(&|copy| {
                let is_toward = |subject| world.pick(who[copy], node).is_ok_and(|pick| pick.subject == Some(subject));
                let is_in_state = Some(world.get(who[copy], node)? as usize) == state;
                Ok(is_in_state && toward(copy).is_none_or(|subject| is_toward(subject.id())))
            })
        }
        Claim::Allowed(allowed) => {
            let stimulus = program.stimulus(&expect.node)?;
            note(&|copy| {
                let outcome = world.allows(Event::new(stimulus).actor(who[copy]).target(toward(copy)))?;
                Ok((outcome == Outcome::Allowed) == *allowed)
            })
        }
    }
}
