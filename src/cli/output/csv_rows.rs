//! A JSON record as CSV: the same names as columns, and a row for each object in a list.

use std::io::{self, Write};

use serde_json::{Map, Value};

use super::terminal;

#[derive(Default)]
pub(super) struct CsvRows {
    wrote_header: bool,
}

impl CsvRows {
    pub(super) fn write(&mut self, record: Value, out: &mut impl Write) -> io::Result<()> {
        let Value::Object(record) = record else {
            return Err(io::Error::other("a CSV record must have named fields"));
        };
        let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
        let cols = record.get("cols").and_then(Value::as_u64).map(|cols| cols as usize);
        for row in rows(&record) {
            if !std::mem::replace(&mut self.wrote_header, true) {
                writer.write_record(row.iter().map(|(name, _)| name))?;
            }
            writer.write_record(row.iter().map(|(name, value)| cell(name, value, cols)))?;
        }
        out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
    }
}

/// One row, or one for each object of the record's list of objects, whose fields take its place.
fn rows(record: &Map<String, Value>) -> Vec<Vec<(&String, &Value)>> {
    let mut rows = vec![Vec::new()];
    for (name, value) in record {
        match value.as_array().filter(|items| items.first().is_some_and(Value::is_object)) {
            Some(items) => {
                let shared = rows.swap_remove(0);
                let objects = items.iter().filter_map(Value::as_object);
                rows = objects.map(|item| shared.iter().copied().chain(item).collect()).collect();
            }
            None => rows.iter_mut().for_each(|row| row.push((name, value))),
        }
    }
    rows
}

fn cell(name: &str, value: &Value, cols: Option<usize>) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => inert(text),
        Value::Array(items) if items.iter().all(Value::is_number) => {
            let is_board = matches!(name, "board" | "goal" | "hardest");
            let width = cols.filter(|_| is_board).unwrap_or(usize::MAX);
            let join = |row: &[Value]| row.iter().map(Value::to_string).collect::<Vec<_>>().join(" ");
            items.chunks(width).map(join).collect::<Vec<_>>().join("/")
        }
        Value::Array(items) => items.iter().map(|item| cell(name, item, cols)).collect::<Vec<_>>().join("; "),
        _ => value.to_string(),
    }
}

/// A spreadsheet would run text that starts like a formula, and a terminal its control codes.
fn inert(text: &str) -> String {
    let text = terminal::printable(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<i64>().is_err();
    if is_formula { format!("'{text}") } else { text.into_owned() }
}
