//! An input is a graph's file.
#![no_main]

use affectgraph::{
    Program, Source,
    graph::{Graph, Node, NodeKind},
    lab::{to_dot, weights},
};
use affectgraph_fuzz::{Dice, accepted, project, sow, stir, text};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(init: sow(|| project::graphs().map(|source| source.to_bytes()).collect()), |bytes: &[u8]| {
    _ = fuzz(bytes, &mut Dice::of(bytes));
});
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { text::mutate(data, size, most, seed) });

fn fuzz(bytes: &[u8], dice: &mut Dice) -> Option<()> {
    let source = accepted(Source::from_bytes("input.ron", bytes))?;
    if dice.below(3) == 0 {
        _ = source.tidy();
        text::assert_writes_back(&source, Graph::read, Graph::to_ron, Graph::write_over, |graph| edit(graph, dice));
    }
    let program = accepted(Program::read_with(&source, project::open))?;
    stir::run(&program, dice);
    if dice.below(8) == 0 {
        let graph = program.graph();
        assert!(!to_dot(graph).is_empty());
        let sheets =
            weights::Layer::all(graph).into_iter().filter_map(|it| weights::Sheet::in_use(graph, &it, None, None));
        let csv =
            weights::to_csv(graph, &Vec::from_iter(sheets), dice.pick(b",;\t")).ok().filter(|csv| !csv.is_empty())?;
        let changes = weights::read(graph, &Source::new("export.csv", &csv));
        assert_eq!(changes.unwrap_or_else(|faults| panic!("an export is refused:\n{faults}")), []);
    }
    Some(())
}

fn edit(graph: &mut Graph, dice: &mut Dice) {
    let names = Vec::from_iter(graph.names().map(str::to_owned).chain(["Absent".into()]));
    match dice.below(4) {
        0 => _ = graph.rename_node(&dice.pick(&names), "New name"),
        1 => _ = graph.remove_node(&dice.pick(&names)),
        2 => _ = graph.add_node("New", Node::new(NodeKind::Emotion)),
        _ => graph.retain_edges(|_| dice.below(4) > 0),
    }
}
