//! A wolf bites a guard, who cowers and then flees. There is no window: `cargo run -p bevy_affectgraph --example guard`.

use bevy_affectgraph::{Affect, AffectgraphPlugin, LabelChanged, Mind, Minds, Near, Picked, Thing};
use bevy_app::{ScheduleRunnerPlugin, prelude::*};
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimePlugin};

fn main() -> AppExit {
    App::new()
        // A game has DefaultPlugins in place of these four.
        .add_plugins((TaskPoolPlugin::default(), TimePlugin, AssetPlugin::default(), ScheduleRunnerPlugin::default()))
        .add_plugins(AffectgraphPlugin::default())
        .add_systems(Startup, ambush)
        .add_systems(Update, (animate, act, give_up).chain())
        .run()
}

fn ambush(mut commands: Commands, assets: Res<AssetServer>, mut affects: MessageWriter<Affect>) {
    let wolf = commands.spawn((Name::new("the wolf"), Thing::new().tag("wolf"))).id();
    let mind = Mind::new(assets.load("guard.ron")).standing("Dread", "wolf", 0.25);
    let guard = commands.spawn((Name::new("The guard"), mind, Near(vec![(wolf, 1.0)]))).id();
    affects.write(Affect::new("Bite").actor(wolf).target(guard));
}

fn animate(mut changes: MessageReader<LabelChanged>, names: Query<&Name>) -> Result {
    for change in changes.read().filter(|change| &*change.label == "Pose") {
        println!("{} is {}", names.get(change.entity)?, change.to);
    }
    Ok(())
}

fn act(mut picks: MessageReader<Picked>, minds: Res<Minds>, names: Query<&Name>, mut exit: MessageWriter<AppExit>) {
    for pick in picks.read() {
        if let ("Flee", Some(foe)) = (&*pick.state, pick.subject)
            && let Ok([who, whom]) = names.get_many([pick.entity, foe])
            && let Some(dread) = minds.feeling(pick.entity, "Dread", foe)
        {
            println!("{who} flees from {whom}, with a dread of {dread:.2}");
            exit.write(AppExit::Success);
        }
    }
}

fn give_up(time: Res<Time>) {
    assert!(time.elapsed_secs() < 60.0, "the guard never fled");
}
