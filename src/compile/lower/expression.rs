//! Lowers expressions and fuzzy rules to code.

use super::{CHECKED, Lowering, Moment};
use crate::{
    compile::{
        check::Expressions,
        code::{Code, FuzzyCode, Input, Limits, NO_STATE, Op, Operand, Whom, flush_tiny},
        plan::{ForeignRead, Part, Tag},
        subjects::SubjectName,
    },
    graph::{
        Body, Fuzzy, NodeKind,
        formula::{self, Binary, Expr, Name},
        spell_in_formula,
    },
};
use xxhash_rust::xxh3::xxh3_64;

impl Lowering<'_> {
    pub(super) fn detail(&self, name: &str) -> u32 {
        self.plan.details.position(name).expect("details were checked") as u32
    }

    pub(super) fn whom(&mut self, name: &str, moment: Moment) -> Whom {
        match self.subjects.resolve(name).expect(CHECKED) {
            SubjectName::Target if matches!(moment, Moment::Score(_)) => Whom::Other,
            SubjectName::Actor => Whom::Actor,
            SubjectName::Target => Whom::Target,
            SubjectName::Other => Whom::Other,
            SubjectName::Me => Whom::Me,
            SubjectName::Detail(index, _) => Whom::Detail(index),
            SubjectName::Named(index) => Whom::Named(index),
            SubjectName::It => moment.subject().expect(CHECKED),
            SubjectName::Teller => Whom::Teller,
            SubjectName::Record(subject) => Whom::Record(subject),
            SubjectName::All => Whom::All,
            SubjectName::Pick(position) => {
                self.plan.reads_far |= matches!(moment, Moment::Tick | Moment::Toward);
                Whom::Picked(self.plan.nodes[position].choice().expect(CHECKED))
            }
        }
    }

    /// A node's own value.
    fn own(&self, name: &str) -> Input {
        let node = self.node(name);
        match node.appraisal() {
            // A Stimulus has no part yet.
            _ if node.kind == NodeKind::Stimulus => Input::Intensity(self.position(name).into()),
            Some(index) => Input::Appraised(index),
            None => Input::Own(node.slot),
        }
    }

    /// `Name[whom]`. A node that is the same toward everyone gives its own value.
    pub(super) fn toward(&self, name: &str, whom: Whom) -> Input {
        match (self.node(name).relation(), self.plan.toward_of[self.position(name)]) {
            (Some(relation), _) => Input::Feeling(relation, whom),
            (_, Some(index)) => Input::Toward(index, whom),
            (None, None) => self.own(name),
        }
    }

    /// A bare name where there is a subject. A Memory and a Label stay the character's own.
    pub(super) fn bare(&self, name: &str, whom: Whom) -> Input {
        match (self.node(name).part, self.toward(name, whom)) {
            (Part::Memory(_) | Part::Label(_), _) => self.own(name),
            (_, Input::Toward(index, _)) => Input::Inlined(index, whom),
            (_, input) => input,
        }
    }

    fn bare_at(&self, name: &str, moment: Moment) -> Input {
        if let Moment::Appraisal(Whom::Detail(list)) = moment
            && let Some(copy) = self.listed_copies.get(&(self.position(name), list))
        {
            return Input::Appraised(*copy);
        }
        moment.subject().map_or_else(|| self.own(name), |whom| self.bare(name, whom))
    }

    /// What an edge carries in an event: toward the other party from a Sentiment or a Formula about someone.
    pub(super) fn carried_in_event(&self, name: &str) -> Input {
        let node = self.node(name);
        if node.is_about_someone || node.sentiment().is_some() {
            self.toward(name, Whom::Other)
        } else {
            self.own(name)
        }
    }

    fn read(&mut self, name: &Name, moment: Moment) -> Operand {
        if moment == Moment::Merge {
            return Operand::Input(if name.word.text == "old" { Input::Old } else { Input::New });
        }
        if let Some(input) = self.subjects.builtin(name) {
            return self.term(name.to_string(), input);
        }
        let (text, node) = (&name.word.text, self.node(&name.word.text));
        let whose = name.owner.as_ref().map(|owner| self.whom(&owner.text, moment));
        let about = name.about.as_ref().map(|about| match node.memory() {
            Some(_) if about.text == "stimulus" => Whom::SameStimulus,
            _ => self.whom(&about.text, moment),
        });
        let whose = whose.filter(|whose| *whose != Whom::Me && (*whose, moment) != (Whom::Actor, Moment::Condition));
        let what = match (about, whose, node.choice()) {
            (Some(Whom::All), ..) => self.own(text),
            (Some(whom), _, Some(choice)) => Input::Chosen(choice, whom),
            (Some(whom), _, None) => match self.toward(text, whom) {
                // It is the same toward everyone, but still 0 toward one who is missing.
                Input::Own(slot) => {
                    let code = Code { ops: vec![Self::load(slot)], limits: Limits::WIDEST };
                    Input::Toward(self.add_toward(self.position(text), super::TowardRule::Code(code)), whom)
                }
                input => input,
            },
            (None, None, _) => self.bare_at(text, moment),
            (None, Some(Whom::Actor), _) => self.bare(text, Whom::Target),
            (None, Some(Whom::Target), _) => self.bare(text, Whom::Actor),
            (None, Some(_), _) => self.bare(text, Whom::Me),
        };
        let input = whose.map_or(what, |whose| {
            let is_state = node.kind.has_states() && !matches!(what, Input::Chosen(..));
            let read = ForeignRead { whose, what, blank: if is_state { NO_STATE } else { 0.0 } };
            if matches!(moment, Moment::Tick | Moment::Toward) {
                self.public_reads.push(read);
            }
            // Options mostly repeat their neighbours' reads, and equal inputs are read once.
            let recent = self.plan.foreign.iter().rev().take(64).position(|known| *known == read);
            self.plan.foreign.extend(recent.is_none().then_some(read));
            Input::Foreign((self.plan.foreign.len() - 1 - recent.unwrap_or(0)) as u32)
        });
        self.term(name.to_string(), input)
    }

    /// Notes how an input is spelled, for the debugger.
    fn term(&mut self, text: String, input: Input) -> Operand {
        if self.terms.iter().all(|(known, _)| *known != text) {
            self.terms.push((text, input));
        }
        Operand::Input(input)
    }

    fn expression(&mut self, expr: &Expr, moment: Moment) -> Vec<Op> {
        let mut ops = Vec::new();
        self.terms.clear();
        self.lookups.clear();
        self.emit(expr, moment, &mut ops);
        ops
    }

    /// The code of a Formula with its Rest edges, or of a Fuzzy node.
    pub(super) fn computed(&mut self, position: usize, expressions: &Expressions, moment: Moment) -> Code {
        let ((name, node), placed) = (self.declared(position), self.plan.nodes[position]);
        self.seed_draws(name);
        let mut ops = match &node.body {
            Body::Fuzzy(fuzzy) => self.fuzzy(fuzzy, moment),
            _ => self.expression(&expressions[position][0], moment),
        };
        let links = self.rests(name);
        if !links.is_empty() && matches!(moment, Moment::Tick | Moment::Toward) {
            let base = Code { ops: ops.clone(), limits: Limits::WIDEST };
            self.weighted_sum_of(position, &links).base[usize::from(moment == Moment::Toward)] = Some(base);
        }
        let carried = |this: &Self, name: &str| match this.node(name).memory() {
            Some(_) if placed.is_about_someone => this.toward(name, Whom::Other),
            _ => this.bare_at(name, moment),
        };
        self.add_weighted(&mut ops, &links, |name| carried(self, name));
        links.iter().for_each(|link| _ = self.term(spell_in_formula(link.from), carried(self, link.from)));
        Code { ops, limits: placed.limits }
    }

    /// The code of a formula that a world runs, and that has no limits of its own.
    pub(super) fn code(&mut self, expr: &Expr, moment: Moment) -> Code {
        let code = Code { ops: self.expression(expr, moment), limits: Limits::WIDEST };
        self.check_calls(&code);
        code
    }

    pub(super) fn code_of_text(&mut self, text: &str, moment: Moment) -> Code {
        self.code(&formula::parse(text).expect("formulas were checked"), moment)
    }

    /// Each `random()` is known by where it stands, so that a patch elsewhere does not change its draws.
    pub(super) fn seed_draws(&mut self, place: &str) {
        self.draws = xxh3_64(place.as_bytes());
    }

    fn fuzzy(&mut self, fuzzy: &Fuzzy, moment: Moment) -> Vec<Op> {
        self.terms.clear();
        let inputs: Vec<Input> = fuzzy.inputs.names().map(|name| self.bare_at(name, moment)).collect();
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

    fn operand(&mut self, expr: &Expr, moment: Moment) -> Option<Operand> {
        Some(match expr {
            Expr::Number(number) => Operand::Number(flush_tiny(*number)),
            Expr::Read(name) => self.read(name, moment),
            Expr::Detail(word) => self.term(format!("event.{}", word.text), Input::Number(self.detail(&word.text))),
            Expr::Party(question, word) => {
                let input = Input::Party(*question, self.whom(&word.text, moment));
                self.term(format!("{}({word})", format!("{question:?}").to_lowercase()), input)
            }
            Expr::Tagged(word, tag) => {
                let input = Input::Tagged(self.whom(&word.text, moment), self.plan.tested_tags.len() as u32);
                self.plan.tested_tags.push(Tag::new(&tag.text));
                self.term(format!("tagged({word}, '{}')", tag.text), input)
            }
            Expr::Same([first, second]) => {
                let input = Input::Same(self.whom(&first.text, moment), self.whom(&second.text, moment));
                self.term(format!("same({first}, {second})"), input)
            }
            Expr::Random(_) => {
                self.draws = self.draws.wrapping_add(1);
                let input = Input::Random(self.draws as u32);
                self.terms.push(("random()".into(), input));
                Operand::Input(input)
            }
            _ => return None,
        })
    }

    fn emit(&mut self, expr: &Expr, moment: Moment, ops: &mut Vec<Op>) {
        match expr {
            Expr::Table { label, arms, otherwise } if self.subjects.is_record(label) => {
                for (kind, number) in arms {
                    let test = self
                        .term(format!("record is '{}'", kind.text), Input::RecordIs(self.position(&kind.text).into()));
                    ops.extend([Op::Load(test), Op::Save, Op::Load(Operand::Number(*number)), Op::Save]);
                }
                ops.push(Op::Load(Operand::Number(*otherwise)));
                ops.extend(arms.iter().map(|_| Op::Select));
            }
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
                let spelled = label.to_string();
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
                        // A condition's inputs may be unknown, which only a plain product passes on.
                        if moment != Moment::Condition {
                            fuse_weighted_term(ops);
                        }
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

/// Makes one operation of a closing `+ 0.4 * x`. Such a weight times a column can be neither tiny nor huge.
fn fuse_weighted_term(ops: &mut Vec<Op>) {
    use {Binary::*, Operand::Number};
    if let [.., Op::Save, Op::Load(Number(weight)), Op::Binary(Multiply, Operand::Input(input)), Op::Combine(sign)] =
        ops[..]
        && matches!((input, sign), (Input::Own(_), Add | Subtract))
        && (1e-9..=1e9).contains(&weight.abs())
    {
        ops.truncate(ops.len() - 4);
        ops.push(Op::AddWeighted(input, if sign == Add { weight } else { -weight }));
    }
}
