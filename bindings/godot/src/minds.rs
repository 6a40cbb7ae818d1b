//! The calls of `MindWorlds` that read and write one mind.

use crate::{
    convert::{Fault, by_id, id, memory_record, record, stimulus_name, to_optional_id},
    subjects::toward,
    worlds::MindWorlds,
};
use affectgraph::{Cause, Handle, NodeId, Origin, ReasonKind, World};
use godot::prelude::*;

impl MindWorlds {
    fn read_node<T: Default>(
        &self,
        who: i64,
        node: &GString,
        call: impl FnOnce(&World, Handle, NodeId) -> Result<T, Fault>,
    ) -> T {
        self.read(|worlds| {
            let (world, who) = worlds.locate(id(who))?;
            world.index_of(who)?;
            call(world, who, world.program().node(&node.to_string())?)
        })
    }

    fn write_node(
        &mut self,
        who: i64,
        node: &GString,
        call: impl FnOnce(&mut World, Handle, NodeId) -> Result<(), Fault>,
    ) -> bool {
        self.write(|this| {
            let (world, who) = this.worlds.locate_mut(id(who))?;
            world.index_of(who)?;
            call(world, who, world.program().node(&node.to_string())?)
        })
    }
}

fn cause(world: &World, Cause { origin, amount, .. }: &Cause) -> VarDictionary {
    let node = |node| world.program().name(node).ok();
    let (kind, name, subject) = match *origin {
        Origin::Event { stimulus, actor, .. } => ("event", stimulus_name(world, Some(stimulus)), actor),
        Origin::OtherEvents(stimulus) => ("other_events", stimulus_name(world, Some(stimulus)), None),
        Origin::Nearby(subject) => ("nearby", None, Some(subject)),
        Origin::Signal(signal) => ("signal", node(signal), None),
        Origin::Set(written) => ("set", node(written), None),
        _ => ("start", None, None),
    };
    record! { "amount" => *amount, "kind" => kind, "node" => name, "subject" => subject }
}

#[godot_api(secondary)]
impl MindWorlds {
    /// A node's value.
    #[func]
    fn get_value(&self, id: i64, node: GString) -> f32 {
        self.read_node(id, &node, |world, who, node| Ok(world.get(who, node)?))
    }

    /// Sets a Signal, a Trait, an Emotion, a Mood or a Drive, clamped to its range.
    #[func]
    fn set_value(&mut self, id: i64, node: GString, value: f32) -> bool {
        self.write_node(id, &node, |world, who, node| Ok(world.set(who, node, value)?))
    }

    /// The state of a Label or a Choice.
    #[func]
    fn get_state(&self, id: i64, node: GString) -> GString {
        self.read_node(id, &node, |world, who, node| Ok(world.state(who, node)?.into()))
    }

    /// The state that a Label's inputs give toward one subject.
    #[func]
    fn get_state_toward(&self, id: i64, label: GString, toward: i64) -> GString {
        self.read_node(id, &label, |world, who, node| Ok(world.state_toward(who, node, self::id(toward))?.into()))
    }

    /// A Choice's pick: its `state`, its `subject`, and the `record` that it recalls.
    #[func]
    fn get_pick(&self, id: i64, choice: GString) -> VarDictionary {
        self.read_node(id, &choice, |world, who, choice| {
            let pick = world.pick(who, choice)?;
            let record = pick.record.map(|record| memory_record(world, record));
            Ok(record! { "state" => world.state(who, choice)?, "subject" => pick.subject, "record" => record })
        })
    }

    /// What a character feels toward a subject, who may be dead or away: a Sentiment, a Formula or a Memory's total.
    #[func]
    fn get_feeling(&self, id: i64, node: GString, toward: i64) -> f32 {
        self.read_node(id, &node, |world, who, node| Ok(world.feeling(who, node, self::id(toward))?))
    }

    /// A Sentiment toward everyone whom the character knows, by id.
    #[func]
    fn get_feelings(&self, id: i64, sentiment: GString) -> VarDictionary {
        self.read_node(id, &sentiment, |world, who, node| Ok(by_id(world.feelings(who, node)?)))
    }

    /// Writes a feeling, to seed a past or to forgive.
    #[func]
    fn set_feeling(&mut self, id: i64, sentiment: GString, toward: i64, value: f32) -> bool {
        self.write_node(id, &sentiment, |world, who, node| Ok(world.set_feeling(who, node, self::id(toward), value)?))
    }

    /// Sets where a feeling rests, toward an id, a name, or a tag such as "@orc".
    #[func]
    fn set_standing(&mut self, id: i64, sentiment: GString, whom: Variant, standing: f32) -> bool {
        self.write_node(id, &sentiment, |world, who, node| {
            Ok(world.set_standing(who, node, toward(&whom, &whom.to_string())?, Some(standing))?)
        })
    }

    /// The live records of a Memory, oldest first. Each has `stimulus`, `subject`, `amount`, `age`, `seconds_left` and
    /// `event`, which has `id`, `stimulus`, `actor`, `target`, `teller`, `intensity`, `note` and `details`.
    #[func]
    fn get_memories(&self, id: i64, memory: GString) -> Array<VarDictionary> {
        self.read_node(id, &memory, |world, who, node| {
            Ok(world.memories(who, node)?.map(|record| memory_record(world, record)).collect())
        })
    }

    /// The parts of a value, or of a value toward an id, the largest first. Each has `amount`, `node`, `toward` and `kind`,
    /// and a `record` or a standing's `tag` if it is one.
    #[func]
    fn get_reasons(&self, id: i64, node: GString, toward: Variant) -> Array<VarDictionary> {
        self.read_node(id, &node, |world, who, node| {
            let whole = world.reasons(who, node, to_optional_id(&toward, "`toward`")?)?;
            let reasons = whole.reasons.into_iter().map(|reason| {
                let (record, tag) = match &reason.kind {
                    ReasonKind::Record(record) => (Some(memory_record(world, *record)), None),
                    ReasonKind::Standing(tag) => (None, tag.as_deref()),
                    _ => (None, None),
                };
                record! {
                    "amount" => reason.amount,
                    "node" => world.program().name(reason.node).ok(),
                    "toward" => reason.toward,
                    "kind" => reason.kind.name(),
                    "record" => record,
                    "tag" => tag,
                }
            });
            Ok(reasons.collect())
        })
    }

    /// Begins or ends keeping track of where a character's values come from, for `explain`.
    #[func]
    fn watch(&mut self, id: i64, #[opt(default = true)] is_watched: bool) -> bool {
        self.write(|this| {
            let (world, who) = this.worlds.locate_mut(self::id(id))?;
            if !is_watched {
                world.unwatch(who);
                return Ok(());
            }
            Ok(world.watch(who)?)
        })
    }

    /// What has given a watched character a value, or a value toward an id, the largest first. Each cause has `amount`,
    /// `kind`, `node` and `subject`.
    #[func]
    fn explain(&self, id: i64, node: GString, toward: Variant) -> Array<VarDictionary> {
        self.read_node(id, &node, |world, who, node| {
            let explanation = match to_optional_id(&toward, "`toward`")? {
                Some(toward) => world.explain_feeling(who, node, toward)?,
                None => world.explain(who, node)?,
            };
            Ok(explanation.causes.iter().map(|it| cause(world, it)).collect())
        })
    }
}
