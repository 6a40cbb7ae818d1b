//! Minds for Bevy entities.
