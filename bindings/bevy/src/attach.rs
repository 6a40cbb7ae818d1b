//! Lets the editor attach to each graph's world.

use crate::Minds;
use bevy_app::{App, Last, Plugin};
use bevy_ecs::prelude::*;
use std::path::PathBuf;

/// Lists each graph's world for the editor, as `name: graph`. It needs the `attach` feature.
#[derive(Clone, Debug)]
pub struct AttachPlugin {
    name: String,
    folder: Option<PathBuf>,
}

impl AttachPlugin {
    /// `name` is the game's.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), folder: None }
    }

    /// Lists the game in another [folder](affectgraph::attach::folder).
    #[must_use]
    pub fn listed_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }
}

impl Plugin for AttachPlugin {
    fn build(&self, app: &mut App) {
        let Self { name, folder } = self.clone();
        // In each frame and not each tick, so that the editor is answered while the game is paused.
        app.add_systems(Last, move |minds: Option<ResMut<Minds>>| {
            let Some(Minds { crowds, complaints, .. }) = minds.map(ResMut::into_inner) else { return };
            for (_, graph, world) in crowds.worlds() {
                let title = format!("{name}: {graph}");
                let served = match &folder {
                    Some(folder) => world.serve_editor_in(folder, &title),
                    None => world.serve_editor(&title),
                };
                complaints.check(graph, served);
            }
        });
    }
}
