//! The record of a watched character's latest decisions: every option's score, and why the losers lost.

use crate::{
    Id, NodeId,
    runtime::{MemoryRecord, Round, ScoreScratch},
};

/// One decision of a Choice.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Deliberation {
    /// The world's tick count when it was made.
    pub tick: u64,
    /// Each option for each of its subjects: the winner, and then the others from the highest total down.
    pub candidates: Vec<Candidate>,
}

/// One option for one subject, as it was weighed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// An index into [`Program::states`](crate::Program::states).
    pub option: usize,
    /// Whom or what it would be toward.
    pub subject: Option<Id>,
    /// The record that it would recall.
    pub record: Option<MemoryRecord>,
    /// The result of its formula.
    pub score: f32,
    /// What it got for being the present pick.
    pub commitment: f32,
    /// What it got by chance.
    pub luck: f32,
    /// What its formula read, as that spells it, with the values.
    pub terms: Vec<(String, f32)>,
    /// What came of it.
    pub verdict: Verdict,
}

/// What came of a [`Candidate`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// It was picked, or kept.
    Won,
    /// The winner's total was higher, or it won the tie.
    Outscored,
    /// Its score was not above 0.
    Unwanted,
    /// Its cooldown had this many seconds left.
    CoolingDown(f64),
    /// It had been picked as often in a row as it may be.
    Repeated,
    /// This character had an exclusive pick toward its subject.
    Taken(Id),
    /// The condition with this index, of the Stimulus that it performs, did not hold.
    Refused(usize),
    /// This Choice, to which its own yields, had a pick.
    Overruled(NodeId),
    /// It had no subject or record to be scored for, or one that its `with` names was missing.
    NoSubject,
    /// It was among the bids of a Lottery, and another was drawn.
    Undrawn,
    /// It would retell an event that its subject took part in, or has heard of.
    AlreadyKnown,
}

impl Verdict {
    /// A word for programs and logs, such as `cooling_down`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Outscored => "outscored",
            Self::Unwanted => "unwanted",
            Self::CoolingDown(_) => "cooling_down",
            Self::Repeated => "repeated",
            Self::Taken(_) => "taken",
            Self::Refused(_) => "refused",
            Self::Overruled(_) => "overruled",
            Self::NoSubject => "no_subject",
            Self::Undrawn => "undrawn",
            Self::AlreadyKnown => "already_known",
        }
    }
}

impl Candidate {
    /// The sum that is compared: score, commitment and luck.
    pub fn total(&self) -> f32 {
        self.score + self.commitment + self.luck
    }
}

impl Round<'_> {
    /// By how much a state of a Choice would win or, below 0, lose a decision made now, as a share of the totals. `None`
    /// if there is no bid for it that is not barred.
    #[cfg(feature = "tune")]
    pub(crate) fn lead(&self, row: usize, state: usize, subject: Option<Id>) -> Option<f64> {
        let decider = self.decider(row);
        // The last state is `otherwise`, which has a score of 0.
        let (mut own, mut rival) = ((state == decider.plan.options.len()).then_some(0.0), None);
        if own.is_none() {
            rival = Some(0.0);
        }
        for bid in decider.all_bids() {
            if decider.bar(&bid, &mut Vec::new()).is_none() {
                let is_own = bid.aim.option as usize == state && subject.is_none_or(|id| bid.aim.subject == Some(id));
                let total = f64::from(if bid.score > 0.0 { bid.total() } else { bid.score });
                let best = if is_own { &mut own } else { &mut rival };
                *best = Some(best.map_or(total, |best: f64| best.max(total)));
            }
        }
        own.zip(rival).map(|(own, rival)| (own - rival) / (1.0 + own.abs() + rival.abs()))
    }

    /// The decision that a character would make now, with its losers.
    #[cold]
    pub(crate) fn deliberate(&self, row: usize) -> Deliberation {
        let decider = self.decider(row);
        let overruler =
            decider.overruler().map(|other| self.env.program.id(self.env.program.plan().choices[other].node));
        let (mut scores, mut candidates) = (ScoreScratch::default(), Vec::new());
        let (winner, finalists) = (decider.decide(&mut scores), &scores.finalists);
        let mut unscored = vec![true; decider.plan.options.len()];
        for bid in decider.all_bids() {
            let verdict = match (overruler, decider.bar(&bid, &mut Vec::new())) {
                _ if bid.score <= 0.0 => Verdict::Unwanted,
                (_, Some(bar)) => bar,
                (Some(other), _) => Verdict::Overruled(other),
                _ if winner.is_some_and(|winner| winner.aim == bid.aim) => Verdict::Won,
                _ if finalists.iter().any(|finalist| finalist.aim == bid.aim) => Verdict::Undrawn,
                _ => Verdict::Outscored,
            };
            let terms = decider.option(bid.aim).terms.iter();
            unscored[bid.aim.option as usize] = false;
            candidates.push(Candidate {
                option: bid.aim.option as usize,
                subject: bid.aim.subject,
                record: decider.recalled(bid.aim),
                score: bid.score,
                commitment: bid.commitment,
                luck: bid.luck,
                terms: terms.map(|(text, code)| (text.clone(), decider.run(code, bid.aim))).collect(),
                verdict,
            });
        }
        let lost = |candidate: &Candidate| candidate.verdict != Verdict::Won;
        candidates
            .sort_by(|a, b| lost(a).cmp(&lost(b)).then(b.total().total_cmp(&a.total())).then(a.option.cmp(&b.option)));
        candidates.extend((0..unscored.len()).filter(|option| unscored[*option]).map(|option| Candidate {
            option,
            subject: None,
            record: None,
            score: 0.0,
            commitment: 0.0,
            luck: 0.0,
            terms: Vec::new(),
            verdict: Verdict::NoSubject,
        }));
        Deliberation { tick: self.turns.now, candidates }
    }
}
