//! An input picks a graph, and the rest is a cast's file.
#![no_main]

use affectgraph::{Cast, Program, Source, lab::casts};
use affectgraph_fuzz::{Dice, accepted, project, sow, stir, text};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(init: sow(|| project::for_each_program(seeds)), |bytes: &[u8]| {
    _ = fuzz(bytes, &mut Dice::of(bytes));
});
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { text::mutate(data, size, most, seed) });

fn fuzz(bytes: &[u8], dice: &mut Dice) -> Option<()> {
    let (program, bytes) = project::picked(bytes)?;
    let source = accepted(Source::from_bytes("input.cast.ron", bytes))?;
    if dice.below(3) == 0 {
        text::assert_writes_back(&source, Cast::read, Cast::to_ron, Cast::write_over, |cast| {
            let name = dice.pick(&Vec::from_iter(cast.names().chain(["Absent"]))).to_owned();
            if dice.below(2) == 0 { cast.remove(&name) } else { _ = cast.rename_subject(&name, "New name") }
        });
    }
    let (cast, graph) = (accepted(Cast::read_for(&source, program))?, program.graph());
    stir::run_cast(program, &cast, dice);
    let csv = accepted(casts::to_csv(&cast, graph, dice.pick(b",;\t")))?;
    let import = casts::read(&cast, graph, &Source::new("export.csv", &csv));
    assert_eq!(import.unwrap_or_else(|faults| panic!("an export is refused:\n{faults}")).changes, []);
    Some(())
}

fn seeds(program: &Program) -> Vec<Vec<u8>> {
    project::casts(program).iter().map(|cast| cast.to_ron().into_bytes()).collect()
}
