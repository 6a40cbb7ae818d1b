//! What a watched character's decisions leave on record.

use super::planning;
use crate::Stage;
use affectgraph::{Deliberation, Id, Verdict};

fn latest(stage: &Stage) -> &Deliberation {
    stage.world.deliberation(stage.ann, stage.node("Plan")).unwrap().unwrap()
}

fn verdicts(stage: &Stage) -> Vec<(usize, Verdict)> {
    latest(stage).candidates.iter().map(|candidate| (candidate.option, candidate.verdict)).collect()
}

#[test]
fn each_loser_has_its_reason() {
    let options = r#"options: {
        "Sulk": (score: "-1"), "Seek": (score: "1", among: Known("Liking")), "Sit": (score: "0.25"), "Walk": (score: "0.5"),
        "Jump": (score: "6", lasts: 1, cooldown: 5), "Sing": (score: "5", lasts: 1, max_in_a_row: 1),
        "Eat": (score: "4 + 4 * X", among: Near, exclusive: true), "Hug": (score: "3", perform: "Hug")}"#;
    let nodes = r#""Liking": Sentiment(), "Hug": Stimulus(requires: [(that: "X < 2"), (that: "X > 2")])"#;
    let mut stage = planning(options, nodes, "");
    stage.apple(3, [1.0, 1.0]);
    stage.world.set(stage.bo, stage.node("X"), 1.0).unwrap();
    stage.world.watch(stage.ann).unwrap();
    assert_eq!(stage.world.deliberation(stage.ann, stage.node("Plan")).unwrap(), None);
    assert_eq!(stage.history(3), "Jump, Sing, Walk");
    // Jump may start again 6 seconds after the first turn, and the last turn of this tick is 2.75 seconds after that.
    let expected = [
        (3, Verdict::Won),
        (4, Verdict::CoolingDown(3.25)),
        (5, Verdict::Repeated),
        (6, Verdict::Taken(Id(2))),
        (7, Verdict::Refused(1)),
        (2, Verdict::Outscored),
        (0, Verdict::Unwanted),
        (1, Verdict::NoSubject),
    ];
    assert_eq!((latest(&stage).tick, verdicts(&stage)), (3, expected.to_vec()));
}

#[test]
fn a_subject_lost_in_the_same_tick_is_on_record_as_taken() {
    let options = r#"options: {"Eat": (score: "near(target)", among: Near, exclusive: true), "Sit": (score: "0.1")}"#;
    let mut stage = planning(options, "", "");
    stage.apple(3, [0.5, 1.0]);
    stage.world.watch(stage.ann).unwrap();
    stage.world.step();
    assert_eq!(verdicts(&stage), [(1, Verdict::Won), (0, Verdict::Taken(Id(2)))]);
}

#[test]
fn none_is_made_while_an_act_lasts_unless_it_is_overruled() {
    let plan = r#"options: {"A": (score: "1", lasts: 9)}, yields_to: ["Reflex"]"#;
    let mut stage = planning(plan, r#""Reflex": Choice(options: {"Duck": (score: "X")})"#, "");
    stage.world.watch(stage.ann).unwrap();
    stage.world.step_by(3);
    assert_eq!((latest(&stage).tick, verdicts(&stage)), (1, vec![(0, Verdict::Won)]));
    stage.next_with(1.0, 0.0);
    assert_eq!((latest(&stage).tick, verdicts(&stage)), (4, vec![(0, Verdict::Overruled(stage.node("Reflex")))]));
}

#[test]
fn a_candidate_has_its_terms_commitment_and_luck() {
    let options = r#"options: {"Go": (score: "X * near(target) + (Plan is 'Go')", among: Near)}"#;
    let mut stage = planning(&format!("{options}, commitment: 0.25, randomness: 0.125"), "", "");
    stage.apple(3, [0.5, 0.0]);
    stage.apple(4, [1.0, 0.0]);
    stage.world.watch(stage.ann).unwrap();
    stage.set("X", 0.5);
    stage.world.step_by(2);
    let [winner, loser] = &latest(&stage).candidates[..] else { panic!("{:?}", latest(&stage)) };
    assert_eq!((winner.subject, winner.score, winner.commitment), (Some(Id(4)), 1.5, 0.25));
    assert_eq!((loser.subject, loser.score, loser.commitment), (Some(Id(3)), 1.25, 0.0));
    assert!(winner.luck != loser.luck && [winner, loser].iter().all(|it| (0.0..0.125).contains(&it.luck)));
    assert_eq!(winner.total(), 1.75 + winner.luck);
    let terms = [("X", 0.5), ("near(target)", 0.5), ("Plan is 'Go'", 1.0)];
    assert_eq!(loser.terms, terms.map(|(text, value)| (text.to_owned(), value)));
}
