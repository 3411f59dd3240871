//! Warnings about inputs that can be read, but are not byte for byte what their format writes.
//!
//! A solution gets such a file as it is, and may stumble over what `ops` forgives.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::definition::Format;
use crate::judge::case::Case;
use crate::language::diagnostic::wording::{counted, quoted};
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};
use crate::language::source::Source;

const HELP: &str = "a solution gets the file as it is, and may not read this";

/// A way in which an input can differ from what its format writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Irregularity {
    ByteOrderMark,
    CarriageReturns,
    NoFinalLineEnd,
    /// Other white space between the same words.
    Spacing,
    /// Another word with the same meaning, such as `left` for `L`, or a comment.
    Word,
}

/// The ways in which one input differs from what its format writes, each with its warning.
#[derive(Clone, Debug)]
pub(crate) struct UnusualInput {
    warnings: Vec<(Irregularity, Diagnostic)>,
}

/// The unusual inputs of a run. Those that differ in the same way share one warning.
#[derive(Default)]
pub(crate) struct UnusualInputs {
    groups: BTreeMap<Irregularity, SimilarInputs>,
}

/// The inputs that differ in one way.
struct SimilarInputs {
    first_warning: Diagnostic,
    other_inputs: usize,
}

/// A word, which is empty at the end of a text, and the white space before it.
struct SpacedWord<'a> {
    space: &'a str,
    word: &'a str,
}

impl UnusualInput {
    /// Compares the `bytes` of a file with what the format writes for the `cases` read from them.
    pub fn find(format: &Format, file: &str, bytes: &[u8], cases: &[Case]) -> Option<Self> {
        let usual = format.write_input(cases);
        if bytes == usual.as_bytes() {
            return None;
        }
        let mut input = Self {
            warnings: Vec::new(),
        };
        input.compare_encoding(file, bytes, &usual);
        // Decoding drops the byte-order mark and evens out the line ends, so that they are not
        // reported again as differences of spacing.
        if let Ok(decoded) = Source::from_bytes(file, bytes).read_all() {
            let text = SourceChunk::new(file.into(), 1, decoded.content().replace("\r\n", "\n"));
            input.compare_words(&Arc::new(text), &usual.replace("\r\n", "\n"));
        }
        if input.warnings.is_empty() {
            input.add_for_file(
                Irregularity::Spacing,
                file,
                "is not spaced as the format is",
            );
        }
        Some(input)
    }

    fn compare_encoding(&mut self, file: &str, bytes: &[u8], usual: &str) {
        if let Some((encoding, _)) = Encoding::for_bom(bytes) {
            let fault = format!("starts with the byte-order mark of {}", encoding.name());
            self.add_for_file(Irregularity::ByteOrderMark, file, &fault);
        }
        if bytes.contains(&b'\r') && !usual.contains('\r') {
            let fault = "ends lines with CRLF or CR, where the format writes LF";
            self.add_for_file(Irregularity::CarriageReturns, file, fault);
        }
        // In UTF-16, a line end may have a zero byte after it.
        let without_zero = bytes.strip_suffix(b"\0").unwrap_or(bytes);
        if !matches!(without_zero.last(), Some(b'\n' | b'\r')) {
            let fault = "has no line end after its last line";
            self.add_for_file(Irregularity::NoFinalLineEnd, file, fault);
        }
    }

    /// Finds the first white space and the first word that differ from the `usual` text, which the
    /// format writes. After such a word the two texts may be out of step, so the comparison ends.
    fn compare_words(&mut self, text: &Arc<SourceChunk>, usual: &str) {
        let mut offset = 0;
        let mut usual_rest = usual;
        let mut has_other_spacing = false;
        loop {
            let found = SpacedWord::first_of(&text.content()[offset..]);
            let usual_next = SpacedWord::first_of(usual_rest);
            let word_start = offset + found.space.len();
            if found.word != usual_next.word {
                let place = Span::new(text, word_start..offset + found.len());
                let found_word = describe_word(found.word);
                let usual_word = describe_word(usual_next.word);
                self.add_at(Irregularity::Word, &place, &found_word, &usual_word);
                return;
            }
            // Only the first difference of spacing is reported. An empty file is left out: it lacks
            // only its line end, and has that warning already.
            if found.space != usual_next.space && !has_other_spacing && !text.content().is_empty() {
                has_other_spacing = true;
                let place = Span::new(text, offset..offset);
                let found_space = describe_space(found.space);
                let usual_space = describe_space(usual_next.space);
                self.add_at(Irregularity::Spacing, &place, &found_space, &usual_space);
            }
            if found.word.is_empty() {
                return;
            }
            offset += found.len();
            usual_rest = &usual_rest[usual_next.len()..];
        }
    }

    fn add_for_file(&mut self, irregularity: Irregularity, file: &str, fault: &str) {
        let warning = Diagnostic::new(Code::UnusualInput, format!("{file} {fault}"));
        self.warnings.push((irregularity, warning.in_file(file)));
    }

    fn add_at(&mut self, irregularity: Irregularity, place: &Span, found: &str, usual: &str) {
        let file = place.file();
        let message = format!("{file} has {found} where the format writes {usual}");
        let warning = Diagnostic::new(Code::UnusualInput, message).at(place, "first here");
        self.warnings.push((irregularity, warning));
    }
}

impl UnusualInputs {
    pub fn add(&mut self, input: UnusualInput) {
        for (irregularity, warning) in input.warnings {
            match self.groups.entry(irregularity) {
                Entry::Occupied(mut group) => group.get_mut().other_inputs += 1,
                Entry::Vacant(place) => {
                    place.insert(SimilarInputs {
                        first_warning: warning,
                        other_inputs: 0,
                    });
                }
            }
        }
    }

    /// One warning for each way of differing. It shows the first input, and counts the others.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for group in self.groups.values() {
            let mut warning = group.first_warning.clone().with_help(HELP);
            if group.other_inputs > 0 {
                let others = counted(group.other_inputs, "other input");
                warning = warning.with_note(format!("the same kind of difference is in {others}"));
            }
            warnings.push(warning);
        }
        warnings
    }
}

impl<'a> SpacedWord<'a> {
    fn first_of(text: &'a str) -> Self {
        let rest = text.trim_start();
        Self {
            space: &text[..text.len() - rest.len()],
            word: rest.split_whitespace().next().unwrap_or_default(),
        }
    }

    fn len(&self) -> usize {
        self.space.len() + self.word.len()
    }
}

fn describe_word(word: &str) -> String {
    if word.is_empty() {
        "nothing".to_owned()
    } else {
        quoted(word)
    }
}

/// White space in words, such as "2 spaces and a line end".
fn describe_space(space: &str) -> String {
    const MOST_RUNS_NAMED: usize = 3;
    let characters: Vec<char> = space.chars().collect();
    let mut runs = Vec::new();
    for run in characters.chunk_by(char::eq) {
        if runs.len() == MOST_RUNS_NAMED {
            runs.push("more white space".to_owned());
            break;
        }
        let name = match run[0] {
            ' ' => "space".to_owned(),
            '\t' => "tab".to_owned(),
            '\n' => "line end".to_owned(),
            other => format!("U+{:04X} character", u32::from(other)),
        };
        runs.push(match run.len() {
            1 => format!("a {name}"),
            count => counted(count, &name),
        });
    }
    if runs.is_empty() {
        return "no space".to_owned();
    }
    runs.join(" and ")
}
