//! Breadth-first search.
//!
//! Each layer is in the order of its paths, so a state is first reached by its canonical one.

use super::meter::{Ending, LimitReached, Meter};
use super::tree::{Node, Tree};
use super::visited::Visited;
use super::{Outcome, Problem};

/// The children of this many nodes are made first and looked up afterwards. Two short loops run
/// faster than one long one, as the look-ups overlap.
const BATCH: usize = 32;

pub(super) fn search<P: Problem>(problem: &P, meter: &mut Meter) -> Ending<P::Action> {
    let (mut tree, mut visited) = (Tree::new(), Visited::once(problem, meter));
    let (mut layer, mut next, mut children) = (visited.begin(problem, meter), Vec::new(), Vec::new());
    for depth in 0..meter.max_depth() {
        meter.prove(depth + 1);
        for batch in layer.chunks(BATCH) {
            expand_all(problem, &mut tree, batch, &mut children, meter)?;
            let goal = visited.admit_all(problem, &mut children, &mut next, meter);
            meter.hold(visited.len());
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

/// Fills `children` with each child and its index.
#[inline(never)]
fn expand_all<P: Problem>(
    problem: &P,
    tree: &mut Tree<P>,
    batch: &[Node<P>],
    children: &mut Vec<(usize, Node<P>)>,
    meter: &mut Meter,
) -> Result<(), LimitReached> {
    // A local list stays in registers.
    let mut list = std::mem::take(children);
    for node in batch {
        tree.expand(
            problem,
            node,
            meter,
            #[inline(always)]
            |child, meter| meter.push(&mut list, (problem.index(&child.state), child)),
        )?;
    }
    *children = list;
    Ok(())
}
