//! An entry of the timeline as a row of texts, and back.

use crate::{
    document::{
        details,
        timeline::{can_be_set, default_actions, fitting_claim, states_of},
    },
    parse_number,
    prelude::*,
    text::parse_seconds,
};
use affectgraph::lab::{Claim, Entry, Given};

#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    Name,
    At,
    Kind,
    Who,
    What,
    Toward,
    Value,
    Until,
    Witnesses,
    Details,
}

/// Each column with its heading, its width and its tooltip.
pub const COLUMNS: [(Column, &str, f32, &str); 10] = [
    (Column::Name, "Name", 130.0, "What people call it. A failed expectation is reported by its name."),
    (Column::At, "At", 84.0, "When it happens, as in 30 s, 5 min, 2 days or 1:30"),
    (Column::Kind, "Kind", 62.0, "Event, Set, Near, Tag, Leave, Skip or Expect"),
    (Column::Who, "Who", 84.0, "The character; for an Event, its actor"),
    (Column::What, "What", 110.0, "The Stimulus, the node or the tag"),
    (Column::Toward, "Toward", 84.0, "The subject; for an Event, its target"),
    (
        Column::Value,
        "Value",
        100.0,
        "An intensity, a value, a nearness, a time to skip, or what is expected: 0.2 to 0.5, a state, allowed or refused",
    ),
    (Column::Until, "Until", 74.0, "The time up to which an expectation must keep holding"),
    (Column::Witnesses, "Witnesses", 110.0, "Names, with commas between them"),
    (Column::Details, "Details", 170.0, "As in item: Apple; worth: 0.5"),
];

/// The cell's text, or `None` if this kind of entry has nothing in the column.
pub fn text(entry: &Entry, column: Column) -> Option<String> {
    use {Column as C, EntryAction as A};
    let optional = |name: &Option<String>| name.clone().unwrap_or_default();
    Some(match (column, &entry.action) {
        (C::Name, _) => entry.name.clone(),
        (C::At, _) => duration_text(entry.at),
        (C::Kind, action) => action.name().into(),
        (C::Who, A::Event(event)) => optional(&event.actor),
        (C::Who, _) => who(&mut entry.action.clone())?.clone(),
        (C::What, A::Event(event)) => event.stimulus.clone(),
        (C::What, A::Set(set)) => set.node.clone(),
        (C::What, A::Expect(expect)) => expect.node.clone(),
        (C::What, A::Tag(tag)) => tag.tag.clone(),
        (C::Toward, A::Event(event)) => optional(&event.target),
        (C::Toward, A::Set(set)) => optional(&set.toward),
        (C::Toward, A::Expect(expect)) => optional(&expect.toward),
        (C::Toward, A::Near(near)) => near.subject.clone(),
        (C::Value, A::Event(event)) => event.intensity.to_string(),
        (C::Value, A::Set(set)) => set.value.to_string(),
        (C::Value, A::Near(near)) => near.nearness.to_string(),
        (C::Value, A::Skip(skip)) => duration_text(skip.seconds),
        (C::Value, A::Tag(tag)) => if tag.has { "gets" } else { "loses" }.into(),
        (C::Value, A::Expect(expect)) => match &expect.claim {
            Claim::Between(low, high) => format!("{low} to {high}"),
            Claim::Is(state) => state.clone(),
            Claim::Allowed(allowed) => if *allowed { "allowed" } else { "refused" }.into(),
            _ => return None,
        },
        (C::Until, A::Expect(expect)) => expect.until.map(duration_text).unwrap_or_default(),
        (C::Witnesses, A::Event(event)) => event.witnesses.join(", "),
        (C::Details, A::Event(event)) => {
            let detail = |(name, given): (&str, &Given)| match given {
                Given::Subjects(names) => Some(format!("{name}: {}", names.join(", "))),
                Given::Number(number) => Some(format!("{name}: {number}")),
                _ => None,
            };
            Vec::from_iter(event.details.iter().filter_map(detail)).join("; ")
        }
        _ => return None,
    })
}

fn who(action: &mut EntryAction) -> Option<&mut String> {
    match action {
        EntryAction::Set(set) => Some(&mut set.who),
        EntryAction::Near(near) => Some(&mut near.who),
        EntryAction::Expect(expect) => Some(&mut expect.who),
        EntryAction::Tag(tag) => Some(&mut tag.who),
        EntryAction::Leave(leave) => Some(&mut leave.who),
        _ => None,
    }
}

/// The name that was typed, in any letter case, or the only one that starts so.
fn find<'a>(text: &str, what: &str, names: impl IntoIterator<Item = &'a str>) -> Result<String, String> {
    let (names, typed) = (Vec::from_iter(names), text.trim().to_lowercase());
    let alike = |fits: &dyn Fn(&str) -> bool| {
        Some(Vec::from_iter(names.iter().filter(|it| fits(it)))).filter(|it| !it.is_empty())
    };
    let found = alike(&|name| name == text.trim()).or_else(|| alike(&|name| name.to_lowercase() == typed));
    match found.or_else(|| alike(&|name| !typed.is_empty() && name.to_lowercase().starts_with(&typed))).as_deref() {
        Some([only]) => Ok((**only).to_owned()),
        Some([one, other, ..]) => Err(format!("{text:?} could be {one} or {other}; type more of it")),
        _ => Err(format!(
            "there is no {what} named {text:?}; type one such as {}",
            names[..names.len().min(3)].join(", ")
        )),
    }
}

/// Changes one field of an entry. The error says why the text cannot be taken.
pub fn set(entry: &mut Entry, column: Column, typed: &str, view: &View) -> Result<(), String> {
    use {Column as C, EntryAction as A};
    let (graph, scenario, typed) = (view.graph, view.scenario, typed.trim());
    match text(entry, column) {
        Some(old) if old == typed => return Ok(()),
        None if typed.is_empty() => return Ok(()),
        _ => {}
    }
    let number = |text: &str| parse_number(text).ok_or(format!("{text:?} is not a number"));
    let time = || {
        parse_seconds(typed)
            .filter(|it| *it >= 0.0)
            .ok_or(format!("{typed:?} is not a time; type one such as 30 s or 2 days"))
    };
    let subject = |text: &str| find(text, "character or thing", scenario.subjects());
    let optional = || (!typed.is_empty()).then(|| subject(typed)).transpose();
    let subjects =
        |text: &str| text.split(',').filter(|it| !it.trim().is_empty()).map(subject).collect::<Result<Vec<_>, _>>();
    let at = entry.at;
    match (column, &mut entry.action) {
        (C::Name, _) => typed.clone_into(&mut entry.name),
        (C::At, _) => entry.at = time()?,
        (C::Kind, action) => {
            let all = default_actions(graph, scenario, &view.sim.who);
            let kind = find(typed, "kind of entry", all.iter().map(|(name, _)| *name))?;
            let other = all.into_iter().find(|(name, _)| *name == kind && kind != action.name());
            other.into_iter().for_each(|(_, fresh)| *action = fresh);
        }
        (C::Who, A::Event(event)) => event.actor = optional()?,
        (C::Who, action) => {
            if let Some(who) = who(action) {
                *who = subject(typed)?;
            }
        }
        (C::What, A::Event(event)) => {
            event.stimulus = find(typed, "Stimulus", nodes_of(graph, NodeKind::Stimulus))?;
            details::suggest(graph, scenario, at, event);
        }
        (C::What, A::Set(set)) => {
            set.node = find(typed, "node that can be set", graph.names().filter(|it| can_be_set(graph, it)))?
        }
        (C::What, A::Expect(expect)) => {
            expect.node = find(typed, "node", graph.names())?;
            expect.claim = fitting_claim(graph, &expect.node);
        }
        (C::What, A::Tag(tag)) => typed.trim_start_matches('@').clone_into(&mut tag.tag),
        (C::Toward, A::Event(event)) => event.target = optional()?,
        (C::Toward, A::Set(set)) => set.toward = optional()?,
        (C::Toward, A::Expect(expect)) => expect.toward = optional()?,
        (C::Toward, A::Near(near)) => near.subject = subject(typed)?,
        (C::Value, A::Event(event)) => event.intensity = if typed.is_empty() { 1.0 } else { number(typed)? },
        (C::Value, A::Set(set)) => set.value = number(typed)?,
        (C::Value, A::Near(near)) => near.nearness = number(typed)?,
        (C::Value, A::Skip(skip)) => skip.seconds = time()?,
        (C::Value, A::Tag(tag)) => tag.has = find(typed, "change", ["gets", "loses"])? == "gets",
        (C::Value, A::Expect(expect)) => {
            expect.claim = match fitting_claim(graph, &expect.node) {
                Claim::Is(_) => Claim::Is(find(typed, "state", states_of(graph, &expect.node))?),
                Claim::Allowed(_) => Claim::Allowed(find(typed, "outcome", ["allowed", "refused"])? == "allowed"),
                _ => {
                    let ends = typed.split_once("to").or(typed.split_once(".."));
                    let (low, high) = ends.ok_or(format!("{typed:?} is not a range; type one such as 0.2 to 0.5"))?;
                    Claim::Between(number(low)?, number(high)?)
                }
            }
        }
        (C::Until, A::Expect(expect)) => expect.until = (!typed.is_empty()).then(time).transpose()?,
        (C::Witnesses, A::Event(event)) => event.witnesses = subjects(typed)?,
        (C::Details, A::Event(event)) => {
            let asked = Vec::from_iter(graph.node(&event.stimulus).into_iter().flat_map(Node::details));
            let detail = |text: &str| {
                let (name, value) =
                    text.split_once([':', '=']).ok_or(format!("{text:?} lacks a value; write it as in item: Apple"))?;
                let name = find(name, "detail", asked.iter().map(|(name, _)| *name))?;
                let is_subject = asked.iter().any(|(other, kind)| *other == name && details::is_subject(**kind));
                Ok((name, if is_subject { Given::Subjects(subjects(value)?) } else { Given::Number(number(value)?) }))
            };
            event.details =
                typed.split(';').filter(|it| !it.trim().is_empty()).map(detail).collect::<Result<_, String>>()?;
        }
        (_, action) => return Err(format!("an entry of the kind {} has nothing in this column", action.name())),
    }
    Ok(())
}
