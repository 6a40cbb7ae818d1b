//! Plays the village with no window.

use affectgraph::Program;
use meadow::{
    village::{Deed, Happening, Order, RATE, RESIDENTS, Village, load_graph},
    village_view::words::reasons,
};
use std::sync::OnceLock;

const SEEDS: u64 = 20;
const EVERYONE: std::ops::Range<usize> = 0..RESIDENTS.len();
const ANN: usize = 0;

fn village(seed: u64) -> Village {
    static GRAPH: OnceLock<Program> = OnceLock::new();
    Village::new(GRAPH.get_or_init(|| load_graph().unwrap()).clone(), seed).unwrap()
}

/// Returns each line with the name of its Choice.
fn play(village: &mut Village, seconds: u32) -> Vec<(String, String)> {
    let happenings = Vec::from_iter((0..seconds * RATE).flat_map(|_| village.step().unwrap()));
    let said = happenings.into_iter().filter_map(|happening| match happening {
        Happening::Said { choice, text, .. } => Some((village.world.program().name(choice).unwrap().to_owned(), text)),
        Happening::Done(..) => None,
    });
    said.collect()
}

/// Walks up and does it. Returns who saw it.
fn commit(village: &mut Village, deed: Deed) -> Vec<usize> {
    village.order = Some(Order::Do(deed));
    let mut happenings = (0..20 * RATE).flat_map(|_| village.step().unwrap());
    let done = happenings.find_map(|it| if let Happening::Done(_, seen_by) = it { Some(seen_by) } else { None });
    done.expect("the player gets there")
}

/// Loiters by a stall until so many are looking, and robs it.
fn rob(village: &mut Village, keeper: usize, witnesses: usize) -> Vec<usize> {
    let deed = Deed::RobStall(keeper);
    for _ in 0..300 * RATE {
        village.step().unwrap();
        village.player.at = village.spot_for(deed);
        if village.witnesses(deed).len() == witnesses {
            let seen_by = commit(village, deed);
            assert_eq!(seen_by.len(), witnesses);
            return seen_by;
        }
    }
    panic!("in five minutes, there were never {witnesses} looking at the stall of {}", RESIDENTS[keeper].name);
}

fn some_stall(seed: u64) -> usize {
    EVERYONE.filter(|who| RESIDENTS[*who].wares().is_some()).cycle().nth(seed as usize).unwrap()
}

#[test]
fn a_theft_with_one_witness_lowers_the_opinion_of_those_who_never_saw_it() {
    for seed in 0..SEEDS {
        let mut village = village(seed);
        play(&mut village, 5 * seed as u32);
        let witness = rob(&mut village, some_stall(seed), 1)[0];
        let others = || EVERYONE.filter(|who| *who != witness);
        assert!(village.opinion(witness).unwrap() < 0.0, "seed {seed}");
        play(&mut village, 120);
        for who in others() {
            let why = reasons(&village, who).unwrap();
            assert!(village.opinion(who).unwrap() < 0.0, "seed {seed}: {}", RESIDENTS[who].name);
            assert!(why.len() == 1 && why[0].source.starts_with("Heard it from"), "seed {seed}: {why:?}");
        }
    }
}

#[test]
fn a_theft_with_no_witness_lowers_no_opinion() {
    for seed in 0..SEEDS {
        let mut village = village(seed);
        play(&mut village, 5 * seed as u32);
        rob(&mut village, some_stall(seed), 0);
        let said = play(&mut village, 120);
        assert!(said.iter().all(|(choice, _)| choice == "Greeting"), "seed {seed}: {said:?}");
        assert!(EVERYONE.into_iter().all(|who| village.opinion(who) == Ok(0.0)), "seed {seed}");
    }
}

/// Ann cares 3 for herself, so a theft is worth -20 x 3 and a present 10 x 3.
#[test]
fn an_apology_halves_a_wrong_once_and_every_deed_is_answered() {
    let mut village = village(0);
    for (deed, reply, opinion) in [
        (Deed::Apologise(ANN), "Wonder", 0.0),
        (Deed::PickPocket(ANN), "Cry thief", -60.0),
        (Deed::Give(ANN), "Take coldly", -30.0),
        (Deed::Apologise(ANN), "Relent", 0.0),
        (Deed::Apologise(ANN), "Scoff", 0.0),
        (Deed::Give(ANN), "Take gladly", 15.0),
    ] {
        commit(&mut village, deed);
        play(&mut village, 1);
        let ann = village.villagers[ANN].body.handle;
        assert_eq!(village.world.state(ann, village.ids.voices[0]).unwrap(), reply);
        assert!((village.opinion(ANN).unwrap() - opinion).abs() < 0.01, "after {reply}");
        play(&mut village, 3);
    }
    let mut why =
        Vec::from_iter(reasons(&village, ANN).unwrap().into_iter().map(|why| (why.amount.round() as i32, why.what)));
    why.sort();
    let expected =
        [(-30, "You stole the purse from Ann"), (15, "You gave Ann a present"), (30, "You gave Ann a present")];
    assert_eq!(why, expected.map(|(amount, what)| (amount, what.to_owned())));

    // A theft is gone after three days, and a present lasts for five before it fades.
    (0..3).for_each(|_| village.wait_a_day().unwrap());
    assert!((village.opinion(ANN).unwrap() - 45.0).abs() < 0.01);
}

#[test]
fn the_graph_has_no_warnings() {
    let program = load_graph().unwrap();
    assert!(program.warnings().is_empty(), "{:?}", program.warnings());
}
