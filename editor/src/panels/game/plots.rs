//! Rolling plots of a game's character: the selected nodes, or else its moods and emotions.

use crate::{
    game::{RunningGame, history::KEPT_SECONDS},
    panels::{
        plots::style::{clock_step, color, grid_marks, round_step, time_plot},
        state_band::Band,
    },
    prelude::*,
};
use egui_plot::{Line, Plot, PlotBounds, PlotTransform};

const MOST_LINES: usize = 8;
const MOST_CHARTS: usize = 3;
const MOST_BANDS: usize = 2;
const BAND_HEIGHT: f32 = 16.0;

/// `plotted` holds the nodes that were selected last.
pub fn show(ui: &mut Ui, view: &View, plotted: &mut Vec<String>) {
    let (graph, Some(game)) = (view.graph, &view.sim.game) else { return };
    // The plotted nodes stay while a weight is dragged, to show what it does.
    if !matches!(*view.selection, Selection::Edge(_)) {
        *plotted = view.selection.nodes().map(str::to_owned).collect();
    }
    let chosen = |fits: fn(NodeKind) -> bool, usual: &[NodeKind], most| {
        let selected = plotted.iter().map(String::as_str).filter(|name| graph.kind(name).is_some_and(fits));
        let mut names: Vec<&str> = selected.take(most).collect();
        if names.is_empty() {
            names.extend(usual.iter().flat_map(|kind| nodes_of(graph, *kind)));
            // The last Labels and Choices are nearest to what the player sees.
            if fits(NodeKind::Label) {
                names.drain(..names.len().saturating_sub(most));
            }
            names.truncate(most);
        }
        names
    };
    let is_number = |kind: NodeKind| kind != NodeKind::Stimulus && !kind.has_states();
    let bands = chosen(NodeKind::has_states, &[NodeKind::Label, NodeKind::Choice], MOST_BANDS);
    let mut charts: Vec<(Option<Range>, Vec<&str>)> = Vec::new();
    for name in chosen(is_number, &[NodeKind::Mood, NodeKind::Emotion, NodeKind::Drive], MOST_LINES) {
        let range = own_range(graph, name);
        match charts.iter_mut().find(|(shared, _)| *shared == range) {
            Some((_, names)) => names.push(name),
            None => charts.push((range, vec![name])),
        }
    }
    charts.truncate(MOST_CHARTS);
    if charts.is_empty() || game.character.is_none() {
        return drop(ui.weak("Choose a character and select some nodes, and they are plotted here."));
    }
    ui.columns(charts.len(), |columns| {
        for (ui, (range, names)) in columns.iter_mut().zip(&charts) {
            let height = ui.available_height() - bands.len() as f32 * (BAND_HEIGHT + ui.spacing().item_spacing.y);
            let transform = chart(ui, game, *range, names, height);
            bands.iter().for_each(|name| band(ui, game, graph, name, &transform));
        }
    });
}

/// A node's seconds and values, the oldest first.
fn points(game: &RunningGame, node: &str) -> Vec<[f64; 2]> {
    let tick = game.character.as_ref().map_or(0.0, |character| character.tick_length().as_seconds());
    game.past(node).rev().map(|(ticks, value)| [ticks as f64 * tick, value.into()]).collect()
}

fn chart(ui: &mut Ui, game: &RunningGame, range: Option<Range>, names: &[&str], height: f32) -> PlotTransform {
    let palette = Palette::of(ui);
    let legend = ui.horizontal(|ui| {
        ui.add_space(36.0);
        for (index, name) in names.iter().enumerate() {
            let value = game.character.as_ref().and_then(|it| it.value(name)).map(|value| value_text(value, range));
            let text = RichText::new(format!("{name} {}", value.unwrap_or_default())).small();
            ui.add(Label::new(text.color(color(&palette, index))).truncate());
        }
    });
    let lines: Vec<_> = names.iter().map(|name| points(game, name)).collect();
    let (now, first) = (game.seconds(), lines[0].first().map_or(0.0, |[seconds, _]| *seconds));
    let values = lines.iter().flatten().map(|[_, value]| *value);
    let Range { low, high } = range.unwrap_or_else(|| enclosing(Range::new(0.0, 0.0), values));
    let margin = if high > low { (high - low) * 0.05 } else { 1.0 };
    let window = [first, now.max(first + KEPT_SECONDS / 4.0)];
    let time_step = clock_step((window[1] - window[0]) * 80.0 / f64::from(ui.available_width().max(80.0)));
    let value_step = round_step((high - low + margin) * 0.3);

    let shown = time_plot(Plot::new(("game's chart", names[0])), &palette, time_step)
        .height((height - legend.response.rect.height() - ui.spacing().item_spacing.y).max(20.0))
        .y_grid_spacer(move |input| grid_marks(&input, value_step))
        .sense(Sense::hover())
        .show(ui, |plot| {
            plot.set_plot_bounds(PlotBounds::from_min_max([window[0], low - margin], [window[1], high + margin]));
            for (index, points) in lines.into_iter().enumerate() {
                plot.line(Line::new(names[index], points).color(color(&palette, index)).width(1.8));
            }
        });
    let label = || WidgetInfo::labeled(egui::Role::Image, true, format!("Live plot of {}", names.join(", ")));
    shown.response.widget_info(label);
    shown.transform
}

fn band(ui: &mut Ui, game: &RunningGame, graph: &Graph, name: &str, transform: &PlotTransform) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), BAND_HEIGHT), Sense::hover());
    let Some(names) = game.running.as_ref().and_then(|running| running.states(running.node(name).ok()?).ok()) else {
        return;
    };
    let mut changes = points(game, name);
    changes.dedup_by_key(|[_, state]| *state);
    let states =
        Vec::from_iter(changes.iter().filter_map(|[at, state]| Some((*at, names.get(*state as usize)?.clone()))));
    let band = Band { label: name.to_owned(), who: 0, subjects: vec![None; states.len()], states, boxes: Vec::new() };
    let row = Rect::from_x_y_ranges(transform.frame().x_range(), row.y_range());
    for span in band.spans(row, game.seconds(), |seconds| transform.position_from_point_x(seconds)) {
        band.paint(ui.painter(), &Palette::of(ui), graph.node(name), Some(name), span);
    }
}
