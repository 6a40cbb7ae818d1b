//! Every call that the crowd makes to affectgraph.

use super::{TICKS_PER_SECOND, people::NEIGHBORS};
use affectgraph::{Error, Event, Handle, Id, NodeId, Program, Source, StimulusId, Tick, World};
use affectgraph_models::{GRAPH_FILE, Model};

const MODEL: &str = "recipes/panic";

/// One value from 0 to 1 for each person.
pub struct Feelings {
    pub fear: Vec<f32>,
    pub weariness: Vec<f32>,
    pub comfort: Vec<f32>,
    /// A trait, so it is read only once.
    pub composure: Vec<f32>,
}

/// A world, and the names in its graph, looked up once.
pub(super) struct Minds {
    world: World,
    handles: Vec<Handle>,
    feelings: Feelings,
    pub(super) scare: StimulusId,
    pub(super) calming_voice: StimulusId,
    fear: NodeId,
    weariness: NodeId,
    comfort: NodeId,
}

impl Minds {
    /// One mind for each entry of `archetypes`.
    pub fn new(archetypes: &[&str], seed: u64) -> Result<Self, Box<dyn std::error::Error>> {
        let text = Model::named(MODEL).and_then(|model| model.file(GRAPH_FILE));
        let program = Program::read(&Source::new(GRAPH_FILE, text.ok_or("this build lacks the panic recipe")?))?;
        let mut world = World::new(program.clone(), Tick::per_second(TICKS_PER_SECOND))?;
        world.set_seed(seed);
        world.reserve(archetypes.len())?;
        let spawn = |(id, archetype): (u64, &&str)| world.spawn(Id(id)).archetype(archetype).finish();
        let handles = (0..).zip(archetypes).map(spawn).collect::<Result<Vec<_>, _>>()?;

        let zeros = || vec![0.0; handles.len()];
        let mut feelings = Feelings { fear: zeros(), weariness: zeros(), comfort: zeros(), composure: zeros() };
        world.get_all(program.node("Composure")?, &mut feelings.composure)?;
        Ok(Self {
            world,
            handles,
            feelings,
            scare: program.stimulus("Scare")?,
            calming_voice: program.stimulus("Calming voice")?,
            fear: program.node("Fear")?,
            weariness: program.node("Weariness")?,
            comfort: program.node("Comfort")?,
        })
    }

    /// Says whose fear a person sees.
    pub fn set_neighbors(&mut self, index: usize, neighbors: [usize; NEIGHBORS]) -> Result<(), Error> {
        self.world.set_neighbors(self.handles[index], &neighbors.map(|neighbor| (self.handles[neighbor], 1.0)))
    }

    /// Runs one tick, and reads what everyone feels.
    pub fn tick(&mut self) -> Result<(), Error> {
        self.world.step();
        self.world.get_all(self.fear, &mut self.feelings.fear)?;
        self.world.get_all(self.weariness, &mut self.feelings.weariness)?;
        self.world.get_all(self.comfort, &mut self.feelings.comfort)
    }

    /// What the last tick read.
    pub fn feelings(&self) -> &Feelings {
        &self.feelings
    }

    pub(super) fn send(&mut self, stimulus: StimulusId, index: usize) -> Result<(), Error> {
        self.world.send(Event::new(stimulus).target(self.handles[index])).map(drop)
    }
}
