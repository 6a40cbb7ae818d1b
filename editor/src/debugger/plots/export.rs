//! Saves what the plots show.

use super::figure::Figure;
use crate::{
    path_dialog::{FileSort, Saving, modal, save_table},
    studio::Studio,
};
use affectgraph::{
    NodeId, files,
    lab::{CsvTrace, Replay, to_svg_of},
};
use egui::Ui;

const SORTS: [FileSort; 2] = [
    FileSort { name: "CSV file", example: "plots.csv", extensions: &["csv"] },
    FileSort { name: "SVG file", example: "plots.svg", extensions: &["svg"] },
];

#[derive(Default)]
pub struct Export {
    /// While the dialog is open.
    pub saving: Option<Saving>,
    picture: bool,
    /// For the table and for the picture.
    paths: [String; 2],
}

fn to_csv(replay: &Replay, nodes: &[NodeId], cast: &[usize]) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    let mut table = CsvTrace::of(replay.scene(), nodes, cast, &mut bytes)?;
    table.write_trace(replay.scene(), replay.trace())?;
    table.finish()?;
    String::from_utf8(bytes).map_err(std::io::Error::other)
}

impl Export {
    pub fn show(&mut self, ui: &Ui, studio: &mut Studio, figure: &Figure) {
        let Some(mut saving) = self.saving.take() else { return };
        let stays = modal(ui, "Export plots", |ui| {
            ui.weak(format!("{}, for {}.", figure.nodes.join(", "), figure.cast.join(", ")));
            ui.radio_value(&mut self.picture, false, "A table of the plotted points (CSV)");
            ui.radio_value(&mut self.picture, true, "A picture with a chart for each node (SVG)");
            let sort = usize::from(self.picture);
            let Some((path, replay)) = saving.show(ui, &mut self.paths[sort], &SORTS[sort]).zip(studio.live.replay())
            else {
                return;
            };
            let scene = replay.scene();
            let nodes: Vec<NodeId> = figure.nodes.iter().filter_map(|node| scene.program().node(node).ok()).collect();
            let cast: Vec<usize> = figure.cast.iter().filter_map(|name| scene.scenario().cast.position(name)).collect();
            let result = if self.picture {
                files::save(&path, to_svg_of(scene, replay.trace(), &nodes, &cast).as_bytes())
            } else {
                match to_csv(replay, &nodes, &cast) {
                    Ok(text) => save_table(&path, &text),
                    Err(error) => return studio.say(format!("Nothing was exported: {error}.")),
                }
            };
            if result.is_ok() {
                studio.say(format!("Exported the plots to {}.", path.display()));
            }
            saving.finish(ui, result);
        });
        self.saving = stays.then_some(saving);
    }
}
