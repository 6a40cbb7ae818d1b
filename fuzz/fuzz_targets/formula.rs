//! An input is a formula. It is tried in each place of `formula.ron` that takes one.
#![no_main]

use affectgraph::{Program, Source, graph::spell_in_formula};
use affectgraph_fuzz::{Dice, accepted, project, sow, stir, text};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

const HOST: &str = include_str!("formula.ron");
const PLACES: [(&str, &str); 4] = [("is: ", "1"), ("that: ", "1"), ("score: ", "1"), ("Formula(", "old + new")];

fuzz_target!(init: sow(seeds), |formula: &str| {
    let dice = &mut Dice::of(formula.as_bytes());
    let (field, old) = dice.pick(&PLACES);
    let source = Source::new("input.ron", &HOST.replace(&format!("{field}{old:?}"), &format!("{field}{formula:?}")));
    if let Some(program) = accepted(Program::read_with(&source, project::open)) {
        stir::run(&program, dice);
        let mut graph = program.graph().clone();
        let old = dice.pick(&Vec::from_iter(program.graph().names()));
        graph.rename_node(old, dice.pick(&["New", "New name", "not", "target", "event", "old", "min", "1"])).unwrap();
        Program::compile(&graph).unwrap_or_else(|faults| panic!("renaming {old} breaks the formula:\n{faults}"));
    }
});
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { text::mutate(data, size, most, seed) });

/// The project's formulas, over the host's nodes.
fn seeds() -> Vec<Vec<u8>> {
    let (mut seeds, dice) = (Vec::new(), &mut Dice::of(&[]));
    for (_, program) in project::PROGRAMS.iter() {
        let mut names = Vec::from_iter(program.graph().names().map(spell_in_formula));
        names.sort_by_key(|name| std::cmp::Reverse(name.len()));
        let text = program.graph().to_ron();
        for rest in ["is: \"", "that: \"", "score: \"", "Formula(\""].iter().flat_map(|field| text.split(field).skip(1))
        {
            let formula = rest.split('"').next().unwrap().to_owned();
            let hosts = ["Nerves", "Dark", "Fear", "`Outer mood`", "Dread", "Wounds"];
            seeds.push(names.iter().fold(formula, |it, name| it.replace(name, dice.pick(&hosts))).into_bytes());
        }
    }
    let own = ["table(Face, 'Calm': 1, else: 2)", "Plan is not 'Watch'", "event.force * Dread[pack] + near(with)"];
    seeds.into_iter().chain(own.map(Vec::from)).collect()
}
