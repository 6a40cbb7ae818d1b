//! What holds for any edits of any file.

use crate::{
    MIND, WALK,
    edits::{edit_graph, edit_scenario},
    graph,
    mess::{Dice, comments, retype},
    scenario, source,
};
use affectgraph::Source;
use proptest::{prelude::*, test_runner::RngSeed};

fn dice() -> impl Strategy<Value = proptest::test_runner::TestRng> {
    Just(()).prop_perturb(|(), random| random)
}

fn changed_lines(before: &Source, after: &Source) -> usize {
    assert_eq!(before.text().lines().count(), after.text().lines().count(), "{}", after.text());
    before.text().lines().zip(after.text().lines()).filter(|(before, after)| before != after).count()
}

fn assert_stored_alike(before: &Source, after: &Source) {
    let mark = |source: &Source| source.to_bytes().into_iter().take_while(|byte| *byte > 127).collect::<Vec<_>>();
    assert_eq!((before.name(), mark(before)), (after.name(), mark(after)));
    let returns = if before.text().contains('\r') { after.text().matches('\n').count() } else { 0 };
    assert_eq!(after.text().matches("\r\n").count(), returns, "{:?}", after.text());
    ron::from_str::<ron::Value>(after.text()).unwrap_or_else(|error| panic!("{error}\n{}", after.text()));
}

fn assert_tidy_ron(fresh: &str) {
    assert_stored_alike(&source(""), &source(fresh));
    assert_eq!(source(fresh).tidy().unwrap().text(), fresh);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_saved_graph_reads_back_as_it_was(mut dice in dice().prop_map(Dice)) {
        let mut file = retype(MIND, &mut dice);
        let mut document = graph(file.text());
        assert_eq!(document.write_over(&file).to_bytes(), file.to_bytes());
        for _ in 0..3 {
            (0..=dice.below(12)).for_each(|_| edit_graph(&mut document, &mut dice));
            let saved = document.write_over(&file);
            assert!(graph(saved.text()) == document, "{}\nbecame\n{}", file.text(), saved.text());
            assert_stored_alike(&file, &saved);
            file = saved;
        }
        assert_eq!(graph(&document.to_ron()), document);
        assert_tidy_ron(&document.to_ron());
    }

    #[test]
    fn a_saved_scenario_reads_back_as_it_was(mut dice in dice().prop_map(Dice)) {
        let mut file = retype(WALK, &mut dice);
        let mut document = scenario(file.text());
        assert_eq!(document.write_over(&file).to_bytes(), file.to_bytes());
        for _ in 0..3 {
            (0..=dice.below(6)).for_each(|_| edit_scenario(&mut document, &mut dice));
            let saved = document.write_over(&file);
            assert!(scenario(saved.text()) == document, "{}\nbecame\n{}", file.text(), saved.text());
            assert_stored_alike(&file, &saved);
            file = saved;
        }
        assert_eq!(scenario(&document.to_ron()), document);
        assert_tidy_ron(&document.to_ron());
    }

    #[test]
    fn one_weight_changes_one_line(mut dice in dice().prop_map(Dice)) {
        let file = retype(MIND, &mut dice);
        let mut document = graph(file.text());
        document.edge_mut(dice.below(4)).unwrap().weight = -0.125;
        let saved = document.write_over(&file);
        assert_eq!((changed_lines(&file, &saved), comments(&saved)), (1, comments(&file)));
    }

    #[test]
    fn a_rename_changes_only_the_name(mut dice in dice().prop_map(Dice)) {
        let file = retype(MIND, &mut dice);
        let mut document = graph(file.text());
        let old = dice.pick(&document.names().map(str::to_owned).collect::<Vec<_>>());
        document.rename_node(&old, "Renamed").unwrap();
        assert_eq!(document.write_over(&file).text(), file.text().replace(&old, "Renamed"));
    }

    #[test]
    fn tidying_keeps_meaning_and_comments_and_is_done_in_one_pass(mut dice in dice().prop_map(Dice)) {
        let files = [MIND, WALK].map(|fixture| retype(fixture, &mut dice));
        let tidied = files.each_ref().map(|file| file.tidy().unwrap());
        assert_eq!((graph(tidied[0].text()), scenario(tidied[1].text())), (graph(MIND), scenario(WALK)));
        for (file, tidied) in files.iter().zip(&tidied) {
            assert_eq!(comments(tidied), comments(file));
            assert_eq!(tidied.tidy().unwrap().text(), tidied.text());
            assert_stored_alike(file, tidied);
        }
    }
}
