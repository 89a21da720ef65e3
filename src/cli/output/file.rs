//! Files that a command writes beside its results: plots and reports.

use std::fs::{self, OpenOptions};
use std::path::{Path, PathBuf};

use anyhow::Context;

/// A path that was found writable before the work began.
pub(in crate::cli) struct OutputFile(PathBuf);

impl OutputFile {
    /// Tries the path, and leaves whatever is there as it was.
    pub(in crate::cli) fn check(path: &Path) -> anyhow::Result<OutputFile> {
        let file = OutputFile(path.to_owned());
        let existed = path.symlink_metadata().is_ok();
        OpenOptions::new().append(true).create(true).open(path).with_context(|| file.failure())?;
        if !existed {
            fs::remove_file(path).with_context(|| file.failure())?;
        }
        Ok(file)
    }

    pub(in crate::cli) fn write(&self, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
        fs::write(&self.0, contents).with_context(|| self.failure())
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.0.display())
    }
}
