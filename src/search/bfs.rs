//! Breadth-first search.
//!
//! Each layer is in the order of its paths, so a state is first reached by its canonical one.

use super::meter::{Ending, Meter};
use super::tree::Tree;
use super::visited::Visited;
use super::{Outcome, Problem};

pub(super) fn search<P: Problem>(problem: &P, meter: &mut Meter) -> Ending<P::Action> {
    let mut visited = Visited::once(problem, meter);
    let ending = sweep(problem, &mut visited, meter);
    meter.hold(visited.len());
    ending
}

fn sweep<P: Problem>(problem: &P, visited: &mut Visited<P>, meter: &mut Meter) -> Ending<P::Action> {
    let mut tree = Tree::new();
    let (mut layer, mut next) = (visited.begin(problem, meter), Vec::new());
    for depth in 0..meter.max_depth() {
        meter.prove(depth + 1);
        for node in &layer {
            let mut goal = None;
            tree.expand(
                problem,
                node,
                meter,
                #[inline(always)]
                |child, meter| {
                    if problem.is_goal(&child.state) {
                        goal.get_or_insert(child.link);
                    }
                    let is_new = visited.admit(problem, &child, meter);
                    meter.push_if(is_new, &mut next, child);
                },
            )?;
            if let Some(goal) = goal {
                return Ok(Outcome::Solved(tree.path(goal)));
            }
        }
        if next.is_empty() {
            return Ok(Outcome::Unsolvable);
        }
        layer.clear();
        std::mem::swap(&mut layer, &mut next);
    }
    Ok(Outcome::NoneWithinDepth)
}
