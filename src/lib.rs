//! Ground truth for sliding-tile puzzles.

#[cfg(feature = "cli")]
mod analysis;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod judge;
mod notation;
mod oracle;
mod puzzle;
mod rank;
pub mod search;
pub mod sliding;
mod table;
pub mod tetravex;

pub use notation::NotationError;
pub use oracle::{Answer, GenerateError, Oracle, Selection};
pub use puzzle::{Board, Convention, Goal, Move, PuzzleError, Shape};
pub use table::{Store, Table, TableError, TableSummary};
