//! The 8-puzzle for the `pathfinding` crate, as fast as we know how to make it: a packed board that
//! also carries its blank and its Manhattan distance, moves from tables, and no allocation.

use pathfinding::prelude::{astar, bfs, idastar};
use tilebase::Board;

/// Four bits a cell, then the blank's cell, then the distance.
type Packed = u64;
const BLANK: u32 = 36;
const DISTANCE: u32 = 40;

pub struct Baseline {
    goal: Packed,
    neighbours: [Vec<u8>; 9],
    /// By tile and cell.
    distances: [[u8; 16]; 16],
}

impl Baseline {
    pub fn new(goal: &Board) -> Baseline {
        let steps = |a: usize, b: usize| ((a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3)) as u8;
        let mut distances = [[0; 16]; 16];
        for (home, &tile) in goal.cells().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
            distances[usize::from(tile)] = std::array::from_fn(|cell| steps(cell, home));
        }
        let neighbours =
            std::array::from_fn(|cell| (0..9).filter(|&to| steps(cell, to.into()) == 1).collect());
        let mut baseline = Baseline { goal: 0, neighbours, distances };
        baseline.goal = baseline.pack(goal);
        baseline
    }

    pub fn pack(&self, board: &Board) -> Packed {
        let cells = board.cells().iter().enumerate().map(|(cell, &tile)| {
            u64::from(tile) << (4 * cell) | u64::from(self.distances[usize::from(tile)][cell]) << DISTANCE
        });
        cells.sum::<u64>() | (board.blank() as u64) << BLANK
    }

    #[inline]
    pub fn successors(&self, board: Packed) -> impl Iterator<Item = Packed> {
        let blank = board >> BLANK & 15;
        self.neighbours[blank as usize].iter().map(move |&from| {
            let from = u64::from(from);
            let tile = board >> (4 * from) & 15;
            let distance =
                |cell: u64| u64::from(self.distances[tile as usize][cell as usize & 15]) << DISTANCE;
            let moved = board ^ tile << (4 * from) ^ tile << (4 * blank) ^ (blank ^ from) << BLANK;
            moved + distance(blank) - distance(from)
        })
    }

    /// Each of these returns the length of its solution.
    pub fn bfs(&self, board: &Board) -> usize {
        bfs(&self.pack(board), |&board| self.successors(board), |&board| board == self.goal).unwrap().len()
            - 1
    }

    pub fn astar(&self, board: &Board) -> usize {
        let successors = |&board: &Packed| self.successors(board).map(|next| (next, 1));
        astar(&self.pack(board), successors, manhattan, |&board| board == self.goal).unwrap().1 as usize
    }

    pub fn idastar(&self, board: &Board) -> usize {
        let successors = |&board: &Packed| self.successors(board).map(|next| (next, 1));
        idastar(&self.pack(board), successors, manhattan, |&board| board == self.goal).unwrap().1 as usize
    }
}

#[inline]
fn manhattan(board: &Packed) -> u32 {
    (board >> DISTANCE) as u32
}
