//! Damaged and misleading files are refused, or are harmless.

use crate::fixtures::{bite, bitten, empty, village::gossiped};
use affectgraph::{
    Id, Snapshot, Tick, World, files,
    lab::{Playback, Recording},
};
use std::{fs, process::Command, time::Duration};
use xxhash_rust::xxh3::xxh3_64;

fn flips(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..8 * bytes.len()).map(|bit| {
        let mut flipped = bytes.to_vec();
        flipped[bit / 8] ^= 1 << (bit % 8);
        flipped
    })
}

/// Where each record's body lies, by the format in `docs/saves.md`.
fn bodies(file: &[u8]) -> Vec<std::ops::Range<usize>> {
    let body = |head: usize| Some(head + 20..head + 20 + u64::from_le_bytes(*file[head..].first_chunk()?) as usize);
    std::iter::successors(body(16), |last| body(last.end)).collect()
}

/// The file with a few wild bytes at each place in the bodies of some records, under checksums that hold.
fn forgeries(file: &[u8], first_record: usize) -> impl Iterator<Item = Vec<u8>> {
    let wild: [&[u8]; 6] =
        [&[0], &[1], &[0x7f], &[0xff; 4], &[0, 0, 0x80, 0x7f], &[0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f]];
    let places =
        bodies(file).into_iter().skip(first_record).flat_map(|body| body.clone().map(move |at| (body.clone(), at)));
    places.flat_map(move |(body, at)| {
        wild.map(|bytes| {
            let mut forged = file.to_vec();
            forged[at..body.end].iter_mut().zip(bytes).for_each(|(old, new)| *old = *new);
            let checksum = xxh3_64(&forged[body.clone()]).to_le_bytes();
            forged[body.start - 8..body.start].copy_from_slice(&checksum);
            forged
        })
    })
}

fn assert_usable(world: &mut World) {
    let cast = Vec::from_iter(world.characters());
    world.step_by(3);
    if let Some(ann) = world.handle(Id(1)) {
        let _ = world.watch(ann);
        bite(world, 1, 1);
    }
    world.catch_up(&cast, Duration::from_secs(5)).unwrap();
    for (name, node) in world.program().nodes() {
        assert!(cast.iter().all(|who| world.get(*who, node).unwrap().is_finite()), "{name}");
    }
    empty().restore(&world.snapshot()).unwrap();
    cast.into_iter().for_each(|who| world.despawn(who).unwrap());
}

#[test]
fn every_cut_and_every_flipped_bit_is_noticed() {
    let (world, recording) = bitten();
    let snapshot = world.snapshot().into_bytes();
    for length in 0..snapshot.len() {
        assert!(Snapshot::from_bytes(&snapshot[..length]).unwrap_err().to_string().contains("cut short"));
    }
    for flipped in flips(&snapshot) {
        assert!(Snapshot::from_bytes(flipped).unwrap_err().to_string().contains("damaged"));
    }
    for flipped in flips(&recording) {
        assert!(Recording::from_bytes(&flipped).unwrap_err().to_string().contains("damaged"));
    }
    let ends = Vec::from_iter(bodies(&recording).iter().map(|body| body.end));
    for length in 0..=recording.len() {
        match (ends.partition_point(|end| *end <= length), Recording::from_bytes(&recording[..length])) {
            (0, cut) => assert!(cut.unwrap_err().to_string().contains("cut short")),
            (whole, cut) => {
                let found = cut.map(|cut| (cut.takes()[0].last_step(), cut.is_cut_short())).unwrap();
                assert_eq!(found, ([0, 2, 2, 5][whole - 1], !ends.contains(&length)));
            }
        }
    }
}

#[test]
fn a_newer_version_or_another_kind_is_named() {
    let (world, recording) = bitten();
    let newer = |mut file: Vec<u8>| {
        file[8] += 1;
        let check = xxh3_64(&file[..12]).to_le_bytes();
        file[12..16].copy_from_slice(&check[..4]);
        file
    };
    let snapshot = world.snapshot().into_bytes();
    assert!(Recording::from_bytes(&snapshot).unwrap_err().to_string().contains("a snapshot, not a recording"));
    assert!(Snapshot::from_bytes(&recording[..]).unwrap_err().to_string().contains("a recording, not a snapshot"));
    assert!(Snapshot::from_bytes(newer(snapshot)).unwrap_err().to_string().contains("newer affectgraph"));
    assert!(Recording::from_bytes(&newer(recording)).unwrap_err().to_string().contains("newer affectgraph"));
}

#[test]
fn a_forged_snapshot_is_harmless_or_leaves_the_world_unchanged() {
    let (live, _) = bitten();
    let (snapshot, mut outcomes) = (live.snapshot(), [0; 2]);
    for forged in forgeries(snapshot.as_bytes(), 0).map(|bytes| Snapshot::from_bytes(bytes).unwrap()) {
        let (mut world, mut restored) = (live.clone(), false);
        let heap = allocation_counter::measure(|| restored = world.restore(&forged).is_ok());
        assert!(heap.bytes_max < 8 << 20);
        outcomes[usize::from(restored)] += 1;
        if restored { assert_usable(&mut world) } else { assert_eq!(world.snapshot(), snapshot) }
    }
    assert!(outcomes.iter().all(|count| *count > 100), "{outcomes:?}");
}

#[test]
fn a_forged_snapshot_of_gossips_is_harmless_or_leaves_the_world_unchanged() {
    let (live, _) = gossiped();
    let (snapshot, mut outcomes) = (live.snapshot(), [0; 2]);
    for forged in forgeries(snapshot.as_bytes(), 0).map(|bytes| Snapshot::from_bytes(bytes).unwrap()) {
        let mut world = live.clone();
        let restored = world.restore(&forged).is_ok();
        outcomes[usize::from(restored)] += 1;
        if !restored {
            assert_eq!(world.snapshot(), snapshot);
            continue;
        }
        // Someone who has heard nothing is told whatever the file claims.
        let newcomer = world.spawn(Id(1234)).finish().unwrap();
        Vec::from_iter(world.characters()).into_iter().for_each(|who| _ = world.set_nearness(who, newcomer, 1.0));
        world.step_by(6);
        Vec::from_iter(world.drain_outbox()).iter().for_each(|notice| _ = world.line(notice));
        world.skip(Duration::from_secs(5)).unwrap();
        for (name, node) in world.program().nodes() {
            assert!(world.characters().all(|who| world.get(who, node).unwrap().is_finite()), "{name}");
        }
        world.restore(&world.snapshot()).unwrap();
    }
    assert!(outcomes.iter().all(|count| *count > 100), "{outcomes:?}");
}

#[test]
fn a_clock_that_a_shorter_tick_makes_huge_can_be_saved_again() {
    let with_tick = |seconds| World::new(crate::program("", ""), Tick::seconds(seconds)).unwrap();
    let (mut slow, mut fast) = (with_tick(1e7), with_tick(1e-6));
    slow.step_by(200_000);
    fast.restore(&slow.snapshot()).unwrap();
    fast.step();
    fast.restore(&fast.snapshot()).unwrap();
    assert_eq!(fast.ticks(), 1 << 60);
}

#[test]
fn a_forged_count_of_dropped_notices_does_not_overflow() {
    let nodes = r#""Dark": Signal(), "Sky": Label(by: Bands(of: "Dark", from: {"Day": 0, "Night": 0.5}))"#;
    let mut world = crate::world(crate::program(nodes, ""));
    let file = world.snapshot().into_bytes();
    // The count is the last number of the only record.
    let body = [&file[36..file.len() - 1], &postcard::to_allocvec(&u64::MAX).unwrap()].concat();
    let length = (body.len() as u64).to_le_bytes();
    let forged = [&file[..16], &length, &xxh3_64(&length).to_le_bytes()[..4], &xxh3_64(&body).to_le_bytes(), &body];
    world.restore(&Snapshot::from_bytes(forged.concat()).unwrap()).unwrap();
    let before = world.dropped_notices();
    (1..=65_537).for_each(|turn| crate::set(&mut world, "Dark", (turn % 2) as f32));
    (0..5000).for_each(|_| world.step());
    assert!(before > 0 && world.dropped_notices() > before);
}

#[test]
fn a_forged_recording_is_harmless_or_refused() {
    let (file, mut opened) = (bitten().1, 0);
    for recording in forgeries(&file, 1).filter_map(|bytes| Recording::from_bytes(&bytes).ok()) {
        let mut playback = Playback::new(&recording.takes()[0]).unwrap();
        playback.run_to(8);
        assert_usable(&mut playback.world().clone());
        opened += 1;
    }
    assert!(opened > 100);
}

#[test]
fn a_process_killed_during_a_save_leaves_a_whole_file() {
    const SIZE: usize = 4 << 20;
    if let Some(path) = std::env::var_os("AFFECTGRAPH_TEST_SAVES_TO") {
        return (1..=255).for_each(|byte| files::save(&path, &vec![byte; SIZE]).unwrap());
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save");
    files::save(&path, &vec![0; SIZE]).unwrap();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg("a_process_killed").env("AFFECTGRAPH_TEST_SAVES_TO", &path).stdout(std::process::Stdio::null());
    let (mut child, entries) = (command.spawn().unwrap(), || fs::read_dir(folder.path()).unwrap().count());
    // A second entry is the draft of a save that is under way.
    while entries() == 1 {
        assert!(child.try_wait().unwrap().is_none(), "no draft was seen");
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(fs::read(&path).is_ok_and(|bytes| bytes == vec![bytes[0]; SIZE]));
}
