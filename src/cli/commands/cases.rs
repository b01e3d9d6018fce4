//! `tiltgraph cases`: writes the test set of `stress` as numbered input and answer files.

use std::path::PathBuf;

use crate::{
    Board, Problem, TestSet,
    cli::{
        Context,
        commands::EndHelp,
        failure::Failure,
        files::{CaseFolder, ForceArgs},
        values::Judge,
    },
    options::parse::number,
    support::wording::counted,
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph cases --out tests
  tiltgraph cases --judge 15653 --count 50 --out tests";

#[derive(clap::Args)]
#[command(end_help_with = EXAMPLES)]
pub struct Cases {
    #[command(flatten)]
    set: TestSetArgs,

    /// Write 001.in, 001.out… in this folder, without overwriting any file
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: PathBuf,

    #[command(flatten)]
    force: ForceArgs,
}

#[derive(clap::Args)]
pub(super) struct TestSetArgs {
    /// The number of the Baekjoon problem
    #[arg(long, value_name = "PROBLEM", default_value = "13460")]
    judge: Judge,

    /// The number of boards in the test set
    #[arg(long, value_name = "N", default_value_t = TestSet::USUAL_COUNT, value_parser = number(1..=TestSet::MAX_COUNT))]
    count: usize,

    /// The random seed; a different seed gives different boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl TestSetArgs {
    pub fn get(&self) -> TestSet {
        TestSet::new(self.judge.problem(), self.count, self.seed)
    }
}

impl Cases {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let folder =
            CaseFolder::prepare(&self.out, self.set.count, &["in", "out"], self.force.force)?;
        let set = self.set.get();
        let files = |(board, answer): (&Board, String)| [board.to_string(), answer + "\n"];
        folder.write(&set.cases().flat_map(files).collect::<Vec<_>>(), context.console)?;
        context.console.note(&format!(
            "wrote {} in {}",
            counted(set.cases().len(), "case"),
            self.out.display()
        ));
        if self.set.judge.problem() == Problem::CountAndMoves {
            context.console.note("any shortest sequence is right, and each .out file has only one");
        }
        Ok(())
    }
}
