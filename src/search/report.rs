use std::time::Duration;

/// How a search ended.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome<A> {
    /// These steps lead from the start to a goal.
    Solved(Vec<A>),
    /// The space is exhausted: there is no solution.
    Unsolvable,
    /// There is no solution within the depth limit.
    NoneWithinDepth,
    /// The limit on nodes, memory or time was reached.
    Limit,
    /// An incomplete algorithm ran out of candidates, which proves nothing.
    GaveUp,
}

/// What a search cost.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// States whose successors were made.
    pub expanded: u64,
    /// Successors made.
    pub generated: u64,
    /// The most states held at once, open and closed.
    pub peak_nodes: u64,
    /// The most bytes that the search itself had allocated.
    pub peak_bytes: u64,
    /// Wall-clock time.
    pub elapsed: Duration,
}

/// The result of a search.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Report<A> {
    /// How it ended.
    pub outcome: Outcome<A>,
    /// What it cost.
    pub statistics: Statistics,
    /// No solution is shorter than this, as far as the search has proven.
    pub lower_bound: u32,
}
