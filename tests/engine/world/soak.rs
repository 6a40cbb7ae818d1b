//! A week in a town whose people come and go, in which the heap stays flat. The counter sees only its own thread.

use affectgraph::{
    Event, Handle, Id, Program, Tick, World,
    graph::{Node, NodeKind},
};
use std::time::Duration;

const TICKS_IN_AN_HOUR: usize = 30;
/// The first few stay all week, and the others are replaced.
const PEOPLE: usize = 24;
const RESIDENTS: usize = 4;
const THINGS: usize = 8;
/// A recording spells larger numbers in more bytes, and from here on the week's ids all take as many.
const FIRST_ID: u64 = 1 << 21;
const TAGS: [&str; 6] = ["villager", "food", "guard", "child", "wolf", "fire"];

#[derive(Clone, Copy)]
struct Habits {
    /// It drains the outbox and forgets the dead. A game need not forget if its Sentiments have a capacity.
    tidies: bool,
    /// A new shape rebuilds the crowd, which would hide a leak. So each model also has a week without.
    reloads: bool,
}

struct Town {
    world: World,
    habits: Habits,
    /// The graph as it ships, with another weight, and with another node as well.
    programs: [Program; 3],
    /// People and then things.
    subjects: Vec<Handle>,
    dead: Vec<Id>,
    spawned: u64,
    draws: u64,
}

impl Town {
    fn new(model: &str, habits: Habits) -> Self {
        let shipped = Program::load(format!("graphs/{model}/mind.ron")).unwrap();
        let mut graph = shipped.graph().clone();
        graph.edge_mut(0).unwrap().weight *= 0.9;
        let reweighted = Program::compile(&graph).unwrap();
        graph.add_node("Newly added", Node::new(NodeKind::Emotion)).unwrap();
        let reshaped = Program::compile(&graph).unwrap();
        assert!(reweighted.shares_ids_with(&shipped) && !reshaped.shares_ids_with(&shipped));

        let world = World::new(shipped.clone(), Tick::seconds(3600.0 / TICKS_IN_AN_HOUR as f64)).unwrap();
        let programs = [shipped, reweighted, reshaped];
        let mut town = Self { world, habits, programs, subjects: Vec::new(), dead: Vec::new(), spawned: 0, draws: 0 };
        town.subjects = (0..PEOPLE + THINGS).map(|place| town.spawn(place)).collect();
        town.world.watch(town.subjects[0]).unwrap();
        town.world.record_recent(Duration::from_secs(3600));
        town
    }

    fn draw(&mut self, below: usize) -> usize {
        self.draws += 1;
        (xxhash_rust::xxh3::xxh3_64(&self.draws.to_le_bytes()) % below as u64) as usize
    }

    fn anyone(&mut self, among: usize) -> Handle {
        let place = self.draw(among);
        self.subjects[place]
    }

    fn spawn(&mut self, place: usize) -> Handle {
        self.spawned += 1;
        let family = format!("family {}", self.spawned / 4);
        let (id, tags) = (Id(FIRST_ID + self.spawned), [TAGS[self.draw(TAGS.len())], &family]);
        let subject = match place < PEOPLE {
            true => tags.iter().fold(self.world.spawn(id), |spawn, tag| spawn.tag(tag)).finish(),
            false => self.world.spawn_thing(id, &tags),
        };
        let subject = subject.unwrap();
        self.world.set_name(subject, &format!("Number {id}")).unwrap();
        subject
    }

    fn replace_someone(&mut self) {
        let place = RESIDENTS + self.draw(PEOPLE + THINGS - RESIDENTS);
        self.world.despawn(self.subjects[place]).unwrap();
        self.dead.push(self.subjects[place].id());
        self.subjects[place] = self.spawn(place);
    }

    fn meet(&mut self) {
        let (program, everyone) = (self.world.program().clone(), self.subjects.len());
        let (who, near) = (self.anyone(PEOPLE), [1.0, 0.6, 0.3].map(|nearness| (self.anyone(everyone), nearness)));
        self.world.set_neighbors(who, &near).unwrap();
        let (name, stimulus) = program.stimuli().nth(self.draw(program.stimuli().count())).unwrap();
        // Those with details are left to the Choices that perform them.
        if program.graph().node(name).unwrap().details().next().is_none() {
            self.world.send(Event::new(stimulus).actor(near[0].0).target(who).witnesses(&[near[1].0])).unwrap();
        }
    }

    fn live_a_day(&mut self) {
        for hour in 0..24 {
            if self.habits.reloads && hour % 8 == 2 {
                self.world.reload(self.programs[(hour / 8 + 1) % 3].clone()).unwrap();
            }
            for _ in 0..TICKS_IN_AN_HOUR {
                (0..4).for_each(|_| self.replace_someone());
                (0..6).for_each(|_| self.meet());
                self.world.step();
            }
            if self.habits.tidies {
                self.world.forget(&self.dead);
                self.world.drain_outbox().for_each(drop);
            }
            self.dead.clear();
        }
    }

    /// Whether any character has a feeling, a record or a pick in a node of this kind.
    fn uses(&self, kind: NodeKind) -> bool {
        let (world, program) = (&self.world, self.world.program());
        let mut nodes = program.nodes().filter(|(name, _)| program.graph().kind(name) == Some(kind));
        nodes.any(|(_, node)| {
            world.characters().any(|who| match kind {
                NodeKind::Choice => world.pick(who, node).unwrap().state + 1 < program.states(node).unwrap().len(),
                _ => world.get(who, node).unwrap() != 0.0,
            })
        })
    }
}

fn stays_flat(model: &str, habits: Habits, used: &[NodeKind]) {
    let mut town = Town::new(model, habits);
    // The town's days have few ticks. A game makes this many calls in a minute, and so shows whether it drains its outbox.
    (0..4096).for_each(|_| town.world.step_by(0));
    (0..3).for_each(|_| town.live_a_day());
    assert!(habits.tidies || town.world.dropped_notices() > 0, "an undrained outbox is full by the third day");
    let spawned = town.spawned;
    let days: Vec<i64> = (3..7).map(|_| allocation_counter::measure(|| town.live_a_day()).bytes_current).collect();
    // To keep as little as the id of each who has left would take this much.
    let least_leak = ((town.spawned - spawned) as usize * size_of::<Id>()) as i64;
    assert!(days.iter().sum::<i64>() < least_leak / 2, "the last four days took {days:?} more bytes");
    used.iter().for_each(|kind| assert!(town.uses(*kind), "no {kind:?} is in use"));
}

#[test]
fn the_mind_module_stays_flat() {
    for reloads in [false, true] {
        stays_flat("mind_module", Habits { tidies: true, reloads }, &[NodeKind::Sentiment]);
    }
}

#[test]
fn a_mind_that_chooses_and_remembers_stays_flat() {
    let used = [NodeKind::Sentiment, NodeKind::Memory, NodeKind::Choice];
    for reloads in [false, true] {
        stays_flat("dynemotion", Habits { tidies: false, reloads }, &used);
    }
}
