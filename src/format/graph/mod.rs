//! How a graph's file is read and written: its root, its includes and its archetypes.

mod edge;
mod layout;
mod node;

use super::schema::*;
use crate::{Diagnostics, FileKind, Source, graph::*, limits};
use edge::EdgeWithEnds;

record!(Include { required: file; optional: prefix });
record!(Archetype { flatten: profile; optional: spread });
record!(Profile { optional: values, sentiments, tags });
unnamed!(Include, "an include");
unnamed!(Archetype, "an archetype");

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
        fields.optional("named", &mut graph.named);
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

impl WriteFields for Graph {
    fn write_fields(&self, fields: &mut Vec<RonItem>) {
        let nodes = RonValue::collection(GroupKind::Table, self.nodes().map(|(name, node)| RonItem::entry(name, node)));
        let edges = RonValue::collection(GroupKind::List, self.edges().map(|link| RonItem::required("", &link)));
        fields.extend([
            RonItem::optional("name", &self.name),
            RonItem::optional("description", &self.description),
            RonItem::optional("includes", &self.includes),
            RonItem::optional("named", &self.named),
            RonItem { key: "nodes".into(), value: nodes, left_out: false },
            RonItem { key: "edges".into(), value: edges, left_out: true },
            RonItem::optional("archetypes", &self.archetypes),
            RonItem::optional("layout", &self.layout),
        ]);
    }
}

/// A graph's nodes. They are counted before they are built, since a node takes far more memory than its text.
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
