//! The Tune and Matters tabs, and reshaping a box.

use crate::driver::Driver;
use affectgraph::lab::{Action, Claim, Entry, Replay};
use affectgraph_editor::{Draft, Selection, SideTab, project::Project, studio::Studio};
use affectgraph_models::Model;
use egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

const PUSH: usize = 2;
const GAIN: usize = 7;

/// Bo insults Ann at 0:02, and her Anger is the Push's 0.4 times the Gain's 2. Each claim is about that moment.
fn expecting(claims: &[(f64, f64)]) -> Draft {
    let mut draft = Project::shipped(Model::named("starter").unwrap()).unwrap().1;
    draft.current = draft.scenarios.iter().position(|draft| draft.scenario.name == "Making up").unwrap();
    let timeline = &mut draft.scenario_mut().timeline;
    let Action::Expect(mut expect) = timeline[1].action.clone() else { panic!("the starter has changed") };
    timeline.truncate(1);
    for (low, high) in claims {
        expect.claim = Claim::Between(*low, *high);
        timeline.push(Entry::new(2.0, Action::Expect(expect.clone())));
    }
    draft
}

fn settle(driver: &mut Driver) {
    loop {
        driver.0.run_steps(3);
        let app = driver.app();
        if !(app.studio.tuning.is_searching() || app.studio.sim.is_busy() || app.side.matters.is_busy()) {
            return driver.0.run_steps(2);
        }
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}

fn tuned(draft: Draft) -> Driver {
    let mut driver = Driver::on(draft);
    driver.click("Tune to the boxes");
    settle(&mut driver);
    driver
}

fn click_on(driver: &mut Driver, part: &str) {
    driver.click_at(driver.0.get_by_label_contains(part).rect().center());
}

fn peak(replay: Option<&Replay>) -> f32 {
    let playback = replay.unwrap().at(20);
    playback.world().get(playback.handle("Ann").unwrap(), playback.scene().program().node("Anger").unwrap()).unwrap()
}

fn weights(studio: &Studio) -> [f64; 2] {
    [PUSH, GAIN].map(|edge| studio.graph().edge(edge).unwrap().edge.weight)
}

fn assert_untouched(driver: &mut Driver, draft: &Draft) {
    let document = &driver.app().studio.document;
    assert_eq!((document.draft(), document.revision(), document.undo_label()), (draft, 0, None));
    assert!(!driver.app().has_unsaved());
}

#[test]
fn a_proposal_only_plays_until_it_is_accepted_as_one_step() {
    let draft = expecting(&[(0.5, 0.6)]);
    let mut driver = tuned(draft.clone());
    assert_untouched(&mut driver, &draft);
    let sim = &driver.app().studio.sim;
    assert!((0.5..=0.6).contains(&peak(sim.replay())) && peak(sim.ghost()) == 0.8);
    driver.click("Accept");
    settle(&mut driver);
    let studio = &driver.app().studio;
    let [push, gain] = weights(studio);
    assert!((0.499..=0.601).contains(&(push * gain)), "{push} × {gain}");
    assert!(studio.sim.previewed().is_none() && peak(studio.sim.ghost()) == 0.8);
    driver.assert_says("Made ");
    driver.press(Modifiers::COMMAND, Key::Z);
    assert!(!driver.says("Made "));
    let document = &driver.app().studio.document;
    assert_eq!((document.draft(), document.undo_label()), (&draft, None));
}

#[test]
fn rejecting_or_cancelling_leaves_no_trace() {
    let mut draft = expecting(&[(0.5, 0.6)]);
    // Going to a wire must not open the frame that hides it.
    let mut frame = affectgraph::graph::Frame::default();
    (frame.nodes, frame.collapsed) = (vec!["Insult".into()], true);
    draft.graph_mut().layout.frames.insert("Events", frame);
    draft.graph_mut().edge_mut(GAIN).unwrap().locked = true;
    let mut driver = tuned(draft.clone());
    click_on(&mut driver, "Insult to Anger, from 0.4 to");
    assert_eq!(driver.app().studio.selection, Selection::Edge(PUSH));
    // The other tabs say that a preview is playing.
    driver.click("Inspector");
    driver.click("Reject");
    settle(&mut driver);
    assert_untouched(&mut driver, &draft);
    assert_eq!(peak(driver.app().studio.sim.replay()), 0.8);

    driver.app().studio.start_tuning();
    driver.app().studio.cancel_tuning();
    settle(&mut driver);
    assert_untouched(&mut driver, &draft);
    assert!(driver.app().studio.sim.previewed().is_none() && driver.0.query_by_label("Accept").is_none());
}

#[test]
fn an_edit_cancels_the_tuning_and_is_kept_but_a_moved_card_does_not() {
    let mut driver = tuned(expecting(&[(0.5, 0.6)]));
    driver.app().studio.edit("a weight", |draft| draft.graph_mut().edge_mut(PUSH).unwrap().weight = 0.125);
    // Even in the same frame.
    driver.app().studio.accept_tuning();
    settle(&mut driver);
    assert_eq!((weights(&driver.app().studio), peak(driver.app().studio.sim.replay())), ([0.125, 2.0], 0.25));
    assert!(driver.0.query_all_by_label_contains("Your edit cancelled the tuning").next().is_some());

    driver.click("Start tuning");
    settle(&mut driver);
    let place = affectgraph::graph::Point::new(7.0, 9.0);
    driver.app().studio.edit("a move", |draft| draft.graph_mut().layout.nodes.insert("Joy", place));
    driver.click("Accept");
    let studio = &driver.app().studio;
    assert_eq!((studio.document.undo_label(), studio.graph().layout.nodes.get("Joy")), (Some("tuning"), Some(&place)));
}

#[test]
fn locking_a_change_finds_another_way_and_the_options_open_more() {
    // With a Gain of 2 the Push is 0.3 at most, and with a Push of 0.4 the Gain is 1.5 at most.
    let mut driver = tuned(expecting(&[(0.5, 0.6)]));
    let edges = |driver: &mut Driver| -> Vec<_> {
        driver.app().studio.tuning.outcome().unwrap().changes.iter().filter_map(|change| change.knob.edge()).collect()
    };
    let first = edges(&mut driver);
    assert!(first == [PUSH] || first == [GAIN], "{first:?}");
    click_on(&mut driver, if first == [PUSH] { "Lock Push" } else { "Lock Gain" });
    settle(&mut driver);
    assert_eq!(edges(&mut driver), [PUSH + GAIN - first[0]]);
    assert!(driver.app().studio.graph().edge(first[0]).unwrap().edge.locked);
    assert_eq!(weights(&driver.app().studio), [0.4, 2.0]);

    // Only the other sign makes the Gain less than 1.
    let mut draft = expecting(&[(0.2, 0.3)]);
    draft.graph_mut().edge_mut(PUSH).unwrap().locked = true;
    let mut driver = tuned(draft);
    assert!(!driver.app().studio.tuning.outcome().unwrap().is_met());
    driver.click("Signs of weights");
    driver.click("Start tuning");
    settle(&mut driver);
    assert_eq!(edges(&mut driver), [GAIN]);
}

#[test]
fn a_reversed_sign_is_offered() {
    for (claims, button) in [(&[(0.75, 0.85), (0.7, 0.9)][..], "Accept"), (&[(0.75, 0.85)], "Reverse Push")] {
        let mut draft = expecting(claims);
        draft.graph_mut().edge_mut(PUSH).unwrap().weight = -0.4;
        let mut driver = tuned(draft);
        assert_eq!(driver.0.query_by_label("One sign explains every failure").is_some(), button == "Accept");
        if button == "Accept" {
            driver.click(button)
        } else {
            click_on(&mut driver, button)
        }
        settle(&mut driver);
        assert_eq!(weights(&driver.app().studio), [0.4, 2.0]);
    }
}

#[test]
fn it_says_when_there_is_nothing_to_do() {
    tuned(expecting(&[(0.75, 0.85)])).rect("Nothing to change");
    assert!(tuned(expecting(&[])).0.query_all_by_label_contains("Draw an expectation first").next().is_some());
}

#[test]
fn a_conflict_is_named_and_a_click_goes_to_it_in_its_scenario() {
    let mut draft = expecting(&[(0.75, 0.85), (0.2, 0.3)]);
    let home = std::mem::replace(&mut draft.current, draft.scenarios.len() - 1);
    let mut driver = tuned(draft);
    assert!(driver.app().studio.sim.previewed().is_none());
    driver.rect("Making up at 0:02: Ann's Anger is between 0.75 and 0.85");
    driver.click("Making up at 0:02: Ann's Anger is between 0.2 and 0.3");
    settle(&mut driver);
    let studio = &driver.app().studio;
    assert_eq!((studio.document.draft().current, &studio.selection), (home, &Selection::Entry(2)));
    assert_eq!((studio.sim.step(), studio.document.undo_label()), (20, None));
}

#[test]
fn a_box_is_drawn_moved_resized_and_deleted() {
    let mut driver = Driver::on(expecting(&[]));
    (driver.app().studio.selection, driver.app().studio.side_tab) = (Selection::node("Anger"), SideTab::Tune);
    driver.0.run_steps(3);
    driver.click("Draw a box");
    let plot = driver.rect("Plot of Anger");
    let at = |x, y| plot.lerp_inside(vec2(x, y));
    let shape = |driver: &mut Driver| {
        let entry = driver.app().studio.scenario().timeline[1].clone();
        let Action::Expect(expect) = entry.action else { panic!("{entry:?}") };
        (entry.at, expect.until.unwrap(), expect.claim)
    };
    driver.drag(at(0.5, 0.2), at(0.75, 0.6));
    let (start, end, claim) = shape(&mut driver);
    assert_eq!((start, end), (60.0, 90.0));
    driver.drag(at(0.625, 0.4), at(0.375, 0.4));
    assert_eq!(shape(&mut driver), (30.0, 60.0, claim.clone()));
    driver.drag(at(0.5, 0.4), at(0.875, 0.45));
    assert_eq!(shape(&mut driver), (30.0, 105.0, claim.clone()));
    driver.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(shape(&mut driver), (30.0, 60.0, claim));
    driver.press(Modifiers::NONE, Key::Delete);
    assert_eq!(driver.app().studio.scenario().timeline.len(), 1);
}

#[test]
fn what_matters_is_ranked_only_when_shown_and_leads_to_the_canvas() {
    let mut driver = Driver::on(expecting(&[]));
    driver.app().studio.selection = Selection::node("Anger");
    driver.app().studio.sim.pause_at(20);
    settle(&mut driver);
    assert!(driver.app().side.matters.ranking().is_none());
    driver.click("Matters");
    settle(&mut driver);
    // 0.04 × 2, and 0.4 × 0.1. Her Temper is at its top already.
    let [push, gain, temper] = [
        "Push: Insult to Anger: −0.08 if less, +0.08 if more",
        "Gain: Temper to Anger: −0.04 if less, +0.04 if more",
        "Trait: Temper: −0.04 if less, 0 if more",
    ]
    .map(|label| driver.rect(label).center());
    assert!(push.y < gain.y && push.y < temper.y);
    driver.send(Event::PointerMoved(push));
    assert_eq!(driver.app().studio.highlight.as_ref().unwrap().edges, [PUSH]);
    for (row, selection) in [(gain, Selection::Edge(GAIN)), (temper, Selection::node("Temper"))] {
        driver.click_at(row);
        assert_eq!(driver.app().studio.selection, selection);
        driver.rect("What moves Anger");
    }
    driver.send(Event::PointerGone);
    assert!(driver.app().studio.highlight.is_none());

    // Half a second of playing asks for nothing, and a pause does.
    driver.app().studio.sim.pause_at(21);
    settle(&mut driver);
    driver.app().studio.sim.playing = true;
    driver.0.run_steps(25);
    let app = driver.app();
    assert!(!app.side.matters.is_busy() && app.side.matters.ranking().unwrap().0 == 21 && app.studio.sim.step() > 21);
    app.studio.sim.playing = false;
    settle(&mut driver);
    assert_eq!(driver.app().side.matters.ranking().unwrap().0, driver.app().studio.sim.step());
}
