//! A REPL session: it reads entries from its host, runs each on a timeline, and shows the result.

#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};

use super::breakpoints::{Breakpoint, Breakpoints, Hit};
use super::command::{Movement, ReplCommand};
use super::entry::{EntryReader, ReplEntry};
use super::file_argument::SaveTarget;
use super::host::{Host, Muted};
use super::place::NamedPlace;
use super::play::Play;
use super::saved_files::SavedFiles;
use super::script::Script;
use super::solved_swipes::SolvedSwipes;
use super::timeline::{Snapshot, Timeline};
use super::{help, listing, loading, saving, typed_line, view};
use crate::board::Board;
use crate::language::diagnostic::wording::{counted, shortened};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::Machine;
use crate::language::solve::{self, SearchResult};
use crate::language::source::Source;
use crate::language::syntax::{Condition, Item};

/// A longer condition of `:solve` loses its middle in messages.
const MAX_CONDITION_CHARACTERS: usize = 60;

pub(crate) struct Session<'a> {
    host: &'a mut dyn Host,
    is_strict: bool,
    /// The sources that ran before the timeline.
    earlier: Vec<Script>,
    script_path: Option<PathBuf>,
    timeline: Timeline,
    breakpoints: Breakpoints,
    /// The swipes from the last `:solve`, while they still apply.
    solved: Option<SolvedSwipes>,
    /// What an empty line does.
    repeat: Option<Movement>,
    /// The state before the typed steps whose result has not been drawn yet.
    undrawn_since: Option<Snapshot>,
    saved_files: SavedFiles,
    /// Whether the last entry was an attempt to leave, which got a warning of unsaved cases.
    was_asked_to_stay: bool,
    has_quit: bool,
}

impl<'a> Session<'a> {
    pub fn new(host: &'a mut dyn Host, is_strict: bool) -> Self {
        Self {
            host,
            is_strict,
            earlier: Vec::new(),
            script_path: None,
            timeline: Timeline::new(Machine::new().strict(is_strict), Script::empty()),
            breakpoints: Breakpoints::default(),
            solved: None,
            repeat: None,
            undrawn_since: None,
            saved_files: SavedFiles::default(),
            was_asked_to_stay: false,
            has_quit: false,
        }
    }

    /// Runs a source to its end, and makes the state that it leaves the start of the timeline.
    pub fn run_earlier_source(&mut self, source: Source) -> Result<(), Diagnostic> {
        let mut run = Timeline::new(self.timeline.machine().clone(), loading::read(source)?);
        run.step(usize::MAX, self.host)?;
        self.timeline = Timeline::new(run.machine().clone(), Script::empty());
        self.earlier.push(run.into_script());
        Ok(())
    }

    /// Loads the script, if there is one, and then runs the host's input to its end.
    pub fn run(mut self, script: Option<&Path>) -> Result<(), Diagnostic> {
        if self.host.is_interactive() {
            let version = env!("CARGO_PKG_VERSION");
            let greeting = format!("ops {version}. `:help` lists the commands; Ctrl-D leaves.");
            self.host.inform(&greeting)?;
        }
        if let Some(path) = script {
            self.replace_script(path, self.timeline.machine().clone())?;
        }
        if script.is_some() || self.host.is_interactive() {
            self.show_state(None)?;
        }
        let mut correction = String::new();
        while !self.has_quit {
            // Only a prompt has Tab, and a pipe may have brought millions of steps to look through.
            let case_names = if self.host.is_interactive() {
                self.timeline.steps().case_names()
            } else {
                Vec::new()
            };
            let Some(entries) = self.host.read(&correction, case_names)? else {
                self.quit()?;
                continue;
            };
            correction = self.run_entries(entries)?.unwrap_or_default();
        }
        Ok(())
    }

    /// Returns the corrected text of the last entry, if it had an error with a certain fix. The
    /// correction of an earlier entry would run out of order.
    fn run_entries(&mut self, mut entries: EntryReader) -> Result<Option<String>, Diagnostic> {
        let mut correction = None;
        while !self.has_quit && self.host.check_interrupt().is_ok() {
            let Some(entry) = entries.next(&mut || self.host.flush()) else {
                break;
            };
            correction = None;
            let result = match entry {
                Ok(entry) => self.run_entry(entry),
                Err(error) => Err(typed_line::with_working_fixes(
                    error,
                    self.timeline.machine(),
                )),
            };
            if let Err(error) = result {
                correction = entries.corrected(&error);
                self.report(error)?;
            }
            // However many lines were pasted, the board is drawn once.
            if !entries.is_paste() {
                self.show_typed_steps()?;
            }
        }
        self.show_typed_steps()?;
        Ok(correction)
    }

    fn run_entry(&mut self, entry: ReplEntry) -> Result<(), Diagnostic> {
        if !matches!(entry, ReplEntry::Command(ReplCommand::Quit)) {
            self.was_asked_to_stay = false;
        }
        match entry {
            ReplEntry::Statements(items) => self.run_statements(&items),
            ReplEntry::Command(command) => self.run_command(command),
            ReplEntry::Blank => match self.repeat.clone() {
                Some(movement) => self.run_command(ReplCommand::Move(movement)),
                None => Ok(()),
            },
        }
    }

    fn run_statements(&mut self, items: &[Item]) -> Result<(), Diagnostic> {
        let before = self.timeline.now().clone();
        typed_line::run(items, &mut self.timeline, self.host)?;
        if self.timeline.position() > before.position {
            self.cancel_planned_moves();
            self.undrawn_since.get_or_insert(before);
        }
        Ok(())
    }

    fn run_command(&mut self, command: ReplCommand) -> Result<(), Diagnostic> {
        self.show_typed_steps()?;
        match command {
            ReplCommand::Move(movement) => self.run_movement(&movement)?,
            ReplCommand::Load(path) => self.load(&path)?,
            ReplCommand::Reload => self.reload()?,
            ReplCommand::Save(target) => self.save(&target)?,
            ReplCommand::AddBreakpoint(breakpoint) => self.add_breakpoint(breakpoint)?,
            ReplCommand::ListBreakpoints => self.list_breakpoints()?,
            ReplCommand::DeleteBreakpoint(number) => self.delete_breakpoint(number)?,
            ReplCommand::DeleteAllBreakpoints => {
                let removed = counted(self.breakpoints.remove_all(), "breakpoint");
                self.host.inform(&format!("removed {removed}"))?;
            }
            ReplCommand::List => self.list()?,
            ReplCommand::Solve(condition) => self.solve(&condition)?,
            ReplCommand::Play => self.play()?,
            ReplCommand::Help(word) => self.host.show(&help::text(word, self.host.style())?)?,
            ReplCommand::Quit => self.quit()?,
        }
        Ok(())
    }

    /// A person who has unsaved cases must ask twice.
    fn quit(&mut self) -> Result<(), Diagnostic> {
        if self.host.is_interactive() && !self.was_asked_to_stay {
            let count = self
                .saved_files
                .unsaved_case_count(&self.earlier, &self.timeline);
            if count > 0 {
                self.was_asked_to_stay = true;
                let cases = counted(count, "typed case");
                return self.host.warn(&format!(
                    "there are unsaved changes in {cases}; `:save FILE`, or leave again"
                ));
            }
        }
        self.has_quit = true;
        Ok(())
    }

    // ---- Moving ----

    fn run_movement(&mut self, movement: &Movement) -> Result<(), Diagnostic> {
        match movement {
            Movement::Step(_) | Movement::Continue if !self.has_swipes_left() => {
                if self.solved.is_some() && self.script_path.is_none() {
                    return self.host.warn("the solution has no more swipes");
                }
                self.require_script()?;
            }
            Movement::Goto(place) => {
                self.require_script_for(place)?;
                place.position(self.timeline.steps())?;
                self.solved = None;
            }
            Movement::Reset => self.solved = None,
            Movement::Step(_) | Movement::Continue | Movement::Back(_) | Movement::Reverse => {}
        }
        if matches!(movement, Movement::Step(_) | Movement::Back(_)) {
            self.repeat = Some(movement.clone());
        }
        self.move_and_show(movement)
    }

    /// A move that fails part of the way is reported, and shown as far as it got.
    fn move_and_show(&mut self, movement: &Movement) -> Result<(), Diagnostic> {
        let start = self.timeline.now().clone();
        let typed_before = self.timeline.typed_count();
        let hits = match self.move_timeline(movement) {
            Ok(hits) => hits,
            Err(error) => {
                self.report(error)?;
                Vec::new()
            }
        };
        let position = self.timeline.position();
        // The swipes from `:solve` do not apply before the position that it searched from.
        self.solved.take_if(|solved| position < solved.start);

        let state = view::after_move(&start, &self.timeline, &hits, self.host.style());
        self.host.show(&state)?;
        if start.position == 0 && matches!(movement, Movement::Back(_) | Movement::Reverse) {
            self.host.warn("there is no step to go back over")?;
        }
        // The swipes from `:solve` can be taken again, so they are not lost.
        if !self.has_swipes_left() {
            self.show_dropped_count(typed_before.saturating_sub(self.timeline.typed_count()))?;
        }
        for hit in &hits {
            self.host.warn(&view::hit(hit, &self.timeline))?;
        }
        self.show_position()
    }

    /// Returns the hits that ended the move. Any swipes from `:solve` come before the script's steps.
    fn move_timeline(&mut self, movement: &Movement) -> Result<Vec<Hit>, Diagnostic> {
        let timeline = &mut self.timeline;
        let solved = self.solved.as_ref();
        let solved = solved.filter(|solved| solved.next(timeline).is_some());
        let mut hits = Vec::new();
        match (movement, solved) {
            (Movement::Step(count), Some(solved)) => solved.step(*count, timeline)?,
            (Movement::Step(count), None) => timeline.step(*count, self.host)?,
            (Movement::Continue, Some(solved)) => {
                hits = solved.run_forward(timeline, &self.breakpoints, self.host)?;
            }
            (Movement::Continue, None) => {
                hits = self.breakpoints.run_forward(timeline, self.host)?;
            }
            (Movement::Reverse, _) => hits = self.breakpoints.run_backward(timeline, self.host)?,
            (Movement::Back(count), _) => {
                timeline.back_to(timeline.position().saturating_sub(*count));
            }
            (Movement::Goto(place), _) => timeline.go_to(place, self.host)?,
            (Movement::Reset, _) => timeline.back_to(0),
        }
        // After the last swipe from `:solve`, one Enter too many must not run on into the script.
        if solved.is_some_and(|solved| solved.is_just_finished(timeline)) {
            self.repeat = None;
        }
        Ok(hits)
    }

    fn has_swipes_left(&self) -> bool {
        self.solved
            .as_ref()
            .is_some_and(|solved| solved.next(&self.timeline).is_some())
    }

    /// After a step of the user's own, an empty line must not undo it, and the swipes from `:solve`
    /// no longer solve anything.
    fn cancel_planned_moves(&mut self) {
        self.repeat = None;
        self.solved = None;
    }

    fn solve(&mut self, condition: &Condition) -> Result<(), Diagnostic> {
        let machine = self.timeline.machine();
        let result = solve::solve(machine, condition, None, &mut |fraction| {
            self.host.progress(fraction)
        });
        let swipes = match result? {
            SearchResult::Solved(swipes) => swipes,
            SearchResult::Impossible(proof) => return Err(proof.into()),
        };
        self.host.print_line(&solve::as_script(&swipes))?;
        let condition = shortened(&condition.to_string(), MAX_CONDITION_CHARACTERS);
        if swipes.is_empty() {
            self.cancel_planned_moves();
            return self.host.inform(&format!("{condition} is already true"));
        }
        let start = self.timeline.position();
        self.solved = Some(SolvedSwipes::new(start, &swipes, condition));
        self.repeat = Some(Movement::Step(1));
        let count = counted(swipes.len(), "swipe");
        let message = format!("{count}; Enter takes the next, and `:continue` takes all");
        self.host.inform(&message)
    }

    fn play(&mut self) -> Result<(), Diagnostic> {
        let start = self.timeline.position();
        self.host.play(&mut Play::new(&mut self.timeline))?;
        self.cancel_planned_moves();
        self.show_state(None)?;
        let count = self.timeline.position() - start;
        let steps = counted(count, "step");
        let message = format!("played {steps}; `:save FILE` writes the game");
        self.host.inform(&message)?;
        self.warn_if_inserted(count)
    }

    // ---- Breakpoints ----

    fn add_breakpoint(&mut self, mut breakpoint: Breakpoint) -> Result<(), Diagnostic> {
        if let Breakpoint::At(place) = &mut breakpoint {
            self.require_script_for(place)?;
            // A breakpoint on a line without a step moves down to the next line that has one.
            if let Some(line_with_step) = place.breakpoint_line(self.timeline.steps())?
                && let NamedPlace::Line(line) = place
            {
                *line = line_with_step;
            }
        }
        let number = self.breakpoints.add(breakpoint.clone());
        self.host.inform(&view::breakpoint(number, &breakpoint))?;
        // A later `init` or layout may give the query a value, so this is no error.
        if let Some(query) = breakpoint.query()
            && let Err(error) = self.timeline.machine().question(query)
        {
            let message = format!("no value for now: {}", error.message());
            self.host.warn(&message)?;
        }
        Ok(())
    }

    fn list_breakpoints(&mut self) -> Result<(), Diagnostic> {
        if self.breakpoints.by_number().is_empty() {
            return self.host.inform("there are no breakpoints");
        }
        for (&number, breakpoint) in self.breakpoints.by_number() {
            self.host.inform(&view::breakpoint(number, breakpoint))?;
        }
        Ok(())
    }

    fn delete_breakpoint(&mut self, number: usize) -> Result<(), Diagnostic> {
        let Some(removed) = self.breakpoints.remove(number) else {
            let error = Diagnostic::new(Code::Usage, format!("there is no breakpoint {number}"));
            return Err(error.with_help("`:break` lists the breakpoints with their numbers"));
        };
        let description = view::breakpoint(number, &removed);
        self.host.inform(&format!("removed {description}"))
    }

    // ---- Files ----

    /// Makes a script the timeline, and reports its errors. If it cannot be read, nothing changes.
    fn replace_script(&mut self, path: &Path, start: Machine) -> Result<(), Diagnostic> {
        let source = self.host.open(path)?;
        let script = loading::read_and_check(source, start.clone(), self.host)?;
        let dropped = self.timeline.typed_count();
        self.timeline = Timeline::new(start, script);
        self.script_path = Some(path.to_owned());
        self.solved = None;
        self.show_dropped_count(dropped)
    }

    fn load(&mut self, path: &Path) -> Result<(), Diagnostic> {
        self.replace_script(path, Machine::new().strict(self.is_strict))?;
        self.earlier.clear();
        self.breakpoints = Breakpoints::default();
        self.repeat = None;
        self.show_state(None)
    }

    fn reload(&mut self) -> Result<(), Diagnostic> {
        let path = self.require_script()?.to_owned();
        let line = match self.timeline.next_in_script() {
            Some(next) => next.line(),
            None => self.timeline.script().end().line(),
        };
        let before = self.timeline.machine().board().clone();
        self.replace_script(&path, self.timeline.snapshot_at(0).machine)?;
        for (number, place) in self.breakpoints.places() {
            if let Err(error) = place.breakpoint_line(self.timeline.steps()) {
                let message = format!("breakpoint {number} is never hit: {}", error.message());
                self.host.warn(&message)?;
            }
        }
        // Any error on the way has just been reported.
        let place = NamedPlace::Line(line);
        if self.timeline.go_to(&place, &mut Muted(self.host)).is_err() {
            self.host.warn(&format!("line {line} was not reached"))?;
        }
        self.show_state(Some(&before))
    }

    fn save(&mut self, target: &SaveTarget) -> Result<(), Diagnostic> {
        let loaded = self.script_path.as_deref();
        let files = &mut self.saved_files;
        if !loaded.is_some_and(|loaded| self.host.is_same_file(loaded, &target.path)) {
            return files.save_steps(target, &self.earlier, &self.timeline, self.host);
        }
        let edited = files.save_over_script(target, &self.earlier, &self.timeline, self.host)?;
        // The typed lines become the script's own, so that going back over them does not drop them.
        self.earlier.clear();
        self.cancel_planned_moves();
        self.timeline = Timeline::new(Machine::new().strict(self.is_strict), edited.script);
        self.timeline
            .step(edited.steps_taken, &mut Muted(self.host))?;
        self.show_position()
    }

    /// The loaded script's file, for a command that makes no sense without one.
    fn require_script(&self) -> Result<&Path, Diagnostic> {
        if let Some(path) = &self.script_path {
            return Ok(path);
        }
        let help = if self.timeline.typed_count() == 0 {
            "write `:load FILE`"
        } else {
            "`:save FILE` and then `:load FILE` make a script of the typed steps"
        };
        Err(Diagnostic::new(Code::Usage, "no script is loaded").with_help(help))
    }

    /// Without a script, the only places are the typed cases.
    fn require_script_for(&self, place: &NamedPlace) -> Result<(), Diagnostic> {
        let is_case = matches!(place, NamedPlace::Case(_));
        if self.script_path.is_none() && is_case && !self.timeline.steps().typed_cases().is_empty()
        {
            return Ok(());
        }
        self.require_script().map(drop)
    }

    // ---- Showing ----

    /// Shows the script around the position or, without a script, what `:save` would write.
    fn list(&mut self) -> Result<(), Diagnostic> {
        let style = self.host.style();
        let text = if self.script_path.is_some() {
            listing::around_position(&self.timeline, &self.breakpoints, style)
        } else {
            let steps = saving::steps_so_far(&self.earlier, &self.timeline);
            view::plain_lines(&steps.text, style)
        };
        if text.is_empty() {
            self.host.inform("there are no steps yet")?;
        }
        self.host.show(&text)?;
        if !self.breakpoints.by_number().is_empty() {
            self.list_breakpoints()?;
        }
        Ok(())
    }

    /// Shows the board and then the position, which a tall board would push off the screen.
    fn show_state(&mut self, before: Option<&Board>) -> Result<(), Diagnostic> {
        let board = view::board(self.timeline.machine(), before, &[], self.host.style());
        self.host.show(&board)?;
        self.show_position()
    }

    fn show_position(&mut self) -> Result<(), Diagnostic> {
        let style = self.host.style();
        if let Some(solved) = &self.solved
            && let Some(position) = solved.describe_position(&self.timeline, style)
        {
            self.host.show(&position)
        } else if self.script_path.is_some() {
            self.host.show(&view::position(&self.timeline, style))
        } else {
            Ok(())
        }
    }

    /// Draws the result of the typed steps that have not been drawn yet, if there are any.
    fn show_typed_steps(&mut self) -> Result<(), Diagnostic> {
        let Some(start) = self.undrawn_since.take() else {
            return Ok(());
        };
        let state = view::after_typing(&start, &self.timeline, self.host.style());
        self.host.show(&state)?;
        self.warn_if_inserted(self.timeline.position() - start.position)
    }

    fn warn_if_inserted(&mut self, count: usize) -> Result<(), Diagnostic> {
        match view::inserted_steps(count, &self.timeline) {
            Some(warning) => self.host.warn(&warning),
            None => Ok(()),
        }
    }

    fn show_dropped_count(&mut self, count: usize) -> Result<(), Diagnostic> {
        if count == 0 {
            return Ok(());
        }
        let steps = counted(count, "typed step");
        self.host.inform(&format!("dropped {steps}"))
    }

    /// Reports an error so that the session can go on, unless no one is left to read it.
    fn report(&mut self, error: Diagnostic) -> Result<(), Diagnostic> {
        if error.is_io(io::ErrorKind::BrokenPipe) {
            Err(error)
        } else if error.is(Code::Interrupted) {
            // The terminal has echoed `^C` on this line.
            self.host.show("\n")?;
            self.host.warn(error.message())
        } else {
            self.host.report(&error)
        }
    }
}
