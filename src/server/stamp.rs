//! Has a file changed?

use std::path::Path;
use std::time::SystemTime;

/// What differs after any write to a file, or its replacement. A missing file has the default.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
    /// The inode and when it changed, since `cp -p` and `rsync` keep the time of modification.
    inode: (u64, i64, i64),
}

impl Stamp {
    pub(super) fn of(path: &Path) -> Self {
        // A pipe can be read only once, so it never counts as changed.
        let Some(file) = path.metadata().ok().filter(|file| file.is_file()) else { return Self::default() };
        #[cfg(unix)]
        let inode = {
            use std::os::unix::fs::MetadataExt;
            (file.ino(), file.ctime(), file.ctime_nsec())
        };
        #[cfg(not(unix))]
        let inode = Default::default();
        Self { bytes: file.len(), modified: file.modified().ok(), inode }
    }
}
