//! Writing text back, and changing it a word at a time.

use crate::{Dice, put};
use affectgraph::{Diagnostics, Source};
use std::{fmt::Debug, ops::Range};

/// Checks that a document reads back as it is from fresh text, from tidied text, and from a save after an edit.
pub fn assert_writes_back<T: PartialEq + Debug>(
    source: &Source,
    read: fn(&Source) -> Result<T, Diagnostics>,
    to_ron: fn(&T) -> String,
    write_over: fn(&T, &Source) -> Source,
    edit: impl FnOnce(&mut T),
) {
    let Ok(mut document) = read(source) else { return };
    let assert_holds = |written: &Source, document: &T, how: &str| {
        let found = read(written).unwrap_or_else(|faults| panic!("{how} text is refused:\n{faults}"));
        // Debug's text also sees a NaN as itself.
        let is_same = found == *document || format!("{found:?}") == format!("{document:?}");
        assert!(is_same, "{how} text differs:\n{}", written.text());
    };
    assert_eq!(write_over(&document, source).text(), source.text(), "a save with no edit changes the text");
    assert_holds(&Source::new("fresh.ron", &to_ron(&document)), &document, "fresh");
    let tidied = source.tidy().unwrap();
    assert_holds(&tidied, &document, "tidied");
    assert_eq!(tidied.tidy().unwrap().text(), tidied.text(), "tidying takes two passes");
    edit(&mut document);
    assert_holds(&write_over(&document, source), &document, "saved");
}

const NUMBERS: &str = "0 -0.0 1 -1 2 0.5 0.999999999 1e-6 1e-12 1e-30 1e-45 5e-324 64 4097 1e7 1e15 -1e15 3e38 1e308 \
    4294967295 4294967296 18446744073709551615";

/// A mutator. Most changes of bytes only break the syntax, so most of these swap like for like, or move a line.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let (mut dice, mut text) = (Dice::of(&seed.to_le_bytes()), data[..size].to_vec());
    if size == 0 || dice.below(3) == 0 {
        return libfuzzer_sys::fuzzer_mutate(data, size, most);
    }
    for _ in 0..=dice.below(2) {
        let (sort, spans) = (dice.below(8), |ends: &[u8]| spans(&text, ends));
        let mut like = if sort == 0 { spans(b"\n") } else { spans(b",;:=()[]{} \t\n") };
        let starts = |span: &Range<usize>, test: fn(&u8) -> bool| test(&text[span.start]);
        like.retain(|span| match sort {
            0 => true,
            1..=3 => starts(span, |first| first.is_ascii_digit() || *first == b'-'),
            4 | 5 => starts(span, |first| *first == b'"'),
            6 => starts(span, u8::is_ascii_uppercase),
            _ => starts(span, u8::is_ascii_lowercase),
        });
        if like.is_empty() {
            continue;
        }
        let new = match sort {
            1..=3 => dice.pick(&Vec::from_iter(NUMBERS.split(' '))).into(),
            0 if dice.below(2) == 0 => Vec::new(),
            _ => text[dice.pick(&like)].to_vec(),
        };
        text.splice(dice.pick(&like), new);
    }
    put(&text, &mut data[..most])
}

/// The stretches between some bytes. Quoted text stays whole within a line.
fn spans(text: &[u8], ends: &[u8]) -> Vec<Range<usize>> {
    let (mut spans, mut start, mut quoted) = (Vec::new(), 0, false);
    for (at, byte) in text.iter().chain(b"\n").enumerate() {
        quoted = quoted != (*byte == b'"') && *byte != b'\n';
        if !quoted && ends.contains(byte) {
            spans.extend((start < at).then_some(start..at));
            start = at + 1;
        }
    }
    spans
}
