//! An event as `src/events.ts` hands it over, and as a world takes it.

use crate::{ids, world::handle};
use affectgraph::{
    DetailId, DetailValue, Error, Event, Handle, Id, Program, SharedEvent, StimulusId, World, graph::Detail,
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('./events.js').CheckedEvent")]
    pub type CheckedEvent;
    #[wasm_bindgen(method, getter)]
    fn stimulus(this: &CheckedEvent) -> String;
    #[wasm_bindgen(method, getter)]
    fn actor(this: &CheckedEvent) -> Option<u64>;
    #[wasm_bindgen(method, getter)]
    fn target(this: &CheckedEvent) -> Option<u64>;
    #[wasm_bindgen(method, getter)]
    fn witnesses(this: &CheckedEvent) -> Vec<u64>;
    #[wasm_bindgen(method, getter)]
    fn intensity(this: &CheckedEvent) -> f32;
    #[wasm_bindgen(method, getter)]
    fn note(this: &CheckedEvent) -> u64;
    #[wasm_bindgen(method)]
    fn detail(this: &CheckedEvent, index: usize) -> Option<CheckedDetail>;

    type CheckedDetail;
    #[wasm_bindgen(method, getter)]
    fn name(this: &CheckedDetail) -> String;
    #[wasm_bindgen(method, getter)]
    fn number(this: &CheckedDetail) -> f32;
    #[wasm_bindgen(method, getter)]
    fn id(this: &CheckedDetail) -> Option<u64>;
}

/// An event by names and ids.
pub struct Given {
    pub stimulus: String,
    pub actor: Option<Id>,
    pub target: Option<Id>,
    witnesses: Vec<Id>,
    intensity: f32,
    note: u64,
    details: Vec<(String, DetailValue)>,
}

impl Given {
    /// A whole number may be an id or an amount, so the graphs decide.
    pub fn read(event: &CheckedEvent, programs: &[&Program]) -> Self {
        let (stimulus, mut details) = (event.stimulus(), Vec::new());
        while let Some(detail) = event.detail(details.len()) {
            let name = detail.name();
            let is_number = programs
                .iter()
                .filter_map(|program| program.graph().node(&stimulus))
                .any(|node| node.details().any(|(other, kind)| other == name && matches!(kind, Detail::Number(_))));
            let id = detail.id().filter(|_| !is_number);
            details.push((name, id.map_or_else(|| detail.number().into(), |id| Id(id).into())));
        }
        Self {
            stimulus,
            actor: event.actor().map(Id),
            target: event.target().map(Id),
            witnesses: ids(&event.witnesses()),
            intensity: event.intensity(),
            note: event.note(),
            details,
        }
    }

    pub fn named_details(&self) -> Vec<(&str, DetailValue)> {
        self.details.iter().map(|(name, value)| (&**name, *value)).collect()
    }

    pub fn shared<'a>(&'a self, details: &'a [(&'a str, DetailValue)]) -> SharedEvent<'a> {
        let event = SharedEvent::new(&self.stimulus).actor(self.actor).target(self.target);
        event.witnesses(&self.witnesses).intensity(self.intensity).note(self.note).details(details)
    }
}

/// An event whose names have been looked up in one world.
pub struct Local {
    pub given: Given,
    pub stimulus: StimulusId,
    witnesses: Vec<Handle>,
    details: Vec<(DetailId, DetailValue)>,
}

impl Local {
    pub fn read(event: &CheckedEvent, world: &World) -> Result<Self, Error> {
        let program = world.program();
        let given = Given::read(event, &[program]);
        let (stimulus, mut witnesses, mut details) = (program.stimulus(&given.stimulus)?, Vec::new(), Vec::new());
        for witness in &given.witnesses {
            witnesses.push(handle(world, witness.0)?);
        }
        for (name, value) in &given.details {
            details.push((program.detail(name)?, *value));
        }
        Ok(Self { given, stimulus, witnesses, details })
    }

    pub fn event(&self) -> Event<'_> {
        let event = between(self.stimulus, self.given.actor, self.given.target).witnesses(&self.witnesses);
        event.intensity(self.given.intensity).note(self.given.note).details(&self.details)
    }
}

pub fn between(stimulus: StimulusId, actor: Option<Id>, target: Option<Id>) -> Event<'static> {
    let event = Event::new(stimulus);
    let event = actor.map_or(event, |actor| event.actor_id(actor));
    target.map_or(event, |target| event.target_id(target))
}
