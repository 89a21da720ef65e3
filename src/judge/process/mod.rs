//! Running someone else's program under limits, and leaving nothing of it behind.

#[cfg_attr(not(unix), path = "unsupported.rs")]
mod child;
#[cfg(unix)]
mod group;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod strays;

use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub(super) use child::{Child, Cleanup};

use super::solver::Reply;
use super::verdict::Verdict;
use crate::notation::{byte_size, duration};

/// What a solver may print for one case, stdout and stderr together.
pub(super) const OUTPUT_LIMIT: usize = 16 << 20;

/// What a solver may use for one case.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ProcessLimits {
    pub timeout: Duration,
    /// Resident bytes, over the solver and its children.
    pub max_memory: u64,
}

/// Ends a run early: when its time is spent, or when told to.
#[derive(Debug, Default)]
pub(crate) struct Stop {
    deadline: Option<Instant>,
    requested: AtomicBool,
}

impl Stop {
    pub(super) fn after(budget: Option<Duration>) -> Stop {
        Stop { deadline: budget.map(|budget| Instant::now() + budget), ..Stop::default() }
    }

    pub(super) fn request(&self) {
        self.requested.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_due(&self) -> bool {
        self.requested.load(Ordering::Relaxed) || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}

/// Why waiting for a child ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "no child is ever started"))]
pub(super) enum Event {
    /// It wrote more to stdout.
    Output,
    /// The run is over, through no fault of this child.
    Stopped,
    Ended(Ending),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "no child is ever started"))]
pub(super) enum Ending {
    Exited(ExitStatus),
    Timeout,
    Memory,
    OutputLimit,
}

impl Ending {
    pub(super) fn is_clean(self) -> bool {
        matches!(self, Ending::Exited(status) if status.success())
    }

    /// The verdict on a case that ended this way without an answer, and what happened.
    pub(super) fn failure(self, limits: ProcessLimits) -> (Verdict, String) {
        match self {
            Ending::Exited(status) => match status.code() {
                Some(0) => (Verdict::NoAnswer, "it exited without answering".to_owned()),
                Some(code) => (Verdict::Crash, format!("it exited with code {code}")),
                None => (Verdict::Crash, format!("it was ended by {status}")),
            },
            Ending::Timeout => {
                (Verdict::Timeout, format!("it was still running after {}", duration(limits.timeout)))
            }
            Ending::Memory => {
                (Verdict::Memory, format!("it held more than {} of memory", byte_size(limits.max_memory)))
            }
            Ending::OutputLimit => (Verdict::OutputLimit, "it printed more than 16 MiB".to_owned()),
        }
    }

    pub(super) fn reply(self, limits: ProcessLimits) -> Reply {
        let (verdict, detail) = self.failure(limits);
        Reply::Failed(verdict, detail)
    }
}
