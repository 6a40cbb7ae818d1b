//! Reading and writing one mind.

use super::{World, handle};
use crate::{
    arguments::{TagOrId, Who},
    data::Data,
    fault::Fallible,
    records,
};
use affectgraph::{Handle, NodeId};
use pyo3::prelude::*;

impl World {
    /// A brief call about one node of one character.
    pub(super) fn at<R: Send>(
        &self,
        py: Python<'_>,
        who: Who,
        node: &str,
        call: impl FnOnce(&mut affectgraph::World, Handle, NodeId) -> Fallible<R> + Send,
    ) -> Fallible<R> {
        self.brief(py, |world| call(world, handle(world, who.0)?, world.program().node(node)?))
    }
}

#[pymethods]
impl World {
    /// A node's value. A Sentiment's is the sum over those who are near; a Label's or a Choice's is the index of its state.
    fn get(&self, py: Python<'_>, who: Who, node: &str) -> Fallible<f32> {
        self.at(py, who, node, |world, who, node| Ok(world.get(who, node)?))
    }

    /// Sets a Trait, a Signal, an Emotion, a Mood or a Drive. The value is clamped to the node's range.
    fn set(&self, py: Python<'_>, who: Who, node: &str, value: f32) -> Fallible {
        self.at(py, who, node, |world, who, node| Ok(world.set(who, node, value)?))
    }

    /// The name of the state that a Label or a Choice is in.
    fn state(&self, py: Python<'_>, who: Who, node: &str) -> Fallible<Data> {
        self.at(py, who, node, |world, who, node| Ok(world.state(who, node)?.into()))
    }

    /// What a character's Choice has picked, and toward whom.
    fn pick(&self, py: Python<'_>, who: Who, choice: &str) -> Fallible<Data> {
        self.at(py, who, choice, |world, who, choice| records::pick(world, world.pick(who, choice)?, None))
    }

    /// A Sentiment, a Memory or a Formula toward one subject, who may be far, dead or away.
    fn feeling(&self, py: Python<'_>, who: Who, node: &str, toward: Who) -> Fallible<f32> {
        self.at(py, who, node, |world, who, node| Ok(world.feeling(who, node, toward.0)?))
    }

    /// The name of the state that a Label's inputs give toward one subject.
    fn state_toward(&self, py: Python<'_>, who: Who, label: &str, toward: Who) -> Fallible<Data> {
        self.at(py, who, label, |world, who, label| Ok(world.state_toward(who, label, toward.0)?.into()))
    }

    /// A Sentiment's feelings by id, toward each subject that the character has learned about or has a standing toward.
    fn feelings(&self, py: Python<'_>, who: Who, sentiment: &str) -> Fallible<Data> {
        self.at(py, who, sentiment, |world, who, sentiment| Ok(Data::dict(world.feelings(who, sentiment)?)))
    }

    /// The live records of one of a character's Memories, oldest first.
    fn memories(&self, py: Python<'_>, who: Who, memory: &str) -> Fallible<Vec<Data>> {
        self.at(py, who, memory, |world, who, memory| {
            Ok(world.memories(who, memory)?.map(|record| records::memory_record(world, record)).collect())
        })
    }

    /// Makes a feeling toward a subject this value, clamped to the Sentiment's range. The difference is learned, and fades.
    fn set_feeling(&self, py: Python<'_>, who: Who, sentiment: &str, toward: Who, value: f32) -> Fallible {
        self.at(py, who, sentiment, |world, who, sentiment| Ok(world.set_feeling(who, sentiment, toward.0, value)?))
    }

    /// Sets where a feeling rests, toward a `"@tag"` or an id. `None` removes the character's own entry.
    fn set_standing(
        &self,
        py: Python<'_>,
        who: Who,
        sentiment: &str,
        toward: TagOrId,
        standing: Option<f32>,
    ) -> Fallible {
        self.at(py, who, sentiment, |world, who, node| Ok(world.set_standing(who, node, toward.toward(), standing)?))
    }
}
