//! Boards from arguments, files and stdin.
