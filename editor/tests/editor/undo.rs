//! Any edits, undone, restore the file's bytes.

use crate::driver::paste;
use affectgraph::{
    Source,
    graph::{Graph, NodeKind, Point},
};
use affectgraph_editor::{Draft, Selection, panels::canvas::clipboard, studio::Studio};
use affectgraph_models::{GRAPH_FILE, Model};
use proptest::{prelude::*, test_runner::RngSeed};

fn apply(studio: &mut Studio, (what, a, b): (u8, usize, usize)) {
    let graph = studio.graph();
    let name = |pick: usize| graph.node_at(pick % graph.nodes().len().max(1)).map_or("Gone", |(name, _)| name);
    let (at, edge) = (Point::new(a as f32, b as f32), a % graph.edges().len().max(1));
    studio.selection = if what == 9 { Selection::Edge(edge) } else { Selection::of([name(a).into(), name(b).into()]) };
    match what {
        0 => drop(studio.add_node(NodeKind::ALL[a % NodeKind::ALL.len()], "New", at, Some(name(b)))),
        1 => studio.connect(name(a), name(b)),
        2 => studio.set_weight(edge, b as f64 / 7.0),
        3 => drop(studio.rename_node(name(a), &format!("Näme \"{b}\""))),
        4 => clipboard::copy(&studio.view()).into_iter().for_each(|text| paste(studio, &text)),
        5 => studio.group(at),
        6 => studio.add_note(at),
        7 => studio.fire(name(a)),
        _ => studio.delete_selection(),
    }
    studio.document.end_gesture();
    studio.sync();
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn edits_that_are_undone_restore_every_byte(edits in prop::collection::vec((0..10_u8, 0..500_usize, 0..500_usize), 1..25)) {
        let source = Source::new(GRAPH_FILE, Model::named("starter").unwrap().file(GRAPH_FILE).unwrap());
        let mut studio = Studio::new(Draft::new(Graph::read(&source).unwrap()));
        edits.into_iter().for_each(|edit| apply(&mut studio, edit));
        let edited = studio.document.draft().clone();
        prop_assert_eq!(&Graph::read(&edited.graph.write_over(&source)).unwrap(), &*edited.graph);
        while studio.document.undo_label().is_some() {
            studio.document.undo();
        }
        prop_assert_eq!(studio.graph().write_over(&source).to_bytes(), source.to_bytes());
        while studio.document.redo_label().is_some() {
            studio.document.redo();
        }
        prop_assert_eq!(studio.document.draft(), &edited);
    }
}
