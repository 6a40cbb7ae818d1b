//! The courses of feelings toward one subject. The scenario is played again for them, as a job if it is long.

use crate::{
    Simulation,
    simulation::{Job, steps_in_a_frame},
};
use affectgraph::lab::{Scene, Trace, directed_nodes, slices};
use std::{collections::HashMap, sync::Arc};

const MOST_KEPT: usize = 16;

pub struct Traces {
    pub now: Trace,
    pub ghost: Option<Trace>,
}

#[derive(Default)]
pub struct TowardTraces {
    /// The run, whether it has a ghost, and the characters that `kept` is of.
    of: ((u64, usize), bool, Vec<String>),
    kept: HashMap<String, Arc<Traces>>,
    job: Option<Job<(String, Traces)>>,
}

async fn trace(scene: Option<Scene>, cast: &[String], subject: &str) -> Option<Trace> {
    let scene = &scene?;
    let (program, scenario) = (scene.program(), scene.scenario());
    let nodes = directed_nodes(program).into_iter().filter_map(|name| program.node(name).ok()).collect();
    let members = cast.iter().filter_map(|name| scenario.cast.position(name)).collect();
    Trace::toward(scene, members, (scenario.id_of(subject), nodes)).await
}

impl TowardTraces {
    /// It is `None` until they are ready.
    pub(super) fn get(&mut self, sim: &Simulation, contents: &super::Contents, subject: &str) -> Option<Arc<Traces>> {
        let of = (contents.run, contents.ghost, contents.cast.clone());
        if self.of != of || self.kept.len() > MOST_KEPT {
            *self = Self { of, ..Self::default() };
        }
        self.kept.extend(Job::collect(&mut self.job).map(|(subject, traces)| (subject, traces.into())));
        if self.job.is_none() && !self.kept.contains_key(subject) {
            let (scene, ghost) = (sim.scene()?.clone(), sim.ghost().map(|ghost| ghost.scene().clone()));
            let (is_brief, cast) = (scene.last_step() <= steps_in_a_frame(&scene), contents.cast.clone());
            let subject = subject.to_owned();
            let work = async move || {
                let ghost = trace(ghost, &cast, &subject).await;
                let traces = Traces { now: trace(Some(scene), &cast, &subject).await?, ghost };
                Some((subject, traces))
            };
            if is_brief {
                self.kept.extend(slices::finish(work()).map(|(subject, traces)| (subject, traces.into())));
            } else {
                self.job = Some(Job::start(async move |_| work().await));
            }
        }
        self.kept.get(subject).cloned()
    }
}
