//! What is about someone, worked out by hand.

mod changes;
mod events;
mod formulas;
mod game;
mod long_minds;
mod minds;
mod quiet_triggers;

use crate::Stage;
use affectgraph::{Handle, Id};

impl Stage {
    /// The same with `named: ["player"]`.
    fn with_player(nodes: &str, edges: &str) -> Self {
        Self::of(&crate::read(&format!(r#"named: ["player"], nodes: {{{nodes}}}, edges: [{edges}]"#)))
    }

    fn spawn(&mut self, id: u64) -> Handle {
        self.world.spawn(Id(id)).finish().unwrap()
    }

    /// Brings a subject near to Ann.
    fn meet(&mut self, subject: Handle, nearness: f32) {
        self.world.set_nearness(self.ann, subject, nearness).unwrap();
    }

    /// Gives Ann a standing.
    fn stand(&mut self, name: &str, toward: impl Into<Id>, standing: f32) {
        self.world.set_standing(self.ann, self.node(name), toward.into(), Some(standing)).unwrap();
    }

    /// Ann's value toward a subject.
    fn toward(&self, name: &str, subject: impl Into<Id>) -> f32 {
        self.world.feeling(self.ann, self.node(name), subject).unwrap()
    }

    fn set_in(&mut self, who: Handle, name: &str, value: f32) {
        self.world.set(who, self.node(name), value).unwrap();
    }
}
