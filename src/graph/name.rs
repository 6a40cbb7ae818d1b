//! What a name may be.

use crate::limits;

/// Why a name cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// It has no letters.
    #[error("a name cannot be empty")]
    Empty,
    /// It is longer than [`limits::NAME_BYTES`].
    #[error("a name cannot be longer than {} bytes", limits::NAME_BYTES)]
    TooLong,
    /// It starts with `@`.
    #[error("a name cannot start with @, which marks a tag")]
    LeadingAt,
    /// It starts or ends with a space.
    #[error("a name cannot start or end with a space")]
    OuterSpace,
    /// It holds a slash, a backtick or a control character.
    #[error("a name cannot hold {0:?}")]
    Reserved(char),
    /// Something else has it.
    #[error("that name is taken")]
    Taken,
    /// It is given by another file.
    #[error("this name comes from an included file; change it there")]
    Included,
    /// An included node lists it in `was`, so a node of that name would override that one.
    #[error("that is an earlier name of an included node")]
    Earlier,
    /// Nothing has it.
    #[error("nothing has that name")]
    Missing,
}

/// Checks the spelling of a name for a node, a character, a thing or an archetype.
pub fn check_name(name: &str) -> Result<(), NameError> {
    match name.chars().find(|letter| letter.is_control() || matches!(letter, '/' | '`')) {
        Some(letter) => Err(NameError::Reserved(letter)),
        None if name.is_empty() => Err(NameError::Empty),
        None if name.len() > limits::NAME_BYTES => Err(NameError::TooLong),
        None if name.starts_with('@') => Err(NameError::LeadingAt),
        None if name.trim() != name => Err(NameError::OuterSpace),
        None => Ok(()),
    }
}

/// Changes each of `names` that is `old` to `new`.
pub(crate) fn replace_name<'a>(names: impl IntoIterator<Item = &'a mut String>, old: &str, new: &str) {
    names.into_iter().filter(|name| *name == old).for_each(|name| new.clone_into(name));
}
