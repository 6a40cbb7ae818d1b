//! Wraps bytes as `docs/saves.md` says, so that a mutation gets past the checksums.

use xxhash_rust::xxh3::xxh3_64;

pub const SNAPSHOT: &[u8] = b"\x89AGSNP\r\n";
pub const RECORDING: &[u8] = b"\x89AGREC\r\n";
pub const SAVE: &[u8] = b"\x89AGSAV\r\n";
const HEADER_BYTES: usize = 16;
const HEAD_BYTES: usize = 20;

fn checked(bytes: &[u8]) -> Vec<u8> {
    [bytes, &xxh3_64(bytes).to_le_bytes()[..4]].concat()
}

pub fn sealed(mark: &[u8], version: u32, bodies: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let mut file = checked(&[mark, &version.to_le_bytes()].concat());
    for body in bodies.iter().map(AsRef::as_ref) {
        file.extend(checked(&(body.len() as u64).to_le_bytes()));
        file.extend(xxh3_64(body).to_le_bytes());
        file.extend(body);
    }
    file
}

/// The version that a header gives, or the nearest one that exists.
pub fn version(file: &[u8]) -> u32 {
    file.get(8).map_or(2, |version| u32::from(*version).clamp(1, 2))
}

/// The bodies of the whole records after a header.
pub fn bodies(file: &[u8]) -> Vec<&[u8]> {
    let mut rest = file.get(HEADER_BYTES..).unwrap_or_default();
    let next = || {
        let (length, body) = (u64::from_le_bytes(*rest.first_chunk()?), rest.get(HEAD_BYTES..)?);
        body.split_at_checked(length as usize).map(|(body, after)| (body, rest = after).0)
    };
    std::iter::from_fn(next).collect()
}

/// Mends the checksums of the snapshots that lie among some bytes.
pub fn with_snapshots_resealed(bytes: &[u8]) -> Vec<u8> {
    let mut mended = bytes.to_vec();
    for at in (0..bytes.len()).filter(|at| bytes[*at..].starts_with(SNAPSHOT)) {
        if let Some(body) = bodies(&bytes[at..]).first() {
            let snapshot = sealed(SNAPSHOT, version(&bytes[at..]), &[body]);
            mended[at..][..snapshot.len()].copy_from_slice(&snapshot);
        }
    }
    mended
}
