//! Timeline entries as short sentences for people.

use super::{Action, Claim, EventEntry, Expect, Given, TagEntry};
use crate::lab::{clock, short_number};
use std::fmt;

/// A short sentence for a person.
impl fmt::Display for Action {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Event(event) => event.fmt(out),
            Self::Set(set) => {
                write!(out, "{}'s {}", set.who, set.node)?;
                set.toward.iter().try_for_each(|subject| write!(out, " toward {subject}"))?;
                write!(out, " is set to {}", short_number(set.value))
            }
            Self::Near(near) if near.nearness == 0.0 => write!(out, "{} is no longer near {}", near.subject, near.who),
            Self::Near(near) => write!(out, "{} is near {} ({})", near.subject, near.who, short_number(near.nearness)),
            Self::Expect(expect) => expect.fmt(out),
            Self::Tag(TagEntry { who, tag, has }) => {
                write!(out, "{who} {} the tag {tag}", if *has { "gets" } else { "loses" })
            }
            Self::Leave(leave) => write!(out, "{} leaves", leave.who),
            Self::Skip(skip) => {
                match [(86_400.0, "day"), (3600.0, "hour")].iter().find(|unit| skip.seconds >= unit.0) {
                    Some((length, unit)) if skip.seconds == *length => write!(out, "1 {unit} is skipped"),
                    Some((length, unit)) => write!(out, "{} {unit}s are skipped", short_number(skip.seconds / length)),
                    None => write!(out, "{} is skipped", clock(skip.seconds)),
                }
            }
        }
    }
}

impl fmt::Display for EventEntry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.stimulus)?;
        if self.intensity != 1.0 {
            write!(out, " ×{}", short_number(self.intensity))?;
        }
        for (word, name) in [("from", &self.actor), ("to", &self.target)] {
            name.iter().try_for_each(|name| write!(out, " {word} {name}"))?;
        }
        let detail = |(name, given): (&str, &Given)| match given {
            Given::Subjects(names) => names.join(", "),
            Given::Number(number) => format!("{name} {}", short_number(*number)),
        };
        if !self.details.is_empty() {
            write!(out, " ({})", self.details.iter().map(detail).collect::<Vec<_>>().join("; "))?;
        }
        match &self.witnesses[..] {
            [] => Ok(()),
            few if few.len() <= 3 => write!(out, ", seen by {}", few.join(", ")),
            many => write!(out, ", seen by {} others", many.len()),
        }
    }
}

impl fmt::Display for Expect {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}'s {}", self.who, self.node)?;
        self.toward.iter().try_for_each(|subject| write!(out, " toward {subject}"))?;
        match &self.claim {
            Claim::Between(low, high) => write!(out, " is between {low} and {high}")?,
            Claim::Is(state) => write!(out, " is {state}")?,
            Claim::Allowed(allowed) => write!(out, " is {}", if *allowed { "allowed" } else { "refused" })?,
        }
        self.until.iter().try_for_each(|until| write!(out, " until {}", clock(*until)))
    }
}
