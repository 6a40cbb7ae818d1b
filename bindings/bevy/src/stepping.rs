//! Runs a tick, and turns each outbox into messages.

use crate::{
    LabelChanged, Minds, Picked, Triggered,
    crowd::Crowd,
    performing::{self, Performances},
    translating::Translator,
};
use affectgraph::{Id, Notice, World};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use std::mem::take;

pub(crate) fn step(
    mut minds: ResMut<Minds>,
    time: Res<Time<Fixed>>,
    mut labels: MessageWriter<LabelChanged>,
    mut picks: MessageWriter<Picked>,
    mut triggers: MessageWriter<Triggered>,
    mut notices: Local<Vec<Notice>>,
) {
    let (mut abroad, has_several_worlds) = (Vec::new(), minds.crowds.0.len() > 1);
    let skipped = take(&mut minds.skip);
    let Minds { crowds, roster, complaints, .. } = &mut *minds;
    for Crowd { graph, name, world, timestep, skip, names, .. } in &mut crowds.0 {
        *skip = skip.saturating_add(skipped);
        let Some(world) = world else { continue };
        if !skip.is_zero() {
            complaints.check(&*name, world.skip(take(skip).as_secs_f64()));
        }
        // A world's tick is fixed, so after a change of timestep it runs as many as fit.
        let pass_time = |world: &mut World| {
            if time.timestep() == *timestep {
                world.step();
            } else {
                world.advance(time.timestep());
            }
        };
        let (program, entity) = (world.program().clone(), |id: Id| roster.entities.get(&id).copied());
        if has_several_worlds {
            let mut events = world.performed_during(pass_time);
            events.retain(|event| entity(event.actor).is_some());
            abroad.extend((!events.is_empty()).then(|| Performances {
                home: graph.id(),
                program: program.clone(),
                events,
            }));
        } else {
            pass_time(world);
        }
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
    // What a Choice did is felt in the other worlds once each has had this tick.
    performing::send_abroad(&mut minds, &abroad);
}
