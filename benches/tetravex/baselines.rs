//! The two backtrackers that the fast solver is measured against.
//!
//! They share one loop and differ in the order of cells. Candidates are the AND of bit sets looked
//! up by the neighbouring tiles, in one word where the tiles fit. Equal tiles are tried once, and
//! the loop neither allocates nor recurses.

use std::time::{Duration, Instant};

use tilebase::tetravex::{Puzzle, Tile};

pub fn row_by_row(puzzle: &Puzzle) -> Vec<usize> {
    (0..puzzle.tiles().len()).collect()
}

/// A spiral from the centre, so that the filled cells stay as square as they can.
pub fn centre_first(puzzle: &Puzzle) -> Vec<usize> {
    let (rows, cols) = (puzzle.rows() as isize, puzzle.cols() as isize);
    let (mut row, mut col) = ((rows - 1) / 2, (cols - 1) / 2);
    let mut order = Vec::new();
    for leg in 0..4 * rows.max(cols) {
        let (down, right) = [(0, 1), (1, 0), (0, -1), (-1, 0)][leg as usize % 4];
        for _ in 0..=leg / 2 {
            if (0..rows).contains(&row) && (0..cols).contains(&col) {
                order.push((row * cols + col) as usize);
            }
            (row, col) = (row + down, col + right);
        }
    }
    order
}

/// Fills the cells in `order`. `None` if there is no solution, or `cap` runs out.
pub fn backtrack(puzzle: &Puzzle, order: &[usize], cap: Duration) -> Option<Vec<Tile>> {
    assert!(order.len() <= 64, "the baselines use one word for a set of tiles");
    let deadline = Instant::now() + cap;
    let (tiles, cols) = (puzzle.tiles(), puzzle.cols());

    // For each face of each tile, the tiles that may touch it. The fifth face is "no neighbour".
    let mut touching = [[0_u64; 64]; 8];
    touching[4] = [!0; 64];
    // Of equal tiles only the first is free, and placing one frees the next.
    let mut toggles = [0_u64; 64];
    let mut free = 0;
    for (number, tile) in tiles.iter().enumerate().rev() {
        for (other_number, other) in tiles.iter().enumerate() {
            let matches = [
                tile.north == other.south,
                tile.east == other.west,
                tile.south == other.north,
                tile.west == other.east,
            ];
            for (face, matches) in matches.into_iter().enumerate() {
                touching[face][number] |= u64::from(matches) << other_number;
            }
        }
        let twin = (number + 1..tiles.len()).find(|&other| tiles[other] == *tile);
        toggles[number] = 1 << number | twin.map_or(0, |twin| 1 << twin);
        free ^= toggles[number];
    }

    // For each step, the earlier steps that it touches, and on which of their faces. Both orders
    // have at most two.
    let mut neighbours = [[(0, 4); 2]; 64];
    for (step, &cell) in order.iter().enumerate() {
        let mut found = order[..step].iter().enumerate().filter_map(|(earlier, &other)| {
            let same_row = cell / cols == other / cols;
            let beyond = [
                cell + cols == other,
                same_row && cell == other + 1,
                cell == other + cols,
                same_row && cell + 1 == other,
            ];
            Some((earlier, beyond.iter().position(|&touches| touches)?))
        });
        neighbours[step] = [(); 2].map(|()| found.next().unwrap_or((0, 4)));
        assert!(found.next().is_none());
    }

    let (mut placed, mut untried, mut free_at) = ([0; 64], [free; 64], [free; 64]);
    let (mut step, mut tried) = (0_usize, 0_u32);
    loop {
        while untried[step % 64] == 0 {
            step = step.checked_sub(1)?;
        }
        let tile = untried[step % 64].trailing_zeros() as usize;
        untried[step % 64] &= untried[step % 64] - 1;
        placed[step % 64] = tile;
        if step + 1 == order.len() {
            break;
        }
        tried = tried.wrapping_add(1);
        if tried.is_multiple_of(1 << 16) && Instant::now() > deadline {
            return None;
        }
        let (next, free) = ((step + 1) % 64, free_at[step % 64] ^ toggles[tile % 64]);
        let [first, second] =
            neighbours[next].map(|(earlier, face)| touching[face % 8][placed[earlier % 64] % 64]);
        (untried[next], free_at[next]) = (first & second & free, free);
        step += usize::from(untried[next] != 0);
    }
    let mut grid = tiles.to_vec();
    for (&cell, tile) in order.iter().zip(placed) {
        grid[cell] = tiles[tile];
    }
    Some(grid)
}
