//! Runs the live algorithms, checks them against the oracle, and compares them.

mod check;
mod compare;
mod cross_check;
mod method;
mod runner;

pub(crate) use check::Check;
pub(crate) use compare::{Comparison, Figures};
pub(crate) use cross_check::{CrossCheck, cross_check};
pub(crate) use method::{Estimate, Method, Methods};
pub(crate) use runner::{Run, Runner, Trial};
