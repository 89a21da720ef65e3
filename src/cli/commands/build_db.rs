use std::io::Write;
use std::time::Instant;

use serde_json::json;

use crate::cli::options::{CommonOptions, PuzzleOptions};
use crate::cli::output::terminal::printable;
use crate::cli::status::Status;
use crate::notation::{byte_size, duration, grouped};

/// Build the table for a size and goal, unless a sound one is there
///
/// Boards of up to 14 cells get a complete table, and 4x4 gets pattern tables. All but 2x7 are
/// also built on first use.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tilebase build-db
  tilebase build-db --size 4x4 --goal first
  tilebase build-db --size 2x7 --db-dir big-disk/tables")]
pub(super) struct Arguments {
    /// Build it even if a sound one is there
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    common: CommonOptions,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let mut output = arguments.common.start()?;
    let (store, goal) = (arguments.common.store(), arguments.puzzle.goal_board()?);
    anyhow::ensure!(store.folder().is_some(), "there is no cache folder; name one with --db-dir");
    let started = Instant::now();
    let summary = if arguments.force { store.rebuild(&goal) } else { store.build(&goal) }?;
    let elapsed = started.elapsed();
    let paths: Vec<_> = summary.paths.iter().map(|path| path.to_string_lossy()).collect();
    let record = json!({
        "path": if let [path] = &paths[..] { Some(path.clone()) } else { store.folder().map(|folder| folder.to_string_lossy()) },
        "paths": paths,
        "states": summary.states,
        "bytes": summary.bytes,
        "seconds": elapsed.as_secs_f64(),
        "built": summary.built,
    });
    output.emit(&record, |out| {
        let figures = format!("{} states, {}", grouped(summary.states), byte_size(summary.bytes));
        match summary.built {
            true => writeln!(out, "Built {} in {}: {figures}", goal.shape(), duration(elapsed))?,
            false => writeln!(out, "{} is already built: {figures}", goal.shape())?,
        }
        paths.iter().try_for_each(|path| writeln!(out, "  {}", printable(path)))
    })?;
    output.finish()?;
    Ok(Status::Answered)
}
