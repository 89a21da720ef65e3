//! Is a heuristic admissible and consistent, and how strong is it?

use std::fmt;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::Value;

use super::{Counterexample, Coverage, Survey, survey};
use crate::judge::cases::{Case, CasePlan};
use crate::judge::solver::{Probe, Solver};
use crate::judge::text::{counted, pass_or_fail, write_hints};
use crate::notation::{grouped, printable};
use crate::oracle::Oracle;
use crate::puzzle::{Board, Convention, Move};

/// Sums of square roots and the like may be off by this much.
const ROUNDING: f64 = 1e-9;

/// Serialises as the command's JSON, and displays as its text, which starts with `PASS` or `FAIL`.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct HeuristicAudit {
    pub heuristic: String,
    pub ok: bool,
    /// The boards that it gave a value for and whose distance is proven.
    pub boards: u64,
    /// False if it crashed, hung or gave something other than a number.
    pub complete: bool,
    pub sampled: bool,
    pub overestimates: u64,
    /// The boards whose value exceeds a neighbour's by more than 1.
    pub inconsistent: u64,
    /// The mean of value over distance, without the goal.
    pub mean_ratio: Option<f64>,
    pub counterexample: Option<Counterexample>,
    pub hints: Vec<String>,
}

impl HeuristicAudit {
    /// Asks `heuristic` for a value on each board. `progress` takes the answers so far and in all.
    pub(crate) fn run(
        oracle: &Oracle,
        name: &str,
        heuristic: &mut dyn Solver,
        goal: &Board,
        coverage: Coverage,
        require_consistent: bool,
        progress: &dyn Fn(u64, u64),
    ) -> anyhow::Result<HeuristicAudit> {
        coverage.require_feasible(goal)?;
        let mut cases = CasePlan { count: coverage.sample, seed: coverage.seed, ..CasePlan::default() }
            .cases(oracle, goal)?;
        cases.retain(|case| case.distance().is_some());
        // A sample's neighbours are asked about too, for consistency alone.
        let mut places: FxHashMap<Board, usize> =
            cases.iter().map(|case| case.board.clone()).zip(0..).collect();
        let mut fringe = Vec::new();
        for (_, next) in
            cases.iter().filter(|_| coverage.sample.is_some()).flat_map(|case| neighbours(&case.board))
        {
            places.entry(next).or_insert_with_key(|next| {
                fringe.push(next.clone());
                cases.len() + fringe.len() - 1
            });
        }
        let boards: Vec<&Board> = cases.iter().map(|case| &case.board).chain(&fringe).collect();
        let Survey { values, breakdown } = survey(heuristic, &boards, (read_number, "a number"), progress)?;

        let answered = || cases.iter().zip(values.iter().copied());
        let too_high = || answered().filter(|&(case, value)| value > distance(case) + ROUNDING);
        let steep = || {
            answered().filter_map(|(case, value)| {
                let known =
                    neighbours(&case.board).filter_map(|(_, next)| Some((*values.get(places[&next])?, next)));
                let (low, next) = known.min_by(|a, b| a.0.total_cmp(&b.0))?;
                (value > low + 1.0 + ROUNDING).then_some((case, value, low, next))
            })
        };
        let example = |board: &Board, got: Value, right: Value, detail: String| Counterexample {
            board: board.clone(),
            got,
            right,
            detail,
            stderr: String::new(),
            beside: ("goal", goal.clone()),
        };
        let complete = breakdown.is_none();
        let overestimate = too_high().next().map(|(case, value)| {
            let away = counted(distance(case) as u64, "move");
            let detail = format!("it says {value}, but the board is {away} from the goal");
            example(&case.board, number(value), number(distance(case)), detail)
        });
        let inconsistency = steep().next().filter(|_| require_consistent).map(|(case, value, low, next)| {
            let detail = format!("it says {value} here but {low} one move away, a drop of more than 1");
            Counterexample {
                beside: ("neighbour", next),
                ..example(&case.board, number(value), number(low + 1.0), detail)
            }
        });
        let breakdown = breakdown.map(|(detail, stderr)| {
            let right = cases.get(values.len()).and_then(Case::distance);
            Counterexample { stderr, ..example(boards[values.len()], Value::Null, right.into(), detail) }
        });
        let ratios = || {
            answered().filter(|(case, _)| distance(case) > 0.0).map(|(case, value)| value / distance(case))
        };
        let mut audit = HeuristicAudit {
            heuristic: name.to_owned(),
            ok: false,
            boards: answered().count() as u64,
            complete,
            sampled: goal.shape().solvable_boards() != Some(cases.len() as u64),
            overestimates: too_high().count() as u64,
            inconsistent: steep().count() as u64,
            mean_ratio: Some(ratios().sum::<f64>() / ratios().count() as f64).filter(|mean| mean.is_finite()),
            counterexample: breakdown.or(overestimate).or(inconsistency),
            hints: heuristic.hints(),
        };
        audit.ok = audit.counterexample.is_none() && audit.boards > 0;
        audit
            .hints
            .extend(too_high().next().and_then(|(case, value)| likely_cause(case, value)).map(str::to_owned));
        if audit.ok && audit.inconsistent > 0 {
            audit.hints.push(
                "It is not consistent, so A* finds shortest paths with it only if it reopens closed states. \
                 --require-consistent makes that a failure, and shows where."
                    .to_owned(),
            );
        }
        Ok(audit)
    }

    /// The goal and a board beside it, which a heuristic has understood if it tells them apart.
    pub(crate) fn probe(goal: &Board) -> Probe<'static> {
        let boards =
            [goal.clone()].into_iter().chain(neighbours(goal).map(|(_, next)| next).take(1)).collect();
        let is_right =
            |index: usize, text: &str| read_number(text).is_some_and(|value| (value == 0.0) == (index == 0));
        Probe { boards, is_right: Box::new(is_right) }
    }
}

fn likely_cause(nearest: &Case, value: f64) -> Option<&'static str> {
    match nearest.distance()? {
        0 => Some("It is not 0 at the goal. If it is meant for another goal, pass --goal."),
        1 if value == 2.0 => Some(
            "One move shifts one tile, yet it says 2. It probably counts the blank as a tile: leave the blank out.",
        ),
        1 => None,
        _ => Some(
            "If it adds 2 for each pair of tiles in linear conflict: three tiles in reverse order make three \
             pairs, but only two of them need leave the line. Add 2 for each tile that must leave.",
        )
        .filter(|_| has_reversed_triple(&nearest.board, &nearest.goal)),
    }
}

/// Whether three tiles are in their goal row or column, in reverse order.
fn has_reversed_triple(board: &Board, goal: &Board) -> bool {
    let (shape, homes) = (board.shape(), goal.tile_cells());
    let tiles = board.cells().iter().enumerate().filter(|&(_, &tile)| tile != 0);
    let places: Vec<_> = tiles
        .map(|(cell, &tile)| (shape.row_and_col(cell), shape.row_and_col(homes[usize::from(tile)].into())))
        .collect();
    let turned: Vec<_> =
        places.iter().map(|&((row, col), (home_row, home_col))| ((col, row), (home_col, home_row))).collect();
    [places, turned].iter().any(|places| {
        let in_line = || places.iter().filter(|(now, home)| now.0 == home.0);
        in_line().any(|middle| {
            in_line().any(|left| left.0.0 == middle.0.0 && left.0.1 < middle.0.1 && left.1.1 > middle.1.1)
                && in_line()
                    .any(|right| right.0.0 == middle.0.0 && right.0.1 > middle.0.1 && right.1.1 < middle.1.1)
        })
    })
}

fn neighbours(board: &Board) -> impl Iterator<Item = (Move, Board)> {
    board.neighbours(Convention::Tile)
}

fn distance(case: &Case) -> f64 {
    case.distance().map_or(f64::INFINITY, f64::from)
}

fn read_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| !value.is_nan())
}

/// `4`, not `4.0`.
fn number(value: f64) -> Value {
    if value == (value as i64) as f64 { (value as i64).into() } else { value.into() }
}

impl fmt::Display for HeuristicAudit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let extent = super::extent(self.complete, self.sampled, &counted(self.boards, "board"));
        writeln!(f, "{} {}: {extent}", pass_or_fail(self.ok), printable(&self.heuristic))?;
        writeln!(f, "  overestimates  {}", grouped(self.overestimates))?;
        writeln!(f, "  inconsistent   {}", grouped(self.inconsistent))?;
        if let Some(ratio) = self.mean_ratio {
            writeln!(f, "  mean ratio     {ratio:.3} of the true distance")?;
        }
        self.counterexample.iter().try_for_each(|example| example.fmt(f))?;
        write_hints(f, &self.hints)
    }
}
