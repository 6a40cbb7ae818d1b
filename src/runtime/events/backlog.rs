//! Work on single characters that has been put off, so that much of it can be prefetched and shared among threads.
//!
//! A task changes one character and reads no other. Each character's tasks are done in order, and before anything reads
//! that character. Notices are posted in the order of the tasks, so the result is that of doing each at once.

use super::{NO_EVENT, Notice, Outbox, ResolvedEvent};
use crate::{
    compile::{ChoiceIndex, Footprint},
    graph::Role,
    runtime::{
        BlockRange, Character, Context, Environment, LabelTransition, Neighbor, Pick, Population, Scratch, fetch,
    },
};

/// With more, the events that they refer to would leave the cache.
const MOST_TASKS: usize = 4096;
/// The fewest that are worth waking a thread for, and that a thread takes at a time.
const LEAST_TASKS: usize = 128;
const LEAST_SHARE: usize = 48;
/// How many tasks early the cache is asked for a mind, and then for its lists.
const AHEAD: [usize; 2] = [6, 3];
/// The row of a task that is done.
const DONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
enum Task {
    Feel { event: u32, role: Role },
    ShowPick(ChoiceIndex),
    SetNeighbors { first: u32, count: u32 },
}

/// A Label change, with the place of the task that caused it and its own among that task's.
pub(crate) type Caused = ((u32, u32), LabelTransition);

#[derive(Clone, Debug, Default)]
pub(crate) struct Backlog {
    /// Whether commands leave their work here.
    pub is_open: bool,
    tasks: Vec<Task>,
    /// By task.
    rows: Vec<u32>,
    /// A bit for each row that has a task left.
    waiting: Vec<u64>,
    /// The first `used` are those of the tasks. The others are kept for their memory.
    events: Vec<Option<Box<ResolvedEvent>>>,
    used: usize,
    neighbors: Vec<Neighbor>,
    /// The notices of picks, each with the place of the first task that does not come before it.
    picks: Vec<(u32, Pick)>,
}

impl Backlog {
    pub fn open(&mut self, characters: usize) {
        self.is_open = true;
        self.waiting.resize(characters.div_ceil(64), 0);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.tasks.is_empty() && self.used == 0 && self.picks.is_empty()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.tasks.len() >= MOST_TASKS || self.used >= MOST_TASKS / 4 || self.neighbors.len() >= 8 * MOST_TASKS
    }

    /// How many events may yet be kept, for the Labels that they tip.
    #[inline]
    pub fn events(&self) -> usize {
        self.used
    }

    #[inline]
    fn add(&mut self, row: usize, task: Task) {
        self.waiting[row / 64] |= 1 << (row % 64);
        self.rows.push(row as u32);
        self.tasks.push(task);
    }

    /// A part in the event that [`add_event`](Self::add_event) is given next.
    #[inline]
    pub fn add_part(&mut self, row: usize, role: Role) {
        self.add(row, Task::Feel { event: self.used as u32, role });
    }

    /// Returns the memory of an earlier one, if there is any.
    #[inline]
    pub fn add_event(&mut self, event: Box<ResolvedEvent>) -> Option<Box<ResolvedEvent>> {
        self.used += 1;
        if self.events.len() < self.used {
            self.events.push(None);
        }
        self.events[self.used - 1].replace(event)
    }

    /// `neighbors` is normalized.
    pub fn add_neighbors(&mut self, row: usize, neighbors: &[Neighbor]) {
        self.add(row, Task::SetNeighbors { first: self.neighbors.len() as u32, count: neighbors.len() as u32 });
        self.neighbors.extend_from_slice(neighbors);
    }

    /// The character's pick has changed, and what reads that has yet to follow.
    #[inline]
    pub fn add_pick(&mut self, row: usize, choice: ChoiceIndex) {
        self.add(row, Task::ShowPick(choice));
    }

    /// The notice of a pick. If that has a task, it is the one that was added last.
    #[inline]
    pub fn add_notice(&mut self, pick: Pick, has_task: bool) {
        self.picks.push((self.tasks.len() as u32 - u32::from(has_task), pick));
    }

    /// Does the tasks of one character, so that it can be read.
    #[inline]
    pub fn settle(&mut self, row: usize, population: &mut Population, env: &Environment, scratch: &mut Scratch) {
        if self.is_open && self.waiting[row / 64] >> (row % 64) & 1 == 1 {
            self.do_tasks_of(row, population, env, scratch);
        }
    }

    #[inline(never)]
    fn do_tasks_of(&mut self, row: usize, population: &mut Population, env: &Environment, scratch: &mut Scratch) {
        let (context, mut character) = (env.context(&population.roster), population.crowd.character(row));
        self.waiting[row / 64] &= !(1 << (row % 64));
        for first in (0..self.rows.len()).step_by(32) {
            let places = first..self.rows.len().min(first + 32);
            // A test of many at once becomes vector code.
            if self.rows[places.clone()].iter().fold(false, |found, other| found | (*other == row as u32)) {
                for place in places {
                    if self.rows[place] == row as u32 {
                        self.rows[place] = DONE;
                        self.run(place as u32, &mut character, &context, scratch);
                    }
                }
            }
        }
    }

    /// Does every task, and posts the notices.
    pub fn flush(
        &mut self,
        population: &mut Population,
        env: &Environment,
        outbox: &mut Outbox,
        scratch: &mut Scratch,
    ) {
        if !self.tasks.is_empty() || !self.picks.is_empty() {
            let (Population { roster, crowd, .. }, count) = (&mut *population, self.tasks.len());
            let least = (count >= LEAST_TASKS).then(|| (crowd.due.len() * LEAST_SHARE).div_ceil(count));
            let (context, is_large) = (env.context(roster), roster.is_large());
            env.machine.share(BlockRange::of(crowd), least, scratch, |blocks, scratch| {
                self.run_all(blocks, is_large, &context, scratch)
            });
            roster.holders.note(&mut scratch.relistings);
            self.post(population, env, outbox, &mut scratch.caused);
            self.rows.drain(..).filter(|row| *row != DONE).for_each(|row| self.waiting[row as usize / 64] = 0);
            self.tasks.clear();
        }
        self.neighbors.clear();
        self.used = 0;
    }

    fn event(&self, index: u32) -> &ResolvedEvent {
        self.events[index as usize].as_deref().expect("an event is added right after its parts")
    }

    #[inline]
    fn footprint<'a>(&self, task: Task, context: &Context<'a>) -> Option<&'a Footprint> {
        match task {
            Task::Feel { event, role } => {
                Some(&context.plan.stimuli[self.event(event).stimulus].footprints[role as usize])
            }
            Task::ShowPick(choice) => Some(&context.plan.choices[choice].footprint),
            Task::SetNeighbors { .. } => None,
        }
    }

    fn run_all(&self, mut blocks: BlockRange, is_large: bool, context: &Context, scratch: &mut Scratch) {
        let (mut own, rows, mut count) = (std::mem::take(&mut scratch.tasks), blocks.rows(), 0);
        own.resize(self.rows.len().max(MOST_TASKS) + 1, 0);
        for (row, place) in self.rows.iter().zip(0..) {
            own[count] = place;
            count += usize::from((*row as usize).wrapping_sub(rows.start) < rows.len());
        }
        let task = |at: usize, late: usize| {
            let place = *own[..count].get(at.wrapping_sub(late))?;
            Some((place, self.rows[place as usize] as usize, self.tasks[place as usize]))
        };
        for at in 0..count + AHEAD[0] {
            if let Some((_, row, task)) = task(at, 0).filter(|_| is_large) {
                blocks.fetch(row, self.footprint(task, context).map_or(&[], |footprint| &footprint.slots));
            }
            if let Some((_, row, task)) = task(at, AHEAD[0] - AHEAD[1]).filter(|_| is_large) {
                match (self.footprint(task, context), task) {
                    (_, Task::ShowPick(choice)) => fetch(&blocks.mind(row).choices[choice].held),
                    (Some(footprint), _) => blocks.mind(row).fetch_footprint(footprint, context.tape),
                    (None, _) => blocks.character(row).fetch_for_neighbors(context),
                }
            }
            if let Some((place, row, _)) = task(at, AHEAD[0]) {
                self.run(place, &mut blocks.character(row), context, scratch);
            }
        }
        scratch.tasks = own;
    }

    #[inline]
    fn run(&self, place: u32, character: &mut Character, context: &Context, scratch: &mut Scratch) {
        match self.tasks[place as usize] {
            Task::Feel { event, role } => character.take_part(self.event(event), role, context, scratch),
            Task::ShowPick(choice) => character.show_pick(choice, context, scratch),
            Task::SetNeighbors { first, count } => {
                let wanted = &self.neighbors[first as usize..][..count as usize];
                if !character.mind.has_neighbors(wanted) {
                    character.set_neighbors(wanted, context, scratch);
                }
            }
        }
        if !scratch.transitions.is_empty() {
            scratch
                .caused
                .extend(scratch.transitions.drain(..).zip(0..).map(|(change, number)| ((place, number), change)));
        }
    }

    fn post(&mut self, population: &mut Population, env: &Environment, outbox: &mut Outbox, caused: &mut Vec<Caused>) {
        caused.sort_unstable_by_key(|(order, _)| *order);
        let mut picks = self.picks.drain(..).peekable();
        for ((place, _), change) in caused.drain(..) {
            while let Some((_, pick)) = picks.next_if(|(own, _)| *own <= place) {
                outbox.push_with_line(Notice::Pick(pick), env, population);
            }
            let event = match self.tasks[place as usize] {
                Task::Feel { event, .. } => self.events[event as usize].as_deref_mut(),
                Task::ShowPick(_) | Task::SetNeighbors { .. } => None,
            };
            let slot = event.map_or(NO_EVENT, |event| {
                event.kept = population.roster.history.slot_for_notice(event, &env.program);
                event.kept
            });
            outbox.post_change(change, slot, env, population);
        }
        picks.for_each(|(_, pick)| outbox.push_with_line(Notice::Pick(pick), env, population));
    }
}
