//! How a Choice and its options are spelled.

use crate::{
    format::{
        read::from_ron::{Faults, FromRon, record, unnamed},
        syntax::{Form, Syntax},
        write::to_ron::{RonValue, ToRon},
    },
    graph::{Among, Choice, ChoiceOption},
};

record!(Choice { options; otherwise, every, commitment, randomness, yields_to, states });
record!(ChoiceOption { score; among, perform, witnessed, lasts, cooldown, max_in_a_row, exclusive });
unnamed!(ChoiceOption, "an option");

impl FromRon for Among {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        // Whatever was meant has subjects, so the option's score is not faulted for reading them.
        Some(Self::read_exactly(syntax, faults).unwrap_or(Self::Near))
    }
}

impl Among {
    fn read_exactly(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let mut among = faults.choose(syntax, "a set of subjects", &Self::one_of_each(), Self::name)?;
        let example = format!("write it like {}(\"Name\")", among.name());
        match (among.node_mut(), &mut syntax.form) {
            (Some(node), Form::Group(group)) if group.items.len() == 1 => {
                *node = String::read(&mut group.items[0].value, faults)?;
            }
            (Some(_), _) => return faults.expected(syntax, "the name of one node", example),
            (None, Form::Group(_)) => {
                return faults.expected(syntax, "a bare word", "only Known and Picked take brackets");
            }
            (None, _) => {}
        }
        Some(among)
    }
}

impl ToRon for Among {
    fn to_value(&self) -> RonValue {
        self.node().map_or(RonValue::Word(self.name()), |node| RonValue::tuple(self.name(), &[node.to_owned()]))
    }
}
