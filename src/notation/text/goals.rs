//! Pairs boards with the goals that the text labels.
//!
//! A goal holds for the boards after it, and for a lone start before it. So a board that may be
//! such a start is held back until the next one is known.

use std::collections::VecDeque;

use crate::notation::entry::{Fault, Record};
use crate::notation::error::Cause;
use crate::puzzle::Goal;

type Ready = VecDeque<Result<Record, Fault>>;

#[derive(Default)]
pub(super) struct Goals {
    /// The last goal's line, and the goal unless it was bad.
    current: Option<(u64, Option<Goal>)>,
    is_used: bool,
    held: Option<Result<Record, Fault>>,
    /// Whether a board has come since the last goal, or since the start.
    has_boards: bool,
    /// Whether the text puts each goal before its boards.
    goals_lead: bool,
}

impl Goals {
    /// Whether an unlabelled board would go straight out.
    #[inline]
    pub(super) fn passes_boards_on(&self) -> bool {
        self.has_boards && self.held.is_none()
    }

    /// `record` with the goal in force.
    #[inline]
    pub(super) fn apply(&mut self, mut record: Record) -> Result<Record, Fault> {
        if let Some((line, goal)) = &self.current {
            self.is_used = true;
            record.goal = Some(goal.clone().ok_or_else(|| Fault::at(record.line, Cause::LostGoal(*line)))?);
        }
        Ok(record)
    }

    pub(super) fn add(&mut self, board: Result<Record, Fault>, is_labelled_start: bool, ready: &mut Ready) {
        self.release(ready);
        let is_first = !std::mem::replace(&mut self.has_boards, true);
        self.held = Some(board);
        if self.goals_lead || !(is_first || is_labelled_start) {
            self.release(ready);
        }
    }

    pub(super) fn set(&mut self, line: u64, goal: Result<Goal, Fault>, ready: &mut Ready) {
        if self.held.is_none() {
            self.require_used(ready);
            self.goals_lead = true;
        }
        self.current = Some((line, goal.as_ref().ok().cloned()));
        (self.is_used, self.has_boards) = (false, false);
        self.release(ready);
        match goal {
            Err(Fault::Bad(line, cause)) => ready.push_back(Err(Fault::at(line, Cause::InGoal(cause)))),
            other => ready.extend(other.err().map(Err)),
        }
    }

    /// Passes on a fault that is no board, in its turn.
    pub(super) fn report(&mut self, fault: Fault, ready: &mut Ready) {
        self.release(ready);
        ready.push_back(Err(fault));
    }

    pub(super) fn finish(&mut self, table_follows: bool, ready: &mut Ready) {
        self.release(ready);
        if !table_follows {
            self.require_used(ready);
        }
    }

    fn release(&mut self, ready: &mut Ready) {
        if let Some(board) = self.held.take() {
            self.is_used = true;
            ready.push_back(board.and_then(|record| self.apply(record)));
        }
    }

    fn require_used(&mut self, ready: &mut Ready) {
        if let Some((line, Some(goal))) = self.current.take().filter(|_| !self.is_used) {
            ready.push_back(Err(Fault::at(line, Cause::StrayGoal(goal))));
        }
    }
}
