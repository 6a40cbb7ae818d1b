//! Casts as files, and in a game.

use affectgraph::{Cast, Error, Id, Program, Source, Tick, World};

const GRAPH: &str = r#"Graph(format: 1, named: ["player"],
    nodes: {"Temper": Trait(value: 0.5), "Liking": Sentiment(range: (-1, 1), decay: Never)},
    archetypes: {"Guard": (values: {"Temper": 0.7})})"#;

fn program() -> Program {
    Program::read(&Source::new("mind.ron", GRAPH)).unwrap()
}

#[test]
fn a_game_spawns_by_name_in_any_order_and_with_its_own_ids() {
    let mut cast = Cast::load("tests/fixtures/v2-people.cast.ron", &program()).unwrap();
    cast.set_id("Bo", Id(2));
    let mut world = World::new(program(), Tick::per_second(10)).unwrap();
    let hero = world.spawn(Id(1)).finish().unwrap();
    world.bind("player", hero.id()).unwrap();
    let [ann, bo, oven] = ["Ann", "Bo", "Oven"].map(|name| world.spawn_from(&cast, name).unwrap());
    let [temper, liking] = ["Temper", "Liking"].map(|name| world.program().node(name).unwrap());
    assert_eq!([ann, bo].map(|who| world.get(who, temper).unwrap()), [0.7, 0.25]);
    assert_eq!([bo, oven, hero].map(|it| world.feeling(ann, liking, it.id()).unwrap()), [0.5, -0.25, 1.0]);
    assert_eq!((bo.id(), ann.id()), (Id(2), Id::of_name("Ann")));

    assert!(matches!(world.spawn_from(&cast, "Ann"), Err(Error::IdTaken { .. })));
    let unknown = world.spawn_from(&cast, "Anne").unwrap_err().to_string();
    assert!(unknown.contains(r#""Anne""#) && unknown.contains(r#""Ann""#), "{unknown}");
}

#[test]
fn a_fault_in_a_cast_is_placed_in_its_file() {
    for (characters, part) in [
        (r#""Ann": (archetype: "Gaurd")"#, "Guard"),
        (r#""Ann": (values: {"Temper": 2})"#, "0 to 1"),
        (r#""Ann": (sentiments: {"Temper": {"Bo": 1}})"#, "Sentiment"),
        (r#""Ann": (), "Ann": ()"#, "Ann"),
    ] {
        let source = Source::new("people.cast.ron", &format!("Cast(format: 1,\n characters: {{{characters}}})"));
        let faults = Cast::read_for(&source, &program()).unwrap_err().to_string();
        assert!(faults.contains("people.cast.ron:2:") && faults.contains(part), "{faults}");
    }
}
