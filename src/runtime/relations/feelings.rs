//! What a character feels toward each subject: a standing, and a learned part that fades.

use super::{Cell, cell_among};
use crate::{
    Id,
    compile::{FLUSH, Plan, SentimentIndex, SentimentPlan, SumMask, Tag, TagStandings},
    graph::Decay,
    runtime::{Context, Mind, Page, SubjectRef, TagSet, joined},
};

/// A learned part that has fallen to this share of what it was counts as 0. The range has no say in that, since small steps
/// must add up in a wide one.
const NEGLIGIBLE: f64 = 1e-7;

/// What is stored of one Sentiment toward one subject, as of one moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FeelingEntry {
    pub subject: Id,
    pub sentiment: SentimentIndex,
    pub tags: TagSet,
    pub standing: Option<f32>,
    /// The learned part as it was `age` ticks ago, by the Sentiment's clock.
    pub learned: f64,
    pub age: f64,
}

/// The two parts of a feeling, before the clamp.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Feeling {
    /// With what Rest edges add, if a [`Reader`](crate::runtime::Reader) gave it.
    pub standing: f64,
    pub learned: f64,
}

/// Whom a learned feeling is kept under: the subject, or all who have its tags.
#[inline]
pub(crate) fn filed_under(sentiment: SentimentIndex, subject: SubjectRef, context: &Context) -> SubjectRef {
    if context.plan.sentiments[sentiment].per_tags && subject.tags != TagSet::default() {
        SubjectRef { id: Id::of_tag_hashes(context.tags(subject.tags)), ..subject }
    } else {
        subject
    }
}

impl Feeling {
    pub fn value(self, plan: &SentimentPlan) -> f64 {
        (self.standing + self.learned).clamp(plan.sum.limits.low.into(), plan.sum.limits.high.into())
    }
}

/// What is left of a learned part that has gone from `before` to `after`.
#[inline]
pub(super) fn unless_negligible(before: f64, after: f64) -> f64 {
    if after.abs() > (NEGLIGIBLE * before.abs()).max(FLUSH.into()) { after } else { 0.0 }
}

/// What is left of a learned part after it has faded for a time.
#[inline]
pub(crate) fn faded(learned: f64, decay: Decay, seconds: f64) -> f64 {
    let left = match decay {
        _ if seconds <= 0.0 || learned == 0.0 => learned,
        Decay::HalfLife(half_life) => learned * libm::exp2(-seconds / half_life),
        Decay::Linear(rate) => (learned.abs() - rate * seconds).max(0.0).copysign(learned),
        Decay::Never => learned,
    };
    unless_negligible(learned, left)
}

impl FeelingEntry {
    #[inline]
    fn of(SubjectRef { id: subject, tags }: SubjectRef, cell: &Cell, date: f64) -> Self {
        let Cell { sentiment, learned, written, .. } = *cell;
        Self { subject, sentiment, tags, standing: cell.standing(), learned, age: date - written }
    }

    pub fn reference(&self) -> SubjectRef {
        SubjectRef { id: self.subject, tags: self.tags }
    }

    pub fn learned_now(&self, context: &Context) -> f64 {
        faded(self.learned, context.plan.sentiments[self.sentiment].decay, -self.hold_left(context))
    }

    /// The seconds until it starts to fade, or minus those since.
    #[inline]
    pub fn hold_left(&self, context: &Context) -> f64 {
        let hold = context.plan.sentiments[self.sentiment].hold_seconds;
        hold - self.age * context.tape.seconds
    }

    /// The size at which its fading learned part counts as 0.
    pub fn faintest(&self) -> f64 {
        (NEGLIGIBLE * self.learned.abs()).max(FLUSH.into())
    }

    /// A spent entry reads the same as none, so it can be dropped at any time without changing a bit.
    pub fn is_spent(&self, context: &Context) -> bool {
        /// So many half-lives leave well over the negligible share.
        const FEW: f64 = 20.0;
        let is_plainly_live = matches!(context.plan.sentiments[self.sentiment].decay, Decay::HalfLife(half_life)
            if -self.hold_left(context) < FEW * half_life && self.learned.abs() > 1e-9);
        self.standing.is_none() && !is_plainly_live && self.learned_now(context) == 0.0
    }
}

/// Whom a standing is toward.
#[derive(Clone, Copy)]
pub(crate) enum StandingTarget {
    Tag(Tag),
    Subject(SubjectRef),
}

impl Mind {
    #[inline]
    pub fn entry_in(&self, subject: SubjectRef, cell: &Cell, context: &Context) -> FeelingEntry {
        FeelingEntry::of(subject, cell, self.date(&context.plan.sentiments[cell.sentiment].sum, context))
    }

    /// In order of subject and Sentiment.
    pub fn entries(&self, context: &Context) -> impl Iterator<Item = FeelingEntry> + Clone {
        self.feelings.all_cells().map(|(subject, cell)| self.entry_in(subject, cell, context))
    }

    /// Those of one Sentiment that are not spent.
    pub fn entries_of(
        &self,
        sentiment: SentimentIndex,
        context: &Context,
    ) -> impl Iterator<Item = FeelingEntry> + Clone {
        let own =
            self.feelings.rows().filter_map(move |(subject, cells)| Some((subject, cell_among(cells, sentiment)?)));
        own.map(|(subject, cell)| self.entry_in(subject, cell, context)).filter(|entry| !entry.is_spent(context))
    }

    pub fn entry_of(&self, sentiment: SentimentIndex, subject: Id, context: &Context) -> Option<FeelingEntry> {
        let (subject, cells) = self.feelings.row(subject)?;
        cell_among(cells, sentiment).map(|cell| self.entry_in(subject, cell, context))
    }

    /// Keeps the cells for which `keep` is true. It may change them.
    pub fn retain_feelings(&mut self, context: &Context, mut keep: impl FnMut(FeelingEntry, &mut Cell) -> bool) {
        let mut feelings = std::mem::take(&mut self.feelings);
        feelings
            .iter_mut()
            .for_each(|page| page.retain(|subject, cell| keep(self.entry_in(subject, cell, context), cell)));
        self.feelings = feelings;
        self.link_neighbors();
    }

    /// The cell toward someone, made if need be.
    pub fn cell_mut(&mut self, sentiment: SentimentIndex, toward: SubjectRef, context: &Context) -> &mut Cell {
        let sum = &context.plan.sentiments[sentiment].sum;
        self.felt |= sum.bit();
        let (was_single, new) = (self.feelings.is_single(), Cell::new(sentiment, None, 0.0, self.date(sum, context)));
        // Sweeping only instead of growing keeps the cost of a sweep constant for each cell made.
        if self.feelings.shortened(toward.id).lacks_room(toward.id, sentiment) {
            self.make_room(toward.id, context);
        }
        let is_single = self.feelings.is_single();
        if was_single && !is_single {
            self.link_neighbors();
        }
        let (cell, row) = self.feelings.of_mut(toward.id).insert(toward, new);
        row.filter(|_| is_single).into_iter().for_each(|row| self.near.follow_new_row(toward.id, row));
        cell
    }

    #[inline(never)]
    fn make_room(&mut self, subject: Id, context: &Context) {
        // A steady push that is still to come in this tick starts from the tick before.
        let (before, mut page) =
            (context.at(context.now.saturating_sub(1)), std::mem::take(self.feelings.of_mut(subject)));
        let rows = page.entries();
        page.retain(|subject, cell| !self.entry_in(subject, cell, &before).is_spent(&before));
        page.grow();
        let has_moved = page.entries() != rows;
        *self.feelings.of_mut(subject) = page;
        if has_moved {
            self.link_neighbors();
        }
    }

    /// Returns the sums that may have changed.
    pub fn forget_feelings(&mut self, id: Id, context: &Context) -> SumMask {
        let Some((subject, cells)) = self.feelings.row(id) else { return 0 };
        // Whether a spent entry is still stored is an accident, so it must not decide when sums are rebuilt.
        let live = cells.iter().filter(|cell| !self.entry_in(subject, cell, context).is_spent(context));
        let sums = live.fold(0, |sums, cell| sums | context.plan.sentiments[cell.sentiment].sum.bit());
        self.change_feelings(id, sums, context, |mind| {
            mind.feelings.remove(id);
            mind.link_neighbors();
        });
        sums
    }

    /// Those in which it, or its archetype, has a standing toward a tag.
    pub fn sentiments_with_tag_standings(&self, plan: &Plan) -> SumMask {
        let shared = self.archetype().map_or(&[][..], |index| &plan.archetypes[index].standings);
        let standings = shared.iter().chain(&self.extras().tag_standings);
        standings.fold(0, |mask, ((index, _), _)| mask | plan.sentiments[*index].sum.bit())
    }

    /// `None` removes the character's own standing.
    pub fn set_standing(
        &mut self,
        sentiment: SentimentIndex,
        toward: StandingTarget,
        standing: Option<f32>,
        context: &Context,
    ) {
        self.felt |= context.plan.sentiments[sentiment].sum.bit();
        let tag = match toward {
            StandingTarget::Subject(subject) => {
                return self.cell_mut(sentiment, subject, context).set_standing(standing);
            }
            StandingTarget::Tag(tag) => tag,
        };
        let standings = &mut self.extras_mut().tag_standings;
        match (standings.binary_search_by_key(&(sentiment, tag), |(key, _)| *key), standing) {
            (Ok(index), Some(standing)) => standings[index].1 = standing,
            (Err(index), Some(standing)) => standings.insert(index, ((sentiment, tag), standing)),
            (Ok(index), None) => drop(standings.remove(index)),
            (Err(_), None) => {}
        }
    }

    /// Without what Rest edges add.
    pub fn feeling(&self, sentiment: SentimentIndex, toward: SubjectRef, context: &Context) -> Feeling {
        self.feeling_in(|| self.feelings.cells(toward.id), sentiment, toward, context)
    }

    /// The same, given the subject's cells.
    #[inline]
    pub fn feeling_in<'a>(
        &'a self,
        cells: impl FnOnce() -> &'a [Cell],
        sentiment: SentimentIndex,
        toward: SubjectRef,
        context: &Context,
    ) -> Feeling {
        let plan = &context.plan.sentiments[sentiment];
        if self.felt & plan.sum.bit() == 0 {
            return Feeling::default();
        }
        let cell = cell_among(cells(), sentiment);
        let standing = cell
            .and_then(Cell::standing)
            .map_or_else(|| self.standing_by_tags(sentiment, toward.tags, context), f64::from);
        let learned = match cell {
            _ if plan.per_tags && toward.tags != TagSet::default() => {
                self.learned(sentiment, filed_under(sentiment, toward, context).id, context)
            }
            Some(cell) => self.entry_in(toward, cell, context).learned_now(context),
            None => 0.0,
        };
        Feeling { standing, learned }
    }

    /// The learned part that is filed under an id.
    pub fn learned(&self, sentiment: SentimentIndex, filed: Id, context: &Context) -> f64 {
        self.entry_of(sentiment, filed, context).map_or(0.0, |entry| entry.learned_now(context))
    }

    /// Each of some tags that it, or its archetype, has a standing toward.
    #[inline]
    pub fn standings_by_tag<'a>(
        &'a self,
        sentiment: SentimentIndex,
        tags: TagSet,
        context: &'a Context,
    ) -> impl Iterator<Item = (Tag, f64)> + Clone {
        let shared = self.archetype().map(|archetype| &context.plan.archetypes[archetype].standings);
        let find = move |standings: &TagStandings, tag: Tag| {
            let key = |sentiment: SentimentIndex, tag: Tag| joined(sentiment.raw().into(), tag.0);
            let at = standings.binary_search_by_key(&key(sentiment, tag), |((of, tag), _)| key(*of, *tag)).ok()?;
            Some((tag, f64::from(standings[at].1)))
        };
        context
            .tags(tags)
            .iter()
            .filter_map(move |tag| find(&self.extras().tag_standings, *tag).or_else(|| find(shared?, *tag)))
    }

    fn standing_by_tags(&self, sentiment: SentimentIndex, tags: TagSet, context: &Context) -> f64 {
        if tags == TagSet::default() {
            return 0.0;
        }
        let standings = self.standings_by_tag(sentiment, tags, context);
        let (sum, count) = standings.fold((0.0, 0.0), |(sum, count), (_, standing)| (sum + standing, count + 1.0));
        if count > 1.0 { sum / count } else { sum }
    }
}
