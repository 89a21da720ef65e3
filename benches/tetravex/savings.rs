//! What the classic method's index and its order of cells each save, in tiles tried.

use tilebase::search::{Algorithm, Limits};
use tilebase::tetravex::{Puzzle, Tile};

use crate::baselines;

pub fn print(puzzles: &[Puzzle]) {
    let mean =
        |tried: &dyn Fn(&Puzzle) -> u64| puzzles.iter().map(tried).sum::<u64>() as f64 / puzzles.len() as f64;
    let depth_first = |order: fn(&Puzzle) -> Vec<usize>, indexed| {
        mean(&|puzzle| {
            let mut search = Search { puzzle, indexed, grid: vec![None; puzzle.tiles().len()], tried: 0 };
            assert!(search.fill(&order(puzzle), puzzle.tiles()));
            search.tried
        })
    };
    let methods = [
        ("Every tile, row by row", depth_first(baselines::row_by_row, false)),
        ("Every tile, centre first", depth_first(baselines::centre_first, false)),
        ("Indexed, row by row", depth_first(baselines::row_by_row, true)),
        ("Indexed, centre first", depth_first(baselines::centre_first, true)),
        ("`astar`", mean(&|puzzle| puzzle.search(Algorithm::AStar, &Limits::default()).statistics.generated)),
    ];
    println!("\n| Method on 3x3 | Mean tiles tried | Saving |\n|---|---|---|");
    for (name, tried) in methods {
        println!("| {name} | {tried:.1} | {:.1}x |", methods[0].1 / tried);
    }
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    /// An index offers only the tiles that fit, so only those count as tried.
    indexed: bool,
    grid: Vec<Option<Tile>>,
    tried: u64,
}

impl Search<'_> {
    fn fill(&mut self, cells: &[usize], tiles: &[Tile]) -> bool {
        let Some((&cell, later)) = cells.split_first() else { return true };
        for (number, &tile) in tiles.iter().enumerate() {
            let fits = self.fits(cell, tile);
            self.tried += u64::from(fits || !self.indexed);
            self.grid[cell] = Some(tile);
            if fits && self.fill(later, &[&tiles[..number], &tiles[number + 1..]].concat()) {
                return true;
            }
            self.grid[cell] = None;
        }
        false
    }

    fn fits(&self, cell: usize, tile: Tile) -> bool {
        let cols = self.puzzle.cols();
        let at = |exists: bool, cell: usize| self.grid.get(cell).copied().flatten().filter(|_| exists);
        at(true, cell.wrapping_sub(cols)).is_none_or(|above| above.south == tile.north)
            && at(true, cell + cols).is_none_or(|below| below.north == tile.south)
            && at(!cell.is_multiple_of(cols), cell.wrapping_sub(1)).is_none_or(|left| left.east == tile.west)
            && at(cell % cols + 1 < cols, cell + 1).is_none_or(|right| right.west == tile.east)
    }
}
