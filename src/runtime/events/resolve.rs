//! An event with its names resolved and its details checked, as each participant is given it.

use super::{DetailValue, Event, Viewpoint};
use crate::{
    Error, Program,
    compile::{Input, Limits, NodeIndex, StimulusIndex},
    diagnostic::quoted,
    graph::{Detail, Role},
    limits,
    runtime::{Environment, Handle, Population, Roster, Subject, SubjectRef},
};

#[derive(Clone, Debug, Default)]
pub(crate) struct ResolvedEvent {
    pub node: NodeIndex,
    pub stimulus: StimulusIndex,
    pub intensity: f32,
    pub actor: Option<SubjectRef>,
    pub target: Option<SubjectRef>,
    /// By detail.
    pub numbers: Vec<f32>,
    pub subjects: Vec<(u32, SubjectRef)>,
    /// What appraisals read in the actor's and the target's minds, as those were before the event.
    pub foreign: Vec<f32>,
}

/// An event's actor or target. Both fields are `None` if it has none, and the row is if that is a thing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Participant {
    pub reference: Option<SubjectRef>,
    pub row: Option<usize>,
}

impl Participant {
    #[inline]
    pub fn of(subject: &Subject) -> Self {
        Self { reference: Some(subject.reference), row: subject.row.map(|row| row as usize) }
    }
}

/// What decides whether an event is allowed.
#[derive(Clone, Copy)]
pub(crate) struct Parties {
    pub stimulus: StimulusIndex,
    pub actor: Participant,
    pub target: Participant,
}

impl Parties {
    /// Checks everything in an event but its details.
    #[inline]
    pub fn of(event: &Event, program: &Program, roster: &Roster) -> Result<Self, Error> {
        let stimulus = program.resolve_stimulus(event.stimulus)?;
        if !event.intensity.is_finite() {
            return Err(Error::NotANumber("the intensity"));
        }
        event.witnesses.iter().try_for_each(|witness| roster.subject(*witness).map(drop))?;
        let participant = |handle: Option<Handle>| {
            handle.map_or(Ok(Participant::default()), |it| roster.subject(it).map(Participant::of))
        };
        Ok(Self { stimulus, actor: participant(event.actor)?, target: participant(event.target)? })
    }
}

impl ResolvedEvent {
    pub fn subjects_of(&self, detail: u32) -> impl Iterator<Item = SubjectRef> {
        self.subjects.iter().filter(move |(given, _)| *given == detail).map(|(_, subject)| *subject)
    }

    /// Becomes another event, in the memory that it has.
    #[inline]
    pub fn resolve(
        &mut self,
        event: &Event,
        parties: &Parties,
        env: &Environment,
        population: &Population,
    ) -> Result<(), Error> {
        let (plan, crowd) = (env.plan(), &population.crowd);
        (self.node, self.stimulus) = (event.stimulus.0.index(), parties.stimulus);
        (self.actor, self.target) = (parties.actor.reference, parties.target.reference);
        self.intensity = Limits::WIDEST.sanitize(event.intensity);
        if plan.details.is_empty() && plan.foreign.is_empty() && event.details.is_empty() {
            return Ok(());
        }
        self.resolve_details(event, &env.program, &population.roster)?;
        self.foreign.clear();
        self.foreign.resize(plan.foreign.len(), 0.0);
        for index in &plan.stimuli[self.stimulus].foreign {
            let (role, input) = plan.foreign[*index as usize];
            let whose = if role == Role::Actor { parties.actor } else { parties.target };
            self.foreign[*index as usize] = match (input, whose.row) {
                // Cell 0 is a real state, and one without a mind is in none.
                (Input::TargetState(_), None) => f32::MAX,
                (_, None) => 0.0,
                (Input::Own(slot) | Input::TargetState(slot), Some(row)) => crowd.value(row, slot),
                (_, Some(row)) => Viewpoint::of(self, role).read(input, &crowd.minds[row], &env.context()),
            };
        }
        Ok(())
    }

    fn resolve_details(&mut self, event: &Event, program: &Program, roster: &Roster) -> Result<(), Error> {
        let (plan, node) = (program.plan(), self.node);
        let declared = &plan.stimuli[self.stimulus].details;
        let fault = |detail: u32, cause: &str| {
            let (stimulus, name) =
                (program.name_at(node), plan.details.at(detail as usize).map_or("", |(name, _)| name));
            Error::BadDetail(format!("the detail {} of {} {cause}", quoted(name), quoted(stimulus)))
        };
        self.numbers.clear();
        self.numbers.resize(plan.details.len(), 0.0);
        self.subjects.clear();
        let mut given = 0_u64;
        for (id, value) in event.details {
            let detail = program.resolve_detail(*id)?;
            let repeated = given >> detail & 1 == 1;
            given |= 1 << detail;
            match (declared.iter().find(|(index, _)| *index == detail).map(|(_, kind)| kind), *value) {
                (None, _) => return Err(fault(detail, "is not in its `details`; leave it out")),
                (Some(Detail::Subject | Detail::Number(_)), _) if repeated => {
                    return Err(fault(detail, "is given twice; give one"));
                }
                (Some(Detail::Number(_)), DetailValue::Number(number)) if number.is_finite() => {
                    self.numbers[detail as usize] = Limits::WIDEST.sanitize(number)
                }
                (Some(Detail::Number(_)), DetailValue::Number(_)) => return Err(Error::NotANumber("a detail")),
                (Some(Detail::Number(_)), _) => return Err(fault(detail, "is a number, and was given a subject")),
                (Some(_), DetailValue::Number(_)) => return Err(fault(detail, "is a subject, and was given a number")),
                (Some(_), DetailValue::Subject(handle)) => {
                    let entry = (detail, roster.subject(handle)?.reference);
                    if self.subjects.len() > limits::COMBINATIONS {
                        return Err(fault(detail, "has too many subjects; send several events"));
                    } else if !(repeated && self.subjects.contains(&entry)) {
                        self.subjects.push(entry);
                    }
                }
            }
        }
        let mut combinations = 1;
        for (detail, kind) in declared {
            combinations *= self.subjects_of(*detail).count().max(1);
            match kind {
                _ if combinations > limits::COMBINATIONS => {
                    let cause = format!("makes more than {} combinations of subjects", limits::COMBINATIONS);
                    return Err(fault(*detail, &format!("{cause}; send several events")));
                }
                _ if given >> detail & 1 == 1 => {}
                Detail::Number(Some(usual)) => self.numbers[*detail as usize] = *usual as f32,
                Detail::Subjects => {}
                _ => return Err(fault(*detail, "is missing; give it with Event::details")),
            }
        }
        Ok(())
    }
}
