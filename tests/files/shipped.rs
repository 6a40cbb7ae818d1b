//! The graphs and scenarios that ship, in `graphs/` and in the docs, are sound and meet their expectations.

use affectgraph::{
    FileKind, Program, Source, files,
    lab::{Incident, Playback, Scene},
};
use std::{fs, path::PathBuf};

fn assert_calm(program: &Program) {
    assert!(program.warnings().is_empty(), "{:?}", program.warnings());
}

fn assert_passes(scene: &Scene, name: &str) {
    let mut playback = Playback::new(scene).unwrap();
    playback.run_to(scene.last_step());
    let mut met = 0;
    for happening in playback.take_happenings() {
        match happening.incident {
            Incident::Met { .. } => met += 1,
            Incident::Failed { entry, found, .. } => {
                panic!("{name}: expected that {}, found {found}", scene.scenario().timeline[entry].action)
            }
            _ => {}
        }
    }
    assert!(met > 0, "{name} expects nothing");
}

#[test]
fn graphs_have_no_warnings_and_scenarios_pass() {
    let paths = files::find_ron("graphs").unwrap();
    assert!(paths.iter().any(|path| path.ends_with("mind_module/teresa.scenario.ron")));
    for path in paths {
        let source = Source::open(&path).unwrap();
        match source.kind().unwrap() {
            FileKind::Scenario => assert_passes(&Scene::load(&path).unwrap(), source.name()),
            _ if path.starts_with("graphs/parts") => {
                // It is for the graph that includes a part to move its nodes.
                for warning in Program::load(&path).unwrap().warnings() {
                    assert!(warning.message().starts_with("nothing in the graph can move"), "{warning}");
                }
            }
            _ => assert_calm(&Program::load(&path).unwrap()),
        }
    }
}

fn pages() -> Vec<PathBuf> {
    let (mut pages, mut folders) = (vec![PathBuf::from("README.md")], vec![PathBuf::from("docs")]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|ending| ending == "md") {
                pages.push(path);
            }
        }
    }
    pages
}

/// A scenario in a page plays on the graph above it, unless it names one in `graphs/`.
#[test]
fn whole_files_in_the_docs_run() {
    let mut played = 0;
    for page in pages() {
        let (text, mut graph) = (fs::read_to_string(&page).unwrap(), None);
        for block in text.split("```ron\n").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            let source = Source::new(page.file_name().unwrap().to_string_lossy(), block);
            if block.lines().any(|line| line.starts_with("Graph(")) {
                assert_calm(&Program::read_with(&source, |path| Source::open(path)).unwrap());
                graph = Some(source);
            } else if block.lines().any(|line| line.starts_with("Scenario(")) {
                let scene = Scene::read(&source, |path| match &graph {
                    Some(graph) if !path.starts_with("graphs") => Ok(graph.clone()),
                    _ => Source::open(path),
                });
                assert_passes(&scene.unwrap(), source.name());
                played += 1;
            }
        }
    }
    assert!(played >= 3, "only {played} scenarios were found");
}

#[test]
fn links_in_the_docs_lead_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let local = !link.is_empty() && !link.contains("://");
            assert!(!local || page.with_file_name(link).exists(), "{} links to {link}", page.display());
        }
    }
}

/// The guide gives a graph and a scenario, and then lines to add to each. Every step passes, and the last is what ships.
#[test]
fn the_relationships_guide_grows_into_its_shipped_files() {
    let page = fs::read_to_string("docs/relationships.md").unwrap();
    let blocks = Vec::from_iter(page.split("```ron\n").skip(1).map(|rest| rest.split("```").next().unwrap()));
    let mut files = [blocks[0].to_owned(), blocks[1].to_owned()];
    let mut grown = None;
    for step in blocks[2..].chunks(2) {
        for (file, lines) in files.iter_mut().zip(step) {
            for line in lines.lines() {
                let (start, _) = line.split_once(':').unwrap_or_default();
                let end = match start {
                    "named" => "\n)",
                    _ if start.starts_with('"') => {
                        *file =
                            String::from_iter(file.split_inclusive('\n').filter(|old| !old.trim().starts_with(start)));
                        "\n    },"
                    }
                    _ => "\n    ],",
                };
                file.insert_str(file.rfind(end).unwrap(), &format!("\n{line}"));
            }
        }
        let [graph, scenario] = files.each_ref().map(|text| Source::new("relationships.md", text.as_str()));
        assert_calm(&Program::read(&graph).unwrap());
        assert_passes(grown.insert(Scene::read(&scenario, |_| Ok(graph.clone())).unwrap()), step[0]);
    }

    let (grown, shipped) = (grown.unwrap(), Scene::load("graphs/recipes/relationships/inn.scenario.ron").unwrap());
    assert_eq!(grown.scenario().timeline, shipped.scenario().timeline);
    let (grown, shipped) = (grown.program().graph(), shipped.program().graph());
    assert_eq!(Vec::from_iter(grown.edges()), Vec::from_iter(shipped.edges()));
    assert_eq!(grown.nodes().len(), shipped.nodes().len());
    for (name, node) in shipped.nodes() {
        assert_eq!(grown.node(name).map(|node| &node.body), Some(&node.body), "{name}");
    }
}
