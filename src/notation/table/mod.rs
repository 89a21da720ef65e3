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
    /// `lines` is then left at its first row.
    pub(super) fn starting_at(
        number: u64,
        line: &str,
        lines: &mut Lines,
    ) -> Result<Option<TableKind>, Fault> {
        if json::begins_object(line, lines)? {
            lines.put_back(number, line);
            return Ok(Some(TableKind::Json(Objects::default())));
        }
        Ok(Header::parse(line).map(TableKind::Delimited))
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
