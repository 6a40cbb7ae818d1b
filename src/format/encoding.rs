//! The ways in which editors store text.

/// How a file's text was stored, so that it can be stored the same way again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Encoding {
    units: Units,
    marked: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Units {
    #[default]
    Utf8,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    /// The text of a file. If it is not valid, the error is the text before the fault.
    pub fn decode(bytes: &[u8]) -> Result<(String, Self), String> {
        let (units, mark) = match bytes {
            [0xEF, 0xBB, 0xBF, ..] => (Units::Utf8, 3),
            [0xFF, 0xFE, ..] => (Units::Utf16Little, 2),
            [0xFE, 0xFF, ..] => (Units::Utf16Big, 2),
            // Without a mark, the first letter is ASCII in any file that could be read.
            [1..=127, 0, ..] => (Units::Utf16Little, 0),
            [0, 1..=127, ..] => (Units::Utf16Big, 0),
            _ => (Units::Utf8, 0),
        };
        let body = &bytes[mark..];
        let text = match units {
            Units::Utf8 => std::str::from_utf8(body)
                .map(str::to_owned)
                .map_err(|error| String::from_utf8_lossy(&body[..error.valid_up_to()]).into_owned()),
            Units::Utf16Little => decode_utf16(body, u16::from_le_bytes),
            Units::Utf16Big => decode_utf16(body, u16::from_be_bytes),
        };
        text.map(|text| (text, Self { units, marked: mark > 0 }))
    }

    /// The text of a file that has no mark and is not Unicode, as Western editions of Windows save it.
    pub fn decode_legacy(bytes: &[u8]) -> Option<String> {
        let is_unmarked_text = encoding_rs::Encoding::for_bom(bytes).is_none() && !bytes.contains(&0);
        is_unmarked_text.then(|| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned())
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.marked { format!("\u{FEFF}{text}") } else { text.to_owned() };
        match self.units {
            Units::Utf8 => text.into_bytes(),
            Units::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Units::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for letter in char::decode_utf16(pairs.iter().map(|pair| unit(*pair))) {
        match letter {
            Ok(letter) => text.push(letter),
            Err(_) => return Err(text),
        }
    }
    if odd.is_empty() { Ok(text) } else { Err(text) }
}
