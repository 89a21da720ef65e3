//! Textbook searches over any state space, with limits and statistics.

mod algorithm;
mod limits;
mod problem;
mod report;

pub use algorithm::Algorithm;
pub use limits::Limits;
pub use problem::{DEAD_END, Problem};
pub use report::{Outcome, Report, Statistics};
