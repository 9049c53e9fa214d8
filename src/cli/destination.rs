//! Where do a command's results go, and what becomes of them when some input was bad?

use std::io::{self, BufWriter, Stdout, Write};
use std::path::{Path, PathBuf};

use super::console;
use super::inputs::{refuse_overwrite, refuse_redirection};
use crate::atomic::AtomicFile;
use crate::error::{Error, Result};

/// Takes results and reports bad records, so that a run survives them and still fails at its end.
pub(super) struct Destination {
    sink: Sink,
    path: PathBuf,
    skip_bad: bool,
    written: usize,
    failed: usize,
}

enum Sink {
    Stdout(BufWriter<Stdout>),
    File(AtomicFile),
}

impl Destination {
    /// A file, or standard output for none or `-`. Either is refused if it is among the `inputs`.
    pub(super) fn open(path: Option<&Path>, inputs: &[PathBuf], skip_bad: bool) -> Result<Self> {
        let (sink, path) = match path.filter(|path| *path != Path::new("-")) {
            Some(path) if is_packed(path) => {
                let cause = "results are written as text; end the name in .jsonl, or in .csv for Excel";
                return Err(Error::Options(format!("{}: {cause}", path.display())));
            }
            Some(path) => {
                refuse_overwrite(path, inputs)?;
                (Sink::File(AtomicFile::create(path)?), path)
            }
            None => {
                refuse_redirection(inputs)?;
                (Sink::Stdout(BufWriter::with_capacity(64 << 10, io::stdout())), Path::new("standard output"))
            }
        };
        Ok(Self { sink, path: path.to_owned(), skip_bad, written: 0, failed: 0 })
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Stdout(stdout) => stdout,
            Sink::File(file) => file,
        }
    }

    /// Writes the results of this many documents.
    pub(super) fn write(&mut self, bytes: &[u8], documents: usize) -> Result<()> {
        self.written += documents;
        self.writer().write_all(bytes).map_err(Error::io(&self.path))
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        self.writer().flush().map_err(Error::io(&self.path))
    }

    pub(super) fn report(&mut self, error: &Error) {
        if self.skip_bad && matches!(error, Error::Input { .. }) {
            return console::skipped(error);
        }
        self.failed += 1;
        console::error(error);
    }

    /// The results of a run that failed in part never replace an earlier file.
    pub(super) fn finish(mut self) -> Result<()> {
        self.flush()?;
        let name = self.path.display();
        let fate = match self.sink {
            Sink::Stdout(_) => String::new(),
            Sink::File(_) if self.failed > 0 && self.written == 0 => format!("; {name} was not written"),
            Sink::File(file) if self.failed > 0 && file.replaces_data() => {
                format!(" to {}; {name} is as it was", file.commit_beside(".partial")?.display())
            }
            Sink::File(file) => file.commit().map(|()| format!(" to {name}"))?,
        };
        if self.failed == 0 {
            return Ok(());
        }
        let cause = format!("{} failed, {} written{fate}", self.failed, self.written);
        Err(Error::Input { place: "documents".to_owned(), cause })
    }
}

fn is_packed(path: &Path) -> bool {
    path.extension().is_some_and(|own| ["xlsx", "xls", "gz"].iter().any(|packed| own.eq_ignore_ascii_case(packed)))
}

/// Whether a writer at the other end of an input may be waiting for each answer.
pub(super) fn is_live(paths: &[PathBuf]) -> bool {
    paths.is_empty() || paths.iter().any(|path| !path.is_file() && !path.is_dir())
}
