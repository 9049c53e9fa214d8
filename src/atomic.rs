//! How is a file replaced, so that a failure never leaves half of one?

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::error::{Error, Result};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// Replaces `path` with `bytes`, or leaves it as it was.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes).map_err(Error::io(path))?;
    file.commit()
}

/// Makes other editors of `path` wait, until the result is dropped.
/// The file itself is replaced by a save, so it cannot carry the lock. Where a folder cannot, edits go unlocked.
pub(crate) fn lock_folder(path: &Path) -> Option<File> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path)).ok()?;
    File::open(path.parent()?).ok().filter(|folder| folder.lock().is_ok())
}

/// A buffered file that takes its place on [`commit`](Self::commit), and vanishes if it is dropped before.
/// Devices and pipes cannot be replaced, so they are written directly.
pub(crate) struct AtomicFile {
    path: PathBuf,
    file: BufWriter<File>,
    replacement: Option<Replacement>,
}

struct Replacement {
    draft: TempPath,
    target: PathBuf,
}

impl AtomicFile {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        let (file, replacement) = open(path).map_err(Error::io(path))?;
        Ok(Self { path: path.to_owned(), file: BufWriter::with_capacity(64 << 10, file), replacement })
    }

    /// Whether committing would replace a file that holds something.
    #[cfg(feature = "cli")]
    pub(crate) fn replaces_data(&self) -> bool {
        self.replacement.is_some() && fs::metadata(&self.path).is_ok_and(|old| old.len() > 0)
    }

    pub(crate) fn commit(mut self) -> Result<()> {
        self.file.flush().map_err(Error::io(&self.path))?;
        let Some(Replacement { draft, target }) = self.replacement else { return Ok(()) };
        self.file.get_ref().sync_all().map_err(Error::io(&self.path))?;
        drop(self.file);
        draft.persist(target).map_err(|failure| Error::io(&self.path)(failure.error))
    }

    /// Commits beside the file instead, under its name with `suffix` added, and gives that path.
    #[cfg(feature = "cli")]
    pub(crate) fn commit_beside(mut self, suffix: &str) -> Result<PathBuf> {
        if let Some(replacement) = &mut self.replacement {
            replacement.target.as_mut_os_string().push(suffix);
            self.path.clone_from(&replacement.target);
        }
        let path = self.path.clone();
        self.commit().map(|()| path)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn open(path: &Path) -> io::Result<(File, Option<Replacement>)> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        other => Some(other?),
    };
    // Opening also refuses a folder or a write-protected file, which a rename would not.
    let direct = old.as_ref().map(|_| OpenOptions::new().append(true).open(path)).transpose()?;
    let target = follow_links(path);
    if let Some(file) = direct.filter(|_| is_descriptor(&target) || old.as_ref().is_some_and(|old| !old.is_file())) {
        return Ok((file, None));
    }
    let folder = target.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Not `tempfile_in`, whose files only their owner can read.
    let create = |draft: &Path| File::create_new(draft);
    let (file, draft) = tempfile::Builder::new().prefix(".keyforest-").make_in(folder, create)?.into_parts();
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    Ok((file, Some(Replacement { draft, target })))
}

/// Where a chain of symbolic links ends, whether or not a file is there yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(next) if !is_descriptor(&path) => path = path.parent().unwrap_or(Path::new("")).join(next),
            _ => break,
        }
    }
    path
}

/// `/dev/stdout` leads here. The file behind a descriptor belongs to whoever opened it.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}
