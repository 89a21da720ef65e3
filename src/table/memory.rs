//! Mapped files, and large zeroed allocations.
#![allow(unsafe_code, reason = "maps files")]

use std::fs::File;
use std::io;

use memmap2::{Mmap, MmapMut};

use super::TableError;
use crate::notation::byte_size;

/// Maps all of `file` for reading.
pub(super) fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: the bytes must not change while they are mapped. tilebase never writes to a table
    // in place: it renames a new file over the name, and the old one lives on for its readers.
    // Anyone else who edits or cuts a table under a reader breaks this contract.
    unsafe { Mmap::map(file) }
}

/// How a mapped table is about to be read.
#[derive(Clone, Copy)]
pub(super) enum Access {
    /// A few hundred probes: reading ahead, or mapping huge pages, would only swell the process.
    Sparse,
    /// All over it, where huge pages spare the TLB misses.
    Heavy,
}

/// Only advice: without it things are slower, not wrong.
#[cfg(target_os = "linux")]
pub(super) fn expect(map: &Mmap, access: Access) {
    use memmap2::Advice;
    let _ = match access {
        Access::Sparse => map.advise(Advice::Random).and(map.advise(Advice::NoHugePage)),
        Access::Heavy => map.advise(Advice::Normal).and(map.advise(Advice::HugePage)),
    };
}

#[cfg(not(target_os = "linux"))]
pub(super) fn expect(_: &Mmap, _: Access) {}

/// Zeroed, page-aligned memory that costs nothing until it is touched.
pub(super) fn zeroed(bytes: usize) -> Result<MmapMut, TableError> {
    let map = MmapMut::map_anon(bytes)
        .map_err(|cause| TableError::Io { action: format!("allocate {}", byte_size(bytes as u64)), cause })?;
    // With 4 kB pages, the largest build spends most of its time in page faults.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}
