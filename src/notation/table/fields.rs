//! The fields of a table's row that mean something, and the board that they make.

use std::borrow::Cow;

use serde_json::Value;

use crate::notation::entry::Record;
use crate::notation::error::{Cause, NotationError, Quote};
use crate::notation::parse::{board_field, goal_field};
use crate::notation::text::Sizing;
use crate::puzzle::Shape;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Column {
    Board,
    Goal,
    Rows,
    Cols,
    Answer,
}

impl Column {
    const ALL: [Column; 5] = [Column::Board, Column::Goal, Column::Rows, Column::Cols, Column::Answer];

    fn name(self) -> &'static str {
        ["board", "goal", "rows", "cols", "answer"][self as usize]
    }

    /// The column called `name`, in any case and whatever marks surround it.
    pub(super) fn named(name: &str) -> Option<Column> {
        let name = name.trim_matches(|c: char| !c.is_alphanumeric());
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        // Were these passed over, boards would silently get the wrong goal or shape.
        let other_names = [
            ("goal_state", Column::Goal),
            ("goal state", Column::Goal),
            ("goal_board", Column::Goal),
            ("goal board", Column::Goal),
            ("columns", Column::Cols),
        ];
        let mut names = Column::ALL.into_iter().map(|column| (column.name(), column)).chain(other_names);
        names.find_map(|(known, column)| is(known).then_some(column))
    }
}

/// One row's values, by [`Column`].
#[derive(Default)]
pub(super) struct Fields([Option<Value>; 5]);

impl Fields {
    pub(super) fn set(&mut self, column: Column, value: Value) -> Result<(), Cause> {
        self.0[column as usize].replace(value).map_or(Ok(()), |_| Err(Cause::RepeatedField(column.name())))
    }

    pub(super) fn has(&self, column: Column) -> bool {
        self.0[column as usize].is_some()
    }

    /// The field as text, unless it is absent or empty.
    pub(super) fn text(&self, column: Column) -> Option<Cow<'_, str>> {
        match self.0[column as usize].as_ref()? {
            Value::Null => None,
            Value::String(text) => Some(text.trim()).filter(|text| !text.is_empty()).map(Cow::Borrowed),
            other => serde_json::to_string(other).ok().map(Cow::Owned),
        }
    }

    fn side(&self, column: Column) -> Result<Option<usize>, Cause> {
        let Some(text) = self.text(column) else { return Ok(None) };
        match text.trim_start_matches('\'').replace(',', ".").parse::<f64>() {
            Ok(side) if side.fract() == 0.0 && (2.0..=16.0).contains(&side) => Ok(Some(side as usize)),
            _ => Err(Cause::NotASide(column.name(), Quote::new(&text))),
        }
    }
}

pub(super) struct FieldReader {
    pub sizing: Sizing,
    pub keep_answers: bool,
}

impl FieldReader {
    pub(super) fn record(&self, line: u64, mut fields: Fields) -> Result<Record, NotationError> {
        let (rows, cols) = (fields.side(Column::Rows)?, fields.side(Column::Cols)?);
        let mut sizing = self.sizing;
        if let (Some(rows), Some(cols)) = (rows, cols) {
            let found = Shape::new(rows, cols)?;
            if let Some(given) = sizing.given.replace(found).filter(|&given| given != found) {
                return Err(Cause::SizeConflict { found, given }.into());
            }
        }
        let board_text = fields.text(Column::Board).ok_or(Cause::EmptyBoardField)?;
        let goal_text = fields.text(Column::Goal);
        let read_goal = |sizing| goal_text.as_ref().map(|text| goal_field(text, sizing)).transpose();
        // Either may be a flat list that takes its shape from the other.
        let board = board_field(&board_text, sizing).or_else(|error| match read_goal(sizing) {
            Ok(Some(goal)) => board_field(&board_text, sizing.beside(Some(&goal))),
            _ => Err(error),
        })?;
        let found = board.shape();
        let goal = read_goal(Sizing { likely: Some(found), ..sizing }).map_err(Cause::InGoal)?;
        for (name, given, side) in [("rows", rows, found.rows()), ("cols", cols, found.cols())] {
            if let Some(given) = given.filter(|&given| given != side) {
                return Err(Cause::WrongSide { name, given, found }.into());
            }
        }
        let answer = fields.0[Column::Answer as usize].take().filter(|_| self.keep_answers).map(Box::new);
        Ok(Record { line, board, goal, answer })
    }
}
