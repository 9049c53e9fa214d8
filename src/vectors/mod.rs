//! Where do a word and a document lie in the space of meanings?

mod arithmetic;
mod export;
mod infer;
mod layout;
mod objective;
mod read;
mod stored;
mod train;

use finalfusion::embeddings::Embeddings;
use finalfusion::storage::{NdArray, StorageView};
use finalfusion::vocab::{SimpleVocab, Vocab};
use serde::{Deserialize, Serialize};

use self::infer::Predictor;
use self::stored::{Rounded, Stored};
pub(crate) use self::train::VectorSettings;
use crate::corpus::Corpus;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::text::{Key, KeyMap, KeySet};

/// A vector for each of at least one word.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub(crate) struct Vectors {
    /// The rows keep their lengths, which the Euclidean distance needs; the norms are all 1.
    embeddings: Embeddings<SimpleVocab, NdArray>,
    rows: KeyMap<u32>,
    predictor: Option<Predictor>,
}

impl Vectors {
    /// Learns vectors from `corpus`, or none if no word is frequent enough.
    pub(crate) fn train(corpus: &Corpus, settings: &VectorSettings, progress: &Progress) -> Result<Option<Self>> {
        let sample = corpus.sample(settings.min_count, settings.max_words, settings.max_tokens(), settings.seed);
        if sample.counts.is_empty() {
            return Ok(None);
        }
        let weights = train::learn(&sample, settings, progress)?;
        // Words that differ only in their spaces have one key, which goes to the commoner.
        let mut keys = KeySet::default();
        let kept: Vec<usize> =
            (0..sample.counts.len()).filter(|&row| keys.insert(Key::of(&sample.corpus.words[row]))).collect();
        let dimensions = settings.dimensions;
        let values = |matrix: &arithmetic::Matrix| -> Vec<f32> {
            let values = matrix.values();
            kept.iter().flat_map(|&row| &values[row * dimensions..][..dimensions]).copied().collect()
        };
        let mut inputs = values(&weights.inputs);
        if !settings.infers {
            centre(&mut inputs, dimensions);
        }
        let counts = kept.iter().map(|&row| sample.counts[row]).collect();
        let stored = Stored {
            words: kept.iter().map(|&row| sample.corpus.words[row].clone()).collect(),
            dimensions,
            inputs: Rounded::new(&inputs, dimensions),
            predictor: settings.infers.then(|| (Rounded::new(&values(&weights.outputs), dimensions), counts)),
        };
        Self::try_from(stored).map(Some).map_err(|cause| Error::Training(cause.into()))
    }

    pub(crate) fn dimensions(&self) -> usize {
        self.embeddings.dims()
    }

    /// The number of words.
    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub(crate) fn row(&self, word: Key) -> Option<u32> {
        self.rows.get(&word).copied()
    }

    #[inline]
    pub(crate) fn vector(&self, row: u32) -> &[f32] {
        let dimensions = self.dimensions();
        &self.values()[row as usize * dimensions..][..dimensions]
    }

    /// Writes the Doc2Vec vector of a document whose known words, in reading order, are `rows`; zeros if it has none.
    /// Returns false, and writes nothing, if these vectors cannot infer.
    pub(crate) fn infer(&self, rows: &[u32], out: &mut [f32]) -> bool {
        self.predictor.as_ref().map(|predictor| predictor.infer(rows, out)).is_some()
    }

    fn words(&self) -> &[String] {
        self.embeddings.vocab().words()
    }

    #[inline]
    fn values(&self) -> &[f32] {
        self.embeddings.storage().view().to_slice().expect("the rows were laid out in order")
    }
}

/// Takes away the mean row. Negative sampling pushes all words one way, which would make all means look alike.
fn centre(values: &mut [f32], dimensions: usize) {
    let rows = (values.len() / dimensions) as f32;
    let mut mean = vec![0.0; dimensions];
    for row in values.chunks_exact(dimensions) {
        mean.iter_mut().zip(row).for_each(|(mean, value)| *mean += value / rows);
    }
    for row in values.chunks_exact_mut(dimensions) {
        row.iter_mut().zip(&mean).for_each(|(value, mean)| *value -= mean);
    }
}

#[cfg(test)]
mod tests;
