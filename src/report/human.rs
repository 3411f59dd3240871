//! A diagnostic as a report for a person.

use miette::{GraphicalReportHandler, GraphicalTheme, MietteDiagnostic, Report};

use super::{OutputStyle, palette, panels};
use crate::language::diagnostic::{Diagnostic, DiffKind, DiffLine, Fix, diff, visible};

/// The most columns that the line numbers and the frame take, left of a line of the script.
const GUTTER: usize = 14;
/// A line of the script gets this many columns, however narrow the terminal is.
const MIN_LINE_WIDTH: usize = 20;
/// As wide as `  help: `, so that further lines start below the text of the first.
const INDENT: &str = "        ";

pub(crate) fn human(diagnostic: &Diagnostic, style: OutputStyle) -> String {
    let details = diagnostic.details();
    let mut report = draw_head(diagnostic, style);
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
        let heading = if fix.is_certain {
            " fix:"
        } else if index == 0 {
            " try:"
        } else {
            "  or:"
        };
        report += &draw_fix(heading, fix, style);
    }
    without_trailing_spaces(&report)
}

/// The columns that are left for a line of the script.
fn line_width(style: OutputStyle) -> usize {
    style.width.saturating_sub(GUTTER).max(MIN_LINE_WIDTH)
}

/// What miette draws of a report: the code, the message, and the labelled lines.
fn draw_head(diagnostic: &Diagnostic, style: OutputStyle) -> String {
    let snippet = diagnostic.snippet(line_width(style));
    let mut head = MietteDiagnostic::new(visible(diagnostic.message()))
        .with_code(diagnostic.code())
        .with_labels(snippet.labels());
    head.severity = miette::Diagnostic::severity(diagnostic);
    let report = Report::new(head).with_source_code(snippet);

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
    let mut drawn = String::new();
    // Writing to a string cannot fail, and neither can reading the snippet.
    let _ = handler.render_report(&mut drawn, report.as_ref());
    drawn
}

fn draw_fix(heading: &str, fix: &Fix, style: OutputStyle) -> String {
    let lines = diff(fix, line_width(style));
    let Some(last_number) = lines.iter().map(|line| line.number).max() else {
        return footnote(heading, &fix.title, style);
    };
    let digits = last_number.to_string().len();
    let drawn: Vec<String> = lines
        .iter()
        .map(|line| draw_diff_line(line, digits, style))
        .collect();
    let lead = match &fix.caption {
        Some(caption) => footnote(heading, caption, style) + INDENT,
        None => draw_heading(heading, style),
    };
    lead + &drawn.join(INDENT)
}

/// `2 │ print sum`, with a number of so many digits, and with what is new in colour.
fn draw_diff_line(line: &DiffLine, digits: usize, style: OutputStyle) -> String {
    let number = style.paint(palette::FAINT, format!("{:digits$}", line.number));
    let sign = line.kind.sign();
    let mut drawn = match line.kind {
        DiffKind::Kept => format!("{number} {sign} "),
        DiffKind::Added => format!("{number} {} ", style.paint(palette::GOOD, sign)),
        DiffKind::Removed => format!("{number} {} ", style.paint(palette::BAD, sign)),
        DiffKind::Gap => format!("{:digits$} {sign} ", ""),
    };
    let mut copied = 0;
    for part in line.new_parts.iter().filter(|part| !part.is_empty()) {
        drawn += &line.text[copied..part.start];
        drawn += &style.paint(palette::GOOD, &line.text[part.clone()]);
        copied = part.end;
    }
    drawn + &line.text[copied..] + "\n"
}

/// A note or the help. It is drawn here and not by miette, since it must come after the boards.
fn footnote(heading: &str, text: &str, style: OutputStyle) -> String {
    let width = if style.is_terminal {
        style.width
    } else {
        usize::MAX
    };
    let lead = draw_heading(heading, style);
    let options = textwrap::Options::new(width)
        .initial_indent(&lead)
        .subsequent_indent(INDENT)
        .break_words(false);
    textwrap::fill(&visible(&text.replace('\t', " ")), options) + "\n"
}

fn draw_heading(heading: &str, style: OutputStyle) -> String {
    format!("  {} ", style.paint(palette::ACCENT, heading))
}

fn without_trailing_spaces(text: &str) -> String {
    text.lines()
        .flat_map(|line| [line.trim_end_matches(' '), "\n"])
        .collect()
}
