//! Making worlds, and passing time in them.

use crate::{
    batches::Entries,
    catalog::Catalog,
    outbox::Batch,
    pointers::*,
    program::{AgProgram, PROGRAMS, share},
    registry::Registry,
    status::*,
};
use affectgraph::{DetailId, DetailValue, Handle, Migration, Tick, World};
use std::sync::{Arc, Mutex};

/// A crowd of characters who run one program, and the things that they have feelings about.
pub type AgWorld = u64;

/// A world's size and time.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AgWorldInfo {
    /// How many ticks have run.
    pub ticks: u64,
    /// The length of one.
    pub tick_seconds: f64,
    /// How many characters there are. Things do not count.
    pub character_count: u64,
    /// How many notices were dropped, oldest first, because the outbox was not drained.
    pub dropped_notices: u64,
    pub reserved: [u64; 4],
}

pub(crate) static WORLDS: Registry<Hosted> = Registry::new(b'W', "world");

/// A world, with what its calls from C need.
pub(crate) struct Hosted {
    pub world: World,
    pub catalog: Arc<Catalog>,
    pub drained: Batch,
    pub migration: Migration,
    /// The tags that reasons have named, which C knows by their places here.
    pub tags: Mutex<Vec<String>>,
    /// These three are kept so that a steady frame allocates nothing.
    pub handles: Vec<Handle>,
    pub neighbors: Vec<(Handle, f32)>,
    pub details: Vec<(DetailId, DetailValue)>,
    pub entries: Entries,
}

impl Hosted {
    fn new(world: World, catalog: Arc<Catalog>) -> Self {
        let (drained, migration, tags, handles, neighbors, details, entries) = Default::default();
        Self { world, catalog, drained, migration, tags, handles, neighbors, details, entries }
    }
}

#[inline]
pub(crate) fn read(world: AgWorld, work: impl FnOnce(&Hosted) -> Result) -> AgStatus {
    guard(|| {
        let mut work = Some(work);
        WORLDS
            .read(world, |hosted| work.take_if(|_| !hosted.world.has_deferred()).map_or(Ok(()), |work| work(hosted)))?;
        work.map_or(Ok(()), |work| finish_then(world, |hosted| work(hosted)))
    })
}

#[inline]
pub(crate) fn change(world: AgWorld, work: impl FnOnce(&mut Hosted) -> Result) -> AgStatus {
    guard(|| finish_then(world, work))
}

#[inline]
fn finish_then(world: AgWorld, work: impl FnOnce(&mut Hosted) -> Result) -> Result {
    WORLDS.write(world, |hosted| {
        hosted.world.finish_deferred();
        work(hosted)
    })
}

/// For the calls that a large world gathers into a batch of its own accord. Any other call finishes that first.
#[inline]
pub(crate) fn defer(world: AgWorld, work: impl FnOnce(&mut Hosted) -> Result) -> AgStatus {
    guard(|| WORLDS.write(world, work))
}

pub(crate) fn apply(world: AgWorld, work: impl FnOnce(&mut World)) -> AgStatus {
    change(world, |hosted| {
        work(&mut hosted.world);
        Ok(())
    })
}

/// For a change after which the world may have dropped the events of the notices that were drained.
pub(crate) fn move_on(world: AgWorld, work: impl FnOnce(&mut Hosted) -> Result) -> AgStatus {
    change(world, |hosted| {
        work(hosted)?;
        hosted.drained.expire();
        Ok(())
    })
}

/// An empty world at tick 0. For 30 ticks a second, pass `1.0 / 30`.
#[unsafe(no_mangle)]
pub extern "C" fn ag_world_new(program: AgProgram, tick_seconds: f64, world: Option<&mut AgWorld>) -> AgStatus {
    guard(|| {
        let (catalog, world) = (share(program)?, required(world, "world")?);
        *world =
            WORLDS.insert(Hosted::new(World::new(catalog.program.clone(), Tick::seconds(tick_seconds))?, catalog))?;
        Ok(())
    })
}

/// A checkpoint to roll back to. Subjects and nodes work in it too, and it records nothing.
#[unsafe(no_mangle)]
pub extern "C" fn ag_world_clone(world: AgWorld, copy: Option<&mut AgWorld>) -> AgStatus {
    guard(|| {
        let copy = required(copy, "copy")?;
        let hosted = WORLDS.read(world, |hosted| Ok(Hosted::new(hosted.world.clone(), hosted.catalog.clone())))?;
        *copy = WORLDS.insert(hosted)?;
        Ok(())
    })
}

/// Frees a world, poisoned or not, once the calls that other threads are making in it have returned.
#[unsafe(no_mangle)]
pub extern "C" fn ag_world_free(world: AgWorld) -> AgStatus {
    guard(|| WORLDS.remove(world))
}

/// A new handle, yours to free, to the program that the world runs.
#[unsafe(no_mangle)]
pub extern "C" fn ag_world_program(world: AgWorld, program: Option<&mut AgProgram>) -> AgStatus {
    read(world, |hosted| {
        let program = required(program, "program")?;
        *program = PROGRAMS.insert(hosted.catalog.clone())?;
        Ok(())
    })
}

/// A world's size and time.
#[unsafe(no_mangle)]
pub extern "C" fn ag_world_info(world: AgWorld, info: Option<&mut AgWorldInfo>) -> AgStatus {
    read(world, |Hosted { world, .. }| {
        *required(info, "info")? = AgWorldInfo {
            ticks: world.ticks(),
            tick_seconds: world.tick_length().as_seconds(),
            character_count: world.characters().len() as u64,
            dropped_notices: world.dropped_notices(),
            reserved: [0; 4],
        };
        Ok(())
    })
}

/// Seeds the randomness of Choices, and the spread of archetypes for those spawned from now on. It starts as 0.
#[unsafe(no_mangle)]
pub extern "C" fn ag_set_seed(world: AgWorld, seed: u64) -> AgStatus {
    apply(world, |world| world.set_seed(seed))
}

/// That seed, which a restore replaces with the snapshot's.
#[unsafe(no_mangle)]
pub extern "C" fn ag_get_seed(world: AgWorld, seed: Option<&mut u64>) -> AgStatus {
    read(world, |hosted| {
        *required(seed, "seed")? = hosted.world.seed();
        Ok(())
    })
}

/// Spreads the steps and batches of a large crowd over 1 to 256 threads. A new world has 1, which is the caller's.
#[unsafe(no_mangle)]
pub extern "C" fn ag_set_threads(world: AgWorld, threads: u32) -> AgStatus {
    change(world, |hosted| Ok(hosted.world.set_threads(threads as usize)?))
}

/// Sets the most ticks that one ag_advance runs. A new world allows a second's worth, and at least 8.
#[unsafe(no_mangle)]
pub extern "C" fn ag_set_longest_advance(world: AgWorld, ticks: u32) -> AgStatus {
    apply(world, |world| world.set_longest_advance(ticks))
}

/// Makes room for this many more characters, so that spawning them moves no memory.
#[unsafe(no_mangle)]
pub extern "C" fn ag_reserve(world: AgWorld, characters: usize) -> AgStatus {
    change(world, |hosted| Ok(hosted.world.reserve(characters)?))
}

/// Runs exactly this many ticks.
#[unsafe(no_mangle)]
pub extern "C" fn ag_step(world: AgWorld, ticks: u32) -> AgStatus {
    move_on(world, |hosted| {
        hosted.world.step_by(ticks.into());
        Ok(())
    })
}

/// Runs the whole ticks that fit in a frame's time, and keeps the remainder. `ticks`, optional, is how many ran.
#[unsafe(no_mangle)]
pub extern "C" fn ag_advance(world: AgWorld, seconds: f64, ticks: Option<&mut u32>) -> AgStatus {
    move_on(world, |hosted| {
        give(hosted.world.advance(duration(seconds)?), ticks);
        Ok(())
    })
}

/// Moves the clock on by the nearest whole number of ticks and catches everyone up, for a night's sleep or a journey.
/// Nobody picks anything new meanwhile.
#[unsafe(no_mangle)]
pub extern "C" fn ag_skip(world: AgWorld, seconds: f64) -> AgStatus {
    move_on(world, |hosted| Ok(hosted.world.skip(duration(seconds)?)?))
}

/// A hash of everything that decides what the world does next, for finding a desync.
#[unsafe(no_mangle)]
pub extern "C" fn ag_digest(world: AgWorld, digest: Option<&mut u64>) -> AgStatus {
    read(world, |hosted| {
        *required(digest, "digest")? = hosted.world.digest();
        Ok(())
    })
}
