//! Reads one mind toward a subject. Nodes, appraisals, conditions, scores and a game's queries all go through this.

use super::{LocalStack, decide, evaluate, truth};
use crate::{
    Id,
    compile::{
        Code, ForeignRead, Input, MemoryIndex, NO_STATE, NodeIndex, Relation, SentimentIndex, Slot, TowardIndex,
        TowardRule, Whom,
    },
    graph::formula::Question,
    runtime::{
        Column, Context, Crowd, Feeling, Key, LANES, Mind, Neighbor, Participant, SubjectRef, cell_of, place_of,
    },
};

/// A subject, as one mind sees it.
#[derive(Clone, Copy)]
pub(crate) struct Peer<'a> {
    pub reference: SubjectRef,
    /// It saves the look-ups, where it is at hand. One without it may still be near.
    pub near: Option<&'a Neighbor>,
}

impl From<SubjectRef> for Peer<'_> {
    #[inline]
    fn from(reference: SubjectRef) -> Self {
        Self { reference, near: None }
    }
}

impl<'a> From<&'a Neighbor> for Peer<'a> {
    #[inline]
    fn from(near: &'a Neighbor) -> Self {
        Self { reference: near.reference(), near: Some(near) }
    }
}

impl Peer<'_> {
    /// `None` if it is not in the world.
    #[inline]
    fn key(self, context: &Context) -> Option<Key> {
        self.near.map(|near| near.key).or_else(|| context.roster.keys.get(&self.reference.id).copied())
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Columns<'a> {
    /// From the start of a block.
    Live { hot: &'a [Column], cold: &'a [Column], lane: usize },
    /// A place in what is published.
    Public(usize),
}

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    columns: Columns<'a>,
    pub mind: &'a Mind,
    pub context: &'a Context<'a>,
}

/// Answers what is true of subjects whoever asks. `None` if the input needs a mind.
#[inline(always)]
pub(crate) fn fact<'a>(input: Input, subject: impl Fn(Whom) -> Option<Peer<'a>>, context: &Context) -> Option<f32> {
    let id = |whom| subject(whom).map(|peer| peer.reference.id);
    Some(truth(match input {
        Input::Party(Question::Has, whom) => subject(whom).is_some(),
        Input::Party(Question::Present, whom) => subject(whom).is_some_and(|peer| peer.key(context).is_some()),
        Input::Party(Question::Am, whom) => id(whom).is_some_and(|it| Some(it) == id(Whom::Me)),
        Input::Same(first, second) => id(first).is_some_and(|it| Some(it) == id(second)),
        Input::Tagged(whom, tag) => subject(whom)
            .is_some_and(|peer| context.tags(peer.reference.tags).contains(&context.plan.tested_tags[tag as usize])),
        _ => return None,
    }))
}

/// Reads another's mind as it is now, in an event of `stimulus` if there is one. Its parties need no look-up.
/// `None` if that one has no mind.
#[inline]
pub(crate) fn read_live<'a>(
    read: ForeignRead,
    subject: impl Fn(Whom) -> Option<Peer<'a>>,
    (stimulus, parties): (Option<NodeIndex>, &[Participant]),
    crowd: &Crowd,
    context: &Context,
) -> Option<f32> {
    let whose = subject(read.whose)?;
    let party = parties.iter().find(|party| party.reference == Some(whose.reference));
    let row = party.map_or_else(|| context.roster.subjects[whose.key(context)?].row(), |party| party.row)?;
    Some(match read.what {
        Input::Own(slot) => crowd.value(row, slot),
        Input::Feeling(Relation::Memory(index), Whom::SameStimulus) => {
            crowd.minds[row].total(index, context, |record| record.stimulus == stimulus)
        }
        what => crowd.reader(row, context).about_one(what, what.subjects().next().and_then(subject)),
    })
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn new(columns: Columns<'a>, mind: &'a Mind, context: &'a Context<'a>) -> Self {
        Self { columns, mind, context }
    }

    #[inline(always)]
    pub fn own(&self, slot: Slot) -> f32 {
        match (self.columns, slot) {
            (Columns::Live { hot, lane, .. }, Slot::Hot(column)) => hot[column as usize].0[lane % LANES],
            (Columns::Live { cold, lane, .. }, Slot::Cold(column)) => cold[column as usize].0[lane % LANES],
            (Columns::Live { cold, lane, .. }, Slot::Tiled(_)) => {
                let (column, place) = cell_of(slot, lane);
                cold[column].0[place]
            }
            (Columns::Public(place), _) => self.published(slot, place).expect("all that others read is published"),
        }
    }

    fn published(&self, slot: Slot, place: usize) -> Option<f32> {
        self.context.roster.public.value(self.context.plan.public.place(slot)?, place)
    }

    /// The `pace` that a Memory has for the coming tick.
    pub fn pace(&self, memory: MemoryIndex) -> f64 {
        let plan = self.context.plan;
        plan.memories[memory].sum.clock.map_or(1.0, |clock| self.own(Slot::Hot(plan.paced[clock as usize].1)).into())
    }

    /// Whether a Sentiment or a Memory is plainly 0 toward everyone.
    #[inline]
    pub fn is_unfelt(&self, relation: Relation) -> bool {
        let has_rests =
            matches!(relation, Relation::Sentiment(index) if self.context.plan.sentiments[index].rest.is_some());
        self.mind.felt & self.context.plan.sum(relation).bit() == 0 && !has_rests
    }

    pub fn peer(&self, id: Id) -> Peer<'a> {
        self.mind.known(id, self.context).into()
    }

    /// Any subject that is not an event's. `it` is [`Whom::Other`].
    #[inline]
    pub fn subject(&self, whom: Whom, it: Option<Peer<'a>>) -> Option<Peer<'a>> {
        match whom {
            Whom::Other => it,
            Whom::Me => Some(self.context.roster.subjects[self.mind.key].reference().into()),
            Whom::Named(index) => self.context.named(index, Some(self.mind.id)).map(|id| self.peer(id)),
            Whom::Picked(choice) => self.mind.choices[choice].held?.subject.map(|id| self.peer(id)),
            Whom::Actor | Whom::Target | Whom::Detail(_) | Whom::SameStimulus | Whom::All => None,
            Whom::Teller | Whom::Record(_) => None,
        }
    }

    /// Runs a node's code.
    #[inline(never)]
    pub fn run(&self, code: &Code, it: Option<Peer<'a>>) -> f32 {
        evaluate(
            code,
            &mut LocalStack::new(),
            #[inline(always)]
            |input| [self.read(input, it)],
        )[0]
    }

    /// Reads an input of a node's code.
    #[inline(always)]
    pub fn read(&self, input: Input, it: Option<Peer<'a>>) -> f32 {
        match input {
            Input::Own(slot) => self.own(slot),
            _ => self.read_beyond_columns(input, it),
        }
    }

    #[inline(never)]
    fn read_beyond_columns(&self, input: Input, it: Option<Peer<'a>>) -> f32 {
        let Input::Foreign(index) = input else { return self.about(input, |whom| self.subject(whom, it)) };
        let (read, public) = (self.context.plan.foreign[index as usize], &self.context.roster.public);
        let place = self.subject(read.whose, it).and_then(|peer| peer.key(self.context)).map(place_of);
        let value = place.and_then(|place| match read.what {
            Input::Own(slot) => self.published(slot, place),
            what => {
                let (then, toward) =
                    (self.context.at(public.now), what.subjects().next().and_then(|whom| self.subject(whom, it)));
                Some(Reader::new(Columns::Public(place), public.mind(place)?, &then).about_one(what, toward))
            }
        });
        value.unwrap_or(read.blank)
    }

    /// Reads an input toward a subject whom another mind has named.
    #[inline(never)]
    fn about_one(&self, input: Input, toward: Option<Peer>) -> f32 {
        let toward = toward.map(|peer| Peer::from(peer.reference));
        self.about(input, |_| toward)
    }

    /// Reads an input that names subjects, and is in this mind.
    #[inline(always)]
    pub fn about(&self, input: Input, subject: impl Fn(Whom) -> Option<Peer<'a>>) -> f32 {
        let (mind, context) = (self.mind, self.context);
        match input {
            Input::Feeling(relation, whom) => subject(whom).map_or(0.0, |peer| match relation {
                Relation::Memory(index) => mind.total_about(index, peer.reference.id, context),
                Relation::Sentiment(index) => self.feeling(index, peer).value(&context.plan.sentiments[index]) as f32,
            }),
            Input::Inlined(index, whom) => self.toward(index, subject(whom)),
            Input::Toward(index, whom) => match (subject(whom), &context.plan.toward[index].rule) {
                (None, TowardRule::Code(_)) => 0.0,
                (None, TowardRule::Label(..)) => NO_STATE,
                (it, _) => self.toward(index, it),
            },
            Input::Chosen(choice, whom) => truth(mind.has_picked(choice, subject(whom).map(|peer| peer.reference))),
            Input::Party(Question::Am, whom) => truth(subject(whom).is_some_and(|peer| peer.reference.id == mind.id)),
            Input::Party(Question::Near, whom) => subject(whom)
                .map_or(0.0, |peer| peer.near.map_or_else(|| mind.nearness(peer.reference.id), |near| near.nearness)),
            _ => fact(input, subject, context).expect("the input names a subject"),
        }
    }

    #[inline]
    pub fn feeling(&self, sentiment: SentimentIndex, peer: Peer<'a>) -> Feeling {
        let feelings = &self.mind.feelings;
        let cells = || peer.near.map_or_else(|| feelings.cells(peer.reference.id), |near| feelings.cells_near(near));
        let mut feeling = self.mind.feeling_in(cells, sentiment, peer.reference, self.context);
        if let Some(rest) = self.context.plan.sentiments[sentiment].rest {
            feeling.standing += f64::from(self.toward(rest, Some(peer)));
        }
        feeling
    }

    #[inline(never)]
    fn toward(&self, index: TowardIndex, it: Option<Peer<'a>>) -> f32 {
        match &self.context.plan.toward[index].rule {
            TowardRule::Code(code) => self.run(code, it),
            TowardRule::Label(label, inputs) => {
                let values: LocalStack = inputs.iter().map(|(_, input)| [self.read(*input, it)]).collect();
                let read = |slot| values[inputs.partition_point(|(other, _)| *other < slot)];
                decide(&self.context.plan.labels[*label], read, None)[0]
            }
        }
    }
}
