//! The fields that are about someone: named subjects, totals, `only`, triggers, `with`, and their timeline entries.

use super::InspectorDriver;
use crate::driver::{paste, run_on};
use affectgraph::{
    graph::{
        Among, Body, ChoiceOption, Edge, EdgeKind, Formula, FormulaOver, FormulaTotal, Merge, NodeKind, Picking, Point,
        Stimulus,
    },
    lab::{Action, Claim},
};
use affectgraph_editor::{Draft, Selection, panels::canvas::clipboard, studio::Studio};
use egui::Key;

const GRAPH: &str = r#"Graph(format: 1,
    nodes: {
        "Patience": Signal(value: 2, range: (0, 4)),
        "Insult": Stimulus(),
        "Apology": Stimulus(),
        "Slander": Stimulus(details: {"rival": Subject, "spite": Number, "glee": Number(1), "hearers": Subjects}),
        "Snap": Stimulus(),
        "Anger": Emotion(decay: Never),
        "Liking": Sentiment(range: (-1, 1), decay: Never),
        "Grudge": Memory(hold: 20),
        "Rival": Choice(options: {"Hate": (score: "Grudge[it]", among: Known("Grudge"))}),
        "Plan": Choice(options: {"Talk": (score: "0.5", among: Near)}),
    },
    edges: [Push(from: "Insult", to: "Grudge", weight: 0.4), Push(from: "Slander", to: "Anger", weight: 0.1)],
)"#;

const SCENARIO: &str = r#"Scenario(format: 1, graph: "mind.ron", duration: 60,
    cast: {"Ann": (sentiments: {"Liking": {"Cy": 0.5}}), "Bo": (), "Cy": (tags: ["orc"])},
    timeline: [
        Event(at: 1, stimulus: "Insult", actor: "Bo", target: "Ann"),
        Event(at: 2, stimulus: "Insult", actor: "Cy", target: "Ann", intensity: 0.5),
        Event(at: 5, stimulus: "Apology", actor: "Bo", target: "Ann"),
    ],
)"#;

impl InspectorDriver {
    /// Paused at 0:03, when Ann's Grudge is 0.4 about Bo and 0.2 about Cy.
    fn quarrel(selection: Selection) -> Self {
        let mut form = Self::with(GRAPH, SCENARIO);
        form.go_to(30);
        form.select(selection);
        form
    }

    fn go_to(&mut self, step: u64) {
        self.does(|studio| studio.sim.pause_at(step));
    }

    /// Opinion is Liking − Grudge.
    fn with_opinion() -> Self {
        let mut form = Self::quarrel(Selection::Nothing);
        form.add(NodeKind::Formula, "Opinion", "Liking");
        form.does(|studio| studio.connect("Grudge", "Opinion"));
        form.enter("Weight", "-1");
        form.select(Selection::node("Opinion"));
        form
    }

    #[track_caller]
    fn assert_toward(&self, node: &str, expected: [f32; 2]) {
        self.assert_sound();
        let values = ["Bo", "Cy"].map(|subject| self.studio().sim.value_toward(node, subject).unwrap());
        assert!(values.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{node} is {values:?}");
    }

    fn edge_at(&self, index: usize) -> Edge {
        self.studio().graph().edge(index).unwrap().edge.clone()
    }

    fn fields_of(&self, formula: &str) -> Formula {
        let Body::Formula(fields) = self.body(formula) else { panic!("not a Formula") };
        fields
    }

    fn snap(&self) -> Stimulus {
        let Body::Stimulus(fields) = self.body("Snap") else { panic!("not a Stimulus") };
        fields
    }

    fn talk(&self) -> ChoiceOption {
        self.studio().graph().node("Plan").unwrap().choice().unwrap().options.get("Talk").unwrap().clone()
    }

    fn add_entry(&mut self, kind: &'static str, step: u64) {
        self.does(|studio| {
            _ = run_on(studio, |_, actions| actions.push(affectgraph_editor::Action::AddEntry(kind, step)))
        });
    }

    fn open_talk(&mut self) {
        self.select(Selection::node("Plan"));
        self.click("Settings of Talk");
        self.0.run_steps(10);
    }
}

#[test]
fn an_opinion_is_wires_and_shows_toward_each_subject() {
    let mut form = InspectorDriver::with_opinion();
    assert_eq!([2, 3].map(|index| form.edge_at(index).kind), [EdgeKind::Rest; 2]);
    assert!(form.says("Opinion toward Bo: −0.40") && form.says("Opinion toward Cy: 0.30"));
    form.pick("Over", "Those known");
    form.pick("Known to", "Grudge");
    form.assert_value("Opinion", -0.1);
    form.pick("Total", "Min");
    form.assert_value("Opinion", -0.4);
    form.does(|studio| studio.connect("Opinion", "Snap"));
    assert_eq!(form.snap().among, Among::Known("Grudge".into()));
    form.does(|studio| studio.document.undo());
    form.select(Selection::node("Opinion"));
    form.pick("Over", "Those remembered");
    let fields = form.fields_of("Opinion");
    assert_eq!((fields.over, fields.total), (Some(FormulaOver::Remembered("Grudge".into())), Some(FormulaTotal::Min)));
    // About no one, it takes the whole Grudge, and the Liking for those near, who are none.
    form.pick("Over", "No one");
    form.assert_value("Opinion", -0.6);
    form.pick("Over", "An event's list");
    assert_eq!(form.fields_of("Opinion").over, Some(FormulaOver::Listed("hearers".into())));
    form.select(Selection::node("Slander"));
    form.enter("Detail 4", "crowd");
    assert_eq!(form.fields_of("Opinion").over, Some(FormulaOver::Listed("crowd".into())));
    form.assert_sound();
}

#[test]
fn a_memory_rests_a_sentiment_whose_feelings_can_be_set() {
    let mut form = InspectorDriver::quarrel(Selection::Nothing);
    form.does(|studio| studio.connect("Grudge", "Liking"));
    form.enter("Weight", "-0.5");
    assert!(form.says("With Grudge at 1 toward someone, Liking is 0.5 lower toward them."));
    form.assert_toward("Liking", [-0.2, 0.4]);
    form.select(Selection::node("Liking"));
    form.enter("Liking toward Bo", "0.7");
    form.enter("Liking toward Cy", "-1");
    form.assert_toward("Liking", [0.7, -1.0]);
    form.select(Selection::Entry(2));
    form.pick("Toward", "Cy");
    form.assert_toward("Liking", [-0.2, -1.0]);
}

#[test]
fn an_apology_scales_one_grudge_or_all() {
    let mut form = InspectorDriver::quarrel(Selection::Nothing);
    form.does(|studio| studio.connect("Apology", "Grudge"));
    form.go_to(60);
    form.pick("Merge", "Scale");
    form.enter("Weight", "0.25");
    assert!(form.says("multiplies each record in Grudge about the other party by 0.25"));
    form.assert_toward("Grudge", [0.1, 0.2]);
    form.pick("About", "all");
    form.assert_toward("Grudge", [0.1, 0.05]);
    form.pick("Merge", "Add a record");
    form.assert_toward("Grudge", [0.65, 0.2]);

    form.does(|studio| studio.connect("Apology", "Liking"));
    form.pick("Merge", "Set");
    form.pick("About", "Rival");
    form.enter("Weight", "-0.3");
    form.assert_toward("Liking", [-0.3, 0.5]);
}

#[test]
fn two_wires_may_differ_only_in_when_they_act() {
    let mut form = InspectorDriver::quarrel(Selection::Edge(0));
    form.type_over("Only if", "tag");
    form.press(Key::Tab);
    form.click("Insert actor");
    form.type_on(", '");
    form.click("Insert orc");
    form.type_on(")");
    assert_eq!(form.edge_at(0).only.as_deref(), Some("tagged(actor, 'orc')"));
    form.assert_toward("Grudge", [0.0, 0.2]);
    form.does(|studio| studio.connect("Insult", "Grudge"));
    assert_eq!((form.edge_at(2).kind, form.edge_at(2).on), (EdgeKind::Push, None));
    form.select(Selection::node("Grudge"));
    form.enter("Weight of Push from Insult to Grudge if tagged(actor, 'orc')", "0.8");
    form.enter("Weight of Push from Insult to Grudge", "0.1");
    form.assert_toward("Grudge", [0.1, 0.45]);
}

#[test]
fn pace_and_description_outlast_a_change_of_kind() {
    let mut form = InspectorDriver::quarrel(Selection::node("Grudge"));
    form.pick("Pace", "Patience");
    // At twice the pace, the hold of 20 seconds ends at 0:11 and 0:12.
    form.go_to(115);
    form.assert_toward("Grudge", [0.0, 0.2]);
    form.type_over("Description", "Old wounds");
    for kind in ["Sentiment", "Mood", "Memory"] {
        form.pick("Kind", kind);
        let node = form.studio().graph().node("Grudge").unwrap().clone();
        assert_eq!((node.kind().name(), node.pace(), &*node.description), (kind, Some("Patience"), "Old wounds"));
    }
}

#[test]
fn a_new_name_is_bound_at_once_and_followed_everywhere() {
    let mut form = InspectorDriver::with_opinion();
    form.does(|studio| _ = studio.add_node(NodeKind::Formula, "Approval", Point::default(), None));
    form.type_over("Formula", "Opinion[player] + player.Anger");
    form.click("Make player a named subject");
    form.assert_value("Approval", -0.4);
    form.select(Selection::Edge(0));
    form.pick("About", "player");
    form.type_over("Only if", "same(actor, player)");
    form.open_talk();
    form.pick("Stimulus of Talk", "Slander");
    form.pick("Detail rival of Talk", "player");
    form.select(Selection::Nothing);
    form.pick("Who is player", "Cy");
    form.assert_value("Approval", 0.3);
    form.enter("New named subject", "rival");
    assert!(form.says("Not changed"));
    form.enter("Named subject 1", "hero");
    assert_eq!(form.fields_of("Approval").is, "Opinion[hero] + hero.Anger");
    assert_eq!(
        (form.edge_at(0).about.unwrap(), form.edge_at(0).only.unwrap()),
        ("hero".into(), "same(actor, hero)".into())
    );
    assert_eq!(form.talk().with.get("rival").unwrap(), "hero");
    form.assert_value("Approval", 0.3);

    // With nobody bound, the fault shows and the scenario plays on.
    form.select(Selection::Subject("Cy".into()));
    form.click("Remove Cy");
    assert!(form.says("does not say who that is"));
    assert_eq!(form.studio().sim.value("Approval"), Some(0.0));
    form.pick("Who is hero", "Bo");
    form.assert_value("Approval", -0.4);
    form.undo_all();
    assert_eq!(form.studio().document.draft(), InspectorDriver::quarrel(Selection::Nothing).studio().document.draft());
}

#[test]
fn a_paste_brings_the_names_that_it_uses() {
    let mut form = InspectorDriver::quarrel(Selection::Nothing);
    ["player", "king"].into_iter().for_each(|name| form.enter("New named subject", name));
    form.select(Selection::Edge(0));
    form.type_over("Only if", "not same(actor, king)");
    form.select(Selection::of(["Insult".into(), "Grudge".into()]));
    let mut other = Studio::new(Draft::default());
    paste(&mut other, &clipboard::copy(&form.studio().view()).unwrap());
    assert_eq!(
        (&other.graph().named[..], other.graph().edge(0).unwrap().edge),
        (&["king".to_owned()][..], &form.edge_at(0))
    );
    assert_eq!(other.scenario().named.get("king").unwrap(), "Bo");
    assert!(!other.sim.graph_faults.has_errors() && !other.sim.scenario_faults.has_errors());
}

#[test]
fn a_trigger_is_made_by_a_wire_or_by_its_form() {
    let mut form = InspectorDriver::quarrel(Selection::Nothing);
    form.does(|studio| studio.connect("Liking", "Snap"));
    assert_eq!((form.snap().when.as_deref(), form.snap().among), (Some("Liking > 0.5"), Among::Near));
    form.type_over("When", "Grudge[it] > 0.3");
    form.pick("Subjects of the trigger", "Those known");
    assert_eq!(form.snap().among, Among::Known("Grudge".into()));
    form.does(|studio| studio.connect("Snap", "Anger"));
    form.assert_value("Anger", 0.5);
    form.select(Selection::node("Snap"));
    form.click("It starts itself when…");
    assert_eq!(form.snap(), Stimulus::default());
    form.click("It starts itself when…");
    assert_eq!(form.snap().when.as_deref(), Some("Anger > 0.5"));
    form.assert_value("Anger", 0.0);
}

#[test]
fn an_option_gives_each_detail_and_follows_its_stimulus() {
    let mut form = InspectorDriver::quarrel(Selection::Nothing);
    let given = |form: &InspectorDriver| {
        form.assert_sound();
        Vec::from_iter(form.talk().with.iter().map(|(name, text)| format!("{name}={text}"))).join(" ")
    };
    form.open_talk();
    form.pick("Stimulus of Talk", "Slander");
    assert_eq!(given(&form), "rival=it spite=1");
    form.pick("Detail rival of Talk", "Rival");
    form.type_over("Detail spite of Talk", "Anger * 2");
    form.type_over("Detail glee of Talk", "random()");
    form.pick("Detail hearers of Talk", "self");
    form.pick("Subjects of Talk", "Those remembered");
    form.pick("Picks", "By lottery");
    form.enter("Bids in the lottery", "2");
    assert_eq!(given(&form), "rival=Rival spite=Anger * 2 glee=random() hearers=self");
    assert_eq!(form.talk().among, Among::Remembered("Liking".into()));
    assert!(matches!(form.body("Plan"), Body::Choice(choice) if choice.by == Picking::Lottery(2)));
    form.does(|studio| studio.rename_node("Rival", "Worst foe").unwrap());
    form.select(Selection::node("Slander"));
    form.enter("Detail 1", "victim");
    form.click("Remove detail hearers");
    form.pick("Kind of glee", "Subject");
    assert_eq!(given(&form), "victim=`Worst foe` spite=Anger * 2 glee=it");
    form.open_talk();
    form.pick("Stimulus of Talk", "Nothing");
    assert_eq!(given(&form), "");
}

#[test]
fn a_renamed_state_is_followed_toward_a_subject_and_a_tag_is_not() {
    let mut form = InspectorDriver::with_opinion();
    form.add(NodeKind::Label, "Stance", "Opinion");
    let state = form.studio().sim.state_toward("Stance", "Bo").unwrap().to_owned();
    assert!(form.says(&format!("Stance toward Bo: {state}")));
    form.select(Selection::Edge(0));
    form.type_over("Only if", &format!("Stance[actor] is '{state}' or tagged(actor, '{state}')"));
    form.select(Selection::node("Stance"));
    form.enter("State 1", "Foe");
    assert_eq!(form.edge_at(0).only.unwrap(), format!("Stance[actor] is 'Foe' or tagged(actor, '{state}')"));
    form.add_entry("Expect", 30);
    form.pick("Toward", "Bo");
    form.pick("Is", "Foe");
    form.assert_sound();
    assert_eq!(form.studio().sim.replay().unwrap().failures(), 0);
}

#[test]
fn the_timeline_tags_takes_away_and_expects_toward() {
    let mut form = InspectorDriver::with_opinion();
    form.add_entry("Expect", 30);
    let Action::Expect(expect) = form.studio().scenario().timeline[2].action.clone() else { panic!("no Expect") };
    assert_eq!((expect.toward.as_deref(), expect.claim), (Some("Cy"), Claim::Between(0.25, 0.35)));
    form.select(Selection::node("Opinion"));
    form.type_over("Formula", "tagged(it, 'kin') - tagged(it, 'orc') + present(it)");
    form.add_entry("Tag", 40);
    form.enter("New tag", "@kin");
    form.add_entry("Tag", 40);
    form.pick("Who", "Cy");
    form.pick("Tag", "orc");
    form.pick("Change", "Loses the tag");
    form.go_to(45);
    form.assert_toward("Opinion", [1.6, 1.3]);
    form.add_entry("Leave", 70);
    form.pick("Who", "Cy");
    form.assert_toward("Opinion", [1.6, 0.3]);
    form.select(Selection::node("Opinion"));
    assert!(form.says("Cy, away") && form.says("Opinion toward Cy: 0.30"));
    form.select(Selection::Subject("Cy".into()));
    form.click("Remove Cy");
    form.assert_sound();
}

#[test]
fn completion_knows_subjects() {
    let mut form = InspectorDriver::with_opinion();
    form.select(Selection::Nothing);
    form.enter("New named subject", "player");
    form.select(Selection::node("Opinion"));
    form.type_over("Formula", "pla");
    form.click("Insert player.");
    form.click("Insert Anger");
    form.type_on(" + Liking[al");
    form.press(Key::Tab);
    form.type_on("] + sam");
    form.press(Key::Tab);
    form.press(Key::Tab);
    form.type_on(", Ri");
    form.click("Insert Rival");
    form.type_on(")");
    assert_eq!(form.fields_of("Opinion").is, "player.Anger + Liking[all] + same(it, Rival)");
    form.assert_sound();
    form.select(Selection::Edge(1));
    form.pick("Merge", "Set");
    form.type_over("Only if", "rand");
    form.press(Key::Tab);
    assert_eq!((form.edge_at(1).only.as_deref(), form.edge_at(1).merge), (Some("random()"), Some(Merge::Set)));
}

#[test]
fn the_picture_of_a_record_s_life_has_the_engine_s_rule() {
    let mut memory = affectgraph::graph::Memory::default();
    (memory.hold, memory.fade) = (5.0, 20.0);
    assert_eq!([0.0, 10.0, 20.0, 25.0].map(|age| memory.share_left(age)), [1.0, 0.75, 0.25, 0.0]);
    memory.fade_steps = 2;
    assert_eq!([10.0, 20.0].map(|age| memory.share_left(age)), [1.0, 0.5]);
}
