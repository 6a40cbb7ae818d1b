//! Plays many copies of one scene in one world, so that a block of 64 copies costs about as much as one.
//!
//! The copies never interact. Each gives exactly the values of a [`Playback`](super::Playback) whose cast started the
//! same way.

use super::actions;
use crate::{
    Error, Handle, Id, Spawn, Tick, World,
    lab::{Action, Scene},
};

#[derive(Clone, Debug)]
pub(crate) struct SceneCopies {
    scene: Scene,
    pub world: World,
    copies: usize,
    /// Ordered by subject and then by copy. Until someone leaves, that is also the order of [`World::get_all`].
    handles: Vec<Handle>,
    next_scheduled: usize,
    /// The ticks that the world has skipped. They take no steps.
    skipped: u64,
}

impl SceneCopies {
    /// Spawns the copies and applies no entry yet. `vary` is given each copy's number and each position in the cast.
    pub fn new(
        scene: &Scene,
        copies: usize,
        vary: impl for<'w> FnMut(usize, usize, Spawn<'w>) -> Spawn<'w>,
    ) -> Result<Self, Error> {
        let scenario = scene.scenario();
        if scenario.is_recorded() {
            return Err(Error::Unavailable("a recording cannot be played in many copies; use a scenario".into()));
        }
        // Ids decide the order of sums and ties, so those of each copy keep the order of the scene's own.
        let mut originals: Vec<Id> = scenario.subjects().map(|name| scenario.id_of(name)).collect();
        originals.sort_unstable();
        let id_of = |copy: usize, name: &str| {
            Id((copy as u64) << 32 | originals.partition_point(|id| *id < scenario.id_of(name)) as u64)
        };
        let mut world = World::new(scene.program().clone(), Tick::seconds(scenario.tick))?;
        world.set_seed(scenario.seed.into());
        world.set_original_ids(&originals);
        // The world reads a name as the reader's own copy of the subject.
        actions::bind_names(&mut world, scenario, |name| id_of(0, name))?;
        let handles = actions::spawn_subjects(&mut world, scenario, copies, id_of, vary)?;
        Ok(Self { scene: scene.clone(), world, copies, handles, next_scheduled: 0, skipped: 0 })
    }

    /// Every copy of a character or a thing.
    pub fn copies_of(&self, name: &str) -> &[Handle] {
        let position = self.scene.scenario().position(name).expect(CHECKED);
        &self.handles[position * self.copies..][..self.copies]
    }

    /// The number of the copy that a character is in.
    pub fn copy_of(who: Handle) -> usize {
        (who.id().0 >> 32) as usize
    }

    pub fn step(&self) -> u64 {
        self.world.ticks() - self.skipped
    }

    /// Ticks toward a step, and stops early at a step that has entries to apply.
    pub fn tick_toward(&mut self, step: u64) {
        let stop = self.scene.schedule().get(self.next_scheduled).map_or(step, |(due, _)| step.min(*due));
        self.world.step_by(stop.saturating_sub(self.step()));
    }

    /// Applies this step's next entry to every copy, and returns its index in the timeline. An Expect is left to the
    /// caller, who is then at the moment at which it is tested.
    pub fn apply_next(&mut self) -> Option<usize> {
        let entry = self.scene.due_entry(self.next_scheduled, self.step())?;
        self.next_scheduled += 1;
        let Self { scene, world, copies, handles, skipped, .. } = self;
        let scenario = scene.scenario();
        if let Action::Skip(skip) = &scenario.timeline[entry].action {
            // The copies share one clock. A skip that would overflow it is refused, as in a playback.
            let before = world.ticks();
            _ = world.skip_by(skip.seconds);
            *skipped += world.ticks() - before;
            return Some(entry);
        }
        for copy in 0..*copies {
            world.enter_copy(Id((copy as u64) << 32));
            let id_of = |name: &str| handles[scenario.position(name).expect(CHECKED) * *copies + copy].id();
            actions::apply(world, entry, &scenario.timeline[entry].action, &id_of).expect(CHECKED);
        }
        Some(entry)
    }
}

const CHECKED: &str = "a scene's names and numbers were checked";
