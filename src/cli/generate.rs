//! `ops gen`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::{files, plan};
use crate::diagnostic::Diagnostic;
use crate::generate::Plan;

/// Write test cases with their answers
#[derive(Args)]
#[command(after_help = "\
Examples:
  ops gen --cases 20 > suite.ops
  ops gen --puzzle keypad --length 1..10^18 --mod 1e9+7 --out cases")]
pub(super) struct Arguments {
    /// Write numbered .in and .ans files here, and no suite on standard output
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    plan: plan::Arguments,
}

const PLAYABLE: &str = "a generated case can be played";

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        let is_spelled = self.plan.spell.is_some();
        let plan = self.plan.plan()?;
        if let Some(folder) = &self.out {
            return write_files(&plan, folder, self.force);
        }
        if is_spelled {
            console.note(
                "a suite spells the swipes L, R, U and D; `--spell` is for the files of `--out`",
            )?;
        }
        for index in 0..plan.cases {
            let script = plan.format.script(&plan.case(index)?, &format!("case {}", index + 1));
            console.print(if index == 0 { "" } else { "\n" })?;
            console.print(&script.expect(PLAYABLE))?;
        }
        Ok(())
    }
}

fn write_files(plan: &Plan, folder: &Path, may_replace: bool) -> Result<(), Diagnostic> {
    let width = plan.cases.to_string().len().max(3);
    let paths = |index: usize| {
        ["in", "ans"].map(|extension| folder.join(format!("{:0width$}.{extension}", index + 1)))
    };
    if !may_replace {
        (0..plan.cases).flat_map(paths).try_for_each(|path| files::refuse_existing(&path))?;
    }
    fs::create_dir_all(folder)
        .map_err(|error| Diagnostic::io("make the folder", folder.display(), &error))?;
    for index in 0..plan.cases {
        let (case, [input, answer]) = (plan.case(index)?, paths(index));
        files::write(&input, plan.format.input(&case).as_bytes(), may_replace)?;
        files::write(
            &answer,
            plan.format.answer(&case, None).expect(PLAYABLE).as_bytes(),
            may_replace,
        )?;
    }
    Ok(())
}
