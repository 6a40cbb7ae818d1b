//! The messages between the editor and a game. The game only answers, so an editor that falls behind just sees fewer
//! frames.
//!
//! Each side begins with a greeting of fixed length. After that a message is its length, as four bytes with the least
//! significant first, and then postcard.

use super::RemoteEvent;
use crate::{
    Candidate, Id, Program, Verdict,
    lab::{
        Relationships,
        why::{Contribution, Weighed},
    },
};
use serde::{Deserialize, Serialize};

const MAGIC: &[u8; 8] = b"affgraph";
/// Raise it with any change to the types below.
pub const VERSION: u32 = 3;
pub const GREETING_BYTES: usize = MAGIC.len() + size_of::<u32>() + size_of::<Token>();
/// The longest message to a game, which bounds an edited graph's text.
pub const REQUEST_BYTES: usize = 16 << 20;
/// The longest message from a game, which bounds a recording.
pub const REPLY_BYTES: usize = 256 << 20;

pub type Token = [u8; 32];

pub fn greeting(token: &Token) -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes(), token].concat()
}

/// Whether it is the greeting of this version with this token.
pub fn is_greeting(received: &[u8], token: &Token) -> bool {
    constant_time_eq::constant_time_eq(received, &greeting(token))
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    Look { who: u64, actor: Option<u64>, why: Option<String>, toward: Option<u64>, listed: Vec<String> },
    Search { text: String, from: u64 },
    Fire(RemoteEvent),
    Set { who: u64, node: String, value: f32 },
    Edit(String),
    Pull,
    Relate { around: u64, node: Option<String> },
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    /// Comes first, and again before any other answer once the game has changed its program.
    Graph(String),
    CharacterState(Option<Box<CharacterState>>),
    Page {
        found: Vec<Named>,
        next: Option<u64>,
        characters: u64,
    },
    Failed(String),
    Edited(Result<(), String>),
    Recording(Result<serde_bytes::ByteBuf, String>),
    Relationships(Relationships),
}

pub type Named = (u64, String);

#[derive(Debug, Serialize, Deserialize)]
pub struct CharacterState {
    pub who: Named,
    pub ticks: u64,
    pub tick_seconds: f64,
    /// Each node's value, in the graph's order. The next three lists name a node by its position.
    pub values: Vec<f32>,
    pub subjects: Vec<(u32, String)>,
    pub refusals: Vec<(u32, String)>,
    /// Each event's Stimulus and tick.
    pub events: Vec<(u32, u64)>,
    pub others: Vec<Named>,
    pub asked: Option<String>,
    /// The subject that it was asked about, and the node's value toward that one.
    pub toward: Option<(Named, f32)>,
    pub causes: Vec<SentCause>,
    pub decision: Option<(u64, Vec<SentOption>)>,
    /// The other party of the latest event.
    pub latest: Option<Named>,
    /// The subject that was asked about, and each feeling's value toward that one.
    pub feelings: Option<(u64, Vec<(u32, f32)>)>,
    /// For each node that was listed, its value toward each of `others`.
    pub lists: Vec<(u32, Vec<f32>)>,
    /// The first of those nodes, and its reasons.
    pub reasons: Option<(u32, Vec<(String, f64)>)>,
    /// What anyone has said since the last answer.
    pub said: Vec<SaidLine>,
}

/// A line that was said in a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SaidLine {
    /// When it was said.
    pub tick: u64,
    /// The speaker's id and name.
    pub who: (u64, String),
    /// The Label or the Choice.
    pub node: String,
    /// The words, with their names filled in.
    pub text: String,
}

impl CharacterState {
    /// The editor draws these numbers as lengths, so NaN and infinity are refused.
    pub fn is_finite(&self) -> bool {
        let options = self.decision.iter().flat_map(|(_, options)| options);
        let weighed = options.flat_map(|it| it.terms.iter().map(|(_, term)| *term).chain([it.parts.iter().sum()]));
        self.values
            .iter()
            .copied()
            .chain(weighed)
            .chain(self.feelings.iter().flat_map(|(_, values)| values).map(|(_, value)| *value))
            .chain(self.lists.iter().flat_map(|(_, values)| values).copied())
            .chain(self.reasons.iter().flat_map(|(_, reasons)| reasons).map(|(_, amount)| *amount as f32))
            .chain(self.toward.as_ref().map(|(_, value)| *value))
            .all(f32::is_finite)
            && self.causes.iter().all(|cause| cause.amount.is_finite())
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SentCause {
    label: String,
    amount: f64,
    sources: Vec<String>,
    roles: [bool; 3],
    performer: Option<String>,
}

impl From<Contribution> for SentCause {
    fn from(Contribution { label, amount, sources, roles, performer, .. }: Contribution) -> Self {
        Self { label, amount, sources, roles, performer }
    }
}

impl From<SentCause> for Contribution {
    fn from(SentCause { label, amount, sources, roles, performer }: SentCause) -> Self {
        Self { label, amount, sources, roles, performer, ..Self::default() }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SentOption {
    option: (usize, String),
    subject: Option<Named>,
    record: Option<String>,
    label: String,
    /// Score, commitment and luck.
    parts: [f32; 3],
    terms: Vec<(String, f32)>,
    verdict: SentVerdict,
}

#[derive(Debug, Serialize, Deserialize)]
enum SentVerdict {
    Won,
    Outscored,
    Unwanted,
    CoolingDown(f64),
    Repeated,
    Taken(u64),
    Refused(usize),
    Overruled(u32),
    NoSubject,
    Undrawn,
    AlreadyKnown,
}

impl From<Weighed> for SentOption {
    fn from(Weighed { option, subject, record, label, candidate }: Weighed) -> Self {
        Self {
            option: (candidate.option, option),
            subject: candidate.subject.map(|id| id.0).zip(subject),
            record,
            label,
            parts: [candidate.score, candidate.commitment, candidate.luck],
            terms: candidate.terms,
            verdict: match candidate.verdict {
                Verdict::Won => SentVerdict::Won,
                Verdict::Outscored => SentVerdict::Outscored,
                Verdict::Unwanted => SentVerdict::Unwanted,
                Verdict::CoolingDown(seconds) => SentVerdict::CoolingDown(seconds),
                Verdict::Repeated => SentVerdict::Repeated,
                Verdict::Taken(rival) => SentVerdict::Taken(rival.0),
                Verdict::Refused(condition) => SentVerdict::Refused(condition),
                Verdict::Overruled(choice) => SentVerdict::Overruled(choice.position),
                Verdict::NoSubject => SentVerdict::NoSubject,
                Verdict::Undrawn => SentVerdict::Undrawn,
                Verdict::AlreadyKnown => SentVerdict::AlreadyKnown,
            },
        }
    }
}

impl SentOption {
    pub fn weighed(self, program: &Program) -> Weighed {
        let verdict = match self.verdict {
            SentVerdict::Won => Verdict::Won,
            SentVerdict::Outscored => Verdict::Outscored,
            SentVerdict::Unwanted => Verdict::Unwanted,
            SentVerdict::CoolingDown(seconds) => Verdict::CoolingDown(seconds),
            SentVerdict::Repeated => Verdict::Repeated,
            SentVerdict::Taken(rival) => Verdict::Taken(Id(rival)),
            SentVerdict::Refused(condition) => Verdict::Refused(condition),
            SentVerdict::Overruled(position) => Verdict::Overruled(program.id(position)),
            SentVerdict::NoSubject => Verdict::NoSubject,
            SentVerdict::Undrawn => Verdict::Undrawn,
            SentVerdict::AlreadyKnown => Verdict::AlreadyKnown,
        };
        let ([score, commitment, luck], (id, subject)) = (self.parts, self.subject.unzip());
        let ((index, option), terms) = (self.option, self.terms);
        let candidate =
            Candidate { option: index, subject: id.map(Id), score, commitment, luck, terms, verdict, record: None };
        Weighed { option, subject, record: self.record, label: self.label, candidate }
    }
}
