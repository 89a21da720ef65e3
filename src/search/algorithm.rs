/// A search algorithm.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Breadth-first search.
    Bfs,
    /// Iterative-deepening depth-first search.
    Iddfs,
    /// Breadth-first search from both ends.
    Bidirectional,
    /// Depth-first search.
    Dfs,
    /// A*.
    AStar,
    /// Depth-limited A* at depth 0, 1, 2 and so on.
    AStarId,
    /// Iterative-deepening A*.
    IdaStar,
    /// Depth-first branch and bound.
    BranchAndBound,
    /// Greedy best-first search.
    Greedy,
    /// Beam search.
    Beam,
    /// Hill climbing.
    HillClimbing,
}
