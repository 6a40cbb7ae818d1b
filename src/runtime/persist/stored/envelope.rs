//! The wrapping of a stored file: a header, and then records that each carry their length and checksum.
//!
//! | Bytes | Header | Record |
//! |---|---|---|
//! | 8 | the kind's mark | the length of the body |
//! | 4 | the version | a check of the length |
//! | 4 or 8 | a check of those twelve | the body's XXH3 |
//!
//! Numbers are little-endian. No version will change the header.

use crate::{Error, format::STORED_MARK, limits};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

pub(crate) const HEADER_BYTES: usize = 16;
pub(crate) const RECORD_HEAD_BYTES: usize = 20;
const RESTORE_IT: &str = "use another copy, or an earlier save";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Snapshot,
    Recording,
    Save,
}

fn check_of(bytes: &[u8]) -> [u8; 4] {
    (xxh3_64(bytes) as u32).to_le_bytes()
}

pub(crate) fn damaged(kind: Kind, how: &str) -> Error {
    Error::Unreadable { cause: format!("this {} is damaged: {how}", kind.name()), help: RESTORE_IT }
}

pub(crate) fn decode<'a, T: Deserialize<'a>>(kind: Kind, bytes: &'a [u8]) -> Result<(T, &'a [u8]), Error> {
    postcard::take_from_bytes(bytes).map_err(|_| damaged(kind, "its contents make no sense"))
}

impl Kind {
    /// The line end shows a transfer that took the file for text.
    fn mark(self) -> &'static [u8; 8] {
        const fn joined([a, b, c]: [u8; 3], [d, e, f]: [u8; 3]) -> [u8; 8] {
            [a, b, c, d, e, f, b'\r', b'\n']
        }
        static MARKS: [[u8; 8]; 3] =
            [joined(STORED_MARK, *b"SNP"), joined(STORED_MARK, *b"REC"), joined(STORED_MARK, *b"SAV")];
        &MARKS[self as usize]
    }

    fn version(self) -> u32 {
        2
    }

    pub fn name(self) -> &'static str {
        ["snapshot", "recording", "save of several worlds"][self as usize]
    }

    pub fn of(bytes: &[u8]) -> Option<Self> {
        [Self::Snapshot, Self::Recording, Self::Save].into_iter().find(|kind| bytes.starts_with(kind.mark()))
    }

    pub fn header(self) -> Vec<u8> {
        let mut header = [&self.mark()[..], &self.version().to_le_bytes()].concat();
        header.extend(check_of(&header));
        header
    }

    /// Returns the file's version.
    pub fn check_header(self, bytes: &[u8]) -> Result<u32, Error> {
        let (name, refuse) = (self.name(), |cause, help| Err(Error::Unreadable { cause, help }));
        let Some(header) = bytes.first_chunk::<HEADER_BYTES>().filter(|_| Self::of(bytes) == Some(self)) else {
            return match Self::of(bytes).filter(|kind| *kind != self) {
                Some(other) => {
                    refuse(format!("this is a {}, not a {name}", other.name()), "check that it is the right file")
                }
                None if self.mark().starts_with(&bytes[..bytes.len().min(8)]) => Err(self.cut_short()),
                None => {
                    refuse(format!("this is not a {name}, or its start is damaged"), "check that it is the right file")
                }
            };
        };
        let version = u32::from_le_bytes([header[8], header[9], header[10], header[11]]);
        if header[12..] != check_of(&header[..12]) || version == 0 {
            return Err(damaged(self, "its header fails its checksum"));
        }
        if version > self.version() {
            let cause = format!("this {name} has version {version}, and this build reads up to {}", self.version());
            return refuse(cause, "open it with a newer affectgraph");
        }
        Ok(version)
    }

    pub fn check_size(self, bytes: u64) -> Result<(), Error> {
        if bytes <= limits::SAVED_BYTES {
            return Ok(());
        }
        let cause = format!("this {} is larger than {} GiB", self.name(), limits::SAVED_BYTES >> 30);
        Err(Error::Unreadable { cause, help: "check that it is the right file" })
    }

    pub fn cut_short(self) -> Error {
        Error::Unreadable { cause: format!("this {} is cut short", self.name()), help: RESTORE_IT }
    }

    /// Appends one record.
    pub fn seal(file: &mut Vec<u8>, body: &impl Serialize) {
        let start = file.len();
        file.resize(start + RECORD_HEAD_BYTES, 0);
        *file = postcard::to_extend(body, std::mem::take(file)).expect("stored types have known lengths");
        let (head, body) = file[start..].split_at_mut(RECORD_HEAD_BYTES);
        let length = (body.len() as u64).to_le_bytes();
        head[..8].copy_from_slice(&length);
        head[8..12].copy_from_slice(&check_of(&length));
        head[12..].copy_from_slice(&xxh3_64(body).to_le_bytes());
    }

    pub fn records(self, file: &[u8]) -> Result<Records<'_>, Error> {
        let version = self.check_header(file)?;
        self.check_size(file.len() as u64)?;
        Ok(Records { kind: self, version, rest: &file[HEADER_BYTES..] })
    }
}

/// The bodies of a file's whole records.
pub(crate) struct Records<'a> {
    kind: Kind,
    pub version: u32,
    /// After the last of them: what there is of one that was cut short.
    pub rest: &'a [u8],
}

impl<'a> Records<'a> {
    pub fn next(&mut self) -> Result<Option<&'a [u8]>, Error> {
        let Some((head, rest)) = self.rest.split_first_chunk::<RECORD_HEAD_BYTES>() else { return Ok(None) };
        // After a power cut, a file can end in zeros that were never written.
        if self.rest.iter().all(|byte| *byte == 0) {
            return Ok(None);
        }
        let length = head.first_chunk::<8>().expect("a head starts with a length");
        if head[8..12] != check_of(length) {
            return Err(damaged(self.kind, "a length fails its checksum"));
        }
        let length = usize::try_from(u64::from_le_bytes(*length)).unwrap_or(usize::MAX);
        let Some((body, rest)) = rest.split_at_checked(length) else { return Ok(None) };
        if head[12..] != xxh3_64(body).to_le_bytes() {
            // The zeros may also begin inside the last record.
            if body.ends_with(&[0; 64]) && rest.iter().all(|byte| *byte == 0) {
                return Ok(None);
            }
            return Err(damaged(self.kind, "its contents fail their checksum"));
        }
        self.rest = rest;
        Ok(Some(body))
    }
}
