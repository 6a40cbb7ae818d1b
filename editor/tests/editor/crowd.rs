//! The Crowd view.

use crate::driver::Driver;
use affectgraph::{
    Source,
    graph::Graph,
    lab::{Action, survey::Measure},
};
use affectgraph_editor::{Selection, SideTab, panels::crowd::Results, project::Project};
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use std::sync::Arc;

/// Teresa's story, for 2,000 people.
fn crowd() -> Driver {
    let (project, draft) = Project::showcase().unwrap();
    let mut driver = Driver::on(draft);
    driver.app().project = project;
    driver.app().crowd.population.people = 2000;
    driver.click("Crowd");
    driver
}

fn settled(driver: &mut Driver) -> Arc<Results> {
    driver.0.run_steps(2);
    while driver.app().crowd.survey_job.is_busy() || driver.app().studio.sim.is_busy() {
        std::thread::sleep(std::time::Duration::from_millis(20));
        driver.0.step();
    }
    driver.0.run_steps(2);
    driver.app().crowd.survey_job.results.clone().unwrap()
}

fn click_containing(driver: &mut Driver, text: &str) {
    let rect = driver.0.get_all_by_label_contains(text).next().unwrap().rect();
    driver.click_at(rect.center());
}

#[test]
fn a_cast_that_idles_through_a_long_run_is_a_finding() {
    let graph = r#"Graph(format: 1, nodes: {"Zeal": Trait(), "Job": Choice(options: {"Work": (score: "Zeal - 2")})})"#;
    let mut draft = affectgraph_editor::Draft::new(Graph::read(&Source::new("graph", graph)).unwrap());
    (draft.scenario_mut().duration, draft.scenario_mut().tick) = (600.0, 10.0);
    let mut driver = Driver::on(draft);
    driver.app().crowd.population.people = 10;
    driver.click("Crowd");
    settled(&mut driver);
    click_containing(&mut driver, "are mostly idle");
    driver.settle();
    assert_eq!(driver.app().studio.selection, Selection::node("Job"));
}

#[test]
fn a_finding_selects_its_node_and_an_edit_plays_the_crowd_again() {
    let mut driver = crowd();
    let before = settled(&mut driver);
    assert_eq!((before.survey.who(), before.survey.played()), ("Teresa", 2000));
    assert!(before.survey.distribution("Sadness", Measure::Highest, 1).unwrap().low > 0.3);
    click_containing(&mut driver, "Nobody's Mood is ever");
    assert_eq!(driver.app().studio.selection, Selection::node("Mood"));
    driver.app().studio.edit("cut", |draft| draft.graph_mut().retain_edges(|link| link.to != "Sadness"));
    assert_eq!(settled(&mut driver).survey.distribution("Sadness", Measure::Highest, 1).unwrap().high, 0.0);
}

#[test]
fn an_outlier_opens_in_the_debugger_with_the_same_bits_and_loses_nothing() {
    let mut driver = crowd();
    let (results, before) = (settled(&mut driver), driver.app().studio.document.draft().clone());
    for outlier in &results.outliers[..2] {
        click_containing(&mut driver, &format!("Person {}: ", outlier.person));
        assert!(Arc::ptr_eq(&settled(&mut driver), &results), "the crowd stays as it was");
        let studio = &mut driver.app().studio;
        assert_eq!(studio.scenario().name, format!("Comforting Teresa, person {}", outlier.person));
        assert_eq!((&studio.selection, studio.side_tab), (&Selection::node(&outlier.node), SideTab::Why));
        assert_eq!(studio.document.draft().scenarios.len(), before.scenarios.len() + 1);
        studio.sim.pause_at(u64::MAX);
        let surveyed = results.survey.values("Outer mood", Measure::Final).unwrap()[outlier.person];
        assert_eq!(studio.sim.value("Outer mood"), Some(surveyed));
    }
    driver.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(*driver.app().studio.document.draft(), before);
}

#[test]
fn a_person_who_was_edited_is_kept_and_one_who_was_not_leaves_nothing() {
    let mut driver = crowd();
    let (results, before) = (settled(&mut driver), driver.app().studio.document.draft().clone());
    for edited in [false, true] {
        let card = driver.rect("Histogram of Inner mood");
        driver.click_at(card.center() + egui::vec2(0.0, 8.0));
        settled(&mut driver);
        let scenario = driver.app().studio.scenario();
        assert!(scenario.cast.get("Teresa").unwrap().profile.values.len() > results.survey.varied().len());
        assert!(!scenario.timeline.iter().any(|entry| matches!(entry.action, Action::Expect(_))));
        if edited {
            driver.app().studio.fire("Hug");
        }
        driver.click("Close person");
        let draft = driver.app().studio.document.draft();
        assert_eq!(draft.scenario(), before.scenario());
        assert_eq!(draft.scenarios.len(), before.scenarios.len() + usize::from(edited));
    }
}

#[test]
fn a_dot_on_the_map_opens_a_person() {
    let mut driver = crowd();
    settled(&mut driver);

    driver.click("The crowd on the map");
    assert!(driver.app().studio.scenario().name.starts_with("Comforting Teresa, person "));
}
