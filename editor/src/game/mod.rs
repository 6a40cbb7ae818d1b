//! A running game in place of the scenario. The canvas and the sidebar read it through [`Simulation`](crate::simulation::Live).

pub mod character_search;
pub mod events;
pub mod history;

use crate::{panels::game::why, simulation::same_meaning, studio::Studio};
use affectgraph::{
    Error, Program,
    attach::{Connection, Game, NamedSubject, Reply, Sight},
};
use history::History;

/// Each edit makes the game reload, so a drag is sent less often than it is drawn.
const EDIT_SECONDS: f64 = 0.1;
const SILENCE_SECONDS: f64 = 1.5;
const REPLIES_IN_A_FRAME: usize = 32;

pub struct RunningGame {
    pub game: Game,
    /// Or why it was lost.
    connection: Result<Connection, String>,
    /// What the game runs.
    pub running: Option<Program>,
    pub graph_sync: GraphSync,
    pub who: Option<NamedSubject>,
    /// How that character is. It stays when the connection is lost.
    pub sight: Option<Box<Sight>>,
    /// Whether the game has said that it has no such character.
    pub gone: bool,
    pub awaits_recording: bool,
    history: History,
    search: character_search::CharacterSearch,
    event_setup: events::EventSetup,
    pub inquiry: why::Inquiry,
    pub plotted: Vec<String>,
    /// The editor's program that was last compared with the game's.
    offered: Option<Program>,
    awaits_edit: bool,
    edited_at: f64,
    awaits_sight: bool,
    last_reply_at: f64,
}

/// How the open graph stands to the game's.
#[derive(Clone, Debug, PartialEq)]
pub enum GraphSync {
    /// Edits go to the game.
    Following,
    /// The game came with another graph. Neither replaces the other until the user says which.
    Undecided,
    /// The game did not take the last edit, for this reason.
    Refused(String),
}

/// What the app has to act on.
pub enum GameEvent {
    Message(String),
    /// The game has said for the first time what it runs.
    Met(Program),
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
            sight: None,
            gone: false,
            awaits_recording: false,
            history: History::default(),
            search: character_search::CharacterSearch::default(),
            event_setup: events::EventSetup::default(),
            inquiry: why::Inquiry::default(),
            plotted: Vec::new(),
            offered: None,
            awaits_edit: false,
            edited_at: f64::MIN,
            awaits_sight: false,
            last_reply_at: now,
        })
    }

    pub fn lost(&self) -> Option<&str> {
        self.connection.as_ref().err().map(String::as_str)
    }

    pub fn is_silent(&self, now: f64) -> bool {
        now - self.last_reply_at > SILENCE_SECONDS
    }

    pub fn name(&self) -> &str {
        self.who.as_ref().map_or("", |who| &who.name)
    }

    pub fn seconds(&self) -> f64 {
        self.sight.as_ref().map_or(0.0, |sight| sight.ticks() as f64 * sight.tick_length().as_seconds())
    }

    pub fn choose(&mut self, who: NamedSubject) {
        self.event_setup.actor.take_if(|actor| actor.id == who.id);
        (self.who, self.sight, self.gone, self.history) = (Some(who), None, false, History::default());
    }

    /// Lets the open graph replace the game's.
    pub fn send_mine(&mut self) {
        (self.graph_sync, self.offered) = (GraphSync::Following, None);
    }

    pub fn pull(&mut self) {
        self.awaits_recording = self.connection.as_mut().map(Connection::pull).is_ok();
    }

    pub fn set(&mut self, node: &str, value: f64) {
        if let (Ok(connection), Some(who)) = (&mut self.connection, &self.who) {
            connection.set(who.id, node, value as f32);
        }
    }

    /// Hears the game and asks again. `mine` is the last open graph that compiled.
    pub fn exchange(&mut self, mine: Option<&Program>, now: f64) -> Vec<GameEvent> {
        let mut news = Vec::new();
        for _ in 0..REPLIES_IN_A_FRAME {
            let Some(reply) = self.poll() else { break };

            news.extend(self.receive(reply, now));
        }
        mine.into_iter().for_each(|mine| self.offer(mine, now));
        let Ok(connection) = &mut self.connection else { return news };
        self.search.ask(connection, self.who.is_none());
        if let Some(who) = self.who.as_ref().filter(|_| !self.awaits_sight) {
            let actor = self.event_setup.actor.as_ref().map(|actor| actor.id);
            connection.look(who.id, actor, self.inquiry.asking.take().as_deref());
            self.awaits_sight = true;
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
                (self.graph_sync, self.offered) = (GraphSync::Undecided, None);
                let before = self.running.replace(program.clone());
                if before.as_ref().is_some_and(|before| !before.shares_ids_with(&program)) {
                    (self.history, self.sight) = (History::default(), None);
                }
                return before.is_none().then_some(GameEvent::Met(program));
            }
            Reply::Sight(sight) => {
                (self.awaits_sight, self.gone) = (false, sight.is_none());
                if let Some(sight) = sight.filter(|sight| self.who.as_ref().is_some_and(|who| who.id == sight.who.id)) {
                    self.history.note(&sight);
                    (self.who, self.sight) = (Some(sight.who.clone()), Some(sight));
                }
            }
            Reply::Page(page) => {
                self.who = self.who.take().or(page.found.first().cloned());
                self.search.receive(page);
            }
            Reply::Edited(Ok(program)) => {
                (self.running, self.graph_sync, self.awaits_edit) = (Some(program), GraphSync::Following, false);
            }
            Reply::Edited(Err(reason)) => (self.graph_sync, self.awaits_edit) = (GraphSync::Refused(reason), false),
            Reply::Failed(reason) => return Some(GameEvent::Message(reason)),
            Reply::Recording(bytes) => {
                self.awaits_recording = false;
                return Some(
                    bytes.map_or_else(|why| GameEvent::Message(format!("Cannot rewind: {why}.")), GameEvent::Recording),
                );
            }
            _ => {}
        }
        None
    }

    fn offer(&mut self, mine: &Program, now: f64) {
        let (Ok(connection), Some(running)) = (&mut self.connection, &self.running) else { return };
        let is_known = self.offered.as_ref().is_some_and(|offered| std::ptr::eq(offered.graph(), mine.graph()));
        if is_known
            || self.awaits_edit
            || self.graph_sync != GraphSync::Undecided && now - self.edited_at < EDIT_SECONDS
        {
            return;
        }
        self.offered = Some(mine.clone());
        if same_meaning(mine.graph(), running.graph()) {
            self.graph_sync = GraphSync::Following;
        } else if self.graph_sync != GraphSync::Undecided {
            match connection.edit(mine) {
                Ok(()) => (self.awaits_edit, self.edited_at) = (true, now),
                Err(error) => self.graph_sync = GraphSync::Refused(error.to_string()),
            }
        }
    }
}

/// Gives the open graph the game's numbers and formulas, as one step to undo, and keeps its layout and includes.
/// It returns false if the two have different nodes.
pub fn take_numbers(studio: &mut Studio, running: &Program) -> bool {
    let theirs = running.graph();
    if !studio.graph().names().eq(theirs.names()) {
        return false;
    }
    studio.edit("taking the game's graph", |draft| {
        let graph = draft.graph_mut();
        for (name, node) in theirs.nodes() {
            graph.node_mut(name).into_iter().for_each(|own| own.clone_from(node));
        }
        graph.retain_edges(|_| false);
        theirs.edges().for_each(|link| _ = graph.add_edge(link.from, link.to, link.edge.clone()));
        graph.archetypes.clone_from(&theirs.archetypes);
    });
    true
}
