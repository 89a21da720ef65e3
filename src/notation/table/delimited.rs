//! CSV, TSV and Markdown tables.
//!
//! The `csv` crate reads on for ever after a quote that never closes. Here such a row is given
//! up after 1 MiB, and the rows after it are still read.

use serde_json::Value;

use super::fields::{Column, Fields};
use crate::notation::entry::Fault;
use crate::notation::error::Cause;
use crate::notation::lines::{LONGEST_LINE, Lines};
use crate::notation::parse::board_field;
use crate::notation::text::{Sizing, comment_start, is_decoration, is_title};

/// A line of column names, one of which is `board`.
pub(in crate::notation) struct Header {
    delimiter: char,
    columns: Vec<Option<Column>>,
}

impl Header {
    pub(super) fn parse(line: &str) -> Option<Header> {
        let mentions = |name: &str| {
            line.as_bytes().windows(name.len()).any(|word| word.eq_ignore_ascii_case(name.as_bytes()))
        };
        if !["board", "goal", "answer", "target"].into_iter().any(mentions)
            || !is_title(line.trim_start_matches('#'))
        {
            return None;
        }
        ['\t', ',', ';', '|'].into_iter().find_map(|delimiter| {
            let mut row = Splitter::new(delimiter);
            let names = (row.feed(line) == Progress::Complete).then_some(row.fields)?;
            let columns: Vec<_> = names.iter().map(|name| Column::named(name)).collect();
            let has = |column| columns.contains(&Some(column));
            let has_board = has(Column::Board)
                || has(Column::Start) && [Column::Goal, Column::Target, Column::Answer].into_iter().any(has);
            // `Board` alone is a title, and its boards may have any layout. pandas names no index.
            let has_index = delimiter != '|' && names[0].is_empty();
            let is_table = has_index || names.iter().filter(|name| !name.trim().is_empty()).count() > 1;
            let is_data = names[0].contains(['=', ':'])
                || names.iter().any(|name| board_field(name, Sizing::default()).is_ok());
            (has_board && is_table && !is_data && (!is_comment(line) || names[0] == "#"))
                .then_some(Header { delimiter, columns })
        })
    }

    /// Whether this is only a title such as `Board, week 3`, as `next` is a row of a grid.
    pub(super) fn is_title_of(&self, next: &str) -> bool {
        self.columns.iter().flatten().count() == 1
            && !next.contains([self.delimiter, '"', '#'])
            && !is_title(next)
            && board_field(next, Sizing::default()).is_err()
    }

    /// The next row and the line that it begins on.
    pub(super) fn next_row(&mut self, lines: &mut Lines) -> Result<Option<(u64, Fields)>, Fault> {
        while let Some((number, line)) = lines.next_owned()? {
            if is_decoration(&line) || (is_comment(&line) && !self.holds_board(&line)) {
                continue;
            }
            let values = self.split(number, &line, lines)?;
            let has_name = values.iter().any(|value| Column::named(value) == Some(Column::Board));
            // Tables that were joined end to end repeat their header.
            match has_name.then(|| Header::parse(&line)).flatten() {
                Some(header) => *self = header,
                None => {
                    return self
                        .fields(values)
                        .map(|row| Some((number, row)))
                        .map_err(|cause| Fault::at(number, cause));
                }
            }
        }
        Ok(None)
    }

    /// Whether `line` has a valid board in the board's column, and so is a row whatever it looks like.
    fn holds_board(&self, line: &str) -> bool {
        let mut row = Splitter::new(self.delimiter);
        row.feed(line);
        let mut fields = self.columns.iter().zip(&row.fields);
        fields.any(|(&column, text)| {
            matches!(column, Some(Column::Board | Column::Start))
                && board_field(text, Sizing::default()).is_ok()
        })
    }

    fn split(&self, number: u64, line: &str, lines: &mut Lines) -> Result<Vec<String>, Fault> {
        let mut row = Splitter::new(self.delimiter);
        let mut progress = row.feed(line);
        let mut later_lines = String::new();
        while progress == Progress::InQuotes
            && later_lines.len() <= LONGEST_LINE
            && row.fields.len() <= self.columns.len()
        {
            let Some((_, next)) = lines.next_owned()? else { break };
            later_lines.push('\n');
            later_lines.push_str(&next);
            progress = row.feed(&next);
        }
        if progress == Progress::Complete {
            return Ok(row.fields);
        }
        if let Some(text) = later_lines.strip_prefix('\n') {
            lines.put_back(number + 1, text);
        }
        Err(Fault::at(number, Cause::UnclosedQuote))
    }

    fn fields(&self, values: Vec<String>) -> Result<Fields, Cause> {
        if values.iter().skip(self.columns.len()).any(|value| !value.trim().is_empty()) {
            return Err(Cause::ExtraFields { columns: self.columns.len(), delimiter: self.delimiter });
        }
        let mut fields = Fields::default();
        for (column, value) in
            self.columns.iter().zip(values.into_iter().chain(std::iter::repeat(String::new())))
        {
            if let Some(column) = *column {
                fields.set(column, Value::String(value));
            }
        }
        Ok(fields)
    }
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('#') && comment_start(line) == Some(0)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Progress {
    Complete,
    InQuotes,
    /// A quote from an earlier line met one that cannot be its end.
    Broken,
}

/// Splits one row into fields, a line at a time.
struct Splitter {
    delimiter: char,
    fields: Vec<String>,
    /// The quoted field that the last line left open.
    open: Option<String>,
}

impl Splitter {
    fn new(delimiter: char) -> Splitter {
        Splitter { delimiter, fields: Vec::new(), open: None }
    }

    fn feed(&mut self, line: &str) -> Progress {
        let mut rest = Some(line);
        while let Some(text) = rest {
            let continued = self.open.take();
            let spans_lines = continued.is_some();
            let quoted = match continued {
                Some(field) => Some((field + "\n", text)),
                None => text.trim_start_matches(' ').strip_prefix('"').map(|inside| (String::new(), inside)),
            };
            if let Some((mut field, inside)) = quoted {
                let Some(after) = unquote(inside, &mut field) else {
                    self.open = Some(field);
                    return Progress::InQuotes;
                };
                let after = after.trim_start_matches(' ');
                rest = after.strip_prefix(self.delimiter);
                if rest.is_some() || after.is_empty() {
                    self.fields.push(field);
                    continue;
                } else if spans_lines {
                    return Progress::Broken;
                }
            }
            // Quotes that do not enclose the whole field are part of its text.
            let (field, after) = text.split_once(self.delimiter).unzip();
            self.fields.push(field.unwrap_or(text).to_owned());
            rest = after;
        }
        Progress::Complete
    }
}

/// Appends `inside` to `field` as far as the closing quote, and gives what follows that, if it came.
fn unquote<'a>(mut inside: &'a str, field: &mut String) -> Option<&'a str> {
    while let Some((text, after)) = inside.split_once('"') {
        field.push_str(text);
        match after.strip_prefix('"') {
            Some(more) => inside = more,
            None => return Some(after),
        }
        field.push('"');
    }
    field.push_str(inside);
    None
}
