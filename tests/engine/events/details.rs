//! What an event says besides who took part, and the refusal of one that says it wrongly.

use crate::Stage;
use affectgraph::{DetailId, DetailValue, Error, Id, limits};

const NODES: &str = r#""Gift": Stimulus(details: {"item": Subject, "worth": Number, "wrapping": Number(2), "cards": Subjects}),
    "Wave": Stimulus(details: {"hands": Subjects, "feet": Subjects}), "Nod": Stimulus(),
    "Price": Formula(is: "Nod + event.worth + 10 * event.wrapping"),
    "Purse": Drive(range: (0, 1000)), "Cards": Memory(range: (0, 100), total: Count)"#;
const EDGES: &str = r#"Push(from: "Price", to: "Purse", weight: 1),
    Push(from: "Gift", to: "Cards", weight: 1, about: "cards")"#;

fn details<const N: usize>(stage: &Stage, names: [&str; N]) -> [DetailId; N] {
    names.map(|name| stage.world.program().detail(name).unwrap())
}

fn send(stage: &mut Stage, stimulus: &str, details: &[(DetailId, DetailValue)]) -> Result<(), Error> {
    stage.world.send(stage.event(stimulus).target(stage.ann).details(details)).map(drop)
}

#[test]
fn a_number_is_given_or_usual_and_is_0_in_an_event_without_it() {
    let mut stage = Stage::new(NODES, EDGES);
    let ([item, worth, wrapping], bo) = (details(&stage, ["item", "worth", "wrapping"]), stage.bo.into());
    send(&mut stage, "Gift", &[(wrapping, 5.0.into()), (item, bo), (worth, 3.0.into())]).unwrap();
    assert_eq!(stage.get("Price"), 53.0);
    send(&mut stage, "Gift", &[(item, bo), (worth, 4.0.into())]).unwrap();
    assert_eq!(stage.get("Price"), 24.0);
    send(&mut stage, "Nod", &[]).unwrap();
    assert_eq!((stage.get("Price"), stage.get("Purse"), stage.get("Cards")), (1.0, 78.0, 0.0));
}

#[test]
fn a_subject_that_is_listed_twice_counts_once() {
    let mut stage = Stage::new(NODES, EDGES);
    let ([item, worth, cards], ann, bo) =
        (details(&stage, ["item", "worth", "cards"]), stage.ann.into(), stage.bo.into());
    send(&mut stage, "Gift", &[(cards, bo), (item, bo), (cards, ann), (worth, 0.0.into()), (cards, bo)]).unwrap();
    assert_eq!((stage.get("Cards"), stage.feeling("Cards")), (2.0, 1.0));
}

#[test]
fn a_faulty_detail_is_a_clear_error_and_changes_nothing() {
    let (mut stage, elsewhere) =
        (Stage::new(NODES, EDGES), Stage::new(r#""A": Stimulus(details: {"item": Subject})"#, ""));
    let [item, worth, cards, hands] = details(&stage, ["item", "worth", "cards", "hands"]);
    let gone = stage.world.spawn_thing(Id(3), &[]).unwrap();
    stage.world.despawn(gone).unwrap();
    let (bo, one, digest) = (stage.bo.into(), 1.0.into(), stage.world.digest());
    for (given, phrase) in [
        (&[(worth, one)][..], r#"the detail "item" of "Gift" is missing"#),
        (&[(item, bo)], r#"the detail "worth" of "Gift" is missing"#),
        (&[(item, one), (worth, one)], r#""item" of "Gift" is a subject, and was given a number"#),
        (&[(item, bo), (worth, one), (cards, one)], r#""cards" of "Gift" is a subject"#),
        (&[(item, bo), (worth, bo)], r#""worth" of "Gift" is a number, and was given a subject"#),
        (&[(item, bo), (item, bo), (worth, one)], r#""item" of "Gift" is given twice"#),
        (&[(item, bo), (worth, one), (worth, one)], r#""worth" of "Gift" is given twice"#),
        (&[(item, bo), (worth, f32::NAN.into())], "not a usable number"),
        (&[(item, bo), (worth, f32::INFINITY.into())], "not a usable number"),
        (&[(item, bo), (worth, one), (hands, bo)], r#""hands" of "Gift" is not in its `details`"#),
        (&[(details(&elsewhere, ["item"])[0], bo), (worth, one)], "another program"),
        (&[(item, elsewhere.bo.into()), (worth, one)], "another world"),
        (&[(item, gone.into()), (worth, one)], "despawned"),
    ] {
        let error = send(&mut stage, "Gift", given).unwrap_err().to_string();
        assert!(error.contains(phrase), "no {phrase:?} in {error:?}");
        assert_eq!(stage.world.digest(), digest, "{error}");
    }
    assert!(stage.world.program().detail("iten").unwrap_err().to_string().contains(r#"did you mean "item"?"#));
}

#[test]
fn combinations_of_subjects_are_limited() {
    let mut stage = Stage::new(NODES, EDGES);
    let ([hands, feet], side) = (details(&stage, ["hands", "feet"]), limits::COMBINATIONS.isqrt() as u64);
    let mut given = vec![];
    for id in 10..10 + side {
        let thing = stage.world.spawn_thing(Id(id), &[]).unwrap().into();
        given.extend([(hands, thing), (feet, thing)]);
    }
    assert_eq!(send(&mut stage, "Wave", &given), Ok(()));
    given.push((hands, stage.bo.into()));
    assert!(send(&mut stage, "Wave", &given).unwrap_err().to_string().contains("send several events"));
}
