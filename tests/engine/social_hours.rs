//! What ALMA, Dynemotion, EEP and OCC settle into over an hour.

use crate::hours::{Hour, hours};
use affectgraph::lab::{Incident, Playback, Scenario};
use std::collections::{BTreeMap, BTreeSet};

/// One pick of `Action` toward someone. The parties are positions in the cast.
struct Deed<'a> {
    step: u64,
    name: &'a str,
    actor: usize,
    target: usize,
}

fn deeds(hour: &Hour) -> impl Iterator<Item = Deed<'_>> {
    let program = hour.scene.program();
    let action = program.node("Action").unwrap();
    hour.happenings.iter().filter_map(move |happening| match happening.incident {
        Incident::Picked { who, choice, state, subject: Some(target) } if choice == action => {
            Some(Deed { step: happening.step, name: &program.states(action).unwrap()[state], actor: who, target })
        }
        _ => None,
    })
}

fn share_at_limits(hour: &Hour, node: &str) -> f64 {
    hour.share("", node, |value| value.abs() > 0.98)
}

#[test]
fn almas_characters_give_up_searching_speak_first_and_stay_couples() {
    for hour in hours("alma", 0..3, |_| {}) {
        let (scene, cast) = (&hour.scene, Vec::from_iter(hour.scene.scenario().cast.iter()));
        assert!(hour.share_in("", "Action", "Search") > 0.0);
        for (name, _) in &cast {
            assert!(hour.share_in(name, "Goal", "Find") < 0.2, "{name}");
        }

        let (mut last_heard, mut first_speakers, mut couples) = (BTreeMap::new(), BTreeSet::new(), Vec::new());
        for Deed { step, name, actor, target } in deeds(&hour) {
            let is_reply = last_heard.get(&(actor, target)).is_some_and(|heard| step - heard < scene.step_at(15.0));
            if name == "Wave" && !is_reply && step > scene.last_step() / 2 {
                first_speakers.insert(cast[actor].1.archetype.as_deref());
            }
            if name == "Pair up" {
                couples.extend([(actor, target), (target, actor)]);
            }
            last_heard.insert((target, actor), step);
        }
        assert_eq!(first_speakers.len(), 8, "{first_speakers:?}");

        let paired = BTreeSet::from_iter(couples.iter().map(|(one, _)| one));
        assert!(!couples.is_empty() && paired.len() == couples.len(), "someone paired up twice: {couples:?}");
        let mut playback = Playback::new(scene).unwrap();
        playback.run_to(scene.last_step());
        let (people, partner) = (Vec::from_iter(playback.cast()), scene.program().node("Partner").unwrap());
        for (one, other) in couples {
            assert_eq!(playback.world().feeling(people[one].2, partner, people[other].2), Ok(1.0));
        }
    }
}

#[test]
fn dynemotions_villagers_keep_busy_hold_goals_and_gossip() {
    for hour in hours("dynemotion", 0..2, |_| {}) {
        assert!(hour.share_in("", "Action", "Nothing") < 0.5);
        assert!(hour.share_in("", "Goal", "Nothing") < 0.75);
        let late = deeds(&hour).filter(|deed| deed.step > hour.scene.last_step() / 2);
        let done = BTreeSet::from_iter(late.map(|deed| deed.name));
        assert!(["Chat", "Rumour", "Help", "Seek", "Eat"].iter().all(|deed| done.contains(deed)), "{done:?}");
        assert!(share_at_limits(&hour, "Opinion") < 0.25);
        assert!(share_at_limits(&hour, "Outlook") < 0.05 && share_at_limits(&hour, "Affect") < 0.05);
    }
}

#[test]
fn dynemotions_villagers_keep_busy_with_no_events_and_no_food() {
    let strip = |scenario: &mut Scenario| {
        scenario.background.events.clear();
        scenario.background.rooms.as_mut().unwrap().things.clear();
    };
    for hour in hours("dynemotion", 0..1, strip) {
        assert!(hour.share_in("", "Action", "Nothing") < 0.5);
        assert!(hour.share_in("", "Action", "Forage") < 0.2, "they never give up");
    }
}

#[test]
fn the_moods_of_eep_and_occ_move_and_stay_clear_of_their_limits() {
    for (model, label) in [("eep", "Mood tag"), ("occ", "Octant")] {
        for hour in hours(model, 0..2, |_| {}) {
            for axis in ["Pleasure", "Arousal", "Dominance"] {
                assert!(share_at_limits(&hour, axis) < 0.05, "{model}'s {axis}");
            }
            let states = BTreeSet::from_iter(hour.values("", label).into_iter().map(|state| state as usize));
            assert!(states.len() > 1, "{model}'s {label} never changes");
        }
    }
}
