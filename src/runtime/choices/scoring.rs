//! One character's decision: every option is scored for its subjects, against a world that is only read.

use super::{Aim, Bid, ChoiceState, Turn, Turns};
use crate::{
    Id,
    compile::{ChoiceIndex, ChoicePlan, Input, OptionPlan, Relation, SubjectPool, Whom},
    graph::formula::Question,
    runtime::{
        Context, Crowd, Environment, Key, Mind, Outcome, Participant, Parties, Population, SubjectRef, Verdict,
        evaluate, truth,
    },
};

/// How many subjects are scored at once.
const WIDTH: usize = 8;

/// A subject that options are scored for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ScoredSubject {
    other: SubjectRef,
    key: Key,
    nearness: f32,
}

/// Buffers that are reused from one decision to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScoreScratch {
    subjects: Vec<ScoredSubject>,
    /// What has been read about the subjects in hand.
    known: Vec<(Input, [f32; WIDTH])>,
    saved: Vec<[f32; WIDTH]>,
    saved_one: Vec<[f32; 1]>,
}

/// One Choice in one tick.
#[derive(Clone, Copy)]
pub(crate) struct Round<'a> {
    pub env: &'a Environment,
    pub population: &'a Population,
    pub choice: ChoiceIndex,
    pub turns: Turns,
}

impl<'a> Round<'a> {
    pub fn new(env: &'a Environment, population: &'a Population, choice: ChoiceIndex, now: u64) -> Self {
        Self { env, population, choice, turns: Turns::new(env.plan().choices[choice].every, env.clock.tick, now) }
    }

    #[inline]
    pub fn decider(&self, row: usize) -> Decider<'a> {
        self.decider_in(&self.population.crowd, row)
    }

    /// `crowd` is the population's own, but for a character who is catching up.
    #[inline]
    pub fn decider_in(&self, crowd: &'a Crowd, row: usize) -> Decider<'a> {
        let (Self { env, population, choice, turns }, mind) = (*self, &crowd.minds[row]);
        let (context, turn) = (env.context().at(turns.now), turns.latest(crowd.stagger[row]));
        Decider {
            env,
            population,
            context,
            crowd,
            row,
            turn,
            mind,
            plan: &context.plan.choices[choice],
            state: &mind.choices[choice],
        }
    }
}

/// One Choice of one character, about to decide.
pub(crate) struct Decider<'a> {
    env: &'a Environment,
    population: &'a Population,
    context: Context<'a>,
    crowd: &'a Crowd,
    row: usize,
    pub turn: Turn,
    mind: &'a Mind,
    pub plan: &'a ChoicePlan,
    pub state: &'a ChoiceState,
}

impl<'a> Decider<'a> {
    /// The first Choice that it yields to and that has a pick.
    pub fn overruler(&self) -> Option<ChoiceIndex> {
        self.plan.yields_to.iter().copied().find(|other| self.mind.choices[*other].held.is_some())
    }

    pub fn is_bound(&self) -> bool {
        self.state.bound_for(self.plan, self.context.tick(), &self.turn) > 0.0
    }

    /// The best bid that no cooldown, repeat limit, claim or condition rules out.
    pub fn decide(&self, scores: &mut ScoreScratch) -> Option<Bid> {
        let (mut best, mut saved) = (None::<Bid>, std::mem::take(&mut scores.saved_one));
        self.score::<false>(scores, |bid, _| {
            if best.is_none_or(|best| bid.beats(&best)) && self.bar(&bid, &mut saved).is_none() {
                best = Some(bid);
            }
        });
        scores.saved_one = saved;
        best
    }

    /// Gives `take` the bids that score above 0, or all of them.
    #[inline]
    pub fn score<const ALL: bool>(&self, scores: &mut ScoreScratch, mut take: impl FnMut(Bid, Option<&ScoredSubject>)) {
        let ScoreScratch { subjects, known, saved, saved_one } = scores;
        for (pool, options) in &self.plan.pools {
            let code = |option: &u32| &self.plan.options[*option as usize].score;
            if *pool == SubjectPool::Nobody {
                for option in options {
                    let [score] = evaluate(code(option), saved_one, |input| [self.read(input, None)]);
                    if ALL || score > 0.0 {
                        take(self.bid(Aim { option: *option, subject: None }, score), None);
                    }
                }
                continue;
            }
            self.gather(*pool, subjects);
            for subjects in subjects.chunks(WIDTH) {
                known.clear();
                for option in options {
                    let scores = evaluate(
                        code(option),
                        saved,
                        #[inline(always)]
                        |input| match input {
                            Input::Own(slot) => [self.crowd.value(self.row, slot); WIDTH],
                            _ => self.read_once(input, subjects, known),
                        },
                    );
                    for (subject, score) in subjects.iter().zip(scores).filter(|(_, score)| ALL || *score > 0.0) {
                        take(self.bid(Aim { option: *option, subject: Some(subject.other.id) }, score), Some(subject));
                    }
                }
            }
        }
    }

    /// Why a bid cannot win, whatever its score. A pick that goes on has passed these tests already.
    pub fn bar(&self, bid: &Bid, saved: &mut Vec<[f32; 1]>) -> Option<Verdict> {
        let (population, aim, option) = (self.population, bid.aim, self.option(bid.aim));
        if bid.holds {
            return None;
        }
        let cooling = self.state.cooling_for(aim.option, self.plan, self.context.tick(), &self.turn);
        if cooling > 0.0 {
            return Some(Verdict::CoolingDown(cooling * self.context.tape.seconds));
        }
        if self.state.is_worn_out(aim, option) {
            return Some(Verdict::Repeated);
        }
        if let Some(rival) =
            aim.subject.filter(|_| option.exclusive).and_then(|id| population.claims.rival(id, self.mind.id))
        {
            return Some(Verdict::Taken(rival));
        }
        let stimulus = self.context.plan.nodes[option.perform?].stimulus()?;
        if self.context.plan.stimuli[stimulus].conditions.is_empty() {
            return None;
        }
        let actor = Participant::of(&population.roster.subjects[self.mind.key]);
        let target =
            aim.subject.and_then(|id| population.roster.find(id)).map_or(Participant::default(), Participant::of);
        match (Parties { stimulus, actor, target }).judge(0, &population.crowd, &self.env.context(), saved) {
            Outcome::Allowed => None,
            Outcome::Refused(condition) => Some(Verdict::Refused(condition)),
        }
    }

    pub fn option(&self, aim: Aim) -> &'a OptionPlan {
        &self.plan.options[aim.option as usize]
    }

    fn bid(&self, aim: Aim, score: f32) -> Bid {
        let holds = self.state.incumbent(self.plan) == Some(aim);
        let luck = if self.plan.randomness > 0.0 && score > 0.0 { self.plan.randomness * self.draw(aim) } else { 0.0 };
        Bid { aim, score, commitment: if holds && score > 0.0 { self.plan.commitment } else { 0.0 }, luck, holds }
    }

    /// A random number from 0 up to 1, by the seed, the turn, the option and both ids.
    fn draw(&self, aim: Aim) -> f32 {
        let id = |id| self.env.chance_id(id).0;
        let words = [id(self.mind.id), self.turn.number, self.option(aim).salt, aim.subject.map_or(0, id)];
        let bits = xxhash_rust::xxh3::xxh3_64_with_seed(words.map(u64::to_le_bytes).as_flattened(), self.env.seed);
        (bits >> 40) as f32 / 16_777_216.0
    }

    fn gather(&self, pool: SubjectPool, subjects: &mut Vec<ScoredSubject>) {
        let (mind, context) = (self.mind, &self.context);
        let present = |id: Id| {
            let key = *self.population.roster.keys.get(&id)?;
            let nearness = mind.nearness(id);
            Some(ScoredSubject { other: self.population.roster.subjects[key].reference, key, nearness })
        };
        subjects.clear();
        match pool {
            SubjectPool::Nobody => {}
            SubjectPool::Near => subjects.extend(mind.near.iter().map(|near| ScoredSubject {
                other: near.reference(),
                key: near.key,
                nearness: near.nearness,
            })),
            SubjectPool::Picked(choice) => {
                subjects.extend(mind.choices[choice].held.and_then(|aim| present(aim.subject?)));
            }
            SubjectPool::Known(Relation::Sentiment(index)) => {
                let felt = mind.feelings.iter().filter(|entry| entry.sentiment == index && !entry.is_spent(context));
                subjects.extend(felt.filter_map(|entry| present(entry.subject)));
            }
            SubjectPool::Known(Relation::Memory(index)) => {
                subjects.extend(mind.remembered(index, context).filter_map(present));
                subjects.sort_unstable_by_key(|subject| subject.other.id);
                subjects.dedup_by_key(|subject| subject.other.id);
            }
        }
        subjects.retain(|subject| subject.other.id != mind.id);
    }

    #[inline(never)]
    fn read_once(
        &self,
        input: Input,
        subjects: &[ScoredSubject],
        known: &mut Vec<(Input, [f32; WIDTH])>,
    ) -> [f32; WIDTH] {
        known.iter().find(|(read, _)| *read == input).map(|(_, values)| *values).unwrap_or_else(|| {
            let mut values = [0.0; WIDTH];
            for (value, subject) in values.iter_mut().zip(subjects) {
                *value = self.read(input, Some(subject));
            }
            known.push((input, values));
            values
        })
    }

    #[inline]
    pub fn read(&self, input: Input, subject: Option<&ScoredSubject>) -> f32 {
        let (population, mind) = (self.population, self.mind);
        let own = || population.roster.subjects[mind.key].reference;
        let about = |whom| if whom == Whom::Me { Some(own()) } else { subject.map(|subject| subject.other) };
        let their_row = || Some(population.roster.subjects[subject?.key].row? as usize);
        match input {
            Input::Own(slot) => self.crowd.value(self.row, slot),
            Input::Feeling(index, whom) => mind.toward(index, about(whom), &self.context),
            Input::Chosen(choice, whom) => truth(mind.has_picked(choice, about(whom))),
            Input::Party(Question::Near, Whom::Me) => 0.0,
            Input::Party(Question::Near, _) => subject.map_or(0.0, |subject| subject.nearness),
            Input::Party(question, whom) => truth(question == Question::Has || whom == Whom::Me),
            Input::Target(slot) => their_row().map_or(0.0, |row| population.crowd.value(row, slot)),
            Input::TargetState(slot) => their_row().map_or(f32::MAX, |row| population.crowd.value(row, slot)),
            Input::TargetFeeling(index) => {
                their_row().map_or(0.0, |row| population.crowd.minds[row].toward(index, Some(own()), &self.context))
            }
            _ => unreachable!("a score reads only the character and its subject"),
        }
    }
}
