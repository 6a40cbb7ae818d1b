//! What characters say.

use crate::Stage;
use affectgraph::{Id, Line, LineValue};

fn said(stage: &mut Stage) -> Vec<Line> {
    let notices = Vec::from_iter(stage.world.drain_outbox());
    notices.iter().filter_map(|notice| stage.world.line(notice)).collect()
}

fn chatter(seed: u64, saves: bool) -> Vec<String> {
    let mut stage = Stage::new(
        r#""Dark": Signal(), "Face": Label(by: Bands(of: "Dark", from: {"Day": 0, "Night": 0.5}),
        states: {"Night": (lines: ["A", "", "B", "C", "{subject} is never known here"])})"#,
        "",
    );
    stage.world.set_seed(seed);
    let mut lines = Vec::new();
    for step in 1..=120 {
        stage.set("Dark", (step % 2) as f32);
        stage.world.step();
        lines.extend(said(&mut stage).into_iter().map(|line| format!("{} {}", line.key, line.text)));
        if saves {
            stage.world.restore(&stage.world.snapshot()).unwrap();
        }
    }
    lines
}

#[test]
fn lines_are_drawn_by_the_seed_and_never_twice_running() {
    let lines = chatter(1, false);
    assert!(lines.windows(2).all(|pair| pair[0] != pair[1]));
    let distinct = std::collections::BTreeSet::from_iter(lines.iter().map(String::as_str));
    assert_eq!(
        (lines.len(), Vec::from_iter(distinct)),
        (60, vec!["Face/Night/1 A", "Face/Night/3 B", "Face/Night/4 C"])
    );
    assert_eq!(chatter(1, true), lines);
    assert_ne!(chatter(2, false), lines);
}

#[test]
fn placeholders_are_filled_once_from_names() {
    let mut stage = Stage::new(
        r#""Theft": Stimulus(details: {"worth": Number}), "Crimes": Memory(hold: 60),
        "Talk": Choice(options: {"Moan": (score: "1", among: Near, recall: "Crimes", lasts: 9)}, states: {"Moan": (lines: [
            "{{{self}}} to {subject}: {record.stimulus} of {record.worth} by {record.actor} from {record.target}"])})"#,
        r#"Push(from: "Theft", to: "Crimes", weight: 1)"#,
    );
    stage.world.set_name(stage.ann, "Ann {subject}").unwrap();
    stage.world.set_name_by_id(Id(7), "Rogue");
    stage.world.set_nearness(stage.ann, stage.bo, 1.0).unwrap();
    let details = [(stage.world.program().detail("worth").unwrap(), 2.5.into())];
    stage.world.send(stage.event("Theft").actor_id(Id(7)).target(stage.ann).details(&details)).unwrap();
    stage.world.step();
    let [line] = &said(&mut stage)[..] else { panic!("one line is said") };
    assert_eq!(line.text, "{Ann {subject}} to #2: Theft of 2.5 by Rogue from Ann {subject}");
    assert_eq!((line.key.as_str(), line.values.len()), ("Talk/Moan/1", 6));
    assert!(line.values.contains(&("record.actor".into(), LineValue::Subject(Id(7)))));
}

#[test]
fn the_names_of_the_gone_last_only_while_someone_thinks_of_them() {
    let mut stage = Stage::new(
        r#""Theft": Stimulus(), "Crimes": Memory(hold: 60),
        "Talk": Choice(options: {"Moan": (score: "1", recall: "Crimes")}, states: {"Moan": (lines: ["{record.actor}!"])})"#,
        r#"Push(from: "Theft", to: "Crimes", weight: 1)"#,
    );
    stage.world.set_name(stage.bo, "Bo").unwrap();
    stage.send("Theft", 1.0);
    stage.world.despawn(stage.bo).unwrap();
    let mut shoot = |ids: std::ops::Range<u64>| {
        for id in ids {
            let arrow = stage.world.spawn_thing(Id(id), &[]).unwrap();
            stage.world.set_name(arrow, "An arrow").unwrap();
            stage.world.despawn(arrow).unwrap();
        }
    };
    shoot(10..20_000);
    // To keep each of these names would take 800 kB for the text alone.
    assert!(allocation_counter::measure(|| shoot(20_000..120_000)).bytes_current < 400_000);
    stage.world.step();
    assert_eq!(said(&mut stage)[0].text, "Bo!");
}
