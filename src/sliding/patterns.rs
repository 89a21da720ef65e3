//! The heuristic `pdb`: the 15-puzzle's additive pattern tables.

use std::cell::OnceCell;

use super::cells::Nibbles;
use super::guide::{Guide, Slide};
use super::layout::Layout;
use super::{Heuristic, Query};
use crate::puzzle::{Convention, Move, Shape};
use crate::search::{DEAD_END, Report};
use crate::table::{PatternCursor, PatternTables, Store, TableError};

/// Why a search with pattern tables has no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PatternError {
    /// The board is not 4x4.
    #[error("the heuristic pdb is for 4x4 boards only, not {0}; try linear-conflict")]
    WrongShape(Shape),
    /// The tables could not be built, read or trusted, or the goal does not fit the board.
    #[error("cannot search with pattern tables")]
    Table(#[from] TableError),
}

struct Patterns {
    tables: PatternTables,
    convention: Convention,
    /// Once a table has failed, every state is a dead end, so the search soon ends. Its result is void.
    failure: OnceCell<TableError>,
}

impl Guide<Nibbles> for &Patterns {
    type Value = PatternCursor;

    #[inline]
    fn after(&self, cursor: PatternCursor, slide: Slide<Nibbles>) -> PatternCursor {
        let moved = self.tables.step(&cursor, self.convention.blank_direction(slide.step.name));
        moved.map_err(|error| self.failure.set(error)).ok().flatten().unwrap_or(cursor)
    }

    #[inline]
    fn estimate(&self, cursor: PatternCursor) -> u32 {
        if self.failure.get().is_some() { DEAD_END } else { cursor.estimate() }
    }
}

impl Query<'_> {
    pub(crate) fn search_with_patterns(self, store: &Store) -> Result<Report<Move>, PatternError> {
        if self.board.shape() != Shape::FIFTEEN_PUZZLE {
            return Err(PatternError::WrongShape(self.board.shape()));
        }
        self.board.require_shape_of(self.goal).map_err(TableError::from)?;
        // Tables take seconds to build, so only a search that will use them asks for them.
        if !self.algorithm.is_informed() || self.solvable() == Some(false) {
            return Ok(self.search(Heuristic::default()).map_err(TableError::from)?);
        }
        let tables = store.pattern_tables(self.goal)?;
        let cursors = [tables.cursor(self.board)?, tables.cursor(self.goal)?];
        let guide = Patterns { tables, convention: self.convention, failure: OnceCell::new() };
        let layout = Layout::of(self.goal, self.convention, Heuristic::default());
        let report = self.run(&layout, &guide, |_| cursors);
        guide.failure.into_inner().map_or(Ok(report), |error| Err(error.into()))
    }
}
