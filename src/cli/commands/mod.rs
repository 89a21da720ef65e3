//! The commands, one file each. A command's help is on its `Arguments`.

mod audit;
mod check;
mod compare;
mod cross_check;
mod solve;
mod tetravex;

use super::status::Status;

/// Ground truth for sliding-tile puzzles
#[derive(Debug, clap::Parser)]
#[command(name = "tilebase", bin_name = "tilebase", version, max_term_width = 100)]
pub(super) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is one for the whole run")]
enum Command {
    Solve(solve::Arguments),
    Compare(compare::Arguments),
    CrossCheck(cross_check::Arguments),
    Check(check::Arguments),
    Audit(audit::Arguments),
    Tetravex(tetravex::Arguments),
}

impl Cli {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        match self.command {
            Command::Solve(arguments) => solve::run(arguments),
            Command::Compare(arguments) => compare::run(arguments),
            Command::CrossCheck(arguments) => cross_check::run(arguments),
            Command::Check(arguments) => check::run(arguments),
            Command::Audit(arguments) => audit::run(arguments),
            Command::Tetravex(arguments) => tetravex::run(arguments),
        }
    }
}
