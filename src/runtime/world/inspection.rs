//! Lets the lab read a mind as formulas do, so that what it shows is what the world has used.

use super::World;
use crate::{
    Error, Id, NodeId,
    compile::{ForeignRead, Input, NodeIndex, SubjectPool, Tag, Whom},
    runtime::{Columns, Handle, Peer, Reader, place_of, read_live},
};

impl World {
    /// Reads an input in a character's mind, with `toward` as its [`Whom::Other`]. It is `None` if that is no character.
    pub(crate) fn read_input(
        &self,
        who: Id,
        what: Input,
        toward: Option<Id>,
        stimulus: Option<NodeIndex>,
    ) -> Option<f32> {
        let (context, mind) = (self.context(), self.mind(self.handle(who)?).ok()?);
        let subject = |whom| if whom == Whom::Me { Some(who) } else { toward };
        let peer = |whom| subject(whom).map(|id| Peer::from(mind.known(id, &context)));
        read_live(
            ForeignRead { whose: Whom::Me, what, blank: 0.0 },
            peer,
            (stimulus, &[]),
            &self.population.crowd,
            &context,
        )
    }

    /// The same in the copy of that mind which the nodes of others read.
    pub(crate) fn read_published(&self, who: Id, what: Input, toward: Option<Id>) -> Option<f32> {
        let (public, place) = (&self.population.roster.public, place_of(self.handle(who)?.key));
        if let Input::Own(slot) = what {
            return public.value(self.env.plan().public.place(slot)?, place);
        }
        let then = self.context().at(public.now);
        let reader = Reader::new(Columns::Public(place), public.mind(place)?, &then);
        Some(reader.read(what, toward.map(|id| reader.peer(id))))
    }

    /// Whom one of the graph's `named` is, for a reader.
    pub(crate) fn named_for(&self, index: u32, reader: Option<Id>) -> Option<Id> {
        self.context().named(index, reader)
    }

    /// The tags of a subject, who may have left.
    pub(crate) fn tags_of(&self, subject: Id) -> &[Tag] {
        self.env.tag_sets.tags(self.population.roster.reference(subject).tags)
    }

    /// The subjects that a character goes over for a total, in order of id.
    pub(crate) fn pool(&self, who: Handle, pool: SubjectPool) -> Result<Vec<Id>, Error> {
        let mut members = Vec::new();
        self.population.crowd.reader(self.index_of(who)?, &self.context()).gather(pool, &mut members);
        Ok(members.iter().map(|member| member.reference.id).collect())
    }

    /// The standing and the learned part of a feeling, without what Rest edges add.
    pub(crate) fn feeling_parts(&self, who: Handle, sentiment: NodeId, toward: Id) -> Result<(f64, f64), Error> {
        let (mind, context) = (self.mind(who)?, self.context());
        let feeling = mind.feeling(self.sentiment(sentiment)?, mind.known(toward, &context), &context);
        Ok((feeling.standing, feeling.learned))
    }
}
