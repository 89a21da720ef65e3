//! The 15-puzzle, optimally: IDA* over the pattern tables.
//!
//! Cache misses are the cost, so the depth-first search takes a batch of nodes from its stack at
//! a time, and starts every probe of the batch before it finishes any. The stack is kept in tie
//! order, first on top, so the solution found is the canonical one.

mod batch;
mod detours;
mod pool;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread::Scope;
use std::time::Instant;

use super::Answer;
use crate::puzzle::{Board, Convention, Move};
use crate::table::{PatternTables, TableError};
use batch::{BATCH, Batch, Node, Rules};
use pool::{Ending, Pool, Turn};

/// No board is over 80 moves from a goal with a corner blank, and any goal is within 2 of such a one.
const FARTHEST: u32 = 82;
/// A thread's first turn, in batches. An iteration that ends within it is not worth a second thread.
const FIRST_TURN: u32 = 16;
/// Turns double up to this, about a millisecond.
const LONGEST_TURN: u32 = 512;

/// The canonical solution of `board`, which must be solvable.
pub(super) fn solve(
    tables: &PatternTables,
    board: &Board,
    goal: &Board,
    convention: Convention,
    deadline: Option<Instant>,
) -> Result<Answer<Vec<Move>>, TableError> {
    if board == goal {
        return Ok(Answer::Solved(Vec::new()));
    }
    let solving = Solving::begin();
    let cursor = tables.cursor(board)?;
    let rules = Rules::new(tables, convention);
    // Each move changes the estimate by 1, so each bound is 2 more than the last.
    for bound in (cursor.estimate()..=FARTHEST).step_by(2) {
        let pool = Mutex::new(Pool::new(Node::root(&cursor)));
        match (Iteration { rules: &rules, bound, deadline, solving: &solving, pool }).run()? {
            Ending::Solved(node) if board.after(&node.moves(), convention).as_ref() == Ok(goal) => {
                return Ok(Answer::Solved(node.moves()));
            }
            Ending::Solved(_) => break,
            Ending::OutOfTime => return Ok(Answer::Unproven { lower_bound: bound }),
            Ending::Exhausted => {}
        }
    }
    Err(tables.unsound())
}

/// Counts the boards being solved at once, so that one takes only the threads that a batch leaves.
struct Solving {
    /// The size of the caller's rayon pool, which a plain thread could not ask for.
    threads: usize,
}

static SOLVING: AtomicUsize = AtomicUsize::new(0);

impl Solving {
    fn begin() -> Solving {
        SOLVING.fetch_add(1, Relaxed);
        Solving { threads: rayon::current_num_threads() }
    }

    fn share_of_threads(&self) -> usize {
        self.threads / SOLVING.load(Relaxed).max(1)
    }
}

impl Drop for Solving {
    fn drop(&mut self) {
        SOLVING.fetch_sub(1, Relaxed);
    }
}

/// One depth-first pass, which prunes nodes whose depth and estimate exceed `bound`.
struct Iteration<'a> {
    rules: &'a Rules<'a>,
    bound: u32,
    deadline: Option<Instant>,
    solving: &'a Solving,
    pool: Mutex<Pool>,
}

impl Iteration<'_> {
    fn run(self) -> Result<Ending, TableError> {
        // Plain threads, as one from rayon would take up another board while it waited.
        std::thread::scope(|scope| self.work(scope));
        self.pool.into_inner().unwrap_or_else(PoisonError::into_inner).ending()
    }

    /// Takes turns until the pool is empty, and calls in help whenever a thread is spare.
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let pool = || self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut batch, mut stack, mut batches) = (Batch::new(), Vec::new(), FIRST_TURN);
        while pool().take(&mut stack) {
            let turn = match self.deadline {
                Some(deadline) if Instant::now() >= deadline => Turn::OutOfTime,
                _ => self.search(&mut batch, &mut stack, batches).map_or_else(Turn::Failed, Turn::Worked),
            };
            pool().give_back(&mut stack, turn);
            if pool().hire(self.solving.share_of_threads()) {
                scope.spawn(|| self.work(scope));
            }
            batches = LONGEST_TURN.min(2 * batches);
        }
    }

    /// Expands the top of `stack`, up to `batches` times. Gives the first solution that it meets.
    fn search(
        &self,
        batch: &mut Batch,
        stack: &mut Vec<Node>,
        batches: u32,
    ) -> Result<Option<Node>, TableError> {
        for _ in 0..batches {
            if stack.is_empty() {
                break;
            }
            let kept = stack.len().saturating_sub(BATCH);
            let children = batch.expand(self.rules, self.bound, &stack[kept..])?;
            stack.truncate(kept);
            stack.extend_from_slice(children);
            // No earlier iteration found the goal, so it is the one node that survives at the bound.
            if let Some(goal) = children.iter().rfind(|child| u32::from(child.depth) == self.bound) {
                return Ok(Some(*goal));
            }
        }
        Ok(None)
    }
}
