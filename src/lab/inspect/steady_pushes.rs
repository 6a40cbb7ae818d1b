//! What steady pushes give a Sentiment or a Memory in the next tick, as the runtime works it out.

use crate::{
    Error, Handle, NodeId,
    graph::EdgeKind,
    lab::{Playback, Sum},
    runtime::Observed,
};

/// The steady pushes into a Sentiment or a Memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Inflow {
    /// The Push edges: in units a second for a Sentiment, and for each record of a Memory.
    pub pushes: Sum,
    /// One for each subject that is near, or one for the record that the next tick makes.
    pub intakes: Vec<Intake>,
}

/// What the next tick adds to one feeling, or records: the pushes × `nearness` × `gain` × `seconds` = `amount`.
#[derive(Clone, Debug, PartialEq)]
pub struct Intake {
    pub toward: Option<String>,
    /// The subject's nearness, or 1 for a record.
    pub nearness: f64,
    pub gain: f64,
    /// The tick, less what its decay takes back within it, or 1 for a record.
    pub seconds: f64,
    /// What is added before the clamp, or recorded before `repeat_scale`.
    pub amount: f64,
    /// The feeling that it is added to, which is after the tick's fading. It is 0 for a record.
    pub before: f32,
}

#[doc(hidden)]
impl Playback {
    /// The steady pushes into a character's node, if it is a Sentiment or a Memory that has any.
    /// It plays a tick on a copy of the world, so keep the answer.
    pub fn inflow(&self, who: Handle, node: NodeId) -> Result<Option<Inflow>, Error> {
        let program = self.scene().program();
        let (plan, name) = (program.resolve(node)?, program.name(node)?);
        let terms = self.terms(who, name, EdgeKind::Push)?;
        if terms.is_empty() || !plan.kind.has_subjects() {
            return Ok(None);
        }
        let (pushes, mut next) = (Sum::new(0.0, terms, None), self.world().clone());
        next.unwatch_all();
        next.observe();
        next.step();
        let intake = |observed: &Observed| {
            let Observed::SteadyPush { who: feeler, into, toward, nearness, amount, seconds, before } = *observed
            else {
                return None;
            };
            let (nearness, amount) = (f64::from(nearness), f64::from(amount));
            let plain = pushes.value * nearness;
            (feeler == who.id() && Some(into) == plan.relation()).then(|| Intake {
                toward: toward.and_then(|id| Some(self.scene().name_of(id)?.to_owned())),
                nearness,
                gain: if plain == 0.0 { 1.0 } else { amount / plain },
                seconds,
                amount: amount * seconds,
                before,
            })
        };
        let intakes = next.observed().iter().filter_map(intake).collect();
        Ok(Some(Inflow { pushes, intakes }))
    }
}
