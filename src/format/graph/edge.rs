//! How an edge is read and written.

use crate::{format::schema::*, graph::*};

record!(Edge { required: weight; optional: on, about, only, merge, curve, above, locked, bounds; skip: kind, weight_from });
word!(Role, "a part in an event", "write Target, Actor or Witness, with no brackets");

pub(super) struct EdgeWithEnds {
    pub from: String,
    pub to: String,
    pub edge: Edge,
}

impl FromRon for EdgeWithEnds {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let kind = faults.choose(syntax, "a kind of edge", EdgeKind::ALL, |kind| kind.name())?;
        let mut edge = Edge::new(kind, kind.neutral_weight());
        let mut fields = Fields::of(syntax, kind.name(), faults);
        let (from, to) = (fields.required("from"), fields.required("to"));
        edge.read_fields(&mut fields);
        fields.finish();
        // An edge that lacks a field is kept, so that the others are checked too.
        Some(Self { from: from.unwrap_or_default(), to: to.unwrap_or_default(), edge })
    }
}

impl WriteFields for Link<'_> {
    fn write_fields(&self, fields: &mut Vec<RonItem>) {
        fields.extend([RonItem::required("from", self.from), RonItem::required("to", self.to)]);
        self.edge.write_fields(fields);
    }
}

impl ToRon for Link<'_> {
    fn to_value(&self) -> RonValue {
        RonValue::record(self.edge.kind.name(), self, &Link { edge: &Edge::new(self.edge.kind, 0.0), ..*self })
    }
}

impl FromRon for Curve {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        match faults.choose(syntax, "a kind of curve", &["Threshold", "Power", "SCurve", "Points"], |name| name)? {
            "Threshold" => faults.numbers(syntax, "Threshold(0.5)").map(|[level]| Self::Threshold(level)),
            "Power" => faults.numbers(syntax, "Power(2)").map(|[power]| Self::Power(power)),
            "SCurve" => faults.numbers(syntax, "SCurve(0.2, 0.8)").map(|[start, end]| Self::SCurve(start, end)),
            _ => match &mut syntax.form {
                Form::Group(group) if group.items.len() == 1 => {
                    Vec::read(&mut group.items[0].value, faults).map(Self::Points)
                }
                _ => faults.expected(syntax, "one list of points", "write it like Points([(0, 0), (0.5, 1), (1, 0)])"),
            },
        }
    }
}

impl ToRon for Curve {
    fn to_value(&self) -> RonValue {
        match self {
            Self::Threshold(level) => RonValue::tuple("Threshold", &[*level]),
            Self::Power(power) => RonValue::tuple("Power", &[*power]),
            Self::SCurve(start, end) => RonValue::tuple("SCurve", &[*start, *end]),
            Self::Points(points) => RonValue::tuple("Points", std::slice::from_ref(points)),
        }
    }
}

impl FromRon for Merge {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        match (faults.choose(syntax, "a merge rule", &Self::one_of_each(), Self::name)?, &mut syntax.form) {
            (Self::Formula(_), Form::Group(group)) if group.items.len() == 1 => {
                String::read(&mut group.items[0].value, faults).map(Self::Formula)
            }
            (Self::Formula(_), _) => faults.expected(syntax, "one formula", "write it like Formula(\"old + new / 2\")"),
            (_, Form::Group(_)) => faults.expected(syntax, "a bare word", "only Formula takes brackets"),
            (rule, _) => Some(rule),
        }
    }
}

impl ToRon for Merge {
    fn to_value(&self) -> RonValue {
        match self {
            Self::Formula(text) => RonValue::tuple("Formula", std::slice::from_ref(text)),
            rule => RonValue::Word(rule.name()),
        }
    }
}
