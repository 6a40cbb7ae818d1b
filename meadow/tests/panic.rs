//! The crowd scene, with no window.

use eframe::egui::{Pos2, Rect, pos2, vec2};
use meadow::crowd::{Crowd, GROUND, PEOPLE, SCARE_REACH, TICKS_PER_SECOND};

const MIDDLE: Pos2 = pos2(GROUND.x / 2.0, GROUND.y / 2.0);

fn wait(crowd: &mut Crowd, seconds: u32) {
    for _ in 0..seconds * TICKS_PER_SECOND {
        crowd.step().unwrap();
    }
}

fn panicked(crowd: &Crowd) -> impl Iterator<Item = (usize, Pos2)> {
    crowd.places().enumerate().filter(|(index, _)| crowd.feelings().fear[*index] > 0.5)
}

/// The most nervous person near the middle.
fn tinder(crowd: &Crowd) -> Pos2 {
    let near = crowd.places().zip(&crowd.feelings().composure).filter(|(place, _)| place.distance(MIDDLE) < 40.0);
    near.min_by(|a, b| a.1.total_cmp(b.1)).unwrap().0
}

/// A place with no steady people to the east of it, who would hold a wave up by themselves.
fn open_ground(crowd: &Crowd) -> Pos2 {
    let is_open = |origin: &Pos2| {
        let way = Rect::from_min_size(*origin - vec2(10.0, 10.0), vec2(50.0, 20.0));
        crowd.places().zip(&crowd.feelings().composure).all(|(place, level)| *level < 0.85 || !way.contains(place))
    };
    (20..260).step_by(10).map(|x| pos2(x as f32, MIDDLE.y)).find(is_open).unwrap()
}

#[test]
fn a_scare_spreads_far_spares_the_steady_and_fades() {
    for seed in 1..=2 {
        let mut crowd = Crowd::new(seed).unwrap();
        let origin = tinder(&crowd);
        crowd.scare(origin).unwrap();
        crowd.step().unwrap();
        assert!(panicked(&crowd).all(|(_, place)| place.distance(origin) < SCARE_REACH + 1.0));

        let (mut swept, mut farthest) = (vec![false; PEOPLE], 0.0);
        for _ in 0..45 {
            wait(&mut crowd, 1);
            for (index, place) in panicked(&crowd) {
                assert!(crowd.feelings().composure[index] < 0.9, "seed {seed}: a steady person panicked");
                swept[index] = true;
                farthest = place.distance(origin).max(farthest);
            }
            if crowd.feelings().fear.iter().all(|fear| *fear < 0.01) {
                break;
            }
        }
        assert!(farthest > 20.0 * SCARE_REACH, "seed {seed}: it reached {farthest} m");
        assert!(swept.iter().filter(|swept| **swept).count() > PEOPLE / 2, "seed {seed}");
        assert!(crowd.feelings().fear.iter().all(|fear| *fear < 0.01), "seed {seed}: it still burns");
    }
}

#[test]
fn without_a_scare_nobody_is_afraid() {
    let mut crowd = Crowd::new(1).unwrap();
    wait(&mut crowd, 3);
    assert!(crowd.feelings().fear.iter().all(|fear| *fear == 0.0));
}

#[test]
fn a_calmed_line_stops_the_wave() {
    let [open, guarded] = [false, true].map(|is_guarded| {
        let mut crowd = Crowd::new(1).unwrap();
        let origin = open_ground(&crowd);
        let line = origin.x + 25.0;
        for y in (0..=GROUND.y as u32).step_by(5).filter(|_| is_guarded) {
            crowd.calm(pos2(line, y as f32)).unwrap();
        }
        crowd.scare(origin).unwrap();
        let beyond = |_| {
            wait(&mut crowd, 1);
            panicked(&crowd).filter(|(_, place)| place.x > line + 10.0).count()
        };
        (0..6).map(beyond).sum::<usize>()
    });
    assert!(open > 100 && guarded == 0, "{open} panicked beyond an open line, and {guarded} beyond a calmed one");
}
