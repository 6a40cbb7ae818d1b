//! Lays out the scores of options as a sheet, so that they are worked out for many characters and subjects at once.

use super::{events::minds_read, fetching};
use crate::{
    compile::{
        code::{Input, Slot, Whom},
        index::Relation,
        plan::{
            BidPool, ChoicePlan, Computed, ForeignRead, MindsRead, OptionPlan, Plan, ScoreReads, Sheet, SubjectPool,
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
    let (mut sheet, mut columns) =
        (Sheet { columns: pool.options.len() as u32, ..Sheet::default() }, FxHashMap::default());
    for (option, score) in pool.options.iter().zip(0..) {
        let code = choice.options[*option as usize].score.with_inputs(|input| {
            // Each option draws its own numbers.
            let key = (input, matches!(input, Input::Random(_)).then_some(*option));
            Input::Own(Slot::Hot(
                *columns.entry(key).or_insert_with(|| add_column(&mut sheet, input, *option, pool, plan)),
            ))
        });
        sheet.scores.push(Computed { slot: Slot::Hot(score), code, routine: None });
    }
    sheet.feelings.sort_unstable();
    sheet
}

fn add_column(sheet: &mut Sheet, input: Input, option: u32, pool: &BidPool, plan: &Plan) -> u32 {
    let (column, has_subjects) = (sheet.columns, pool.subjects != SubjectPool::Nobody);
    sheet.columns += 1;
    match input {
        Input::Own(slot) => sheet.own.push((slot, column)),
        Input::Party(Question::Near, Whom::Other) if has_subjects => sheet.nearness = Some(column),
        Input::Feeling(Relation::Sentiment(index), Whom::Other)
            if has_subjects && plan.sentiments[index].rest.is_none() =>
        {
            sheet.feelings.push((index, column))
        }
        Input::Foreign(index) if has_subjects => match plan.foreign[index as usize] {
            ForeignRead { whose: Whom::Other, what: Input::Own(slot), blank } => {
                sheet.theirs.push((slot, blank, column))
            }
            _ => sheet.others.push((input, option, column)),
        },
        _ => sheet.others.push((input, option, column)),
    }
    column
}
