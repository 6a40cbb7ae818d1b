//! Subjects and relationships in a running game.

use crate::attach::Pair;
use affectgraph::{Event, Id};
use affectgraph_editor::SideTab;

const MIND: &str = r#"Graph(format: 1, nodes: {
    "Bite": Stimulus(),
    "Fear": Emotion(decay: Never),
    "Hurts": Memory(hold: 600),
    "Talk": Choice(
        options: {"Warn": (score: "record.amount", among: Near, recall: "Hurts", retell: true, lasts: 60)},
        states: {"Warn": (lines: ["Beware of {record.actor}, {subject}."])},
    ),
}, edges: [Push(from: "Bite", to: "Hurts", weight: 0.8), Push(from: "Bite", to: "Hurts", weight: 0.3, on: Witness)])"#;

#[test]
fn a_game_shows_whom_a_feeling_is_about_and_how_news_went() {
    let mut pair = Pair::running(MIND, None);
    let (world, rex) = (&mut pair.world, pair.rex);
    let (wolf, pup) = (world.handle(Id(2)).unwrap(), world.spawn(Id(3)).finish().unwrap());
    world.set_name(pup, "Pup").unwrap();
    world.set_nearness(rex, pup, 1.0).unwrap();
    world.send(Event::new(world.program().stimulus("Bite").unwrap()).actor(wolf).target(rex)).unwrap();
    world.step_by(10);
    pair.until_shown("Unfold Hurts toward Wolf, 0.80");
    pair.driver.click("Relationships");
    pair.until_shown("Pup's Hurts toward Wolf: 0.30");
    pair.until_shown("Rex says: Beware of Wolf, Pup.");
    // The line is listed once, whether the game drains it or not.
    pair.world.drain_outbox().for_each(drop);
    pair.driver.click("Pup's Hurts toward Wolf: 0.30");
    pair.until(|pair| pair.driver.app().studio.sim.character_name() == "Pup");
    assert_eq!(pair.driver.app().studio.side_tab, SideTab::Why);
    pair.until_shown(": +0.30");
    pair.driver.click("Network");
    pair.until_shown("Pup in the network, told by Rex");
    assert_eq!(pair.driver.texts().iter().filter(|text| text.contains("Rex says")).count(), 1);
}
