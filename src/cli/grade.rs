//! `ops grade`: its options, and the order of its work.

mod cases;
mod command_template;
mod feedback;
mod languages;
mod program;
mod source_files;

use std::path::PathBuf;

use clap::{Arg, Args, ValueHint};

use super::console::{Console, Status};
use super::files::FilesInUse;
use super::printer::progress_bar;
use super::verify::{self, GameCommand, PlayOptions};
use super::{interrupt, plan, stress};
use crate::judge::generate::Plan;
use crate::judge::grade::{Assessment, Grade};
use crate::judge::verify::GameOutcome;
use crate::language::diagnostic::{Code, Diagnostic, visible};
use crate::parallel::in_order;
use crate::report;
use cases::{CaseJudge, CaseOptions};
use command_template::CommandTemplate;
use feedback::FeedbackFiles;
use program::{Program, Submission};

/// Judge many programs, and show a row for each
#[derive(Args)]
#[command(mut_args(restrict_game_option))]
#[command(after_help = "\
The programs run without a sandbox, and can do all that you can.
Exit status: 0 every program got its expected verdict; 1 one did not; 2 an error.

Examples:
  ops grade --format p.toml --data data submissions/*/*
  ops grade --format p.toml --run 'python3 driver.py {file}' --feedback notes class/*.py
  ops grade --game class/*")]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub(super) struct Arguments {
    /// A source file, a folder of sources, or an executable
    #[arg(value_name = "PROGRAM", required = true, value_hint = ValueHint::AnyPath)]
    programs: Vec<PathBuf>,
    /// Use the .in and .ans files below this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, conflicts_with = "game")]
    data: Option<PathBuf>,
    /// Play each program as a whole game, with the options of `ops verify`
    #[arg(long)]
    game: bool,
    /// Build each {file} with this, into the folder {out}
    #[arg(long, value_name = "COMMAND", value_parser = CommandTemplate::parse, requires = "run")]
    build: Option<CommandTemplate>,
    /// Run each {file}, or what is in {out}, with this
    #[arg(long, value_name = "COMMAND", value_parser = CommandTemplate::parse)]
    run: Option<CommandTemplate>,
    /// Compare only the last numbers that a program prints
    #[arg(long, conflicts_with = "game")]
    loose: bool,
    /// Print the results as a JSON object
    #[arg(long)]
    json: bool,
    /// Print the table for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Write each program's report to a file in this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    feedback: Option<PathBuf>,
    /// Let --feedback replace files
    #[arg(long, requires = "feedback")]
    force: bool,
    /// How many to run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = plan::positive)]
    jobs: Option<usize>,
    /// With --game, fail a game that has a warning
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    playing: PlayOptions,
    #[command(flatten)]
    plan: plan::Arguments,
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        console.outlives_reader = true;
        self.check_usage()?;
        let mut in_use = FilesInUse::default();
        let plan = self.plan.read_plan(&mut in_use)?;
        let jobs = stress::jobs(self.jobs);
        let case_judge = if self.game {
            None
        } else {
            let options = CaseOptions {
                data: self.data.as_deref(),
                is_format_named: self.plan.problem.names_input(),
                is_loose: self.loose,
                jobs,
            };
            Some(CaseJudge::new(plan.clone(), &options)?)
        };
        let feedback = self.feedback_files(in_use)?;

        // From here on there are temporary folders, which a signal must not leave behind.
        interrupt::catch_all();
        // All are built before any is run, so that a missing compiler ends the run early.
        let mut submissions = Vec::new();
        self.for_each_program("building", jobs, &mut submissions, |index| {
            Submission::build(
                &self.programs[index],
                self.build.as_ref(),
                self.run.as_ref(),
            )
        })?;
        let mut grades = Vec::new();
        let grading = match &case_judge {
            // One program is judged at a time, since its inputs take up all the jobs.
            Some(judge) => self.for_each_program("grading", 1, &mut grades, |index| {
                judge.grade(&submissions[index])
            }),
            None => self.for_each_program("playing", jobs, &mut grades, |index| {
                let assessment = submissions[index].assess(|program| self.play(program, &plan))?;
                Ok(Grade::of_game(&self.programs[index], assessment))
            }),
        };

        // An interrupt does not throw away the rows that are finished.
        if grading
            .as_ref()
            .is_err_and(|error| grades.is_empty() || !error.is(Code::Interrupted))
        {
            return grading;
        }
        if !grades.iter().all(Grade::is_as_expected) {
            console.raise_status(Status::Differs);
        }
        self.show(&grades, console)?;
        if let Some(files) = feedback {
            files.write(&grades)?;
        }
        grading
    }

    /// Does the work for the index of each program, `jobs` at a time and under a progress bar, and adds
    /// the results to `outputs` in order. The first error ends it.
    fn for_each_program<Output: Send>(
        &self,
        stage: &str,
        jobs: usize,
        outputs: &mut Vec<Output>,
        work: impl Fn(usize) -> Result<Output, Diagnostic> + Sync,
    ) -> Result<(), Diagnostic> {
        let names: Vec<_> = self
            .programs
            .iter()
            .map(|file| file.to_string_lossy())
            .collect();
        let template = format!("{stage} {{bar:20}} {{pos}}/{{len}} {{wide_msg}}");
        let bar = progress_bar(&template, names.len() as u64);
        bar.set_message(visible(&names[0]).into_owned());
        let outcome = in_order(0..names.len(), jobs, work, |output| {
            outputs.push(output?);
            bar.inc(1);
            if let Some(next) = names.get(outputs.len()) {
                bar.set_message(visible(next).into_owned());
            }
            interrupt::check().map(|()| true)
        });
        match (outcome, names.get(outputs.len())) {
            (Err(error), Some(name)) if error.is(Code::Interrupted) => {
                Err(error.with_note(format!("it was {stage} {name}")))
            }
            (outcome, _) => outcome,
        }
    }

    /// Refuses a mistake on the command line, which must not show as a submission's failure.
    fn check_usage(&self) -> Result<(), Diagnostic> {
        if self.game && self.plan.problem.describes_cases() {
            let message = "the options that describe cases do not apply to `--game`";
            return Err(Diagnostic::new(Code::Usage, message));
        }
        let commands: Vec<_> = self.build.iter().chain(&self.run).collect();
        if !commands.is_empty() && !commands.iter().any(|command| command.has_file()) {
            let message = "without `{file}`, the same program would run for every row";
            return Err(Diagnostic::new(Code::Usage, message).with_help(
                "say where the program goes, as in `--run 'python3 driver.py {file}'`",
            ));
        }
        for file in &self.programs {
            if let Err(error) = file.symlink_metadata() {
                return Err(Diagnostic::io("read", file.display(), &error));
            }
            for command in &commands {
                command.check_name(file)?;
            }
        }
        Ok(())
    }

    fn feedback_files(&self, mut in_use: FilesInUse) -> Result<Option<FeedbackFiles>, Diagnostic> {
        let Some(folder) = &self.feedback else {
            return Ok(None);
        };
        for file in &self.programs {
            in_use.add(file);
        }
        for command in self.build.iter().chain(&self.run) {
            in_use.add_command(&command.unfilled());
        }
        FeedbackFiles::prepare(folder, &self.programs, self.force, &in_use).map(Some)
    }

    fn play(&self, program: &Program, plan: &Plan) -> Result<Assessment, Diagnostic> {
        let command = GameCommand {
            words: &program.command,
            folder: program.working_folder(),
            timeout: plan.timeout,
        };
        let checks = self.playing.check_options();
        let outcome = match verify::play(&command, &self.playing, &checks, &|_| {}) {
            Ok(outcome) => outcome,
            // These end `ops verify`, but here they only make one row `unchecked`.
            Err(doubt) if doubt.is(Code::NoMoves) || doubt.is(Code::UnreadableBoard) => {
                GameOutcome {
                    open_doubt: Some(doubt),
                    ..GameOutcome::default()
                }
            }
            Err(error) => return Err(program.blame(error)),
        };
        let verdict = outcome.verdict(self.deny_warnings);
        Ok(Assessment::Played { outcome, verdict })
    }

    fn show(&self, grades: &[Grade], console: &mut Console) -> Result<(), Diagnostic> {
        if self.json {
            return console.print(&report::grade::json(grades));
        }
        if self.csv {
            console.print(&report::grade::csv(grades))?;
        } else {
            console.print(&report::grade::table(grades, console.stdout_style))?;
        }
        for grade in grades {
            if let Some(report) = report::grade::input_to_add(grade, console.stderr_style) {
                console.eprint_for_person(&format!("\n{report}"))?;
            }
        }
        Ok(())
    }
}

/// Makes an option of `ops verify` require `--game`, and leaves it out of `-h`, which is to fit on
/// one screen. Any other option stays as it is.
fn restrict_game_option(option: Arg) -> Arg {
    match option.get_id().as_str() {
        "deny_warnings" | "keys" | "start" | "moves" | "score" => {
            option.requires("game").hide_short_help(true)
        }
        _ => option,
    }
}
