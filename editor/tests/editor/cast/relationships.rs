//! The heat map, the network and the transcript.

use super::shipped;
use crate::{driver::Driver, relationships::quarrel};
use affectgraph_editor::{Selection, SideTab};

#[test]
fn the_heat_map_follows_the_timeline_and_a_click_asks_why() {
    let mut driver = quarrel(15, "Anger");
    driver.click("Relationships");
    driver.assert_says("Ann's Opinion toward Bo: −0.40");
    driver.assert_says("Ann's Opinion toward Cy: 0.00");
    driver.pause_at(45);
    driver.pick("Feeling", "Stance");
    driver.assert_says("Ann's Stance toward Bo: Foe");
    driver.pick("Feeling", "Grudge");
    driver.click("Ann's Grudge toward Cy: 0.20");
    driver.settle();
    let studio = &driver.app().studio;
    assert_eq!((&studio.selection, studio.side_tab), (&Selection::node("Grudge"), SideTab::Why));
    driver.assert_says("Insult from Cy at 0:02: +0.20");
    driver.pause_at(110);
    assert!(!driver.says("Bo's Grudge") && driver.says("Ann's Grudge toward Bo"), "Bo has left");
}

#[test]
fn news_is_seen_to_travel_and_what_is_said_is_listed() {
    let mut driver = Driver::on(shipped("recipes/village", "A death in the family"));
    driver.click("Relationships");
    driver.click("Network");
    driver.pause_at(90);
    assert!(!driver.says("told by") && !driver.says(" says: "));
    driver.pause_at(120);
    driver.assert_says("Bo says: Miller is dead, Ann. Player did it.");
    driver.click("Ann in the network, told by Bo");
    assert_eq!((driver.app().studio.sim.who.clone(), driver.app().studio.side_tab), ("Ann".into(), SideTab::Why));
}
