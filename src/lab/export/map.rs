//! Draws the cast as SVG, in the plane of two nodes.

use super::{
    plot::{COLORS, stroke, text},
    text::svg_text,
};
use crate::{
    Error, NodeId,
    graph::{Label, Range, Rule},
    lab::{Playback, Trace, short_number},
};

const AREA: (f64, f64) = (720.0, 480.0);
const MOST_DOTS: usize = 200;

/// One direction of a map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapAxis {
    /// The node whose value places each character.
    pub node: NodeId,
    /// The values that are shown.
    pub range: Range,
}

impl MapAxis {
    /// An axis that shows this range of a node.
    pub fn new(node: NodeId, range: Range) -> Self {
        Self { node, range }
    }
}

/// A picture of the first 200 of a cast at a playback's step, as named dots with the trails that a trace holds.
///
/// A Label's cells or points lie behind the dots if it reads the axes' nodes. It fails if a node is of another program.
pub fn map_to_svg(
    playback: &Playback,
    trace: &Trace,
    across: MapAxis,
    upward: MapAxis,
    label: Option<&Label>,
) -> Result<String, Error> {
    let (scene, world) = (playback.scene(), playback.world());
    let (wide, tall, across, upward) = (across.range, upward.range, across.node, upward.node);
    let names = [scene.program().name(across)?, scene.program().name(upward)?];
    let share = |value: f64, range: Range| ((value - range.low) / range.span().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    let place = |x: f64, y: f64| (AREA.0 * share(x, wide), AREA.1 * (1.0 - share(y, tall)));
    let title = format!("{} and {} at {}", names[0], names[1], crate::lab::clock(scene.time_of(playback.step())));
    let (title, (width, height)) = (svg_text(&title), AREA);
    let (whole_width, whole_height) = (width + 120.0, height + 100.0);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{whole_width}\" height=\"{whole_height}\" \
         viewBox=\"0 0 {whole_width} {whole_height}\" font-family=\"sans-serif\" font-size=\"12\">\n\
         <title>{title}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n\
         <text x=\"20\" y=\"28\" font-size=\"17\" font-weight=\"bold\">{title}</text>\n\
         <g transform=\"translate(80 50)\">\n<rect width=\"{width}\" height=\"{height}\" fill=\"#f6f7f9\"/>\n\
         <g fill=\"#555\">\n{}</g>\n<g transform=\"rotate(-90)\">{}</g>\n",
        label_background(label, names, place),
        text(-height / 2.0, -14.0, "middle", names[1], 48)
    );
    svg += &text(width / 2.0, height + 22.0, "middle", names[0], 48);
    for (x, y, anchor, end) in [
        (0.0, height + 18.0, "start", wide.low),
        (width, height + 18.0, "end", wide.high),
        (-8.0, height, "end", tall.low),
        (-8.0, 10.0, "end", tall.high),
    ] {
        svg += &text(x, y, anchor, &short_number(end), 12);
    }
    let (mut dots, mut tags) = (String::new(), Vec::<(f64, f64)>::new());
    for (who, name, handle) in playback.cast().take_while(|(who, ..)| *who < MOST_DOTS) {
        let (x, y) = place(world.get(handle, across)?.into(), world.get(handle, upward)?.into());
        let now = playback.step();
        for presence in trace.presences(who).iter().filter(|presence| *presence.start() <= now) {
            let steps = *presence.start()..=now.min(*presence.end());
            let past = |node| trace.series(who, node, steps.clone()).map(|(_, value)| f64::from(value));
            let trail = past(across).zip(past(upward)).map(|(x, y)| place(x, y));
            let trail = trail.chain(presence.contains(&now).then_some((x, y)));
            let mut trail: Vec<String> = trail.map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
            trail.dedup();
            svg += &format!("<polyline points=\"{}\" {}/>\n", trail.join(" "), stroke(who));
        }
        // Characters in the same place get their names one above another, toward the middle.
        let is_free = |row: &f64| tags.iter().all(|tag| (tag.0 - x).abs() > 60.0 || (tag.1 - row).abs() >= 13.0);
        let mut rows = (0..8).map(|row| y + (14.0 * f64::from(row)).copysign(height / 2.0 - y));
        let row = rows.find(is_free).unwrap_or(y);
        tags.push((x, row));
        dots += &format!(
            "<g fill=\"{}\" font-weight=\"bold\"><circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"5\" stroke=\"#fff\"/>{}</g>\n",
            COLORS[who % COLORS.len()],
            beside(x, row, name)
        );
    }
    Ok(svg + &dots + "</g>\n</svg>\n")
}

/// A name on the side of a point that has more room.
fn beside(x: f64, y: f64, name: &str) -> String {
    let (gap, anchor) = if x > AREA.0 / 2.0 { (-9.0, "end") } else { (9.0, "start") };
    text(x + gap, y + 4.0, anchor, name, 32)
}

fn label_background(label: Option<&Label>, names: [&str; 2], place: impl Fn(f64, f64) -> (f64, f64)) -> String {
    let (rule, mut svg) = (label.map(|label| &label.by), String::new());
    if let Some(Rule::Grid(grid)) = rule
        && [grid.x.as_str(), grid.y.as_str()] == names
    {
        for (row, states) in grid.rows.iter().enumerate() {
            let (width, height) = (AREA.0 / states.len() as f64, AREA.1 / grid.rows.len() as f64);
            for (column, state) in states.iter().enumerate() {
                let (x, y) = (width * column as f64, height * row as f64);
                svg += &format!(
                    "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" fill=\"none\" stroke=\"#d3d7de\"/>{}",
                    text(x + 5.0, y + 15.0, "start", state, (width / 7.0) as usize)
                );
            }
        }
        return svg;
    }
    let (x, y) = place(0.0, 0.0);
    svg += &format!("<path d=\"M0 {y:.1}h{}M{x:.1} 0v{}\" stroke=\"#d3d7de\"/>\n", AREA.0, AREA.1);
    if let Some(Rule::Nearest(nearest)) = rule
        && let [Some(across), Some(upward)] = names.map(|name| nearest.of.iter().position(|input| input == name))
    {
        for (state, point) in nearest.points.iter().filter(|(_, point)| point.len() > across.max(upward)) {
            let (x, y) = place(point[across], point[upward]);
            svg += &format!("<rect x=\"{:.1}\" y=\"{:.1}\" width=\"7\" height=\"7\"/>", x - 3.5, y - 3.5);
            svg += &beside(x, y, state);
        }
    }
    svg
}
