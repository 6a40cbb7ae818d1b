//! Plays one scene for thousands of personalities, to show what a graph does to a whole population.
//!
//! ```
//! use affectgraph::lab::{Scene, survey::{Measure, Population, Survey}};
//!
//! let scene = Scene::load("graphs/mind_module/teresa.scenario.ron")?;
//! let mut population = Population::default();
//! (population.people, population.anyone) = (200, true);
//! let mut survey = Survey::new(&scene, &population)?;
//! while survey.advance()? < 1.0 {}
//! let sadness = survey.distribution("Sadness", Measure::Highest, 20).unwrap();
//! assert!(sadness.low < sadness.median && sadness.median < sadness.high);
//! survey.findings().iter().for_each(|finding| println!("{finding}"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod findings;
mod long_run;
mod population;
mod results;
mod setup;
mod tally;
mod trackers;

pub use findings::{Affected, Finding, Outlier};
pub use population::Population;
pub use results::Distribution;
pub use tally::{Measure, PassRate, Share, Sighting};

use super::{Scenario, Scene, slices};
use crate::Error;
use batch::Batch;
use setup::Setup;
use std::sync::Arc;
use tally::Tally;

/// A scene that is played once for each of many people, who take turns in the place of one member of its cast.
///
/// People are numbered from 0, and each is the same whatever the count. Results cover those who have been
/// [`played`](Self::played), and do not depend on the number of threads.
#[derive(Clone, Debug)]
pub struct Survey {
    setup: Arc<Setup>,
    tally: Tally,
    /// The batches in progress, one for each thread. All are at the same step.
    batches: Vec<Batch>,
    threads: usize,
}

impl Survey {
    /// Prepares a survey, which [`advance`](Self::advance) then plays. It fails for a recording, an unknown character,
    /// or more results than fit in [`limits::CAST_BYTES`](crate::limits::CAST_BYTES).
    pub fn new(scene: &Scene, population: &Population) -> Result<Self, Error> {
        let setup = Setup::new(scene, population)?;
        Ok(Self { tally: Tally::new(&setup), setup: Arc::new(setup), batches: Vec::new(), threads: usize::MAX })
    }

    /// Uses at most this many threads. A new survey uses every core with the `threads` feature, and else the caller's.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.max(1);
    }

    /// Does some milliseconds of work, and returns the share that is done, which is 1 only at the end.
    pub fn advance(&mut self) -> Result<f64, Error> {
        let (setup, count) = (&*self.setup, self.people());
        if self.batches.is_empty() {
            let firsts = (self.tally.people..count).step_by(setup.batch).take(self.threads.min(cores()));
            let people = firsts.map(|first| first..count.min(first + setup.batch)).collect();
            self.batches = each(people, |people| Batch::new(setup, people))?;
        }
        let steps = slices::steps(&setup.scene, setup.batch);
        each(self.batches.iter_mut().collect(), |batch: &mut Batch| batch.advance(setup, steps))?;
        let (step, last) = (self.batches.first().map_or(0, Batch::step), setup.scene.last_step());
        if step == last {
            self.batches.drain(..).for_each(|batch| batch.add_to(&mut self.tally, setup));
        }
        let begun = self.batches.iter().map(Batch::len).sum::<usize>() as f64 * step as f64 / (last + 1) as f64;
        Ok((self.tally.people as f64 + begun) / count as f64)
    }

    /// What is being played.
    pub fn scene(&self) -> &Scene {
        &self.setup.scene
    }

    /// The member of the cast whose place the people take.
    pub fn who(&self) -> &str {
        &self.setup.people.who
    }

    /// How many people it plays in all. That is 1 if nothing is [`varied`](Self::varied).
    pub fn people(&self) -> usize {
        self.setup.count
    }

    /// How many have been played to the end.
    pub fn played(&self) -> usize {
        self.tally.people
    }

    /// The seconds between two readings of the numbers, which is one tick.
    pub fn sampling_seconds(&self) -> f64 {
        self.scene().time_of(1)
    }

    /// The nodes in which people differ from the start.
    pub fn varied(&self) -> impl ExactSizeIterator<Item = &str> {
        self.setup.people.variations.iter().map(|variation| variation.node.as_str())
    }

    /// The archetype whose spread makes them differ. With none, their Traits are drawn over their ranges.
    pub fn archetype(&self) -> Option<&str> {
        self.setup.people.archetype.as_deref()
    }

    /// A person's value for each node that is varied.
    pub fn personality(&self, person: usize) -> impl Iterator<Item = (&str, f64)> {
        self.setup.people.values(person)
    }

    /// The scenario with that person in it, which plays with the same bits as it did here.
    pub fn scenario_of(&self, person: usize) -> Scenario {
        let mut scenario = self.scene().scenario().clone();
        scenario.remove_drawn();
        let member = scenario.cast.get_mut(self.who()).expect("the member was found");
        self.personality(person).for_each(|(node, value)| _ = member.profile.values.insert(node, value));
        let title = if scenario.name.is_empty() { self.who() } else { &scenario.name };
        scenario.name = format!("{title}, person {person}");
        scenario
    }
}

fn cores() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "threads"))]
    1
}

/// Maps the items in parallel if the `threads` feature is on.
fn each<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> Result<U, Error> + Send + Sync) -> Result<Vec<U>, Error> {
    #[cfg(feature = "threads")]
    if items.len() > 1 {
        use rayon::prelude::*;
        return items.into_par_iter().map(work).collect();
    }
    items.into_iter().map(work).collect()
}

/// A sentence on who the people are.
impl std::fmt::Display for Survey {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (who, varied) = (self.who(), Vec::from_iter(self.varied()));
        let what = match varied[..] {
            [] => return write!(out, "{who} has no Trait that is free to vary, so one person stands for all."),
            [one] => one.to_owned(),
            [first, second] => format!("{first} and {second}"),
            _ => format!("{} {}", varied.len(), if self.archetype().is_some() { "values" } else { "Traits" }),
        };
        write!(out, "{} {} in {who}'s place", self.people(), if self.people() == 1 { "person" } else { "people" })?;
        match self.archetype() {
            Some(archetype) => write!(out, ", with {what} spread as in the archetype {archetype}."),
            None => write!(out, ", with {what} drawn at random."),
        }
    }
}
