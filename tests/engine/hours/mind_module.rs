//! The Mind Module's moods stay off their limits, and keep moving.

use super::{Hour, hours};
use affectgraph::lab::Scenario;

#[track_caller]
fn assert_unpinned(hour: &Hour) {
    for mood in ["Inner mood", "Outer mood"] {
        let share = hour.share("", mood, |value| value.abs() > 45.0);
        assert!(share < 0.05, "{mood} is within 5 of a limit for {share} of the time");
    }
}

fn mean(values: Vec<f32>) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}

#[test]
fn mixed_events_leave_moods_off_their_limits_and_true_to_character() {
    for hour in hours("mind_module", 0..3, |_| {}) {
        assert_unpinned(&hour);
        assert!(mean(hour.values("Sunny", "Inner mood")) > mean(hour.values("Melancholic", "Inner mood")) + 10.0);
        assert!(hour.share_in("", "Mood", "Neutral") < 0.75);
    }
    let busier = |it: &mut Scenario| it.background.events.iter_mut().for_each(|event| event.every /= 5.0);
    hours("mind_module", 3..4, busier).for_each(|hour| assert_unpinned(&hour));
}

#[test]
fn friends_give_a_good_mood_and_not_an_ecstatic_one() {
    let befriend = |it: &mut Scenario| {
        it.background.events.clear();
        it.background.rooms.iter_mut().for_each(|rooms| rooms.size = 5);
        for (_, member) in it.cast.iter_mut() {
            member.profile.tags.push("friend".into());
            member.profile.sentiments.insert("Fondness", [("@friend", 0.3)].into_iter().collect());
        }
    };
    for hour in hours("mind_module", 0..2, befriend) {
        assert_unpinned(&hour);
        assert_eq!(hour.share("", "Inner mood", |mood| mood > 0.0), 1.0);
        // The Sunny, whose Joy is about twice as strong, are the only ones who may stay in the top cell.
        assert!(hour.share_in("", "Mood", "Ecstatic") < 0.25);
    }
}
