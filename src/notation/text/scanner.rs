//! Turns lines into rows, titles and breaks, as far ahead as it is asked to.

use std::collections::VecDeque;

use super::brackets::Brackets;
use super::row::{Row, split_rows};
use super::tidy::{bracket_strings, is_empty, is_rule, tidy, without_code};
use super::titles::{Label, is_remark, is_title, split_lead_in, split_prefix};
use super::words::{CLOSERS, OPENERS, is_digits, words};
use crate::notation::entry::Fault;
use crate::notation::error::{Cause, Quote};
use crate::notation::lines::Lines;
use crate::notation::parse::preset;
use crate::notation::table::TableKind;
use crate::puzzle::Goal;

pub(super) enum Piece {
    Row(Row),
    /// No board runs across it.
    Break,
    Label(u64, Label),
    /// A line such as `Goal: snail`.
    NamedGoal(u64, Result<Goal, Fault>),
    Fault(Fault),
}

pub(super) struct Scanner<'a> {
    pub lines: Lines<'a>,
    /// The table at which scanning stopped.
    pub table: Option<TableKind>,
    finds_tables: bool,
    pieces: VecDeque<Piece>,
    brackets: Brackets,
    after_gap: bool,
    after_rule: bool,
    /// The width of the row on the line before.
    width_above: Option<usize>,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(lines: Lines<'a>, finds_tables: bool) -> Scanner<'a> {
        Scanner {
            lines,
            table: None,
            finds_tables,
            pieces: VecDeque::new(),
            brackets: Brackets::default(),
            after_gap: false,
            after_rule: false,
            width_above: None,
        }
    }

    /// Whether the next line would be the next piece.
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.pieces.is_empty() && !self.brackets.is_open() && !self.after_gap && self.table.is_none()
    }

    pub(super) fn peek(&mut self, at: usize) -> Option<&Piece> {
        while self.pieces.len() <= at && self.table.is_none() {
            match self.scan_line() {
                Ok(true) => {}
                Ok(false) => {
                    self.pieces.extend(self.brackets.abandon().map(Piece::Fault));
                    break;
                }
                Err(fault) => self.pieces.push_back(Piece::Fault(fault)),
            }
        }
        self.pieces.get(at)
    }

    /// The piece at `at`, if it is a row.
    pub(super) fn row(&mut self, at: usize) -> Option<&Row> {
        match self.peek(at)? {
            Piece::Row(row) => Some(row),
            _ => None,
        }
    }

    /// The rows among pieces that were peeked at.
    pub(super) fn rows(&self, range: std::ops::Range<usize>) -> Vec<&Row> {
        let pieces = self.pieces.range(range);
        pieces.filter_map(|piece| if let Piece::Row(row) = piece { Some(row) } else { None }).collect()
    }

    /// Removes the piece at `at`, if it is a fault.
    pub(super) fn take_fault(&mut self, at: usize) -> Option<Fault> {
        self.peek(at).filter(|piece| matches!(piece, Piece::Fault(_)))?;
        if let Some(Piece::Fault(fault)) = self.pieces.remove(at) { Some(fault) } else { None }
    }

    pub(super) fn pop(&mut self) -> Option<Piece> {
        self.peek(0)?;
        self.pieces.pop_front()
    }

    /// Drops pieces that were peeked at, and a break that is known to follow them.
    pub(super) fn skip(&mut self, count: usize) {
        let ends_in_break = matches!(self.pieces.get(count), Some(Piece::Break));
        self.pieces.drain(..count + usize::from(ends_in_break));
    }

    /// Returns `false` at the end of the input.
    fn scan_line(&mut self) -> Result<bool, Fault> {
        let Some((number, line)) = self.lines.next_owned()? else { return Ok(false) };
        if line.contains('\0') {
            if number == 1 {
                self.lines.stop();
            }
            return Err(Fault::at(number, Cause::NotText));
        }
        if self.finds_tables {
            self.table = TableKind::starting_at(number, &line, &mut self.lines);
        }
        let text = tidy(&line);
        if self.table.is_some() {
            // An open bracket is the list that holds the objects.
            self.brackets = Brackets::default();
        } else if is_empty(&text) {
            self.after_gap |= text.len() == line.len() || is_empty(&line);
        } else if is_rule(&text) && !self.brackets.is_open() {
            // One rule may lie inside a grid, but two lie between grids.
            self.after_gap |= std::mem::replace(&mut self.after_rule, true);
        } else if self.is_lone_mark(text.trim()) {
            self.pieces.push_back(Piece::Break);
        } else {
            self.scan_text(number, &text)?;
        }
        Ok(true)
    }

    /// Whether `text` is the `12.` above the twelfth board, and not a row such as the one above `853`.
    fn is_lone_mark(&mut self, text: &str) -> bool {
        text.strip_suffix('.').is_some_and(|number| is_digits(number) && number.len() < 3)
            && !self.brackets.is_open()
            && (self.after_gap || self.width_above != Some(text.len()))
            && self.lines.peek_text().is_some_and(|next| tidy(&next).trim().len() > text.len())
    }

    fn scan_text(&mut self, line: u64, text: &str) -> Result<(), Fault> {
        let after_gap = std::mem::take(&mut self.after_gap);
        let width_above = self.width_above.take().filter(|_| !after_gap);
        self.after_rule = false;
        let (prefix, rest) = split_prefix(text);
        let code = without_code(rest);
        if self.brackets.is_open() && (!prefix.is_empty() || self.brackets.is_cut_off_by(&code)) {
            self.pieces.extend(self.brackets.abandon().map(Piece::Fault));
        }
        let cells = if self.brackets.is_open() {
            Some(&*code)
        } else {
            self.scan_title(line, prefix, &code, width_above)
        };
        cells
            .map_or(Ok(()), |cells| self.scan_cells(line, cells, after_gap))
            .map_err(|cause| Fault::at(line, cause))
    }

    /// Notes what the words of a line say, and gives the part that holds cells, if any does.
    fn scan_title<'t>(
        &mut self,
        line: u64,
        prefix: &str,
        rest: &'t str,
        width_above: Option<usize>,
    ) -> Option<&'t str> {
        let (lead_in, rest) = split_lead_in(rest).unwrap_or(("", rest));
        let label = Label::of(prefix).or(Label::of(lead_in));
        let count = words(rest).count();
        // Short words that line up under a row are a row, and must not end the board early.
        let lines_up =
            prefix.is_empty() && width_above == Some(count) && words(rest).all(|word| word.len() <= 2);
        let is_text = is_title(rest) && !lines_up;
        let title = if count == 0 && !rest.contains(OPENERS) && !rest.contains(CLOSERS) {
            label.map_or(Piece::Break, |label| Piece::Label(line, label))
        } else if is_text && count == 1 && label == Some(Label::Goal) {
            let goal = preset(rest).ok_or_else(|| Fault::at(line, Cause::NotAGoal(Quote::new(rest))));
            Piece::NamedGoal(line, goal)
        } else if is_text || is_remark(prefix, rest) {
            Label::of(rest).map_or(Piece::Break, |label| Piece::Label(line, label))
        } else {
            self.pieces.extend(label.map(|label| Piece::Label(line, label)));
            return Some(rest);
        };
        self.pieces.push_back(title);
        None
    }

    fn scan_cells(&mut self, line: u64, text: &str, after_gap: bool) -> Result<(), Cause> {
        let first = self.pieces.len();
        if self.brackets.is_open() || text.contains(OPENERS) || text.contains(CLOSERS) {
            if let Err(cause) = self.brackets.feed(line, &bracket_strings(text), &mut self.pieces) {
                self.brackets = Brackets::default();
                self.pieces.truncate(first);
                return Err(cause);
            }
        } else {
            self.pieces.extend(split_rows(line, text).into_iter().map(Piece::Row));
        }
        let shares_line = self.pieces.len() > first + 1;
        for piece in self.pieces.range_mut(first..) {
            if let Piece::Row(row) = piece {
                row.grouped |= shares_line;
                row.after_gap = after_gap && !row.grouped;
                self.width_above = (!row.grouped).then_some(row.width());
            }
        }
        if shares_line && !self.brackets.is_open() && matches!(self.pieces.back(), Some(Piece::Row(_))) {
            self.pieces.push_back(Piece::Break);
        }
        Ok(())
    }
}
