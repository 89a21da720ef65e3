//! Runs of moves that no canonical solution contains, after Taylor and Korf (1993).
//!
//! A run is a detour if one that is shorter, or as long and earlier in tie order, has the same
//! effect and stays within its bounding box, so that it is legal wherever the detour is. The two
//! conventions differ by a half turn of the board, so one table of tie ranks serves both.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Longer runs would prune more, but their table would not stay in the cache.
pub(super) const LONGEST: u8 = 8;
/// How far each move takes the blank on a grid 32 wide, by tie rank.
const STRIDES: [i16; 4] = [-32, 32, -1, 1];
const CENTRE: i16 = 16 * 32 + 16;

/// A bit for each run of [`LONGEST`] tie ranks, the latest lowest: whether it ends in a detour.
pub(super) struct Detours([u64; 1024]);

pub(super) static DETOURS: LazyLock<Detours> = LazyLock::new(Detours::find);

#[derive(Clone)]
struct Run {
    ranks: usize,
    blank: i16,
    /// Each tile that is away from where it began, as (cell, first cell), ascending.
    moved: SmallVec<[(i16, i16); 8]>,
    /// A bit for each row that the blank has been in, and above them one for each column.
    extent: u64,
}

impl Run {
    fn then(&self, rank: usize) -> Run {
        let (blank, mut moved) = (self.blank + STRIDES[rank], self.moved.clone());
        let tile = moved.iter().position(|&(cell, _)| cell == blank).map_or(blank, |at| moved.remove(at).1);
        if tile != self.blank {
            moved.insert(moved.partition_point(|&(cell, _)| cell < self.blank), (self.blank, tile));
        }
        Run { ranks: self.ranks << 2 | rank, blank, moved, extent: self.extent | extent_of(blank) }
    }
}

fn extent_of(cell: i16) -> u64 {
    1 << (cell / 32) | 1 << (32 + cell % 32)
}

impl Detours {
    fn find() -> Detours {
        let mut detours = Detours([0; 1024]);
        let mut extents = FxHashMap::default();
        let mut runs =
            vec![Run { ranks: 0, blank: CENTRE, moved: SmallVec::new(), extent: extent_of(CENTRE) }];
        for length in 1..=LONGEST {
            // The solver never undoes its last move, so neither do these.
            let onward = |run: &Run| {
                (0..4)
                    .filter(|rank| length == 1 || rank ^ 1 != run.ranks % 4)
                    .map(|rank| run.then(rank))
                    .collect::<SmallVec<[Run; 4]>>()
            };
            runs = runs.iter().flat_map(onward).collect();
            runs.retain(|run| {
                let earlier = extents.insert(run.moved.clone(), run.extent);
                let is_detour = earlier.is_some_and(|earlier| earlier & !run.extent == 0);
                for ranks in (run.ranks..1 << (2 * LONGEST)).step_by(1 << (2 * length)).filter(|_| is_detour)
                {
                    detours.0[ranks / 64] |= 1 << (ranks % 64);
                }
                !is_detour
            });
        }
        detours
    }

    #[inline(always)]
    pub(super) fn ends(&self, ranks: u16) -> bool {
        self.0[usize::from(ranks / 64)] >> (ranks % 64) & 1 == 1
    }
}
