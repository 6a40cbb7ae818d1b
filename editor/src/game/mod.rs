//! The connection to a running game, which panels read through the simulation in place of the scenario.

pub mod character_search;
pub mod events;
pub mod history;

use crate::document::same_meaning;
use affectgraph::{
    Error, Id, Program,
    attach::{Connection, Game, NamedSubject, RemoteCharacter, Reply, SaidLine},
    lab::Relationships,
};
use character_search::CharacterSearch;
use events::EventSetup;
use history::History;
use std::collections::VecDeque;

/// Each edit makes the game reload, so a drag is sent less often than it is drawn.
const EDIT_SECONDS: f64 = 0.1;

/// Relationships take the game longer to read than one character does.
const RELATING_SECONDS: f64 = 0.1;
const MOST_LINES: usize = 200;
const REPLIES_IN_A_FRAME: usize = 32;

pub struct RunningGame {
    pub game: Game,
    /// The error says why the connection was lost.
    connection: Result<Connection, String>,
    pub running: Option<Program>,
    pub graph_sync: GraphSync,
    pub who: Option<NamedSubject>,
    /// The latest state of that character. It stays when the connection is lost.
    pub character: Option<Box<RemoteCharacter>>,
    /// Whether the game has said that it has no such character.
    pub gone: bool,
    pub awaits_recording: bool,
    history: History,
    pub search: CharacterSearch,
    pub event_setup: EventSetup,
    /// The node that the game is to explain in its next reply.
    pub question: Option<String>,
    /// The subject toward whom its feelings are shown, and the nodes that are wanted toward everyone.
    pub toward: Option<NamedSubject>,
    pub listed: Vec<String>,
    /// While the Relationships view is open: the node that it wants in the next reply.
    pub wanted_relationships: Option<Option<String>>,
    /// The node of the request that is under way, and when the last one was sent.
    relating: (Option<Option<String>>, f64),
    /// The latest answer, with its node.
    pub relationships: Option<(Option<String>, Relationships)>,
    /// The latest lines that anyone has said.
    pub said: VecDeque<SaidLine>,
    /// The editor's program that was last compared with the game's.
    compared: Option<Program>,
    awaits_edit: bool,
    edited_at: f64,
    awaits_character: bool,
    pub last_reply_at: f64,
}

/// Whether the game runs the open graph.
#[derive(Clone, Debug, PartialEq)]
pub enum GraphSync {
    /// Edits go to the game.
    InSync,
    /// The game came with another graph. Neither replaces the other until the user says which.
    Undecided,
    /// The game did not take the last edit, for this reason.
    Refused(String),
}

pub enum GameEvent {
    Message(String),
    /// The game has said for the first time what it runs.
    FirstProgram(Program),
    Recording(Vec<u8>),
}

impl RunningGame {
    pub fn to(game: Game, who: Option<NamedSubject>, now: f64) -> Result<Self, Error> {
        Ok(Self {
            connection: Ok(Connection::open(&game)?),
            game,
            running: None,
            graph_sync: GraphSync::Undecided,
            who,
            character: None,
            gone: false,
            awaits_recording: false,
            history: History::default(),
            search: CharacterSearch::default(),
            event_setup: EventSetup::default(),
            question: None,
            toward: None,
            listed: Vec::new(),
            wanted_relationships: None,
            relating: (None, f64::MIN),
            relationships: None,
            said: VecDeque::new(),
            compared: None,
            awaits_edit: false,
            edited_at: f64::MIN,
            awaits_character: false,
            last_reply_at: now,
        })
    }

    pub fn lost(&self) -> Option<&str> {
        self.connection.as_ref().err().map(String::as_str)
    }

    pub fn name(&self) -> &str {
        self.who.as_ref().map_or("", |who| &who.name)
    }

    pub fn seconds(&self) -> f64 {
        self.character.as_ref().map_or(0.0, |character| character.ticks() as f64 * character.tick_length().as_seconds())
    }

    pub fn choose(&mut self, who: NamedSubject) {
        self.event_setup.actor.take_if(|actor| actor.id == who.id);
        (self.who, self.character, self.gone, self.history) = (Some(who), None, false, History::default());
    }

    /// A subject that the game has told of lately.
    pub fn find(&self, name: &str) -> Option<NamedSubject> {
        let others = self.character.iter().flat_map(|character| &character.others);
        let related = self.relationships.iter().flat_map(|(_, all)| &all.subjects);
        let mut related = related.chain(self.said.iter().map(|line| &line.who));
        self.toward.iter().chain(others).chain(&self.who).find(|it| it.name == name).cloned().or_else(|| {
            related.find(|(_, other)| other == name).map(|(id, name)| NamedSubject { id: Id(*id), name: name.clone() })
        })
    }

    pub fn choose_by_name(&mut self, name: &str) {
        if let Some(who) = self.find(name).filter(|_| self.name() != name) {
            self.choose(who);
        }
    }

    /// Lets the open graph replace the game's.
    pub fn send_mine(&mut self) {
        (self.graph_sync, self.compared) = (GraphSync::InSync, None);
    }

    pub fn pull(&mut self) {
        self.awaits_recording = self.connection.as_mut().map(Connection::pull).is_ok();
    }

    pub fn set(&mut self, node: &str, value: f64) {
        if let (Ok(connection), Some(who)) = (&mut self.connection, &self.who) {
            connection.set(who.id, node, value as f32);
        }
    }

    /// Takes the game's replies and sends the next requests. `mine` is the last open graph that compiled.
    pub fn exchange(&mut self, mine: Option<&Program>, now: f64) -> Vec<GameEvent> {
        let mut news = Vec::new();
        for _ in 0..REPLIES_IN_A_FRAME {
            let Some(reply) = self.poll() else { break };

            news.extend(self.receive(reply, now));
        }
        if let Some(mine) = mine {
            self.send_edit(mine, now);
        }
        let Ok(connection) = &mut self.connection else { return news };
        self.search.ask(connection, self.who.is_none());
        if let Some(who) = self.who.as_ref().filter(|_| !self.awaits_character) {
            let actor = self.event_setup.actor.as_ref().map(|actor| actor.id);
            let toward = self.toward.as_ref().map(|subject| subject.id);
            connection.look_toward(who.id, actor, self.question.take().as_deref(), toward, &self.listed);
            self.awaits_character = true;
        }
        let is_due = self.relating.0.is_none() && now - self.relating.1 >= RELATING_SECONDS;
        if let Some((who, node)) = self.who.as_ref().zip(self.wanted_relationships.take_if(|_| is_due)) {
            connection.relate(who.id, node.as_deref());
            self.relating = (Some(node), now);
        }
        // This sends the requests now, and not a frame later.
        news.extend(self.poll().and_then(|reply| self.receive(reply, now)));
        news
    }

    fn poll(&mut self) -> Option<Reply> {
        self.connection.as_mut().ok()?.poll().unwrap_or_else(|error| {
            (self.connection, self.awaits_recording) = (Err(error.to_string()), false);
            None
        })
    }

    fn receive(&mut self, reply: Reply, now: f64) -> Option<GameEvent> {
        self.last_reply_at = now;
        match reply {
            Reply::Program(program) => {
                (self.graph_sync, self.compared) = (GraphSync::Undecided, None);
                let before = self.running.replace(program.clone());
                if before.as_ref().is_some_and(|before| !before.shares_ids_with(&program)) {
                    (self.history, self.character) = (History::default(), None);
                }
                return before.is_none().then_some(GameEvent::FirstProgram(program));
            }
            Reply::Character(character) => {
                (self.awaits_character, self.gone) = (false, character.is_none());
                self.said.extend(character.iter().flat_map(|character| &character.said).cloned());
                self.said.drain(..self.said.len().saturating_sub(MOST_LINES));
                if let Some(character) =
                    character.filter(|character| self.who.as_ref().is_some_and(|who| who.id == character.who.id))
                {
                    self.history.note(&character);
                    (self.who, self.character) = (Some(character.who.clone()), Some(character));
                }
            }
            Reply::Relationships(all) => self.relationships = self.relating.0.take().map(|node| (node, all)),
            Reply::Page(page) => {
                self.who = self.who.take().or(page.found.first().cloned());
                self.search.receive(page);
            }
            Reply::Edited(Ok(program)) => {
                (self.running, self.graph_sync, self.awaits_edit) = (Some(program), GraphSync::InSync, false);
            }
            Reply::Edited(Err(reason)) => (self.graph_sync, self.awaits_edit) = (GraphSync::Refused(reason), false),
            Reply::Failed(reason) => return Some(GameEvent::Message(reason)),
            Reply::Recording(bytes) => {
                self.awaits_recording = false;
                let refusal = |why| GameEvent::Message(format!("Cannot rewind: {why}."));
                return Some(bytes.map_or_else(refusal, GameEvent::Recording));
            }
            _ => {}
        }
        None
    }

    fn send_edit(&mut self, mine: &Program, now: f64) {
        let (Ok(connection), Some(running)) = (&mut self.connection, &self.running) else { return };
        let is_known = self.compared.as_ref().is_some_and(|compared| std::ptr::eq(compared.graph(), mine.graph()));
        if is_known
            || self.awaits_edit
            || self.graph_sync != GraphSync::Undecided && now - self.edited_at < EDIT_SECONDS
        {
            return;
        }
        self.compared = Some(mine.clone());
        if same_meaning(mine.graph(), running.graph()) {
            self.graph_sync = GraphSync::InSync;
        } else if self.graph_sync != GraphSync::Undecided {
            match connection.edit(mine) {
                Ok(()) => (self.awaits_edit, self.edited_at) = (true, now),
                Err(error) => self.graph_sync = GraphSync::Refused(error.to_string()),
            }
        }
    }
}
