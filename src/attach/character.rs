//! One character of a running game, as the editor sees it.

use super::protocol::{CharacterState, Named, SaidLine};
use crate::{
    Id, Program, Tick,
    lab::why::{Contribution, Decision},
};
use std::mem::take;

/// A character or a thing of a game.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedSubject {
    pub id: Id,
    /// What [`World::set_name`](crate::World::set_name) gave, or else the id, as `#7`.
    pub name: String,
}

impl NamedSubject {
    pub(super) fn of((id, name): Named) -> Self {
        Self { id: Id(id), name }
    }
}

/// A character at one moment. Nodes are asked for by name.
#[derive(Debug)]
pub struct RemoteCharacter {
    pub who: NamedSubject,
    /// Who or what could act on it: everyone in a small world, or else those who are near.
    pub others: Vec<NamedSubject>,
    /// The node that `causes` and `decision` are about.
    pub asked: Option<String>,
    /// The subject, if that node was asked about toward one, and its value or its state's index toward that subject.
    pub toward: Option<(NamedSubject, f32)>,
    /// Where that node's number comes from, since the watch began or the graph last changed.
    pub causes: Vec<Contribution>,
    /// That node's latest decision, if it is a Choice. Its `step` is the world's tick count.
    pub decision: Option<Decision>,
    /// The other party of the latest event that the watch has seen.
    pub latest: Option<NamedSubject>,
    /// What anyone in the game has said since the last reply.
    pub said: Vec<SaidLine>,
    program: Program,
    state: CharacterState,
}

impl RemoteCharacter {
    /// `None` if what the game sent does not fit the program.
    pub(super) fn of(mut state: CharacterState, program: &Program) -> Option<Self> {
        let is_sound = state.values.len() == program.graph().nodes().len()
            && state.is_finite()
            && Tick::seconds(state.tick_seconds).check().is_ok();
        is_sound.then(|| Self {
            who: NamedSubject::of(take(&mut state.who)),
            others: take(&mut state.others).into_iter().map(NamedSubject::of).collect(),
            latest: state.latest.take().map(NamedSubject::of),
            said: take(&mut state.said),
            asked: state.asked.take(),
            toward: state.toward.take().map(|(subject, value)| (NamedSubject::of(subject), value)),
            causes: take(&mut state.causes).into_iter().map(Into::into).collect(),
            decision: state.decision.take().map(|(step, options)| Decision {
                step,
                options: options.into_iter().map(|option| option.weighed(program)).collect(),
            }),
            program: program.clone(),
            state,
        })
    }

    /// The world's tick count.
    pub fn ticks(&self) -> u64 {
        self.state.ticks
    }

    pub fn tick_length(&self) -> Tick {
        Tick::seconds(self.state.tick_seconds)
    }

    /// Every node's value, in the graph's order. A Stimulus has 0.
    pub fn values(&self) -> &[f32] {
        &self.state.values
    }

    /// A node's value. A Label's or a Choice's is the index of its state.
    pub fn value(&self, node: &str) -> Option<f32> {
        Some(self.state.values[self.program.graph().position(node)?])
    }

    /// The state that a Label or a Choice is in.
    pub fn state(&self, node: &str) -> Option<&str> {
        let position = self.program.graph().position(node)?;
        let states = self.program.states(self.program.id(position as u32)).ok()?;
        states.get(self.state.values[position] as usize).map(String::as_str)
    }

    /// A node's value, or the index of its state, toward the subject that was asked about or, if it was listed, another.
    pub fn value_toward(&self, node: &str, subject: Id) -> Option<f32> {
        let position = self.program.graph().position(node)? as u32;
        let asked = self.state.feelings.iter().filter(|(id, _)| *id == subject.0).flat_map(|(_, values)| values);
        asked.filter(|(at, _)| *at == position).map(|(_, value)| *value).next().or_else(|| {
            let (_, list) = self.state.lists.iter().find(|(at, _)| *at == position)?;
            list.get(self.others.iter().position(|other| other.id == subject)?).copied()
        })
    }

    /// The parts of the first node that was listed, each in words and with its amount.
    pub fn reasons(&self, node: &str) -> Option<&[(String, f64)]> {
        let (position, reasons) = self.state.reasons.as_ref()?;
        (self.program.graph().position(node)? == *position as usize).then_some(reasons)
    }

    /// The name of whom or what a Choice's pick is toward.
    pub fn subject(&self, choice: &str) -> Option<&str> {
        self.text(&self.state.subjects, choice)
    }

    /// Why a Stimulus from the actor that was asked about would be refused now.
    pub fn refusal(&self, stimulus: &str) -> Option<&str> {
        self.text(&self.state.refusals, stimulus)
    }

    /// The Stimulus and the tick of each event that the watch still tracks singly, in no order.
    pub fn events(&self) -> impl Iterator<Item = (&str, u64)> {
        self.state.events.iter().map(|(position, tick)| (self.program.name_at(*position), *tick))
    }

    fn text<'a>(&self, texts: &'a [(u32, String)], node: &str) -> Option<&'a str> {
        let position = self.program.graph().position(node)? as u32;
        texts.iter().find(|(at, _)| *at == position).map(|(_, text)| text.as_str())
    }
}
