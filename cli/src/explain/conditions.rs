//! Prints the conditions of a Stimulus, and its `when`.

use super::{readings_json, sentence};
use crate::{
    console::{BAD, BOLD, DIM, Failure, GOOD, printable},
    question::Question,
};
use affectgraph::lab::{
    Playback,
    why::{self, Requirement},
};
use serde_json::{Value, json};
use std::io::{self, Write};

pub struct Conditions {
    when: Option<Requirement>,
    requirements: Vec<Requirement>,
}

impl Conditions {
    pub fn of(playback: &Playback, Question { who, node, toward, .. }: &Question) -> Result<Self, Failure> {
        let (when, other) = (why::trigger(playback, who, node, toward.as_deref())?, toward.as_deref());
        // The character in whom an event starts itself is its target.
        let (actor, target) = if when.is_some() { (other, Some(who.as_str())) } else { (Some(who.as_str()), other) };
        Ok(Self { when, requirements: why::requirements(playback, node, actor, target)? })
    }

    /// Whether the event is allowed.
    pub fn hold(&self) -> bool {
        self.requirements.iter().all(|requirement| requirement.holds != Some(false))
    }

    pub fn add_to(&self, answer: &mut Value) {
        let one = |Requirement { condition, holds, readings, .. }: &Requirement| json!({"that": condition.that, "reason": condition.reason, "holds": holds, "inputs": readings_json(readings)});
        answer["conditions"] = self.requirements.iter().map(one).collect();
        self.when.iter().for_each(|when| answer["when"] = one(when));
    }

    pub fn describe(&self, out: &mut impl Write, asked: &Question, time: &str) -> io::Result<()> {
        let Question { who, node, toward, .. } = asked;
        let (own, other) = if self.when.is_some() { ("in", "from") } else { ("from", "to") };
        let other = toward.as_ref().map_or(String::new(), |name| format!(" {other} {name}"));
        let verdict = if self.hold() { "allowed" } else { "refused" };
        writeln!(out, "{node} {own} {who}{other} at {time} is {BOLD}{verdict}{BOLD:#}")?;
        if let Some(when) = &self.when {
            writeln!(out, "It starts itself in each tick in which its `when` turns true.")?;
            describe(out, "when ", when, "it is tested for each subject: see --toward")?;
        }
        let skipped = "it needs a character as its target (see --toward), or a detail of the event";
        self.requirements.iter().try_for_each(|requirement| describe(out, "", requirement, skipped))
    }
}

fn describe(out: &mut impl Write, prefix: &str, requirement: &Requirement, skipped: &str) -> io::Result<()> {
    let Requirement { condition, holds, readings, .. } = requirement;
    let (style, word, note) = match holds {
        Some(true) => (GOOD, "holds", ""),
        Some(false) => (BAD, "fails", condition.reason.as_str()),
        None => (DIM, "skipped", skipped),
    };
    writeln!(out, "\n  {style}{word:8}{style:#}{prefix}{}", printable(&condition.that))?;
    let lines = readings.iter().map(sentence).chain([printable(note)]);
    lines.filter(|line| !line.is_empty()).try_for_each(|line| writeln!(out, "{:10}{line}", ""))
}
