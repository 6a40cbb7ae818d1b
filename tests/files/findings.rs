//! Files that once got past the readers and did harm. `fuzz/` looks for more.

use crate::common::{assert_faults, graph, program};
use affectgraph::{Id, Tick, World};

#[test]
fn a_long_chain_of_operations_is_refused_before_it_overflows_the_stack() {
    let read = |formula: &str| program(&graph(&format!(r#""A": Formula(is: "{formula}"),"#), ""));
    let sum = |terms: usize| vec!["1"; terms].join("+");
    let grouped = vec![format!("({})", sum(200)); 10].join("+");
    for (formula, value) in [(sum(257), 257.0), (grouped, 2000.0)] {
        let mut world = World::new(read(&formula).unwrap(), Tick::per_second(1)).unwrap();
        let who = world.spawn(Id(1)).finish().unwrap();
        assert_eq!(world.get(who, world.program().node("A").unwrap()), Ok(value));
    }
    let (most, within) = (format!("max({}1)", "1,".repeat(2000)), format!("-abs({0}) + {0}", sum(200)));
    for formula in [sum(258), sum(2048), most, within] {
        assert_faults(&read(&formula).unwrap_err(), &[(2, "chains more than 256")]);
    }
}

#[test]
fn an_end_of_a_range_that_is_too_small_to_keep_counts_as_0() {
    for (range, value) in [("(-1, 1e-30)", 1.0), ("(-1e-30, 1)", -1.0)] {
        let program = program(&graph(&format!(r#""A": Signal(range: {range}),"#), "")).unwrap();
        let (node, mut world) = (program.node("A").unwrap(), World::new(program, Tick::per_second(1)).unwrap());
        let who = world.spawn(Id(1)).with("A", value).finish().unwrap();
        assert_eq!(world.get(who, node), Ok(0.0));
    }
}
