//! Ranks a board with SSSE3: all the Lehmer digits at once, with no branch.
#![allow(unsafe_code, reason = "a vector kernel")]

use std::arch::x86_64::*;
use std::sync::OnceLock;

use bytemuck::cast;

use super::cohorts::cells_of;
use super::lehmer::{self, factorial};
use super::orders::{Orders, Place, class_of};

/// Exists only where the processor has SSSE3.
#[derive(Debug)]
pub(super) struct VectorRanker {
    /// 16 less each tile's name, and 0 for the blank, so that padding never makes an inversion.
    heights: [u8; 16],
    tables: &'static Tables,
}

/// What depends only on the number of tiles.
#[derive(Debug)]
struct Tables {
    /// For each run: the shuffle that parts the low tiles, into lanes 0 on, from the high tiles,
    /// into lanes 8 on, and whether that parting is an odd permutation.
    partings: Vec<([u8; 16], bool)>,
    /// The digits' weights in two factors, as one would not fit a byte.
    pair_weights: [u8; 16],
    weights: [u16; 8],
    /// By the Lehmer rank of the low order.
    classes: [u8; 128],
}

impl Tables {
    fn new(orders: &Orders) -> Tables {
        let weight = |lane: usize| {
            let tiles = if lane < 8 { orders.low } else { orders.high() };
            factorial(tiles.saturating_sub(1 + lane % 8))
        };
        let parting = |&mask: &u16| {
            let slots: Vec<u8> =
                cells_of(mask).chain(cells_of(!mask)).take(orders.tiles).map(|slot| slot as u8).collect();
            let mut shuffle = [0x80; 16];
            shuffle[..orders.low].copy_from_slice(&slots[..orders.low]);
            shuffle[8..][..orders.high()].copy_from_slice(&slots[orders.low..]);
            (shuffle, lehmer::is_odd(&slots))
        };
        Tables {
            partings: orders.run_masks.iter().map(parting).collect(),
            pair_weights: std::array::from_fn(|lane| (weight(lane) / weight(lane | 1)) as u8),
            weights: std::array::from_fn(|pair| weight(2 * pair + 1) as u16),
            classes: std::array::from_fn(|rank| {
                let mut order = [0; 5];
                lehmer::unrank(rank, &mut order[..orders.low]);
                class_of(&order[..orders.low])
            }),
        }
    }
}

impl VectorRanker {
    pub(super) fn detect(orders: &Orders, names: &[u8; 16]) -> Option<VectorRanker> {
        // Shared, as a file of boards may give each its own goal.
        static TABLES: [OnceLock<Tables>; 14] = [const { OnceLock::new() }; 14];
        is_x86_feature_detected!("ssse3").then(|| VectorRanker {
            heights: std::array::from_fn(|tile| if tile == 0 { 0 } else { 16 - names[tile] }),
            tables: TABLES[orders.tiles].get_or_init(|| Tables::new(orders)),
        })
    }

    /// The place and parity of the order that `slots` picks from `cells`.
    #[inline]
    pub(super) fn rank(&self, orders: &Orders, cells: &[u8; 16], slots: &[u8; 16]) -> (Place, bool) {
        // SAFETY: `detect` found SSSE3.
        let packed = unsafe { self.rank_packed(orders, cells, slots) };
        (
            Place { run: packed as u16, word: (packed >> 16) as u16, class: (packed >> 32) as u8 },
            packed >> 40 & 1 == 1,
        )
    }

    /// One integer, as this cannot be inlined and a struct would come back through memory.
    #[target_feature(enable = "ssse3")]
    fn rank_packed(&self, orders: &Orders, cells: &[u8; 16], slots: &[u8; 16]) -> u64 {
        let tables = self.tables;
        let order = _mm_shuffle_epi8(cast(self.heights), _mm_shuffle_epi8(cast(*cells), cast(*slots)));
        let low_slots = _mm_movemask_epi8(_mm_cmpgt_epi8(order, _mm_set1_epi8(16 - orders.low as i8)));
        let run = orders.run_of_mask[low_slots as usize];
        let (parting, parting_is_odd) = tables.partings[usize::from(run)];
        let parted = _mm_shuffle_epi8(order, cast(parting));
        let (mut digits, mut later) = (_mm_setzero_si128(), parted);
        for _ in 1..8 {
            later = _mm_srli_epi64::<8>(later);
            digits = _mm_sub_epi8(digits, _mm_cmpgt_epi8(later, parted));
        }
        let quarters =
            _mm_madd_epi16(_mm_maddubs_epi16(digits, cast(tables.pair_weights)), cast(tables.weights));
        let [low, _, high, _]: [u32; 4] = cast(_mm_add_epi32(quarters, _mm_srli_epi64::<32>(quarters)));
        let inversions: [u64; 2] = cast(_mm_sad_epu8(digits, _mm_setzero_si128()));
        let odd = (inversions[0] + inversions[1] + u64::from(parting_is_odd)) & 1;
        u64::from(run)
            | u64::from(high) << 16
            | u64::from(tables.classes[low as usize % 128]) << 32
            | odd << 40
    }
}
