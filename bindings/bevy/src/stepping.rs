//! Runs a tick, and turns each outbox into messages.

use crate::{
    LabelChanged, Minds, Picked,
    crowd::Crowd,
    performing::{self, Performance},
};
use affectgraph::{Id, Notice};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};

pub(crate) fn step(
    mut minds: ResMut<Minds>,
    time: Res<Time<Fixed>>,
    mut labels: MessageWriter<LabelChanged>,
    mut picks: MessageWriter<Picked>,
) {
    let (mut abroad, has_several_worlds) = (Vec::new(), minds.crowds.0.len() > 1);
    let Minds { crowds, roster, .. } = &mut *minds;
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
                    if has_several_worlds {
                        abroad.extend(Performance::of(&pick, &program, graph.id()));
                    }
                }
                _ => {}
            }
        }
    }
    // What a Choice did is felt in the other worlds once each has had this tick.
    performing::send_abroad(&mut minds, &abroad);
}
