//! Over an hour, Ushida's three creatures show the characters that the paper's Table 4 reports.

use crate::hours::{Hour, hours};

fn shares(hour: &Hour, node: &str, state: &str) -> [f64; 3] {
    ["Blue", "Yellow", "Pink"].map(|whom| hour.share_in(whom, node, state))
}

#[test]
fn blue_is_timid_and_sociable_and_pink_is_irritable() {
    for hour in hours("ushida", 0..2, |_| ()) {
        let [blue, yellow, pink] = shares(&hour, "Face", "Afraid");
        assert!(blue > 2.0 * pink && blue > yellow, "afraid: {blue}, {yellow}, {pink}");
        let [blue, yellow, pink] = shares(&hour, "Face", "Angry");
        assert!(pink > 2.0 * blue && pink > yellow, "angry: {blue}, {yellow}, {pink}");
        let [blue, _, pink] = shares(&hour, "Plan", "Beg");
        assert!(blue > pink, "begging: {blue}, {pink}");
        assert!(hour.share_in("", "Plan", "Wander") < 0.75 && hour.share("", "Starving", |it| it == 1.0) < 0.5);
    }
}

#[test]
fn blue_is_afraid_more_than_pink_when_they_only_have_each_other_to_fear() {
    for hour in hours("ushida", 2..3, |scenario| scenario.background.events.clear()) {
        let [blue, _, pink] = shares(&hour, "Face", "Afraid");
        assert!(blue > 2.0 * pink, "{blue}, {pink}");
    }
}
