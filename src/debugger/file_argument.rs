//! Reading the file name of `:load` and `:save`.
//!
//! A name is bare, in quotes, or has the backslashes that completion puts before spaces. A bare
//! name may have spaces too. As in a shell, a `#` at the start of a word begins a comment.

use std::path::PathBuf;

use crate::language::diagnostic::{Code, Diagnostic, Span};

const FORCE: &str = "--force";
const QUOTES: [char; 2] = ['"', '\''];

/// On Windows a backslash separates folders, and escapes nothing.
const HAS_ESCAPES: bool = cfg!(unix);

pub(super) struct SaveTarget {
    pub path: PathBuf,
    pub may_replace: bool,
}

/// The file that follows a command's name.
pub(super) fn path_after(command: &Span) -> Result<PathBuf, Diagnostic> {
    path_of(&words_after(command)?, command)
}

/// The file that follows a command's name, with an optional `--force` before or after it.
pub(super) fn save_target_after(command: &Span) -> Result<SaveTarget, Diagnostic> {
    let words = words_after(command)?;
    let name = match &words[..] {
        [first, name @ ..] if first.as_str() == FORCE => name,
        [name @ .., last] if last.as_str() == FORCE => name,
        name => name,
    };
    Ok(SaveTarget {
        path: path_of(name, command)?,
        may_replace: name.len() < words.len(),
    })
}

/// The words of the rest of the line, up to any comment. A word in quotes keeps them.
fn words_after(command: &Span) -> Result<Vec<Span>, Diagnostic> {
    let line = command.after().lines().next().unwrap_or_default();
    let line_end = command.range.end + line.len();
    let mut rest = line.trim_start();
    let mut words = Vec::new();
    while !rest.is_empty() && !rest.starts_with('#') {
        let start = line_end - rest.len();
        let Some(length) = word_length(rest) else {
            let error = Diagnostic::new(Code::Missing, "the closing quote is missing");
            let name = command.with_range(start..line_end);
            return Err(error.at(&name, "this name has no end"));
        };
        words.push(command.with_range(start..start + length));
        rest = rest[length..].trim_start();
    }
    Ok(words)
}

/// The length of the word that starts a text, or `None` if its quote is never closed. A `;` is a
/// word of its own.
fn word_length(text: &str) -> Option<usize> {
    if text.starts_with(QUOTES) {
        let (quote, inside) = text.split_at(1);
        let inside_length = inside.find(quote)?;
        return Some(quote.len() + inside_length + quote.len());
    }
    if text.starts_with(';') {
        return Some(1);
    }
    let mut characters = text.char_indices();
    while let Some((offset, character)) = characters.next() {
        if character == '\\' && HAS_ESCAPES {
            characters.next();
        } else if character == ';' || character.is_whitespace() {
            return Some(offset);
        }
    }
    Some(text.len())
}

/// The path that the words spell together. `command` is where to report that there are none.
fn path_of(words: &[Span], command: &Span) -> Result<PathBuf, Diagnostic> {
    for word in words {
        let text = word.as_str();
        if text == ";" {
            let label = "a command fills its line; a file name with `;` needs quotes";
            return Err(unexpected(word, label));
        }
        if text.starts_with('-') && text != "-" {
            let label = "not an option here; a file with this name needs quotes";
            return Err(unexpected(word, label));
        }
    }
    let name = match words {
        [] => String::new(),
        [word] if is_quoted(word) => word.as_str()[1..word.range.len() - 1].to_owned(),
        [word] => without_escapes(word.as_str()),
        [_, second, ..] if words.iter().any(is_quoted) => {
            return Err(unexpected(second, "quotes go around the whole file name"));
        }
        [first, .., last] => without_escapes(first.through(last).as_str()),
    };
    if name.is_empty() {
        let error = Diagnostic::new(Code::Missing, "the file is missing");
        return Err(error.at(&command.end(), "write it here"));
    }
    Ok(name.into())
}

fn is_quoted(word: &Span) -> bool {
    word.as_str().starts_with(QUOTES)
}

fn without_escapes(written: &str) -> String {
    let mut name = String::new();
    let mut characters = written.chars();
    while let Some(character) = characters.next() {
        if character == '\\' && HAS_ESCAPES {
            name.extend(characters.next());
        } else {
            name.push(character);
        }
    }
    name
}

fn unexpected(word: &Span, label: &str) -> Diagnostic {
    Diagnostic::new(Code::Unexpected, format!("unexpected {}", word.quoted())).at(word, label)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::diagnostic::SourceChunk;

    fn target(arguments: &str) -> Result<SaveTarget, Diagnostic> {
        let line = SourceChunk::alone("", &format!(":save {arguments}"));
        save_target_after(&Span::new(&line, 0..":save".len()))
    }

    #[test]
    fn a_name_ends_before_a_comment_and_an_option() {
        for (arguments, name, may_replace) in [
            ("out.ops # mine", "out.ops", false),
            ("out.ops # not --force", "out.ops", false),
            ("out.ops --force # it's mine", "out.ops", true),
            ("--force  my game.ops\t#", "my game.ops", true),
            ("game#2.ops", "game#2.ops", false),
            ("it's.ops", "it's.ops", false),
            ("\"a # b; --force\" # c", "a # b; --force", false),
            ("'--force' --force", "--force", true),
        ] {
            let target = target(arguments).unwrap();
            assert_eq!(target.path, PathBuf::from(name));
            assert_eq!(target.may_replace, may_replace, "{arguments}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_backslash_keeps_the_next_character_in_the_name() {
        assert_eq!(target(r"a\ #b\;c").unwrap().path, PathBuf::from("a #b;c"));
    }

    #[test]
    fn a_doubtful_name_is_an_error() {
        for (arguments, message) in [
            ("# mine", "the file is missing"),
            ("--force", "the file is missing"),
            ("\"\"", "the file is missing"),
            ("out.ops; L", "unexpected `;`"),
            ("out.ops -f", "unexpected `-f`"),
            ("\"out.ops", "the closing quote is missing"),
            ("\"a b\" c", "unexpected `c`"),
        ] {
            assert_eq!(target(arguments).err().unwrap().message(), message);
        }
    }
}
