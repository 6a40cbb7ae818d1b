//! One file: what it held when it was opened, and what it holds now.

use crate::Draft;
use affectgraph::{Cast, Diagnostics, Source, graph::Graph, lab::Scenario};
use std::{path::Path, sync::Arc};

#[derive(Clone)]
pub enum Content {
    Graph(Arc<Graph>),
    Scenario(Arc<Scenario>),
    Cast(Arc<Cast>),
}

#[derive(Clone)]
pub struct File {
    /// Every save keeps the layout of this first text, so that saving after an undo gives the very same bytes.
    pub original: Source,
    /// The text that was last read or written.
    pub text: Source,
    /// The graph, scenario or cast in that text.
    pub saved: Content,
    pub disk: Disk,
}

/// How the disk differs from the text that was last read or written.
#[derive(Clone)]
pub enum Disk {
    Same,
    Missing,
    /// It changed on disk while it had unsaved edits here.
    Conflict(Source, Content),
    Broken(Diagnostics),
}

impl File {
    pub fn new(text: Source, saved: Content) -> Self {
        Self { original: text.clone(), text, saved, disk: Disk::Same }
    }
}

impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Graph(a), Self::Graph(b)) if Arc::ptr_eq(a, b) => true,
            (Self::Graph(a), Self::Graph(b)) if a.includes.is_empty() => a == b,
            // What the includes bring is no part of the file.
            (Self::Graph(a), Self::Graph(b)) => a.without_included() == b.without_included(),
            (Self::Scenario(a), Self::Scenario(b)) if Arc::ptr_eq(a, b) => true,
            (Self::Scenario(a), Self::Scenario(b)) if a.casts.is_empty() => a == b,
            (Self::Scenario(a), Self::Scenario(b)) => a.without_casts() == b.without_casts(),
            (Self::Cast(a), Self::Cast(b)) => Arc::ptr_eq(a, b) || a == b,
            _ => false,
        }
    }
}

impl Content {
    /// Reads a text as a graph, a scenario or a cast, whichever this is.
    pub fn read_alike(&self, source: &Source) -> Result<Self, Diagnostics> {
        Ok(match self {
            Self::Graph(_) => Self::Graph(Graph::read(source)?.into()),
            Self::Scenario(_) => Self::Scenario(Scenario::read(source)?.into()),
            Self::Cast(_) => Self::Cast(Cast::read(source)?.into()),
        })
    }

    /// Its text, with the comments and the order of `file` if there is one.
    pub fn write(&self, path: &Path, file: Option<&File>) -> Source {
        let fresh = |text: String| Source::new(path.display().to_string(), &text);
        match (self, file) {
            (Self::Graph(graph), Some(file)) => graph.write_over(&file.original),
            (Self::Graph(graph), None) => fresh(graph.to_ron()),
            (Self::Scenario(scenario), Some(file)) => scenario.write_over(&file.original),
            (Self::Scenario(scenario), None) => fresh(scenario.to_ron()),
            (Self::Cast(cast), Some(file)) => cast.write_over(&file.original),
            (Self::Cast(cast), None) => fresh(cast.to_ron()),
        }
    }

    /// Takes the place of the graph, or of the scenario or the cast with this path.
    pub fn put_in(self, draft: &mut Draft, path: &Path) {
        match self {
            Self::Graph(graph) => {
                draft.graph = graph;
                draft.load_includes();
            }
            Self::Cast(cast) => {
                draft.casts.iter_mut().filter(|old| old.path == path).for_each(|old| old.cast = cast.clone());
            }
            Self::Scenario(scenario) => {
                if let Some(old) = draft.scenarios.iter_mut().find(|old| old.path.as_deref() == Some(path)) {
                    old.scenario = scenario;
                }
            }
        }
    }
}
