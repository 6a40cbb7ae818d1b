//! `affectgraph matters`.

use crate::{
    console::{ACCENT, BOLD, DIM, Failure, NOTABLE, Status, printable},
    inputs,
    json::number,
    question::Question,
};
use affectgraph::lab::{self, Effect, Scene, clock, short_number};
use serde_json::{Value, json};
use std::{io::Write, path::PathBuf};

/// The longest bar, in columns.
const BAR: usize = 12;

#[derive(clap::Args)]
pub struct Arguments {
    /// The scenario's file
    scenario: PathBuf,
    #[command(flatten)]
    question: Question,
    /// How many to list [default: 12, or all with --json]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Prints an object with `value` and `effects`
    #[arg(long)]
    json: bool,
}

pub fn matters(arguments: &Arguments) -> Result<Status, Failure> {
    let Arguments { scenario, question, top, json } = arguments;
    let Question { who, node, at, toward } = question;
    let scene = Scene::load(scenario)?;
    let step = inputs::step_at(&scene, *at)?;
    let ranking = lab::matters(&scene, who, node, toward.as_deref(), step)?;
    let listed = &ranking.effects[..top.unwrap_or(if *json { usize::MAX } else { 12 }).min(ranking.effects.len())];
    let mut out = crate::output::styled();
    if *json {
        let effects: Value = listed.iter().map(|effect| to_json(&scene, effect)).collect();
        writeln!(out, "{:#}", json!({"value": number(ranking.value), "effects": effects}))?;
        return Ok(Status::Success);
    }
    let (time, value) = (clock(scene.time_of(step)), short_number(ranking.value.into()));
    writeln!(out, "{} at {time} is {BOLD}{value}{BOLD:#}\n", question.topic())?;
    let Some(largest) = ranking.effects.first().map(Effect::size) else {
        writeln!(out, "No weight or trait moves it when turned by 10%.")?;
        return Ok(Status::Success);
    };
    // Three digits of the largest, so that the decimal points line up.
    let decimals = (2.0 - largest.log10().floor()).max(0.0) as usize;
    let width = format!("{largest:+.decimals$}").len().max(4);
    writeln!(out, "  {DIM}{:>width$}  {:>width$}{DIM:#}", "-10%", "+10%")?;
    for effect @ Effect { label, setting, less, more, .. } in listed {
        let bar = "█".repeat((effect.size() / largest * BAR as f64).round() as usize);
        let (style, setting) = (if more > less { ACCENT } else { NOTABLE }, short_number(*setting));
        let [less, more] =
            [less, more].map(|change| if *change == 0.0 { "0".into() } else { format!("{change:+.decimals$}") });
        let label = printable(label);
        writeln!(out, "  {less:>width$}  {more:>width$}  {style}{bar:BAR$}{style:#}  {label} {DIM}({setting}){DIM:#}")?;
    }
    if listed.len() < ranking.effects.len() {
        writeln!(out, "  {DIM}and {} more: see --top{DIM:#}", ranking.effects.len() - listed.len())?;
    }
    Ok(Status::Success)
}

fn to_json(scene: &Scene, Effect { knob, label, setting, less, more, .. }: &Effect) -> Value {
    let link = knob.edge().and_then(|index| scene.program().graph().edge(index));
    json!({
        "label": label,
        "edge": knob.edge(),
        "kind": link.map(|link| link.edge.kind.name()),
        "from": link.map(|link| link.from),
        "to": link.map(|link| link.to),
        "trait": knob.node(),
        "setting": setting,
        "less": less,
        "more": more,
    })
}
