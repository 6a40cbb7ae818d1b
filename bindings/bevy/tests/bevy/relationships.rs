//! Names, tags, archetypes, triggers and the absent. Nothing decays, so values can be worked out by hand.

use crate::game::{Game, logged};
use bevy_affectgraph::{Affect, Archetype, Id, Mind, MindGraph, Named, Near, Picked, Refused, Tags, Thing, Triggered};
use bevy_asset::Handle;
use bevy_ecs::entity_disabling::Disabled;

const COURT: &str = include_str!("../../../c/tests/court.ron");

/// Two graphs with the same rules, so that each of their characters is a stand-in in the other's world.
fn courts() -> (Game, [Handle<MindGraph>; 2]) {
    let mut game = Game::new(&[("east.ron", COURT), ("west.ron", COURT)]);
    let graphs = ["east.ron", "west.ron"].map(|path| game.load(path));
    (game, graphs)
}

/// The tags that id 2 has after a tick, which are the same in each world.
fn tags(game: &mut Game) -> Vec<&'static str> {
    game.ticks(1);
    let mut lists = game.minds().worlds().map(|(_, world)| {
        let has = |tag: &&str| world.has_tag(world.handle(Id(2)).unwrap(), tag).unwrap();
        ["orc", "noble", "tall"].into_iter().filter(has).collect::<Vec<_>>()
    });
    let first = lists.next().unwrap();
    assert_eq!(lists.next().as_ref(), Some(&first));
    first
}

/// Who the player is after a tick, which is the same in each world.
fn player(game: &mut Game) -> Option<u64> {
    game.ticks(1);
    let bound: Vec<_> = game.minds().worlds().map(|(_, world)| world.bound("player").unwrap()).collect();
    assert!(bound.iter().all(|id| *id == bound[0]), "{bound:?}");
    bound[0].map(|id| id.0)
}

#[test]
fn tags_change_in_every_world_and_the_mind_stays() {
    let (mut game, [east, west]) = courts();
    let ann = game.character(&east, 1);
    let bo = game.spawn((Mind::new(west).id(Id(2)).archetype("Raider").tag("@tall"), Disabled));
    game.send(Affect::new("Insult").actor(bo).target(ann).intensity(0.5));
    assert_eq!(tags(&mut game), ["orc", "tall"]);
    assert_eq!(game.minds().feeling(ann, "Opinion", bo), Some(-0.25 - 0.25));
    assert_eq!(game.minds().state_toward(ann, "Stance", bo), Some("Foe"));

    game.entity(bo).insert(Tags::new().without("@orc").with("noble"));
    assert_eq!(tags(&mut game), ["noble", "tall"]);
    assert_eq!(game.minds().state_toward(ann, "Stance", bo), Some("Civil"));
    game.entity(bo).get_mut::<Tags>().unwrap().set("tall", false);
    assert_eq!(tags(&mut game), ["noble"]);
    game.entity(bo).remove::<Tags>();
    assert_eq!(tags(&mut game), ["orc", "tall"]);
    game.entity(bo).insert(Archetype(None));
    assert_eq!(tags(&mut game), ["tall"]);
    assert_eq!((game.minds().feeling(bo, "Liking", ann), game.minds().has_tag(bo, "tall")), (Some(-0.125), Some(true)));
}

#[test]
fn a_things_tags_change_and_last_for_its_final_event() {
    let graph = COURT.replace("weight: -0.5)", "weight: -0.5, only: \"tagged(actor, 'orc')\")");
    let mut game = Game::new(&[("east.ron", &graph), ("west.ron", COURT)]);
    let [east, west] = ["east.ron", "west.ron"].map(|path| game.load(path));
    let (ann, _) = (game.character(&east, 1), game.character(&west, 5));
    let idol = game.spawn((Thing::new().id(Id(2)).tag("tall"), Tags::new().with("noble")));
    assert_eq!(tags(&mut game), ["noble", "tall"]);
    game.entity(idol).insert(Tags::new().with("orc").without("tall"));
    assert_eq!(tags(&mut game), ["orc"]);
    assert_eq!(game.minds().has_tag(idol, "noble"), Some(false));
    let arrow = game.spawn((Thing::new().id(Id(3)), Tags::new().with("orc")));
    for thing in [idol, arrow] {
        game.send(Affect::new("Insult").actor(thing).target(ann));
        game.entity(thing).despawn();
    }
    game.ticks(1);
    assert!(game.minds().feelings(ann, "Liking").eq([(Id(2), -0.5), (Id(3), -0.5)]));
}

#[test]
fn an_archetype_changes_standings_and_tags_but_not_values() {
    let (mut game, [east, west]) = courts();
    let ann = game.spawn(Mind::new(east).id(Id(1)).tag("noble"));
    let bo = game.spawn(Mind::new(west.clone()).id(Id(2)).with("Anger", 0.25));
    let cy = game.spawn((Mind::new(west), Archetype::new("Raider")));
    game.send(Affect::new("Insult").actor(bo).target(ann));
    game.ticks(1);
    assert_eq!(game.minds().get(cy, "Anger"), Some(1.0));
    let felt = |game: &Game| (game.minds().feeling(bo, "Liking", ann).unwrap(), game.minds().get(bo, "Anger").unwrap());

    game.entity(bo).insert(Archetype::new("Raider"));
    assert_eq!((tags(&mut game), felt(&game)), (vec!["orc"], (-0.25 - 0.5, 0.25)));
    *game.entity(bo).get_mut::<Archetype>().unwrap() = Archetype::new("Raidder");
    assert_eq!((tags(&mut game), game.minds().archetype(bo)), (vec!["orc"], Some("Raider")));
    assert_eq!(logged("Raidder").len(), 1);
    game.entity(bo).remove::<Archetype>();
    assert_eq!((tags(&mut game), felt(&game), game.minds().archetype(bo)), (vec![], (-0.25, 0.25), None));
}

#[test]
fn a_patched_archetypes_tags_reach_its_stand_ins() {
    let (mut game, [east, west]) = courts();
    game.character(&east, 1);
    game.spawn(Mind::new(west.clone()).id(Id(2)).archetype("Raider"));
    assert_eq!(tags(&mut game), ["orc"]);
    game.provide(&west, &COURT.replace("[\"orc\"]", "[\"tall\"]"));
    assert_eq!(tags(&mut game), ["tall"]);
}

#[test]
fn a_name_follows_its_component_into_every_world() {
    let (mut game, [east, west]) = courts();
    let ann = game.character(&east, 1);
    let hero = game.spawn((Thing::new().id(Id(2)), Named::new("player")));
    game.send(Affect::new("Insult").actor(hero).target(ann));
    assert_eq!((player(&mut game), game.minds().get(ann, "Approval")), (Some(2), Some(-0.5)));
    let bo = game.character(&west, 3);
    assert_eq!(player(&mut game), Some(2));

    game.entity(bo).insert(Named::new("player"));
    assert_eq!((player(&mut game), game.minds().get(ann, "Approval")), (Some(3), Some(0.0)));
    game.entity(bo).despawn();
    assert_eq!(player(&mut game), Some(2));
    game.entity(hero).remove::<Named>();
    assert_eq!(player(&mut game), None);
    game.entity(hero).insert(Named::new("player"));
    assert_eq!(player(&mut game), Some(2));
    game.entity(hero).despawn();
    assert_eq!((player(&mut game), game.minds().get(ann, "Approval")), (Some(2), Some(-0.5)));
    game.minds_mut().bind("player", Id(9));
    assert_eq!(player(&mut game), Some(9));
}

#[test]
fn an_unbound_name_is_logged_once_and_a_late_graph_finds_its_names_bound() {
    let mut game = Game::new(&[]);
    let graph = game.reserve();
    game.spawn((Mind::new(graph.clone()), Named::new("duchess")));
    game.minds_mut().bind("founder", Id(9));
    game.ticks(2);
    game.provide(
        &graph,
        &COURT.replace("[\"player\", \"king\"]", "[\"player\", \"duchess\", \"founder\", \"bishop\"]"),
    );
    game.ticks(5);
    assert_eq!(["duchess", "founder", "Named::new(\"bishop\")"].map(|words| logged(words).len()), [0, 0, 1]);
}

#[test]
fn a_save_keeps_what_no_component_speaks_of() {
    let (mut game, [east, west]) = courts();
    game.character(&east, 1);
    let changes = (Tags::new().with("noble").with("tall"), Archetype::new("Raider"), Named::new("player"));
    game.spawn((Mind::new(west.clone()).id(Id(2)), changes));
    game.ticks(1);
    let saves = [&east, &west].map(|graph| game.world(graph).snapshot());

    let (mut game, graphs) = courts();
    let bo = game.spawn((Mind::new(graphs[1].clone()).id(Id(2)), Tags::new().without("tall")));
    let restore =
        |game: &mut Game| graphs.iter().zip(&saves).for_each(|(it, save)| game.minds_mut().restore(it, save.clone()));
    restore(&mut game);
    assert_eq!((tags(&mut game), player(&mut game)), (vec!["orc", "noble"], Some(2)));
    assert_eq!(game.minds().archetype(bo), Some("Raider"));

    let heir = game.spawn((Thing::new().id(Id(3)), Named::new("player")));
    game.ticks(1);
    restore(&mut game);
    assert_eq!(player(&mut game), Some(3));
    game.entity(heir).despawn();
    restore(&mut game);
    assert_eq!(player(&mut game), Some(2));
}

#[test]
fn a_feeling_is_written_at_once_or_when_both_are_there() {
    let (mut game, [east, _]) = courts();
    let late = game.reserve();
    let ann = game.spawn(Mind::new(east).id(Id(1)).archetype("Raider"));
    let (bo, rock) = (game.spawn(Mind::new(late.clone()).tag("noble")), game.spawn(()));
    game.minds_mut().set_feeling(ann, "Liking", bo, 0.25);
    game.minds_mut().set_feeling(bo, "Liking", Id(9), -0.25);
    game.minds_mut().set_feeling(ann, "Fondness", rock, 1.0);
    game.ticks(3);
    game.provide(&late, COURT);
    game.ticks(1);
    assert_eq!(game.minds().feeling(ann, "Liking", bo), Some(0.25));
    assert_eq!(game.minds().feeling_toward(bo, "Liking", Id(9)), Some(-0.25));
    assert_eq!(logged("Fondness").len(), 1);
    game.minds_mut().set_feeling(bo, "Liking", Id(9), -0.5);
    assert_eq!(game.minds().state_toward(bo, "Stance", Id(9)), Some("Foe"));
}

#[test]
fn an_event_names_anyone_by_id() {
    let (mut game, [east, west]) = courts();
    let (ann, bo) = (game.character(&east, 1), game.character(&west, 2));
    game.send(Affect::new("Insult").actor_id(Id(9)).target_id(Id(1)));
    game.send(Affect::new("Insult").actor(bo).target_id(Id(9)));
    game.send(Affect::new("Slander").actor(bo).target(ann).subject_id("about", Id(9)));
    game.ticks(1);
    assert_eq!([ann, bo].map(|who| game.minds().feeling_toward(who, "Liking", Id(9))), [Some(-0.625), Some(-0.25)]);
}

#[test]
fn a_condition_that_reads_a_detail_decides_for_every_world() {
    let (mut game, [east, west]) = courts();
    let (ann, bo) = (game.character(&east, 1), game.character(&west, 2));
    for gold in [9.0, 10.0] {
        game.send(Affect::new("Bribe").actor_id(Id(1)).target(bo).number("gold", gold));
    }
    game.ticks(1);
    let [Refused { actor, reason, .. }] = &game.take()[..] else { panic!("not one refusal") };
    assert_eq!((*actor, &**reason, game.minds().feeling(bo, "Liking", ann)), (Some(ann), "too little", Some(0.25)));
}

#[test]
fn a_trigger_arrives_as_a_message() {
    let (mut game, [east, _]) = courts();
    let bo = game.character(&east, 2);
    let ann = game.spawn((Mind::new(east), Near(vec![(bo, 1.0)])));
    game.send(Affect::new("Insult").actor(bo).target(ann).intensity(1.5));
    game.ticks(1);
    let [Triggered { entity, stimulus, subject, subject_id, .. }] = &game.take()[..] else { panic!("not one") };
    assert_eq!((*entity, &**stimulus, *subject, *subject_id), (ann, "Snap", Some(bo), Some(Id(2))));
    game.ticks(1);
    assert_eq!((game.take::<Triggered>(), game.minds().get(ann, "Anger")), (vec![], Some(0.5)));
}

#[test]
fn what_is_performed_toward_the_absent_reaches_other_graphs_with_its_details() {
    let mourner = r#"Graph(format: 1, named: ["player"], nodes: {
        "Love": Sentiment(decay: Never),
        "Grief": Emotion(decay: Never),
        "Lament": Stimulus(details: {"blame": Subject, "loudness": Number(1), "secret": Number(0)}),
        "Plan": Choice(options: {"Mourn": (
            score: "Love", among: Remembered("Love"), perform: "Lament", witnessed: true,
            with: {"blame": "player", "loudness": "Love - Grief", "secret": "1"},
        )}),
    }, edges: [Push(from: "Lament", to: "Grief", weight: 0.125, on: Actor)])"#;
    let listener = r#"Graph(format: 1, nodes: {
        "Lament": Stimulus(details: {"loudness": Number(1), "blame": Subject}),
        "Heard": Formula(is: "event.loudness"),
        "Pity": Sentiment(decay: Never),
        "Blame": Sentiment(decay: Never),
    }, edges: [
        Push(from: "Lament", to: "Pity", weight: 0.75, on: Witness, about: "target"),
        Push(from: "Heard", to: "Blame", weight: 0.5, about: "blame"),
    ])"#;
    let mut game = Game::new(&[("mourner.ron", mourner), ("listener.ron", listener)]);
    let [mourners, listeners] = ["mourner.ron", "listener.ron"].map(|path| game.load(path));
    let ann = game.character(&mourners, 1);
    let bo = game.spawn((Mind::new(listeners), Near(vec![(ann, 1.0)])));
    game.minds_mut().bind("player", Id(8));
    game.minds_mut().set_feeling(ann, "Love", Id(9), 0.5);
    game.until(|game| game.take::<Picked>().iter().any(|it| (it.subject, it.subject_id) == (None, Some(Id(9)))));
    game.ticks(20);
    assert_eq!(game.minds().get(ann, "Grief"), Some(0.125));
    assert!(game.minds().feelings(bo, "Pity").eq([(Id(9), 0.75)]));
    // The loudness is from before the mourner felt her own lament.
    assert!(game.minds().feelings(bo, "Blame").eq([(Id(8), 0.5 * 0.5)]));
}

#[test]
fn a_character_imported_over_its_stand_in_is_taken_over_by_a_mind() {
    for ticks_between in [0, 3] {
        let (mut game, [east, west]) = courts();
        let bo = game.spawn(Mind::new(east.clone()).id(Id(2)).with("Anger", 0.75));
        let ann = game.spawn((Mind::new(east.clone()).standing("Liking", Id(2), 0.5), Near(vec![(bo, 0.5)])));
        game.ticks(1);
        let (world, who) = game.minds().locate(bo).unwrap();
        let away = world.export(&[who]).unwrap();
        game.entity(bo).remove::<Mind>().insert(Thing::new().id(Id(2)));
        game.ticks(1);
        assert_eq!(game.minds().get(bo, "Anger"), None);

        game.minds_mut().world_mut(&east).unwrap().import(&away).unwrap();
        // A new world has every entity looked at again.
        game.character(&west, 3);
        game.ticks(ticks_between);
        game.entity(bo).insert(Mind::new(east).id(Id(2)));
        game.ticks(1);
        assert_eq!((game.minds().get(bo, "Anger"), game.minds().get(ann, "Liking")), (Some(0.75), Some(0.25)));
    }
}
