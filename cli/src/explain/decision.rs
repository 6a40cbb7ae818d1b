//! Prints a Choice's decision: every option's score for every subject, and what came of it.

use crate::{
    console::{BOLD, DIM, GOOD, printable},
    json,
};
use affectgraph::{
    Verdict,
    lab::{
        short_number,
        why::{Decision, Weighed},
    },
};
use serde_json::{Value, json};
use std::io::{self, Write};

pub fn to_json(Weighed { option, subject, record, label, candidate, .. }: &Weighed) -> Value {
    json!({
        "option": option,
        "subject": subject,
        "record": record,
        "score": json::number(candidate.score),
        "commitment": json::number(candidate.commitment),
        "luck": json::number(candidate.luck),
        "verdict": candidate.verdict.name(),
        "label": label,
        "terms": json::terms(&candidate.terms),
    })
}

pub fn describe(out: &mut impl Write, decision: &Decision) -> io::Result<()> {
    let number = |value: f32| short_number(value.into());
    writeln!(out)?;
    for Weighed { option, subject, record, label, candidate, .. } in &decision.options {
        let toward = subject.as_ref().map_or(String::new(), |subject| format!(" → {subject}"));
        let record = record.as_ref().map_or(String::new(), |record| format!(" [{}]", printable(record)));
        let style = if candidate.verdict == Verdict::Won { GOOD } else { DIM };
        let (total, option, outcome) = (number(candidate.total()), printable(option), printable(label));
        writeln!(out, "  {total:>7}  {BOLD}{option}{toward}{BOLD:#}{record}  {style}{outcome}{style:#}")?;
        let bonuses = [("commitment", candidate.commitment), ("luck", candidate.luck)];
        let bonuses = bonuses.into_iter().filter(|(_, bonus)| *bonus != 0.0);
        let terms = candidate.terms.iter().map(|(text, value)| format!("{text} {}", number(*value)));
        let parts: Vec<String> =
            terms.chain(bonuses.map(|(name, bonus)| format!("{name} +{}", number(bonus)))).collect();
        if !parts.is_empty() {
            writeln!(out, "{:11}{}", "", parts.join(", "))?;
        }
    }
    Ok(())
}
