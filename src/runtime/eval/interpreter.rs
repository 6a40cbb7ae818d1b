//! Runs compiled code on `N` characters at once. One character and a whole block get the same bits.

use crate::compile::{
    Code, Input, Op, Operand,
    arithmetic::{Escapes, bend, binary, each, gain, look_up, pairs, unary},
};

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
            Op::Table(entries) => look_up(entries, value),
            Op::Curve(curve) => bend(curve, value, escapes),
            Op::Fuzzy(fuzzy) => {
                let first = saved.len();
                fuzzy.inputs.iter().for_each(|input| saved.push(read(*input)));
                for (lane, value) in value.iter_mut().enumerate() {
                    *value = super::fuzzy::infer(fuzzy, |input| saved[first + input][lane]);
                }
                saved.truncate(first);
            }
            Op::AddWeighted(input, weight) => pairs(value, &read(*input), |sum, x| sum + weight * x),
            Op::Gain(input, slope) => pairs(value, &read(*input), |product, x| gain(product, x, *slope)),
        }
    }
    let limits = code.limits;
    each(value, |x| limits.sanitize(x));
}

#[inline(always)]
fn take<const N: usize>(saved: &mut impl Stack<N>) -> [f32; N] {
    saved.pop().expect("code takes only what it set aside")
}
