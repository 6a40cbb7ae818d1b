//! How a graph is spelled.

use super::{
    FileKind, Source,
    codec::{Codec, Faults, Fields, Record, read_record, record, unnamed},
    reading::{Document, Reading},
    syntax::{Form, Syntax},
};
use crate::{
    diagnostic::{Diagnostics, short},
    graph::*,
};

impl Graph {
    /// Reads a graph's text. Faults of meaning, such as an edge to nowhere, are found when compiling.
    pub fn read(source: &Source) -> Result<Self, Diagnostics> {
        Reading::new(source)?.whole()
    }
}

impl Document for Graph {
    const KIND: FileKind = FileKind::Graph;

    fn read(fields: &mut Fields) -> Self {
        let mut graph = Self::new();
        fields.optional("name", &mut graph.name);
        fields.optional("about", &mut graph.about);
        let nodes: Option<Table<Node>> = fields.required("nodes");
        let mut edges: Vec<Joined> = Vec::new();
        fields.optional("edges", &mut edges);
        fields.optional("archetypes", &mut graph.archetypes);
        fields.optional("layout", &mut graph.layout);
        // Without nodes every edge would be one more fault.
        let Some(nodes) = nodes else { return Self::new() };
        for (name, node) in nodes.iter() {
            graph.declare(name, node.clone());
        }
        for Joined { from, to, edge } in edges {
            graph.add_edge(&from, &to, edge);
        }
        graph
    }
}

record!(Level { ; value, range });
record!(Dynamic { ; rest, range, decay });
record!(Sentiment { ; range, decay });
record!(Stimulus { ; requires });
record!(Condition { that; reason });
record!(Formula { is; range });
record!(Label { by; hysteresis, dwell, states });
record!(StateStyle { ; color, meta });
record!(Bands { of, from; });
record!(Grid { x, y, rows; });
record!(Nearest { of, points; });
record!(Signs { of, names; });
record!(Strongest { of, otherwise; });
record!(Contender { node, from; });
record!(Profile { ; values, sentiments, tags });
unnamed!(Condition, "a condition");
unnamed!(StateStyle, "a state");
unnamed!(Contender, "a contender");
unnamed!(Archetype, "an archetype");

impl Record for Archetype {
    fn read_fields(&mut self, fields: &mut Fields) {
        self.profile.read_fields(fields);
        fields.optional("spread", &mut self.spread);
    }
}

impl Record for Node {
    fn read_fields(&mut self, fields: &mut Fields) {
        match &mut self.body {
            Body::Trait(body) | Body::Signal(body) => body.read_fields(fields),
            Body::Emotion(body) | Body::Mood(body) | Body::Drive(body) => body.read_fields(fields),
            Body::Stimulus(body) => body.read_fields(fields),
            Body::Sentiment(body) => body.read_fields(fields),
            Body::Formula(body) => body.read_fields(fields),
            Body::Label(body) => body.read_fields(fields),
        }
        fields.optional("meta", &mut self.meta);
    }
}

impl Codec for Node {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let kind = faults.choose(syntax, "a kind of node", NodeKind::ALL, |kind| kind.name())?;
        read_record(Self::new(kind), syntax, kind.name(), faults)
    }
}

impl Record for Rule {
    fn read_fields(&mut self, fields: &mut Fields) {
        match self {
            Self::Bands(rule) => rule.read_fields(fields),
            Self::Grid(rule) => rule.read_fields(fields),
            Self::Nearest(rule) => rule.read_fields(fields),
            Self::Signs(rule) => rule.read_fields(fields),
            Self::Strongest(rule) => rule.read_fields(fields),
        }
    }
}

impl Codec for Rule {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let blank = faults.choose(syntax, "a rule for a Label", &Self::blanks(), Self::name)?;
        let name = blank.name();
        read_record(blank, syntax, name, faults)
    }
}

/// An edge with the names of its ends.
struct Joined {
    from: String,
    to: String,
    edge: Edge,
}

impl Codec for Joined {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let kind = faults.choose(syntax, "a kind of edge", EdgeKind::ALL, |kind| kind.name())?;
        let mut edge = Edge::new(kind, kind.neutral_weight());
        let mut fields = Fields::of(syntax, kind.name(), faults);
        let (from, to) = (fields.required("from"), fields.required("to"));
        fields.require("weight", &mut edge.weight);
        fields.optional("on", &mut edge.on);
        fields.optional("curve", &mut edge.curve);
        fields.optional("above", &mut edge.above);
        fields.finish();
        // An edge with a bad weight is kept, so that its ends are checked too.
        Some(Self { from: from?, to: to?, edge })
    }
}

impl Codec for Role {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        if syntax.group().is_some() {
            return faults.expected(syntax, "a part in an event", "write Target, Actor or Witness, with no brackets");
        }
        faults.choose(syntax, "a part in an event", Self::ALL, |role| role.name())
    }
}

impl Codec for Range {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        Codec::read(syntax, faults).map(|(low, high)| Self::new(low, high))
    }
}

impl Codec for Decay {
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

impl Codec for Curve {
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

impl Codec for [u8; 3] {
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
