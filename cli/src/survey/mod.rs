//! `affectgraph survey`.

mod json;
mod text;

use crate::{
    console::{Failure, Status},
    inputs,
    output::{self, TableOutput},
    run::{PATIENCE, progress_bar},
};
use affectgraph::{
    FileKind, Source,
    lab::{
        Scene,
        survey::{Finding, Measure, Population, Survey},
    },
};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::{
    io::Write,
    path::{Path, PathBuf},
    time::Instant,
};

/// A scenario with a background is long and has a large cast, so the usual number of people would take many minutes.
const PEOPLE_WITH_A_BACKGROUND: usize = 200;

#[derive(clap::Args)]
#[command(mut_arg("output", |output| output.requires("csv").conflicts_with_all(["json", "person"])))]
pub struct Arguments {
    /// Scenarios, or folders to search for them; several give only their findings
    #[arg(required = true, value_name = "SCENARIO")]
    scenarios: Vec<PathBuf>,
    /// The character whose personality varies [default: the first of the cast]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    who: Option<String>,
    /// How many personalities to play [default: 10000, or 200 if the scenario has a background]
    #[arg(long, value_name = "N")]
    people: Option<usize>,
    /// Decides the personalities
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// Draws every Trait, even those that the character or its archetype gives
    #[arg(long)]
    anyone: bool,
    /// What the histograms show of each person's run
    #[arg(long, default_value = "mean", value_parser = measures())]
    measure: Measure,
    /// Prints all results as JSON
    #[arg(long, group = "form")]
    json: bool,
    /// Prints a row for each person
    #[arg(long, group = "form")]
    csv: bool,
    #[command(flatten)]
    table: TableOutput,
    /// Prints the scenario with this person in it, to be saved beside the original
    #[arg(long, value_name = "N", group = "form")]
    person: Option<usize>,
}

fn measures() -> impl TypedValueParser<Value = Measure> {
    let named = |name: String| Measure::ALL.iter().copied().find(|measure| measure.name() == name).unwrap_or_default();
    PossibleValuesParser::new(Measure::ALL.iter().map(|measure| measure.name())).map(named)
}

/// What all the scenarios of one graph have shown.
struct Coverage {
    graph: PathBuf,
    scenarios: usize,
    /// Labels and Choices, each with the states that were reached in none.
    unreached: Vec<(String, Vec<String>)>,
    /// The other findings, with the scenario of each.
    stuck: Vec<(PathBuf, Finding)>,
}

impl Coverage {
    fn add(all: &mut Vec<Self>, path: &Path, survey: &Survey) {
        let (mut unreached, mut stuck) = (Vec::new(), Vec::new());
        for finding in survey.findings() {
            match finding {
                Finding::Unreached { node, states, .. } => unreached.push((node, states)),
                finding => stuck.push((path.to_owned(), finding)),
            }
        }
        let graph = survey.scene().scenario().graph_path(path);
        let Some(known) = all.iter_mut().find(|known| known.graph.canonicalize().ok() == graph.canonicalize().ok())
        else {
            return all.push(Self { graph, scenarios: 1, unreached, stuck });
        };
        known.scenarios += 1;
        known.stuck.append(&mut stuck);
        known.unreached.retain_mut(|(node, states)| {
            states.retain(|state| unreached.iter().any(|(other, states)| other == node && states.contains(state)));
            !states.is_empty()
        });
    }
}

pub fn survey(arguments: &Arguments) -> Result<Status, Failure> {
    let paths = inputs::expand(&arguments.scenarios, &[FileKind::Scenario])?;
    if paths.len() > 1 && (arguments.csv || arguments.person.is_some()) {
        return Err(Failure::usage("--csv and --person take one scenario", "survey them one at a time"));
    }
    arguments.table.check()?;
    let mut population = Population::default();
    population.who = arguments.who.clone();
    (population.seed, population.anyone) = (arguments.seed, arguments.anyone);
    // A fault in the last file should not wait for the others to be played.
    let begin = |path: &PathBuf| {
        let (scene, mut population) = (Scene::load(path)?, population.clone());
        let usual = if scene.scenario().background.is_empty() { population.people } else { PEOPLE_WITH_A_BACKGROUND };
        population.people = arguments.people.unwrap_or(usual);
        Survey::new(&scene, &population).map_err(|error| Failure::Message(format!("{}: {error}", path.display())))
    };
    let surveys = paths.iter().map(begin).collect::<Result<Vec<_>, _>>()?;
    let (mut out, mut graphs, mut reports) = (output::styled(), Vec::new(), Vec::new());
    for (path, mut survey) in paths.iter().zip(surveys) {
        if let Some(person) = arguments.person {
            output::exact().write_all(&survey.scenario_of(person).write_over(&Source::open(path)?).to_bytes())?;
            break;
        }
        play(&mut survey)?;
        Coverage::add(&mut graphs, path, &survey);
        match paths.len() {
            _ if arguments.json => reports.push(json::survey(path, &survey)),
            _ if arguments.csv => survey.write_csv(arguments.table.open()?)?,
            1 => text::write_survey(path, &survey, arguments, &mut out)?,
            _ => text::write_line(path, &survey, &mut out)?,
        }
    }
    if arguments.json {
        let graphs: Vec<_> = graphs.iter().map(json::coverage).collect();
        writeln!(output::exact(), "{}", serde_json::json!({"surveys": reports, "graphs": graphs}))?;
    } else if paths.len() > 1 {
        graphs.iter().try_for_each(|graph| text::write_coverage(graph, &mut out))?;
    }
    Ok(Status::Success)
}

fn play(survey: &mut Survey) -> Result<(), Failure> {
    let (started, mut bar) = (Instant::now(), None);
    while let share = survey.advance()?
        && share < 1.0
    {
        if started.elapsed() > PATIENCE {
            bar.get_or_insert_with(|| progress_bar(1000)).set_position((share * 1000.0) as u64);
        }
    }
    Ok(())
}
