//! A diagnostic as miette sees it.

use std::fmt::Display;

use miette::{LabeledSpan, Severity, SourceCode};

use super::wording::joined;
use super::{Diagnostic, DiffKind, Fix, Snippet, diff, visible};

/// An embedder's handler does not say how wide it draws, so long lines are clipped to this.
const WIDTH: usize = 86;

/// A fix as lines of the help, since miette has no other place for it.
fn help_lines(fix: &Fix) -> Vec<String> {
    let mut lines = vec![fix.caption.as_deref().unwrap_or("write").to_owned()];
    for line in diff(fix, WIDTH) {
        let sign = match line.kind {
            DiffKind::Kept => ' ',
            other => other.sign(),
        };
        lines.push(format!("  {sign} {}", line.text));
    }
    lines
}

/// miette borrows the source from the diagnostic, so the diagnostic must keep it.
fn kept_snippet(diagnostic: &Diagnostic) -> &Snippet {
    diagnostic
        .0
        .snippet
        .get_or_init(|| diagnostic.snippet(WIDTH))
}

impl miette::Diagnostic for Diagnostic {
    fn code<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        Some(Box::new(self.0.code.name()))
    }

    fn severity(&self) -> Option<Severity> {
        Some(if self.is_warning() {
            Severity::Warning
        } else {
            Severity::Error
        })
    }

    fn help<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        let mut lines = self.0.notes.clone();
        lines.extend(self.0.help.clone());
        lines.extend(self.0.fixes.iter().flat_map(help_lines));
        if lines.is_empty() {
            return None;
        }
        let help = joined(lines.iter().map(|line| visible(line)), "\n");
        Some(Box::new(help))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(kept_snippet(self))
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(kept_snippet(self).labels()))
    }
}

#[cfg(test)]
mod tests {
    use miette::{GraphicalReportHandler, GraphicalTheme, Report};

    fn drawn(script: &str) -> String {
        let report = Report::new(crate::run(script).unwrap_err());
        let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor());
        let mut text = String::new();
        handler.render_report(&mut text, report.as_ref()).unwrap();
        text
    }

    #[test]
    fn an_embedder_gets_the_code_the_lines_the_labels_and_the_help() {
        let text = drawn("init 2x2\nL\nP 3 1 2");
        for part in [
            "ops::off_board\n",
            "row 3 is off the 2x2 board",
            " 1 │ init 2x2",
            "this made the board 2x2",
            " 3 │ P 3 1 2",
            "╰── the rows are 1 to 2",
            "help: name a cell of this board",
        ] {
            assert!(text.contains(part), "{part} is not in {text}");
        }
    }

    #[test]
    fn the_place_of_the_error_comes_before_the_places_that_explain_it() {
        let text = drawn("init 2x2\nL\nP 3 1 2");
        let [error, init] = ["<script>:3:3", "<script>:1:1"].map(|place| text.find(place).unwrap());
        assert!(error < init, "{text}");
    }

    #[test]
    fn a_label_far_into_a_line_is_clipped() {
        let text = drawn(&format!("{}P 5 1 2", "L ".repeat(100_000)));
        assert!(
            text.contains("[<script>:1:200003]") && text.len() < 1000,
            "{text}"
        );
    }
}
