//! How a scenario is spelled.

use super::scenario::*;
use crate::{
    Diagnostics, FileKind, Source,
    format::{
        codec::{Codec, Faults, Fields, Record, read_record, record, unnamed},
        reading::{Document, Reading},
        syntax::Syntax,
    },
};

impl Scenario {
    /// Reads a scenario's text. It is checked against its graph when it becomes a [`Scene`](super::Scene).
    pub fn read(source: &Source) -> Result<Self, Diagnostics> {
        Reading::new(source)?.whole()
    }
}

impl Document for Scenario {
    const KIND: FileKind = FileKind::Scenario;

    fn read(fields: &mut Fields) -> Self {
        // A duration that cannot be read must not make every entry a fault too.
        let mut scenario = Self { duration: f64::NAN, ..Self::new("") };
        fields.optional("name", &mut scenario.name);
        fields.optional("about", &mut scenario.about);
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

record!(Thing { ; tags });
record!(EventEntry { stimulus; actor, target, witnesses, intensity });
record!(Set { who, node, value; });
record!(Near { who, subject, nearness; });
unnamed!(Thing, "a thing");
unnamed!(CastMember, "a character");

impl Record for CastMember {
    fn read_fields(&mut self, fields: &mut Fields) {
        fields.optional("archetype", &mut self.archetype);
        self.profile.read_fields(fields);
    }
}

impl Record for Expect {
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
        self.claim = claim.unwrap_or_default();
    }
}

impl Record for Entry {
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

impl Codec for Entry {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let blanks = [
            Action::Event(EventEntry::default()),
            Action::Set(Set::default()),
            Action::Near(Near::default()),
            Action::Expect(Expect::default()),
        ];
        let action = faults.choose(syntax, "a kind of timeline entry", &blanks, Action::name)?;
        let name = action.name();
        read_record(Self::new(0.0, action), syntax, name, faults)
    }
}
