//! Walks the brackets of a RON file and keeps the bytes of everything in it.
//!
//! The `ron` crate decodes the escapes, but gives no positions and hides repeated keys.

use super::{
    Bracket, Form, Group, Item, Syntax,
    literal::{self, comment_length, is_space, is_word_letter},
};
use crate::{
    diagnostic::{SyntaxFault, quoted, quoted_char},
    limits,
};
use std::ops::Range;

type Parsed<T> = Result<T, SyntaxFault>;

fn fault<T>(span: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Parsed<T> {
    Err(SyntaxFault::new(span, message, help))
}

pub(crate) fn parse(text: &str) -> Parsed<Syntax> {
    // Every value but the root follows one of these bytes. If there may be too many, a quick pass that keeps nothing
    // looks for the fault first, since building millions of values would take seconds.
    let leads_to_value = |byte: &u8| matches!(byte, b',' | b':' | b'(' | b'[' | b'{');
    if text.len() > limits::FILE_VALUES && text.bytes().filter(leads_to_value).count() >= limits::FILE_VALUES {
        whole_file(Parser { keeps_items: false, ..Parser::new(text) })?;
    }
    whole_file(Parser::new(text))
}

fn whole_file(mut parser: Parser) -> Parsed<Syntax> {
    parser.skip_preamble()?;
    if parser.rest().is_empty() {
        return fault(0..0, "the file is empty", "a file starts with Graph(, Scenario( or Cast(");
    }
    let root = parser.value(0)?;
    parser.skip_blank()?;
    if parser.rest().is_empty() {
        return Ok(root);
    }
    if root.group().is_none() {
        return fault(root.span, "this is not a graph or a scenario", "a file starts with Graph(, Scenario( or Cast(");
    }
    parser.unexpected("the end of the file", "remove this, or look above for a bracket that closes too early")
}

/// The word before a file's first bracket, found without reading on.
pub(crate) fn root_name(text: &str) -> Option<&str> {
    let mut parser = Parser::new(text);
    parser.skip_preamble().ok()?;
    let name = parser.identifier();
    (parser.skip_blank().is_ok() && parser.eat('(')).then_some(name)
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    values: usize,
    /// If false, the parser only looks for faults, and each group keeps just its last item.
    keeps_items: bool,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, at: 0, values: 0, keeps_items: true }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn eat(&mut self, symbol: char) -> bool {
        let found = self.peek() == Some(symbol);
        self.at += usize::from(found);
        found
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|letter| !belongs(letter)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn skip_blank(&mut self) -> Parsed<()> {
        loop {
            self.take_while(is_space);
            match comment_length(self.rest()) {
                Some(length) => self.at += length,
                None if self.rest().starts_with("/*") => {
                    return fault(self.at..self.at + 2, "this comment is never closed", "end it with */");
                }
                None => return Ok(()),
            }
        }
    }

    /// Skips space, comments and RON's attributes at the top of a file.
    fn skip_preamble(&mut self) -> Parsed<()> {
        self.skip_blank()?;
        while literal::inside_attribute(self.rest()).is_some() {
            let Some(length) = literal::attribute_length(self.rest()) else {
                return fault(self.at..self.at + 1, "this attribute is never closed", "end it with ], or remove it");
            };
            self.at += length;
            self.skip_blank()?;
        }
        Ok(())
    }

    fn unexpected<T>(&self, wanted: &str, help: &str) -> Parsed<T> {
        let Some(found) = self.peek() else {
            let end = self.text.trim_end().len();
            return fault(end..end, format!("the file ends where {wanted} should be"), "it may have been cut short");
        };
        let help = match found {
            _ if self.rest().starts_with("<<<<<<<") => {
                "this is an unfinished merge: keep one side and remove the markers"
            }
            '“' | '”' | '„' | '‘' | '’' | '\'' => "put text in straight double quotes: \"like this\"",
            '−' | '–' => "write a minus as a plain hyphen: -",
            '=' => "give a field its value with a colon, as in weight: 0.5",
            '\u{1b}' => "this is a terminal's colour code: remove it, or copy the file as plain text",
            ';' => "separate entries with commas",
            '#' => "start a comment with //",
            _ if crate::diagnostic::is_invisible(found) => "remove it, or retype this line",
            '%' => "write a share as a fraction, such as 0.5 for 50%",
            _ => help,
        };
        let message = format!("expected {wanted}, found {}", quoted_char(found));
        fault(self.at..self.at + found.len_utf8(), message, help)
    }

    fn value(&mut self, depth: usize) -> Parsed<Syntax> {
        let start = self.at;
        self.values += 1;
        if self.values > limits::FILE_VALUES {
            let message = format!("the file holds more than {} values", limits::FILE_VALUES);
            return fault(start..start, message, "split it into smaller files");
        }
        let form = match self.peek() {
            _ if literal::opening_quote(self.rest()).is_some() => self.text()?,
            Some('\'') => self.character()?,
            Some('b') if self.rest().starts_with("b'") => self.byte()?,
            Some('(') => self.group("", 0, Bracket::Round, depth)?,
            Some('[') => self.group("", 0, Bracket::Square, depth)?,
            Some('{') => self.group("", 0, Bracket::Curly, depth)?,
            Some('0'..='9' | '-' | '+' | '.') => self.number()?,
            Some(letter) if is_word_letter(letter) => self.word(depth)?,
            _ => return self.unexpected("a value", "write a number, \"text\", or a word such as Never"),
        };
        Ok(Syntax { span: start..self.at, form })
    }

    /// A word, without the `r#` of a raw one.
    fn identifier(&mut self) -> &'a str {
        let is_raw_letter = |letter| is_word_letter(letter) || matches!(letter, '.' | '+' | '-');
        if self.rest().strip_prefix("r#").is_some_and(|raw| raw.starts_with(is_raw_letter)) {
            self.at += 2;
            return self.take_while(is_raw_letter);
        }
        self.take_while(is_word_letter)
    }

    fn word(&mut self, depth: usize) -> Parsed<Form> {
        let (start, word, end) = (self.at, self.identifier(), self.at);
        self.skip_blank()?;
        if self.peek() == Some('(') {
            return self.group(word, end - start, Bracket::Round, depth);
        }
        self.at = end;
        Ok(match word {
            "inf" | "inff32" | "inff64" => Form::Number(f64::INFINITY),
            "NaN" | "NaNf32" | "NaNf64" => Form::Number(f64::NAN),
            _ => Form::Word(word.into()),
        })
    }

    /// A number, or two with `..` between them.
    fn number(&mut self) -> Parsed<Form> {
        let (start, in_number) = (self.at, |letter| is_word_letter(letter) || matches!(letter, '.' | '+' | '-'));
        if self.take_while(in_number).ends_with("..") && self.eat('=') {
            self.take_while(in_number);
        }
        let written = &self.text[start..self.at];
        if let Some(number) = literal::number(written) {
            return Ok(Form::Number(number));
        }
        let Some((low, high)) = written.split_once("..=").or(written.split_once("..")) else {
            let help = "write it like 0.5, -2 or 1e-6, with no unit; times are in seconds";
            return fault(start..self.at, format!("{} is not a number", quoted(written)), help);
        };
        match (literal::number(low), literal::number(high)) {
            (Some(low), Some(high)) => Ok(Form::Range(low, high)),
            _ => fault(start..self.at, "a range needs a number at each end", "write it like (0, 1)"),
        }
    }

    fn character(&mut self) -> Parsed<Form> {
        let Some((letter, length)) = literal::character(self.rest()) else { return self.unexpected("a value", "") };
        self.at += length;
        Ok(Form::Text(letter.to_string().into()))
    }

    fn byte(&mut self) -> Parsed<Form> {
        let rest = self.rest();
        let quotes = rest[..rest.floor_char_boundary(r"b'\x00'".len())].match_indices('\'');
        match quotes.skip(1).find_map(|(end, _)| Some((ron::from_str::<u8>(&rest[..=end]).ok()?, end + 1))) {
            Some((byte, length)) => {
                self.at += length;
                Ok(Form::Number(byte.into()))
            }
            None => fault(self.at..self.at + 2, "this is not one byte", "write a number, or \"text\""),
        }
    }

    fn text(&mut self) -> Parsed<Form> {
        let (start, rest) = (self.at, self.rest());
        let opening = literal::opening_quote(rest).unwrap_or(1);
        let Some(length) = literal::text_length(rest, opening) else {
            return fault(start..start + opening, "this text is never closed", "add the closing \"");
        };
        self.at += length;
        let literal = &rest[usize::from(rest.starts_with('b'))..length];
        if opening == 1 && !literal.bytes().any(|byte| matches!(byte, b'\\' | b'\r')) {
            return Ok(Form::Text(literal[1..length - 1].into()));
        }
        // A file checked out with other line ends must mean the same.
        match ron::from_str::<String>(&literal.replace("\r\n", "\n")) {
            Ok(decoded) => Ok(Form::Text(decoded.into())),
            Err(_) => {
                let help = "write \\\\ for a backslash, or / in a path";
                fault(start..self.at, "this text has a \\ that starts no escape", help)
            }
        }
    }

    fn group(&mut self, name: &str, name_length: usize, bracket: Bracket, depth: usize) -> Parsed<Form> {
        let opening = self.at..self.at + 1;
        if depth >= limits::NESTING {
            let message = format!("brackets nest more than {} deep", limits::NESTING);
            return fault(opening, message, "no graph or scenario needs that many");
        }
        self.at += 1;
        let mut items: Vec<Item> = Vec::new();
        let (mut separated, mut count) = (true, 0);
        loop {
            self.skip_blank()?;
            if self.eat(bracket.closing()) {
                if self.keeps_items {
                    items.shrink_to_fit();
                }
                return Ok(Form::Group(Box::new(Group {
                    name: name.into(),
                    name_length,
                    bracket,
                    inside: opening.end,
                    items,
                })));
            }
            if self.rest().is_empty() {
                let message = format!("this {} is never closed", bracket.opening());
                let help = format!("add the missing {}; the file may have been cut short", bracket.closing());
                return fault(opening, message, help);
            }
            if let (false, Some(last)) = (separated, items.last()) {
                return self.missing_comma(last, bracket);
            }
            count += 1;
            if count > limits::ENTRIES {
                let message = format!("these brackets hold more than {} entries", limits::ENTRIES);
                return fault(opening, message, "split the file into smaller ones");
            }
            if !self.keeps_items {
                items.clear();
            }
            items.push(self.item(depth + 1)?);
            separated = self.eat(',');
        }
    }

    fn item(&mut self, depth: usize) -> Parsed<Item> {
        let first = self.value(depth)?;
        self.skip_blank()?;
        if !self.eat(':') {
            return Ok(Item { key: None, value: first });
        }
        self.skip_blank()?;
        let value = self.value(depth)?;
        self.skip_blank()?;
        Ok(Item { key: Some(first), value })
    }

    fn missing_comma<T>(&self, last: &Item, bracket: Bracket) -> Parsed<T> {
        let end = last.value.span.end;
        let wanted = format!("a comma or {}", bracket.closing());
        let starts_value = self.peek().is_some_and(|letter| is_word_letter(letter) || letter == '"');
        match &last.value.form {
            Form::Text(text) if text.contains('\n') || starts_value && self.at == end => {
                let help = "look for a missing \"; inside text, write \\\"";
                fault(last.value.span.clone(), "this text does not end where it should", help)
            }
            _ if starts_value && self.text[end..self.at].contains('\n') => {
                fault(end..end, "a comma is missing here", "end every entry with a comma")
            }
            Form::Word(_) if starts_value && last.key.is_some() => {
                self.unexpected(&wanted, "put a name in double quotes")
            }
            Form::Word(_) | Form::Text(_) if last.key.is_none() && bracket != Bracket::Square => {
                self.unexpected("a colon", "write a name, a colon and a value")
            }
            _ => {
                self.unexpected(&wanted, &format!("add a comma before this, or close the {} first", bracket.opening()))
            }
        }
    }
}
