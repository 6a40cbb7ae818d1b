//! RON's smallest pieces: words, numbers, quoted text, comments and attributes.

pub(super) fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// RON counts the marks of writing direction as space.
pub(super) fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200E}' | '\u{200F}')
}

/// The length of the comment that `text` starts with, if it starts with a whole one.
pub(super) fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(text.find(['\r', '\n']).unwrap_or(text.len()));
    }
    let (bytes, mut depth, mut at) = (text.strip_prefix("/*")?.as_bytes(), 1, 0);
    while depth > 0 {
        (depth, at) = match bytes.get(at..at + 2)? {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at + 2)
}

fn after_blank(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_space);
        let Some(length) = comment_length(text) else { return text };
        text = &text[length..];
    }
}

/// What follows the `#![` that `text` starts with, if it does.
pub(super) fn inside_attribute(text: &str) -> Option<&str> {
    after_blank(after_blank(text.strip_prefix('#')?).strip_prefix('!')?).strip_prefix('[')
}

/// The length of the attribute that `text` starts with, if it starts with a whole one.
pub(super) fn attribute_length(text: &str) -> Option<usize> {
    let mut rest = inside_attribute(text)?;
    loop {
        rest = after_blank(rest);
        let length = match (opening_quote(rest), rest.chars().next()?) {
            (Some(opening), _) => text_length(rest, opening)?,
            (None, ']') => return Some(text.len() - rest.len() + 1),
            (None, '/') if rest.starts_with("/*") => return None,
            (None, letter) => letter.len_utf8(),
        };
        rest = &rest[length..];
    }
}

/// The length of the `"`, `r#"`, `b"` or the like that `text` starts with.
pub(super) fn opening_quote(text: &str) -> Option<usize> {
    let rest = text.strip_prefix('b').unwrap_or(text);
    let rest = rest.strip_prefix('r').map_or(rest, |raw| raw.trim_start_matches('#'));
    rest.starts_with('"').then(|| text.len() - rest.len() + 1)
}

/// The length of the quoted text that `text` starts with, if it is closed.
pub(super) fn text_length(text: &str, opening: usize) -> Option<usize> {
    let (prefix, rest) = (&text[..opening - 1], &text[opening..]);
    if let Some((_, hashes)) = prefix.split_once('r') {
        let closing = format!("\"{hashes}");
        return rest.find(&closing).map(|inner| opening + inner + closing.len());
    }
    let mut escaped = false;
    let closes = |byte: u8| {
        !std::mem::replace(&mut escaped, false) && {
            escaped = byte == b'\\';
            byte == b'"'
        }
    };
    rest.bytes().position(closes).map(|inner| opening + inner + 1)
}

/// The character in single quotes that `text` starts with, and its length.
pub(super) fn character(text: &str) -> Option<(char, usize)> {
    const LONGEST: usize = r"'\u{10FFFF}'".len();
    let quotes = text[..text.floor_char_boundary(LONGEST)].match_indices('\'');
    quotes.skip(1).find_map(|(end, _)| Some((ron::from_str(&text[..=end]).ok()?, end + 1)))
}

/// Parses a number. A type suffix is ignored, so that `0.1f32` is the same 0.1 as any other in the file.
pub(super) fn number(literal: &str) -> Option<f64> {
    const SUFFIXES: [&str; 12] = ["f32", "f64", "i8", "i16", "i32", "i64", "i128", "u8", "u16", "u32", "u64", "u128"];
    if let Ok(number) = literal.parse() {
        return Some(number);
    }
    let literal = literal.replace('_', "");
    let (sign, unsigned) = match literal.strip_prefix('-') {
        Some(unsigned) => (-1.0, unsigned),
        None => (1.0, literal.strip_prefix('+').unwrap_or(&literal)),
    };
    let radix = [("0b", 2), ("0o", 8), ("0x", 16)].into_iter().find(|(prefix, _)| unsigned.starts_with(prefix));
    // In 0x1f32 the f is a digit.
    let suffixes = &SUFFIXES[if radix.is_some() { 2 } else { 0 }..];
    let digits = suffixes.iter().find_map(|suffix| unsigned.strip_suffix(suffix)).unwrap_or(unsigned);
    let magnitude = match radix {
        _ if digits.starts_with(['+', '-']) => return None,
        Some((prefix, radix)) => u128::from_str_radix(digits.strip_prefix(prefix)?, radix).ok()? as f64,
        None => digits.parse().ok()?,
    };
    Some(sign * magnitude)
}
