//! Works a formula out. `None` stands for a value that is unknown, which only a condition meets.

use super::{
    Reference,
    syntax::{Expr, Question, Read},
};

/// What names mean in one kind of formula.
pub trait Scope {
    fn number(&self, read: Read) -> Option<f64>;

    /// The state of a Label or a Choice, which is `Some(None)` where all that is read counts as 0.
    fn state(&self, read: Read) -> Option<Option<&str>> {
        panic!("{} has no state here", read.name)
    }

    fn ask(&self, _: Question, subject: &str) -> Option<f64> {
        panic!("{subject} is nobody here")
    }

    fn random(&self, _position: usize) -> f64 {
        panic!("nothing is drawn here")
    }
}

impl Reference<'_> {
    pub(super) fn formula(&self, text: &str, scope: &dyn Scope) -> Option<f64> {
        let largest = f64::from(f32::MAX);
        self.evaluate(self.rules.formula(text), scope).map(|result| result.clamp(-largest, largest))
    }

    pub(super) fn is_true(&self, x: f64) -> bool {
        self.notes.against(x, 0.0, 1.0, "a truth value") != 0.0
    }

    fn evaluate(&self, expr: &Expr, scope: &dyn Scope) -> Option<f64> {
        match expr {
            Expr::Number(number) => Some(*number),
            Expr::Read(read) => scope.number(*read),
            Expr::Ask(question, subject) => scope.ask(*question, subject),
            Expr::Random(position) => Some(scope.random(*position)),
            Expr::Table(read, rows, otherwise) => Some(
                (scope.state(*read)?)
                    .map_or(0.0, |state| rows.iter().find(|row| row.0 == state).map_or(*otherwise, |row| row.1)),
            ),
            Expr::Call(function, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(|argument| self.evaluate(argument, scope)).collect();
                let truth = |x: Option<f64>| x.map(|x| self.is_true(x));
                match (*function, &arguments[..]) {
                    ("if", &[condition, a, b]) => [b, a][usize::from(truth(condition)?)],
                    ("and", &[a, b]) if [truth(a), truth(b)].contains(&Some(false)) => Some(0.0),
                    ("or", &[a, b]) if [truth(a), truth(b)].contains(&Some(true)) => Some(1.0),
                    ("*", &[Some(0.0), None] | &[None, Some(0.0)]) => Some(0.0),
                    _ => {
                        let result = self.call(function, &arguments.into_iter().collect::<Option<Vec<_>>>()?);
                        Some(if result.is_nan() { 0.0 } else { result.clamp(-1e300, 1e300) })
                    }
                }
            }
        }
    }

    fn call(&self, function: &str, arguments: &[f64]) -> f64 {
        let near = |x: f64, step: f64| self.notes.against(x, step, 1.0, "a step in a formula");
        let arguments = match (function, arguments) {
            ("<" | "<=" | ">" | ">=" | "==" | "!=", &[a, b]) => &[near(a, b), b][..],
            ("/", &[a, b]) => &[a, near(b, 0.0)],
            ("sign" | "ln", &[x]) => &[near(x, 0.0)],
            ("floor" | "ceil", &[x]) => &[near(x, x.round())],
            ("round", &[x]) => &[near(x, x.floor() + 0.5)],
            _ => arguments,
        };
        match (function, arguments) {
            ("/", &[_, 0.0]) | ("ln" | "sign", &[0.0]) => 0.0,
            ("^", &[0.0, power]) if power < 0.0 => 0.0,
            ("or", &[a, b]) => f64::from(a != 0.0 || b != 0.0),
            ("and", &[a, b]) => f64::from(a != 0.0 && b != 0.0),
            ("not", &[x]) => f64::from(!self.is_true(x)),
            ("<", &[a, b]) => f64::from(a < b),
            ("<=", &[a, b]) => f64::from(a <= b),
            (">", &[a, b]) => f64::from(a > b),
            (">=", &[a, b]) => f64::from(a >= b),
            ("==", &[a, b]) => f64::from(a == b),
            ("!=", &[a, b]) => f64::from(a != b),
            ("+", &[a, b]) => a + b,
            ("-", &[a, b]) => a - b,
            ("*", &[a, b]) => a * b,
            ("/", &[a, b]) => a / b,
            ("^", &[a, b]) => libm::pow(a, b),
            ("-", &[x]) => -x,
            ("min", all) => all.iter().copied().fold(f64::INFINITY, f64::min),
            ("max", all) => all.iter().copied().fold(f64::NEG_INFINITY, f64::max),
            ("clamp", &[x, low, high]) => x.max(low).min(high),
            ("abs", &[x]) => x.abs(),
            ("sign", &[x]) => x.signum(),
            ("floor", &[x]) => x.floor(),
            ("ceil", &[x]) => x.ceil(),
            ("round", &[x]) => x.round(),
            ("sqrt", &[x]) => x.sqrt(),
            ("exp", &[x]) => libm::exp(x),
            ("ln", &[x]) => libm::log(x),
            ("sin", &[x]) => libm::sin(x),
            ("cos", &[x]) => libm::cos(x),
            ("tan", &[x]) => libm::tan(x),
            ("atan", &[x]) => libm::atan(x),
            _ => panic!("there is no {function} of {} numbers", arguments.len()),
        }
    }
}
