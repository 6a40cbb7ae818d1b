//! Lowers a Label. Bands, grids and signs all become cuts along axes.

use super::{Lowering, Sources};
use crate::{
    compile::{
        code::{Slot, Whom},
        plan::{ChangeMask, Decision, Derivation, LabelPlan, Part, TowardRule},
    },
    graph::{Label, Rule, Signs},
};
use rustc_hash::FxHashMap;

impl Lowering<'_> {
    pub(super) fn label(&mut self, position: usize, label: &Label) {
        let inputs = label.by.inputs();
        let sources = Sources::of(inputs.iter().map(|input| self.node(input)));
        let (rule, cells) = self.decision(&label.by);
        let states = label.by.states();
        let index_of: FxHashMap<&str, u32> = states.iter().copied().zip(0..).collect();
        let slot = Slot::Hot(self.hot_column());
        let dwell = (label.dwell > 0.0).then(|| (self.hot_column(), label.dwell));
        let index = self.plan.labels.push(LabelPlan {
            node: position.into(),
            slot,
            rule,
            margin: label.hysteresis as f32,
            dwell,
            state_of_cell: cells.iter().map(|state| index_of[state]).collect(),
            states: states.into_iter().map(str::to_owned).collect(),
        });
        let ticks = sources.ticks || dwell.is_some();
        // A Label keeps its state, so what reads it is never hoisted, even if it reads only traits.
        let changes = if sources.traits_only() { ChangeMask::MAX } else { sources.changes };
        let sources = Sources { changes, ticks, ..sources };
        self.add_derived(Derivation::Decide(index), sources);
        self.settle(position, slot, sources);
        self.plan.nodes[position].part = Part::Label(index);
        let mut toward: Vec<_> =
            inputs.iter().map(|name| (self.node(name).slot, self.toward(name, Whom::Other))).collect();
        toward.sort_by_key(|(slot, _)| *slot);
        self.plan.toward_of[position] = Some(self.add_toward(position, TowardRule::Label(index, toward)));
    }

    /// The rule, and the state of each of its cells.
    fn decision<'r>(&self, rule: &'r Rule) -> (Decision, Vec<&'r str>) {
        let slot = |name: &str| self.node(name).slot;
        match rule {
            Rule::Bands(bands) => {
                let cuts = bands.from.iter().skip(1).map(|(_, level)| *level as f32).collect();
                (Decision::Cuts(vec![(slot(&bands.of), cuts)]), bands.from.names().collect())
            }
            Rule::Grid(grid) => {
                let axis = |name: &str, count: usize| {
                    let range = self.graph.node(name).and_then(|node| node.range()).unwrap_or_default();
                    (
                        slot(name),
                        (1..count).map(|cut| (range.low + range.span() * cut as f64 / count as f64) as f32).collect(),
                    )
                };
                let axes = vec![axis(&grid.x, grid.rows[0].len()), axis(&grid.y, grid.rows.len())];
                (Decision::Cuts(axes), grid.rows.iter().rev().flatten().map(String::as_str).collect())
            }
            Rule::Signs(signs) => {
                let state = |cell| signs.names.get(&Signs::pattern(signs.of.len(), cell)).map(String::as_str);
                let axes = signs.of.iter().map(|name| (slot(name), vec![0.0])).collect();
                (Decision::Cuts(axes), (0..1 << signs.of.len()).filter_map(state).collect())
            }
            Rule::Nearest(nearest) => {
                let inputs = nearest.of.iter().map(|name| slot(name)).collect();
                let points =
                    nearest.points.iter().map(|(_, point)| point.iter().map(|x| *x as f32).collect()).collect();
                (Decision::Nearest { inputs, points }, nearest.points.names().collect())
            }
            Rule::Strongest(strongest) => {
                let contenders = strongest.of.iter().map(|(_, entry)| (slot(&entry.node), entry.from as f32)).collect();
                (Decision::Strongest(contenders), strongest.of.names().chain([strongest.otherwise.as_str()]).collect())
            }
        }
    }
}
