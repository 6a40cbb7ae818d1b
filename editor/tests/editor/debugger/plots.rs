//! Plots, the mood map and the table of feelings.

use crate::driver::{Driver, run_on};
use affectgraph::{
    graph::Rule,
    lab::{Action, Claim},
};
use affectgraph_editor::{
    Actions, Draft, Selection, View,
    panels::{feelings::Feelings, mood_map::MoodMap, plots::Plots},
    project::Project,
    studio::Studio,
};
use affectgraph_models::Model;
use egui::{Event, Key, Modifiers, Ui, vec2};
use egui_kittest::{Harness, kittest::Queryable};

/// Bo insults Ann at 0:02. Her temper doubles the weight of 0.4.
fn starter() -> Draft {
    let mut draft = Project::shipped(Model::named("starter").unwrap()).unwrap().1;
    draft.current = draft.scenarios.iter().position(|draft| draft.scenario.name == "Making up").unwrap();
    draft
}

fn alone<T: Default + 'static>(
    studio: Studio,
    show: fn(&mut T, &mut Ui, &View, &mut Actions),
) -> Harness<'static, (T, Studio)> {
    let mut harness = Harness::builder().with_size([1366.0, 500.0]).build_ui_state(
        move |ui, (part, studio): &mut (T, Studio)| {
            run_on(studio, |view, actions| show(part, ui, view, actions));
            studio.sync();
        },
        (T::default(), studio),
    );
    harness.run_steps(3);
    harness
}

/// Goes through the dialog, and reads the file.
fn export<T>(harness: &mut Harness<'static, T>, sort: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(sort);
    for label in ["Export…", &format!("({sort})"), &format!("{sort} file")] {
        harness.get_by_label_contains(label).click();
        harness.run_steps(4);
    }
    harness.event(Event::Text(path.display().to_string()));
    harness.run_steps(2);
    harness.get_by_label("Export").click();
    harness.run_steps(3);
    std::fs::read_to_string(path).unwrap()
}

fn plotting_anger() -> Driver {
    let mut driver = Driver::on(starter());
    driver.app().studio.selection = Selection::node("Anger");
    driver.0.run_steps(3);
    driver
}

/// The line and its ghost at the insult, in hundredths.
fn peaks(driver: &mut Driver) -> [Option<f64>; 2] {
    let curve = &driver.app().dock.plots.figure.charts[0].curves[0];
    assert_eq!(curve.node, "Anger");
    [&curve.points, &curve.ghost]
        .map(|points| points.iter().find(|point| point.x == 2.0).map(|point| (point.y * 100.0).round()))
}

#[test]
fn the_ghost_holds_the_run_before_a_weight_drag_all_through_it() {
    let mut driver = plotting_anger();
    assert_eq!(peaks(&mut driver), [Some(80.0), None]);
    let pill = driver.rect("Push from Insult to Anger, weight").center();
    driver.send(Event::PointerMoved(pill));
    driver.button(pill, true);
    let mut last = 80.0;
    for pixels in [20.0, 40.0, 60.0] {
        driver.send(Event::PointerMoved(pill - vec2(pixels, 0.0)));
        let weight = driver
            .app()
            .studio
            .graph()
            .edges()
            .find(|link| (link.from, link.to) == ("Insult", "Anger"))
            .unwrap()
            .edge
            .weight;
        let doubled = (weight * 200.0).round();
        assert!(doubled < last);
        assert_eq!(peaks(&mut driver), [Some(doubled), Some(80.0)]);
        last = doubled;
    }
    driver.button(pill - vec2(60.0, 0.0), false);
    driver.click("Clear ghost");
    assert_eq!(peaks(&mut driver), [Some(last), None]);
}

#[test]
fn a_box_becomes_an_expect_that_one_undo_removes() {
    let mut driver = plotting_anger();
    let before = driver.app().studio.scenario();
    driver.click("Draw expectation");
    let plot = driver.rect("Plot of Anger");
    driver.drag(plot.lerp_inside(vec2(0.5, 0.15)), plot.lerp_inside(vec2(0.75, 0.5)));
    let Selection::Entry(index) = driver.app().studio.selection else { panic!("the new entry is not selected") };
    let entry = driver.app().studio.scenario().timeline[index].clone();
    let Action::Expect(expect) = &entry.action else { panic!("{entry:?}") };
    assert_eq!((&*expect.who, &*expect.node, entry.at, expect.until), ("Ann", "Anger", 60.0, Some(90.0)));
    let Claim::Between(low, high) = expect.claim else { panic!("{expect:?}") };
    assert!(0.2 < low && low < high && [low, high].iter().all(|end| end.to_string().len() <= 4), "{expect}");
    // She is calm by then.
    let boxes = &driver.app().dock.plots.figure.charts[0].boxes;
    assert_eq!(Vec::from_iter(boxes.iter().filter(|drawn| !drawn.met).map(|drawn| drawn.entry)), [index]);
    driver.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(driver.app().studio.scenario(), before);
}

#[test]
fn the_moods_show_until_something_is_selected_and_a_click_seeks() {
    let mut driver = Driver::on(starter());
    driver.click_at(driver.rect("Plot of Spirits").lerp_inside(vec2(0.75, 0.3)));
    assert!((driver.app().studio.sim.seconds() - 90.0).abs() < 0.3);
    assert_eq!(driver.app().dock.plots.figure.nodes, ["Spirits", "Manner"]);
}

#[test]
fn exports_parse_and_hold_only_what_is_shown_with_names_as_text() {
    let mut studio = Studio::new(starter());
    studio.rename_node("Anger", "=A<&>, B").unwrap();
    studio.sync();
    let mut harness = alone(studio, Plots::show);
    // It never moves, which must not put NaN in the picture.
    harness.state_mut().0.pinned.insert("Temper".into());
    let [csv, svg] = ["CSV", "SVG"].map(|sort| export(&mut harness, sort));
    let mut table = csv::Reader::from_reader(csv.as_bytes());
    assert_eq!(table.headers().unwrap(), vec!["time", "character", "'=A<&>, B", "Temper"]);
    let rows: Vec<_> = table.records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[20]), (1201, &vec!["2", "Ann", "0.8", "1"].into()));
    let picture = roxmltree::Document::parse(&svg).unwrap();
    let written = |text| picture.descendants().any(|node| node.has_tag_name("text") && node.text() == Some(text));
    assert_eq!(["=A<&>, B", "Temper", "Ann", "Bo", "Joy"].map(written), [true, true, true, false, false]);
    assert!(!svg.contains("NaN"));
}

#[test]
fn a_click_on_a_dot_chooses_that_character() {
    let mut studio = Studio::new(starter());
    studio.sim.pause_at(50);
    let mut harness = alone(studio, MoodMap::show);
    let [ann, bo] = ["Ann on the map", "Bo on the map"].map(|dot| harness.get_by_label(dot).rect().center());
    assert!(ann.x < bo.x, "the insult has lowered her spirits");
    harness.get_by_label("Bo on the map").click();
    harness.run_steps(2);
    assert_eq!(harness.state().1.sim.who, "Bo");
}

#[test]
fn feelings_are_those_at_the_cursor() {
    let mut harness = alone(Studio::new(starter()), Feelings::show);
    assert!(harness.query_by_label_contains("Ann feels").is_none());
    for (step, row) in [(20, "Ann feels Grudge 0.30 toward Bo, at nearness 0"), (300, "toward Bo, at nearness 0.5")] {
        harness.state_mut().1.sim.pause_at(step);
        harness.run_steps(2);
        harness.get_by_label_contains(row);
    }
}

#[test]
fn the_mood_map_exports_as_a_picture_up_to_the_cursor_and_as_a_table() {
    let mut studio = Studio::new(starter());
    studio.rename_node("Joy", "=J<&>, B").unwrap();
    studio.sync();
    studio.sim.pause_at(450);
    let mut harness = alone(studio, MoodMap::show);
    let [csv, svg] = ["CSV", "SVG"].map(|sort| export(&mut harness, sort));
    let mut table = csv::Reader::from_reader(csv.as_bytes());
    assert_eq!(table.headers().unwrap(), vec!["time", "character", "Spirits", "'=J<&>, B"]);
    let gift = table.records().map(Result::unwrap).find(|row| (&row[0], &row[1]) == ("45", "Ann")).unwrap();
    // The gift's weight is 0.7 and its intensity 1.4.
    assert!((gift[3].parse::<f64>().unwrap() - 0.98).abs() < 1e-6, "{gift:?}");
    let picture = roxmltree::Document::parse(&svg).unwrap();
    let written = |text| picture.descendants().any(|node| node.has_tag_name("text") && node.text() == Some(text));
    assert_eq!(["=J<&>, B", "Spirits", "Ann", "Bo"].map(written), [true; 4]);
    let first = |tag: &str| picture.descendants().find(|node| node.has_tag_name(tag)).unwrap();
    // That is 0.02 of 480 pixels from the top. Until then her trail lies along the bottom.
    assert_eq!(first("circle").attribute("cy"), Some("9.6"));
    let trail: Vec<&str> = first("polyline").attribute("points").unwrap().split(' ').collect();
    let (last, before) = trail.split_last().unwrap();
    assert!(last.ends_with(",9.6") && before.len() > 10 && before.iter().all(|point| point.ends_with(",480.0")));
}

#[test]
fn an_exported_map_names_the_cells_or_points_behind_it() {
    for (model, rule) in [("mind_module", "Grid"), ("eep", "Nearest")] {
        let studio = Studio::new(Project::shipped(Model::named(model).unwrap()).unwrap().1);
        let graph = studio.graph();
        let mut labels = graph.nodes().filter_map(|(_, node)| node.label());
        let states: Vec<String> = match &labels.find(|label| label.by.name() == rule).unwrap().by {
            Rule::Grid(grid) => grid.rows.concat(),
            Rule::Nearest(nearest) => nearest.points.iter().map(|(state, _)| state.to_string()).collect(),
            _ => unreachable!(),
        };
        let svg = export(&mut alone(studio, MoodMap::show), "SVG");
        let picture = roxmltree::Document::parse(&svg).unwrap();
        assert!(states.len() > 1);
        for state in states {
            assert!(picture.descendants().any(|node| node.text() == Some(&state)), "{model} lacks {state}");
        }
    }
}

#[test]
fn feelings_export_as_they_are_at_the_cursor() {
    let mut studio = Studio::new(starter());
    studio.rename_node("Grudge", "=G<&>, B").unwrap();
    studio.sync();
    studio.sim.pause_at(300);
    let csv = export(&mut alone(studio, Feelings::show), "CSV");
    let mut table = csv::Reader::from_reader(csv.as_bytes());
    assert_eq!(table.headers().unwrap(), vec!["who", "sentiment or memory", "subject", "value", "nearness"]);
    let rows: Vec<_> = table.records().map(Result::unwrap).collect();
    let [row] = &rows[..] else { panic!("{rows:?}") };
    assert_eq!([&row[0], &row[1], &row[2], &row[4]], ["Ann", "'=G<&>, B", "Bo", "0.5"]);
    // 0.3, after 28 s of a half-life of 600 s.
    assert!((row[3].parse::<f64>().unwrap() - 0.29045).abs() < 1e-4, "{row:?}");
}

#[test]
fn a_line_reaches_a_peak_that_lies_between_two_samples() {
    let mut draft = starter();
    // With more entries than a trace has samples, it does not sample at each of them.
    let scenario = draft.scenario_mut();
    let insult = scenario.timeline.iter().find(|entry| entry.at == 2.0).unwrap().clone();
    scenario.timeline = vec![insult.clone(); 2100];
    scenario.timeline[1..].iter_mut().for_each(|entry| entry.at = 1400.0);
    scenario.duration = 1400.0;
    let mut driver = Driver::on(draft);
    driver.app().studio.selection = Selection::node("Anger");
    while driver.app().studio.sim.is_busy() {
        driver.0.step();
    }
    driver.0.run_steps(3);
    let replay = driver.app().studio.sim.replay().unwrap();
    let (step, anger) = (replay.scene().step_at(insult.at), replay.scene().program().node("Anger").unwrap());
    assert_eq!(replay.trace().series(0, anger, step..=step).count(), 0);
    assert_eq!(peaks(&mut driver)[0], Some(80.0));
}
