//! `ops gen`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::{files, plan};
use crate::judge::generate::Plan;
use crate::language::diagnostic::Diagnostic;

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
        let (has_own_format, makes_scripts) =
            (self.plan.has_own_format(), self.plan.makes_scripts());
        let plan = self.plan.plan()?;
        if let Some(folder) = &self.out {
            write_files(&plan, folder, self.force, console)?;
            let name = folder.display();
            let note = format!(
                "these inputs are no scripts; judge a solution with `ops test {name} -- COMMAND`"
            );
            return if makes_scripts { Ok(()) } else { console.note(&note) };
        }
        if has_own_format {
            console.note("this is a suite; for inputs in the form of `--input` and `--spell`, add `--out DIR`")?;
        }
        for index in 0..plan.cases {
            let script = plan.format.script(&plan.case(index)?, &format!("case {}", index + 1));
            console.print(if index == 0 { "" } else { "\n" })?;
            console.print(&script.expect(PLAYABLE))?;
        }
        Ok(())
    }
}

fn write_files(
    plan: &Plan,
    folder: &Path,
    may_replace: bool,
    console: &mut Console,
) -> Result<(), Diagnostic> {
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
    let [older, _] = paths(plan.cases);
    if older.exists() {
        console.note(&format!("older cases are still there, from {} on", older.display()))?;
    }
    Ok(())
}
