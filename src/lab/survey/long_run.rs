//! Watches the second half of a long run for characters who are pinned at a limit, idle, or kept in one state.

use super::setup::Setup;
use crate::{Error, Handle, NodeId, Program, World, graph::Choice, lab::SceneCopies};
use std::collections::BTreeMap;

/// A shorter scene tells a story, in which it is no fault to stay as one is.
pub(super) const LEAST_SECONDS: f64 = 600.0;
/// A character is pinned if a node is at its limits for more than this share of the time.
const PINNED: f64 = 0.25;
/// A character is idle, or kept in a state, if that lasts for more than this share of the time.
const MOSTLY: f64 = 0.75;
/// For this long after a pick, a character only pauses. Brief acts, such as those of a talk, never fill the time.
const PAUSE_SECONDS: f64 = 120.0;

/// A way in which a character can settle. Nodes are known by their indices in the [`Setup`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Symptom {
    Pinned { number: usize },
    Idle,
    OneState { node: usize, state: usize },
}

/// Who has shown a symptom.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cases {
    pub people: usize,
    /// Each of the rest of the cast counts once for every person's run.
    pub others: usize,
    /// The first person in whose run it was seen. One who shows it goes before one whose company does.
    pub example: usize,
}

/// Each list is indexed by character, in the order of `characters`, unless it says otherwise.
#[derive(Clone, Debug)]
pub(super) struct LongRun {
    /// Every copy of those who stay to the end, each with whether it is one of the people.
    characters: Vec<(Handle, bool)>,
    /// Their rows in a slice from [`World::get_all`], and that slice. The rows move when someone leaves.
    rows: Vec<usize>,
    column: Vec<f32>,
    readings: u32,
    /// For each of [`Setup::cast_limits`], the readings at a limit.
    at_limit: Vec<Vec<u32>>,
    /// For each Label and Choice, the states in which the characters began.
    first_states: Vec<Vec<usize>>,
    /// For each Label and Choice, the readings by character and then by state.
    in_state: Vec<Vec<u32>>,
    /// The last reading of the pause after the latest pick of one of the [`acting_choices`].
    busy_until: Vec<u32>,
    /// The readings that were in no pick and no such pause.
    idle: Vec<u32>,
}

impl LongRun {
    /// It must see the world before any entry has applied.
    pub fn new(setup: &Setup, run: &SceneCopies) -> Result<Self, Error> {
        let copies = |name| run.copies_of(name).iter().map(move |who| (*who, name == setup.people.who));
        let characters = Vec::from_iter(setup.staying.iter().map(String::as_str).flat_map(copies));
        let (count, world) = (characters.len(), &run.world);
        let states = |node| characters.iter().map(|(who, _)| Ok(world.get(*who, node)? as usize)).collect();
        Ok(Self {
            first_states: setup.state_nodes.iter().map(|(node, _)| states(*node)).collect::<Result<_, Error>>()?,
            characters,
            rows: Vec::new(),
            column: Vec::new(),
            readings: 0,
            at_limit: vec![vec![0; count]; setup.cast_limits.len()],
            in_state: setup.state_nodes.iter().map(|(_, states)| vec![0; count * states]).collect(),
            busy_until: vec![0; count],
            idle: vec![0; count],
        })
    }

    pub fn read(&mut self, setup: &Setup, world: &World) -> Result<(), Error> {
        if self.column.len() != world.characters().len() {
            self.column.resize(world.characters().len(), 0.0);
            self.rows = self.characters.iter().map(|(who, _)| world.index_of(*who)).collect::<Result<_, _>>()?;
        }
        self.readings += 1;
        for ((number, limits), counts) in setup.cast_limits.iter().zip(&mut self.at_limit) {
            world.get_all(setup.numbers[*number].node, &mut self.column)?;
            for (count, row) in counts.iter_mut().zip(&self.rows) {
                *count += u32::from(limits.contains(&self.column[*row]));
            }
        }
        let pause_end = self.readings.saturating_add(setup.scene.step_at(PAUSE_SECONDS) as u32);
        for ((node, states), counts) in setup.state_nodes.iter().zip(&mut self.in_state) {
            world.get_all(*node, &mut self.column)?;
            let acts = setup.acting_choices.contains(node);
            for ((counts, row), busy_until) in counts.chunks_mut(*states).zip(&self.rows).zip(&mut self.busy_until) {
                let state = self.column[*row] as usize;
                counts[state] += 1;
                // A Choice's last state is the one with no pick.
                if acts && state + 1 < *states {
                    *busy_until = pause_end;
                }
            }
        }
        for (count, busy_until) in self.idle.iter_mut().zip(&self.busy_until) {
            *count += u32::from(self.readings > *busy_until);
        }
        Ok(())
    }

    pub fn add_to(self, all: &mut BTreeMap<Symptom, Cases>, setup: &Setup, first_person: usize) {
        let exceeds = |count: u32, share: f64| f64::from(count) > share * f64::from(self.readings);
        let has_choice = !setup.acting_choices.is_empty();
        for (index, (who, is_person)) in self.characters.iter().enumerate() {
            let pinned = setup.cast_limits.iter().zip(&self.at_limit).filter(|(_, at)| exceeds(at[index], PINNED));
            let pinned = pinned.map(|((number, _), _)| Symptom::Pinned { number: *number });
            let idle = (has_choice && exceeds(self.idle[index], MOSTLY)).then_some(Symptom::Idle);
            let kept = setup.state_nodes.iter().enumerate().filter_map(|(node, (_, states))| {
                let state =
                    self.in_state[node][index * states..][..*states].iter().position(|it| exceeds(*it, MOSTLY))?;
                // The state in which a character begins is its normal one.
                (state != self.first_states[node][index]).then_some(Symptom::OneState { node, state })
            });
            let example = first_person + SceneCopies::copy_of(*who);
            for symptom in pinned.chain(idle).chain(kept) {
                let cases = all.entry(symptom).or_insert(Cases { example, ..Cases::default() });
                if cases.people == 0 {
                    cases.example = if *is_person { example } else { example.min(cases.example) };
                }
                *(if *is_person { &mut cases.people } else { &mut cases.others }) += 1;
            }
        }
    }
}

/// The Choices in which a pick means that a character is not idle: those that perform events, or all if none does.
/// Beside those that do, another Choice only holds a goal or a desire.
pub(super) fn acting_choices(program: &Program) -> Vec<NodeId> {
    let choices = program.nodes().filter_map(|(name, node)| Some((node, program.graph().node(name)?.choice()?)));
    let acts = |choice: &Choice| choice.options.iter().any(|(_, option)| option.perform.is_some() || option.retell);
    let (acting, others): (Vec<_>, Vec<_>) = choices.partition(|(_, choice)| acts(choice));
    if acting.is_empty() { others } else { acting }.into_iter().map(|(node, _)| node).collect()
}
