//! Reading puzzles. The first line of each tells its format.

mod error;
mod gnome;
mod listing;
mod numbers;
mod records;
mod source;

use std::io::Read;
use std::str::FromStr;
use std::time::Instant;

pub use error::ReadError;
use listing::Listing;
use records::Columns;
use source::{Line, Source};

use super::{FaceOrder, Puzzle, Tile};
use crate::search::Limits;

/// A puzzle, and how it was read.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The line on which it begins, from 1.
    pub line: u64,
    /// The order that its faces were taken to be in.
    pub faces: FaceOrder,
}

impl Entry {
    /// Another order of faces that makes the puzzle solvable, if one is found within `limits`.
    /// The time limit is for all the orders together.
    pub fn other_solvable_order(&self, limits: &Limits) -> Option<FaceOrder> {
        let started = Instant::now();
        FaceOrder::all().filter(|&order| order != self.faces).find(|order| {
            let tiles = self.puzzle.tiles().iter().map(|&tile| order.read(self.faces.list(tile)));
            let limits =
                Limits { timeout: limits.timeout.saturating_sub(started.elapsed()), ..limits.clone() };
            Puzzle::with_pins(self.puzzle.rows(), self.puzzle.cols(), tiles.collect(), self.puzzle.pins())
                .is_ok_and(|puzzle| puzzle.solve(&limits).outcome.solution().is_some())
        })
    }
}

/// Someone's solution: tiles row by row, and the rows and columns if it states them.
pub(crate) type Answer = (Vec<Tile>, Option<(usize, usize)>);

/// The puzzles in a stream, in bounded memory. After a bad puzzle it goes on to the next.
///
/// | Format | Shape | Faces |
/// |---|---|---|
/// | JSON or CSV | `rows`, `cols`, `tiles`, and optionally `pins` | `nesw` |
/// | ZOJ 1008 | `n`, then four numbers a tile; many puzzles, ended by `0` | `nesw` |
/// | Course | `cols rows`, then four numbers a tile | `wnes` |
/// | EPITA | four digits a line; `@` pins the tile to that line's cell | `nwes` |
/// | GNOME Tetravex | a saved game, as GVariant text | `nesw` |
///
/// ```
/// let mut reader = tilebase::tetravex::Reader::new("1234 @\n5678\n9012\n3456\n".as_bytes());
/// let entry = reader.next().unwrap()?;
/// assert_eq!((entry.faces.to_string(), entry.puzzle.pins()), ("nwes".to_owned(), &[(0, 0)][..]));
/// # Ok::<(), tilebase::tetravex::ReadError>(())
/// ```
pub struct Reader<'a> {
    source: Source<'a>,
    faces: Option<FaceOrder>,
    /// The order that a heading such as `west,north,east,south` gave.
    heading: Option<FaceOrder>,
    /// Set by a CSV header.
    columns: Option<Columns>,
    /// Whether a puzzle or a mistake has been given, after which there are no more titles.
    begun: bool,
}

impl<'a> Reader<'a> {
    /// Reads from `stream`, which needs no buffer.
    pub fn new(stream: impl Read + 'a) -> Reader<'a> {
        Reader { source: Source::new(stream), faces: None, heading: None, columns: None, begun: false }
    }

    /// Takes faces to be in this order, whatever the format.
    pub fn with_faces(self, faces: FaceOrder) -> Reader<'a> {
        Reader { faces: Some(faces), ..self }
    }

    /// The next solution. If its format has no order of faces, it has that of its puzzle.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn next_answer(&mut self, puzzle: &Entry) -> Option<Result<Answer, ReadError>> {
        let listing = self.next_listing()?;
        Some(listing.map(|listing| (listing.tiles(listing.order(self.faces, puzzle.faces)), listing.size)))
    }

    fn next_listing(&mut self) -> Option<Result<Listing, ReadError>> {
        let item = self.find_listing().transpose();
        let is_first = !std::mem::replace(&mut self.begun, true);
        item.or_else(|| is_first.then(|| Err(ReadError::malformed(1, "there is no puzzle in it"))))
    }

    fn find_listing(&mut self) -> Result<Option<Listing>, ReadError> {
        while let Some(line) = self.source.next()? {
            if let Some(columns) = Columns::of_header(&line.text) {
                self.columns = Some(columns);
            } else if let Some(columns) = &self.columns {
                return columns.read(&line).map(Some);
            } else if line.text.starts_with('{') {
                return records::read_json(&self.source.bracketed(line)?).map(Some);
            } else if records::is_json_list(&line.text) {
                let cause = "expected one JSON object for each puzzle, without a list around them";
                return Err(self.source.bracketed(line)?.mistake(cause));
            } else if gnome::begins(&line.text) {
                return gnome::read(&self.source.bracketed(line)?).map(Some);
            } else if !self.begun && numbers::is_title(&line.text) {
                self.heading = numbers::heading(&line.text).or(self.heading);
            } else if let Some(listing) = self.read_numbers(line)? {
                return Ok(Some(listing));
            }
        }
        Ok(None)
    }

    fn read_numbers(&mut self, first: Line) -> Result<Option<Listing>, ReadError> {
        let listing = numbers::read(first, &mut self.source)?;
        Ok(listing.map(|listing| Listing { faces: self.heading.or(listing.faces), ..listing }))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_listing()?.and_then(|listing| listing.into_entry(self.faces)))
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    /// Reads exactly one puzzle, in any format that [`Reader`] knows.
    fn from_str(text: &str) -> Result<Puzzle, ReadError> {
        let mut reader = Reader::new(text.as_bytes());
        let first = reader.next().expect("an empty stream gives an error")?;
        match reader.next().transpose()? {
            Some(second) => {
                Err(ReadError::malformed(second.line, "expected one puzzle, but here is another"))
            }
            None => Ok(first.puzzle),
        }
    }
}
