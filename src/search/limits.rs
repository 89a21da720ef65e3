use std::time::Duration;

/// When a search stops early. Start from [`Limits::default`] and set fields.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Make no node deeper than this.
    pub max_depth: Option<u32>,
    /// Expand at most this many nodes.
    pub max_nodes: Option<u64>,
    /// Allocate at most this many bytes. 2 GiB by default.
    pub max_memory: u64,
    /// Run at most this long. 60 seconds by default.
    pub timeout: Duration,
    /// How many states beam search keeps at each depth.
    pub beam_width: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            max_depth: None,
            max_nodes: None,
            max_memory: 2 << 30,
            timeout: Duration::from_secs(60),
            beam_width: 100,
        }
    }
}
