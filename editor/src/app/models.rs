//! The Models menu's list of shipped graphs.

use super::{App, files::Destination};
use affectgraph::{Source, graph::Graph};
use affectgraph_models::{GRAPH_FILE, MODELS, Model, STARTER};
use egui::Ui;
use std::sync::LazyLock;

/// Each model with its graph: the starter first, and recipes last.
static LISTED: LazyLock<Vec<(&Model, Graph)>> = LazyLock::new(|| {
    let read = |model: &Model| Graph::read(&Source::new(GRAPH_FILE, model.file(GRAPH_FILE)?)).ok();
    let mut listed: Vec<_> = MODELS.iter().filter_map(|model| Some((model, read(model)?))).collect();
    listed.sort_by_key(|(model, _)| (model.is_recipe(), model.name != STARTER));
    listed
});

impl App {
    pub(super) fn list_models(&mut self, ui: &mut Ui) {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let first_recipe = LISTED.iter().position(|(model, _)| model.is_recipe());
        for (index, (model, graph)) in LISTED.iter().enumerate() {
            if Some(index) == first_recipe {
                ui.separator();
                ui.weak("Recipes");
            }
            if ui.button(&graph.name).on_hover_text(format!("{}\n\nOpens a copy.", graph.description)).clicked() {
                self.confirm_and_go(Destination::Model(model, GRAPH_FILE));
            }
        }
    }
}
