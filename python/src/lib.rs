//! `keyforest._native`: how does Python reach the library? The package's Python source is the public face of this.

mod convert;
mod dictionary;
mod documents;
mod error;
mod extractor;
mod job;
mod learn;
mod model;
mod results;

use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        dictionary::{Dictionary, IdfTable},
        documents::Documents,
        extractor::Extractor,
        learn::{Training, cross_validate, evaluate, mine, train},
        model::Model,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, and gives its exit status.
    #[pyfunction]
    fn run(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| {
            let status = keyforest::cli::run(arguments);
            // Only a Rust program flushes at its exit, where it too has nowhere to report a failure.
            let _ = std::io::stdout().flush();
            status
        })
    }
}
