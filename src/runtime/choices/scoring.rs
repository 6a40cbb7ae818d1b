//! One character's decision: every option is scored for its subjects, against a world that is only read.

use super::{
    picks::{Aim, ChoiceState},
    turns::{Turn, Turns},
};
use crate::{
    Id,
    compile::{
        code::{Input, Whom},
        plan::{ChoicePlan, OptionPlan, SubjectPool},
    },
    graph::formula::Question,
    runtime::{
        debug::deliberation::Verdict,
        eval::interpreter::{evaluate, truth},
        events::{appraise::feeling, event::Outcome},
        storage::{
            crowd::Crowd,
            mind::Mind,
            roster::{Key, SubjectRef},
        },
        world::{Context, World, context, sending::Participant},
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

/// Room that is reused from one decision to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScoreScratch {
    prospects: Vec<ScoredSubject>,
    /// What has been read about the subjects in hand.
    known: Vec<(Input, [f32; WIDTH])>,
    saved: Vec<[f32; WIDTH]>,
    saved_one: Vec<[f32; 1]>,
}

/// An option's standing for one subject.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bid {
    pub aim: Aim,
    pub score: f32,
    pub commitment: f32,
    pub luck: f32,
    /// Whether it is the present pick, going on.
    pub holds: bool,
}

impl Bid {
    pub fn total(&self) -> f32 {
        self.score + self.commitment + self.luck
    }

    pub fn beats(&self, other: &Self) -> bool {
        let rank = |bid: &Self| (bid.total(), bid.holds, std::cmp::Reverse((bid.aim.option, bid.aim.subject)));
        rank(self) > rank(other)
    }
}

/// One Choice of one character, about to decide.
pub(crate) struct Decider<'a> {
    world: &'a World,
    context: Context<'a>,
    crowd: &'a Crowd,
    row: usize,
    pub turn: Turn,
    mind: &'a Mind,
    pub plan: &'a ChoicePlan,
    pub choices: &'a ChoiceState,
}

impl<'a> Decider<'a> {
    pub fn new(world: &'a World, row: usize, choice: usize) -> Self {
        Self::at(world, context!(world), &world.crowd, row, choice, &world.turns(choice))
    }

    /// `crowd` is the world's own, but for a character who is catching up.
    #[inline]
    pub fn at(
        world: &'a World,
        context: Context<'a>,
        crowd: &'a Crowd,
        row: usize,
        choice: usize,
        turns: &Turns,
    ) -> Self {
        let (mind, plan, turn) = (&crowd.minds[row], &context.plan.choices[choice], turns.latest(crowd.stagger[row]));
        Self { world, context, crowd, row, turn, mind, plan, choices: &mind.choices[choice] }
    }

    /// The first Choice that it yields to and that has a pick.
    pub fn overruler(&self) -> Option<u32> {
        self.plan.yields_to.iter().copied().find(|other| self.mind.choices[*other as usize].held.is_some())
    }

    pub fn is_bound(&self) -> bool {
        self.choices.bound_for(self.plan, self.world.tick_length(), &self.turn) > 0.0
    }

    /// The best bid that nothing bars.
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
        let ScoreScratch { prospects, known, saved, saved_one } = scores;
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
            self.gather(*pool, prospects);
            for prospects in prospects.chunks(WIDTH) {
                known.clear();
                for option in options {
                    let scores = evaluate(
                        code(option),
                        saved,
                        #[inline(always)]
                        |input| match input {
                            Input::Own(slot) => [self.crowd.value(self.row, slot); WIDTH],
                            _ => self.read_once(input, prospects, known),
                        },
                    );
                    for (prospect, score) in prospects.iter().zip(scores).filter(|(_, score)| ALL || *score > 0.0) {
                        take(
                            self.bid(Aim { option: *option, subject: Some(prospect.other.id) }, score),
                            Some(prospect),
                        );
                    }
                }
            }
        }
    }

    /// Why a bid cannot win, whatever its score. A pick that goes on has passed these tests already.
    pub fn bar(&self, bid: &Bid, saved: &mut Vec<[f32; 1]>) -> Option<Verdict> {
        let (world, aim, option) = (self.world, bid.aim, self.option(bid.aim));
        if bid.holds {
            return None;
        }
        let cooling = self.choices.cooling_for(aim.option, self.plan, world.tick_length(), &self.turn);
        if cooling > 0.0 {
            return Some(Verdict::CoolingDown(cooling * self.context.tape.seconds));
        }
        if self.choices.is_worn_out(aim, option) {
            return Some(Verdict::Repeated);
        }
        if let Some(rival) =
            aim.subject.filter(|_| option.exclusive).and_then(|id| world.claims.rival(id, self.mind.id))
        {
            return Some(Verdict::Taken(rival));
        }
        let stimulus = self.context.plan.nodes[option.perform? as usize].index as usize;
        if self.context.plan.stimuli[stimulus].conditions.is_empty() {
            return None;
        }
        let target = aim.subject.and_then(|id| world.roster.find(id)).map_or(Participant::default(), Participant::of);
        match world.judge(stimulus, Participant::of(&world.roster.subjects[self.mind.key]), target, 0, saved) {
            Outcome::Allowed => None,
            Outcome::Refused(condition) => Some(Verdict::Refused(condition)),
        }
    }

    pub fn option(&self, aim: Aim) -> &'a OptionPlan {
        &self.plan.options[aim.option as usize]
    }

    fn bid(&self, aim: Aim, score: f32) -> Bid {
        let holds = self.choices.incumbent(self.plan) == Some(aim);
        let luck = if self.plan.randomness > 0.0 && score > 0.0 { self.plan.randomness * self.draw(aim) } else { 0.0 };
        Bid { aim, score, commitment: if holds && score > 0.0 { self.plan.commitment } else { 0.0 }, luck, holds }
    }

    /// From 0 up to 1.
    fn draw(&self, aim: Aim) -> f32 {
        let id = |id| self.world.chance_id(id).0;
        let words = [id(self.mind.id), self.turn.number, self.option(aim).salt, aim.subject.map_or(0, id)];
        let bits = xxhash_rust::xxh3::xxh3_64_with_seed(words.map(u64::to_le_bytes).as_flattened(), self.world.seed);
        (bits >> 40) as f32 / 16_777_216.0
    }

    fn gather(&self, pool: SubjectPool, prospects: &mut Vec<ScoredSubject>) {
        let (mind, context) = (self.mind, &self.context);
        let present = |id: Id| {
            let key = *self.world.roster.keys.get(&id)?;
            let nearness = mind.find_near(id).map_or(0.0, |index| mind.near[index].nearness);
            Some(ScoredSubject { other: self.world.roster.subjects[key].other, key, nearness })
        };
        prospects.clear();
        match pool {
            SubjectPool::Nobody => {}
            SubjectPool::Near => prospects.extend(mind.near.iter().map(|near| ScoredSubject {
                other: SubjectRef { id: near.id, tags: near.tags },
                key: near.key,
                nearness: near.nearness,
            })),
            SubjectPool::Picked(choice) => {
                prospects.extend(mind.choices[choice as usize].held.and_then(|aim| present(aim.subject?)));
            }
            SubjectPool::Known(index) => {
                let felt = mind.feelings.iter().filter(|entry| entry.sentiment == index && !entry.is_spent(context));
                prospects
                    .extend(felt.map(|entry| entry.subject).chain(mind.remembered(index, context)).filter_map(present));
                prospects.sort_unstable_by_key(|prospect| prospect.other.id);
                prospects.dedup_by_key(|prospect| prospect.other.id);
            }
        }
        prospects.retain(|prospect| prospect.other.id != mind.id);
    }

    #[inline(never)]
    fn read_once(
        &self,
        input: Input,
        prospects: &[ScoredSubject],
        known: &mut Vec<(Input, [f32; WIDTH])>,
    ) -> [f32; WIDTH] {
        known.iter().find(|(read, _)| *read == input).map(|(_, values)| *values).unwrap_or_else(|| {
            let mut values = [0.0; WIDTH];
            for (value, prospect) in values.iter_mut().zip(prospects) {
                *value = self.read(input, Some(prospect));
            }
            known.push((input, values));
            values
        })
    }

    #[inline]
    pub fn read(&self, input: Input, prospect: Option<&ScoredSubject>) -> f32 {
        let (world, mind) = (self.world, self.mind);
        let own = || world.roster.subjects[mind.key].other;
        let about = |whom| if whom == Whom::Me { Some(own()) } else { prospect.map(|prospect| prospect.other) };
        let their_row = || Some(world.roster.subjects[prospect?.key].row? as usize);
        match input {
            Input::Own(slot) => self.crowd.value(self.row, slot),
            Input::Feeling(index, whom) => feeling(mind, index, about(whom), &self.context),
            Input::Chosen(choice, whom) => truth(mind.has_picked(choice, about(whom))),
            Input::Party(Question::Near, Whom::Me) => 0.0,
            Input::Party(Question::Near, _) => prospect.map_or(0.0, |prospect| prospect.nearness),
            Input::Party(question, whom) => truth(question == Question::Has || whom == Whom::Me),
            Input::Target(slot) => their_row().map_or(0.0, |row| world.crowd.value(row, slot)),
            Input::TargetState(slot) => their_row().map_or(f32::MAX, |row| world.crowd.value(row, slot)),
            Input::TargetFeeling(index) => {
                their_row().map_or(0.0, |row| feeling(&world.crowd.minds[row], index, Some(own()), &self.context))
            }
            _ => unreachable!("a score reads only the character and its subject"),
        }
    }
}
