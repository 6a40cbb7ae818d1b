//! A saved world, or some saved characters.

use crate::{
    Error,
    runtime::stored::{Kind, State, damaged, decode},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};
use std::fmt;

use base64::{Engine, prelude::BASE64_STANDARD};

/// The bytes of a [whole world](crate::World::snapshot) or of [some characters](crate::World::export), with a version
/// and a checksum. Every later version of this library reads them.
///
/// With serde it is a byte string, or Base64 text in formats such as JSON and RON, and is checked as it is read.
#[derive(Clone, PartialEq, Eq)]
pub struct Snapshot {
    bytes: Vec<u8>,
}

impl Snapshot {
    /// Checks the version, the length and the checksum.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let snapshot = Self { bytes: bytes.into() };
        snapshot.body()?;
        Ok(snapshot)
    }

    /// What to store. [`files::save`](crate::files::save) writes a file whole or not at all.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The same, without a copy.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    pub(crate) fn of(state: &State<impl Serialize>) -> Self {
        let mut bytes = Kind::Snapshot.header();
        Kind::seal(&mut bytes, state);
        Self { bytes }
    }

    pub(crate) fn state(&self) -> Result<State, Error> {
        let state: State = match self.body()? {
            (1, body) => decode::<super::stored::v1::State>(Kind::Snapshot, body)?.0.into(),
            (_, body) => decode(Kind::Snapshot, body)?.0,
        };
        state.check().map(|()| state)
    }

    /// With its version.
    fn body(&self) -> Result<(u32, &[u8]), Error> {
        let mut records = Kind::Snapshot.records(&self.bytes)?;
        let body = records.next()?.ok_or_else(|| Kind::Snapshot.cut_short())?;
        if records.rest.is_empty() {
            Ok((records.version, body))
        } else {
            Err(damaged(Kind::Snapshot, "other bytes follow its end"))
        }
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Snapshot({} bytes)", self.bytes.len())
    }
}

impl Serialize for Snapshot {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match out.is_human_readable() {
            true => out.serialize_str(&BASE64_STANDARD.encode(&self.bytes)),
            false => out.serialize_bytes(&self.bytes),
        }
    }
}

impl<'de> Deserialize<'de> for Snapshot {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        // This takes text too. Inside an untagged or flattened type, serde calls every format human-readable.
        let mut bytes = match input.is_human_readable() {
            true => input.deserialize_any(Either)?,
            false => input.deserialize_byte_buf(Either)?,
        };
        if Kind::of(&bytes).is_none() {
            bytes = BASE64_STANDARD.decode(&bytes).unwrap_or(bytes);
        }
        Self::from_bytes(bytes).map_err(D::Error::custom)
    }
}

/// Reads text or a byte string, as bytes.
struct Either;

impl serde::de::Visitor<'_> for Either {
    type Value = Vec<u8>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a snapshot, as bytes or Base64 text")
    }

    fn visit_str<E>(self, text: &str) -> Result<Vec<u8>, E> {
        Ok(text.into())
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        Ok(bytes.into())
    }
}
