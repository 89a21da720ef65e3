//! Tetravex: the solvers, the reader and the commands.

#[path = "../common/mod.rs"]
mod common;

mod checker;
mod commands;
mod formats;
mod reference;
mod solvers;
