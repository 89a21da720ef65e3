//! Which tables exist, what they are called, and which of them a goal needs.

use super::TableError;
use crate::puzzle::{Board, Goal, Shape};
use crate::rank::{Orientation, Space};

/// 2x7 takes 5.8 GB; the next, 3x5, would take 87 GB.
const MOST_CELLS: usize = 14;
const MOST_CELLS_AT_A_BYTE: usize = 10;
const TOP_HALF: u16 = 0x00ff;

pub(crate) fn has_complete_table(shape: Shape) -> bool {
    shape.cells() <= MOST_CELLS
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Encoding {
    /// A byte a state: the distance.
    Byte,
    /// A bit a state: bit 1 of the distance, which tells a nearer neighbour from a farther one.
    Bit,
}

/// All that determines a table's bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Spec {
    pub shape: Shape,
    /// The goal's blank cell.
    pub blank: usize,
    /// The goal cells of the tiles that count, as a bit mask.
    pub pattern: u16,
    pub encoding: Encoding,
}

impl Spec {
    pub(super) fn complete(goal: &Board) -> Result<Spec, TableError> {
        let cells = goal.shape().cells();
        if !has_complete_table(goal.shape()) {
            return Err(TableError::Unsupported(goal.shape()));
        }
        let orientation = Orientation::of_goal(goal);
        let blank = orientation.cell(goal.blank());
        let encoding = if cells <= MOST_CELLS_AT_A_BYTE { Encoding::Byte } else { Encoding::Bit };
        Ok(Spec { shape: orientation.shape, blank, pattern: ((1 << cells) - 1) ^ 1 << blank, encoding })
    }

    /// The 15-puzzle's two patterns, for a goal whose blank is in the bottom half: the 7 tiles of
    /// that half, and the other 8. The second is the same for every such goal, as the blank is
    /// then free to go anywhere in its half.
    pub(super) fn halves(blank: usize) -> [Spec; 2] {
        let spec =
            |blank, pattern| Spec { shape: Shape::FIFTEEN_PUZZLE, blank, pattern, encoding: Encoding::Bit };
        [spec(blank, !TOP_HALF ^ 1 << blank), spec(15, TOP_HALF)]
    }

    /// Every table that answers for `goal`, each once.
    pub(super) fn all_for(goal: &Board) -> Result<Vec<Spec>, TableError> {
        if goal.shape() != Shape::FIFTEEN_PUZZLE {
            return Ok(vec![Spec::complete(goal)?]);
        }
        let mut specs = Vec::new();
        for spec in views(goal).iter().flat_map(|view| Spec::halves(view.cell(goal.blank()))) {
            if !specs.contains(&spec) {
                specs.push(spec);
            }
        }
        Ok(specs)
    }

    pub(super) fn space(&self) -> Space {
        Space::new(self.shape, self.blank, self.pattern)
    }

    pub(super) fn is_complete(&self) -> bool {
        self.pattern.count_ones() as usize + 1 == self.shape.cells()
    }

    pub(super) fn payload_bytes(&self, space: &Space) -> usize {
        space.words()
            * match self.encoding {
                Encoding::Byte => 64,
                Encoding::Bit => 8,
            }
    }

    /// A layer of at most this many states is listed in the file: one bit a state cannot find
    /// them, and sampling would take too long. That is, under 1 state in 100,000.
    pub(super) fn listing_limit(&self, states: u64) -> u64 {
        if self.is_complete() && self.encoding == Encoding::Bit { (states - 1) / 100_000 } else { 0 }
    }

    pub(super) fn file_name(&self) -> String {
        let Spec { shape, blank, pattern, .. } = self;
        if self.is_complete() {
            format!("{shape}-blank{blank}.tbl")
        } else {
            format!("{shape}-blank{blank}-pattern{pattern:04x}.tbl")
        }
    }

    /// The command that builds this table.
    pub(super) fn build_command(&self) -> String {
        // Transposed, as people write 2x7 rather than 7x2. It is the same table.
        let (shape, (row, col)) = (self.shape.transposed(), self.shape.row_and_col(self.blank));
        let mut cells: Vec<u8> = (1..shape.cells() as u8).collect();
        cells.insert(col * shape.cols() + row, 0);
        match Goal::naming(&Board::from_permutation(shape, &cells)) {
            Goal::Last => format!("tilebase build-db --size {shape}"),
            goal => format!("tilebase build-db --size {shape} --goal '{goal}'"),
        }
    }
}

/// The two ways a 15-puzzle is looked up, each with the goal's blank in the bottom half.
pub(super) fn views(goal: &Board) -> [Orientation; 2] {
    let first = Orientation::of_goal(goal);
    [first, first.transposed()]
}
