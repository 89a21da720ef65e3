//! Expands many nodes at once, so that their cache misses overlap.

use super::detours::{DETOURS, Detours, LONGEST};
use crate::puzzle::{Convention, Move, Shape};
use crate::table::{PatternCursor, PatternTables, Probe, TableError, ViewCursor, with_bit_instructions};

/// The most nodes expanded at once.
pub(super) const BATCH: usize = 32;
/// A power of two, so that indexing needs no check.
const CHILDREN: usize = 4 * BATCH;
/// The `last` of the root.
const NO_MOVE: u8 = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    views: [ViewCursor; 2],
    /// Two bits of tie rank for each move, the first highest, so that paths sort in tie order.
    pub path: [u64; 3],
    /// The same for the last eight moves, the latest lowest.
    recent: u16,
    blank: u8,
    last: u8,
    pub depth: u8,
}

impl Node {
    pub(super) fn root(cursor: &PatternCursor) -> Node {
        Node { views: cursor.views, blank: cursor.blank, last: NO_MOVE, ..Node::default() }
    }

    pub(super) fn moves(&self) -> Vec<Move> {
        let rank = |step: usize| (self.path[step / 32] >> (62 - 2 * (step % 32)) & 3) as usize;
        (0..usize::from(self.depth)).map(|step| Move::TIE_ORDER[rank(step)]).collect()
    }
}

/// The moves from one cell that do not undo the last, in reverse tie order.
#[derive(Clone, Copy, Default)]
struct Exits {
    /// Each move's tie rank, and the blank's next cell.
    moves: [(u8, u8); 4],
    count: u8,
}

/// What stays the same while one board is solved.
pub(super) struct Rules<'a> {
    tables: &'a PatternTables,
    /// By the blank's cell and the tie rank of the last move.
    exits: [[Exits; 8]; 16],
    detours: &'static Detours,
}

impl Rules<'_> {
    pub(super) fn new(tables: &PatternTables, convention: Convention) -> Rules<'_> {
        Rules { tables, exits: exits(convention), detours: &DETOURS }
    }
}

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

/// A move from one of a batch's parents.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Candidate {
    probes: [Probe; 2],
    origin: Origin,
}

#[derive(Clone, Copy, Default)]
struct Origin {
    parent: u8,
    parent_depth: u8,
    first_view: u8,
    rank: u8,
    next: u8,
}

/// One thread's working memory.
pub(super) struct Batch {
    candidates: [Candidate; CHILDREN],
    children: [Node; CHILDREN],
}

impl Batch {
    pub(super) fn new() -> Box<Batch> {
        Box::new(Batch {
            candidates: [Candidate::default(); CHILDREN],
            children: [Node::default(); CHILDREN],
        })
    }

    /// The children of `parents` that are within the bound. Both are in reverse tie order.
    pub(super) fn expand(
        &mut self,
        rules: &Rules,
        bound: u32,
        parents: &[Node],
    ) -> Result<&[Node], TableError> {
        let count = with_bit_instructions(
            #[inline(always)]
            || self.fill_children(rules, bound, parents),
        )?;
        Ok(&self.children[..count])
    }

    /// Whether a node is kept cannot be predicted, so each stage writes its result regardless, and
    /// then steps over it or not.
    #[inline(always)]
    fn fill_children(&mut self, rules: &Rules, bound: u32, parents: &[Node]) -> Result<usize, TableError> {
        let Rules { tables, exits, detours } = rules;
        let mut count = 0;
        for (parent, node) in parents.iter().enumerate() {
            let exits = &exits[usize::from(node.blank % 16)][usize::from(node.last % 8)];
            // The view that was the higher is the likelier to prune, so it is asked first.
            let first_view = u8::from(node.views[1].estimate() > node.views[0].estimate());
            for (slot, &(rank, next)) in exits.moves.iter().enumerate() {
                self.candidates[count % CHILDREN].origin =
                    Origin { parent: parent as u8, parent_depth: node.depth, first_view, rank, next };
                let is_detour =
                    (node.depth + 1 >= LONGEST) & detours.ends(node.recent << 2 | u16::from(rank));
                count += usize::from((slot < usize::from(exits.count)) & !is_detour);
            }
        }
        let mut alive: [u8; CHILDREN] = std::array::from_fn(|number| number as u8);
        // The second view is asked only about what the first does not prune.
        count = self.prune::<0>(tables, parents, &mut alive, count, bound)?;
        count = self.prune::<1>(tables, parents, &mut alive, count, bound)?;
        for (child, &number) in self.children.iter_mut().zip(&alive[..count]) {
            let candidate = &self.candidates[usize::from(number) % CHILDREN];
            let parent = &parents[usize::from(candidate.origin.parent)];

            *child = Node {
                views: [
                    parent.views[0].after(candidate.probes[0]),
                    parent.views[1].after(candidate.probes[1]),
                ],
                path: parent.path,
                recent: parent.recent << 2 | u16::from(candidate.origin.rank),
                blank: candidate.origin.next,
                last: candidate.origin.rank,
                depth: parent.depth + 1,
            };
            child.path[usize::from(parent.depth / 32).min(2)] |=
                u64::from(candidate.origin.rank) << (62 - 2 * (parent.depth % 32));
        }
        Ok(count)
    }

    /// Keeps, of the first `count` of `alive`, those that one view finds within `bound`.
    #[inline(always)]
    fn prune<const TURN: u8>(
        &mut self,
        tables: &PatternTables,
        parents: &[Node],
        alive: &mut [u8; CHILDREN],
        count: usize,
        bound: u32,
    ) -> Result<usize, TableError> {
        for &number in &alive[..count] {
            let candidate = &mut self.candidates[usize::from(number) % CHILDREN];
            let view = usize::from((candidate.origin.first_view ^ TURN) % 2);
            let parent = &parents[usize::from(candidate.origin.parent)];
            candidate.probes[view] = tables.start_probe(
                view,
                &parent.views[view],
                usize::from(parent.blank),
                usize::from(candidate.origin.next),
            );
        }
        let mut kept = 0;
        for position in 0..count {
            let number = alive[position % CHILDREN];
            let candidate = &mut self.candidates[usize::from(number) % CHILDREN];
            let view = usize::from((candidate.origin.first_view ^ TURN) % 2);
            let estimate = tables.finish_probe(view, &mut candidate.probes[view])?;
            alive[kept % CHILDREN] = number;
            kept += usize::from(u32::from(candidate.origin.parent_depth) + estimate < bound);
        }
        Ok(kept)
    }
}
