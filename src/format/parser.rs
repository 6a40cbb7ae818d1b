//! Walks the brackets of a RON file and keeps the bytes of everything in it.
//!
//! The `ron` crate decodes the literals, but gives no positions and hides repeated keys.

use super::syntax::{Bracket, Form, Group, Item, Syntax};
use crate::{diagnostic::quoted, limits};
use std::ops::Range;

pub(crate) struct SyntaxFault {
    pub span: Range<usize>,
    pub message: String,
    pub help: String,
}

type Parsed<T> = Result<T, SyntaxFault>;

fn fault<T>(span: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Parsed<T> {
    Err(SyntaxFault { span, message: message.into(), help: help.into() })
}

pub(crate) fn parse(text: &str) -> Parsed<Syntax> {
    // Each value but the root follows one of these. Building millions, only to refuse the last, would take seconds.
    let leads_to_value = |byte: &u8| matches!(byte, b',' | b':' | b'(' | b'[' | b'{');
    if text.len() > limits::FILE_VALUES && text.bytes().filter(leads_to_value).count() >= limits::FILE_VALUES {
        whole_file(Parser { keeps_items: false, ..Parser::new(text) })?;
    }
    whole_file(Parser::new(text))
}

fn whole_file(mut parser: Parser) -> Parsed<Syntax> {
    parser.skip_preamble()?;
    if parser.rest().is_empty() {
        return fault(0..0, "the file is empty", "a file starts with Graph( or Scenario(");
    }
    let root = parser.value(0)?;
    parser.skip_blank()?;
    if parser.rest().is_empty() {
        return Ok(root);
    }
    if root.group().is_none() {
        return fault(root.span, "this is not a graph or a scenario", "a file starts with Graph( or Scenario(");
    }
    parser.unexpected("the end of the file", "remove this, or look above for a bracket that closes too early")
}

/// The word before a file's first bracket, found without reading on.
pub(crate) fn root_name(text: &str) -> Option<&str> {
    let mut parser = Parser::new(text);
    parser.skip_preamble().ok()?;
    let name = parser.take_while(is_word_letter);
    (parser.skip_blank().is_ok() && parser.eat('(')).then_some(name)
}

/// The length of the comment that `text` starts with, if it starts with a whole one.
pub(crate) fn comment_length(text: &str) -> Option<usize> {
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

struct Parser<'a> {
    text: &'a str,
    at: usize,
    values: usize,
    /// Without this it only finds faults: each group has just its last item.
    keeps_items: bool,
}

fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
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
            self.take_while(char::is_whitespace);
            match comment_length(self.rest()) {
                Some(length) => self.at += length,
                None if self.rest().starts_with("/*") => {
                    return fault(self.at..self.at + 2, "this comment is never closed", "end it with */");
                }
                None => return Ok(()),
            }
        }
    }

    /// Passes RON's attributes too.
    fn skip_preamble(&mut self) -> Parsed<()> {
        self.skip_blank()?;
        while self.rest().starts_with("#![") {
            self.at += self.rest().find(']').map_or(self.rest().len(), |end| end + 1);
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
            '%' => "write a share as a fraction, such as 0.5 for 50%",
            _ => help,
        };
        let message = format!("expected {wanted}, found {}", quoted(&found.to_string()));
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
            Some('"') => self.text()?,
            Some('r') if self.rest()[1..].trim_start_matches('#').starts_with('"') => self.text()?,
            Some('(') => self.group("", Bracket::Round, depth)?,
            Some('[') => self.group("", Bracket::Square, depth)?,
            Some('{') => self.group("", Bracket::Curly, depth)?,
            Some('0'..='9' | '-' | '+' | '.') => self.number()?,
            Some(letter) if is_word_letter(letter) => self.word(depth)?,
            _ => return self.unexpected("a value", "write a number, \"text\", or a word such as Never"),
        };
        Ok(Syntax { span: start..self.at, form })
    }

    fn word(&mut self, depth: usize) -> Parsed<Form> {
        let word = self.take_while(is_word_letter);
        let end = self.at;
        self.skip_blank()?;
        if self.peek() == Some('(') {
            return self.group(word, Bracket::Round, depth);
        }
        self.at = end;
        Ok(match word {
            "inf" => Form::Number(f64::INFINITY),
            "NaN" => Form::Number(f64::NAN),
            _ => Form::Word(word.into()),
        })
    }

    fn number(&mut self) -> Parsed<Form> {
        let start = self.at;
        let literal = self.take_while(|letter| is_word_letter(letter) || matches!(letter, '.' | '+' | '-'));
        match literal
            .parse()
            .or_else(|_| literal.replace('_', "").parse())
            .or_else(|_| ron::from_str(literal))
            .or_else(|_| ron::from_str(literal).map(|whole: i64| whole as f64))
        {
            Ok(number) => Ok(Form::Number(number)),
            Err(_) => fault(
                start..self.at,
                format!("{} is not a number", quoted(literal)),
                "write it like 0.5, -2 or 1e-6, with no unit; times are in seconds",
            ),
        }
    }

    fn text(&mut self) -> Parsed<Form> {
        let (start, rest) = (self.at, self.rest());
        let opening = rest.find('"').unwrap_or(0) + 1;
        let length = if opening > 1 {
            let closing = format!("\"{}", &rest[1..opening - 1]);
            rest[opening..].find(&closing).map(|inner| opening + inner + closing.len())
        } else {
            let mut escaped = false;
            let closes = |byte: u8| {
                !std::mem::replace(&mut escaped, false) && {
                    escaped = byte == b'\\';
                    byte == b'"'
                }
            };
            rest.bytes().skip(1).position(closes).map(|inner| inner + 2)
        };
        let Some(length) = length else {
            return fault(start..start + opening, "this text is never closed", "add the closing \"");
        };
        self.at += length;
        let literal = &rest[..length];
        if opening == 1 && !literal.bytes().any(|byte| matches!(byte, b'\\' | b'\r')) {
            return Ok(Form::Text(literal[1..length - 1].into()));
        }
        // A file checked out with other line ends must mean the same.
        match ron::from_str::<String>(&literal.replace("\r\n", "\n")) {
            Ok(decoded) => Ok(Form::Text(decoded.into())),
            Err(_) => fault(
                start..self.at,
                "this text has a \\ that starts no escape",
                "write \\\\ for a backslash, or / in a path",
            ),
        }
    }

    fn group(&mut self, name: &str, bracket: Bracket, depth: usize) -> Parsed<Form> {
        let opening = self.at..self.at + 1;
        if depth >= limits::NESTING {
            return fault(
                opening,
                format!("brackets nest more than {} deep", limits::NESTING),
                "no graph or scenario needs that many",
            );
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
                return Ok(Form::Group(Box::new(Group { name: name.into(), bracket, inside: opening.end, items })));
            }
            if self.rest().is_empty() {
                let message = format!("this {} is never closed", bracket.opening());
                return fault(
                    opening,
                    message,
                    format!("add the missing {}; the file may have been cut short", bracket.closing()),
                );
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
            Form::Text(text) if text.contains('\n') || starts_value && self.at == end => fault(
                last.value.span.clone(),
                "this text does not end where it should",
                "look for a missing \"; inside text, write \\\"",
            ),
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
