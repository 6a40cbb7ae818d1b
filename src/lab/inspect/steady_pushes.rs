//! What steady pushes give a Sentiment or a Memory in the next tick, as the runtime works it out.

use crate::{
    Error, Handle, NodeId,
    graph::{EdgeKind, Link},
    lab::{Playback, Sum, Term},
    runtime::Observed,
};

/// The steady pushes into a Sentiment or a Memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Inflow {
    /// The Push edges: in units a second for a Sentiment, and for each record of a Memory. Those from a Formula about
    /// someone into a Sentiment are with each intake.
    pub pushes: Sum,
    /// One for each subject that is near, or one for the record that the next tick makes.
    pub intakes: Vec<Intake>,
}

/// What the next tick adds to one feeling, or records: `rate` × `nearness` × `gain` × `seconds` = `amount`.
#[derive(Clone, Debug, PartialEq)]
pub struct Intake {
    pub toward: Option<String>,
    /// The Push edges that carry a value toward this subject.
    pub pushes: Vec<Term>,
    /// The sum of these and of the inflow's own.
    pub rate: f64,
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
        let mut varied = program.graph().edges_into(name);
        varied.retain(|link| link.edge.kind == EdgeKind::Push && self.scene().varies_by_subject(*link));
        if terms.is_empty() && varied.is_empty() || !plan.kind.has_subjects() {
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
            if feeler != who.id() || Some(into) != plan.relation() {
                return None;
            }
            let (nearness, amount) = (f64::from(nearness), f64::from(amount));
            let carried = |link: &Link| {
                Some(Term::of_edge(*link, self.world().feeling(who, program.node(link.from).ok()?, toward?).ok()?))
            };
            let own: Vec<Term> = varied.iter().filter_map(carried).collect();
            let rate = own.iter().fold(pushes.value, |rate, term| rate + term.result);
            let plain = rate * nearness;
            Some(Intake {
                toward: toward.and_then(|id| Some(self.scene().name_of(id)?.to_owned())),
                pushes: own,
                rate,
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
