//! One Python process that has imported the module and runs `driver.py`.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Deserialize;

use super::{DRIVER, PythonOptions};
use crate::judge::process::{Child, Ending, Event, ProcessLimits, Stop};
use crate::judge::solver::{BoardFormat, InputStyle, Reply, Response, Sink};
use crate::judge::verdict::Verdict;
use crate::puzzle::Board;

/// With `-c`, the current folder comes first on the path, and a student's `enum.py` would break the driver.
const BOOTSTRAP: &str = "import sys; sys.path[:] = filter(None, sys.path); exec(sys.argv.pop())";

/// One line from the driver.
#[derive(Debug, Default, Deserialize)]
pub(super) struct Message {
    answer: Option<String>,
    seconds: Option<f64>,
    pub error: Option<String>,
    /// After the import: the names that can be called.
    #[serde(default)]
    pub functions: Vec<String>,
    #[serde(skip)]
    pub stderr: Arc<str>,
}

/// A message, or the failure that ended the process, or `None` if the run was stopped.
pub(super) type Received = Option<Result<Message, Response>>;

#[derive(Default)]
pub(super) struct Worker {
    child: Option<Child>,
    /// How much of the child's output has been read.
    consumed: usize,
}

impl Worker {
    /// Starts a new process, and waits for it to import `file`.
    pub(super) fn start(
        &mut self,
        file: &Path,
        options: &PythonOptions,
        stop: &Stop,
    ) -> anyhow::Result<Received> {
        let mut command = Command::new(&options.interpreter);
        command.args(["-B", "-c", BOOTSTRAP]).arg(file).arg(DRIVER);
        // Otherwise the order of a set of strings, and so a verdict, could change from run to run.
        if std::env::var_os("PYTHONHASHSEED").is_none() {
            command.env("PYTHONHASHSEED", "0");
        }
        let mut child = Child::start(command, options.limits.max_memory)?;
        child.keep_input_open();
        *self = Worker { child: Some(child), consumed: 0 };
        let limits = ProcessLimits { timeout: options.import_timeout, ..options.limits };
        let mut received = self.receive(&mut &[][..], limits, stop)?;
        if let Some(Err(Response { reply: Reply::Failed(_, detail), .. })) = &mut received {
            *detail = format!("while the module was imported, {detail}");
        }
        Ok(received)
    }

    /// Makes the call that `settings` describes on each board, and starts afresh if the process dies.
    pub(super) fn call(
        &mut self,
        call: &Call,
        boards: &[&Board],
        stop: &Stop,
        sink: Sink,
    ) -> anyhow::Result<()> {
        let format = BoardFormat { style: InputStyle::Json, blank: None, count_first: false };
        let mut left = boards;
        while !left.is_empty() {
            if self.child.is_none() {
                match self.start(call.file, call.options, stop)? {
                    None => return Ok(()),
                    Some(Ok(_)) => {}
                    Some(Err(failure)) => return sink(failure),
                }
            }
            let mut requests = format!("{}\n", call.settings);
            left.iter().try_for_each(|board| format.write(board, &mut requests))?;
            let mut input = requests.as_bytes();
            while self.child.is_some() && !left.is_empty() {
                let Some(received) = self.receive(&mut input, call.limits, stop)? else { return Ok(()) };
                left = &left[1..];
                sink(received.map_or_else(|failure| failure, Response::from))?;
            }
        }
        Ok(())
    }

    /// Waits for the next line. Anything else ends the process.
    fn receive(&mut self, input: &mut &[u8], limits: ProcessLimits, stop: &Stop) -> anyhow::Result<Received> {
        let Some(mut child) = self.child.take().filter(|_| !stop.is_due()) else { return Ok(None) };
        let started = Instant::now();
        let mut scanned = self.consumed;
        let reply = loop {
            if let Some(newline) = memchr::memchr(b'\n', &child.stdout[scanned..]) {
                let line = &child.stdout[self.consumed..scanned + newline];
                self.consumed = scanned + newline + 1;
                // Other lines come from what runs before the driver, such as a wrapper script.
                if let Ok(message) = serde_json::from_slice::<Message>(line) {
                    let stderr = child.end_case();
                    self.child = Some(child);
                    return Ok(Some(Ok(Message { stderr, ..message })));
                }
                scanned = self.consumed;
                continue;
            }
            child.stdout.drain(..std::mem::take(&mut self.consumed));
            scanned = child.stdout.len();
            match child.wait(input, started + limits.timeout, stop)? {
                Event::Output => {}
                Event::Stopped => return Ok(None),
                Event::Ended(ending @ Ending::Exited(_)) => {
                    break Reply::Failed(Verdict::Crash, ending.failure(limits).1);
                }
                Event::Ended(ending) => break ending.reply(limits),
            }
        };
        Ok(Some(Err(Response { reply, stderr: child.end_case(), time: Some(started.elapsed()) })))
    }
}

/// What to call, and how.
pub(super) struct Call<'a> {
    pub file: &'a Path,
    pub options: &'a PythonOptions,
    pub limits: ProcessLimits,
    /// The driver's settings.
    pub settings: serde_json::Value,
}

impl From<Message> for Response {
    fn from(message: Message) -> Response {
        let crash = || Reply::Failed(Verdict::Crash, message.error.unwrap_or_default());
        Response {
            reply: message.answer.map_or_else(crash, Reply::Answer),
            stderr: message.stderr,
            time: message.seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
        }
    }
}
