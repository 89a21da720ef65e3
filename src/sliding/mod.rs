//! Live searches of the sliding-tile puzzle. None of them reads a table of distances.
//!
//! ```
//! use tilebase::search::{Algorithm, Limits, Outcome};
//! use tilebase::sliding::{self, Heuristic};
//! use tilebase::{Board, Convention, Goal, Move, Shape};
//!
//! let board = Board::new(Shape::EIGHT_PUZZLE, &[0, 2, 3, 1, 5, 6, 4, 7, 8])?;
//! let goal = Goal::Last.board(board.shape())?;
//! let (algorithm, limits) = (Algorithm::AStar, Limits::default());
//! let report = sliding::search(&board, &goal, Convention::Tile, algorithm, Heuristic::Manhattan, &limits)?;
//! assert_eq!(report.outcome, Outcome::Solved(vec![Move::Up, Move::Up, Move::Left, Move::Left]));
//! # Ok::<(), tilebase::PuzzleError>(())
//! ```

mod cells;
mod dense;
mod guide;
mod heuristic;
mod layout;
mod problem;

pub use heuristic::{Heuristic, UnknownHeuristic};
pub(crate) use problem::Query;

use crate::puzzle::{Board, Convention, Move, PuzzleError};
use crate::search::{Algorithm, Limits, Report};

/// Searches for moves from `board` to `goal`. Algorithms that need no heuristic ignore it.
///
/// An unsolvable board is caught by parity, without a search. Fails if the two differ in shape.
pub fn search(
    board: &Board,
    goal: &Board,
    convention: Convention,
    algorithm: Algorithm,
    heuristic: Heuristic,
    limits: &Limits,
) -> Result<Report<Move>, PuzzleError> {
    Query { board, goal, convention, algorithm, limits, parity_check: true }.search(heuristic)
}
