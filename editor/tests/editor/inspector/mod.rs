//! The inspector and the cast list, used through their accessible names.

mod appraisals;
mod background;
mod choice;
mod remembering;
mod subjects;

use crate::driver::run_on;
use affectgraph::{
    Source,
    graph::{Body, Curve, Decay, EdgeKind, Graph, Label, NodeKind, Rule},
    lab::{Action, Claim, Scenario},
};
use affectgraph_editor::{
    Draft, Selection, WindowAction,
    panels::{cast::CastList, inspector::Inspector},
    project::Project,
    studio::Studio,
};
use egui::{Key, Modifiers, Panel, Pos2, Role, vec2};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};

const WIDTH: f32 = 290.0;

const GRAPH: &str = r#"Graph(format: 1,
    nodes: {
        "Anxiety": Trait(value: 0.123456789012),
        "Bite": Stimulus(),
        "Dread": Sentiment(),
        "Fear": Emotion(decay: HalfLife(4)),
        "Outer mood": Mood(range: (-50, 50), decay: HalfLife(10)),
        "Manner": Label(by: Bands(of: "Fear", from: {"Calm": 0, "Shaken": 0.5})),
        "Other": Label(by: Bands(of: "Fear", from: {"Calm": 0})),
        "Steady": Formula(is: "(Manner is 'Calm') + (Other is 'Calm') + table(Manner, 'Shaken': 2, 'Calm': 1, else: 0)"),
    },
    edges: [Push(from: "Bite", to: "Fear", weight: 0.6), Push(from: "Fear", to: "Outer mood", weight: -0.25)],
    archetypes: {"Guard": ()},
)"#;

const SCENARIO: &str = r#"Scenario(format: 1, graph: "mind.ron", duration: 60,
    cast: {"Ann": (archetype: "Guard", sentiments: {"Dread": {"Bo": 0.5}}), "Bo": ()},
    timeline: [
        Event(at: 5, stimulus: "Bite", actor: "Bo", target: "Ann"),
        Expect(at: 1, who: "Ann", node: "Manner", is: "Calm"),
    ],
)"#;

struct InspectorDriver(Harness<'static, Studio>);

impl InspectorDriver {
    fn with(graph: &str, scenario: &str) -> Self {
        let mut draft = Draft::new(Graph::read(&Source::new("graph", graph)).unwrap());
        *draft.scenario_mut() = Scenario::read(&Source::new("scenario", scenario)).unwrap();
        Self::at(draft)
    }

    fn at(draft: Draft) -> Self {
        let (mut inspector, mut cast) = (Inspector::default(), CastList::default());
        let frame = move |ui: &mut egui::Ui, studio: &mut Studio| {
            affectgraph_editor::theme::install(ui.ctx());
            ui.reset_style();
            let cast_panel = Panel::left("cast").exact_size(210.0);
            let for_app = cast_panel.show(ui, |ui| run_on(studio, |view, actions| cast.show(ui, view, actions))).inner;
            if matches!(for_app[..], [WindowAction::StartRename]) || ui.input(|input| input.key_pressed(Key::F2)) {
                inspector.start_rename();
            }
            Panel::left("inspector").exact_size(WIDTH).show(ui, |ui| {
                let room = ui.available_width();
                let used = ui
                    .scope(|ui| run_on(studio, |view, actions| inspector.show(ui, view, actions)))
                    .response
                    .rect
                    .width();
                assert!(used <= room + 0.5, "{:?} needs {used} of {room} points", studio.selection);
            });
            studio.sync();
            if !ui.input(|input| input.pointer.any_down()) && !ui.text_edit_focused() {
                studio.document.end_gesture();
            }
        };
        Self(Harness::builder().with_size(vec2(900.0, 2400.0)).build_ui_state(frame, Studio::new(draft)))
    }

    fn on(selection: Selection) -> Self {
        let mut form = Self::with(GRAPH, SCENARIO);
        form.select(selection);
        form
    }

    fn settle(&mut self) {
        self.0.run_steps(4);
    }

    fn select(&mut self, selection: Selection) {
        self.0.state_mut().selection = selection;
        self.settle();
    }

    /// The control with this name, and not the caption beside it.
    fn control<'a>(&'a self, name: &'a str) -> egui_kittest::Node<'a> {
        let mut controls = self.0.query_all_by_label(name).filter(|node| node.accesskit_node().role() != Role::Label);
        controls.next_back().unwrap_or_else(|| panic!("no control is named {name}"))
    }

    fn click(&mut self, name: &str) {
        self.control(name).click();
        self.settle();
    }

    fn pick(&mut self, list: &str, option: &str) {
        self.click(list);
        self.click(option);
    }

    fn type_over(&mut self, name: &str, text: &str) {
        self.control(name).focus();
        self.settle();
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.type_on(text);
    }

    fn type_on(&mut self, text: &str) {
        self.0.event(egui::Event::Text(text.into()));
        self.settle();
    }

    fn press(&mut self, key: Key) {
        self.0.key_press(key);
        self.settle();
    }

    fn enter(&mut self, name: &str, text: &str) {
        self.type_over(name, text);
        self.press(Key::Enter);
    }

    fn drag(&mut self, name: &str, by: egui::Vec2) {
        let from: Pos2 = self.control(name).rect().center();
        self.0.hover_at(from);
        self.0.drag_at(from);
        for step in 1..=4 {
            self.0.hover_at(from + by * step as f32 / 4.0);
        }
        self.0.drop_at(from + by);
        self.settle();
    }

    fn says(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    fn studio(&self) -> &Studio {
        self.0.state()
    }

    fn body(&self, node: &str) -> Body {
        self.studio().graph().node(node).unwrap().body.clone()
    }

    fn label(&self) -> Label {
        self.studio().graph().node("Manner").unwrap().label().unwrap().clone()
    }

    fn formula(&self) -> String {
        let Body::Formula(formula) = self.body("Steady") else { panic!("not a Formula") };
        formula.is
    }

    fn assert_sound(&self) {
        let sim = &self.studio().sim;
        assert!(!sim.graph_faults.has_errors(), "{}", sim.graph_faults);
        assert!(!sim.scenario_faults.has_errors(), "{}", sim.scenario_faults);
    }

    /// Undoes everything, and counts the steps.
    fn undo_all(&mut self) -> usize {
        let document = &mut self.0.state_mut().document;
        std::iter::from_fn(|| document.undo_label().is_some().then(|| document.undo())).count()
    }
}

#[test]
fn everything_in_the_shipped_models_fits_and_is_unchanged_by_being_shown() {
    for model in affectgraph_models::MODELS {
        let (_, draft) = Project::shipped(model).unwrap_or_else(|_| panic!("{} does not open", model.name));
        for index in 0..draft.scenarios.len() {
            let mut draft = draft.clone();
            draft.scenarios = vec![draft.scenarios.swap_remove(index)];
            draft.current = 0;
            let mut form = InspectorDriver::at(draft);
            form.assert_sound();
            let (graph, scenario) = (form.studio().graph(), form.studio().scenario());
            let mut all: Vec<_> = scenario.subjects().map(|name| Selection::Subject(name.into())).collect();
            all.extend((0..scenario.timeline.len()).map(Selection::Entry));
            if index == 0 {
                all.extend(graph.names().map(Selection::node));
                all.extend((0..graph.edges().len()).map(Selection::Edge));
                all.extend(graph.archetypes.names().map(|name| Selection::Archetype(name.into())));
                all.extend(graph.layout.frames.names().map(|name| Selection::Frame(name.into())));
                all.extend((0..graph.layout.notes.len()).map(Selection::Note));
                all.push(Selection::of(graph.names().map(str::to_owned)));
            }
            for selection in all {
                form.0.state_mut().selection = selection.clone();
                form.0.step();
                assert_eq!(form.studio().document.undo_label(), None, "{}: {selection:?}", model.name);
            }
        }
    }
}

#[test]
fn numbers_take_a_decimal_comma_and_refuse_nonsense() {
    let mut form = InspectorDriver::on(Selection::node("Fear"));
    for text in ["2,5", "NaN", "inf", "1e99", "soon"] {
        form.enter("Half-life", text);
        assert_eq!(form.studio().graph().node("Fear").unwrap().decay(), Some(Decay::HalfLife(2.5)), "{text}");
    }
    assert_eq!(form.undo_all(), 1);
}

#[test]
fn passing_through_a_number_does_not_round_it() {
    let mut form = InspectorDriver::on(Selection::node("Anxiety"));
    form.click("Default");
    form.press(Key::Enter);
    assert_eq!(form.undo_all(), 0);
}

#[test]
fn a_rename_is_refused_with_a_reason_or_carried_through() {
    let mut form = InspectorDriver::on(Selection::node("Fear"));
    form.enter("Name", "Bite");
    assert!(form.says("that name is taken"));
    form.press(Key::F2);
    form.type_on("Terror");
    form.press(Key::Enter);
    assert_eq!(form.studio().graph().edge(0).unwrap().to, "Terror");
    assert_eq!(form.studio().selection, Selection::node("Terror"));
    assert_eq!(form.undo_all(), 1);
}

#[test]
fn what_is_being_typed_stays_with_its_node_when_another_is_selected() {
    let mut form = InspectorDriver::on(Selection::node("Fear"));
    form.type_over("Half-life", "7");
    form.select(Selection::node("Outer mood"));
    form.type_over("Name", "Spirits");
    form.select(Selection::node("Bite"));
    let decay = |name| form.studio().graph().node(name).unwrap().decay();
    assert_eq!([decay("Fear"), decay("Spirits")], [Some(Decay::HalfLife(7.0)), Some(Decay::HalfLife(10.0))]);
    assert_eq!(form.studio().selection, Selection::node("Bite"));
}

#[test]
fn a_new_kind_keeps_the_fields_that_still_apply() {
    let mut form = InspectorDriver::on(Selection::node("Fear"));
    form.pick("Kind", "Mood");
    let node = form.studio().graph().node("Fear").unwrap().clone();
    assert_eq!((node.kind(), node.decay()), (NodeKind::Mood, Some(Decay::HalfLife(4.0))));
}

#[test]
fn an_edge_says_where_it_settles_and_offers_only_legal_kinds() {
    let mut form = InspectorDriver::on(Selection::node("Fear"));
    form.click("Push from Fear to Outer mood");
    // −0.25 × 10 / ln 2
    assert!(form.says("settles Outer mood at -3.607"));
    assert!(form.control("Imprint").accesskit_node().is_disabled());
    form.click("Gain");
    let edge = form.studio().graph().edge(1).unwrap().edge.clone();
    assert_eq!((edge.kind, edge.weight), (EdgeKind::Gain, 0.75));
}

#[test]
fn dragging_a_curve_point_is_one_step_and_keeps_the_order() {
    let mut form = InspectorDriver::on(Selection::Edge(1));
    form.pick("Curve", "Points");
    form.drag("Point 2", vec2(400.0, -200.0));
    let Some(Curve::Points(points)) = form.studio().graph().edge(1).unwrap().edge.curve.clone() else {
        panic!("no points")
    };
    assert!(points[1].0 < 1.0 && points[1].1 == 1.0, "{points:?}");
    form.assert_sound();
    assert_eq!(form.undo_all(), 2);
}

#[test]
fn formulas_complete_nodes_functions_and_states() {
    let mut form = InspectorDriver::on(Selection::node("Steady"));
    form.type_over("Formula", "sq");
    assert!(form.says("Error: "));
    form.press(Key::Tab);
    form.type_on("out");
    form.press(Key::Enter);
    form.type_on(") * (Manner is 'sh");
    form.click("Insert Shaken");
    form.type_on(")");
    assert_eq!(form.formula(), "sqrt(`Outer mood`) * (Manner is 'Shaken')");
    form.assert_sound();
}

#[test]
fn renaming_a_state_reaches_formulas_and_expectations() {
    let mut form = InspectorDriver::on(Selection::node("Manner"));
    form.click("Colour and meta of Calm");
    form.enter("Red", "200");
    form.click("Add state meta entry");
    form.press(Key::Escape);
    form.enter("State 1", "At Ann's ease");
    let quoted = "'At Ann''s ease'";
    assert_eq!(
        form.formula(),
        format!("(Manner is {quoted}) + (Other is 'Calm') + table(Manner, 'Shaken': 2, {quoted}: 1, else: 0)")
    );
    let scenario = form.studio().scenario();
    assert!(
        matches!(&scenario.timeline[1].action, Action::Expect(expect) if expect.claim == Claim::Is("At Ann's ease".into()))
    );
    let style = form.label().states.get("At Ann's ease").unwrap().clone();
    assert_eq!((style.color.map(|color| color[0]), style.meta.len()), (Some(200), 1));
    form.assert_sound();
}

fn unread_label() -> InspectorDriver {
    let mut form = InspectorDriver::on(Selection::node("Manner"));
    form.0.state_mut().edit("setting up", |draft| {
        draft.graph_mut().remove_node("Steady");
        draft.scenario_mut().timeline.clear();
    });
    form
}

#[test]
fn every_rule_starts_sound_and_stays_so_with_another_input() {
    let mut form = unread_label();
    for rule in ["Grid", "Nearest", "Signs", "Strongest", "Bands"] {
        form.pick("Rule", rule);
        assert_eq!(form.label().by.name(), rule);
        form.assert_sound();
        if matches!(rule, "Nearest" | "Signs") {
            let input = if rule == "Signs" { "Dread" } else { "Anxiety" };
            form.pick("Add an input", input);
            form.assert_sound();
            form.click("Remove input 1");
            assert_eq!(form.label().by.inputs().last(), Some(&input));
            form.assert_sound();
        }
    }
}

#[test]
fn a_grid_and_points_are_edited_on_their_pictures() {
    let mut form = unread_label();
    form.pick("Rule", "Grid");
    form.click("Row 2, column 2: Bottom right");
    form.click("Add a column beside the chosen cell");
    form.type_over("Cell name", "Grim");
    form.click("Row 1, column 1: Top left");
    form.click("Remove the chosen row");
    assert!(matches!(form.label().by, Rule::Grid(grid) if grid.rows == [["Bottom left", "Grim", "Bottom right"]]));
    form.pick("Rule", "Nearest");
    form.drag("Point of Low", vec2(400.0, 400.0));
    assert!(matches!(form.label().by, Rule::Nearest(nearest) if nearest.points.get("Low") == Some(&vec![1.0, -50.0])));
}

#[test]
fn a_cast_is_built_and_kept_sound() {
    let mut form = InspectorDriver::on(Selection::Nothing);
    form.click("Add a character");
    form.type_on("Cy");
    form.press(Key::Enter);
    assert_eq!(form.studio().sim.who, "Cy");
    form.pick("Add a value", "Anxiety");
    form.enter("value of Anxiety", "0,75");
    assert_eq!(form.studio().sim.value("Anxiety"), Some(0.75));
    form.enter("New tag", "@thief");
    form.pick("Add a sentiment", "Dread");
    form.enter("New tag for Dread", "spider");
    let profile = form.studio().scenario().cast.get("Cy").unwrap().profile.clone();
    assert_eq!(profile.tags, ["thief"]);
    assert_eq!(profile.sentiments.get("Dread").unwrap().get("@spider"), Some(&0.5));
    form.click("Guard");
    form.enter("Name", "Sentry");
    assert_eq!(form.studio().scenario().cast.get("Ann").unwrap().archetype.as_deref(), Some("Sentry"));
    form.click("Remove Sentry");
    form.click("Bo");
    form.click("Remove Bo");
    assert!(form.studio().scenario().subjects().eq(["Ann", "Cy"]));
    form.assert_sound();
}

#[test]
fn a_drag_of_nearness_is_one_line_on_the_timeline() {
    let mut form = InspectorDriver::on(Selection::Nothing);
    form.drag("Nearness of Bo slider", vec2(200.0, 0.0));
    // Her standing of 0.5 toward him, at a nearness of 1.
    assert_eq!(form.studio().sim.value("Dread"), Some(0.5));
    assert_eq!(form.studio().scenario().timeline.len(), 3);
    assert_eq!(form.undo_all(), 1);
}

#[test]
fn a_timeline_entry_stays_sound_as_its_kind_and_node_change() {
    let mut form = InspectorDriver::on(Selection::Entry(0));
    for kind in ["Set", "Near", "Event", "Expect"] {
        form.pick("Kind", kind);
        assert_eq!(form.studio().scenario().timeline[0].action.name(), kind);
        form.assert_sound();
    }
    form.pick("Node", "Manner");
    form.pick("Is", "Shaken");
    assert_eq!(form.studio().scenario().timeline[0].action.to_string(), "Ann's Manner is Shaken");
    form.click("Remove from the timeline");
    assert_eq!(form.studio().scenario().timeline.len(), 1);
}
