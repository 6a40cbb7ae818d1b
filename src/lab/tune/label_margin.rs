//! How far a Label's inputs are inside, or outside, the region of some of its states.

use super::{
    margin::{FAR, Sides},
    parameter::range_near,
};
use crate::{Error, Handle, Id, NodeId, Program, World, compile::plan::Decision, graph::Node, lab::value_or_feeling};

pub(super) struct LabelMargin {
    /// Each input, with the span of its range.
    inputs: Vec<(NodeId, f64)>,
    label: crate::compile::LabelIndex,
    /// For each cell of the Label's rule, whether its state is wanted.
    is_wanted: Vec<bool>,
    wanted: Vec<usize>,
}

impl LabelMargin {
    /// `None` if the node is not a Label. `wanted` is asked about the index of each state.
    pub fn of(program: &Program, name: &str, wanted: impl Fn(usize) -> bool) -> Result<Option<Self>, Error> {
        let graph = program.graph();
        let Some(fields) = graph.node(name).and_then(Node::label) else { return Ok(None) };
        let input = |name: &str| Ok((program.node(name)?, range_near(graph, name, 0.0).span()));
        let inputs = fields.by.inputs().into_iter().map(input).collect::<Result<_, Error>>()?;
        let label = program.expect(program.node(name)?, "a Label", |node| node.label())?;
        let is_wanted: Vec<bool> =
            program.plan().labels[label].state_of_cell.iter().map(|state| wanted(*state as usize)).collect();
        let wanted = (0..is_wanted.len()).filter(|cell| is_wanted[*cell]).collect();
        Ok(Some(Self { inputs, label, is_wanted, wanted }))
    }

    /// Whether the state with this index is one of the wanted.
    pub fn has(&self, world: &World, state: usize) -> bool {
        let state_of_cell = &world.program().plan().labels[self.label].state_of_cell;
        self.wanted.iter().any(|cell| state_of_cell[*cell] as usize == state)
    }

    /// The margins of the nearest wanted cell. Hysteresis widens them if the character is `inside`, and else narrows
    /// them. A state toward a subject has no hysteresis.
    pub fn sides(&self, world: &World, who: Handle, toward: Option<Id>, inside: bool) -> Result<Sides, Error> {
        let plan = &world.program().plan().labels[self.label];
        let margin = if toward.is_some() { 0.0 } else { plan.margin };
        let slack = f64::from(if inside { margin } else { -margin });
        let value = |input: usize| {
            let node = self.inputs[input].0;
            value_or_feeling(world, who, node, toward.filter(|_| world.program().has_toward(node))).map(f64::from)
        };
        let span = |input: usize| self.inputs.get(input).map_or(1.0, |(_, span)| *span);
        let (mut best, mut best_rank) = ([FAR; 4], (f64::NEG_INFINITY, 0.0));
        for &cell in &self.wanted {
            let mut sides = [FAR; 4];
            let mut limit = |side: usize, margin: f64| sides[side % 4] = sides[side % 4].min(margin);
            match &plan.rule {
                Decision::Cuts(axes) => {
                    let mut stride = 1;
                    for (axis, (_, cuts)) in axes.iter().enumerate() {
                        let (x, along) = (value(axis)?, cell / stride % (cuts.len() + 1));
                        let below = along.checked_sub(1).map(|cut| (x - f64::from(cuts[cut]), cell - stride));
                        let above = cuts.get(along).map(|cut| (f64::from(*cut) - x, cell + stride));
                        for (side, wall) in [below, above].into_iter().enumerate() {
                            // A boundary between two wanted cells is no limit.
                            if let Some((room, _)) =
                                wall.filter(|(room, beyond)| *room < 0.0 || !self.is_wanted[*beyond])
                            {
                                limit(2 * axis + side, (room + slack) / span(axis));
                            }
                        }
                        stride *= cuts.len() + 1;
                    }
                }
                Decision::Nearest { points, .. } => {
                    let at = (0..self.inputs.len()).map(value).collect::<Result<Vec<_>, _>>()?;
                    let distance = |cell: usize| {
                        let gaps = at.iter().zip(&points[cell]).map(|(x, point)| x - f64::from(*point));
                        gaps.map(|gap| gap * gap).sum::<f64>().sqrt()
                    };
                    let own = distance(cell);
                    for rival in (0..points.len()).filter(|rival| !self.is_wanted[*rival]) {
                        limit(rival, (distance(rival) - own + slack) / span(0));
                    }
                }
                Decision::Strongest(contenders) => {
                    let own = contenders.get(cell).map(|_| value(cell)).transpose()?;
                    for (rival, (_, threshold)) in contenders.iter().enumerate() {
                        let (x, threshold) = (value(rival)?, f64::from(*threshold));
                        if rival == cell {
                            limit(0, (x - threshold + slack.max(0.0)) / span(rival));
                        } else if !self.is_wanted[rival] {
                            let level = own.map_or(threshold, |own| own.max(threshold));
                            limit(1 + rival % 3, (level - x + slack) / span(rival));
                        }
                    }
                }
            }
            let rank = (sides.iter().map(|side| side.min(0.0)).sum(), sides.into_iter().fold(FAR, f64::min));
            if rank > best_rank {
                (best, best_rank) = (sides, rank);
            }
        }
        Ok(best)
    }
}
