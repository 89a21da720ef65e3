//! A table's bytes: the header, the payload, the listed layers, and a checksum for each block.
//!
//! No byte is used before its block's checksum has been checked. That happens once a block, on
//! demand, so a large table opens at once and damage never becomes an answer.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use bitvec::order::Lsb0;
use bitvec::view::BitView;
use memmap2::Mmap;
use twox_hash::XxHash3_64;

use super::header::{self, HeaderFault, PAGE};
use super::memory::Peeker;
use super::spec::{Encoding, Spec};
use super::{TableError, memory};
use crate::rank::Space;

/// Where the parts of a file lie.
#[derive(Debug, Clone)]
pub(super) struct Layout {
    pub payload: Range<usize>,
    pub listed: Range<usize>,
    pub checksums: Range<usize>,
}

impl Layout {
    pub(super) fn new(payload_bytes: usize, listed_states: usize) -> Layout {
        let listed = PAGE + payload_bytes..PAGE + payload_bytes + 8 * listed_states;
        let end = listed.end.next_multiple_of(PAGE);
        Layout { payload: PAGE..listed.start, listed, checksums: end..end + 8 * (end / PAGE - 1) }
    }

    pub(super) fn length(&self) -> usize {
        self.checksums.end
    }

    fn blocks(&self) -> usize {
        self.checksums.len() / 8
    }

    /// Writes the checksum of every block of `file`.
    pub(super) fn seal(&self, file: &mut [u8]) {
        let (blocks, checksums) = file[PAGE..self.length()].split_at_mut(self.checksums.start - PAGE);
        for (number, (block, slot)) in blocks.chunks(PAGE).zip(checksums.chunks_mut(8)).enumerate() {
            slot.copy_from_slice(&checksum(number, block));
        }
    }
}

/// The block's number is mixed in, so that a block in the wrong place fails too.
fn checksum(number: usize, block: &[u8]) -> [u8; 8] {
    XxHash3_64::oneshot(block).wrapping_add(number as u64).to_le_bytes()
}

#[derive(Debug)]
pub(super) struct TableFile {
    pub spec: Spec,
    pub space: Arc<Space>,
    pub counts: Vec<u64>,
    pub layout: Layout,
    pub path: PathBuf,
    map: Mmap,
    /// A bit for each block. Raw words, as the 15-puzzle solver's innermost loop reads them.
    checked: Box<[AtomicU32]>,
    peeker: Option<Peeker>,
}

impl TableFile {
    /// `None` if there is no file at `path`.
    pub(super) fn open(spec: &Spec, path: &Path) -> Result<Option<TableFile>, TableError> {
        // Opening a pipe would wait for ever, so look first.
        let file = match path.metadata() {
            Ok(metadata) if metadata.is_file() => File::open(path),
            Ok(_) => Err(io::Error::other("it is not a regular file")),
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Ok(None);
            }
            Err(error) => Err(error),
        };
        let file = file.map_err(TableError::io("read", path))?;
        let map = memory::map(&file).map_err(TableError::io("map", path))?;
        let (length, peeker) = (map.len(), spec.is_complete().then(|| Peeker::new(file)));
        Ok(Some(TableFile { peeker, ..TableFile::read(spec, Arc::new(spec.space()), path, map, length)? }))
    }

    /// Checks the header and the length of a table that is the first `length` bytes of `map`.
    pub(super) fn read(
        spec: &Spec,
        space: Arc<Space>,
        path: &Path,
        map: Mmap,
        length: usize,
    ) -> Result<TableFile, TableError> {
        let counts = header::decode(spec, &map[..length]).map_err(|fault| match fault {
            HeaderFault::Unsound(cause) => unsound(spec, path, cause),
            HeaderFault::UnknownVersion(version) => {
                TableError::UnknownVersion { path: path.to_owned(), version, command: spec.build_command() }
            }
        })?;
        let total = counts.iter().try_fold(0u64, |total, &count| total.checked_add(count));
        if total != Some(space.states()) || counts.contains(&0) {
            return Err(unsound(spec, path, "its counts by distance do not add up"));
        }
        let limit = spec.listing_limit(space.states());
        let listed: u64 = counts.iter().filter(|&&count| count <= limit).sum();
        let layout = Layout::new(spec.payload_bytes(&space), listed as usize);
        if length != layout.length() {
            return Err(unsound(spec, path, &format!("it has {length} bytes, not {}", layout.length())));
        }
        let checked = (0..layout.blocks().div_ceil(32)).map(|_| AtomicU32::new(0)).collect();
        let file = TableFile {
            spec: *spec,
            space,
            counts,
            layout,
            path: path.to_owned(),
            map,
            checked,
            peeker: None,
        };
        if spec.encoding == Encoding::Byte {
            // These are small, and then their probes need no test.
            file.check_all()?;
        }
        Ok(file)
    }

    pub(super) fn unsound(&self, cause: &str) -> TableError {
        unsound(&self.spec, &self.path, cause)
    }

    #[cold]
    pub(super) fn no_way_down(&self) -> TableError {
        self.unsound("its distances do not lead to the goal")
    }

    pub(super) fn expect_heavy_use(&self) {
        memory::expect_heavy_use(&self.map);
    }

    /// The whole file, with every checksum checked.
    pub(super) fn check_all(&self) -> Result<&[u8], TableError> {
        self.checked_range(PAGE..self.layout.checksums.start)?;
        Ok(self.unchecked_bytes())
    }

    /// Where a state's bit is, for prefetching.
    #[inline(always)]
    pub(super) fn address_of_bit(&self, index: u64) -> *const u8 {
        self.map.as_ptr().wrapping_add(PAGE + (index / 8) as usize)
    }

    /// The whole file, for saving one that was just built.
    pub(super) fn unchecked_bytes(&self) -> &[u8] {
        &self.map[..self.layout.length()]
    }

    /// Each state's distance, in a table of a byte a state.
    #[inline]
    pub(super) fn distances(&self) -> &[u8] {
        &self.map[PAGE..]
    }

    /// Bit 1 of a state's distance, in a table of a bit a state.
    #[inline(always)]
    pub(super) fn bit(&self, index: u64) -> Result<bool, TableError> {
        let at = (index / 8) as usize;
        let byte = if self.is_checked(at / PAGE) { self.map[PAGE + at] } else { self.first_read(at)? };
        Ok(byte >> (index % 8) & 1 == 1)
    }

    /// A byte of the payload whose block is not known to be sound.
    #[cold]
    fn first_read(&self, at: usize) -> Result<u8, TableError> {
        let (block, mut bytes, mut stored) = (at / PAGE, [0; PAGE], [0; 8]);
        let parts = [
            (PAGE * (block + 1), &mut bytes[..]),
            (self.layout.checksums.start + 8 * block, &mut stored[..]),
        ];
        if self.peeker.as_ref().is_some_and(|peeker| peeker.peek(parts)) && stored == checksum(block, &bytes)
        {
            return Ok(bytes[at % PAGE]);
        }
        Ok(self.checked_range(PAGE + at..PAGE + at + 1)?[0])
    }

    /// The same with bit 0, which is the state's side.
    pub(super) fn distance_modulo_4(&self, index: u64) -> Result<u32, TableError> {
        Ok(2 * u32::from(self.bit(index)?) + u32::from(self.space.is_odd_distance(index)))
    }

    /// The indices of the states at `distance`, if the file lists them.
    pub(super) fn listed_layer(&self, distance: usize) -> Result<Option<Vec<u64>>, TableError> {
        let limit = self.spec.listing_limit(self.space.states());
        if self.counts[distance] > limit {
            return Ok(None);
        }
        let before: u64 = self.counts[..distance].iter().filter(|&&count| count <= limit).sum();
        let start = self.layout.listed.start + 8 * before as usize;
        let (indices, _) = self.checked_range(start..start + 8 * self.counts[distance] as usize)?.as_chunks();
        Ok(Some(indices.iter().copied().map(u64::from_le_bytes).collect()))
    }

    fn checked_range(&self, range: Range<usize>) -> Result<&[u8], TableError> {
        let mut pages = range.start / PAGE..range.end.div_ceil(PAGE);
        match pages.find(|page| !self.is_checked(page - 1) && !self.check(page - 1)) {
            Some(page) => Err(self.unsound(&format!("the block at byte {} fails its checksum", PAGE * page))),
            None => Ok(&self.map[range]),
        }
    }

    #[inline(always)]
    fn is_checked(&self, block: usize) -> bool {
        self.checked[block / 32].load(Ordering::Relaxed) >> (block % 32) & 1 == 1
    }

    /// Whether `block` is sound.
    #[cold]
    fn check(&self, block: usize) -> bool {
        // A search soon wants most of a pattern table, and memory streams faster than it seeks.
        let group = if self.spec.is_complete() { 1 } else { 16 };
        for block in (block / group * group..self.layout.blocks()).take(group) {
            let stored = &self.map[self.layout.checksums.start + 8 * block..][..8];
            self.checked
                .view_bits::<Lsb0>()
                .set_aliased(block, stored == checksum(block, &self.map[PAGE * (block + 1)..][..PAGE]));
        }
        self.is_checked(block)
    }
}

fn unsound(spec: &Spec, path: &Path, cause: &str) -> TableError {
    TableError::Unsound { path: path.to_owned(), cause: cause.to_owned(), command: spec.build_command() }
}
