//! Runs compiled code for one character in `f64`. It is slow, and is for what the usual way cannot do: numbers beyond
//! `f32` on the way to a result, unknown inputs, and telling which branches were taken.

use crate::{
    compile::{Code, Input, Limits, Op, Operand, TINY},
    graph::{
        Curve,
        formula::{Binary, Unary},
    },
};

/// An input that cannot be read. Nothing else is ever NaN.
pub(crate) const UNKNOWN: f32 = f32::NAN;
const LARGEST: f64 = 1e300;

/// `None` if the result is unknown. `branch` is given a number at each kink or jump in the code, which says on which side
/// of it the inputs lie.
pub(crate) fn evaluate(code: &Code, mut read: impl FnMut(Input) -> f32, mut branch: impl FnMut(f64)) -> Option<f32> {
    let (mut value, mut saved) = (0.0, Vec::new());
    let take = |saved: &mut Vec<f64>| saved.pop().expect("code takes only what it set aside");
    let mut load = |operand: Operand| match operand {
        Operand::Number(number) => f64::from(number),
        Operand::Input(input) => f64::from(read(input)),
    };
    for op in &code.ops {
        value = match op {
            Op::Load(operand) => load(*operand),
            Op::Save => {
                saved.push(value);
                value
            }
            Op::Unary(operator) => {
                let result = unary(*operator, value);
                match operator {
                    Unary::Floor | Unary::Ceil | Unary::Round | Unary::Not => branch(result),
                    Unary::Abs | Unary::Sign | Unary::Sqrt | Unary::Ln => branch(truth(value > 0.0)),
                    Unary::Negate | Unary::Exp | Unary::Sin | Unary::Cos | Unary::Tan | Unary::Atan => {}
                }
                result
            }
            Op::Binary(operator, operand) => branching(*operator, value, load(*operand), &mut branch),
            Op::Combine(operator) => branching(*operator, take(&mut saved), value, &mut branch),
            Op::Select => match (take(&mut saved), take(&mut saved)) {
                (then, condition) if condition.is_nan() && then != value => condition,
                (_, 0.0) => value,
                (then, _) => then,
            },
            Op::Table(_) | Op::Curve(_) if value.is_nan() => value,
            Op::Table(entries) => entries.get(value as usize).map_or(0.0, |entry| (*entry).into()),
            Op::Curve(curve) => {
                if let Curve::Points(points) = curve {
                    branch(points.partition_point(|point| point.0 <= value) as f64);
                }
                rounded(curve.apply(value))
            }
            Op::Fuzzy(fuzzy) => {
                let inputs = Vec::from_iter(fuzzy.inputs.iter().map(|input| load(Operand::Input(*input)) as f32));
                crate::runtime::eval::fuzzy::infer(fuzzy, |input| inputs[input]).into()
            }
            Op::AddWeighted(input, weight) => rounded(value + f64::from(*weight) * load(Operand::Input(*input))),
            Op::Gain(input, slope) => {
                let factor = (1.0 + f64::from(*slope) * load(Operand::Input(*input))).max(0.0);
                rounded(value * factor).min(Limits::WIDEST.high.into())
            }
        };
    }
    (!value.is_nan()).then(|| code.limits.sanitize(value as f32))
}

fn branching(operator: Binary, left: f64, right: f64, branch: &mut impl FnMut(f64)) -> f64 {
    if !matches!(operator, Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide | Binary::Power) {
        branch(truth(left < right));
    }
    binary(operator, left, right)
}

fn truth(holds: bool) -> f64 {
    u8::from(holds).into()
}

/// Rounds as `f32` does wherever that can hold the number, so that `floor(0.7 * 10)` is 7 here too.
fn rounded(number: f64) -> f64 {
    match number.abs() {
        size if size.is_nan() || size < 1.0 / LARGEST => 0.0,
        size if (TINY..=1.0 / TINY).contains(&(size as f32)) => (number as f32).into(),
        _ => number.clamp(-LARGEST, LARGEST),
    }
}

/// Whatever has no answer, such as the root of a negative number, is 0.
pub(crate) fn unary(operator: Unary, x: f64) -> f64 {
    if x.is_nan() {
        return x;
    }
    rounded(match operator {
        Unary::Negate => -x,
        Unary::Not => truth(x == 0.0),
        Unary::Abs => x.abs(),
        Unary::Sign => truth(x > 0.0) - truth(x < 0.0),
        Unary::Floor => x.floor(),
        Unary::Ceil => x.ceil(),
        Unary::Round => x.round(),
        Unary::Sqrt => x.sqrt(),
        Unary::Exp => libm::exp(x),
        Unary::Ln if x > 0.0 => libm::log(x),
        Unary::Ln => 0.0,
        Unary::Sin => libm::sin(x),
        Unary::Cos => libm::cos(x),
        Unary::Tan => libm::tan(x),
        Unary::Atan => libm::atan(x),
    })
}

pub(crate) fn binary(operator: Binary, a: f64, b: f64) -> f64 {
    let is_true = |x: f64| x.abs() > 0.0;
    rounded(match operator {
        Binary::And | Binary::Multiply if a == 0.0 || b == 0.0 => 0.0,
        Binary::Or if is_true(a) || is_true(b) => 1.0,
        _ if a.is_nan() || b.is_nan() => return UNKNOWN.into(),
        Binary::And => 1.0,
        Binary::Or => 0.0,
        Binary::Add => a + b,
        Binary::Subtract => a - b,
        Binary::Multiply => a * b,
        Binary::Divide if b == 0.0 => 0.0,
        Binary::Divide => a / b,
        Binary::Power if a == 0.0 && b < 0.0 => 0.0,
        Binary::Power => libm::pow(a, b),
        Binary::Min => a.min(b),
        Binary::Max => a.max(b),
        Binary::Less => truth(a < b),
        Binary::AtMost => truth(a <= b),
        Binary::Greater => truth(a > b),
        Binary::AtLeast => truth(a >= b),
        Binary::Equal => truth(a == b),
        Binary::Unequal => truth(a != b),
    })
}
