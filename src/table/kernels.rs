//! The builder's inner loops, compiled for each instruction set and chosen at run time.
#![allow(unsafe_code, reason = "vector kernels")]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use super::plan::Transfer;
use crate::rank::IDENTITY;

/// An instruction set that this processor was found to have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct InstructionSet(Level);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl InstructionSet {
    /// The portable one first, and the fastest last.
    pub(super) fn available() -> impl Iterator<Item = InstructionSet> {
        let levels = [
            (Level::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx2, has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (
                Level::Avx512,
                has_avx2()
                    && is_x86_feature_detected!("avx512bitalg")
                    && is_x86_feature_detected!("avx512vpopcntdq")
                    && is_x86_feature_detected!("avx512vl"),
            ),
        ];
        levels.into_iter().filter(|&(_, found)| found).map(|(level, _)| InstructionSet(level))
    }

    pub(super) fn fastest() -> InstructionSet {
        InstructionSet::available().last().unwrap_or(InstructionSet(Level::Portable))
    }
}

#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("popcnt")
}

pub(super) struct Kernel {
    level: Level,
    /// For each low cycle: bit `i` of the result is bit `map[i]` of the source.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only vector kernels read it"))]
    class_maps: Vec<[u8; 64]>,
    /// The same for the portable kernel: what each value of each source byte adds to the result.
    byte_tables: Vec<[[u64; 256]; 8]>,
}

impl Kernel {
    pub(super) fn new(InstructionSet(level): InstructionSet, class_maps: &[[u8; 64]]) -> Kernel {
        let byte_tables = class_maps.iter().filter(|_| level == Level::Portable).map(byte_table).collect();
        Kernel { level, class_maps: class_maps.to_vec(), byte_tables }
    }

    /// ORs the segments of `source` into `target`.
    #[inline]
    pub(super) fn transfer(&self, transfer: &Transfer, source: &[u64], target: &mut [u64]) {
        match self.level {
            Level::Portable => {
                let table = &self.byte_tables[transfer.low];
                or_segments(transfer, source, target, |word| {
                    word.to_le_bytes()
                        .into_iter()
                        .zip(table)
                        .fold(0, |bits, (byte, row)| bits | row[usize::from(byte)])
                });
            }
            // SAFETY: `InstructionSet::available` found the features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { transfer_avx2(transfer, &self.class_maps[transfer.low], source, target) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe {
                transfer_avx512(transfer, &self.class_maps[transfer.low], source, target)
            },
        }
    }

    /// Leaves in `reached` only what is not in `seen`, adds that to `seen`, and counts it.
    #[inline]
    pub(super) fn keep_new(&self, reached: &mut [u64], seen: &mut [u64]) -> u64 {
        match self.level {
            Level::Portable => keep_new(reached, seen),
            // SAFETY: `InstructionSet::available` found the features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { with_avx2(|| keep_new(reached, seen)) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { keep_new_avx512(reached, seen) },
        }
    }
}

fn byte_table(map: &[u8; 64]) -> [[u64; 256]; 8] {
    let mut table = [[0; 256]; 8];
    for (target, &source) in map.iter().enumerate() {
        table[usize::from(source / 8)][1 << (source % 8)] = 1 << target;
    }
    for row in &mut table {
        for byte in 1..256usize {
            let rest = byte & (byte - 1);
            row[byte] = row[rest] | row[byte ^ rest];
        }
    }
    table
}

#[inline(always)]
fn keep_new(reached: &mut [u64], seen: &mut [u64]) -> u64 {
    let mut count = 0;
    for (reached, seen) in reached.iter_mut().zip(seen) {
        *reached &= !*seen;
        *seen |= *reached;
        count += u64::from(reached.count_ones());
    }
    count
}

#[inline(always)]
fn or_segments(transfer: &Transfer, source: &[u64], target: &mut [u64], permute: impl Fn(u64) -> u64) {
    #[inline(always)]
    fn each(
        segments: &[(u16, u16)],
        length: usize,
        source: &[u64],
        target: &mut [u64],
        map: impl Fn(u64) -> u64,
    ) {
        for &(to, from) in segments {
            let (to, from) = (usize::from(to), usize::from(from));
            for (target, &source) in target[to..to + length].iter_mut().zip(&source[from..from + length]) {
                *target |= map(source);
            }
        }
    }
    let segments = &*transfer.segments;
    // Short lengths are spelled out so that their loops unroll.
    match (transfer.low, transfer.length) {
        (IDENTITY, 1) => each(segments, 1, source, target, |word| word),
        (IDENTITY, 2) => each(segments, 2, source, target, |word| word),
        (IDENTITY, 6) => each(segments, 6, source, target, |word| word),
        (IDENTITY, 24) => each(segments, 24, source, target, |word| word),
        (IDENTITY, length) => each(segments, length, source, target, |word| word),
        (_, 2) => each(segments, 2, source, target, permute),
        (_, 6) => each(segments, 6, source, target, permute),
        (_, length) => each(segments, length, source, target, permute),
    }
}

/// Gives each result bit a byte lane, fetches its source byte there, and tests the bit.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn transfer_avx2(transfer: &Transfer, map: &[u8; 64], source: &[u64], target: &mut [u64]) {
    let halves: [__m256i; 2] = bytemuck::cast(*map);
    let seven = _mm256_set1_epi8(7);
    let powers_of_two = _mm256_set1_epi64x(i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
    let bytes = halves.map(|half| _mm256_and_si256(_mm256_srli_epi16::<3>(half), seven));
    let bits = halves.map(|half| _mm256_shuffle_epi8(powers_of_two, _mm256_and_si256(half, seven)));
    or_segments(transfer, source, target, |word| {
        let copies = _mm256_set1_epi64x(word as i64);
        let half = |half: usize| {
            let tested = _mm256_and_si256(_mm256_shuffle_epi8(copies, bytes[half]), bits[half]);
            u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(tested, bits[half])) as u32)
        };
        half(0) | half(1) << 32
    });
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bitalg,avx512vl")]
fn transfer_avx512(transfer: &Transfer, map: &[u8; 64], source: &[u64], target: &mut [u64]) {
    let map: __m512i = bytemuck::cast(*map);
    or_segments(transfer, source, target, |word| {
        _mm512_bitshuffle_epi64_mask(_mm512_set1_epi64(word as i64), map)
    });
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512vpopcntdq,avx512vl,popcnt")]
fn keep_new_avx512(reached: &mut [u64], seen: &mut [u64]) -> u64 {
    keep_new(reached, seen)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi2,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Runs `work` with POPCNT and BMI2 where the processor has them. Only what is inlined gains.
#[inline]
pub(crate) fn with_bit_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        // SAFETY: the features were just detected.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// Starts fetching `item`'s cache line.
#[inline(always)]
pub(super) fn prefetch<T>(item: *const T) {
    // SAFETY: every x86-64 has SSE, and a prefetch neither reads nor faults.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        _mm_prefetch::<_MM_HINT_T0>(item.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
