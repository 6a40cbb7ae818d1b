//! The compiler and the runtime, through the public API.

mod about;
mod allocation;
mod alma;
mod calls;
mod choices;
mod events;
mod hours;
mod judging;
mod lab;
mod nodes;
mod plays;
mod properties;
mod random;
mod reference;
mod reference_cases;
mod remembering;
mod several_graphs;
mod shared_scene;
mod social_hours;
mod ushida;
mod world;

use affectgraph::{Event, Handle, Id, NodeId, Outcome, Program, Source, Tick, World, graph::Graph};

fn read(fields: &str) -> Graph {
    let source = Source::new("test.ron", &format!("Graph(format: 1, {fields})"));
    Graph::read(&source).unwrap_or_else(|faults| panic!("{faults}"))
}

fn graph(nodes: &str, edges: &str) -> Graph {
    read(&format!("nodes: {{{nodes}}}, edges: [{edges}]"))
}

/// A world that ticks once a second, with two characters.
struct Stage {
    world: World,
    ann: Handle,
    bo: Handle,
}

impl Stage {
    fn new(nodes: &str, edges: &str) -> Self {
        Self::of(&graph(nodes, edges))
    }

    fn of(graph: &Graph) -> Self {
        let program = Program::compile(graph).unwrap_or_else(|faults| panic!("{faults}"));
        let mut world = World::new(program, Tick::per_second(1)).unwrap();
        let [ann, bo] = [1, 2].map(|id| world.spawn(Id(id)).finish().unwrap());
        Self { world, ann, bo }
    }

    fn node(&self, name: &str) -> NodeId {
        self.world.program().node(name).unwrap()
    }

    fn event(&self, name: &str) -> Event<'static> {
        Event::new(self.world.program().stimulus(name).unwrap())
    }

    /// Ann's value.
    fn get(&self, name: &str) -> f32 {
        self.world.get(self.ann, self.node(name)).unwrap()
    }

    fn set(&mut self, name: &str, value: f32) {
        self.world.set(self.ann, self.node(name), value).unwrap();
    }

    /// Ann's feeling toward Bo.
    fn feeling(&self, name: &str) -> f32 {
        self.world.feeling(self.ann, self.node(name), self.bo).unwrap()
    }

    /// Bo does something to Ann.
    fn send(&mut self, name: &str, intensity: f32) -> Outcome {
        self.world.send(self.event(name).actor(self.bo).target(self.ann).intensity(intensity)).unwrap()
    }
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() <= 1e-5 * expected.abs().max(1.0), "found {found}, expected {expected}");
}
