//! Iterative-deepening A*: depth-first passes in tie order, under a rising bound on depth + estimate.

use super::meter::{Ending, LimitReached, Meter};
use super::tree::successors;
use super::{Algorithm, DEAD_END, Outcome, Problem};

/// A search that remembers only its path would circle for ever in a space without a goal. So unless
/// the problem is known to be solvable, a breadth-first search now and then tries to exhaust it, with
/// one expansion for every so many of ours.
const SURVEY_SHARE: u64 = 128;
const FIRST_SURVEY: u64 = 1 << 12;

pub(super) fn search<P: Problem>(problem: &P, meter: &mut Meter) -> Ending<P::Action> {
    deepen(problem, |state| problem.heuristic(state), meter)
}

struct Open<P: Problem> {
    state: P::State,
    depth: u32,
    action: Option<P::Action>,
}

pub(super) fn deepen<P: Problem>(
    problem: &P,
    estimate: impl Fn(&P::State) -> u32,
    meter: &mut Meter,
) -> Ending<P::Action> {
    let (mut stack, mut states, mut actions) = (Vec::new(), Vec::new(), Vec::new());
    let mut next_survey = if problem.solvable().is_some() { u64::MAX } else { FIRST_SURVEY };
    let mut lowest = estimate(&problem.start());
    while lowest != DEAD_END {
        meter.prove(lowest);
        if lowest > meter.max_depth() {
            return Ok(Outcome::NoneWithinDepth);
        }
        let bound = std::mem::replace(&mut lowest, DEAD_END);
        meter.push(&mut stack, Open::<P> { state: problem.start(), depth: 0, action: None });
        while let Some(Open { state, depth, action }) = stack.pop() {
            states.truncate(depth as usize);
            actions.truncate(depth as usize);
            meter.push(&mut actions, action);
            if problem.is_goal(&state) {
                return Ok(Outcome::Solved(actions.into_iter().flatten().collect()));
            }
            if depth == bound {
                lowest = bound + 1;
                continue;
            }
            if meter.statistics.expanded >= next_survey
                && let Some(answer) = survey(problem, &mut next_survey, meter)?
            {
                return Ok(answer);
            }
            meter.expand()?;
            let first_child = stack.len();
            successors(problem, &state, action, &states, |action, state| {
                meter.statistics.generated += 1;
                let f = estimate(&state).saturating_add(depth + 1);
                lowest = lowest.min(if f > bound { f } else { DEAD_END });
                meter.push_if(f <= bound, &mut stack, Open { state, depth: depth + 1, action: Some(action) });
            });
            stack[first_child..].reverse();
            meter.push(&mut states, state);
            meter.hold(states.len() + stack.len());
        }
    }
    Ok(Outcome::Unsolvable)
}

/// The answer, if a breadth-first search of a small share of our work proves that there is no solution.
#[cold]
fn survey<P: Problem>(
    problem: &P,
    next_survey: &mut u64,
    meter: &mut Meter,
) -> Result<Option<Outcome<P::Action>>, LimitReached> {
    let max_nodes = *next_survey / SURVEY_SHARE;
    match meter.aside(max_nodes, |limits| Algorithm::Bfs.search(problem, limits)) {
        Outcome::Solved(_) => *next_survey = u64::MAX,
        Outcome::Limit => *next_survey *= 2,
        none => return Ok(Some(none)),
    }
    meter.check_clock().map(|()| None)
}
