//! The values that decide a Label, a Formula or a condition.

use crate::{
    DetailValue, Error, Id,
    graph::{Body, Condition, NodeKind, formula},
    lab::{
        EventEntry, Given, Playback,
        inspect::{
            formula::Leaf,
            scope::{GivenDetail, Scope, Setting, Subjects},
        },
        playback::actions::event_between,
    },
};

/// A value that something read.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// Whose node it is. One who is missing is `nobody`, here and in `toward`.
    pub who: String,
    /// The node or, if it is not a node, what the formula says, such as `near(it)`.
    pub node: String,
    pub is_node: bool,
    pub toward: Option<String>,
    /// The number, which for a Label is the index of its state.
    pub value: f32,
    pub state: Option<String>,
}

/// One condition of a Stimulus, or its `when`, as it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Requirement {
    pub condition: Condition,
    /// `None` if it is skipped, because someone whom it reads is missing or is a thing, or a detail is not given.
    pub holds: Option<bool>,
    pub readings: Vec<Reading>,
}

/// `None` if the value is unknown.
fn reading(playback: &Playback, scope: &Scope, Leaf { text, read, value }: Leaf) -> Option<Reading> {
    let (name, value) = (|id: Option<Id>| id.map_or("nobody".into(), |id| playback.scene().name_or_id(id)), value?);
    let Some(read) = read else {
        return Some(Reading { who: name(scope.me), node: text, is_node: false, toward: None, value, state: None });
    };
    let (value, state) = if value.is_finite() { (value, scope.state(read, value)) } else { (0.0, Some("in no state")) };
    Some(Reading {
        who: name(read.who),
        node: playback.scene().program().name_at(read.node.position).to_owned(),
        is_node: true,
        toward: read.toward.map(name),
        value,
        state: state.map(str::to_owned),
    })
}

/// The values that a node reads by name, or by Rest edges if it is a Formula. A Formula about someone reads them for each
/// subject: see [`inputs_toward`]. An appraisal reads them only in an event: see [`appraisal`](super::appraisal). A Choice
/// reads them for each option: see [`decision`](super::decision()).
pub fn inputs(playback: &Playback, who: &str, node: &str) -> Result<Vec<Reading>, Error> {
    readings(playback, who, node, None)
}

/// The same for a node's value or state toward one of the scenario's subjects, with the Rest edges of a Sentiment.
pub fn inputs_toward(playback: &Playback, who: &str, node: &str, subject: &str) -> Result<Vec<Reading>, Error> {
    readings(playback, who, node, Some(playback.scene().subject(subject)?))
}

fn readings(playback: &Playback, who: &str, name: &str, it: Option<Id>) -> Result<Vec<Reading>, Error> {
    let (world, who, node) = (playback.world(), playback.named(who)?, playback.scene().program().node(name)?);
    it.map_or_else(|| world.get(who, node), |subject| world.feeling(who, node, subject))?;
    if playback.scene().appraises(name) || world.program().graph().kind(name) == Some(NodeKind::Choice) {
        return Ok(Vec::new());
    }
    let mut leaves = playback.leaves(who, node, it)?;
    for (link, read, value) in playback.rest_reads(who, node, it)? {
        if leaves.iter().all(|leaf| leaf.read != Some(read)) {
            leaves.push(Leaf { text: link.from.to_owned(), read: Some(read), value: Some(value) });
        }
    }
    let subjects = Subjects::default();
    let scope = playback.scope(&subjects, who, it);
    Ok(leaves.into_iter().filter_map(|leaf| reading(playback, &scope, leaf)).collect())
}

/// The `when` of a Stimulus, if it has one, as it would be tested now. Without a subject, one that has an `among` is
/// skipped.
pub fn trigger(
    playback: &Playback,
    who: &str,
    stimulus: &str,
    subject: Option<&str>,
) -> Result<Option<Requirement>, Error> {
    let (scene, graph) = (playback.scene(), playback.scene().program().graph());
    let Some(Body::Stimulus(fields)) = graph.node(stimulus).map(|node| &node.body) else { return Ok(None) };
    let Some((that, Ok(when))) = fields.when.as_ref().map(|text| (text.clone(), formula::parse(text))) else {
        return Ok(None);
    };
    let (who, subjects) = (playback.named(who)?, Subjects::of(graph, [that.as_str()]));
    let index = scene.program().stimulus(stimulus)?.0.index();
    let pool = scene.program().plan().triggers.iter().find_map(|trigger| match trigger.test {
        crate::compile::TriggerTest::Among(pool, _) if trigger.node == index => Some(pool),
        _ => None,
    });
    let it = subject.map(|name| scene.subject(name)).transpose()?.filter(|_| pool.is_some());
    let mut condition = Condition { that, reason: String::new() };
    if pool.is_some() && it.is_none() {
        return Ok(Some(Requirement { condition, holds: None, readings: Vec::new() }));
    }
    let is_tested =
        pool.zip(it).map_or(Ok(true), |(pool, it)| playback.world().pool(who, pool).map(|all| all.contains(&it)))?;
    if !is_tested {
        condition.reason = format!("{} is not among those for whom it is tested", subject.unwrap_or_default());
    }
    let scope = playback.scope(&subjects, who, it);
    let readings = scope.leaves(&when).into_iter().filter_map(|leaf| reading(playback, &scope, leaf)).collect();
    Ok(Some(Requirement { condition, holds: scope.evaluate(&when).map(|value| is_tested && value != 0.0), readings }))
}

/// Each condition of a Stimulus, for an event with no details that would be sent now.
pub fn requirements(
    playback: &Playback,
    stimulus: &str,
    actor: Option<&str>,
    target: Option<&str>,
) -> Result<Vec<Requirement>, Error> {
    let [actor, target] = [actor, target].map(|name| name.map(str::to_owned));
    requirements_of(playback, &EventEntry { stimulus: stimulus.to_owned(), actor, target, ..EventEntry::default() })
}

/// The same for an event with its details.
pub fn requirements_of(playback: &Playback, event: &EventEntry) -> Result<Vec<Requirement>, Error> {
    let (scene, program, world) = (playback.scene(), playback.scene().program(), playback.world());
    let id = |name: &Option<String>| name.as_deref().map(|name| scene.subject(name)).transpose();
    let (stimulus, me, it) = (program.stimulus(&event.stimulus)?, id(&event.actor)?, id(&event.target)?);
    let (mut details, mut sent) = (Vec::new(), Vec::new());
    for (name, given) in event.details.iter() {
        let (value, converted) = match given {
            Given::Number(number) => (GivenDetail::Number(*number as f32), DetailValue::Number(*number as f32)),
            // A condition cannot read a list.
            Given::Subjects(names) if names.len() != 1 => continue,
            Given::Subjects(names) => scene.subject(&names[0]).map(|id| (GivenDetail::Subject(id), id.into()))?,
        };
        details.push((name, value));
        sent.push((program.detail(name)?, converted));
    }
    let failing = world.refusals(event_between(stimulus, me, it).details(&sent))?;
    let Some(Body::Stimulus(fields)) = program.graph().node(&event.stimulus).map(|node| &node.body) else {
        return Ok(Vec::new());
    };
    let subjects = Subjects::of(program.graph(), fields.requires.iter().map(|condition| condition.that.as_str()));
    let setting = Setting::Condition { stimulus: stimulus.0, details: &details };
    let scope = Scope { world, subjects: &subjects, setting, me, it };
    let judge = |(index, condition): (usize, &Condition)| {
        let leaves = formula::parse(&condition.that).map_or(Vec::new(), |that| scope.leaves(&that));
        let readings: Option<Vec<Reading>> = leaves.into_iter().map(|leaf| reading(playback, &scope, leaf)).collect();
        let holds = if failing.contains(&index) { Some(false) } else { readings.as_ref().map(|_| true) };
        Requirement { condition: condition.clone(), holds, readings: readings.unwrap_or_default() }
    };
    Ok(fields.requires.iter().enumerate().map(judge).collect())
}
