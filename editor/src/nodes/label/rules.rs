//! Edits on a Label's rule that keep it sound.

use crate::{
    document::{free_name, names_where, range_of, readable, rename_key},
    nodes::kind::Renamed,
    rounded,
};
use affectgraph::graph::{Contender, Graph, Label, NameError, NodeKind, Rule, Signs, Table};

/// The value that lies a share of the way up a node's range.
pub fn along(graph: &Graph, node: &str, share: f64) -> f64 {
    let range = range_of(graph, node);
    rounded(range.low + share * range.span(), range)
}

pub fn contender(graph: &Graph, node: &str) -> Contender {
    let mut contender = Contender::default();
    (contender.node, contender.from) = (node.to_owned(), along(graph, node, 0.6));
    contender
}

/// Fills a blank rule with states over these inputs, and over other nodes if it needs more.
pub fn with_defaults(mut rule: Rule, graph: &Graph, inputs: &[&str]) -> Rule {
    let mut nodes: Vec<&str> = Vec::new();
    let feelings = names_where(graph, NodeKind::is_dynamic);
    for node in inputs.iter().copied().chain(feelings).chain(readable(graph)) {
        if nodes.len() < 2 && graph.node(node).is_some() && !nodes.contains(&node) {
            nodes.push(node);
        }
    }
    let (Some(&first), Some(&last)) = (nodes.first(), nodes.last()) else { return rule };
    let owned = || nodes.iter().map(|node| (*node).to_owned()).collect();
    match &mut rule {
        Rule::Bands(bands) => {
            let states = [("Low", 0.0), ("Middle", 0.35), ("High", 0.65)];
            bands.from = states.into_iter().map(|(state, share)| (state, along(graph, first, share))).collect();
            bands.of = first.to_owned();
        }
        Rule::Grid(grid) => {
            (grid.x, grid.y) = (first.to_owned(), last.to_owned());
            let rows = [["Top left", "Top right"], ["Bottom left", "Bottom right"]];
            grid.rows = rows.map(|row| row.map(str::to_owned).into()).into();
        }
        Rule::Nearest(nearest) => {
            let point = |share| nodes.iter().map(|node| along(graph, node, share)).collect();
            (nearest.of, nearest.points) =
                (owned(), [("Low", point(0.25)), ("High", point(0.75))].into_iter().collect());
        }
        Rule::Signs(signs) => {
            signs.of = owned();
            fill_signs(signs, |_| None);
        }
        Rule::Strongest(strongest) => {
            strongest.of = nodes.iter().map(|node| (*node, contender(graph, node))).collect();
            strongest.otherwise = free_name("None", |state| nodes.contains(&state));
        }
        _ => {}
    }
    rule
}

/// Gives every pattern of signs a state. `origin` names the old pattern whose state it keeps.
pub fn fill_signs(signs: &mut Signs, origin: impl Fn(&str) -> Option<String>) {
    let count = signs.of.len().min(affectgraph::limits::SIGNS);
    let patterns = (0..1 << count).rev().map(|cell| Signs::pattern(count, cell));
    let state = |pattern: &str| origin(pattern).and_then(|old| signs.names.get(&old).cloned());
    let named = |pattern: String| (pattern.clone(), state(&pattern).unwrap_or_else(|| format!("State {pattern}")));
    signs.names = patterns.map(named).collect();
}

/// Renames a state wherever the rule has it, with its style. Cells may share a name; rows of a table may not.
pub fn rename_state(label: &mut Label, old: &str, new: &str) -> Result<(), NameError> {
    fn key<T>(table: &mut Table<T>, old: &str, new: &str) -> Result<(), NameError> {
        if table.get(old).is_some() { rename_key(table, old, new) } else { Ok(()) }
    }
    let cells: Vec<&mut String> = match &mut label.by {
        Rule::Bands(bands) => key(&mut bands.from, old, new).map(|()| Vec::new())?,
        Rule::Nearest(nearest) => key(&mut nearest.points, old, new).map(|()| Vec::new())?,
        Rule::Strongest(strongest) => key(&mut strongest.of, old, new).map(|()| vec![&mut strongest.otherwise])?,
        Rule::Grid(grid) => grid.rows.iter_mut().flatten().collect(),
        Rule::Signs(signs) => signs.names.iter_mut().map(|(_, state)| state).collect(),
        _ => Vec::new(),
    };
    cells.into_iter().filter(|state| *state == old).for_each(|state| new.clone_into(state));
    label.states.rename(old, new);
    Ok(())
}

/// Follows the renaming of one cell. If that was the state's last cell, the state itself is renamed.
pub fn cell_renamed(label: &mut Label, old: &str, new: &str) -> Renamed {
    if let Some(style) = label.states.get(old).filter(|_| label.states.get(new).is_none()).cloned()
        && label.by.states().contains(&old)
    {
        label.states.insert(new, style);
    }
    (!label.by.states().contains(&old)).then(|| {
        label.states.rename(old, new);
        (old.to_owned(), new.to_owned())
    })
}
