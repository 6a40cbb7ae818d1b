//! Runs compiled code on `N` characters at once. One character and a whole block get the same bits.

use crate::{
    compile::{Code, Input, Limits, Op, Operand, TINY, flush_tiny},
    graph::{
        Curve,
        formula::{Binary, Unary},
    },
};

// Plain loops over a fixed length, inlined into the function that enables an instruction set, become vector code.
#[inline(always)]
fn each<const N: usize>(values: &mut [f32; N], mut change: impl FnMut(f32) -> f32) {
    for value in values {
        *value = change(*value);
    }
}

#[inline(always)]
fn pairs<const N: usize>(left: &mut [f32; N], right: &[f32; N], mut join: impl FnMut(f32, f32) -> f32) {
    for lane in 0..N {
        left[lane] = join(left[lane], right[lane]);
    }
}

#[inline(always)]
pub(crate) fn truth(holds: bool) -> f32 {
    if holds { 1.0 } else { 0.0 }
}

// `f32::max` may return either zero of two, and which one differs between CPUs.
#[inline(always)]
pub(crate) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// Room for the values that code sets aside.
pub(crate) trait Stack<const N: usize>: std::ops::Deref<Target = [[f32; N]]> {
    fn push(&mut self, values: [f32; N]);
    fn pop(&mut self) -> Option<[f32; N]>;
    fn truncate(&mut self, length: usize);
}

/// For code that other code calls, and that so cannot borrow the caller's. It allocates only for a very deep formula.
pub(crate) type LocalStack = smallvec::SmallVec<[[f32; 1]; 32]>;

macro_rules! stack {
    ($lanes:tt) => {
        #[inline(always)]
        fn push(&mut self, values: [f32; $lanes]) {
            Self::push(self, values);
        }

        #[inline(always)]
        fn pop(&mut self) -> Option<[f32; $lanes]> {
            Self::pop(self)
        }

        #[inline(always)]
        fn truncate(&mut self, length: usize) {
            Self::truncate(self, length);
        }
    };
}

impl<const N: usize> Stack<N> for Vec<[f32; N]> {
    stack!(N);
}

impl Stack<1> for LocalStack {
    stack!(1);
}

/// A vector that straddles two cache lines is slow to read back.
#[repr(align(64))]
struct Aligned<T>(T);

/// A larger product could overflow in a sum.
const HUGE: f32 = 1.0 / TINY;

/// Whether any lane has left the numbers that `f32` works with.
#[derive(Clone, Copy, Default)]
struct Escapes {
    above: bool,
    /// By a power. Products of fading values do that all the time, and are just flushed.
    below: bool,
}

impl Escapes {
    #[inline(always)]
    fn matter_in(self, code: &Code) -> bool {
        let magnifies = |op: &Op| {
            matches!(
                op,
                Op::Unary(Unary::Ln) | Op::Combine(Binary::Divide) | Op::Binary(Binary::Divide, Operand::Input(_))
            )
        };
        self.above || self.below && code.ops.iter().any(magnifies)
    }

    #[inline(always)]
    fn product(&mut self, result: f32) -> f32 {
        self.above |= result.abs() > HUGE;
        flush_tiny(result)
    }

    #[inline(always)]
    fn power(&mut self, base: f32, result: f32) -> f32 {
        self.below |= base != 0.0 && result.abs() < TINY;
        self.product(result)
    }
}

/// `saved` is room for values set aside; it is left as it was found.
#[inline(always)]
pub(crate) fn evaluate<const N: usize>(
    code: &Code,
    saved: &mut impl Stack<N>,
    mut read: impl FnMut(Input) -> [f32; N],
) -> [f32; N] {
    let (Aligned(value), mut escapes) = (&mut Aligned([0.0; N]), Escapes::default());
    run(code, value, saved, &mut escapes, &mut read);
    if escapes.matter_in(code) {
        let first = saved.len();
        for input in code.inputs() {
            saved.push(read(input));
        }
        *value = redo_escaped(code, &saved[first..]);
        saved.truncate(first);
    }
    *value
}

/// Works each lane out alone, and in `f64` if it escapes, so that no lane's result depends on its neighbours.
#[cold]
#[inline(never)]
fn redo_escaped<const N: usize>(code: &Code, inputs: &[[f32; N]]) -> [f32; N] {
    std::array::from_fn(|lane| redo_one(code, &mut (0..).map(|read| inputs[read % inputs.len()][lane])))
}

/// `inputs` gives what the code reads, in order, over and over.
fn redo_one(code: &Code, inputs: &mut dyn Iterator<Item = f32>) -> f32 {
    let (mut value, mut escapes, mut read) = ([0.0], Escapes::default(), |_| inputs.next().unwrap_or(0.0));
    run(code, &mut value, &mut Vec::new(), &mut escapes, &mut |input| [read(input)]);
    if escapes.matter_in(code) {
        crate::runtime::eval::double_precision::evaluate(code, read, |_| {}).unwrap_or(0.0)
    } else {
        value[0]
    }
}

#[inline(always)]
fn run<const N: usize>(
    code: &Code,
    value: &mut [f32; N],
    saved: &mut impl Stack<N>,
    escapes: &mut Escapes,
    read: &mut impl FnMut(Input) -> [f32; N],
) {
    for op in &code.ops {
        match op {
            Op::Load(Operand::Number(number)) => *value = [*number; N],
            Op::Load(Operand::Input(input)) => *value = read(*input),
            Op::Save => saved.push(*value),
            Op::Unary(operator) => unary(*operator, value, escapes),
            Op::Binary(..) | Op::Combine(_) => {
                let (operator, right) = match op {
                    Op::Binary(operator, Operand::Number(number)) => (operator, [*number; N]),
                    Op::Binary(operator, Operand::Input(input)) => (operator, read(*input)),
                    Op::Combine(operator) => (operator, std::mem::replace(value, take(saved))),
                    _ => unreachable!(),
                };
                binary(*operator, value, &right, escapes);
            }
            Op::Select => {
                let (then, condition) = (take(saved), take(saved));
                for lane in 0..N {
                    value[lane] = if condition[lane] != 0.0 { then[lane] } else { value[lane] };
                }
            }
            Op::Table(entries) => each(value, |cell| entries.get(cell as usize).copied().unwrap_or(0.0)),
            Op::Curve(curve) => bend(curve, value, escapes),
            Op::Fuzzy(fuzzy) => {
                let first = saved.len();
                fuzzy.inputs.iter().for_each(|input| saved.push(read(*input)));
                for (lane, value) in value.iter_mut().enumerate() {
                    let mut inputs = [0.0; crate::limits::FUZZY_SETS];
                    inputs.iter_mut().zip(&saved[first..]).for_each(|(input, lanes)| *input = lanes[lane]);
                    *value = crate::runtime::eval::fuzzy::infer(fuzzy, &inputs);
                }
                saved.truncate(first);
            }
            Op::AddWeighted(input, weight) => pairs(value, &read(*input), |sum, x| sum + weight * x),
            Op::Gain(input, slope) => {
                pairs(value, &read(*input), |gain, x| {
                    smaller(gain * larger(1.0 + slope * x, 0.0), Limits::WIDEST.high)
                });
            }
        }
    }
    let limits = code.limits;
    each(value, |x| limits.sanitize(x));
}

#[inline(always)]
fn take<const N: usize>(saved: &mut impl Stack<N>) -> [f32; N] {
    saved.pop().expect("code takes only what it set aside")
}

/// [`Curve::apply`], without the branches that would keep it from becoming vector code.
#[inline(always)]
fn bend<const N: usize>(curve: &Curve, value: &mut [f32; N], escapes: &mut Escapes) {
    // Numbers are narrowed outside the loops, or each lane would load them again.
    let along = |x: f32, start: f32, width: f32| smaller(larger((x - start) / width, 0.0), 1.0);
    match curve {
        Curve::Threshold(level) => {
            let level = *level as f32;
            each(value, |x| if x >= level { x } else { 0.0 })
        }
        Curve::Power(2.0) => each(value, |x| escapes.product(x * x.abs())),
        Curve::Power(_) => each(value, |x| escapes.product(curve.apply(x.into()) as f32)),
        Curve::SCurve(start, end) => {
            let (start, width) = (*start as f32, (end - start) as f32);
            each(value, |x| {
                let along = along(x, start, width);
                along * along * (3.0 - 2.0 * along)
            })
        }
        Curve::Points(points) => {
            let xs = std::mem::replace(value, [points[0].1 as f32; N]);
            for [(x0, y0), (x1, y1)] in points.array_windows() {
                let (left, width, start, rise) = (*x0 as f32, (x1 - x0) as f32, *y0 as f32, (y1 - y0) as f32);
                pairs(value, &xs, |y, x| if x >= left { start + rise * along(x, left, width) } else { y });
            }
        }
    }
}

/// Whatever has no answer, such as the root of a negative number, is 0.
#[inline(always)]
fn unary<const N: usize>(operator: Unary, value: &mut [f32; N], escapes: &mut Escapes) {
    match operator {
        Unary::Negate => each(value, |x| -x),
        Unary::Not => each(value, |x| truth(x == 0.0)),
        Unary::Abs => each(value, f32::abs),
        Unary::Sign => each(value, |x| truth(x > 0.0) - truth(x < 0.0)),
        Unary::Floor => each(value, f32::floor),
        Unary::Ceil => each(value, f32::ceil),
        Unary::Round => each(value, f32::round),
        Unary::Sqrt => each(value, |x| larger(x, 0.0).sqrt()),
        Unary::Exp => each(value, |x| escapes.power(1.0, libm::expf(x))),
        Unary::Ln => each(value, |x| if x > 0.0 { libm::logf(x) } else { 0.0 }),
        Unary::Sin => each(value, libm::sinf),
        Unary::Cos => each(value, libm::cosf),
        Unary::Tan => each(value, libm::tanf),
        Unary::Atan => each(value, libm::atanf),
    }
}

#[inline(always)]
fn binary<const N: usize>(operator: Binary, left: &mut [f32; N], right: &[f32; N], escapes: &mut Escapes) {
    match operator {
        Binary::Add => pairs(left, right, |a, b| a + b),
        Binary::Subtract => pairs(left, right, |a, b| a - b),
        Binary::Multiply => pairs(left, right, |a, b| escapes.product(a * b)),
        Binary::Divide => pairs(left, right, |a, b| escapes.product(if b != 0.0 { a / b } else { 0.0 })),
        Binary::Power => pairs(left, right, |a, b| power(a, b, escapes)),
        Binary::Min => pairs(left, right, smaller),
        Binary::Max => pairs(left, right, larger),
        Binary::Less => pairs(left, right, |a, b| truth(a < b)),
        Binary::AtMost => pairs(left, right, |a, b| truth(a <= b)),
        Binary::Greater => pairs(left, right, |a, b| truth(a > b)),
        Binary::AtLeast => pairs(left, right, |a, b| truth(a >= b)),
        Binary::Equal => pairs(left, right, |a, b| truth(a == b)),
        Binary::Unequal => pairs(left, right, |a, b| truth(a != b)),
        Binary::And => pairs(left, right, |a, b| truth((a != 0.0) & (b != 0.0))),
        Binary::Or => pairs(left, right, |a, b| truth((a != 0.0) | (b != 0.0))),
    }
}

fn power(base: f32, exponent: f32, escapes: &mut Escapes) -> f32 {
    let result = if exponent == 2.0 { base * base } else { libm::powf(base, exponent) };
    if result.is_nan() || base == 0.0 && exponent < 0.0 { 0.0 } else { escapes.power(base, result) }
}
