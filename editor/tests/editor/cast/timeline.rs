//! The timeline as a table, and times in larger units.

use crate::{driver::Driver, relationships::quarrel};
use affectgraph::{
    graph::{Body, Decay},
    lab::{Action, Entry},
};
use egui::{Event, Key, Modifiers};

fn table() -> Driver {
    let mut driver = quarrel(0, "Anger");
    driver.click("Timeline");
    driver
}

fn entries(driver: &mut Driver) -> Vec<Entry> {
    driver.app().studio.scenario().timeline.clone()
}

#[test]
fn a_row_is_named_moved_and_duplicated() {
    let mut driver = table();
    driver.type_in_cell(1, 0, "Cy joins in");
    driver.type_in_cell(1, 1, "2 min 30 s");
    driver.go_to_cell(1, 1);
    driver.assert_says("At, row 2: 2.5 min");
    driver.press(Modifiers::COMMAND, Key::D);
    let rows = entries(&mut driver);
    assert_eq!((rows[1].name.as_str(), rows[1].at, &rows[1], rows.len()), ("Cy joins in", 150.0, &rows[2], 8));
    assert_eq!(driver.app().studio.scenario().duration, 150.0);
    driver.type_in_cell(0, 1, "soon");
    driver.assert_says(r#""soon" is not a time"#);
}

#[test]
fn rows_are_pasted_from_a_spreadsheet_all_or_none() {
    let (mut driver, headings) = (table(), "Name\tAt\tKind\tWho\tWhat\tToward\tValue\r\n");
    driver.go_to_cell(6, 0);
    driver.send(Event::Paste(format!(
        "{headings}\t13\tevent\tcy\tapology\tann\t1\r\n\t14\tExpect\tAnn\tGrudge\tZed\t0 to 1"
    )));
    driver.assert_says(r#"in row 2, under Toward, there is no character or thing named "Zed""#);
    assert_eq!(entries(&mut driver).len(), 7);
    driver.send(Event::Paste(format!(
        "{headings}\t13\tevent\tcy\tapology\tann\t0,5\r\nPeace\t14\tExpect\tAnn\tGrudge\tCy\t0 to 0,1\r\n"
    )));
    driver.settle();
    let rows = entries(&mut driver);
    let Action::Event(event) = &rows[7].action else { panic!("no Event") };
    assert_eq!((event.stimulus.as_str(), event.actor.as_deref(), event.intensity), ("Apology", Some("Cy"), 0.5));
    assert_eq!(rows[8].name, "Peace");
    driver.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(entries(&mut driver).len(), 7);
}

#[test]
fn a_half_life_is_typed_in_any_unit_and_a_refusal_says_why() {
    let mut driver = quarrel(0, "Anger");
    driver.pick("Decay", "Half-life");
    for (typed, seconds) in
        [("3 days", 259_200.0), ("1,5 H", 5400.0), ("1h 30min", 5400.0), ("2:30", 150.0), ("a while", 150.0)]
    {
        driver.type_over("Half-life", typed);
        let graph = driver.app().studio.graph();
        let Body::Emotion(anger) = &graph.node("Anger").unwrap().body else { panic!("no Emotion") };
        assert_eq!(anger.decay, Decay::HalfLife(seconds), "{typed}");
    }
    driver.assert_says("Not changed: type a time");
}
