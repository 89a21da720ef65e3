//! Distance tables: building, storing, probing and proving them.

mod builder;
mod complete;
mod descents;
mod error;
mod file;
mod header;
mod kernels;
mod layers;
mod memory;
mod pattern;
mod plan;
mod proof;
mod resources;
mod saving;
mod spec;
mod store;
#[cfg(test)]
mod tests;

pub use complete::Table;
pub use error::TableError;
pub(crate) use kernels::with_bit_instructions;
pub(crate) use pattern::{PatternCursor, PatternTables, Probe, ViewCursor};
pub(crate) use spec::has_complete_table;
#[cfg(feature = "cli")]
pub(crate) use store::Event;
pub use store::{Store, TableSummary};
