//! What a search needs to know of the shape, the goal and the convention, worked out once.
//!
//! Tiles are renamed, so that the goal holds 1, 2, 3 and so on around its blank. All goals with the
//! blank in one cell then share a layout.

use std::cell::RefCell;
use std::rc::Rc;

use super::Heuristic;
use super::cells::Cells;
use crate::puzzle::{Board, Convention, Move, Shape};

/// A legal move, from some cell of the blank.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub name: Move,
    /// The cell of the tile that slides.
    pub from: u8,
}

/// Up to `N` steps, in tie order.
#[derive(Clone, Copy)]
pub(super) struct Steps<const N: usize> {
    pub steps: [Step; N],
    pub count: u8,
}

impl<const N: usize> Steps<N> {
    fn new(legal: impl Iterator<Item = Step>) -> Steps<N> {
        let mut list = Steps { steps: [Step { name: Move::Up, from: 0 }; N], count: 0 };
        for (slot, step) in list.steps.iter_mut().zip(legal) {
            *slot = step;
            list.count += 1;
        }
        list
    }
}

/// Rows and columns.
pub(super) type Place = [u8; 2];

/// By the blank's cell, the move's number and the tile: how a sum over the tiles changes.
pub(super) type Changes = [[[i8; 16]; 4]; 16];

pub(super) struct Layout {
    pub shape: Shape,
    goal_blank: usize,
    convention: Convention,
    /// By cell.
    pub places: [Place; 256],
    /// By renamed tile. The blank's is off the board.
    pub homes: [Place; 256],
    /// By the blank's cell and the number of the last move, which none of these undoes.
    pub onward: [[Steps<3>; 4]; 256],
    /// Filled only for boards of up to 16 cells.
    pub misplaced: Changes,
    pub manhattan: Changes,
}

impl Layout {
    /// The last one is kept, as it takes longer to make than most 3x3 searches take to run.
    pub(super) fn of(goal: &Board, convention: Convention) -> Rc<Layout> {
        thread_local!(static LAST: RefCell<Option<Rc<Layout>>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            let wanted = (goal.shape(), goal.blank(), convention);
            last.take_if(|layout| (layout.shape, layout.goal_blank, layout.convention) != wanted);
            last.get_or_insert_with(|| Rc::new(Layout::new(goal.shape(), goal.blank(), convention))).clone()
        })
    }

    fn new(shape: Shape, goal_blank: usize, convention: Convention) -> Layout {
        let mut layout = Layout {
            shape,
            goal_blank,
            convention,
            places: [[0; 2]; 256],
            homes: [[u8::MAX; 2]; 256],
            onward: [[Steps::new(std::iter::empty()); 4]; 256],
            misplaced: Changes::default(),
            manhattan: Changes::default(),
        };
        for cell in 0..shape.cells() {
            let (row, col) = shape.row_and_col(cell);
            layout.places[cell] = [row as u8, col as u8];
            if cell != goal_blank {
                layout.homes[usize::from(layout.tile_with_home(cell))] = layout.places[cell];
            }
            layout.onward[cell] = [Move::Up, Move::Left, Move::Down, Move::Right]
                .map(|last| Steps::new(layout.steps(cell as u8).filter(|step| step.name != last.opposite())));
        }
        if shape.cells() <= 16 {
            layout.misplaced = layout.changes(Heuristic::Misplaced);
            layout.manhattan = layout.changes(Heuristic::Manhattan);
        }
        layout
    }

    fn changes(&self, heuristic: Heuristic) -> Changes {
        let mut changes = Changes::default();
        let cells = self.shape.cells() as u8;
        for blank in 0..cells {
            for step in self.steps(blank) {
                for tile in 1..cells {
                    let cost = |cell| heuristic.tile_cost(self, tile, cell) as i8;
                    changes[usize::from(blank)][step.name as usize][usize::from(tile)] =
                        cost(blank) - cost(step.from);
                }
            }
        }
        changes
    }

    /// The legal steps with the blank in this cell, in tie order.
    pub(super) fn steps(&self, blank: u8) -> impl Iterator<Item = Step> {
        Move::TIE_ORDER.into_iter().filter_map(move |name| {
            let from = self.shape.neighbour(usize::from(blank), self.convention.blank_direction(name))?;
            Some(Step { name, from: from as u8 })
        })
    }

    fn tile_with_home(&self, cell: usize) -> u8 {
        if cell == self.goal_blank { 0 } else { (cell + usize::from(cell < self.goal_blank)) as u8 }
    }

    /// `board`, with its tiles renamed.
    pub(super) fn pack<C: Cells>(&self, board: &Board, goal: &Board) -> C {
        let homes = goal.tile_cells();
        C::pack(board.cells().iter().map(|&tile| self.tile_with_home(usize::from(homes[usize::from(tile)]))))
    }
}
