//! `ops stress`.

use std::num::NonZero;
use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::printer::progress_bar;
use super::{files, plan, process};
use crate::judge::stress::{Finding, Summary, Verdict, stress};
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::{counted, joined};
use crate::report::palette;

/// Try a solution on generated cases, shrink the first failure, and name the bug
#[derive(Args)]
#[command(mut_arg("command", |command| command.required(true)), after_help = "\
Examples:
  ops stress -- ./solution
  ops stress --puzzle keypad --save failure.ops -- python3 keypad.py")]
pub(super) struct Arguments {
    /// Write the shrunk failure as an .ops test
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace a file
    #[arg(long, requires = "save")]
    force: bool,
    /// How many cases to run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = plan::positive)]
    jobs: Option<usize>,
    #[command(flatten)]
    solution: process::Arguments,
    #[command(flatten)]
    plan: plan::Arguments,
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        /// Each holds several files open.
        const MAX_JOBS: usize = 128;
        let plan = self.plan.plan()?;
        let solution =
            self.solution.solution().ok_or_else(|| plan::usage("give the command after `--`"))?;
        self.save
            .iter()
            .filter(|_| !self.force)
            .try_for_each(|path| files::refuse_existing(path))?;
        let jobs = self
            .jobs
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get));

        let bar = progress_bar("{wide_bar} {pos}/{len} {msg}", plan.cases as u64);
        let on_case = || {
            bar.inc(1);
            if bar.position() == plan.cases as u64 {
                bar.set_message("shrinking");
            }
        };
        let summary = stress(
            &plan,
            &|input, answer_bytes| solution.run(input, answer_bytes),
            jobs.min(MAX_JOBS),
            &on_case,
        );
        bar.finish_and_clear();
        let summary = summary?;

        if let Some(finding) = &summary.finding {
            console.report(&finding.report(&plan))?;
            let name = finding.bug().map_or("a shrunk failure", |bug| bug.name);
            if let (Some(path), Some(script)) =
                (&self.save, plan.format.script(&finding.case, name))
            {
                files::write(path, script.as_bytes(), self.force)
                    .or_else(|error| console.report(&error))?;
            }
        }
        print_summary(&summary, plan.cases, console)
    }
}

fn print_summary(summary: &Summary, cases: usize, console: &mut Console) -> Result<(), Diagnostic> {
    let style = console.stdout_style;
    let passed = summary.verdicts.get(&Verdict::Right).unwrap_or(&0);
    if summary.finding.is_none() {
        return console
            .print(&format!("{} {passed}/{cases}\n", style.paint(palette::GOOD, "PASS")));
    }
    let failures = summary.verdicts.iter().filter(|&(&verdict, _)| verdict != Verdict::Right);
    let failures =
        failures.map(|(verdict, &count)| format!("{}: {}", verdict.name(), counted(count, "case")));
    let unrun = Some(cases - summary.verdicts.values().sum::<usize>()).filter(|&unrun| unrun > 0);
    let unrun = unrun.map(|unrun| {
        format!("not run, since the command keeps timing out: {}", counted(unrun, "case"))
    });
    let bug = summary.finding.as_ref().and_then(Finding::bug).map(|bug| format!(" {}", bug.name));
    let (lines, fail) = (joined(failures.chain(unrun), "\n"), style.paint(palette::BAD, "FAIL"));
    console.print(&format!("{lines}\n{fail} {passed}/{cases}{}\n", bug.unwrap_or_default()))
}
