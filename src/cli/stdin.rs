//! Stdin, with a chore that is done before each wait for more of it.

use std::cell::Cell;
use std::io::{self, Read};
use std::rc::Rc;

/// Clones share the chore and its failure.
#[derive(Clone)]
pub(super) struct Stdin {
    chore: Rc<dyn Fn() -> anyhow::Result<()>>,
    failure: Rc<Cell<Option<anyhow::Error>>>,
}

impl Stdin {
    pub(super) fn new(chore: impl Fn() -> anyhow::Result<()> + 'static) -> Stdin {
        Stdin { chore: Rc::new(chore), failure: Rc::default() }
    }

    /// Fails if the chore did. The input was then cut short, and what was last read is void.
    #[inline]
    pub(super) fn check(&self) -> anyhow::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }
}

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Err(error) = (self.chore)() {
            self.failure.set(Some(error));
            return Ok(0);
        }
        io::stdin().read(buffer)
    }
}
