//! Draws a line for a notice, and fills it in.

use super::{DetailValue, LabelChange, Notice, PastEvent};
use crate::{
    Id, NodeId, StimulusId,
    compile::{NodeIndex, Piece, Placeholder, RecordSubject},
    diagnostic::short,
    graph::StateLine,
    runtime::{Context, Environment, Pick, Population, eval::chance},
};

/// What a character says on entering a state.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// For a game's own translations, as [`StateLine::key`] gives it.
    pub key: String,
    /// With its placeholders filled from [names](crate::World::set_name). A subject who has none is `#` and its id.
    pub text: String,
    /// Each of its placeholders, such as `record.actor`, with what it stands for. A list has an entry for each subject.
    pub values: Vec<(String, LineValue)>,
}

/// What a placeholder of a [`Line`] stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LineValue {
    /// A character or a thing.
    Subject(Id),
    /// A `Number` detail.
    Number(f32),
    /// The kind of an event.
    Stimulus(StimulusId),
}

/// What a character last said in one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Said {
    pub node: NodeIndex,
    pub state: u32,
    pub line: u32,
    /// How many lines it has said in that state.
    pub count: u32,
}

/// What a notice gives its lines to fill their placeholders from.
struct Occasion {
    who: Id,
    node: NodeId,
    state: u32,
    subject: Option<Id>,
    about: Option<Id>,
    stimulus: Option<StimulusId>,
    event: Option<PastEvent>,
    line: Option<usize>,
}

impl Occasion {
    fn of(notice: &Notice) -> Option<Self> {
        Some(match *notice {
            Notice::Label(LabelChange { who, label: node, to, event, line, .. }) => {
                let (who, stimulus) = (who.id(), event.and_then(|event| event.stimulus));
                let subject = event.and_then(|event| if event.actor == Some(who) { event.target } else { event.actor });
                Self { who, node, state: to as u32, subject, about: subject, stimulus, event, line }
            }
            Notice::Pick(Pick { who, choice: node, state, subject, record, line, .. }) => {
                let (about, stimulus) = (record.and_then(|it| it.subject), record.and_then(|it| it.stimulus));
                let event = record.and_then(|record| record.event);
                Self { who: who.id(), node, state: state as u32, subject, about, stimulus, event, line }
            }
            Notice::Trigger(_) | Notice::Unbound(_) => return None,
        })
    }

    /// There are none if the placeholder cannot be filled.
    fn values<'a>(&self, placeholder: Placeholder, context: &'a Context) -> impl Iterator<Item = LineValue> + use<'a> {
        let of_event = |subject: fn(PastEvent) -> Option<Id>| self.event.and_then(subject).map(LineValue::Subject);
        let (history, mut detail) = (&context.roster.history, None);
        let single = match placeholder {
            Placeholder::Me => Some(LineValue::Subject(self.who)),
            Placeholder::Subject => self.subject.map(LineValue::Subject),
            Placeholder::Stimulus => self.stimulus.map(LineValue::Stimulus),
            Placeholder::Record(RecordSubject::Subject) => self.about.map(LineValue::Subject),
            Placeholder::Record(RecordSubject::Actor) => of_event(|event| event.actor),
            Placeholder::Record(RecordSubject::Target) => of_event(|event| event.target),
            Placeholder::Record(RecordSubject::Teller) => of_event(|event| event.teller),
            Placeholder::Detail(index) => {
                detail = self.event.and_then(|event| Some((history.get(history.slot_of(event.id))?, index)));
                None
            }
        };
        let program = &context.env.program;
        let given = detail
            .into_iter()
            .flat_map(|(event, index)| event.details(program).filter(move |(id, _)| id.0.position == index));
        single.into_iter().chain(given.map(|(_, value)| match value {
            DetailValue::Subject(handle) => LineValue::Subject(handle.id()),
            DetailValue::Id(id) => LineValue::Subject(id),
            DetailValue::Number(number) => LineValue::Number(number),
        }))
    }
}

impl Population {
    /// Draws among the lines that a notice can fill. The one that was said last is drawn only if there is no other.
    #[inline(never)]
    pub(crate) fn draw_line(&mut self, notice: &mut Notice, env: &Environment) -> Option<()> {
        let (occasion, context) = (Occasion::of(notice)?, env.context(&self.roster));
        let (node, state) = (occasion.node.index(), occasion.state);
        let (plan, row) = (env.plan().lines.get(&(node, state))?, self.roster.find(occasion.who)?.row()?);
        let said = &mut self.crowd.minds[row].extras_mut().said;
        let place = said.binary_search_by_key(&(node, state), |said| (said.node, said.state));
        let last = place.ok().map(|at| said[at]);
        let is_filled = |piece: &Piece| match piece {
            Piece::Text(_) => true,
            Piece::Placeholder(_, placeholder) => occasion.values(*placeholder, &context).next().is_some(),
        };
        let open = plan
            .lines
            .iter()
            .zip(0..)
            .filter(|(line, _)| !line.is_empty() && line.iter().all(is_filled))
            .map(|(_, at)| at);
        let mut fresh = open.clone().filter(|line| last.is_none_or(|last| last.line != *line));
        let count = last.map_or(0, |last| last.count);
        let draw =
            f64::from(chance::in_turn(occasion.who, count.into(), plan.salt, None, env)) * fresh.clone().count() as f64;
        let line = fresh.nth(draw as usize).or_else(|| open.clone().next())?;
        let now = Said { node, state, line, count: count.wrapping_add(1) };
        match place {
            Ok(at) => said[at] = now,
            Err(at) => said.insert(at, now),
        }
        if let Notice::Label(LabelChange { line: drawn, .. }) | Notice::Pick(Pick { line: drawn, .. }) = notice {
            *drawn = Some(line as usize);
        }
        Some(())
    }
}

impl Line {
    pub(crate) fn of(notice: &Notice, context: &Context) -> Option<Self> {
        let (occasion, program) = (Occasion::of(notice)?, &context.env.program);
        let (node, index) = (program.name(occasion.node).ok()?, occasion.line?);
        let pieces = context.plan.lines.get(&(occasion.node.index(), occasion.state))?.lines.get(index)?;
        let state = program.states(occasion.node).ok()?.get(occasion.state as usize)?;
        let mut line =
            Self { key: StateLine { node, state, index, text: "" }.key(), text: String::new(), values: Vec::new() };
        let show = |value: LineValue| match value {
            LineValue::Subject(id) => {
                context.roster.names.get(&id).map_or_else(|| format!("#{id}"), |name| name.to_string())
            }
            LineValue::Number(number) => short(number.into()),
            LineValue::Stimulus(stimulus) => program.name_at(stimulus.0.position).to_owned(),
        };
        for piece in pieces {
            match piece {
                Piece::Text(text) => line.text += text,
                Piece::Placeholder(name, placeholder) => {
                    let values = || occasion.values(*placeholder, context);
                    line.text += &Vec::from_iter(values().map(show)).join(", ");
                    if line.values.iter().all(|(known, _)| **known != **name) {
                        line.values.extend(values().map(|value| (name.to_string(), value)));
                    }
                }
            }
        }
        Some(line)
    }
}
