//! Explains a character's values by twins: copies of it that each live without one origin.

use super::twins::{Watch, Watched};
use crate::{
    Error, Id, NodeId, StimulusId,
    runtime::{
        events::appraise::feeling,
        storage::{crowd::Crowd, roster::Handle},
        world::{World, context},
    },
};

/// Something that a value can come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// One event.
    #[non_exhaustive]
    Event {
        /// Its kind.
        stimulus: StimulusId,
        /// The world's tick count when it was sent.
        tick: u64,
        /// Tells it from others of the same watch. Later ones have higher numbers.
        number: u64,
        /// What [`Event::note`](crate::Event::note) was given, or 0.
        note: u64,
        /// Who or what did it.
        actor: Option<Id>,
        /// Whom or what it was done to.
        target: Option<Id>,
        /// The Choice of the actor that performed it, unless the game sent it.
        choice: Option<NodeId>,
    },
    /// What all events of a Stimulus do together, less what is listed for single ones.
    OtherEvents(StimulusId),
    /// A subject's being near, now or earlier.
    Nearby(Id),
    /// A Signal's being anything but 0, or the end of its range that is nearest to 0.
    Signal(NodeId),
    /// The writes to a node that is not a Signal.
    Set(NodeId),
    /// What the character felt and had learned when the watch began, beyond what a new one does.
    Start,
}

/// An origin with its part in a value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cause {
    /// Where it comes from.
    pub origin: Origin,
    /// What the value would lose without it.
    pub amount: f64,
}

/// Why a node has its value. The amounts and the remainder add up to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The node's value.
    pub value: f32,
    /// The origins that make a difference, the largest first.
    pub causes: Vec<Cause>,
    /// What no one origin accounts for: the resting level, fading and limits.
    pub remainder: f64,
}

impl World {
    /// Begins to keep track of where a character's values come from, for [`explain`](Self::explain).
    ///
    /// It costs about as much as 64 more characters, and changes no value, notice or digest.
    /// Watching someone who is watched already does nothing.
    pub fn watch(&mut self, who: Handle) -> Result<(), Error> {
        // It is the game's own from now on, and outlasts the editor.
        #[cfg(feature = "attach")]
        self.guest.watched.take_if(|watched| *watched == who);
        self.begin_watch(who)
    }

    pub(crate) fn begin_watch(&mut self, who: Handle) -> Result<(), Error> {
        let row = self.roster.row(who)?;
        if self.watches.iter().all(|watch| watch.who != who) {
            let watched = Watched {
                tags: self.other(who.id()).tags,
                crowd: &self.crowd,
                row,
                program: &self.program,
                context: context!(self),
            };
            self.watches.push(Watch::begin(who, &watched));
        }
        Ok(())
    }

    /// Ends a watch, if there is one. Despawning does so too.
    pub fn unwatch(&mut self, who: Handle) {
        self.watches.retain(|watch| watch.who != who);
    }

    /// Where a watched character's value comes from. The node may be any that holds a number.
    ///
    /// Each amount supposes that everything else was still done to the character, even an event whose
    /// condition would then have refused it, and that the character made the same picks.
    pub fn explain(&self, who: Handle, node: NodeId) -> Result<Explanation, Error> {
        let plan = self.program.expect(node, "a node that holds a number", |node| node.kind.has_number())?;
        self.split_by_origin(who, |crowd, row| crowd.value(row, plan.slot))
    }

    /// The same for what [`feeling`](Self::feeling) gives: a Sentiment or a Memory toward one subject, near or not.
    pub fn explain_feeling(&self, who: Handle, node: NodeId, toward: impl Into<Id>) -> Result<Explanation, Error> {
        let (index, context) = (self.sentiment_or_memory(node)?.index, context!(self));
        let toward = self.remembered(self.roster.row(who)?, index, toward.into());
        self.split_by_origin(who, |crowd, row| feeling(&crowd.minds[row], index, Some(toward), &context))
    }

    fn split_by_origin(&self, who: Handle, read: impl Fn(&Crowd, usize) -> f32) -> Result<Explanation, Error> {
        let value = read(&self.crowd, self.roster.row(who)?);
        let watch = self.watches.iter().find(|watch| watch.who == who).ok_or(Error::NotWatched(who.id()))?;
        let lost = |twin| f64::from(value) - f64::from(read(&watch.twins, twin));
        let listed = |wanted| {
            let is_one = |origin: &Origin| matches!(origin, Origin::Event { stimulus, .. } if *stimulus == wanted);
            watch.origins().enumerate().filter(|(_, origin)| is_one(origin)).map(|(twin, _)| lost(twin)).sum::<f64>()
        };
        let cause = |(twin, origin)| match origin {
            Origin::OtherEvents(stimulus) => Cause { origin, amount: lost(twin) - listed(stimulus) },
            _ => Cause { origin, amount: lost(twin) },
        };
        let mut causes: Vec<Cause> =
            watch.origins().enumerate().map(cause).filter(|cause| cause.amount != 0.0).collect();
        causes.sort_by(|a, b| b.amount.abs().total_cmp(&a.amount.abs()));
        let remainder = causes.iter().fold(f64::from(value), |left, cause| left - cause.amount);
        Ok(Explanation { value, causes, remainder })
    }
}
