//! Our own format, as JSON and as CSV: `rows`, `cols`, `tiles` and `pins`. The `grid` of a solved
//! puzzle serves as `tiles`.

use serde::Deserialize;

use super::ReadError;
use super::listing::Listing;
use super::numbers::{number, words};
use super::source::Line;
use crate::tetravex::FaceOrder;

/// A whole number, which other programs may write as `7.0`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Whole(u32);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(value: f64) -> Result<Whole, String> {
        number(&value.to_string()).map(Whole)
    }
}

#[derive(Deserialize)]
struct Record {
    rows: Option<Whole>,
    cols: Option<Whole>,
    tiles: Option<Vec<[Whole; 4]>>,
    grid: Option<Vec<[Whole; 4]>>,
    pins: Option<Vec<[Whole; 2]>>,
    faces: Option<String>,
}

impl Record {
    fn into_listing(self, line: &Line) -> Result<Listing, ReadError> {
        if self.rows.is_some() != self.cols.is_some() {
            return Err(line.mistake("expected both `rows` and `cols`, or neither for a square"));
        }
        let is_grid = self.tiles.is_none();
        // Beside a grid, `faces` tells how its puzzle was read.
        let faces = self.faces.filter(|_| !is_grid).map_or(Ok(FaceOrder::NESW), |faces| faces.parse());
        let tiles =
            self.tiles.or(self.grid).ok_or_else(|| line.mistake("it has no `tiles`, and no `grid`"))?;
        let pair = |first: Whole, second: Whole| (first.0 as usize, second.0 as usize);
        Ok(Listing {
            line: line.number,
            size: self.rows.zip(self.cols).map(|(rows, cols)| pair(rows, cols)),
            labels: tiles.into_iter().map(|tile| tile.map(|label| label.0)).collect(),
            pins: self.pins.into_iter().flatten().map(|[tile, cell]| pair(tile, cell)).collect(),
            faces: Some(faces.map_err(|cause| line.mistake(cause))?),
            is_grid,
        })
    }
}

pub(super) fn is_json_list(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with('{'))
}

pub(super) fn read_json(record: &Line) -> Result<Listing, ReadError> {
    let parsed: Record = serde_json::from_str(&record.text).map_err(|error| {
        let message = error.to_string();
        let cause: String =
            message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0).chars().take(120).collect();
        ReadError::malformed(
            record.number + error.line().saturating_sub(1) as u64,
            format!("bad JSON: {cause}"),
        )
    })?;
    parsed.into_listing(record)
}

/// The header of a CSV file.
pub(super) struct Columns {
    delimiter: u8,
    names: Vec<String>,
}

impl Columns {
    pub(super) fn of_header(text: &str) -> Option<Columns> {
        if !text.trim_start_matches('"').starts_with(char::is_alphabetic) {
            return None;
        }
        let delimiter = text.bytes().find(|byte| b",;\t".contains(byte))?;
        let names: Vec<String> =
            cells(text, delimiter).iter().map(|name| name.trim().to_lowercase()).collect();
        let has = |name: &str| names.iter().any(|other| other == name);
        (has("rows") && (has("tiles") || has("grid"))).then_some(Columns { delimiter, names })
    }

    pub(super) fn read(&self, line: &Line) -> Result<Listing, ReadError> {
        let cells = cells(&line.text, self.delimiter);
        if cells.iter().skip(self.names.len()).any(|cell| !cell.is_empty()) {
            return Err(line.mistake(format!(
                "{} cells, but the header has {}",
                cells.len(),
                self.names.len()
            )));
        }
        let column = |name: &'static str| Column {
            name,
            line,
            text: self
                .names
                .iter()
                .position(|other| other == name)
                .and_then(|column| cells.get(column))
                .unwrap_or_default(),
        };
        let side = |name| {
            Ok::<_, ReadError>(
                column(name).groups::<1>()?.and_then(|sides| (sides.len() == 1).then(|| sides[0][0])),
            )
        };
        let (tiles, grid, pins) =
            (column("tiles").groups()?, column("grid").groups()?, column("pins").groups()?);
        Record { rows: side("rows")?, cols: side("cols")?, tiles, grid, pins, faces: None }.into_listing(line)
    }
}

struct Column<'a> {
    name: &'a str,
    text: &'a str,
    line: &'a Line,
}

impl Column<'_> {
    /// Its numbers, `N` at a time. `None` if it is empty.
    fn groups<const N: usize>(&self) -> Result<Option<Vec<[Whole; N]>>, ReadError> {
        let mistake = |cause| self.line.mistake(format!("in `{}`: {cause}", self.name));
        let numbers: Vec<Whole> = words(self.text)
            .map(|word| number(word).map(Whole))
            .collect::<Result<_, _>>()
            .map_err(mistake)?;
        match numbers.as_chunks() {
            ([], []) => Ok(None),
            (groups, []) => Ok(Some(groups.to_vec())),
            _ => Err(mistake(format!("expected numbers in groups of {N}, found {}", numbers.len()))),
        }
    }
}

fn cells(text: &str, delimiter: u8) -> csv::StringRecord {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter).from_reader(text.as_bytes());
    reader.records().next().and_then(Result::ok).unwrap_or_default()
}
