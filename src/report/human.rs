//! A diagnostic as a report for a person.

use miette::{GraphicalReportHandler, GraphicalTheme, MietteDiagnostic, Report};

use super::{OutputStyle, palette, panels};
use crate::language::diagnostic::{CorrectedLine, Diagnostic, Fix, visible};

/// The width of the line numbers' gutter, at most.
const GUTTER: usize = 14;
/// What lines a text up with that after `help:`.
const INDENT: &str = "        ";

pub(crate) fn human(diagnostic: &Diagnostic, style: OutputStyle) -> String {
    let details = diagnostic.details();
    let width = style.width.saturating_sub(GUTTER).max(20);
    let theme = if style.has_color {
        GraphicalTheme::unicode()
    } else {
        GraphicalTheme::unicode_nocolor()
    };
    let handler = GraphicalReportHandler::new_themed(theme)
        .with_links(false)
        .with_width(style.width)
        .with_wrap_lines(style.is_terminal)
        .with_break_words(false);
    let mut report = String::new();
    // Writing to a string cannot fail, and neither can reading the snippet.
    let _ = handler.render_report(&mut report, head(diagnostic, width).as_ref());

    report += &panels::draw_listings(&details.listings, style);
    if !details.listings.is_empty() && !details.panels.is_empty() {
        report.push('\n');
    }
    report += &panels::draw(&details.panels, style);
    for note in &details.notes {
        report += &footnote("note:", note, style);
    }
    if let Some(help) = &details.help {
        report += &footnote("help:", help, style);
    }
    for (index, fix) in details.fixes.iter().enumerate() {
        report += &draw_fix(fix, index == 0, width, style);
    }
    report
        .lines()
        .flat_map(|line| [line.trim_end_matches(' '), "\n"])
        .collect()
}

fn draw_fix(fix: &Fix, is_first: bool, width: usize, style: OutputStyle) -> String {
    let kind = match (fix.is_certain, is_first) {
        (true, _) => " fix:",
        (false, true) => " try:",
        (false, false) => "  or:",
    };
    let lines = fix.corrected_lines(width);
    let digits = lines.last().map_or(0, |last| last.number.to_string().len());
    let draw = |CorrectedLine {
                    number,
                    text,
                    changes,
                }: &CorrectedLine| {
        let mut drawn = format!(
            "{} │ ",
            style.paint(palette::FAINT, format!("{number:digits$}"))
        );
        let mut done = 0;
        for change in changes.iter().filter(|change| !change.is_empty()) {
            drawn += &text[done..change.start];
            drawn += &style.paint(palette::GOOD, &text[change.clone()]);
            done = change.end;
        }
        drawn + &text[done..] + "\n"
    };
    let drawn = lines.iter().map(draw).collect::<Vec<_>>().join(INDENT);
    match (drawn.is_empty(), fix.is_rewrite) {
        (true, _) => footnote(kind, &fix.title, style),
        (false, true) => format!("  {} {drawn}", style.paint(palette::ACCENT, kind)),
        (false, false) => footnote(kind, &fix.title, style) + INDENT + &drawn,
    }
}

/// Drawn here and not by miette, since it must come after the boards.
fn footnote(kind: &str, text: &str, style: OutputStyle) -> String {
    let lead = format!("  {} ", style.paint(palette::ACCENT, kind));
    let width = if style.is_terminal {
        style.width
    } else {
        usize::MAX
    };
    let options = textwrap::Options::new(width)
        .initial_indent(&lead)
        .subsequent_indent(INDENT);
    textwrap::fill(
        &visible(&text.replace('\t', " ")),
        options.break_words(false),
    ) + "\n"
}

/// What miette draws of a report: the code, the message, and the lines clipped to a width.
fn head(diagnostic: &Diagnostic, width: usize) -> Report {
    let snippet = diagnostic.snippet(width);
    let mut head = MietteDiagnostic::new(visible(diagnostic.message()));
    head.severity = miette::Diagnostic::severity(diagnostic);
    Report::new(
        head.with_code(diagnostic.code())
            .with_labels(snippet.labels()),
    )
    .with_source_code(snippet)
}
