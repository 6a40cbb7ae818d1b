//! What C cannot test: the header's drift, panics, allocation and locks. The C programs in `tests/` have the rest.

use crate::{events::*, feelings::*, nodes::*, outbox::*, program::*, status::*, subjects::*, values::*, world::*};
use affectgraph::graph::NodeKind;
use std::{ffi::CStr, fs, path::Path, ptr, sync::Barrier, thread};

struct Orchard {
    program: AgProgram,
    world: AgWorld,
    folk: [AgSubject; 3],
}

impl Orchard {
    fn new() -> Self {
        let (mut program, mut world, mut folk) = (0, 0, [AgSubject::default(); 3]);
        // SAFETY: the path ends with NUL.
        ok(unsafe { ag_program_load(c"../scene/mind.ron".as_ptr(), Some(&mut program)) });
        ok(ag_world_new(program, 0.05, Some(&mut world)));
        for (who, id) in folk.iter_mut().zip(1..) {
            // SAFETY: `spawn` is optional.
            ok(unsafe { ag_spawn(world, id, ptr::null(), Some(who)) });
        }
        Self { program, world, folk }
    }

    fn node(&self, name: &str) -> AgNode {
        PROGRAMS.read(self.program, |catalog| catalog.find(name)).unwrap_or(0)
    }
}

fn message() -> String {
    // SAFETY: the message ends with NUL, and is copied before another call.
    unsafe { CStr::from_ptr(ag_error_message()) }.to_string_lossy().into_owned()
}

#[track_caller]
fn ok(status: AgStatus) {
    assert_eq!(status, AG_OK, "{}", message());
}

#[test]
fn the_header_is_what_cbindgen_writes() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let mut fresh = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(root.join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut fresh);
    let (path, fresh) = (root.join("include/affectgraph.h"), String::from_utf8(fresh).unwrap());
    if std::env::var_os("UPDATE_HEADER").is_some() {
        fs::write(&path, &fresh).unwrap();
    }
    let is_fresh = fs::read_to_string(path).unwrap().lines().eq(fresh.lines());
    assert!(is_fresh, "affectgraph.h has drifted; run this test with UPDATE_HEADER=1");
}

#[test]
fn a_panic_becomes_a_status_and_poisons_only_its_world() {
    let (broken, other) = (Orchard::new(), Orchard::new());
    extern "C" fn buggy(world: AgWorld) -> AgStatus {
        change(world, |_| panic!("the {} fell off", "wheel"))
    }
    assert_eq!(buggy(broken.world), AG_ERROR_PANIC);
    assert!(message().contains("the wheel fell off"));
    assert_eq!(ag_step(broken.world, 1), AG_ERROR_POISONED);
    assert_eq!(ag_digest(broken.world, Some(&mut 0)), AG_ERROR_POISONED);
    ok(ag_step(other.world, 1));
    ok(ag_world_free(broken.world));
    assert_eq!(ag_step(broken.world, 1), AG_ERROR_STALE);
    ok(ag_step(Orchard::new().world, 1));
}

#[test]
fn a_panic_while_reading_leaves_the_world_usable() {
    let world = Orchard::new().world;
    assert_eq!(read(world, |_| panic!("oops")), AG_ERROR_PANIC);
    ok(ag_step(world, 1));
}

#[test]
fn a_busy_world_holds_up_no_other_and_readers_share_one() {
    let (busy, shared, meeting) = (Orchard::new(), Orchard::new(), Barrier::new(3));
    let wait = || {
        meeting.wait();
        meeting.wait();
        Ok(())
    };
    thread::scope(|scope| {
        scope.spawn(|| ok(change(busy.world, |_| wait())));
        scope.spawn(|| ok(read(shared.world, |_| wait())));
        meeting.wait();
        let third = Orchard::new().world;
        let statuses = [ag_step(third, 1), ag_world_free(third), ag_digest(shared.world, Some(&mut 0))];
        meeting.wait();
        assert_eq!(statuses, [AG_OK; 3]);
    });
}

#[test]
fn freeing_a_world_that_other_threads_step_is_an_error_for_them() {
    let world = Orchard::new().world;
    thread::scope(|scope| {
        let stepper = || std::iter::repeat_with(|| ag_step(world, 1)).find(|status| *status != AG_OK);
        let steppers = [scope.spawn(stepper), scope.spawn(stepper)];
        ok(ag_step(world, 100));
        ok(ag_world_free(world));
        assert_eq!(steppers.map(|stepper| stepper.join().unwrap()), [Some(AG_ERROR_STALE); 2]);
    });
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let orchard = Orchard::new();
    let (Orchard { world, folk: [ann, bo, cy], program }, mut force) = (&orchard, 0);
    let [shove, eat, fear, dark, grudge, plan] =
        ["Shove", "Eat", "Fear", "Darkness", "Grudge", "Plan"].map(|name| orchard.node(name));
    // SAFETY: the name ends with NUL.
    ok(unsafe { ag_detail_find(*program, c"force".as_ptr(), Some(&mut force)) });
    let detail = AgDetailValue { detail: force, subject: AgSubject::default(), number: 2.0, reserved: 0 };
    let event = |stimulus| AgEvent {
        size: size_of::<AgEvent>() as u32,
        intensity: 1.0,
        stimulus,
        actor: *bo,
        target: *ann,
        witnesses: cy,
        witness_count: 1,
        details: &detail,
        detail_count: 1,
    };
    let frames = || {
        let (mut values, mut count, mut notices) = ([0.0; 3], 0, 0);
        // These are enough events for the world to drop the past ones that nobody remembers.
        for _ in 0..300 {
            // SAFETY: each array has the stated length.
            unsafe {
                ok(ag_set_neighbors(*world, *ann, &AgNeighbor { subject: *bo, nearness: 1.0, reserved: 0 }, 1));
                ok(ag_send(*world, &event(shove), None));
                ok(ag_allows(*world, &event(eat), Some(&mut 0)));
                ok(ag_step(*world, 200));
                ok(ag_get_all(*world, fear, values.as_mut_ptr(), 3));
                ok(ag_set_all(*world, dark, values.as_ptr(), 3));
                ok(ag_get_feelings(*world, *ann, grudge, &mut AgFeeling::default(), 1, None));
                ok(ag_drain_outbox(*world, Some(&mut count)));
                ok(ag_read_notices(*world, 0, &mut AgNotice::default(), count.min(1)));
            }
            ok(ag_get(*world, *ann, fear, Some(&mut 0.0)));
            ok(ag_get_pick(*world, *ann, plan, Some(&mut AgNotice::default())));
            notices += count;
        }
        assert!(notices >= 600);
    };
    (0..3).for_each(|_| frames());
    assert_eq!(allocation_counter::measure(frames).count_total, 0);
}

#[test]
fn every_kind_of_node_has_a_number() {
    let mut numbers: Vec<AgKind> = NodeKind::ALL.iter().copied().map(kind).collect();
    numbers.sort_unstable();
    assert!(numbers.into_iter().eq(1..=NodeKind::ALL.len() as u32));
}
