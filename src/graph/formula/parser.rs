//! Turns a formula's tokens into an expression, by precedence climbing.

use super::{
    Binary, Expr, Fault, Name, Question, Unary, Word,
    token::{Kind, Token, tokens},
};
use crate::{
    diagnostic::{did_you_mean, quoted},
    limits,
};
use std::ops::Range;

const UNARY_FUNCTIONS: [(&str, Unary); 12] = [
    ("abs", Unary::Abs),
    ("sign", Unary::Sign),
    ("floor", Unary::Floor),
    ("ceil", Unary::Ceil),
    ("round", Unary::Round),
    ("sqrt", Unary::Sqrt),
    ("exp", Unary::Exp),
    ("ln", Unary::Ln),
    ("sin", Unary::Sin),
    ("cos", Unary::Cos),
    ("tan", Unary::Tan),
    ("atan", Unary::Atan),
];
const OTHER_FUNCTIONS: [(&str, &str); 12] = [
    ("am", "am(target)"),
    ("has", "has(actor)"),
    ("near", "near(actor)"),
    ("present", "present(it)"),
    ("tagged", "tagged(it, 'tag')"),
    ("same", "same(it, player)"),
    ("random", "random()"),
    ("min", "min(a, b, …)"),
    ("max", "max(a, b, …)"),
    ("clamp", "clamp(x, low, high)"),
    ("if", "if(condition, then, otherwise)"),
    ("table", "table(Label, 'State': 1, else: 0)"),
];

const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const NEGATION: u8 = 7;

fn operator(symbol: &str) -> Option<(Binary, u8)> {
    Some(match symbol {
        "or" => (Binary::Or, 1),
        "and" => (Binary::And, 2),
        "<" => (Binary::Less, COMPARISON),
        "<=" => (Binary::AtMost, COMPARISON),
        ">" => (Binary::Greater, COMPARISON),
        ">=" => (Binary::AtLeast, COMPARISON),
        "==" => (Binary::Equal, COMPARISON),
        "!=" => (Binary::Unequal, COMPARISON),
        "+" => (Binary::Add, 5),
        "-" => (Binary::Subtract, 5),
        "*" => (Binary::Multiply, 6),
        "/" => (Binary::Divide, 6),
        "^" => (Binary::Power, 8),
        _ => return None,
    })
}

pub(crate) fn parse(text: &str) -> Result<Expr, Fault> {
    if text.len() > limits::FORMULA_BYTES {
        let message = format!("this formula is longer than {} bytes", limits::FORMULA_BYTES);
        return Err(Fault::new(0..0, message, "split it into several Formula nodes"));
    }
    let (tokens, fault) = tokens(text);
    if let Some(fault) = fault {
        return Err(fault);
    }
    let mut parser = Parser { tokens, next: 0, depth: 0, height: 0 };
    let expr = parser.expression(0)?;
    if parser.peek().kind == Kind::End { Ok(expr) } else { Err(parser.expected("an operator")) }
}

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
    depth: usize,
    /// The height of the last expression's tree. It is limited, because every later pass recurses that deep.
    height: usize,
}

fn binary(operator: Binary, left: Expr, right: Expr) -> Expr {
    Expr::Binary(operator, Box::new([left, right]))
}

/// One subject that is written in two words, as `record.actor` is.
fn dotted(first: Word, second: Word) -> Word {
    Word { text: format!("{}.{}", first.text, second.text), span: first.span.start..second.span.end }
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &Token<'a> {
        &self.tokens[self.next]
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let found = self.peek().kind == Kind::Symbol(symbol);
        self.next += usize::from(found);
        found
    }

    fn require(&mut self, symbol: &str) -> Result<(), Fault> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&quoted(symbol))) }
    }

    fn expected(&self, what: &str) -> Fault {
        let before = self.next.checked_sub(1).map(|index| &self.tokens[index].kind);
        let help = match (before, &self.peek().kind) {
            (Some(Kind::Bare(_)), Kind::Bare(_) | Kind::Number(_)) => {
                "put a name with spaces in backticks, as in `Outer mood`"
            }
            (Some(Kind::Number(_)), Kind::Symbol(",")) => "write decimals with a point, as in 0.5",
            (_, Kind::State(_)) => "test a Label with `is`, as in: Mood is 'Calm'",
            (_, Kind::End) => "finish the formula",
            _ => "a formula reads like: 0.5 * Fear + max(Anger, `Outer mood` / 50)",
        };
        Fault::new(self.peek().span.clone(), format!("expected {what} here"), help)
    }

    fn expression(&mut self, weakest: u8) -> Result<Expr, Fault> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let message = format!("this formula nests more than {} deep", limits::NESTING);
            return Err(Fault::new(self.peek().span.clone(), message, "split it into several Formula nodes"));
        }
        self.height = 0;
        let mut left = self.operand()?;
        let mut compared = false;
        while let Kind::Symbol(symbol) = self.peek().kind
            && let Some((operator, strength)) = operator(symbol).filter(|(_, strength)| *strength >= weakest)
        {
            if compared && strength == COMPARISON {
                let message = "comparisons cannot be chained";
                return Err(Fault::new(self.peek().span.clone(), message, "write: a < b and b < c"));
            }
            compared = strength == COMPARISON;
            let (span, height) = (self.peek().span.clone(), self.height);
            self.next += 1;
            let right = self.expression(if operator == Binary::Power { NEGATION } else { strength + 1 })?;
            self.rise_to(height.max(self.height) + 1, span)?;
            left = binary(operator, left, right);
        }
        self.depth -= 1;
        Ok(left)
    }

    fn rise_to(&mut self, height: usize, span: Range<usize>) -> Result<(), Fault> {
        self.height = height;
        if height <= limits::CHAINED_OPERATIONS {
            return Ok(());
        }
        let message = format!("this formula chains more than {} operations", limits::CHAINED_OPERATIONS);
        Err(Fault::new(span, message, "group its terms, as in (a + b) + (c + d), or split it into Formula nodes"))
    }

    fn operand(&mut self) -> Result<Expr, Fault> {
        if self.eat("-") {
            return Ok(match self.expression(NEGATION)? {
                Expr::Number(number) => Expr::Number(-number),
                inner => Expr::Unary(Unary::Negate, Box::new(inner)),
            });
        }
        if self.eat("not") {
            return Ok(Expr::Unary(Unary::Not, Box::new(self.expression(NOT)?)));
        }
        for (word, number) in [("pi", std::f32::consts::PI), ("true", 1.0), ("false", 0.0)] {
            if self.eat(word) {
                return Ok(Expr::Number(number));
            }
        }
        if self.eat("(") {
            let inner = self.expression(0)?;
            return self.require(")").map(|()| inner);
        }
        let Token { kind, span } = self.peek().clone();
        match kind {
            Kind::Number(number) => {
                self.next += 1;
                Ok(Expr::Number(number))
            }
            Kind::Bare(function) if self.tokens[self.next + 1].kind == Kind::Symbol("(") => {
                self.next += 2;
                match Question::named(function) {
                    None if function == "random" && self.eat(")") => {
                        Ok(Expr::Random(Word { text: function.into(), span }))
                    }
                    _ if usage(function).is_none() || self.peek().kind == Kind::Symbol(")") => {
                        Err(bad_call(function, span))
                    }
                    Some(question) => self.subject(")").map(|subject| Expr::Party(question, subject)),
                    None if function == "same" => Ok(Expr::Same([self.subject(",")?, self.subject(")")?])),
                    None if function == "tagged" => {
                        let tagged = Expr::Tagged(self.subject(",")?, self.quoted("a tag", "'outlaw'")?);
                        self.require(")").map(|()| tagged)
                    }
                    None if function == "table" => self.table(),
                    None => self.call(function, span),
                }
            }
            Kind::Bare("event") if self.tokens[self.next + 1].kind == Kind::Symbol(".") => {
                self.next += 2;
                self.word("the name of a detail").map(Expr::Detail)
            }
            _ => self.node(),
        }
    }

    fn node(&mut self) -> Result<Expr, Fault> {
        let name = self.name()?;
        if !self.eat("is") {
            return Ok(Expr::Read(name));
        }
        let (matching, otherwise) = if self.eat("not") { (0.0, 1.0) } else { (1.0, 0.0) };
        Ok(Expr::Table { label: name, arms: vec![(self.state()?, matching)], otherwise })
    }

    fn name(&mut self) -> Result<Name, Fault> {
        let mut word = self.word("a number or a name")?;
        let owner = if self.eat(".") { Some(std::mem::replace(&mut word, self.word("a name")?)) } else { None };
        let (owner, word) = match owner {
            Some(first) if self.eat(".") => (Some(dotted(first, word)), self.word("a name")?),
            owner => (owner, word),
        };
        let about = if self.eat("[") { Some(self.subject("]")?) } else { None };
        Ok(Name { word, owner, about })
    }

    fn word(&mut self, what: &str) -> Result<Word, Fault> {
        let Token { kind: Kind::Bare(text) | Kind::Backticked(text), span } = self.peek().clone() else {
            return Err(self.expected(what));
        };
        self.next += 1;
        Ok(Word { text: text.to_owned(), span })
    }

    fn subject(&mut self, closing: &str) -> Result<Word, Fault> {
        let subject = self.word("a subject, such as it or actor,")?;
        let subject = if self.eat(".") { dotted(subject, self.word("a part of the record")?) } else { subject };
        self.require(closing).map(|()| subject)
    }

    fn state(&mut self) -> Result<Word, Fault> {
        self.quoted("a state", "'Calm'")
    }

    fn quoted(&mut self, what: &str, example: &str) -> Result<Word, Fault> {
        let Token { kind: Kind::State(text), span } = self.peek().clone() else {
            let help = format!("put it in single quotes, as in {example}");
            return Err(Fault::new(self.peek().span.clone(), format!("expected {what} here"), help));
        };
        self.next += 1;
        Ok(Word { text, span })
    }

    fn table(&mut self) -> Result<Expr, Fault> {
        let label = self.name()?;
        let (mut arms, mut otherwise) = (Vec::new(), 0.0);
        while self.eat(",") && self.peek().kind != Kind::Symbol(")") {
            let state = if self.eat("else") { None } else { Some(self.state()?) };
            self.require(":")?;
            let span = self.peek().span.clone();
            let Expr::Number(number) = self.expression(0)? else {
                let help = "for more, write: if(Label is 'State', a, b)";
                return Err(Fault::new(span, "a table holds plain numbers", help));
            };
            match state {
                Some(state) => arms.push((state, number)),
                None => otherwise = number,
            }
        }
        self.require(")").map(|()| Expr::Table { label, arms, otherwise })
    }

    fn call(&mut self, function: &str, span: Range<usize>) -> Result<Expr, Fault> {
        let mut arguments = vec![self.expression(0)?];
        while self.eat(",") {
            let height = self.height;
            arguments.push(self.expression(0)?);
            self.rise_to(height.max(self.height) + 1, span.clone())?;
        }
        self.require(")")?;
        let of_one = UNARY_FUNCTIONS.iter().find(|(name, _)| *name == function);
        let count = arguments.len();
        let mut arguments = arguments.into_iter();
        let mut next = || arguments.next().expect("the arguments were counted");
        Ok(match (function, count, of_one) {
            (_, 1, Some((_, unary))) => Expr::Unary(*unary, Box::new(next())),
            ("min" | "max", 2.., _) => {
                let operator = if function == "min" { Binary::Min } else { Binary::Max };
                (1..count).fold(next(), |left, _| binary(operator, left, next()))
            }
            ("clamp", 3, _) => binary(Binary::Min, binary(Binary::Max, next(), next()), next()),
            ("if", 3, _) => Expr::If(Box::new([next(), next(), next()])),
            _ => return Err(bad_call(function, span)),
        })
    }
}

/// How a function is called, if there is one of this name.
fn usage(function: &str) -> Option<String> {
    let of_several = OTHER_FUNCTIONS.iter().find(|(name, _)| *name == function).map(|(_, usage)| (*usage).to_owned());
    of_several.or_else(|| UNARY_FUNCTIONS.iter().any(|(name, _)| *name == function).then(|| format!("{function}(x)")))
}

fn bad_call(function: &str, span: Range<usize>) -> Fault {
    if let Some(usage) = usage(function) {
        let help = format!("write {usage}, with a point in decimals");
        return Fault::new(span, format!("{function} has the wrong number of arguments"), help);
    }
    let known: Vec<&str> =
        OTHER_FUNCTIONS.iter().map(|entry| entry.0).chain(UNARY_FUNCTIONS.iter().map(|entry| entry.0)).collect();
    let help =
        did_you_mean(function, known.iter().copied()).unwrap_or(format!("the functions are {}", known.join(", ")));
    Fault::new(span, format!("there is no function named {}", quoted(function)), help)
}
