//! One graph's world.

use crate::MindGraph;
use affectgraph::{DetailId, NodeId, Program, Snapshot, StimulusId, World, Worlds};
use bevy_asset::{AssetId, Handle};
use std::{collections::BTreeMap, sync::Arc, time::Duration};

pub(crate) struct Crowd {
    /// Keeps the asset loaded, and so watched.
    pub graph: Handle<MindGraph>,
    /// What logs, saves and the other worlds call it, and the order of crowds.
    pub name: Arc<str>,
    /// That of the asset when it was last looked at.
    pub edition: Option<u64>,
    /// `None` until the graph has loaded.
    pub world: Option<World>,
    /// The fixed timestep that is one tick of the world.
    pub timestep: Duration,
    pub save: Option<Snapshot>,
    /// The time that its world has yet to skip.
    pub skip: Duration,
    pub names: Names,
}

#[derive(Default)]
pub(crate) struct Crowds(pub Vec<Crowd>);

impl Crowds {
    pub fn get(&self, graph: AssetId<MindGraph>) -> Option<&Crowd> {
        self.0.iter().find(|crowd| crowd.graph.id() == graph)
    }

    pub fn get_mut(&mut self, graph: AssetId<MindGraph>) -> Option<&mut Crowd> {
        self.0.iter_mut().find(|crowd| crowd.graph.id() == graph)
    }

    pub fn get_or_add(&mut self, graph: &Handle<MindGraph>) -> &mut Crowd {
        let index = self.0.iter().position(|crowd| crowd.graph == *graph).unwrap_or_else(|| {
            let name: Arc<str> = match (graph.path(), self.0.iter().filter(|it| it.graph.path().is_none()).count()) {
                (Some(path), _) => path.to_string().into(),
                (None, 0) => "a graph made in code".into(),
                (None, earlier) => format!("a graph made in code ({})", earlier + 1).into(),
            };
            let index = self.0.partition_point(|crowd| crowd.name <= name);
            let (graph, (timestep, skip, names)) = (graph.clone(), Default::default());
            self.0.insert(index, Crowd { graph, name, edition: None, world: None, timestep, save: None, skip, names });
            index
        });
        &mut self.0[index]
    }

    /// Those that have loaded, for the calls that reach them all.
    pub fn together(&mut self) -> Worlds<&mut World> {
        Worlds::over(self.0.iter_mut().filter_map(|crowd| Some((crowd.name.clone(), crowd.world.as_mut()?))))
    }

    /// Those that have loaded, with their graphs and names.
    pub fn worlds(&mut self) -> impl Iterator<Item = (AssetId<MindGraph>, &str, &mut World)> {
        self.0.iter_mut().filter_map(|crowd| Some((crowd.graph.id(), &*crowd.name, crowd.world.as_mut()?)))
    }
}

/// A Label's or a Choice's name and states, shared so that a message allocates nothing.
type WithStates = (Arc<str>, Vec<Arc<str>>);

#[derive(Default)]
pub(crate) struct Names {
    nodes: BTreeMap<NodeId, WithStates>,
    stimuli: BTreeMap<StimulusId, Arc<str>>,
    details: BTreeMap<DetailId, Arc<str>>,
}

impl Names {
    pub fn of(&mut self, program: &Program, node: NodeId) -> &WithStates {
        self.nodes.entry(node).or_insert_with(|| {
            let states = program.states(node).unwrap_or_default().iter().map(|state| state.as_str().into());
            (program.name(node).unwrap_or_default().into(), states.collect())
        })
    }

    pub fn of_detail(&mut self, program: &Program, detail: DetailId) -> Arc<str> {
        let name = || program.details().find(|(_, id)| *id == detail).map_or("", |(name, _)| name).into();
        self.details.entry(detail).or_insert_with(name).clone()
    }

    pub fn of_stimulus(&mut self, program: &Program, stimulus: StimulusId) -> Arc<str> {
        self.stimuli
            .entry(stimulus)
            .or_insert_with(|| program.stimulus_name(stimulus).unwrap_or_default().into())
            .clone()
    }
}
