//! `Worlds`: people and dogs in one game.

use affectgraph::{
    Cast, Error, Id, Program, Save, SharedEvent, Snapshot, Source, Tick, World, Worlds,
    lab::{Playback, Recording},
};

const PEOPLE: &str = r#"named: ["player"], nodes: {
    "Bite": Stimulus(details: {"depth": Number(1)}, requires: [(that: "target.Armour < 0.5", reason: "armoured")]),
    "Armour": Signal(),
    "Hurt": Formula(is: "am(target) * event.depth"),
    "Dread": Sentiment(decay: Never),
    "Fear": Emotion(decay: Never),
}, edges: [
    Push(from: "Bite", to: "Dread", weight: 0.25),
    Push(from: "Hurt", to: "Fear", weight: 0.5),
    Push(from: "Bite", to: "Fear", weight: 0.125, on: Witness),
]"#;

const DOGS: &str = r#"named: ["player"], nodes: {
    "Bite": Stimulus(requires: [(that: "Full < 0.5", reason: "not hungry")]),
    "Full": Emotion(decay: Never),
    "Plan": Choice(options: {"Attack": (score: "near(target)", among: Near, perform: "Bite", witnessed: true)}),
}, edges: [Push(from: "Bite", to: "Full", weight: 0.75, on: Actor)], archetypes: {"Grey": (tags: ["wolf"])}"#;

/// Each telling halves the belief, so a record's amount says whether it was heard, and a count of them how often.
const GOSSIPS: &str = r#"nodes: {
    "Theft": Stimulus(details: {"worth": Number(1)}),
    "Belief": Formula(is: "event.worth * (not am(actor)) * if(heard, 0.5, 1)"),
    "Crimes": Memory(range: (0, 100), hold: 600),
    "Urge": Signal(),
    "Talk": Choice(options: {
        "Tell": (score: "record.amount", among: Near, recall: "Crimes", retell: true),
        "Steal": (score: "Urge", perform: "Theft", witnessed: true, cooldown: 1000),
    }),
}, edges: [Push(from: "Belief", to: "Crimes", weight: 1, about: "actor")]"#;

const ANN: Id = Id(1);
const BO: Id = Id(2);
const REX: Id = Id(3);

fn program(fields: &str) -> Program {
    Program::compile(&crate::read(fields)).unwrap_or_else(|faults| panic!("{faults}"))
}

fn world(fields: &str) -> World {
    World::new(program(fields), Tick::per_second(1)).unwrap()
}

fn empty(graphs: &[(&str, &str)]) -> Worlds {
    let mut worlds = Worlds::new();
    graphs.iter().for_each(|(name, fields)| worlds.insert(name, world(fields)).unwrap());
    worlds
}

fn farm() -> Worlds {
    let mut worlds = empty(&[("people", PEOPLE), ("dogs", DOGS)]);
    worlds.spawn("people", ANN, |it| it.standing("Dread", "@wolf", 0.125)).unwrap();
    worlds.spawn("people", BO, |it| it).unwrap();
    worlds.spawn("dogs", REX, |it| it.archetype("Grey")).unwrap();
    worlds
}

fn get(worlds: &Worlds, id: Id, node: &str) -> f32 {
    let (world, who) = worlds.locate(id).unwrap();
    world.get(who, world.program().node(node).unwrap()).unwrap()
}

fn set(worlds: &mut Worlds, id: Id, node: &str, value: f32) {
    let (world, who) = worlds.locate_mut(id).unwrap();
    world.set(who, world.program().node(node).unwrap(), value).unwrap();
}

fn dread(worlds: &Worlds) -> f32 {
    let (world, ann) = worlds.locate(ANN).unwrap();
    world.feeling(ann, world.program().node("Dread").unwrap(), REX).unwrap()
}

fn bite() -> SharedEvent<'static> {
    SharedEvent::new("Bite").actor(REX).target(ANN).witnesses(&[BO])
}

fn felt(worlds: &Worlds) -> [f32; 3] {
    [(ANN, "Fear"), (BO, "Fear"), (REX, "Full")].map(|(id, node)| get(worlds, id, node))
}

fn record(worlds: &mut Worlds) {
    worlds.iter_mut().for_each(|(_, world)| world.record());
}

#[track_caller]
fn assert_each_replays_alone(worlds: &mut Worlds) {
    for (name, world) in worlds.iter_mut() {
        let recording = Recording::from_bytes(&world.drain_recording()).unwrap();
        let mut playback = Playback::new(&recording.takes()[0]).unwrap();
        playback.run_to(world.ticks());
        assert_eq!(playback.world().digest(), world.digest(), "{name}");
    }
}

#[test]
fn stand_ins_follow_tags_archetypes_names_and_despawns() {
    let mut worlds = farm();
    assert_eq!(dread(&worlds), 0.125);
    worlds.set_archetype(REX, None).unwrap();
    assert_eq!(dread(&worlds), 0.0);
    worlds.set_tag(REX, "wolf", true).unwrap();
    assert_eq!(dread(&worlds), 0.125);

    worlds.set_name(REX, "Rex");
    worlds.spawn_thing(Id(9), &["bone"]).unwrap();
    worlds.bind("player", BO).unwrap();
    worlds.insert("cats", world(DOGS)).unwrap();
    let cats = worlds.get("cats").unwrap();
    assert_eq!(Vec::from_iter(cats.things().map(|it| it.id())), [ANN, BO, REX, Id(9)]);
    assert_eq!((cats.name(cats.handle(REX).unwrap()), cats.bound("player")), (Some("Rex"), Ok(Some(BO))));
    assert_eq!(cats.has_tag(cats.handle(Id(9)).unwrap(), "bone"), Ok(true));

    worlds.despawn(REX).unwrap();
    assert!(worlds.iter().all(|(_, world)| world.handle(REX).is_none()));
    assert_eq!(worlds.despawn(REX), Err(Error::UnknownId(REX)));

    let cast = Cast::read(&Source::new("a.cast.ron", r#"Cast(format: 1, characters: {"Tom": (archetype: "Grey")})"#));
    let tom = worlds.spawn_from("cats", &cast.unwrap(), "Tom").unwrap().id();
    assert!(worlds.iter().all(|(_, world)| world.has_tag(world.handle(tom).unwrap(), "wolf") == Ok(true)));
}

#[test]
fn an_event_is_felt_in_every_world_or_in_none() {
    let mut worlds = farm();
    set(&mut worlds, ANN, "Armour", 1.0);
    assert_eq!(worlds.refusal(bite()).unwrap().unwrap().world, "people");
    assert_eq!(worlds.send(bite()).unwrap().unwrap().reason, "armoured");
    set(&mut worlds, ANN, "Armour", 0.0);
    assert!(worlds.send(bite().details(&[("depth", BO.into())])).is_err());
    assert_eq!(felt(&worlds), [0.0; 3]);

    assert_eq!(worlds.send(bite().details(&[("depth", 0.5.into())])), Ok(None));
    assert_eq!((felt(&worlds), dread(&worlds)), ([0.25, 0.125, 0.75], 0.375));
    assert_eq!(worlds.send(bite()).unwrap().unwrap().reason, "not hungry");
    assert_eq!(felt(&worlds), [0.25, 0.125, 0.75]);
}

#[test]
fn a_batch_is_its_events_one_by_one() {
    let alone = SharedEvent::new("Bite").target(BO);
    let events = [alone, alone.intensity(f32::NAN), bite(), SharedEvent::new("Bit"), bite(), alone.actor(REX), alone];
    let (mut batched, mut single) = (farm(), farm());
    let results = batched.send_batch(events);
    assert_eq!(results, events.map(|event| single.send(event)));
    assert_eq!((results.iter().filter(|it| it.is_err()).count(), batched.digest()), (2, single.digest()));
}

#[test]
fn mistakes_name_their_cause_and_change_nothing() {
    let mut worlds = farm();
    let (before, mut twin) = (worlds.digest(), world(DOGS));
    twin.spawn(ANN).finish().unwrap();
    let faults = [
        (worlds.send(SharedEvent::new("Bitte")).map(drop), "\"Bite\""),
        (worlds.send(bite().details(&[("deep", 1.0.into())])).map(drop), "no detail \"deep\""),
        (worlds.spawn("dog", Id(7), |it| it).map(drop), "\"dogs\""),
        (worlds.spawn("dogs", ANN, |it| it).map(drop), "id 1 is in use"),
        (worlds.spawn("dogs", Id(7), |it| it.archetype("Pug")).map(drop), "Pug"),
        (worlds.insert("dogs", world(DOGS)), "already"),
        (worlds.insert("twins", twin), "id 1 is in use"),
        (worlds.bind("playr", ANN), "\"player\""),
        (worlds.set_neighbors(ANN, &[(Id(7), 1.0)]), "nobody has the id 7"),
        (Worlds::new().spawn_thing(ANN, &[]), "insert one first"),
    ];
    for (result, words) in faults {
        assert!(result.as_ref().is_err_and(|fault| fault.to_string().contains(words)), "{result:?} lacks {words}");
    }
    assert_eq!(worlds.digest(), before);
}

#[test]
fn what_a_choice_performs_is_felt_in_every_world_or_in_none() {
    for (armour, expected, refusals) in [(0.0, [0.5, 0.125, 0.75], 0), (1.0, [0.0; 3], 1)] {
        let mut worlds = farm();
        record(&mut worlds);
        set(&mut worlds, ANN, "Armour", armour);
        worlds.set_nearness(REX, ANN, 1.0).unwrap();
        worlds.set_nearness(BO, REX, 1.0).unwrap();
        let refused = worlds.step();
        assert_eq!((felt(&worlds), refused.len()), (expected, refusals));
        assert!(refused.iter().all(|it| (it.actor, it.target, &*it.reason) == (Some(REX), Some(ANN), "armoured")));
        assert_each_replays_alone(&mut worlds);
    }
}

#[test]
fn a_performed_event_that_lacks_a_detail_of_another_graph_is_reported() {
    let mut worlds = farm();
    worlds.get_mut("people").unwrap().reload(program(&PEOPLE.replace("Number(1)", "Number"))).unwrap();
    worlds.set_nearness(REX, ANN, 1.0).unwrap();
    let [fault] = &worlds.step()[..] else { panic!("not one fault") };
    assert!(fault.is_fault && fault.reason.contains("depth"));
    assert_eq!(felt(&worlds), [0.0, 0.0, 0.75]);
}

/// Characters 0 to 8, in three graphs by turns, and a dog.
fn town() -> Worlds {
    let shifted = GOSSIPS.replace(r#""Theft": "#, r#""Wave": Stimulus(), "Theft": "#);
    let mut worlds = empty(&[("a", GOSSIPS), ("b", &shifted), ("c", GOSSIPS), ("dogs", DOGS)]);
    (0..9).for_each(|id| _ = worlds.spawn(["a", "b", "c"][id % 3], Id(id as u64), |it| it).unwrap());
    worlds.spawn("dogs", Id(9), |it| it).unwrap();
    worlds
}

/// Each record's amount and age, and its event's id and teller.
fn crimes(worlds: &Worlds, id: u64) -> Vec<(f32, f64, u64, Option<Id>)> {
    let (world, who) = worlds.locate(Id(id)).unwrap();
    let records = world.memories(who, world.program().node("Crimes").unwrap()).unwrap();
    records.map(|it| (it.amount, it.age_seconds, it.event.unwrap().id, it.event.unwrap().teller)).collect()
}

fn gather(worlds: &mut Worlds) {
    for id in 0..9 {
        let others = Vec::from_iter((0..10).filter(|other| *other != id).map(|other| (Id(other), 1.0)));
        worlds.set_neighbors(Id(id), &others).unwrap();
    }
}

#[test]
fn a_rumour_passes_from_graph_to_graph_with_its_details_and_its_age() {
    let mut worlds = town();
    worlds.send(SharedEvent::new("Theft").actor(Id(99)).witnesses(&[Id(0)]).details(&[("worth", 8.0.into())])).unwrap();
    (0..3).for_each(|id| worlds.set_nearness(Id(id), Id(id + 1), 1.0).unwrap());
    worlds.step_by(10);
    let event = crimes(&worlds, 0)[0].2;
    for id in 1..4 {
        assert_eq!(crimes(&worlds, id), [(4.0, 10.0, event, Some(Id(id - 1)))]);
    }
    assert_eq!(crimes(&worlds, 4), []);
}

#[test]
fn each_hears_of_a_deed_once_however_many_graphs_saw_it() {
    for is_performed in [false, true] {
        let mut worlds = town();
        record(&mut worlds);
        if is_performed {
            (0..2).for_each(|id| worlds.set_nearness(Id(id), Id(8), 1.0).unwrap());
            set(&mut worlds, Id(8), "Urge", 1.0);
            worlds.step();
        } else {
            worlds.send(SharedEvent::new("Theft").actor(Id(8)).witnesses(&[Id(0), Id(1)])).unwrap();
        }
        gather(&mut worlds);
        worlds.step_by(30);
        let event = crimes(&worlds, 0)[0].2;
        for id in 0..8 {
            let [(amount, _, of, _)] = crimes(&worlds, id)[..] else { panic!("{id} has {:?}", crimes(&worlds, id)) };
            assert_eq!((amount, of), (if id < 2 { 1.0 } else { 0.5 }, event));
            let (world, who) = worlds.locate(Id(id)).unwrap();
            assert_eq!(world.pick(who, world.program().node("Talk").unwrap()).unwrap().subject, None);
        }
        assert_each_replays_alone(&mut worlds);
    }
}

#[test]
fn a_save_goes_on_with_the_same_bits_in_the_middle_of_a_rumour() {
    let mut worlds = town();
    worlds.send(SharedEvent::new("Theft").actor(Id(8)).witnesses(&[Id(0)])).unwrap();
    gather(&mut worlds);
    worlds.step();
    let save = Save::from_bytes(&worlds.save().to_bytes()).unwrap();
    let mut later = town();
    (0..10).for_each(|id| later.despawn(Id(id)).unwrap());
    assert!(later.restore(&save).unwrap().iter().all(|migration| migration.is_empty()));
    assert_ne!((0..8).filter(|id| !crimes(&later, *id).is_empty()).count(), 8);
    worlds.step_by(20);
    later.advance(std::time::Duration::from_secs(8));
    later.step_by(12);
    assert_eq!((later.digest(), crimes(&later, 7).len()), (worlds.digest(), 1));
}

#[test]
fn a_save_opens_beside_a_new_graph_and_is_refused_whole_without_one_of_its_own() {
    let mut old = empty(&[("people", PEOPLE)]);
    old.spawn("people", ANN, |it| it.standing("Dread", "@wolf", 0.125)).unwrap();
    old.spawn_thing(Id(9), &[]).unwrap();
    let mut patched = farm();
    patched.spawn_thing(Id(8), &[]).unwrap();
    patched.spawn_thing(Id(9), &["new"]).unwrap();
    patched.restore(&old.save()).unwrap();
    assert_eq!(dread(&patched), 0.125);
    for (_, world) in patched.iter() {
        assert_eq!([BO, Id(8)].map(|id| world.handle(id)), [None; 2]);
        assert_eq!(world.has_tag(world.handle(Id(9)).unwrap(), "new"), Ok(false));
    }

    let before = old.digest();
    assert!(old.restore(&farm().save()).unwrap_err().to_string().contains("dogs"));
    assert_eq!(old.digest(), before);
}

#[test]
fn a_save_is_a_list_of_snapshots_to_serde_and_damage_is_refused() {
    let save = farm().save();
    let list: Vec<(String, Snapshot)> = save.clone().into_iter().collect();
    assert_eq!(serde_json::from_str::<Save>(&serde_json::to_string(&list).unwrap()).unwrap(), save);
    let mut bytes = save.to_bytes();
    assert!((0..bytes.len()).all(|length| Save::from_bytes(&bytes[..length]).is_err()));
    assert!(Snapshot::from_bytes(bytes.clone()).unwrap_err().to_string().contains("several worlds"));
    bytes[60] ^= 1;
    assert!(Save::from_bytes(&bytes).unwrap_err().to_string().contains("damaged"));
}
