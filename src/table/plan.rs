//! Every move of a space, worked out once as transfers of words between *units*.
//!
//! A unit is what one thread grows at a time: a run, or a whole cohort where runs are short.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::rank::{IDENTITY, Space};

/// Below this, the cost of each transfer would outweigh that of its words.
const SHORTEST_UNIT: usize = 100;

/// Segments of a source unit, to be ORed into a target unit.
#[derive(Debug, Clone)]
pub(super) struct Transfer {
    /// The source unit, within its cohort.
    pub unit: usize,
    /// The low cycle that permutes each word's bits.
    pub low: usize,
    /// The words in each segment.
    pub length: usize,
    /// Where each segment starts in the target, and in the source.
    pub segments: Arc<[(u16, u16)]>,
}

#[derive(Debug)]
pub(super) struct Plan {
    pub unit_words: usize,
    units_per_cohort: usize,
    /// Each cohort's neighbours and the cycles that lead to them, cohort after cohort.
    edges: Vec<(u32, u32)>,
    first_edges: Vec<usize>,
    /// By cycle, then by target unit within its cohort.
    transfers: Vec<Vec<Vec<Transfer>>>,
}

impl Plan {
    pub(super) fn new(space: &Space) -> Plan {
        let orders = &space.orders;
        let by_run = orders.run_words >= SHORTEST_UNIT;
        let unit_words = if by_run { orders.run_words } else { orders.cohort_words };
        let mut plan = Plan {
            unit_words,
            units_per_cohort: orders.cohort_words / unit_words,
            edges: Vec::new(),
            first_edges: vec![0],
            transfers: vec![Vec::new(); space.cycles.count()],
        };
        let mut shared_segments = BTreeMap::new();
        for cohort in &space.cohorts {
            for (from, to) in space.slides(cohort) {
                let (neighbour, cycle) = space.edge(cohort, from, to);
                plan.edges.push((neighbour as u32, cycle as u32));
                if plan.transfers[cycle].is_empty() {
                    plan.transfers[cycle] = match by_run {
                        true => run_transfers(space, cycle, &mut shared_segments),
                        false => vec![cohort_transfers(space, cycle)],
                    };
                }
            }
            plan.first_edges.push(plan.edges.len());
        }
        plan
    }

    /// Each transfer into `unit`, with the number of its source unit.
    #[inline]
    pub(super) fn transfers_into(&self, unit: usize) -> impl Iterator<Item = (usize, &Transfer)> {
        let (cohort, within) = (unit / self.units_per_cohort, unit % self.units_per_cohort);
        let edges = &self.edges[self.first_edges[cohort]..self.first_edges[cohort + 1]];
        edges.iter().flat_map(move |&(neighbour, cycle)| {
            let first_unit = neighbour as usize * self.units_per_cohort;
            self.transfers[cycle as usize][within]
                .iter()
                .map(move |transfer| (first_unit + transfer.unit, transfer))
        })
    }
}

/// One transfer for each run. Runs with the same high cycle share their segments.
fn run_transfers(
    space: &Space,
    cycle: usize,
    shared: &mut BTreeMap<u8, Arc<[(u16, u16)]>>,
) -> Vec<Vec<Transfer>> {
    let transfer = |run: usize| {
        let step = space.cycles.run_step(cycle, run);
        let (length, segments) = space.cycles.segments(usize::from(step.high));
        let segments = shared
            .entry(step.high)
            .or_insert_with(|| segments.map(|(target, source)| (target as u16, source as u16)).collect());
        vec![Transfer {
            unit: usize::from(step.run),
            low: usize::from(step.low),
            length,
            segments: segments.clone(),
        }]
    };
    (0..space.orders.runs()).map(transfer).collect()
}

/// The runs of a cohort, grouped by what is done to them, so that the kernel's branches are few.
fn cohort_transfers(space: &Space, cycle: usize) -> Vec<Transfer> {
    let orders = &space.orders;
    if cycle == IDENTITY {
        return vec![Transfer {
            unit: 0,
            low: IDENTITY,
            length: orders.cohort_words,
            segments: [(0, 0)].into(),
        }];
    }
    let mut groups: BTreeMap<(u8, usize), Vec<(u16, u16)>> = BTreeMap::new();
    for run in 0..orders.runs() {
        let step = space.cycles.run_step(cycle, run);
        let (length, segments) = space.cycles.segments(usize::from(step.high));
        let (target_run, source_run) = (run * orders.run_words, usize::from(step.run) * orders.run_words);
        let placed =
            segments.map(|(target, source)| ((target_run + target) as u16, (source_run + source) as u16));
        groups.entry((step.low, length)).or_default().extend(placed);
    }
    let transfer = |((low, length), segments): ((u8, usize), Vec<_>)| Transfer {
        unit: 0,
        low: usize::from(low),
        length,
        segments: segments.into(),
    };
    groups.into_iter().map(transfer).collect()
}
