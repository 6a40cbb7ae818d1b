//! The calls of `MindWorlds` that take and give packed arrays, for a large crowd.

use crate::{
    convert::{Fault, id, number, record},
    events::warn_if_unbound,
    graph::MindGraph,
    worlds::MindWorlds,
};
use affectgraph::{Error, Event, Handle, Notice, Outcome, SharedEvent, World};
use godot::prelude::*;

/// The look-ups are in one tight loop, so that their cache misses overlap.
fn handles<T>(world: &World, ids: &[i64], mut entry: impl FnMut(usize, Handle) -> T) -> Result<Vec<T>, Error> {
    let mut entries = Vec::with_capacity(ids.len());
    for (index, number) in ids.iter().enumerate() {
        let Some(handle) = world.handle(id(*number)) else { return Err(Error::UnknownId(id(*number))) };
        entries.push(entry(index, handle));
    }
    Ok(entries)
}

fn check_length(what: &str, found: usize, wanted: usize) -> Result<(), Fault> {
    if found == wanted { Ok(()) } else { Err(format!("`{what}` has {found} entries, and needs {wanted}").into()) }
}

impl MindWorlds {
    fn world(&mut self, graph: &Gd<MindGraph>) -> Result<&mut World, Fault> {
        let name = self.begin(graph)?;
        Ok(self.worlds.get_mut(&name)?)
    }

    fn in_world<T: Default>(&mut self, graph: &Gd<MindGraph>, call: impl FnOnce(&mut World) -> Result<T, Fault>) -> T {
        let result = self.world(graph).and_then(call);
        self.report(result).unwrap_or_default()
    }

    fn send_all(&mut self, stimulus: &str, actors: &[i64], targets: &[i64], sizes: &[f32]) -> Result<Vec<u8>, Fault> {
        let count = actors.len().max(targets.len());
        for (what, length) in [("actors", actors.len()), ("targets", targets.len()), ("intensities", sizes.len())] {
            check_length(what, length, if length == 0 { 0 } else { count })?;
        }
        if sizes.iter().any(|size| !size.is_finite()) {
            return Err(Error::NotANumber("an intensity").into());
        }
        let party = |ids: &[i64], index: usize| ids.get(index).copied().map(id);
        let size = |index: usize| sizes.get(index).copied().unwrap_or(1.0);
        // With one world and nobody absent, no name or id has to be looked up again for each event.
        if self.worlds.iter().len() == 1
            && let Some((_, world)) = self.worlds.iter_mut().next()
            && let [Ok(actors), Ok(targets)] = [actors, targets].map(|ids| handles(world, ids, |_, handle| handle))
        {
            let blank = Event::new(world.program().stimulus(stimulus)?);
            let event =
                |at: usize| blank.actor(actors.get(at).copied()).target(targets.get(at).copied()).intensity(size(at));
            let outcomes = world.send_batch((0..count).map(event))?;
            return Ok(outcomes.iter().map(|outcome| (*outcome == Outcome::Allowed).into()).collect());
        }
        let event =
            |at| SharedEvent::new(stimulus).actor(party(actors, at)).target(party(targets, at)).intensity(size(at));
        self.worlds.send_batch((0..count).map(event)).into_iter().map(|result| Ok(result?.is_none().into())).collect()
    }
}

#[godot_api(secondary)]
impl MindWorlds {
    /// Adds a character for each id. If one cannot be added, none is.
    #[func]
    fn spawn_many(
        &mut self,
        graph: Gd<MindGraph>,
        ids: PackedInt64Array,
        #[opt(default = "")] archetype: GString,
    ) -> bool {
        self.write(|this| {
            let (name, archetype) = (this.begin(&graph)?, Some(archetype.to_string()).filter(|it| !it.is_empty()));
            this.worlds.get_mut(&name)?.reserve(ids.len())?;
            for (done, new) in ids.as_slice().iter().enumerate() {
                let spawned =
                    this.worlds.spawn(&name, id(*new), |it| archetype.iter().fold(it, |it, name| it.archetype(name)));
                if let Err(fault) = spawned {
                    ids.as_slice()[..done].iter().rev().try_for_each(|earlier| this.worlds.despawn(id(*earlier)))?;
                    return Err(fault.into());
                }
            }
            Ok(())
        })
    }

    /// The ids of a graph's characters, in the order of `get_all` and `set_all`. A new character goes last, and the last
    /// one moves into the place of one who is despawned.
    #[func]
    fn get_ids(&mut self, graph: Gd<MindGraph>) -> PackedInt64Array {
        self.in_world(&graph, |world| Ok(Vec::from_iter(world.characters().map(|who| number(who.id()))).into()))
    }

    /// A node's value in every character of a graph. For a Label or a Choice it is an index into its `states`.
    #[func]
    fn get_all(&mut self, graph: Gd<MindGraph>, node: GString) -> PackedFloat32Array {
        self.in_world(&graph, |world| {
            let mut values = PackedFloat32Array::new();
            values.resize(world.characters().len());
            world.get_all(world.program().node(&node.to_string())?, values.as_mut_slice())?;
            Ok(values)
        })
    }

    /// Sets a node in every character of a graph.
    #[func]
    fn set_all(&mut self, graph: Gd<MindGraph>, node: GString, values: PackedFloat32Array) -> bool {
        self.in_world(&graph, |world| {
            world.set_all(world.program().node(&node.to_string())?, values.as_slice())?;
            Ok(true)
        })
    }

    /// Replaces the neighbours of several characters of a graph. `counts` says how many each gets, and `neighbors` and
    /// `nearness` hold their lists one after another.
    #[func]
    fn set_neighbors_many(
        &mut self,
        graph: Gd<MindGraph>,
        ids: PackedInt64Array,
        counts: PackedInt32Array,
        neighbors: PackedInt64Array,
        nearness: PackedFloat32Array,
    ) -> bool {
        self.in_world(&graph, |world| {
            let counts = counts.as_slice().iter().map(|count| usize::try_from(*count));
            let counts = counts.collect::<Result<Vec<_>, _>>().map_err(|_| "`counts` has a negative number")?;
            check_length("counts", counts.len(), ids.len())?;
            check_length("neighbors", neighbors.len(), counts.iter().sum())?;
            check_length("nearness", nearness.len(), neighbors.len())?;
            let nearness = nearness.as_slice();
            let entries = handles(world, neighbors.as_slice(), |index, other| (other, nearness[index]))?;
            let mut rest = &entries[..];
            let lists = handles(world, ids.as_slice(), |index, who| {
                (who, rest.split_off(..counts[index]).unwrap_or_default())
            })?;
            world.set_neighbors_batch(lists.iter().copied())?;
            Ok(true)
        })
    }

    /// Sends one Stimulus many times, and returns 1 for each event that was felt and 0 for each that was refused. An array
    /// that is empty means no actors, no targets, or an intensity of 1.
    #[func]
    fn send_many(
        &mut self,
        stimulus: GString,
        actors: PackedInt64Array,
        targets: PackedInt64Array,
        intensities: PackedFloat32Array,
    ) -> PackedByteArray {
        let felt = self.send_all(&stimulus.to_string(), actors.as_slice(), targets.as_slice(), intensities.as_slice());
        self.report(felt).unwrap_or_default().into()
    }

    /// Takes a graph's notices as four packed arrays, in place of `drain_notices`: `who`, `node` (an index into the graph's
    /// `get_nodes`), `state` (an index into its `states`, or -1 for a trigger) and `subject` (an id, or -1).
    #[func]
    fn drain_packed(&mut self, graph: Gd<MindGraph>) -> VarDictionary {
        let name = graph.bind().name.clone();
        self.in_world(&graph, |world| {
            let (program, notices) = (world.program().clone(), Vec::from_iter(world.drain_outbox()));
            let (mut ids, mut nodes, mut states, mut subjects) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
            for notice in notices {
                let (who, node, state, subject) = match notice {
                    Notice::Label(it) => (it.who, program.name(it.label)?, it.to as i32, None),
                    Notice::Pick(it) => (it.who, program.name(it.choice)?, it.state as i32, it.subject),
                    Notice::Trigger(it) => (it.who, program.stimulus_name(it.stimulus)?, -1, it.subject),
                    other => {
                        warn_if_unbound(world, &name, &other);
                        continue;
                    }
                };
                ids.push(number(who.id()));
                nodes.push(program.graph().position(node).map_or(-1, |position| position as i32));
                states.push(state);
                subjects.push(subject.map_or(-1, number));
            }
            Ok(record! {
                "who" => PackedInt64Array::from(ids),
                "node" => PackedInt32Array::from(nodes),
                "state" => PackedInt32Array::from(states),
                "subject" => PackedInt64Array::from(subjects),
            })
        })
    }
}
