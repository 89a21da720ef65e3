//! Decides which rows make a board.
//!
//! No tile is on a board twice, so a repeated tile bounds every reading, and the lookahead with it.

use super::assemble::{Sizing, assemble};
use super::row::Row;
use super::scanner::{Piece, Scanner};
use crate::notation::entry::Fault;
use crate::notation::error::Cause;
use crate::puzzle::{Board, Shape};

const MOST_ROWS: usize = 16;
/// Enough rows to see a bad board and the two after it.
const LOOKAHEAD: usize = 4 * MOST_ROWS;

/// What the rows at the front turned out to be.
pub(super) enum Block {
    Board(Result<Board, Fault>),
    /// A size or a count.
    Number(u32),
    Size(Shape),
}

/// What the boards so far say about the next.
#[derive(Default)]
pub(super) struct Habits {
    /// The last board was on one line, so the next line is no row of a wider board.
    pub one_a_line: bool,
    /// The last board's index.
    pub index: Option<u32>,
    /// The shape of the last board that had its rows on lines.
    stacked: Option<Shape>,
    pub has_boards: bool,
}

/// One decision about the rows at the front of a scanner.
pub(super) struct Blocks<'s, 'a> {
    pub scanner: &'s mut Scanner<'a>,
    pub habits: &'s mut Habits,
    pub sizing: Sizing,
}

impl Blocks<'_, '_> {
    /// Reads the block that begins with `first`, the front piece, and consumes its rows.
    pub(super) fn read(mut self, first: &Row) -> Block {
        let last_index = self.habits.index.take();
        let one_a_line = std::mem::take(&mut self.habits.one_a_line) && !first.after_gap;
        let (count, block) = if first.grouped {
            self.group(first, one_a_line, last_index)
        } else {
            self.loose(first, one_a_line, last_index)
        };
        if let Block::Board(board) = &block {
            self.habits.has_boards = true;
            let is_flat = count == 1 && first.looks_whole() && self.habits.index.is_none();
            self.habits.one_a_line = is_flat && (board.is_ok() || one_a_line);
            if let (Ok(board), 2.., false) = (board, count, first.grouped) {
                self.habits.stacked = Some(board.shape());
            }
        }
        self.scanner.skip(count);
        block
    }

    fn board(&self, start: usize, count: usize) -> Result<Board, Fault> {
        assemble(&self.scanner.rows(start..start + count), self.sizing)
    }

    fn take(&self, count: usize) -> (usize, Block) {
        (count, Block::Board(self.board(0, count)))
    }

    /// The row at `at`, if it stands on a line of its own.
    fn loose_row(&mut self, at: usize) -> Option<&Row> {
        self.scanner.row(at).filter(|row| !row.grouped)
    }

    fn touches(&mut self, at: usize) -> bool {
        self.loose_row(at).is_some_and(|row| !row.after_gap)
    }

    /// Rows that brackets or a line tie together: one board, or a list of flat ones.
    fn group(&mut self, first: &Row, one_a_line: bool, last_index: Option<u32>) -> (usize, Block) {
        let is_flat =
            first.looks_whole() || self.sizing.given.is_some_and(|size| size.cells() == first.width());
        let has_next = self.scanner.row(1).is_some_and(|row| row.grouped);
        if is_flat && has_next && !self.is_carried_on(first) {
            let is_list = one_a_line || self.board(0, 1).is_ok() || self.board(1, 1).is_ok();
            if is_list {
                return self.take(1);
            }
        }
        let is_grouped = |scanner: &mut Scanner, at| scanner.row(at).is_some_and(|row| row.grouped);
        let count = (1..=MOST_ROWS).find(|&at| !is_grouped(self.scanner, at));
        let Some(count) = count else {
            while is_grouped(self.scanner, 1) {
                self.scanner.pop();
            }
            return (1, Block::Board(Err(Fault::at(first.line, Cause::TooManyRows))));
        };
        if matches!(self.scanner.peek(count), Some(Piece::Fault(_))) {
            // The list has no proper end, so its rows are not to be trusted.
            self.scanner.skip(count);
            if let Some(Piece::Fault(fault)) = self.scanner.pop() {
                return (0, Block::Board(Err(fault)));
            }
            unreachable!("the fault was there");
        }
        let has_extra_cell =
            count > 1 && self.scanner.rows(1..count).iter().all(|row| row.width() + 1 == first.width());
        if has_extra_cell && self.counts_up(first, last_index, count + 1) {
            return self.take_indexed(first, count);
        }
        self.take(count)
    }

    /// Rows on lines of their own.
    fn loose(&mut self, first: &Row, one_a_line: bool, last_index: Option<u32>) -> (usize, Block) {
        let without_index = assemble(&[&first.without_index()], self.sizing).is_ok() && !first.packed;
        if without_index && last_index.is_some_and(|last| last.checked_add(1) == Some(first.cells[0])) {
            return self.take_indexed(first, 1);
        }
        let flat = self.board(0, 1).ok();
        let is_sure = self.sizing.given.is_some() || first.width() > 16 || (one_a_line && first.width() > 4);
        if let Some(board) = flat.as_ref().filter(|_| is_sure) {
            return (1, Block::Board(Ok(board.clone())));
        }
        let stacked = self.stacked();
        if let Some(size) = first.as_size.filter(|&size| self.is_size(first, size, stacked.as_ref())) {
            return (1, Block::Size(size));
        }
        if let Some((count, board)) = stacked {
            return (count, Block::Board(board));
        }
        if let Some(number) = first.as_number.filter(|_| self.is_number(first, flat.is_some())) {
            return (1, Block::Number(number));
        }
        let is_carried_on = self.is_carried_on(first);
        if flat.is_some() && !is_carried_on {
            return self.take(1);
        }
        if !first.packed && first.width() > 4 {
            let next = self.loose_row(1).filter(|row| row.width().abs_diff(first.width()) <= 1);
            let next = next.map(Row::without_index);
            let next_is_board = next.as_ref().is_some_and(|row| assemble(&[row], self.sizing).is_ok());
            let is_alone = first.width() == 17 && next.is_none() && last_index.is_none();
            let is_indexed = without_index && !is_carried_on || next_is_board || last_index.is_some();
            if (is_indexed && self.counts_up(first, last_index, 1)) || (is_alone && without_index) {
                return self.take_indexed(first, 1);
            }
        }
        let count = if first.looks_whole() && !is_carried_on { 1 } else { self.extent_of_bad_board(first) };
        match self.numbered_rows(count) {
            Some(board) => (count, Block::Board(Ok(board))),
            None => self.take(count),
        }
    }

    /// Whether the second row goes on with tiles too large for `first` to be a board by itself.
    fn is_carried_on(&mut self, first: &Row) -> bool {
        let width = first.width();
        width <= 16
            && self.scanner.row(1).is_some_and(|next| {
                let is_larger =
                    next.outgrows(width) || (width <= 4 && next.cells.iter().any(|&tile| tile > 4));
                let slack = if next.after_gap { 0 } else { 1 };
                next.grouped == first.grouped && next.width().abs_diff(width) <= slack && is_larger
            })
    }

    /// Whether the first cell of `first` is one more than the last index, or one less than that at `next`.
    fn counts_up(&mut self, first: &Row, last_index: Option<u32>, next: usize) -> bool {
        let index = u64::from(first.cells[0]);
        last_index.is_some_and(|last| u64::from(last) + 1 == index)
            || self.scanner.row(next).is_some_and(|row| u64::from(row.cells[0]) == index + 1)
    }

    fn take_indexed(&mut self, first: &Row, count: usize) -> (usize, Block) {
        self.habits.index = Some(first.cells[0]);
        let bare = first.without_index();
        let mut rows = self.scanner.rows(0..count);
        rows[0] = &bare;
        (count, Block::Board(assemble(&rows, self.sizing)))
    }

    /// The square board whose `count` rows each begin with their own number.
    fn numbered_rows(&self, count: usize) -> Option<Board> {
        let rows = self.scanner.rows(0..count);
        let is_numbered =
            |start| rows.iter().zip(start..).all(|(row, number)| !row.packed && row.cells[0] == number);
        if count < 3 || !(is_numbered(0) || is_numbered(1)) {
            return None;
        }
        let bare: Vec<Row> = rows.iter().map(|row| row.without_index()).collect();
        let board = assemble(&bare.iter().collect::<Vec<_>>(), self.sizing).ok()?;
        (self.sizing.given.is_some() || board.shape().cols() == count).then_some(board)
    }

    /// Every valid board whose rows begin at `start`, smallest first.
    fn boards_at(&mut self, start: usize) -> Vec<Board> {
        let mut seen = [false; 258];
        let (mut boards, mut width, mut total, mut largest) = (Vec::new(), None, 0, 0);
        for count in 1..=MOST_ROWS {
            let Some(row) = self.loose_row(start + count - 1) else { break };
            let mut tiles = row.cells.iter().map(|&tile| (tile as usize).min(257));
            let is_new = tiles.clone().all(|tile| !std::mem::replace(&mut seen[tile], true));
            if !is_new || row.width() > 16 || width.get_or_insert(row.width()).abs_diff(row.width()) > 1 {
                break;
            }
            total += row.width();
            largest = tiles.by_ref().filter(|&tile| tile < 257).fold(largest, usize::max);
            if count > 1 && largest <= total {
                boards.extend(self.board(start, count).ok());
            }
        }
        boards
    }

    fn has_board_at(&mut self, start: usize, shape: Shape) -> bool {
        let is_reached = (0..start).all(|at| self.loose_row(at).is_some());
        is_reached && self.boards_at(start).iter().any(|board| board.shape() == shape)
    }

    /// The board whose rows are at the front, unless the rows after it show it to be part of a bad one.
    fn stacked(&mut self) -> Option<(usize, Result<Board, Fault>)> {
        let mut boards = self.boards_at(0);
        let longest = boards.pop()?;
        let (shape, end) = (longest.shape(), longest.shape().rows());
        // `1 2 3`, `4 5 0`, `6 7 8` may be one board, or one board and the top of another.
        for shorter in boards {
            let cut = shorter.shape().rows();
            let Some(rival) = self.boards_at(cut).pop().filter(|rival| cut + rival.shape().rows() > end)
            else {
                continue;
            };
            let rival_end = cut + rival.shape().rows();
            let longest_fits = !self.touches(end) || !self.boards_at(end).is_empty();
            let rival_fits = !self.touches(rival_end) || !self.boards_at(rival_end).is_empty();
            let is_even = self.has_board_at(end, shape) || self.sizing.likely == Some(shape);
            match (self.touches(cut), self.touches(end)) {
                (true, false) => {}
                (false, true) => return Some((cut, Ok(shorter))),
                _ if is_even || !rival_fits => {}
                _ if !longest_fits => return Some((cut, Ok(shorter))),
                _ => {
                    let line = self.scanner.rows(0..1)[0].line;
                    let cause = Cause::TwoReadings(shorter.shape(), rival.shape(), shape);
                    return Some((rival_end, Err(Fault::at(line, cause))));
                }
            }
        }
        let is_spaced = !self.touches(end - 1);
        let next = self.loose_row(end).filter(|row| is_spaced || !row.after_gap);
        let next = next.filter(|row| row.width().abs_diff(shape.cols()) <= 1 && row.as_size.is_none());
        let next = next.filter(|row| row.as_number.is_none() || row.width() == shape.cols());
        let Some(outgrows) = next.map(|row| row.outgrows(shape.cells())) else {
            return Some((end, Ok(longest)));
        };
        let ends_square = end + 1 == shape.cols() && self.touches(end) && !self.touches(end + 1);
        let is_cut_short = ends_square || (outgrows && self.boards_at(end).is_empty());
        (!is_cut_short).then_some((end, Ok(longest)))
    }

    /// Whether `first`, which could be a size, is that and not the top row of the board `stacked`.
    fn is_size(&mut self, first: &Row, size: Shape, stacked: Option<&(usize, Result<Board, Fault>)>) -> bool {
        if let Some(&(count, _)) = stacked {
            let leaves_rows = self.touches(count) && self.boards_at(count).is_empty();
            return leaves_rows && self.has_board_at(1, size);
        }
        let sizing = Sizing { likely: Some(size), ..self.sizing };
        let Some(next) = self.scanner.row(1) else { return first.packed || size.rows() == size.cols() };
        if next.width() == first.width() && !next.grouped && next.packed == first.packed {
            return Blocks { scanner: self.scanner, habits: self.habits, sizing }.has_board_at(1, size);
        }
        let fits = [size.cols(), size.cells()]
            .iter()
            .any(|&width| width == next.width() || next.has_room_for(width));
        fits || next.grouped || first.packed || size.rows() == size.cols()
    }

    /// Whether `first`, a lone number that begins no valid stack of rows, is a size or a count.
    fn is_number(&mut self, first: &Row, is_board: bool) -> bool {
        let (width, is_leading) = (first.width(), !self.habits.has_boards);
        let Some(next) = self.scanner.row(1) else { return !is_board && width < 3 };
        let is_alike = next.packed && !next.grouped && next.width().abs_diff(width) <= 1;
        if is_board {
            // `1023` is a 2x2 board among its like, and a count above other boards.
            return is_leading && first.cells[0] != 0 && !is_alike && next.width() != 4;
        }
        let is_unlike =
            !is_alike && (width < 5 || is_leading && first.cells[0] != 0 && !first.looks_complete());
        width == 1
            || is_unlike
            || (is_alike && width < 3 && !self.boards_at(1).is_empty())
            || (is_leading && self.has_square_at(1))
    }

    fn has_square_at(&mut self, start: usize) -> bool {
        self.boards_at(start).iter().any(|board| board.shape().rows() == board.shape().cols())
    }

    /// How many rows to give up on, so that the boards after them are still read.
    fn extent_of_bad_board(&mut self, first: &Row) -> usize {
        let is_spaced = !self.touches(1);
        let mut count = 1;
        while count < LOOKAHEAD {
            let Some(row) = self.loose_row(count) else { break };
            let is_whole_board = row.looks_whole() && row.width() > first.width() + 2;
            let is_size = row.as_number.is_some() && !first.packed;
            let is_stranger = is_spaced && row.width() != first.width();
            if row.after_gap != is_spaced || is_whole_board || is_size || is_stranger {
                break;
            }
            if is_spaced && self.touches(count + 1) {
                break;
            }
            count += 1;
        }
        let square = Shape::new(first.width(), first.width()).ok();
        let usual = self.habits.stacked.filter(|shape| shape.cols() == first.width());
        let Some(shape) = self.sizing.given.or(usual).or(square) else { return count.min(MOST_ROWS) };
        let height = shape.rows();
        let resumes = |blocks: &mut Self, at: usize| {
            at + height <= count
                && blocks.has_board_at(at, shape)
                && (at + height == count || blocks.has_board_at(at + height, shape))
        };
        let mut cuts = std::iter::once(height).chain(height.saturating_sub(1).max(2)..=height + 1);
        match cuts.find(|&at| resumes(self, at)) {
            Some(at) => at,
            None if count > MOST_ROWS || count.is_multiple_of(height) && !self.is_one_tall_board(count) => {
                height
            }
            None => count,
        }
    }

    /// Whether the tiles of the first `count` rows are mostly too large for a board of half as many.
    fn is_one_tall_board(&self, count: usize) -> bool {
        let rows = self.scanner.rows(0..count);
        let cells: usize = rows.iter().map(|row| row.width()).sum();
        let large = rows.iter().flat_map(|row| &row.cells).filter(|&&tile| tile as usize > cells / 2).count();
        3 * large > cells
    }
}
