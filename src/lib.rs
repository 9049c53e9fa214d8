//! Keyword extraction for Chinese and English text.

#![warn(missing_docs)]

mod analysis;
mod atomic;
#[cfg(feature = "cli")]
pub mod cli;
mod corpus;
pub mod dictionary;
mod document;
mod error;
mod graph;
pub mod input;
pub mod output;
mod progress;
mod text;
mod topics;
mod vectors;

pub use dictionary::Dictionary;
pub use document::{Document, Field, Keyword, Language, MAX_DOCUMENT_BYTES, Span};
pub use error::{Error, ModelFault, Result};
pub use progress::Progress;
