//! Saving and going on, by itself and inside a game's own save.

use crate::{fixtures::bitten, get, program, who, world};
use affectgraph::{
    FileKind, Snapshot, files,
    lab::{Playback, Scene},
};
use serde::{Deserialize, Serialize};

#[test]
fn every_shipped_scenario_resumes_with_the_bits_of_a_straight_run() {
    let paths =
        files::find_ron("graphs").unwrap().into_iter().filter(|path| files::kind(path).unwrap() == FileKind::Scenario);
    let paths = Vec::from_iter(paths);
    assert!(paths.len() > 10);
    for path in paths {
        let scene = Scene::load(&path).unwrap();
        let (mut straight, mut resumed) = (Playback::new(&scene).unwrap(), Playback::new(&scene).unwrap());
        while straight.step() < scene.last_step() {
            assert_eq!(resumed.take_happenings(), straight.take_happenings(), "{path:?} at {}", straight.step());
            let migration;
            (resumed, migration) = Playback::resume(&scene, &resumed.world().snapshot()).unwrap();
            assert!(migration.is_empty(), "{path:?}: {migration}");
            // Every step of a short scene, and every entry of a long one.
            let next =
                (straight.step() + 1 + scene.last_step() / 200).min(straight.next_entry_step().unwrap_or(u64::MAX));
            straight.run_to(next);
            resumed.run_to(next);
            assert_eq!(resumed.world().digest(), straight.world().digest(), "{path:?} at {next}");
        }
    }
}

#[test]
fn a_rollback_keeps_the_handles_of_those_who_were_there() {
    let (mut world, _) = bitten();
    let (ann, snapshot, digest) = (crate::who(&world, 1), world.snapshot(), world.digest());
    let late = world.spawn(affectgraph::Id(4)).finish().unwrap();
    world.step_by(9);
    world.restore(&snapshot).unwrap();
    assert_eq!((world.contains(ann), world.contains(late), world.digest()), (true, false, digest));
}

#[test]
fn a_snapshot_goes_inside_a_games_own_save() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Save {
        minds: Snapshot,
        gold: u32,
    }
    let save = Save { minds: bitten().0.snapshot(), gold: 12 };
    let (json, bytes) = (serde_json::to_string(&save).unwrap(), postcard::to_allocvec(&save).unwrap());
    assert_eq!(serde_json::from_str::<Save>(&json).unwrap(), save);
    assert_eq!(ron::from_str::<Save>(&ron::to_string(&save).unwrap()).unwrap(), save);
    assert_eq!(postcard::from_bytes::<Save>(&bytes).unwrap(), save);
    assert!(bytes.len() <= save.minds.as_bytes().len() + 4);
    let cut = format!("{}\",\"gold\":12}}", &json[..r#"{"minds":""#.len() + 80]);
    assert!(serde_json::from_str::<Save>(&cut).unwrap_err().to_string().contains("cut short"));
}

#[test]
fn steady_records_keep_their_bits_through_a_save_after_a_catch_up() {
    // In floating point, a second is a hair short of ten of these periods.
    let nodes = r#""Rain": Signal(value: 1), "Drops": Memory(range: (0, 100), every: 0.1)"#;
    let mut saved = world(program(nodes, r#"Push(from: "Rain", to: "Drops", weight: 1)"#));
    saved.catch_up(&[who(&saved, 1)], std::time::Duration::from_secs(1)).unwrap();
    let mut loaded = world(saved.program().clone());
    loaded.restore(&saved.snapshot()).unwrap();
    assert_eq!(loaded.digest(), saved.digest());
    saved.step();
    loaded.step();
    assert_eq!((get(&saved, "Drops"), loaded.digest()), (20.0, saved.digest()));
}
