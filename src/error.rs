//! What a call from a game can get wrong.

use crate::{
    Id,
    diagnostic::{Diagnostic, Diagnostics, nearest, quoted, suggestion},
    limits,
};

/// A call that was refused. The world is as it was before the call.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The program has nothing by this name.
    #[error("there is no {what} named {}; {help}", quoted(.name))]
    #[non_exhaustive]
    UnknownName {
        /// What was looked for.
        what: &'static str,
        /// The name that was given.
        name: String,
        /// The known name that is most like it, if any is.
        nearest: Option<String>,
        /// Advice for a person.
        help: String,
    },
    /// The node is not of a kind that the call takes.
    #[error("this needs {wanted}, and {} is not one", quoted(.node))]
    #[non_exhaustive]
    WrongKind {
        /// The node's name.
        node: String,
        /// What the call takes.
        wanted: &'static str,
    },
    /// The id is from another program.
    #[error(
        "this node or stimulus was looked up in another program, or before a reload; look it up in the world's own"
    )]
    ForeignNode,
    /// The handle's subject was despawned, or is in another world.
    #[error("this handle's subject was despawned, or belongs to another world")]
    StaleHandle,
    /// No character or thing has this id.
    #[error("nobody has the id {0}; it was despawned, or has not been spawned yet")]
    UnknownId(Id),
    /// The handle is a thing's, and the call needs a mind.
    #[error("subject {0} is a thing, which has no mind; pass a character")]
    NotACharacter(Id),
    /// Nothing has been kept of where this character's values come from.
    #[error("character {0} is not watched; call `watch` before whatever is to be explained")]
    NotWatched(Id),
    /// A character or a thing has this id already.
    #[error("id {0} is in use; despawn its owner first, or choose another")]
    IdTaken(Id),
    /// A number was NaN, or an intensity was infinite.
    #[error("{0} is not a usable number; look for a division by zero in the game")]
    NotANumber(&'static str),
    /// An event lacks a detail that its Stimulus needs, or has one that does not fit.
    #[error("{0}")]
    BadDetail(String),
    /// A slice does not have one entry for each character.
    #[error("the slice has {found} entries, and the world has {wanted} characters")]
    #[non_exhaustive]
    WrongLength {
        /// The number of characters.
        wanted: usize,
        /// The length of the slice.
        found: usize,
    },
    /// The tick is outside [`limits::TICK_SECONDS`].
    #[error("a tick lasts from {:e} to {:e} seconds", limits::TICK_SECONDS.0, limits::TICK_SECONDS.1)]
    BadTick,
    /// The time to skip is negative, NaN or more than [`limits::AWAY_SECONDS`], or the clock cannot count so far.
    #[error("a skip lasts from 0 to {:e} seconds; check the time that the game passed", limits::AWAY_SECONDS)]
    BadSkip,
    /// The world holds [`limits::SUBJECTS`] already.
    #[error("there is no room for more; a world holds at most {} characters and things", limits::SUBJECTS)]
    Full,
    /// The system refused the memory that the characters need.
    #[error("there is not enough memory for so many characters; use fewer, or free some memory")]
    OutOfMemory,
    /// A snapshot or a recording is cut short, altered, too large, from a later version, or not one at all.
    #[error("{cause}; {help}")]
    #[non_exhaustive]
    Unreadable {
        /// What is wrong.
        cause: String,
        /// What to do about it.
        help: &'static str,
    },
    /// One entry of a batch has a fault, so none of it was carried out.
    #[error("in entry {index} of the batch, counted from 0: {cause}")]
    #[non_exhaustive]
    InBatch {
        /// The place of the first such entry.
        index: usize,
        /// What that entry would have been refused for by itself.
        cause: Box<Error>,
    },
    /// This machine or build cannot do what was asked.
    #[error("{0}")]
    Unavailable(String),
}

impl Error {
    #[cold]
    pub(crate) fn in_batch(self, index: usize) -> Self {
        Self::InBatch { index, cause: Box::new(self) }
    }

    pub(crate) fn in_file(self, path: &std::path::Path) -> Diagnostics {
        let (cause, help) = match self {
            Self::Unreadable { cause, help } => (cause, help),
            other => (other.to_string(), "check that it is the right file"),
        };
        Diagnostic::of_file(&path.display().to_string(), cause, help).into()
    }

    pub(crate) fn unknown<'a>(what: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::unknown_with(what, name, known, "check the name against the graph")
    }

    /// An unknown name. It suggests the nearest known one or, if none is near, gives `help`.
    #[doc(hidden)]
    pub fn unknown_with<'a>(
        what: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
        help: &str,
    ) -> Self {
        let nearest = nearest(name, known);
        let help = nearest.map_or_else(|| help.to_owned(), |nearest| suggestion(name, nearest));
        Self::UnknownName { what, name: name.to_owned(), nearest: nearest.map(str::to_owned), help }
    }
}
