//! The rules of the sliding-tile puzzle: shapes, boards, moves, goals and parity.

mod board;
mod error;
mod goal;
mod moves;
mod random;
mod shape;

pub use board::Board;
pub use error::PuzzleError;
pub use goal::Goal;
pub use moves::{Convention, Move};
pub(crate) use random::SeededRandom;
pub use shape::Shape;
