//! Tables of boards: CSV and its kin, and JSON objects.

mod delimited;
mod fields;
mod json;

use super::entry::{Fault, Record};
use super::lines::Lines;
use super::text::Sizing;
use delimited::Header;
use fields::FieldReader;
use json::Objects;

/// How a table's rows are written.
pub(super) enum TableKind {
    Delimited(Header),
    Json(Objects),
}

impl TableKind {
    /// The table that begins with `line`, the last that `lines` gave, if one does.
    pub(super) fn starting_at(number: u64, line: &str, lines: &mut Lines) -> Option<TableKind> {
        if json::begins_object(line, lines) {
            return Some(TableKind::Json(Objects::new(number, line)));
        }
        let header = Header::parse(line)?;
        let is_title = lines.peek_text().is_some_and(|next| header.is_title_of(&next));
        (!is_title).then_some(TableKind::Delimited(header))
    }
}

/// The boards of a table, which runs to the end of the input.
pub(super) struct Table<'a> {
    kind: TableKind,
    lines: Lines<'a>,
    fields: FieldReader,
}

impl<'a> Table<'a> {
    pub(super) fn new(kind: TableKind, lines: Lines<'a>, sizing: Sizing, keep_answers: bool) -> Table<'a> {
        Table { kind, lines, fields: FieldReader { sizing, keep_answers } }
    }
}

impl Iterator for Table<'_> {
    type Item = Result<Record, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = match &mut self.kind {
            TableKind::Delimited(header) => header.next_row(&mut self.lines),
            TableKind::Json(objects) => objects.next_row(&mut self.lines),
        };
        Some(row.transpose()?.and_then(|(line, fields)| {
            self.fields.record(line, fields).map_err(|cause| Fault::Bad(line, cause))
        }))
    }
}
