//! Formulas, curves and Drives, against hand calculations.

use crate::{Stage, assert_near, graph};
use affectgraph::{Id, InstructionSet, World};
use std::fmt::Write;

/// A formula's value with X = 3, Y = −2 and Zero = 0: after a write, and after a tick, which runs on whole blocks.
fn evaluate(formula: &str) -> f32 {
    let nodes = r#""X": Drive(range: (-9, 9)), "Y": Signal(value: -2, range: (-9, 9)), "Zero": Drive(),"#;
    let mut stage = Stage::new(&format!(r#"{nodes} "F": Formula(is: "{formula}")"#), "");
    stage.set("X", 3.0);
    let written = stage.get("F");
    stage.world.step();
    assert_eq!(written.to_bits(), stage.get("F").to_bits(), "{formula}");
    written
}

#[test]
fn operators_and_functions() {
    #[rustfmt::skip]
    let cases = [
        ("X + Y", 1.0), ("X - Y", 5.0), ("X * Y", -6.0), ("X / Y", -1.5), ("X ^ Y", 1.0 / 9.0), ("Y ^ 3", -8.0),
        ("-X ^ 2", -9.0), ("2 ^ X ^ 2", 512.0), ("X - Y - 1", 4.0), ("1 + X * Y", -5.0), ("12 / (X - Y * 0.5)", 3.0),
        ("X < 3", 0.0), ("Y < X", 1.0), ("X <= 3", 1.0), ("X <= Y", 0.0), ("X > 3", 0.0), ("X > Y", 1.0),
        ("X >= 3", 1.0), ("Y >= X", 0.0), ("X == 3", 1.0), ("X == Y", 0.0), ("X != 3", 0.0), ("X != Y", 1.0),
        ("X and Y", 1.0), ("X and Zero", 0.0), ("Zero or Y", 1.0), ("Zero or Zero", 0.0), ("not X", 0.0),
        ("not X < Y", 1.0), ("X or Y and Zero", 1.0), ("abs(Y)", 2.0), ("sign(Y) + 2 * sign(X)", 1.0),
        ("sign(Zero)", 0.0), ("floor(X / Y)", -2.0), ("ceil(X / Y)", -1.0), ("round(X / Y)", -2.0),
        ("round(X - 0.5)", 3.0), ("sqrt(X * 12)", 6.0), ("exp(Y)", 0.135_335_3), ("ln(X)", 1.098_612_3),
        ("true / 2", 0.5), ("false + 0.25", 0.25),
        ("sin(pi / X / 2)", 0.5), ("cos(pi / X)", 0.5), ("tan(pi / (X + 1))", 1.0), ("atan(X + Y) / pi", 0.25),
        ("min(X, Y, 1)", -2.0), ("max(Y, 1, X)", 3.0), ("clamp(X, Y, 1)", 1.0), ("clamp(Y, 0, X)", 0.0),
        ("if(X > Y, X, Y)", 3.0), ("if(Zero, X, if(Y, 7, 8) - X)", 4.0),
    ];
    for (formula, expected) in cases {
        let found = evaluate(formula);
        assert!((found - expected).abs() < 1e-5, "{formula} is {found}, not {expected}");
    }
}

#[test]
fn what_has_no_answer_is_positive_zero() {
    let undefined = ["X / Zero", "Zero / Zero", "sqrt(Y)", "ln(Zero)", "ln(Y)", "Y ^ 0.5", "Zero ^ Y", "-Zero"];
    for formula in undefined.into_iter().chain(["exp(99 * X) - exp(99 * X)", "exp(99 * X) * 0"]) {
        assert_eq!(evaluate(formula).to_bits(), 0, "{formula}");
    }
}

#[test]
fn overflow_stops_at_the_largest_magnitude() {
    assert_eq!(evaluate("exp(99 * X)"), 1e15);
    assert_eq!(evaluate("Y * X ^ 999"), -1e15);
}

#[test]
fn extreme_pushes_leave_state_within_range() {
    for decay in ["HalfLife(1)", "HalfLife(1e9)", "Linear(1)", "Never"] {
        let nodes = format!(
            r#""Hit": Stimulus(), "S": Signal(), "Huge": Formula(is: "exp(999 * S) / S"), "Also": Formula(is: "Huge"),
            "M": Mood(decay: {decay}), "E": Emotion(decay: {decay}), "Bond": Sentiment(decay: {decay})"#
        );
        let mut edges = String::from(r#"Push(from: "Huge", to: "M", weight: 1e15),"#);
        edges += r#"Push(from: "Also", to: "E", weight: 1e15), Rest(from: "Huge", to: "M", weight: -1e15),"#;
        for to in ["M", "E", "Bond"] {
            write!(edges, r#"Push(from: "Hit", to: "{to}", weight: 1e15, curve: Power(9)),"#).unwrap();
            write!(edges, r#"Gain(from: "Huge", to: "{to}", weight: 1e15),"#).unwrap();
            write!(edges, r#"Gain(from: "Also", to: "{to}", weight: 1e15, curve: Power(9)),"#).unwrap();
        }
        let mut stage = Stage::new(&nodes, &edges);
        stage.world.set_nearness(stage.ann, stage.bo, 1.0).unwrap();
        for (signal, intensity) in [(0.0, f32::MAX), (1.0, f32::MAX), (1.0, 0.0), (1.0, f32::MIN), (0.0, 1.0)] {
            stage.set("S", signal);
            stage.send("Hit", intensity);
            stage.world.step_by(2);
            for value in [stage.get("M"), stage.get("E"), stage.get("Bond"), stage.feeling("Bond")] {
                assert!((-1.0..=1.0).contains(&value), "{decay}: {value}");
            }
        }
        // A NaN hidden in a carry would show as a value that cannot be held.
        stage.set("S", 0.0);
        stage.send("Hit", 1.0);
        stage.world.step();
        assert!(stage.get("M") > 0.4 || decay == "Linear(1)", "{decay}");
    }
}

#[test]
fn formulas_are_clamped_and_current_in_any_order() {
    let mut stage = Stage::new(
        r#""Last": Formula(is: "`First one` + S", range: (0, 2)), "First one": Formula(is: "4 * T"),
        "T": Trait(value: 0.25), "S": Signal()"#,
        "",
    );
    assert_eq!(stage.get("Last"), 1.0);
    stage.set("S", 0.5);
    assert_eq!(stage.get("Last"), 1.5);
    stage.set("T", 1.0);
    assert_eq!((stage.get("First one"), stage.get("Last")), (4.0, 2.0));
}

#[test]
fn curves_shape_every_kind_of_edge() {
    let cases = [
        ("Threshold(0.7)", [(0.69, 0.0), (0.7, 0.7), (-1.0, 0.0)]),
        ("Power(2)", [(0.5, 0.25), (-0.5, -0.25), (0.0, 0.0)]),
        ("Power(0.5)", [(0.25, 0.5), (-0.04, -0.2), (1.0, 1.0)]),
        ("SCurve(0.2, 0.6)", [(0.1, 0.0), (0.3, 0.15625), (0.9, 1.0)]),
        ("Points([(0, 0.2), (0.5, 1), (0.75, 0)])", [(-1.0, 0.2), (0.625, 0.5), (1.0, 0.0)]),
    ];
    for (curve, points) in cases {
        for (x, y) in points {
            let mut stage = Stage::new(
                r#""X": Signal(range: (-1, 1)), "Hit": Stimulus(), "Struck": Drive(range: (-9, 9)),
                "Pushed": Drive(range: (-9, 9)), "Gained": Drive(range: (-9, 9)), "One": Trait(value: 1),
                "Rested": Drive(range: (-9, 9), decay: Linear(99))"#,
                &format!(
                    r#"Push(from: "Hit", to: "Struck", weight: 2, curve: {curve}),
                    Push(from: "X", to: "Pushed", weight: 2, curve: {curve}),
                    Rest(from: "X", to: "Rested", weight: 2, curve: {curve}),
                    Gain(from: "X", to: "Gained", weight: 3, curve: {curve}), Push(from: "One", to: "Gained", weight: 1)"#
                ),
            );
            stage.set("X", x);
            stage.send("Hit", x);
            stage.world.step();
            for node in ["Struck", "Pushed", "Rested"] {
                assert_near(stage.get(node), 2.0 * y);
            }
            assert_near(stage.get("Gained"), 1.0 + 2.0 * y);
        }
    }
}

#[test]
fn a_drive_holds_its_level_or_refills() {
    let mut stage = Stage::new(
        r#""Cast": Stimulus(), "Toil": Signal(), "Hunger": Drive(),
        "Energy": Drive(rest: 100, range: (0, 100), decay: Linear(4))"#,
        r#"Push(from: "Toil", to: "Hunger", weight: 0.125), Push(from: "Cast", to: "Energy", weight: -30)"#,
    );
    stage.set("Toil", 1.0);
    stage.send("Cast", 1.0);
    stage.world.step_by(3);
    assert_eq!((stage.get("Hunger"), stage.get("Energy")), (0.375, 82.0));
    stage.set("Toil", 0.0);
    stage.world.step_by(100);
    assert_eq!((stage.get("Hunger"), stage.get("Energy")), (0.375, 100.0));
}

#[test]
fn chains_ten_thousand_deep_compile_and_run() {
    let (mut nodes, mut edges) = (String::new(), String::new());
    // Each node is declared before the one that it reads.
    for link in (1..=10_000).rev() {
        let before = link - 1;
        write!(nodes, r#""T{link}": Trait(), "F{link}": Formula(is: "F{before} + 1"), "D{link}": Drive(),"#).unwrap();
        write!(edges, r#"Rest(from: "T{before}", to: "T{link}", weight: 1),"#).unwrap();
        write!(edges, r#"Push(from: "D{before}", to: "D{link}", weight: 1),"#).unwrap();
    }
    let mut stage = Stage::new(&(nodes + r#""T0": Trait(), "F0": Signal(), "D0": Signal()"#), &edges);
    for (node, value) in [("T0", 0.5), ("F0", 1.0), ("D0", 1.0)] {
        stage.set(node, value);
    }
    stage.world.step_by(3);
    assert_eq!(["T10000", "F10000", "D3", "D4"].map(|node| stage.get(node)), [0.5, 10_001.0, 1.0, 0.0]);
}

#[test]
fn a_tick_of_a_crowd_gives_each_formula_the_bits_that_a_single_write_does() {
    let operators = ["+", "-", "*", "/", "^", "<", "<=", ">", ">=", "==", "!=", "and", "or"];
    let others = [
        "min(A, B) - max(A, 0.5 * B)",
        "if(A, -B, not B)",
        "sqrt(A) + abs(B) + (A - B) ^ 2",
        "(Side is 'High') * B",
        // Beyond the ends of `f32`, and deeper than the registers go.
        "A * A * A * A * A * A / (B * B * B * B * B * B)",
        "(A * B) ^ 2 / (B * B)",
        "A - (B - (A - (B - (A - (B - (A - B))))))",
    ];
    let formulas = Vec::from_iter(operators.map(|it| format!("A {it} B")).into_iter().chain(others.map(String::from)));
    let nodes = formulas.iter().enumerate().map(|(index, is)| format!(r#""F{index}": Formula(is: "{is}"),"#));
    let nodes = String::from_iter(nodes)
        + r#""A": Drive(range: (-1e8, 1e8), decay: Never), "B": Drive(range: (-1e8, 1e8), decay: Never),
        "Side": Label(by: Strongest(of: {"High": (node: "A", from: 0.5)}, otherwise: "Low")), "Bent": Formula(is: "B")"#;
    let edges = r#"Rest(from: "A", to: "Bent", weight: 3, curve: Points([(-1, 2), (0, 0), (0.3, 0), (0.9, -0.7)]))"#;
    let graph = graph(&nodes, edges);
    let usual = [-2.5, -1.0, -0.1, 0.0, 0.3, 0.7, 1.0, 3.0];
    let extreme = [-1e8, -1e-12, 0.0, 1e-15, 1e-7, 0.7, 1e7, 1e8];
    for instructions in InstructionSet::available() {
        let mut world = Stage::of(&graph).world;
        world.set_instruction_set(instructions);
        let program = world.program().clone();
        let [a, b] = ["A", "B"].map(|name| program.node(name).unwrap());
        let pairs = [usual, extreme].into_iter().flat_map(|all| all.map(|a| all.map(|b| (a, b)))).flatten();
        let crowd = Vec::from_iter(pairs.zip(10..).map(|(pair, id)| {
            let who = world.spawn(Id(id)).finish().unwrap();
            world.set(who, a, pair.0).unwrap();
            world.set(who, b, pair.1).unwrap();
            who
        }));
        let bits =
            |world: &World, node| Vec::from_iter(crowd.iter().map(|who| world.get(*who, node).unwrap().to_bits()));
        let computed = Vec::from_iter(program.nodes().filter(|(name, _)| *name != "Side"));
        let written = Vec::from_iter(computed.iter().map(|(_, node)| bits(&world, *node)));
        world.step();
        for ((name, node), written) in computed.iter().zip(written) {
            assert_eq!(bits(&world, *node), written, "{name} with {instructions}");
        }
    }
}
