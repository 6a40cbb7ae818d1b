//! Holds the fast path to the reference evaluator, within 0.1% of each node's range.

use crate::{
    random::{self, Action, CHARACTERS, TAGS, handle, level, pick, pick_kind},
    reference::{Reference, Toward},
};
use affectgraph::{
    Program, World,
    graph::{Graph, NodeKind},
};
use proptest::prelude::*;

fn perform(reference: &mut Reference, graph: &Graph, action: &Action) {
    match action {
        Action::Set { who, node, share } => {
            let (node, name) = pick(graph, node, |name| graph.is_settable(name));
            reference.set(*who, node, level(graph, name, *share).into());
        }
        Action::Near { who, subject, nearness } => reference.set_nearness(*who, *subject, (*nearness).into()),
        Action::Standing { who, sentiment, toward, share } => {
            let (sentiment, name) = pick_kind(graph, sentiment, NodeKind::Sentiment);
            let toward = toward.map_or_else(|tag| Toward::Tag(tag.into()), Toward::Subject);
            reference.set_standing(*who, sentiment, toward, level(graph, name, *share).into());
        }
        Action::Event { stimulus, intensity, actor, target, witnesses } => {
            let (stimulus, _) = pick_kind(graph, stimulus, NodeKind::Stimulus);
            reference.send(stimulus, (*intensity).into(), *actor, *target, witnesses);
        }
        Action::Wait(ticks) => (0..*ticks).for_each(|_| reference.step()),
    }
}

fn compare(world: &World, reference: &Reference) -> Result<(), TestCaseError> {
    let (program, tick) = (world.program(), world.ticks());
    for (position, (name, node)) in program.graph().nodes().enumerate() {
        let Some(range) = node.range() else { continue };
        let id = program.node(name)?;
        for who in 0..CHARACTERS {
            let agree = |fast: f32, plain: f64| {
                let close = (f64::from(fast) - plain).abs() <= 1e-3 * range.span();
                prop_assert!(close, "{name} of {who} at tick {tick} is {fast}, and should be {plain}");
                Ok(())
            };
            agree(world.get(handle(world, who), id)?, reference.value(who, position))?;
            for other in (0..TAGS.len()).filter(|_| node.kind() == NodeKind::Sentiment) {
                let feeling = world.feeling(handle(world, who), id, handle(world, other))?;
                agree(feeling, reference.feeling(who, position, other))?;
            }
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(random::seeded(300))]

    #[test]
    fn the_fast_path_follows_the_equations(
        graph in random::core_graph(), tick in random::tick(), script in random::script(),
    ) {
        let mut world = random::cast(&Program::compile(&graph)?, tick);
        let mut reference = Reference::new(&graph, tick.as_seconds());
        for (subject, tags) in TAGS.iter().enumerate() {
            match subject < CHARACTERS {
                true => reference.add_character(tags, &[(0, level(&graph, "N0", subject as f64 / 2.0).into())]),
                false => reference.add_thing(tags),
            };
        }
        compare(&world, &reference)?;
        for action in script {
            let (action, times) = if let Action::Wait(ticks) = action { (Action::Wait(1), ticks) } else { (action, 1) };
            for _ in 0..times {
                random::perform(&mut world, &action);
                perform(&mut reference, &graph, &action);
                compare(&world, &reference)?;
            }
        }
    }
}
