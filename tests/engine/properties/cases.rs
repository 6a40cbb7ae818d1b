//! Runs a property on numbered plays, and cuts one that fails down to what matters.

use crate::{
    calls::{self, Call},
    plays::{Move, Play},
    random::{Action, level, pick, pick_kind, seeded},
};
use affectgraph::{
    Program,
    graph::{Body, Graph, NodeKind},
};
use proptest::{
    strategy::{Strategy, ValueTree},
    test_runner::{Config, RngSeed, TestRunner},
};
use std::ops::Range;

/// Why a case did not hold to its end.
pub enum Stop {
    /// The case cannot settle the question, for this reason.
    Undecided(String),
    Wrong(String),
}

pub type Outcome = Result<(), Stop>;

pub fn numbers(usual: u64) -> Range<u64> {
    let Ok(text) = std::env::var("AFFECTGRAPH_CASES") else { return 0..usual };
    let (first, end) = text.split_once("..").unwrap_or(("0", &text));
    let [first, end] = [first, end].map(|it| it.parse().expect("AFFECTGRAPH_CASES is a count, or FIRST..END"));
    first..end
}

/// Fails if a case is wrong, or if less than `decided`, as a share of the cases, hold to their end.
pub fn check(usual: u64, decided: f64, plays: impl Strategy<Value = Play>, property: impl Fn(&Play) -> Outcome) {
    let play = |number| {
        let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(number), ..seeded(1) });
        plays.new_tree(&mut runner).unwrap().current()
    };
    let (mut undecided, mut wrong) = (Vec::new(), Vec::new());
    for number in numbers(usual) {
        match property(&play(number)) {
            Ok(()) => {}
            Err(Stop::Undecided(reason)) => undecided.push((number, reason)),
            Err(Stop::Wrong(fault)) => wrong.push((number, fault)),
        }
    }
    let count = numbers(usual).count();
    println!("Of {count} cases, {} are wrong and {} undecided.", wrong.len(), undecided.len());
    undecided.iter().for_each(|(number, reason)| println!("Case {number} is undecided: {reason}"));
    wrong.iter().for_each(|(number, fault)| println!("Case {number}: {fault}"));
    if let ([(number, _)], [], 1) | ([], [(number, _)], 1) = (&wrong[..], &undecided[..], count) {
        let fails = |play: &Play| property(play).is_err_and(|stop| matches!(stop, Stop::Wrong(_)) != wrong.is_empty());
        let small = shrunk(play(*number), fails);
        let (Stop::Wrong(fault) | Stop::Undecided(fault)) = property(&small).unwrap_err();
        panic!("case {number}, cut down: {fault}\n{}", describe(&small));
    }
    assert!(wrong.is_empty(), "run a wrong case by itself, as with AFFECTGRAPH_CASES=7..8, to see it cut down");
    assert!((count - undecided.len()) as f64 >= decided * count as f64, "too few cases ran to their end");
}

/// Proptest would shrink the numbers that a play was drawn from, which leaves as many nodes and edges.
fn shrunk(mut play: Play, fails: impl Fn(&Play) -> bool) -> Play {
    let cuts: [fn(&mut Play, usize) -> Option<()>; 5] = [
        |play, index| (index < play.moves.len()).then(|| _ = play.moves.remove(index)),
        |play, index| (index < play.graph.edges().count()).then(|| play.graph.retain_edges(|link| link.index != index)),
        |play, index| remove_option(&mut play.graph, index),
        |play, index| {
            // Every play needs these three.
            let name = play.graph.names().filter(|name| !["N0", "N2", "N3"].contains(name)).nth(index)?.to_owned();
            play.graph.remove_node(&name).map(drop)
        },
        |play, index| {
            let name = play.graph.archetypes.names().nth(index)?.to_owned();
            play.graph.archetypes.remove(&name).map(drop)
        },
    ];
    // Long stretches go first, since each try plays all that is left.
    for length in [32, 8] {
        for start in (0..play.moves.len()).step_by(length).rev() {
            let mut smaller = play.clone();
            smaller.moves.drain(start..play.moves.len().min(start + length));
            if fails(&smaller) {
                play = smaller;
            }
        }
    }
    loop {
        let mut has_shrunk = false;
        for cut in cuts {
            let count = (0..).take_while(|index| cut(&mut play.clone(), *index).is_some()).count();
            for index in (0..count).rev() {
                let mut smaller = play.clone();
                if cut(&mut smaller, index).is_some() && Program::compile(&smaller.graph).is_ok() && fails(&smaller) {
                    (play, has_shrunk) = (smaller, true);
                }
            }
        }
        if !has_shrunk {
            return play;
        }
    }
}

fn remove_option(graph: &mut Graph, index: usize) -> Option<()> {
    let choices = graph.nodes().filter_map(|(name, node)| Some((name, node.choice()?)));
    let options =
        choices.flat_map(|(name, it)| it.options.names().map(move |option| [name, option].map(str::to_owned)));
    let [name, option] = { options }.nth(index)?;
    let Body::Choice(choice) = &mut graph.node_mut(&name)?.body else { return None };
    choice.options.remove(&option).map(drop)
}

fn describe(play: &Play) -> String {
    let graph = &play.graph;
    let line = |next: &Move| match next {
        Move::Act(Action::Set { who, node, share }) => {
            let (_, name) = pick(graph, node, |name| graph.is_settable(name));
            format!("{name} of {who} is set to {}", level(graph, name, *share))
        }
        Move::Act(Action::Standing { who, sentiment, toward, share }) => {
            let (_, name) = pick_kind(graph, sentiment, NodeKind::Sentiment);
            let toward = toward.map_or_else(|tag| format!("@{tag}"), |subject| subject.to_string());
            format!("{name} of {who} stands at {} toward {toward}", level(graph, name, *share))
        }
        Move::Call(Call::Feeling { who, sentiment, toward, share }) => {
            let (name, value) = calls::feeling(graph, sentiment, *share);
            format!("{name} of {who} toward {toward} is set to {value}")
        }
        Move::Act(Action::Event { stimulus, intensity, actor, target, witnesses })
        | Move::Call(Call::Mention(Action::Event { stimulus, intensity, actor, target, witnesses })) => {
            let (_, name) = pick_kind(graph, stimulus, NodeKind::Stimulus);
            format!("{name} of {intensity} from {actor:?} to {target:?}, seen by {witnesses:?}")
        }
        Move::Act(action) => format!("{action:?}"),
        _ => format!("{next:?}"),
    };
    let moves: Vec<String> = play.moves.iter().map(line).collect();
    format!("{}tick: {}\n{}", graph.to_ron(), play.tick.as_seconds(), moves.join("\n"))
}
