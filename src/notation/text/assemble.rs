//! Makes one board of some rows, or says what is wrong with them.

use smallvec::SmallVec;

use super::row::{Empties, Row};
use super::words::{LETTER_B, is_distinct};
use crate::notation::entry::Fault;
use crate::notation::error::Cause;
use crate::puzzle::{Board, Goal, PuzzleError, Shape};

type Cells = SmallVec<[u32; 16]>;

/// What is known of a board's shape before it is read.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::notation) struct Sizing {
    /// The shape that it must have.
    pub given: Option<Shape>,
    /// The shape that a flat list takes if it has that many cells.
    pub likely: Option<Shape>,
}

impl Sizing {
    pub(in crate::notation) fn beside(self, goal: Option<&Goal>) -> Sizing {
        match goal {
            Some(Goal::Custom(board)) => Sizing { likely: Some(board.shape()), ..self },
            _ => self,
        }
    }

    #[inline]
    pub(in crate::notation) fn flat(self) -> Option<Shape> {
        self.given.or(self.likely)
    }

    #[inline]
    pub(in crate::notation) fn allows(self, shape: Shape) -> bool {
        self.given.is_none_or(|given| given == shape)
    }

    /// The shape of a flat list of `count` cells.
    fn of_list(self, count: usize) -> Option<Shape> {
        let square = Shape::new(count.isqrt(), count.isqrt()).ok().filter(|_| self.given.is_none());
        self.flat().into_iter().chain(square).find(|shape| shape.cells() == count)
    }
}

/// The board of `rows`: a flat list if there is only one.
pub(super) fn assemble(rows: &[&Row], sizing: Sizing) -> Result<Board, Fault> {
    if let Some((row, fault)) = rows.iter().find_map(|row| Some((row, row.fault.as_ref()?))) {
        return Err(Fault::Bad(row.line, fault.clone()));
    }
    let at_start = |cause| Fault::at(rows[0].line, cause);
    let count: usize = rows.iter().map(|row| row.width()).sum();
    let letter_b = if count >= 12 { 11 } else { 0 };
    let all = rows.iter().flat_map(|row| &row.cells);
    let mut cells: Cells = all.map(|&cell| if cell == LETTER_B { letter_b } else { cell }).collect();
    let shape = match rows {
        [row] => flat_shape(row, &mut cells, sizing).map_err(at_start)?,
        _ => stacked_shape(rows, &mut cells, sizing)?,
    };
    let has_rows = rows.len() > 1 && sizing.given.is_none();
    if let Some(tile) = missing_row(shape, &cells).filter(|_| has_rows) {
        return Err(at_start(Cause::MissingRow { shape, tile }));
    }
    let lacks_blank = !cells.contains(&0);
    if let Some(blank) = cells.iter_mut().find(|tile| lacks_blank && **tile as usize == shape.cells()) {
        *blank = 0;
    }
    let numbers: SmallVec<[usize; 16]> = cells.iter().map(|&tile| tile as usize).collect();
    let board = Board::from_numbers(shape, &numbers).map_err(|error| at_start(error.into()))?;
    // `1 2 3` over `4 5 6` is more often a square that lost its last row.
    if lacks_blank
        && shape.rows() < shape.cols()
        && has_rows
        && !rows[0].grouped
        && sizing.likely != Some(shape)
    {
        return Err(at_start(Cause::NoBlank(shape)));
    }
    Ok(board)
}

/// The largest tile, if the tiles are those of a board with more rows.
fn missing_row(shape: Shape, cells: &[u32]) -> Option<u32> {
    let largest = *cells.iter().max()?;
    let too_large = cells.iter().filter(|&&tile| tile as usize > shape.cells()).count();
    let rows_needed = largest as usize / shape.cols() + 1;
    let fits = rows_needed <= shape.cols() || (too_large > 1 && rows_needed == shape.rows() + 1);
    (too_large > 0 && fits && is_distinct(cells)).then_some(largest)
}

/// Where the blank is among `width` cells, if one empty cell stands out from the `margins` of other rows.
fn empty_cell(empties: Empties, margins: (u16, u16), width: usize) -> Option<usize> {
    match (empties.inner, empties.leading > margins.0, empties.trailing > margins.1) {
        (1, ..) => Some(usize::from(empties.inner_at)),
        (0, true, false) => Some(0),
        (0, false, true) => Some(width),
        _ => None,
    }
}

fn flat_shape(row: &Row, cells: &mut Cells, sizing: Sizing) -> Result<Shape, Cause> {
    let count = cells.len();
    let lacks_blank = !cells.contains(&0);
    let border = row.empties.leading.min(row.empties.trailing);
    let blank = empty_cell(row.empties, (border, border), count).filter(|_| lacks_blank && !row.packed);
    if let Some(shape) = sizing.of_list(count) {
        return Ok(shape);
    }
    if let (Some(shape), Some(blank)) = (sizing.of_list(count + 1), blank) {
        cells.insert(blank, 0);
        return Ok(shape);
    }
    if row.packed && lacks_blank && count > 3 && sizing.of_list(count + 1).is_some() {
        return Err(Cause::LostZero(count));
    }
    if let Some(shape) = sizing.given {
        return Err(PuzzleError::CellCount { shape, found: count }.into());
    }
    let is_complete =
        is_distinct(cells) && cells.iter().all(|&tile| (tile as usize) < count + usize::from(lacks_blank));
    let rectangle = (2..=count.isqrt())
        .rev()
        .filter(|&rows| count.is_multiple_of(rows))
        .find_map(|rows| Shape::new(rows, count / rows).ok());
    let smallest = if cells.iter().all(|&tile| tile <= 4) && cells.contains(&3) { 2 } else { 3 };
    let side = (smallest..=16).min_by_key(|side: &usize| side.pow(2).abs_diff(count)).unwrap_or(3);
    let nearest = Shape::new(side, side)?;
    let is_one_short = nearest.cells() == count + 1;
    match rectangle {
        Some(shape) if is_complete && !(lacks_blank && is_one_short) => Err(Cause::NotSquare(shape)),
        _ => {
            let missing = (0..=count as u32).find(|tile| is_one_short && !cells.contains(tile));
            Err(Cause::CellCount { found: count, nearest, missing })
        }
    }
}

fn stacked_shape(rows: &[&Row], cells: &mut Cells, sizing: Sizing) -> Result<Shape, Fault> {
    // The commonest width is taken as the right one, and of two, the wider.
    let rows_as_wide = |row: &Row| rows.iter().filter(|other| other.width() == row.width()).count();
    let model =
        (0..rows.len()).rev().max_by_key(|&at| (rows_as_wide(rows[at]), rows[at].width())).unwrap_or(0);
    let (cols, margins) = (rows[model].width(), rows[model].empties);
    for (at, row) in rows.iter().enumerate().filter(|(_, row)| row.width() != cols) {
        let blank = empty_cell(row.empties, (margins.leading, margins.trailing), row.width());
        match blank.filter(|_| row.width() + 1 == cols && !cells.contains(&0)) {
            Some(blank) => cells.insert(at * cols + blank, 0),
            None => {
                let cause =
                    Cause::UnevenRows { row: at + 1, found: row.width(), other: model + 1, expected: cols };
                return Err(Fault::at(row.line, cause));
            }
        }
    }
    let found = Shape::new(rows.len(), cols).map_err(|error| Fault::at(rows[0].line, error))?;
    match sizing.given {
        Some(given) if given != found => Err(Fault::at(rows[0].line, Cause::WrongShape { found, given })),
        _ => Ok(found),
    }
}
