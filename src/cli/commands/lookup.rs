mod finding;

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::Write;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use crate::cli::input::Inputs;
use crate::cli::options::{CommonOptions, PuzzleOptions, seconds};
use crate::cli::output::{Output, terminal};
use crate::cli::status::Status;
use finding::{Finding, Question};

/// Up to this size, answering a board costs less than handing it to another thread.
const MOST_CELLS_ANSWERED_IN_LINE: usize = 10;
/// The same for the first board, which would have to start the threads.
const MOST_CELLS_ANSWERED_FIRST: usize = 12;
/// Boards handed out ahead of the one that is to be printed next.
const BOARDS_IN_FLIGHT: usize = 256;

/// Give the optimal distance and the canonical solution of each board
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tilebase lookup '1 2 0/8 5 3/4 7 6'
  tilebase lookup --goal snail --show boards 283164705
  tilebase lookup --format csv --count-solutions boards.txt")]
pub(super) struct Arguments {
    /// A board, a file of boards, or - for stdin [default: stdin]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// Also count the optimal solutions
    #[arg(long)]
    count_solutions: bool,
    /// List every optimal solution
    #[arg(long)]
    all: bool,
    /// Give no moves; text is then one number a line
    #[arg(long, conflicts_with_all = ["all", "show"])]
    distance_only: bool,
    /// Draw each step as a grid
    #[arg(long, value_name = "WHAT", value_parser = ["boards"])]
    show: Option<String>,
    /// Seconds for each board that needs a search; a lower bound is given if they run out
    #[arg(long, value_name = "S", default_value = "60", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    common: CommonOptions,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let mut output = arguments.common.start()?;
    let mut inputs = Inputs::open(&arguments.inputs, &arguments.puzzle)?;
    let question = Arc::new(Question {
        oracle: arguments.common.oracle().with_timeout(arguments.timeout),
        convention: arguments.puzzle.convention.unwrap_or_default(),
        wants_moves: !arguments.distance_only,
        wants_count: arguments.count_solutions,
        wants_all: arguments.all,
        wants_boards: arguments.show.is_some(),
    });
    let mut in_flight = InFlight { question: &question, findings: VecDeque::new() };
    let mut next_limit = MOST_CELLS_ANSWERED_FIRST;
    while let Some(item) = inputs.next_item() {
        let in_line_limit = std::mem::replace(&mut next_limit, MOST_CELLS_ANSWERED_IN_LINE);
        match item {
            Ok(entry) if entry.board.shape().cells() <= in_line_limit && in_flight.findings.is_empty() => {
                question.ask(entry)?.write(&question, &mut output)?;
            }
            Ok(entry) => {
                let (question, (sender, receiver)) = (question.clone(), sync_channel(1));
                // The receiver is gone only if the run has already failed.
                rayon::spawn_fifo(move || drop(sender.send(question.ask(entry))));
                in_flight.findings.push_back(receiver);
                in_flight.write_all_but(BOARDS_IN_FLIGHT, &mut output)?;
            }
            Err(fault) => {
                in_flight.write_all_but(0, &mut output)?;
                inputs.report(fault, &mut output)?;
            }
        }
    }
    in_flight.write_all_but(0, &mut output)?;
    output.finish()?;
    Ok(inputs.status())
}

/// Boards that other threads are answering, in input order.
struct InFlight<'a> {
    question: &'a Question,
    findings: VecDeque<Receiver<anyhow::Result<Finding>>>,
}

impl InFlight<'_> {
    fn write_all_but(&mut self, kept: usize, output: &mut Output) -> anyhow::Result<()> {
        while self.findings.len() > kept
            && let Some(receiver) = self.findings.pop_front()
        {
            let finding = match receiver.recv_timeout(Duration::from_millis(500)) {
                Err(RecvTimeoutError::Timeout) => {
                    // Answers so far should not sit in the buffer through a long search.
                    output.flush()?;
                    let _spinner = terminal::spinner("Searching");
                    receiver.recv()?
                }
                finding => finding?,
            };
            finding?.write(self.question, output)?;
        }
        Ok(())
    }
}
