//! Prints a digest of each shipped and each conformance scenario, on each instruction set that it can run.
//! `.ci/same-bits` compares these between targets. It opens no file, so it also runs as bare WebAssembly.

use affectgraph::{
    InstructionSet, Source,
    lab::{Playback, Scene},
};
use affectgraph_models::{MODELS, Model};
use std::path::Path;

macro_rules! conformance {
    ($($case:literal),*) => {
        [$(Model {
            name: concat!("conformance/", $case),
            files: &[
                ("graph.ron", include_str!(concat!("../../tests/conformance/", $case, "/graph.ron"))),
                ("scenario.ron", include_str!(concat!("../../tests/conformance/", $case, "/scenario.ron"))),
            ],
        }),*]
    };
}

const CONFORMANCE: &[Model] = &conformance!("cellar", "gains", "loops", "rest", "sentiments", "slow");

/// A difference can fade away before a run ends, so a run is also looked at after each entry and this many times.
const LOOKS: u64 = 200;

/// One conformance case has millions, which would take minutes under an emulator. Shipped scenarios play to their end.
const MOST_CONFORMANCE_STEPS: u64 = 50_000;

fn scene(model: &Model, name: &str, text: &str) -> Scene {
    let open = |path: &Path| {
        let name = path.to_string_lossy();
        Ok(Source::new(name.as_ref(), model.file(&name).unwrap_or_else(|| panic!("{} has no {name}", model.name))))
    };
    Scene::read(&Source::new(name, text), open).unwrap_or_else(|faults| panic!("{faults}"))
}

fn digest(scene: &Scene, last: u64, instructions: InstructionSet) -> u64 {
    let mut playback = Playback::with_instruction_set(scene, instructions).expect("a checked scene starts");
    let mut sum = playback.world().digest();
    while playback.step() < last {
        let look = last.min(playback.step() + last.div_ceil(LOOKS));
        playback.run_to(playback.next_entry_step().map_or(look, |entry| entry.min(look)));
        sum = sum.wrapping_add(playback.world().digest());
    }
    assert_eq!(playback.world().instruction_set().name(), instructions.name());
    sum
}

/// Each line has an instruction set, a scenario and its digest.
fn report() -> String {
    let mut report = String::new();
    for model in MODELS.iter().chain(CONFORMANCE) {
        for (name, text) in model.files.iter().filter(|(name, _)| name.ends_with("scenario.ron")) {
            let scene = scene(model, name, text);
            let most = if CONFORMANCE.contains(model) { MOST_CONFORMANCE_STEPS } else { u64::MAX };
            for instructions in InstructionSet::available() {
                let digest = digest(&scene, scene.last_step().min(most), instructions);
                report += &format!("{instructions} {}/{name} {digest:016x}\n", model.name);
            }
        }
    }
    report
}

#[cfg(not(target_family = "wasm"))]
fn main() {
    print!("{}", report());
}

/// Bare WebAssembly has no output but this exit code. So each call gives the report's next byte, and 0 after the last.
#[cfg(target_family = "wasm")]
fn main() -> std::process::ExitCode {
    use std::{cell::RefCell, vec::IntoIter};
    thread_local!(static UNSENT: RefCell<IntoIter<u8>> = RefCell::new(report().into_bytes().into_iter()));
    UNSENT.with_borrow_mut(Iterator::next).unwrap_or(0).into()
}
