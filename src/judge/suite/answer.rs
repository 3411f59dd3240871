//! Answer files, and comparing an output with one.

use std::path::Path;
use std::sync::Arc;

use crate::board::Game;
use crate::judge::template::Template;
use crate::judge::tokens;
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};
use crate::language::source::Source;

/// An answer that differs from a script's output may be right in one of these forms.
const COMMON_TEMPLATES: [&str; 7] = [
    "{sum}",
    "{max}",
    "{score}",
    "{board}",
    r"{board}\n{sum}",
    r"{board}\n{max}",
    r"{board}\n{score}",
];

/// The text of an answer file. As in a script, any Unicode space in it counts as a space.
#[derive(Clone)]
pub(crate) struct AnswerFile(Arc<SourceChunk>);

impl AnswerFile {
    pub fn read(path: &Path, bytes: impl Into<Vec<u8>>) -> Result<Self, Diagnostic> {
        let decoded = Source::from_bytes(&path.display().to_string(), bytes).read_all()?;
        let text = with_ascii_spaces(decoded.content());
        let chunk = SourceChunk::new(decoded.file().into(), 1, text);
        Ok(Self(Arc::new(chunk)))
    }

    pub fn text(&self) -> &str {
        self.0.content()
    }

    pub fn is_blank(&self) -> bool {
        self.text().trim().is_empty()
    }

    /// How many bytes of a script's output must be kept to find its first difference from this answer.
    /// A script puts only one byte between two tokens, so a right output is not much longer than that.
    pub(super) fn max_output(&self) -> usize {
        2 * self.text().len() + 1
    }

    pub(super) fn matches(&self, output: &str) -> bool {
        tokens::agree(self.text(), &with_ascii_spaces(output))
    }

    /// The report on the first difference, if the output is not this answer.
    pub(super) fn difference_from(&self, output: &str) -> Option<Diagnostic> {
        let output = with_ascii_spaces(output);
        let difference = tokens::first_difference(self.text(), &output)?;
        if self.is_blank() {
            let file = self.0.file();
            let error = Diagnostic::new(Code::ExpectBlank, format!("{file} is empty"));
            return Some(
                error
                    .in_file(file)
                    .with_help("`ops test --update` fills it in"),
            );
        }
        let span = match difference.expected {
            Some(token) => self.span_of(token),
            None => self.end(),
        };
        let error = Diagnostic::new(Code::AnswerDiffers, difference.describe());
        Some(error.at(&span, "the first difference"))
    }

    /// Advice on `--answer`, if the answer is right in another form than the one it was compared
    /// with. The script ended in `game`, and `printed` is its output.
    pub(super) fn advice_on_form(&self, game: &Game, printed: &str) -> Option<String> {
        if !self.is_blank() && self.matches(printed) {
            return Some("the answer matches the script's output: leave out `--answer`".to_owned());
        }
        for text in COMMON_TEMPLATES {
            let template: Template = text.parse().expect("the common templates are valid");
            if template
                .render(game)
                .is_ok_and(|state| self.matches(&state))
            {
                return Some(format!(
                    "the answer matches another form: `--answer '{text}'`"
                ));
            }
        }
        None
    }

    /// The place of a token, which must be a slice of [`Self::text`].
    fn span_of(&self, token: &[u8]) -> Span {
        let start = token.as_ptr().addr() - self.text().as_ptr().addr();
        Span::new(&self.0, start..start + token.len())
    }

    /// The place after the last token.
    fn end(&self) -> Span {
        let end = self.text().trim_end().len();
        Span::new(&self.0, end..end)
    }
}

fn with_ascii_spaces(text: &str) -> String {
    text.replace(
        |character: char| !character.is_ascii() && character.is_whitespace(),
        " ",
    )
}
