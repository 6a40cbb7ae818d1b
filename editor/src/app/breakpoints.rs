//! Each graph's breakpoints are kept with the settings, since they are one person's and not the project's.

use super::App;
use crate::simulation::UserBreakpoint;
use affectgraph::lab::{Crossing, Trigger};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const MOST_GRAPHS: usize = 50;

#[derive(Serialize, Deserialize)]
pub struct StoredBreakpoint {
    enabled: bool,
    who: Option<String>,
    when: When,
}

#[derive(Serialize, Deserialize)]
enum When {
    Rises(String, f64),
    Falls(String, f64),
    Crosses(String, f64),
    Changes(String, Option<String>),
    Fires(String),
    Fails,
    Holds(String),
}

impl StoredBreakpoint {
    fn of(stop: &UserBreakpoint) -> Option<Self> {
        let when = match stop.trigger.clone() {
            Trigger::Crosses { node, level, way: Crossing::Up } => When::Rises(node, level),
            Trigger::Crosses { node, level, way: Crossing::Down } => When::Falls(node, level),
            Trigger::Crosses { node, level, way: Crossing::Either } => When::Crosses(node, level),
            Trigger::Changes { label, to } => When::Changes(label, to),
            Trigger::Fires { stimulus } => When::Fires(stimulus),
            Trigger::Fails => When::Fails,
            Trigger::Holds { formula } => When::Holds(formula),
            _ => return None,
        };
        Some(Self { enabled: stop.enabled, who: stop.who.clone(), when })
    }

    fn stop(&self) -> UserBreakpoint {
        let crosses = |node: &String, level: &f64, way| Trigger::Crosses { node: node.clone(), level: *level, way };
        let trigger = match &self.when {
            When::Rises(node, level) => crosses(node, level, Crossing::Up),
            When::Falls(node, level) => crosses(node, level, Crossing::Down),
            When::Crosses(node, level) => crosses(node, level, Crossing::Either),
            When::Changes(label, to) => Trigger::Changes { label: label.clone(), to: to.clone() },
            When::Fires(stimulus) => Trigger::Fires { stimulus: stimulus.clone() },
            When::Fails => Trigger::Fails,
            When::Holds(formula) => Trigger::Holds { formula: formula.clone() },
        };
        UserBreakpoint { enabled: self.enabled, who: self.who.clone(), trigger }
    }
}

impl App {
    /// The open graph's file, its recording's, or its place among the shipped models. A new graph has none.
    fn graph_key(&self) -> Option<PathBuf> {
        let home = &self.studio.document.draft().location;
        let key = self.project.file().map(Path::to_owned);
        // Settings are text, and one path that is not would lose them all.
        key.or(home.model.map(|model| Path::new(model.name).join(&home.path))).filter(|key| key.to_str().is_some())
    }

    pub(super) fn store_breakpoints(&mut self) {
        let Some(key) = self.graph_key() else { return };
        // They must fit the file, which a rename may never reach.
        let list: Vec<_> =
            self.studio.breakpoints_as_of(&self.saved_names).iter().filter_map(StoredBreakpoint::of).collect();
        let graphs = &mut self.settings.breakpoints;
        graphs.retain(|(other, _)| *other != key);
        if !list.is_empty() {
            graphs.insert(0, (key, list));
            graphs.truncate(MOST_GRAPHS);
        }
    }

    pub(super) fn load_breakpoints(&mut self) {
        let key = self.graph_key();
        let kept = self.settings.breakpoints.iter().filter(|(other, _)| Some(other) == key.as_ref());
        self.studio.sim.breakpoints.list = kept.flat_map(|(_, list)| list).map(StoredBreakpoint::stop).collect();
    }
}
