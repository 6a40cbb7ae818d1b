//! Random graphs over the whole language, each with things to do to a small cast. [`any_play`] makes one.

use crate::{
    calls::Call,
    judging::judging_graph,
    properties::social_play,
    random::{self, Action, CHARACTERS, TAGS, handle, notices},
};
use affectgraph::{
    Id, Program, Tick, Verdict, World,
    graph::{Among, Body, ChoiceOption, Graph, Node, NodeKind, Over, Per},
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    strategy::ValueTree,
    test_runner::TestRunner,
};
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub struct Play {
    pub graph: Graph,
    pub tick: Tick,
    pub seed: u64,
    pub moves: Vec<Move>,
}

#[derive(Clone, Debug)]
pub enum Move {
    Act(Action),
    /// A subject is despawned, a tick passes, and a new one takes its id.
    Replace(usize),
    Forget(usize),
    Call(Call),
}

pub fn any_play() -> impl Strategy<Value = Play> {
    prop_oneof![3 => acting_play(), 1 => social_play()]
}

/// A play of an [`acting_graph`].
pub fn acting_play() -> impl Strategy<Value = Play> {
    let subject = || 0..TAGS.len();
    let upset = prop_oneof![subject().prop_map(Move::Replace), subject().prop_map(Move::Forget)];
    let parts = (acting_graph(), random::tick(), any::<u64>(), random::script(), vec((any::<Index>(), upset), 0..5));
    parts.prop_map(|(graph, tick, seed, script, upsets)| {
        // Time passes between any two actions, so that the Choices get to answer them.
        let mut moves: Vec<Move> = script.into_iter().flat_map(|it| [it, Action::Wait(2)]).map(Move::Act).collect();
        for (index, upset) in upsets {
            moves.insert(index.index(moves.len()), upset);
        }
        Play { graph, tick, seed, moves }
    })
}

impl Play {
    /// The cast, before any move.
    pub fn start(&self) -> World {
        let program = Program::compile(&self.graph).unwrap_or_else(|faults| panic!("{faults}"));
        let mut world = random::cast(&program, self.tick);
        world.set_seed(self.seed);
        world
    }
}

impl Move {
    /// It finds its subjects by id, so it works on any world that has the cast.
    pub fn apply(&self, world: &mut World) {
        match self {
            Self::Act(action) => random::perform(world, action),
            Self::Replace(subject) => {
                world.despawn(handle(world, *subject)).unwrap();
                world.step();
                random::spawn(world, *subject);
            }
            Self::Forget(subject) => world.forget(&[Id(*subject as u64)]),
            Self::Call(call) => call.apply(world),
        }
    }
}

const OWN_SCORES: &[&str] = &["0.3", "Joy", "Fear - 0.1", "Wave", "Pool * Calm", "Liking + 0.1", "0.4 * (C0 is 'O0')"];
const SUBJECT_SCORES: &[&str] = &[
    "near(target)",
    "0.3 + Taste",
    "0.2 + Gifts[target] - Thoughts[target]",
    "0.4 - target.Fear + target.Liking",
    "0.2 + C0[target] - (target.C1 is 'O0')",
    "abs(N3)",
];

/// An option of the Choice `C{choice}`, which may pick among the subject of an earlier one.
fn option(choice: usize) -> impl Strategy<Value = ChoiceOption> {
    let mut pools = vec![Among::Nobody, Among::Near, Among::Near];
    pools.extend(["Liking", "Thoughts"].map(|name| Among::Known(name.into())));
    pools.extend((0..choice).map(|earlier| Among::Picked(format!("C{earlier}"))));
    let perform = select(&[None, Some("N2"), Some("Gift"), Some("Jeer")][..]);
    let seconds = || select(&[0.0, 0.0, 0.3, 2.0][..]);
    (select(pools), any::<Index>(), perform, any::<[bool; 2]>(), seconds(), seconds(), 0_u32..3).prop_map(
        |(among, score, perform, [seen, exclusive], lasts, cooldown, repeats)| {
            let alone = among == Among::Nobody;
            let mut option = ChoiceOption::new(*score.get(if alone { OWN_SCORES } else { SUBJECT_SCORES }));
            (option.witnessed, option.exclusive) = (seen && perform.is_some(), exclusive && !alone);
            (option.among, option.perform) = (among, perform.map(str::to_owned));
            (option.lasts, option.cooldown, option.max_in_a_row) = (lasts, cooldown, repeats);
            option
        },
    )
}

fn choice(index: usize) -> impl Strategy<Value = Node> {
    let bonus = || select(&[0.0, 0.1, 0.4][..]);
    (vec(option(index), 1..5), select(&[0.0, 0.25, 1.0][..]), bonus(), bonus(), vec(prop::bool::weighted(0.3), index))
        .prop_map(|(options, every, commitment, randomness, yields)| {
            let mut node = Node::new(NodeKind::Choice);
            let Body::Choice(choice) = &mut node.body else { unreachable!() };
            choice.options =
                options.into_iter().zip(0..).map(|(option, index)| (format!("O{index}"), option)).collect();
            choice.yields_to = (0..yields.len()).filter(|other| yields[*other]).map(|it| format!("C{it}")).collect();
            (choice.every, choice.commitment, choice.randomness) = (every, commitment, randomness);
            node
        })
}

/// A [whole graph](random::whole_graph) with all that judges events, three Choices, drifting traits, and sentiments
/// that may be kept by tags or have a capacity.
pub fn acting_graph() -> impl Strategy<Value = Graph> {
    let keeping = (select(Per::ALL), select(Over::ALL), 0_u32..4);
    let parts = (random::whole_graph(), [2, 1, 0].map(choice), [keeping.clone(), keeping], 0_u32..4);
    parts.prop_map(|(mut graph, choices, keepings, capacity)| {
        let acting = crate::graph(
            r#""Jeer": Stimulus(requires: [(that: "target.Fear < 0.6"), (that: "Joy < 0.9")]),
            "Sting": Formula(is: "Jeer * am(target) * (0.3 + C0[actor] + 0.2 * (actor.C1 is 'O0'))"),
            "Effort": Formula(is: "table(C2, 'O0': 1, 'Nothing': -0.5)"), "Shy": Trait(value: 0)"#,
            r#"Push(from: "Sting", to: "Fear", weight: 0.6), Push(from: "Sting", to: "Thoughts", weight: -0.3),
            Push(from: "Jeer", to: "Liking", weight: -0.1, on: Witness), Push(from: "Jeer", to: "Taste", weight: -0.2),
            Push(from: "Sting", to: "Calm", weight: -0.05), Relay(from: "Joy", to: "Calm", weight: 0.1),
            Push(from: "N2", to: "N0", weight: 0.3, merge: Mean), Rest(from: "Calm", to: "Shy", weight: 0.5),
            Gain(from: "Shy", to: "Fear", weight: 1.5), Push(from: "Effort", to: "Pool", weight: 0.1)"#,
        );
        for (node, name) in choices.into_iter().zip(["C2", "C1", "C0"]) {
            graph.add_node(name, node).unwrap();
        }
        for part in [judging_graph(), acting] {
            part.nodes().for_each(|(name, node)| graph.add_node(name, node.clone()).unwrap());
            part.edges().for_each(|link| _ = graph.add_edge(link.from, link.to, link.edge.clone()));
        }
        // Options know subjects by "Liking", so that cannot be kept by tags.
        let keepings = keepings.into_iter().chain([(Per::Subject, Over::All, capacity)]);
        for (name, keeping) in ["N3", "Taste", "Liking"].into_iter().zip(keepings) {
            let Body::Sentiment(body) = &mut graph.node_mut(name).unwrap().body else { unreachable!() };
            (body.per, body.over, body.capacity) = keeping;
        }
        graph
    })
}

proptest! {
    #![proptest_config(random::seeded(24))]

    #[test]
    fn watching_changes_no_bit_and_the_winner_on_record_is_the_pick(play in any_play()) {
        let mut plain = play.start();
        let mut watched = plain.clone();
        for (index, next) in play.moves.iter().enumerate() {
            let who = handle(&watched, index / 20 % CHARACTERS);
            if index % 20 == 0 {
                watched.watch(who)?;
            }
            next.apply(&mut plain);
            next.apply(&mut watched);
            prop_assert_eq!(plain.digest(), watched.digest());
            prop_assert_eq!(notices(&mut plain), notices(&mut watched));
            for choice in ["C0", "C1", "C2"].map(|name| watched.program().node(name).unwrap()) {
                let Ok(Some(record)) = watched.deliberation(who, choice) else { continue };
                let (pick, states) = (watched.pick(who, choice)?, watched.program().states(choice)?);
                let winner = record.candidates.iter().find(|candidate| candidate.verdict == Verdict::Won);
                prop_assert_eq!(winner.map_or((states.len() - 1, None), |it| (it.option, it.subject)), (pick.state, pick.subject));
            }
        }
    }

    #[test]
    fn neither_batches_nor_the_order_of_spawning_change_a_bit(play in any_play()) {
        let (mut single, mut batched) = (play.start(), play.start());
        (0..TAGS.len()).try_for_each(|subject| batched.despawn(handle(&batched, subject)))?;
        (0..TAGS.len()).rev().for_each(|subject| _ = random::spawn(&mut batched, subject));
        for next in &play.moves {
            next.apply(&mut single);
            match next {
                Move::Act(Action::Wait(ticks)) => batched.step_by(*ticks),
                _ => next.apply(&mut batched),
            }
            prop_assert_eq!(single.digest(), batched.digest());
            prop_assert_eq!(notices(&mut single), notices(&mut batched));
        }
    }
}

/// Otherwise the properties would hold of minds that never do anything.
#[test]
fn the_plays_reach_every_verdict() {
    let (mut runner, mut verdicts) = (TestRunner::new(random::seeded(1)), BTreeSet::new());
    for plays in [vec![acting_play().boxed(); 24], vec![social_play().boxed(); 8]].concat() {
        let play = plays.new_tree(&mut runner).unwrap().current();
        let mut world = play.start();
        let who = handle(&world, 0);
        world.watch(who).unwrap();
        for next in &play.moves {
            next.apply(&mut world);
            let records = world.program().nodes().filter_map(|(_, node)| world.deliberation(who, node).ok()?);
            let names = records.flat_map(|record| &record.candidates).map(|it| format!("{:?}", it.verdict));
            verdicts.extend(names.map(|name| name.split('(').next().unwrap().to_owned()));
        }
    }
    assert_eq!(verdicts.len(), 11, "{verdicts:?}");
}
