//! One board or goal from a string.

use std::str::FromStr;

use super::entry::{Fault, Record};
use super::error::{Cause, NotationError, Quote};
use super::lines::Lines;
use super::plain::plain;
use super::reader::Records;
use super::text::{Sizing, TextReader, tidy};
use crate::puzzle::{Board, Goal, Shape};

/// Exactly one board, in any form.
pub(crate) fn parse_board(text: &str, size: Option<Shape>) -> Result<Board, NotationError> {
    let sizing = Sizing { given: size, likely: None };
    whole_plain(text, sizing)
        .map_or_else(|| only_board(Records::new(Lines::of_text(text), sizing, false)), Ok)
}

/// `last`, `first`, `snail` or a board.
pub(crate) fn parse_goal(text: &str, size: Option<Shape>) -> Result<Goal, NotationError> {
    preset(text).map_or_else(|| custom_goal(text, parse_board(text, size)), Ok)
}

/// As [`parse_board`], for a field of a table, which cannot hold another table.
pub(super) fn board_field(text: &str, sizing: Sizing) -> Result<Board, NotationError> {
    whole_plain(text, sizing).map_or_else(|| only_board(TextReader::of_field(text, sizing)), Ok)
}

/// As [`parse_goal`], for a field of a table.
pub(super) fn goal_field(text: &str, sizing: Sizing) -> Result<Goal, NotationError> {
    preset(text).map_or_else(|| custom_goal(text, board_field(text, sizing)), Ok)
}

pub(super) fn preset(text: &str) -> Option<Goal> {
    let text = tidy(text);
    let name = text.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\'');
    let names = ["last", "first", "snail"].into_iter();
    names.zip(Goal::PRESETS).find_map(|(known, goal)| name.eq_ignore_ascii_case(known).then_some(goal))
}

fn custom_goal(text: &str, board: Result<Board, NotationError>) -> Result<Goal, NotationError> {
    match board {
        Err(error) if *error.cause() == Cause::NoBoard => Err(Cause::NotAGoal(Quote::new(text)).into()),
        _ => board.map(Goal::Custom),
    }
}

fn whole_plain(text: &str, sizing: Sizing) -> Option<Board> {
    let found = plain(text.as_bytes(), sizing.flat())?;
    (found.length == text.len() && sizing.allows(found.board.shape())).then_some(found.board)
}

fn only_board(records: impl Iterator<Item = Result<Record, Fault>>) -> Result<Board, NotationError> {
    let mut only = None;
    for record in records {
        let board = match record {
            Ok(Record { board, goal: None, .. }) => board,
            // A goal beside the board would be lost, unless it is the one that goes without saying.
            Ok(Record { board, goal: Some(goal), .. }) => {
                if goal.board(board.shape()) != Goal::Last.board(board.shape()) {
                    return Err(Cause::SeveralBoards.into());
                }
                board
            }
            Err(Fault::Bad(_, error)) => match error.cause() {
                Cause::StrayGoal(Goal::Custom(board)) => board.clone(),
                _ => return Err(error),
            },
            Err(Fault::Io(_)) => unreachable!("a string has no stream to fail"),
        };
        if only.replace(board).is_some() {
            return Err(Cause::SeveralBoards.into());
        }
    }
    only.ok_or_else(|| Cause::NoBoard.into())
}

/// Reads one board, in any form that the command reads. A flat list must be square.
///
/// ```
/// use tilebase::Board;
///
/// let board: Board = "1 2 0/8 5 3/4 7 6".parse()?;
/// assert_eq!(board, "[[1, 2, None], [8, 5, 3], [4, 7, 6]]".parse()?);
/// assert_eq!(board, "12_853476".parse()?);
/// # Ok::<(), tilebase::NotationError>(())
/// ```
impl FromStr for Board {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Board, NotationError> {
        parse_board(text, None)
    }
}

/// Reads `last`, `first`, `snail` or a board.
///
/// ```
/// use tilebase::Goal;
///
/// assert_eq!("snail".parse::<Goal>()?, Goal::Snail);
/// assert_eq!("1 0/2 3".parse::<Goal>()?, Goal::Custom("1 0 2 3".parse()?));
/// # Ok::<(), tilebase::NotationError>(())
/// ```
impl FromStr for Goal {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Goal, NotationError> {
        parse_goal(text, None)
    }
}
