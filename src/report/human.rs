//! A diagnostic as a report for a person.

use std::fmt::{self, Display};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, Severity, SourceCode};

use super::snippet::Snippet;
use super::{OutputStyle, palette, panels};
use crate::language::diagnostic::{Code, Diagnostic, visible};

/// The width of the line numbers' gutter, at most.
const GUTTER: usize = 14;

pub(crate) fn human(diagnostic: &Diagnostic, style: OutputStyle) -> String {
    let details = diagnostic.details();
    let labels = if diagnostic.is(Code::NotText) { &[] } else { &details.labels[..] };
    let snippet = Snippet::new(labels, style.width.saturating_sub(GUTTER).max(20));
    let theme =
        if style.has_color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let handler = GraphicalReportHandler::new_themed(theme)
        .with_links(false)
        .with_width(style.width)
        .with_wrap_lines(style.is_terminal)
        .with_break_words(false);
    let mut report = String::new();
    // Writing to a string cannot fail, and neither can reading the snippet.
    let _ = handler.render_report(&mut report, &Adapter { diagnostic, snippet });

    report += &panels::draw_listings(&details.listings, style);
    if !details.listings.is_empty() && !details.panels.is_empty() {
        report.push('\n');
    }
    report += &panels::draw(&details.panels, style);
    let notes = details.notes.iter().map(|note| ("note:", note));
    for (kind, text) in notes.chain(details.help.iter().map(|help| ("help:", help))) {
        report += &footnote(kind, text, style);
    }
    report.lines().flat_map(|line| [line.trim_end_matches(' '), "\n"]).collect()
}

/// Drawn here and not by miette, since it must come after the boards.
fn footnote(kind: &str, text: &str, style: OutputStyle) -> String {
    let lead = format!("  {} ", style.paint(palette::ACCENT, kind));
    let width = if style.is_terminal { style.width } else { usize::MAX };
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
