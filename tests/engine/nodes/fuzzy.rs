//! Fuzzy inference, against hand calculations and an independent library.
//!
//! The `scikit_fuzzy` values are those of scikit-fuzzy 0.5.0 with NumPy 2.4.6: a `ControlSystemSimulation` over an
//! output universe of 20,001 points, defuzzified by `centroid` and by `mom`, and rounded to four places.

use crate::{Stage, assert_near};

/// The inputs, the centroid and the middle of maximum.
type Case<const INPUTS: usize> = ([f32; INPUTS], f32, f32);

const SIGNALS: [&str; 3] = ["A", "B", "C"];

/// The centroid and the middle of maximum of a Fuzzy node with these fields.
fn infer(fields: &str, inputs: &[f32]) -> (f32, f32) {
    let nodes = format!(
        r#""A": Signal(), "B": Signal(), "C": Signal(),
        "Centroid": Fuzzy({fields}), "Middle": Fuzzy({fields}, by: MiddleOfMaximum)"#
    );
    let mut stage = Stage::new(&nodes, "");
    for (signal, value) in SIGNALS.iter().zip(inputs) {
        stage.set(signal, *value);
    }
    (stage.get("Centroid"), stage.get("Middle"))
}

/// Three sets, each cut off at the value of its own Signal.
fn three_sets([a, b, c]: [&str; 3], range: &str) -> String {
    let inputs = SIGNALS.map(|name| format!(r#""{name}": {{"On": (0, 1, 1)}}"#)).join(", ");
    let rules = SIGNALS.map(|name| format!(r#"(when: {{"{name}": "On"}}, then: "{name}")"#)).join(", ");
    format!(r#"inputs: {{{inputs}}}, sets: {{"A": {a}, "B": {b}, "C": {c}}}, rules: [{rules}], range: {range}"#)
}

#[track_caller]
fn by_hand(fields: &str, (inputs, centroid, middle): Case<3>) {
    let found = infer(fields, &inputs);
    assert_near(found.0, centroid);
    assert_near(found.1, middle);
}

#[track_caller]
fn scikit_fuzzy<const INPUTS: usize>(fields: &str, cases: &[Case<INPUTS>]) {
    /// The library samples the outline, and its values are rounded.
    const SLACK: f32 = 2e-4;
    for (inputs, centroid, middle) in cases {
        let found = infer(fields, inputs);
        assert!(
            (found.0 - centroid).abs() <= SLACK && (found.1 - middle).abs() <= SLACK,
            "{inputs:?} gave {found:?}, expected ({centroid}, {middle})"
        );
    }
}

#[test]
fn one_set_gives_its_own_centre_and_top() {
    let fields = three_sets(["(0, 0.2, 0.7)", "(0, 0, 1)", "(0.5, 1, 1.5)"], "(0, 1)");
    // A triangle's centroid is the mean of its corners.
    by_hand(&fields, ([1.0, 0.0, 0.0], 0.3, 0.2));
    // A square of area 1/4 centred at 1/4, and a triangle of area 1/8 centred at 2/3.
    by_hand(&fields, ([0.0, 0.5, 0.0], 7.0 / 18.0, 0.25));
    // The range leaves the triangle (0.5, 1, 1).
    by_hand(&fields, ([0.0, 0.0, 1.0], 2.5 / 3.0, 1.0));
}

#[test]
fn separate_sets_count_by_area_and_tied_tops_by_width() {
    let fields = three_sets(["(0, 0.1, 0.2)", "(0.6, 0.8, 1)", "(0.3, 0.4, 0.5)"], "(0, 1)");
    // Areas of 0.1 at 0.1 and 0.15 at 0.8.
    by_hand(&fields, ([1.0, 0.5, 0.0], 0.52, 0.1));
    // Areas of 0.075 and 0.15, with tops 0.1 and 0.2 wide.
    by_hand(&fields, ([0.5, 0.5, 0.0], 1.7 / 3.0, 1.7 / 3.0));
    // Areas of 0.1, 0.2 and 0.1. Tops with no width count equally.
    by_hand(&fields, ([1.0, 1.0, 1.0], 0.525, 1.3 / 3.0));
}

#[test]
fn with_no_rule_the_value_is_zero_clamped() {
    let sets = ["(2, 2, 3)", "(2, 2.5, 3)", "(2, 3, 3)"];
    by_hand(&three_sets(sets, "(-3, 3)"), ([0.0; 3], 0.0, 0.0));
    by_hand(&three_sets(sets, "(2, 3)"), ([0.0; 3], 2.0, 2.0));
}

#[test]
fn overlapping_sets_agree_with_scikit_fuzzy() {
    scikit_fuzzy(
        &three_sets(["(0, 0.2, 0.7)", "(0.1, 0.5, 0.6)", "(0.3, 0.6, 0.8, 1)"], "(0, 1)"),
        &[
            ([1.0, 0.5, 0.25], 0.4016, 0.2),
            ([0.3, 0.9, 0.6], 0.5319, 0.485),
            ([0.2, 0.4, 0.7], 0.5735, 0.685),
            ([0.8, 0.0, 0.1], 0.3487, 0.23),
            ([0.6, 0.65, 0.55], 0.4919, 0.4475),
        ],
    );
}

#[test]
fn shoulders_agree_with_scikit_fuzzy() {
    scikit_fuzzy(
        &three_sets(["(-10, -10, -6, 2)", "(-4, 1, 3)", "(0, 10, 10)"], "(-10, 10)"),
        &[
            ([1.0, 0.0, 0.0], -5.6667, -8.0),
            ([0.4, 0.2, 0.1], -2.8127, -5.6),
            ([0.1, 0.3, 0.8], 3.7994, 9.0),
            ([0.0, 0.5, 1.0], 4.4425, 10.0),
        ],
    );
}

#[test]
fn ties_agree_with_scikit_fuzzy() {
    scikit_fuzzy(
        &three_sets(["(0, 0.1, 0.3)", "(0.2, 0.4, 0.9)", "(0.5, 0.9, 1)"], "(0, 1)"),
        &[
            ([0.5, 0.5, 0.0], 0.4086, 0.37),
            ([0.5, 0.0, 0.5], 0.5417, 0.5625),
            ([0.25, 0.25, 0.25], 0.5, 0.5),
            ([0.75, 0.25, 0.75], 0.5268, 0.5811),
            ([1.0, 0.0, 1.0], 0.55, 0.5),
            ([1.0, 1.0, 1.0], 0.5093, 0.4667),
        ],
    );
}

#[test]
fn sets_cut_by_the_range_agree_with_scikit_fuzzy() {
    scikit_fuzzy(
        &three_sets(["(-1, -0.2, 0.6)", "(0.2, 0.5, 0.7)", "(0.6, 0.9, 1.2, 2)"], "(0, 1)"),
        &[
            ([1.0, 0.0, 0.0], 0.2, 0.0),
            ([0.5, 0.2, 0.0], 0.2687, 0.1),
            // The stronger rule loses, since its top is outside the range.
            ([0.9, 0.8, 0.0], 0.331, 0.49),
            ([0.2, 0.3, 0.6], 0.6106, 0.89),
            ([1.0, 0.5, 1.0], 0.5399, 0.95),
        ],
    );
}

#[test]
fn a_rule_table_agrees_with_scikit_fuzzy() {
    scikit_fuzzy(
        r#"inputs: {
            "A": {"Low": (0, 0, 0.6), "High": (0.2, 0.8, 1, 1)},
            "B": {"Low": (0, 0, 0.3, 0.9), "High": (0.1, 1, 1)},
        },
        sets: {"Small": (0, 0, 0.5), "Middling": (0.2, 0.4, 0.8), "Large": (0.5, 1, 1)},
        rules: [
            (when: {"A": "Low", "B": "Low"}, then: "Small"),
            (when: {"A": "Low", "B": "High"}, then: "Middling"),
            (when: {"A": "High", "B": "Low"}, then: "Middling"),
            (when: {"A": "High", "B": "High"}, then: "Large"),
        ]"#,
        &[
            ([0.1, 0.2], 0.2263, 0.0417),
            ([0.3, 0.7], 0.4418, 0.45),
            ([0.45, 0.5], 0.5427, 0.6383),
            ([0.55, 0.85], 0.717, 0.8958),
            ([0.9, 0.35], 0.5447, 0.4083),
            ([1.0, 1.0], 0.8333, 1.0),
        ],
    );
}
