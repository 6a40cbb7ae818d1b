//! The numbers that a search may change, with their limits and the cost of changing them.

use super::Options;
use crate::{
    graph::{Body, Curve, Decay, EdgeKind, Graph, Link, Node, Range, Rule},
    lab::{Knob, links},
    limits,
};

/// How many times stronger an edge without bounds may become, and how many times faster or slower a decay.
const MOST_GROWTH: f64 = 1000.0;

pub(super) struct Parameter {
    pub knob: Knob,
    /// Its value in the graph. That is outside `limits` only for a weight that breaks its own `bounds`.
    pub given: f64,
    pub limits: Range,
    /// The unit in which its changes are measured.
    pub scale: f64,
    /// The value at which it has no effect, such as 1 for a Gain. A threshold or a Trait has none.
    neutral: Option<f64>,
}

impl Parameter {
    /// Every knob that the options allow and the graph does not lock.
    pub fn all(graph: &Graph, options: &Options) -> Vec<Self> {
        let mut params = Vec::new();
        for link in graph.edges().filter(|link| !link.edge.locked) {
            params.push(Self::weight(graph, link, options.signs));
            if options.thresholds {
                if let Some(Curve::Threshold(level)) = link.edge.curve {
                    params.push(Self::level(Knob::Threshold(link.index), level, range_near(graph, link.from, level)));
                }
                if link.edge.kind == EdgeKind::Imprint {
                    let range = range_near(graph, link.from, 0.0);
                    params.push(Self::level(Knob::Above(link.index), link.edge.imprint_level(range), range));
                }
            }
        }
        for (name, node) in graph.nodes().filter(|(_, node)| !node.locked) {
            if options.traits
                && let Body::Trait(level) = &node.body
            {
                params.push(Self::level(Knob::Value(name.to_owned()), level.value, level.range));
            }
            if options.thresholds
                && let Some(label) = node.label()
            {
                params.extend(Self::of_label(graph, name, &label.by));
            }
            if options.decays
                && let Some(Decay::HalfLife(given) | Decay::Linear(given)) = node.decay()
            {
                let limits = Range::new(given / MOST_GROWTH, (given * MOST_GROWTH).min(limits::MAGNITUDE));
                params.push(Self {
                    knob: Knob::Decay(name.to_owned()),
                    given,
                    limits,
                    scale: given,
                    neutral: Some(0.0),
                });
            }
        }
        params
    }

    fn weight(graph: &Graph, link: Link, any_sign: bool) -> Self {
        let (given, neutral) = (link.edge.weight, links::neutral_weight(graph, link));
        let is_factor = links::is_factor(graph, link);
        let span = if is_factor { 1.0 } else { range_near(graph, link.to, 0.0).span() };
        let modest = 0.1 * span / range_near(graph, link.from, 0.0).largest_magnitude();
        let scale = if given == neutral { modest } else { (given - neutral).abs() };
        let far = (MOST_GROWTH * scale).min(limits::MAGNITUDE - 1.0).max((given - neutral).abs());
        let lowest = if is_factor && given >= 0.0 { 0.0 } else { neutral - far };
        let mut limits = link.edge.bounds.unwrap_or(Range::new(lowest, neutral + far));
        if !any_sign && given > neutral {
            limits.low = limits.clamp(neutral);
        } else if !any_sign && given < neutral {
            limits.high = limits.clamp(neutral);
        }
        Self { knob: Knob::Weight(link.index), given, limits, scale, neutral: Some(neutral) }
    }

    fn level(knob: Knob, given: f64, range: Range) -> Self {
        let limits = Range::new(range.low.min(given), range.high.max(given));
        Self { knob, given, limits, scale: range.span(), neutral: None }
    }

    fn of_label(graph: &Graph, name: &str, rule: &Rule) -> Vec<Self> {
        let param = |state: &str, input: &str, level: f64| {
            Self::level(Knob::From(name.to_owned(), state.to_owned()), level, range_near(graph, input, level))
        };
        match rule {
            // The first band has no lower end. The others stay above the one below, or else the graph is refused.
            Rule::Bands(bands) => {
                bands.from.iter().skip(1).map(|(state, level)| param(state, &bands.of, *level)).collect()
            }
            Rule::Strongest(rule) => rule.of.iter().map(|(state, it)| param(state, &it.node, it.from)).collect(),
            _ => Vec::new(),
        }
    }

    /// The value from which a search starts.
    pub fn initial(&self) -> f64 {
        self.limits.clamp(self.given)
    }

    pub fn cost(&self, setting: f64) -> f64 {
        self.price(setting > self.initial()) * (setting - self.initial()).abs() / self.scale
    }

    /// What a change by `scale` costs. Weakening counts twice, so that to halve costs as much as to double.
    pub fn price(&self, upward: bool) -> f64 {
        let weakens = |neutral: f64| if upward { self.given < neutral } else { self.given > neutral };
        if self.neutral.is_some_and(weakens) { 2.0 } else { 1.0 }
    }

    /// The size of a large step from a setting. It grows with the strength, so that far settings are soon reached.
    pub fn stride(&self, setting: f64) -> f64 {
        self.neutral.map_or(self.scale / 2.0, |neutral| self.scale.max((setting - neutral).abs()))
    }

    pub fn is_weight(&self) -> bool {
        matches!(self.knob, Knob::Weight(_))
    }

    pub fn set(&self, graph: &mut Graph, setting: f64) {
        if let Some(edge) = self.knob.edge().and_then(|index| graph.edge_mut(index)) {
            match self.knob {
                Knob::Threshold(_) => edge.curve = Some(Curve::Threshold(setting)),
                Knob::Above(_) => edge.above = Some(setting),
                _ => edge.weight = setting,
            }
        } else if let Some(number) = self.knob.node().and_then(|name| own_number(graph.node_mut(name)?, &self.knob)) {
            *number = setting;
        }
    }
}

fn own_number<'a>(node: &'a mut Node, knob: &Knob) -> Option<&'a mut f64> {
    use Body::*;
    let decay = match &mut node.body {
        Trait(level) => return Some(&mut level.value),
        Label(label) => {
            return match (&mut label.by, knob) {
                (Rule::Bands(bands), Knob::From(_, state)) => bands.from.get_mut(state),
                (Rule::Strongest(rule), Knob::From(_, state)) => rule.of.get_mut(state).map(|it| &mut it.from),
                _ => None,
            };
        }
        Sentiment(sentiment) => &mut sentiment.decay,
        Emotion(fields) | Mood(fields) | Drive(fields) => &mut fields.decay,
        Signal(_) | Stimulus(_) | Memory(_) | Formula(_) | Fuzzy(_) | Choice(_) => return None,
    };
    if let Decay::HalfLife(number) | Decay::Linear(number) = decay { Some(number) } else { None }
}

/// A node's range. For a node without one, it makes up a range that is wide enough for `level`.
pub(super) fn range_near(graph: &Graph, node: &str, level: f64) -> Range {
    let reach = (2.0 * level.abs()).clamp(1.0, limits::MAGNITUDE);
    graph.node(node).and_then(Node::range).unwrap_or(Range::new(-reach, reach))
}
