//! Fast, trainable keyword extraction for Chinese and English text.
//!
//! An [`Extractor`] works at once, with the built-in models:
//!
//! ```
//! use keyforest::{Document, Extractor};
//!
//! let article = Document::new("数字孪生走进炼钢车间", "钢厂为转炉建立了数字孪生模型，操作工可以先在数字孪生环境里试验配料方案。");
//! let keywords = Extractor::default().extract(&article)?;
//! assert_eq!(keywords[0].text, "数字孪生");
//! # Ok::<(), keyforest::Error>(())
//! ```
//!
//! [`train`] makes a [`Model`] from labelled documents, which [`input`] reads from files, and [`evaluate`] measures it:
//!
//! ```
//! use keyforest::{Dictionary, EvaluateOptions, Extractor, Model, Options, TrainOptions, evaluate, input, train};
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("industry.model");
//!
//! let articles = input::read_all(&["examples/articles.jsonl".into()], &Default::default())?.documents;
//! let (unseen, labelled) = articles.split_at(3);
//! train(labelled, &TrainOptions::default())?.save(&path)?;
//!
//! let extractor = Extractor::new(Some(Model::load(&path)?), &Dictionary::default(), Options::default())?;
//! let evaluation = evaluate(&extractor, unseen, &EvaluateOptions::default())?;
//! println!("F1: {:.1}", evaluation.methods[0].figures.f1);
//! # Ok::<(), keyforest::Error>(())
//! ```
//!
//! A [`Dictionary`] takes effect with no retraining, and [`mine`] proposes terms for one:
//!
//! ```
//! use keyforest::{Dictionary, Document, Extractor, Options};
//!
//! let options = Options { only_dict: true, spans: true, ..Options::default() };
//! let extractor = Extractor::new(None, &Dictionary::from_terms(["opc ua"]), options)?;
//! let keywords = extractor.extract(&Document::new("", "所有产线都通过OPC UA上报数据。"))?;
//! assert_eq!((keywords[0].text.as_str(), keywords[0].spans[0].start), ("OPC UA", 7));
//! # Ok::<(), keyforest::Error>(())
//! ```
//!
//! # Cargo features
//!
//! All are on by default. A library user needs neither of the first two.
//!
//! - `cli`: the `keyforest` command.
//! - `server`: `keyforest serve`.
//! - `builtin-models`: the Chinese and English models, whose training data has terms of its own.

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
pub use mine::{MineOptions, mine};
pub use model::{Model, ModelInfo, TrainingSummary};
pub use options::{Dedup, Method, Options, Preset};
pub use progress::Progress;
pub use train::{Base, TrainOptions, train};
