//! Records' events, gossip, lines, reasons and skips.

use crate::game::{GUARD, Game, logged};
use bevy_affectgraph::{
    Affect, Detail, Id, LabelChanged, LineValue, Mind, MindGraph, Near, Picked, ReasonKind, Subject, Thing,
};
use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use std::time::Duration;

const VILLAGE: &str = include_str!("../../../c/tests/village.ron");
const ROGUE: Id = Id(9);

fn villages() -> (Game, [Handle<MindGraph>; 2]) {
    let mut game = Game::new(&[("north.ron", VILLAGE), ("south.ron", VILLAGE)]);
    let graphs = ["north.ron", "south.ron"].map(|path| game.load(path));
    (game, graphs)
}

/// It gives each witness a record of 2 and an Alarm of 0.5.
fn theft(witnesses: &[Entity]) -> Affect {
    let theft = Affect::new("Theft").actor_id(ROGUE).intensity(2.0).note(77).witnesses(witnesses.iter().copied());
    theft.number("worth", 30.0).subject_id("fence", Id(8))
}

/// What a new witness says of a theft.
fn outcry(game: &mut Game, graph: &Handle<MindGraph>) -> String {
    let witness = game.spawn(Mind::new(graph.clone()));
    game.send(theft(&[witness]));
    game.ticks(1);
    game.take::<LabelChanged>().pop().unwrap().line.unwrap().text
}

#[test]
fn a_label_says_what_tipped_it() {
    let (mut game, [north, _]) = villages();
    let (ann, stall) = (game.character(&north, 1), game.spawn(Thing::new()));
    game.send(theft(&[ann]).target(stall));
    game.ticks(1);
    let change = game.take::<LabelChanged>().pop().unwrap();
    let (event, line) = (change.event.unwrap(), change.line.unwrap());
    assert_eq!((event.stimulus.as_deref(), event.intensity, event.note), (Some("Theft"), 2.0, 77));
    assert_eq!([event.actor, event.target, event.teller], [Some(ROGUE.into()), Some(stall.into()), None]);
    assert_eq!(
        event.details,
        [("worth".into(), Detail::Number(30.0)), ("fence".into(), Detail::Subject(Id(8).into()))]
    );
    assert_eq!(game.minds().memories(ann, "Crimes").unwrap()[0].event, Some(event));
    assert_eq!((&*line.key, &*line.text), ("Face/Shocked/2", "#9 took 30 coins!"));
    let actor = ("record.actor".into(), LineValue::Subject(ROGUE.into()));
    assert_eq!(line.values, [actor, ("record.worth".into(), LineValue::Number(30.0))]);
}

#[test]
fn lines_follow_names_in_every_graph_and_past_a_despawn() {
    let (mut game, [north, south]) = villages();
    game.minds_mut().set_name(ROGUE, "Someone");
    assert_eq!(outcry(&mut game, &north), "Someone took 30 coins!");
    assert_eq!(outcry(&mut game, &south), "Someone took 30 coins!");

    let rogue = game.character(&north, ROGUE.0);
    game.ticks(1);
    game.entity(rogue).insert(Name::new("A stranger"));
    assert_eq!(outcry(&mut game, &south), "A stranger took 30 coins!");
    game.entity(rogue).get_mut::<Name>().unwrap().set("Zoë");
    assert_eq!(outcry(&mut game, &north), "Zoë took 30 coins!");
    game.minds_mut().set_name(ROGUE, "Nobody");
    assert_eq!(outcry(&mut game, &north), "Zoë took 30 coins!");
    game.entity(rogue).despawn();
    game.ticks(2);
    assert_eq!(outcry(&mut game, &south), "Zoë took 30 coins!");

    let magpie = game.spawn((Thing::new().id(ROGUE), Name::new("A magpie")));
    game.entity(magpie).despawn();
    assert_eq!(outcry(&mut game, &south), "A magpie took 30 coins!");
}

#[test]
fn gossip_reaches_every_graph_that_has_its_stimulus_and_is_not_wasted_on_others() {
    let (mut game, [north, south]) = villages();
    let dogs = game.reserve();
    game.provide(&dogs, GUARD);
    let [ann, cy] = [(&north, 1), (&dogs, 3)].map(|(graph, id)| game.character(graph, id));
    let bo = game.spawn((Mind::new(south).id(Id(2)), Name::new("Bo")));
    game.minds_mut().set_name(ROGUE, "the rogue");
    game.entity(ann).insert(Near(vec![(cy, 1.0)]));
    game.send(theft(&[ann]));
    for _ in 0..40 {
        game.ticks(1);
        assert_eq!(game.take::<Picked>(), []);
    }

    game.entity(ann).insert(Near(vec![(cy, 1.0), (bo, 1.0)]));
    game.until(|game| game.minds().state(ann, "Talk") == Some("Tell"));
    let pick = game.take::<Picked>().pop().unwrap();
    assert_eq!(game.minds().pick_record(ann, "Talk"), pick.record);
    let (told, line) = (pick.record.unwrap(), pick.line.unwrap());
    assert_eq!((pick.subject, told.amount, told.subject), (Some(bo), 2.0, Some(Subject::Id(ROGUE))));
    assert_eq!(line.text, "Bo, a Theft by the rogue.");
    assert_eq!(line.values[1], ("record.stimulus".into(), LineValue::Stimulus("Theft".into())));
    let heard = game.minds().memories(bo, "Crimes").unwrap().pop().unwrap();
    assert_eq!((heard.amount, heard.age_seconds), (2.0 * 0.5, told.age_seconds));
    let event = heard.event.unwrap();
    assert_eq!((event.id, event.teller), (told.event.unwrap().id, Some(ann.into())));
}

#[test]
fn reasons_add_up() {
    let (mut game, [north, _]) = villages();
    let ann = game.spawn(Mind::new(north).standing("Opinion", "outlaw", -30.0));
    let rogue = game.spawn(Thing::new().id(ROGUE).tag("outlaw"));
    game.minds_mut().set_feeling(ann, "Opinion", Id(4), 5.0);
    game.send(theft(&[ann]));
    game.ticks(1);
    let minds = game.minds();
    let whole = minds.reasons_toward(ann, "Opinion", rogue).unwrap();
    let record = minds.memories(ann, "Crimes").unwrap().pop().unwrap();
    assert_eq!((whole.value, whole.reasons[0].toward), (-100.0, Some(rogue.into())));
    let parts = [
        (2.0 * -40.0, "Crimes", ReasonKind::Record(record)),
        (-30.0, "Opinion", ReasonKind::Standing(Some("outlaw".into()))),
        (10.0, "Opinion", ReasonKind::Limit),
    ];
    assert_eq!(Vec::from_iter(whole.reasons.iter().map(|it| (it.amount, &*it.node, it.kind.clone()))), parts);
    assert_eq!(minds.reasons_toward(ann, "Opinion", Id(4)).unwrap().reasons[0].kind, ReasonKind::Learned);
    assert_eq!(minds.reasons(ann, "Alarm").unwrap().reasons[0].kind, ReasonKind::Node);
    assert_eq!(minds.reasons(ann, "Unease").unwrap().reasons[0].kind, ReasonKind::Base);
}

#[test]
fn a_skip_ages_every_world_after_the_ticks_events() {
    let (mut game, [north, south]) = villages();
    let folk = [(&north, 1), (&south, 2)].map(|(graph, id)| game.character(graph, id));
    game.entity(folk[1]).insert(Name::new("Bo"));
    game.send(theft(&folk));
    game.minds_mut().skip(Duration::from_secs(150));
    game.minds_mut().skip(Duration::from_millis(49_950));
    game.ticks(1);
    for (who, graph) in folk.into_iter().zip([&north, &south]) {
        // With the tick itself, that is 200 seconds, and two half-lives.
        assert_eq!(game.world(graph).ticks(), 200 * 20);
        assert!((game.minds().get(who, "Alarm").unwrap() - 0.125).abs() < 1e-4);
        assert!((game.minds().memories(who, "Crimes").unwrap()[0].seconds_left - 400.0).abs() < 1e-6);
    }
    let said = Vec::from_iter(game.take::<LabelChanged>().into_iter().map(|change| change.line.unwrap().text));
    assert_eq!(said, ["#9 took 30 coins!", "#1 breathes out.", "#9 took 30 coins!", "Bo breathes out."]);

    game.minds_mut().skip(Duration::MAX);
    game.ticks(2);
    assert_eq!(game.world(&north).ticks(), 4002);
    assert!(logged("north.ron").iter().any(|line| line.contains("skip")));
}

#[test]
fn a_skip_waits_for_the_graph_of_a_save() {
    let (mut before, [north, _]) = villages();
    let ann = before.character(&north, 1);
    before.send(theft(&[ann]));
    before.ticks(1);

    let mut game = Game::new(&[]);
    let graph = game.reserve();
    let ann = game.character(&graph, 1);
    game.minds_mut().restore(&graph, before.world(&north).snapshot());
    game.minds_mut().skip(Duration::from_secs(100));
    game.ticks(3);
    game.provide(&graph, VILLAGE);
    game.ticks(1);
    assert_eq!(game.world(&graph).ticks(), 1 + 100 * 20 + 1);
    assert!((game.minds().memories(ann, "Crimes").unwrap()[0].age_seconds - 100.1).abs() < 1e-6);
}
