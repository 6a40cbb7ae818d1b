//! Lowers a Choice. Options over the same subjects are grouped, so that each feeling is read once.

use super::{CHECKED, Lowering, Moment};
use crate::{
    compile::{
        code::{Code, Limits, Op, Operand},
        plan::{BidPool, ChoicePlan, MindsRead, OptionPlan, Part, Sheet, SubjectPool},
    },
    graph::{
        Choice, Detail, Picking,
        formula::{self, Expr},
    },
};
use std::collections::BTreeSet;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

impl<'a> Lowering<'a> {
    fn declared_choice(&self, position: usize) -> &'a Choice {
        self.declared(position).1.choice().expect("the position of a Choice")
    }

    /// Formulas need the states of a Choice before its own scores can be lowered.
    pub(super) fn place_choice(&mut self, position: usize) {
        let choice = self.declared_choice(position);
        self.plan.nodes[position].part = Part::Choice(self.plan.choices.next_idx());
        self.plan.defaults.push((position.into(), choice.options.len() as f32));
        self.plan.choices.push(ChoicePlan {
            node: position.into(),
            states: choice.states().into_iter().map(str::to_owned).collect(),
            lottery: match choice.by {
                Picking::Best => 1,
                Picking::Lottery(bids) => bids as usize,
            },
            salt: xxh3_64(self.declared(position).0.as_bytes()),
            every: choice.every,
            commitment: choice.commitment as f32,
            randomness: choice.randomness as f32,
            ..ChoicePlan::default()
        });
    }

    fn take_terms(&mut self) -> Vec<(String, Code)> {
        let plain = self.terms.drain(..).map(|(text, input)| (text, vec![Op::Load(Operand::Input(input))]));
        plain.chain(self.lookups.drain(..)).map(|(text, ops)| (text, Code { ops, limits: Limits::WIDEST })).collect()
    }

    pub(super) fn choice(&mut self, position: usize, scores: &[Expr]) {
        let (choice, index) = (self.declared_choice(position), self.plan.nodes[position].choice().expect(CHECKED));
        let salt = self.plan.choices[index].salt;
        for ((name, option), score) in choice.options.iter().zip(scores) {
            let pool = self.pool(&option.among);
            let moment = Moment::Score(pool != SubjectPool::Nobody);
            self.seed_draws(name);
            let (score, terms) = (self.code(score, moment), self.take_terms());
            let (mut subjects_given, mut numbers_given) = (Vec::new(), Vec::new());
            for (detail, text) in option.with.iter() {
                match (self.detail(detail), self.plan.details.get(detail)) {
                    (index, Some(Detail::Number(_))) => numbers_given.push((index, self.code_of_text(text, moment))),
                    (index, _) => subjects_given.push((index, self.whom(formula::unquoted(text), moment))),
                }
            }
            let recall = option.recall.as_deref().and_then(|memory| self.node(memory).memory());
            self.plan.retells |= option.retell;
            let lowered = OptionPlan {
                recall,
                retell: option.retell,
                score,
                terms,
                subjects_given,
                numbers_given,
                perform: option.perform.as_deref().map(|stimulus| self.position(stimulus).into()),
                witnessed: option.witnessed,
                lasts: option.lasts,
                cooldown: option.cooldown,
                max_in_a_row: option.max_in_a_row,
                exclusive: option.exclusive,
                reads: MindsRead::default(),
                salt: xxh3_64_with_seed(name.as_bytes(), salt),
            };
            let plan = &mut self.plan.choices[index];
            let group = plan
                .pools
                .iter()
                .position(|known| (known.subjects, known.recall) == (pool, recall))
                .unwrap_or_else(|| {
                    plan.pools.push(BidPool { subjects: pool, recall, options: Vec::new(), sheet: Sheet::default() });
                    plan.pools.len() - 1
                });
            plan.pools[group].options.push(plan.options.len() as u32);
            plan.options.push(lowered);
        }
        // Those that it yields to were lowered first, so each has its own superiors already.
        let direct = choice.yields_to.iter().filter_map(|name| self.node(name).choice());
        let superiors = direct.flat_map(|other| self.plan.choices[other].yields_to.iter().copied().chain([other]));
        for other in superiors.collect::<BTreeSet<_>>() {
            self.plan.choices[index].yields_to.push(other);
            self.plan.choices[other].overrules.push(index);
        }
    }
}
