//! Prints what a game's whole frame costs for each shipped model: `cargo bench --bench frame [-- MODEL]`.

use affectgraph::{
    Program,
    lab::frame::{Frame, Town, median, milliseconds, populate},
};

const MODELS: [&str; 7] = ["mind_module", "alma", "dynemotion", "eep", "julca", "occ", "ushida"];
const CHARACTERS: usize = 100_000;
const NEIGHBORS: usize = 8;
/// Long enough for every cached sum to have come due, so that the frames after it are steady.
const WARM_FRAMES: usize = 1200;
const TIMED_FRAMES: usize = 240;

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let columns = ["bare tick", "neighbours", "events", "step", "reads", "frame", "frame / bare"];
    println!("{:<14}{}", "Median, ms", columns.map(|title| format!("{title:>13}")).concat());
    for model in MODELS.into_iter().filter(|model| wanted.as_deref().is_none_or(|wanted| wanted == *model)) {
        let path = format!("{}/graphs/{model}/mind.ron", env!("CARGO_MANIFEST_DIR"));
        let program = Program::load(path).unwrap_or_else(|fault| panic!("{fault}"));
        let (mut bare, mut town) =
            (populate(&program, CHARACTERS).unwrap(), Town::new(&program, CHARACTERS, NEIGHBORS).unwrap());
        (0..WARM_FRAMES).for_each(|_| _ = town.frame().unwrap());
        // In turns, so that a busy machine slows both, and each long enough to fill the cache with its own crowd.
        let (mut ticks, mut frames) = (Vec::new(), Vec::new());
        for _ in 0..8 {
            ticks.extend((0..TIMED_FRAMES / 8).map(|_| milliseconds(|| bare.step()).0));
            bare.drain_outbox().for_each(drop);
            frames.extend((0..TIMED_FRAMES / 8).map(|_| town.frame().unwrap()));
        }
        let (tick, frame) = (median(ticks), median(frames.iter().map(Frame::total)));
        let parts = (0..4).map(|part| median(frames.iter().map(|frame| frame.milliseconds[part])));
        let row = [tick].into_iter().chain(parts).chain([frame, frame / tick]);
        println!("{model:<14}{}", row.map(|figure| format!("{figure:>13.2}")).collect::<String>());
    }
}
