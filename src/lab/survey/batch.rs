//! Plays a few hundred people in one world, and reads them as they go.

use super::{
    long_run::LongRun,
    setup::Setup,
    tally::Tally,
    trackers::{StateTracker, ValueTracker},
};
use crate::{
    Error, Handle, LabelChange, Notice, Pick,
    lab::{SceneCopies, Test},
};
use std::ops::Range;

#[derive(Clone, Debug)]
pub(super) struct Batch {
    run: SceneCopies,
    people: Range<usize>,
    /// Their rows in a slice from [`World::get_all`](crate::World::get_all), until someone leaves.
    rows: Range<usize>,
    handles: Vec<Handle>,
    value_trackers: Vec<ValueTracker>,
    state_trackers: Vec<StateTracker>,
    long_run: Option<LongRun>,
    /// For each Expect and each person, the step at which it first failed.
    failures: Vec<Vec<Option<u32>>>,
    /// The timeline index and the last step of each Expect whose `until` has not passed yet.
    open: Vec<(usize, u64)>,
    column: Vec<f32>,
}

impl Batch {
    /// Spawns the people and applies the entries of step 0.
    pub fn new(setup: &Setup, people: Range<usize>) -> Result<Self, Error> {
        let (copies, member) = (people.len(), setup.people.position);
        let run = SceneCopies::new(&setup.scene, copies, |copy, position, spawn| {
            let values = setup.people.values(people.start + copy).take_while(|_| position == member);
            values.fold(spawn, |spawn, (node, value)| spawn.with(node, value as f32))
        })?;
        let (rows, mut column) = (member * copies..(member + 1) * copies, vec![0.0; run.world.characters().len()]);
        let mut state_trackers = Vec::new();
        for (node, states) in &setup.state_nodes {
            run.world.get_all(*node, &mut column)?;
            let mut tracker = StateTracker::new(&column[rows.clone()], *states);
            let others = column[..rows.start].iter().chain(&column[rows.end..]);
            others.for_each(|state| tracker.others[*state as usize] = true);
            state_trackers.push(tracker);
        }
        let (value_trackers, failures) = (Vec::new(), vec![vec![None; copies]; setup.expects.len()]);
        let mut batch = Self {
            handles: run.copies_of(&setup.people.who).to_vec(),
            long_run: (!setup.staying.is_empty()).then(|| LongRun::new(setup, &run)).transpose()?,
            run,
            people,
            rows,
            value_trackers,
            state_trackers,
            failures,
            open: Vec::new(),
            column,
        };
        batch.apply_step(setup).map(|()| batch)
    }

    pub fn step(&self) -> u64 {
        self.run.step()
    }

    pub fn len(&self) -> usize {
        self.people.len()
    }

    pub fn advance(&mut self, setup: &Setup, steps: u64) -> Result<(), Error> {
        let stop = (self.step() + steps).min(setup.scene.last_step());
        while self.step() < stop {
            self.run.tick_toward(self.step() + 1);
            self.apply_step(setup)?;
        }
        if self.run.world.dropped_notices() > 0 {
            return Err(Error::Unavailable(
                "states change too often in one tick to be counted; use a smaller cast".into(),
            ));
        }
        Ok(())
    }

    fn apply_step(&mut self, setup: &Setup) -> Result<(), Error> {
        let (scene, step) = (&setup.scene, self.step());
        self.collect_notices(setup);
        while let Some(entry) = self.run.apply_next() {
            if let Some(expect) = scene.expect_at(entry) {
                self.test(setup, entry, expect.until.map_or(0, |until| scene.step_at(until)))?;
            } else {
                self.collect_notices(setup);
            }
        }
        std::mem::take(&mut self.open).into_iter().try_for_each(|(entry, until)| self.test(setup, entry, until))?;
        if let Some(long_run) = self.long_run.as_mut().filter(|_| step > scene.last_step() / 2) {
            long_run.read(setup, &self.run.world)?;
        }
        if step <= setup.last_reading { self.read_numbers(setup) } else { Ok(()) }
    }

    fn read_numbers(&mut self, setup: &Setup) -> Result<(), Error> {
        let (world, step) = (&self.run.world, self.run.step());
        for (index, number) in setup.numbers.iter().enumerate().filter(|(_, it)| step == 0 || !it.is_fixed) {
            if world.characters().len() == self.column.len() {
                world.get_all(number.node, &mut self.column)?;
            } else {
                for (value, who) in self.column[self.rows.clone()].iter_mut().zip(&self.handles) {
                    *value = world.get(*who, number.node)?;
                }
            }
            let values = &self.column[self.rows.clone()];
            if step == 0 {
                self.value_trackers.push(ValueTracker::new(values, number));
            }
            self.value_trackers[index].read(values);
        }
        Ok(())
    }

    fn collect_notices(&mut self, setup: &Setup) {
        // They are taken at every step, and their ticks would count skipped time too.
        let step = self.step();
        for notice in self.run.world.drain_outbox() {
            let (Notice::Label(LabelChange { who, label: node, to: state, .. })
            | Notice::Pick(Pick { who, choice: node, state, .. })) = notice
            else {
                continue;
            };
            let tracker = &mut self.state_trackers[setup.state_node_at(node.position as usize).expect("it has states")];
            match SceneCopies::copy_of(who) {
                copy if self.handles[copy] != who => tracker.others[state] = true,
                copy if step <= setup.last_reading => tracker.enter(copy, state, step),
                _ => {}
            }
        }
    }

    fn test(&mut self, setup: &Setup, entry: usize, until: u64) -> Result<(), Error> {
        let expect = setup.scene.expect_at(entry).expect("the entry is an Expect");
        let failures = &mut self.failures[setup.expects.partition_point(|other| *other < entry)];
        // Names are looked up once for all the copies.
        let (run, step) = (&self.run, self.run.step());
        let (test, who) = (Test::new(run.world.program(), expect)?, run.copies_of(&expect.who));
        let subjects = expect.toward.as_deref().map(|name| run.copies_of(name));
        for (copy, failure) in failures.iter_mut().enumerate().filter(|(_, failure)| failure.is_none()) {
            if !test.holds(&run.world, who[copy], subjects.map(|subjects| subjects[copy].id()))? {
                *failure = Some(step as u32);
            }
        }
        if until > step && failures.contains(&None) {
            self.open.push((entry, until));
        }
        Ok(())
    }

    pub fn add_to(self, tally: &mut Tally, setup: &Setup) {
        let first = self.people.start;
        tally.people = self.people.end;
        self.long_run.into_iter().for_each(|long_run| long_run.add_to(&mut tally.symptoms, setup, first));
        for (index, tracker) in self.value_trackers.into_iter().enumerate() {
            tracker.add_to(&mut tally.values[index], &mut tally.stuck[index], first);
        }
        for (index, tracker) in self.state_trackers.into_iter().enumerate() {
            tally.others[index].iter_mut().zip(&tracker.others).for_each(|(ever, now)| *ever |= now);
            let (times, finals) = (&mut tally.time_in_state[index], &mut tally.final_states[index]);
            tracker.add_to(times, finals, first, setup.last_reading);
        }
        for (rate, failures) in tally.pass_rates.iter_mut().zip(self.failures) {
            rate.met += failures.iter().filter(|failure| failure.is_none()).count();
            if rate.failure.is_none() {
                let mut failures = failures.into_iter().zip(first..);
                rate.failure = failures.find_map(|(step, person)| Some(super::Sighting { person, step: step?.into() }));
            }
        }
    }
}
