//! Counts the work done, and enforces the limits.

use std::time::Instant;

use crate::search::{Limits, Statistics};

/// Why a search ended before it had tried everything.
pub(super) enum Stop {
    /// The question is answered.
    Settled,
    /// It used up its share of the work.
    OutOfTurn,
    Limit,
}

pub(super) struct Meter<'a> {
    limits: &'a Limits,
    started: Instant,
    /// The tiles that may still be tried before [`Meter::renew`].
    pub(super) allowance: u32,
    granted: u64,
    statistics: Statistics,
}

impl<'a> Meter<'a> {
    /// Tiles tried between looks at the clock: a few microseconds.
    const GRANT: u32 = 256;

    pub(super) fn start(limits: &'a Limits) -> Meter<'a> {
        Meter { limits, started: Instant::now(), allowance: 0, granted: 0, statistics: Statistics::default() }
    }

    pub(super) fn tried(&self) -> u64 {
        self.granted - u64::from(self.allowance)
    }

    /// Counts a tile that was placed outside the allowance.
    pub(super) fn count_seed(&mut self) {
        self.granted += 1;
    }

    pub(super) fn renew(&mut self) -> Result<(), Stop> {
        if self.started.elapsed() >= self.limits.timeout {
            return Err(Stop::Limit);
        }
        self.granted += u64::from(Self::GRANT - self.allowance);
        self.allowance = Self::GRANT;
        Ok(())
    }

    /// Counts a rectangle that is about to be extended.
    #[inline]
    pub(super) fn expand(&mut self) -> Result<(), Stop> {
        if Some(self.statistics.expanded) == self.limits.max_nodes {
            return Err(Stop::Limit);
        }
        self.statistics.expanded += 1;
        Ok(())
    }

    pub(super) fn has_room(&self, bytes: usize) -> bool {
        bytes as u64 <= self.limits.max_memory
    }

    /// Records that `nodes` rectangles are about to be held in `bytes`, unless that is too much.
    pub(super) fn hold(&mut self, nodes: usize, bytes: usize) -> bool {
        let fits = self.has_room(bytes);
        if fits {
            self.statistics.peak_nodes = self.statistics.peak_nodes.max(nodes as u64);
            self.statistics.peak_bytes = self.statistics.peak_bytes.max(bytes as u64);
        }
        fits
    }

    pub(super) fn finish(self) -> Statistics {
        Statistics { generated: self.tried(), elapsed: self.started.elapsed(), ..self.statistics }
    }
}
