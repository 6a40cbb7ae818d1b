//! Lays out the scores of options as a sheet, so that they are worked out for many characters and subjects at once.

use super::{events::minds_read, fetching};
use crate::{
    compile::{
        code::{Code, Input, Slot, Whom},
        index::Relation,
        plan::{
            BidPool, ChoicePlan, Computed, ForeignRead, MindsRead, OptionPlan, Plan, ScoreReads, Sheet, SubjectPool,
            TowardRule,
        },
    },
    graph::formula::Question,
};
use rustc_hash::FxHashMap;

pub(super) fn lay_out(plan: &mut Plan) {
    for index in plan.choices.indices() {
        let mut choice = std::mem::take(&mut plan.choices[index]);
        choice.options.iter_mut().for_each(|option| option.reads = read_at_commit(option, plan));
        for place in 0..choice.pools.len() {
            choice.pools[place].sheet = sheet(&choice.pools[place], &choice, plan);
        }
        choice.reads = score_reads(&choice, plan);
        choice.footprint = fetching::for_pick(&plan.nodes[choice.node], plan);
        plan.choices[index] = choice;
    }
}

fn score_reads(choice: &ChoicePlan, plan: &Plan) -> ScoreReads {
    let mut reads = ScoreReads { picks: choice.yields_to.clone(), ..ScoreReads::default() };
    for pool in &choice.pools {
        reads.sums |= pool.recall.map_or(0, |memory| plan.memories[memory].sum.bit());
        match pool.subjects {
            SubjectPool::Nobody => {}
            SubjectPool::Near => reads.has_near = true,
            SubjectPool::Known(relation) | SubjectPool::Remembered(relation) | SubjectPool::Everyone(relation) => {
                reads.known |= plan.sum(relation).bit()
            }
            SubjectPool::Picked(other) => reads.pools_picked.push(other),
        }
    }
    for input in choice.options.iter().flat_map(|option| option.score.inputs()) {
        match input {
            Input::Own(slot) => reads.own.push(slot),
            Input::Feeling(relation, _) => reads.sums |= plan.sum(relation).bit(),
            Input::Chosen(other, _) => reads.picks.push(other),
            _ => reads.has_others |= matches!(input, Input::Foreign(_)),
        }
    }
    reads.sums |= reads.known;
    reads.picks.extend(&reads.pools_picked);
    reads.picks.sort_unstable();
    reads.picks.dedup();
    reads.own.sort_unstable();
    reads.own.dedup();
    reads
}

fn read_at_commit(option: &OptionPlan, plan: &Plan) -> MindsRead {
    let stimulus = option.perform.and_then(|node| plan.nodes[node].stimulus()).map(|index| &plan.stimuli[index]);
    let conditions = stimulus.filter(|it| !it.conditions.is_empty()).map(|it| it.reads);
    let given = minds_read(option.numbers_given.iter().flat_map(|(_, code)| code.inputs()), plan);
    let has_own = option.recall.is_some() || !option.subjects_given.is_empty();
    given.max(conditions.unwrap_or_default()).max(if has_own { MindsRead::Parties } else { MindsRead::Nobody })
}

fn sheet(pool: &BidPool, choice: &ChoicePlan, plan: &Plan) -> Sheet {
    // The first columns hold the scores.
    let sheet = Sheet { columns: pool.options.len() as u32, ..Sheet::default() };
    let has_subjects = pool.subjects != SubjectPool::Nobody;
    let mut layout = Layout { sheet, columns: FxHashMap::default(), has_subjects, plan };
    for (option, score) in pool.options.iter().zip(0..) {
        layout.compute(score, &choice.options[*option as usize].score, *option);
    }
    layout.sheet.feelings.sort_unstable();
    layout.sheet
}

struct Layout<'a> {
    sheet: Sheet,
    /// By input, and by option too for a random number, since each option draws its own.
    columns: FxHashMap<(Input, Option<u32>), u32>,
    has_subjects: bool,
    plan: &'a Plan,
}

impl Layout<'_> {
    /// Has some code worked out into a column, after all that it reads.
    fn compute(&mut self, column: u32, code: &Code, option: u32) {
        let code = code.with_inputs(|input| Input::Own(Slot::Hot(self.column(input, option))));
        self.sheet.scores.push(Computed { slot: Slot::Hot(column), code, routine: None });
    }

    fn column(&mut self, input: Input, option: u32) -> u32 {
        let key = (input, matches!(input, Input::Random(_)).then_some(option));
        if let Some(column) = self.columns.get(&key) {
            return *column;
        }
        let (column, plan, sheet) = (self.sheet.columns, self.plan, &mut self.sheet);
        sheet.columns += 1;
        self.columns.insert(key, column);
        match input {
            Input::Own(slot) => sheet.own.push((slot, column)),
            _ if !self.has_subjects => sheet.others.push((input, option, column)),
            Input::Party(Question::Near, Whom::Other) => sheet.nearness = Some(column),
            Input::Feeling(Relation::Sentiment(index), Whom::Other) if plan.sentiments[index].rest.is_none() => {
                sheet.feelings.push((index, column))
            }
            Input::Toward(index, Whom::Other) | Input::Inlined(index, Whom::Other) => match &plan.toward[index].rule {
                TowardRule::Code(code) if code.inputs().all(reads_alike) => self.compute(column, code, option),
                _ => sheet.others.push((input, option, column)),
            },
            Input::Foreign(index) => match plan.foreign[index as usize] {
                ForeignRead { whose: Whom::Other, what: Input::Own(slot), blank } => {
                    sheet.theirs.push((slot, blank, column))
                }
                _ => sheet.others.push((input, option, column)),
            },
            _ => sheet.others.push((input, option, column)),
        }
        column
    }
}

/// Whether a sheet reads an input as a node does. A score sees other minds as they are, and a node as they were.
fn reads_alike(input: Input) -> bool {
    !matches!(input, Input::Foreign(_) | Input::Own(Slot::Tiled(_)))
}
