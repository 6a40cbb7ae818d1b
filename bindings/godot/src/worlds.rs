//! `MindWorlds` itself: its graphs, time and saves. Its other calls are in the files beside this one.

use crate::{
    convert::{Fault, log_migration, number},
    graph::MindGraph,
};
use affectgraph::{Id, Refusal, Save, Tick, World, Worlds};
use godot::{classes::Os, prelude::*};
use std::{cell::RefCell, collections::BTreeMap, time::Duration};

/// Runs minds by id, with no nodes: a world for each graph, which share their subjects, events and save.
///
/// `Mind` and `Minds` are built on it. Use it directly for a large crowd, or for lockstep. A call that fails logs why,
/// changes nothing, and returns false, 0 or an empty value. Use it from one thread at a time.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct MindWorlds {
    /// The rate of the worlds that are added from now on. Set it before the first.
    #[var]
    #[init(val = 60)]
    ticks_per_second: u32,
    /// Seeds the worlds that are added from now on: the spread of archetypes, and the luck of Choices.
    #[var]
    seed: i64,
    /// How many threads the worlds that are added from now on may use for a large crowd.
    #[var]
    #[init(val = 1)]
    threads: u32,
    pub worlds: Worlds,
    /// They are kept for the graphs that come later.
    pub bindings: BTreeMap<String, Option<Id>>,
    /// Those of what Choices performed, until the notices are drained.
    pub refusals: Vec<Refusal>,
    graphs: BTreeMap<String, Gd<MindGraph>>,
    last_error: RefCell<String>,
}

/// A game that never drains its notices must not fill the memory.
const MOST_REFUSALS: usize = 1 << 16;

impl MindWorlds {
    pub fn report<T>(&self, result: Result<T, Fault>) -> Option<T> {
        let log = |fault: Fault| {
            godot_error!("affectgraph: {fault}");
            self.last_error.replace(fault.to_string());
        };
        result.map_err(log).ok()
    }

    pub fn read<T: Default>(&self, call: impl FnOnce(&Worlds) -> Result<T, Fault>) -> T {
        self.report(call(&self.worlds)).unwrap_or_default()
    }

    pub fn write(&mut self, call: impl FnOnce(&mut Self) -> Result<(), Fault>) -> bool {
        let result = call(self);
        self.report(result).is_some()
    }

    /// The name of a graph's world, which begins now if it has not yet.
    pub fn begin(&mut self, graph: &Gd<MindGraph>) -> Result<String, Fault> {
        let MindGraph { name, program, .. } = &*graph.bind();
        let program = program.as_ref().ok_or_else(|| match name.is_empty() {
            true => "this MindGraph is empty; load one from a .ron file".into(),
            false => format!("{name} is broken; its `get_error` says why"),
        })?;
        if self.worlds.get(name).is_err() {
            let mut world = World::new(program.clone(), Tick::per_second(self.ticks_per_second))?;
            world.set_seed(self.seed as u64);
            world.set_threads(self.threads as usize)?;
            self.worlds.insert(name, world)?;
            self.graphs.insert(name.clone(), graph.clone());
            self.apply_bindings();
        } else if self.graphs.get(name).is_some_and(|known| known != graph)
            && self.worlds.get(name)?.program().graph() != program.graph()
        {
            return Err(format!("another graph is called {name:?} already; give each its own name").into());
        }
        Ok(name.clone())
    }

    pub fn apply_bindings(&mut self) {
        // A name that no graph has may be for one that is still to come.
        self.bindings.iter().for_each(|(name, subject)| _ = self.worlds.bind(name, *subject));
    }

    fn keep(&mut self, refusals: Vec<Refusal>) {
        for refusal in refusals {
            if refusal.is_fault {
                let fault = format!("{}: what a Choice performs is not felt: {}", refusal.world, refusal.reason);
                self.report::<()>(Err(fault.into()));
            } else if self.refusals.len() < MOST_REFUSALS {
                self.refusals.push(refusal);
            }
        }
    }
}

#[godot_api]
impl MindWorlds {
    /// Begins a graph's world, unless it has one. Spawning a character does so too.
    #[func]
    fn add_graph(&mut self, graph: Gd<MindGraph>) -> bool {
        self.write(|this| this.begin(&graph).map(drop))
    }

    /// The graphs that have a world.
    #[func]
    fn get_graphs(&self) -> Array<Gd<MindGraph>> {
        self.graphs.values().cloned().collect()
    }

    /// Gives a graph's world what the resource holds now, and keeps every character's state. It prints what could not be
    /// carried over.
    #[func]
    fn reload(&mut self, graph: Gd<MindGraph>) -> bool {
        self.write(|this| {
            let name = this.begin(&graph)?;
            if let Some(program) = graph.bind().program.clone() {
                log_migration("reloaded", &name, &this.worlds.get_mut(&name)?.reload(program)?);
            }
            this.apply_bindings();
            Ok(this.worlds.share_all()?)
        })
    }

    /// Runs whole ticks.
    #[func]
    fn step(&mut self, #[opt(default = 1)] ticks: u32) {
        let refusals = self.worlds.step_by(ticks.into());
        self.keep(refusals);
    }

    /// Runs the ticks that fit in a frame's time, and keeps the remainder for the next call.
    #[func]
    fn advance(&mut self, delta: f64) -> bool {
        self.write(|this| {
            let elapsed =
                Duration::try_from_secs_f64(delta).map_err(|_| format!("{delta} is no time to advance by"))?;
            let refusals = this.worlds.advance(elapsed);
            this.keep(refusals);
            Ok(())
        })
    }

    /// Passes a long time quickly, for a night's sleep or a journey.
    #[func]
    fn skip(&mut self, seconds: f64) -> bool {
        self.write(|this| {
            let time = Duration::try_from_secs_f64(seconds).map_err(|_| affectgraph::Error::BadSkip)?;
            Ok(this.worlds.skip(time)?)
        })
    }

    /// How many ticks the oldest world has run.
    #[func]
    fn get_ticks(&self) -> i64 {
        self.worlds.iter().map(|(_, world)| world.ticks() as i64).max().unwrap_or(0)
    }

    /// Every mind of every graph, with a version and a checksum.
    #[func]
    fn save(&self) -> PackedByteArray {
        self.worlds.save().to_bytes().into()
    }

    /// Goes on from a save. It loads the graphs that the save names, and prints what a changed graph could not take.
    #[func]
    fn restore(&mut self, bytes: PackedByteArray) -> bool {
        self.write(|this| {
            let save = Save::from_bytes(bytes.as_slice())?;
            for (name, _) in save.iter() {
                if this.worlds.get(name).is_err() {
                    // Loading any other kind of file could run a script that a forged save names.
                    let is_graph =
                        name.to_lowercase().ends_with(".ron") && godot::classes::FileAccess::file_exists(name);
                    let graph = is_graph.then(|| try_load::<MindGraph>(name).ok()).flatten();
                    this.begin(
                        &graph.ok_or(format!("the save needs the graph {name}; put it back, or add it first"))?,
                    )?;
                }
            }
            for ((name, _), migration) in save.iter().zip(this.worlds.restore(&save)?) {
                log_migration("restored a save of", name, &migration);
            }
            // The save says who is bound, unless the game binds a name again.
            this.bindings.clear();
            this.refusals.clear();
            Ok(())
        })
    }

    /// A hash of everything that decides what happens next, for finding a desync.
    #[func]
    fn get_digest(&self) -> GString {
        GString::from(&format!("{:016x}", self.worlds.digest()))
    }

    /// Lets the affectgraph editor attach to each world. Call it in every frame. In a release build it does nothing.
    #[func]
    fn serve_editor(&mut self, game: GString) -> bool {
        !Os::singleton().is_debug_build()
            || self.write(|this| {
                let serve =
                    |(name, world): (&str, &mut World)| world.serve_editor(&format!("{game}: {name}")).map(drop);
                Ok(this.worlds.iter_mut().try_for_each(serve)?)
            })
    }

    /// What the latest call that failed has logged.
    #[func]
    fn get_last_error(&self) -> GString {
        GString::from(&*self.last_error.borrow())
    }

    /// The id that a cast or a scenario gives to this name. It never changes.
    #[func]
    fn id_of(name: GString) -> i64 {
        number(Id::of_name(&name.to_string()))
    }
}
