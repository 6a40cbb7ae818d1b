//! Coverage plays all flips at once. Its reference is a graph that is edited, compiled and played for each.

use affectgraph::{
    Program,
    graph::{EdgeKind, Merge},
    lab::{Playback, Scene, coverage},
};

fn fails(scene: &Scene, program: &Program) -> bool {
    let scene = Scene::new(program.clone(), scene.scenario().clone()).unwrap();
    let mut playback = Playback::new(&scene).unwrap();
    playback.run_to(scene.last_step());
    playback.failures() > 0
}

#[test]
fn it_agrees_with_flipping_each_weight_by_hand() {
    for path in ["starter/first", "mind_module/teresa", "recipes/village/murder", "recipes/village/story"] {
        let scene = Scene::load(format!("graphs/{path}.scenario.ron")).unwrap();
        let (graph, found) = (scene.program().graph(), coverage(std::slice::from_ref(&scene)).unwrap());
        assert!(found.untested.len() < found.edges, "{path}");
        for link in graph.edges() {
            let mut flipped = graph.clone();
            let scales = link.edge.kind == EdgeKind::Gain || link.edge.merge == Some(Merge::Scale);
            flipped.edge_mut(link.index).unwrap().weight = if scales { 2.0 } else { 0.0 } - link.edge.weight;
            // A Gain that would go below 0 cannot be written in a file.
            if let Ok(program) = Program::compile(&flipped) {
                let is_noticed = fails(&scene, &program);
                assert_eq!(is_noticed, !found.untested.contains(&link.index), "{path}: {} to {}", link.from, link.to);
            }
        }
    }
}
