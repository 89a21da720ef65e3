//! The ways to put a board to someone's code and get its reply.

mod batch;
mod board_format;
mod pool;
mod program;
mod python;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) use board_format::{BoardFormat, InputStyle};
pub(crate) use program::Program;
#[cfg(feature = "python")]
pub(crate) use python::DRIVER as PYTHON_DRIVER;
pub(crate) use python::{Probe, PythonBoard, PythonModule, PythonOptions};

use super::process::Stop;
use super::verdict::Verdict;
use crate::puzzle::Board;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Reply {
    /// What it printed, or its return value as text or JSON.
    Answer(String),
    /// It gave no answer: the verdict, such as `Crash`, and what happened.
    Failed(Verdict, String),
}

#[derive(Debug, Clone)]
pub(crate) struct Response {
    pub reply: Reply,
    /// The end of its stderr, which the answers of a batch may share.
    pub stderr: Arc<str>,
    pub time: Option<Duration>,
}

impl From<Reply> for Response {
    fn from(reply: Reply) -> Response {
        Response { reply, stderr: Arc::default(), time: None }
    }
}

/// Takes each response, in the order of the boards.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Response) -> anyhow::Result<()>;

pub(crate) trait Solver {
    /// Asks about each board, until `stop` is due or it is plain that no more can be answered.
    fn ask(&mut self, boards: &[&Board], stop: &Stop, sink: Sink) -> anyhow::Result<()>;

    /// What its author should know that no single response shows.
    fn hints(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A solver in this process. An error from it ends the run, and is returned as it is.
pub(crate) struct Function<F>(pub F);

impl<F: FnMut(&Board) -> anyhow::Result<Response>> Solver for Function<F> {
    fn ask(&mut self, boards: &[&Board], stop: &Stop, sink: Sink) -> anyhow::Result<()> {
        for board in boards.iter().take_while(|_| !stop.is_due()) {
            let started = Instant::now();
            let response = (self.0)(board)?;
            sink(Response { time: Some(started.elapsed()), ..response })?;
        }
        Ok(())
    }
}
