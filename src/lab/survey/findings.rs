//! Finds what a designer should look at: stuck nodes, populations that settle, states that nobody reaches, and outliers.

use super::{Measure, Survey, long_run::Symptom};
use crate::lab::{percent, short_number};
use std::fmt;

/// A node is stuck if this share of the people, or more, spend most of the run at one end of its range.
const STUCK_SHARE: f64 = 0.01;
/// A long run is flagged if this share of the people, or of the rest of the cast, show the same symptom.
const AFFECTED_SHARE: f64 = 1.0 / 3.0;
/// An outlier is this many standard deviations from the median, or more.
const FAR: f64 = 2.0;
/// A standard deviation counts as at least this share of the node's range, so that trifles make no outliers.
const LEAST_DEVIATION: f64 = 0.01;
const MOST_OUTLIERS: usize = 6;

/// A sign that a graph does not do what its author meant, or that the scenario does not show it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Finding {
    /// States of a Label, or options of a Choice, that none of the people entered, nor anyone else of the cast.
    #[non_exhaustive]
    Unreached {
        /// The Label or the Choice.
        node: String,
        /// The states. There is at least one.
        states: Vec<String>,
    },
    /// A node that spends most of the run at an end of its range, where it neither rests nor was put.
    #[non_exhaustive]
    Stuck {
        /// The node.
        node: String,
        /// The end of the range at which it stays.
        limit: f32,
        /// The share of the people in whom it does.
        share: f64,
        /// The person in whom it stays longest.
        person: usize,
    },
    /// A node that is at the ends of its range for over a quarter of a long run's second half.
    #[non_exhaustive]
    Pinned {
        /// The node.
        node: String,
        /// In whom it is.
        affected: Affected,
    },
    /// Characters do nothing for over three quarters of a long run's second half, not counting the two minutes after
    /// each pick. Only the Choices that perform events count, if there are any.
    #[non_exhaustive]
    Idle {
        /// The first of those Choices.
        node: String,
        /// Who is idle.
        affected: Affected,
    },
    /// A state, other than the one in which a character began, that lasts for over three quarters of a long run's
    /// second half.
    #[non_exhaustive]
    OneState {
        /// The Label or the Choice.
        node: String,
        /// The state.
        state: String,
        /// Who stays in it.
        affected: Affected,
    },
}

/// Whom a finding of a long run is true of. One of the two shares is a third or more.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Affected {
    /// The share of the people.
    pub people: f64,
    /// The share of the rest of the cast, over all the people's runs.
    pub others: f64,
    /// A person in whose run it can be seen.
    pub person: usize,
}

/// The person who is furthest from the rest in one node.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outlier {
    /// The person's number.
    pub person: usize,
    /// The node in which the person stands out.
    pub node: String,
    /// The measure by which the person stands out.
    pub measure: Measure,
    /// The person's value.
    pub value: f32,
    /// Everyone's median.
    pub median: f32,
    /// How many standard deviations `value` is from `median`.
    pub distance: f64,
    /// The person's one or two varied values that account for most of it, by their correlation over everyone.
    pub traits: Vec<(String, f64)>,
}

impl Finding {
    /// The node that it is about.
    pub fn node(&self) -> &str {
        let (Self::Unreached { node, .. }
        | Self::Stuck { node, .. }
        | Self::Pinned { node, .. }
        | Self::Idle { node, .. }
        | Self::OneState { node, .. }) = self;
        node
    }

    /// A person in whose run it can be seen. A state that nobody reaches has none.
    pub fn person(&self) -> Option<usize> {
        match self {
            Self::Unreached { .. } => None,
            Self::Stuck { person, .. } => Some(*person),
            Self::Pinned { affected, .. } | Self::Idle { affected, .. } | Self::OneState { affected, .. } => {
                Some(affected.person)
            }
        }
    }
}

impl fmt::Display for Affected {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let shares = [(self.people, "people"), (self.others, "the rest of the cast")].into_iter();
        let shares =
            shares.filter(|(share, _)| *share > 0.0).map(|(share, whom)| format!("{} of {whom}", percent(share)));
        out.write_str(&Vec::from_iter(shares).join(" and "))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unreached { node, states } => write!(out, "{node} is never {}", states.join(", ")),
            Self::Stuck { node, limit, share, .. } => {
                write!(out, "{node} is stuck at {} in {} of people", short_number((*limit).into()), percent(*share))
            }
            Self::Pinned { node, affected } => write!(out, "{node} is pinned at a limit in {affected}"),
            Self::Idle { affected, .. } => write!(out, "{affected} are mostly idle"),
            Self::OneState { node, state, affected } => write!(out, "{node} stays {state} in {affected}"),
        }
    }
}

/// A sentence that leaves out the person's number.
impl fmt::Display for Outlier {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // Both numbers are rounded to two digits of the gap between them.
        let digits = (1.0 - libm::log10f((self.value - self.median).abs()).floor()).clamp(0.0, 15.0) as usize;
        let shown = |value: f32| short_number(format!("{value:.digits$}").parse().unwrap_or(0.0));
        write!(out, "{} {} is {}, against {}", self.measure.name(), self.node, shown(self.value), shown(self.median))?;
        for (word, (node, value)) in [", with", " and"].into_iter().zip(&self.traits) {
            write!(out, "{word} {node} {}", short_number(*value))?;
        }
        Ok(())
    }
}

impl Survey {
    /// The nodes that are stuck, then what a long run settles into, and then the states that nobody reaches.
    pub fn findings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (number, stuck) in self.setup.numbers.iter().zip(&self.tally.stuck) {
            for (limit, time) in number.limits.into_iter().zip(stuck) {
                let share = time.people as f64 / self.played() as f64;
                if let Some(super::Sighting { person, .. }) = time.example.filter(|_| share >= STUCK_SHARE) {
                    findings.push(Finding::Stuck { node: self.setup.name(number.node).into(), limit, share, person });
                }
            }
        }
        for finding in self.long_run_findings() {
            let is_stuck = |it: &Finding| matches!(it, Finding::Stuck { node, .. } if node == finding.node());
            if !findings.iter().any(is_stuck) {
                findings.push(finding);
            }
        }
        for ((node, shares), others) in self.shares().zip(&self.tally.others).filter(|_| self.played() > 0) {
            let unreached = shares.iter().zip(others).filter(|(share, by_others)| share.people == 0 && !**by_others);
            let states: Vec<String> = unreached.map(|(share, _)| share.state.to_owned()).collect();
            findings.extend((!states.is_empty()).then(|| Finding::Unreached { node: node.to_owned(), states }));
        }
        findings
    }

    fn long_run_findings(&self) -> impl Iterator<Item = Finding> {
        let (setup, played) = (&*self.setup, self.played() as f64);
        let others = setup.staying.iter().filter(|name| *name != self.who()).count().max(1) as f64;
        self.tally.symptoms.iter().filter_map(move |(symptom, cases)| {
            let (people, others) = (cases.people as f64 / played, cases.others as f64 / (played * others));
            let affected = Affected { people, others, person: cases.example };
            let finding = match *symptom {
                Symptom::Pinned { number } => {
                    Finding::Pinned { node: setup.name(setup.numbers[number].node).into(), affected }
                }
                Symptom::Idle => Finding::Idle { node: setup.name(*setup.acting_choices.first()?).into(), affected },
                Symptom::OneState { node, state } => {
                    let node = setup.state_nodes[node].0;
                    let state = setup.scene.program().states(node).ok()?[state].to_string();
                    Finding::OneState { node: setup.name(node).into(), state, affected }
                }
            };
            (people.max(others) >= AFFECTED_SHARE).then_some(finding)
        })
    }

    /// Up to six outliers, the furthest first. No person or node is listed twice.
    pub fn outliers(&self) -> Vec<Outlier> {
        let furthest = |node| Measure::ALL.iter().filter_map(move |measure| self.furthest(node, *measure));
        let mut all: Vec<Outlier> = self.moved().flat_map(furthest).filter(|it| it.distance >= FAR).collect();
        all.sort_by(|a, b| b.distance.total_cmp(&a.distance));
        let mut kept = Vec::<Outlier>::new();
        for outlier in all {
            let is_new = kept.iter().all(|it| it.person != outlier.person && it.node != outlier.node);
            if is_new && kept.len() < MOST_OUTLIERS {
                kept.push(Outlier { traits: self.traits(&outlier), ..outlier });
            }
        }
        kept
    }

    fn furthest(&self, node: &str, measure: Measure) -> Option<Outlier> {
        let (values, all) = (self.values(node, measure)?, self.distribution(node, measure, 1)?);
        let value = if all.high - all.median >= all.median - all.low { all.high } else { all.low };
        let range = self.scene().program().graph().node(node)?.range();
        let least = LEAST_DEVIATION * range.map_or(value.abs().into(), |range| range.span());
        let deviation = mean_and_variance(values).1.sqrt().max(least).max(f64::MIN_POSITIVE);
        Some(Outlier {
            person: values.iter().position(|other| *other == value)?,
            node: node.to_owned(),
            measure,
            value,
            median: all.median,
            distance: f64::from((value - all.median).abs()) / deviation,
            traits: Vec::new(),
        })
    }

    /// The varied values that best explain an outlier. They are drawn independently, so each slope can be fitted alone.
    fn traits(&self, outlier: &Outlier) -> Vec<(String, f64)> {
        let values = self.values(&outlier.node, outlier.measure).unwrap_or_default();
        let (usual, gap) = (mean_and_variance(values).0, f64::from(outlier.value - outlier.median));
        let parts = self.setup.people.variations.iter().map(|variation| {
            let drawn: Vec<f32> = (0..values.len()).map(|person| variation.value(person) as f32).collect();
            let (mean, variance) = mean_and_variance(&drawn);
            let products = drawn.iter().zip(values).map(|(x, y)| (f64::from(*x) - mean) * (f64::from(*y) - usual));
            let slope = products.sum::<f64>() / values.len() as f64 / variance;
            (slope * (variation.value(outlier.person) - mean) / gap, variation)
        });
        let mut parts: Vec<_> = parts.filter(|(part, _)| *part > 0.0).collect();
        parts.sort_by(|a, b| b.0.total_cmp(&a.0));
        let leading = parts.iter().take(2).filter(|(part, _)| *part >= parts[0].0 / 4.0);
        leading.map(|(_, variation)| (variation.node.clone(), variation.value(outlier.person))).collect()
    }
}

fn mean_and_variance(values: &[f32]) -> (f64, f64) {
    let (values, count) = (values.iter().map(|value| f64::from(*value)), values.len() as f64);
    let mean = values.clone().sum::<f64>() / count;
    (mean, values.map(|value| (value - mean) * (value - mean)).sum::<f64>() / count)
}
