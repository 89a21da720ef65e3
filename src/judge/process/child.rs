//! One running solver. Its three pipes are served together, so that none can block another.
#![allow(unsafe_code, reason = "std has neither poll nor non-blocking pipes")]

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsRawFd;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};

use super::group::Group;
use super::signals::SignalGuard;
use super::strays::Adoption;
use super::{Ending, Event, OUTPUT_LIMIT, Stop, signals};

/// How often memory is measured, and how long a signal or a stop can go unnoticed.
const TICK: Duration = Duration::from_millis(20);
/// How much of the end of stderr is kept.
const STDERR_TAIL: usize = 8 << 10;
/// The most that is read from a pipe at once, so that a flood cannot hold up the checks.
const GULP: u64 = 1 << 20;

/// Must outlive the children of a run, and their files. When it is dropped, it kills what they
/// left running, and then lets a Ctrl-C that came meanwhile take effect.
pub(in crate::judge) struct Cleanup {
    _strays: Option<Adoption>,
    _signals: SignalGuard,
}

impl Cleanup {
    pub(in crate::judge) fn new() -> anyhow::Result<Cleanup> {
        Ok(Cleanup { _signals: SignalGuard::new()?, _strays: Adoption::begin() })
    }
}

/// Dropping it kills the solver and all its children.
pub(in crate::judge) struct Child {
    /// What it has printed and the caller has not yet taken.
    pub stdout: Vec<u8>,
    stderr: Vec<u8>,
    /// Bytes printed during the current case.
    printed: usize,
    group: Group,
    input_pipe: Option<ChildStdin>,
    output_pipe: Option<ChildStdout>,
    error_pipe: Option<ChildStderr>,
    closes_input: bool,
    max_memory: u64,
    next_measurement: Instant,
    ending: Option<Ending>,
}

impl Child {
    pub(in crate::judge) fn start(mut command: Command, max_memory: u64) -> anyhow::Result<Child> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // The cause is only quoted: a command that cannot start is bad usage, not a bad file.
        let mut group = Group::start(&mut command)
            .map_err(|error| anyhow!("cannot start {}: {error}", command.get_program().display()))?;
        Ok(Child {
            stdout: Vec::new(),
            stderr: Vec::new(),
            printed: 0,
            input_pipe: group.leader.stdin.take().map(non_blocking).transpose()?,
            output_pipe: group.leader.stdout.take().map(non_blocking).transpose()?,
            error_pipe: group.leader.stderr.take().map(non_blocking).transpose()?,
            group,
            closes_input: true,
            max_memory,
            next_measurement: Instant::now() + TICK,
            ending: None,
        })
    }

    /// Otherwise stdin is closed as soon as the first input is written.
    pub(in crate::judge) fn keep_input_open(&mut self) {
        self.closes_input = false;
    }

    /// Writes from the front of `input` until something happens. All output comes before the ending.
    pub(in crate::judge) fn wait(
        &mut self,
        input: &mut &[u8],
        deadline: Instant,
        stop: &Stop,
    ) -> anyhow::Result<Event> {
        loop {
            ensure!(!signals::interrupted(), "interrupted");
            if let Some(ending) = self.ending {
                return Ok(Event::Ended(ending));
            }
            if stop.is_due() {
                return Ok(Event::Stopped);
            }
            let held = self.stdout.len();
            self.serve(input, deadline).context("cannot talk to the solver")?;
            if self.stdout.len() > held {
                return Ok(Event::Output);
            }
        }
    }

    /// Starts a new allowance of output, and gives the end of what went to stderr since the last.
    pub(in crate::judge) fn end_case(&mut self) -> Arc<str> {
        self.printed = 0;
        String::from_utf8_lossy(&std::mem::take(&mut self.stderr)).into()
    }

    fn serve(&mut self, input: &mut &[u8], deadline: Instant) -> io::Result<()> {
        self.write(input);
        self.sleep(!input.is_empty(), deadline)?;
        // Children that outlive the solver may hold its pipes open, so its exit is what counts.
        if self.group.leader_has_exited() {
            self.ending = Some(Ending::Exited(self.group.end()?));
        }
        self.printed += read(&mut self.output_pipe, &mut self.stdout)?;
        self.printed += read(&mut self.error_pipe, &mut self.stderr)?;
        self.stderr.drain(..self.stderr.len().saturating_sub(STDERR_TAIL));
        let now = Instant::now();
        if self.printed > OUTPUT_LIMIT {
            self.ending = Some(Ending::OutputLimit);
        } else if self.ending.is_none() && now >= deadline {
            self.ending = Some(Ending::Timeout);
        } else if self.ending.is_none() && now >= self.next_measurement {
            self.ending = (self.group.resident_bytes() > self.max_memory).then_some(Ending::Memory);
            self.next_measurement = now + TICK.max(now.elapsed() * 20);
        }
        if self.ending.is_some() {
            self.group.end()?;
        }
        Ok(())
    }

    fn write(&mut self, input: &mut &[u8]) {
        if let Some(pipe) = self.input_pipe.as_mut().filter(|_| !input.is_empty()) {
            match pipe.write(input) {
                Ok(written) => *input = &input[written..],
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                // A solver is free to ignore its input.
                Err(_) => self.input_pipe = None,
            }
        }
        if input.is_empty() && self.closes_input {
            self.input_pipe = None;
        }
    }

    /// Returns when a pipe is ready, the solver exits, or a tick has passed.
    fn sleep(&self, has_input: bool, deadline: Instant) -> io::Result<()> {
        let watch = |fd: Option<i32>, events| libc::pollfd { fd: fd.unwrap_or(-1), events, revents: 0 };
        let mut watched = [
            watch(self.input_pipe.as_ref().filter(|_| has_input).map(AsRawFd::as_raw_fd), libc::POLLOUT),
            watch(self.output_pipe.as_ref().map(AsRawFd::as_raw_fd), libc::POLLIN),
            watch(self.error_pipe.as_ref().map(AsRawFd::as_raw_fd), libc::POLLIN),
            watch(self.group.exit_notice.as_ref().map(AsRawFd::as_raw_fd), libc::POLLIN),
        ];
        let exit_is_near = self.group.exit_notice.is_none() && self.output_pipe.is_none();
        let pause =
            if exit_is_near { Duration::ZERO } else { deadline.saturating_duration_since(Instant::now()) };
        let milliseconds = pause.min(TICK).as_millis() as i32 + 1;
        // SAFETY: the pointer and the count describe `watched`, which outlives the call.
        if unsafe { libc::poll(watched.as_mut_ptr(), watched.len() as libc::nfds_t, milliseconds) } < 0 {
            let error = io::Error::last_os_error();
            return if error.kind() == ErrorKind::Interrupted { Ok(()) } else { Err(error) };
        }
        Ok(())
    }
}

/// Appends what is waiting in `pipe`, and closes it at its end.
fn read(pipe: &mut Option<impl Read>, bytes: &mut Vec<u8>) -> io::Result<usize> {
    let held = bytes.len();
    match pipe.as_mut().map(|pipe| pipe.take(GULP).read_to_end(bytes)) {
        Some(Ok(count)) if (count as u64) < GULP => *pipe = None,
        Some(Err(error)) if error.kind() != ErrorKind::WouldBlock => return Err(error),
        _ => {}
    }
    Ok(bytes.len() - held)
}

fn non_blocking<P: AsRawFd>(pipe: P) -> io::Result<P> {
    // SAFETY: `pipe` keeps the descriptor open, and the call only sets its flags.
    match unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) } {
        0.. => Ok(pipe),
        _ => Err(io::Error::last_os_error()),
    }
}
