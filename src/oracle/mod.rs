//! Ground truth at any size: from a complete table, from pattern tables, or by searching.

mod answer;
mod fifteen;
mod generate;
mod solutions;

pub use answer::{Answer, Oracle};
pub use generate::{GenerateError, Selection};
