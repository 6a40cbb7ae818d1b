//! Measures the margins of goals at many points at once.

use super::{
    margin::{FAR, MarginReader},
    pause,
    problem::{Point, Problem},
};
use crate::{
    Error,
    lab::{Scene, SceneCopies, WeightVariants, most_copies, slices},
};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// The span of an `until` is cut into this many parts, each with the margins of its worst step.
const PARTS: usize = 4;
/// How many margins each goal has.
pub(super) const ROWS: usize = 4 * PARTS;

/// For each scene, the parameters that can make a difference to it, in rising order.
pub(super) type ParamsByScene = Vec<Vec<usize>>;

/// A point with what was measured there.
#[derive(Clone)]
pub(super) struct Trial {
    pub point: Point,
    /// There are [`ROWS`] margins for each goal. All are `-FAR` if the graph is not valid at this point.
    pub margins: Vec<f64>,
}

impl Trial {
    /// The least margin of each goal.
    pub fn worst(&self) -> impl Iterator<Item = f64> {
        self.margins.chunks(ROWS).map(|rows| rows.iter().copied().fold(FAR, f64::min))
    }

    pub fn met(&self) -> usize {
        self.worst().filter(|margin| *margin >= 0.0).count()
    }

    /// The sum of all misses.
    pub fn miss(&self) -> f64 {
        self.margins.iter().map(|margin| (-margin).max(0.0)).sum()
    }
}

pub(super) async fn measure(
    problem: &Problem,
    goals: &[usize],
    relevant: &ParamsByScene,
    points: Vec<Point>,
) -> Vec<Trial> {
    let mut trials: Vec<Trial> = points.into_iter().map(|point| Trial { point, margins: Vec::new() }).collect();
    // Points that differ only in their weights share a program.
    let mut groups: IndexMap<Vec<u64>, Vec<&mut Trial>, FxBuildHasher> = IndexMap::default();
    for trial in &mut trials {
        let others = problem.params.iter().zip(&trial.point).filter(|(param, _)| !param.is_weight());
        groups.entry(others.map(|(_, setting)| setting.to_bits()).collect()).or_default().push(trial);
    }
    for mut group in groups.into_values().collect::<Vec<_>>() {
        if measure_group(problem, goals, relevant, &mut group).await.is_err() {
            group.iter_mut().for_each(|trial| trial.margins = vec![-FAR; goals.len() * ROWS]);
        }
    }
    trials
}

async fn measure_group(
    problem: &Problem,
    goals: &[usize],
    relevant: &ParamsByScene,
    group: &mut [&mut Trial],
) -> Result<(), Error> {
    let base = group[0].point.clone();
    let graph = problem.graph_at(&base);
    let edge = |param: usize| problem.params[param].knob.edge().expect("only weights differ");
    for (scene, goals) in problem.by_scene(goals) {
        let relevant = &relevant[problem.goals[goals[0]].place.scene];
        let differing =
            |trial: &&mut Trial| relevant.iter().copied().filter(|param| trial.point[*param] != base[*param]).collect();
        let differences: Vec<Vec<usize>> = group.iter().map(differing).collect();
        // A weight that varies slows each tick, so each scene has a program in which only its own do.
        let mut varied = differences.concat();
        varied.sort_unstable();
        varied.dedup();
        let variants = WeightVariants::compile(graph.clone(), varied.into_iter().map(edge))?;
        let scene = scene.with_program(variants.program.clone());
        // A point that differs from the first only in weights that this scene ignores is not played, and gets the
        // first's margins.
        let (played, spared): (Vec<usize>, Vec<usize>) =
            (0..group.len()).partition(|member| *member == 0 || !differences[*member].is_empty());
        for members in played.chunks(most_copies(&scene)) {
            let run = SceneCopies::new(&scene, members.len(), |copy, _, spawn| {
                let (point, params) = (&group[members[copy]].point, &differences[members[copy]]);
                params.iter().fold(spawn, |spawn, param| variants.with_weight(spawn, edge(*param), point[*param]))
            })?;
            let margins = play(problem, goals, &scene, run, members.len()).await?;
            members.iter().zip(margins).for_each(|(member, margins)| group[*member].margins.extend(margins));
        }
        let first = group[0].margins[group[0].margins.len() - goals.len() * ROWS..].to_vec();
        spared.into_iter().for_each(|member| group[member].margins.extend(&first));
    }
    Ok(())
}

/// The margins of one scene's goals in each copy. They are read at the moments at which a playback tests them.
async fn play(
    problem: &Problem,
    goals: &[usize],
    scene: &Scene,
    mut run: SceneCopies,
    copies: usize,
) -> Result<Vec<Vec<f64>>, Error> {
    let readers: Vec<MarginReader> =
        goals.iter().map(|goal| MarginReader::new(scene.program(), problem.expect(*goal))).collect::<Result<_, _>>()?;
    let mut margins = vec![vec![FAR; goals.len() * ROWS]; copies];
    let until = |index: usize| problem.goals[goals[index]].until;
    let mut read = |run: &SceneCopies, index: usize, since: u64| {
        let expect = problem.expect(goals[index]);
        let part = ((run.step() - since) * PARTS as u64 / (until(index) - since + 1)) as usize;
        let subjects = expect.toward.as_ref().map(|name| run.copies_of(name));
        for (copy, who) in run.copies_of(&expect.who).iter().enumerate() {
            let sides = readers[index].read(&run.world, *who, subjects.map(|subjects| subjects[copy].id()))?;
            for (worst, side) in margins[copy][index * ROWS + part * 4..].iter_mut().zip(sides) {
                *worst = worst.min(side);
            }
        }
        Ok::<_, Error>(())
    };
    let (last, slice) = (problem.last_step(goals), slices::steps(scene, copies));
    let mut open: Vec<(usize, u64)> = Vec::new();
    loop {
        let step = run.step();
        while let Some(entry) = run.apply_next() {
            if let Ok(index) = goals.binary_search_by_key(&entry, |goal| problem.goals[*goal].place.entry) {
                read(&run, index, step)?;
                open.extend((until(index) > step).then_some((index, step)));
            }
        }
        open.iter().try_for_each(|(index, since)| read(&run, *index, *since))?;
        open.retain(|(index, _)| until(*index) > step);
        if open.is_empty() || step.is_multiple_of(slice.min(64)) {
            pause().await;
        }
        if step >= last {
            return Ok(margins);
        }
        run.tick_toward(if open.is_empty() { last.min(step + slice) } else { step + 1 });
    }
}
