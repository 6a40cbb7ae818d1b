//! Reads a whole document, and gives the faults of later passes their lines.

pub(super) mod faults;
pub(super) mod fields;
pub(super) mod from_ron;

use super::{
    FileKind, Source,
    syntax::{
        Form, Syntax,
        locate::{Lines, Spans},
    },
    write::to_ron::WriteFields,
};
use crate::diagnostic::{Diagnostics, Report};
use faults::Faults;
use fields::Fields;

/// The newest `format` of graphs and scenarios.
pub(crate) const FORMAT: u32 = 1;

/// The root of a file.
pub(crate) trait Document: WriteFields + PartialEq + Sized {
    const KIND: FileKind;

    /// A document that holds the default of each optional field.
    fn blank() -> Self;

    /// Reads as much as can be read. Faults go to `fields`.
    fn read(fields: &mut Fields) -> Self;
}

/// As much of a file as could be read, with its faults. Later passes add theirs to the same report.
pub(crate) struct ParsedFile<'a, T> {
    pub document: T,
    pub report: Report,
    source: &'a Source,
    /// The reader removes entries that it cannot read, so that an index in the document is the same here.
    syntax: Syntax,
}

impl<'a, T: Document> ParsedFile<'a, T> {
    pub fn new(source: &'a Source) -> Result<Self, Diagnostics> {
        let mut syntax = source.parse()?;
        check_header(source, &syntax, T::KIND)?;
        let mut faults = Faults::new(source);
        if !["", T::KIND.name()].contains(&syntax.name()) {
            faults.at(syntax.head(), "this is not a kind of file", format!("write {}", T::KIND.name()));
        }
        let mut fields = Fields::of(&mut syntax, T::KIND.name(), &mut faults);
        fields.required::<f64>("format");
        let document = T::read(&mut fields);
        fields.finish();
        let parsed = Self { document, report: faults.report, source, syntax };
        if parsed.report.is_closed() { Err(parsed.finish().1) } else { Ok(parsed) }
    }

    /// The line of each item that was read from a list in the root.
    #[cfg(feature = "lab")]
    pub fn lines_of(&self, field: &str) -> Vec<usize> {
        let (lines, list) = (Lines::new(self.source.text()), self.syntax.field(field).and_then(Syntax::group));
        list.iter().flat_map(|list| &list.items).map(|item| lines.number(item.span().start)).collect()
    }

    /// The document, and every fault with its line, in the order of the file.
    pub fn finish(mut self) -> (T, Diagnostics) {
        let written_as = std::mem::take(&mut self.report.written_as);
        let mut faults = self.report.finish();
        if !faults.is_empty() {
            let (lines, mut spans) =
                (Lines::new(self.source.text()), Spans::new(&self.syntax, self.source.text(), &written_as));
            for fault in faults.0.iter_mut().filter(|fault| fault.file.is_none()) {
                fault.file = Some(self.source.name().to_owned());
                fault.excerpt = Some(lines.excerpt(spans.of(&fault.place)));
            }
            faults.0.sort_by_cached_key(|fault| (fault.file.clone(), fault.position()));
        }
        (self.document, faults)
    }

    /// The document, if nothing was wrong with it.
    pub fn into_result(self) -> Result<T, Diagnostics> {
        let (document, faults) = self.finish();
        if faults.has_errors() { Err(faults) } else { Ok(document) }
    }
}

/// Checks the format's version and the kind of file. A newer format is reported alone, since other faults may be false.
fn check_header(source: &Source, root: &Syntax, wanted: FileKind) -> Result<(), Diagnostics> {
    if let Some(Syntax { span, form: Form::Number(format) }) = root.field("format") {
        if format.fract() != 0.0 || *format < 1.0 {
            let message = "`format` is a whole number from 1";
            return Err(source.fault(span.clone(), message, format!("write format: {FORMAT}")));
        }
        if *format > f64::from(FORMAT) {
            let format = crate::diagnostic::short(*format);
            let message = format!("this file has format {format}, which is newer than this version reads ({FORMAT})");
            return Err(source.fault(span.clone(), message, "update affectgraph to open it"));
        }
    }
    let (message, help) = match (FileKind::of(root), wanted) {
        (Some(found), _) if found == wanted => return Ok(()),
        (_, FileKind::Cast) => ("this is not a cast", "name a file that starts with Cast("),
        (Some(FileKind::Cast), _) => {
            ("this is a cast", "name a graph, or a scenario that has this file in its `casts`")
        }
        (Some(FileKind::Graph), _) => ("this is a graph, not a scenario", "name a scenario whose `graph` is this file"),
        (Some(FileKind::Scenario), _) => {
            ("this is a scenario, not a graph", "name the file in its `graph` field instead")
        }
        _ => ("this is not a graph or a scenario", "a file starts with Graph(, Scenario( or Cast("),
    };
    Err(source.fault(root.head(), message, help))
}
