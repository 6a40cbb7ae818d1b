//! Loads the files that a graph includes, through a function that opens them.

mod expansion;
mod path;
mod renames;

pub(crate) use path::beside;

use crate::{
    Diagnostic, DiagnosticKind, Diagnostics, Source,
    compile::{check, compile},
    diagnostic::{Place, Report, quoted},
    format::read::ParsedFile,
    graph::{Graph, Included, Table, check_name},
    limits,
};
use path::normalize;
use rustc_hash::FxHashMap;
use std::{
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

pub(crate) type Open<'a> = &'a mut dyn FnMut(&Path) -> Result<Source, Diagnostics>;

impl Graph {
    /// Merges in the files that [`includes`](Self::includes) names, in place of any that were merged before.
    /// `path` is this graph's own file, and `open` is asked for each of the others. On an error the graph
    /// has those that could be loaded.
    pub fn load_includes(
        &mut self,
        path: &Path,
        mut open: impl FnMut(&Path) -> Result<Source, Diagnostics>,
    ) -> Result<(), Diagnostics> {
        let mut report = Report::default();
        load(self, path, &mut open, &mut report);
        if report.failed() { Err(report.finish()) } else { Ok(()) }
    }
}

/// Returns whether every include was loaded.
pub(crate) fn load(graph: &mut Graph, path: &Path, open: Open, report: &mut Report) -> bool {
    if !graph.included.of.is_empty() {
        *graph = graph.without_included();
    }
    let path = normalize(path);
    match expansion::open_all(&graph.includes, &path, open) {
        Ok(sources) => {
            let mut loader =
                Loader { sources: &sources, chain: vec![path], loaded: FxHashMap::default(), warnings: Vec::new() };
            let is_whole = loader.merge_into(graph, report);
            graph.included.warnings = graph.included.warnings.iter().cloned().chain(loader.warnings).collect();
            is_whole
        }
        Err(index) => {
            let (most, mebibytes) = (limits::INCLUDED_PARTS, limits::FILE_BYTES >> 20);
            let message = format!("the includes add up to more than {most} nodes and edges, or {mebibytes} MiB");
            report.error(Place::root().key("includes").index(index), message, "include fewer copies");
            false
        }
    }
}

struct Loader<'a> {
    sources: &'a expansion::Sources,
    /// The files that are being loaded, outermost first.
    chain: Vec<PathBuf>,
    /// Each file is built once, however often it is included.
    loaded: FxHashMap<PathBuf, Option<Rc<Graph>>>,
    /// Warnings about earlier names that the included files use.
    warnings: Vec<Diagnostic>,
}

impl Loader<'_> {
    /// Returns whether every include was loaded.
    fn merge_into(&mut self, graph: &mut Graph, report: &mut Report) -> bool {
        let (mut loaded, mut is_whole) = (Vec::new(), true);
        for (index, include) in graph.includes.iter().enumerate() {
            let place = Place::root().key("includes").index(index);
            let misnamed = include.prefix.as_deref().and_then(|prefix| check_name(prefix).err());
            if let Some(fault) = misnamed {
                report.error(place.key("prefix"), fault.to_string(), "write a plain name; the / is added for you");
            }
            let part = self.part(&include.file, &place.key("file"), report);
            let Some(mut part) = part.filter(|_| misnamed.is_none()) else {
                is_whole = false;
                continue;
            };
            if let Some(prefix) = &include.prefix {
                part = Rc::new(part.prefixed(prefix));
            }
            loaded.push((index, part));
        }
        let warnings = renames::follow(graph, &loaded, report).into();
        let inherited = Arc::new(renames::inherit(graph, &loaded));
        let (mut parts, mut origins) = (Graph::new(), Table::default());
        let mut named: rustc_hash::FxHashSet<String> = graph.named.iter().cloned().collect();
        for (index, part) in loaded {
            let place = Place::root().key("includes").index(index);
            let mut clash = |what: String| {
                let help = "give one include a `prefix`, or write it in this file to settle the matter";
                report.error(place.clone(), format!("{what} is also in an earlier include, and differs there"), help);
            };
            for (name, node) in part.nodes().filter(|(name, _)| graph.node(name).is_none()) {
                match parts.node(name) {
                    None => {
                        parts.declare(name, node.clone());
                        origins.insert(name, index);
                    }
                    Some(earlier) if earlier != node => clash(format!("the node {}", quoted(name))),
                    Some(_) => {}
                }
            }
            for link in part.edges().filter(|link| graph.matching_edge(*link).is_none()) {
                match parts.matching_edge(link) {
                    None => drop(parts.add_edge(link.from, link.to, link.edge.clone())),
                    Some(earlier) if earlier.edge != link.edge => {
                        clash(format!("the edge from {} to {}", quoted(link.from), quoted(link.to)))
                    }
                    Some(_) => {}
                }
            }
            for name in &part.named {
                if named.insert(name.clone()) {
                    parts.named.push(name.clone());
                }
            }
            for (name, archetype) in part.archetypes.iter().filter(|(name, _)| graph.archetypes.get(name).is_none()) {
                if parts.archetypes.insert(name, archetype.clone()).is_some_and(|earlier| earlier != *archetype) {
                    clash(format!("the archetype {}", quoted(name)));
                }
            }
        }
        // Included parts go after the graph's own, so that those keep the indices that they have in the file.
        parts.nodes().for_each(|(name, node)| graph.declare(name, node.clone()));
        parts.edges().for_each(|link| _ = graph.add_edge(link.from, link.to, link.edge.clone()));
        parts.archetypes.iter().for_each(|(name, archetype)| _ = graph.archetypes.insert(name, archetype.clone()));
        graph.named.extend_from_slice(&parts.named);
        graph.included = Included {
            of: graph.includes.clone(),
            parts: Some(Arc::new(parts)),
            origins: Arc::new(origins),
            inherited,
            warnings,
            ..graph.included
        };
        is_whole
    }

    fn part(&mut self, file: &str, place: &Place, report: &mut Report) -> Option<Rc<Graph>> {
        let path = normalize(&beside(self.chain.last()?, file));
        if let Some(start) = self.chain.iter().position(|outer| *outer == path) {
            let file_name = |path: &PathBuf| quoted(&path.file_name().unwrap_or_default().to_string_lossy());
            let names = self.chain[start..].iter().chain([&path]).map(file_name);
            let message = format!("the includes form a loop: {}", names.collect::<Vec<_>>().join(" includes "));
            let fault = Diagnostic::error(place.clone(), message, "move what they share into a file of its own");
            report.push(fault.of_kind(DiagnosticKind::IncludeLoop));
            return None;
        }
        // Only a file that lies too deep was left unopened.
        let Some(source) = self.sources.get(&path).filter(|_| self.chain.len() <= limits::INCLUDE_DEPTH) else {
            let message = format!("includes nest more than {} deep", limits::INCLUDE_DEPTH);
            report.error(place.clone(), message, "include the innermost files directly");
            return None;
        };
        if let Some(known) = self.loaded.get(&path) {
            // Its faults were listed when it was first included.
            if known.is_none() && !report.failed() {
                let message = format!("the included file {} has errors", quoted(file));
                report.error(place.clone(), message, "mend those first");
            }
            return known.clone();
        }
        self.chain.push(path.clone());
        let part = source.as_ref().map_err(Clone::clone).and_then(|source| self.read(source));
        self.chain.pop();
        let part = part.map_err(|faults| report.of_other_file(place.clone(), "the included file", file, faults)).ok();
        self.loaded.insert(path, part.clone());
        part
    }

    /// Reads an included file. It must compile by itself, so that its faults can be shown in its own text.
    fn read(&mut self, source: &Source) -> Result<Rc<Graph>, Diagnostics> {
        let mut parsed = ParsedFile::<Graph>::new(source)?;
        let is_whole = self.merge_into(&mut parsed.document, &mut parsed.report);
        check::size(&parsed.document, &mut parsed.report);
        if is_whole && !parsed.report.is_closed() {
            compile(&parsed.document, &mut parsed.report);
        }
        let (graph, faults) = parsed.finish();
        if faults.has_errors() {
            return Err(faults);
        }
        let renames = faults.0.into_iter().filter(|fault| fault.kind == Some(DiagnosticKind::EarlierName));
        self.warnings.extend(renames.map(|fault| Diagnostic { place: Place::root(), ..fault }));
        Ok(Rc::new(graph))
    }
}
