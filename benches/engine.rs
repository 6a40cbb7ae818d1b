//! Prints what the engine costs, as ratios within one run: `cargo bench`.

use affectgraph::{
    Event, Handle, Id, InstructionSet, Program, Tick, World,
    graph::NodeKind,
    lab::{
        Action, CastMember, Entry, EventEntry, Playback, Replay, Scenario, Scene,
        survey::{Population, Survey},
    },
};
use std::{hint::black_box, time::Instant};

const ROUNDS: usize = 9;
const CROWD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/crowd.ron");
const MIND_MODULE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/graphs/mind_module/mind.ron");
const OCC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/graphs/occ/mind.ron");

fn main() {
    let [crowd, mind, occ] =
        [CROWD, MIND_MODULE, OCC].map(|path| Program::load(path).unwrap_or_else(|fault| panic!("{fault}")));
    let tables: [(&str, &dyn Fn()); 7] = [
        ("ticks", &|| ticks(&crowd, &mind)),
        ("events", &|| {
            [("crowd.ron", &crowd), ("mind.ron", &mind)].into_iter().for_each(|(name, program)| events(name, program))
        }),
        ("goals", &|| occ_ticks(&crowd, &occ)),
        ("appraisals", &|| occ_events(&occ)),
        ("memory", &|| memory(&mind)),
        ("debugger", &|| debugger(&mind)),
        ("survey", &|| survey(&mind)),
    ];
    // `cargo bench -- events` prints only that table.
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    tables
        .iter()
        .filter(|(name, _)| wanted.as_deref().is_none_or(|wanted| wanted == *name))
        .for_each(|(_, print)| print());
}

/// The fastest of several rounds, in nanoseconds for each unit of work.
fn best(units: usize, mut round: impl FnMut()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        round();
        start.elapsed().as_secs_f64() * 1e9 / units as f64
    };
    (0..ROUNDS).map(time).fold(f64::INFINITY, f64::min)
}

/// Varied traits and stirred emotions, by node position.
fn nature(program: &Program, character: usize) -> impl Iterator<Item = (usize, f64)> {
    let graph = program.graph();
    graph.nodes().enumerate().filter_map(move |(position, (name, node))| {
        let varies = matches!(node.kind(), NodeKind::Trait | NodeKind::Emotion) && graph.is_settable(name);
        let share = ((character * 31 + position * 17) % 101) as f64 / 101.0;
        node.range().filter(|_| varies).map(|range| (position, range.low + share * range.span()))
    })
}

fn populate(program: &Program, characters: usize) -> (World, Vec<Handle>) {
    let mut world = World::new(program.clone(), Tick::per_second(60)).unwrap();
    world.reserve(characters).unwrap();
    let handles: Vec<Handle> = (0..characters).map(|id| world.spawn(Id(id as u64)).finish().unwrap()).collect();
    let natures: Vec<Vec<_>> = (0..101).map(|character| nature(program, character).collect()).collect();
    for (index, (position, _)) in natures[0].iter().enumerate() {
        let node = program.node(program.graph().node_at(*position).unwrap().0).unwrap();
        let values: Vec<f32> = (0..characters).map(|character| natures[character % 101][index].1 as f32).collect();
        world.set_all(node, &values).unwrap();
    }
    (world, handles)
}

fn tick_cost(program: &Program, characters: usize, instructions: InstructionSet) -> f64 {
    let (mut world, _) = populate(program, characters);
    world.set_instruction_set(instructions);
    step_cost(&mut world, characters)
}

fn step_cost(world: &mut World, characters: usize) -> f64 {
    let ticks = (2_000_000 / characters).min(200);
    best(characters * ticks, || (0..ticks).for_each(|_| black_box(&mut *world).step()))
}

fn ticks(crowd: &Program, mind: &Program) {
    let sets = InstructionSet::available();
    println!("{:<44}{:>14}", "Tick, one thread", "ns/character");
    let row = |what: String, cost: f64| println!("  {what:<42}{cost:>14.2}");
    for set in &sets {
        row(format!("crowd.ron, 1000, {set}"), tick_cost(crowd, 1000, *set));
    }
    for characters in [10_000, 100_000] {
        row(format!("crowd.ron, {characters}, {}", sets[0]), tick_cost(crowd, characters, sets[0]));
    }
    row(format!("mind.ron, 10000, {}", sets[0]), tick_cost(mind, 10_000, sets[0]));
}

/// Sends every Stimulus that has no condition, in turn, from an actor to a target drawn from `cast`.
fn event_cost(world: &mut World, cast: &[Handle]) -> f64 {
    const EVENTS: usize = 50_000;
    let program = world.program().clone();
    let free = program.stimuli().filter(|(name, _)| program.graph().node(name).unwrap().inputs().is_empty());
    let stimuli: Vec<_> = free.map(|(_, stimulus)| stimulus).collect();
    let mut draw = 0;
    let events: Vec<Event> = (0..EVENTS * ROUNDS)
        .map(|index| {
            draw = (draw + 618_033) % cast.len();
            let (actor, target) = (cast[draw], cast[(draw + cast.len() / 3) % cast.len()]);
            // Signs alternate so that values do not sit at their limits.
            let intensity = if (index / cast.len()).is_multiple_of(2) { 0.2 } else { -0.2 };
            Event::new(stimuli[index % stimuli.len()]).actor(actor).target(target).intensity(intensity)
        })
        .collect();
    let mut rounds = events.chunks(EVENTS);
    best(EVENTS * 2, || {
        for event in rounds.next().unwrap() {
            black_box(world.send(*event).unwrap());
        }
        world.drain_outbox().count();
    })
}

fn events(name: &str, program: &Program) {
    let (mut world, cast) = populate(program, 1000);
    let few = event_cost(&mut world, &cast);
    let (mut world, cast) = populate(program, 1_000_000);
    println!("\n{:<44}{:>14}{:>20}", format!("Event, {name}"), "ns/participant", "this / among 1000");
    let row = |what: &str, cost: f64| println!("  {what:<42}{cost:>14.1}{:>20.2}", cost / few);
    row("among 1000", few);
    row("the same 1000, in a world of a million", event_cost(&mut world, &cast[..1000]));
    row("any of a million (cache misses)", event_cost(&mut world, &cast));
}

/// An OCC crowd in which everyone holds a goal, has a standard, and is friend or foe to one other.
struct Village {
    world: World,
    cast: Vec<Handle>,
    goal: Handle,
    action: Handle,
}

impl Village {
    fn new(occ: &Program, characters: usize) -> Self {
        let (mut world, cast) = populate(occ, characters);
        let [goal, action] = [0, 1].map(|thing| world.spawn_thing(Id((characters + thing) as u64), &[]).unwrap());
        let [friendship, standards] = ["Friendship", "Standards"].map(|name| occ.node(name).unwrap());
        let adopt = Event::new(occ.stimulus("Adopt goal").unwrap());
        let details = [(occ.detail("goal").unwrap(), goal.into()), (occ.detail("utility").unwrap(), 0.6.into())];
        for (index, who) in cast.iter().enumerate() {
            let regard = if index % 4 == 0 { -0.5 } else { 0.5 };
            world.set_standing(*who, friendship, cast[index ^ 1], Some(regard)).unwrap();
            world.set_standing(*who, standards, action, Some(0.5)).unwrap();
            world.send(adopt.target(*who).details(&details)).unwrap();
        }
        world.drain_outbox().count();
        Self { world, cast, goal, action }
    }

    /// The dearer of News and Deed, between pairs among the first `among`.
    fn appraisal_cost(&mut self, among: usize) -> f64 {
        let costs = [("News", "goal", self.goal, "change"), ("Deed", "action", self.action, "benefit")];
        let costs = costs.map(|(stimulus, subject, thing, number)| {
            const EVENTS: usize = 50_000;
            let program = self.world.program();
            let details =
                [(program.detail(subject).unwrap(), thing.into()), (program.detail(number).unwrap(), 0.1.into())];
            let event = Event::new(program.stimulus(stimulus).unwrap()).details(&details);
            let events: Vec<Event> = (0..EVENTS * ROUNDS)
                .map(|index| {
                    let draw = index % among * 618_033 % among;
                    // Signs alternate so that the goal is never settled, which would leave less to appraise.
                    let intensity = if (index / among).is_multiple_of(2) { 1.0 } else { -1.0 };
                    event.actor(self.cast[draw]).target(self.cast[draw ^ 1]).intensity(intensity)
                })
                .collect();
            let mut rounds = events.chunks(EVENTS);
            best(EVENTS * 2, || {
                for event in rounds.next().unwrap() {
                    black_box(self.world.send(*event).unwrap());
                }
                self.world.drain_outbox().count();
            })
        });
        costs[0].max(costs[1])
    }
}

fn occ_ticks(crowd: &Program, occ: &Program) {
    println!("\n{:<44}{:>14}{:>20}", "Tick, OCC, each with a goal", "ns/character", "this / crowd.ron");
    for characters in [1000, 10_000, 100_000] {
        let plain = step_cost(&mut populate(crowd, characters).0, characters);
        let cost = step_cost(&mut Village::new(occ, characters).world, characters);
        println!("  {characters:<42}{cost:>14.2}{:>20.2}", cost / plain);
    }
}

fn occ_events(occ: &Program) {
    let few = Village::new(occ, 1000).appraisal_cost(1000);
    let mut village = Village::new(occ, 1_000_000);
    println!("\n{:<44}{:>14}{:>20}", "Appraisal, OCC, dearer of News and Deed", "ns/participant", "this / among 1000");
    let row = |what: &str, cost: f64| println!("  {what:<42}{cost:>14.1}{:>20.2}", cost / few);
    row("among 1000", few);
    row("the same 1000, in a world of a million", village.appraisal_cost(1000));
    row("any of a million (cache misses)", village.appraisal_cost(1_000_000));
}

fn memory(mind: &Program) {
    const CHARACTERS: usize = 100_000;
    let mut world = World::new(mind.clone(), Tick::per_second(60)).unwrap();
    let heap = allocation_counter::measure(|| {
        world.reserve(CHARACTERS).unwrap();
        for id in 0..CHARACTERS {
            world.spawn(Id(id as u64)).finish().unwrap();
        }
        world.step();
    });
    println!("\n{:<44}{:>14}", "Memory, mind.ron", "bytes/character");
    println!("  {:<42}{:>14.1}", "100000 with no sentiments", heap.bytes_current as f64 / CHARACTERS as f64);
}

/// Ten characters at 10 ticks a second. Every three seconds one does something to another, and a third sees it.
fn busy_scenario(program: &Program, minutes: usize) -> Scenario {
    let (mut scenario, name) = (Scenario::new(MIND_MODULE), |who: usize| format!("C{}", who % 10));
    scenario.duration = minutes as f64 * 60.0;
    scenario.cast = (0..10).map(|who| (name(who), CastMember::default())).collect();
    for (index, (stimulus, _)) in program.stimuli().collect::<Vec<_>>().iter().cycle().take(minutes * 20).enumerate() {
        let (mut event, target) = (EventEntry::default(), index + 1 + index / 10 % 8);
        (event.stimulus, event.actor, event.target) = (stimulus.to_string(), Some(name(index)), Some(name(target)));
        event.witnesses = vec![name(target + 1)];
        scenario.timeline.push(Entry::new(index as f64 * 3.0 + 1.0, Action::Event(event)));
    }
    scenario
}

fn debugger(mind: &Program) {
    // What the editor does after an edit.
    let rerun = |scenario: &Scenario| {
        let scene = Scene::new(Program::compile(mind.graph()).unwrap(), scenario.clone()).unwrap();
        let mut replay = Replay::new(Playback::watching(&scene, "C0").unwrap());
        replay.record(u64::MAX);
        replay
    };
    let (short, long) = (busy_scenario(mind, 10), busy_scenario(mind, 60));
    let [short_run, long_run] = [&short, &long].map(|scenario| best(1, || drop(black_box(rerun(scenario)))));
    let hour = rerun(&long);
    let steps = (0..300).map(|draw| draw * 22_249 % hour.scene().last_step());
    let scrub = steps.map(|step| best(1, || drop(black_box(hour.at(step))))).fold(0.0, f64::max);
    println!("\n{:<44}{:>14}{:>20}", "Debugger, mind.ron, 10 characters", "ms", "this / rerun of 10");
    let row = |what: &str, cost: f64| println!("  {what:<42}{:>14.2}{:>20.2}", cost / 1e6, cost / short_run);
    row("rerun 10 minutes", short_run);
    row("rerun 60 minutes", long_run);
    row("scrub 60 minutes, worst of 300 steps", scrub);
}

/// Ten minutes with an event every three seconds, from `Survey::new` to the findings and outliers.
fn survey(mind: &Program) {
    println!("\n{:<44}{:>14}{:>20}", "Survey, mind.ron, 10,000 people", "s, 1 thread", "s, every core");
    for (what, cast) in [("alone", &["Ann"][..]), ("with a partner", &["Ann", "Bo"])] {
        let mut scenario = busy_scenario(mind, 10);
        scenario.cast = cast.iter().map(|name| (*name, CastMember::default())).collect();
        for (index, entry) in scenario.timeline.iter_mut().enumerate() {
            if let Action::Event(event) = &mut entry.action {
                event.target = Some(cast[index % cast.len()].to_owned());
                event.actor = (cast.len() > 1).then(|| cast[(index + 1) % cast.len()].to_owned());
                event.witnesses.clear();
            }
        }
        let scene = Scene::new(mind.clone(), scenario).unwrap();
        let [one, all] = [1, usize::MAX].map(|threads| {
            best(1_000_000_000, || {
                let mut survey = Survey::new(&scene, &Population::default()).unwrap();
                survey.set_threads(threads);
                while survey.advance().unwrap() < 1.0 {}
                black_box((survey.findings(), survey.outliers()));
            })
        });
        println!("  {what:<42}{one:>14.2}{all:>20.2}");
    }
}
