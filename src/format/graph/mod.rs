//! How a graph is spelled.

mod choice;
mod events;
mod layout;

use super::{
    FileKind, Source,
    read::{
        Document, Reading,
        from_ron::{Codec, Faults, Fields, Record, read_record, record, unnamed},
    },
    syntax::{Form, Syntax},
    write::{
        self,
        to_ron::{Part, Sort, Spell, SpellFields, Spelled},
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
        Reading::new(source)?.whole()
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
        let mut edges: Vec<Joined> = Vec::new();
        fields.optional("edges", &mut edges);
        fields.optional("archetypes", &mut graph.archetypes);
        fields.optional("layout", &mut graph.layout);
        // Without nodes every edge would be one more fault.
        let Some(Nodes(nodes)) = nodes else { return Self::new() };
        for (name, node) in nodes.into_entries() {
            graph.declare(&name, node);
        }
        for Joined { from, to, edge } in edges {
            graph.add_edge(&from, &to, edge);
        }
        graph
    }
}

/// They are counted before they are built, since a node takes far more room than its text.
struct Nodes(Table<Node>);

impl Codec for Nodes {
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

impl SpellFields for Graph {
    fn spell_fields(&self, fields: &mut Vec<Part>) {
        let nodes = Spelled::collection(Sort::Table, self.nodes().map(|(name, node)| Part::entry(name, node)));
        let edges = Spelled::collection(Sort::List, self.edges().map(|link| Part::required("", &link)));
        fields.extend([
            Part::optional("name", &self.name),
            Part::optional("description", &self.description),
            Part::optional("includes", &self.includes),
            Part { key: "nodes".into(), value: nodes, left_out: false },
            Part { key: "edges".into(), value: edges, left_out: true },
            Part::optional("archetypes", &self.archetypes),
            Part::optional("layout", &self.layout),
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

impl Record for Archetype {
    fn read_fields(&mut self, fields: &mut Fields) {
        self.profile.read_fields(fields);
        fields.optional("spread", &mut self.spread);
    }
}

impl SpellFields for Archetype {
    fn spell_fields(&self, fields: &mut Vec<Part>) {
        self.profile.spell_fields(fields);
        fields.push(Part::optional("spread", &self.spread));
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

impl Codec for Node {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        let kind = faults.choose(syntax, "a kind of node", NodeKind::ALL, |kind| kind.name())?;
        read_record(Self::new(kind), syntax, kind.name(), faults)
    }
}

impl SpellFields for Node {
    fn spell_fields(&self, fields: &mut Vec<Part>) {
        match &self.body {
            Body::Trait(body) | Body::Signal(body) => body.spell_fields(fields),
            Body::Emotion(body) | Body::Mood(body) | Body::Drive(body) => body.spell_fields(fields),
            Body::Stimulus(body) => body.spell_fields(fields),
            Body::Sentiment(body) => body.spell_fields(fields),
            Body::Formula(body) => body.spell_fields(fields),
            Body::Memory(body) => body.spell_fields(fields),
            Body::Fuzzy(body) => body.spell_fields(fields),
            Body::Label(body) => body.spell_fields(fields),
            Body::Choice(body) => body.spell_fields(fields),
        }
        fields.push(Part::optional("locked", &self.locked));
        fields.push(Part::optional("was", &self.was));
        fields.push(Part::optional("meta", &self.meta));
    }
}

impl Spell for Node {
    fn spell(&self) -> Spelled {
        Spelled::record(self.kind().name(), self, &Self::new(self.kind()))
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
        let blank = faults.choose(syntax, "a rule for a Label", &Self::one_of_each(), Self::name)?;
        let name = blank.name();
        read_record(blank, syntax, name, faults)
    }
}

impl SpellFields for Rule {
    fn spell_fields(&self, fields: &mut Vec<Part>) {
        match self {
            Self::Bands(rule) => rule.spell_fields(fields),
            Self::Grid(rule) => rule.spell_fields(fields),
            Self::Nearest(rule) => rule.spell_fields(fields),
            Self::Signs(rule) => rule.spell_fields(fields),
            Self::Strongest(rule) => rule.spell_fields(fields),
        }
    }
}

impl Spell for Rule {
    fn spell(&self) -> Spelled {
        // Every field of a rule is required, so it needs no defaults.
        Spelled::record(self.name(), self, self)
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

impl SpellFields for Link<'_> {
    fn spell_fields(&self, fields: &mut Vec<Part>) {
        fields.extend([
            Part::required("from", self.from),
            Part::required("to", self.to),
            Part::required("weight", &self.edge.weight),
            Part::optional("on", &self.edge.on),
            Part::optional("about", &self.edge.about),
            Part::optional("merge", &self.edge.merge),
            Part::optional("curve", &self.edge.curve),
            Part::optional("above", &self.edge.above),
            Part::optional("locked", &self.edge.locked),
            Part::optional("bounds", &self.edge.bounds),
        ]);
    }
}

impl Spell for Link<'_> {
    fn spell(&self) -> Spelled {
        Spelled::record(self.edge.kind.name(), self, &Link { edge: &Edge::new(self.edge.kind, 0.0), ..*self })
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

impl Spell for Role {
    fn spell(&self) -> Spelled {
        Spelled::Word(self.name())
    }
}

impl Codec for Range {
    fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
        Codec::read(syntax, faults).map(|(low, high)| Self::new(low, high))
    }
}

impl Spell for Range {
    fn spell(&self) -> Spelled {
        (self.low, self.high).spell()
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

impl Spell for Decay {
    fn spell(&self) -> Spelled {
        match *self {
            Self::HalfLife(seconds) => Spelled::tuple("HalfLife", &[seconds]),
            Self::Linear(rate) => Spelled::tuple("Linear", &[rate]),
            Self::Never => Spelled::Word("Never"),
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

impl Spell for Curve {
    fn spell(&self) -> Spelled {
        match self {
            Self::Threshold(level) => Spelled::tuple("Threshold", &[*level]),
            Self::Power(power) => Spelled::tuple("Power", &[*power]),
            Self::SCurve(start, end) => Spelled::tuple("SCurve", &[*start, *end]),
            Self::Points(points) => Spelled::tuple("Points", std::slice::from_ref(points)),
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

impl Spell for [u8; 3] {
    fn spell(&self) -> Spelled {
        let [red, green, blue] = self;
        Spelled::Text(format!("#{red:02x}{green:02x}{blue:02x}"))
    }
}
