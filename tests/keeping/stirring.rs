//! Stirs up a crowd of any graph, and measures a catch-up against real ticks.

use affectgraph::{
    Event, Handle, Id, Program, Tick, World, files,
    graph::{Body, Detail, NodeKind},
};
use std::time::Duration;

/// The `mind.ron` of each model and recipe, by its folder's name.
pub fn shipped() -> Vec<(String, Program)> {
    let paths = files::find_ron(concat!(env!("CARGO_MANIFEST_DIR"), "/graphs")).unwrap();
    let minds = paths.iter().filter(|path| path.ends_with("mind.ron"));
    minds
        .map(|path| (path.parent().unwrap().file_name().unwrap().display().to_string(), Program::load(path).unwrap()))
        .collect()
}

/// Characters with varied traits, signals and levels. Each has up to four neighbours, who have sent it some events.
pub fn stirred(program: &Program, tick: Tick, characters: usize, events: usize) -> (World, Vec<Handle>) {
    let (mut world, graph) = (World::new(program.clone(), tick).unwrap(), program.graph());
    let cast: Vec<Handle> = (0..characters).map(|id| world.spawn(Id(id as u64)).finish().unwrap()).collect();
    for (position, (name, node)) in program.nodes().enumerate().filter(|(_, (name, _))| graph.is_settable(name)) {
        let range = graph.node(name).unwrap().range().unwrap();
        let level = |who| (range.low + range.span() * ((who * 31 + position * 17) % 101) as f64 / 101.0) as f32;
        world.set_all(node, &Vec::from_iter((0..characters).map(level))).unwrap();
    }
    let stimuli: Vec<_> = program.stimuli().collect();
    for (index, who) in cast.iter().enumerate() {
        let near: Vec<_> = (1..characters.min(5)).map(|it| (cast[(index + it) % characters], 0.5)).collect();
        world.set_neighbors(*who, &near).unwrap();
        for (turn, (name, stimulus)) in stimuli.iter().cycle().skip(index % 101).take(events).enumerate() {
            let actor = near[turn % near.len()].0;
            let given = |(name, kind): (&str, &Detail)| {
                let is_subject = matches!(kind, Detail::Subject | Detail::Subjects);
                (program.detail(name).unwrap(), if is_subject { actor.into() } else { 0.5.into() })
            };
            let details: Vec<_> = graph.node(name).unwrap().details().map(given).collect();
            world.send(Event::new(*stimulus).actor(actor).target(*who).details(&details)).unwrap();
        }
    }
    world.drain_outbox().count();
    (world, cast)
}

/// A copy whose Choices pick nothing, as in a catch-up.
pub fn idle(program: &Program) -> Program {
    let mut graph = program.graph().clone();
    for name in program.graph().names() {
        if let Body::Choice(choice) = &mut graph.node_mut(name).unwrap().body {
            choice.every = 3600.0;
            choice.options.iter_mut().for_each(|(_, option)| option.score = "0".into());
        }
    }
    Program::compile(&graph).unwrap()
}

/// The largest gap between a catch-up and real ticks, as a share of its node's range, and that node.
pub fn worst_error(world: &World, seconds: u64) -> (f64, String) {
    let (mut caught_up, mut real, cast) = (world.clone(), world.clone(), Vec::from_iter(world.characters()));
    caught_up.catch_up(&cast, Duration::from_secs(seconds)).unwrap();
    real.step_by(world.tick_length().ticks_in(seconds as f64));
    let mut worst = (0.0, String::new());
    for (name, id) in world.program().nodes() {
        let node = world.program().graph().node(name).unwrap();
        // The others are worked out from these.
        let has_state = node.kind().is_dynamic() || matches!(node.kind(), NodeKind::Sentiment | NodeKind::Memory);
        for who in cast.iter().filter(|_| has_state) {
            let gap = caught_up.get(*who, id).unwrap() - real.get(*who, id).unwrap();
            let error = f64::from(gap.abs()) / node.range().unwrap().span();
            if error > worst.0 {
                worst = (error, name.to_owned());
            }
        }
    }
    worst
}
