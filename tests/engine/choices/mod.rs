//! Choices. A [`Stage`] ticks once a second, so by default everyone decides in every step.

mod crowds;
mod deliberating;
mod performing;
mod picking;
mod subjects;

use crate::Stage;
use affectgraph::{Handle, Id};

/// A stage with the Signals `X` and `Y`, and a Choice `Plan` with these fields.
fn planning(fields: &str, nodes: &str, edges: &str) -> Stage {
    Stage::new(&format!(r#""X": Signal(), "Y": Signal(), "Plan": Choice({fields}), {nodes}"#), edges)
}

impl Stage {
    /// The state, and the id of its subject if it has one: `Eat 3`.
    fn picked(&self, who: Handle, choice: &str) -> String {
        let state = self.world.state(who, self.node(choice)).unwrap();
        let subject = self.world.pick(who, self.node(choice)).unwrap().subject;
        subject.map_or(state.to_owned(), |subject| format!("{state} {subject}"))
    }

    /// Ann's `Plan` after one more step.
    fn next(&mut self) -> String {
        self.world.step();
        self.picked(self.ann, "Plan")
    }

    /// The same for each of several steps.
    fn history(&mut self, steps: usize) -> String {
        (0..steps).map(|_| self.next()).collect::<Vec<_>>().join(", ")
    }

    fn next_with(&mut self, x: f32, y: f32) -> String {
        self.set("X", x);
        self.set("Y", y);
        self.next()
    }

    /// Spawns a thing at this nearness to Ann and to Bo.
    fn apple(&mut self, id: u64, nearness: [f32; 2]) -> Handle {
        let apple = self.world.spawn_thing(Id(id), &["apple"]).unwrap();
        for (who, nearness) in [self.ann, self.bo].into_iter().zip(nearness) {
            self.world.set_nearness(who, apple, nearness).unwrap();
        }
        apple
    }
}
