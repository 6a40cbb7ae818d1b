//! An input picks a graph, and the rest is a sheet of characters for it.
#![no_main]

use affectgraph::{
    Cast, Program, Source,
    lab::{casts, from_clipboard},
};
use affectgraph_fuzz::{Dice, accepted, project, sow, stir, text};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use std::{hint::black_box, sync::LazyLock};

/// For each program, the casts that a sheet may be read over.
static CASTS: LazyLock<Vec<Vec<Cast>>> = LazyLock::new(|| {
    project::PROGRAMS.iter().map(|(_, program)| [vec![Cast::default()], project::casts(program)].concat()).collect()
});

fuzz_target!(init: sow(|| project::for_each_program(exports)), |bytes: &[u8]| {
    _ = fuzz(bytes, &mut Dice::of(bytes));
});
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { text::mutate(data, size, most, seed) });

fn fuzz(bytes: &[u8], dice: &mut Dice) -> Option<()> {
    let (program, sheet) = project::picked(bytes)?;
    let (source, graph) = (accepted(Source::from_bytes("input.csv", sheet))?, program.graph());
    if dice.below(8) == 0 {
        black_box(from_clipboard(source.text()));
    }
    let before = dice.pick(&CASTS[usize::from(bytes[0]) % CASTS.len()]);
    let import = accepted(casts::read(&before, graph, &source))?;
    assert!(import.changes.iter().all(|change| !change.to_string().is_empty()));
    assert!(!import.changes.is_empty() || import.cast == before, "it changes the cast and says nothing");
    let again = casts::read(&import.cast, graph, &source);
    let again = again.unwrap_or_else(|faults| panic!("it is refused once applied:\n{faults}"));
    assert_eq!(again.changes, [], "it changes the cast twice");
    let saved = Cast::read_for(&Source::new("saved.cast.ron", &import.cast.to_ron()), program);
    assert_eq!(saved.unwrap_or_else(|faults| panic!("it makes a cast that is refused:\n{faults}")), import.cast);
    stir::run_cast(program, &import.cast, dice);
    Some(())
}

fn exports(program: &Program) -> Vec<Vec<u8>> {
    let sheets = project::casts(program).into_iter().zip(b",;\t".iter().cycle());
    sheets.map(|(cast, separator)| casts::to_csv(&cast, program.graph(), *separator).unwrap().into_bytes()).collect()
}
