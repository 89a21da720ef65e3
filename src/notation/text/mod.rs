//! Boards as people write them: any layout but a table.
//!
//! `scanner` turns lines into rows and titles, `blocks` decides which rows belong together, and
//! `assemble` makes a board of them. This file gives sizes, counts and goals their meaning.

mod assemble;
mod blocks;
mod brackets;
mod goals;
mod row;
mod scanner;
mod tidy;
mod titles;
mod words;

pub(super) use assemble::Sizing;
pub(super) use tidy::{comment_start, is_decoration, tidy};
pub(super) use titles::is_title;

use std::collections::VecDeque;

use super::entry::{Fault, Record};
use super::error::Cause;
use super::lines::Lines;
use super::plain::plain;
use super::table::TableKind;
use crate::puzzle::{Board, Goal, Shape};
use blocks::{Block, Blocks, Habits};
use goals::Goals;
use scanner::{Piece, Scanner};
use titles::Label;

/// The boards of a text, up to its end or to a table.
pub(super) struct TextReader<'a> {
    scanner: Scanner<'a>,
    sizing: Sizing,
    habits: Habits,
    goals: Goals,
    /// What lines above say of the next board.
    label: Option<(u64, Label)>,
    size: Option<(u64, Shape)>,
    number: Option<(u64, u32)>,
    /// A leading number that is no size, to be checked at the end.
    count: Option<(u64, u32)>,
    boards: u64,
    ready: VecDeque<Result<Record, Fault>>,
    has_ended: bool,
}

impl<'a> TextReader<'a> {
    pub(super) fn new(lines: Lines<'a>, sizing: Sizing) -> TextReader<'a> {
        TextReader::of_scanner(Scanner::new(lines, true), sizing)
    }

    /// Reads a field of a table, in which no header or object counts as one.
    pub(super) fn of_field(text: &str, sizing: Sizing) -> TextReader<'a> {
        TextReader::of_scanner(Scanner::new(Lines::of_text(text), false), sizing)
    }

    fn of_scanner(scanner: Scanner<'a>, sizing: Sizing) -> TextReader<'a> {
        TextReader {
            scanner,
            sizing,
            habits: Habits::default(),
            goals: Goals::default(),
            label: None,
            size: None,
            number: None,
            count: None,
            boards: 0,
            ready: VecDeque::new(),
            has_ended: false,
        }
    }

    /// The table at which the text ended, and its lines.
    pub(super) fn take_table(&mut self) -> Option<(TableKind, Lines<'a>)> {
        let kind = self.scanner.table.take()?;
        Some((kind, std::mem::replace(&mut self.scanner.lines, Lines::of_text(""))))
    }

    /// `record` with the last goal of the text, unless it has its own.
    pub(super) fn with_goal(&mut self, record: Record) -> Result<Record, Fault> {
        if record.goal.is_some() { Ok(record) } else { self.goals.apply(record) }
    }

    /// The next line's board, if it is plain and nothing around it can change its meaning.
    #[inline]
    fn next_plain(&mut self) -> Option<Result<Record, Fault>> {
        let has_heading = self.label.is_some() || self.size.is_some() || self.number.is_some();
        if has_heading || !self.scanner.is_idle() || !self.goals.passes_boards_on() {
            return None;
        }
        let (sizing, flat_is_sure) = (self.sizing, self.habits.one_a_line || self.sizing.given.is_some());
        let (board, has_rows) = self.scanner.lines.take(|bytes| {
            let found = plain(bytes, sizing.flat())?;
            let is_sure = matches!(bytes.get(found.length), Some(b'\n' | b'\r'))
                && (found.has_rows || flat_is_sure)
                && sizing.allows(found.board.shape());
            is_sure.then_some(((found.board, found.has_rows), found.length))
        })?;
        self.habits.one_a_line = !has_rows;
        self.habits.index = None;
        self.boards += 1;
        Some(self.goals.apply(Record::new(self.scanner.lines.number(), board)))
    }

    /// Reads one title, size or board.
    fn step(&mut self) {
        let Some(first) = self.scanner.row(0).cloned() else {
            match self.scanner.pop() {
                Some(Piece::Label(line, label)) => self.label = Some((line, label)),
                Some(Piece::NamedGoal(line, goal)) => self.goals.set(line, goal, &mut self.ready),
                Some(Piece::Fault(fault)) => self.accept(self.scanner.lines.number(), Err(fault)),
                Some(Piece::Break | Piece::Row(_)) => self.habits.one_a_line = false,
                None => self.finish(),
            }
            return;
        };
        let given = self.sizing.given.or(self.size.map(|(_, size)| size));
        let square = self.number.and_then(|(_, side)| Shape::new(side as usize, side as usize).ok());
        let sizing = Sizing { given, likely: self.sizing.likely.or(square) };
        match (Blocks { scanner: &mut self.scanner, habits: &mut self.habits, sizing }).read(&first) {
            Block::Board(board) => self.accept(first.line, board),
            Block::Number(number) => {
                self.settle_number();
                self.number = Some((first.line, number));
            }
            Block::Size(size) => {
                self.settle_number();
                self.size = Some((first.line, size));
                self.sizing.likely = Some(size);
            }
        }
    }

    /// Takes the number above as no size: a count if it leads, and else a fault.
    fn settle_number(&mut self) {
        let Some((line, number)) = self.number.take() else { return };
        if self.boards == 0 && self.count.is_none() {
            self.count = Some((line, number));
        } else {
            self.goals.report(Fault::at(line, Cause::StrayNumber(number)), &mut self.ready);
        }
    }

    fn accept(&mut self, line: u64, mut board: Result<Board, Fault>) {
        self.size = None;
        if let Some((_, number)) = self.number {
            let (side, shape) = (number as usize, board.as_ref().ok().map(Board::shape));
            let may_be_count = self.boards == 0 && self.count.is_none();
            match (Shape::new(side, side), shape) {
                (Ok(given), Some(found)) if given != found => {
                    // Rows as wide as the size says, but too few or too many.
                    if found.cols() == side && !(may_be_count && self.scanner.peek(0).is_some()) {
                        board = Err(Fault::at(line, Cause::WrongShape { found, given }));
                        self.number = None;
                    }
                }
                (Ok(_), _) => self.number = None,
                (Err(_), _) => {}
            }
            self.settle_number();
        }
        let label = self.label.take().map(|(_, label)| label);
        if label == Some(Label::Goal) {
            let goal = board.map(Goal::Custom);
            self.sizing = self.sizing.beside(goal.as_ref().ok());
            self.goals.set(line, goal, &mut self.ready);
        } else {
            self.boards += 1;
            self.goals.add(board.map(|board| Record::new(line, board)), label.is_some(), &mut self.ready);
        }
    }

    fn finish(&mut self) {
        self.has_ended = true;
        let table_follows = self.scanner.table.is_some();
        self.goals.finish(table_follows, &mut self.ready);
        let found = self.boards;
        let wrong_count = self.count.filter(|&(_, count)| u64::from(count) != found);
        let faults = [
            wrong_count.map(|(line, count)| Fault::at(line, Cause::WrongCount { count, found })),
            self.number.map(|(line, number)| Fault::at(line, Cause::StrayNumber(number))),
            self.size.map(|(line, size)| Fault::at(line, Cause::StraySize(size))),
            self.label
                .filter(|&(_, label)| label == Label::Goal)
                .map(|(line, _)| Fault::at(line, Cause::MissingGoal)),
        ];
        self.ready.extend(faults.into_iter().flatten().filter(|_| !table_follows).map(Err));
    }
}

impl Iterator for TextReader<'_> {
    type Item = Result<Record, Fault>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.has_ended {
            if let Some(record) = self.next_plain() {
                return Some(record);
            }
            self.step();
        }
        self.ready.pop_front()
    }
}
