//! The lines that are said in a run.

use super::{story::name_at, summary::Summary};
use crate::console::{BOLD, DIM, printable};
use affectgraph::{
    Line,
    lab::{Happening, Incident, Scene, clock},
};
use serde_json::{Value, json};
use std::io::{self, Write};

/// The position in the cast of the one who speaks in a happening, and what they say.
pub fn said(happening: &Happening) -> Option<(usize, &Line)> {
    let (Incident::Relabelled { who, .. } | Incident::Picked { who, .. }) = happening.incident else { return None };
    Some((who, happening.line.as_deref()?))
}

pub fn quoted(line: &Line) -> String {
    format!("“{}”", printable(&line.text))
}

/// Steps, each with a speaker and a line.
#[derive(Default)]
pub struct Transcript(Vec<(u64, usize, Line)>);

impl Transcript {
    /// Keeps what is said by the character at this position in the cast, or by anyone.
    pub fn follow(&mut self, happenings: &[Happening], only: Option<usize>) {
        for happening in happenings {
            let said = said(happening).filter(|(who, _)| only.is_none_or(|only| only == *who));
            self.0.extend(said.map(|(who, line)| (happening.step, who, line.clone())));
        }
    }

    pub fn write(&self, scene: &Scene, out: &mut impl Write) -> io::Result<()> {
        let width = self.0.iter().map(|(step, ..)| clock(scene.time_of(*step)).len()).max().unwrap_or(0);
        self.0.iter().try_for_each(|(step, who, line)| {
            let (time, name) = (clock(scene.time_of(*step)), name_at(scene, *who));
            writeln!(out, "{DIM}{time:width$}{DIM:#}  {BOLD}{name}{BOLD:#}: {}", printable(&line.text))
        })
    }

    pub fn write_json(&self, scene: &Scene, summary: &Summary, out: &mut impl Write) -> io::Result<()> {
        let one = |(step, who, line): &(u64, usize, Line)| json!({"at": scene.time_of(*step), "who": name_at(scene, *who), "key": line.key, "text": line.text});
        let lines: Value = self.0.iter().map(one).collect();
        writeln!(out, "{:#}", json!({"transcript": lines, "met": summary.met, "failed": summary.failures.len()}))
    }
}
