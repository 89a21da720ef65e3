//! What every format boils down to.

use super::{Entry, ReadError};
use crate::tetravex::{FaceOrder, Puzzle, Tile};

/// Tiles as a file lists them.
#[derive(Default)]
pub(super) struct Listing {
    pub(super) line: u64,
    /// Rows and columns, if they are stated.
    pub(super) size: Option<(usize, usize)>,
    pub(super) labels: Vec<[u32; 4]>,
    pub(super) pins: Vec<(usize, usize)>,
    /// The format's order, if it has one.
    pub(super) faces: Option<FaceOrder>,
    /// It is the `grid` of a solved puzzle, whose order is never in doubt.
    pub(super) is_grid: bool,
}

impl Listing {
    pub(super) fn order(&self, chosen: Option<FaceOrder>, fallback: FaceOrder) -> FaceOrder {
        chosen.filter(|_| !self.is_grid).or(self.faces).unwrap_or(fallback)
    }

    pub(super) fn tiles(&self, order: FaceOrder) -> Vec<Tile> {
        self.labels.iter().map(|&labels| order.read(labels)).collect()
    }

    pub(super) fn into_entry(self, chosen: Option<FaceOrder>) -> Result<Entry, ReadError> {
        let (count, side) = (self.labels.len(), self.labels.len().isqrt());
        let (rows, cols) = self.size.or((side * side == count).then_some((side, side))).ok_or_else(|| {
            ReadError::malformed(
                self.line,
                format!("{count} tiles do not make a square, and no size is given"),
            )
        })?;
        let faces = self.order(chosen, FaceOrder::NESW);
        match Puzzle::with_pins(rows, cols, self.tiles(faces), &self.pins) {
            Ok(puzzle) => Ok(Entry { puzzle, line: self.line, faces }),
            Err(cause) => Err(ReadError::malformed(self.line, cause)),
        }
    }
}
