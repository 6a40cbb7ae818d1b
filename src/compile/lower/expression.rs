//! Lowers expressions and fuzzy rules to code.

use super::{CHECKED, Lowering, Moment};
use crate::{
    compile::{
        code::{Code, FuzzyCode, Input, Op, Operand, Whom, flush_tiny},
        index::Relation,
        plan::{AppraisalPlan, NodePlan, Part},
    },
    graph::{
        Fuzzy, NodeKind, Role,
        formula::{Expr, Name, Owner},
        spell_in_formula,
    },
};

impl Lowering<'_> {
    pub(super) fn detail(&self, name: &str) -> u32 {
        self.plan.details.position(name).expect("details were checked") as u32
    }

    pub(super) fn whom(&self, name: &str) -> Whom {
        match name {
            "actor" => Whom::Actor,
            "target" => Whom::Target,
            "other" => Whom::Other,
            "self" => Whom::Me,
            "stimulus" => Whom::SameStimulus,
            _ => Whom::Detail(self.detail(name)),
        }
    }

    /// During an event a Sentiment gives the feeling toward the other party, and otherwise its sum.
    pub(super) fn input(&self, name: &str, in_event: bool) -> Input {
        let node = self.node(name);
        match node.part {
            // A Stimulus has no part yet.
            _ if node.kind == NodeKind::Stimulus => Input::Intensity(self.position(name).into()),
            Part::Sentiment(index) if in_event => Input::Feeling(Relation::Sentiment(index), Whom::Other),
            Part::Appraisal(index) => Input::Appraised(index),
            Part::Plain
            | Part::Dynamic(_)
            | Part::Sentiment(_)
            | Part::Memory(_)
            | Part::Label(_)
            | Part::Choice(_)
            | Part::Stimulus(_) => Input::Own(node.slot),
        }
    }

    fn read(&mut self, name: &Name, moment: Moment) -> Operand {
        if moment == Moment::Merge {
            return Operand::Input(if name.word.text == "old" { Input::Old } else { Input::New });
        }
        let node = self.node(&name.word.text);
        let own = match &name.about {
            Some(about) => match node.choice() {
                Some(choice) => Input::Chosen(choice, self.whom(&about.text)),
                None => Input::Feeling(node.relation().expect(CHECKED), self.whom(&about.text)),
            },
            None if name.owner != Owner::Own && node.kind.has_states() => Input::TargetState(node.slot),
            None => self.input(&name.word.text, moment != Moment::Tick),
        };
        let input = match (name.owner, moment, own) {
            (Owner::Own, ..) => own,
            (_, Moment::Condition, Input::Feeling(sentiment, _)) => Input::TargetFeeling(sentiment),
            (_, Moment::Condition, Input::TargetState(_)) => own,
            (_, Moment::Condition, _) => Input::Target(node.slot),
            (owner, ..) => {
                self.plan.foreign.push((if owner == Owner::Actor { Role::Actor } else { Role::Target }, own));
                Input::Foreign(self.plan.foreign.len() as u32 - 1)
            }
        };
        let owner = name.owner.prefix();
        let about = name.about.as_ref().map_or(String::new(), |about| format!("[{}]", about.text));
        self.term(format!("{owner}{}{about}", spell_in_formula(&name.word.text)), input)
    }

    /// Notes how an input is spelled, for the debugger.
    fn term(&mut self, text: String, input: Input) -> Operand {
        if self.terms.iter().all(|(known, _)| *known != text) {
            self.terms.push((text, input));
        }
        Operand::Input(input)
    }

    pub(super) fn expression(&mut self, expr: &Expr, moment: Moment) -> Vec<Op> {
        let mut ops = Vec::new();
        self.terms.clear();
        self.lookups.clear();
        self.emit(expr, moment, &mut ops);
        ops
    }

    pub(super) fn fuzzy(&mut self, fuzzy: &Fuzzy, moment: Moment) -> Vec<Op> {
        self.terms.clear();
        let inputs: Vec<Input> = fuzzy.inputs.names().map(|name| self.input(name, moment != Moment::Tick)).collect();
        fuzzy.inputs.names().zip(&inputs).for_each(|(name, input)| _ = self.term(spell_in_formula(name), *input));
        let clause =
            |(input, set): (&str, &String)| Some((fuzzy.inputs.position(input)?, *fuzzy.inputs.get(input)?.get(set)?));
        let rules = fuzzy
            .rules
            .iter()
            .filter_map(|rule| Some((rule.when.iter().filter_map(clause).collect(), fuzzy.sets.position(&rule.then)?)));
        let sets = fuzzy.sets.iter().map(|(_, set)| *set).collect();
        vec![Op::Fuzzy(Box::new(FuzzyCode { inputs, rules: rules.collect(), sets, range: fuzzy.range, by: fuzzy.by }))]
    }

    /// Makes the code that was just lowered an appraisal. Its column only shows the latest result.
    pub(super) fn appraisal(&mut self, position: usize, code: Code) {
        let lists = |input: Input| match input {
            Input::Feeling(_, whom) | Input::Party(_, whom) | Input::Chosen(_, whom) => self.lists(whom),
            Input::Appraised(index) => self.plan.appraisals[index].lists,
            _ => 0,
        };
        let lists = code.inputs().fold(0, |all, input| all | lists(input));
        let (slot, terms) = (self.cold_slot(), std::mem::take(&mut self.terms));
        let index = self.plan.appraisals.push(AppraisalPlan { node: position.into(), slot, code, lists, terms });
        self.plan.nodes[position] = NodePlan { slot, part: Part::Appraisal(index), ..self.plan.nodes[position] };
    }

    fn operand(&mut self, expr: &Expr, moment: Moment) -> Option<Operand> {
        Some(match expr {
            Expr::Number(number) => Operand::Number(flush_tiny(*number)),
            Expr::Read(name) => self.read(name, moment),
            Expr::Detail(word) => self.term(format!("event.{}", word.text), Input::Number(self.detail(&word.text))),
            Expr::Party(question, word) => self.term(
                format!("{}({})", format!("{question:?}").to_lowercase(), word.text),
                Input::Party(*question, self.whom(&word.text)),
            ),
            _ => return None,
        })
    }

    fn emit(&mut self, expr: &Expr, moment: Moment, ops: &mut Vec<Op>) {
        match expr {
            Expr::Table { label, arms, otherwise } => {
                ops.push(Op::Load(self.read(label, moment)));
                let node = self.node(&label.word.text);
                let entry = |state: &String| {
                    let arm = arms.iter().find(|(word, _)| word.text == *state);
                    arm.map_or(*otherwise, |(_, number)| *number)
                };
                let states = self.plan.states(&node);
                ops.push(Op::Table(match node.label() {
                    Some(index) => {
                        let cells = self.plan.labels[index].state_of_cell.iter();
                        cells.map(|state| entry(&states[*state as usize])).collect()
                    }
                    None => states.iter().map(entry).collect(),
                }));
                // A Label's column holds a cell, which would tell a reader nothing.
                let spelled = format!("{}{}", label.owner.prefix(), spell_in_formula(&label.word.text));
                self.terms.retain(|(text, _)| *text != spelled);
                let text = match (&arms[..], *otherwise) {
                    ([(state, 1.0)], 0.0) => format!("{spelled} is '{}'", state.text),
                    ([(state, 0.0)], 1.0) => format!("{spelled} is not '{}'", state.text),
                    _ => format!("table({spelled})"),
                };
                self.lookups.push((text, ops[ops.len() - 2..].to_vec()));
            }
            Expr::Unary(operator, inner) => {
                self.emit(inner, moment, ops);
                ops.push(Op::Unary(*operator));
            }
            Expr::Binary(operator, sides) => {
                self.emit(&sides[0], moment, ops);
                match self.operand(&sides[1], moment) {
                    Some(right) => ops.push(Op::Binary(*operator, right)),
                    None => {
                        ops.push(Op::Save);
                        self.emit(&sides[1], moment, ops);
                        ops.push(Op::Combine(*operator));
                    }
                }
            }
            Expr::If(parts) => {
                for (part, after) in parts.iter().zip([Op::Save, Op::Save, Op::Select]) {
                    self.emit(part, moment, ops);
                    ops.push(after);
                }
            }
            _ => ops.extend(self.operand(expr, moment).map(Op::Load)),
        }
    }
}
