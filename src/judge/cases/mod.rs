//! Which boards a solver is asked about.
//!
//! A seed gives the same cases in every release, and golden tests hold that: change nothing here
//! that alters what is drawn.

mod walks;

use std::ops::RangeInclusive;

use anyhow::{Context, bail, ensure};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::notation::grouped;
use crate::oracle::{Answer, Oracle, Selection};
use crate::puzzle::{Board, SeededRandom};
use crate::table::{Table, has_complete_table};

/// Cases are held in memory. This many admits every board of 10 cells.
const MOST_CASES: usize = 2_000_000;

/// A smaller run has no room for the fixed boards.
const FEWEST_WITH_TRAPS: usize = 30;

/// A board with its ground truth.
#[derive(Debug, Clone)]
pub(crate) struct Case {
    pub board: Board,
    pub goal: Board,
    pub truth: Answer<u32>,
}

/// A case's place among the others: nearest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    Distance(u32),
    Unproven,
    Unsolvable,
}

impl Case {
    pub(crate) fn prove(oracle: &Oracle, board: Board, goal: Board) -> anyhow::Result<Case> {
        Ok(Case { truth: oracle.distance(&board, &goal)?, board, goal })
    }

    /// Proves each board against its goal, on every core.
    pub(crate) fn prove_all(oracle: &Oracle, boards: &[(Board, Board)]) -> anyhow::Result<Vec<Case>> {
        let prove = |(board, goal): &(Board, Board)| Case::prove(oracle, board.clone(), goal.clone());
        if boards.iter().all(|(board, _)| has_complete_table(board.shape())) {
            return boards.iter().map(prove).collect();
        }
        boards.par_iter().map(prove).collect()
    }

    pub(crate) fn depth(&self) -> Depth {
        match self.truth {
            Answer::Solved(distance) => Depth::Distance(distance),
            Answer::Unsolvable => Depth::Unsolvable,
            Answer::Unproven { .. } => Depth::Unproven,
        }
    }

    pub(crate) fn distance(&self) -> Option<u32> {
        self.truth.solved()
    }

    /// The fewest moves that the board can take, unless it is unsolvable.
    pub(crate) fn lower_bound(&self) -> Option<u32> {
        match self.truth {
            Answer::Solved(bound) | Answer::Unproven { lower_bound: bound } => Some(bound),
            Answer::Unsolvable => None,
        }
    }
}

/// How many cases to make, and of what kind.
#[derive(Debug, Clone, Copy)]
pub(crate) struct CasePlan {
    /// How many solvable boards, or `None` for all. A small puzzle may have fewer.
    pub count: Option<usize>,
    pub max_distance: Option<u32>,
    /// How many unsolvable boards follow them.
    pub unsolvable: usize,
    pub seed: u64,
}

impl Default for CasePlan {
    fn default() -> CasePlan {
        CasePlan { count: Some(300), max_distance: None, unsolvable: 0, seed: 0 }
    }
}

impl CasePlan {
    /// Distinct cases, nearest first.
    pub(crate) fn cases(&self, oracle: &Oracle, goal: &Board) -> anyhow::Result<Vec<Case>> {
        require_few_enough(self.count.unwrap_or(0).max(self.unsolvable) as u64)?;
        let mut cases = match (oracle.table(goal)?, self.count) {
            (Some(table), _) => self.draw(oracle, &table, goal)?,
            (None, Some(count)) => {
                let walks = walks::seeded(goal, count, self.max_distance, self.seed)
                    .into_iter()
                    .map(|board| (board, goal.clone()));
                Case::prove_all(oracle, &walks.collect::<Vec<_>>())?
            }
            (None, None) => {
                bail!("listing every board needs a complete table, and {} has none", goal.shape())
            }
        };
        cases.sort_by_cached_key(Case::depth);
        cases.extend(self.unsolvable_cases(oracle, goal)?);
        Ok(cases)
    }

    pub(crate) fn unsolvable_cases(&self, oracle: &Oracle, goal: &Board) -> anyhow::Result<Vec<Case>> {
        let count =
            goal.shape().solvable_boards().map_or(self.unsolvable, |all| at_most(self.unsolvable, all));
        let unsolvable = oracle.generate(goal, &Selection::Unsolvable, count, self.seed)?;
        Ok(unsolvable
            .into_iter()
            .map(|board| Case { board, goal: goal.clone(), truth: Answer::Unsolvable })
            .collect())
    }

    /// A third spread over the distances, and the rest uniform.
    fn draw(&self, oracle: &Oracle, table: &Table, goal: &Board) -> anyhow::Result<Vec<Case>> {
        let radius = table.counts().len() as u32 - 1;
        let farthest = self.max_distance.map_or(radius, |distance| distance.min(radius));
        let layers = &table.counts()[..=farthest as usize];
        let population: u64 = layers.iter().sum();
        let count = at_most(self.count.unwrap_or(usize::MAX), population);
        require_few_enough(count as u64)?;
        let generate = |distances: RangeInclusive<u32>, count: usize, seed: u64| {
            let is_all = distances == (0..=radius);
            let selection = if is_all { Selection::Solvable } else { Selection::Distances(distances) };
            oracle.generate(goal, &selection, count, seed)
        };
        let mut boards = Vec::new();
        if count as u64 == table.states() {
            oracle.each_board(goal, &Selection::Solvable, |board| {
                boards.push(board);
                anyhow::Ok(())
            })?;
        } else {
            let mut seeds = SeededRandom::new(self.seed);
            let mut next_seed = || seeds.below(u32::MAX as usize) as u64;
            for (distance, share) in (0..).zip(spread(count.div_ceil(3), layers)) {
                let seed = next_seed();
                if share > 0 {
                    boards.extend(generate(distance..=distance, share, seed)?);
                }
            }
            let mut taken: FxHashSet<Board> = boards.iter().cloned().collect();
            if count >= FEWEST_WITH_TRAPS {
                boards.extend(walks::traps(goal, farthest).filter(|board| taken.insert(board.clone())));
            }
            let uniform = generate(0..=farthest, count, next_seed())?;
            boards
                .extend(uniform.into_iter().filter(|board| !taken.contains(board)).take(count - taken.len()));
        }
        let case = |board: Board| {
            let distance =
                table.distance(&board)?.context("the table calls one of its own boards unsolvable")?;
            Ok(Case { board, goal: goal.clone(), truth: Answer::Solved(distance) })
        };
        boards.into_iter().map(case).collect()
    }
}

/// Shares `total` among layers of these sizes, as evenly as they allow. It must not exceed their sum.
fn spread(mut total: usize, sizes: &[u64]) -> Vec<usize> {
    let mut shares = vec![0; sizes.len()];
    while total > 0 {
        let open: Vec<usize> =
            (0..sizes.len()).filter(|&layer| (shares[layer] as u64) < sizes[layer]).collect();
        let round = total.min(open.len());
        // A last, partial round takes the first of each stretch of layers, so the solved board is never left out.
        (0..round).for_each(|index| shares[open[index * open.len() / round]] += 1);
        total -= round;
    }
    shares
}

fn at_most(count: usize, limit: u64) -> usize {
    count.min(usize::try_from(limit).unwrap_or(usize::MAX))
}

fn require_few_enough(count: u64) -> anyhow::Result<()> {
    let most = MOST_CASES as u64;
    ensure!(
        count <= most,
        "{} boards are too many for one run; ask for at most {}",
        grouped(count),
        grouped(most)
    );
    Ok(())
}
