//! `affectgraph reasons`.

use crate::{
    console::{BOLD, DIM, Failure, Status, printable},
    inputs::{self, Replaying},
    json::number,
    question::Question,
};
use affectgraph::{
    Program, ReasonKind,
    graph::Detail,
    lab::{
        Given, NamedEvent, Playback, clock, short_number,
        why::{self, NamedReason},
    },
};
use serde_json::{Value, json};
use std::{io::Write, path::PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario or a recording
    scenario: PathBuf,
    #[command(flatten)]
    question: Question,
    /// Prints an object with `value` and `reasons`
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    replaying: Replaying,
}

pub fn reasons(arguments: &Arguments) -> Result<Status, Failure> {
    let (scene, question) = (arguments.replaying.scene(&arguments.scenario)?, &arguments.question);
    let step = inputs::step_at(&scene, question.at)?;
    crate::run::position(&scene, &question.who)?;
    let ask = |playback: &Playback| why::reasons(playback, &question.who, &question.node, question.toward.as_deref());
    let mut playback = Playback::new(&scene)?;
    // A wrong name should not have to wait for a long run. In a recording, people may come later.
    if playback.handle(&question.who).is_some() {
        ask(&playback)?;
    }
    inputs::play_to(&mut playback, step);
    let (answer, mut out) = (ask(&playback)?, crate::output::styled());
    if arguments.json {
        let reasons: Value = answer.reasons.iter().map(|reason| to_json(scene.program(), reason)).collect();
        writeln!(out, "{:#}", json!({"value": number(answer.value), "reasons": reasons}))?;
        return Ok(Status::Success);
    }
    let (time, value) = (clock(scene.time_of(step)), short_number(answer.value.into()));
    writeln!(out, "{} at {time} is {BOLD}{value}{BOLD:#}\n", question.topic())?;
    let signed = |amount: f64| format!("{}{}", if amount > 0.0 { "+" } else { "" }, short_number(amount));
    let width = answer.reasons.iter().map(|reason| signed(reason.amount).len()).max().unwrap_or(0);
    for NamedReason { amount, label, .. } in &answer.reasons {
        writeln!(out, "  {:>width$}  {}", signed(*amount), printable(label))?;
    }
    if answer.reasons.is_empty() {
        writeln!(out, "  {DIM}nothing adds to it{DIM:#}")?;
    }
    Ok(Status::Success)
}

fn to_json(program: &Program, NamedReason { kind, amount, node, event, .. }: &NamedReason) -> Value {
    let mut reason = json!({"kind": kind.name(), "amount": number(*amount as f32)});
    match kind {
        ReasonKind::Record(record) => {
            reason["node"] = json!(node);
            reason["stimulus"] = json!(record.stimulus.and_then(|stimulus| program.stimulus_name(stimulus).ok()));
            let NamedEvent { actor, target, teller, .. } = event.clone().unwrap_or_default();
            (reason["actor"], reason["target"], reason["teller"]) = (json!(actor), json!(target), json!(teller));
            reason["details"] = event.as_ref().map_or(Value::Null, |event| details(program, event));
            reason["seconds_left"] = json!((record.seconds_left * 1e6).round() / 1e6);
        }
        ReasonKind::Standing(tag) => reason["tag"] = json!(tag),
        ReasonKind::Node => reason["node"] = json!(node),
        _ => {}
    }
    reason
}

/// A `Subjects` detail is a list, however many it names.
fn details(program: &Program, event: &NamedEvent) -> Value {
    let stimulus = event.stimulus.as_deref().and_then(|name| program.graph().node(name));
    let is_list = |name| stimulus.is_some_and(|it| it.details().any(|detail| detail == (name, &Detail::Subjects)));
    let value = |name, given: &Given| match given {
        Given::Number(value) => json!(number(*value as f32)),
        Given::Subjects(names) if is_list(name) => json!(names),
        Given::Subjects(names) => json!(names.first()),
        _ => Value::Null,
    };
    event.details.iter().map(|(name, given)| (name, value(name, given))).collect()
}
