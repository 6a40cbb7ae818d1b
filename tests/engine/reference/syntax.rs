//! Reads a formula that is known to be sound.

/// An operator is a call of the function with its sign for a name.
pub enum Expr<'g> {
    Number(f64),
    Read(Read<'g>),
    /// A number for each of some states, and one for the others. `is` is such a table.
    Table(Read<'g>, Vec<(String, f64)>, f64),
    /// A question about a subject, such as `near(actor)`.
    Ask(Question<'g>, &'g str),
    /// `random()`, with how many come before it in the formula.
    Random(usize),
    Call(&'g str, Vec<Expr<'g>>),
}

#[derive(Clone, Copy)]
pub enum Question<'g> {
    Has,
    Near,
    Present,
    /// `am(x)` is `same(x, self)`.
    Same(&'g str),
    Tagged(&'g str),
}

/// `owner.name[toward]`
#[derive(Clone, Copy)]
pub struct Read<'g> {
    pub owner: Option<&'g str>,
    pub name: &'g str,
    pub toward: Option<&'g str>,
}

/// Loosest first. `not` and a leading `-` have levels of their own.
const LEVELS: [&[&str]; 7] =
    [&["or"], &["and"], &["not"], &["<=", ">=", "==", "!=", "<", ">"], &["+", "-"], &["*", "/"], &["-"]];

impl<'g> Expr<'g> {
    pub fn parse(text: &'g str) -> Self {
        let mut parser = Parser(text, 0);
        let expr = parser.level(0);
        assert!(parser.0.trim().is_empty(), "cannot read {text:?} from {:?}", parser.0);
        expr
    }

    /// Every node, detail and subject that it names.
    pub fn words(&self) -> Vec<&'g str> {
        match self {
            Self::Number(_) | Self::Random(_) => Vec::new(),
            Self::Read(read) | Self::Table(read, ..) => {
                [read.owner, Some(read.name), read.toward].into_iter().flatten().collect()
            }
            Self::Ask(Question::Same(other), subject) => vec![subject, other],
            Self::Ask(_, subject) => vec![subject],
            Self::Call(_, arguments) => arguments.iter().flat_map(Self::words).collect(),
        }
    }

    pub fn reads(&self) -> Vec<Read<'g>> {
        match self {
            Self::Read(read) | Self::Table(read, ..) => vec![*read],
            Self::Call(_, arguments) => arguments.iter().flat_map(Self::reads).collect(),
            _ => Vec::new(),
        }
    }
}

/// The text that is left, and how many draws came before it.
struct Parser<'g>(&'g str, usize);

fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl<'g> Parser<'g> {
    fn take(&mut self, token: &str) -> bool {
        let rest = self.0.trim_start().strip_prefix(token);
        let rest = rest.filter(|rest| !(token.ends_with(is_letter) && rest.starts_with(is_letter)));
        rest.inspect(|rest| self.0 = rest).is_some()
    }

    fn expect(&mut self, token: &str) {
        assert!(self.take(token), "expected {token} at {:?}", self.0);
    }

    fn span(&mut self, fits: impl Fn(char) -> bool) -> &'g str {
        let (span, rest) = self.0.split_at(self.0.find(|letter| !fits(letter)).unwrap_or(self.0.len()));
        self.0 = rest;
        span
    }

    fn level(&mut self, level: usize) -> Expr<'g> {
        let Some(signs) = LEVELS.get(level) else {
            let base = self.atom();
            return if self.take("^") { Expr::Call("^", vec![base, self.level(level - 1)]) } else { base };
        };
        if let [sign @ ("not" | "-")] = signs {
            return if self.take(sign) { Expr::Call(sign, vec![self.level(level)]) } else { self.level(level + 1) };
        }
        let mut left = self.level(level + 1);
        while let Some(sign) = signs.iter().find(|sign| self.take(sign)) {
            left = Expr::Call(sign, vec![left, self.level(level + 1)]);
        }
        left
    }

    fn atom(&mut self) -> Expr<'g> {
        if self.take("(") {
            let inner = self.level(0);
            self.expect(")");
            return inner;
        }
        if self.0.trim_start().starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            return Expr::Number(self.number());
        }
        for (word, number) in [("pi", std::f64::consts::PI), ("true", 1.0), ("false", 0.0)] {
            if self.take(word) {
                return Expr::Number(number);
            }
        }
        let read = self.read();
        if self.take("(") {
            let call = self.call(read.name);
            self.expect(")");
            call
        } else if self.take("is") {
            let denied = f64::from(self.take("not"));
            Expr::Table(read, vec![(self.state(), 1.0 - denied)], denied)
        } else {
            Expr::Read(read)
        }
    }

    fn call(&mut self, function: &'g str) -> Expr<'g> {
        match function {
            "am" => Expr::Ask(Question::Same("self"), self.name()),
            "has" => Expr::Ask(Question::Has, self.name()),
            "near" => Expr::Ask(Question::Near, self.name()),
            "present" => Expr::Ask(Question::Present, self.name()),
            "same" => {
                let subject = self.name();
                self.expect(",");
                Expr::Ask(Question::Same(self.name()), subject)
            }
            "tagged" => {
                let subject = self.name();
                [",", "'"].into_iter().for_each(|token| self.expect(token));
                let tag = self.span(|letter| letter != '\'');
                self.expect("'");
                Expr::Ask(Question::Tagged(tag), subject)
            }
            "random" => {
                self.1 += 1;
                Expr::Random(self.1 - 1)
            }
            "table" => {
                let (read, mut rows, mut otherwise) = (self.read(), Vec::new(), 0.0);
                while self.take(",") {
                    let state = (!self.take("else")).then(|| self.state());
                    self.expect(":");
                    match state {
                        Some(state) => rows.push((state, self.number())),
                        None => otherwise = self.number(),
                    }
                }
                Expr::Table(read, rows, otherwise)
            }
            _ => {
                let mut arguments = vec![self.level(0)];
                while self.take(",") {
                    arguments.push(self.level(0));
                }
                Expr::Call(function, arguments)
            }
        }
    }

    fn read(&mut self) -> Read<'g> {
        let first = self.name();
        let (owner, name) = if self.take(".") { (Some(first), self.name()) } else { (None, first) };
        let toward = self.take("[").then(|| self.name()).inspect(|_| self.expect("]"));
        Read { owner, name, toward }
    }

    fn name(&mut self) -> &'g str {
        if self.take("`") {
            let name = self.span(|letter| letter != '`');
            self.expect("`");
            return name;
        }
        self.span(char::is_whitespace);
        // Each of these is one subject, though it has a dot.
        let of_record = ["record.actor", "record.target", "record.subject", "record.teller"];
        of_record.into_iter().find(|word| self.take(word)).unwrap_or_else(|| self.span(is_letter))
    }

    fn state(&mut self) -> String {
        let mut parts = Vec::new();
        self.span(char::is_whitespace);
        while self.0.starts_with('\'') {
            self.expect("'");
            parts.push(self.span(|letter| letter != '\''));
            self.expect("'");
        }
        parts.join("'")
    }

    fn number(&mut self) -> f64 {
        let text = self.0.trim_start();
        let numbers = (1..=text.len().min(40)).rev().filter_map(|end| Some((text.get(..end)?.parse().ok()?, end)));
        let (number, end) = { numbers }.next().unwrap();
        self.0 = &text[end..];
        number
    }
}
