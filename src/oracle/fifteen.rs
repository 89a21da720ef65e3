//! The 15-puzzle, optimally: IDA* over the pattern tables.
//!
//! Cache misses are the cost, so the depth-first search takes a batch of nodes from its stack at
//! a time, and starts every probe of the batch before it finishes any. The stack is kept in tie
//! order, first on top, so the solution found is the canonical one.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::Answer;
use crate::puzzle::{Board, Convention, Move, Shape};
use crate::table::{PatternTables, Probe, TableError, ViewCursor, with_bit_instructions};

/// No board is over 80 moves from a goal with a corner blank, and any goal is within 2 of such a one.
const FARTHEST: u32 = 82;
const BATCH: usize = 32;
/// A power of two, so that indexing needs no check.
const CHILDREN: usize = 4 * BATCH;
/// An iteration is shared out if the one before it expanded this many nodes.
const WORTH_THREADS: u64 = 20_000;
/// The `last` of the root.
const NO_MOVE: u8 = 4;

#[derive(Clone, Copy, Default)]
struct Node {
    views: [ViewCursor; 2],
    /// Two bits of tie rank for each move, the latest lowest.
    path: [u64; 3],
    blank: u8,
    last: u8,
    depth: u8,
}

impl Node {
    fn moves(&self) -> Vec<Move> {
        let rank = |age: usize| (self.path[age / 32] >> (2 * (age % 32)) & 3) as usize;
        (0..usize::from(self.depth)).rev().map(|age| Move::TIE_ORDER[rank(age)]).collect()
    }
}

/// The moves from one cell that do not undo the last, in reverse tie order.
#[derive(Clone, Copy, Default)]
struct Exits {
    /// Each move's tie rank, and the blank's next cell.
    moves: [(u8, u8); 4],
    count: u8,
}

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
    let root = Node { views: cursor.views, blank: cursor.blank, last: NO_MOVE, ..Node::default() };
    let exits = exits(convention);
    let mut previous_nodes = 0;
    // Each move changes the estimate by 1, so each bound is 2 more than the last.
    for bound in (cursor.estimate()..=FARTHEST).step_by(2) {
        let iteration = Iteration {
            tables,
            exits: &exits,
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

/// By the blank's cell and the tie rank of the last move.
fn exits(convention: Convention) -> [[Exits; 8]; 16] {
    let mut table = [[Exits::default(); 8]; 16];
    for (cell, by_last) in table.iter_mut().enumerate() {
        for (last, exits) in by_last.iter_mut().enumerate() {
            let undo = Move::TIE_ORDER.get(last).map(|step| step.opposite());
            for (rank, step) in
                Move::TIE_ORDER.into_iter().enumerate().rev().filter(|&(_, step)| Some(step) != undo)
            {
                if let Some(next) = Shape::FIFTEEN_PUZZLE.neighbour(cell, convention.blank_direction(step)) {
                    exits.moves[usize::from(exits.count)] = (rank as u8, next as u8);
                    exits.count += 1;
                }
            }
        }
    }
    table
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
    tables: &'a PatternTables,
    exits: &'a [[Exits; 8]; 16],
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
        let subtrees = self.frontier(root, (previous_nodes / 100).min(50_000) as usize)?;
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
                children.extend_from_slice(batch.expand(self, parents)?);
            }
            layer = children;
        }
        layer.reverse();
        Ok(layer)
    }

    /// The first solution below `root`, which is subtree number `number`.
    fn search(&self, batch: &mut Batch, root: Node, number: usize) -> Result<Ending, TableError> {
        let mut stack = std::mem::take(&mut batch.stack);
        stack.clear();
        stack.push(root);
        let (mut ending, mut expanded, mut rounds) = (Ending::Exhausted, 0, 0u32);
        while !stack.is_empty() && number <= self.first_solved.load(Relaxed) {
            if rounds % 1024 == 0 && self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(Ending::OutOfTime);
            }
            let kept = stack.len().saturating_sub(BATCH);
            (expanded, rounds) = (expanded + stack.len() - kept, rounds.wrapping_add(1));
            let mut children = batch.expand(self, &stack[kept..])?;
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
        batch.stack = stack;
        Ok(ending)
    }
}

/// A move from one of a batch's parents.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Candidate {
    probes: [Probe; 2],
    parent: u8,
    parent_depth: u8,
    rank: u8,
    next: u8,
}

/// One thread's working memory.
struct Batch {
    stack: Vec<Node>,
    candidates: [Candidate; CHILDREN],
    children: [Node; CHILDREN],
}

impl Batch {
    fn new() -> Box<Batch> {
        Box::new(Batch {
            stack: Vec::new(),
            candidates: [Candidate::default(); CHILDREN],
            children: [Node::default(); CHILDREN],
        })
    }

    /// The children of `parents` that are within the bound. Both are in reverse tie order.
    fn expand(&mut self, iteration: &Iteration, parents: &[Node]) -> Result<&[Node], TableError> {
        let count = with_bit_instructions(
            #[inline(always)]
            || self.fill_children(iteration, parents),
        )?;
        Ok(&self.children[..count])
    }

    /// Whether a node is kept cannot be predicted, so each stage writes its result regardless, and
    /// then steps over it or not.
    #[inline(always)]
    fn fill_children(&mut self, iteration: &Iteration, parents: &[Node]) -> Result<usize, TableError> {
        let Iteration { tables, exits, bound, .. } = *iteration;
        let mut count = 0;
        for (parent, node) in parents.iter().enumerate() {
            let exits = &exits[usize::from(node.blank % 16)][usize::from(node.last % 8)];
            for (slot, &(rank, next)) in exits.moves.iter().enumerate() {
                let candidate = &mut self.candidates[(count + slot) % CHILDREN];
                (candidate.parent, candidate.parent_depth, candidate.rank, candidate.next) =
                    (parent as u8, node.depth, rank, next);
            }
            count += usize::from(exits.count);
        }
        let mut alive: [u8; CHILDREN] = std::array::from_fn(|number| number as u8);
        // The second view is asked only about what the first does not prune.
        count = self.prune::<0>(tables, parents, &mut alive, count, bound)?;
        count = self.prune::<1>(tables, parents, &mut alive, count, bound)?;
        for (child, &number) in self.children.iter_mut().zip(&alive[..count]) {
            let candidate = &self.candidates[usize::from(number) % CHILDREN];
            let parent = &parents[usize::from(candidate.parent)];
            let [low, middle, high] = parent.path;
            *child = Node {
                views: [
                    parent.views[0].after(candidate.probes[0]),
                    parent.views[1].after(candidate.probes[1]),
                ],
                path: [
                    low << 2 | u64::from(candidate.rank),
                    middle << 2 | low >> 62,
                    high << 2 | middle >> 62,
                ],
                blank: candidate.next,
                last: candidate.rank,
                depth: parent.depth + 1,
            };
        }
        Ok(count)
    }

    /// Keeps, of the first `count` of `alive`, those that one view finds within `bound`.
    #[inline(always)]
    fn prune<const VIEW: usize>(
        &mut self,
        tables: &PatternTables,
        parents: &[Node],
        alive: &mut [u8; CHILDREN],
        count: usize,
        bound: u32,
    ) -> Result<usize, TableError> {
        for &number in &alive[..count] {
            let candidate = &mut self.candidates[usize::from(number) % CHILDREN];
            let parent = &parents[usize::from(candidate.parent)];
            candidate.probes[VIEW] = tables.start_probe(
                VIEW,
                &parent.views[VIEW],
                usize::from(parent.blank),
                usize::from(candidate.next),
            );
        }
        let mut kept = 0;
        for position in 0..count {
            let number = alive[position % CHILDREN];
            let candidate = &mut self.candidates[usize::from(number) % CHILDREN];
            let estimate = tables.finish_probe(VIEW, &mut candidate.probes[VIEW])?;
            alive[kept % CHILDREN] = number;
            kept += usize::from(u32::from(candidate.parent_depth) + estimate < bound);
        }
        Ok(kept)
    }
}
