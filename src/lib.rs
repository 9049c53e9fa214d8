//! Keyword extraction for Chinese and English text.

#![warn(missing_docs)]

mod analysis;
mod atomic;
mod candidates;
#[cfg(feature = "cli")]
pub mod cli;
mod corpus;
pub mod dictionary;
mod document;
mod error;
mod evaluate;
mod explain;
mod extract;
mod features;
mod forest;
mod graph;
pub mod input;
mod knob;
mod mine;
mod model;
mod options;
pub mod output;
mod progress;
mod repeats;
mod score;
mod select;
#[cfg(feature = "server")]
mod server;
mod statistics;
mod text;
mod topics;
mod train;
mod vectors;

pub use dictionary::Dictionary;
pub use document::{Document, Field, Keyword, Language, MAX_DOCUMENT_BYTES, Span};
pub use error::{Error, ModelFault, Result};
pub use evaluate::{
    EvaluateOptions, Evaluation, Figures, KeywordChange, MethodResult, Preview, Report, cross_validate, evaluate,
    preview,
};
pub use explain::{Explanation, Fate, FeatureEffect, ScoredCandidate, Verdict};
pub use extract::{Extractor, WordOptions};
use knob::knob;
pub use mine::{MineOptions, mine};
pub use model::{Model, ModelInfo, TrainingSummary};
pub use options::{Dedup, Method, Options, Preset};
pub use progress::Progress;
pub use train::{Base, TrainOptions, train};
