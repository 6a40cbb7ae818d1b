//! A formula's text in colours: each node in that of its kind.

use crate::{
    document::formula_text::{Meaning, meanings},
    prelude::*,
};
use egui::{TextFormat, text::LayoutJob};

pub fn colored(formula: &str, graph: &Graph, palette: &Palette, font: FontId) -> LayoutJob {
    let (mut job, mut done) = (LayoutJob::default(), 0);
    let mut append = |text: &str, color| job.append(text, 0.0, TextFormat::simple(font.clone(), color));
    for (span, meaning) in meanings(formula, graph) {
        append(&formula[done..span.start], palette.weak);
        done = span.end;
        let color = match meaning {
            // A Formula's own grey would not stand out from the operators.
            Meaning::Node(NodeKind::Formula) | Meaning::Number => palette.text,
            Meaning::Node(kind) => palette.kind(kind),
            Meaning::Quoted => palette.good,
            Meaning::Subject => palette.hue(Hue::SAND),
            Meaning::Word => palette.accent,
            Meaning::Unknown => palette.error,
        };
        append(&formula[span], color);
    }
    append(&formula[done..], palette.weak);
    job
}
