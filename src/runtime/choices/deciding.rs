//! One character's decision: which of its bids wins, in a world that is only read.

use super::{Aim, Bid, ChoiceState, Performing, ScoreScratch, Topic, Turn, Turns};
use crate::{
    Id,
    compile::{ChoiceIndex, ChoicePlan, OptionPlan},
    runtime::{
        Context, Crowd, Environment, Mind, Outcome, Participant, Parties, Population, Reader, Verdict, eval::chance,
    },
};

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
    pub(super) crowd: &'a Crowd,
    pub(super) row: usize,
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

    /// Every option for each of its subjects and records, whatever its score.
    pub fn all_bids(&self) -> Vec<Bid> {
        let mut scores = ScoreScratch::default();
        scores.score(std::slice::from_ref(self), f32::NEG_INFINITY);
        scores.bids_of(0).collect()
    }

    /// The winner among the bids that no cooldown, repeat limit, claim or condition rules out. It leaves the bids that
    /// it was drawn from in `scores`.
    pub fn decide(&self, scores: &mut ScoreScratch) -> Option<Bid> {
        scores.score(std::slice::from_ref(self), 0.0);
        self.winner(0, scores)
    }

    /// The same for the decider at this place among those who were scored last.
    #[inline]
    pub(super) fn winner(&self, place: usize, scores: &mut ScoreScratch) -> Option<Bid> {
        scores.finalists.clear();
        let best = scores.best_of(place)?;
        if self.plan.lottery == 1 && self.bar(&best, &mut scores.saved_one).is_none() {
            return Some(best);
        }
        scores.rank(place);
        let ScoreScratch { ranked, saved_one, finalists, .. } = scores;
        let open =
            ranked[usize::from(self.plan.lottery == 1)..].iter().filter(|bid| self.bar(bid, saved_one).is_none());
        finalists.extend(open.take(self.plan.lottery));
        self.draw_lots(finalists)
    }

    pub(super) fn draw_lots(&self, bids: &[Bid]) -> Option<Bid> {
        if bids.len() < 2 {
            return bids.first().copied();
        }
        let total = |bid: &Bid| f64::from(bid.total());
        let mut left = f64::from(self.draw(self.plan.salt, None)) * bids.iter().map(total).sum::<f64>();
        let passes = |bid: &&Bid| {
            left -= total(bid);
            left < 0.0
        };
        bids.iter().find(passes).or(bids.last()).copied()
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

    #[inline]
    pub(super) fn bid(&self, aim: Aim, topic: Topic, score: f32) -> Bid {
        let holds = self.state.incumbent(self.plan) == Some(aim);
        let luck = if self.plan.randomness > 0.0 && score > 0.0 {
            self.plan.randomness * self.draw(topic.salt(self.option(aim).salt), aim.subject)
        } else {
            0.0
        };
        let commitment = if holds && score > 0.0 { self.plan.commitment } else { 0.0 };
        Bid { aim, topic: topic.number as u32, score, commitment, luck, holds }
    }

    #[inline]
    pub(super) fn draw(&self, salt: u64, subject: Option<Id>) -> f32 {
        chance::in_turn(self.mind.id, self.turn.number, salt, subject, self.env)
    }

    #[inline]
    pub fn reader(&self) -> Reader<'_> {
        self.crowd.reader(self.row, &self.context)
    }
}
