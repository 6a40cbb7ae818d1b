//! The command's traces match those of a separate `f64` implementation, within 0.1% of each node's range.

use crate::common::{Project, table};
use affectgraph::Program;
use std::{fs, path::Path};

fn assert_conforms(case: &str, every: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/conformance").join(case);
    let scenario = folder.join("scenario.ron");
    let found = table(&Project::empty().exits(0, &["run", scenario.to_str().unwrap(), "--csv", "--every", every]).out);
    let expected = table(&fs::read_to_string(folder.join("expected.csv")).unwrap());
    let program = Program::load(folder.join("graph.ron")).unwrap();
    let (header, number) = (&expected[0], |cell: &str| cell.parse::<f64>().unwrap());
    assert_eq!((&found[0], found.len()), (header, expected.len()));
    for (found, expected) in found.iter().zip(&expected).skip(1) {
        assert_eq!((number(&found[0]), &found[1]), (number(&expected[0]), &expected[1]));
        for (column, node) in header.iter().enumerate().skip(2) {
            let span = program.graph().node(node).unwrap().range().unwrap().span();
            let error = (number(&found[column]) - number(&expected[column])).abs();
            assert!(error <= 0.001 * span, "{node}: found {found:?}, expected {expected:?}");
        }
    }
}

macro_rules! cases {
    ($($case:ident every $seconds:literal),*) => {
        $(#[test]
        fn $case() {
            assert_conforms(stringify!($case), $seconds);
        })*
    };
}

cases!(cellar every "1", gains every "0.5", loops every "0.25", rest every "1", sentiments every "1", slow every "3600");
