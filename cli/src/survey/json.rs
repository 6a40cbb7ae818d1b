//! What `survey --json` prints.

use super::Coverage;
use crate::json::number;
use affectgraph::lab::survey::{Finding, Measure, Outlier, PassRate, Share, Survey};
use serde_json::{Map, Value, json};
use std::path::Path;

const BINS: usize = 32;

pub fn survey(path: &Path, survey: &Survey) -> Value {
    let scene = survey.scene();
    let measures = |node: &str| {
        let measure = |measure: &Measure| {
            let all = survey.distribution(node, *measure, BINS)?;
            let [low, p5, median, p95, high] = [all.low, all.p5, all.median, all.p95, all.high].map(number);
            let fields = json!({"low": low, "p5": p5, "median": median, "p95": p95, "high": high, "bins": all.bins});
            Some((measure.name().to_owned(), fields))
        };
        (node.to_owned(), Value::Object(Measure::ALL.iter().filter_map(measure).collect()))
    };
    let share = |share: &Share| {
        let person = share.example.map(|sighting| sighting.person);
        json!({"state": share.state, "share": share.fraction, "people": share.people, "person": person})
    };
    let rate = |rate: &PassRate| {
        json!({
            "line": scene.line_of(rate.entry),
            "label": scene.scenario().timeline[rate.entry].action.to_string(),
            "met": rate.met,
            "person": rate.failure.map(|sighting| sighting.person),
        })
    };
    let outlier = |outlier: &Outlier| {
        json!({
            "person": outlier.person,
            "node": outlier.node,
            "measure": outlier.measure.name(),
            "value": number(outlier.value),
            "median": number(outlier.median),
            "traits": Map::from_iter(outlier.traits.iter().map(|(node, value)| (node.clone(), json!(value)))),
        })
    };
    json!({
        "scenario": path.display().to_string(),
        "who": survey.who(),
        "people": survey.played(),
        "varied": Vec::from_iter(survey.varied()),
        "sampling_seconds": survey.sampling_seconds(),
        "nodes": Map::from_iter(survey.moved().map(measures)),
        "states": Map::from_iter(survey.shares().map(|(node, all)| (node.to_owned(), all.iter().map(share).collect()))),
        "expectations": Vec::from_iter(survey.pass_rates().iter().map(rate)),
        "outliers": Vec::from_iter(survey.outliers().iter().map(outlier)),
    })
}

pub fn coverage(coverage: &Coverage) -> Value {
    let stuck = coverage.stuck.iter().filter_map(|(path, finding)| {
        let Finding::Stuck { node, limit, share, person, .. } = finding else { return None };
        let scenario = path.display().to_string();
        Some(json!({"scenario": scenario, "node": node, "limit": number(*limit), "share": share, "person": person}))
    });
    let (mut pinned, mut idle, mut one_state) = (Vec::new(), Vec::new(), Vec::new());
    for (path, finding) in &coverage.stuck {
        let (list, mut fields, affected) = match finding {
            Finding::Pinned { node, affected, .. } => (&mut pinned, json!({"node": node}), affected),
            Finding::Idle { affected, .. } => (&mut idle, json!({}), affected),
            Finding::OneState { node, state, affected, .. } => {
                (&mut one_state, json!({"node": node, "state": state}), affected)
            }
            _ => continue,
        };
        fields["scenario"] = json!(path.display().to_string());
        (fields["share"], fields["others"]) = (json!(affected.people), json!(affected.others));
        fields["person"] = json!(affected.person);
        list.push(fields);
    }
    json!({
        "graph": coverage.graph.display().to_string(),
        "unreached": Map::from_iter(coverage.unreached.iter().map(|(node, states)| (node.clone(), json!(states)))),
        "stuck": Vec::from_iter(stuck),
        "pinned": pinned,
        "idle": idle,
        "one_state": one_state,
    })
}
