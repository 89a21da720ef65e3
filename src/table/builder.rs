//! Breadth-first search from the goal, 60 states a word.
//!
//! The graph is bipartite. At each depth, each unit on that depth's side ORs in its neighbours'
//! `seen` words, and the bits that are new are at that depth. There is no queue, and each unit
//! has one writer, so the result does not depend on the threads.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use bytemuck::cast_slice_mut;
use memmap2::MmapMut;
use rayon::prelude::*;

use super::file::{Layout, TableFile};
use super::header::{self, PAGE};
use super::kernels::{InstructionSet, Kernel};
use super::plan::Plan;
use super::spec::{Encoding, Spec};
use super::{TableError, memory, resources};
use crate::rank::Space;

/// Spaces of fewer words are done before a thread could start.
const WORDS_WORTH_THREADS: usize = 1 << 16;
/// A bound on the layers of any table, for sizing the room for listed ones.
const MOST_LAYERS: usize = 128;

/// Builds the table `spec` in memory. `progress` is told the share of the time that has passed.
pub(super) fn build(
    spec: &Spec,
    space: Arc<Space>,
    path: &Path,
    instructions: InstructionSet,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<TableFile, TableError> {
    let (payload_bytes, limit) = (spec.payload_bytes(&space), spec.listing_limit(space.states()));
    resources::require_memory(payload_bytes + 8 * space.words())?;
    let mut image = memory::zeroed(Layout::new(payload_bytes, limit as usize * MOST_LAYERS).length())?;
    let payload = &mut image[PAGE..][..payload_bytes];
    let (counts, listed) = on_own_threads(&space, || {
        let mut search = Search::new(&space, instructions)?;
        let (mut counts, mut listed) = (vec![1], Vec::from_iter((limit > 0).then_some(space.goal_index)));
        let mut found = 1;
        loop {
            let layer = search.next_layer(Some((spec.encoding, &mut *payload)), limit);
            if layer.count == 0 {
                return Ok((counts, listed));
            }
            counts.push(layer.count);
            listed.extend(layer.indices);
            found += layer.count;
            progress(share_of_time(found, space.states()));
        }
    })?;
    let layout = Layout::new(payload_bytes, listed.len());
    image[..PAGE].copy_from_slice(&header::encode(spec, &counts));
    for (slot, index) in image[layout.listed.clone()].chunks_mut(8).zip(listed) {
        slot.copy_from_slice(&index.to_le_bytes());
    }
    layout.seal(&mut image);
    let image = image.make_read_only().map_err(TableError::io("finish", path))?;
    TableFile::read(spec, space, path, image, layout.length())
}

/// The indices of the states at the distances from `nearest` to `farthest`, by searching again.
pub(super) fn regrow_layers(space: &Space, nearest: usize, farthest: usize) -> Result<Vec<u64>, TableError> {
    resources::require_memory(8 * space.words())?;
    on_own_threads(space, || {
        let mut search = Search::new(space, InstructionSet::fastest())?;
        let mut indices = Vec::from_iter((nearest == 0).then_some(space.goal_index));
        for depth in 1..=farthest {
            indices.extend(search.next_layer(None, if depth >= nearest { u64::MAX } else { 0 }).indices);
        }
        Ok(indices)
    })
}

/// A depth takes about the same time while most units are live, and over those depths the
/// log-odds of a state having been found rise about evenly.
pub(super) fn share_of_time(found: u64, states: u64) -> f64 {
    let log_odds = (found as f64 / (states - found.min(states)) as f64).ln();
    (log_odds / 22.0 + 0.5).clamp(0.0, 1.0)
}

/// Runs `work` with a thread pool of its own. The caller holds the store's lock, and the shared
/// pool's threads may all be waiting for that lock.
fn on_own_threads<T: Send>(
    space: &Space,
    work: impl FnOnce() -> Result<T, TableError> + Send,
) -> Result<T, TableError> {
    if space.words() < WORDS_WORTH_THREADS {
        return work();
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
    let pool = pool.map_err(|error| TableError::Io {
        action: "start threads".into(),
        cause: std::io::Error::other(error),
    })?;
    // From a plain thread, as a pool's thread would take up other jobs while it waits.
    std::thread::scope(|scope| scope.spawn(|| pool.install(work)).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

struct Layer {
    count: u64,
    /// Ascending. Empty if there were too many to list.
    indices: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Unit {
    unseen: u32,
    /// Whether it gained states the last time its side was grown. If not, it has nothing to give.
    grew: bool,
}

/// A unit, its `seen` words and its share of the payload.
type UnitParts<'a> = ((&'a mut Unit, &'a mut [u64]), &'a mut [u8]);

struct Search<'a> {
    space: &'a Space,
    plan: Plan,
    kernel: Kernel,
    seen: MmapMut,
    units: Vec<Unit>,
    depth: usize,
}

impl<'a> Search<'a> {
    /// A search that has seen the goal.
    fn new(space: &'a Space, instructions: InstructionSet) -> Result<Search<'a>, TableError> {
        let plan = Plan::new(space);
        let unseen = (plan.unit_words * space.orders.classes) as u32;
        let mut units = vec![Unit { unseen, grew: false }; space.words() / plan.unit_words];
        let mut seen = memory::zeroed(8 * space.words())?;
        let goal_word = (space.goal_index / 64) as usize;
        cast_slice_mut::<u8, u64>(&mut seen)[goal_word] = 1 << (space.goal_index % 64);
        units[goal_word / plan.unit_words] = Unit { unseen: unseen - 1, grew: true };
        Ok(Search {
            space,
            plan,
            kernel: Kernel::new(instructions, space.cycles.class_maps()),
            seen,
            units,
            depth: 0,
        })
    }

    /// Finds the next layer, records it in `payload`, and lists it if it has at most `limit` states.
    fn next_layer(&mut self, payload: Option<(Encoding, &mut [u8])>, limit: u64) -> Layer {
        self.depth += 1;
        let (space, plan, kernel) = (self.space, &self.plan, &self.kernel);
        let (depth, unit_words) = (self.depth, plan.unit_words);
        let first_side = space.second_side * space.orders.cohort_words / unit_words;
        let on_first_side = space.is_odd_distance(0) == (depth % 2 == 1);
        let (first_target, first_source) = if on_first_side { (0, first_side) } else { (first_side, 0) };
        let (seen, sources) =
            sides(cast_slice_mut::<u8, u64>(&mut self.seen), first_side * unit_words, on_first_side);
        let (targets, source_units) = sides(&mut self.units, first_side, on_first_side);
        // A search that records nothing still needs a chunk for each unit to pair with.
        let mut unused = Vec::new();
        let (encoding, payload, stride) = match payload {
            Some((encoding, payload)) => {
                let stride = payload.len() / space.words() * unit_words;
                (Some(encoding), &mut payload[first_target * stride..], stride)
            }
            None => {
                unused.resize(targets.len(), 0);
                (None, &mut unused[..], 1)
            }
        };
        let (count, indices) = (AtomicU64::new(0), Mutex::new(Vec::new()));
        let grow = |reached: &mut Vec<u64>, (number, ((unit, seen), payload)): (usize, UnitParts)| {
            unit.grew = false;
            if unit.unseen == 0 {
                return;
            }
            let mut is_reached = false;
            for (source, transfer) in plan.transfers_into(first_target + number) {
                if source_units[source - first_source].grew {
                    if !std::mem::replace(&mut is_reached, true) {
                        reached.fill(0);
                    }
                    kernel.transfer(
                        transfer,
                        &sources[(source - first_source) * unit_words..][..unit_words],
                        reached,
                    );
                }
            }
            let new = if is_reached { kernel.keep_new(reached, seen) } else { 0 };
            if new == 0 {
                return;
            }
            *unit = Unit { unseen: unit.unseen - new as u32, grew: true };
            record(encoding, depth, reached, payload);
            if count.fetch_add(new, Ordering::Relaxed) + new <= limit {
                let first_index = ((first_target + number) * unit_words) as u64 * 64;
                indices
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .extend(set_bits(reached).map(|bit| first_index + bit));
            }
        };
        if space.words() < WORDS_WORTH_THREADS {
            let mut reached = vec![0; unit_words];
            let work = targets.iter_mut().zip(seen.chunks_mut(unit_words)).zip(payload.chunks_mut(stride));
            work.enumerate().for_each(|item| grow(&mut reached, item));
        } else {
            let work = targets
                .par_iter_mut()
                .zip(seen.par_chunks_mut(unit_words))
                .zip(payload.par_chunks_mut(stride));
            work.enumerate().for_each_init(|| vec![0; unit_words], grow);
        }
        let (count, mut indices) =
            (count.into_inner(), indices.into_inner().unwrap_or_else(PoisonError::into_inner));
        if count > limit {
            indices.clear();
        }
        indices.sort_unstable();
        Layer { count, indices }
    }
}

/// The side being grown, and the other.
pub(super) fn sides<T>(items: &mut [T], boundary: usize, first: bool) -> (&mut [T], &[T]) {
    let (before, after) = items.split_at_mut(boundary);
    if first { (before, after) } else { (after, before) }
}

/// The numbers of the bits that are set, ascending.
pub(super) fn set_bits(words: &[u64]) -> impl Iterator<Item = u64> {
    words.iter().zip((0..).step_by(64)).flat_map(|(&word, first): (&u64, u64)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| first + u64::from(rest.trailing_zeros()))
    })
}

fn record(encoding: Option<Encoding>, depth: usize, new: &[u64], payload: &mut [u8]) {
    match encoding {
        Some(Encoding::Byte) => set_bits(new).for_each(|state| payload[state as usize] = depth as u8),
        Some(Encoding::Bit) if depth & 2 != 0 => {
            for (stored, new) in cast_slice_mut::<u8, u64>(payload).iter_mut().zip(new) {
                *stored |= new.to_le();
            }
        }
        _ => {}
    }
}
