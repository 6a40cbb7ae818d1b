//! Prints what a game's whole frame costs for each shipped model: `cargo bench --bench frame [-- MODEL]`.

use affectgraph::{
    DetailId, DetailValue, Event, Handle, Id, NodeId, Program, StimulusId, Tick, World,
    graph::{Detail, NodeKind},
};
use fastrand::Rng;
use std::{hint::black_box, time::Instant};

const MODELS: [&str; 7] = ["mind_module", "alma", "dynemotion", "eep", "julca", "occ", "ushida"];
const CHARACTERS: usize = 100_000;
const NEIGHBORS: usize = 8;
/// How many characters get an event in each frame, and how many get new neighbours.
const TOUCHED: usize = CHARACTERS / 100;
/// What events are about, when they have subjects among their details.
const THINGS: usize = 100;
/// Long enough for every cached sum to have come due, so that the frames after it are steady.
const WARM_FRAMES: usize = 1200;
const TIMED_FRAMES: usize = 240;

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let columns = ["bare tick", "neighbours", "events", "step", "reads", "frame", "frame / bare"];
    println!("{:<14}{}", "Median, ms", columns.map(|title| format!("{title:>13}")).concat());
    for model in MODELS.into_iter().filter(|model| wanted.as_deref().is_none_or(|wanted| wanted == *model)) {
        let path = format!("{}/graphs/{model}/mind.ron", env!("CARGO_MANIFEST_DIR"));
        let program = Program::load(path).unwrap_or_else(|fault| panic!("{fault}"));
        let (mut bare, mut town) = (populate(&program), Town::new(&program));
        (0..WARM_FRAMES).for_each(|_| _ = town.frame());
        // In turns, so that a busy machine slows both, and each long enough to fill the cache with its own crowd.
        let (mut ticks, mut frames) = (Vec::new(), Vec::new());
        for _ in 0..8 {
            ticks.extend((0..TIMED_FRAMES / 8).map(|_| milliseconds(|| bare.step())));
            bare.drain_outbox().for_each(drop);
            frames.extend((0..TIMED_FRAMES / 8).map(|_| town.frame()));
        }
        let (tick, frame) = (median(ticks), median(frames.iter().map(|parts| parts.iter().sum()).collect()));
        let parts = (0..4).map(|part| median(frames.iter().map(|parts| parts[part]).collect()));
        let row = [tick].into_iter().chain(parts).chain([frame, frame / tick]);
        println!("{model:<14}{}", row.map(|figure| format!("{figure:>13.2}")).collect::<String>());
    }
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// A crowd with varied traits and stirred emotions, in which nobody knows anybody.
fn populate(program: &Program) -> World {
    let (mut world, mut rng) = (World::new(program.clone(), Tick::per_second(60)).unwrap(), Rng::with_seed(1));
    world.reserve(CHARACTERS + THINGS).unwrap();
    (0..CHARACTERS).for_each(|id| _ = world.spawn(Id(id as u64)).finish().unwrap());
    for (name, node) in program.graph().nodes() {
        if matches!(node.kind(), NodeKind::Trait | NodeKind::Emotion) && program.graph().is_settable(name) {
            let range = node.range().unwrap();
            let values: Vec<f32> = (0..CHARACTERS).map(|_| (range.low + rng.f64() * range.span()) as f32).collect();
            world.set_all(program.node(name).unwrap(), &values).unwrap();
        }
    }
    world
}

struct Town {
    world: World,
    rng: Rng,
    people: Vec<Handle>,
    things: Vec<Handle>,
    near: Vec<[(Handle, f32); NEIGHBORS]>,
    /// Each with its details, and whether those are numbers.
    stimuli: Vec<(StimulusId, Vec<(DetailId, bool)>)>,
    labels: Vec<NodeId>,
    states: Vec<f32>,
}

impl Town {
    fn new(program: &Program) -> Self {
        let (mut world, graph) = (populate(program), program.graph());
        let stimuli = program.stimuli().map(|(name, stimulus)| {
            let details = graph.node(name).unwrap().details();
            let details =
                details.map(|(name, kind)| (program.detail(name).unwrap(), matches!(kind, Detail::Number(_))));
            (stimulus, details.collect())
        });
        let labels = program.nodes().filter(|(name, _)| graph.kind(name) == Some(NodeKind::Label));
        let mut town = Self {
            people: world.characters().collect(),
            things: (0..THINGS).map(|id| world.spawn_thing(Id((CHARACTERS + id) as u64), &[]).unwrap()).collect(),
            world,
            rng: Rng::with_seed(2),
            near: Vec::new(),
            stimuli: stimuli.collect(),
            labels: labels.map(|(_, label)| label).collect(),
            states: vec![0.0; CHARACTERS],
        };
        for who in 0..CHARACTERS {
            let near = town.strangers();
            town.world.set_neighbors(town.people[who], &near).unwrap();
            town.near.push(near);
        }
        town
    }

    /// From anywhere in the crowd, which is the worst case for the cache.
    fn strangers(&mut self) -> [(Handle, f32); NEIGHBORS] {
        std::array::from_fn(|_| (self.people[self.rng.usize(..CHARACTERS)], 0.1 + 0.9 * self.rng.f32()))
    }

    /// The milliseconds for neighbours, events, the step and the reads. Drawing the inputs is not timed.
    fn frame(&mut self) -> [f64; 4] {
        let moves: Vec<_> = (0..TOUCHED)
            .map(|_| {
                let who = self.rng.usize(..CHARACTERS);
                self.near[who] = self.strangers();
                (self.people[who], self.near[who])
            })
            .collect();
        let deeds: Vec<_> = (0..TOUCHED).map(|_| self.deed()).collect();
        let world = &mut self.world;
        [
            milliseconds(|| moves.iter().for_each(|(who, near)| world.set_neighbors(*who, near).unwrap())),
            milliseconds(|| deeds.iter().for_each(|(event, details)| _ = world.send(event.details(details)).unwrap())),
            milliseconds(|| world.step()),
            milliseconds(|| {
                self.labels.iter().for_each(|label| world.get_all(*label, black_box(&mut self.states)).unwrap());
                world.drain_outbox().for_each(|notice| _ = black_box(notice));
            }),
        ]
    }

    /// Any of the model's stimuli, done to anyone by one of their neighbours.
    fn deed(&mut self) -> (Event<'static>, Vec<(DetailId, DetailValue)>) {
        let rng = &mut self.rng;
        let (who, (stimulus, details)) = (rng.usize(..CHARACTERS), &self.stimuli[rng.usize(..self.stimuli.len())]);
        let event = Event::new(*stimulus).actor(self.near[who][rng.usize(..NEIGHBORS)].0).target(self.people[who]);
        let details = details.iter().map(|(detail, is_number)| {
            (*detail, if *is_number { rng.f32().into() } else { self.things[rng.usize(..THINGS)].into() })
        });
        (event, details.collect())
    }
}
