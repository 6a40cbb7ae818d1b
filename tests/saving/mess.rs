//! Retypes a file as a careless person might.

use affectgraph::Source;
use proptest::{prelude::Rng, test_runner::TestRng};

#[derive(Debug)]
pub struct Dice(pub TestRng);

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit.max(1)
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }
}

/// The tokens of a fixture, without its comments. Fixtures hold no escapes.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let length = match text.as_bytes() {
            [] => return tokens,
            [b'/', ..] => text.find('\n').unwrap(),
            [b'"', ..] | [b'r', b'"', ..] => text.match_indices('"').nth(1).unwrap().0 + 1,
            _ => text.find(|letter| " \n,:()[]{}".contains(letter)).unwrap().max(1),
        };
        tokens.extend(Some(&text[..length]).filter(|token| !token.starts_with('/')));
        text = &text[length..];
    }
}

/// The fixture with odd spacing, numbered comments between any two tokens, and any line ends and encoding.
pub fn retype(fixture: &str, dice: &mut Dice) -> Source {
    let (tokens, calm) = (tokens(fixture), dice.pick(&[9, 20, 80]));
    let mut text = dice.pick(&["", "\n\n", "#![enable(implicit_some)]\n"]).to_owned();
    for (index, token) in tokens.iter().enumerate() {
        let trailing = *token == "," && ")]}".contains(tokens[index + 1]);
        if !trailing || dice.below(2) == 0 {
            text += token;
        }
        text += &match dice.below(calm) {
            0 => format!(" // <{index}>, (\"\n"),
            1 => format!("/* <{index}> /* , */ */"),
            2 => format!("\n\n\n\t// <{index}> é\n  "),
            3 => format!(" /* <{index}>\n */ "),
            4 => "\n   ".into(),
            5 | 6 => "  ".into(),
            _ => String::new(),
        };
    }
    let text = if dice.below(4) == 0 { fixture } else { &text }.replace('\n', dice.pick(&["\n", "\r\n"]));
    let marked = format!("\u{FEFF}{text}");
    let bytes = match dice.below(4) {
        0 => text.into_bytes(),
        1 => marked.into_bytes(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    };
    Source::from_bytes("messy.ron", &bytes).unwrap()
}

/// The numbers of the comments that `retype` wrote, sorted.
pub fn comments(source: &Source) -> Vec<usize> {
    let mut numbers: Vec<usize> =
        source.text().split('<').filter_map(|rest| rest.split_once('>')?.0.parse().ok()).collect();
    numbers.sort_unstable();
    numbers
}
