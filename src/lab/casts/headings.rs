//! Finds the column that each heading of a cast's sheet names.

use super::Column;
use crate::{
    diagnostic::{did_you_mean, quoted},
    graph::{Graph, NodeKind, check_name},
    lab::sheet::spellings::{Spellings, fold, ungarbled, without_apostrophe},
};

const FIXED: [(&str, Column); 3] = [("Name", Column::Name), ("Archetype", Column::Archetype), ("Tags", Column::Tags)];

/// A cause and a remedy.
pub(super) type Fault = (String, String);

pub(super) struct Headings<'a> {
    pub graph: &'a Graph,
    pub nodes: Spellings<'a>,
    pub subjects: Spellings<'a>,
    pub tags: Spellings<'a>,
}

/// A name that is new, as it was meant.
pub(super) fn new_name(text: &str) -> Result<String, Fault> {
    let name = ungarbled(without_apostrophe(text));
    // Excel writes ? for each letter that its plain CSV cannot hold.
    if name.contains("??") && name.chars().any(|letter| letter != '?') || name.contains(char::REPLACEMENT_CHARACTER) {
        return Err((format!("the letters of {} were lost", quoted(&name)), "save the sheet as \"CSV UTF-8\"".into()));
    }
    check_name(&name).map_err(|error| (format!("{}: {error}", quoted(&name)), "spell it another way".into()))?;
    Ok(name)
}

impl Headings<'_> {
    /// A fixed heading that is among those `taken` names a node, since a graph may have one called Name.
    pub fn column(&self, text: &str, taken: impl Fn(&Column) -> bool) -> Result<Column, Fault> {
        let fixed = FIXED.into_iter().find(|(heading, _)| heading.eq_ignore_ascii_case(text));
        if let Some((_, column)) = fixed.filter(|(_, column)| !taken(column) || !self.nodes.knows(text)) {
            return Ok(column);
        }
        let mut splits = text.match_indices(':').map(|(colon, _)| (text[..colon].trim(), text[colon + 1..].trim()));
        let split = splits.clone().find(|(node, _)| self.nodes.knows(node)).or(splits.next());
        let (node, subject) = split.filter(|_| !self.nodes.knows(text)).map_or((text, None), |(a, b)| (a, Some(b)));
        let near_fixed = did_you_mean(text, FIXED.map(|(heading, _)| heading));
        let remedy = near_fixed.as_deref().unwrap_or("add the node to the graph first, or delete this column");
        let node = self.nodes.find(node, "node", remedy)?;
        let kind = self.graph.kind(node).expect("the name is the graph's");
        let what = format!("{} is {}", quoted(node), kind.with_article());
        match (kind, subject) {
            (NodeKind::Sentiment, Some(subject)) => Ok(Column::Standing(node.to_owned(), self.subject(subject)?)),
            (NodeKind::Sentiment, None) => {
                Err((format!("{what}, which is toward someone"), format!("write {node}: Name, or {node}: @tag")))
            }
            (_, Some(_)) => Err((format!("{what}, not a Sentiment"), "remove what follows its name".into())),
            _ if self.graph.is_settable(node) => Ok(Column::Value(node.to_owned())),
            _ => Err((format!("{what} that cannot be set"), "give the nodes that lead into it".into())),
        }
    }

    /// Whether a heading is surely not meant for a column that is read.
    pub fn is_remark(&self, text: &str) -> bool {
        let node = text.split(':').next().unwrap_or(text);
        let is_near_fixed = did_you_mean(text, FIXED.map(|(heading, _)| heading)).is_some();
        !is_near_fixed && self.nodes.is_remark(text) && self.nodes.is_remark(node)
    }

    /// One who is unknown may be in a scenario or in the game, unless the name is nearly that of someone here.
    fn subject(&self, text: &str) -> Result<String, Fault> {
        match text.strip_prefix('@') {
            Some(tag) => Ok(format!("@{}", self.tag(tag)?)),
            None if self.subjects.is_remark(text) => new_name(text),
            None => Ok(self.subjects.find(text, "character or thing", "add a row for it")?.to_owned()),
        }
    }

    fn tag(&self, text: &str) -> Result<String, Fault> {
        self.tags.get(text).map_or_else(|| new_name(text), |known| Ok(known.to_owned()))
    }

    /// The tags in a cell, each once.
    pub fn tags(&self, text: &str) -> Result<Vec<String>, Fault> {
        let (mut tags, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        for tag in split_tags(text).filter(|tag| seen.insert(fold(tag))) {
            tags.push(self.tag(tag)?);
        }
        Ok(tags)
    }
}

/// Tags have commas, semicolons or bars between them, or else each has its `@`.
pub(super) fn split_tags(text: &str) -> impl Iterator<Item = &str> {
    let parts = without_apostrophe(text).split([',', ';', '|', '\n']).flat_map(|part| part.split(" @"));
    parts.map(|tag| tag.trim().trim_start_matches('@')).filter(|tag| !tag.is_empty())
}
