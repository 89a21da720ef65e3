//! The `tilebase` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(tilebase::cli::run(std::env::args_os()))
}
