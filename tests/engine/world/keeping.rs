//! Snapshots, reloads and recordings of random plays keep every bit.

use crate::{
    plays::any_play,
    random::{self, CHARACTERS, handle, notices},
};
use affectgraph::{
    Program, Snapshot, World,
    lab::{Playback, Recording},
};
use proptest::prelude::*;
use std::time::Duration;

fn replayed(bytes: &[u8]) -> u64 {
    let recording = Recording::from_bytes(bytes).unwrap();
    let scene = recording.takes().last().unwrap();
    let mut playback = Playback::new(scene).unwrap();
    playback.run_to(scene.last_step());
    playback.world().digest()
}

proptest! {
    #![proptest_config(random::seeded(16))]

    #[test]
    fn saving_or_reloading_after_every_move_changes_no_bit(play in any_play()) {
        let (mut straight, mut saved, mut reloaded) = (play.start(), play.start(), play.start());
        let again = Program::compile(&play.graph)?;
        for (index, next) in play.moves.iter().enumerate() {
            [&mut straight, &mut saved, &mut reloaded].into_iter().for_each(|world| next.apply(world));
            let snapshot = Snapshot::from_bytes(saved.snapshot().into_bytes())?;
            saved = World::new(again.clone(), play.tick)?;
            prop_assert!(saved.restore(&snapshot)?.is_empty() && reloaded.reload(again.clone())?.is_empty());
            prop_assert_eq!([saved.digest(), reloaded.digest()], [straight.digest(); 2], "after move {}", index);
            if index % 7 == 0 {
                let expected = notices(&mut straight);
                prop_assert_eq!(&notices(&mut saved), &expected);
                prop_assert_eq!(&notices(&mut reloaded), &expected);
            }
        }
    }

    #[test]
    fn a_recording_replays_to_the_digest_of_the_game(play in any_play(), start in 0_usize..20) {
        let (mut world, mut file) = (play.start(), Vec::new());
        play.moves[..start].iter().for_each(|next| next.apply(&mut world));
        world.record();
        world.record_recent(Duration::from_secs(2));
        for (index, next) in play.moves[start..].iter().enumerate() {
            next.apply(&mut world);
            let who = handle(&world, index % CHARACTERS);
            match index % 16 {
                3 if index % 32 == 19 => world.skip(Duration::from_secs(index as u64))?,
                3 => world.catch_up(&[who], Duration::from_secs(index as u64))?,
                7 => {
                    let away = world.export(&[who])?;
                    world.despawn(who)?;
                    world.step();
                    world.import(&away)?;
                }
                11 => world.set_seed(index as u64),
                13 => world.set_neighbors(who, &[(handle(&world, 4), 0.5), (handle(&world, 1), 1.0)])?,
                15 => world.set_all(world.program().node("Pool")?, &[0.1, 0.9, 0.4])?,
                _ => file.extend(world.drain_recording()),
            }
            if index % 31 == 0 {
                prop_assert_eq!(replayed(&world.recent_recording().unwrap()), world.digest(), "after move {}", index);
            }
        }
        file.extend(world.drain_recording());
        prop_assert_eq!(replayed(&file), world.digest());
    }

    #[test]
    fn a_play_goes_on_under_any_other_graph(play in any_play(), other in any_play()) {
        let mut world = play.start();
        play.moves.iter().take(60).for_each(|next| next.apply(&mut world));
        world.watch(handle(&world, 0))?;
        let (mut loaded, snapshot) = (other.start(), world.snapshot());
        loaded.restore(&snapshot)?;
        world.reload(loaded.program().clone())?;
        for next in other.moves.iter().take(60) {
            for world in [&mut world, &mut loaded] {
                next.apply(world);
                for (name, node) in world.program().nodes().filter(|(name, _)| other.graph.is_settable(name)) {
                    let (value, range) = (world.get(handle(world, 0), node)?, other.graph.node(name).unwrap().range().unwrap());
                    prop_assert!((range.low as f32..=range.high as f32).contains(&value), "{} is {}", name, value);
                }
            }
            prop_assert!(play.tick != other.tick || world.digest() == loaded.digest());
        }
    }
}
