//! The three things that the sheet can show, each as a cast.

use crate::{Draft, Selection, document::named};
use affectgraph::{
    Cast, CastMember,
    graph::{NameError, Table},
};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// What the playing scenario's own file holds.
    Own,
    /// The shared cast with this index.
    Shared(usize),
    Archetypes,
}

impl Part {
    /// The scenario's first shared cast, or else its own.
    pub fn usual(draft: &Draft) -> Self {
        draft.casts_of(draft.current).first().map_or(Self::Own, |cast| Self::Shared(*cast))
    }

    pub fn title(self, draft: &Draft) -> String {
        match self {
            Self::Own => "This scenario".into(),
            Self::Shared(cast) => draft.casts[cast].file_name(),
            Self::Archetypes => "Archetypes".into(),
        }
    }

    pub fn read(self, draft: &Draft) -> Arc<Cast> {
        match self {
            Self::Own => draft.scenario().own_subjects().into(),
            Self::Shared(cast) => draft.casts[cast].cast.clone(),
            Self::Archetypes => {
                let members = draft.graph.archetypes.iter().map(|(name, archetype)| {
                    let mut member = CastMember::default();
                    member.profile = archetype.profile.clone();
                    (name, member)
                });
                Cast::new(members.collect(), Table::default()).into()
            }
        }
    }

    pub fn store(self, draft: &mut Draft, cast: Cast) {
        match self {
            Self::Own => {
                let names = draft.graph.named.clone();
                draft.scenario_mut().set_own_subjects(cast);
                named::bind_missing(draft.scenario_mut(), &names);
            }
            Self::Shared(index) => draft.casts[index].cast = cast.into(),
            Self::Archetypes => {
                let archetypes = &mut draft.graph_mut().archetypes;
                let with_spread = cast.characters.iter().map(|(name, member)| {
                    let mut archetype = archetypes.get(name).cloned().unwrap_or_default();
                    archetype.profile = member.profile.clone();
                    (name, archetype)
                });
                *archetypes = with_spread.collect();
            }
        }
    }

    pub fn rename(self, draft: &mut Draft, old: &str, new: &str) -> Result<(), NameError> {
        match self {
            Self::Shared(cast) => draft.rename_in_cast(cast, old, new),
            _ => draft.rename(&self.selection(old), new).map(drop),
        }
    }

    /// In the scenario's own sheet, the row of a shared character is only what that changes of it.
    pub fn remove(self, draft: &mut Draft, name: &str) {
        match self {
            Self::Own if draft.scenario().is_shared(name) => draft.revert_subject(name),
            Self::Own => draft.remove_subject(name),
            Self::Shared(cast) => draft.remove_from_cast(cast, name),
            Self::Archetypes => draft.remove_archetype(name),
        }
    }

    pub fn selection(self, name: &str) -> Selection {
        if self == Self::Archetypes { Selection::Archetype(name.into()) } else { Selection::Subject(name.into()) }
    }
}
