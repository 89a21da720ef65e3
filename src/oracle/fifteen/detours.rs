//! Runs of moves that no canonical solution contains, after Taylor and Korf (1993).
//!
//! A run is a detour if one that is shorter, or as long and earlier in tie order, has the same
//! effect and stays within its bounding box, so that it is legal wherever the detour is. The two
//! conventions differ by a half turn of the board, so one table of tie ranks serves both.

use std::sync::LazyLock;

use rustc_hash::{FxBuildHasher, FxHashMap};
use twox_hash::XxHash3_64;

/// Longer runs would prune more, but their table would not stay in the cache.
pub(super) const LONGEST: u8 = 8;
/// How far each move takes the blank on a grid 32 wide, by tie rank.
const STRIDES: [isize; 4] = [-32, 32, -1, 1];
const CENTRE: usize = 16 * 32 + 16;

/// A bit for each run of [`LONGEST`] tie ranks, the latest lowest: whether it ends in a detour.
pub(super) struct Detours([u64; 1024]);

pub(super) static DETOURS: LazyLock<Detours> = LazyLock::new(Detours::find);

#[derive(Clone, Copy)]
struct Run {
    ranks: usize,
    length: u8,
    blank: usize,
    /// A hash of the tiles that are away from where they began.
    effect: u64,
    /// A bit for each row that the blank has been in, and above them one for each column.
    extent: u64,
}

fn extent_of(cell: usize) -> u64 {
    1 << (cell / 32) | 1 << (32 + cell % 32)
}

struct Finder {
    /// The cell in which each cell's tile began.
    tiles: [u16; 32 * 32],
    /// By effect, the extent of the latest run that had it.
    extents: FxHashMap<u64, u64>,
    detours: Detours,
}

impl Finder {
    /// Visits, in tie order, the runs of `length` that begin with `run`.
    fn extend(&mut self, run: Run, length: u8) {
        // The solver never undoes its last move, so neither do these.
        for rank in (0..4).filter(|rank| run.length == 0 || rank ^ 1 != run.ranks % 4) {
            let blank = run.blank.wrapping_add_signed(STRIDES[rank]);
            let hash = |cell: usize| {
                XxHash3_64::oneshot(&(u32::from(self.tiles[blank]) << 16 | cell as u32).to_le_bytes())
            };
            let next = Run {
                ranks: run.ranks << 2 | rank,
                length: run.length + 1,
                blank,
                effect: run.effect ^ hash(blank) ^ hash(run.blank),
                extent: run.extent | extent_of(blank),
            };
            if next.length == length {
                self.judge(next);
            } else {
                self.tiles.swap(run.blank, blank);
                self.extend(next, length);
                self.tiles.swap(run.blank, blank);
            }
        }
    }

    fn judge(&mut self, run: Run) {
        if self.extents.insert(run.effect, run.extent).is_some_and(|earlier| earlier & !run.extent == 0) {
            for ranks in (run.ranks..1 << (2 * LONGEST)).step_by(1 << (2 * run.length)) {
                self.detours.0[ranks / 64] |= 1 << (ranks % 64);
            }
        }
    }
}

impl Detours {
    fn find() -> Detours {
        let mut finder = Finder {
            tiles: std::array::from_fn(|cell| cell as u16),
            extents: FxHashMap::with_capacity_and_hasher(14_000, FxBuildHasher),
            detours: Detours([0; 1024]),
        };
        let empty = Run { ranks: 0, length: 0, blank: CENTRE, effect: 0, extent: extent_of(CENTRE) };
        (1..=LONGEST).for_each(|length| finder.extend(empty, length));
        finder.detours
    }

    #[inline(always)]
    pub(super) fn ends(&self, ranks: u16) -> bool {
        self.0[usize::from(ranks / 64)] >> (ranks % 64) & 1 == 1
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::puzzle::{Board, Convention, Goal, Move, Shape};

    /// Breadth-first search in tie order reaches each board first by its canonical path.
    #[test]
    fn no_canonical_path_holds_a_detour() {
        let goal = Goal::Last.board(Shape::FIFTEEN_PUZZLE).unwrap();
        let mut detours_met = 0;
        for (blank, convention) in
            (0..16).flat_map(|cell| [(cell, Convention::Tile), (cell, Convention::Blank)])
        {
            let mut cells = goal.cells().to_vec();
            cells.swap(blank, 15);
            let start = Board::new(goal.shape(), &cells).unwrap();
            let (mut seen, mut layer) = (HashSet::from([start.clone()]), vec![(start, 0_u16)]);
            for depth in 1..=LONGEST + 2 {
                for (board, recent) in std::mem::take(&mut layer) {
                    for (step, rank) in Move::TIE_ORDER.into_iter().zip(0..) {
                        let Ok(next) = board.after(&[step], convention) else { continue };
                        let is_detour = depth >= LONGEST && DETOURS.ends(recent << 2 | rank);
                        detours_met += u32::from(is_detour);
                        if seen.insert(next.clone()) {
                            assert!(!is_detour, "{next}");
                            layer.push((next, recent << 2 | rank));
                        }
                    }
                }
            }
        }
        assert!(detours_met > 1000, "{detours_met}");
    }
}
