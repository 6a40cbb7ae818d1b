//! Starts a world when its graph has loaded, reloads it, and restores saves.

use crate::{Migrated, MindGraph, Minds, complaints::Complaints, crowd::Names};
use affectgraph::{Migration, Tick, World};
use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use std::time::Duration;

pub(crate) fn load(
    mut minds: ResMut<Minds>,
    assets: Res<Assets<MindGraph>>,
    time: Res<Time<Fixed>>,
    mut migrated: MessageWriter<Migrated>,
) {
    let Minds { crowds, roster, complaints, seed, .. } = &mut *minds;
    for crowd in &mut crowds.0 {
        let Some(asset) = assets.get(&crowd.graph).filter(|asset| Some(asset.edition) != crowd.edition) else {
            continue;
        };
        crowd.edition = Some(asset.edition);
        let (name, graph) = (&crowd.name, crowd.graph.id());
        let program = match asset.program() {
            Ok(program) => program.clone(),
            Err(faults) => {
                let outcome = if crowd.world.is_some() { "the old graph runs on" } else { "its minds wait" };
                log::error!("{name} is broken, so {outcome}:\n{faults}");
                continue;
            }
        };
        if !program.warnings().is_empty() {
            log::warn!("{}", program.warnings());
        }
        if let Some(world) = &mut crowd.world {
            let Some(migration) = complaints.check(name, world.reload(program)) else { continue };
            log_migration("reloaded", name, &migration);
            migrated.write(Migrated { graph, migration });
            (crowd.names, *complaints) = (Names::default(), Complaints::default());
        } else if let Some(mut world) = complaints.check(name, World::new(program, tick(time.timestep()))) {
            world.set_seed(*seed);
            (crowd.world, crowd.timestep) = (Some(world), time.timestep());
        }
        roster.review();
    }
}

/// A `Duration` rounds a sixtieth of a second, which would give other bits than the editor and other hosts do.
fn tick(timestep: Duration) -> Tick {
    let seconds = timestep.as_secs_f64();
    let whole = Tick::per_second(seconds.recip().round() as u32);
    if (whole.as_seconds() - seconds).abs() < 1e-9 { whole } else { Tick::seconds(seconds) }
}

pub(crate) fn restore(mut minds: ResMut<Minds>, mut migrated: MessageWriter<Migrated>) {
    let Minds { crowds, roster, complaints, .. } = &mut *minds;
    for crowd in &mut crowds.0 {
        let Some(world) = &mut crowd.world else { continue };
        let Some(save) = crowd.save.take() else { continue };
        let Some(migration) = complaints.check(&crowd.name, world.restore(&save)) else { continue };
        log_migration("restored a save of", &crowd.name, &migration);
        migrated.write(Migrated { graph: crowd.graph.id(), migration });
        roster.restored = true;
        roster.review();
    }
}

fn log_migration(done: &str, graph: &str, migration: &Migration) {
    if migration.is_empty() { log::info!("{done} {graph}") } else { log::info!("{done} {graph}:\n{migration}") }
}
