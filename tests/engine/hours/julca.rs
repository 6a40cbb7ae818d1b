//! Under as many good events as bad ones, no mood of Julca's takes over.

use super::hours;
use affectgraph::lab::{RandomNumber, Scenario};

#[test]
fn balanced_events_leave_room_for_every_mood() {
    let [mild, great] = [0.4, 1.0].map(|intensity| {
        move |it: &mut Scenario| {
            it.background.events.iter_mut().for_each(|event| event.intensity = RandomNumber::exactly(intensity))
        }
    });
    for hour in hours("julca", 0..2, |_| {}).chain(hours("julca", 2..3, mild)).chain(hours("julca", 3..4, great)) {
        for state in ["Negative", "Neutral", "Positive"] {
            let share = hour.share_in("", "Mood", state);
            assert!((0.1..0.75).contains(&share), "{state} has {share} on seed {}", hour.scene.scenario().seed);
        }
        assert!(hour.share("", "Anger", |anger| anger == 1.0) < 0.05);
    }
}
