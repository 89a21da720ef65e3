use std::io::{self, Write};

use crate::cli::status::Status;

/// Print a script that completes tilebase's commands in a shell
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  source <(tilebase completions bash)
  tilebase completions fish > ~/.config/fish/completions/tilebase.fish")]
pub(super) struct Arguments {
    /// The shell
    shell: clap_complete::Shell,
}

pub(super) fn run(arguments: Arguments, mut command: clap::Command) -> anyhow::Result<Status> {
    // Through a buffer, as the generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "tilebase", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Answered)
}
