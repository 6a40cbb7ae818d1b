//! The subject that is chosen beside the character.

use super::shipped;
use crate::{driver::Driver, relationships::quarrel};
use affectgraph::lab::{Crossing, Trigger};
use affectgraph_editor::{Selection, simulation::UserBreakpoint};

// Bo insults Ann by 0.4 at 0:01 and 0:04, and Cy by 0.2 at 0:02.
#[test]
fn it_is_the_latest_party_until_one_is_chosen() {
    let mut driver = quarrel(15, "Grudge");
    driver.assert_says("Unfold Opinion toward Bo, −0.40");
    driver.pause_at(25);
    driver.assert_says("Unfold Opinion toward Cy, −0.20");
    driver.pick("Toward whom", "Bo");
    driver.assert_says("Unfold Opinion toward Bo, −0.40");
    driver.assert_says("Reason +0.40: Insult");
    driver.pick("Toward whom", "All together");
    assert!((driver.app().studio.sim.shown_value("Grudge").unwrap() - 0.6).abs() < 1e-6);
}

#[test]
fn a_card_unfolds_to_list_everyone_and_that_is_no_edit() {
    let mut driver = quarrel(45, "Grudge");
    driver.app().canvas.camera.zoom = 1.0;
    driver.app().studio.selection = Selection::node("Grudge");
    driver.press(egui::Modifiers::NONE, egui::Key::F);
    driver.0.run_steps(40);
    driver.click("Unfold Grudge toward Bo, 0.80");
    driver.click("Show Grudge toward Cy, 0.20");
    assert_eq!(driver.app().studio.sim.chosen_subject(), Some("Cy"));
    assert_eq!(driver.app().studio.document.undo_label(), None);
}

#[test]
fn a_breakpoint_watches_one_subject() {
    for (toward, step) in [("Bo", 10), ("Cy", 20)] {
        let mut driver = quarrel(0, "Grudge");
        let (sim, trigger) =
            (&mut driver.app().studio.sim, Trigger::Crosses { node: "Grudge".into(), level: 0.1, way: Crossing::Up });
        sim.breakpoints.list.push(UserBreakpoint {
            enabled: true,
            trigger,
            who: Some("Ann".into()),
            toward: Some(toward.into()),
        });
        driver.settle();
        driver.app().studio.sim.playing = true;
        driver.0.run_steps(200);
        assert_eq!((driver.app().studio.sim.playing, driver.app().studio.sim.step()), (false, step));
    }
}

#[test]
fn a_formula_that_is_read_toward_someone_is_shown_so() {
    let mut driver = Driver::on(shipped("recipes/village", "The stolen flour"));
    driver.pause_at(40);
    // Trust is 0.5, and a hundredth of an Opinion of −60.
    assert_eq!(driver.app().studio.sim.shown_value("Trust"), Some(0.0));
    assert_eq!(driver.app().studio.sim.value("Trust"), Some(0.5));
}

#[test]
fn a_scene_of_days_plays_fast_and_a_taste_is_shown_toward_the_gift() {
    let mut driver = Driver::on(
        affectgraph_editor::project::Project::shipped(affectgraph_models::Model::named("recipes/companion").unwrap())
            .unwrap()
            .1,
    );
    driver.pause_at(1);
    let sim = &driver.app().studio.sim;
    assert!(sim.speed >= 600.0 && sim.subject_for("Taste") != sim.subject_for("Approval"));
    assert_eq!(sim.shown_value("Taste"), Some(0.5));
}
