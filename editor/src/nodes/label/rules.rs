//! Edits on a Label's rule that keep it sound.

use crate::{
    document::{Draft, formula_text, renames::NameKind},
    studio::graph_edits::free_name,
    widgets::{diagram::rounded, fields::range_of},
};
use affectgraph::{
    graph::{Body, Contender, Graph, Label, NameError, NodeKind, Rule, Signs, Table},
    lab::{Action, Claim},
};

/// The nodes that hold a number between events, which is what a rule or a pace can read.
pub fn readable(graph: &Graph) -> impl Iterator<Item = &str> {
    // Found only when a list is opened, as most frames never look at it.
    std::iter::once(graph).flat_map(|graph| {
        let appraisals = graph.appraisals();
        let numbers = crate::widgets::fields::names_where(graph, NodeKind::has_number);
        numbers.filter(move |name| !appraisals.contains(name))
    })
}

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
pub fn started(mut rule: Rule, graph: &Graph, inputs: &[&str]) -> Rule {
    let mut nodes: Vec<&str> = Vec::new();
    let feelings = crate::widgets::fields::names_where(graph, NodeKind::is_dynamic);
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

/// Gives every pattern a state: that of the pattern it comes from, if there is one.
pub fn fill_signs(signs: &mut Signs, origin: impl Fn(&str) -> Option<String>) {
    let count = signs.of.len();
    let patterns = (0..1 << count.min(affectgraph::limits::SIGNS))
        .rev()
        .map(|cell| Signs::pattern(count.min(affectgraph::limits::SIGNS), cell));
    let state = |pattern: &str| origin(pattern).and_then(|old| signs.names.get(&old).cloned());
    let names: Table<String> = patterns
        .map(|pattern| (pattern.clone(), state(&pattern).unwrap_or_else(|| format!("State {pattern}"))))
        .collect();
    signs.names = names;
}

pub fn free_state(rule: &Rule) -> String {
    let states = rule.states();
    free_name("State", |name| states.contains(&name))
}

/// Renames a state wherever the rule has it, with its style. Cells may share a name; rows of a table may not.
pub fn rename_state(label: &mut Label, old: &str, new: &str) -> Result<(), NameError> {
    fn key<T>(table: &mut Table<T>, old: &str, new: &str) -> Result<(), NameError> {
        if table.get(old).is_some() { crate::panels::inspector::rename_key(table, old, new) } else { Ok(()) }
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

/// Makes formulas, conditions, scores and expectations follow the renaming of a state.
pub fn rename_state_everywhere(draft: &mut Draft, label: &str, old: &str, new: &str) {
    draft.renames.note(NameKind::State(label.to_owned()), old, new);
    let names: Vec<String> = draft.graph.names().map(str::to_owned).collect();
    for name in names {
        let formulas = match draft.graph_mut().node_mut(&name).map(|node| &mut node.body) {
            Some(Body::Formula(formula)) => vec![&mut formula.is],
            Some(Body::Stimulus(stimulus)) => {
                stimulus.requires.iter_mut().map(|condition| &mut condition.that).collect()
            }
            Some(Body::Choice(choice)) => choice.options.iter_mut().map(|(_, option)| &mut option.score).collect(),
            _ => continue,
        };
        formulas.into_iter().for_each(|formula| formula_text::rename_state(formula, label, old, new));
    }
    for entry in draft.all_scenarios_mut().flat_map(|scenario| &mut scenario.timeline) {
        if let Action::Expect(expect) = &mut entry.action
            && expect.node == label
            && matches!(&expect.claim, Claim::Is(state) if state == old)
        {
            expect.claim = Claim::Is(new.to_owned());
        }
    }
}
