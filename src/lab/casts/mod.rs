//! A cast as a table, with a row for each character or thing, for spreadsheets.
//!
//! ```
//! use affectgraph::{Cast, Program, Source, lab::casts};
//!
//! let program = Program::load("graphs/mind_module/mind.ron")?;
//! let sheet = Source::new("people.csv", "Name;Tags;cheerfulness\nAnn;baker;0,9\n");
//! let import = casts::read(&Cast::default(), program.graph(), &sheet)?;
//! assert_eq!(import.changes[0].to_string(), r#"add "Ann": Tags baker; Cheerfulness 0.9"#);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod headings;
mod import;

#[doc(hidden)]
pub use import::read_among;
pub use import::{CastChange, Import, read};

use super::{csv_text, sheet::numbers::exact};
use crate::{
    Cast, CastMember, Diagnostic, Diagnostics,
    diagnostic::Place,
    graph::{Graph, NodeKind, Table},
    limits::WEIGHT_CELLS,
};
use std::{collections::BTreeSet, fmt};

/// In the place of an archetype, it marks the row of a thing.
pub const THING: &str = "(thing)";

/// What one column holds. It is displayed as its heading.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Column {
    /// The name of the character or thing.
    Name,
    /// An archetype, or [`THING`].
    Archetype,
    /// Tags, with commas between them.
    Tags,
    /// The starting value of this node.
    Value(String),
    /// The standing of the first, a Sentiment, toward the second, a name or an `@tag`.
    Standing(String, String),
}

impl fmt::Display for Column {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name => out.write_str("Name"),
            Self::Archetype => out.write_str("Archetype"),
            Self::Tags => out.write_str("Tags"),
            Self::Value(node) => out.write_str(node),
            Self::Standing(sentiment, subject) => write!(out, "{sentiment}: {subject}"),
        }
    }
}

impl Column {
    /// The name, the archetype and the tags, then every Trait that can be set, and all else that the cast gives.
    #[doc(hidden)]
    pub fn all(cast: &Cast, graph: &Graph) -> Vec<Self> {
        let used = BTreeSet::from_iter(cast.characters.iter().flat_map(|(_, member)| Self::of(member)));
        let traits = graph.nodes().filter(|(name, node)| node.kind() == NodeKind::Trait && graph.is_settable(name));
        let mut rest = Vec::from_iter(traits.map(|(name, _)| Self::Value(name.to_owned())));
        rest.retain(|column| !used.contains(column));
        rest.extend(used);
        rest.sort_by_key(|column| (matches!(column, Self::Standing(..)), column.node().map(|it| graph.position(it))));
        [Self::Name, Self::Archetype, Self::Tags].into_iter().chain(rest).collect()
    }

    /// Those in which a character has a number.
    fn of(member: &CastMember) -> impl Iterator<Item = Self> {
        let standings = member.profile.sentiments.iter().flat_map(|(sentiment, standings)| {
            standings.names().map(move |subject| Self::Standing(sentiment.to_owned(), subject.to_owned()))
        });
        member.profile.values.names().map(|node| Self::Value(node.to_owned())).chain(standings)
    }

    /// The node whose numbers it holds.
    pub fn node(&self) -> Option<&str> {
        if let Self::Value(node) | Self::Standing(node, _) = self { Some(node) } else { None }
    }

    /// The number that a profile's values and standings give for it.
    #[doc(hidden)]
    pub fn number(&self, profile: &crate::graph::Profile) -> Option<f64> {
        match self {
            Self::Value(node) => profile.values.get(node).copied(),
            Self::Standing(sentiment, subject) => profile.sentiments.get(sentiment)?.get(subject).copied(),
            Self::Name | Self::Archetype | Self::Tags => None,
        }
    }

    /// Its cell in the row of a character or a thing. An empty one stands for the default.
    #[doc(hidden)]
    pub fn text(&self, cast: &Cast, name: &str) -> String {
        match (self, cast.characters.get(name)) {
            (Self::Name, _) => name.to_owned(),
            (Self::Archetype, Some(member)) => member.archetype.clone().unwrap_or_default(),
            (Self::Archetype, None) => THING.to_owned(),
            (Self::Tags, Some(member)) => member.profile.tags.join(", "),
            (Self::Tags, None) => cast.things.get(name).map(|thing| thing.tags.join(", ")).unwrap_or_default(),
            (_, member) => member.and_then(|member| self.number(&member.profile)).map(exact).unwrap_or_default(),
        }
    }

    fn set_number(&self, member: &mut CastMember, number: Option<f64>) {
        let set = |table: &mut Table<f64>, key: &str| match number {
            Some(number) => table.insert(key, number),
            None => table.remove(key),
        };
        let profile = &mut member.profile;
        match self {
            Self::Value(node) => _ = set(&mut profile.values, node),
            Self::Standing(sentiment, subject) => {
                let mut standings = profile.sentiments.get_mut(sentiment).map(std::mem::take).unwrap_or_default();
                set(&mut standings, subject);
                if standings.is_empty() {
                    profile.sentiments.remove(sentiment);
                } else {
                    profile.sentiments.insert(sentiment, standings);
                }
            }
            Self::Name | Self::Archetype | Self::Tags => {}
        }
    }
}

/// The whole cast under its headings. `separator` is a comma, a semicolon or a tab.
///
/// It fails if that has more than four million cells.
pub fn to_csv(cast: &Cast, graph: &Graph, separator: u8) -> Result<String, Diagnostics> {
    let columns = Column::all(cast, graph);
    let cells = cast.names().count() as u64 * columns.len() as u64;
    if cells > WEIGHT_CELLS as u64 {
        let message = format!("the table would have {cells} cells, and the limit is {WEIGHT_CELLS}");
        return Err(Diagnostic::error(Place::root(), message, "split the cast into several files").into());
    }
    let headings = Vec::from_iter(columns.iter().map(|column| csv_text(&column.to_string())));
    let cell = |column: &Column, name| match (column.node(), column.text(cast, name)) {
        (Some(_), number) => number,
        (None, text) => csv_text(&text),
    };
    let rows = cast.names().map(|name| Vec::from_iter(columns.iter().map(|column| cell(column, name))));
    Ok(super::sheet::to_text([headings].into_iter().chain(rows), separator))
}
