//! The sliding puzzle as a [`Problem`](crate::search::Problem), and its heuristics.
