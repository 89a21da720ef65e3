//! Checking other people's solvers, heuristics and shuffles.
