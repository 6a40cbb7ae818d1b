//! A project that plays a recording. Only its graph, and scenarios made beside that, are ever saved.

use super::{Failure, Project, file_name};
use crate::{
    Draft,
    document::{ScenarioDraft, free_name},
    platform::disk,
};
use affectgraph::lab::Recording;
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// One take of a recording. A new take begins whenever the game reloads its graph or a save.
#[derive(Clone)]
pub struct Take {
    pub title: String,
    /// The recording's file, if it came from one.
    pub file: Option<PathBuf>,
    pub recording: Arc<Recording>,
    pub index: usize,
}

impl Take {
    /// The last take in which time passes.
    pub fn latest(title: &str, recording: Recording) -> Self {
        let takes = recording.takes();
        let index = takes.iter().rposition(|take| take.last_step() > 0).unwrap_or(takes.len() - 1);
        Self { title: title.to_owned(), file: None, recording: recording.into(), index }
    }

    /// Opens the file if it is a recording. It returns `None` for any file that is to be read as text.
    pub(super) fn in_file(path: &Path) -> Result<Option<Self>, Failure> {
        let take = |recording| Self { file: Some(path.to_owned()), ..Self::latest(&file_name(path), recording) };
        Ok(disk::recording(path)?.map(take))
    }
}

/// A recording holds included nodes as its own. In a file only an include can give a prefix, so they lose theirs.
pub(super) fn drop_prefixes(draft: &mut Draft) {
    let own = draft.graph.names().filter(|name| name.contains('/') && draft.included.node(name).is_none());
    for name in own.map(str::to_owned).collect::<Vec<_>>() {
        let plain = free_name(&name.replace('/', " "), |name| draft.graph.node(name).is_some());
        // If it fails, the name is among the saved graph's problems.
        if draft.rename_node(&name, &plain).is_ok() {
            draft.remember_name(&plain, &name);
        }
    }
}

impl Project {
    /// The take's graph, with no file yet, playing the take.
    pub fn of_take(take: Take) -> (Self, Draft) {
        let scene = &take.recording.takes()[take.index];
        let (mut draft, mut scenario) = (Draft::new(scene.program().graph().clone()), scene.scenario().clone());
        // Times are rounded as the cursor's is, so that what is fired by hand comes after the recorded events of its
        // step.
        for seconds in scenario.timeline.iter_mut().map(|entry| &mut entry.at).chain([&mut scenario.duration]) {
            *seconds = scene.time_of(scene.step_at(*seconds));
        }
        draft.scenarios.insert(0, ScenarioDraft { path: None, scenario: scenario.into() });
        (Self { take: Some(take), ..Self::untitled(&draft) }, draft)
    }

    pub fn take(&self) -> Option<&Take> {
        self.take.as_ref()
    }
}
