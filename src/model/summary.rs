//! What does a model say about itself?

use serde::{Deserialize, Serialize};

use super::{Model, file};
use crate::document::Language;
use crate::options::Preset;

const TOPIC_WORDS: usize = 10;

/// What training was given.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TrainingSummary {
    /// The release of keyforest that trained the model.
    pub version: String,
    /// The names of the files or data sets, those of a base model first.
    pub sources: Vec<String>,
    /// The seed.
    pub seed: u64,
    /// The different labelled documents that it learned from.
    pub labelled: usize,
    /// The different documents without labels, which gave only word statistics, vectors and topics.
    pub unlabelled: usize,
    /// The documents that repeated another, and were counted once.
    pub repeats: usize,
    /// The documents that were nearly the same as another, and were kept in one fold with it.
    pub near_repeats: usize,
    /// The documents that were left out for being in the other language.
    pub other_language: usize,
    /// The labelled documents behind the model that it was built on; zero if none.
    pub base_labelled: usize,
    /// The labels.
    pub labels: usize,
    /// The labels that occur in their document.
    pub labels_in_text: usize,
    /// The labels that are among their document's candidates.
    pub labels_in_candidates: usize,
}

/// What is in a model.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct ModelInfo {
    /// The file's format number.
    pub format: u32,
    /// Its language.
    pub language: Language,
    /// Its preset.
    pub preset: Preset,
    /// How it was trained.
    pub training: TrainingSummary,
    /// The forest's trees; zero if it was trained without labels.
    pub trees: usize,
    /// The names of the forest's features.
    pub features: Vec<String>,
    /// The entries of its own dictionary.
    pub dictionary_entries: usize,
    /// The words that it has statistics for.
    pub words: usize,
    /// The phrases that it has statistics for.
    pub phrases: usize,
    /// The words that it has vectors for.
    pub vectors: usize,
    /// The length of a vector.
    pub dimensions: usize,
    /// Each topic's likeliest words.
    pub topics: Vec<Vec<String>>,
}

impl Model {
    /// What is in the model, and how it was trained.
    pub fn info(&self) -> ModelInfo {
        let contents = self.contents();
        let topics = contents.topics.iter().flat_map(|topics| {
            (0..topics.len()).map(|topic| topics.top_words(topic, TOPIC_WORDS).into_iter().map(String::from).collect())
        });
        ModelInfo {
            format: file::FORMAT,
            language: contents.language,
            preset: contents.preset,
            training: contents.summary.clone(),
            trees: contents.forest.as_ref().map_or(0, |forest| forest.tree_count()),
            features: contents.forest.as_ref().map_or_else(Vec::new, |_| contents.columns.clone()),
            dictionary_entries: contents.dictionary.len(),
            words: contents.statistics.word_count(),
            phrases: contents.statistics.phrase_count(),
            vectors: contents.vectors.as_ref().map_or(0, |vectors| vectors.len()),
            dimensions: contents.vectors.as_ref().map_or(0, |vectors| vectors.dimensions()),
            topics: topics.collect(),
        }
    }
}
