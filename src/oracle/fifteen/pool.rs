//! The nodes of one iteration that no thread is working on.
//!
//! A thread takes every other node, works for a moment, and merges what is left back in. So all
//! threads stay near the front of the tie order, where the solution that is wanted lies, and none
//! is left alone with a large subtree.

use std::cmp::Reverse;

use super::batch::Node;
use crate::table::TableError;

/// What a thread's turn came to.
pub(super) enum Turn {
    /// The first solution that it met, if any.
    Worked(Option<Node>),
    OutOfTime,
    Failed(TableError),
}

pub(super) enum Ending {
    Solved(Node),
    Exhausted,
    OutOfTime,
}

pub(super) struct Pool {
    /// In reverse tie order. None comes after the solution in `ending`.
    nodes: Vec<Node>,
    ending: Result<Ending, TableError>,
    workers: usize,
}

impl Pool {
    /// With one worker.
    pub(super) fn new(root: Node) -> Pool {
        Pool { nodes: vec![root], ending: Ok(Ending::Exhausted), workers: 1 }
    }

    /// Counts one more worker, if there are under `most` and there is work to share.
    pub(super) fn hire(&mut self, most: usize) -> bool {
        let hired = self.workers < most && self.nodes.len() > 1;
        self.workers += usize::from(hired);
        hired
    }

    /// Fills the empty `stack`. If there is nothing to take, the worker must leave.
    pub(super) fn take(&mut self, stack: &mut Vec<Node>) -> bool {
        if self.workers == 1 {
            std::mem::swap(&mut self.nodes, stack);
        } else {
            // The top node is always among those taken.
            let mut is_taken = self.nodes.len().is_multiple_of(2);
            stack.extend(self.nodes.extract_if(.., |_| {
                is_taken = !is_taken;
                is_taken
            }));
        }
        self.workers -= usize::from(stack.is_empty());
        !stack.is_empty()
    }

    /// Takes back what is left of a worker's `stack` after its `turn`.
    pub(super) fn give_back(&mut self, stack: &mut Vec<Node>, turn: Turn) {
        if self.nodes.is_empty() {
            std::mem::swap(&mut self.nodes, stack);
        } else {
            self.nodes.append(stack);
            self.nodes.sort_by_key(|node| Reverse(node.path));
        }
        self.ending = match (std::mem::replace(&mut self.ending, Ok(Ending::Exhausted)), turn) {
            (Err(error), _) | (_, Turn::Failed(error)) => Err(error),
            (Ok(Ending::OutOfTime), _) | (_, Turn::OutOfTime) => Ok(Ending::OutOfTime),
            (Ok(Ending::Solved(known)), Turn::Worked(Some(found))) if known.path < found.path => {
                Ok(Ending::Solved(known))
            }
            (_, Turn::Worked(Some(found))) => Ok(Ending::Solved(found)),
            (ending, Turn::Worked(None)) => ending,
        };
        match &self.ending {
            Ok(Ending::Exhausted) => {}
            Ok(Ending::Solved(solution)) => self.nodes.retain(|node| node.path < solution.path),
            Ok(Ending::OutOfTime) | Err(_) => self.nodes.clear(),
        }
    }

    /// How the iteration ended, once every worker has left.
    pub(super) fn ending(self) -> Result<Ending, TableError> {
        self.ending
    }
}
