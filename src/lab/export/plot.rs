//! Draws a trace as SVG: a small chart for each node that moved, with a line for each character.

use super::{Action, Claim, Scene, Trace, TraceFilter, clock, short_number, text::escaped};
use crate::NodeId;

/// Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
pub(super) const COLORS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"];
const DASHES: [&str; 4] = ["none", "6 3", "2 2", "8 3 2 3"];
const MOST_CHARTS: usize = 120;
const COLUMNS: usize = 3;
const CELL: (f64, f64) = (380.0, 170.0);
const AREA: (f64, f64) = (290.0, 110.0);
const LEGEND_COLUMNS: usize = 6;

/// A picture of the filter's nodes, or else of every node that moved. What the trace lacks is left out.
pub fn trace_to_svg(scene: &Scene, trace: &Trace, filter: &TraceFilter) -> String {
    let cast = filter.cast_among(trace.characters());
    let moved = |node: &NodeId| cast.iter().any(|who| trace.movement(scene, *who, *node).is_some());
    let all = || scene.program().nodes().map(|(_, node)| node).filter(moved).collect();
    let nodes: Vec<NodeId> = filter.nodes.clone().unwrap_or_else(all);
    let cast: Vec<(usize, &str)> =
        cast.iter().filter_map(|who| Some((*who, scene.scenario().cast.at(*who)?.0))).collect();
    let nodes: Vec<(&str, NodeId)> = nodes
        .iter()
        .filter(|node| cast.first().is_some_and(|(who, _)| trace.series(*who, **node, ..).next().is_some()))
        .filter_map(|node| Some((scene.program().name(*node).ok()?, *node)))
        .take(MOST_CHARTS)
        .collect();
    let top = 50.0 + 20.0 * cast.len().div_ceil(LEGEND_COLUMNS) as f64;
    let (width, height) = (CELL.0 * COLUMNS as f64 + 20.0, top + CELL.1 * nodes.len().div_ceil(COLUMNS) as f64 + 10.0);
    let scenario = scene.scenario();
    let title = escaped(if scenario.name.is_empty() { &scenario.graph } else { &scenario.name });
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" font-size=\"11\">\n<title>{title}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n\
         <text x=\"20\" y=\"28\" font-size=\"17\" font-weight=\"bold\">{title}{}</text>\n",
        if nodes.is_empty() { ": nothing moved" } else { "" }
    );
    for (place, &(who, name)) in cast.iter().enumerate() {
        let (x, y) = (20 + place % LEGEND_COLUMNS * 185, 48 + place / LEGEND_COLUMNS * 20);
        svg += &format!(
            "<path d=\"M{x} {y}h22\" {}/>{}",
            stroke(who),
            text(x as f64 + 28.0, y as f64 + 4.0, "start", name, 24)
        );
    }
    for (index, (name, node)) in nodes.into_iter().enumerate() {
        let (x, y) = (85.0 + CELL.0 * (index % COLUMNS) as f64, top + 28.0 + CELL.1 * (index / COLUMNS) as f64);
        svg += &format!("<g transform=\"translate({x} {y})\">\n{}</g>\n", chart(scene, trace, &cast, name, node));
    }
    svg + "</svg>\n"
}

pub(super) fn stroke(who: usize) -> String {
    let (color, dashes) = (COLORS[who % COLORS.len()], DASHES[who / COLORS.len() % DASHES.len()]);
    format!("fill=\"none\" stroke=\"{color}\" stroke-width=\"1.6\" stroke-dasharray=\"{dashes}\"")
}

pub(super) fn text(x: f64, y: f64, anchor: &str, content: &str, most_letters: usize) -> String {
    let mut shown: String = content.chars().take(most_letters).collect();
    shown.extend((shown.len() < content.len()).then_some('…'));
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>\n", escaped(&shown))
}

fn chart(scene: &Scene, trace: &Trace, cast: &[(usize, &str)], name: &str, node: NodeId) -> String {
    let states = scene.program().states(node).unwrap_or_default();
    let mut levels: Vec<f32> =
        cast.iter().flat_map(|(who, _)| trace.series(*who, node, ..)).map(|(_, value)| value).collect();
    levels.sort_unstable_by(f32::total_cmp);
    levels.dedup();
    // A Label's or a Choice's chart has a row for each state that was reached, and no gaps for the others.
    let height_of = |value: f32| {
        if states.is_empty() { value.into() } else { levels.partition_point(|level| *level < value) as f64 }
    };
    let (low, high) = (height_of(levels[0]), height_of(levels[levels.len() - 1]));
    let x = |step: u64| AREA.0 * step as f64 / scene.last_step().max(1) as f64;
    let y =
        |height: f64| AREA.1 * if high > low { 0.95 - 0.9 * (height - low) / (high - low) } else { 0.5 + low - height };
    let mut svg = format!("<g font-size=\"13\" font-weight=\"bold\">{}</g>", text(0.0, -8.0, "start", name, 38));
    svg += &format!("<rect width=\"{}\" height=\"{}\" fill=\"#f6f7f9\"/>\n", AREA.0, AREA.1);
    svg += &(text(0.0, AREA.1 + 14.0, "start", "0:00", 9)
        + &text(AREA.0, AREA.1 + 14.0, "end", &clock(scene.scenario().duration), 16));
    let marked =
        if states.is_empty() || levels.len() > 9 { vec![levels[0], levels[levels.len() - 1]] } else { levels.clone() };
    for level in marked {
        let label = states.get(level as usize).cloned().unwrap_or_else(|| short_number(level.into()));
        svg += &text(-5.0, y(height_of(level)) + 4.0, "end", &label, 12);
    }
    for entry in scene.scenario().timeline.iter().take(500) {
        let (left, tip) = (x(scene.step_at(entry.at)), escaped(&entry.action.to_string()));
        match &entry.action {
            Action::Event(_) => {
                svg += &format!("<path d=\"M{left:.1} 0v{}\" stroke=\"#d3d7de\"><title>{tip}</title></path>\n", AREA.1)
            }
            Action::Expect(expect) if expect.node == name && expect.toward.is_none() => {
                if cast.iter().all(|(_, who)| *who != expect.who) {
                    continue;
                }
                let Claim::Between(bottom, top) = expect.claim else { continue };
                let width = x(scene.step_at(expect.until.unwrap_or(entry.at))) - left + 4.0;
                let [top, bottom] = [top, bottom].map(|end| y(end).clamp(0.0, AREA.1));
                let shape = format!(
                    "x=\"{:.1}\" y=\"{top:.1}\" width=\"{width:.1}\" height=\"{:.1}\"",
                    left - 2.0,
                    bottom - top
                );
                svg += &format!("<rect {shape} fill=\"#009e73\" opacity=\"0.18\"><title>{tip}</title></rect>\n");
            }
            _ => {}
        }
    }
    for &(who, _) in cast {
        let mut path = String::new();
        for (step, value) in trace.series(who, node, ..) {
            let (x, y) = (x(step), y(height_of(value)));
            path += &match (path.is_empty(), states.is_empty()) {
                (true, _) => format!("M{x:.1} {y:.1}"),
                (false, true) => format!("L{x:.1} {y:.1}"),
                (false, false) => format!("H{x:.1}V{y:.1}"),
            };
        }
        svg += &format!("<path d=\"{path}\" {}/>\n", stroke(who));
    }
    svg
}
