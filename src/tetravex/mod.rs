//! Tetravex.
