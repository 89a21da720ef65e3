//! Decides which rows make a board.

mod headings;
mod indexes;
mod recovery;
mod stacks;

use super::assemble::{Sizing, assemble};
use super::row::Row;
use super::scanner::Scanner;
use crate::notation::entry::Fault;
use crate::notation::error::Cause;
use crate::puzzle::{Board, Shape};

const MOST_ROWS: usize = 16;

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
    has_boards: bool,
    /// The last board was a 2x2 on one line.
    was_small: bool,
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
            self.habits.was_small = count == 1 && first.looks_small();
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
        // If the list has no proper end, its rows are not to be trusted.
        if let Some(fault) = self.scanner.take_fault(count) {
            return (count, Block::Board(Err(fault)));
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
        if let Some(size) =
            first.as_size.filter(|&size| self.is_size(first, size, stacked.as_ref().map(|&(count, _)| count)))
        {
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
        if self.is_indexed(first, without_index, last_index) {
            return self.take_indexed(first, 1);
        }
        let is_whole = first.looks_whole()
            || (first.looks_small() && (self.habits.was_small || self.is_small_board_at(1)));
        let count = if is_whole && !is_carried_on { 1 } else { self.extent_of_bad_board(first) };
        match self.numbered_rows(count) {
            Some(board) => (count, Block::Board(Ok(board))),
            None => self.take(count),
        }
    }

    /// Whether the row at `at` is a 2x2 board, and goes with the one before it.
    fn is_small_board_at(&mut self, at: usize) -> bool {
        self.touches(at) && self.scanner.row(at).is_some_and(Row::looks_small) && self.board(at, 1).is_ok()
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
}
