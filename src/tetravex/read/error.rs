use std::io;

/// Why a puzzle could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The text is not a valid puzzle.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Malformed {
        /// Where the mistake is, from 1.
        line: u64,
        /// What it is.
        cause: String,
    },
    /// The stream failed, and has ended.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl ReadError {
    pub(super) fn malformed(line: u64, cause: impl ToString) -> ReadError {
        ReadError::Malformed { line, cause: cause.to_string() }
    }
}

/// The start of `text`, in quotes and with control characters escaped.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
