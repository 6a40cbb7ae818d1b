//! An input is a scenario's file.
#![no_main]

use affectgraph::{
    Source,
    lab::{Scenario, Scene},
};
use affectgraph_fuzz::{Dice, accepted, project, sow, stir, text};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(init: sow(|| project::scenarios().map(|source| source.to_bytes()).collect()), |bytes: &[u8]| {
    _ = fuzz(bytes, &mut Dice::of(bytes));
});
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { text::mutate(data, size, most, seed) });

fn fuzz(bytes: &[u8], dice: &mut Dice) -> Option<()> {
    let source = accepted(Source::from_bytes("input.ron", bytes))?;
    if dice.below(3) == 0 {
        text::assert_writes_back(&source, Scenario::read, Scenario::to_ron, Scenario::write_over, |scenario| {
            scenario.timeline.retain(|_| dice.below(4) > 0);
            let first = scenario.subject_at(0).unwrap_or_default().to_owned();
            _ = scenario.rename_subject(&first, "New name");
        });
    }
    // Reading the graph anew takes most of the time.
    let scene = if dice.below(16) == 0 {
        Scene::read(&source, project::open)
    } else {
        let mut scenario = accepted(Scenario::read(&source))?;
        accepted(scenario.load_casts("input.ron".as_ref(), project::open))?;
        Scene::new(project::PROGRAMS.iter().find(|(name, _)| *name == scenario.graph)?.1.clone(), scenario)
    };
    let scene = accepted(scene)?;
    if dice.below(4) == 0 {
        let saved = scene.scenario().write_over(&source);
        assert_eq!(saved.text(), source.text(), "a save writes what the casts or the background brought");
    }
    stir::play(&scene, dice);
    Some(())
}
