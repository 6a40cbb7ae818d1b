//! The [`World`]: its public methods by topic, over private parts.

mod absences;
mod batches;
mod debugging;
mod events;
mod execute;
#[cfg(feature = "lab")]
mod inspection;
mod links;
mod relations;
mod rounds;
mod saves;
mod spawn;
mod subjects;
mod time;
#[cfg(feature = "lab")]
mod tools;
mod values;

use crate::{
    Error, Program,
    runtime::{
        Backlog, ChoiceScratch, Claims, Clock, Command, Context, Crowd, Environment, InstructionSet, Machine, Mentions,
        Outbox, Outcome, Population, Recorder, Roster, Scratch, TagSets, Tape, Tick, Watches, Widths,
    },
};
pub(crate) use links::{LocalEvent, Outgoing, Performed, Told};
use std::{fmt, sync::Arc};
pub use {relations::Toward, spawn::Spawn};

/// A crowd of characters who run one [`Program`], and the things that they have feelings about.
///
/// The same calls at the same tick numbers give the same bits on any CPU and number of threads.
/// A call that returns an error changes nothing. A clone is a checkpoint: handles work in it too, and it goes on with
/// a recording.
#[derive(Clone)]
pub struct World {
    env: Environment,
    population: Population,
    outbox: Outbox,
    backlog: Backlog,
    scratch: Scratch,
    choice_scratch: Option<Box<ChoiceScratch>>,
    /// Of the latest batch of events.
    outcomes: Vec<Outcome>,
    recorder: Option<Box<Recorder>>,
    watches: Watches,
    #[cfg(feature = "attach")]
    editor_slot: crate::runtime::debug::editor_slot::EditorSlot,
}

/// Refuses NaN.
#[inline(always)]
pub(super) fn number(value: f32, what: &'static str) -> Result<f32, Error> {
    if value.is_nan() { Err(Error::NotANumber(what)) } else { Ok(value) }
}

impl World {
    /// An empty world at tick 0.
    pub fn new(program: Program, tick: Tick) -> Result<Self, Error> {
        tick.check()?;
        let tape = Arc::new(Tape::new(program.plan(), tick));
        let crowd = Crowd::new(Widths::of(program.plan(), &tape));
        let (clock, tag_sets, machine) = (Clock::new(tick), TagSets::new(), Machine::new());
        Ok(Self {
            population: Population {
                roster: Roster::new(program.named()),
                crowd,
                claims: Claims::default(),
                mentions: Mentions::default(),
            },
            env: Environment {
                program,
                tape,
                clock,
                seed: 0,
                tag_sets,
                machine,
                original_ids: Arc::default(),
                in_copy: crate::Id(0),
                stand_ins: Default::default(),
            },
            outbox: Outbox::default(),
            backlog: Backlog::default(),
            outcomes: Vec::new(),
            scratch: Scratch::default(),
            choice_scratch: None,
            recorder: None,
            watches: Watches::default(),
            #[cfg(feature = "attach")]
            editor_slot: Default::default(),
        })
    }

    #[inline]
    fn context(&self) -> Context<'_> {
        self.env.context(&self.population.roster)
    }

    /// The program that it runs.
    pub fn program(&self) -> &Program {
        &self.env.program
    }

    /// Seeds the randomness of Choices and of `random()`, and the spread of archetypes for characters spawned from now on.
    /// A new world's seed is 0.
    pub fn set_seed(&mut self, seed: u64) {
        self.execute(Command::Seed(seed));
    }

    /// What [`set_seed`](Self::set_seed) or a snapshot gave it.
    pub fn seed(&self) -> u64 {
        self.env.seed
    }

    /// The instructions that ticks use. A new world has the widest that the CPU offers.
    pub fn instruction_set(&self) -> InstructionSet {
        self.env.machine.instructions
    }

    /// Chooses other instructions, to test or measure them.
    pub fn set_instruction_set(&mut self, instructions: InstructionSet) {
        self.env.machine.instructions = instructions;
    }

    /// Spreads the steps and batches of a large crowd over this many threads, from 1 to 256. A new world has 1,
    /// which is the caller's own. More need the `threads` feature.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        self.env.machine.set_threads(threads)
    }
}

impl fmt::Debug for World {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = out.debug_struct("World");
        fields
            .field("program", &self.env.program)
            .field("ticks", &self.env.clock.now)
            .field("characters", &self.population.crowd.minds.len());
        fields.finish_non_exhaustive()
    }
}
