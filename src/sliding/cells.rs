//! Boards as a search holds them: of fixed size, and without an allocation.

use std::hash::Hash;

pub(super) trait Cells: Copy + Eq + Hash {
    fn pack(tiles: impl Iterator<Item = u8>) -> Self;

    fn tile(&self, cell: u8) -> u8;

    /// The cells after `tile` slides from the cell `from` into the `blank` one.
    fn slid(&self, tile: u8, from: u8, blank: u8) -> Self;

    /// Four bits a cell, if they fit in a word.
    fn word(&self) -> Option<u64> {
        None
    }
}

/// Up to 16 cells.
impl Cells for u64 {
    fn pack(tiles: impl Iterator<Item = u8>) -> u64 {
        tiles.enumerate().map(|(cell, tile)| u64::from(tile) << (4 * cell)).sum()
    }

    #[inline(always)]
    fn tile(&self, cell: u8) -> u8 {
        (self.wrapping_shr(4 * u32::from(cell)) & 15) as u8
    }

    #[inline(always)]
    fn slid(&self, tile: u8, from: u8, blank: u8) -> u64 {
        let placed = |cell: u8| u64::from(tile).wrapping_shl(4 * u32::from(cell));
        self ^ placed(from) ^ placed(blank)
    }

    #[inline(always)]
    fn word(&self) -> Option<u64> {
        Some(*self)
    }
}

/// Up to `N` cells.
impl<const N: usize> Cells for [u8; N] {
    fn pack(mut tiles: impl Iterator<Item = u8>) -> [u8; N] {
        std::array::from_fn(|_| tiles.next().unwrap_or(0))
    }

    #[inline(always)]
    fn tile(&self, cell: u8) -> u8 {
        self[usize::from(cell)]
    }

    #[inline(always)]
    fn slid(&self, tile: u8, from: u8, blank: u8) -> [u8; N] {
        let mut cells = *self;
        cells[usize::from(blank)] = tile;
        cells[usize::from(from)] = 0;
        cells
    }
}
