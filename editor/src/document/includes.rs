//! The files that a graph includes: loading them, and keeping edits from taking away what they bring.

use super::{draft::Draft, names::NameKind};
use crate::platform::disk;
use affectgraph::{
    Diagnostics, Source,
    graph::{Graph, Include, Link, Node},
};
use affectgraph_models::Model;
use std::{
    collections::BTreeSet,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

/// Where a graph's file is, from which its includes are found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GraphLocation {
    /// The graph's file. It is absolute once the graph is on disk.
    pub path: PathBuf,
    /// The shipped model that holds the files whose paths are not absolute.
    pub model: Option<&'static Model>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Included {
    /// Each include, with what it brings before any override.
    pub parts: Vec<(Include, Graph)>,
    /// Every file that was asked for, at any depth, whether or not it is there.
    pub files: BTreeSet<PathBuf>,
    pub faults: Diagnostics,
}

/// Takes out `.` and `folder/..`, as the library does.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normalize = PathBuf::new();
    for part in path.components().filter(|part| *part != Component::CurDir) {
        match (part, normalize.components().next_back()) {
            (Component::ParentDir, Some(Component::Normal(_))) => _ = normalize.pop(),
            _ => normalize.push(part),
        }
    }
    normalize
}

impl GraphLocation {
    pub fn locate(&self, include: &Include) -> PathBuf {
        normalize(&self.path.with_file_name(include.file.replace('\\', "/")))
    }

    /// The path to write in an include: relative to the graph's folder if that is possible.
    pub fn include_path(&self, file: &Path) -> String {
        let (file, folder) = (normalize(file), self.path.parent().unwrap_or(&self.path));
        let shared = folder.iter().zip(&file).take_while(|(a, b)| a == b).count();
        if shared == 0 {
            return file.display().to_string();
        }
        let up = folder.iter().skip(shared).map(|_| "..".into());
        up.chain(file.iter().skip(shared).map(|part| part.to_string_lossy())).collect::<Vec<_>>().join("/")
    }

    /// The name and the text of a file of the shipped model.
    pub fn shipped(&self, path: &Path) -> Option<(&'static str, &'static str)> {
        self.model?.files.iter().copied().find(|(name, _)| Path::new(name) == path)
    }

    pub fn open(&self, path: &Path) -> Result<Source, Diagnostics> {
        self.shipped(path).map_or_else(|| disk::open(path), |(name, text)| Ok(Source::new(name, text)))
    }
}

/// The edge of `graph` with the same ends, kind, role and subject as `link`.
fn matching_edge<'a>(graph: &'a Graph, link: Link) -> Option<Link<'a>> {
    graph.edges_from(link.from).into_iter().find(|other| {
        let (a, b) = (other.edge, link.edge);
        (other.to, a.kind, a.role(), &a.about, &a.only) == (link.to, b.kind, b.role(), &b.about, &b.only)
    })
}

impl Included {
    /// The index of the include that brings a node, and the node as it is there.
    pub fn node(&self, name: &str) -> Option<(usize, &Node)> {
        self.parts.iter().enumerate().find_map(|(index, (_, part))| Some((index, part.node(name)?)))
    }

    /// The index of the include that brings an edge, and the edge as it is there.
    pub fn edge(&self, link: Link) -> Option<(usize, Link<'_>)> {
        self.parts.iter().enumerate().find_map(|(index, (_, part))| Some((index, matching_edge(part, link)?)))
    }

    /// Why an edit must be refused, if `graph` lacks something that an include brings.
    pub fn refusal(&self, graph: &Graph) -> Option<String> {
        self.parts.iter().find_map(|(include, part)| {
            let node = part.names().find(|name| graph.node(name).is_none()).map(str::to_owned);
            let edge = || {
                let link = part.edges().find(|link| matching_edge(graph, *link).is_none())?;
                Some(format!("the {} from {} to {}", link.edge.kind, link.from, link.to))
            };
            let archetype = || part.archetypes.names().find(|name| graph.archetypes.get(name).is_none());
            let what = node.or_else(edge).or_else(|| archetype().map(str::to_owned))?;
            Some(format!("Not changed: {what} comes from {}, and can be removed or renamed only there.", include.file))
        })
    }
}

impl Draft {
    /// Reads the included files again. Returns whether that changed anything.
    pub fn refresh_includes(&mut self) -> bool {
        let mut fresh = self.clone();
        fresh.load_includes();
        let changed = fresh.included != self.included;
        if changed {
            *self = fresh;
        }
        changed
    }

    /// Merges the included files into the graph. Those that have faults are left out.
    pub fn load_includes(&mut self) {
        if self.graph.includes.is_empty() && self.included.parts.is_empty() {
            return;
        }
        let (location, mut files) = (self.location.clone(), BTreeSet::new());
        let mut open = |path: &Path| {
            files.insert(path.to_owned());
            location.open(path)
        };
        let faults = self.graph_mut().load_includes(&location.path, &mut open).err().unwrap_or_default();
        let alone = |include: &Include| {
            let mut part = Graph::new();
            part.includes.push(include.clone());
            // The faults of this include were reported with the whole graph's.
            _ = part.load_includes(&location.path, &mut open);
            (include.clone(), part)
        };
        let parts = self.graph.includes.iter().map(alone).collect();
        self.included = Arc::new(Included { parts, files, faults });
    }

    /// Changes the graph's own part, without what is included, and then loads the includes again.
    fn edit_own(&mut self, change: impl FnOnce(&mut Graph)) {
        let (mut own, named) = (self.graph.without_included(), self.graph.named.clone());
        change(&mut own);
        self.graph = own.into();
        self.load_includes();
        self.follow_named(&named);
    }

    pub fn add_include(&mut self, file: &Path) {
        let mut include = Include::default();
        include.file = self.location.include_path(file);
        self.edit_own(|graph| graph.includes.push(include));
    }

    /// The include's nodes lose their positions. Edges and formulas that use them are left for the user to mend.
    pub fn remove_include(&mut self, index: usize) {
        let before = self.graph.clone();
        self.edit_own(|graph| _ = graph.includes.remove(index));
        let graph = self.graph_mut();
        let gone: BTreeSet<&str> = before.names().filter(|name| graph.node(name).is_none()).collect();
        graph.layout.nodes.retain(|name, _| !gone.contains(name));
        graph.layout.frames.retain(|_, frame| {
            frame.nodes.extract_if(.., |name| gone.contains(name.as_str())).count() == 0 || !frame.nodes.is_empty()
        });
    }

    /// The include's nodes keep their positions. Edges and formulas that use their old names are left for the user to
    /// mend.
    pub fn set_prefix(&mut self, index: usize, prefix: Option<String>) {
        let before = self.included.clone();
        self.edit_own(|graph| graph.includes[index].prefix = prefix);
        let (after, graph) = (self.included.clone(), Arc::make_mut(&mut self.graph));
        for (old, new) in before.parts[index].1.names().zip(after.parts[index].1.names()) {
            if graph.node(old).is_none() {
                self.renames.note(NameKind::Node, old, new);
                graph.layout.nodes.rename(old, new);
                let members = graph.layout.frames.iter_mut().flat_map(|(_, frame)| &mut frame.nodes);
                members.filter(|member| *member == old).for_each(|member| new.clone_into(member));
            }
        }
    }

    /// Drops the graph's own version of an included node.
    pub fn revert_node(&mut self, name: &str) {
        self.edit_own(|graph| {
            // Removing a node also removes its edges, its position and its archetype values, so those are put back.
            let before = graph.clone();
            graph.remove_node(name);
            graph.retain_edges(|_| false);
            before.edges().for_each(|link| _ = graph.add_edge(link.from, link.to, link.edge.clone()));
            (graph.layout, graph.archetypes) = (before.layout, before.archetypes);
        });
    }

    /// Drops the graph's own version of an included edge, and returns where the edge then stands.
    pub fn revert_edge(&mut self, index: usize) -> Option<usize> {
        let before = self.graph.clone();
        let link = before.edge(index)?;
        self.edit_own(|graph| {
            let own = matching_edge(graph, link).map(|own| own.index);
            graph.retain_edges(|other| Some(other.index) != own);
        });
        matching_edge(&self.graph, link).map(|link| link.index)
    }

    /// Moves the graph to another file, and rewrites its includes to lead to the same files as before.
    /// The caller has to refresh the includes afterwards.
    pub fn move_to(&mut self, path: &Path) {
        let old = std::mem::replace(&mut self.location, GraphLocation { path: path.to_owned(), model: None });
        for index in 0..self.graph.includes.len() {
            let include = &self.graph.includes[index];
            let file = old.locate(include);
            let pinned = old.path.has_root() && file == self.location.locate(include);
            if file.has_root() && !pinned {
                self.graph_mut().includes[index].file = self.location.include_path(&file);
            }
        }
    }
}
