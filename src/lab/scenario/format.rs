//! How a scenario is spelled.

use super::*;
use crate::{
    Diagnostics, FileKind, Source,
    format::{
        read::{
            Document, ParsedFile,
            from_ron::{Faults, Fields, FromRon, ReadFields, record, unnamed},
        },
        syntax::{Form, Syntax},
        write::{
            self,
            to_ron::{RonItem, RonValue, ToRon, WriteFields},
        },
    },
};

impl Scenario {
    /// Reads a scenario's text. It is checked against its graph when it becomes a [`Scene`](crate::lab::Scene).
    pub fn read(source: &Source) -> Result<Self, Diagnostics> {
        ParsedFile::new(source)?.into_result()
    }

    /// The text of a new file, with defaults left out.
    pub fn to_ron(&self) -> String {
        write::to_ron(self)
    }

    /// The file that it was read from, changed only where it must be to mean this scenario.
    ///
    /// Comments, spacing, encoding and line ends are kept. If `original` cannot be read, the text is all new.
    pub fn write_over(&self, original: &Source) -> Source {
        write::write_over(self, original)
    }
}

impl Document for Scenario {
    const KIND: FileKind = FileKind::Scenario;

    fn blank() -> Self {
        Self::new("")
    }

    fn read(fields: &mut Fields) -> Self {
        // A duration that cannot be read must not make every entry a fault too.
        let mut scenario = Self { duration: f64::NAN, ..Self::new("") };
        fields.optional("name", &mut scenario.name);
        fields.optional("description", &mut scenario.description);
        fields.require("graph", &mut scenario.graph);
        fields.optional("tick", &mut scenario.tick);
        fields.require("duration", &mut scenario.duration);
        fields.optional("seed", &mut scenario.seed);
        fields.require("cast", &mut scenario.cast);
        fields.optional("things", &mut scenario.things);
        fields.optional("timeline", &mut scenario.timeline);
        scenario
    }
}

impl WriteFields for Scenario {
    fn write_fields(&self, fields: &mut Vec<RonItem>) {
        fields.extend([
            RonItem::optional("name", &self.name),
            RonItem::optional("description", &self.description),
            RonItem::required("graph", &self.graph),
            RonItem::optional("tick", &self.tick),
            RonItem::required("duration", &self.duration),
            RonItem::optional("seed", &self.seed),
            RonItem::required("cast", &self.cast),
            RonItem::optional("things", &self.things),
            RonItem::optional("timeline", &self.timeline),
        ]);
    }
}

record!(Thing { ; tags });
record!(EventEntry { stimulus; actor, target, witnesses, intensity, details });
record!(Set { who, node, value; });
record!(Near { who, subject, nearness; });
unnamed!(Thing, "a thing");
unnamed!(CastMember, "a character");

impl ReadFields for CastMember {
    fn read_fields(&mut self, fields: &mut Fields) {
        fields.optional("archetype", &mut self.archetype);
        self.profile.read_fields(fields);
    }
}

impl WriteFields for CastMember {
    fn write_fields(&self, fields: &mut Vec<RonItem>) {
        fields.push(RonItem::optional("archetype", &self.archetype));
        self.profile.write_fields(fields);
    }
}

impl ReadFields for Expect {
    fn read_fields(&mut self, fields: &mut Fields) {
        fields.optional("until", &mut self.until);
        fields.require("who", &mut self.who);
        fields.require("node", &mut self.node);
        fields.optional("toward", &mut self.toward);
        let claim = match fields.one_of(["between", "is", "allowed"]) {
            "is" => fields.required("is").map(Claim::Is),
            "allowed" => fields.required("allowed").map(Claim::Allowed),
            _ => fields.required("between").map(|(low, high)| Claim::Between(low, high)),
        };
        self.claim = claim.unwrap_or(Claim::Between(f64::NAN, f64::NAN));
    }
}

impl WriteFields for Expect {
    fn write_fields(&self, fields: &mut Vec<RonItem>) {
        fields.extend([
            RonItem::optional("until", &self.until),
            RonItem::required("who", &self.who),
            RonItem::required("node", &self.node),
            RonItem::optional("toward", &self.toward),
        ]);
        fields.push(match &self.claim {
            Claim::Between(low, high) => RonItem::required("between", &(*low, *high)),
            Claim::Is(state) => RonItem::required("is", state),
            Claim::Allowed(allowed) => RonItem::required("allowed", allowed),
        });
    }
}

impl ReadFields for Entry {
    fn read_fields(&mut self, fields: &mut Fields) {
        fields.require("at", &mut self.at);
        match &mut self.action {
            Action::Event(action) => action.read_fields(fields),
            Action::Set(action) => action.read_fields(fields),
            Action::Near(action) => action.read_fields(fields),
            Action::Expect(action) => action.read_fields(fields),
        }
    }
}

fn blank_actions() -> [Action; 4] {
    [
        Action::Event(EventEntry::default()),
        Action::Set(Set::default()),
        Action::Near(Near::default()),
        Action::Expect(Expect::default()),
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

impl WriteFields for Entry {
    fn write_fields(&self, fields: &mut Vec<RonItem>) {
        fields.push(RonItem::required("at", &self.at));
        match &self.action {
            Action::Event(action) => action.write_fields(fields),
            Action::Set(action) => action.write_fields(fields),
            Action::Near(action) => action.write_fields(fields),
            Action::Expect(action) => action.write_fields(fields),
        }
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
