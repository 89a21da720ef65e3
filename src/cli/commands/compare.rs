use crate::cli::status::Status;

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {}

pub(super) fn run(_arguments: Arguments) -> anyhow::Result<Status> {
    anyhow::bail!("this command is not built yet")
}
