//! Prints what a tick of the crowd scene costs while a panic runs: `cargo bench -p meadow --bench panic`.

use eframe::egui::pos2;
use meadow::crowd::{Crowd, GROUND, PEOPLE, TICKS_PER_SECOND};
use std::time::Instant;

const SECONDS: u32 = 8;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut crowd = Crowd::new(1)?;
    for share in [0.25, 0.5, 0.75] {
        crowd.scare(pos2(share * GROUND.x, 0.5 * GROUND.y))?;
    }
    let (mut engine, mut whole, mut most_afraid) = (Vec::new(), Vec::new(), 0);
    for _ in 0..SECONDS * TICKS_PER_SECOND {
        let start = Instant::now();
        engine.push(crowd.step()?);
        whole.push(start.elapsed());
        most_afraid = crowd.feelings().fear.iter().filter(|fear| **fear > 0.5).count().max(most_afraid);
    }
    println!("{PEOPLE} people for {} ticks, up to {most_afraid} of them in a panic\n", whole.len());
    println!("| Milliseconds a tick | Best | Median | 99th percentile |\n|---|---|---|---|");
    for (name, mut times) in [("`step` and three `get_all`", engine), ("with walking", whole)] {
        times.sort();
        let [best, median, slow] = [0, 50, 99].map(|rank| times[times.len() * rank / 100].as_secs_f64() * 1e3);
        println!("| {name} | {best:.3} | {median:.3} | {slow:.3} |");
    }
    Ok(())
}
