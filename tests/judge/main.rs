//! `check` and `audit`, run on small solvers that each have one habit or fault.
#![cfg(unix)]

mod answers;
mod audits;
mod batch;
mod cases;
#[path = "../common/mod.rs"]
mod common;
mod faults;
mod formats;
mod misbehaviour;
mod python;
mod reports;
mod support;
