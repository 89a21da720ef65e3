//! Why a text is not a board.

use super::printable;
use crate::puzzle::{Goal, PuzzleError, Shape};

/// Why a text is not a board or a goal. Its message names the cause.
///
/// ```
/// let error = "1 2 3/4 5 5/7 8 0".parse::<tilebase::Board>().unwrap_err();
/// assert_eq!(error.to_string(), "tile 5 appears twice; 6 is missing");
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct NotationError(Box<Cause>);

impl NotationError {
    pub(super) fn cause(&self) -> &Cause {
        &self.0
    }
}

impl From<Cause> for NotationError {
    fn from(cause: Cause) -> NotationError {
        NotationError(Box::new(cause))
    }
}

impl From<PuzzleError> for NotationError {
    fn from(error: PuzzleError) -> NotationError {
        Cause::Puzzle(error).into()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error("no board found; write one such as 1 2 3/4 5 6/7 8 0")]
    NoBoard,
    #[error("expected one board, but found several")]
    SeveralBoards,
    #[error("{0} is not a goal; write last, first, snail or a board")]
    NotAGoal(Quote),

    #[error("the line is longer than 1 MiB")]
    LongLine,
    #[error("the line does not end, so the rest of the input was not read")]
    EndlessLine,
    #[error("this is not text; save it as plain text or CSV, in UTF-8")]
    NotText,
    #[error("brackets are nested more than 32 deep")]
    DeepBrackets,
    #[error("a bracket opened here is never closed")]
    UnclosedBracket,
    #[error("`{0}` closes no bracket of its kind")]
    StrayBracket(char),
    #[error("{0} stands outside the brackets of a row")]
    OutsideRow(Quote),

    #[error("{0} is neither a tile nor a blank{hint}", hint = .0.hint())]
    NotACell(Quote),
    #[error("{0} looks like a board that a spreadsheet rounded as a number; format the column as text")]
    Rounded(Quote),
    #[error(
        "{0} digits and no blank: a spreadsheet may have dropped a leading zero; \
         put the 0 back, and format the column as text"
    )]
    LostZero(usize),
    #[error("too many cells: the largest board, 16x16, has 256")]
    TooManyCells,
    #[error("too many rows: a board has 16 at most")]
    TooManyRows,
    #[error(
        "{cells} cells do not make a square board; write it in rows, or give its size, such as --size {0}",
        cells = .0.cells()
    )]
    NotSquare(Shape),
    #[error("found {}, but a {nearest} board has {}{}", counted(*found, "cell"), nearest.cells(), missing.map_or(String::new(), is_missing))]
    CellCount { found: usize, nearest: Shape, missing: Option<u32> },
    #[error("row {row} has {}, but row {other} has {expected}", counted(*found, "cell"))]
    UnevenRows { row: usize, found: usize, other: usize, expected: usize },
    #[error("a row is missing: there are {} rows of {}, but tile {tile} needs a larger board", shape.rows(), shape.cols())]
    MissingRow { shape: Shape, tile: u32 },
    #[error(
        "there is no blank: either a row is missing, or {blank} is the blank of a {0} board, \
         which needs --size {0}", blank = .0.cells()
    )]
    NoBlank(Shape),
    #[error("the board is {found}, but the size given is {given}")]
    WrongShape { found: Shape, given: Shape },
    #[error(
        "these rows read both as a {0} board and then a {1}, and as a {2} board and then the rest; \
         put an empty line between boards, and none inside them"
    )]
    TwoReadings(Shape, Shape, Shape),

    #[error("the lone number {0} is neither a board nor the size of the next one")]
    StrayNumber(u32),
    #[error("{count} is neither the size of the first board nor the count of boards: found {}", counted(*found, "board"))]
    WrongCount { count: u32, found: u64 },
    #[error("no board follows the size {0}")]
    StraySize(Shape),
    #[error("this goal belongs to no board; put it before the boards that it is for")]
    StrayGoal(Goal),
    #[error("no board follows this label of a goal")]
    MissingGoal,
    #[error("the goal on line {0} could not be read")]
    LostGoal(u64),
    #[error("in the goal: {0}")]
    InGoal(NotationError),
    #[error("the input's goal is {found}, but --goal is {given}")]
    GoalConflict { found: String, given: String },

    #[error("the input's size is {found}, but --size is {given}")]
    SizeConflict { found: Shape, given: Shape },
    #[error("`{0}` must be a number from 2 to 16, not {1}")]
    NotASide(&'static str, Quote),
    #[error("`{name}` is {given}, but the board is {found}")]
    WrongSide { name: &'static str, given: usize, found: Shape },
    #[error("there is no `board` field")]
    NoBoardField,
    #[error("the `board` field is empty")]
    EmptyBoardField,
    #[error("there are two `{0}` fields")]
    RepeatedField(&'static str),
    #[error("an earlier run could not read this board: {0}")]
    EarlierError(String),
    #[error(
        "the row has more fields than the header's {columns}; put quotes round a field that holds {delimiter:?}"
    )]
    ExtraFields { columns: usize, delimiter: char },
    #[error("a quote opened in this row is never closed")]
    UnclosedQuote,
    #[error("the JSON object is longer than 1 MiB")]
    LongObject,
    #[error("not valid JSON: {0}")]
    Json(String),
}

/// The start of a user's text, safe to print.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Quote(String);

impl Quote {
    pub(super) fn new(text: &str) -> Quote {
        let text = text.trim();
        let end = text.char_indices().nth(40).map_or(text.len(), |(end, _)| end);
        let start = printable(&text[..end]).replace(['\n', '\t'], " ");
        Quote(if end < text.len() { start + "..." } else { start })
    }

    fn hint(&self) -> &'static str {
        let is_letter_o = |c| matches!(c, 'O' | 'o');
        if self.0.contains(is_letter_o) && self.0.chars().all(|c| is_letter_o(c) || c.is_ascii_digit()) {
            "; write the digit 0, not the letter O"
        } else {
            ""
        }
    }
}

impl std::fmt::Display for Quote {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "\"{}\"", self.0)
    }
}

fn counted<N: std::fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let plural = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

fn is_missing(tile: u32) -> String {
    if tile == 0 { "; the blank is missing".to_owned() } else { format!("; {tile} is missing") }
}
