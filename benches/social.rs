//! Prints what contagion, reasons and gossip cost, as ratios within one run: `cargo bench --bench social`.

use affectgraph::{
    Event, Handle, Id, Notice, Program, Source, Tick, World,
    graph::{Body, Edge, EdgeKind, FormulaTotal, Node, NodeKind},
};
use std::{hint::black_box, time::Instant};

const MIND_MODULE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/graphs/mind_module/mind.ron");
const NEIGHBORS: usize = 8;
const VILLAGE: &str = r#"Graph(format: 1, nodes: {
    "Theft": Stimulus(details: {"worth": Number, "goods": Subjects}),
    "Trust": Sentiment(decay: Never),
    "Belief": Formula(is: "Theft * (not am(actor)) * if(heard, 0.5 + Trust[teller] / 2, 1)"),
    "Crimes": Memory(range: (0, 100), hold: 7200, fade: 7200),
    "Opinion": Sentiment(range: (-100, 100), decay: Never),
    "Talk": Choice(
        options: {"Tell": (score: "record.amount", among: Near, recall: "Crimes", retell: true, lasts: 600)},
        states: {"Tell": (lines: ["{record.actor} robbed {record.target}.", "Watch out for {record.actor}."])},
        every: 300,
    ),
}, edges: [Push(from: "Belief", to: "Crimes", weight: 1, about: "actor"), Rest(from: "Crimes", to: "Opinion", weight: -4)])"#;

fn main() {
    contagion();
    reasons();
    witnesses();
    month();
}

/// Nanoseconds for each unit of work.
fn time(units: usize, work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e9 / units as f64
}

/// A crowd in which everyone is a little afraid.
fn populate(program: &Program, characters: usize) -> (World, Vec<Handle>) {
    let mut world = World::new(program.clone(), Tick::per_second(60)).unwrap();
    let spawn = |id| world.spawn(Id(id as u64)).with("Fear", (id % 101) as f32 / 101.0).finish().unwrap();
    let crowd = (0..characters).map(spawn).collect();
    (world, crowd)
}

/// The Mind Module, with Fear resting on the mean Fear of the neighbours.
fn contagious(bare: &Program) -> Program {
    let (mut graph, mut around) = (bare.graph().clone(), Node::new(NodeKind::Formula));
    if let Body::Formula(formula) = &mut around.body {
        (formula.is, formula.total) = ("it.Fear".into(), Some(FormulaTotal::Mean));
    }
    graph.add_node("Fear around", around).unwrap();
    graph.add_edge("Fear around", "Fear", Edge::new(EdgeKind::Rest, 0.9));
    Program::compile(&graph).unwrap()
}

fn contagion() {
    let bare = Program::load(MIND_MODULE).unwrap_or_else(|fault| panic!("{fault}"));
    println!("{:<44}{:>12}{:>12}{:>12}", "Contagion from 8, ns a character", "bare tick", "contagion", "ratio");
    for (characters, is_scattered) in [(1000, false), (10_000, false), (100_000, false), (100_000, true)] {
        let ((mut alone, _), (mut world, crowd)) =
            (populate(&bare, characters), populate(&contagious(&bare), characters));
        let mut random = fastrand::Rng::with_seed(1);
        for (index, who) in crowd.iter().enumerate() {
            let spread = if is_scattered { characters } else { 64 };
            let mut offsets = Vec::new();
            while offsets.len() < NEIGHBORS {
                let offset = random.usize(1..spread);
                offsets.extend((!offsets.contains(&offset)).then_some(offset));
            }
            let near = Vec::from_iter(offsets.iter().map(|offset| (crowd[(index + offset) % characters], 0.5)));
            world.set_neighbors(*who, &near).unwrap();
        }
        // In turns, so that a busy machine slows both.
        let (ticks, mut best) = (1_000_000 / characters, [f64::INFINITY; 2]);
        for _ in 0..15 {
            for (best, world) in best.iter_mut().zip([&mut alone, &mut world]) {
                *best = best.min(time(characters * ticks, || (0..ticks).for_each(|_| world.step())));
                world.drain_outbox().for_each(drop);
            }
        }
        let title = format!(
            "{characters}, {}",
            if is_scattered { "neighbours from anywhere" } else { "spawned near each other" }
        );
        println!("  {title:<42}{:>12.1}{:>12.1}{:>12.2}", best[0], best[1], best[1] / best[0]);
    }
}

/// It ticks once a minute.
fn village(characters: u64) -> (World, Vec<Handle>) {
    let program = Program::read(&Source::new("village.ron", VILLAGE)).unwrap_or_else(|fault| panic!("{fault}"));
    let mut world = World::new(program, Tick::seconds(60.0)).unwrap();
    let crowd = (0..characters).map(|id| world.spawn(Id(id)).finish().unwrap()).collect();
    (world, crowd)
}

/// Sends thefts with this many goods.
fn thief(world: &World, goods: u64) -> impl Fn(&mut World, Handle, Handle, &[Handle]) + use<> {
    let program = world.program();
    let (theft, [worth, good]) =
        (program.stimulus("Theft").unwrap(), ["worth", "goods"].map(|it| program.detail(it).unwrap()));
    let details = Vec::from_iter((0..goods).map(|id| (good, Id(1 << 32 | id).into())).chain([(worth, 3.0.into())]));
    move |world, actor, target, witnesses| {
        world.send(Event::new(theft).actor(actor).target(target).witnesses(witnesses).details(&details)).unwrap();
    }
}

fn reasons() {
    const RECORDS: usize = 20;
    let mut best = [f64::INFINITY; 2];
    for _ in 0..30 {
        let (mut world, crowd) = village(1001);
        let (steal, opinion) = (thief(&world, 1), world.program().node("Opinion").unwrap());
        let (rogue, victims) = crowd.split_first().unwrap();
        let rob = |world: &mut World| victims.iter().for_each(|victim| steal(world, *rogue, *victim, &[]));
        best[0] = best[0].min(time(RECORDS * victims.len(), || (0..RECORDS).for_each(|_| rob(&mut world))));
        let ask = |who: &Handle| {
            assert_eq!(black_box(world.reasons(*who, opinion, rogue.id()).unwrap()).reasons.len(), RECORDS)
        };
        best[1] = best[1].min(time(victims.len(), || victims.iter().for_each(ask)));
    }
    println!(
        "Reasons over {RECORDS} records: {:.0} ns, {:.1} times an event of {:.0} ns",
        best[1],
        best[1] / best[0],
        best[0]
    );
}

/// If each witness had a copy of the event, more details would cost a thousand times as much.
fn witnesses() {
    let bytes = |goods| {
        let (mut world, crowd) = village(1002);
        let steal = thief(&world, goods);
        let heap = allocation_counter::measure(|| steal(&mut world, crowd[0], crowd[1], &crowd[2..])).bytes_current;
        (heap, world.snapshot().as_bytes().len() as i64)
    };
    let (few, many) = (bytes(1), bytes(101));
    let (heap, saved) = (many.0 - few.0, many.1 - few.1);
    println!("100 more details on an event with 1,000 witnesses: {heap} bytes of heap, {saved} in a snapshot");
}

/// There is a theft in every ten minutes, and everyone has new neighbours each hour.
fn month() {
    let ((mut world, crowd), mut random) = (village(1000), fastrand::Rng::with_seed(1));
    let (steal, mut heap, mut lines) = (thief(&world, 1), 0, 0);
    println!("{:<44}{:>12}{:>12}{:>12}", "A month of 1,000 gossiping villagers", "heap, KB", "save, KB", "tellings");
    for day in 1..=30 {
        let live = || {
            for minute in 0..24 * 60 {
                let mut anyone = || crowd[random.usize(..crowd.len())];
                if minute % 60 == 0 {
                    for who in &crowd {
                        let near =
                            Vec::from_iter([anyone(), anyone()].into_iter().filter(|it| it != who).map(|it| (it, 1.0)));
                        world.set_neighbors(*who, &near).unwrap();
                    }
                }
                if minute % 10 == 0 {
                    steal(&mut world, anyone(), anyone(), &[anyone(), anyone()]);
                }
                world.step();
                lines +=
                    world.drain_outbox().filter(|it| matches!(it, Notice::Pick(pick) if pick.line.is_some())).count();
            }
        };
        heap += allocation_counter::measure(live).bytes_current;
        if day == 1 || day % 5 == 0 {
            println!("  day {day:<38}{:>12}{:>12}{lines:>12}", heap / 1000, world.snapshot().as_bytes().len() / 1000);
        }
    }
}
