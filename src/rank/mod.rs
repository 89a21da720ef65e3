//! States as indices, and moves as arithmetic on them. `docs/file-format.md` gives the mathematics.
//!
//! A state is a *cohort* (which cells hold tiles, where the blank can go, and a parity) and the
//! *order* of its tiles, read row by row. A sideways move keeps the order. A vertical move takes
//! the tile in one slot to another: a *cycle*, which is the same whatever the tiles are.

mod board_index;
mod cohorts;
mod cycles;
mod lehmer;
mod orders;
mod orientation;
#[cfg(target_arch = "x86_64")]
mod vector;

pub(crate) use board_index::{BoardIndex, Cursor};
pub(crate) use cohorts::{Cohort, Space, cells_of};
pub(crate) use cycles::IDENTITY;
pub(crate) use lehmer::is_odd;
pub(crate) use orders::{Order, Orders, Place};
pub(crate) use orientation::Orientation;
