//! The lines that say something, with one line of lookahead.

use std::io::Read;

use super::ReadError;
use crate::notation::{LineFault, Lines};

/// The most bytes in a record that spans lines.
const LONGEST_RECORD: usize = 1 << 20;

pub(super) struct Line {
    pub(super) number: u64,
    pub(super) text: String,
}

impl Line {
    pub(super) fn mistake(&self, cause: impl ToString) -> ReadError {
        ReadError::malformed(self.number, cause)
    }
}

pub(super) struct Source<'a> {
    lines: Lines<'a>,
    held: Option<Line>,
}

impl<'a> Source<'a> {
    pub(super) fn new(stream: impl Read + 'a) -> Source<'a> {
        Source { lines: Lines::new(stream), held: None }
    }

    /// The next line, trimmed, that is not a comment, a code fence or a row of empty cells.
    pub(super) fn next(&mut self) -> Result<Option<Line>, ReadError> {
        while let Some(line) = self.next_raw()? {
            let is_empty =
                line.text.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{1a}'));
            if !is_empty && !["#", "//", "```"].iter().any(|mark| line.text.starts_with(mark)) {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    fn next_raw(&mut self) -> Result<Option<Line>, ReadError> {
        if self.held.is_some() {
            return Ok(self.held.take());
        }
        // Files that were joined have a byte-order mark in the middle.
        let trim = |text: &str| text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').to_owned();
        match self.lines.next_line() {
            Ok(line) => Ok(line.map(|(number, text)| Line { number, text: trim(&text) })),
            Err(LineFault::TooLong(cause)) => Err(ReadError::malformed(self.lines.number(), cause)),
            Err(LineFault::Io(error)) => Err(error.into()),
        }
    }

    pub(super) fn put_back(&mut self, line: Line) {
        self.held = Some(line);
    }

    /// `record`, and the lines after it until its brackets close. No record holds another, so a
    /// line that begins with `{` ends one that was cut short.
    pub(super) fn bracketed(&mut self, mut record: Line) -> Result<Line, ReadError> {
        let mut depth = depth_change(&record.text);
        while depth > 0 {
            let Some(line) = self.next_raw()? else { break };
            if line.text.starts_with('{') && !record.text.ends_with(['[', ',', ':']) {
                self.put_back(line);
                break;
            }
            depth += depth_change(&line.text);
            record.text.extend(["\n", &line.text]);
            if record.text.len() > LONGEST_RECORD {
                return Err(record.mistake("a bracket here is still open after 1 MiB"));
            }
        }
        Ok(record)
    }
}

/// The brackets that `text` opens, less those that it closes, outside strings.
fn depth_change(text: &str) -> i64 {
    let (mut depth, mut in_string, mut bytes) = (0, false, text.bytes());
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' if in_string => drop(bytes.next()),
            b'{' | b'[' | b'(' if !in_string => depth += 1,
            b'}' | b']' | b')' if !in_string => depth -= 1,
            _ => {}
        }
    }
    depth
}
