//! How details, merge rules, memories, fuzzy rules and includes are spelled.

use crate::{
    format::{
        read::from_ron::{Faults, FromRon, record, unnamed},
        syntax::{Form, Syntax},
        write::to_ron::{RonValue, ToRon},
    },
    graph::{Defuzzify, Detail, Fuzzy, FuzzyRule, FuzzySet, Include, Memory, Merge, Over, Per, Total},
};

record!(Memory { ; range, total, hold, fade, fade_steps, stack, repeat_scale, every });
record!(Fuzzy { inputs, sets, rules; range, by });
record!(FuzzyRule { when, then; });
record!(Include { file; prefix });
unnamed!(FuzzyRule, "a rule");
unnamed!(Include, "an include");

/// Spells an enum without fields by its `ALL` and its `name`.
macro_rules! word {
    ($type:ty, $what:literal) => {
        impl FromRon for $type {
            fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
                if syntax.group().is_some() {
                    return faults.expected(syntax, $what, "write the word alone, with no brackets");
                }
                faults.choose(syntax, $what, Self::ALL, |word| word.name())
            }
        }

        impl ToRon for $type {
            fn to_value(&self) -> RonValue {
                RonValue::Word(self.name())
            }
        }
    };
}

word!(Total, "a kind of total");
word!(Defuzzify, "a way to defuzzify");
word!(Over, "a choice of subjects");
word!(Per, "a way to keep feelings");

impl FromRon for Detail {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        match faults.choose(syntax, "a kind of detail", &["Subject", "Subjects", "Number"], |name| name)? {
            "Number" if syntax.group().is_some() => {
                faults.numbers(syntax, "Number(1)").map(|[usual]| Self::Number(Some(usual)))
            }
            "Number" => Some(Self::Number(None)),
            _ if syntax.group().is_some() => faults.expected(syntax, "a bare word", "only a Number has a default"),
            "Subject" => Some(Self::Subject),
            _ => Some(Self::Subjects),
        }
    }
}

impl ToRon for Detail {
    fn to_value(&self) -> RonValue {
        match *self {
            Self::Subject => RonValue::Word("Subject"),
            Self::Subjects => RonValue::Word("Subjects"),
            Self::Number(None) => RonValue::Word("Number"),
            Self::Number(Some(usual)) => RonValue::tuple("Number", &[usual]),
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

impl FromRon for FuzzySet {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        const EXAMPLE: &str = "(0, 0.5, 1) for a triangle, or (0, 0.4, 0.6, 1) for a trapezoid";
        match syntax.group().map(|group| group.items.len()) {
            Some(4) => faults.numbers(syntax, EXAMPLE).map(Self),
            _ => faults.numbers(syntax, EXAMPLE).map(|[start, top, end]| Self([start, top, top, end])),
        }
    }
}

impl ToRon for FuzzySet {
    fn to_value(&self) -> RonValue {
        let [start, top, top_end, end] = self.0;
        if top == top_end { RonValue::tuple("", &[start, top, end]) } else { RonValue::tuple("", &self.0) }
    }
}
