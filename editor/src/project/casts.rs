//! Finds and reads the files of shared casts.

use super::{
    Project,
    file::{Content, File},
    file_name,
    open::ron_files,
};
use crate::{
    Draft,
    document::casts::{CAST_ENDING, CastDraft},
};
use affectgraph::{Cast, Diagnostics, Program, Source};
use std::{collections::BTreeSet, path::PathBuf, sync::Arc};

impl Project {
    pub(super) fn track_cast(&mut self, path: PathBuf, source: Source) -> Result<CastDraft, Diagnostics> {
        let cast = Arc::new(Cast::read(&source)?);
        self.files.insert(path.clone(), File::new(source, Content::Cast(cast.clone())));
        Ok(CastDraft { path, cast })
    }

    /// Reads the casts that are not known yet: those that a scenario takes, and those nearby that fit the graph.
    pub(super) fn find_casts(&mut self, draft: &Draft) -> Vec<CastDraft> {
        let taken = BTreeSet::from_iter(draft.scenarios.iter().flat_map(|scenario| draft.cast_paths(scenario)));
        let nearby = self.folders.iter().flat_map(|folder| ron_files(folder));
        let mut paths = BTreeSet::from_iter(nearby.filter(|path| file_name(path).ends_with(CAST_ENDING)));
        paths.extend(taken.iter().cloned());
        paths.retain(|path| draft.casts.iter().all(|cast| cast.path != *path));
        paths.retain(|path| taken.contains(path) || !self.files.contains_key(path));
        // Another graph's cast must not follow this one's renames.
        let program =
            paths.iter().any(|path| !taken.contains(path)).then(|| Program::compile(&draft.graph).ok()).flatten();
        let fits = |source: &Source| program.as_ref().is_some_and(|program| Cast::read_for(source, program).is_ok());
        let mut found = Vec::new();
        for path in paths {
            let source = draft.location.open(&path);
            if taken.contains(&path) || source.as_ref().is_ok_and(fits) {
                match source.and_then(|source| self.track_cast(path, source)) {
                    Ok(cast) => found.push(cast),
                    Err(faults) => self.unreadable.push(faults),
                }
            }
        }
        found
    }

    /// Adds those casts to a draft that is being opened.
    pub(super) fn load_casts(&mut self, draft: &mut Draft) {
        let found = self.find_casts(draft);
        draft.casts.extend(found);
        draft.join_casts(None);
    }
}
