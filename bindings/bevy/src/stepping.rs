//! Runs a tick, and turns each outbox into messages.

use crate::{LabelChanged, Minds, Picked, Refused, Triggered, crowd::Crowd, translating::Translator};
use affectgraph::{Id, Notice};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use std::mem::take;

pub(crate) fn step(
    mut minds: ResMut<Minds>,
    time: Res<Time<Fixed>>,
    mut labels: MessageWriter<LabelChanged>,
    mut picks: MessageWriter<Picked>,
    mut triggers: MessageWriter<Triggered>,
    mut refused: MessageWriter<Refused>,
    mut notices: Local<Vec<Notice>>,
) {
    let skipped = take(&mut minds.skip);
    let Minds { crowds, roster, complaints, .. } = &mut *minds;
    for Crowd { name, world, skip, .. } in &mut crowds.0 {
        *skip = skip.saturating_add(skipped);
        if let Some(world) = world.as_mut().filter(|_| !skip.is_zero()) {
            complaints.check(&*name, world.skip(take(skip)));
        }
    }
    // A world's tick is fixed, so after a change of timestep it runs as many as fit.
    let changed: Vec<_> =
        crowds.0.iter().filter(|it| it.timestep != time.timestep()).map(|it| it.name.clone()).collect();
    for refusal in crowds.together().advance_or_step(time.timestep(), |name| !changed.iter().any(|it| **it == *name)) {
        if refusal.is_fault {
            complaints.log(format_args!("{}: what a Choice performs is not felt: {}", refusal.world, refusal.reason));
        } else {
            refused.write(roster.refused(refusal));
        }
    }
    for Crowd { name, world, names, .. } in &mut crowds.0 {
        let Some(world) = world else { continue };
        let (program, entity) = (world.program().clone(), |id: Id| roster.entities.get(&id).copied());
        notices.extend(world.drain_outbox());
        let mut translator = Translator { world, roster, names };
        for notice in notices.drain(..) {
            match notice {
                Notice::Label(change) => {
                    let Some(entity) = entity(change.who.id()) else { continue };
                    let (event, line) = (change.event.map(|event| translator.event(event)), translator.line(&notice));
                    let (label, states) = translator.names.of(&program, change.label);
                    let [from, to] = [change.from, change.to].map(|state| states[state].clone());
                    labels.write(LabelChanged { entity, label: label.clone(), from, to, event, line });
                }
                Notice::Pick(pick) => {
                    let (subject, subject_id) = (pick.subject.and_then(entity), pick.subject);
                    let Some(entity) = entity(pick.who.id()) else { continue };
                    let (record, line) =
                        (pick.record.map(|record| translator.record(record)), translator.line(&notice));
                    let (choice, states) = translator.names.of(&program, pick.choice);
                    picks.write(Picked {
                        entity,
                        choice: choice.clone(),
                        state: states[pick.state].clone(),
                        subject,
                        subject_id,
                        record,
                        line,
                    });
                }
                Notice::Trigger(trigger) => {
                    let (subject, subject_id) = (trigger.subject.and_then(entity), trigger.subject);
                    let Some(entity) = entity(trigger.who.id()) else { continue };
                    let stimulus = translator.names.of_stimulus(&program, trigger.stimulus);
                    triggers.write(Triggered { entity, stimulus, subject, subject_id });
                }
                Notice::Unbound(index) => {
                    let Some(unbound) = program.named().get(index) else { continue };
                    complaints.log(format_args!(
                        "{name}: nobody is {unbound:?}, so it reads as 0; give Named::new({unbound:?}) to an entity \
                         with a Mind or a Thing"
                    ));
                }
                _ => {}
            }
        }
    }
}
