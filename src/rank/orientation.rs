//! Reflections and transposition, which cut the goals of a shape down to a few classes.

use crate::puzzle::{Board, Move, Shape};

/// A way to lay a user's board, of at most 16 cells, onto a table's.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Orientation {
    /// The table's shape.
    pub shape: Shape,
    cells: [u8; 16],
    /// Where the user's right and down point on the table's board.
    axes: [Move; 2],
}

impl Orientation {
    /// The one that takes the blank of `goal` to the last cell it can, on an upright board.
    ///
    /// Upright, as with fewer columns a move passes fewer tiles, and the builder runs faster.
    pub(crate) fn of_goal(goal: &Board) -> Orientation {
        let shape = goal.shape();
        let mut best: Option<Orientation> = None;
        for symmetry in 0..8 {
            let mut candidate = Orientation::reflected(shape, symmetry & 1 != 0, symmetry & 2 != 0);
            if symmetry & 4 != 0 {
                candidate = candidate.transposed();
            }
            let is_upright = candidate.shape.rows() >= candidate.shape.cols();
            if is_upright && best.is_none_or(|best| candidate.cell(goal.blank()) > best.cell(goal.blank())) {
                best = Some(candidate);
            }
        }
        best.expect("a shape or its transpose is upright")
    }

    fn reflected(shape: Shape, flip_rows: bool, flip_cols: bool) -> Orientation {
        let mut cells = [0; 16];
        for (cell, image) in cells.iter_mut().enumerate().take(shape.cells()) {
            let (row, col) = shape.row_and_col(cell);
            let row = if flip_rows { shape.rows() - 1 - row } else { row };
            let col = if flip_cols { shape.cols() - 1 - col } else { col };
            *image = (row * shape.cols() + col) as u8;
        }
        let axes =
            [if flip_cols { Move::Left } else { Move::Right }, if flip_rows { Move::Up } else { Move::Down }];
        Orientation { shape, cells, axes }
    }

    /// This orientation, followed by transposition.
    pub(crate) fn transposed(self) -> Orientation {
        let cells = self.cells.map(|cell| {
            let (row, col) = self.shape.row_and_col(usize::from(cell));
            (col * self.shape.rows() + row) as u8
        });
        let axes = self.axes.map(|axis| match axis {
            Move::Up => Move::Left,
            Move::Left => Move::Up,
            Move::Down => Move::Right,
            Move::Right => Move::Down,
        });
        Orientation { shape: self.shape.transposed(), cells, axes }
    }

    /// The table's cell for a user's cell.
    #[inline]
    pub(crate) fn cell(&self, cell: usize) -> usize {
        usize::from(self.cells[cell % 16] % 16)
    }

    /// The table's direction for a user's direction.
    pub(super) fn direction(&self, direction: Move) -> Move {
        let [right, down] = self.axes;
        match direction {
            Move::Right => right,
            Move::Left => right.opposite(),
            Move::Down => down,
            Move::Up => down.opposite(),
        }
    }

    /// The user's cell for each of the table's.
    pub(crate) fn inverse(&self) -> [u8; 16] {
        super::lehmer::inverse(&self.cells[..self.shape.cells()])
    }
}
