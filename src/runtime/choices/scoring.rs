//! One character's decision: every option is scored for its subjects, against a world that is only read.

use super::{Aim, Bid, ChoiceState, Turn, Turns};
use crate::{
    Id,
    compile::{ChoiceIndex, ChoicePlan, Code, Input, OptionPlan, SubjectPool, Whom},
    runtime::{
        Context, Crowd, Details, Environment, LocalStack, Member, Mind, Outcome, Participant, Parties, Peer,
        Population, Reader, SubjectRef, Verdict, eval::chance, evaluate, read_live,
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

    /// The winner among the bids that no cooldown, repeat limit, claim or condition rules out.
    pub fn decide(&self, scores: &mut ScoreScratch) -> Option<Bid> {
        if self.plan.lottery > 1 {
            return self.draw_lots(scores);
        }
        let (mut best, mut saved) = (None::<Bid>, std::mem::take(&mut scores.saved_one));
        self.score::<false>(scores, |bid, _| {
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
        self.score::<false>(scores, |bid, _| {
            let place = best.partition_point(|other| other.beats(&bid));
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
    pub fn score<const ALL: bool>(&self, scores: &mut ScoreScratch, mut take: impl FnMut(Bid, Option<&Member>)) {
        let (ScoreScratch { subjects, known, saved, saved_one, .. }, reader) = (scores, self.reader());
        for (pool, options) in &self.plan.pools {
            let code = |option: &u32| &self.plan.options[*option as usize].score;
            if *pool == SubjectPool::Nobody {
                for option in options {
                    let [score] = evaluate(code(option), saved_one, |input| [self.read(input, *option, None, &reader)]);
                    if ALL || score > 0.0 {
                        take(self.bid(Aim { option: *option, subject: None }, score), None);
                    }
                }
                continue;
            }
            reader.gather(*pool, subjects);
            for subjects in subjects.chunks(WIDTH) {
                known.clear();
                for option in options {
                    let scores = evaluate(
                        code(option),
                        saved,
                        #[inline(always)]
                        |input| match input {
                            Input::Own(slot) => [self.crowd.value(self.row, slot); WIDTH],
                            _ => self.read_once(input, *option, subjects, known),
                        },
                    );
                    for (subject, score) in subjects.iter().zip(scores).filter(|(_, score)| ALL || *score > 0.0) {
                        take(
                            self.bid(Aim { option: *option, subject: Some(subject.reference.id) }, score),
                            Some(subject),
                        );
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

    fn bid(&self, aim: Aim, score: f32) -> Bid {
        let holds = self.state.incumbent(self.plan) == Some(aim);
        let luck = if self.plan.randomness > 0.0 && score > 0.0 {
            self.plan.randomness * self.draw(self.option(aim).salt, aim.subject)
        } else {
            0.0
        };
        Bid { aim, score, commitment: if holds && score > 0.0 { self.plan.commitment } else { 0.0 }, luck, holds }
    }

    #[inline]
    fn draw(&self, salt: u64, subject: Option<Id>) -> f32 {
        chance::in_turn(self.mind.id, self.turn.number, salt, subject, self.env)
    }

    #[inline]
    pub fn reader(&self) -> Reader<'_> {
        self.crowd.reader(self.row, &self.context)
    }

    /// Reads an input of an option's formulas.
    #[inline]
    pub fn read<'r>(&self, input: Input, option: u32, it: Option<Peer<'r>>, reader: &Reader<'r>) -> f32 {
        let subject = |whom| reader.subject(whom, it);
        match input {
            Input::Own(slot) => reader.own(slot),
            Input::Foreign(index) => {
                let read = self.context.plan.foreign[index as usize];
                // One who is catching up reads the others at the world's time.
                let context = self.context.at(self.context.now.min(self.env.clock.now));
                read_live(read, subject, None, &self.population.crowd, &context).unwrap_or(read.blank)
            }
            Input::Random(salt) => {
                let salt = self.plan.options[option as usize].salt.wrapping_add(u64::from(salt) + 1);
                self.draw(salt, it.map(|peer| peer.reference.id))
            }
            _ => reader.about(input, subject),
        }
    }

    /// Runs one of an option's formulas for one subject.
    pub fn run(&self, code: &Code, aim: Aim) -> f32 {
        let reader = self.reader();
        let it = aim.subject.map(|id| reader.peer(id));
        evaluate(code, &mut LocalStack::new(), |input| [self.read(input, aim.option, it, &reader)])[0]
    }

    /// A subject of an option's `with`.
    pub fn subject_given(&self, whom: Whom, aim: Aim) -> Option<SubjectRef> {
        let reader = self.reader();
        reader.subject(whom, aim.subject.map(|id| reader.peer(id))).map(|peer| peer.reference)
    }

    #[inline(never)]
    fn read_once(
        &self,
        input: Input,
        option: u32,
        subjects: &[Member],
        known: &mut Vec<(Input, [f32; WIDTH])>,
    ) -> [f32; WIDTH] {
        known.iter().find(|(read, _)| *read == input).map(|(_, values)| *values).unwrap_or_else(|| {
            let (mut values, reader) = ([0.0; WIDTH], self.reader());
            for (value, subject) in values.iter_mut().zip(subjects) {
                *value = self.read(input, option, Some(reader.member(subject)), &reader);
            }
            known.push((input, values));
            values
        })
    }
}

/// The event that a bid would perform.
struct Performing<'a>(&'a Decider<'a>, Aim);

impl Details for Performing<'_> {
    fn number(&self, detail: u32) -> Option<f32> {
        let Self(decider, aim) = *self;
        decider
            .option(aim)
            .numbers_given
            .iter()
            .find(|(index, _)| *index == detail)
            .map(|(_, code)| decider.run(code, aim))
    }

    fn subject(&self, detail: u32, _: &Context) -> Option<SubjectRef> {
        let Self(decider, aim) = *self;
        let (_, whom) = decider.option(aim).subjects_given.iter().find(|(index, _)| *index == detail)?;
        decider.subject_given(*whom, aim)
    }
}
