//! A whole run of a scene, kept so that any step of it can be had again at once.

use crate::lab::{Happening, Incident, Playback, Scene, Trace};

/// About the most memory that checkpoints take.
const CHECKPOINT_BYTES: usize = 64 << 20;
const MOST_CHECKPOINTS: usize = 64;
/// Label changes, picks and triggers beyond this many are not kept. The timeline's own entries always are.
const MOST_HAPPENINGS: usize = 200_000;

/// A scene played once from start to end, with checkpoints along the way. Its memory does not grow with
/// the scene's length. Every step that it gives has the bits of a straight run.
///
/// ```
/// use affectgraph::lab::{Playback, Replay, Scene};
///
/// let scene = Scene::load("graphs/mind_module/teresa.scenario.ron")?;
/// let mut replay = Replay::new(Playback::new(&scene)?);
/// replay.record(u64::MAX);
/// assert_eq!(replay.at(300).step(), 300);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    /// How far it has been recorded.
    head: Playback,
    /// The first is where it began.
    checkpoints: Vec<Playback>,
    spacing: u64,
    trace: Trace,
    happenings: Vec<Happening>,
}

impl Replay {
    /// Begins where a playback stands. Nothing is played until [`record`](Self::record).
    pub fn new(mut start: Playback) -> Self {
        let happenings = start.take_happenings();
        let room = (CHECKPOINT_BYTES / start.world().column_bytes().max(1)).clamp(1, MOST_CHECKPOINTS);
        let (spacing, mut trace) =
            (start.scene().last_step().div_ceil(room as u64).max(32), Trace::of_playback(&start));
        trace.follow(&start);
        Self { checkpoints: vec![start.clone()], head: start, spacing, trace, happenings }
    }

    /// Plays up to this many more steps, and returns the share of the scene that is now recorded, up to 1.
    pub fn record(&mut self, steps: u64) -> f64 {
        let last = self.scene().last_step();
        let stop = self.head.step().saturating_add(steps).min(last);
        while self.head.step() < stop {
            self.head.run_to(self.head.step() + 1);
            self.trace.follow(&self.head);
            for happening in self.head.take_happenings() {
                if self.happenings.len() < MOST_HAPPENINGS
                    || !matches!(
                        happening.incident,
                        Incident::Relabelled { .. } | Incident::Picked { .. } | Incident::Triggered { .. }
                    )
                {
                    self.happenings.push(happening);
                }
            }
            if self.head.step().is_multiple_of(self.spacing) {
                self.checkpoints.push(self.head.clone());
            }
        }
        if self.head.step() >= last { 1.0 } else { self.head.step() as f64 / last as f64 }
    }

    /// The scene.
    pub fn scene(&self) -> &Scene {
        self.head.scene()
    }

    /// The samples of what has been recorded.
    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// What happened in what has been recorded, in order.
    pub fn happenings(&self) -> &[Happening] {
        &self.happenings
    }

    /// How many expectations failed in what has been recorded.
    pub fn failures(&self) -> usize {
        self.head.failures()
    }

    /// The playback at a step.
    pub fn at(&self, step: u64) -> Playback {
        let mut playback = self.checkpoint_before(step).clone();
        self.seek(&mut playback, step);
        playback
    }

    /// Moves a playback that came from [`at`](Self::at) to another step, by the shortest way.
    pub fn seek(&self, playback: &mut Playback, step: u64) {
        let checkpoint = self.checkpoint_before(step);
        if !(checkpoint.step()..=step).contains(&playback.step()) {
            playback.clone_from(checkpoint);
        }
        playback.skip_to(step);
    }

    fn checkpoint_before(&self, step: u64) -> &Playback {
        &self.checkpoints[self.checkpoints.partition_point(|checkpoint| checkpoint.step() <= step).saturating_sub(1)]
    }
}
