//! The names by which one node reads others.

use super::{
    Body, Edge, Graph, Node, NodeKind, Table,
    formula::{self, Renaming},
};
use rustc_hash::FxHashSet;

fn unique(mut names: Vec<String>) -> Vec<String> {
    if names.len() > 1 {
        let mut seen = FxHashSet::default();
        names.retain(|name| seen.insert(name.clone()));
    }
    names
}

impl Node {
    /// The names that it reads, in its formulas, its rule or its options. Each is listed once.
    /// [`Graph::inputs_of`] also knows which of its subjects are Choices.
    pub fn inputs(&self) -> Vec<String> {
        unique(self.reads())
    }

    /// The same as [`inputs`](Self::inputs), but with repeats.
    pub(crate) fn reads(&self) -> Vec<String> {
        use Body::*;
        let alone: Vec<&str> = match &self.body {
            Formula(fields) => fields.over.iter().filter_map(|over| over.node()).collect(),
            Stimulus(stimulus) => Vec::from_iter(stimulus.among.node()),
            Label(label) => label.by.inputs(),
            Fuzzy(fuzzy) => fuzzy.inputs.names().collect(),
            Choice(choice) => {
                let pools = choice
                    .options
                    .iter()
                    .flat_map(|(_, option)| option.among.node().into_iter().chain(option.recall.as_deref()));
                pools.chain(choice.yields_to.iter().map(String::as_str)).collect()
            }
            Emotion(_) | Mood(_) | Drive(_) | Sentiment(_) | Memory(_) => Vec::from_iter(self.pace()),
            Trait(_) | Signal(_) => Vec::new(),
        };
        self.formulas().into_iter().flat_map(formula::names).chain(alone.into_iter().map(str::to_owned)).collect()
    }

    /// The subjects that its formulas name, with repeats.
    pub(crate) fn subjects(&self) -> impl Iterator<Item = String> {
        self.formulas().into_iter().flat_map(formula::subjects)
    }

    /// Its formula, its conditions and `when`, or its scores and what they give as details.
    pub(crate) fn formulas(&self) -> Vec<&str> {
        use Body::*;
        match &self.body {
            Formula(formula) => vec![&formula.is],
            Stimulus(stimulus) => stimulus
                .requires
                .iter()
                .map(|condition| condition.that.as_str())
                .chain(stimulus.when.as_deref())
                .collect(),
            Choice(choice) => {
                let options = choice.options.iter().map(|(_, option)| option);
                let texts = options.flat_map(|it| [&it.score].into_iter().chain(it.with.iter().map(|(_, text)| text)));
                texts.map(String::as_str).collect()
            }
            Trait(_) | Signal(_) | Sentiment(_) | Emotion(_) | Mood(_) | Drive(_) | Memory(_) | Fuzzy(_) | Label(_) => {
                Vec::new()
            }
        }
    }

    /// Makes its formulas, its rule or its options name the node `new` wherever they name `old`.
    pub fn rename_input(&mut self, old: &str, new: &str) {
        self.rename_reads(&|name, is_subject| (name == old && !is_subject).then(|| new.to_owned()));
    }

    pub(crate) fn rename_reads(&mut self, renaming: Renaming) {
        let formula = |text: &mut String| formula::rename(text, renaming);
        let name = |name: &mut String| renaming(name, false).into_iter().for_each(|new| *name = new);
        match &mut self.body {
            Body::Formula(fields) => {
                formula(&mut fields.is);
                fields.over.iter_mut().filter_map(|over| over.node_mut()).for_each(name);
            }
            Body::Stimulus(stimulus) => {
                stimulus
                    .requires
                    .iter_mut()
                    .map(|condition| &mut condition.that)
                    .chain(&mut stimulus.when)
                    .for_each(formula);
                stimulus.among.node_mut().into_iter().for_each(name);
            }
            Body::Label(label) => label.by.inputs_mut().into_iter().for_each(name),
            Body::Choice(choice) => {
                choice.yields_to.iter_mut().for_each(name);
                for (_, option) in choice.options.iter_mut() {
                    option.with.iter_mut().map(|(_, text)| text).chain([&mut option.score]).for_each(formula);
                    option
                        .among
                        .node_mut()
                        .into_iter()
                        .chain(&mut option.perform)
                        .chain(&mut option.recall)
                        .for_each(name);
                }
            }
            Body::Emotion(fields) | Body::Mood(fields) | Body::Drive(fields) => fields.pace.iter_mut().for_each(name),
            Body::Sentiment(fields) => fields.pace.iter_mut().for_each(name),
            Body::Memory(fields) => fields.pace.iter_mut().for_each(name),
            Body::Fuzzy(fuzzy) => {
                rekey(&mut fuzzy.inputs, renaming);
                fuzzy.rules.iter_mut().for_each(|rule| rekey(&mut rule.when, renaming));
            }
            Body::Trait(_) | Body::Signal(_) => {}
        }
    }
}

/// An entry that is renamed takes the place of another with that name.
fn rekey<T>(table: &mut Table<T>, renaming: Renaming) {
    for (old, value) in std::mem::take(table).into_entries() {
        match renaming(&old, false) {
            None if table.get(&old).is_some() => {}
            new => _ = table.insert(new.unwrap_or(old), value),
        }
    }
}

impl Edge {
    /// The nodes that its `only` reads. Each is listed once.
    pub fn inputs(&self) -> Vec<String> {
        unique(self.only.as_deref().map(formula::names).unwrap_or_default())
    }

    pub(crate) fn rename_reads(&mut self, renaming: Renaming) {
        self.only.iter_mut().for_each(|text| formula::rename(text, renaming));
        if let Some(new) = self.about.as_deref().and_then(|about| renaming(about, true)) {
            self.about = Some(new);
        }
    }
}

impl Graph {
    /// The nodes that a node reads by name, and the Choices whose subjects it names. Each is listed once.
    pub fn inputs_of(&self, node: &str) -> Vec<String> {
        let Some(node) = self.node(node) else { return Vec::new() };
        let choices =
            node.subjects().filter(|name| self.kind(name) == Some(NodeKind::Choice) && self.names_a_pick(name));
        unique(node.reads().into_iter().filter(|name| self.node(name).is_some()).chain(choices).collect())
    }

    /// Whether a subject of this name would be a Choice's. An event's own subjects and the details come first.
    pub(crate) fn names_a_pick(&self, name: &str) -> bool {
        !super::Detail::is_reserved(name) && self.nodes().all(|(_, node)| node.details().all(|(it, _)| it != name))
    }
}
