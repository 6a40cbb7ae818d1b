//! Plays the first scene with no window. `--nocapture` prints the counts.

use affectgraph::{Id, Notice, Pick, Program, Source};
use eframe::egui::{Pos2, Vec2};
use fastrand::Rng;
use meadow::field::{CAST, Field, Kind, RATE, REACH, load_graph, random_spot};
use std::{collections::BTreeMap, sync::OnceLock};

const SEEDS: u64 = 20;
const SECONDS: u64 = 600;
const SECOND: u64 = RATE as u64;

fn graph() -> Program {
    load_graph(None).unwrap().0
}

fn state(field: &Field, pick: &Pick) -> String {
    field.world.program().states(pick.choice).unwrap()[pick.state].clone()
}

/// A player with no favourite: it drops apples anywhere, and pets or hits whomever chance names.
struct Player {
    rng: Rng,
    hand: Option<Pos2>,
}

impl Player {
    fn play(&mut self, field: &mut Field) {
        if !field.world.ticks().is_multiple_of(3 * SECOND) {
            return;
        }
        let spot = random_spot(field.bounds, &mut self.rng);
        let creature = &field.creatures[self.rng.usize(..field.creatures.len())];
        let (who, at) = (creature.handle, creature.at);
        match self.rng.u32(..100) {
            0..20 => drop(field.drop_apple(spot).unwrap()),
            20..32 => (self.hand, ()) = (Some(at), field.touch(field.ids.pet, who).unwrap()),
            32..34 => (self.hand, ()) = (Some(at), field.touch(field.ids.hit, who).unwrap()),
            34..36 => field.clap(spot).unwrap(),
            36..50 => self.hand = Some(spot),
            50..56 => self.hand = None,
            _ => {}
        }
        field.move_hand(self.hand);
    }
}

/// What one creature did in one game.
#[derive(Debug, Default)]
struct Life {
    /// How often it entered each state of its Plan or its Face.
    entered: BTreeMap<String, usize>,
    /// Each change of goal, and whether it was forced by the last goal's apple being eaten.
    goals: Vec<(Pick, bool)>,
    apples: Vec<Id>,
    /// Steps on end with Hunger above 0.9 and an apple within twice its reach, now and at most.
    starving: (u64, u64),
}

fn record(field: &Field, notices: &[Notice], lives: &mut [Life]) {
    for notice in notices {
        match notice {
            Notice::Pick(pick) if pick.choice == field.ids.goal => {
                let goals = &mut lives[pick.who.id().0 as usize].goals;
                let left = goals.last().and_then(|(last, _)| last.subject);
                goals.push((*pick, left.is_some_and(|left| field.position(left).is_none())));
            }
            Notice::Pick(pick) if pick.choice == field.ids.plan => {
                let (life, plan) = (&mut lives[pick.who.id().0 as usize], state(field, pick));
                life.apples.extend(pick.subject.filter(|_| plan == "Eat"));
                *life.entered.entry(plan).or_default() += 1;
            }
            Notice::Label(change) if change.label == field.ids.face => {
                let face = field.world.program().states(change.label).unwrap()[change.to].clone();
                *lives[change.who.id().0 as usize].entered.entry(face).or_default() += 1;
            }
            _ => {}
        }
    }
}

fn game(seed: u64) -> [Life; 3] {
    let mut field = Field::new(graph(), seed, 1).unwrap();
    let mut player = Player { rng: Rng::with_seed(!seed), hand: None };
    let hunger = field.world.program().node("Hunger").unwrap();
    let mut lives: [Life; 3] = Default::default();
    for _ in 0..SECONDS * SECOND {
        player.play(&mut field);
        let notices = field.step().unwrap();
        record(&field, &notices, &mut lives);
        for (creature, Life { starving: (now, most), .. }) in field.creatures.iter().zip(&mut lives) {
            let mut apples = field.things.values().filter(|thing| thing.kind == Kind::Apple);
            let starves = field.world.get(creature.handle, hunger).unwrap() > 0.9
                && apples.any(|apple| apple.at.distance(creature.at) < 2.0 * REACH);
            *now = if starves { *now + 1 } else { 0 };
            *most = (*most).max(*now);
        }
    }
    lives
}

fn games() -> &'static [[Life; 3]] {
    static GAMES: OnceLock<Vec<[Life; 3]>> = OnceLock::new();
    GAMES.get_or_init(|| (0..SEEDS).map(game).collect())
}

/// Blue's, Yellow's and Pink's counts, over all games.
fn totals(state: &str) -> [usize; 3] {
    let count = |game: &[Life; 3], who: usize| game[who].entered.get(state).copied().unwrap_or(0);
    let totals = [0, 1, 2].map(|who| games().iter().map(|game| count(game, who)).sum());
    println!("{state:<10} {CAST:?}: {totals:?}");
    totals
}

#[test]
fn pink_threatens_and_is_angry_most() {
    for state in ["Threaten", "Angry"] {
        let [blue, yellow, pink] = totals(state);
        assert!(pink > yellow && yellow > blue, "{state}");
    }
}

#[test]
fn blue_is_afraid_and_asks_to_be_petted_most() {
    for state in ["Afraid", "Beg"] {
        let [blue, yellow, pink] = totals(state);
        assert!(blue > yellow && yellow > pink, "{state}");
    }
}

#[test]
fn every_plan_and_face_comes_up() {
    let program = graph();
    for state in ["Plan", "Face"].into_iter().flat_map(|name| program.states(program.node(name).unwrap()).unwrap()) {
        assert_ne!(totals(state), [0; 3], "{state}");
    }
}

/// Five seconds leave time to finish an act, examine the apple and walk up to it.
#[test]
fn nobody_starves_beside_an_apple() {
    let longest = |game: &[Life; 3]| game.each_ref().map(|life| life.starving.1 as f32 / RATE as f32);
    let waits: Vec<_> = games().iter().map(longest).collect();
    println!("longest wait: {} s", waits.as_flattened().iter().copied().fold(0.0, f32::max));
    assert!(waits.as_flattened().iter().all(|wait| *wait < 5.0), "{waits:?}");
}

/// To dither is to take up goals A, B, A and B, each with its subject, within five seconds and of one's own accord.
#[test]
fn nobody_dithers_between_two_goals() {
    let same = |a: &Pick, b: &Pick| (a.state, a.subject) == (b.state, b.subject);
    let runs = || games().iter().flatten().flat_map(|life| life.goals.windows(4));
    let dithers: Vec<_> = runs()
        .filter(|run| run[1..].iter().all(|(_, forced)| !forced))
        .map(|run| [0, 1, 2, 3].map(|index| run[index].0))
        .filter(|run| same(&run[0], &run[2]) && same(&run[1], &run[3]) && run[3].tick - run[0].tick < 5 * SECOND)
        .map(|run| run.iter().map(|pick| (pick.who.id().0, pick.tick, pick.state, pick.subject)).collect::<Vec<_>>())
        .collect();
    println!("{} dithers in {} changes of goal", dithers.len(), runs().count());
    assert!(runs().count() > 1000 && dithers.is_empty(), "{dithers:?}");
}

/// How many apples were eaten, and how many of those meals were one too many.
fn meals<'a>(lives: impl IntoIterator<Item = &'a Life>) -> (usize, usize) {
    let mut apples: Vec<Id> = lives.into_iter().flat_map(|life| life.apples.iter().copied()).collect();
    let meals = apples.len();
    apples.sort_unstable();
    apples.dedup();
    (apples.len(), meals - apples.len())
}

/// On each of 100 plots, three who are starving stand around one apple.
fn scramble(program: Program) -> (usize, usize) {
    let mut field = Field::new(program, 0, 100).unwrap();
    let [hunger, feeds] = ["Hunger", "Feeds"].map(|name| field.world.program().node(name).unwrap());
    for first in (0..field.creatures.len()).step_by(3) {
        let apple = Pos2::new(4.0 * first as f32 + 2.0, 2.0);
        field.drop_apple(apple).unwrap();
        for (creature, side) in field.creatures[first..].iter_mut().zip([Vec2::LEFT, Vec2::RIGHT, Vec2::UP]) {
            creature.at = apple + 0.8 * REACH * side;
            field.world.set(creature.handle, hunger, 1.0).unwrap();
            field.world.set_standing(creature.handle, feeds, "@apple", Some(1.0)).unwrap();
        }
    }
    let mut lives: Vec<Life> = field.creatures.iter().map(|_| Life::default()).collect();
    for _ in 0..SECOND {
        let notices = field.step().unwrap();
        record(&field, &notices, &mut lives);
    }
    meals(&lives)
}

#[test]
fn two_never_take_one_apple() {
    assert!(games().iter().map(meals).all(|(eaten, twice)| eaten > 0 && twice == 0));
    assert_eq!(scramble(graph()), (100, 0));
    // It is the graph that prevents it, and not the game or the luck of the turns.
    let lax = graph().graph().to_ron().replace("exclusive: true", "exclusive: false");
    assert_ne!(scramble(Program::read(&Source::new("lax.ron", &lax)).unwrap()).1, 0);
}

#[test]
fn two_threads_play_the_same_game_as_one() {
    let play = |threads| {
        // Enough that a step's decisions are shared out.
        let mut field = Field::new(graph(), 1, 400).unwrap();
        field.world.set_threads(threads).unwrap();
        let hunger = field.world.program().node("Hunger").unwrap();
        field.world.set_all(hunger, &vec![0.8; field.creatures.len()]).unwrap();
        let mut rng = Rng::with_seed(1);
        for _ in 0..400 {
            field.drop_apple(random_spot(field.bounds, &mut rng)).unwrap();
        }
        let things = field.things.len();
        (0..8 * SECOND).for_each(|_| drop(field.step().unwrap()));
        assert!(field.things.len() < things - 100, "apples are eaten");
        field.world.digest()
    };
    assert_eq!(play(1), play(2));
}
