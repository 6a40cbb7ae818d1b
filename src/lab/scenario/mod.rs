//! The scenario document: a cast, and a timeline of what happens to it and what should come of that.

pub(super) mod background;
mod casts;
mod check;
mod departures;
mod format;
pub(super) mod recording;
pub(super) mod scene;
mod sentences;

use crate::{
    Cast, CastMember, Id, Thing,
    graph::{NameError, Table, check_name, replace_name},
};
use background::Background;

/// A cast and a timeline to play on a graph, as a scenario's file holds them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// A title for people.
    pub name: String,
    /// What the scenario is meant to show.
    pub description: String,
    /// The graph's file, relative to the scenario's folder.
    pub graph: String,
    /// The seconds in a step.
    pub tick: f64,
    /// The seconds in the whole run.
    pub duration: f64,
    /// Seeds the spread of archetypes, the randomness of Choices, and the background.
    pub seed: u32,
    /// The files of the casts that it shares with others, relative to the scenario's folder.
    pub casts: Vec<String>,
    /// The characters. Once the [casts are loaded](Self::load_casts), theirs are here too.
    pub cast: Table<CastMember>,
    /// Subjects that feel nothing.
    pub things: Table<Thing>,
    /// For each of the graph's [`named`](crate::graph::Graph::named), the character or thing that it stands for.
    pub named: Table<String>,
    /// Rooms and events that are drawn from the seed.
    pub background: Background,
    /// What happens. Entries of one step apply in this order. In a scene, the [drawn](Entry::is_drawn) ones come last.
    pub timeline: Vec<Entry>,
    pub(crate) recorded: Option<super::scenario::recording::Recorded>,
    pub(crate) joined: Option<casts::Joined>,
}

/// One line of a timeline.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// The time in seconds from the start of the run.
    pub at: f64,
    /// What people call it. It may be empty.
    pub name: String,
    /// What happens at that time.
    pub action: Action,
    /// If it came from a recording, its byte offset among that recording's inputs.
    pub(crate) recorded_at: Option<usize>,
    is_drawn: bool,
}

/// What an entry does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Sends an event.
    Event(EventEntry),
    /// Sets a value.
    Set(Set),
    /// Sets a nearness.
    Near(Near),
    /// Tests the world.
    Expect(Expect),
    /// Gives or takes a tag.
    Tag(TagEntry),
    /// Takes a character or a thing out of the world.
    Leave(LeaveEntry),
    /// Lets a long time pass for everyone, in no steps.
    Skip(SkipEntry),
}

/// An event, with its participants by name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EventEntry {
    /// The Stimulus.
    pub stimulus: String,
    /// Who or what does it.
    pub actor: Option<String>,
    /// Whom or what it is done to.
    pub target: Option<String>,
    /// Who sees it.
    pub witnesses: Vec<String>,
    /// Scales every push.
    pub intensity: f64,
    /// A value for each of the Stimulus's `details`.
    pub details: Table<Given>,
}

/// What an event gives for one of its details.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Given {
    /// Characters or things, by name. A file may write one without its brackets.
    Subjects(Vec<String>),
    /// A number.
    Number(f64),
}

/// A value given to a node.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Set {
    /// The character.
    pub who: String,
    /// The node.
    pub node: String,
    /// For a Sentiment, the subject of the feeling.
    pub toward: Option<String>,
    /// Its new value.
    pub value: f64,
}

/// A tag that is given or taken.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TagEntry {
    /// The character or thing.
    pub who: String,
    /// The tag.
    pub tag: String,
    /// Whether it has the tag from then on.
    pub has: bool,
}

/// A departure. Later entries may still name the one who left as a subject.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LeaveEntry {
    /// The character or thing.
    pub who: String,
}

/// A [skip](crate::World::skip). The world's clock moves on, and the scenario's does not.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SkipEntry {
    /// How long it is.
    pub seconds: f64,
}

/// How near a subject is to a character from now on.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Near {
    /// The character.
    pub who: String,
    /// The character or thing that is near.
    pub subject: String,
    /// How near it is, from 0 (out of range) to 1 (right beside).
    pub nearness: f64,
}

/// What should be true of a character.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Expect {
    /// If given, the claim must also hold at every step up to this time.
    pub until: Option<f64>,
    /// The character. For a Stimulus, the actor.
    pub who: String,
    /// The node.
    pub node: String,
    /// The subject of a feeling, a value, a state or a pick. For a Stimulus, the target.
    pub toward: Option<String>,
    /// What should be true.
    pub claim: Claim,
}

/// The test in an [`Expect`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Claim {
    /// A value or a feeling is within these ends.
    Between(f64, f64),
    /// A Label or a Choice is in this state.
    Is(String),
    /// A Stimulus's conditions hold, or do not.
    Allowed(bool),
}

impl Scenario {
    /// An empty scenario that lasts one minute, for the graph at this path.
    pub fn new(graph: impl Into<String>) -> Self {
        Self {
            name: String::new(),
            description: String::new(),
            graph: graph.into(),
            tick: 0.1,
            duration: 60.0,
            seed: 0,
            casts: Vec::new(),
            cast: Table::default(),
            things: Table::default(),
            named: Table::default(),
            background: Background::default(),
            timeline: Vec::new(),
            recorded: None,
            joined: None,
        }
    }

    /// Whether it is a take of a [`Recording`](super::Recording). Its text then lacks the state that it starts from and
    /// all inputs but events, and the profiles of those who were recorded are not used.
    pub fn is_recorded(&self) -> bool {
        self.recorded.is_some()
    }

    /// The id of a character or a thing: the game's, if it was recorded. Any other comes from the name, so that it
    /// outlasts changes to the cast.
    pub fn id_of(&self, name: &str) -> Id {
        self.recorded_id(name).unwrap_or_else(|| Id::of_name(name))
    }

    pub(super) fn recorded_id(&self, name: &str) -> Option<Id> {
        self.recorded.as_ref()?.ids.get(name).copied()
    }

    /// The names of the cast, and then of the things.
    pub fn subjects(&self) -> impl Iterator<Item = &str> + Clone {
        self.cast.names().chain(self.things.names())
    }

    /// Where a name stands among [`subjects`](Self::subjects).
    pub fn position(&self, name: &str) -> Option<usize> {
        self.cast.position(name).or_else(|| Some(self.cast.len() + self.things.position(name)?))
    }

    /// The name that stands at a position among [`subjects`](Self::subjects).
    pub fn subject_at(&self, position: usize) -> Option<&str> {
        let thing = || self.things.at(position - self.cast.len()).map(|(name, _)| name);
        self.cast.at(position).map(|(name, _)| name).or_else(thing)
    }

    /// Updates the cast, the background and the timeline after a node has been renamed in the graph.
    pub fn rename_node(&mut self, old: &str, new: &str) {
        self.change_subjects(|cast| cast.rename_node(old, new));
        let nodes = self.timeline.iter_mut().filter_map(|entry| match &mut entry.action {
            Action::Event(event) => Some(&mut event.stimulus),
            Action::Set(Set { node, .. }) | Action::Expect(Expect { node, .. }) => Some(node),
            Action::Near(_) | Action::Tag(_) | Action::Leave(_) | Action::Skip(_) => None,
        });
        replace_name(nodes.chain(self.background.events.iter_mut().map(|event| &mut event.stimulus)), old, new);
    }

    /// Renames a character or a thing where it stands, and in standings, `named`, the background and the timeline.
    pub fn rename_subject(&mut self, old: &str, new: &str) -> Result<(), NameError> {
        self.position(old).ok_or(NameError::Missing)?;
        if old == new {
            return Ok(());
        }
        check_name(new)?;
        if self.position(new).is_some() {
            return Err(NameError::Taken);
        }
        self.change_subjects(|cast| _ = cast.rename_subject(old, new));
        self.recorded.iter_mut().for_each(|recorded| recorded.ids.rename_over(old, new));
        replace_name(self.named.iter_mut().map(|(_, subject)| subject), old, new);
        replace_name(self.background.subjects_mut(), old, new);
        replace_name(self.timeline.iter_mut().flat_map(|entry| entry.action.subjects_mut()), old, new);
        Ok(())
    }

    /// Updates the bindings after one of the graph's `named` has been renamed.
    pub fn rename_named(&mut self, old: &str, new: &str) {
        self.named.rename_over(old, new);
    }

    /// Updates the cast after an archetype has been renamed in the graph.
    pub fn rename_archetype(&mut self, old: &str, new: &str) {
        self.change_subjects(|cast| cast.rename_archetype(old, new));
    }

    /// Whether it takes so long to play that a tool should come to it after the others.
    #[doc(hidden)]
    pub fn is_long(&self) -> bool {
        self.duration / self.tick * self.cast.len() as f64 > 30_000.0
    }

    /// Leaves only the entries that were written.
    pub(super) fn remove_drawn(&mut self) {
        self.timeline.retain(|entry| !entry.is_drawn);
    }

    /// Makes one change to its characters and things, and to what it remembers of where they came from.
    fn change_subjects(&mut self, change: impl Fn(&mut Cast)) {
        let mut all = Cast::new(std::mem::take(&mut self.cast), std::mem::take(&mut self.things));
        change(&mut all);
        (self.cast, self.things) = (all.characters, all.things);
        self.joined.iter_mut().flat_map(casts::Joined::both_mut).for_each(change);
    }
}

impl Entry {
    /// An action at a time.
    pub fn new(at: f64, action: Action) -> Self {
        Self { at, name: String::new(), action, recorded_at: None, is_drawn: false }
    }

    /// Whether a scene drew it from the background. Such an entry is never saved, and a new scene draws its own.
    pub fn is_drawn(&self) -> bool {
        self.is_drawn
    }
}

impl Action {
    /// The name by which a file gives it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Event(_) => "Event",
            Self::Set(_) => "Set",
            Self::Near(_) => "Near",
            Self::Expect(_) => "Expect",
            Self::Tag(_) => "Tag",
            Self::Leave(_) => "Leave",
            Self::Skip(_) => "Skip",
        }
    }

    fn subjects_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Event(event) => {
                let mut names =
                    Vec::from_iter(event.actor.iter_mut().chain(&mut event.target).chain(&mut event.witnesses));
                for (_, given) in event.details.iter_mut() {
                    if let Given::Subjects(subjects) = given {
                        names.extend(subjects);
                    }
                }
                names
            }
            Self::Set(Set { who, toward, .. }) | Self::Expect(Expect { who, toward, .. }) => {
                toward.iter_mut().chain([who]).collect()
            }
            Self::Near(near) => vec![&mut near.who, &mut near.subject],
            Self::Tag(TagEntry { who, .. }) | Self::Leave(LeaveEntry { who }) => vec![who],
            Self::Skip(_) => Vec::new(),
        }
    }
}

impl Default for EventEntry {
    fn default() -> Self {
        let (stimulus, actor, target, witnesses, details) = Default::default();
        Self { stimulus, actor, target, witnesses, intensity: 1.0, details }
    }
}

impl Default for TagEntry {
    fn default() -> Self {
        Self { who: String::new(), tag: String::new(), has: true }
    }
}

impl Default for Claim {
    fn default() -> Self {
        Self::Between(0.0, 1.0)
    }
}
