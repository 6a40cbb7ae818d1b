//! Checks the rule of each Label.

use super::States;
use crate::{
    diagnostic::{Place, Report, quoted},
    graph::{Bands, Graph, Grid, Label, Nearest, Node, Rule, Signs},
    limits,
};

pub(crate) fn labels(graph: &Graph, report: &mut Report) {
    for (name, node) in graph.nodes() {
        if let Some(label) = node.label()
            && let Some(states) = States::of(node)
        {
            let place = Place::node(name);
            Check { graph, rule: place.key("by"), report }.label(label, &states, &place);
        }
    }
}

struct Check<'a> {
    graph: &'a Graph,
    rule: Place,
    report: &'a mut Report,
}

impl<'a> Check<'a> {
    fn label(&mut self, label: &Label, states: &States, place: &Place) {
        super::not_negative(label.hysteresis, place, "hysteresis", self.report);
        super::not_negative(label.dwell, place, "dwell", self.report);
        let cells = states.cells;
        if !(1..=limits::STATES).contains(&cells) {
            let message = format!("a Label has from 1 to {} states, and this has {cells}", limits::STATES);
            return self.report.error(self.rule.clone(), message, "name its states in its rule");
        }
        states.check_lengths(self.rule.clone(), self.report);
        if states.names().any(|state| state.is_empty() || state.contains(char::is_control)) {
            let message = "a state's name is empty or holds a control character";
            self.report.error(self.rule.clone(), message, "rename the state");
        }
        for state in label.states.names() {
            states.check_use(state, place.key("states").key(state).name(), self.report);
        }
        match &label.by {
            Rule::Bands(bands) => self.bands(bands),
            Rule::Grid(grid) => self.grid(grid),
            Rule::Nearest(nearest) => self.nearest(nearest),
            Rule::Signs(signs) => self.signs(signs),
            Rule::Strongest(strongest) => {
                for (state, contender) in strongest.of.iter() {
                    let place = self.rule.key("of").key(state);
                    self.input(&contender.node, place.key("node"));
                    self.report.number(|| place.key("from"), contender.from);
                }
            }
        }
    }

    fn input(&mut self, name: &str, place: Place) -> Option<&'a Node> {
        let node = super::node(self.graph, name, || place.clone(), self.report)?;
        if !node.kind().has_number() {
            let message = format!("{} is {}, which holds no number", quoted(name), node.kind().with_article());
            self.report.error(place, message, "name a node with a value");
            return None;
        }
        Some(node)
    }

    fn inputs(&mut self, names: &[String]) {
        if names.is_empty() {
            self.report.error(self.rule.key("of"), "this Label reads no node", "list at least one in `of`");
        }
        for (index, name) in names.iter().enumerate() {
            self.input(name, self.rule.key("of").index(index));
        }
    }

    fn bands(&mut self, bands: &Bands) {
        self.input(&bands.of, self.rule.key("of"));
        let mut below = f64::NEG_INFINITY;
        for (state, level) in bands.from.iter() {
            let place = || self.rule.key("from").key(state);
            if self.report.number(place, *level) && *level <= below {
                let message = "this band begins no higher than the one before";
                self.report.error(place(), message, "list the bands from low to high");
            }
            below = *level;
        }
    }

    fn grid(&mut self, grid: &Grid) {
        for (axis, name) in [("x", &grid.x), ("y", &grid.y)] {
            if self.input(name, self.rule.key(axis)).is_some_and(|node| node.range().is_none()) {
                let message = format!("{} has no range for the grid to divide", quoted(name));
                self.report.error(self.rule.key(axis), message, "give that Formula a `range`");
            }
        }
        let width = grid.rows[0].len();
        for (index, row) in grid.rows.iter().enumerate().filter(|(_, row)| row.len() != width) {
            let message = format!("this row has {} cells, and the first has {width}", row.len());
            let help = "make the rows equal; a name may be repeated";
            self.report.error(self.rule.key("rows").index(index), message, help);
        }
    }

    fn nearest(&mut self, nearest: &Nearest) {
        self.inputs(&nearest.of);
        for (state, point) in nearest.points.iter() {
            let place = || self.rule.key("points").key(state);
            if point.iter().all(|number| self.report.number(place, *number)) && point.len() != nearest.of.len() {
                let message = format!("this point has {} numbers for {} nodes", point.len(), nearest.of.len());
                self.report.error(place(), message, "give one number for each node in `of`");
            }
        }
    }

    fn signs(&mut self, signs: &Signs) {
        self.inputs(&signs.of);
        let (count, place) = (signs.of.len(), self.rule.key("names"));
        if count > limits::SIGNS {
            let message = format!("Signs reads at most {} nodes", limits::SIGNS);
            return self.report.error(self.rule.key("of"), message, "try Nearest");
        }
        let example = format!("write one + or - for each node, like {}", quoted(&Signs::pattern(count, 1)));
        let is_pattern = |text: &str| text.len() == count && text.trim_matches(['+', '-']).is_empty();
        for pattern in signs.names.names().filter(|text| !is_pattern(text)) {
            let message = format!("{} is not a pattern of {count} signs", quoted(pattern));
            self.report.error(place.key(pattern).name(), message, &example);
        }
        let mut patterns = (0..1 << count).map(|cell| Signs::pattern(count, cell));
        if let Some(missing) = patterns.find(|pattern| signs.names.get(pattern).is_none()) {
            let message = format!("the signs {} have no state", quoted(&missing));
            self.report.error(place, message, "name a state for every pattern");
        }
    }
}
