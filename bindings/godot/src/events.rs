//! The calls of `MindWorlds` that send events, and tell what came of them.

use crate::{
    convert::{
        Fault, line, memory_record, options, past_event, record, to_id, to_list, to_number, to_optional_id, to_pairs,
    },
    worlds::MindWorlds,
};
use affectgraph::{DetailValue, Id, Notice, SharedEvent, World, Worlds, graph::Detail};
use godot::prelude::*;
use std::mem::take;

struct GivenEvent {
    stimulus: String,
    parties: [Option<Id>; 2],
    witnesses: Vec<Id>,
    intensity: f32,
    note: u64,
    details: Vec<(String, DetailValue)>,
}

impl GivenEvent {
    fn read(worlds: &Worlds, stimulus: &GString, given: &AnyDictionary) -> Result<Self, Fault> {
        let [actor, target, witnesses, intensity, note, named] =
            options(&given.to_variant(), ["actor", "target", "witnesses", "intensity", "note", "details"])?;
        let (stimulus, mut details) = (stimulus.to_string(), Vec::new());
        for (name, value) in to_pairs(&named, "`details`")? {
            let name = name.to_string();
            if is_number(worlds, &stimulus, &name) || value.get_type() == VariantType::FLOAT {
                details.push((name.clone(), to_number(&value, &name)?.into()));
                continue;
            }
            for subject in to_list(&value, &name).unwrap_or_else(|_| vec![value.clone()]) {
                details.push((name.clone(), to_id(&subject, &name)?.into()));
            }
        }
        Ok(Self {
            stimulus,
            parties: [to_optional_id(&actor, "`actor`")?, to_optional_id(&target, "`target`")?],
            witnesses: to_list(&witnesses, "`witnesses`")?
                .iter()
                .map(|it| to_id(it, "a witness"))
                .collect::<Result<_, _>>()?,
            intensity: if intensity.is_nil() { 1.0 } else { to_number(&intensity, "`intensity`")? },
            note: to_optional_id(&note, "`note`")
                .map_err(|_| format!("`note` is {note}, and must be an int"))?
                .map_or(0, |it| it.0),
            details,
        })
    }

    fn with<T>(&self, call: impl FnOnce(SharedEvent) -> T) -> T {
        let details = Vec::from_iter(self.details.iter().map(|(name, value)| (&**name, *value)));
        let event = SharedEvent::new(&self.stimulus).actor(self.parties[0]).target(self.parties[1]);
        call(event.witnesses(&self.witnesses).intensity(self.intensity).note(self.note).details(&details))
    }
}

/// An `int` may be an id or a number, so the graph decides.
fn is_number(worlds: &Worlds, stimulus: &str, detail: &str) -> bool {
    let nodes = worlds.iter().filter_map(|(_, world)| world.program().graph().node(stimulus));
    nodes.flat_map(|node| node.details()).any(|(name, kind)| name == detail && matches!(kind, Detail::Number(_)))
}

fn notice(world: &World, graph: &str, notice: &Notice) -> Option<VarDictionary> {
    let (program, line) = (world.program(), world.line(notice).map(|it| line(world, it)));
    let state = |node, index: usize| program.states(node).ok()?.get(index).map(String::as_str);
    Some(match notice {
        Notice::Label(change) => record! {
            "kind" => "label",
            "who" => change.who.id(),
            "node" => program.name(change.label).ok(),
            "from" => state(change.label, change.from),
            "state" => state(change.label, change.to),
            "event" => change.event.map(|event| past_event(world, event)),
            "line" => line,
        },
        Notice::Pick(pick) => record! {
            "kind" => "pick",
            "who" => pick.who.id(),
            "node" => program.name(pick.choice).ok(),
            "state" => state(pick.choice, pick.state),
            "subject" => pick.subject,
            "record" => pick.record.map(|record| memory_record(world, record)),
            "line" => line,
        },
        Notice::Trigger(trigger) => record! {
            "kind" => "trigger",
            "who" => trigger.who.id(),
            "node" => program.stimulus_name(trigger.stimulus).ok(),
            "subject" => trigger.subject,
        },
        other => {
            warn_if_unbound(world, graph, other);
            return None;
        }
    })
}

pub fn warn_if_unbound(world: &World, graph: &str, notice: &Notice) {
    if let Notice::Unbound(index) = notice
        && let Some(name) = world.program().named().get(*index)
    {
        godot_warn!("{graph}: nobody is {name:?}, so it reads as 0; add it to the `roles` of a Mind or a MindThing");
    }
}

#[godot_api(secondary)]
impl MindWorlds {
    /// Makes something happen, and returns whether it was felt. Each option may be left out: the ids `actor`, `target` and
    /// `witnesses`, an `intensity`, an int of your own as `note`, and `details` by name. If the mind of one of them refuses
    /// it, nobody feels it.
    #[func]
    fn send(&mut self, stimulus: GString, options: AnyDictionary) -> bool {
        let event = GivenEvent::read(&self.worlds, &stimulus, &options);
        let refusal = event.and_then(|event| Ok(event.with(|event| self.worlds.send(event))?));
        self.report(refusal) == Some(None)
    }

    /// The reason for which that event would be refused now, or "" if it would be felt. Its details need not be given.
    #[func]
    fn why_not(&self, stimulus: GString, options: AnyDictionary) -> GString {
        let event = GivenEvent::read(&self.worlds, &stimulus, &options);
        let refusal = event.and_then(|event| Ok(event.with(|event| self.worlds.refusal(event))?));
        let reason = match &refusal {
            Ok(refusal) => refusal.as_ref().map(|it| it.reason.clone()).unwrap_or_default(),
            Err(fault) => fault.to_string(),
        };
        self.report(refusal);
        GString::from(&reason)
    }

    /// Takes what has happened inside the minds since the last call. Each notice has `who`, `node` and a `kind`:
    ///
    /// "label" has `from`, `state`, `event` and `line`. "pick" has `state`, `subject`, `record` and `line`. "trigger" has
    /// `subject`. "refusal" has `subject` and `reason`: another graph refused what a Choice performed.
    #[func]
    fn drain_notices(&mut self) -> Array<VarDictionary> {
        let mut all = Array::new();
        for (graph, world) in self.worlds.iter_mut() {
            let notices = Vec::from_iter(world.drain_outbox());
            all.extend(notices.iter().filter_map(|it| notice(world, graph, it)));
        }
        all.extend(take(&mut self.refusals).into_iter().map(|it| {
            record! { "kind" => "refusal", "who" => it.actor, "node" => it.stimulus, "subject" => it.target, "reason" => it.reason }
        }));
        all
    }
}
