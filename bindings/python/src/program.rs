//! A compiled graph.

use crate::{
    arguments::{argument, pairs, text, whole, wrong_type},
    catalog,
    data::Data,
    fault::{Fallible, Fault, detached},
    files::{Text, read_among},
    records,
};
use affectgraph::{
    Source,
    graph::{Graph, NodeKind},
};
use pyo3::{prelude::*, types::PyTuple};
use std::path::PathBuf;

/// A graph that is ready to run. It never changes, and any number of worlds and threads can share it.
///
/// Make one with `Program.load`, `Program.read` or `affectgraph.models.program`.
#[pyclass(module = "affectgraph", frozen)]
pub struct Program(pub affectgraph::Program);

/// An edge, by its index or by its ends.
enum EdgeKey {
    Index(u64),
    Ends(String, String),
}

pub struct Weights(Vec<(EdgeKey, f64)>);
argument!(Weights, |object| {
    let key = |key: &Bound<'py, PyAny>| match key.cast::<PyTuple>() {
        Ok(ends) if ends.len() == 2 => Ok(EdgeKey::Ends(text(&ends.get_item(0)?)?, text(&ends.get_item(1)?)?)),
        _ if key.hasattr("__index__")? => whole(key, "an edge's index").map(EdgeKey::Index),
        _ => Err(wrong_type("an edge as (source, target) or as its index", key)),
    };
    pairs(object, key, |weight| weight.extract()).map(Self)
});

impl Program {
    fn graph(&self) -> &Graph {
        self.0.graph()
    }

    fn edge_index(&self, key: &EdgeKey) -> Fallible<usize> {
        let (from, to) = match key {
            EdgeKey::Index(index) => return Ok(usize::try_from(*index).unwrap_or(usize::MAX)),
            EdgeKey::Ends(from, to) => (from, to),
        };
        for name in [from, to].into_iter().filter(|name| self.graph().node(name).is_none()) {
            self.0.node(name)?;
        }
        let mut indices = Vec::from_iter(self.graph().edges_between(from, to).map(|link| link.index));
        indices.sort_unstable();
        match indices[..] {
            [only] => Ok(only),
            [] => Err(Fault::argument(format!("no edge leads from {from:?} to {to:?}; `edges` lists those there are"))),
            _ => Err(Fault::argument(format!(
                "several edges lead from {from:?} to {to:?}; give one of their indices, which are {indices:?}"
            ))),
        }
    }
}

#[pymethods]
impl Program {
    /// Reads, checks and compiles a graph file with its includes. A `FileError` lists every fault, with its line.
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> Fallible<Self> {
        detached(py, || affectgraph::Program::load(&path).map(Self).map_err(|faults| Fault::of_path(&path, &faults)))
    }

    /// Compiles a graph from its text, and opens no file.
    ///
    /// `name` is what messages call it, and what its includes are relative to. `files` supplies those: it is a mapping or
    /// a function from a path with forward slashes to its text.
    #[staticmethod]
    #[pyo3(signature = (text, name = "graph.ron", files = None))]
    fn read(py: Python<'_>, text: Text, name: &str, files: Option<Py<PyAny>>) -> Fallible<Self> {
        read_among(py, files, |open| affectgraph::Program::read_with(&text.source(name)?, open)).map(Self)
    }

    /// The graph's title.
    #[getter]
    fn name(&self) -> &str {
        &self.graph().name
    }

    /// What the graph models.
    #[getter]
    fn description(&self) -> &str {
        &self.graph().description
    }

    /// What is legal in the graph, but likely to surprise.
    #[getter]
    fn warnings(&self) -> Data {
        records::diagnostics(self.0.warnings())
    }

    /// The names that a game binds to subjects, such as `player`.
    #[getter]
    fn named(&self) -> Data {
        Data::tuple(self.0.named())
    }

    /// Describes every node but the stimuli, in the graph's order.
    fn nodes(&self) -> Vec<Data> {
        let nodes = self.graph().nodes().filter(|(_, node)| node.kind() != NodeKind::Stimulus);
        nodes.map(|(name, node)| catalog::node(self.graph(), name, node)).collect()
    }

    /// Describes one node that holds a value.
    fn node(&self, name: &str) -> Fallible<Option<Data>> {
        let name = self.0.name(self.0.node(name)?)?;
        Ok(self.graph().node(name).map(|node| catalog::node(self.graph(), name, node)))
    }

    /// Describes every Stimulus, in the graph's order.
    fn stimuli(&self) -> Vec<Data> {
        let nodes = self.graph().nodes().filter(|(_, node)| node.kind() == NodeKind::Stimulus);
        nodes.map(|(name, node)| catalog::stimulus(name, node)).collect()
    }

    /// Describes one Stimulus.
    fn stimulus(&self, name: &str) -> Fallible<Option<Data>> {
        let name = self.0.stimulus_name(self.0.stimulus(name)?)?;
        Ok(self.graph().node(name).map(|node| catalog::stimulus(name, node)))
    }

    /// The states of a Label or a Choice. Its value is an index into them.
    fn states(&self, node: &str) -> Fallible<Data> {
        Ok(Data::tuple(self.0.states(self.0.node(node)?)?))
    }

    /// Describes every edge, in the graph's order.
    fn edges(&self) -> Vec<Data> {
        self.graph().edges().map(catalog::edge).collect()
    }

    /// Describes the kinds of character that can be spawned.
    fn archetypes(&self) -> Vec<Data> {
        self.graph().archetypes.iter().map(|(name, archetype)| catalog::archetype(name, archetype)).collect()
    }

    /// The text of every line that a character may say, by its key for translations.
    fn lines(&self) -> Data {
        Data::dict(self.graph().lines().filter(|line| !line.text.is_empty()).map(|line| (line.key(), line.text)))
    }

    /// A new program in which some edges have other weights. An edge is given as `(source, target)`, or by its index.
    fn with_weights(&self, py: Python<'_>, weights: Weights) -> Fallible<Self> {
        detached(py, || {
            let (mut graph, count) = (self.graph().flattened(), self.graph().edges().len());
            for (key, weight) in &weights.0 {
                let index = self.edge_index(key)?;
                let missing =
                    || Fault::argument(format!("there is no edge {index}; the graph has {count}, counted from 0"));
                graph.edge_mut(index).ok_or_else(missing)?.weight = *weight;
            }
            Ok(Self(affectgraph::Program::compile(&graph)?))
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Fallible<(Bound<'py, PyAny>, (String,))> {
        let text = detached(py, || Ok(self.graph().flattened().to_ron()))?;
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (text,)))
    }

    /// The text has its includes written out, so names such as `Body/Pain` have to be allowed.
    #[staticmethod]
    fn _unpickle(py: Python<'_>, text: &str) -> Fallible<Self> {
        let source = Source::new("the pickled graph", text);
        detached(py, || Ok(Self(affectgraph::Program::compile(&Graph::read(&source)?.flattened())?)))
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }

    fn __repr__(&self) -> String {
        format!(
            "<Program {:?}: {} nodes, {} edges>",
            self.name(),
            self.graph().names().len(),
            self.graph().edges().len()
        )
    }
}
