//! A diagnostic as a report for a person.

use std::fmt::{self, Display};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, Severity, SourceCode};

use super::snippet::Snippet;
use super::{Look, exhibits, style};
use crate::language::diagnostic::{Code, Diagnostic, visible};

/// The width of the line numbers' gutter, at most.
const GUTTER: usize = 14;

pub(crate) fn human(diagnostic: &Diagnostic, look: Look) -> String {
    let details = diagnostic.details();
    let labels = if diagnostic.is(Code::NotText) { &[] } else { &details.labels[..] };
    let snippet = Snippet::new(labels, look.width.saturating_sub(GUTTER).max(20));
    let theme =
        if look.has_color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let handler = GraphicalReportHandler::new_themed(theme)
        .with_links(false)
        .with_width(look.width)
        .with_wrap_lines(look.is_terminal)
        .with_break_words(false);
    let mut report = String::new();
    // Writing to a string cannot fail, and neither can reading the snippet.
    let _ = handler.render_report(&mut report, &Adapter { diagnostic, snippet });

    report += &exhibits::draw_listings(&details.listings, look);
    if !details.listings.is_empty() && !details.exhibits.is_empty() {
        report.push('\n');
    }
    report += &exhibits::draw(&details.exhibits, look);
    let notes = details.notes.iter().map(|note| ("note:", note));
    for (kind, text) in notes.chain(details.help.iter().map(|help| ("help:", help))) {
        report += &footnote(kind, text, look);
    }
    report.lines().flat_map(|line| [line.trim_end_matches(' '), "\n"]).collect()
}

/// Drawn here and not by miette, since it must come after the boards.
fn footnote(kind: &str, text: &str, look: Look) -> String {
    let lead = format!("  {} ", look.paint(style::ACCENT, kind));
    let width = if look.is_terminal { look.width } else { usize::MAX };
    let options = textwrap::Options::new(width).initial_indent(&lead).subsequent_indent("        ");
    textwrap::fill(&visible(text), options.break_words(false)) + "\n"
}

struct Adapter<'a> {
    diagnostic: &'a Diagnostic,
    snippet: Snippet,
}

impl miette::Diagnostic for Adapter<'_> {
    fn code<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        Some(Box::new(self.diagnostic.code()))
    }

    fn severity(&self) -> Option<Severity> {
        Some(if self.diagnostic.details().code.is_warning() {
            Severity::Warning
        } else {
            Severity::Error
        })
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.snippet)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.snippet.labels()))
    }
}

impl Display for Adapter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&visible(self.diagnostic.message()))
    }
}

impl fmt::Debug for Adapter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.diagnostic, f)
    }
}

impl std::error::Error for Adapter<'_> {}
