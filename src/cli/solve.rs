//! `ops solve`: the shortest list of swipes after which a condition holds.

use std::ops::ControlFlow;

use clap::Args;
use serde::Serialize;

use super::console::Console;
use super::printer::{Printer, ValueOutput};
use super::sources::Sources;
use super::{interrupt, plan};
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::Sink;
use crate::language::run::Run;
use crate::language::solve::{SearchResult, as_script, solve};
use crate::language::syntax::{Condition, argument};
use crate::report;

/// Find a shortest list of swipes after which a condition holds
#[derive(Args)]
#[command(after_help = "\
The search starts from the board that the sources leave, or else from the puzzle board. What the \
sources print is left out, so the output is a script.

Exit status: 0 solved; 1 there is no solution; 2 an error, or the search passed its memory limit.

Examples:
  ops solve --until 'max >= 64'
  ops solve game.ops --until 'tiles = 1' --within 10
  ops solve -e 'init [2 2 / 0 4]' --until 'board = [0 0 / 0 8]'")]
pub(super) struct Arguments {
    #[command(flatten)]
    sources: Sources,
    /// What must be true after the swipes: a query, a comparison and a value
    #[arg(long, value_name = "CONDITION")]
    until: String,
    /// Allow at most this many swipes
    #[arg(long, value_name = "N", value_parser = plan::number, allow_negative_numbers = true)]
    within: Option<u64>,
    /// Print the result as a JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct JsonOutcome {
    until: String,
    within: Option<u64>,
    /// `None` if there is no solution.
    swipes: Option<Vec<char>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    boards_tried: Option<usize>,
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        let help = "write it as in `--until 'max >= 64'`";
        let condition = argument::lone_condition("<--until>", &self.until, help)?;
        let mut printer = Printer::new(console, ValueOutput::Dropped);
        let mut run = Run::default();
        for input in &self.sources.0 {
            printer.run(&mut run, input.open()?)?;
        }
        // Ctrl-C is caught only now, so that it can still end a wait for standard input.
        interrupt::catch_ctrl_c();
        let progress = &mut |fraction| {
            printer.progress(fraction)?;
            if interrupt::is_requested() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let outcome = solve(&run.machine, &condition, self.within, progress)?;
        // This takes the progress bar away, and frees the console.
        drop(printer);

        if self.json {
            console.print(&report::json::line(&self.as_json(&condition, &outcome)))?;
        }
        match outcome {
            SearchResult::Impossible(proof) => Err(proof.into()),
            SearchResult::Solved(_) if self.json => Ok(()),
            SearchResult::Solved(swipes)
                if swipes.is_empty() && console.stdout_style.is_terminal =>
            {
                console.note("the condition holds already, so it takes no swipes")
            }
            SearchResult::Solved(swipes) => console.print(&(as_script(&swipes) + "\n")),
        }
    }

    fn as_json(&self, condition: &Condition, outcome: &SearchResult) -> JsonOutcome {
        let mut json = JsonOutcome {
            until: condition.to_string(),
            within: self.within,
            swipes: None,
            boards_tried: None,
        };
        match outcome {
            SearchResult::Solved(swipes) => {
                json.swipes = Some(swipes.iter().map(|swipe| swipe.letter()).collect());
            }
            SearchResult::Impossible(proof) => json.boards_tried = Some(proof.boards_tried),
        }
        json
    }
}
