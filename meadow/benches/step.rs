//! Prints what a step of 1,000 Ushida minds costs, and what recording adds to the game's:
//! `cargo bench -p meadow --bench step`.

use affectgraph::{Error, Event, Handle, Id, Notice, Program, Tick, World};
use fastrand::Rng;
use meadow::field::{CAST, Field, Ids, RATE, load_graph, random_spot};
use std::{
    hint::black_box,
    time::{Duration, Instant},
};

const MINDS: usize = 1000;
/// Those near each mind are four other minds and these things, which it shares with them.
const THINGS: [&str; 4] = ["apple", "apple", "puddle", "hand"];
const GROUP: usize = 5;
const WARM_UP: usize = 60 * RATE as usize;
const STEPS: usize = 60 * RATE as usize;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (program, _) = load_graph(None)?;
    let ids = Ids::look_up(&program)?;
    let mut world = World::new(program.clone(), Tick::per_second(RATE))?;
    let mut rng = Rng::with_seed(0);
    let mut groups: Vec<Vec<Handle>> = vec![Vec::new(); MINDS / GROUP];
    for index in 0..MINDS {
        let mind = world.spawn(Id(index as u64)).archetype(CAST[index % CAST.len()]).finish()?;
        for need in &ids.needs {
            world.set(mind, *need, 0.8 * rng.f32())?;
        }
        groups[index / GROUP].push(mind);
    }
    for index in 0..groups.len() * THINGS.len() {
        let thing = world.spawn_thing(Id((MINDS + index) as u64), &[THINGS[index % THINGS.len()]])?;
        groups[index / THINGS.len()].push(thing);
    }

    let (mut steps, mut upkeep, mut picks) = (Vec::new(), 0.0, 0);
    for step in 0..WARM_UP + STEPS {
        // Each mind's surroundings change once a second, with one subject in four within reach, and someone is petted.
        let start = Instant::now();
        for index in (step % RATE as usize..MINDS).step_by(RATE as usize) {
            let group = &groups[index / GROUP];
            let others = group.iter().filter(|other| **other != group[index % GROUP]);
            let near: Vec<_> = others.map(|other| (*other, 0.6 + 0.4 * rng.f32())).collect();
            world.set_neighbors(group[index % GROUP], &near)?;
        }
        let group = &groups[rng.usize(..groups.len())];
        world.send(Event::new(ids.pet).actor(group[group.len() - 1]).target(group[rng.usize(..GROUP)]))?;
        let reported = Instant::now();
        world.step();
        let took = reported.elapsed();
        let picked = world.drain_outbox().filter(|notice| matches!(notice, Notice::Pick(_))).count();
        if step >= WARM_UP {
            steps.push(took.as_secs_f64() * 1e3);
            upkeep += (start.elapsed() - took).as_secs_f64() * 1e3;
            picks += picked;
        }
    }
    steps.sort_by(f64::total_cmp);
    let row = |what: &str, figure: f64| println!("  {what:<42}{figure:>10.3}");
    println!("{MINDS} Ushida minds, 8 subjects near each, {RATE} Hz, one thread");
    row("step, mean, ms", steps.iter().sum::<f64>() / STEPS as f64);
    row("step, 99th percentile, ms", steps[STEPS * 99 / 100]);
    row("nearness, events and outbox, mean, ms", upkeep / STEPS as f64);
    row("picks in a step", picks as f64 / STEPS as f64);
    println!("Field::step with a rolling and a whole recording, over the same step without");
    for (plots, seconds) in [(1, 3600), (MINDS / CAST.len(), 150)] {
        row(&format!("{} minds, ratio", plots * CAST.len()), recording_cost(&program, plots, seconds)?);
    }
    Ok(())
}

/// Two games that are the same take turns, a second each, so that both meet the same noise. No file is written.
fn recording_cost(program: &Program, plots: usize, seconds: usize) -> Result<f64, Error> {
    let mut games = [Field::new(program.clone(), 0, plots)?, Field::new(program.clone(), 0, plots)?];
    games[1].world.record_recent(Duration::from_secs(120));
    games[1].world.record();
    let (mut rng, mut spent) = (Rng::with_seed(0), [0.0; 2]);
    for second in 0..seconds {
        let apples = if second % 20 == 0 { plots } else { 0 };
        let apples: Vec<_> = (0..apples).map(|_| random_spot(games[0].bounds, &mut rng)).collect();
        for turn in [second % 2, 1 - second % 2] {
            let (game, start) = (&mut games[turn], Instant::now());
            apples.iter().try_for_each(|at| game.drop_apple(*at).map(drop))?;
            (0..RATE).try_for_each(|_| game.step().map(drop))?;
            black_box(game.world.drain_recording());
            spent[turn] += start.elapsed().as_secs_f64();
        }
    }
    assert_eq!(games[0].world.digest(), games[1].world.digest(), "recording changed the game");
    Ok(spent[1] / spent[0])
}
