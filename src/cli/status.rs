//! Exit codes, and which error gets which.

use std::io;

use super::output::terminal;
use crate::oracle::GenerateError;
use crate::table::TableError;

/// The highest status that applies wins, so combine them with `max`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Answered = 0,
    FaultFound = 1,
    BadInput = 2,
    BadFile = 3,
}

impl Status {
    pub(super) fn of_check(passed: bool) -> Status {
        if passed { Status::Answered } else { Status::FaultFound }
    }
}

/// Prints `error` and gives its status: `BadFile` if an I/O or table error is among its causes,
/// else `BadInput`. A closed pipe is no error.
pub(super) fn report(error: &anyhow::Error) -> Status {
    let status = match error.chain().find_map(|cause| cause.downcast_ref::<io::Error>()) {
        Some(cause) if cause.kind() == io::ErrorKind::BrokenPipe => return Status::Answered,
        Some(_) => Status::BadFile,
        None if error.chain().any(is_table_fault) => Status::BadFile,
        None => Status::BadInput,
    };
    terminal::error(format_args!("{error:#}"));
    status
}

/// Asking for a table that cannot exist is the user's fault, not a table's.
fn is_table_fault(cause: &(dyn std::error::Error + 'static)) -> bool {
    let table_error = match cause.downcast_ref() {
        Some(GenerateError::Table(error)) => Some(error),
        _ => cause.downcast_ref(),
    };
    table_error.is_some_and(|error| !matches!(error, TableError::Puzzle(_) | TableError::Unsupported(_)))
}
