//! The part of a scene that `run` plays: from its start or a snapshot, to its end or a save.

use super::seconds;
use crate::{
    console::{Failure, printable, say},
    output::Product,
};
use affectgraph::{
    Snapshot,
    lab::{Playback, Scene, clock},
};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Part {
    /// Stops after the entries of this moment
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    until: Option<f64>,
    /// Writes a snapshot of the world where the run stops
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Goes on from a snapshot of the same scenario, whose graph may have changed since
    #[arg(long, value_name = "FILE", conflicts_with = "history")]
    resume: Option<PathBuf>,
}

impl Part {
    pub fn is_given(&self) -> bool {
        self.until.is_some() || self.save.is_some() || self.resume.is_some()
    }

    /// The playback at the first step, and the last step.
    pub fn begin(&self, scene: &Scene) -> Result<(Playback, u64), Failure> {
        self.save.iter().try_for_each(|path| Product::Snapshot.check(path))?;
        let (start, last) = (self.start(scene)?, self.until.map_or(scene.last_step(), |until| scene.step_at(until)));
        if !(start.step()..=scene.last_step()).contains(&last) {
            let remedy =
                format!("give a time from {} to {} seconds", scene.time_of(start.step()), scene.scenario().duration);
            return Err(Failure::usage("--until is outside the run", remedy));
        }
        Ok((start, last))
    }

    fn start(&self, scene: &Scene) -> Result<Playback, Failure> {
        let Some(path) = &self.resume else { return Ok(Playback::new(scene)?) };
        let (playback, migration) = Playback::resume(scene, &Snapshot::open(path)?)
            .map_err(|error| Failure::Message(format!("{}: {error}", path.display())))?;
        migration.to_string().lines().for_each(|line| say(format_args!("{}: {}", path.display(), printable(line))));
        Ok(playback)
    }

    pub fn finish(&self, end: &Playback) -> Result<(), Failure> {
        let Some(path) = &self.save else { return Ok(()) };
        Product::Snapshot.save(path, end.world().snapshot().as_bytes())?;
        say(format_args!("Saved {} at {}.", path.display(), clock(end.scene().time_of(end.step()))));
        Ok(())
    }
}
