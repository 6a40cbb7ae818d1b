//! Reading and writing the values of nodes, for one character or for all.

use super::{World, number};
use crate::{
    Error, NodeId,
    compile::{ChoiceIndex, NodeIndex, NodePlan},
    runtime::{Command, Handle, Pick},
};

impl World {
    /// A node's value. A Sentiment's is the sum over those who are near; a Label's or a Choice's is
    /// the index of its state.
    #[inline]
    pub fn get(&self, who: Handle, node: NodeId) -> Result<f32, Error> {
        let node = self.env.program.resolve(node)?;
        Ok(self.population.crowd.get(self.index_of(who)?, node, self.env.plan()))
    }

    /// The name of the state that a Label or a Choice is in.
    pub fn state(&self, who: Handle, node: NodeId) -> Result<&str, Error> {
        Ok(&self.env.program.states(node)?[self.get(who, node)? as usize])
    }

    /// What a character's Choice has picked, and toward whom. [`state`](Self::state) gives the state's name.
    pub fn pick(&self, who: Handle, choice: NodeId) -> Result<Pick, Error> {
        Ok(self.population.pick(self.index_of(who)?, self.choice(choice)?, &self.env))
    }

    /// Sets a Trait, a Signal, an Emotion, a Mood or a Drive. The value is clamped to the node's range.
    ///
    /// ```
    /// # use affectgraph::*;
    /// # let program = Program::load("graphs/mind_module/mind.ron")?;
    /// # let mut world = World::new(program.clone(), Tick::per_second(30))?;
    /// # let (ann, bo) = (world.spawn(Id(1)).finish()?, world.spawn(Id(2)).finish()?);
    /// let sadness = program.node("Sadness")?;
    /// world.set(ann, sadness, 0.5)?;
    /// assert_eq!(world.get(ann, sadness)?, 0.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set(&mut self, who: Handle, node: NodeId, value: f32) -> Result<(), Error> {
        let (node, value, row) = (self.settable(node)?, number(value, "the value")?, self.index_of(who)?);
        self.execute(Command::Set { row, node, value });
        Ok(())
    }

    /// [`get`](Self::get) for every character. `values` has one entry for each.
    pub fn get_all(&self, node: NodeId, values: &mut [f32]) -> Result<(), Error> {
        let node = self.env.program.resolve(node)?;
        self.check_length(values.len())?;
        self.population.crowd.get_all(node, values, self.env.plan());
        Ok(())
    }

    /// [`set`](Self::set) for every character. `values` has one entry for each.
    pub fn set_all(&mut self, node: NodeId, values: &[f32]) -> Result<(), Error> {
        let node = self.settable(node)?;
        self.check_length(values.len())?;
        if values.iter().fold(false, |found, value| found | value.is_nan()) {
            return Err(Error::NotANumber("a value in the slice"));
        }
        self.execute(Command::SetAll { node, values });
        Ok(())
    }

    #[inline]
    pub(super) fn settable(&self, node: NodeId) -> Result<NodeIndex, Error> {
        let wanted = "a node that can be set (a Signal, an Emotion, a Mood, a Drive or an uncomputed Trait)";
        self.env.program.expect(node, wanted, |plan| plan.settable.then_some(node.index()))
    }

    pub(super) fn choice(&self, node: NodeId) -> Result<ChoiceIndex, Error> {
        self.env.program.expect(node, "a Choice", NodePlan::choice)
    }

    fn check_length(&self, found: usize) -> Result<(), Error> {
        let wanted = self.population.crowd.minds.len();
        if found == wanted { Ok(()) } else { Err(Error::WrongLength { wanted, found }) }
    }
}
