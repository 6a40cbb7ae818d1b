//! The list of a graph's includes, and where an included node or edge comes from.

use crate::{
    document::free_name,
    platform::disk::resolve,
    prelude::*,
    project::file_name,
    text::{first_fault, typed_path},
    widgets::file_dialog::{FileType, Purpose, buttons, modal, path_field},
};
use affectgraph::graph::check_name;
use egui::CursorIcon;
use std::path::Path;

const GRAPH: FileType = FileType { name: "Graph to include", example: "parts/needs.ron", extensions: &["ron"] };
const MOST_LISTED: usize = 12;
const OPEN: &str = "Open the included file";

/// The state of the dialog that adds an include.
#[derive(Clone, Default)]
struct IncludeDialog {
    path: String,
    prefix: String,
    error: String,
    sharing: Option<SharedNames>,
}

/// The names that the graph and the new include both have, as the dialog has warned.
#[derive(Clone, PartialEq)]
struct SharedNames {
    /// The path and the prefix that were typed.
    asked: [String; 2],
    names: Vec<String>,
    /// A prefix under which nothing would be shared.
    prefix: String,
    /// Whether two includes disagree on one of them, so that they cannot be shared.
    clashes: bool,
}

fn listed(names: &[impl AsRef<str>]) -> String {
    let shown = names.iter().take(MOST_LISTED).map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
    if names.len() > MOST_LISTED { format!("{shown} and {} more", names.len() - MOST_LISTED) } else { shown }
}

/// The file's name, with a number if the graph has that prefix already.
fn free_prefix(graph: &Graph, file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut letters = stem.chars().map(|letter| if letter.is_alphanumeric() { letter } else { ' ' });
    let name: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    let is_taken = |prefix: &str| graph.includes.iter().any(|include| include.prefix.as_deref() == Some(prefix));
    free_name(if check_name(name.trim()).is_ok() { name.trim() } else { "Part" }, is_taken)
}

pub fn list(ui: &mut Ui, view: &View, actions: &mut Actions) {
    section(ui, "Includes");
    let (graph, included) = (view.graph, &view.draft.included);
    for (index, (include, part)) in included.parts.iter().enumerate() {
        let name = file_name(Path::new(&include.file));
        let stays = fields::removable(ui, &format!("the include {name}"), |ui| {
            let link = ui.add(Button::new(&include.file).frame(false).truncate());
            let tip = format!("{OPEN}, which brings {} nodes", part.nodes().len());
            let link = link.accessible_name(format!("Open {name}")).on_hover_cursor(CursorIcon::PointingHand);
            actions.on_click(link.on_hover_text(tip), Action::Window(WindowAction::OpenInclude(index)));
        });
        let tip = "With a prefix, its nodes are named Prefix/Name here. Edges and formulas must use those names.";
        ui.push_id(index, |ui| {
            fields::row(ui, "Prefix", tip, |ui| {
                let (label, current) = (format!("Prefix of {name}"), include.prefix.as_deref().unwrap_or_default());
                let room = if current.is_empty() { 0.0 } else { 58.0 };
                let mut prefix = None;
                let field = NameField { hint: "none", ..NameField::new(&label, current) };
                field.show(ui, ui.available_width() - room, |new| {
                    check_name(new).map(|()| prefix = Some(Some(new.to_owned())))
                });
                if !current.is_empty() && ui.button("Clear").accessible_name(format!("Clear {label}")).clicked() {
                    prefix = Some(None);
                }
                if let Some(prefix) = prefix.filter(|_| stays) {
                    actions.edit("changing a prefix", move |draft| draft.set_prefix(index, prefix));
                }
            })
        });
        let shared = Vec::from_iter(part.names().filter(|name| graph.include_of(name) != Some(include)));
        if !shared.is_empty() {
            help(ui, &format!("Shared with the rest of this graph: {}. A prefix keeps them apart.", listed(&shared)));
        }
        if !stays {
            return actions.edit("removing an include", move |draft| draft.remove_include(index));
        }
    }
    for fault in included.faults.iter().take(4) {
        let file = fault.file().map(|file| file_name(file.as_ref()) + ": ").unwrap_or_default();
        ui.colored_label(Palette::of(ui).error, format!("Error: {file}{}", fault.message()));
        help(ui, fault.help());
    }
    let id = ui.make_persistent_id("adding an include");
    let mut adding = ui.data_mut(|data| data.remove_temp::<IncludeDialog>(id));
    if ui.button("Include a file…").on_hover_text("Make another graph's nodes and edges part of this one").clicked() {
        adding = Some(IncludeDialog::default());
        actions.window(WindowAction::NeedFolder);
    }
    if let Some(mut adding) = adding
        && modal(ui, "Include a file", |ui| adding.show(ui, view, actions))
    {
        ui.data_mut(|data| _ = data.insert_temp(id, adding));
    }
}

impl IncludeDialog {
    fn show(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        ui.weak("Its nodes and edges become part of this graph. A path may start at this graph's folder.");
        let entered = path_field(ui, &mut self.path, &GRAPH, Purpose::Include(&view.draft.location.path));
        fields::row(ui, "Prefix", "With a prefix, its nodes are named Prefix/Name here.", |ui| {
            fields::line(ui, "Prefix, if any", &mut self.prefix, 180.0)
        });
        if !self.error.is_empty() {
            ui.colored_label(Palette::of(ui).error, &self.error);
        }
        self.sharing.take_if(|sharing| sharing.asked != [self.path.as_str(), &self.prefix]);
        let prefixed = self.offer_prefix(ui);
        let action = if self.sharing.is_some() { "Share them" } else { "Include" };
        let enabled = !self.path.trim().is_empty() && self.sharing.as_ref().is_none_or(|sharing| !sharing.clashes);
        if buttons(ui, Some(action), enabled) || entered || prefixed {
            match self.submit(view, actions) {
                Ok(None) => ui.close(),
                Ok(sharing) => (self.sharing, self.error) = (sharing, String::new()),
                Err(error) => self.error = error,
            }
        }
    }

    /// Says what would be shared, and returns whether the prefix was taken instead.
    fn offer_prefix(&mut self, ui: &mut Ui) -> bool {
        let Some(SharedNames { names, prefix, clashes, .. }) = &self.sharing else { return false };
        ui.add_space(8.0);
        ui.colored_label(Palette::of(ui).warning, format!("This graph has these names already: {}.", listed(names)));
        ui.label(if *clashes {
            "Another included file gives them other settings, so they cannot be shared."
        } else {
            "If they are shared, each keeps the settings that it has here, and gets the wires of both files."
        });
        let taken = ui.horizontal(|ui| {
            let taken = ui.button(format!("Use the prefix {prefix}")).clicked();
            let effect = RichText::new(format!("keeps them apart, as {prefix}/{}", names[0])).weak();
            ui.add(egui::Label::new(effect).truncate());
            taken
        });
        if taken.inner {
            self.prefix = prefix.clone();
        }
        taken.inner
    }

    /// Includes the file, unless the user first has to be warned of shared names.
    fn submit(&self, view: &View, actions: &mut Actions) -> Result<Option<SharedNames>, String> {
        let mut draft = view.draft.clone();
        let file = draft.location.path.with_file_name(typed_path(&self.path));
        let file = if draft.location.shipped(&file).is_some() { file } else { resolve(&file) };
        let (index, before) = (draft.graph.includes.len(), draft.included.faults.clone());
        draft.add_include(&file);
        draft.set_prefix(index, Some(self.prefix.trim().to_owned()).filter(|prefix| !prefix.is_empty()));
        if draft.graph.includes[..index].contains(&draft.graph.includes[index]) {
            return Err("That file is included already. Give it a prefix to have a second copy.".into());
        }
        let (old, new, part) = (view.graph, draft.graph.clone(), &draft.included.parts[index].1);
        let fails = before.is_empty() && draft.included.faults.has_errors();
        let nodes = part.names().filter(|name| old.node(name).is_some());
        let archetypes = part.archetypes.names().filter(|name| old.archetypes.get(name).is_some());
        let names: Vec<_> = nodes.chain(archetypes).map(str::to_owned).collect();
        if !names.is_empty() {
            let (asked, prefix) = ([self.path.clone(), self.prefix.clone()], free_prefix(old, &file));
            let sharing = Some(SharedNames { asked, names, prefix, clashes: fails });
            if fails || sharing != self.sharing {
                return Ok(sharing);
            }
        } else if fails {
            return Err(first_fault(&draft.included.faults));
        }
        actions.edit("including a file", move |current| *current = draft);
        actions.go_to(Selection::of(new.names().filter(|name| old.node(name).is_none()).map(str::to_owned)));
        Ok(None)
    }
}

/// Says where the selected node or edge comes from, if it is included.
pub fn origin(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let (graph, included, selection) = (view.graph, &view.draft.included, view.selection);
    let found = match (selection, selection.single_node()) {
        (_, Some(name)) => included.node(name).map(|(index, node)| (index, graph.node(name) != Some(node))),
        (Selection::Edge(edge), _) => graph.edge(*edge).and_then(|link| {
            included.edge(link).map(|(index, matching_edge)| (index, matching_edge.edge != link.edge))
        }),
        _ => None,
    };
    let Some((index, overridden)) = found else { return };
    let (file, palette) = (&included.parts[index].0.file, Palette::of(ui));
    callout(ui, palette.accent.gamma_multiply(0.1), |ui| {
        ui.add(egui::Label::new(format!("From {file}")).truncate());
        // This is one line in both cases, so that a slider below does not move while it is dragged.
        help(ui, if overridden { "This graph overrides it." } else { "A change is saved in this graph only." });
        ui.horizontal(|ui| {
            let open = Action::Window(WindowAction::OpenInclude(index));
            actions.button(ui, OPEN, "Edit it for every graph that includes it", open);
            let revert = ui.add_enabled(overridden, Button::new("Revert"));
            if revert.on_hover_text("Take it from the included file again").clicked() {
                let mut reverted = view.draft.clone();
                if let Selection::Edge(edge) = selection {
                    actions.select(reverted.revert_edge(*edge).map_or(Selection::Nothing, Selection::Edge));
                } else if let Some(name) = selection.single_node() {
                    reverted.revert_node(name);
                }
                actions.edit("reverting", move |draft| *draft = reverted);
            }
        });
    });
}
