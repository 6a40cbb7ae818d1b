//! An event with its names resolved and its details checked, as each participant is given it.

use super::{
    appraise::Viewpoint,
    event::{DetailValue, Event},
};
use crate::{
    Error,
    compile::code::{Input, Limits},
    diagnostic::quoted,
    graph::{Detail, Role},
    limits,
    runtime::{
        storage::roster::{Handle, SubjectRef},
        world::{World, context},
    },
};

#[derive(Clone, Debug, Default)]
pub(crate) struct ResolvedEvent {
    /// The position of the Stimulus among the nodes, and its place among the stimuli.
    pub position: u32,
    pub stimulus: usize,
    pub intensity: f32,
    pub actor: Option<SubjectRef>,
    pub target: Option<SubjectRef>,
    /// By detail.
    pub numbers: Vec<f32>,
    pub subjects: Vec<(u32, SubjectRef)>,
    /// What appraisals read in the actor's and the target's minds, as those were before the event.
    pub foreign: Vec<f32>,
}

impl ResolvedEvent {
    pub fn subjects_of(&self, detail: u32) -> impl Iterator<Item = SubjectRef> {
        self.subjects.iter().filter(move |(given, _)| *given == detail).map(|(_, subject)| *subject)
    }
}

impl World {
    /// The participants' handles have been checked.
    pub(crate) fn resolve(&self, event: &Event, resolved: &mut ResolvedEvent) -> Result<(), Error> {
        let (position, context) = (event.stimulus.0.position, context!(self));
        let subject = |handle: Option<Handle>| handle.map(|handle| &self.roster.subjects[handle.key]);
        let (actor, target) = (subject(event.actor), subject(event.target));
        (resolved.position, resolved.stimulus) = (position, context.plan.nodes[position as usize].index as usize);
        (resolved.actor, resolved.target) = (actor.map(|subject| subject.other), target.map(|subject| subject.other));
        resolved.intensity = Limits::WIDEST.sanitize(event.intensity);
        if context.plan.details.is_empty() && context.plan.foreign.is_empty() && event.details.is_empty() {
            return Ok(());
        }
        self.resolve_details(event, resolved)?;
        resolved.foreign.clear();
        resolved.foreign.resize(context.plan.foreign.len(), 0.0);
        for index in &context.plan.stimuli[resolved.stimulus].foreign {
            let (role, input) = context.plan.foreign[*index as usize];
            let Some(row) = if role == Role::Actor { actor } else { target }.and_then(|subject| subject.row) else {
                // Cell 0 is a real state, and one without a mind is in none.
                if let Input::TargetState(_) = input {
                    resolved.foreign[*index as usize] = f32::MAX;
                }
                continue;
            };
            resolved.foreign[*index as usize] = match input {
                Input::Own(slot) | Input::TargetState(slot) => self.crowd.value(row as usize, slot),
                _ => Viewpoint::of(resolved, role).read(input, &self.crowd.minds[row as usize], &context),
            };
        }
        Ok(())
    }

    fn resolve_details(&self, event: &Event, resolved: &mut ResolvedEvent) -> Result<(), Error> {
        let plan = self.program.plan();
        let declared = &plan.stimuli[resolved.stimulus].details;
        let fault = |detail: u32, cause: &str| {
            let (stimulus, name) = (
                self.program.name_at(resolved.position),
                plan.details.at(detail as usize).map_or("", |(name, _)| name),
            );
            Error::BadDetail(format!("the detail {} of {} {cause}", quoted(name), quoted(stimulus)))
        };
        resolved.numbers.clear();
        resolved.numbers.resize(plan.details.len(), 0.0);
        resolved.subjects.clear();
        let mut given = 0_u64;
        for (id, value) in event.details {
            let detail = self.program.resolve_detail(*id)?;
            let repeated = given >> detail & 1 == 1;
            given |= 1 << detail;
            match (declared.iter().find(|(index, _)| *index == detail).map(|(_, kind)| kind), *value) {
                (None, _) => return Err(fault(detail, "is not in its `details`; leave it out")),
                (Some(Detail::Subject | Detail::Number(_)), _) if repeated => {
                    return Err(fault(detail, "is given twice; give one"));
                }
                (Some(Detail::Number(_)), DetailValue::Number(number)) if number.is_finite() => {
                    resolved.numbers[detail as usize] = Limits::WIDEST.sanitize(number)
                }
                (Some(Detail::Number(_)), DetailValue::Number(_)) => return Err(Error::NotANumber("a detail")),
                (Some(Detail::Number(_)), _) => return Err(fault(detail, "is a number, and was given a subject")),
                (Some(_), DetailValue::Number(_)) => return Err(fault(detail, "is a subject, and was given a number")),
                (Some(_), DetailValue::Subject(handle)) => {
                    let entry = (detail, self.roster.subject(handle)?.other);
                    if resolved.subjects.len() > limits::COMBINATIONS {
                        return Err(fault(detail, "has too many subjects; send several events"));
                    } else if !(repeated && resolved.subjects.contains(&entry)) {
                        resolved.subjects.push(entry);
                    }
                }
            }
        }
        let mut combinations = 1;
        for (detail, kind) in declared {
            combinations *= resolved.subjects_of(*detail).count().max(1);
            match kind {
                _ if combinations > limits::COMBINATIONS => {
                    return Err(fault(
                        *detail,
                        &format!(
                            "makes more than {} combinations of subjects; send several events",
                            limits::COMBINATIONS
                        ),
                    ));
                }
                _ if given >> detail & 1 == 1 => {}
                Detail::Number(Some(usual)) => resolved.numbers[*detail as usize] = *usual as f32,
                Detail::Subjects => {}
                _ => return Err(fault(*detail, "is missing; give it with Event::details")),
            }
        }
        Ok(())
    }
}
