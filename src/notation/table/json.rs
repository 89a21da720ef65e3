//! JSON objects: one a line, indented over many lines, or the items of a list.

use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::fields::{Column, Fields};
use crate::notation::entry::Fault;
use crate::notation::error::{Cause, Quote};
use crate::notation::lines::{DEEPEST_BRACKETS, LONGEST_LINE, Lines};
use crate::notation::printable;
use crate::notation::text::is_decoration;

/// Whether an object begins on `line`. Braces round numbers are a list, as in C.
pub(super) fn begins_object(line: &str, lines: &mut Lines) -> bool {
    let begins_key = |text: &str| text.trim_start().starts_with(['"', '\'']) && text.contains(':');
    let Some(inside) = line.trim_start_matches(is_between_objects).strip_prefix('{') else {
        return false;
    };
    if !inside.trim().is_empty() {
        return begins_key(inside);
    }
    lines.peek_text().is_some_and(|next| begins_key(&next))
}

fn is_between_objects(c: char) -> bool {
    c.is_whitespace() || matches!(c, '[' | ']' | ',' | '\u{feff}' | '\u{1a}')
}

/// Cuts a stream into objects, so that a bad one spoils no other.
pub(in crate::notation) struct Objects {
    line: String,
    number: u64,
    /// How much of `line` is used up.
    used: usize,
}

impl Objects {
    /// Begins with `line`, which was read already.
    pub(super) fn new(number: u64, line: &str) -> Objects {
        Objects { line: line.to_owned(), number, used: 0 }
    }

    /// The next object and the line that it begins on.
    pub(super) fn next_row(&mut self, lines: &mut Lines) -> Result<Option<(u64, Fields)>, Fault> {
        loop {
            let rest = self.line[self.used..].trim_start_matches(is_between_objects);
            if rest.starts_with('{') {
                self.used = self.line.len() - rest.len();
                let number = self.number;
                let object = self.cut_object(lines)?;
                return fields(&object)
                    .map(|row| Some((number, row)))
                    .map_err(|cause| Fault::at(number, cause));
            }
            if !(is_decoration(rest) || rest.starts_with('#') || rest.starts_with("//")) {
                let cause = Cause::Json(format!("expected an object, but found {}", Quote::new(rest)));
                self.used = self.line.len();
                return Err(Fault::at(self.number, cause));
            }
            if !self.advance(lines)? {
                return Ok(None);
            }
        }
    }

    fn advance(&mut self, lines: &mut Lines) -> Result<bool, Fault> {
        self.used = self.line.len();
        let Some(next) = lines.next_owned()? else { return Ok(false) };
        (self.number, self.line) = next;
        self.used = 0;
        Ok(true)
    }

    /// The text of the object at `used`, as far as it goes.
    fn cut_object(&mut self, lines: &mut Lines) -> Result<String, Fault> {
        let (number, indent) = (self.number, self.used);
        let mut object = String::new();
        let mut depth = 0;
        loop {
            let rest = &self.line[self.used..];
            let end = find_end(rest, &mut depth);
            let length = if let Ok(Some(length)) = end { length } else { rest.len() };
            object.push_str(&rest[..length]);
            self.used += length;
            if object.len() > LONGEST_LINE {
                return Err(Fault::at(number, Cause::LongObject));
            }
            let is_over = end.map_err(|cause| Fault::at(number, cause))?.is_some() || !self.advance(lines)?;
            // A brace that is indented no further begins the next object, so this one was cut short.
            if is_over || self.line.bytes().take(indent + 1).find(|&byte| byte != b' ') == Some(b'{') {
                return Ok(object);
            }
            object.push('\n');
        }
    }
}

/// Where in `text` the object ends: at its closing brace, or with a string that the line leaves open.
fn find_end(text: &str, depth: &mut usize) -> Result<Option<usize>, Cause> {
    let mut bytes = text.bytes().enumerate();
    let mut quote = None;
    while let Some((at, byte)) = bytes.next() {
        match (quote, byte) {
            (Some(_), b'\\') => drop(bytes.next()),
            (Some(open), _) if open == byte => quote = None,
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'{' | b'[') if *depth == DEEPEST_BRACKETS => return Err(Cause::DeepBrackets),
            (None, b'{' | b'[') => *depth += 1,
            (None, b'}' | b']') if *depth == 1 => return Ok(Some(at + 1)),
            (None, b'}' | b']') => *depth -= 1,
            _ => {}
        }
    }
    Ok(quote.map(|_| text.len()))
}

fn fields(object: &str) -> Result<Fields, Cause> {
    // Python prints a dictionary with single quotes.
    let from_python = (!object.contains('"')).then(|| object.replace('\'', "\"").replace("None", "null"));
    let mut parser = serde_json::Deserializer::from_str(from_python.as_deref().unwrap_or(object));
    let (fields, earlier_error) = parser.deserialize_map(KnownFields).map_err(|error| {
        // The parser counts lines from the object's start, which would mislead.
        let message = error.to_string();
        Cause::Json(message.split(" at line ").next().unwrap_or_default().to_owned())
    })?;
    match earlier_error {
        _ if fields.has(Column::Board) || fields.has(Column::Start) => Ok(fields),
        Value::String(message) => Err(Cause::EarlierError(printable(&message).into_owned())),
        _ => Err(Cause::NoBoardField),
    }
}

/// Keeps the fields that mean something, and `error`. Unlike a map, it sees a name that comes twice.
struct KnownFields;

impl<'de> Visitor<'de> for KnownFields {
    type Value = (Fields, Value);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let (mut fields, mut error) = (Fields::default(), Value::Null);
        while let Some(name) = object.next_key::<String>()? {
            match Column::named(&name) {
                Some(column) => fields.set(column, object.next_value()?),
                None if name == "error" => error = object.next_value()?,
                None => _ = object.next_value::<IgnoredAny>()?,
            }
        }
        Ok((fields, error))
    }
}
