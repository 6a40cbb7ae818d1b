//! Every name that the game expects of the graph, looked up once.

use affectgraph::{Error, NodeId, Program, StimulusId};

/// The six emotions, in the order of [`Ids::emotions`].
pub const EMOTIONS: [&str; 6] = ["Happiness", "Anger", "Sadness", "Fear", "Disgust", "Surprise"];
/// The four needs, in the order of [`Ids::needs`].
pub const NEEDS: [&str; 4] = ["Hunger", "Thirst", "Sleepiness", "Loneliness"];

/// The game's ids in one [`Program`].
#[derive(Clone, Debug)]
pub struct Ids {
    pub pet: StimulusId,
    pub hit: StimulusId,
    pub noise: StimulusId,
    /// A graph may do without this and `gesture`.
    pub movement: Option<StimulusId>,
    pub reflex: NodeId,
    pub attention: NodeId,
    pub goal: NodeId,
    pub plan: NodeId,
    pub gesture: Option<NodeId>,
    pub face: NodeId,
    pub level: NodeId,
    pub holding: NodeId,
    pub preference: NodeId,
    pub emotions: Vec<NodeId>,
    pub thresholds: Vec<NodeId>,
    pub needs: Vec<NodeId>,
}

impl Ids {
    /// Fails with the first name that the graph lacks.
    pub fn look_up(program: &Program) -> Result<Self, Error> {
        let with_states = |name| program.node(name).and_then(|node| program.states(node).map(|_| node));
        let each = |names: &[&str], suffix: &str| -> Result<Vec<_>, Error> {
            names.iter().map(|name| program.node(&format!("{name}{suffix}"))).collect()
        };
        Ok(Self {
            pet: program.stimulus("Pet")?,
            hit: program.stimulus("Hit")?,
            noise: program.stimulus("Noise")?,
            movement: program.stimulus("Move").ok(),
            reflex: with_states("Reflex")?,
            attention: with_states("Attention")?,
            goal: with_states("Goal")?,
            plan: with_states("Plan")?,
            gesture: with_states("Gesture").ok(),
            face: with_states("Face")?,
            level: with_states("Level")?,
            holding: program.node("Holding")?,
            preference: program.node("Preference")?,
            emotions: each(&EMOTIONS, "")?,
            thresholds: each(&EMOTIONS, " threshold")?,
            needs: each(&NEEDS, "")?,
        })
    }
}
