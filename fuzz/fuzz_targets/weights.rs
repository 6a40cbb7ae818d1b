//! An input picks a graph, and the rest is its weights table.
#![no_main]

use affectgraph::{
    Program, Source,
    lab::weights::{self, Layer, Sheet},
};
use affectgraph_fuzz::{Dice, accepted, project, sow, stir, text};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(init: sow(|| project::for_each_program(exports)), |bytes: &[u8]| {
    _ = fuzz(bytes, &mut Dice::of(bytes));
});
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { text::mutate(data, size, most, seed) });

fn fuzz(bytes: &[u8], dice: &mut Dice) -> Option<()> {
    let (program, bytes) = project::picked(bytes)?;
    let source = accepted(Source::from_bytes("input.csv", bytes))?;
    if dice.below(4) == 0 {
        assert!(accepted(weights::read_block(&source)).iter().flatten().flatten().flatten().all(|it| it.is_finite()));
    }
    let changes = accepted(weights::read(program.graph(), &source)).filter(|changes| !changes.is_empty())?;
    assert!(changes.iter().all(|change| !change.to_string().is_empty() && change.new.is_none_or(f64::is_finite)));
    let mut graph = program.graph().clone();
    weights::apply(&mut graph, &changes);
    let again = weights::read(&graph, &source).unwrap_or_else(|faults| panic!("it is refused once applied:\n{faults}"));
    assert_eq!(again, [], "it changes the graph twice");
    // This takes most of the time.
    if dice.below(8) == 0 {
        stir::run(&accepted(Program::compile(&graph))?, dice);
    }
    Some(())
}

fn exports(program: &Program) -> Vec<Vec<u8>> {
    let graph = program.graph();
    let sheets = Vec::from_iter(Layer::all(graph).iter().filter_map(|layer| Sheet::in_use(graph, layer, None, None)));
    let tables = sheets.chunks(2).zip(b",;\t".iter().cycle());
    tables.map(|(sheets, separator)| weights::to_csv(graph, sheets, *separator).unwrap().into_bytes()).collect()
}
