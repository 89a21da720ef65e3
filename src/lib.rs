//! Ground truth for sliding-tile puzzles.

#[cfg(feature = "cli")]
mod analysis;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod judge;
mod notation;
mod puzzle;
pub mod search;
pub mod sliding;
pub mod tetravex;

pub use puzzle::{Board, Convention, Goal, Move, PuzzleError, Shape};
