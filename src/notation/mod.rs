//! Reading and writing boards and moves.

mod display;

pub(crate) use display::{byte_size, duration, grid, grouped, printable, spaced_moves};
