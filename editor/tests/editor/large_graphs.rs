//! What keeps a large graph readable: frames that are entered, wires around cards, marks, and room.

use crate::{cast::shipped, driver::Driver, relationships::quarrel};
use affectgraph_editor::{panels::canvas::geometry::GraphGeometry, project::Project};
use affectgraph_models::{MODELS, Model};
use egui::{Key, Modifiers};

#[test]
fn a_frame_is_entered_and_left_without_an_edit() {
    let mut driver = Driver::on(Project::shipped(Model::named("mind_module").unwrap()).unwrap().1);
    driver.press(Modifiers::NONE, Key::F6);
    driver.0.run_steps(40);
    let whole = driver.app().canvas.geometry.cards.len();
    driver.click("Open Spells");
    driver.0.run_steps(40);
    let app = driver.app();
    let (graph, cards) = (app.studio.graph(), &app.canvas.geometry.cards);
    let (outside, inside): (Vec<_>, Vec<_>) = cards.iter().partition(|card| card.is_outside);
    assert!(inside.iter().map(|card| &card.name).eq(&graph.layout.frames.get("Spells").unwrap().nodes));
    let span = inside.iter().fold(egui::Rect::NOTHING, |span, card| span.union(card.rect)).x_range();
    assert!(!outside.is_empty() && outside.iter().all(|card| !card.rect.x_range().intersects(span)));
    assert!(cards.iter().all(|card| app.canvas.camera.view.contains_rect(app.canvas.camera.rect(card.rect))));
    driver.click("Whole graph");
    assert_eq!(driver.app().canvas.geometry.cards.len(), whole);
    assert!(!driver.app().has_unsaved() && driver.app().studio.document.undo_label().is_none());
}

#[test]
fn no_wire_between_two_cards_of_a_shipped_graph_crosses_a_third() {
    let mut crossed = Vec::new();
    for model in MODELS {
        let geometry = GraphGeometry::of(&Project::shipped(model).unwrap().1.graph);
        for wire in geometry.wires.iter().filter(|wire| wire.from != wire.to) {
            let others = geometry.cards.iter().enumerate().filter(|(index, _)| ![wire.from, wire.to].contains(index));
            let under = others.filter(|(_, card)| wire.route.points(200).any(|at| card.rect.shrink(2.0).contains(at)));
            let [from, to] = [wire.from, wire.to].map(|card| &geometry.cards[card].name);
            crossed.extend(under.map(|(_, card)| format!("{}: {from} to {to} crosses {}", model.name, card.name)));
        }
    }
    assert_eq!(crossed, [""; 0]);
}

#[test]
fn untested_wires_are_marked_and_the_marks_follow_the_expectations() {
    // Its one expectation is that Cy, who did Ann 0.2 of wrong and is liked by 0.5, is a Friend: above −0.5.
    // No single flip takes Opinion below that but the one of Liking's wire, which gives −0.7.
    let mut driver = quarrel(0, "Anger");
    driver.click("Untested");
    driver.settle();
    driver.assert_says("7 of 8 wires can be flipped");
    assert!(!driver.app().studio.sim.coverage.is_untested(7));
    driver.app().studio.edit("removing", |draft| draft.scenario_mut().timeline.pop());
    driver.settle();
    driver.assert_says("8 of 8 wires can be flipped");
}

#[test]
fn an_enlarged_formula_shows_the_value_of_each_term() {
    let mut driver = quarrel(45, "Echo");
    driver.reach("Enlarge Formula");
    driver.assert_says("Opinion[player] is −0.8");
    driver.type_over("Enlarged formula", "2 * Patience + Grudge[player]");
    driver.settle();
    driver.assert_says("Grudge[player] is 0.8");
    driver.assert_says("Patience is 1");
}

#[test]
fn the_panels_fold_away_and_the_canvas_takes_their_room() {
    let mut driver = Driver::on(shipped("recipes/village", "The stolen flour"));
    let before = driver.app().canvas.camera.view;
    for (is_folded, wanted) in [(true, 1366.0 * 768.0 * 0.72), (false, before.area())] {
        [Key::F5, Key::F6, Key::F7].into_iter().for_each(|key| driver.press(Modifiers::NONE, key));
        driver.0.run_steps(20);
        let area = driver.app().canvas.camera.view.area();
        assert!(if is_folded { area > wanted } else { area == wanted }, "{area} against {wanted}");
    }
}

#[test]
fn the_weights_of_each_only_have_a_tab() {
    let mut driver = quarrel(0, "Anger");
    driver.click("Weights");
    driver.assert_says("Anger > 0.9");
}
