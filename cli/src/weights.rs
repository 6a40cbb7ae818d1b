//! `affectgraph weights`.

use crate::{
    console::{Failure, Status, say},
    import::Import,
    inputs,
    output::TableOutput,
};
use affectgraph::{
    Source,
    graph::{EdgeKind, Graph, Link, NodeKind},
    lab::weights::{self, Layer, Sheet, WeightChange},
};
use std::{
    collections::HashMap,
    fmt::Display,
    io::Write,
    path::{Path, PathBuf},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The graph's file
    graph: PathBuf,
    /// Only this kind of edge: Push, Gain, Rest, Imprint or Relay
    #[arg(long, value_parser = |text: &str| named(text, EdgeKind::ALL))]
    kind: Option<EdgeKind>,
    /// Only sources of this kind of node, such as Trait
    #[arg(long, value_name = "KIND", value_parser = |text: &str| named(text, NodeKind::ALL))]
    from: Option<NodeKind>,
    /// Only targets of this kind of node, such as Emotion
    #[arg(long, value_name = "KIND", value_parser = |text: &str| named(text, NodeKind::ALL))]
    to: Option<NodeKind>,
    #[command(flatten)]
    table: TableOutput,
    /// Prints what the tables in this file would change
    #[arg(long, value_name = "FILE.csv", conflicts_with_all = ["kind", "from", "to", "output"])]
    import: Option<PathBuf>,
    /// Makes the imported changes in the graph's file
    #[arg(long, requires = "import", conflicts_with_all = ["kind", "from", "to", "output"])]
    write: bool,
}

fn named<T: Copy + Display>(text: &str, kinds: &[T]) -> Result<T, String> {
    let names: Vec<String> = kinds.iter().map(T::to_string).collect();
    let position = names.iter().position(|name| name.eq_ignore_ascii_case(text));
    position.map(|at| kinds[at]).ok_or_else(|| format!("the kinds are {}", names.join(", ")))
}

pub fn weights(arguments: &Arguments) -> Result<Status, Failure> {
    match &arguments.import {
        Some(tables) => import(&arguments.graph, tables, arguments.write)?,
        None => export(arguments)?,
    }
    Ok(Status::Success)
}

fn export(&Arguments { ref graph, kind, from, to, ref table, .. }: &Arguments) -> Result<(), Failure> {
    let program = inputs::program(graph)?;
    let graph = program.graph();
    let layers = Layer::all(graph);
    let layers = layers.iter().filter(|layer| kind.is_none_or(|kind| kind == layer.kind()));
    let mut sheets: Vec<Sheet> = layers.clone().filter_map(|layer| Sheet::in_use(graph, layer, from, to)).collect();
    if sheets.is_empty() {
        // Nothing is wired yet, so the tables are there to be filled in.
        sheets.extend(layers.map(|layer| Sheet::possible(graph, layer, from, to)));
        sheets.retain(|sheet| !sheet.sources.is_empty());
    }
    if sheets.is_empty() {
        let reason = kind.zip(from.zip(to)).and_then(|(kind, (from, to))| kind.refusal(from, to));
        let remedy = reason.unwrap_or("choose other kinds, or add nodes of these kinds");
        return Err(Failure::usage("the graph has no nodes that such an edge could join", remedy));
    }
    let text = weights::to_csv(graph, &sheets, b',')?;
    let mut out = table.open()?;
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}

fn import(path: &Path, tables: &Path, write: bool) -> Result<(), Failure> {
    let mut import = Import::open(path)?;
    let changes = weights::read(&import.graph, &Source::open(tables)?)?;
    if changes.is_empty() {
        say("No changes: the graph has these weights already.");
        return Ok(());
    }
    weights::apply(&mut import.graph, &changes);
    import.finish(&changes, write, |saved| check_removals(saved.graph(), &changes))
}

/// The import cannot tell an override from the graph's own edge, but the included one would come back.
fn check_removals(saved: &Graph, changes: &[WeightChange]) -> Result<(), Failure> {
    let key = |link: Link<'_>| (Layer::of(saved, link), link.from.to_owned(), link.to.to_owned());
    let edges: HashMap<_, _> = saved.edges().map(|link| (key(link), link)).collect();
    for WeightChange { layer, from, to, .. } in changes.iter().filter(|change| change.new.is_none()) {
        if let Some(link) = edges.get(&(layer.clone(), from.clone(), to.clone())) {
            return Err(Failure::usage(
                format!("the {layer} from {from:?} to {to:?} comes from an included file, and this graph overrides it"),
                weights::disabling_help(saved, *link),
            ));
        }
    }
    Ok(())
}
