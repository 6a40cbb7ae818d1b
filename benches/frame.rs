//! Prints what a game's whole frame costs for each shipped model: `cargo bench --bench frame [-- MODEL]`.

use affectgraph::{
    Program,
    lab::frame::{Frame, Town, median, milliseconds, populate},
};

const MODELS: [&str; 7] = ["mind_module", "alma", "dynemotion", "eep", "julca", "occ", "ushida"];
const CHARACTERS: usize = 100_000;
const NEIGHBORS: usize = 8;
/// Ten seconds, by which the frames are steady.
const WARM_FRAMES: usize = 600;
const TURNS: usize = 8;
const FRAMES_IN_A_TURN: usize = 15;
/// Whether the calls are batched, and the number of threads.
const WAYS: [(bool, usize); 3] = [(false, 1), (true, 1), (true, 2)];

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let columns =
        ["bare tick", "single calls", "batches", "neighbours", "events", "step", "reads", "two threads", "gain"];
    println!("{:<14}{}", "Median, ms", columns.map(|title| format!("{title:>13}")).concat());
    for model in MODELS.into_iter().filter(|model| wanted.as_deref().is_none_or(|wanted| wanted == *model)) {
        let path = format!("{}/graphs/{model}/mind.ron", env!("CARGO_MANIFEST_DIR"));
        let program = Program::load(path).unwrap_or_else(|fault| panic!("{fault}"));
        let (mut bare, mut town) =
            (populate(&program, CHARACTERS).unwrap(), Town::new(&program, CHARACTERS, NEIGHBORS).unwrap());
        town.is_batched = true;
        town.world.set_threads(2).unwrap();
        (0..WARM_FRAMES).for_each(|_| _ = town.frame().unwrap());
        // In turns, so that a busy machine slows all, and each long enough to fill the cache with its own crowd.
        let (mut ticks, mut frames) = (Vec::new(), WAYS.map(|_| Vec::new()));
        for _ in 0..TURNS {
            ticks.extend((0..FRAMES_IN_A_TURN).map(|_| milliseconds(|| bare.step()).0));
            bare.drain_outbox().for_each(drop);
            for ((is_batched, threads), frames) in WAYS.into_iter().zip(&mut frames) {
                town.is_batched = is_batched;
                town.world.set_threads(threads).unwrap();
                frames.extend((0..FRAMES_IN_A_TURN).map(|_| town.frame().unwrap()));
            }
        }
        let [single, batched, shared] = frames.each_ref().map(|frames| median(frames.iter().map(Frame::total)));
        let parts = (0..4).map(|part| median(frames[1].iter().map(|frame| frame.milliseconds[part])));
        let row = [median(ticks), single, batched].into_iter().chain(parts).chain([shared, batched / shared]);
        println!("{model:<14}{}", row.map(|figure| format!("{figure:>13.2}")).collect::<String>());
    }
}
