//! Draws a trace as SVG: a small chart for each node and feeling that moved, with a line for each character.

use super::text::svg_text;
use crate::{
    Id, NodeId,
    lab::{
        Action, Claim, Expect, Scene, Trace, TraceFilter, clock,
        playback::{extremes::Point, trace::movement},
        short_number,
    },
};
use std::collections::BTreeMap;

/// Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
pub(super) const COLORS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"];
const DASHES: [&str; 4] = ["none", "6 3", "2 2", "8 3 2 3"];
const MOST_CHARTS: usize = 120;
/// For each Sentiment. They are those toward whom it moved most.
const MOST_SUBJECTS: usize = 12;
const COLUMNS: usize = 3;
const CELL: (f64, f64) = (380.0, 170.0);
const AREA: (f64, f64) = (290.0, 110.0);
const LEGEND_COLUMNS: usize = 6;

/// A node, or a Sentiment toward one subject.
struct Chart {
    title: String,
    node: NodeId,
    subject: Option<Id>,
    /// Each with its character's position in the cast. None is empty.
    lines: Vec<(usize, Vec<Point>)>,
}

impl Chart {
    fn of_node(scene: &Scene, trace: &Trace, cast: &[usize], node: NodeId) -> Option<Self> {
        let lines = cast.iter().map(|who| (*who, trace.outline(*who, node))).filter(|(_, points)| !points.is_empty());
        let chart =
            Self { title: trace.title(scene, node), node, subject: trace.subject_of(node), lines: lines.collect() };
        (!chart.lines.is_empty()).then_some(chart)
    }

    /// One for each subject toward whom a Sentiment moved, the greatest movement first.
    fn of_feelings(scene: &Scene, trace: &Trace, cast: &[usize], node: NodeId) -> Vec<Self> {
        let Some(followed) = &trace.feelings else { return Vec::new() };
        let mut subjects = BTreeMap::<Id, (f32, Vec<_>)>::new();
        for (who, lines) in cast.iter().filter_map(|who| Some((*who, followed.cast.get(*who)?))) {
            let held = lines.range((node, Id(0))..=(node, Id(u64::MAX)));
            for ((_, subject), line) in held.filter(|(_, line)| !line.points.is_empty()) {
                let (extent, lines) = subjects.entry(*subject).or_default();
                *extent =
                    extent.max(movement(scene, node, line.start, &line.points).map_or(0.0, |(low, high)| high - low));
                lines.push((who, line.points.clone()));
            }
        }
        let mut moved = Vec::from_iter(subjects.into_iter().filter(|(_, (extent, _))| *extent > 0.0));
        moved.sort_by(|(_, (one, _)), (_, (other, _))| other.total_cmp(one));
        let title = |subject| followed.feelings.name(scene, (node, subject));
        let chart = |(subject, (_, lines))| Self { title: title(subject), node, subject: Some(subject), lines };
        moved.into_iter().map(chart).collect()
    }
}

/// A picture of the filter's nodes, or else of every node that moved. A trace from [`Trace::new`] adds a chart for each
/// subject toward whom a Sentiment moved. What the trace lacks is left out.
pub fn trace_to_svg(scene: &Scene, trace: &Trace, filter: &TraceFilter) -> String {
    let mut cast = filter.cast_among(scene.scenario().cast.len());
    cast.retain(|who| trace.has(*who));
    let nodes = filter.nodes.clone().unwrap_or_else(|| scene.program().nodes().map(|(_, node)| node).collect());
    let (mut charts, mut count) = (Vec::new(), 0);
    for node in nodes {
        let is_shown = filter.nodes.is_some() || cast.iter().any(|who| trace.movement(scene, *who, node).is_some());
        let own = is_shown.then(|| Chart::of_node(scene, trace, &cast, node)).flatten();
        let feelings = Chart::of_feelings(scene, trace, &cast, node);
        count += own.iter().count() + feelings.len();
        charts.extend(own.into_iter().chain(feelings.into_iter().take(MOST_SUBJECTS)));
        charts.truncate(MOST_CHARTS);
    }
    let remark = match count {
        0 if trace.feelings.is_some() => ": nothing moved".into(),
        0 => ": no node moved".into(),
        _ if count > charts.len() => format!(": {} of {count} charts", charts.len()),
        _ => String::new(),
    };
    let cast: Vec<(usize, &str)> =
        cast.iter().filter_map(|who| Some((*who, scene.scenario().cast.at(*who)?.0))).collect();
    let top = 50.0 + 20.0 * cast.len().div_ceil(LEGEND_COLUMNS) as f64;
    let (width, height) = (CELL.0 * COLUMNS as f64 + 20.0, top + CELL.1 * charts.len().div_ceil(COLUMNS) as f64 + 10.0);
    let scenario = scene.scenario();
    let title = svg_text(if scenario.name.is_empty() { &scenario.graph } else { &scenario.name });
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" font-size=\"11\">\n<title>{title}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n\
         <text x=\"20\" y=\"28\" font-size=\"17\" font-weight=\"bold\">{title}{remark}</text>\n"
    );
    for (place, &(who, name)) in cast.iter().enumerate() {
        let (x, y) = (20 + place % LEGEND_COLUMNS * 185, 48 + place / LEGEND_COLUMNS * 20);
        svg += &format!(
            "<path d=\"M{x} {y}h22\" {}/>{}",
            stroke(who),
            text(x as f64 + 28.0, y as f64 + 4.0, "start", name, 24)
        );
    }
    for (index, chart) in charts.iter().enumerate() {
        let (x, y) = (85.0 + CELL.0 * (index % COLUMNS) as f64, top + 28.0 + CELL.1 * (index / COLUMNS) as f64);
        svg += &format!("<g transform=\"translate({x} {y})\">\n{}</g>\n", draw(scene, trace, &cast, chart));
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
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>\n", svg_text(&shown))
}

fn draw(scene: &Scene, trace: &Trace, cast: &[(usize, &str)], chart: &Chart) -> String {
    let Chart { title, node, subject, lines } = chart;
    let states = scene.program().states(*node).unwrap_or_default();
    let mut levels: Vec<f32> = lines.iter().flat_map(|(_, points)| points).map(|(_, value)| *value).collect();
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
    let mut svg = format!("<g font-size=\"13\" font-weight=\"bold\">{}</g>", text(0.0, -8.0, "start", title, 38));
    svg += &format!("<rect width=\"{}\" height=\"{}\" fill=\"#f6f7f9\"/>\n", AREA.0, AREA.1);
    svg += &(text(0.0, AREA.1 + 14.0, "start", "0:00", 9)
        + &text(AREA.0, AREA.1 + 14.0, "end", &clock(scene.scenario().duration), 16));
    let marked =
        if states.is_empty() || levels.len() > 9 { vec![levels[0], levels[levels.len() - 1]] } else { levels.clone() };
    for level in marked {
        let label = states.get(level as usize).cloned().unwrap_or_else(|| short_number(level.into()));
        svg += &text(-5.0, y(height_of(level)) + 4.0, "end", &label, 12);
    }
    let is_charted = |expect: &Expect| {
        let toward = expect.toward.as_ref().map(|name| scene.scenario().id_of(name));
        scene.program().name(*node).is_ok_and(|name| name == expect.node) && toward == *subject
    };
    for entry in scene.scenario().timeline.iter().take(500) {
        let (left, tip) = (x(scene.step_at(entry.at)), svg_text(&entry.action.to_string()));
        match &entry.action {
            Action::Event(_) => {
                svg += &format!("<path d=\"M{left:.1} 0v{}\" stroke=\"#d3d7de\"><title>{tip}</title></path>\n", AREA.1)
            }
            Action::Expect(expect) if is_charted(expect) => {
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
    for (who, points) in lines {
        let presence = |point: &Point| trace.presences(*who).partition_point(|presence| *presence.end() < point.0);
        let mut path = String::new();
        for piece in points.chunk_by(|one, next| presence(one) == presence(next)) {
            for (index, &(step, value)) in piece.iter().enumerate() {
                let (x, y) = (x(step), y(height_of(value)));
                path += &match (index, states.is_empty()) {
                    // A lone point would draw nothing.
                    (0, _) if piece.len() == 1 => format!("M{x:.1} {y:.1}h1"),
                    (0, _) => format!("M{x:.1} {y:.1}"),
                    (_, true) => format!("L{x:.1} {y:.1}"),
                    (_, false) => format!("H{x:.1}V{y:.1}"),
                };
            }
        }
        svg += &format!("<path d=\"{path}\" {}/>\n", stroke(*who));
    }
    svg
}
