//! The 15-puzzle, optimally: IDA* over the pattern tables.
//!
//! Cache misses are the cost, so the depth-first search takes a batch of nodes from its stack at
//! a time, and starts every probe of the batch before it finishes any. The stack is kept in tie
//! order, first on top, so the solution found is the canonical one.

mod batch;
mod detours;

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::Answer;
use crate::puzzle::{Board, Convention, Move};
use crate::table::{PatternTables, TableError};
use batch::{BATCH, Batch, Node, Rules};

/// No board is over 80 moves from a goal with a corner blank, and any goal is within 2 of such a one.
const FARTHEST: u32 = 82;
/// An iteration is shared out if the one before it expanded this many nodes.
const WORTH_THREADS: u64 = 1000;
/// The canonical solution of `board`, which must be solvable.
pub(super) fn solve(
    tables: &PatternTables,
    board: &Board,
    goal: &Board,
    convention: Convention,
    deadline: Option<Instant>,
) -> Result<Answer<Vec<Move>>, TableError> {
    let _solving = Solving::begin();
    let cursor = tables.cursor(board)?;
    let root = Node::root(&cursor);
    let rules = Rules::new(tables, convention);
    let mut previous_nodes = 0;
    // Each move changes the estimate by 1, so each bound is 2 more than the last.
    for bound in (cursor.estimate()..=FARTHEST).step_by(2) {
        let iteration = Iteration {
            rules: &rules,
            bound,
            deadline,
            expanded: AtomicU64::new(0),
            first_solved: AtomicUsize::new(usize::MAX),
        };
        match iteration.run(root, previous_nodes)? {
            Ending::Solved(node) if board.after(&node.moves(), convention).as_ref() == Ok(goal) => {
                return Ok(Answer::Solved(node.moves()));
            }
            Ending::Solved(_) => break,
            Ending::OutOfTime => return Ok(Answer::Unproven { lower_bound: bound }),
            Ending::Exhausted => previous_nodes = iteration.expanded.into_inner(),
        }
    }
    Err(tables.unsound())
}

/// Counts the boards being solved at once, so that one takes only the threads that a batch leaves.
struct Solving;

static SOLVING: AtomicUsize = AtomicUsize::new(0);

impl Solving {
    fn begin() -> Solving {
        SOLVING.fetch_add(1, Relaxed);
        Solving
    }

    fn spare_threads() -> usize {
        (rayon::current_num_threads() / SOLVING.load(Relaxed).max(1)).saturating_sub(1)
    }
}

impl Drop for Solving {
    fn drop(&mut self) {
        SOLVING.fetch_sub(1, Relaxed);
    }
}

enum Ending {
    Solved(Node),
    Exhausted,
    OutOfTime,
}

/// One depth-first pass, which prunes nodes whose depth and estimate exceed `bound`.
struct Iteration<'a> {
    rules: &'a Rules<'a>,
    bound: u32,
    deadline: Option<Instant>,
    expanded: AtomicU64,
    /// The first subtree known to hold a solution. Later ones are abandoned.
    first_solved: AtomicUsize,
}

impl Iteration<'_> {
    fn run(&self, root: Node, previous_nodes: u64) -> Result<Ending, TableError> {
        if self.bound == 0 {
            return Ok(Ending::Solved(root));
        }
        let helpers = if previous_nodes < WORTH_THREADS { 0 } else { Solving::spare_threads() };
        if helpers == 0 {
            return self.search(&mut Batch::new(), root, 0);
        }
        let subtrees = self.frontier(root, (previous_nodes / 200).clamp(100, 20_000) as usize)?;
        // Threads take the subtrees strictly in order, as only the first solution is wanted.
        let next = AtomicUsize::new(0);
        let work = || {
            let mut batch = Batch::new();
            loop {
                let number = next.fetch_add(1, Relaxed);
                let Some(&subtree) =
                    subtrees.get(number).filter(|_| number < self.first_solved.load(Relaxed))
                else {
                    return Ok((usize::MAX, Ending::Exhausted));
                };
                match self.search(&mut batch, subtree, number)? {
                    Ending::Exhausted => {}
                    ending => return Ok((number, ending)),
                }
            }
        };
        // Plain threads, as one from a pool would take up another board while it waited.
        let endings: Result<Vec<_>, TableError> = std::thread::scope(|scope| {
            let helpers: Vec<_> = (0..helpers).map(|_| scope.spawn(work)).collect();
            let joined =
                helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
            [work()].into_iter().chain(joined).collect()
        });
        Ok(endings?
            .into_iter()
            .min_by_key(|&(number, _)| number)
            .map_or(Ending::Exhausted, |(_, ending)| ending))
    }

    /// The nodes, in tie order, of the first depth that has at least `wanted`.
    fn frontier(&self, root: Node, wanted: usize) -> Result<Vec<Node>, TableError> {
        let (mut batch, mut layer) = (Batch::new(), vec![root]);
        while layer.len() < wanted && layer.first().is_some_and(|node| u32::from(node.depth) + 1 < self.bound)
        {
            let mut children = Vec::new();
            for parents in layer.chunks(BATCH) {
                children.extend_from_slice(batch.expand(self.rules, self.bound, parents)?);
            }
            layer = children;
        }
        layer.reverse();
        Ok(layer)
    }

    /// The first solution below `root`, which is subtree number `number`.
    fn search(&self, batch: &mut Batch, root: Node, number: usize) -> Result<Ending, TableError> {
        let mut stack = Vec::with_capacity(8 * BATCH);
        stack.push(root);
        let (mut ending, mut expanded, mut rounds) = (Ending::Exhausted, 0, 0u32);
        while !stack.is_empty() && number <= self.first_solved.load(Relaxed) {
            if rounds % 1024 == 0 && self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(Ending::OutOfTime);
            }
            let kept = stack.len().saturating_sub(BATCH);
            (expanded, rounds) = (expanded + stack.len() - kept, rounds.wrapping_add(1));
            let mut children = batch.expand(self.rules, self.bound, &stack[kept..])?;
            stack.truncate(kept);
            // No earlier iteration found the goal, so it is the one node that survives at the bound.
            if let Some(goal) = children.iter().rposition(|child| u32::from(child.depth) == self.bound) {
                ending = Ending::Solved(children[goal]);
                self.first_solved.fetch_min(number, Relaxed);
                // Only what comes earlier in tie order could be better.
                stack.clear();
                children = &children[goal + 1..];
            }
            stack.extend_from_slice(children);
        }
        self.expanded.fetch_add(expanded as u64, Relaxed);
        Ok(ending)
    }
}
