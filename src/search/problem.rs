use std::hash::Hash;

/// The heuristic value of a state from which no goal can be reached.
pub const DEAD_END: u32 = u32::MAX;

/// A state space in which every step costs 1.
pub trait Problem {
    /// A position in the space.
    type State: Clone + Eq + Hash;
    /// A step from one state to the next.
    type Action: Copy;

    /// Where the search begins.
    fn start(&self) -> Self::State;

    /// Whether `state` ends the search.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `visit` with each step from `state`, in the order in which ties are broken.
    fn successors(&self, state: &Self::State, visit: impl FnMut(Self::Action, Self::State));

    /// A lower bound on the steps from `state` to a goal, or [`DEAD_END`].
    fn heuristic(&self, _state: &Self::State) -> u32 {
        0
    }
}
