//! A graph as a resource.

use crate::{
    convert::{record, strings},
    files::Files,
};
use affectgraph::{Diagnostics, Program, Source, graph::Body};
use godot::prelude::*;

/// A graph of feelings, with the files that it includes.
///
/// Any `.ron` file that holds a `Graph` loads as one. A broken file loads too, so that its scene still opens: the fault
/// is logged with its line and cause, and its minds wait until the file is mended.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct MindGraph {
    /// What its world is called in a save.
    pub name: String,
    /// The latest that compiled.
    pub program: Option<Program>,
    error: String,
    files: Files,
    base: Base<Resource>,
}

impl MindGraph {
    pub fn load(path: &str) -> Gd<Self> {
        let mut graph = Self::new_gd();
        graph.bind_mut().name = path.to_owned();
        graph.bind_mut().read_file();
        graph
    }

    fn read_file(&mut self) -> bool {
        self.files = Files::default();
        let program = self.files.open(&self.name).and_then(|source| self.files.compile(&source));
        self.take(program)
    }

    fn take(&mut self, program: Result<Program, Diagnostics>) -> bool {
        match program {
            Ok(program) => {
                if !program.warnings().is_empty() {
                    godot_warn!("{}", program.warnings());
                }
                (self.program, self.error) = (Some(program), String::new());
            }
            Err(faults) => {
                let outcome = if self.program.is_some() { "the old graph runs on" } else { "its minds wait" };
                godot_error!("{} is broken, so {outcome}:\n{faults}", self.name);
                self.error = faults.to_string();
            }
        }
        self.error.is_empty()
    }
}

#[godot_api]
impl MindGraph {
    /// Compiles a graph from text. `name` identifies it in saves and messages, and includes are relative to it.
    #[func]
    fn from_text(text: GString, name: GString) -> Gd<Self> {
        let (mut graph, source) = (Self::new_gd(), Source::new(name.to_string(), &text.to_string()));
        graph.bind_mut().name = name.to_string();
        graph.bind_mut().take(Files::default().compile(&source));
        graph
    }

    /// Whether it has compiled, now or before its file was broken.
    #[func]
    fn is_ready(&self) -> bool {
        self.program.is_some()
    }

    /// The faults in its files, each with its line, cause and remedy. It is empty if there are none.
    #[func]
    fn get_error(&self) -> GString {
        GString::from(&self.error)
    }

    /// Reads its files again if any has changed, and then emits `changed`. Returns whether there is a new graph.
    #[func]
    fn reload_if_changed(&mut self) -> bool {
        if !self.files.have_changed() {
            return false;
        }
        let is_new = self.read_file();
        self.base_mut().emit_changed();
        is_new
    }

    /// The names of its archetypes.
    #[func]
    fn get_archetypes(&self) -> PackedStringArray {
        strings(self.program.iter().flat_map(|program| program.graph().archetypes.names()))
    }

    /// The names of its nodes of one kind, such as "Trait" or "Stimulus", or of all its nodes.
    #[func]
    fn get_nodes(&self, #[opt(default = "")] kind: GString) -> PackedStringArray {
        let (kind, nodes) = (kind.to_string(), self.program.iter().flat_map(|program| program.graph().nodes()));
        strings(nodes.filter(|(_, node)| kind.is_empty() || node.kind().to_string() == kind).map(|(name, _)| name))
    }

    /// A node's `kind`, `description`, `min`, `max`, `states` and `is_settable`, and as `value` what a Trait or a Signal
    /// starts at in this archetype, before any spread. It is empty if there is no such node.
    #[func]
    fn describe(&self, node: GString, #[opt(default = "")] archetype: GString) -> VarDictionary {
        let (name, graph) = (node.to_string(), self.program.as_ref().map(Program::graph));
        let Some((graph, node)) = graph.and_then(|graph| Some((graph, graph.node(&name)?))) else {
            return VarDictionary::new();
        };
        let usual = match &node.body {
            Body::Trait(level) | Body::Signal(level) => Some(level.value),
            _ => None,
        };
        let given = graph.archetypes.get(&archetype.to_string()).and_then(|it| it.profile.values.get(&name));
        record! {
            "kind" => node.kind().to_string(),
            "description" => node.description,
            "min" => node.range().map(|range| range.low),
            "max" => node.range().map(|range| range.high),
            "states" => strings(node.states().unwrap_or_default()),
            "is_settable" => graph.is_settable(&name),
            "value" => given.copied().or(usual),
        }
    }
}
