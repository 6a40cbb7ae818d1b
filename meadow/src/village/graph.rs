//! The village's graph, and every name that the game expects of it.

use affectgraph::{DetailId, Error, NodeId, Program, Source, StimulusId};
use affectgraph_models::{GRAPH_FILE, Model};

/// `meadow/village.ron`, with the village recipe that it includes. Both are embedded.
pub fn load_graph() -> Result<Program, Box<dyn std::error::Error>> {
    let recipe = Model::named("recipes/village").and_then(|model| model.file(GRAPH_FILE));
    let recipe = recipe.ok_or("this build lacks the village recipe")?;
    let source = Source::new("meadow/village.ron", include_str!("../../village.ron"));
    Ok(Program::read_with(&source, |path| Ok(Source::new(path.to_string_lossy(), recipe)))?)
}

/// The game's ids in one [`Program`].
#[derive(Clone, Debug)]
pub struct Ids {
    pub help: StimulusId,
    pub theft: StimulusId,
    pub apology: StimulusId,
    pub item: DetailId,
    pub opinion: NodeId,
    pub stance: NodeId,
    pub face: NodeId,
    pub level: NodeId,
    pub errand: NodeId,
    pub greeting: NodeId,
    /// The Choices that have lines, the most pressing first.
    pub voices: [NodeId; 3],
}

impl Ids {
    pub fn look_up(program: &Program) -> Result<Self, Error> {
        let greeting = program.node("Greeting")?;
        Ok(Self {
            help: program.stimulus("Help")?,
            theft: program.stimulus("Theft")?,
            apology: program.stimulus("Apology")?,
            item: program.detail("item")?,
            opinion: program.node("Opinion")?,
            stance: program.node("Stance")?,
            face: program.node("Face")?,
            level: program.node("Level")?,
            errand: program.node("Errand")?,
            greeting,
            voices: [program.node("Reply")?, program.node("Talk")?, greeting],
        })
    }
}
