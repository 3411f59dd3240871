//! Answer files, and comparing an output with one.

use std::path::Path;
use std::sync::Arc;

use super::tokens;
use crate::board::Game;
use crate::judge::template::Template;
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};
use crate::language::source::Source;

/// The templates that a differing answer is tried against.
const COMMON_TEMPLATES: [&str; 7] = [
    "{sum}",
    "{max}",
    "{score}",
    "{board}",
    r"{board}\n{sum}",
    r"{board}\n{max}",
    r"{board}\n{score}",
];

/// An answer file as text. As in a script, any Unicode space in it counts as a space.
pub(crate) struct Answer(Arc<SourceChunk>);

impl Answer {
    pub fn read(path: &Path, bytes: impl Into<Vec<u8>>) -> Result<Self, Diagnostic> {
        let chunk = Source::from_bytes(&path.display().to_string(), bytes).read_all()?;
        let text = with_ascii_spaces(chunk.content());
        Ok(Self(Arc::new(SourceChunk::new(
            chunk.file().into(),
            1,
            text,
        ))))
    }

    pub fn text(&self) -> &str {
        self.0.content()
    }

    pub fn is_blank(&self) -> bool {
        self.text().trim().is_empty()
    }

    /// A script puts one byte between two tokens, so any longer output has differed already.
    pub(super) fn max_output(&self) -> usize {
        2 * self.text().len() + 1
    }

    pub(super) fn matches(&self, output: &str) -> bool {
        tokens::agree(self.text(), &with_ascii_spaces(output))
    }

    /// The report, if the output is not this answer.
    pub(super) fn compare(&self, output: &str) -> Option<Diagnostic> {
        let output = with_ascii_spaces(output);
        let difference = tokens::first_difference(self.text(), &output)?;
        if self.is_blank() {
            let error = Diagnostic::new(Code::ExpectBlank, format!("{} is empty", self.0.file()));
            return Some(
                error
                    .in_file(self.0.file())
                    .with_help("`ops test --update` fills it in"),
            );
        }
        let end = self.text().trim_end().len();
        let token = difference
            .expected
            .unwrap_or(&self.text().as_bytes()[end..end]);
        let start = token.as_ptr().addr() - self.text().as_ptr().addr();
        let span = Span::new(&self.0, start..start + token.len());
        let error = Diagnostic::new(Code::AnswerDiffers, difference.describe());
        Some(error.at(&span, "the first difference"))
    }

    /// Help, if it is right in another form for a script that ended in this game.
    pub(super) fn other_form(&self, game: &Game, printed: &str) -> Option<String> {
        if !self.is_blank() && self.matches(printed) {
            return Some("the answer matches the script's output: leave out `--answer`".to_owned());
        }
        let output = |text: &str| text.parse::<Template>().ok()?.render(game).ok();
        let matches = |text: &&str| output(text).is_some_and(|output| self.matches(&output));
        let template = COMMON_TEMPLATES.into_iter().find(matches)?;
        Some(format!(
            "the answer matches another form: `--answer '{template}'`"
        ))
    }
}

fn with_ascii_spaces(text: &str) -> String {
    text.replace(
        |character: char| !character.is_ascii() && character.is_whitespace(),
        " ",
    )
}
