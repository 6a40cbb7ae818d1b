//! Scores the options of many characters at once. Each lane of a sheet is one character with one subject, so the
//! formulas run as vector code however few subjects each has.

use super::{Aim, Bid, Decider, Topic};
use crate::{
    compile::{BidPool, Sheet, SubjectPool},
    runtime::{Column, Feeling, Key, LANES, Lanes, Member, Peer, Reader, TagSet, bits, compute_all, identify},
};
use slotmap::Key as _;
use smallvec::SmallVec;

/// The end of a list of bids.
const NONE: u32 = u32::MAX;

/// Buffers that are reused from one decision to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScoreScratch {
    members: Vec<Member>,
    columns: Vec<Column>,
    saved: Vec<[f32; LANES]>,
    /// Each with the place of the next bid of its decider.
    bids: Vec<(Bid, u32)>,
    /// By decider: the places of its first, last and best bids.
    lists: Vec<[u32; 3]>,
    pub(super) saved_one: Vec<[f32; 1]>,
    /// One decider's bids, from the highest down.
    pub(super) ranked: Vec<Bid>,
    /// The open bids that a Lottery was drawn among.
    pub finalists: Vec<Bid>,
}

#[derive(Clone, Copy)]
struct Lane<'a> {
    decider: usize,
    row: usize,
    /// With no option yet.
    aim: Aim,
    key: Key,
    topic: Topic<'a>,
}

/// The lanes of a sheet that have been filled.
type Filled<'a> = SmallVec<[Lane<'a>; LANES]>;

impl ScoreScratch {
    /// Finds the bids that score above `least`. There are at most [`LANES`] deciders, of one Choice and one crowd.
    pub(super) fn score<'a>(&mut self, deciders: &'a [Decider<'a>], least: f32) {
        self.bids.clear();
        self.lists.clear();
        self.lists.resize(deciders.len(), [NONE; 3]);
        let (mut lanes, mut members) = (Filled::new(), std::mem::take(&mut self.members));
        for pool in deciders.first().map_or(&[][..], |first| &first.plan.pools) {
            self.columns.resize(self.columns.len().max(pool.sheet.columns as usize), Column::ZERO);
            let mut ends = [0; LANES];
            members.clear();
            for (decider, end) in deciders.iter().zip(&mut ends).filter(|_| pool.subjects != SubjectPool::Nobody) {
                if pool.recall.is_none_or(|memory| !decider.mind.records_of(memory).is_empty()) {
                    decider.reader().add_candidates(pool.subjects, &mut members);
                }
                *end = members.len();
            }
            identify(&mut members, deciders[0].context.roster);
            let (mut batch, mut first) = (Batch { deciders, pool, least, lanes: &mut lanes, scores: self }, 0);
            for (place, decider) in deciders.iter().enumerate() {
                let members = &mut members[std::mem::replace(&mut first, ends[place])..ends[place]];
                match pool.recall {
                    _ if members.is_empty() && pool.subjects != SubjectPool::Nobody => {}
                    None => batch.add(place, members, Topic::NONE, 0),
                    Some(memory) => {
                        for ((record, key), number) in decider.mind.recallable(memory, &decider.context).zip(1..) {
                            batch.add(place, members, Topic { record: Some(record), number }, key);
                        }
                    }
                }
            }
            batch.run();
        }
        self.members = members;
    }

    #[inline]
    fn offer(&mut self, decider: usize, bid: Bid) {
        let ([first, last, best], place) = (&mut self.lists[decider], self.bids.len() as u32);
        if self.bids.get(*best as usize).is_none_or(|(best, _)| bid.beats(best)) {
            *best = place;
        }
        *self.bids.get_mut(*last as usize).map_or(first, |(_, next)| next) = place;
        *last = place;
        self.bids.push((bid, NONE));
    }

    /// Those of one option come in the order of their records and subjects.
    pub(super) fn bids_of(&self, decider: usize) -> impl Iterator<Item = Bid> {
        let at = |place: u32| self.bids.get(place as usize);
        std::iter::successors(at(self.lists[decider][0]), move |(_, next)| at(*next)).map(|(bid, _)| *bid)
    }

    #[inline]
    pub(super) fn best_of(&self, decider: usize) -> Option<Bid> {
        self.bids.get(self.lists[decider][2] as usize).map(|(bid, _)| *bid)
    }

    pub(super) fn rank(&mut self, decider: usize) {
        let mut ranked = std::mem::take(&mut self.ranked);
        ranked.clear();
        ranked.extend(self.bids_of(decider));
        ranked.sort_unstable_by(|a, b| b.compare(a));
        self.ranked = ranked;
    }
}

/// One pool of options, being scored.
struct Batch<'a, 'b> {
    deciders: &'a [Decider<'a>],
    pool: &'a BidPool,
    least: f32,
    lanes: &'b mut Filled<'a>,
    scores: &'b mut ScoreScratch,
}

impl<'a> Batch<'a, '_> {
    /// Gives a decider a lane for each subject, or one if the pool is for nobody.
    #[inline]
    fn add(&mut self, place: usize, members: &mut [Member], topic: Topic<'a>, record: u64) {
        let decider = &self.deciders[place];
        let aim = Aim { option: 0, subject: None, record };
        let (lane, reader) =
            (Lane { decider: place, row: decider.row, aim, key: Key::null(), topic }, decider.reader());
        if self.pool.subjects == SubjectPool::Nobody {
            return self.fill(lane, None, &reader);
        }
        for member in members {
            if !reader.admit(self.pool.subjects, member) {
                continue;
            }
            let aim = Aim { subject: Some(member.reference.id), ..aim };
            self.fill(Lane { aim, key: member.key, ..lane }, Some(reader.member(member)), &reader);
        }
    }

    /// Reads what a lane needs from its character's mind.
    #[inline(always)]
    fn fill<'r>(&mut self, lane: Lane<'a>, it: Option<Peer<'r>>, reader: &Reader<'r>) {
        let (sheet, columns, at) = (&self.pool.sheet, &mut self.scores.columns[..], self.lanes.len() % LANES);
        if at == 0 {
            sheet.feelings.iter().for_each(|(_, column)| columns[*column as usize] = Column::ZERO);
        }
        if let Some(peer) = it {
            if let Some(column) = sheet.nearness {
                columns[column as usize].0[at] =
                    peer.near.map_or_else(|| reader.mind.nearness(peer.reference.id), |near| near.nearness);
            }
            if !sheet.feelings.is_empty() {
                read_feelings(sheet, peer, reader, |column, value| columns[column as usize].0[at] = value);
            }
        }
        for (input, option, column) in &sheet.others {
            columns[*column as usize].0[at] = self.deciders[lane.decider].read(*input, *option, lane.topic, it, reader);
        }
        self.lanes.push(lane);
        if self.lanes.len() == LANES {
            self.run();
        }
    }

    /// Reads the columns that the lanes need, works out the scores and takes the bids. The sheet is then empty.
    #[inline(never)]
    fn run(&mut self) {
        let (Some(first), lanes) = (self.lanes.first().map(|lane| &self.deciders[lane.decider]), &self.lanes[..])
        else {
            return;
        };
        let (sheet, ScoreScratch { columns, saved, .. }) = (&self.pool.sheet, &mut *self.scores);
        for (slot, column) in &sheet.own {
            first.crowd.gather(*slot, lanes.iter().map(|lane| Some(lane.row)), 0.0, &mut columns[*column as usize]);
        }
        if !sheet.theirs.is_empty() {
            let mut rows = [None; LANES];
            rows.iter_mut()
                .zip(lanes)
                .for_each(|(row, lane)| *row = first.context.roster.subjects.get(lane.key).and_then(|it| it.row()));
            for (slot, ..) in sheet.theirs.iter().filter(|_| first.context.is_large()) {
                rows.iter().flatten().for_each(|row| first.population.crowd.fetch_value(*row, *slot));
            }
            for (slot, blank, column) in &sheet.theirs {
                first.population.crowd.gather(
                    *slot,
                    rows[..lanes.len()].iter().copied(),
                    *blank,
                    &mut columns[*column as usize],
                );
            }
        }
        compute_all(
            &sheet.scores,
            &mut Lanes::<LANES> { hot: columns, cold: &mut [], first: 0 },
            &first.context,
            saved,
        );
        for (column, option) in self.pool.options.iter().enumerate() {
            for at in bits(self.scores.columns[column].above(self.least) & u64::MAX >> (LANES - lanes.len())) {
                let (Lane { decider, aim, topic, .. }, score) =
                    (lanes[at as usize], self.scores.columns[column].0[at as usize]);
                self.scores.offer(decider, self.deciders[decider].bid(Aim { option: *option, ..aim }, topic, score));
            }
        }
        self.lanes.clear();
    }
}

/// Gives `write` each column of a feeling toward someone that may not be 0.
#[inline(always)]
fn read_feelings(sheet: &Sheet, peer: Peer, Reader { mind, context, .. }: &Reader, mut write: impl FnMut(u32, f32)) {
    let cells = peer.near.map_or_else(|| mind.feelings.cells(peer.reference.id), |near| mind.feelings.cells_near(near));
    let value = |feeling: Feeling, sentiment| feeling.value(&context.plan.sentiments[sentiment]) as f32;
    if peer.reference.tags == TagSet::default() {
        for cell in cells {
            if let Some(&(sentiment, column)) = sheet.feelings.iter().find(|(read, _)| *read == cell.sentiment) {
                let learned = mind.entry_in(peer.reference, cell, context).learned_now(context);
                write(column, value(Feeling { standing: cell.standing().map_or(0.0, f64::from), learned }, sentiment));
            }
        }
    } else {
        for &(sentiment, column) in &sheet.feelings {
            write(column, value(mind.feeling_in(|| cells, sentiment, peer.reference, context), sentiment));
        }
    }
}
