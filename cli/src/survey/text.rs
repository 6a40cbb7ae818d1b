//! What `survey` prints for a person.

use super::{Arguments, Coverage};
use crate::{
    console::{ACCENT, BOLD, DIM, GOOD, NOTABLE, counted, printable},
    run::summary::{SPARKS, write_title},
};
use affectgraph::lab::{
    clock, percent, short_number,
    survey::{Distribution, Finding, Measure, Sighting, Survey},
};
use std::{
    io::{self, Write},
    path::Path,
};
use unicode_width::UnicodeWidthStr;

const BINS: usize = 24;
const BAR_WIDTH: f64 = 24.0;

fn padded(name: &str, width: usize) -> String {
    format!("{}{}", printable(name), " ".repeat(width.saturating_sub(name.width())))
}

fn widest<'a>(names: impl Iterator<Item = &'a str>) -> usize {
    names.map(UnicodeWidthStr::width).max().unwrap_or(0).min(30)
}

pub fn write_survey(path: &Path, survey: &Survey, arguments: &Arguments, out: &mut impl Write) -> io::Result<()> {
    write_title(path, survey.scene(), [0, survey.scene().last_step()], out)?;
    writeln!(out, "\n{survey}")?;
    if survey.varied().len() == 0 && !arguments.anyone {
        writeln!(out, "{DIM}--anyone also draws the Traits that are given.{DIM:#}")?;
    }
    write_histograms(survey, arguments.measure, out)?;
    write_shares(survey, out)?;
    write_verdicts(survey, out)?;
    writeln!(out, "\n{BOLD}Findings{BOLD:#}")?;
    let (findings, outliers) = (survey.findings(), survey.outliers());
    findings.iter().try_for_each(|finding| writeln!(out, "  {}", finding_line(finding)))?;
    if findings.is_empty() {
        writeln!(out, "  {GOOD}Every state is reached, and nothing is stuck.{GOOD:#}")?;
    }
    if !outliers.is_empty() {
        writeln!(out, "\n{BOLD}Outliers{BOLD:#} {DIM}(add --person N to print one's scenario){DIM:#}")?;
    }
    outliers.iter().try_for_each(|it| writeln!(out, "  {ACCENT}person {:<5}{ACCENT:#} {it}", it.person))
}

fn finding_line(finding: &Finding) -> String {
    let word = if matches!(finding, Finding::Stuck { .. }) { "longest in" } else { "as in the run of" };
    let example = finding.person().map_or(String::new(), |person| format!(" {DIM}({word} person {person}){DIM:#}"));
    format!("{NOTABLE}!{NOTABLE:#} {}{example}", printable(&finding.to_string()))
}

fn write_histograms(survey: &Survey, measure: Measure, out: &mut impl Write) -> io::Result<()> {
    let width = widest(survey.moved());
    if width > 0 {
        writeln!(out, "\n{BOLD}Each person's {} value{BOLD:#}", measure.name())?;
    }
    for (node, all) in survey.moved().filter_map(|node| Some((node, survey.distribution(node, measure, BINS)?))) {
        let size = if all.low < all.high { all.high - all.low } else { all.high.abs() };
        let digits = (2.0 - size.log10().floor()).clamp(0.0, 6.0) as usize;
        let shown = |value: f32| short_number(format!("{value:.digits$}").parse().unwrap_or(0.0));
        let (node, [low, median, high]) = (padded(node, width), [all.low, all.median, all.high].map(shown));
        if low == high {
            writeln!(out, "  {node}  {low:>8} {DIM}for everyone{DIM:#}")?;
        } else {
            writeln!(out, "  {node}  {low:>8} {} {high:<8}  {DIM}median{DIM:#} {median}", histogram(&all))?;
        }
    }
    Ok(())
}

/// A bin with anyone in it is never blank.
fn histogram(all: &Distribution) -> String {
    let tallest = all.bins.iter().copied().max().unwrap_or(1);
    let spark = |count: &usize| if *count == 0 { ' ' } else { SPARKS[(count * SPARKS.len()).div_ceil(tallest) - 1] };
    all.bins.iter().map(spark).collect()
}

fn write_shares(survey: &Survey, out: &mut impl Write) -> io::Result<()> {
    for (node, mut shares) in survey.shares() {
        shares.retain(|share| share.people > 0);
        shares.sort_by(|a, b| b.fraction.total_cmp(&a.fraction));
        writeln!(out, "\n{BOLD}{node}{BOLD:#} {DIM}(share of the time){DIM:#}")?;
        let width = widest(shares.iter().map(|share| share.state));
        for share in shares {
            let (state, bar) = (padded(share.state, width), "█".repeat((share.fraction * BAR_WIDTH).round() as usize));
            // A state that was left in the step of its entry has no steps, but it was reached.
            let time = percent(share.fraction.max(f64::MIN_POSITIVE));
            let people = percent(share.people as f64 / survey.played() as f64);
            let bar = padded(&bar, BAR_WIDTH as usize);
            writeln!(out, "  {state}  {time:>6} {ACCENT}{bar}{ACCENT:#}  {DIM}reached by {people}{DIM:#}")?;
        }
    }
    Ok(())
}

fn write_verdicts(survey: &Survey, out: &mut impl Write) -> io::Result<()> {
    let (all, timeline) = (survey.pass_rates(), &survey.scene().scenario().timeline);
    if !all.is_empty() {
        let held = all.iter().filter(|rate| rate.failure.is_none()).count();
        writeln!(out, "\n{BOLD}Expectations{BOLD:#} {DIM}({held} of {} hold for everyone){DIM:#}", all.len())?;
    }
    for (rate, Sighting { person, .. }) in all.iter().filter_map(|rate| Some((rate, rate.failure?))) {
        let (entry, met) = (&timeline[rate.entry], percent(rate.met as f64 / survey.played() as f64));
        let claim = printable(&entry.action.to_string());
        writeln!(out, "  {met:>6}  {DIM}{}{DIM:#} {claim} {DIM}(not for person {person}){DIM:#}", clock(entry.at))?;
    }
    Ok(())
}

/// One of several scenarios.
pub fn write_line(path: &Path, survey: &Survey, out: &mut impl Write) -> io::Result<()> {
    let varied = counted(survey.varied().len(), "value");
    writeln!(out, "{} {DIM}({} × {}, {varied} varied){DIM:#}", path.display(), survey.played(), survey.who())
}

pub fn write_coverage(coverage: &Coverage, out: &mut impl Write) -> io::Result<()> {
    let scenarios = counted(coverage.scenarios, "scenario");
    writeln!(out, "\n{BOLD}{}{BOLD:#} {DIM}({scenarios}){DIM:#}", coverage.graph.display())?;
    for (path, finding) in &coverage.stuck {
        writeln!(out, "  {} {DIM}in {}{DIM:#}", finding_line(finding), path.display())?;
    }
    for (node, states) in &coverage.unreached {
        writeln!(out, "  {NOTABLE}!{NOTABLE:#} {node} is never {}", printable(&states.join(", ")))?;
    }
    if coverage.stuck.is_empty() && coverage.unreached.is_empty() {
        writeln!(out, "  {GOOD}Every state is reached, and nothing is stuck.{GOOD:#}")?;
    }
    Ok(())
}
