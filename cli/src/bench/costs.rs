//! Finds the nodes that cost the most, by timing a frame with and without them. The engine itself keeps no timers.

use super::inert;
use crate::run::{PATIENCE, progress_bar};
use affectgraph::{
    Error, Program,
    graph::NodeKind,
    lab::frame::{Town, median},
};
use std::{collections::BTreeMap, time::Instant};

const MOST_NODES: usize = 10;
/// Frames in which the picks and sums of a changed graph settle.
const SETTLING_FRAMES: usize = 16;
const PAIRS: usize = 48;
/// Two copies of one crowd can differ by nearly this share of a frame, from where they lie in memory.
const LEAST_SHARE: f64 = 0.02;

#[derive(Debug, Default, PartialEq)]
pub struct Costs {
    /// Each with the share of a frame that is saved without it, the largest first.
    pub nodes: Vec<(String, f64)>,
    /// The same for all the nodes of a kind together, with their number, where there are several.
    pub kinds: Vec<(NodeKind, usize, f64)>,
    /// Those without which the graph does not compile.
    pub unmeasured: Vec<String>,
    /// Whether the search ended in time.
    pub is_complete: bool,
}

/// What comes of making some nodes inert.
enum Trial {
    Saves(f64),
    Noise,
    Impossible,
    OutOfTime,
}

pub fn find(town: &Town, seconds: f64) -> Result<Costs, Error> {
    let (graph, started, mut bar) = (town.world.program().graph().flattened(), Instant::now(), None);
    let Some(control) = inert::without(&graph, &[]) else {
        return Err(Error::Unavailable("the graph has no room for the node that a search adds; use --search 0".into()));
    };
    search(&inert::candidates(&graph), |nodes| {
        let elapsed = started.elapsed();
        if elapsed.as_secs_f64() > seconds {
            return Ok(Trial::OutOfTime);
        }
        if elapsed > PATIENCE {
            bar.get_or_insert_with(|| progress_bar((seconds * 1e3) as u64)).set_position(elapsed.as_millis() as u64);
        }
        inert::without(&graph, nodes).map_or(Ok(Trial::Impossible), |other| compare(town, [control.clone(), other]))
    })
}

/// Plays the same frames under both programs, in turns, so that a busy machine slows both.
fn compare(town: &Town, programs: [Program; 2]) -> Result<Trial, Error> {
    let [whole, partial] = programs.map(|program| town.with_program(program));
    let (mut towns, mut shares) = ([whole?, partial?], Vec::new());
    towns.iter_mut().for_each(|copy| copy.world.set_instruction_set(town.world.instruction_set()));
    for pair in 0..SETTLING_FRAMES + PAIRS {
        let mut times = [0.0; 2];
        for which in [pair % 2, 1 - pair % 2] {
            times[which] = towns[which].frame()?.total();
        }
        shares.push(1.0 - times[1] / times[0]);
    }
    Ok(judge(&shares[SETTLING_FRAMES..]))
}

/// A saving counts if three pairs of frames in four show it. Of 48 pairs, chance does that less than once in 2,000 times.
fn judge(shares: &[f64]) -> Trial {
    let showing = shares.iter().filter(|share| **share > LEAST_SHARE).count();
    if 4 * showing >= 3 * shares.len() { Trial::Saves(median(shares.iter().copied())) } else { Trial::Noise }
}

/// Tries each kind, and halves the group that saves the most until single nodes lead. A group that saves nothing is dropped whole.
fn search(
    kinds: &BTreeMap<NodeKind, Vec<&str>>,
    mut try_without: impl FnMut(&[&str]) -> Result<Trial, Error>,
) -> Result<Costs, Error> {
    let mut costs = Costs { is_complete: true, ..Costs::default() };
    let (mut untried, mut groups) = (Vec::from_iter(kinds.values().map(Vec::as_slice)), Vec::new());
    loop {
        while let Some(group) = untried.pop() {
            match (try_without(group)?, group) {
                (Trial::Saves(share), [node]) => costs.nodes.push((node.to_string(), share)),
                (Trial::Saves(share), _) => {
                    let kind = kinds.iter().find(|(_, all)| *all == group);
                    costs.kinds.extend(kind.map(|(kind, _)| (*kind, group.len(), share)));
                    groups.push((share, group));
                }
                (Trial::Noise, _) => {}
                (Trial::Impossible, [node]) => costs.unmeasured.push(node.to_string()),
                (Trial::Impossible, _) => untried.extend(group.chunks(group.len().div_ceil(2))),
                (Trial::OutOfTime, _) => (costs.is_complete, untried, groups) = (false, Vec::new(), Vec::new()),
            }
        }
        costs.nodes.sort_by(|a, b| b.1.total_cmp(&a.1));
        costs.kinds.sort_by(|a, b| b.2.total_cmp(&a.2));
        costs.nodes.truncate(MOST_NODES);
        groups.sort_by(|a, b| a.0.total_cmp(&b.0));
        let to_beat = costs.nodes.get(MOST_NODES - 1).map_or(0.0, |(_, share)| *share);
        let Some((_, group)) = groups.pop().filter(|(share, _)| *share > to_beat) else { return Ok(costs) };
        untried.extend(group.chunks(group.len().div_ceil(2)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Searches 256 nodes, named by number, whose costs add up: 128 Formulas, then Choices. It counts the trials too.
    fn searched(cost: impl Fn(usize) -> f64, needed: &str, most_trials: usize) -> (Costs, usize) {
        let (names, mut trials) = (Vec::from_iter((0..256).map(|number| number.to_string())), 0);
        let halves = names.chunks(128).map(|half| half.iter().map(String::as_str).collect());
        let kinds = [NodeKind::Formula, NodeKind::Choice].into_iter().zip(halves).collect();
        let costs = search(&kinds, |group| {
            trials += 1;
            Ok(match group.iter().map(|name| cost(name.parse().unwrap())).sum::<f64>() {
                _ if trials > most_trials => Trial::OutOfTime,
                _ if group.contains(&needed) => Trial::Impossible,
                share => judge(&[share; PAIRS]),
            })
        });
        (costs.unwrap(), trials)
    }

    #[test]
    fn costly_nodes_are_found_without_trying_each() {
        let cost = |node| [(7, 0.25), (200, 0.5), (201, 0.01)].iter().find(|it| it.0 == node).map_or(0.0, |it| it.1);
        let (costs, trials) = searched(cost, "6", usize::MAX);
        let nodes = vec![("200".into(), 0.5), ("7".into(), 0.25)];
        let kinds = vec![(NodeKind::Choice, 128, 0.5 + 0.01)];
        assert_eq!(costs, Costs { nodes, kinds, unmeasured: vec!["6".into()], is_complete: true });
        // For each kind, the whole and then two trials at each of seven levels.
        assert_eq!(trials, 2 * (1 + 2 * 7));
    }

    #[test]
    fn the_ten_costliest_are_kept_and_a_search_that_is_cut_short_says_so() {
        let cost = |node| if node % 16 == 0 { 0.03 + node as f64 / 1e4 } else { 0.0 };
        let names = Vec::from_iter(searched(cost, "", usize::MAX).0.nodes.into_iter().map(|(name, _)| name));
        assert_eq!(names, ["240", "224", "208", "192", "176", "160", "144", "128", "112", "96"]);
        let (costs, trials) = searched(cost, "", 5);
        assert_eq!((costs.is_complete, costs.kinds.len(), trials), (false, 2, 6));
    }

    #[test]
    fn a_saving_in_only_some_frames_is_noise() {
        let shares = |saving: usize| [vec![0.5; saving], vec![-0.1; PAIRS - saving]].concat();
        assert!(matches!(judge(&shares(35)), Trial::Noise));
        assert!(matches!(judge(&shares(36)), Trial::Saves(0.5)));
    }
}
