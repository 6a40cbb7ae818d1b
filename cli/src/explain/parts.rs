//! Prints what a Formula or a feeling is made of at one moment. Other minds, and the tags that a formula reads, show
//! only here, since they are not among the origins.

use super::{readings_json, sentence};
use crate::{
    console::{DIM, Failure, printable},
    json::number,
    question::Question,
};
use affectgraph::{
    Handle,
    graph::{EdgeKind, NodeKind},
    lab::{
        Playback, Term, Working, short_number,
        why::{self, Reading},
    },
};
use serde_json::{Value, json};
use std::io::{self, Write};

#[derive(Default)]
pub struct Parts {
    /// They add up to the value.
    terms: Vec<Term>,
    /// What its formula or its rules read by name.
    inputs: Vec<Reading>,
}

impl Parts {
    pub fn of(playback: &Playback, handle: Handle, question: &Question) -> Result<Self, Failure> {
        let (Question { who, node, toward, .. }, program) = (question, playback.scene().program());
        let (graph, id) = (program.graph(), program.node(node)?);
        let has_rests = graph.edges_into(node).iter().any(|link| link.edge.kind == EdgeKind::Rest);
        if !graph.kind(node).is_some_and(|kind| kind.is_computed() || kind == NodeKind::Sentiment && has_rests) {
            return Ok(Self::default());
        }
        let (working, mut inputs) = match toward {
            Some(subject) => {
                (playback.working_toward(handle, id, subject)?, why::inputs_toward(playback, who, node, subject)?)
            }
            None => (playback.working(handle, id)?, why::inputs(playback, who, node)?),
        };
        let Working::Adds(sum) = working else { return Ok(Self { terms: Vec::new(), inputs }) };
        let is_term =
            |it: &Reading| it.who == *who && sum.terms.iter().any(|term| term.edge.is_some() && term.source == it.node);
        inputs.retain(|reading| !is_term(reading));
        let plain = |source: &str, value: f64| {
            (value != 0.0).then(|| Term { source: source.into(), edge: None, value, weight: 1.0, result: value })
        };
        let (base, limit) = (plain("its own formula", sum.base), plain("limits", sum.value - sum.unclamped));
        Ok(Self { terms: base.into_iter().chain(sum.terms).chain(limit).collect(), inputs })
    }

    pub fn add_to(&self, answer: &mut Value) {
        let one = |Term { source, value, weight, result, .. }: &Term| {
            let [value, weight, amount] = [value, weight, result].map(|it| number(*it as f32));
            json!({"source": source, "value": value, "weight": weight, "amount": amount})
        };
        if !self.terms.is_empty() {
            answer["parts"] = self.terms.iter().map(one).collect();
        }
        if !self.inputs.is_empty() {
            answer["inputs"] = readings_json(&self.inputs);
        }
    }

    pub fn describe(&self, out: &mut impl Write) -> io::Result<()> {
        if !self.terms.is_empty() {
            writeln!(out, "\nIt is made of")?;
        }
        for Term { source, value, weight, result, .. } in &self.terms {
            let [value, factor, amount] = [*value, *weight, result + 0.0].map(short_number);
            let how = if *weight == 1.0 { String::new() } else { format!(" {DIM}({value} × {factor}){DIM:#}") };
            writeln!(out, "  {amount:>7}  {}{how}", printable(source))?;
        }
        if !self.inputs.is_empty() {
            writeln!(out, "\nIt reads")?;
        }
        self.inputs.iter().try_for_each(|reading| writeln!(out, "  {}", sentence(reading)))
    }
}
