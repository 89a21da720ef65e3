//! The graph of cohorts, for all the tiles of a board or for a pattern of some.

use std::sync::OnceLock;

use super::cycles::Cycles;
use super::lehmer;
use super::orders::{Order, Orders};
use crate::puzzle::{Move, Shape};

static SMALLER_WITH_AS_MANY_BITS: [u8; 256] = {
    let (mut table, mut counts, mut byte) = ([0; 256], [0; 9], 0usize);
    while byte < 256 {
        table[byte] = counts[byte.count_ones() as usize];
        counts[byte.count_ones() as usize] += 1;
        byte += 1;
    }
    table
};

/// The states that share all but their tiles' order. Sets of cells are bit masks.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cohort {
    pub occupied: u16,
    /// The connected free cells among which the blank is. Moves within them cost nothing.
    pub region: u16,
    /// The parity of the order.
    pub odd: bool,
}

/// The regions of one set of occupied cells: the number of the first in the low 16 bits, then for
/// each cell three bits that say which region it is in.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sites(u64);

impl Sites {
    /// The number of the (occupied cells, region) pair that has the blank at `blank`.
    #[inline]
    pub(crate) fn number(self, blank: usize) -> usize {
        (self.0 as u16 as usize) + (self.0 >> (16 + 3 * blank) & 7) as usize
    }
}

/// Every state of one table. A state's index is `64 * cohort_words * cohort` plus its place's offset.
#[derive(Debug)]
pub(crate) struct Space {
    pub shape: Shape,
    pub orders: Orders,
    pub cycles: Cycles,
    pub cohorts: Vec<Cohort>,
    /// Every move crosses between the cohorts below this number and the rest.
    pub second_side: usize,
    pub goal_index: u64,
    /// For each placement of the tiles, ascending. Dense, so that it stays in the cache.
    sites: Vec<u64>,
    /// By a placement's high byte: the placements before any with that byte.
    placements_before: [u16; 256],
    /// A pattern has both parities. With all the tiles, the blank's cell fixes the parity.
    parities: usize,
    word_moves: OnceLock<Vec<[u32; 4]>>,
}

impl Space {
    /// The space whose goal has the blank at `blank`, and tiles in order on the cells of `pattern`.
    pub(crate) fn new(shape: Shape, blank: usize, pattern: u16) -> Space {
        let orders = Orders::new(pattern.count_ones() as usize);
        let is_pattern = orders.tiles + 1 < shape.cells();
        let mut space = Space {
            shape,
            cycles: Cycles::new(&orders, shape.cols() - 1, is_pattern),
            cohorts: Vec::new(),
            second_side: 0,
            goal_index: 0,
            sites: Vec::new(),
            word_moves: OnceLock::new(),
            placements_before: [0; 256],
            parities: if is_pattern { 2 } else { 1 },
            orders,
        };
        let grid = Grid::new(shape);
        let tiles = pattern.count_ones();
        let placements: Vec<u16> = (0..=grid.all).filter(|cells| cells.count_ones() == tiles).collect();
        space.sites = vec![0; placements.len()];
        space.placements_before = std::array::from_fn(|high| {
            placements.partition_point(|&cells| usize::from(cells >> 8) < high) as u16
        });
        for side in 0..2 {
            space.second_side = space.cohorts.len();
            for &occupied in placements.iter().filter(|&cells| (cells & grid.dark).count_ones() % 2 == side) {
                space.add_cohorts(&grid, occupied, blank);
            }
        }
        space.goal_index = space.index(pattern, blank, &std::array::from_fn(|slot| slot as u8));
        space
    }

    fn add_cohorts(&mut self, grid: &Grid, occupied: u16, goal_blank: usize) {
        let mut sites = (self.cohorts.len() / self.parities) as u64;
        let (mut free, mut number) = (grid.all & !occupied, 0);
        while free != 0 {
            let first = free.trailing_zeros() as usize;
            let region = grid.flood(1 << first, free);
            if self.parities == 2 {
                self.cohorts.extend([false, true].map(|odd| Cohort { occupied, region, odd }));
            } else {
                // Each row that the blank has crossed took one tile past a row's worth of others.
                let cols = self.shape.cols();
                let odd = (first / cols).abs_diff(goal_blank / cols) * (cols - 1) % 2 == 1;
                self.cohorts.push(Cohort { occupied, region, odd });
            }
            sites = cells_of(region).fold(sites, |sites, cell| sites | number << (16 + 3 * cell));
            free &= !region;
            number += 1;
        }
        let placement = self.placement(occupied);
        self.sites[placement] = sites;
    }

    #[inline]
    fn placement(&self, occupied: u16) -> usize {
        let [low, high] = occupied.to_le_bytes().map(usize::from);
        usize::from(self.placements_before[high]) + usize::from(SMALLER_WITH_AS_MANY_BITS[low])
    }

    pub(crate) fn words(&self) -> usize {
        self.cohorts.len() * self.orders.cohort_words
    }

    pub(crate) fn states(&self) -> u64 {
        self.words() as u64 * self.orders.classes as u64
    }

    #[inline]
    pub(crate) fn sites(&self, occupied: u16) -> Sites {
        Sites(self.sites[self.placement(occupied)])
    }

    #[inline]
    pub(crate) fn cohort(&self, occupied: u16, blank: usize, odd: bool) -> usize {
        self.sites(occupied).number(blank) * self.parities + (usize::from(odd) & (self.parities - 1))
    }

    #[inline]
    pub(crate) fn first_index(&self, cohort: usize) -> u64 {
        cohort as u64 * self.orders.cohort_words as u64 * 64
    }

    pub(crate) fn index(&self, occupied: u16, blank: usize, order: &Order) -> u64 {
        let odd = lehmer::is_odd(&order[..self.orders.tiles]);
        self.first_index(self.cohort(occupied, blank, odd)) + self.orders.offset(self.orders.rank(order))
    }

    /// Whether a state's distance is odd.
    pub(crate) fn is_odd_distance(&self, index: u64) -> bool {
        let boundary = self.first_index(self.second_side);
        (index < boundary) != (self.goal_index < boundary)
    }

    /// The cohort and the cycle that follow when the tile at `from` slides to the free cell `to`.
    pub(crate) fn edge(&self, cohort: &Cohort, from: usize, to: usize) -> (usize, usize) {
        let occupied = cohort.occupied ^ 1 << from ^ 1 << to;
        let slot = |cells: u16, cell: usize| (cells & ((1 << cell) - 1)).count_ones() as usize;
        let (old_slot, new_slot) = (slot(cohort.occupied, from), slot(occupied, to));
        let odd = cohort.odd != ((old_slot + new_slot) % 2 == 1);
        (self.cohort(occupied, from, odd), self.cycles.number(old_slot, new_slot))
    }

    /// For a small complete space, by word and by the blank's direction: 64 times the word that a move
    /// leads to, plus its low cycle. At a wall, that is the word itself.
    pub(super) fn word_moves(&self) -> &[[u32; 4]] {
        self.word_moves.get_or_init(|| {
            let mut moves: Vec<[u32; 4]> = (0..self.words() as u32).map(|word| [64 * word; 4]).collect();
            for (cohort, moves) in self.cohorts.iter().zip(moves.chunks_mut(self.orders.cohort_words)) {
                let blank = cohort.region.trailing_zeros() as usize;
                for way in Move::TIE_ORDER {
                    if let Some(from) = self.shape.neighbour(blank, way) {
                        let (next, cycle) = self.edge(cohort, from, blank);
                        for (moves, step) in moves.iter_mut().zip(self.cycles.word_steps(cycle)) {
                            moves[way as usize] = self.first_index(next) as u32 + step;
                        }
                    }
                }
            }
            moves
        })
    }

    /// Every move from `cohort`, as the cell that a tile leaves and the cell that it takes.
    pub(crate) fn slides(&self, cohort: &Cohort) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (shape, occupied) = (self.shape, cohort.occupied);
        cells_of(cohort.region).flat_map(move |to| {
            let beside = Move::TIE_ORDER.into_iter().filter_map(move |way| shape.neighbour(to, way));
            beside.filter(move |from| occupied >> from & 1 == 1).map(move |from| (from, to))
        })
    }
}

/// The cells of a mask, ascending.
pub(crate) fn cells_of(mut mask: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        cell
    })
}

/// Sets of cells of one shape.
struct Grid {
    cols: usize,
    all: u16,
    first_column: u16,
    /// The cells whose row and column have an odd sum.
    dark: u16,
}

impl Grid {
    fn new(shape: Shape) -> Grid {
        let cells_where = |test: fn((usize, usize)) -> bool| {
            (0..shape.cells()).filter(|&cell| test(shape.row_and_col(cell))).map(|cell| 1u16 << cell).sum()
        };
        Grid {
            cols: shape.cols(),
            all: cells_where(|_| true),
            first_column: cells_where(|(_, col)| col == 0),
            dark: cells_where(|(row, col)| (row + col) % 2 == 1),
        }
    }

    fn flood(&self, mut region: u16, free: u16) -> u16 {
        loop {
            let sideways = region << 1 & !self.first_column | (region & !self.first_column) >> 1;
            let grown = (region | sideways | region << self.cols | region >> self.cols) & free;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }
}
