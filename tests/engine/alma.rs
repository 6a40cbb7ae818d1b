//! The figures of the REVE paper on ALMA, read from the running `graphs/alma/mind.ron`.

use crate::assert_near;
use affectgraph::{Event, Handle, Id, Notice, Program, Tick, World};

const MOODS: [&str; 8] = ["Exuberant", "Dependent", "Relaxed", "Docile", "Bored", "Disdainful", "Anxious", "Hostile"];
const AXES: [(&str, &str); 3] =
    [("Pleasure", "Mean pleasure"), ("Arousal", "Mean arousal"), ("Dominance", "Mean dominance")];

/// How an emotion is stirred: an action, whether it is done to oneself or only seen, and the fondness for the other.
#[derive(Clone, Copy)]
enum Cause {
    Gets(&'static str, f32),
    Sees(&'static str, f32),
}
use Cause::{Gets, Sees};

/// The paper's Table 1, by the columns of `MOODS`. Then a cause of the emotion and its intensity, from the model's page.
const TABLE_1: [(&str, [u8; 8], Cause, u8); 24] = [
    ("Happy for", [3, 2, 2, 2, 1, 1, 1, 1], Sees("Compliment", 1.0), 1),
    ("Gloating", [2, 2, 2, 3, 1, 1, 1, 1], Gets("Cry", -1.0), 2),
    ("Joy", [3, 2, 2, 2, 1, 1, 1, 1], Gets("Kiss", 1.0), 3),
    ("Pride", [3, 2, 2, 2, 1, 1, 1, 1], Gets("Compliment", 1.0), 1),
    ("Admiration", [2, 3, 2, 2, 1, 1, 1, 1], Gets("Present", 1.0), 2),
    ("Liking", [2, 3, 2, 2, 1, 1, 1, 1], Gets("Wave", 0.0), 1),
    ("Love", [3, 2, 2, 2, 1, 1, 1, 1], Gets("Hug", 1.0), 2),
    ("Hope", [2, 3, 2, 2, 1, 1, 1, 1], Gets("Wave", 1.0), 1),
    ("Satisfaction", [2, 2, 3, 2, 1, 1, 1, 1], Gets("Accept", 0.0), 1),
    ("Relief", [2, 2, 3, 2, 1, 1, 1, 1], Gets("Avoid", -1.0), 2),
    ("Gratification", [3, 2, 2, 2, 1, 1, 1, 1], Gets("Kiss", 1.0), 2),
    ("Gratitude", [2, 3, 2, 2, 1, 1, 1, 1], Gets("Present", 1.0), 3),
    ("Resentment", [1, 1, 1, 1, 3, 2, 2, 2], Gets("Laugh", -1.0), 2),
    ("Pity", [1, 1, 1, 1, 3, 2, 2, 2], Sees("Curse", 1.0), 2),
    ("Distress", [1, 1, 1, 1, 3, 2, 2, 2], Gets("Avoid", 1.0), 3),
    ("Shame", [1, 1, 1, 1, 2, 2, 3, 2], Gets("Laugh", 0.0), 1),
    ("Reproach", [1, 1, 1, 1, 2, 3, 2, 2], Gets("Compliment", -1.0), 2),
    ("Disliking", [1, 1, 1, 1, 2, 2, 2, 3], Gets("Wave", -1.0), 2),
    ("Hate", [1, 1, 1, 1, 2, 2, 2, 3], Gets("Hit", -1.0), 3),
    ("Fear", [1, 1, 1, 1, 2, 2, 3, 2], Gets("Hug", 0.0), 2),
    ("Fears confirmed", [1, 1, 1, 1, 3, 2, 2, 2], Gets("Avoid", 1.0), 2),
    ("Disappointment", [1, 1, 1, 1, 2, 2, 3, 2], Gets("Ignore", 1.0), 3),
    ("Remorse", [1, 1, 1, 1, 2, 2, 3, 2], Gets("Cry", 1.0), 2),
    ("Anger", [1, 1, 1, 1, 2, 2, 2, 3], Gets("Curse", 0.0), 2),
];

fn program() -> Program {
    Program::load("graphs/alma/mind.ron").unwrap()
}

fn world(program: &Program) -> World {
    World::new(program.clone(), Tick::per_second(10)).unwrap()
}

fn get(world: &World, who: Handle, node: &str) -> f32 {
    world.get(who, world.program().node(node).unwrap()).unwrap()
}

fn mood(world: &World, who: Handle) -> &str {
    world.state(who, world.program().node("Mood").unwrap()).unwrap()
}

fn feel(world: &mut World, who: Handle, emotion: &str, intensity: f32) {
    let detail = world.program().detail(&emotion.to_lowercase().replace(' ', "_")).unwrap();
    let event = Event::new(world.program().stimulus("Feel").unwrap()).target(who);
    world.send(event.details(&[(detail, intensity.into())])).unwrap();
}

#[test]
fn all_192_cells_of_table_1_scale_what_is_felt() {
    let program = program();
    for (emotion, factors, cause, intensity) in TABLE_1 {
        for (default, factor) in MOODS.into_iter().zip(factors) {
            let (mut world, Gets(action, fondness) | Sees(action, fondness)) = (world(&program), cause);
            let [other, third] = [1, 2].map(|id| world.spawn(Id(id)).finish().unwrap());
            let who = world.spawn(Id(3)).archetype(default).standing("Fondness", Id(1), fondness).finish().unwrap();
            assert_eq!(mood(&world, who), default);
            let (event, witnesses) = (Event::new(program.stimulus(action).unwrap()), [who]);
            let event = match cause {
                Gets(..) => event.actor(other).target(who),
                Sees(..) => event.actor(third).target(other).witnesses(&witnesses),
            };
            world.send(event).unwrap();
            assert_eq!(get(&world, who, emotion), f32::from(intensity * factor), "{emotion} when {default}");
        }
    }
}

#[test]
fn love_2_and_joy_1_make_tony_exuberant() {
    let mut world = world(&program());
    // Not his own personality, so that the mood can only come from the emotions.
    let tony = world.spawn(Id(1)).archetype("Bored").finish().unwrap();
    feel(&mut world, tony, "Love", 2.0);
    feel(&mut world, tony, "Joy", 1.0);
    for ((_, mean), expected) in AXES.into_iter().zip([0.333, 0.133, 0.167]) {
        assert!((get(&world, tony, mean) - expected).abs() < 0.0005, "{mean} is {}", get(&world, tony, mean));
    }
    assert_eq!(mood(&world, tony), "Exuberant");
}

/// The mean's formulas repeat the points, which must not drift from the part's.
#[test]
fn one_emotion_alone_puts_the_mood_at_its_point() {
    let (mut world, part) = (world(&program()), Program::load("graphs/parts/occ_emotions.ron").unwrap());
    for (id, (emotion, ..)) in (1..).zip(TABLE_1) {
        let who = world.spawn(Id(id)).finish().unwrap();
        feel(&mut world, who, emotion, 2.0);
        for (axis, mean) in AXES {
            let weight = part.graph().edges_from(emotion).iter().find(|link| link.to == axis).unwrap().edge.weight;
            assert_near(get(&world, who, mean), weight as f32);
        }
    }
}

#[test]
fn every_talk_ends_and_keeps_to_the_papers_repeat_limits() {
    let program = program();
    let (mut world, action) = (world(&program), program.node("Action").unwrap());
    // By id: each pair of personalities with each pair of stances, near each other alone.
    let mut cast: Vec<(String, Vec<&str>)> = Vec::new();
    for (his, hers) in MOODS.into_iter().flat_map(|his| MOODS.map(|hers| (his, hers))) {
        for (for_her, for_him) in [(1.0, 1.0), (1.0, 0.0), (1.0, -1.0), (0.0, 0.0), (0.0, 1.0), (0.0, -1.0)] {
            let [he, she] = [(his, for_her), (hers, for_him)].map(|(archetype, fondness)| {
                let id = cast.len() as u64;
                cast.push((format!("{archetype} of {his} {for_her} and {hers} {for_him}"), Vec::new()));
                world.spawn(Id(id)).archetype(archetype).standing("Fondness", Id(id ^ 1), fondness).finish().unwrap()
            });
            world.set_nearness(he, she, 1.0).unwrap();
            world.set_nearness(she, he, 1.0).unwrap();
        }
    }
    for _ in 0..800 {
        world.step();
        for notice in world.drain_outbox() {
            let Notice::Pick(pick) = notice else { continue };
            let (case, deeds) = &mut cast[pick.who.id().0 as usize];
            assert!(pick.tick < 700, "{case} still talks: {deeds:?}");
            if pick.choice == action && pick.subject.is_some() {
                deeds.push(&program.states(action).unwrap()[pick.state]);
            }
        }
    }
    for (deed, limit) in [("Hug", 2), ("Kiss", 3), ("Decline", 2), ("Curse", 2), ("Hit", 3)] {
        let rows = cast.iter().flat_map(|(_, deeds)| deeds.chunk_by(|a, b| a == b)).filter(|row| row[0] == deed);
        assert_eq!(rows.map(<[_]>::len).max(), Some(limit), "{deed}");
    }
}
