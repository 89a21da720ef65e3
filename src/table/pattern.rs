//! The 15-puzzle's additive pattern tables, as a heuristic that is carried along a path.
//!
//! The tiles are split into the 7 in the blank's half of the goal and the other 8. Each table
//! gives the moves that its own tiles need, so the two add up. The board is also looked up
//! transposed, a second *view*, and the larger sum counts. A move changes one pattern's value in
//! each view by exactly 1, and the stored bit says which way, so only the first board of a path
//! needs a walk down the tables.

use std::sync::{Arc, OnceLock};

use super::TableError;
use super::file::TableFile;
use super::kernels::prefetch;
use super::spec::{Spec, views};
use crate::puzzle::{Board, Move, Shape};
use crate::rank::{Cohort, Orientation, Space, cells_of, is_odd};

/// An order as one number: its word in the cohort, then its parity, then 6 bits of class.
type PackedOrder = u16;

/// One pattern's tiles on a board: their cells in the low 16 bits, then their order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Half(u32);

impl Half {
    #[inline(always)]
    fn new(occupied: u16, order: PackedOrder) -> Half {
        Half(u32::from(occupied) | u32::from(order) << 16)
    }

    #[inline(always)]
    fn occupied(self) -> u16 {
        self.0 as u16
    }

    #[inline(always)]
    fn order(self) -> PackedOrder {
        (self.0 >> 16) as u16
    }
}

/// A board as one view sees it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct ViewCursor {
    halves: [Half; 2],
    /// The moves that each half's tiles need.
    values: [u8; 2],
}

impl ViewCursor {
    /// A lower bound on the board's distance, and 0 only at the goal.
    #[inline(always)]
    pub(crate) fn estimate(&self) -> u32 {
        u32::from(self.values[0]) + u32::from(self.values[1])
    }

    /// The cursor after the move of `probe`, which was started from here and is finished.
    #[inline(always)]
    pub(crate) fn after(&self, probe: Probe) -> ViewCursor {
        let pick =
            |which: bool, old: Half| std::hint::select_unpredictable(probe.second == which, probe.half, old);
        let values = std::hint::select_unpredictable(
            probe.second,
            [probe.other_value, probe.value],
            [probe.value, probe.other_value],
        );
        ViewCursor { halves: [pick(false, self.halves[0]), pick(true, self.halves[1])], values }
    }
}

/// A board as both views see it. Two cursors are equal exactly when their boards are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct PatternCursor {
    pub views: [ViewCursor; 2],
    /// The blank's cell on the user's board.
    pub blank: u8,
}

impl PatternCursor {
    /// A consistent lower bound on the board's distance, and 0 only at the goal.
    #[inline]
    pub(crate) fn estimate(&self) -> u32 {
        self.views[0].estimate().max(self.views[1].estimate())
    }
}

/// A move in one view whose table bit is being fetched.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Probe {
    index: u32,
    half: Half,
    /// Whether the tile that moves is in the second half.
    second: bool,
    value: u8,
    other_value: u8,
}

/// The pattern tables for one goal. Clones are cheap.
#[derive(Clone)]
pub(crate) struct PatternTables(Arc<[View; 2]>);

struct View {
    orientation: Orientation,
    /// By tile: its pattern, and its number within it.
    names: [(u8, u8); 16],
    patterns: [Pattern; 2],
}

struct Pattern {
    file: Arc<TableFile>,
    steps: &'static Steps,
}

/// A pattern's cycles, laid out flat so that a move is two look-ups.
struct Steps {
    /// By old slot, new slot and word: the new word and the parity's change, placed as in a
    /// [`PackedOrder`], with the low cycle in place of the class.
    words: Box<[u16; 64 * 512]>,
    classes: Box<[[u8; 64]; 64]>,
}

impl Steps {
    fn of(space: &Space) -> &'static Steps {
        static BY_TILES: [OnceLock<Steps>; 2] = [const { OnceLock::new() }; 2];
        BY_TILES[space.orders.tiles - 7].get_or_init(|| Steps::new(space))
    }

    fn new(Space { orders, cycles, shape, .. }: &Space) -> Steps {
        let mut steps = Steps { words: Box::new([0; 64 * 512]), classes: Box::new([[0; 64]; 64]) };
        steps.classes[..cycles.class_maps().len()].copy_from_slice(cycles.class_maps());
        let slots = (0..orders.tiles).flat_map(|from| (0..orders.tiles).map(move |to| (from, to)));
        for (from, to) in slots.filter(|&(from, to)| from.abs_diff(to) < shape.cols()) {
            let word_steps = cycles.word_steps(cycles.number(from, to));
            for (entry, step) in steps.words[(from * 8 + to) * 512..].iter_mut().zip(word_steps) {
                *entry = ((step / 64) << 7 | ((from + to) as u32 % 2) << 6 | (step % 64)) as u16;
            }
        }
        steps
    }
}

impl Pattern {
    /// The half after its tile at `from` slides to `to`.
    #[inline(always)]
    fn slide(&self, half: Half, from: usize, to: usize) -> Half {
        let occupied = half.occupied() ^ 1 << from ^ 1 << to;
        let slot = |cells: u16, cell: usize| (u32::from(cells) & ((1 << cell) - 1)).count_ones() as usize;
        let cycle = slot(half.occupied(), from) * 8 + slot(occupied, to);
        let step = self.steps.words[cycle % 64 * 512 + usize::from(half.order() >> 7)];
        let class = self.steps.classes[usize::from(step % 64)][usize::from(half.order() % 64)];
        Half::new(occupied, (step & !63 ^ half.order() & 64) | u16::from(class))
    }

    #[inline(always)]
    fn index(&self, half: Half, blank: usize) -> u32 {
        let (space, order) = (&self.file.space, u32::from(half.order()));
        let cohort = 2 * space.sites(half.occupied()).number(blank) as u32 + (order >> 6 & 1);
        (cohort * space.orders.cohort_words as u32 + (order >> 7)) * 64 + order % 64
    }

    /// The moves that the tiles of `half` need, by walking down.
    fn value(&self, mut half: Half, mut blank: usize) -> Result<u8, TableError> {
        let (file, space) = (&self.file, &self.file.space);
        let mut residue = file.distance_modulo_4(u64::from(self.index(half, blank)))?;
        'steps: for value in (0..=u8::MAX).take(file.counts.len()) {
            if u64::from(self.index(half, blank)) == space.goal_index {
                return Ok(value);
            }
            residue = (residue + 3) % 4;
            let cohort: &Cohort = &space.cohorts[space.cohort(half.occupied(), blank, false)];
            for (from, to) in space.slides(cohort) {
                let next = self.slide(half, from, to);
                if file.bit(u64::from(self.index(next, from)))? == (residue >= 2) {
                    (half, blank) = (next, from);
                    continue 'steps;
                }
            }
            break;
        }
        Err(file.no_way_down())
    }
}

impl View {
    fn new(goal: &Board, orientation: Orientation, file: impl Fn(&Spec) -> Arc<TableFile>) -> View {
        let (specs, user_cells) = (Spec::halves(orientation.cell(goal.blank())), orientation.inverse());
        let mut names = [(u8::MAX, 0); 16];
        for (spec, which) in specs.iter().zip(0..) {
            for (cell, name) in cells_of(spec.pattern).zip(0..) {
                names[usize::from(goal.cells()[usize::from(user_cells[cell])])] = (which, name);
            }
        }
        let patterns = specs.map(|spec| {
            let file = file(&spec);
            file.expect_heavy_use();
            Pattern { steps: Steps::of(&file.space), file }
        });
        View { orientation, names, patterns }
    }

    fn half(&self, board: &Board, which: u8) -> Result<(Half, u8), TableError> {
        let pattern = &self.patterns[usize::from(which)];
        let (mut occupied, mut order) = (0u16, [0; 16]);
        for (cell, user_cell) in self.orientation.inverse().into_iter().enumerate() {
            let (owner, name) = self.names[usize::from(board.cells()[usize::from(user_cell)])];
            if owner == which {
                order[occupied.count_ones() as usize] = name;
                occupied |= 1 << cell;
            }
        }
        let orders = &pattern.file.space.orders;
        let (offset, odd) = (orders.offset(orders.rank(&order)) as u16, is_odd(&order[..orders.tiles]));
        let half = Half::new(occupied, (offset / 64) << 7 | u16::from(odd) << 6 | (offset % 64));
        Ok((half, pattern.value(half, self.orientation.cell(board.blank()))?))
    }
}

impl PatternTables {
    pub(super) fn new(goal: &Board, file: impl Fn(&Spec) -> Arc<TableFile>) -> PatternTables {
        PatternTables(Arc::new(views(goal).map(|orientation| View::new(goal, orientation, &file))))
    }

    /// The cursor of `board`, which must be 4x4. This takes microseconds; a step takes nanoseconds.
    pub(crate) fn cursor(&self, board: &Board) -> Result<PatternCursor, TableError> {
        let view = |view: &View| {
            let (first, second) = (view.half(board, 0)?, view.half(board, 1)?);
            Ok::<_, TableError>(ViewCursor { halves: [first.0, second.0], values: [first.1, second.1] })
        };
        Ok(PatternCursor { views: [view(&self.0[0])?, view(&self.0[1])?], blank: board.blank() as u8 })
    }

    /// The cursor after the blank goes in `direction`, or `None` at a wall.
    #[inline]
    pub(crate) fn step(
        &self,
        cursor: &PatternCursor,
        direction: Move,
    ) -> Result<Option<PatternCursor>, TableError> {
        let blank = usize::from(cursor.blank);
        let Some(next) = Shape::FIFTEEN_PUZZLE.neighbour(blank, direction) else {
            return Ok(None);
        };
        let probes = [0, 1].map(|view| self.start_probe(view, &cursor.views[view], blank, next));
        let mut moved = PatternCursor { blank: next as u8, ..*cursor };
        for (view, mut probe) in probes.into_iter().enumerate() {
            self.finish_probe(view, &mut probe)?;
            moved.views[view] = cursor.views[view].after(probe);
        }
        Ok(Some(moved))
    }

    /// Starts the move that takes the blank from cell `blank` of the user's board to cell `next`.
    #[inline(always)]
    pub(crate) fn start_probe(&self, view: usize, cursor: &ViewCursor, blank: usize, next: usize) -> Probe {
        let view = &self.0[view];
        let (from, to) = (view.orientation.cell(next), view.orientation.cell(blank));
        let which = usize::from(cursor.halves[1].occupied() >> from & 1);
        let pattern = &view.patterns[which];
        let half = pattern.slide(cursor.halves[which], from, to);
        let index = pattern.index(half, from);
        prefetch(pattern.file.address_of_bit(u64::from(index)));
        Probe {
            index,
            half,
            second: which == 1,
            value: cursor.values[which],
            other_value: cursor.values[1 - which],
        }
    }

    /// Reads the bit of `probe`, and gives the view's estimate after its move.
    #[inline(always)]
    pub(crate) fn finish_probe(&self, view: usize, probe: &mut Probe) -> Result<u32, TableError> {
        let bit = self.0[view].patterns[usize::from(probe.second)].file.bit(u64::from(probe.index))?;
        let farther = probe.value.wrapping_add(1);
        probe.value = farther.wrapping_sub((farther ^ u8::from(bit) << 1) & 2);
        Ok(u32::from(probe.value) + u32::from(probe.other_value))
    }

    /// The error for estimates that turn out impossible, though every checksum held.
    pub(crate) fn unsound(&self) -> TableError {
        self.0[0].patterns[0]
            .file
            .unsound("it, or a pattern table that goes with it, does not lead to the goal")
    }
}
