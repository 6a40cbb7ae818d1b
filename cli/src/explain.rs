//! `affectgraph explain`.

use crate::{
    console::{ACCENT, BAD, BOLD, DIM, Failure, GOOD, NOTABLE, Status, counted, printable},
    summary::record_line,
};
use affectgraph::{
    graph::NodeKind,
    lab::{
        Appraised, Firing, Playback, Record, Replay, Scene, clock, short_number,
        why::{self, Cause, Reading, Requirement},
    },
};
use serde_json::{Value, json};
use std::{io::Write, path::PathBuf};

/// The longest bar, in columns.
const BAR: usize = 16;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario or a recording
    scenario: PathBuf,
    /// The character; for a Stimulus, its actor
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    who: String,
    /// The node: a number is traced to its origins, a Label to its inputs, a Stimulus to its conditions,
    /// an appraisal to its latest event, a Choice to the scores of its latest decision
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    node: String,
    /// The moment, after its entries have applied
    #[arg(long, value_name = "SECONDS", value_parser = crate::run::time, allow_negative_numbers = true)]
    at: f64,
    /// The target of a Stimulus
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    toward: Option<String>,
    /// Prints an object with `value` and `causes`
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    replaying: crate::inputs::Replaying,
}

enum Answer {
    /// A Memory has records too.
    Number(Vec<Cause>, Option<Vec<Record>>),
    Appraisal(Option<(Cause, Vec<Appraised>)>),
    State(String, Vec<Reading>),
    Choice(String, Option<why::Decision>),
    Conditions(Vec<Requirement>),
}

pub fn explain(arguments: &Arguments) -> Result<Status, Failure> {
    let scene = arguments.replaying.scene(&arguments.scenario)?;
    let step = crate::inputs::step_at(&scene, arguments.at)?;
    let mut playback = Playback::watching(&scene, &arguments.who)?;
    // A wrong name should not have to wait for a long run. In a recording, people may come later.
    if playback.cast().count() == scene.scenario().cast.len()
        && arguments.toward.iter().all(|name| playback.handle(name).is_some())
    {
        ask(&playback, arguments)?;
    }
    while playback.step() < step {
        playback.run_to(step.min(playback.step() + 4096));
        playback.take_happenings();
    }
    let (value, answer) = ask(&playback, arguments)?;
    let mut out = anstream::stdout().lock();
    if arguments.json {
        writeln!(out, "{:#}", to_json(&scene, value, &answer))?;
    } else {
        describe(&mut out, arguments, &playback, value, &answer)?;
    }
    Ok(Status::Success)
}

fn ask(playback: &Playback, Arguments { who, node, toward, .. }: &Arguments) -> Result<(f32, Answer), Failure> {
    let (program, world) = (playback.scene().program(), playback.world());
    let kind = program.graph().kind(node);
    if kind == Some(NodeKind::Stimulus) {
        let requirements = why::requirements(playback, node, Some(who), toward.as_deref())?;
        let allowed = requirements.iter().all(|requirement| requirement.holds != Some(false));
        return Ok((u8::from(allowed).into(), Answer::Conditions(requirements)));
    }
    let absent = || Failure::usage(format!("{who} is not there at this moment"), "choose another with --at");
    let (handle, id) = (playback.handle(who).ok_or_else(absent)?, program.node(node)?);
    if toward.is_some() {
        return Err(Failure::usage("--toward names the target of a Stimulus", "leave it out for any other node"));
    }
    let answer = match kind {
        Some(NodeKind::Label) => Answer::State(world.label(handle, id)?.to_owned(), why::inputs(playback, who, node)?),
        Some(NodeKind::Choice) => {
            Answer::Choice(world.label(handle, id)?.to_owned(), why::decision(playback, who, node)?)
        }
        _ if program.graph().appraisals().contains(&node.as_str()) => {
            let mut replay = Replay::new(Playback::new(playback.scene())?);
            replay.record(playback.step());
            Answer::Appraisal(why::appraisal(&replay, playback.step(), who, node))
        }
        _ => Answer::Number(why::causes(playback, who, node)?, playback.records(handle, id).ok()),
    };
    Ok((world.get(handle, id)?, answer))
}

fn to_json(scene: &Scene, value: f32, answer: &Answer) -> Value {
    let readings = |readings: &[Reading]| -> Vec<Value> {
        let one = |Reading { who, node, toward, value, state, .. }: &Reading| json!({"who": who, "node": node, "toward": toward, "value": value, "state": state});
        readings.iter().map(one).collect()
    };
    let whole = |label: &str| json!([{"label": label, "amount": value, "at": null}]);
    let cause = |cause: &Cause| json!({"label": cause.label, "amount": cause.amount, "at": cause.step.map(|step| scene.time_of(step))});
    match answer {
        Answer::Number(causes, records) => {
            let mut all = json!({"value": value, "causes": causes.iter().map(cause).collect::<Value>()});
            if let Some(records) = records {
                let one = |Record { stimulus, subject, amount, left, .. }: &Record| json!({"stimulus": stimulus, "about": subject, "amount": amount, "left": left});
                all["records"] = records.iter().map(one).collect();
            }
            all
        }
        Answer::Appraisal(latest) => {
            let results: Value = latest.iter().flat_map(|(_, results)| results).map(appraised_json).collect();
            let causes: Value = latest.iter().map(|(event, _)| cause(event)).collect();
            json!({"value": value, "appraisals": results, "causes": causes})
        }
        Answer::State(state, inputs) => {
            json!({"value": value, "state": state, "inputs": readings(inputs), "causes": whole("its inputs")})
        }
        Answer::Choice(state, decision) => {
            let options: Value =
                decision.iter().flat_map(|decision| &decision.options).map(crate::decision::to_json).collect();
            let decided = decision.as_ref().map(|decision| scene.time_of(decision.step));
            json!({"value": value, "state": state, "decided_at": decided, "options": options, "causes": whole("its scores")})
        }
        Answer::Conditions(requirements) => {
            let one = |Requirement { condition, holds, readings: read, .. }: &Requirement| json!({"that": condition.that, "reason": condition.reason, "holds": holds, "inputs": readings(read)});
            let conditions: Vec<Value> = requirements.iter().map(one).collect();
            json!({"value": value, "conditions": conditions, "causes": whole("its conditions")})
        }
    }
}

fn appraised_json(Appraised { subjects, terms, rules, value, .. }: &Appraised) -> Value {
    let terms: Value = terms.iter().map(|(text, value)| (text.as_str(), *value)).collect();
    let rule = |rule: &Firing| json!({"when": clauses(rule), "then": rule.then, "strength": rule.strength});
    json!({"subjects": subjects, "terms": terms, "rules": rules.iter().map(rule).collect::<Value>(), "value": value})
}

fn clauses(rule: &Firing) -> String {
    rule.when.iter().map(|(input, set, _)| format!("{input} is {set}")).collect::<Vec<_>>().join(" and ")
}

fn describe_appraised(out: &mut impl Write, appraised: &Appraised) -> std::io::Result<()> {
    let subjects =
        if appraised.subjects.is_empty() { String::new() } else { format!(" for {}", appraised.subjects.join(", ")) };
    writeln!(out, "\n  {BOLD}{}{BOLD:#}{subjects}", short_number(appraised.value.into()))?;
    for (text, value) in &appraised.terms {
        writeln!(out, "    {text} is {}", short_number((*value).into()))?;
    }
    appraised.rules.iter().try_for_each(|rule| {
        let text = printable(&format!("when {}: {}", clauses(rule), rule.then));
        writeln!(out, "    {text}, at {}", short_number(rule.strength))
    })
}

fn describe(
    out: &mut impl Write,
    asked: &Arguments,
    playback: &Playback,
    value: f32,
    answer: &Answer,
) -> std::io::Result<()> {
    let scene = playback.scene();
    let time = clock(scene.time_of(playback.step()));
    let Arguments { who, node, toward, .. } = asked;
    match answer {
        Answer::Appraisal(None) => writeln!(out, "{who}'s {node} at {time} is 0: no event has reached this appraisal"),
        Answer::Appraisal(Some((event, results))) => {
            let value = short_number(value.into());
            writeln!(out, "{who}'s {node} at {time} is {BOLD}{value}{BOLD:#}, from its latest event: {}", event.label)?;
            results.iter().try_for_each(|appraised| describe_appraised(out, appraised))
        }
        Answer::Number(causes, records) => {
            writeln!(out, "{who}'s {node} at {time} is {BOLD}{}{BOLD:#}\n", short_number(value.into()))?;
            bars(out, causes)?;
            let Some(records) = records else { return Ok(()) };
            writeln!(out, "\nIt holds {}", counted(records.len(), "record"))?;
            records.iter().try_for_each(|record| writeln!(out, "  {}", record_line(record)))
        }
        Answer::State(state, inputs) => {
            writeln!(out, "{who}'s {node} at {time} is {BOLD}{}{BOLD:#}, decided by\n", printable(state))?;
            inputs.iter().try_for_each(|reading| writeln!(out, "  {}", sentence(reading)))
        }
        Answer::Choice(state, decision) => {
            write!(out, "{who}'s {node} at {time} is {BOLD}{}{BOLD:#}", printable(state))?;
            let Some(decision) = decision else { return writeln!(out, ": it has not decided yet") };
            writeln!(out, ", as decided at {}", clock(scene.time_of(decision.step)))?;
            crate::decision::describe(out, decision)
        }
        Answer::Conditions(requirements) => {
            let target = toward.as_ref().map_or(String::new(), |target| format!(" to {target}"));
            let verdict = if value == 0.0 { "refused" } else { "allowed" };
            writeln!(out, "{node} from {who}{target} at {time} is {BOLD}{verdict}{BOLD:#}")?;
            for Requirement { condition, holds, readings, .. } in requirements {
                let (style, word, note) = match holds {
                    Some(true) => (GOOD, "holds", ""),
                    Some(false) => (BAD, "fails", condition.reason.as_str()),
                    None => (DIM, "skipped", "it needs a character as its target: see --toward"),
                };
                writeln!(out, "\n  {style}{word:8}{style:#}{}", printable(&condition.that))?;
                let lines = readings.iter().map(sentence).chain([printable(note)]);
                lines.filter(|line| !line.is_empty()).try_for_each(|line| writeln!(out, "{:10}{line}", ""))?;
            }
            Ok(())
        }
    }
}

fn sentence(Reading { who, node, toward, value, state, .. }: &Reading) -> String {
    let toward = toward.as_ref().map_or(String::new(), |subject| format!(" toward {subject}"));
    let value = state.as_deref().map_or_else(|| short_number((*value).into()), printable);
    format!("{who}'s {node}{toward} is {value}")
}

/// What lowers the value runs left from an axis, and what raises it runs right.
fn bars(out: &mut impl Write, causes: &[Cause]) -> std::io::Result<()> {
    let largest = causes.iter().fold(f64::MIN_POSITIVE, |largest, cause| cause.amount.abs().max(largest));
    let length = |amount: f64| (amount.max(0.0) / largest * BAR as f64).round() as usize;
    let [left, right] = [-1.0, 1.0].map(|way| causes.iter().map(|cause| length(way * cause.amount)).max().unwrap_or(0));
    // Four digits of the largest, so that the decimal points line up.
    let decimals = if largest > 1e-12 { (3.0 - largest.log10().floor()).max(0.0) as usize } else { 0 };
    let width = format!("{largest:+.decimals$}").len();
    for Cause { label, amount, .. } in causes {
        let [lowers, raises] = [-amount, *amount].map(|amount| "█".repeat(length(amount)));
        writeln!(
            out,
            "  {amount:+width$.decimals$}  {NOTABLE}{lowers:>left$}{NOTABLE:#}│{ACCENT}{raises:right$}{ACCENT:#}  {label}"
        )?;
    }
    Ok(())
}
