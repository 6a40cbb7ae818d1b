//! Prints a fault with its source line.

use super::{Diagnostic, Severity};
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet, normalize_untrusted_str};
use std::fmt;

impl Diagnostic {
    /// The same text as `Display`, with ANSI colours for a terminal.
    pub fn to_ansi(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(level.primary_title(&self.message));
        // The crate makes titles and source lines safe for a terminal, but prints paths and help as they are.
        let path = normalize_untrusted_str(&self.file.clone().unwrap_or_else(|| self.place.to_string()));
        group = match &self.excerpt {
            Some(excerpt) => {
                let snippet = Snippet::source(&excerpt.text)
                    .line_start(excerpt.line)
                    .annotation(AnnotationKind::Primary.span(excerpt.highlight.clone()));
                if excerpt.starts_line {
                    group.element(snippet.path(&path))
                } else {
                    // A snippet would count the column from the start of the window.
                    let origin = Origin::path(&path).line(excerpt.line).char_column(excerpt.column);
                    group.element(origin).element(snippet)
                }
            }
            None if path.is_empty() => group,
            None => group.element(Origin::path(&path)),
        };
        renderer.render(&[group.element(Level::HELP.message(normalize_untrusted_str(&self.help)))])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.render(&Renderer::plain()))
    }
}
