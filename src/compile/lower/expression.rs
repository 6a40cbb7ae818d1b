//! Lowers an expression to code.

use super::Lowering;
use crate::{
    compile::code::{Input, Op, Operand},
    graph::{
        NodeKind,
        formula::{Expr, Name},
    },
};

impl Lowering<'_> {
    /// During an event a Sentiment gives the feeling toward the other party, and otherwise its sum.
    pub(super) fn input(&self, name: &str, of_target: bool, in_event: bool) -> Input {
        let node = self.node(name);
        match (in_event && node.kind == NodeKind::Sentiment, of_target) {
            (true, true) => Input::TargetFeeling(node.index),
            (true, false) => Input::Feeling(node.index),
            (false, true) => Input::Target(node.slot),
            (false, false) => Input::Own(node.slot),
        }
    }

    pub(super) fn expression(&self, expr: &Expr, in_event: bool) -> Vec<Op> {
        let mut ops = Vec::new();
        self.emit(expr, in_event, &mut ops);
        ops
    }

    fn read(&self, name: &Name, in_event: bool) -> Operand {
        Operand::Input(self.input(&name.word.text, name.of_target, in_event))
    }

    fn emit(&self, expr: &Expr, in_event: bool, ops: &mut Vec<Op>) {
        match expr {
            Expr::Number(number) => ops.push(Op::Load(Operand::Number(*number))),
            Expr::Read(name) => ops.push(Op::Load(self.read(name, in_event))),
            Expr::Table { label, arms, otherwise } => {
                let plan = &self.plan.labels[self.node(&label.word.text).index as usize];
                let entry = |state: &u32| {
                    let arm = arms.iter().find(|(word, _)| word.text == plan.states[*state as usize]);
                    arm.map_or(*otherwise, |(_, number)| *number)
                };
                ops.extend([
                    Op::Load(self.read(label, in_event)),
                    Op::Table(plan.state_of_cell.iter().map(entry).collect()),
                ]);
            }
            Expr::Unary(operator, inner) => {
                self.emit(inner, in_event, ops);
                ops.push(Op::Unary(*operator));
            }
            Expr::Binary(operator, sides) => {
                self.emit(&sides[0], in_event, ops);
                match &sides[1] {
                    Expr::Number(number) => ops.push(Op::Binary(*operator, Operand::Number(*number))),
                    Expr::Read(name) => ops.push(Op::Binary(*operator, self.read(name, in_event))),
                    right => {
                        ops.push(Op::Save);
                        self.emit(right, in_event, ops);
                        ops.push(Op::Combine(*operator));
                    }
                }
            }
            Expr::If(parts) => {
                for (part, after) in parts.iter().zip([Op::Save, Op::Save, Op::Select]) {
                    self.emit(part, in_event, ops);
                    ops.push(after);
                }
            }
        }
    }
}
