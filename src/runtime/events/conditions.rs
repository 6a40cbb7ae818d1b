//! Whether a Stimulus's conditions allow an event.

use super::{Outcome, Participant, Parties};
use crate::{
    compile::Input,
    runtime::{Context, Crowd, UNKNOWN, eval::double_precision, evaluate},
};

impl Parties {
    /// Judges the conditions from the one with index `first` on. What they read in someone who is absent or has no mind
    /// is unknown, and only a known falsehood refuses.
    pub fn judge(&self, first: usize, crowd: &Crowd, context: &Context, saved: &mut Vec<[f32; 1]>) -> Outcome {
        let Self { stimulus, actor, target } = *self;
        let value = |whose: Participant, slot| whose.row.map_or(UNKNOWN, |row| crowd.value(row, slot));
        let felt = |whose: Participant, relation, toward: Participant| {
            whose.row.map_or(UNKNOWN, |row| crowd.minds[row].toward(relation, toward.reference, context))
        };
        let read = |input| {
            [match input {
                Input::Own(slot) => value(actor, slot),
                Input::Target(slot) | Input::TargetState(slot) => value(target, slot),
                Input::Feeling(sentiment, _) => felt(actor, sentiment, target),
                Input::TargetFeeling(sentiment) => felt(target, sentiment, actor),
                _ => unreachable!("a condition reads only its two parties"),
            }]
        };
        let failed = context.plan.stimuli[stimulus].conditions[first..].iter().position(|condition| {
            if (actor.row.is_some() || !condition.reads_actor) && (target.row.is_some() || !condition.reads_target) {
                evaluate(&condition.code, saved, read) == [0.0]
            } else {
                double_precision::evaluate(&condition.code, |input| read(input)[0], |_| {}) == Some(0.0)
            }
        });
        failed.map_or(Outcome::Allowed, |index| Outcome::Refused(first + index))
    }
}
