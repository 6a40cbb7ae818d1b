//! Values toward a subject, their totals, and the rule that naming a formula keeps its meaning.

use crate::{Stage, assert_near};
use affectgraph::Id;

#[test]
fn each_total_over_each_set_of_subjects() {
    let totals =
        [("Sum", 0.15, 0.7, 1.6), ("Mean", 0.1, 0.7 / 3.0, 0.4), ("Max", 0.4, 0.8, 0.9), ("Min", -0.5, -0.5, -0.5)];
    for (total, near, known, remembered) in totals {
        let over = |set| format!(r#"Formula(is: "Like", over: {set}, total: {total})"#);
        let [by, of, all] = ["Near", r#"Known("Like")"#, r#"Remembered("Like")"#].map(over);
        let mut stage =
            Stage::new(&format!(r#""Like": Sentiment(range: (-1, 1)), "A": {by}, "B": {of}, "C": {all}"#), "");
        assert_eq!(["A", "B", "C"].map(|name| stage.get(name)), [0.0; 3]);
        let (cy, di) = (stage.spawn(3), stage.spawn(4));
        for (id, standing) in [(2, -0.5), (3, 0.4), (4, 0.8), (5, 0.9), (1, 1.0)] {
            stage.stand("Like", Id(id), standing);
        }
        stage.meet(stage.bo, 0.5);
        stage.meet(cy, 1.0);
        ["A", "B", "C"]
            .into_iter()
            .zip([near, known, remembered])
            .for_each(|(name, it)| assert_near(stage.get(name), it));
        assert_near(stage.toward("A", di), 0.8);
    }
}

#[test]
fn a_named_part_means_what_it_would_in_place() {
    for (text, expected) in
        [("Kind", 0.5), ("Kind[other]", 0.5), ("Kind[all]", 0.9), ("Kind[self]", 0.3), ("Kind[player]", 0.0)]
    {
        let mut stage = Stage::with_player(
            &format!(
                r#""Nod": Stimulus(), "Like": Sentiment(), "Kind": Formula(is: "0.3 + Like"), "A": Formula(is: "Nod * am(target) * {text}")"#
            ),
            "",
        );
        let cy = stage.spawn(3);
        stage.stand("Like", stage.bo, 0.2);
        stage.stand("Like", cy, 0.6);
        stage.meet(cy, 1.0);
        stage.send("Nod", 1.0);
        assert_near(stage.get("A"), expected);
        if text == "Kind" {
            stage.world.send(stage.event("Nod").target(stage.ann)).unwrap();
            assert_near(stage.get("A"), 0.3);
        }
    }
}

#[test]
fn a_graphs_own_names_win_over_the_new_words() {
    let mut stage = Stage::new(
        r#""Nod": Stimulus(details: {"it": Subject, "all": Subject}), "Like": Sentiment(), "random": Signal(value: 0.25),
        "A": Formula(is: "am(target) * (Like[it] + 10 * Like[all] + random)")"#,
        "",
    );
    stage.stand("Like", Id(7), 0.5);
    stage.stand("Like", Id(8), 0.1);
    let detail = |name| stage.world.program().detail(name).unwrap();
    let details = [(detail("it"), Id(7).into()), (detail("all"), Id(8).into())];
    stage.world.send(stage.event("Nod").target(stage.ann).details(&details)).unwrap();
    assert_near(stage.get("A"), 1.75);
}

#[test]
fn rest_edges_make_an_opinion_of_records_and_other_feelings() {
    let mut stage = Stage::new(
        r#""Insult": Stimulus(), "Gift": Stimulus(), "Slights": Memory(range: (0, 9), hold: 5), "Kin": Sentiment(),
        "Opinion": Sentiment(range: (-100, 100), decay: Never, over: All), "Gloom": Formula(is: "1"),
        "Stance": Label(by: Bands(of: "Opinion", from: {"Foe": -100, "Civil": 0}), hysteresis: 1000)"#,
        r#"Push(from: "Insult", to: "Slights", weight: 1), Rest(from: "Slights", to: "Opinion", weight: -150),
        Rest(from: "Kin", to: "Opinion", weight: 20), Rest(from: "Slights", to: "Gloom", weight: 2),
        Push(from: "Gift", to: "Opinion", weight: 10)"#,
    );
    stage.stand("Kin", Id(7), 0.5);
    stage.send("Insult", 1.0);
    stage.send("Gift", 1.0);
    assert_eq!((stage.feeling("Opinion"), stage.get("Opinion"), stage.toward("Gloom", Id(7))), (-100.0, -90.0, 3.0));
    let (stance, opinion) = (stage.node("Stance"), stage.node("Opinion"));
    assert_eq!(stage.world.state_toward(stage.ann, stance, stage.bo), Ok("Foe"));
    assert_eq!(stage.world.state(stage.ann, stance), Ok("Civil"));
    assert_eq!(Vec::from_iter(stage.world.feelings(stage.ann, opinion).unwrap()), [(Id(2), -100.0), (Id(7), 10.0)]);
    stage.world.step_by(5);
    assert_eq!((stage.feeling("Opinion"), stage.get("Opinion")), (10.0, 20.0), "the gift is worth 10, not 60");
}

#[test]
fn a_total_over_a_list_works_out_the_appraisals_in_it_for_each_subject() {
    let mut stage = Stage::new(
        r#""Charge": Stimulus(details: {"crimes": Subjects}), "Bad": Sentiment(), "Twice": Formula(is: "2 * Bad[crimes]"),
        "Total": Formula(is: "Twice + Bad", over: Listed("crimes")), "Share": Formula(is: "Twice / Total"),
        "Shock": Drive(range: (0, 9))"#,
        r#"Push(from: "Share", to: "Shock", weight: 3)"#,
    );
    stage.stand("Bad", Id(7), 0.1);
    stage.stand("Bad", Id(8), 0.4);
    let details = [7, 8].map(|id| (stage.world.program().detail("crimes").unwrap(), Id(id).into()));
    stage.world.send(stage.event("Charge").target(stage.ann).details(&details)).unwrap();
    assert_near(stage.get("Total"), 1.5);
    assert_near(stage.get("Shock"), 2.0);
    stage.world.send(stage.event("Charge").target(stage.ann)).unwrap();
    assert_eq!(stage.get("Total"), 0.0);
}

#[test]
fn a_steady_push_carries_the_value_toward_each_subject() {
    let mut stage = Stage::new(
        r#""Charm": Trait(), "Appeal": Formula(is: "it.Charm"), "Like": Sentiment(decay: Never)"#,
        r#"Push(from: "Appeal", to: "Like", weight: 0.1)"#,
    );
    let [cy, di] =
        [(3, 1.0), (4, 0.2)].map(|(id, charm)| stage.world.spawn(Id(id)).with("Charm", charm).finish().unwrap());
    stage.meet(cy, 0.5);
    stage.meet(di, 1.0);
    stage.world.step_by(4);
    assert_near(stage.toward("Like", cy), 0.2);
    assert_near(stage.toward("Like", di), 0.08);
}

#[test]
fn naming_a_part_of_a_total_over_a_list_keeps_its_meaning() {
    let mut stage = Stage::new(
        r#""Gift": Stimulus(details: {"items": Subjects}), "Taste": Sentiment(), "Poise": Trait(),
        "Part": Formula(is: "Gift * (Taste + it.Poise + Taste[other])"), "Twice": Formula(is: "2 * Part"),
        "Whole": Formula(is: "2 * Gift * (Taste + it.Poise + Taste[other])", over: Listed("items")),
        "Named": Formula(is: "Twice", over: Listed("items"))"#,
        "",
    );
    let cy = stage.spawn(3);
    stage.set_in(stage.bo, "Poise", 0.0);
    stage.set_in(cy, "Poise", 1.0);
    for (id, taste) in [(2, 0.125), (3, 0.25), (8, 0.5)] {
        stage.stand("Taste", Id(id), taste);
    }
    let items = stage.world.program().detail("items").unwrap();
    let details = [(items, cy.into()), (items, Id(8).into())];
    stage.world.send(stage.event("Gift").actor(stage.bo).target(stage.ann).details(&details)).unwrap();
    // 2 x (0.25 + 1 + 0.125) + 2 x (0.5 + 0 + 0.125). By itself, the part is toward the giver.
    assert_eq!(["Whole", "Named", "Part"].map(|name| stage.get(name)), [4.0, 4.0, 0.25]);
}
