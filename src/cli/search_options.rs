//! Flags that limit a live search.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::options::{bytes, seconds};
use crate::search::Limits;

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Limits on each search")]
pub(super) struct LimitOptions {
    /// Make no node deeper than this
    #[arg(long, value_name = "N")]
    max_depth: Option<u32>,
    /// Expand at most this many nodes
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    /// Allocate at most this much, such as 512M [default: 2GiB]
    #[arg(long, value_name = "BYTES", value_parser = bytes)]
    max_memory: Option<u64>,
    /// Stop after this many seconds [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// How many states `beam` keeps at each depth [default: 100]
    #[arg(long, value_name = "N")]
    beam_width: Option<NonZeroUsize>,
}

impl LimitOptions {
    pub(super) fn limits(&self) -> Limits {
        let default = Limits::default();
        Limits {
            max_depth: self.max_depth,
            max_nodes: self.max_nodes,
            max_memory: self.max_memory.unwrap_or(default.max_memory),
            timeout: self.timeout.unwrap_or(default.timeout),
            beam_width: self.beam_width.map_or(default.beam_width, NonZeroUsize::get),
        }
    }
}
