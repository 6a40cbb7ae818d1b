//! Automatic layout: causes to the left, effects to the right.

use super::geometry::{FRAME_MARGIN, TITLE_HEIGHT, card_size, description_height, point, position};
use crate::{nodes, prelude::*};
use affectgraph::graph::Layout;
use rust_sugiyama::configure::{Config, RankingType};
use std::collections::{BTreeMap, BTreeSet};

pub const COLUMN_GAP: f32 = 130.0;
const ROW_GAP: f32 = 12.0;
const ARCH: f32 = 45.0;
const SHORT_COLUMN: usize = 5;
/// Beyond this many wires, reducing their crossings takes too long and shows little.
const MOST_WIRES: usize = 600;

/// Stacks boxes in columns that are centred on one line. A column that grows too tall continues beside itself.
fn stack_columns(columns: impl IntoIterator<Item = Vec<usize>>, sizes: &[Vec2]) -> Vec<Pos2> {
    let area: f32 = sizes.iter().map(|size| (size.x + COLUMN_GAP) * (size.y + ROW_GAP)).sum();
    let tallest = (area.sqrt() * 0.8).max(760.0);
    let (mut places, mut left) = (vec![Pos2::ZERO; sizes.len()], 0.0);
    let columns: Vec<Vec<usize>> = columns.into_iter().filter(|column| !column.is_empty()).collect();
    // Short columns would line up like a chain. On an arch, a wire that skips a column passes below it.
    let (middle, is_small) = ((columns.len() as f32 - 1.0) / 2.0, columns.iter().all(|column| column.len() <= 3));
    for (number, column) in columns.into_iter().enumerate() {
        let drop = if is_small { ARCH * (number as f32 - middle) * (number as f32 - middle) } else { 0.0 };
        let mut rest = &column[..];
        while !rest.is_empty() {
            let heights = rest
                .iter()
                .scan(0.0, |height, index| Some(std::mem::replace(height, *height + sizes[*index].y + ROW_GAP)));
            let (part, later) = rest.split_at(heights.take_while(|above| *above < tallest).count());
            let mut top = drop - part.iter().map(|index| sizes[*index].y + ROW_GAP).sum::<f32>() / 2.0;
            for index in part {
                places[*index] = pos2(left, top).round();
                top += sizes[*index].y + ROW_GAP;
            }
            left += part.iter().map(|index| sizes[*index].x).fold(0.0, f32::max)
                + if later.is_empty() { COLUMN_GAP } else { 30.0 };
            rest = later;
        }
    }
    places
}

/// Boxes in one column, or in several if that grows too tall, with the room that they take.
pub fn block(sizes: &[Vec2]) -> (Vec<Pos2>, Rect) {
    let places = stack_columns([(0..sizes.len()).collect()], sizes);
    let bounds =
        places.iter().zip(sizes).map(|(at, size)| Rect::from_min_size(*at, *size)).fold(Rect::NOTHING, Rect::union);
    (places, bounds)
}

fn by_stage(kinds: impl Iterator<Item = NodeKind>) -> Vec<Vec<usize>> {
    let mut columns = BTreeMap::<usize, Vec<usize>>::new();
    kinds.enumerate().for_each(|(index, kind)| columns.entry(nodes::of(kind).column).or_default().push(index));
    columns.into_values().collect()
}

/// Each node's place: the one in the file or, below all of those, one by its kind. Each include gets a block of its own.
pub fn places(graph: &Graph) -> Vec<Pos2> {
    let given = |name: &str| graph.layout.nodes.get(name).map(|at| position(*at));
    let mut places: Vec<Pos2> = graph.names().map(|name| given(name).unwrap_or_default()).collect();
    let mut blocks = BTreeMap::<_, Vec<_>>::new();
    for (index, (name, node)) in graph.nodes().enumerate().filter(|(_, (name, _))| given(name).is_none()) {
        let include = graph.include_of(name).and_then(|of| graph.includes.iter().position(|include| include == of));
        blocks.entry(include).or_default().push((index, card_size(name), node.kind()));
    }
    let closed = graph.layout.frames.iter().filter(|(_, frame)| frame.collapsed).map(|(_, frame)| position(frame.at));
    let taken = Rect::from_points(&graph.names().filter_map(given).chain(closed).collect::<Vec<_>>());
    let mut corner = taken.is_finite().then(|| taken.left_bottom() + vec2(0.0, 100.0));
    for block in blocks.into_values() {
        let sizes: Vec<Vec2> = block.iter().map(|(_, size, _)| *size).collect();
        let stacked = stack_columns(by_stage(block.iter().map(|(.., kind)| *kind)), &sizes);
        let cards = stacked.iter().zip(&sizes).map(|(at, size)| Rect::from_min_size(*at, *size));
        let bounds = cards.fold(Rect::NOTHING, Rect::union);
        let shift = corner.map_or(Vec2::ZERO, |corner| corner - bounds.min);
        block.iter().zip(stacked).for_each(|((index, ..), at)| places[*index] = at + shift);
        corner = Some((bounds.right_top() + shift + vec2(COLUMN_GAP, 0.0)).round());
    }
    places
}

/// What the layout moves as one: a frame with its nodes, or a node by itself.
struct Unit<'a> {
    frame: Option<&'a str>,
    nodes: Vec<&'a str>,
    kind: NodeKind,
}

/// An automatic layout. The nodes of collapsed frames go to the left, so that expanding a frame covers nothing.
pub fn arranged(graph: &Graph) -> Layout {
    let mut unit_of = BTreeMap::new();
    let mut units = Vec::new();
    let frames =
        graph.layout.frames.iter().map(|(name, frame)| (Some(name), frame.nodes.iter().map(String::as_str).collect()));
    for (frame, mut nodes) in frames.chain(graph.names().map(|name| (None, vec![name]))) {
        Vec::retain(&mut nodes, |node: &&str| {
            graph.node(node).is_some() && *unit_of.entry(*node).or_insert(units.len()) == units.len()
        });
        if let Some(kind) = nodes.first().and_then(|node| graph.kind(node)) {
            units.push(Unit { frame, nodes, kind });
        }
    }
    let insides: Vec<(Vec<Pos2>, Vec2)> = units.iter().map(|unit| inside(graph, unit)).collect();
    let card = |unit: &Unit| {
        let frame = unit.frame.filter(|name| graph.layout.frames.get(name).is_some_and(|frame| frame.collapsed));
        frame.map(|name| card_size(name) + vec2(0.0, 4.0))
    };
    let sizes: Vec<Vec2> = units.iter().zip(&insides).map(|(unit, (_, size))| card(unit).unwrap_or(*size)).collect();
    let reads = graph.names().flat_map(|name| graph.inputs_of(name).into_iter().map(move |input| (input, name)));
    let wires = graph.edges().map(|link| (link.from.to_owned(), link.to)).chain(reads);
    // Wires that run backward would turn the picture around, and self-loops make the crate panic.
    let wires: BTreeSet<(u32, u32)> = wires
        .filter_map(|(from, to)| Some((*unit_of.get(from.as_str())?, *unit_of.get(to)?)))
        .filter(|(from, to)| {
            nodes::of(units[*from].kind).column < nodes::of(units[*to].kind).column
                || from != to && units[*from].kind == NodeKind::Trait
        })
        .map(|(from, to)| (from as u32, to as u32))
        .collect();
    let corners = stack_columns(merge_short(columns(&units, &wires), &wires), &sizes);
    let (mut layout, mut left) = (graph.layout.clone(), -COLUMN_GAP);
    for ((unit, (offsets, size)), corner) in units.iter().zip(insides).zip(&corners) {
        let (mut origin, mut at) = (*corner, *corner + offsets[0].to_vec2());
        if card(unit).is_some() {
            left -= size.x + 40.0;
            (origin, at) = (pos2(left, -size.y / 2.0), *corner);
        }
        for (node, offset) in unit.nodes.iter().zip(&offsets) {
            layout.nodes.insert(*node, point(origin + offset.to_vec2()));
        }
        if let Some(frame) = unit.frame.and_then(|name| layout.frames.get_mut(name)) {
            frame.at = point(at);
        }
    }
    let above = Rect::from_points(&corners).min - vec2(0.0, 140.0);
    for (index, note) in layout.notes.iter_mut().enumerate().filter(|_| above.is_finite()) {
        note.at = point(above + vec2(220.0 * index as f32, 0.0));
    }
    layout
}

/// Joins short columns between the first and the last that no wire runs between, or a small graph would be too wide to read.
fn merge_short(columns: Vec<Vec<usize>>, wires: &BTreeSet<(u32, u32)>) -> Vec<Vec<usize>> {
    let (mut merged, mut rest) = (Vec::<Vec<usize>>::new(), columns.into_iter().filter(|it| !it.is_empty()).peekable());
    while let Some(column) = rest.next() {
        let feeds = |from: &usize| column.iter().any(|to| wires.contains(&(*from as u32, *to as u32)));
        match &mut merged[..] {
            [_, .., last]
                if rest.peek().is_some() && last.len() + column.len() <= SHORT_COLUMN && !last.iter().any(feeds) =>
            {
                last.extend(column)
            }
            _ => merged.push(column),
        }
    }
    merged
}

/// Where a unit's nodes stand within it, and its size.
fn inside(graph: &Graph, unit: &Unit) -> (Vec<Pos2>, Vec2) {
    let size =
        |name: &&str| card_size(name) + vec2(0.0, graph.node(name).map_or(0.0, |it| description_height(name, it)));
    let (places, mut bounds) = block(&Vec::from_iter(unit.nodes.iter().map(size)));
    if let Some(name) = unit.frame {
        bounds.max.x = bounds.max.x.max(bounds.min.x + card_size(name).x);
        bounds = bounds.expand(FRAME_MARGIN);
        bounds.min.y -= TITLE_HEIGHT;
    }
    (places.into_iter().map(|at| at - bounds.min.to_vec2()).collect(), bounds.size())
}

/// Nodes of a kind share a column, since that is how a mind is read. Sugiyama's method gives the order
/// within it that crosses fewest wires.
fn columns(units: &[Unit], wires: &BTreeSet<(u32, u32)>) -> Vec<Vec<usize>> {
    let mut columns = by_stage(units.iter().map(|unit| unit.kind));
    if !(1..=MOST_WIRES).contains(&wires.len()) {
        return columns;
    }
    let vertices: Vec<(u32, (f64, f64))> = (0..units.len() as u32).map(|index| (index, (1.0, 1.0))).collect();
    // The default ranking and transposing can run for ever.
    let config = Config { ranking_type: RankingType::Up, transpose: false, ..Config::default() };
    let parts = rust_sugiyama::from_vertices_and_edges(&vertices, &wires.iter().copied().collect::<Vec<_>>(), &config);
    let mut rank = vec![(0, 0.0); units.len()];
    for (part, (placed, ..)) in parts.iter().enumerate() {
        placed.iter().for_each(|(index, (across, _))| rank[*index] = (part, *across));
    }
    let computed =
        |index: &usize| units[*index].kind == NodeKind::Trait && wires.iter().any(|(_, to)| *to as usize == *index);
    let computed: Vec<usize> = columns[0].extract_if(.., |index| computed(index)).collect();
    columns.insert(1, computed);
    for column in &mut columns {
        column.sort_by(|a, b| rank[*a].partial_cmp(&rank[*b]).unwrap_or(std::cmp::Ordering::Equal));
    }
    columns
}
