//! Works out what can change the result of a `when` with `among` in a mind that nothing writes to.

use crate::{
    compile::{Input, Plan, Relation, SubjectPool, SumMask, TriggerTest, Whom},
    graph::{Decay, formula::Question},
};

/// By trigger: the Sentiments and Memories that it reads and that change with time. It is `None` for one that also reads
/// something outside the mind's own lists, such as a column or another mind.
pub(crate) fn fading_inputs(plan: &Plan) -> Vec<Option<SumMask>> {
    let of_test = |test: &TriggerTest| {
        let TriggerTest::Among(pool, code) = test else { return None };
        let inputs = Inputs { plan, is_near: *pool == SubjectPool::Near };
        Some(inputs.of_pool(*pool)? | inputs.of_all(code.inputs())?)
    };
    plan.triggers.iter().map(|trigger| of_test(&trigger.test)).collect()
}

struct Inputs<'a> {
    plan: &'a Plan,
    /// A mind keeps a copy of the tags of those who are near, and looks up the others'.
    is_near: bool,
}

impl Inputs<'_> {
    fn of_pool(&self, pool: SubjectPool) -> Option<SumMask> {
        match pool {
            SubjectPool::Nobody | SubjectPool::Near => Some(0),
            SubjectPool::Remembered(relation) | SubjectPool::Everyone(relation) => {
                let sources = match relation {
                    Relation::Sentiment(index) => &self.plan.sentiments[index].sources[..],
                    Relation::Memory(_) => &[],
                };
                Some(sources.iter().fold(self.if_fading(relation), |sums, source| sums | self.if_fading(*source)))
            }
            // These follow who is in the world.
            SubjectPool::Known(_) | SubjectPool::Picked(_) => None,
        }
    }

    fn of_all(&self, inputs: impl IntoIterator<Item = Input>) -> Option<SumMask> {
        inputs.into_iter().try_fold(0, |sums, input| Some(sums | self.of_input(input)?))
    }

    fn of_input(&self, input: Input) -> Option<SumMask> {
        match input {
            Input::Party(Question::Near | Question::Am | Question::Has, Whom::Other) => Some(0),
            Input::Tagged(Whom::Other, _) if self.is_near => Some(0),
            Input::Feeling(relation @ Relation::Memory(_), Whom::Other) => Some(self.if_fading(relation)),
            // A standing can be toward a tag.
            Input::Feeling(relation @ Relation::Sentiment(index), Whom::Other) if self.is_near => {
                let rests = self.plan.sentiments[index].rest.map(|rest| Input::Inlined(rest, Whom::Other));
                Some(self.if_fading(relation) | self.of_all(rests)?)
            }
            Input::Toward(index, Whom::Other) | Input::Inlined(index, Whom::Other) => {
                self.of_all(self.plan.toward[index].rule.inputs())
            }
            _ => None,
        }
    }

    fn if_fading(&self, relation: Relation) -> SumMask {
        match relation {
            Relation::Sentiment(index) if self.plan.sentiments[index].decay == Decay::Never => 0,
            _ => self.plan.sum(relation).bit(),
        }
    }
}
