//! How a graph is spelled.

mod choice;
mod events;
mod layout;

use super::{
    FileKind, Source,
    read::{
        Document, ParsedFile,
        from_ron::{Faults, Fields, FromRon, ReadFields, read_record, record, unnamed},
    },
    syntax::{Form, Syntax},
    write::{
        self,
        to_ron::{GroupKind, RonItem, RonValue, ToRon, WriteFields},
    },
};
use crate::{
    diagnostic::{Diagnostics, short},
    graph::*,
    limits,
};

impl Graph {
    /// Reads a graph's text. Faults of meaning, such as an edge to nowhere, are found when compiling.
    /// Its includes are named, but not [loaded](Self::load_includes).
    pub fn read(source: &Source) -> Result<Self, Diagnostics> {
        ParsedFile::new(source)?.into_result()
    }

    /// The text of a new file, with defaults left out.
    pub fn to_ron(&self) -> String {
        write::to_ron(&self.without_included())
    }

    /// The file that it was read from, changed only where it must be to mean this graph.
    ///
    /// Comments, spacing, encoding and line ends are kept. If `original` cannot be read, the text is all new.
    pub fn write_over(&self, original: &Source) -> Source {
        write::write_over(&self.without_included(), original)
    }
}

impl Document for Graph {
    const KIND: FileKind = FileKind::Graph;

    fn blank() -> Self {
        Self::new()
    }

    fn read(fields: &mut Fields) -> Self {
        let mut graph = Self::new();
        fields.optional("name", &mut graph.name);
        fields.optional("description", &mut graph.description);
        fields.optional("includes", &mut graph.includes);
        let nodes = fields.required("nodes");
        let mut edges: Vec<EdgeWithEnds> = Vec::new();
        fields.optional("edges", &mut edges);
        fields.optional("archetypes", &mut graph.archetypes);
        fields.optional("layout", &mut graph.layout);
        // Without nodes every edge would be one more fault.
        let Some(Nodes(nodes)) = nodes else { return Self::new() };
        for (name, node) in nodes.into_entries() {
            graph.declare(&name, node);
        }
        for EdgeWithEnds { from, to, edge } in edges {
            graph.add_edge(&from, &to, edge);
        }
        graph
    }
}

/// They are counted before they are built, since a node takes far more room than its text.
struct Nodes(Table<Node>);

impl FromRon for Nodes {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        if syntax.group().is_some_and(|group| group.items.len() > limits::NODES) {
            let message = format!("this graph has more than {} nodes", limits::NODES);
            faults.at(syntax.head(), message, "split it into several minds");
            faults.report.close();
            return None;
        }
        Table::read(syntax, faults).map(Self)
    }
}

impl WriteFields for Graph {
    fn write_fields(&self, fields: &mut Vec<RonItem>) {
        let nodes = RonValue::collection(GroupKind::Table, self.nodes().map(|(name, node)| RonItem::entry(name, node)));
        let edges = RonValue::collection(GroupKind::List, self.edges().map(|link| RonItem::required("", &link)));
        fields.extend([
            RonItem::optional("name", &self.name),
            RonItem::optional("description", &self.description),
            RonItem::optional("includes", &self.includes),
            RonItem { key: "nodes".into(), value: nodes, left_out: false },
            RonItem { key: "edges".into(), value: edges, left_out: true },
            RonItem::optional("archetypes", &self.archetypes),
            RonItem::optional("layout", &self.layout),
        ]);
    }
}

record!(Level { ; value, range });
record!(Dynamic { ; rest, range, decay, hold, pace, merge });
record!(Sentiment { ; range, decay, hold, over, per, capacity, merge });
record!(Stimulus { ; details, requires });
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

impl ReadFields for Archetype {
    fn read_fields(&mut self, fields: &mut Fields) {
        self.profile.read_fields(fields);
        fields.optional("spread", &mut self.spread);
    }
}

impl WriteFields for Archetype {
    fn write_fields(&self, fields: &mut Vec<RonItem>) {
        self.profile.write_fields(fields);
        fields.push(RonItem::optional("spread", &self.spread));
    }
}

impl ReadFields for Node {
    fn read_fields(&mut self, fields: &mut Fields) {
        match &mut self.body {
            Body::Trait(body) | Body::Signal(body) => body.read_fields(fields),
            Body::Emotion(body) | Body::Mood(body) | Body::Drive(body) => body.read_fields(fields),
            Body::Stimulus(body) => body.read_fields(fields),
            Body::Sentiment(body) => body.read_fields(fields),
            Body::Formula(body) => body.read_fields(fields),
            Body::Memory(body) => body.read_fields(fields),
            Body::Fuzzy(body) => body.read_fields(fields),
            Body::Label(body) => body.read_fields(fields),
            Body::Choice(body) => body.read_fields(fields),
        }
        fields.optional("locked", &mut self.locked);
        fields.optional("was", &mut self.was);
        fields.optional("meta", &mut self.meta);
    }
}

impl FromRon for Node {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let kind = faults.choose(syntax, "a kind of node", NodeKind::ALL, |kind| kind.name())?;
        read_record(Self::new(kind), syntax, kind.name(), faults)
    }
}

impl WriteFields for Node {
    fn write_fields(&self, fields: &mut Vec<RonItem>) {
        match &self.body {
            Body::Trait(body) | Body::Signal(body) => body.write_fields(fields),
            Body::Emotion(body) | Body::Mood(body) | Body::Drive(body) => body.write_fields(fields),
            Body::Stimulus(body) => body.write_fields(fields),
            Body::Sentiment(body) => body.write_fields(fields),
            Body::Formula(body) => body.write_fields(fields),
            Body::Memory(body) => body.write_fields(fields),
            Body::Fuzzy(body) => body.write_fields(fields),
            Body::Label(body) => body.write_fields(fields),
            Body::Choice(body) => body.write_fields(fields),
        }
        fields.push(RonItem::optional("locked", &self.locked));
        fields.push(RonItem::optional("was", &self.was));
        fields.push(RonItem::optional("meta", &self.meta));
    }
}

impl ToRon for Node {
    fn to_value(&self) -> RonValue {
        RonValue::record(self.kind().name(), self, &Self::new(self.kind()))
    }
}

impl ReadFields for Rule {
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

impl FromRon for Rule {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let blank = faults.choose(syntax, "a rule for a Label", &Self::one_of_each(), Self::name)?;
        let name = blank.name();
        read_record(blank, syntax, name, faults)
    }
}

impl WriteFields for Rule {
    fn write_fields(&self, fields: &mut Vec<RonItem>) {
        match self {
            Self::Bands(rule) => rule.write_fields(fields),
            Self::Grid(rule) => rule.write_fields(fields),
            Self::Nearest(rule) => rule.write_fields(fields),
            Self::Signs(rule) => rule.write_fields(fields),
            Self::Strongest(rule) => rule.write_fields(fields),
        }
    }
}

impl ToRon for Rule {
    fn to_value(&self) -> RonValue {
        // Every field of a rule is required, so it needs no defaults.
        RonValue::record(self.name(), self, self)
    }
}

/// An edge with the names of its ends.
struct EdgeWithEnds {
    from: String,
    to: String,
    edge: Edge,
}

impl FromRon for EdgeWithEnds {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let kind = faults.choose(syntax, "a kind of edge", EdgeKind::ALL, |kind| kind.name())?;
        let mut edge = Edge::new(kind, kind.neutral_weight());
        let mut fields = Fields::of(syntax, kind.name(), faults);
        let (from, to) = (fields.required("from"), fields.required("to"));
        fields.require("weight", &mut edge.weight);
        fields.optional("on", &mut edge.on);
        fields.optional("about", &mut edge.about);
        fields.optional("merge", &mut edge.merge);
        fields.optional("curve", &mut edge.curve);
        fields.optional("above", &mut edge.above);
        fields.optional("locked", &mut edge.locked);
        fields.optional("bounds", &mut edge.bounds);
        fields.finish();
        // An edge that lacks a field is kept, so that the others are checked too.
        Some(Self { from: from.unwrap_or_default(), to: to.unwrap_or_default(), edge })
    }
}

impl WriteFields for Link<'_> {
    fn write_fields(&self, fields: &mut Vec<RonItem>) {
        fields.extend([
            RonItem::required("from", self.from),
            RonItem::required("to", self.to),
            RonItem::required("weight", &self.edge.weight),
            RonItem::optional("on", &self.edge.on),
            RonItem::optional("about", &self.edge.about),
            RonItem::optional("merge", &self.edge.merge),
            RonItem::optional("curve", &self.edge.curve),
            RonItem::optional("above", &self.edge.above),
            RonItem::optional("locked", &self.edge.locked),
            RonItem::optional("bounds", &self.edge.bounds),
        ]);
    }
}

impl ToRon for Link<'_> {
    fn to_value(&self) -> RonValue {
        RonValue::record(self.edge.kind.name(), self, &Link { edge: &Edge::new(self.edge.kind, 0.0), ..*self })
    }
}

impl FromRon for Role {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        if syntax.group().is_some() {
            return faults.expected(syntax, "a part in an event", "write Target, Actor or Witness, with no brackets");
        }
        faults.choose(syntax, "a part in an event", Self::ALL, |role| role.name())
    }
}

impl ToRon for Role {
    fn to_value(&self) -> RonValue {
        RonValue::Word(self.name())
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
