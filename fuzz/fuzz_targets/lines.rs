//! An input picks a graph, and the rest is a sheet of its lines.
#![no_main]

use affectgraph::{Program, Source, lab::lines};
use affectgraph_fuzz::{Dice, accepted, project, sow, stir, text};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(init: sow(|| project::for_each_program(exports)), |bytes: &[u8]| {
    _ = fuzz(bytes, &mut Dice::of(bytes));
});
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { text::mutate(data, size, most, seed) });

fn fuzz(bytes: &[u8], dice: &mut Dice) -> Option<()> {
    let (program, bytes) = project::picked(bytes)?;
    let source = accepted(Source::from_bytes("input.csv", bytes))?;
    let changes = accepted(lines::read(program, &source)).filter(|changes| !changes.is_empty())?;
    let mut graph = program.graph().clone();
    lines::apply(&mut graph, &changes);
    let changed = Program::compile(&graph).unwrap_or_else(|faults| panic!("it breaks the graph:\n{faults}"));
    for (sheet, what) in [(source, "it"), (Source::new("export.csv", &lines::to_csv(&graph, b',')), "its export")] {
        let again = lines::read(&changed, &sheet).unwrap_or_else(|faults| panic!("{what} is refused:\n{faults}"));
        assert_eq!(again, [], "{what} changes the graph again");
    }
    if dice.below(4) == 0 {
        stir::run(&changed, dice);
    }
    Some(())
}

fn exports(program: &Program) -> Vec<Vec<u8>> {
    let sheet = program.graph().lines().next().map(|_| lines::to_csv(program.graph(), b','));
    sheet.into_iter().flat_map(|sheet| [sheet.replace(',', ";").into_bytes(), sheet.into_bytes()]).collect()
}
