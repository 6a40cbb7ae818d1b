//! `affectgraph explain`.

mod conditions;
mod decision;
mod parts;

use crate::{
    console::{ACCENT, BOLD, Failure, NOTABLE, Status, counted, printable},
    json::{self, number},
    question::Question,
    run::summary::record_line,
};
use affectgraph::{
    graph::NodeKind,
    lab::{
        Appraised, Clause, Firing, NamedRecord, Playback, Replay, Scene, clock, short_number,
        why::{self, AppraisedEvent, Contribution, Reading},
    },
};
use conditions::Conditions;
use parts::Parts;
use serde_json::{Value, json};
use std::{io::Write, path::PathBuf};

/// The longest bar, in columns.
const BAR: usize = 16;

const NODE_HELP: &str = "The node: a number is traced to its origins, a Label to its inputs, a Stimulus to its \
    conditions, an appraisal to its latest event, a Choice to the scores of its latest decision";

#[derive(clap::Args)]
#[command(
    mut_arg("who", |who| who.help("The character; for a Stimulus without `when`, its actor")),
    mut_arg("node", |node| node.help(NODE_HELP)),
    mut_arg("toward", |toward| toward.help("The subject of a feeling, a value or a state, or the other party of a Stimulus"))
)]
pub struct Arguments {
    /// A scenario or a recording
    scenario: PathBuf,
    #[command(flatten)]
    question: Question,
    /// Lists what each edge into the node gives, in place of its origins
    #[arg(long)]
    by_wire: bool,
    /// Prints an object with `value` and `causes`
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    replaying: crate::inputs::Replaying,
}

enum Answer {
    /// A Memory has records too, and some nodes are made of parts.
    Number(Vec<Contribution>, Option<Vec<NamedRecord>>, Parts),
    Appraisal(Option<AppraisedEvent>),
    State(String, Vec<Reading>),
    Choice(String, Option<why::Decision>),
    Conditions(Conditions),
}

pub fn explain(arguments: &Arguments) -> Result<Status, Failure> {
    let scene = arguments.replaying.scene(&arguments.scenario)?;
    let question = &arguments.question;
    let step = crate::inputs::step_at(&scene, question.at)?;
    let mut playback = Playback::watching(&scene, &question.who)?;
    // A wrong name should not have to wait for a long run. In a recording, people may come later.
    if playback.cast().count() == scene.scenario().cast.len()
        && question.toward.iter().all(|name| playback.handle(name).is_some())
    {
        ask(&playback, question)?;
    }
    crate::inputs::play_to(&mut playback, step);
    let (value, mut answer) = ask(&playback, question)?;
    if let (true, Answer::Number(causes, ..)) = (arguments.by_wire, &mut answer) {
        *causes = why::by_wire(&playback, &question.who, &question.node, question.toward.as_deref())?;
    } else if arguments.by_wire {
        let cause = "--by-wire takes apart a number, and not a Label, a Choice, a Stimulus or an appraisal";
        return Err(Failure::usage(cause, "leave it out for this node"));
    }
    let mut out = crate::output::styled();
    if arguments.json {
        writeln!(out, "{:#}", to_json(&scene, value, &answer))?;
    } else {
        describe(&mut out, question, &playback, value, &answer)?;
    }
    Ok(Status::Success)
}

fn ask(playback: &Playback, question: &Question) -> Result<(f32, Answer), Failure> {
    let Question { who, node, toward, .. } = question;
    let (program, world) = (playback.scene().program(), playback.world());
    let kind = program.graph().kind(node);
    if kind == Some(NodeKind::Stimulus) {
        let conditions = Conditions::of(playback, question)?;
        return Ok((u8::from(conditions.hold()).into(), Answer::Conditions(conditions)));
    }
    let absent = || Failure::usage(format!("{who} is not there at this moment"), "choose another with --at");
    let (handle, id) = (playback.handle(who).ok_or_else(absent)?, program.node(node)?);
    if let Some(subject) = toward {
        if !program.has_toward(id) {
            let cause = "--toward names the subject of a Sentiment, a Memory, a Label or a Formula that is no appraisal, \
                or the target of a Stimulus";
            return Err(Failure::usage(cause, "leave it out for any other node"));
        }
        let inputs = why::inputs_toward(playback, who, node, subject)?;
        let other = playback.scene().scenario().id_of(subject);
        let value = world.feeling(handle, id, other)?;
        if kind == Some(NodeKind::Label) {
            return Ok((value, Answer::State(world.state_toward(handle, id, other)?.to_owned(), inputs)));
        }
        let causes = why::feeling_causes(playback, who, node, subject)?;
        let mut records = playback.records(handle, id).ok();
        records.iter_mut().for_each(|all| all.retain(|record| record.subject == *toward));
        return Ok((value, Answer::Number(causes, records, Parts::of(playback, handle, question)?)));
    }
    let answer = match kind {
        Some(NodeKind::Label) => Answer::State(world.state(handle, id)?.to_owned(), why::inputs(playback, who, node)?),
        Some(NodeKind::Choice) => {
            Answer::Choice(world.state(handle, id)?.to_owned(), why::decision(playback, who, node)?)
        }
        _ if program.graph().appraisals().contains(&node.as_str()) => {
            let mut replay = Replay::new(Playback::new(playback.scene())?);
            replay.record(playback.step());
            Answer::Appraisal(why::appraisal(&replay, playback.step(), who, node))
        }
        _ => Answer::Number(
            why::causes(playback, who, node)?,
            playback.records(handle, id).ok(),
            Parts::of(playback, handle, question)?,
        ),
    };
    Ok((world.get(handle, id)?, answer))
}

fn to_json(scene: &Scene, value: f32, answer: &Answer) -> Value {
    let value = number(value);
    let whole = |label: &str| json!([{"label": label, "amount": value, "at": null}]);
    let cause = |cause: &Contribution| json!({"label": cause.label, "amount": number(cause.amount as f32), "at": cause.step.map(|step| scene.time_of(step))});
    match answer {
        Answer::Number(causes, records, parts) => {
            let mut all = json!({"value": value, "causes": causes.iter().map(cause).collect::<Value>()});
            parts.add_to(&mut all);
            if let Some(records) = records {
                let one = |NamedRecord { stimulus, subject, amount, seconds_left, .. }: &NamedRecord| json!({"stimulus": stimulus, "subject": subject, "amount": number(*amount), "seconds_left": seconds_left});
                all["records"] = records.iter().map(one).collect();
            }
            all
        }
        Answer::Appraisal(latest) => {
            let results: Value = latest.iter().flat_map(|latest| &latest.results).map(appraised_json).collect();
            let causes: Value = latest.iter().map(|latest| cause(&latest.event)).collect();
            json!({"value": value, "appraisals": results, "causes": causes})
        }
        Answer::State(state, inputs) => {
            json!({"value": value, "state": state, "inputs": readings_json(inputs), "causes": whole("its inputs")})
        }
        Answer::Choice(state, decision) => {
            let options: Value =
                decision.iter().flat_map(|decision| &decision.options).map(decision::to_json).collect();
            let decided = decision.as_ref().map(|decision| scene.time_of(decision.step));
            json!({"value": value, "state": state, "decided_at": decided, "options": options, "causes": whole("its scores")})
        }
        Answer::Conditions(conditions) => {
            let mut all = json!({"value": value, "causes": whole("its conditions")});
            conditions.add_to(&mut all);
            all
        }
    }
}

fn readings_json(readings: &[Reading]) -> Value {
    let one = |Reading { who, node, toward, value, state, .. }: &Reading| json!({"who": who, "node": node, "toward": toward, "value": number(*value), "state": state});
    readings.iter().map(one).collect()
}

fn appraised_json(Appraised { subjects, terms, rules, value, .. }: &Appraised) -> Value {
    let rule = |rule: &Firing| {
        let when: Value = rule.when.iter().map(|clause| (clause.input.as_str(), clause.set.as_str())).collect();
        json!({"when": when, "then": rule.then, "strength": number(rule.strength as f32)})
    };
    let rules: Value = rules.iter().map(rule).collect();
    json!({"subjects": subjects, "terms": json::terms(terms), "rules": rules, "value": number(*value)})
}

fn describe_appraised(out: &mut impl Write, appraised: &Appraised) -> std::io::Result<()> {
    let subjects =
        if appraised.subjects.is_empty() { String::new() } else { format!(" for {}", appraised.subjects.join(", ")) };
    writeln!(out, "\n  {BOLD}{}{BOLD:#}{subjects}", short_number(appraised.value.into()))?;
    for (text, value) in &appraised.terms {
        writeln!(out, "    {text} is {}", short_number((*value).into()))?;
    }
    appraised.rules.iter().try_for_each(|rule| {
        let clauses = Vec::from_iter(rule.when.iter().map(|Clause { input, set, .. }| format!("{input} is {set}")));
        let text = printable(&format!("when {}: {}", clauses.join(" and "), rule.then));
        writeln!(out, "    {text}, at {}", short_number(rule.strength))
    })
}

fn describe(
    out: &mut impl Write,
    asked: &Question,
    playback: &Playback,
    value: f32,
    answer: &Answer,
) -> std::io::Result<()> {
    let scene = playback.scene();
    let time = clock(scene.time_of(playback.step()));
    let Question { who, node, .. } = asked;
    match answer {
        Answer::Appraisal(None) => writeln!(out, "{who}'s {node} at {time} is 0: no event has reached this appraisal"),
        Answer::Appraisal(Some(AppraisedEvent { event, results, .. })) => {
            let value = short_number(value.into());
            writeln!(out, "{who}'s {node} at {time} is {BOLD}{value}{BOLD:#}, from its latest event: {}", event.label)?;
            results.iter().try_for_each(|appraised| describe_appraised(out, appraised))
        }
        Answer::Number(causes, records, parts) => {
            writeln!(out, "{} at {time} is {BOLD}{}{BOLD:#}\n", asked.topic(), short_number(value.into()))?;
            bars(out, causes)?;
            parts.describe(out)?;
            let Some(records) = records else { return Ok(()) };
            writeln!(out, "\nIt holds {}", counted(records.len(), "record"))?;
            records.iter().try_for_each(|record| writeln!(out, "  {}", record_line(record)))
        }
        Answer::State(state, inputs) => {
            writeln!(out, "{} at {time} is {BOLD}{}{BOLD:#}, decided by\n", asked.topic(), printable(state))?;
            inputs.iter().try_for_each(|reading| writeln!(out, "  {}", sentence(reading)))
        }
        Answer::Choice(state, decision) => {
            write!(out, "{who}'s {node} at {time} is {BOLD}{}{BOLD:#}", printable(state))?;
            let Some(decision) = decision else { return writeln!(out, ": it has not decided yet") };
            writeln!(out, ", as decided at {}", clock(scene.time_of(decision.step)))?;
            decision::describe(out, decision)
        }
        Answer::Conditions(conditions) => conditions.describe(out, asked, &time),
    }
}

fn sentence(Reading { who, node, is_node, toward, value, state, .. }: &Reading) -> String {
    let toward = toward.as_ref().map_or(String::new(), |subject| format!(" toward {subject}"));
    let value = state.as_deref().map_or_else(|| short_number((*value).into()), printable);
    if *is_node { format!("{who}'s {node}{toward} is {value}") } else { format!("{} is {value}", printable(node)) }
}

/// What lowers the value runs left from an axis, and what raises it runs right.
fn bars(out: &mut impl Write, causes: &[Contribution]) -> std::io::Result<()> {
    let largest = causes.iter().fold(f64::MIN_POSITIVE, |largest, cause| cause.amount.abs().max(largest));
    let length = |amount: f64| (amount.max(0.0) / largest * BAR as f64).round() as usize;
    let [left, right] = [-1.0, 1.0].map(|way| causes.iter().map(|cause| length(way * cause.amount)).max().unwrap_or(0));
    // Four digits of the largest, so that the decimal points line up.
    let decimals = if largest > 1e-12 { (3.0 - largest.log10().floor()).max(0.0) as usize } else { 0 };
    let width = format!("{largest:+.decimals$}").len();
    for Contribution { label, amount, .. } in causes {
        let [lowers, raises] = [-amount, *amount].map(|amount| "█".repeat(length(amount)));
        writeln!(
            out,
            "  {amount:+width$.decimals$}  {NOTABLE}{lowers:>left$}{NOTABLE:#}│{ACCENT}{raises:right$}{ACCENT:#}  {label}"
        )?;
    }
    Ok(())
}
