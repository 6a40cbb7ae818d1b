//! Resumes a scene from a snapshot of its world.

use crate::{
    Error, Migration, Snapshot,
    diagnostic::quoted,
    lab::{Action, Playback, Scene, clock},
};

impl Playback {
    /// Stands where another playback of the scene stood when [its world](Self::world) was saved, under a graph that may
    /// have changed since. Expectations that have yet to end are taken up again.
    pub fn resume(scene: &Scene, snapshot: &Snapshot) -> Result<(Self, Migration), Error> {
        let (mut playback, scenario) = (Self::unstarted(scene)?, scene.scenario());
        let migration = playback.world.restore(snapshot)?;
        playback.give_names();
        let mut skipped = playback.origin;
        for (due, entry) in scene.schedule() {
            let Action::Skip(skip) = &scenario.timeline[*entry].action else { continue };
            let (start, ticks) = (due + skipped, scene.step_at(skip.seconds));
            if start + ticks > playback.world.ticks() {
                break;
            }
            playback.skips.push(start..start + ticks);
            skipped += ticks;
        }
        let step = playback.step();
        let mismatch = |cause| Err(Error::Unreadable { cause, help: "resume the scenario that it was saved from" });
        if step > scene.last_step() {
            return mismatch(format!("this snapshot is from {}, after the scenario's end", clock(scene.time_of(step))));
        }
        let is_there = |position: usize, name: &str| {
            let handle = playback.handle(name);
            scene.departure(name).is_some_and(|left| left <= step)
                || handle.is_some_and(|it| playback.world.index_of(it).is_ok() == (position < scenario.cast.len()))
        };
        let mut scripted = scenario.subjects().enumerate().filter(|(_, name)| scenario.recorded_id(name).is_none());
        if let Some((_, name)) = scripted.find(|(position, name)| !is_there(*position, name)) {
            return mismatch(format!("this snapshot does not hold the scenario's {}", quoted(name)));
        }
        playback.next_scheduled = scene.schedule().partition_point(|(due, _)| *due <= step);
        for (_, entry) in &scene.schedule()[..playback.next_scheduled] {
            let lasting = scene.expect_at(*entry).and_then(|expect| Some((expect, scene.step_at(expect.until?))));
            if let Some((expect, until)) = lasting.filter(|(_, until)| *until > step) {
                playback.keep_open(*entry, expect, until)?;
            }
        }
        while playback.recorded_inputs.as_mut().is_some_and(|cursor| cursor.play(step, usize::MAX, None)) {}
        Ok((playback, migration))
    }
}
