//! `ops grade`: its options, and the order of its work.

mod cases;
mod command_line;
mod feedback;
mod languages;
mod program;

use std::path::{Path, PathBuf};

use clap::{Arg, Args, ValueHint};
use indicatif::ProgressBar;

use super::console::{Console, Status};
use super::files::FilesInUse;
use super::printer::progress_bar;
use super::verify::{self, GameCommand, PlayOptions};
use super::{interrupt, plan, stress};
use crate::judge::generate::Plan;
use crate::judge::grade::{Assessment, Grade, expected_verdict};
use crate::judge::verify::GameOutcome;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::parallel::in_order;
use crate::report;
use cases::{CaseJudge, DataFolder};
use command_line::CommandTemplate;
use feedback::FeedbackFiles;
use program::{OwnCommands, Program};

/// Judge many programs, and show a row for each
#[derive(Args)]
#[command(
    mut_arg("deny_warnings", only_for_games),
    mut_arg("keys", only_for_games),
    mut_arg("start", only_for_games),
    mut_arg("moves", only_for_games),
    mut_arg("score", only_for_games)
)]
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

/// A program after its build. The error is the report on one that did not build.
type Built = Result<Program, Diagnostic>;

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        console.outlives_reader = true;
        self.check_programs()?;
        let mut in_use = FilesInUse::default();
        let plan = self.plan.read_plan(&mut in_use)?;
        let case_judge = self.case_judge(&plan)?;
        let feedback = self.feedback_files(in_use)?;

        // From here on there are temporary folders, which a signal must not leave behind.
        interrupt::catch_all();
        let built = self.build_all()?;
        let assessments = match &case_judge {
            Some(judge) => self.judge_all(&built, judge)?,
            None => self.play_all(&built, &plan)?,
        };
        let data = case_judge.as_ref().map(|judge| &judge.data);
        let mut grades = Vec::new();
        for (file, assessment) in self.programs.iter().zip(assessments) {
            grades.push(Grade::new(file, assessment, data));
        }

        if !grades.iter().all(Grade::is_as_expected) {
            console.raise_status(Status::Differs);
        }
        let groups = data.map_or(&[][..], |data| &data.groups);
        self.show(&grades, groups, console)?;
        match feedback {
            Some(files) => files.write(&grades, groups),
            None => Ok(()),
        }
    }

    /// Refuses what is a slip on the command line, and no fault of a submission.
    fn check_programs(&self) -> Result<(), Diagnostic> {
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

    /// There is none if the programs are games.
    fn case_judge(&self, plan: &Plan) -> Result<Option<CaseJudge>, Diagnostic> {
        if self.game && self.plan.problem.describes_cases() {
            let message = "the options that describe cases do not apply to `--game`";
            return Err(Diagnostic::new(Code::Usage, message));
        }
        if self.game {
            return Ok(None);
        }
        let folder = self.data.as_deref().map(|path| DataFolder {
            path,
            has_format: self.plan.problem.names_input(),
        });
        CaseJudge::new(plan.clone(), folder, self.loose, stress::jobs(self.jobs)).map(Some)
    }

    fn feedback_files(&self, mut in_use: FilesInUse) -> Result<Option<FeedbackFiles>, Diagnostic> {
        let Some(folder) = &self.feedback else {
            return Ok(None);
        };
        for file in &self.programs {
            in_use.add(file);
        }
        for command in self.build.iter().chain(&self.run) {
            in_use.add_command(&command.fill(Path::new(""), Path::new("")));
        }
        FeedbackFiles::prepare(folder, &self.programs, self.force, &in_use).map(Some)
    }

    /// Builds all before any is run, so that a missing compiler ends the run early.
    fn build_all(&self) -> Result<Vec<Built>, Diagnostic> {
        let own = self.run.as_ref().map(|run| OwnCommands {
            build: self.build.as_ref(),
            run,
        });
        let bar = self.progress_bar("building");
        let mut built = Vec::new();
        let build = |file: &PathBuf| Program::build(file, own.as_ref());
        in_order(
            self.programs.iter(),
            stress::jobs(self.jobs),
            build,
            |result| {
                match result {
                    Err(error) if !error.is(Code::BuildFailed) => return Err(error),
                    result => built.push(result),
                }
                bar.inc(1);
                interrupt::check().map(|()| true)
            },
        )?;
        Ok(built)
    }

    /// One program is judged at a time, on several inputs at once.
    fn judge_all(&self, built: &[Built], judge: &CaseJudge) -> Result<Vec<Assessment>, Diagnostic> {
        let bar = self.progress_bar("grading");
        let mut assessments = Vec::new();
        for (file, built) in self.programs.iter().zip(built) {
            let expected = expected_verdict(file);
            assessments.push(assess(built, |program| {
                judge.try_program(program, expected)
            })?);
            bar.inc(1);
        }
        Ok(assessments)
    }

    /// Several games are played at once.
    fn play_all(&self, built: &[Built], plan: &Plan) -> Result<Vec<Assessment>, Diagnostic> {
        let bar = self.progress_bar("playing");
        let mut assessments = Vec::new();
        let play = |built| assess(built, |program| self.play(program, plan));
        in_order(built.iter(), stress::jobs(self.jobs), play, |assessment| {
            assessments.push(assessment?);
            bar.inc(1);
            interrupt::check().map(|()| true)
        })?;
        Ok(assessments)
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

    fn show(
        &self,
        grades: &[Grade],
        groups: &[String],
        console: &mut Console,
    ) -> Result<(), Diagnostic> {
        if self.json {
            return console.print(&report::grade::json(grades, groups));
        }
        if self.csv {
            console.print(&report::grade::csv(grades, groups))?;
        } else {
            console.print(&report::grade::table(grades, groups, console.stdout_style))?;
        }
        for grade in grades {
            if let Some(report) = report::grade::input_to_add(grade, console.stderr_style) {
                console.eprint_for_person(&format!("\n{report}"))?;
            }
        }
        Ok(())
    }

    fn progress_bar(&self, stage: &str) -> ProgressBar {
        let template = format!("{stage} {{wide_bar}} {{pos}}/{{len}}");
        let bar = progress_bar(&template, self.programs.len() as u64);
        bar.tick();
        bar
    }
}

/// Tries a program, unless it did not build. One that then cannot start counts as not built too.
fn assess(
    built: &Built,
    try_program: impl FnOnce(&Program) -> Result<Assessment, Diagnostic>,
) -> Result<Assessment, Diagnostic> {
    let tried = match built {
        Ok(program) => try_program(program),
        Err(report) => Err(report.clone()),
    };
    match tried {
        Err(report) if report.is(Code::BuildFailed) => Ok(Assessment::NotBuilt(report)),
        tried => tried,
    }
}

/// `ops verify -h` has these options, and they would not fit on this command's screen.
fn only_for_games(option: Arg) -> Arg {
    option.requires("game").hide_short_help(true)
}
