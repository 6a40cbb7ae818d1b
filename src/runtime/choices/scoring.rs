//! One character's decision: every option is scored for its subjects, against a world that is only read.

use super::{Aim, Bid, ChoiceState, Performing, Topic, Turn, Turns};
use crate::{
    Id,
    compile::{ChoiceIndex, ChoicePlan, Input, OptionPlan, SubjectPool},
    runtime::{
        Context, Crowd, Environment, Member, Mind, Outcome, Participant, Parties, Population, Reader, Verdict,
        eval::chance, evaluate,
    },
};

/// How many subjects are scored at once.
const WIDTH: usize = 8;

/// Buffers that are reused from one decision to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScoreScratch {
    subjects: Vec<Member>,
    /// What has been read about the subjects in hand.
    known: Vec<(Input, [f32; WIDTH])>,
    saved: Vec<[f32; WIDTH]>,
    saved_one: Vec<[f32; 1]>,
    /// The best open bids of a Lottery, from the highest down.
    finalists: Vec<Bid>,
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
        let (context, turn) = (env.context(&population.roster).at(turns.now), turns.latest(crowd.stagger[row]));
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
    pub(super) env: &'a Environment,
    pub(super) population: &'a Population,
    pub(super) context: Context<'a>,
    crowd: &'a Crowd,
    row: usize,
    pub turn: Turn,
    pub(super) mind: &'a Mind,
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

    /// The winner among the bids that no cooldown, repeat limit, claim or condition rules out.
    pub fn decide(&self, scores: &mut ScoreScratch) -> Option<Bid> {
        if self.plan.lottery > 1 {
            return self.draw_lots(scores);
        }
        let (mut best, mut saved) = (None::<Bid>, std::mem::take(&mut scores.saved_one));
        self.score::<false>(scores, |bid| {
            if best.is_none_or(|best| bid.beats(&best)) && self.bar(&bid, &mut saved).is_none() {
                best = Some(bid);
            }
        });
        scores.saved_one = saved;
        best
    }

    /// The bids that a Lottery is drawn among, from the highest down.
    pub fn finalists<'s>(&self, scores: &'s mut ScoreScratch) -> &'s [Bid] {
        let (mut best, mut saved) = (std::mem::take(&mut scores.finalists), std::mem::take(&mut scores.saved_one));
        best.clear();
        self.score::<false>(scores, |bid| {
            let place = best.partition_point(|other| !bid.beats(other));
            if place < self.plan.lottery && self.bar(&bid, &mut saved).is_none() {
                best.truncate(self.plan.lottery - 1);
                best.insert(place, bid);
            }
        });
        (scores.finalists, scores.saved_one) = (best, saved);
        &scores.finalists
    }

    #[inline(never)]
    fn draw_lots(&self, scores: &mut ScoreScratch) -> Option<Bid> {
        let (bids, total) = (self.finalists(scores), |bid: &Bid| f64::from(bid.total()));
        let mut left = f64::from(self.draw(self.plan.salt, None)) * bids.iter().map(total).sum::<f64>();
        let passes = |bid: &&Bid| {
            left -= total(bid);
            left < 0.0
        };
        bids.iter().find(passes).or(bids.last()).copied()
    }

    /// Gives `take` the bids that score above 0, or all of them.
    #[inline]
    pub fn score<const ALL: bool>(&self, scores: &mut ScoreScratch, mut take: impl FnMut(Bid)) {
        let (ScoreScratch { subjects, known, saved, saved_one, .. }, reader) = (scores, self.reader());
        for ((pool, recall), options) in &self.plan.pools {
            let code = |option: &u32| &self.plan.options[*option as usize].score;
            let records = recall.iter().flat_map(|memory| self.mind.recallable(*memory, &self.context)).zip(1..);
            let mut topics = records
                .map(|((record, key), number)| (Topic { record: Some(record), number }, key))
                .chain(recall.is_none().then_some((Topic::NONE, 0)))
                .peekable();
            if topics.peek().is_some() {
                reader.gather(*pool, subjects);
            }
            for (topic, record) in topics {
                let mut offer = |option: u32, subject, score: f32| {
                    if ALL || score > 0.0 {
                        take(self.bid(Aim { option, subject, record }, topic, score));
                    }
                };
                if *pool == SubjectPool::Nobody {
                    for option in options {
                        let read = |input| [self.read(input, *option, topic, None, &reader)];
                        offer(*option, None, evaluate(code(option), saved_one, read)[0]);
                    }
                }
                for subjects in subjects.chunks(WIDTH) {
                    known.clear();
                    for option in options {
                        let scores = evaluate(
                            code(option),
                            saved,
                            #[inline(always)]
                            |input| match input {
                                Input::Own(slot) => [self.crowd.value(self.row, slot); WIDTH],
                                _ => self.read_once(input, *option, topic, subjects, known),
                            },
                        );
                        subjects
                            .iter()
                            .zip(scores)
                            .for_each(|(subject, score)| offer(*option, Some(subject.reference.id), score));
                    }
                }
            }
        }
    }

    /// Why a bid cannot win, whatever its score. A pick that goes on has passed most of these tests already.
    pub fn bar(&self, bid: &Bid, saved: &mut Vec<[f32; 1]>) -> Option<Verdict> {
        let (population, aim, option) = (self.population, bid.aim, self.option(bid.aim));
        if option.subjects_given.iter().any(|(_, whom)| self.subject_given(*whom, aim).is_none()) {
            return Some(Verdict::NoSubject);
        }
        let record = aim.record(self.plan, self.mind, &self.context);
        if option.recall.is_some() && record.is_none() {
            return Some(Verdict::NoSubject);
        }
        // Each hears of an event once, so even a pick that goes on gives way to the next.
        if let Some(verdict) =
            record.zip(aim.subject).filter(|_| option.retell).and_then(|(record, id)| self.bars_telling(record, id))
        {
            return Some(verdict);
        }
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
        let (node, stimulus) =
            option.perform.and_then(|node| Some((node, self.context.plan.nodes[node].stimulus()?)))?;
        if self.context.plan.stimuli[stimulus].conditions.is_empty() {
            return None;
        }
        let actor = Participant::of(&population.roster.subjects[self.mind.key]);
        let target = aim.subject.map_or(Participant::default(), |id| Participant::of_id(id, &population.roster));
        match (Parties { node, stimulus, actor, target }).judge(
            0,
            &Performing(self, aim),
            &population.crowd,
            &self.env.context(&population.roster),
            saved,
        ) {
            Outcome::Allowed => None,
            Outcome::Refused(condition) => Some(Verdict::Refused(condition)),
        }
    }

    pub fn option(&self, aim: Aim) -> &'a OptionPlan {
        &self.plan.options[aim.option as usize]
    }

    fn bid(&self, aim: Aim, topic: Topic, score: f32) -> Bid {
        let holds = self.state.incumbent(self.plan) == Some(aim);
        let luck = if self.plan.randomness > 0.0 && score > 0.0 {
            self.plan.randomness * self.draw(topic.salt(self.option(aim).salt), aim.subject)
        } else {
            0.0
        };
        Bid { aim, score, commitment: if holds && score > 0.0 { self.plan.commitment } else { 0.0 }, luck, holds }
    }

    #[inline]
    pub(super) fn draw(&self, salt: u64, subject: Option<Id>) -> f32 {
        chance::in_turn(self.mind.id, self.turn.number, salt, subject, self.env)
    }

    #[inline]
    pub fn reader(&self) -> Reader<'_> {
        self.crowd.reader(self.row, &self.context)
    }

    #[inline(never)]
    fn read_once(
        &self,
        input: Input,
        option: u32,
        topic: Topic,
        subjects: &[Member],
        known: &mut Vec<(Input, [f32; WIDTH])>,
    ) -> [f32; WIDTH] {
        // Each option draws its own numbers.
        let is_shared = !matches!(input, Input::Random(_));
        known.iter().find(|(read, _)| is_shared && *read == input).map(|(_, values)| *values).unwrap_or_else(|| {
            let (mut values, reader) = ([0.0; WIDTH], self.reader());
            for (value, subject) in values.iter_mut().zip(subjects) {
                *value = self.read(input, option, topic, Some(reader.member(subject)), &reader);
            }
            known.push((input, values));
            values
        })
    }
}
