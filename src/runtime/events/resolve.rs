//! An event with its names resolved and its details checked, as each participant is given it.

use super::{DetailValue, Event, NO_EVENT, Viewpoint};
use crate::{
    Error, Id, Program,
    compile::{Limits, MindsRead, NodeIndex, StimulusIndex},
    diagnostic::quoted,
    graph::{Detail, Role},
    limits,
    runtime::{Context, Crowd, Handle, Peer, Roster, Subject, SubjectRef, read_live},
};

#[derive(Clone, Debug, Default)]
pub(crate) struct ResolvedEvent {
    pub node: NodeIndex,
    pub stimulus: StimulusIndex,
    pub intensity: f32,
    pub actor: Option<SubjectRef>,
    pub target: Option<SubjectRef>,
    pub note: u64,
    /// Its slot in the history, if it is kept.
    pub kept: u32,
    /// If it is hearsay: who tells it, and the tick that it is from.
    pub teller: Option<SubjectRef>,
    pub written: u64,
    /// By detail, or empty if it has none.
    pub numbers: Vec<f32>,
    pub subjects: Vec<(u32, SubjectRef)>,
    /// What appraisals read in other minds, as those were before the event. It is NaN where that is not the same for the
    /// whole event.
    pub foreign: Vec<f32>,
    /// Those, sorted.
    pub foreign_by_subjects: Vec<(ForeignKey, f32)>,
}

/// An index into the plan's foreign reads, whose mind that is in, and whom it is toward.
pub(crate) type ForeignKey = (u32, Option<Id>, Option<Id>);

/// An event's actor or target. Both fields are `None` if it has none, and the row is if that is a thing or is absent.
#[derive(Clone, Copy, Default)]
pub(crate) struct Participant {
    pub reference: Option<SubjectRef>,
    pub row: Option<usize>,
}

impl Participant {
    #[inline]
    pub fn of(subject: &Subject) -> Self {
        Self { reference: Some(subject.reference()), row: subject.row() }
    }

    /// By id, in the world or not.
    #[inline(never)]
    pub fn of_id(id: Id, roster: &Roster) -> Self {
        roster.find(id).map_or_else(|| Self { reference: Some(roster.reference(id)), row: None }, Self::of)
    }

    #[inline(always)]
    fn of_handle(handle: Handle, roster: &Roster) -> Result<Self, Error> {
        if handle.is_by_id() { Ok(Self::of_id(handle.id(), roster)) } else { roster.subject(handle).map(Self::of) }
    }
}

/// What decides whether an event is allowed.
#[derive(Clone, Copy)]
pub(crate) struct Parties {
    pub node: NodeIndex,
    pub stimulus: StimulusIndex,
    pub actor: Participant,
    pub target: Participant,
}

impl Parties {
    /// Checks everything in an event but its details.
    #[inline(always)]
    pub fn of(event: &Event, program: &Program, roster: &Roster) -> Result<Self, Error> {
        let stimulus = program.resolve_stimulus(event.stimulus)?;
        if !event.intensity.is_finite() {
            return Err(Error::NotANumber("the intensity"));
        }
        event.witnesses.iter().try_for_each(|witness| roster.subject(*witness).map(drop))?;
        let (mut actor, mut target) = Default::default();
        if let Some(handle) = event.actor {
            actor = Participant::of_handle(handle, roster)?;
        }
        if let Some(handle) = event.target {
            target = Participant::of_handle(handle, roster)?;
        }
        Ok(Self { node: event.stimulus.0.index(), stimulus, actor, target })
    }
}

impl ResolvedEvent {
    pub fn subjects_of(&self, detail: u32) -> impl Iterator<Item = SubjectRef> {
        self.subjects.iter().filter(move |(given, _)| *given == detail).map(|(_, subject)| *subject)
    }

    /// Becomes another event, in the memory that it has.
    #[inline]
    pub fn resolve(&mut self, event: &Event, parties: &Parties, crowd: &Crowd, context: &Context) -> Result<(), Error> {
        let plan = context.plan;
        (self.node, self.stimulus) = (parties.node, parties.stimulus);
        (self.actor, self.target) = (parties.actor.reference, parties.target.reference);
        self.intensity = Limits::WIDEST.sanitize(event.intensity);
        self.teller = event.hearsay.map(|hearsay| context.roster.reference(hearsay.teller));
        (self.kept, self.written) =
            event.hearsay.map_or((NO_EVENT, context.now), |hearsay| (hearsay.event, hearsay.written));
        self.note = event.note;
        self.take_details(event, self.stimulus, context)?;
        if plan.stimuli[self.stimulus].reads != MindsRead::Nobody && !plan.foreign.is_empty() {
            self.read_other_minds(event, parties, crowd, context);
        }
        Ok(())
    }

    /// Checks an event's details, and keeps them.
    #[inline]
    pub fn take_details(&mut self, event: &Event, stimulus: StimulusIndex, context: &Context) -> Result<(), Error> {
        self.numbers.clear();
        self.subjects.clear();
        if context.plan.stimuli[stimulus].details.is_empty() && event.details.is_empty() {
            return Ok(());
        }
        self.resolve_details(event, stimulus, &context.env.program, context.roster)
    }

    fn read_other_minds(&mut self, event: &Event, parties: &Parties, crowd: &Crowd, context: &Context) {
        let plan = context.plan;
        self.foreign.clear();
        self.foreign.resize(plan.foreign.len(), f32::NAN);
        for index in &plan.stimuli[self.stimulus].foreign {
            let (read, view) = (plan.foreign[*index as usize], Viewpoint::of(self, Role::Target));
            let subject = |whom| view.shared_subject(whom, context).map(Peer::from);
            self.foreign[*index as usize] =
                read_live(read, subject, (Some(self.node), &[parties.actor, parties.target]), crowd, context)
                    .unwrap_or(read.blank);
        }
        if !plan.stimuli[self.stimulus].foreign_by_participant.is_empty() {
            self.read_for_each_participant(event, parties, crowd, context);
        }
    }

    fn read_for_each_participant(&mut self, event: &Event, parties: &Parties, crowd: &Crowd, context: &Context) {
        let (plan, mut values) = (context.plan, std::mem::take(&mut self.foreign_by_subjects));
        let witnesses =
            event.witnesses.iter().map(|it| (Participant::of(&context.roster.subjects[it.key]), Role::Witness));
        let parts = [(parties.target, Role::Target), (parties.actor, Role::Actor)].into_iter().chain(witnesses);
        values.clear();
        for (row, role) in parts.filter_map(|(participant, role)| Some((participant.row?, role))) {
            let reader = crowd.reader(row, context);
            for index in &plan.stimuli[self.stimulus].foreign_by_participant {
                let read = plan.foreign[*index as usize];
                let lists = read.subjects().fold(0, |all, whom| all | plan.list_bit(whom));
                for view in Viewpoint::of(self, role).combinations(lists) {
                    let value = read_live(
                        read,
                        |whom| view.subject(whom, &reader),
                        (Some(self.node), &[parties.actor, parties.target]),
                        crowd,
                        context,
                    );
                    values.push((view.foreign_key(*index, &reader), value.unwrap_or(read.blank)));
                }
            }
        }
        values.sort_unstable_by_key(|(key, _)| *key);
        self.foreign_by_subjects = values;
    }

    fn resolve_details(
        &mut self,
        event: &Event,
        stimulus: StimulusIndex,
        program: &Program,
        roster: &Roster,
    ) -> Result<(), Error> {
        let (plan, node) = (program.plan(), event.stimulus.0.index());
        let declared = &plan.stimuli[stimulus].details;
        let fault = |detail: u32, cause: &str| {
            let (stimulus, name) =
                (program.name_at(node), plan.details.at(detail as usize).map_or("", |(name, _)| name));
            Error::BadDetail(format!("the detail {} of {} {cause}", quoted(name), quoted(stimulus)))
        };
        self.numbers.resize(plan.details.len(), 0.0);
        let mut given = 0_u64;
        for (place, (id, value)) in event.details.iter().enumerate() {
            let detail = program.resolve_detail(*id)?;
            let repeated = given >> detail & 1 == 1;
            given |= 1 << detail;
            // Games mostly give them in the order in which they are declared.
            let is_it = |(index, _): &&(u32, Detail)| *index == detail;
            match (
                declared.get(place).filter(is_it).or_else(|| declared.iter().find(is_it)).map(|(_, kind)| kind),
                *value,
            ) {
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
                (Some(_), DetailValue::Subject(_) | DetailValue::Id(_)) => {
                    let subject = value.subject().map(|handle| Participant::of_handle(handle, roster)).transpose()?;
                    let entry = (detail, subject.and_then(|it| it.reference).expect("it is a subject"));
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
            if *kind == Detail::Subjects {
                combinations *= self.subjects_of(*detail).count().max(1);
            }
            match kind {
                _ if combinations > limits::COMBINATIONS => {
                    let cause = format!("makes more than {} combinations of subjects", limits::COMBINATIONS);
                    return Err(fault(*detail, &format!("{cause}; send several events")));
                }
                _ if given >> detail & 1 == 1 => {}
                Detail::Number(Some(usual)) => self.numbers[*detail as usize] = *usual as f32,
                Detail::Subjects => {}
                // A patch has added it since the event.
                _ if event.hearsay.is_some() => {}
                _ => return Err(fault(*detail, "is missing; give it with Event::details")),
            }
        }
        Ok(())
    }
}
