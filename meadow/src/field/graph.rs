//! Where the graph comes from, and swapping it while the game runs.

use super::{Field, Ids};
use affectgraph::{Error, Event, Migration, Program, Reloader, Source};
use affectgraph_models::{GRAPH_FILE, Model};
use std::path::Path;

const GRAPH_PATH: &str = "graphs/ushida/mind.ron";

/// The graph at `path`; failing that the repository's, if the game runs there; failing that the embedded copy.
/// A file is watched for as long as its [`Reloader`] is kept.
pub fn load_graph(path: Option<&Path>) -> Result<(Program, Option<Reloader>), Box<dyn std::error::Error>> {
    if let Some(path) = path.or(Some(Path::new(GRAPH_PATH)).filter(|path| path.exists())) {
        let (program, reloader) = Reloader::load(path)?;
        Ids::look_up(&program).map_err(|error| format!("{} does not fit the game: {error}", path.display()))?;
        return Ok((program, Some(reloader)));
    }
    let text = Model::named("ushida").and_then(|model| model.file(GRAPH_FILE)).ok_or("no graph is embedded")?;
    Ok((Program::read(&Source::new(GRAPH_PATH, text))?, None))
}

impl Field {
    /// Swaps the graph and keeps every mind's state. If the game could not run on it, nothing changes.
    pub fn reload(&mut self, program: Program) -> Result<Migration, Error> {
        let ids = Ids::look_up(&program)?;
        self.rehearse(&program, &ids)?;
        let migration = self.world.reload(program)?;
        self.ids = ids;
        Ok(migration)
    }

    /// A name may have stayed while its node changed, so what the game does with each is tried on a copy.
    fn rehearse(&self, program: &Program, ids: &Ids) -> Result<(), Error> {
        let (mut world, who) = (self.world.clone(), self.creatures[0].handle);
        world.reload(program.clone())?;
        for stimulus in [ids.pet, ids.hit, ids.noise].into_iter().chain(ids.movement) {
            world.send(Event::new(stimulus).actor(self.hand).target(who))?;
        }
        for choice in [ids.reflex, ids.attention, ids.goal, ids.plan].into_iter().chain(ids.gesture) {
            world.pick(who, choice)?;
        }
        world.feeling(who, ids.preference, self.hand).map(drop)
    }
}
