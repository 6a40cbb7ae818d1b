//! Saves what the plots show.

use super::figure::Figure;
use crate::{
    panels::export::{Export, ExportFormats, Format, trace_to_csv},
    studio::Studio,
};
use affectgraph::lab::{TraceFilter, trace_to_svg};
use egui::Ui;

const FORMATS: ExportFormats = ExportFormats {
    what: "plots",
    formats: &[
        (Format::Csv, "A table of the plotted points (CSV)", "plots.csv"),
        (Format::Svg, "A picture with a chart for each node (SVG)", "plots.svg"),
    ],
};

pub(super) fn show(export: &mut Export, ui: &Ui, studio: &mut Studio, figure: &Figure) {
    let summary = |_: &Studio| format!("{}, for {}.", figure.nodes.join(", "), figure.cast.join(", "));
    export.show(ui, studio, &FORMATS, summary, |studio, format| {
        let replay = studio.sim.replay()?;
        let scene = replay.scene();
        let nodes = figure.nodes.iter().filter_map(|node| scene.program().node(node).ok());
        let cast = figure.cast.iter().filter_map(|name| scene.scenario().cast.position(name));
        let filter = TraceFilter::default().nodes(nodes).cast(cast);
        Some(match format {
            Format::Csv => trace_to_csv(replay, &filter),
            Format::Svg => Ok(trace_to_svg(scene, replay.trace(), &filter)),
        })
    });
}
