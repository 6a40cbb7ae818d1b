//! An event with its names resolved and its details checked, as each participant is given it.

use super::{
    event::{DetailValue, Event},
    feel::Viewpoint,
};
use crate::{
    Error,
    compile::code::{Input, Limits},
    diagnostic::quoted,
    graph::{Detail, Role},
    limits,
    runtime::{
        storage::roster::{Handle, Other},
        world::{World, setting},
    },
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Occasion {
    /// The position of the Stimulus among the nodes, and its place among the stimuli.
    pub position: u32,
    pub stimulus: usize,
    pub intensity: f32,
    pub actor: Option<Other>,
    pub target: Option<Other>,
    /// By detail.
    pub numbers: Vec<f32>,
    pub subjects: Vec<(u32, Other)>,
    /// What appraisals read in the actor's and the target's minds, as those were before the event.
    pub foreign: Vec<f32>,
}

impl Occasion {
    pub fn subjects_of(&self, detail: u32) -> impl Iterator<Item = Other> {
        self.subjects.iter().filter(move |(given, _)| *given == detail).map(|(_, subject)| *subject)
    }
}

impl World {
    /// The participants' handles have been checked.
    pub(crate) fn resolve(&self, event: &Event, occasion: &mut Occasion) -> Result<(), Error> {
        let (position, setting) = (event.stimulus.0.position, setting!(self));
        let subject = |handle: Option<Handle>| handle.map(|handle| &self.roster.subjects[handle.key]);
        let (actor, target) = (subject(event.actor), subject(event.target));
        (occasion.position, occasion.stimulus) = (position, setting.plan.nodes[position as usize].index as usize);
        (occasion.actor, occasion.target) = (actor.map(|subject| subject.other), target.map(|subject| subject.other));
        occasion.intensity = Limits::WIDEST.admit(event.intensity);
        if setting.plan.details.is_empty() && setting.plan.foreign.is_empty() && event.details.is_empty() {
            return Ok(());
        }
        self.resolve_details(event, occasion)?;
        occasion.foreign.clear();
        occasion.foreign.resize(setting.plan.foreign.len(), 0.0);
        for index in &setting.plan.stimuli[occasion.stimulus].foreign {
            let (role, input) = setting.plan.foreign[*index as usize];
            let Some(row) = if role == Role::Actor { actor } else { target }.and_then(|subject| subject.row) else {
                // Cell 0 is a real state, and one without a mind is in none.
                if let Input::TargetState(_) = input {
                    occasion.foreign[*index as usize] = f32::MAX;
                }
                continue;
            };
            occasion.foreign[*index as usize] = match input {
                Input::Own(slot) | Input::TargetState(slot) => self.crowd.value(row as usize, slot),
                _ => Viewpoint::of(occasion, role).read(input, &self.crowd.minds[row as usize], &setting),
            };
        }
        Ok(())
    }

    fn resolve_details(&self, event: &Event, occasion: &mut Occasion) -> Result<(), Error> {
        let plan = self.program.plan();
        let declared = &plan.stimuli[occasion.stimulus].details;
        let fault = |detail: u32, cause: &str| {
            let (stimulus, name) = (
                self.program.name_at(occasion.position),
                plan.details.at(detail as usize).map_or("", |(name, _)| name),
            );
            Error::BadDetail(format!("the detail {} of {} {cause}", quoted(name), quoted(stimulus)))
        };
        occasion.numbers.clear();
        occasion.numbers.resize(plan.details.len(), 0.0);
        occasion.subjects.clear();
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
                    occasion.numbers[detail as usize] = Limits::WIDEST.admit(number)
                }
                (Some(Detail::Number(_)), DetailValue::Number(_)) => return Err(Error::NotANumber("a detail")),
                (Some(Detail::Number(_)), _) => return Err(fault(detail, "is a number, and was given a subject")),
                (Some(_), DetailValue::Number(_)) => return Err(fault(detail, "is a subject, and was given a number")),
                (Some(_), DetailValue::Subject(handle)) => {
                    let entry = (detail, self.roster.subject(handle)?.other);
                    if occasion.subjects.len() > limits::COMBINATIONS {
                        return Err(fault(detail, "has too many subjects; send several events"));
                    } else if !(repeated && occasion.subjects.contains(&entry)) {
                        occasion.subjects.push(entry);
                    }
                }
            }
        }
        let mut combinations = 1;
        for (detail, kind) in declared {
            combinations *= occasion.subjects_of(*detail).count().max(1);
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
                Detail::Number(Some(usual)) => occasion.numbers[*detail as usize] = *usual as f32,
                Detail::Subjects => {}
                _ => return Err(fault(*detail, "is missing; give it with Event::details")),
            }
        }
        Ok(())
    }
}
