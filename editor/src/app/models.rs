//! The Models menu's list of shipped graphs.

use super::{App, files::Destination};
use affectgraph::{Source, graph::Graph};
use affectgraph_models::{GRAPH_FILE, MODELS, Model, STARTER};
use egui::Ui;
use std::sync::LazyLock;

struct Listed {
    model: &'static Model,
    file: &'static str,
    title: String,
    about: String,
}

/// Each model's graph, and then its variants: the other graphs in its folder that a scenario plays on.
static LISTED: LazyLock<Vec<Listed>> = LazyLock::new(|| {
    let graphs = MODELS.iter().flat_map(|model| model.files.iter().map(move |(file, text)| (model, *file, *text)));
    let is_played =
        |model: &Model, file| model.files.iter().any(|(_, text)| text.contains(&format!("graph: {file:?}")));
    let listed = graphs.filter(|(model, file, _)| *file == GRAPH_FILE || is_played(model, *file));
    let listed = listed.filter_map(|(model, file, text)| {
        let Graph { name, about, .. } = Graph::read(&Source::new(file, text)).ok()?;
        Some(Listed { model, file, title: name, about })
    });
    let mut listed: Vec<_> = listed.collect();
    listed.sort_by_key(|Listed { model, file, .. }| {
        (model.is_recipe(), model.name != STARTER, model.name, *file != GRAPH_FILE)
    });
    listed
});

impl App {
    pub(super) fn list_models(&mut self, ui: &mut Ui) {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let first_recipe = LISTED.iter().position(|listed| listed.model.is_recipe());
        for (index, listed) in LISTED.iter().enumerate() {
            if Some(index) == first_recipe {
                ui.separator();
                ui.weak("Recipes");
            }
            if ui.button(&listed.title).on_hover_text(format!("{}\n\nOpens a copy.", listed.about)).clicked() {
                self.leave_for(Destination::Model(listed.model, listed.file));
            }
        }
    }
}
