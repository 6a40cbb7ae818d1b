//! The values that decide a Label, a Formula or a condition.

use crate::{
    Error, Event,
    graph::{
        Body, Condition, NodeKind,
        formula::{self, Expr},
    },
    lab::Playback,
};

/// A value that something read.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub who: String,
    pub node: String,
    pub toward: Option<String>,
    /// The number, which for a Label is the index of its state.
    pub value: f32,
    pub state: Option<String>,
}

/// One condition of a Stimulus, as it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Requirement {
    pub condition: Condition,
    /// `None` if it is skipped, because someone whom it reads is missing or is a thing.
    pub holds: Option<bool>,
    pub readings: Vec<Reading>,
}

fn read(playback: &Playback, who: &str, name: &str) -> Result<Reading, Error> {
    let (world, handle, node) = (playback.world(), playback.named(who)?, playback.scene().program().node(name)?);
    let (value, state) = (world.get(handle, node)?, world.state(handle, node).ok().map(str::to_owned));
    Ok(Reading { who: who.to_owned(), node: name.to_owned(), toward: None, value, state })
}

/// The values that a node reads by name. An appraisal reads them only in an event: see [`appraisal`](super::appraisal).
/// A Choice reads them for each subject: see [`decision`](super::decision()).
pub fn inputs(playback: &Playback, who: &str, node: &str) -> Result<Vec<Reading>, Error> {
    read(playback, who, node)?;
    if playback.scene().appraises(node) || playback.scene().program().graph().kind(node) == Some(NodeKind::Choice) {
        return Ok(Vec::new());
    }
    let names = playback.scene().program().graph().node(node).map(|node| node.inputs()).unwrap_or_default();
    names.iter().map(|name| read(playback, who, name)).collect()
}

/// Each condition of a Stimulus, for an event that would be sent now.
pub fn requirements(
    playback: &Playback,
    stimulus: &str,
    actor: Option<&str>,
    target: Option<&str>,
) -> Result<Vec<Requirement>, Error> {
    let (program, world) = (playback.scene().program(), playback.world());
    let handle = |name: Option<&str>| name.map(|name| playback.named(name)).transpose();
    let failing =
        world.refusals(Event::new(program.stimulus(stimulus)?).actor(handle(actor)?).target(handle(target)?))?;
    let Some(Body::Stimulus(fields)) = program.graph().node(stimulus).map(|node| &node.body) else {
        return Ok(Vec::new());
    };
    let reading = |(node, of_target): &(String, bool)| {
        let (who, other) = if *of_target { (target?, actor) } else { (actor?, target) };
        let mut reading = read(playback, who, node).ok()?;
        if program.graph().kind(node) == Some(NodeKind::Sentiment) {
            let feeling =
                |other| world.feeling(playback.handle(who)?, program.node(node).ok()?, playback.handle(other)?).ok();
            (reading.value, reading.toward) = (other.and_then(feeling).unwrap_or(0.0), other.map(str::to_owned));
        }
        Some(reading)
    };
    let judge = |(index, condition): (usize, &Condition)| {
        let readings: Option<Vec<Reading>> = names(&condition.that).iter().map(reading).collect();
        let holds = if failing.contains(&index) { Some(false) } else { readings.as_ref().map(|_| true) };
        Requirement { condition: condition.clone(), holds, readings: readings.unwrap_or_default() }
    };
    Ok(fields.requires.iter().enumerate().map(judge).collect())
}

/// The nodes in a condition, each once, with whether they are the target's.
fn names(condition: &str) -> Vec<(String, bool)> {
    let mut names = Vec::new();
    if let Ok(expression) = formula::parse(condition) {
        expression.walk(&mut |part| {
            if let Expr::Read(name) | Expr::Table { label: name, .. } = part {
                let name = (name.word.text.clone(), name.owner.is_some());
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        });
    }
    names
}
