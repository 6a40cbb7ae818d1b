//! How a scenario's file is read and written.

use super::*;
use crate::{Diagnostics, FileKind, Source, format::schema::*};

record!(Scenario {
    optional: name, description;
    required: graph;
    optional: tick;
    required: duration;
    optional: seed, casts, cast, things, named, background, timeline;
    skip: recorded, joined
});
record!(Entry { required: at; optional: name; flatten: action; skip: recorded_at, is_drawn });
variants!(Action { Event, Set, Near, Expect, Tag, Leave, Skip });
record!(EventEntry { required: stimulus; optional: actor, target, witnesses, intensity, details });
record!(Set { required: who, node; optional: toward; required: value });
record!(TagEntry { required: who, tag; optional: has });
record!(LeaveEntry { required: who });
record!(SkipEntry { required: seconds });
record!(Near { required: who, subject, nearness });
record!(Expect { optional: until; required: who, node; optional: toward; flatten: claim });

impl Scenario {
    /// Reads a scenario's text. It is checked against its graph when it becomes a [`Scene`](crate::lab::Scene).
    pub fn read(source: &Source) -> Result<Self, Diagnostics> {
        ParsedFile::new(source)?.into_result()
    }

    /// The text of a new file, with defaults left out.
    pub fn to_ron(&self) -> String {
        write::to_ron(&self.without_casts())
    }

    /// The file that it was read from, changed only where it must be to mean this scenario.
    ///
    /// Comments, spacing, encoding and line ends are kept. If `original` cannot be read, the text is all new.
    pub fn write_over(&self, original: &Source) -> Source {
        write::write_over(&self.without_casts(), original)
    }
}

impl Document for Scenario {
    const KIND: FileKind = FileKind::Scenario;

    fn blank() -> Self {
        Self::new("")
    }

    fn read(fields: &mut Fields) -> Self {
        // NaN marks a duration that cannot be read, so that each entry is not reported as outside the run too.
        let mut scenario = Self { duration: f64::NAN, ..Self::new("") };
        scenario.read_fields(fields);
        scenario
    }
}

impl ReadFields for Claim {
    fn read_fields(&mut self, fields: &mut Fields) {
        let claim = match fields.one_of(["between", "is", "allowed"]) {
            "is" => fields.required("is").map(Self::Is),
            "allowed" => fields.required("allowed").map(Self::Allowed),
            _ => fields.required("between").map(|(low, high)| Self::Between(low, high)),
        };
        *self = claim.unwrap_or(Self::Between(f64::NAN, f64::NAN));
    }
}

impl WriteFields for Claim {
    fn write_fields(&self, fields: &mut Vec<RonItem>) {
        fields.push(match self {
            Self::Between(low, high) => RonItem::required("between", &(*low, *high)),
            Self::Is(state) => RonItem::required("is", state),
            Self::Allowed(allowed) => RonItem::required("allowed", allowed),
        });
    }
}

fn blank_actions() -> [Action; 7] {
    [
        Action::Event(EventEntry::default()),
        Action::Set(Set::default()),
        Action::Near(Near::default()),
        Action::Expect(Expect::default()),
        Action::Tag(TagEntry::default()),
        Action::Leave(LeaveEntry::default()),
        Action::Skip(SkipEntry::default()),
    ]
}

impl FromRon for Entry {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let action = faults.choose(syntax, "a kind of timeline entry", &blank_actions(), Action::name)?;
        let name = action.name();
        // An entry that lacks a field is kept, so that the others are checked too.
        let (mut entry, mut fields) = (Self::new(0.0, action), Fields::of(syntax, name, faults));
        entry.read_fields(&mut fields);
        fields.finish();
        Some(entry)
    }
}

impl ToRon for Entry {
    fn to_value(&self) -> RonValue {
        let name = self.action.name();
        let blank = blank_actions().into_iter().find(|blank| blank.name() == name).map(|blank| Self::new(0.0, blank));
        RonValue::record(name, self, blank.as_ref().expect("every action has a blank"))
    }
}

impl FromRon for Given {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        match syntax.form {
            Form::Number(_) => f64::read(syntax, faults).map(Self::Number),
            Form::Group(_) => Vec::read(syntax, faults).map(Self::Subjects),
            _ => String::read(syntax, faults).map(|name| Self::Subjects(vec![name])),
        }
    }
}

impl ToRon for Given {
    fn to_value(&self) -> RonValue {
        match self {
            Self::Number(number) => number.to_value(),
            Self::Subjects(names) if names.len() == 1 => names[0].to_value(),
            Self::Subjects(names) => names.to_value(),
        }
    }
}
