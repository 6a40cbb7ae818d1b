//! How a background is read and written.

use super::*;
use crate::format::{schema::*, syntax::Bracket};

record!(Background { optional: rooms, events });
unnamed!(Background, "the background");
record!(Rooms { required: size, every; optional: nearness, things });
unnamed!(Rooms, "`rooms`");
record!(RandomEvent { required: stimulus, every; optional: actor, witnesses, intensity, details });
unnamed!(RandomEvent, "a random event");

impl FromRon for RandomNumber {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        match &syntax.form {
            // A list could as well mean one number or the other.
            Form::Group(group) if group.bracket == Bracket::Square => {
                faults.expected(syntax, "a number or a range", "write a range in round brackets, like (0.2, 1)")
            }
            Form::Group(_) | Form::Range(..) => FromRon::read(syntax, faults).map(|(low, high)| Self { low, high }),
            _ => f64::read(syntax, faults).map(Self::exactly),
        }
    }
}

impl ToRon for RandomNumber {
    fn to_value(&self) -> RonValue {
        if self.low == self.high { self.low.to_value() } else { (self.low, self.high).to_value() }
    }
}

impl FromRon for RandomDetail {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let is_number = |form: &Form| matches!(form, Form::Number(_) | Form::Range(..));
        match &syntax.form {
            Form::Group(group) if !group.items.iter().any(|item| is_number(&item.value.form)) => {
                Vec::read(syntax, faults).map(Self::OneOf)
            }
            Form::Group(_) | Form::Number(_) | Form::Range(..) => RandomNumber::read(syntax, faults).map(Self::Number),
            _ => String::read(syntax, faults).map(|name| Self::OneOf(vec![name])),
        }
    }
}

impl ToRon for RandomDetail {
    fn to_value(&self) -> RonValue {
        match self {
            Self::Number(number) => number.to_value(),
            Self::OneOf(names) if names.len() == 1 => names[0].to_value(),
            Self::OneOf(names) => names.to_value(),
        }
    }
}
