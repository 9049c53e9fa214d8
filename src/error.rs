//! What can go wrong?

use std::io;
use std::path::{Path, PathBuf};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure, with its place and, where there is one, its remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("{}: {source}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// A document, or a file of documents or vectors, could not be understood.
    #[error("{place}: {cause}")]
    Input {
        /// The file, with the line or record where known.
        place: String,
        /// What is wrong, and what to do.
        cause: String,
    },
    /// A dictionary could not be understood.
    #[error("{place}: {cause}")]
    Dictionary {
        /// The file, with the line or offset where known.
        place: String,
        /// What is wrong, and what to do.
        cause: String,
    },
    /// A model file cannot be used.
    #[error("{place}: {fault}")]
    Model {
        /// The file.
        place: String,
        /// Why not.
        fault: ModelFault,
    },
    /// Nothing can be learned or measured from the documents given.
    #[error("{0}")]
    Training(String),
    /// The options are out of range, contradict each other, or ask for what the model lacks.
    #[error("{0}")]
    Options(String),
    /// A [`Progress`](crate::Progress) observer asked for the work to stop.
    #[error("interrupted")]
    Interrupted,
}

/// Why a model file cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelFault {
    /// It is some other kind of file.
    #[error("not a keyforest model; `keyforest train` makes one")]
    Foreign,
    /// Its end is missing.
    #[error("the model is cut short after {found} bytes; copy or download it again")]
    Truncated {
        /// The bytes that are there.
        found: u64,
    },
    /// Its contents have changed since it was written.
    #[error("the model is corrupt ({0}); copy it again or retrain it")]
    Corrupt(String),
    /// A later release wrote it.
    #[error("the model has format {found}, and this keyforest reads up to format {supported}; upgrade keyforest")]
    TooNew {
        /// The file's format number.
        found: u32,
        /// The newest format that this release reads.
        supported: u32,
    },
}

impl Error {
    /// For `map_err`: names the file in a system error.
    pub(crate) fn io(path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { path: path.as_ref().to_owned(), source }
    }
}
