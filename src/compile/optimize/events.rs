//! Specialises appraisals for each Stimulus and role, and finds what an event reads.

use super::{
    Budget, fetching,
    folding::{Folder, Value},
};
use crate::{
    compile::{
        code::{Code, Input, Slot, TILE, Whom},
        index::{AppraisalIndex, NodeIndex},
        plan::{MindsRead, Pass, Plan, SpecializedPass, StimulusPlan, TileSpan},
    },
    graph::{Role, formula::Question},
};
use rustc_hash::FxHashMap;

pub(super) fn specialize(plan: &mut Plan, folder: &mut Folder, budget: &mut Budget) {
    for node in plan.nodes.indices() {
        let Some(index) = plan.nodes[node].stimulus() else { continue };
        let mut stimulus = std::mem::take(&mut plan.stimuli[index]);
        for role in [Role::Target, Role::Actor, Role::Witness] {
            let mut passes = std::mem::take(&mut stimulus.passes[role as usize]);
            let results = passes.iter().flat_map(|pass| &pass.appraisals).map(|index| (*index, None)).collect();
            let mut part = Part { plan, node, stimulus: &stimulus, role, results };
            for pass in passes.iter_mut().filter(|pass| !pass.appraisals.is_empty()) {
                let appraisals = || pass.appraisals.iter().map(|index| &plan.appraisals[*index]);
                if appraisals().all(|it| it.total.is_none())
                    && budget.spend(appraisals().map(|it| it.code.ops.len()).sum())
                {
                    pass.specialized = part.specialize(pass, folder).map(Box::new);
                }
            }
            stimulus.footprints[role as usize] = fetching::for_role(role, &passes, plan);
            stimulus.passes[role as usize] = passes;
        }
        let appraised =
            stimulus.foreign.iter().chain(&stimulus.foreign_by_participant).map(|index| Input::Foreign(*index));
        let judged = if stimulus.conditions.is_empty() { MindsRead::Nobody } else { MindsRead::Parties };
        stimulus.reads =
            minds_read(stimulus.conditions.iter().flat_map(Code::inputs).chain(appraised), plan).max(judged);
        plan.stimuli[index] = stimulus;
    }
}

/// The other minds that some inputs are in.
pub(super) fn minds_read(inputs: impl Iterator<Item = Input>, plan: &Plan) -> MindsRead {
    let is_party = |whom| matches!(whom, Whom::Actor | Whom::Target | Whom::Other | Whom::Me);
    let read = |input| match input {
        Input::Foreign(index) => match plan.foreign[index as usize] {
            // Whom a name or a pick stands for is looked up in the mind of each participant.
            read if read.subjects().any(|whom| matches!(whom, Whom::Named(_) | Whom::Picked(_))) => MindsRead::Anyone,
            read if is_party(read.whose) => MindsRead::Parties,
            _ => MindsRead::Anyone,
        },
        _ => MindsRead::Nobody,
    };
    inputs.map(read).max().unwrap_or_default()
}

/// One role in an event whose actor is not its target.
struct Part<'a> {
    plan: &'a Plan,
    node: NodeIndex,
    stimulus: &'a StimulusPlan,
    role: Role,
    /// For each appraisal that it works out: its value, if that is a number or comes from the pass in hand.
    results: FxHashMap<AppraisalIndex, Option<Value>>,
}

impl Part<'_> {
    fn specialize(&mut self, pass: &Pass, folder: &mut Folder) -> Option<SpecializedPass> {
        let mut tiles = Vec::<TileSpan>::new();
        for index in &pass.appraisals {
            let appraisal = &self.plan.appraisals[*index];
            let value = folder.run(&appraisal.code, |folder, input| {
                self.known(input).unwrap_or_else(|| folder.read(input, appraisal.lists))
            });
            self.results.insert(*index, Some(folder.output(index.raw(), value, appraisal.code.limits)));
            let Slot::Tiled(place) = appraisal.slot else { unreachable!("appraisals are kept in tiles") };
            match tiles.last_mut() {
                Some(span)
                    if (span.first + span.count, span.place + span.count) == (index.raw(), place)
                        && place % TILE > 0 =>
                {
                    span.count += 1
                }
                _ => tiles.push(TileSpan { first: index.raw(), place, count: 1 }),
            }
        }
        let pushes = pass.pushes.iter().map(|index| {
            let push = &self.plan.pushes[*index];
            (*index, push.from.filter(|_| !push.merge.replaces()))
        });
        let pushes =
            pushes.filter(|(_, from)| from.is_none_or(|it| self.known(Input::Appraised(it)) != Some(Value::ZERO)));
        let pushes = pushes.collect();
        for index in &pass.appraisals {
            self.results.entry(*index).and_modify(|value| *value = value.filter(|value| value.number().is_some()));
        }
        Some(SpecializedPass { routine: folder.finish()?, tiles, pushes })
    }

    /// What an input is in every such event, or what the pass has worked out for it.
    fn known(&self, input: Input) -> Option<Value> {
        let lacks = |detail| self.stimulus.details.iter().all(|(given, _)| *given != detail);
        let truth = |holds: bool| Some(Value::of(u8::from(holds).into()));
        match input {
            Input::Appraised(index) => self.results.get(&index).copied().unwrap_or(Some(Value::ZERO)),
            Input::Intensity(node) if node != self.node => Some(Value::ZERO),
            Input::Party(Question::Am, Whom::Actor) => truth(self.role == Role::Actor),
            Input::Party(Question::Am, Whom::Target) => truth(self.role == Role::Target),
            Input::Party(Question::Am, Whom::Other) => truth(false),
            Input::Number(detail) | Input::Feeling(_, Whom::Detail(detail)) | Input::Party(_, Whom::Detail(detail)) => {
                lacks(detail).then_some(Value::ZERO)
            }
            _ => None,
        }
    }
}
