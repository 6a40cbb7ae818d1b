//! Prints a change to a file as a unified diff.

use crate::{
    console::{ACCENT, BOLD, GOOD, printable},
    output,
};
use affectgraph::Source;
use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};
use similar::{ChangeTag, TextDiff};
use std::io::{self, BufWriter, IsTerminal, Write};

/// A terminal gets colours. A pipe gets the exact bytes of a UTF-8 file, which `patch` needs.
pub fn print(old: &Source, new: &Source) -> io::Result<()> {
    let stdout = io::stdout();
    if stdout.is_terminal() || AutoStream::choice(&stdout) != ColorChoice::Never {
        write(old, new, true, &mut output::styled())
    } else {
        write(old, new, false, &mut BufWriter::new(output::exact()))
    }
}

fn write(old: &Source, new: &Source, for_a_person: bool, out: &mut impl Write) -> io::Result<()> {
    let mark = if old.to_bytes().starts_with("\u{FEFF}".as_bytes()) { "\u{FEFF}" } else { "" };
    let texts = [old, new].map(|source| format!("{mark}{}", source.text()));
    // `similar` would also end a line at a lone carriage return, and `patch` does not.
    let ends: &[char] = if for_a_person && !old.text().contains('\n') { &['\r'] } else { &['\n'] };
    let [before, after] = texts.each_ref().map(|text| Vec::from_iter(text.split_inclusive(ends)));
    let [bold, accent, removed, added] =
        if for_a_person { [BOLD, ACCENT, AnsiColor::Red.on_default(), GOOD] } else { [Style::new(); 4] };
    // Without a tab after it, a name ends at its first space.
    let name = printable(old.name()) + if old.name().contains(' ') { "\t" } else { "" };
    writeln!(out, "{bold}--- {name}\n+++ {name}{bold:#}")?;
    for hunk in TextDiff::from_slices(&before, &after).unified_diff().context_radius(1).iter_hunks() {
        writeln!(out, "{accent}{}{accent:#}", hunk.header())?;
        for change in hunk.iter_changes() {
            let (tag, line) = (change.tag(), change.value());
            if for_a_person {
                let style = match tag {
                    ChangeTag::Delete => removed,
                    ChangeTag::Insert => added,
                    ChangeTag::Equal => Style::new(),
                };
                let cells: Vec<String> = line.trim_end_matches(['\r', '\n']).split('\t').map(printable).collect();
                writeln!(out, "{style}{tag}{}{style:#}", cells.join("\t"))?;
            } else {
                let end = if line.ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" };
                write!(out, "{tag}{line}{end}")?;
            }
        }
    }
    out.flush()
}
