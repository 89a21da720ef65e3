//! Lines of text from any stream, in bounded memory.

use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::Range;

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::entry::Fault;
use super::error::{Cause, NotationError};

/// The most bytes in a line, or in a record that spans lines.
pub(super) const LONGEST_LINE: usize = 1 << 20;
/// The deepest that brackets may nest.
pub(super) const DEEPEST_BRACKETS: usize = 32;
/// How far the end of an overlong line is looked for. Some streams have none.
const LONGEST_SKIP: usize = 64 << 20;
const CHUNK: usize = 1 << 16;

/// Why there is no next line.
#[derive(Debug)]
pub(crate) enum LineFault {
    /// The line at [`Lines::number`] is over 1 MiB. Reading may go on.
    TooLong(NotationError),
    /// The stream ends with this.
    Io(io::Error),
}

/// Lines without their ends, which may be LF, CRLF or CR.
///
/// A byte-order mark is dropped, and may select UTF-16. A line that is not UTF-8 is taken as
/// Windows-1252.
pub(crate) struct Lines<'a> {
    /// `None` once it has ended.
    stream: Option<Box<dyn Read + 'a>>,
    buffer: Vec<u8>,
    unread: Range<usize>,
    current: Range<usize>,
    number: u64,
    /// The last line ended in CR, so that an LF may still belong to it.
    after_cr: bool,
    in_long_line: bool,
    peeked_fault: Option<Fault>,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(stream: impl Read + 'a) -> Lines<'a> {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream);
        Lines { stream: Some(Box::new(decoded)), ..Lines::of_text("") }
    }

    pub(super) fn of_text(text: &str) -> Lines<'a> {
        Lines {
            stream: None,
            buffer: text.into(),
            unread: 0..text.len(),
            current: 0..0,
            number: 0,
            after_cr: false,
            in_long_line: false,
            peeked_fault: None,
        }
    }

    /// The number of the line last read, from 1.
    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    /// The next line and its number, or `None` at the end.
    pub(crate) fn next_line(&mut self) -> Result<Option<(u64, Cow<'_, str>)>, LineFault> {
        Ok(self.advance()?.then(|| (self.number, self.text())))
    }

    /// As [`Lines::next_line`], with the reader's kind of fault.
    pub(super) fn next_owned(&mut self) -> Result<Option<(u64, String)>, Fault> {
        if let Some(fault) = self.peeked_fault.take() {
            return Err(fault);
        }
        match self.next_line() {
            Ok(line) => Ok(line.map(|(number, text)| (number, text.into_owned()))),
            Err(LineFault::TooLong(cause)) => Err(Fault::Bad(self.number(), cause)),
            Err(LineFault::Io(error)) => Err(Fault::Io(error)),
        }
    }

    /// The next line that is not empty, which stays to be read. The empty ones are dropped.
    pub(super) fn peek_text(&mut self) -> Option<String> {
        loop {
            match self.next_owned() {
                Ok(Some((_, text))) if text.trim().is_empty() => {}
                Ok(line) => {
                    return line.inspect(|(number, text)| self.put_back(*number, text)).map(|(_, text)| text);
                }
                Err(fault) => {
                    self.peeked_fault = Some(fault);
                    return None;
                }
            }
        }
    }

    /// Offers the bytes at hand to `parse`, which gives a value and the length of the line that it
    /// read, up to the CR or LF. If it declines, nothing is consumed.
    #[inline]
    pub(super) fn take<T>(&mut self, parse: impl FnOnce(&[u8]) -> Option<(T, usize)>) -> Option<T> {
        if self.in_long_line || self.peeked_fault.is_some() {
            return None;
        }
        self.finish_crlf();
        let (value, length) = parse(&self.buffer[self.unread.clone()])?;
        self.end_line(length);
        Some(value)
    }

    /// Makes `text`, which was read last and began on line `number`, the next to be read.
    pub(super) fn put_back(&mut self, number: u64, text: &str) {
        let end = if std::mem::take(&mut self.after_cr) { b'\r' } else { b'\n' };
        let length = text.len() + 1;
        if self.unread.start < length {
            let room = length - self.unread.start;
            self.buffer.splice(..0, std::iter::repeat_n(0, room));
            self.unread = length..self.unread.end + room;
        }
        self.unread.start -= length;
        let (last, slot) = self.buffer[self.unread.start..][..length].split_last_mut().expect("not empty");
        slot.copy_from_slice(text.as_bytes());
        *last = end;
        self.number = number - 1;
    }

    /// Drops the rest of the input.
    pub(super) fn stop(&mut self) {
        self.stream = None;
        self.unread = 0..0;
    }

    fn text(&self) -> Cow<'_, str> {
        let bytes = &self.buffer[self.current.clone()];
        str::from_utf8(bytes)
            .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
    }

    fn advance(&mut self) -> Result<bool, LineFault> {
        if std::mem::take(&mut self.in_long_line) {
            self.skip_line()?;
        }
        let mut searched = 0;
        loop {
            self.finish_crlf();
            let end = self.find_end(searched);
            searched = end.unwrap_or(self.unread.len());
            if searched > LONGEST_LINE {
                self.number += 1;
                self.in_long_line = true;
                return Err(LineFault::TooLong(Cause::LongLine.into()));
            }
            if end.is_some() || !self.fill()? {
                let found = !self.unread.is_empty();
                if found {
                    self.end_line(searched);
                }
                return Ok(found);
            }
        }
    }

    fn skip_line(&mut self) -> Result<(), LineFault> {
        let mut skipped = 0;
        while skipped < LONGEST_SKIP {
            if let Some(length) = self.find_end(0) {
                self.number -= 1;
                self.end_line(length);
                return Ok(());
            }
            skipped += std::mem::take(&mut self.unread).len();
            if !self.fill()? {
                return Ok(());
            }
        }
        self.stop();
        Err(LineFault::TooLong(Cause::EndlessLine.into()))
    }

    fn find_end(&self, from: usize) -> Option<usize> {
        memchr::memchr2(b'\n', b'\r', &self.buffer[self.unread.clone()][from..]).map(|end| from + end)
    }

    #[inline]
    fn end_line(&mut self, length: usize) {
        self.current = self.unread.start..self.unread.start + length;
        self.after_cr = self.current.end < self.unread.end && self.buffer[self.current.end] == b'\r';
        self.unread.start = self.unread.end.min(self.current.end + 1);
        self.number += 1;
    }

    #[inline]
    fn finish_crlf(&mut self) {
        if self.after_cr && !self.unread.is_empty() {
            self.after_cr = false;
            self.unread.start += usize::from(self.buffer[self.unread.start] == b'\n');
        }
    }

    /// Reads once. Returns `false` at the end of the stream.
    fn fill(&mut self) -> Result<bool, LineFault> {
        let Some(stream) = &mut self.stream else { return Ok(false) };
        if self.unread.start > 0 {
            self.buffer.copy_within(self.unread.clone(), 0);
            self.unread = 0..self.unread.len();
        }
        if self.buffer.len() < self.unread.end + CHUNK / 2 {
            self.buffer.resize(self.unread.end + CHUNK, 0);
        }
        loop {
            match stream.read(&mut self.buffer[self.unread.end..]) {
                Ok(0) => {
                    self.stream = None;
                    return Ok(false);
                }
                Ok(count) => {
                    self.unread.end += count;
                    return Ok(true);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    self.stop();
                    return Err(LineFault::Io(error));
                }
            }
        }
    }
}
