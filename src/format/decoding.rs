//! Bytes to text. A decoder of `encoding_rs` would link the tables of every encoding into a game, which is 160 kB.

use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use std::borrow::Cow;

/// Reads UTF-8, or what a byte order mark names. It also says whether some bytes had to be replaced.
pub(super) fn unicode(bytes: &[u8]) -> (String, bool) {
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let bytes = &bytes[mark_length..];
    if encoding == UTF_8 {
        let text = String::from_utf8_lossy(bytes);
        let is_malformed = matches!(text, Cow::Owned(_));
        return (text.into_owned(), is_malformed);
    }
    let (pairs, odd_byte) = bytes.as_chunks();
    let unit = if encoding == UTF_16LE { u16::from_le_bytes } else { u16::from_be_bytes };
    let letters = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok);
    let (mut text, mut is_malformed) = (String::with_capacity(pairs.len()), false);
    for letter in letters.chain(odd_byte.iter().map(|_| None)) {
        is_malformed |= letter.is_none();
        text.push(letter.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    (text, is_malformed)
}

pub(super) fn windows_1252(bytes: &[u8]) -> String {
    /// The bytes from 0x80 on, where it differs from Latin-1.
    const ADDED: [char; 32] = [
        '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8D}', 'Ž', '\u{8F}', '\u{90}', '‘',
        '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9D}', 'ž', 'Ÿ',
    ];
    let letter = |byte: &u8| ADDED.get(usize::from(byte.wrapping_sub(0x80))).copied().unwrap_or(char::from(*byte));
    bytes.iter().map(letter).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_1252_is_read_as_encoding_rs_does() {
        let every_byte = Vec::from_iter(0..=u8::MAX);
        assert_eq!(windows_1252(&every_byte), encoding_rs::WINDOWS_1252.decode(&every_byte).0);
    }

    #[test]
    fn unicode_is_read_as_encoding_rs_does_up_to_the_first_fault() {
        let mut random = fastrand::Rng::with_seed(1);
        let before_fault = |text: &str| text.split_inclusive(char::REPLACEMENT_CHARACTER).next().map(str::to_owned);
        for mark in [&b""[..], b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"] {
            for _ in 0..5000 {
                let mut bytes = mark.to_vec();
                bytes.extend((0..random.usize(..8)).filter_map(|_| random.choice(b"\0a\xA9\xC3\xD8\xDC\xF0")));
                let ((text, is_malformed), wanted) = (unicode(&bytes), UTF_8.decode(&bytes));
                assert_eq!((before_fault(&text), is_malformed), (before_fault(&wanted.0), wanted.2), "{bytes:?}");
            }
        }
    }
}
