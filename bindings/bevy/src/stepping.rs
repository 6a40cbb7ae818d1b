//! Runs a tick, and turns each outbox into messages.

use crate::{LabelChanged, Minds, Picked, crowd::Crowd};
use affectgraph::{Event, Id, Notice, Pick, Program, graph::Body};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};

pub(crate) fn step(
    mut minds: ResMut<Minds>,
    time: Res<Time<Fixed>>,
    mut labels: MessageWriter<LabelChanged>,
    mut picks: MessageWriter<Picked>,
) {
    let mut abroad = Vec::new();
    let Minds { crowds, roster, complaints, .. } = &mut *minds;
    for Crowd { graph, world, timestep, names, .. } in &mut crowds.0 {
        let Some(world) = world else { continue };
        // A world's tick is fixed, so after a change of timestep it runs as many as fit.
        if time.timestep() == *timestep {
            world.step();
        } else {
            world.advance(time.timestep());
        }
        let (program, entity) = (world.program().clone(), |id: Id| roster.entities.get(&id).copied());
        for notice in world.drain_outbox() {
            match notice {
                Notice::Label(change) => {
                    let Some(entity) = entity(change.who.id()) else { continue };
                    let (label, states) = names.of(&program, change.label);
                    let [from, to] = [change.from, change.to].map(|state| states[state].clone());
                    labels.write(LabelChanged { entity, label: label.clone(), from, to });
                }
                Notice::Pick(pick) => {
                    let subject = pick.subject.and_then(entity);
                    let Some(entity) = entity(pick.who.id()) else { continue };
                    let (choice, states) = names.of(&program, pick.choice);
                    picks.write(Picked { entity, choice: choice.clone(), state: states[pick.state].clone(), subject });
                    let home = subject.and_then(|subject| roster.members.get(&subject)?.graph());
                    if let Some(home) = home.filter(|home| *home != graph.id()) {
                        abroad.extend(performed(&program, &pick).map(|stimulus| (home, stimulus.to_owned(), pick)));
                    }
                }
                _ => {}
            }
        }
    }
    // What a Choice did to a thing that is a character elsewhere is felt there, once every world has had this tick.
    for (home, stimulus, pick) in abroad {
        let Some((_, name, world)) = crowds.worlds().find(|(graph, ..)| *graph == home) else { continue };
        let Ok(stimulus) = world.program().stimulus(&stimulus) else { continue };
        let (actor, target) = (world.handle(pick.who.id()), pick.subject.and_then(|id| world.handle(id)));
        complaints.check(name, world.send(Event::new(stimulus).actor(actor).target(target)));
    }
}

fn performed<'a>(program: &'a Program, pick: &Pick) -> Option<&'a str> {
    let Body::Choice(choice) = &program.graph().node(program.name(pick.choice).ok()?)?.body else { return None };
    choice.options.at(pick.state)?.1.perform.as_deref()
}
