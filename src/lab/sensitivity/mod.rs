//! Ranks weights and traits by their effect on one value at one moment.

pub(super) mod knob;
pub(super) mod upstream;

use super::{Knob, Playback, Scene, SceneCopies, WeightVariants, links, most_copies, slices, value_or_feeling};
use crate::{
    Error, World,
    diagnostic::{one_of, quoted},
    graph::{NodeKind, Range},
    limits,
};
use upstream::Upstream;

/// How far a knob is turned: this share of a weight's distance from doing nothing, or of a Trait's range.
const NUDGE: f64 = 0.1;

/// What [`matters`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ranking {
    /// The value with nothing changed.
    pub value: f32,
    /// The knobs that move it, with the largest effect first.
    pub effects: Vec<Effect>,
}

/// What turning one knob by a tenth does to a value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effect {
    /// A weight, which is turned for everyone, or a Trait, which is turned for the one character.
    pub knob: Knob,
    /// A description, such as `Push: Hug → Joy`.
    pub label: String,
    /// The knob's present value.
    pub setting: f64,
    /// The change in the value if the edge is 10% weaker, or the Trait lower by 10% of its range.
    pub less: f64,
    /// The change if the edge is 10% stronger, or the Trait higher by 10% of its range.
    pub more: f64,
}

impl Effect {
    /// The larger of its two changes, without the sign.
    pub fn size(&self) -> f64 {
        self.less.abs().max(self.more.abs())
    }
}

/// Plays a scene up to a step with each weight and each of a character's traits turned both ways, and ranks them by
/// their effect on a node. With `toward`, it is the effect on its value toward that subject.
///
/// ```
/// use affectgraph::lab::{Scene, matters};
///
/// let scene = Scene::load("graphs/mind_module/teresa.scenario.ron")?;
/// let ranking = matters(&scene, "Teresa", "Sadness", None, scene.step_at(3.0))?;
/// assert_eq!(ranking.effects[0].label, "Push: Bad news → Sadness");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn matters(scene: &Scene, who: &str, node: &str, toward: Option<&str>, step: u64) -> Result<Ranking, Error> {
    slices::finish(matters_in_slices(scene, who, node, toward, step))
}

/// [`matters`], in [`slices`].
pub async fn matters_in_slices(
    scene: &Scene,
    who: &str,
    node: &str,
    toward: Option<&str>,
    step: u64,
) -> Result<Ranking, Error> {
    let (graph, cast) = (scene.program().graph(), &scene.scenario().cast);
    let position = cast.position(who).ok_or_else(|| Error::unknown("character", who, cast.names()))?;
    scene.program().node(node)?;
    if graph.kind(node).is_some_and(NodeKind::has_states) {
        let has_number = |name: &str| graph.kind(name).is_some_and(NodeKind::has_number);
        let inputs = graph.inputs_of(node).into_iter().filter(|input| has_number(input));
        let inputs: Vec<String> = inputs.take(8).map(|input| quoted(&input)).collect();
        let remedy = if inputs.is_empty() { "another node".into() } else { one_of(inputs) };
        return Err(Error::Unavailable(format!("{} holds a state, not a number; ask about {remedy}", quoted(node))));
    }
    let read = |world: &World, who, toward| value_or_feeling(world, who, world.program().node(node)?, toward);
    let read_plain = |playback: &Playback| {
        read(playback.world(), playback.named(who)?, toward.map(|name| scene.subject(name)).transpose()?)
    };
    let spawned = Playback::unstarted(scene)?;
    read_plain(&spawned)?;
    if let Some(left) = scene.departure(who).filter(|left| *left <= step) {
        let time = super::clock(scene.time_of(left));
        return Err(Error::Unavailable(format!("{} leaves at {time}; ask about an earlier moment", quoted(who))));
    }
    let nudges = nudges(&spawned, who, node, step)?;

    let mut effects = Vec::new();
    for nudges in nudges.chunks(((most_copies(scene) - 1) / 2).max(1)) {
        let variants = WeightVariants::compile(graph.clone(), nudges.iter().filter_map(|nudge| nudge.knob.edge()))?;
        // Each knob has two copies, and the last copy is left as it is.
        let (scene, copies) = (scene.with_program(variants.program.clone()), 2 * nudges.len() + 1);
        let mut run = SceneCopies::new(&scene, copies, |copy, member, spawn| match nudges.get(copy / 2) {
            Some(Nudge { knob: Knob::Weight(edge), to, .. }) => variants.with_weight(spawn, *edge, to[copy % 2]),
            Some(Nudge { knob: Knob::Value(name), to, .. }) if member == position => {
                spawn.with(name, to[copy % 2] as f32)
            }
            _ => spawn,
        })?;
        let slice = slices::steps(&scene, copies);
        loop {
            while run.apply_next().is_some() {}
            if run.step() >= step {
                break;
            }
            slices::pause().await;
            run.tick_toward(step.min(run.step() + slice));
        }
        slices::pause().await;
        let value = |copy: usize| {
            let subject = toward.map(|name| run.copies_of(name)[copy].id());
            read(&run.world, run.copies_of(who)[copy], subject).map(f64::from)
        };
        let plain = value(copies - 1)?;
        for (index, Nudge { knob, setting, .. }) in nudges.iter().enumerate() {
            let (less, more) = (value(2 * index)? - plain, value(2 * index + 1)? - plain);
            effects.push(Effect { knob: knob.clone(), label: knob.name(graph), setting: *setting, less, more });
        }
    }

    let mut playback = Playback::new(scene)?;
    playback.skip_in_slices(step, slices::steps(scene, 1)).await;
    let value = read_plain(&playback)?;
    // Smaller changes are rounding.
    effects.retain(|effect| effect.size() > 1e-6 * f64::from(value.abs()));
    effects.sort_by(|a, b| b.size().total_cmp(&a.size()));
    Ok(Ranking { value, effects })
}

struct Nudge {
    knob: Knob,
    setting: f64,
    /// The lower and the higher value to try.
    to: [f64; 2],
}

fn nudges(spawned: &Playback, who: &str, node: &str, step: u64) -> Result<Vec<Nudge>, Error> {
    let (program, upstream) = (spawned.scene().program(), Upstream::by_step(spawned.scene(), node, step));
    let (graph, mut nudges) = (program.graph(), Vec::new());
    let mut add = |knob: Knob, setting: f64, by: f64, range: Range| {
        if by != 0.0 && upstream.has(&knob) {
            nudges.push(Nudge { knob, setting, to: [setting - by, setting + by].map(|to| range.clamp(to)) });
        }
    };
    for link in graph.edges() {
        let (weight, any) = (link.edge.weight, Range::new(-limits::MAGNITUDE, limits::MAGNITUDE));
        add(Knob::Weight(link.index), weight, NUDGE * (weight - links::neutral_weight(graph, link)), any);
    }
    for (name, node) in graph.nodes().filter(|(name, node)| node.kind() == NodeKind::Trait && graph.is_settable(name)) {
        let (value, range) =
            (spawned.world().get(spawned.named(who)?, program.node(name)?)?, node.range().unwrap_or_default());
        // Going through text keeps 0.8 from becoming 0.800000012.
        let setting = value.to_string().parse().unwrap_or(value.into());
        add(Knob::Value(name.to_owned()), setting, NUDGE * range.span(), range);
    }
    Ok(nudges)
}
