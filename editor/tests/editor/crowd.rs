//! The Crowd view.

use crate::driver::Hands;
use affectgraph::lab::{Action, survey::Measure};
use affectgraph_editor::{
    panels::crowd::Results,
    project::Project,
    studio::{Selection, Side},
};
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use std::sync::Arc;

/// Teresa's story, for 2,000 people.
fn crowd() -> Hands {
    let (project, draft) = Project::showcase().unwrap();
    let mut hands = Hands::on(draft);
    hands.app().project = project;
    hands.app().crowd.population.people = 2000;
    hands.click("Crowd");
    hands
}

fn settled(hands: &mut Hands) -> Arc<Results> {
    hands.0.run_steps(2);
    while hands.app().crowd.census.is_busy() || hands.app().studio.live.is_busy() {
        std::thread::sleep(std::time::Duration::from_millis(20));
        hands.0.step();
    }
    hands.0.run_steps(2);
    hands.app().crowd.census.results().unwrap()
}

fn click_containing(hands: &mut Hands, text: &str) {
    let rect = hands.0.get_all_by_label_contains(text).next().unwrap().rect();
    hands.click_at(rect.center());
}

#[test]
fn a_finding_selects_its_node_and_an_edit_plays_the_crowd_again() {
    let mut hands = crowd();
    let before = settled(&mut hands);
    assert_eq!((before.survey.who(), before.survey.played()), ("Teresa", 2000));
    assert!(before.survey.distribution("Sadness", Measure::Highest, 1).unwrap().low > 0.3);
    click_containing(&mut hands, "Nobody's Mood is ever");
    assert_eq!(hands.app().studio.selection, Selection::node("Mood"));
    hands.app().studio.edit("cut", |draft| draft.graph_mut().retain_edges(|link| link.to != "Sadness"));
    assert_eq!(settled(&mut hands).survey.distribution("Sadness", Measure::Highest, 1).unwrap().high, 0.0);
}

#[test]
fn an_outlier_opens_in_the_debugger_with_the_same_bits_and_loses_nothing() {
    let mut hands = crowd();
    let (results, before) = (settled(&mut hands), hands.app().studio.document.draft().clone());
    for outlier in &results.outliers[..2] {
        click_containing(&mut hands, &format!("Person {}: ", outlier.person));
        assert!(Arc::ptr_eq(&settled(&mut hands), &results), "the crowd stays as it was");
        let studio = &mut hands.app().studio;
        assert_eq!(studio.scenario().name, format!("Comforting Teresa, person {}", outlier.person));
        assert_eq!((&studio.selection, studio.side), (&Selection::node(&outlier.node), Side::Why));
        assert_eq!(studio.document.draft().scenarios.len(), before.scenarios.len() + 1);
        studio.live.stop_at(u64::MAX);
        let surveyed = results.survey.values("Outer mood", Measure::Final).unwrap()[outlier.person];
        assert_eq!(studio.live.value("Outer mood"), Some(surveyed));
    }
    hands.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(*hands.app().studio.document.draft(), before);
}

#[test]
fn a_person_who_was_edited_is_kept_and_one_who_was_not_leaves_nothing() {
    let mut hands = crowd();
    let (results, before) = (settled(&mut hands), hands.app().studio.document.draft().clone());
    for edited in [false, true] {
        let card = hands.rect("Histogram of Inner mood");
        hands.click_at(card.center() + egui::vec2(0.0, 8.0));
        settled(&mut hands);
        let scenario = hands.app().studio.scenario();
        assert!(scenario.cast.get("Teresa").unwrap().profile.values.len() > results.survey.varied().len());
        assert!(!scenario.timeline.iter().any(|entry| matches!(entry.action, Action::Expect(_))));
        if edited {
            hands.app().studio.fire("Hug");
        }
        hands.click("Close person");
        let draft = hands.app().studio.document.draft();
        assert_eq!(draft.scenario(), before.scenario());
        assert_eq!(draft.scenarios.len(), before.scenarios.len() + usize::from(edited));
    }
}

#[test]
fn a_dot_on_the_map_opens_a_person() {
    let mut hands = crowd();
    settled(&mut hands);

    hands.click("The crowd on the map");
    assert!(hands.app().studio.scenario().name.starts_with("Comforting Teresa, person "));
}
