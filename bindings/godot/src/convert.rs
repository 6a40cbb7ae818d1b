//! Between the library's types and Godot's: ids are `int`, and records are dictionaries.

use affectgraph::{DetailValue, Id, Line, LineValue, MemoryRecord, Migration, PastEvent, StimulusId, World};
use godot::prelude::*;

/// What a call logs when it fails.
pub type Fault = Box<dyn std::error::Error>;

/// What can be a value in a [`record`]. `None` is `null`.
pub trait Field {
    fn field(&self) -> Variant;
}

macro_rules! fields {
    ($($kind:ty),*) => {$(
        impl Field for $kind {
            fn field(&self) -> Variant {
                self.to_variant()
            }
        }
    )*};
}
fields!(bool, i64, f32, f64, String, &str, Variant, VarDictionary, Array<VarDictionary>);
fields!(PackedStringArray, PackedInt32Array, PackedInt64Array);

impl Field for Id {
    fn field(&self) -> Variant {
        number(*self).to_variant()
    }
}

impl<T: Field> Field for Option<T> {
    fn field(&self) -> Variant {
        self.as_ref().map_or(Variant::nil(), Field::field)
    }
}

macro_rules! record {
    ($($key:literal => $value:expr),* $(,)?) => {{
        let mut record = VarDictionary::new();
        $(record.set($key, &$crate::convert::Field::field(&$value));)*
        record
    }};
}
pub(crate) use record;

/// An `int` has the id's bits, so a large id is negative.
pub fn id(number: i64) -> Id {
    Id(number as u64)
}

pub fn number(id: Id) -> i64 {
    id.0 as i64
}

pub fn strings<'a>(texts: impl IntoIterator<Item = &'a str>) -> PackedStringArray {
    texts.into_iter().map(GString::from).collect()
}

pub fn to_id(value: &Variant, what: &str) -> Result<Id, Fault> {
    Ok(id(value.try_to().map_err(|_| format!("{what} is {value}, and must be an id"))?))
}

pub fn to_optional_id(value: &Variant, what: &str) -> Result<Option<Id>, Fault> {
    (!value.is_nil()).then(|| to_id(value, what)).transpose()
}

pub fn to_number(value: &Variant, what: &str) -> Result<f32, Fault> {
    let number = value.try_to::<f64>().or_else(|_| value.try_to::<i64>().map(|whole| whole as f64));
    Ok(number.map_err(|_| format!("{what} is {value}, and must be a number"))? as f32)
}

/// The entries of any kind of array. `null` has none.
pub fn to_list(value: &Variant, what: &str) -> Result<Vec<Variant>, Fault> {
    Ok(match value.get_type() {
        VariantType::NIL => Vec::new(),
        VariantType::ARRAY => value.to::<AnyArray>().iter_shared().collect(),
        VariantType::PACKED_INT64_ARRAY => value.to::<PackedInt64Array>().to_var_array().iter_shared().collect(),
        VariantType::PACKED_STRING_ARRAY => value.to::<PackedStringArray>().to_var_array().iter_shared().collect(),
        _ => return Err(format!("{what} is {value}, and must be an array").into()),
    })
}

/// The entries of any kind of dictionary. `null` has none.
pub fn to_pairs(value: &Variant, what: &str) -> Result<Vec<(Variant, Variant)>, Fault> {
    if value.is_nil() {
        return Ok(Vec::new());
    }
    let pairs = value.try_to::<AnyDictionary>().map_err(|_| format!("{what} is {value}, and must be a dictionary"))?;
    Ok(pairs.iter_shared().collect())
}

/// The values of these keys, with `null` for those left out. Any other key is a mistake, most likely of spelling.
pub fn options<const N: usize>(given: &Variant, keys: [&str; N]) -> Result<[Variant; N], Fault> {
    let mut values = keys.map(|_| Variant::nil());
    for (key, value) in to_pairs(given, "the options")? {
        let (key, known) = (key.to_string(), || keys.join(", "));
        let place = keys.iter().position(|known| *known == key);
        values[place.ok_or_else(|| format!("there is no option {key:?}; the options are {}", known()))?] = value;
    }
    Ok(values)
}

pub fn stimulus_name(world: &World, stimulus: Option<StimulusId>) -> Option<&str> {
    world.program().stimulus_name(stimulus?).ok()
}

/// A name that comes more than once has an array.
fn gather(entries: impl Iterator<Item = (String, Variant)>) -> VarDictionary {
    let mut all = VarDictionary::new();
    for (name, value) in entries {
        let Some(earlier) = all.get(&*name) else {
            all.set(&*name, &value);
            continue;
        };
        let mut list = earlier.try_to::<VarArray>().unwrap_or_else(|_| VarArray::from(std::slice::from_ref(&earlier)));
        list.push(&value);
        all.set(&*name, &list.to_variant());
    }
    all
}

pub fn past_event(world: &World, event: PastEvent) -> VarDictionary {
    let details = world.details(&event).filter_map(|(detail, value)| {
        let (name, _) = world.program().details().find(|(_, other)| *other == detail)?;
        match value {
            DetailValue::Id(id) => Some((name.to_owned(), id.field())),
            DetailValue::Number(number) => Some((name.to_owned(), number.field())),
            _ => None,
        }
    });
    record! {
        "id" => event.id as i64,
        "stimulus" => stimulus_name(world, event.stimulus),
        "actor" => event.actor,
        "target" => event.target,
        "teller" => event.teller,
        "intensity" => event.intensity,
        "note" => event.note as i64,
        "details" => gather(details),
    }
}

pub fn memory_record(world: &World, record: MemoryRecord) -> VarDictionary {
    record! {
        "stimulus" => stimulus_name(world, record.stimulus),
        "subject" => record.subject,
        "event" => record.event.map(|event| past_event(world, event)),
        "amount" => record.amount,
        "age" => record.age_seconds,
        "seconds_left" => record.seconds_left,
    }
}

pub fn line(world: &World, line: Line) -> VarDictionary {
    let values = line.values.into_iter().filter_map(|(placeholder, value)| match value {
        LineValue::Subject(id) => Some((placeholder, id.field())),
        LineValue::Number(number) => Some((placeholder, number.field())),
        LineValue::Stimulus(stimulus) => Some((placeholder, stimulus_name(world, Some(stimulus)).field())),
        _ => None,
    });
    record! { "text" => line.text, "key" => line.key, "values" => gather(values) }
}

pub fn log_migration(done: &str, graph: &str, migration: &Migration) {
    if !migration.is_empty() {
        godot_print!("affectgraph: {done} {graph}:\n{migration}");
    }
}

pub fn by_id(entries: impl Iterator<Item = (Id, f32)>) -> VarDictionary {
    let mut all = VarDictionary::new();
    entries.for_each(|(id, value)| all.set(number(id), value));
    all
}
