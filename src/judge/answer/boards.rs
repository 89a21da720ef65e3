//! Boards of a known shape among other output.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;

use super::tokens::{Kind, Token, tokens};
use crate::puzzle::{Board, Shape};

/// Cells side by side on one line: a row, or whole boards.
#[derive(Default)]
struct Strip {
    cells: Vec<u16>,
    span: Range<usize>,
}

/// Puts strips together into boards.
struct Finder<F> {
    shape: Shape,
    rows: VecDeque<Strip>,
    found: F,
}

/// Every board in `text`, in order.
pub(super) fn all(text: &str, shape: Shape) -> Vec<Board> {
    let mut boards = Vec::new();
    find(text, shape, |board, _| boards.push(board));
    boards
}

/// `text` without the copies of the start and the goal that solvers print beside their answer.
pub(super) fn without_echoes<'a>(text: &'a str, start: &Board, goal: &Board) -> Cow<'a, str> {
    let (mut kept, mut copied) = (String::new(), 0);
    find(text, start.shape(), |board, span| {
        // Four move numbers in a row can spell a 2x2 board.
        let may_be_moves = board.shape().cells() == 4 && !text[span.clone()].contains(['\n', '/', ']']);
        if (board == *start || board == *goal) && !may_be_moves && span.start >= copied {
            kept += text[copied..span.start].trim_end_matches(['[', '(', '|', ' ']);
            kept.push('\n');
            copied = text.len() - text[span.end..].trim_start_matches([']', ')', '|', ' ']).len();
        }
    });
    if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(kept + &text[copied..]) }
}

fn find(text: &str, shape: Shape, found: impl FnMut(Board, Range<usize>)) {
    let mut finder = Finder { shape, rows: VecDeque::new(), found };
    let mut strip = Strip::default();
    let mut after_bar = false;
    for token in tokens(text) {
        let is_bar = matches!(token.kind, Kind::Mark('|' | '│' | '║'));
        let was_empty = strip.cells.is_empty();
        if is_bar && after_bar {
            strip.cells.push(0);
        } else if !push_cells(&token, text, shape, &mut strip.cells) {
            let separates = matches!(token.kind, Kind::Mark(mark) if ",;/[]()'\"".contains(mark));
            if !is_bar && !separates {
                finder.add(std::mem::take(&mut strip));
            }
            after_bar = is_bar;
            continue;
        }
        strip.span = if was_empty { token.start } else { strip.span.start }..token.end();
        after_bar = is_bar;
    }
    finder.add(strip);
}

/// Adds the cells that `token` stands for, if any: one, or a digit each in `123` and `12345678x`.
fn push_cells(token: &Token, text: &str, shape: Shape, cells: &mut Vec<u16>) -> bool {
    let is_packed = shape.cells() <= 10
        && [shape.cols(), shape.cells()].contains(&token.text.len())
        && token.text.bytes().any(|c| c.is_ascii_digit())
        && token.text.bytes().all(|c| c.is_ascii_digit() || b"xX_".contains(&c));
    let stands_alone = || {
        let is_space = |c: Option<char>| c.is_none_or(|c| c.is_whitespace() || "|,'\"".contains(c));
        is_space(text[..token.start].chars().next_back()) && is_space(text[token.end()..].chars().next())
    };
    match token.kind {
        _ if is_packed => cells.extend(token.text.chars().map(|c| c.to_digit(10).unwrap_or(0) as u16)),
        Kind::Number(-1) => cells.push(0),
        Kind::Number(number) => cells.push(u16::try_from(number).unwrap_or(u16::MAX)),
        Kind::Word if token.is_one_of(&["x", "b", "_", "__", "none", "null"]) => cells.push(0),
        Kind::Mark('*' | '.' | '-') if stands_alone() => cells.push(0),
        _ => return false,
    }
    true
}

impl<F: FnMut(Board, Range<usize>)> Finder<F> {
    fn add(&mut self, strip: Strip) {
        let (count, shape) = (strip.cells.len(), self.shape);
        if count == shape.cols() {
            self.rows.push_back(strip);
            if self.rows.len() == shape.rows() {
                let cells: Vec<u16> = self.rows.iter().flat_map(|row| &row.cells).copied().collect();
                let span = self.rows[0].span.start..self.rows[shape.rows() - 1].span.end;
                if self.offer(&cells, span) {
                    self.rows.clear();
                }
                self.rows.pop_front();
            }
        } else if count > 0 {
            self.rows.clear();
            if count % shape.cells() == 0 {
                for cells in strip.cells.chunks(shape.cells()) {
                    self.offer(cells, strip.span.clone());
                }
            }
        }
    }

    fn offer(&mut self, cells: &[u16], span: Range<usize>) -> bool {
        // Some programs number the blank last.
        let cells: Vec<u16> =
            cells.iter().map(|&tile| if usize::from(tile) == cells.len() { 0 } else { tile }).collect();
        Board::from_numbers(self.shape, &cells).map(|board| (self.found)(board, span)).is_ok()
    }
}
