//! An event by names and ids, and what came of it.

use crate::{
    arguments::{ByName, Who, Whole, argument, each, entries, optional, wrong_type},
    arrays::{Ids, is_single},
    data::{record, record_class},
    fault::{Fallible, Fault},
    records::declared,
    world::{handle, handles},
};
use affectgraph::{DetailId, DetailValue, Handle, Id, Outcome, Program, Refusal, StimulusId, World, graph::Detail};
use pyo3::{prelude::*, sync::PyOnceLock};

/// What is given for a detail. Whether one value is a number or an id is for its Stimulus to say.
pub enum Given {
    One(f32, Option<Id>),
    Several(Vec<Id>),
}
argument!(Given, |object| Self::read(object));

impl Given {
    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        if !is_single(object) {
            return object.extract().map(|Ids(ids)| Self::Several(ids));
        }
        let number: f64 =
            object.extract().map_err(|_| wrong_type("a number, an id or a list of ids as a detail", object))?;
        let may_be_id = number >= 0.0 && number.fract() == 0.0;
        Ok(Self::One(number as f32, optional(may_be_id.then(|| object.extract().ok()).flatten())))
    }

    fn values(&self, name: &str, kind: Option<&Detail>) -> Fallible<Vec<DetailValue>> {
        match (self, kind) {
            (Self::One(_, Some(id)), Some(Detail::Subject | Detail::Subjects)) => Ok(vec![(*id).into()]),
            (Self::One(number, None), Some(Detail::Subject | Detail::Subjects)) => {
                Err(Fault::argument(format!("the detail {name:?} takes an id, and {number} is not one")))
            }
            (Self::Several(_), Some(Detail::Number(_))) => {
                Err(Fault::argument(format!("the detail {name:?} takes one number, and not a list")))
            }
            // An empty list would hide a name that the Stimulus lacks from the library, which reports it.
            (Self::Several(ids), None) if ids.is_empty() => Ok(vec![0.0.into()]),
            (Self::One(number, _), _) => Ok(vec![(*number).into()]),
            (Self::Several(ids), _) => Ok(ids.iter().map(|id| (*id).into()).collect()),
        }
    }
}

pub struct Event {
    pub stimulus: String,
    pub actor: Option<Id>,
    pub target: Option<Id>,
    pub witnesses: Vec<Id>,
    pub intensity: f32,
    pub details: Vec<(String, Given)>,
    pub note: u64,
}
argument!(Event, |object| {
    if !object.is_instance(&record_class(object.py(), "Event")?)? {
        return Err(wrong_type("an Event", object));
    }
    Ok(Self::new(
        object.getattr("stimulus")?.extract()?,
        [object.getattr("actor")?.extract()?, object.getattr("target")?.extract()?],
        object.getattr("witnesses")?.extract()?,
        object.getattr("intensity")?.extract()?,
        object.getattr("details")?.extract()?,
        object.getattr("note")?.extract()?,
    ))
});

pub struct Events(pub Vec<Event>);
argument!(Events, |object| each(object, "a list of events", |event| event.extract()).map(Self));

/// An event with its names looked up in one world.
pub struct LocalEvent {
    blank: affectgraph::Event<'static>,
    pub stimulus: StimulusId,
    witnesses: Vec<Handle>,
    details: Vec<(DetailId, DetailValue)>,
}

impl LocalEvent {
    pub fn whole(&self) -> affectgraph::Event<'_> {
        self.blank.witnesses(&self.witnesses).details(&self.details)
    }
}

/// The actor and the target may be dead or away.
pub fn between<'a>(
    world: &World,
    mut event: affectgraph::Event<'a>,
    parties: [Option<Id>; 2],
) -> affectgraph::Event<'a> {
    if let Some(actor) = parties[0] {
        event = handle(world, actor).map_or(event.actor_id(actor), |actor| event.actor(actor));
    }
    if let Some(target) = parties[1] {
        event = handle(world, target).map_or(event.target_id(target), |target| event.target(target));
    }
    event
}

impl Event {
    pub fn new(
        stimulus: String,
        [actor, target]: [Option<Who>; 2],
        witnesses: Option<Ids>,
        intensity: f32,
        details: Option<ByName<Given>>,
        note: Option<Whole>,
    ) -> Self {
        Self {
            stimulus,
            actor: optional(actor),
            target: optional(target),
            witnesses: witnesses.unwrap_or_default().0,
            intensity,
            details: entries(details),
            note: note.map_or(0, |note| note.0),
        }
    }

    /// Each detail is read as the first of these programs that has it declares it.
    pub fn details_for(&self, programs: &[Program]) -> Fallible<Vec<(&str, DetailValue)>> {
        let mut details = Vec::new();
        for (name, given) in &self.details {
            let kind = programs.iter().find_map(|program| declared(program, &self.stimulus, name));
            details.extend(given.values(name, kind)?.into_iter().map(|value| (name.as_str(), value)));
        }
        Ok(details)
    }

    pub fn local(&self, world: &World) -> Fallible<LocalEvent> {
        let (program, stimulus) = (world.program(), world.program().stimulus(&self.stimulus)?);
        let details = self
            .details_for(std::slice::from_ref(program))?
            .into_iter()
            .map(|(name, value)| Ok((program.detail(name)?, value)));
        let blank = affectgraph::Event::new(stimulus).intensity(self.intensity).note(self.note);
        Ok(LocalEvent {
            blank: between(world, blank, [self.actor, self.target]),
            stimulus,
            witnesses: handles(world, &self.witnesses)?,
            details: details.collect::<Fallible<_>>()?,
        })
    }

    pub fn shared<'a>(&'a self, details: &'a [(&'a str, DetailValue)]) -> affectgraph::SharedEvent<'a> {
        let event = affectgraph::SharedEvent::new(&self.stimulus).actor(self.actor).target(self.target);
        event.intensity(self.intensity).note(self.note).witnesses(&self.witnesses).details(details)
    }
}

/// An `Outcome` for Python.
pub enum Answer {
    Allowed,
    Refused { reason: String, world: Option<String> },
}

impl Answer {
    pub fn of(world: &World, stimulus: StimulusId, outcome: Outcome) -> Self {
        let refused = |reason| Self::Refused { reason, world: None };
        world.condition(stimulus, outcome).map_or(Self::Allowed, |condition| refused(condition.explanation()))
    }
}

impl From<Option<Refusal>> for Answer {
    fn from(refusal: Option<Refusal>) -> Self {
        refusal.map_or(Self::Allowed, |it| Self::Refused { reason: it.reason, world: Some(it.world) })
    }
}

impl<'py> IntoPyObject<'py> for Answer {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        // Making a record would cost more than most events do.
        static ALLOWED: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let allowed = || record!(Outcome { is_allowed: true }).into_pyobject(py).map(Bound::unbind);
        match self {
            Self::Allowed => Ok(ALLOWED.get_or_try_init(py, allowed)?.bind(py).clone()),
            Self::Refused { reason, world } => {
                record!(Outcome { is_allowed: false, reason: reason, world: world }).into_pyobject(py)
            }
        }
    }
}
