//! Each rule of a Label, with its hysteresis, dwell time and notices.

use crate::Stage;
use affectgraph::{Id, Notice};

const BANDS: &str = r#"by: Bands(of: "X", from: {"Low": -1, "Mid": 0, "High": 0.5})"#;

fn stage(label: &str) -> Stage {
    Stage::new(&format!(r#""X": Drive(range: (-1, 1)), "Y": Signal(range: (-1, 1)), "L": Label({label})"#), "")
}

fn state(stage: &Stage) -> &str {
    stage.world.state(stage.ann, stage.node("L")).unwrap()
}

/// Sets X and then Y, and checks the state at once and after a tick.
#[track_caller]
fn walk(label: &str, path: &[(f32, f32, &str)]) {
    let mut stage = stage(label);
    for (x, y, expected) in path {
        stage.set("X", *x);
        stage.set("Y", *y);
        assert_eq!(state(&stage), *expected, "at {x}, {y}");
        stage.world.step();
        assert_eq!(state(&stage), *expected, "a tick after {x}, {y}");
    }
}

/// The tick, the id, and the states left and entered.
fn notices(stage: &mut Stage) -> Vec<(u64, u64, usize, usize)> {
    let plain = |notice| match notice {
        Notice::Label(change) => (change.tick, change.who.id().0, change.from, change.to),
        other => panic!("unexpected {other:?}"),
    };
    stage.world.drain_outbox().map(plain).collect()
}

#[test]
fn bands_begin_at_their_level() {
    walk(BANDS, &[(0.0, 0.0, "Mid"), (0.49, 0.0, "Mid"), (0.5, 0.0, "High"), (-0.01, 0.0, "Low")]);
}

#[test]
fn a_band_is_kept_within_the_margin() {
    let path = [(0.59, "Mid"), (0.61, "High"), (0.41, "High"), (-0.05, "Mid"), (-0.11, "Low"), (0.55, "Mid")];
    walk(&format!("{BANDS}, hysteresis: 0.1"), &path.map(|(x, state)| (x, 0.0, state)));
}

#[test]
fn a_grid_lists_its_top_row_first() {
    let grid = r#"by: Grid(x: "X", y: "Y", rows: [["A", "B", "C"], ["D", "E", "F"]])"#;
    walk(grid, &[(-1.0, 1.0, "A"), (0.3, 0.1, "B"), (1.0, 1.0, "C"), (-0.4, -0.1, "D"), (0.4, -1.0, "F")]);
    let path = [(0.4, -0.05, "B"), (0.4, -0.2, "E"), (0.5, 0.05, "F"), (0.3, 0.2, "C")];
    walk(&format!("{grid}, hysteresis: 0.1"), &path);
}

#[test]
fn cells_with_one_name_are_one_state() {
    let mut stage = stage(r#"by: Grid(x: "X", y: "Y", rows: [["A", "A"], ["B", "A"]])"#);
    stage.set("X", -1.0);
    assert_eq!(notices(&mut stage), []);
    stage.set("Y", -1.0);
    assert_eq!((stage.get("L"), notices(&mut stage)), (1.0, vec![(0, 1, 0, 1)]));
}

#[test]
fn signs_count_zero_as_positive() {
    let signs = r#"by: Signs(of: ["X", "Y"], names: {"++": "NE", "+-": "SE", "-+": "NW", "--": "SW"})"#;
    walk(signs, &[(0.0, 0.0, "NE"), (0.1, -0.1, "SE"), (-0.1, 0.0, "NW"), (-0.1, -0.1, "SW")]);
    walk(&format!("{signs}, hysteresis: 0.2"), &[(-0.1, -0.3, "SE"), (-0.3, 0.1, "SW")]);
}

#[test]
fn the_nearest_point_wins_and_the_incumbent_wins_ties() {
    let nearest = r#"by: Nearest(of: ["X", "Y"], points: {"West": [-1, 0], "East": [1, 0], "Far": [1, 1]})"#;
    walk(nearest, &[(0.0, 0.0, "West"), (0.1, 0.0, "East"), (0.0, 0.0, "East"), (0.5, 0.6, "Far")]);
    // At x the two distances differ by 2x.
    let path = [(0.14, 0.0, "West"), (0.16, 0.0, "East"), (-0.14, 0.0, "East"), (-0.16, 0.0, "West")];
    walk(&format!("{nearest}, hysteresis: 0.3"), &path);
}

#[test]
fn the_strongest_must_reach_its_threshold() {
    let rule = r#"by: Strongest(of: {"A": (node: "X", from: 0.5), "B": (node: "Y", from: 0.2)}, otherwise: "No")"#;
    walk(rule, &[(0.4, 0.1, "No"), (0.4, 0.2, "B"), (0.5, 0.2, "A"), (0.5, 0.5, "A"), (0.5, 0.6, "B")]);
    walk(rule, &[(0.0, 0.6, "B"), (0.6, 0.6, "B")]);
    let path = [(0.5, 0.55, "A"), (0.45, 0.0, "A"), (0.35, 0.0, "No"), (0.45, 0.0, "No"), (0.6, 0.75, "B")];
    walk(&format!("{rule}, hysteresis: 0.1"), &path);
}

#[test]
fn a_new_state_is_kept_for_its_dwell_time() {
    let mut stage = stage(&format!("{BANDS}, dwell: 3"));
    stage.set("X", 1.0);
    stage.set("X", -1.0);
    stage.world.step_by(2);
    assert_eq!(state(&stage), "High");
    stage.world.step_by(5);
    assert_eq!(notices(&mut stage), [(0, 1, 1, 2), (3, 1, 2, 0)]);
}

#[test]
fn notices_come_by_tick_and_then_by_id() {
    let nodes = format!(r#""X": Mood(rest: -1, decay: Linear(0.25)), "L": Label({BANDS})"#);
    let mut stage = Stage::new(&nodes, "");
    for (id, x) in [(9, 0.6), (7, 0.3), (5, 0.6)] {
        stage.world.spawn(Id(id)).with("X", x).finish().unwrap();
    }
    stage.world.step_by(9);
    assert_eq!(notices(&mut stage), [(1, 5, 2, 1), (1, 9, 2, 1), (2, 7, 1, 0), (3, 5, 1, 0), (3, 9, 1, 0)]);
}

#[test]
fn an_undrained_outbox_drops_its_oldest() {
    let mut stage = stage(BANDS);
    for change in 0..65_539 {
        stage.set("X", if change % 2 == 0 { 1.0 } else { -1.0 });
    }
    (0..4096).for_each(|_| stage.world.step());
    assert_eq!(stage.world.dropped_notices(), 0);
    stage.world.step();
    let kept = notices(&mut stage);
    assert_eq!((stage.world.dropped_notices(), kept.len(), kept[0]), (3, 65_536, (0, 1, 2, 0)));
}

#[test]
fn formulas_read_a_label_of_a_trait() {
    let formula = r#""F": Formula(is: "table(L, 'Low': 10, else: 20) + (L is 'High') + 2 * (L is not 'Mid')")"#;
    let mut stage = Stage::new(&format!(r#"{formula}, "X": Trait(range: (-1, 1)), "L": Label({BANDS})"#), "");
    for (x, expected) in [(0.0, 20.0), (-1.0, 12.0), (1.0, 23.0)] {
        stage.set("X", x);
        assert_eq!(stage.get("F"), expected);
    }
}
