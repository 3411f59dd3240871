//! `:save`: which files it may replace, and what it says of the lines that it did not write.

use std::path::{Path, PathBuf};

use super::file_argument::SaveTarget;
use super::host::Host;
use super::saving::{self, SavedScript};
use super::script::Script;
use super::script_edit::{self, EditedScript};
use super::timeline::Timeline;
use crate::language::diagnostic::wording::{counted, joined, quoted, shortened};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Source;
use crate::language::syntax::{Item, ItemStream};

/// A longer list of cases or `expect`s loses its middle in a message.
const MAX_LIST_CHARACTERS: usize = 200;

/// A file as this session last wrote it.
struct WrittenFile {
    path: PathBuf,
    text: String,
}

/// The files that `:save` has written.
#[derive(Default)]
pub(super) struct SavedFiles {
    written: Vec<WrittenFile>,
}

impl SavedFiles {
    /// How many cases were typed, unless a `:save` has written all that was typed.
    pub fn unsaved_case_count(&self, earlier: &[Script], timeline: &Timeline) -> usize {
        let count = timeline.steps().typed_cases().len();
        if count == 0 {
            return 0;
        }
        let text = saving::steps_so_far(earlier, timeline).text;
        let is_saved = self.written.iter().any(|file| file.text.starts_with(&text));
        if is_saved { 0 } else { count }
    }

    /// Writes the steps that led here.
    pub fn save_steps(
        &mut self,
        target: &SaveTarget,
        earlier: &[Script],
        timeline: &Timeline,
        host: &mut dyn Host,
    ) -> Result<(), Diagnostic> {
        let path = &target.path;
        let name = path.display();
        let old_text = host.stored_text(path);
        let old_text = old_text.as_deref();
        let saved = saving::steps_so_far(earlier, timeline);
        let lost_cases = cases_missing_from(&saved, old_text.unwrap_or_default());
        let lost = counted_list("case", &lost_cases);
        let may_replace =
            target.may_replace || (self.has_written(path, old_text, host) && lost_cases.is_empty());
        if let Err(error) = self.write(path, &saved, may_replace, host) {
            if error.is(Code::FileExists) && !lost_cases.is_empty() {
                return Err(error.with_help(format!("`--force` replaces it, and drops {lost}")));
            }
            return Err(error);
        }

        let lines = counted(saved.text.lines().count(), "line");
        host.inform(&format!("wrote {lines} to {name}"))?;
        if !lost_cases.is_empty() {
            host.warn(&format!("{name} no longer has {lost}"))?;
        }
        if let Some(next) = timeline.next_in_script() {
            let message = format!("left out {} from line {} on", next.file(), next.line());
            host.inform(&message)?;
        }
        warn_of_changes(&saved, host)?;
        let is_suite = !saved.case_names.is_empty();
        if is_suite && path.extension().is_none() && host.stored_text(path).is_some() {
            let message = format!("`ops test FOLDER` passes over {name}, which lacks `.ops`");
            host.warn(&message)?;
        }
        Ok(())
    }

    /// Adds the typed lines to the loaded script, and returns the result.
    pub fn save_over_script(
        &mut self,
        target: &SaveTarget,
        earlier: &[Script],
        timeline: &Timeline,
        host: &mut dyn Host,
    ) -> Result<EditedScript, Diagnostic> {
        let path = &target.path;
        let old_text = host.stored_text(path);
        let old_text = old_text.as_deref();
        let script = timeline.script();
        let loaded_text = script.steps.text().content();
        if old_text.is_some_and(|text| text != loaded_text) {
            let reason = "it has changed since it was loaded";
            return Err(script_edit::refusal(script, reason));
        }
        let lines_before = loaded_text.lines().count();
        let edited = script_edit::add_typed_lines(earlier, timeline)?;
        let may_replace = target.may_replace || self.has_written(path, old_text, host);
        if let Err(error) = self.write(path, &edited.saved, may_replace, host) {
            if error.is(Code::FileExists) {
                return Err(error.with_help(
                    "this is the loaded script: `--force` keeps its text, and adds the typed lines",
                ));
            }
            return Err(error);
        }

        let added = counted(edited.saved.text.lines().count() - lines_before, "line");
        let message = format!("added {added} to {}", path.display());
        host.inform(&message)?;
        warn_of_changes(&edited.saved, host)?;
        Ok(edited)
    }

    fn write(
        &mut self,
        path: &Path,
        saved: &SavedScript,
        may_replace: bool,
        host: &mut dyn Host,
    ) -> Result<(), Diagnostic> {
        host.write(path, &saved.text, may_replace)?;
        self.written.retain(|file| file.path != path);
        self.written.push(WrittenFile {
            path: path.to_owned(),
            text: saved.text.clone(),
        });
        Ok(())
    }

    /// Whether this session gave the file the text that it has now.
    fn has_written(&self, path: &Path, text: Option<&str>, host: &dyn Host) -> bool {
        self.written
            .iter()
            .any(|file| text == Some(&file.text) && host.is_same_file(&file.path, path))
    }
}

/// Says how the saved lines differ from those that were typed.
fn warn_of_changes(saved: &SavedScript, host: &mut dyn Host) -> Result<(), Diagnostic> {
    if !saved.failed_expects.is_empty() {
        let failed = counted_list("failed check", &saved.failed_expects);
        host.warn(&format!("left out {failed}"))?;
    }
    if !saved.new_names.is_empty() {
        let renamed = counted_list("case", &saved.new_names);
        let message = format!("a file cannot repeat a name, so this renamed {renamed}");
        host.warn(&message)?;
    }
    Ok(())
}

/// The names of the cases that a file's old text has, and its new one does not.
fn cases_missing_from(saved: &SavedScript, old_text: &str) -> Vec<String> {
    let mut missing = Vec::new();
    for item in ItemStream::new(Source::from_bytes("", old_text)) {
        if let Item::Command(statement) = &item
            && let Some(name) = statement.test_name()
            && !saved.case_names.contains_key(name)
        {
            missing.push(name.to_owned());
        }
    }
    missing
}

/// ``2 cases: `a`, `b` ``.
fn counted_list(noun: &str, texts: &[String]) -> String {
    let list = joined(texts.iter().map(|text| quoted(text)), ", ");
    let list = shortened(&list, MAX_LIST_CHARACTERS);
    format!("{}: {list}", counted(texts.len(), noun))
}
