//! How each kind of node is read and written.

use crate::{diagnostic::short, format::schema::*, graph::*};

record!(Node { flatten: body; optional: description, locked, was, meta });
variants!(Body { Trait, Signal, Stimulus, Sentiment, Emotion, Mood, Drive, Memory, Formula, Fuzzy, Label, Choice });

record!(Level { optional: value, range });
record!(Dynamic { optional: rest, range, decay, hold, pace, merge });
record!(Formula { optional: is, over, total, range });
word!(FormulaTotal, "a kind of total");

record!(Stimulus { optional: when, among, details, requires });
record!(Condition { required: that; optional: reason });
unnamed!(Condition, "a condition");

record!(Sentiment { optional: range, decay, hold, pace, over, per, capacity, merge });
word!(Over, "a choice of subjects");
word!(Per, "a way to keep feelings");

record!(Memory { optional: range, total, hold, fade, fade_steps, stack, repeat_scale, every, pace });
word!(Total, "a kind of total");

record!(Fuzzy { required: inputs, sets, rules; optional: range, by });
record!(FuzzyRule { required: when, then });
unnamed!(FuzzyRule, "a rule");
word!(Defuzzify, "a way to defuzzify");

record!(Label { required: by; optional: hysteresis, dwell, states });
variants!(Rule { Bands, Grid, Nearest, Signs, Strongest });
record!(Bands { required: of, from });
record!(Grid { required: x, y, rows });
record!(Nearest { required: of, points });
record!(Signs { required: of, names });
record!(Strongest { required: of, otherwise });
record!(Contender { required: node, from });
unnamed!(Contender, "a contender");
record!(StateStyle { optional: color, meta, lines });
unnamed!(StateStyle, "a state");

record!(Choice { required: options; optional: by, otherwise, every, commitment, randomness, yields_to, states });
record!(ChoiceOption {
    required: score;
    optional: among, recall, retell, perform, with, witnessed, lasts, cooldown, max_in_a_row, exclusive
});
unnamed!(ChoiceOption, "an option");

impl FromRon for Node {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let kind = faults.choose(syntax, "a kind of node", NodeKind::ALL, |kind| kind.name())?;
        read_record(Self::new(kind), syntax, kind.name(), faults)
    }
}

impl ToRon for Node {
    fn to_value(&self) -> RonValue {
        RonValue::record(self.kind().name(), self, &Self::new(self.kind()))
    }
}

impl FromRon for Rule {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let blank = faults.choose(syntax, "a rule for a Label", &Self::one_of_each(), Self::name)?;
        let name = blank.name();
        read_record(blank, syntax, name, faults)
    }
}

impl ToRon for Rule {
    fn to_value(&self) -> RonValue {
        // Every field of a rule is required, so it needs no defaults.
        RonValue::record(self.name(), self, self)
    }
}

impl FromRon for Range {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        FromRon::read(syntax, faults).map(|(low, high)| Self::new(low, high))
    }
}

impl ToRon for Range {
    fn to_value(&self) -> RonValue {
        (self.low, self.high).to_value()
    }
}

impl FromRon for Decay {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        if let Form::Number(number) = syntax.form {
            let help = format!("write HalfLife({0}) for seconds, or Linear({0}) for units a second", short(number));
            return faults.expected(syntax, "a kind of decay", help);
        }
        match faults.choose(syntax, "a kind of decay", &["HalfLife", "Linear", "Never"], |name| name)? {
            "HalfLife" => faults.numbers(syntax, "HalfLife(10)").map(|[seconds]| Self::HalfLife(seconds)),
            "Linear" => faults.numbers(syntax, "Linear(0.1)").map(|[rate]| Self::Linear(rate)),
            _ if syntax.group().is_some_and(|group| !group.items.is_empty()) => {
                faults.expected(syntax, "Never", "Never takes no number")
            }
            _ => Some(Self::Never),
        }
    }
}

impl ToRon for Decay {
    fn to_value(&self) -> RonValue {
        match *self {
            Self::HalfLife(seconds) => RonValue::tuple("HalfLife", &[seconds]),
            Self::Linear(rate) => RonValue::tuple("Linear", &[rate]),
            Self::Never => RonValue::Word("Never"),
        }
    }
}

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

impl FromRon for [u8; 3] {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let text = String::read(syntax, faults)?;
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
        let digits: Option<String> = digits.and_then(|digits| match digits.len() {
            3 => Some(digits.chars().flat_map(|digit| [digit, digit]).collect()),
            6 => Some(digits.to_owned()),
            _ => None,
        });
        match digits.and_then(|digits| u32::from_str_radix(&digits, 16).ok()).map(u32::to_be_bytes) {
            Some([_, red, green, blue]) => Some([red, green, blue]),
            None => faults.expected(syntax, "a colour", "write it like \"#d04030\""),
        }
    }
}

impl ToRon for [u8; 3] {
    fn to_value(&self) -> RonValue {
        let [red, green, blue] = self;
        RonValue::Text(format!("#{red:02x}{green:02x}{blue:02x}"))
    }
}

impl FromRon for Among {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        // After a fault it assumes a subject, so that the option's score is not also reported for reading one.
        Some(read_among(syntax, faults).unwrap_or(Self::Near))
    }
}

impl ToRon for Among {
    fn to_value(&self) -> RonValue {
        self.node().map_or(RonValue::Word(self.name()), |node| RonValue::tuple(self.name(), &[node.to_owned()]))
    }
}

fn read_among(syntax: &mut Syntax, faults: &mut Faults) -> Option<Among> {
    let mut among = faults.choose(syntax, "a set of subjects", &Among::one_of_each(), Among::name)?;
    read_name(among.name(), among.node_mut(), syntax, faults).map(|()| among)
}

/// Reads what follows a word: one name in brackets if it has a `place` for one, and otherwise nothing.
fn read_name(word: &str, place: Option<&mut String>, syntax: &mut Syntax, faults: &mut Faults) -> Option<()> {
    match (place, &mut syntax.form) {
        (Some(name), Form::Group(group)) if group.items.len() == 1 => {
            String::read(&mut group.items[0].value, faults).map(|read| *name = read)
        }
        (Some(_), _) => faults.expected(syntax, "one name", format!("write it like {word}(\"Name\")")),
        (None, Form::Group(_)) => faults.expected(syntax, "a bare word", format!("write {word} with no brackets")),
        (None, _) => Some(()),
    }
}

impl FromRon for FormulaOver {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let mut over = faults.choose(syntax, "a set of subjects", &Self::one_of_each(), Self::name)?;
        let word = over.name();
        let place = match &mut over {
            Self::Near => None,
            Self::Known(name) | Self::Remembered(name) | Self::Listed(name) => Some(name),
        };
        read_name(word, place, syntax, faults).map(|()| over)
    }
}

impl ToRon for FormulaOver {
    fn to_value(&self) -> RonValue {
        let name = self.node().or(self.detail());
        name.map_or(RonValue::Word(self.name()), |name| RonValue::tuple(self.name(), &[name.to_owned()]))
    }
}

impl FromRon for Picking {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        match (faults.choose(syntax, "a way to pick", &["Best", "Lottery"], |name| name)?, &mut syntax.form) {
            ("Lottery", Form::Group(group)) if group.items.len() == 1 => {
                u32::read(&mut group.items[0].value, faults).map(Self::Lottery)
            }
            ("Lottery", _) => faults.expected(syntax, "one number", "say how many bids to draw from, as in Lottery(3)"),
            (word, _) => read_name(word, None, syntax, faults).map(|()| Self::Best),
        }
    }
}

impl ToRon for Picking {
    fn to_value(&self) -> RonValue {
        match *self {
            Self::Best => RonValue::Word("Best"),
            Self::Lottery(bids) => RonValue::tuple("Lottery", &[bids]),
        }
    }
}
