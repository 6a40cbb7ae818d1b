//! Opens what is chosen, dropped or linked to. It becomes a project beside the others, and never replaces a file.

use super::{
    disk,
    page::{self, Files},
    projects,
};
use crate::{
    app::{App, Destination, Dialog},
    project::{Failure, Project, Take},
};
use affectgraph::{Source, graph::Graph, lab::Recording};
use affectgraph_bundle::{Bundle, LINK_MARK, Refusal};
use affectgraph_models::GRAPH_FILE;
use egui::Ui;
use std::path::Path;

fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

impl App {
    pub(crate) fn has_arrivals(&self) -> bool {
        page::has_arrival()
    }

    pub(crate) fn receive_files(&mut self, _: &Ui) {
        let (title, destination) = if let Some(fragment) = page::take_fragment() {
            let bundle = fragment.strip_prefix(LINK_MARK).map_or(Err(Refusal::DamagedLink), Bundle::from_link);
            ("The link cannot be opened", bundle.map_err(Failure::from).and_then(|bundle| self.store(&bundle, None)))
        } else if let Some(files) = page::take_arrival() {
            ("The file cannot be opened", files.map_err(Failure).and_then(|files| self.read_files(files)))
        } else {
            return;
        };
        self.dialog = None;
        match destination {
            Ok(destination) => self.confirm_and_go(destination),
            Err(failure) => self.dialog = Some(Dialog::Failure(title, failure)),
        }
    }

    fn read_files(&mut self, mut files: Files) -> Result<Destination, Failure> {
        if let [(name, bytes)] = &mut files[..] {
            let named = |cause: String| Failure(format!("{name}: {cause}"));
            if Bundle::is_zip(bytes) {
                let bundle = Bundle::from_zip(bytes).map_err(|refusal| named(refusal.to_string()))?;
                return self.store(&bundle, Some(stem(name)));
            }
            let is_ron = name.to_ascii_lowercase().ends_with(".ron");
            match Source::from_bytes(&*name, bytes) {
                Err(_) if !is_ron => {
                    let recording = Recording::from_bytes(bytes).map_err(|error| named(error.to_string()))?;
                    return Ok(Destination::Take(Take::latest(name, recording)));
                }
                Ok(source) if !is_ron && source.kind().is_err() => {
                    let remedy = "To read a sheet, use Import in Weights or in the Cast sheet.";
                    return Err(named(format!("this is not a graph, a scenario, a cast or a recording. {remedy}")));
                }
                _ if !is_ron => *name += ".ron",
                _ => {}
            }
        }
        self.store(&Bundle::of(files)?, None)
    }

    /// What cannot be opened is not kept.
    fn store(&mut self, bundle: &Bundle, archive: Option<&str>) -> Result<Destination, Failure> {
        let Some(graph) = bundle.graphs(GRAPH_FILE).first().copied() else { return self.join(bundle) };
        let bytes = bundle.files().find(|(name, _)| *name == graph).map_or(&[][..], |(_, bytes)| bytes);
        let own_name = Graph::read(&Source::from_bytes(graph, bytes)?)?.name;
        let title =
            bundle.folder.as_deref().or(archive).unwrap_or(if own_name.is_empty() { stem(graph) } else { &own_name });
        self.save_unasked();
        let (folder, is_new) = projects::add(title, bundle);
        Project::open(&folder.join(graph)).inspect_err(|_| _ = is_new.then(|| projects::remove(&folder)))?;
        Ok(Destination::File(folder.join(graph)))
    }

    /// Scenarios and casts that come with no graph join the open one.
    fn join(&mut self, bundle: &Bundle) -> Result<Destination, Failure> {
        self.saved_folder()?;
        let graph = self.project.path().unwrap_or(Path::new("")).to_owned();
        let added =
            Vec::from_iter(bundle.files().map(|(name, bytes)| projects::add_file(&graph.with_file_name(name), bytes)));
        let is_scenario =
            |path: &Path| disk::open(path).and_then(|it| it.kind()) == Ok(affectgraph::FileKind::Scenario);
        let path = added.iter().map(|(path, _)| path).find(|path| is_scenario(path)).unwrap_or(&graph);
        if let Err(Failure(cause)) = Project::open(path) {
            added.iter().filter(|(_, is_new)| *is_new).for_each(|(path, _)| disk::remove(path));
            return Err(Failure(format!("{cause}\n\nIf the scenario is of another graph, choose the two together.")));
        }
        Ok(Destination::File(path.clone()))
    }
}
