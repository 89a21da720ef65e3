//! Heuristics that follow a search from move to move, instead of looking at the whole board.

use super::Heuristic;
use super::cells::Cells;
use super::heuristic::conflicts;
use super::layout::{Changes, Layout, Step};

/// One move of one tile.
pub(super) struct Slide<'a, C> {
    pub before: &'a C,
    pub after: &'a C,
    pub tile: u8,
    pub step: Step,
    /// The cell that the tile enters.
    pub blank: u8,
}

pub(super) trait Guide<C> {
    /// What each state carries.
    type Value: Copy;

    fn after(&self, value: Self::Value, slide: Slide<C>) -> Self::Value;

    fn estimate(&self, value: Self::Value) -> u32;
}

/// A sum over the tiles of a board of up to 16 cells: one look-up a move.
impl Guide<u64> for &Changes {
    type Value = u8;

    #[inline(always)]
    fn after(&self, value: u8, slide: Slide<u64>) -> u8 {
        let by_tile = &self[usize::from(slide.blank % 16)][slide.step.name as usize];
        value.wrapping_add_signed(by_tile[usize::from(slide.tile % 16)])
    }

    #[inline(always)]
    fn estimate(&self, value: u8) -> u32 {
        u32::from(value)
    }
}

/// Any heuristic on any board.
pub(super) struct Computed<'a> {
    pub heuristic: Heuristic,
    pub layout: &'a Layout,
}

impl<C: Cells> Guide<C> for Computed<'_> {
    type Value = u16;

    #[inline(always)]
    fn after(&self, value: u16, Slide { before, after, tile, step, blank }: Slide<C>) -> u16 {
        let Computed { heuristic, layout } = *self;
        let cost = |cell| heuristic.tile_cost(layout, tile, cell);
        let mut value = u32::from(value) + cost(blank) - cost(step.from);
        if heuristic == Heuristic::LinearConflict {
            // A vertical move keeps every column's order, and matters to a row only if that is the
            // tile's home. Vertical moves have even numbers.
            let axis = step.name as usize % 2;
            let line = layout.homes[usize::from(tile)][axis];
            if [blank, step.from].iter().any(|&cell| layout.places[usize::from(cell)][axis] == line) {
                value += 2 * conflicts(layout, after, axis, line);
                value -= 2 * conflicts(layout, before, axis, line);
            }
        }
        value as u16
    }

    #[inline(always)]
    fn estimate(&self, value: u16) -> u32 {
        u32::from(value)
    }
}
