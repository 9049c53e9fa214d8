//! Which subjects does a corpus have, and which of them is a document about? Latent Dirichlet allocation.

mod gibbs;

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use self::gibbs::{BETA, Sampler, Tally};
use crate::corpus::Corpus;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::text::{Key, KeyMap};

const DEFAULT_TOPICS: usize = 50;
const MAX_TOPICS: usize = 1000;
const MAX_WORDS: usize = 50_000;
/// A larger corpus is sampled.
const MAX_TOKENS: usize = 3_000_000;
/// Training makes about this many draws, within the limits on its sweeps.
const BUDGET: usize = 60_000_000;
const MIN_SWEEPS: usize = 50;
const MAX_SWEEPS: usize = 1000;
/// A new document is swept this often to settle, and as often again to be measured.
const SETTLING_SWEEPS: usize = 5;
/// Every new document starts from this seed, so its topics do not depend on what was read before it.
const INFERENCE_SEED: u64 = 0;

/// Topics, each a distribution over words.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub(crate) struct Topics {
    stored: Stored,
    rows: KeyMap<u32>,
    /// Where each word's tallies start, and the last one's end.
    starts: Vec<usize>,
    /// Each topic's count in the corpus.
    sizes: Vec<u32>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Stored {
    topics: usize,
    words: Vec<String>,
    /// How many of `tallies` each word has.
    lengths: Vec<u16>,
    tallies: Vec<Tally>,
}

impl Topics {
    /// Learns `asked` topics, which may be none. If no number is asked for, a corpus too small for topics is no error.
    pub(crate) fn train(corpus: &Corpus, asked: Option<usize>, seed: u64, progress: &Progress) -> Result<Option<Self>> {
        let topic_count = asked.unwrap_or(DEFAULT_TOPICS);
        if topic_count > MAX_TOPICS {
            return Err(Error::Options(format!("--topics must be at most {MAX_TOPICS}, not {topic_count}")));
        }
        let sample = corpus.sample(2, MAX_WORDS, MAX_TOKENS, seed);
        if topic_count == 0 || sample.tokens == 0 && asked.is_none() {
            return Ok(None);
        }
        if sample.tokens == 0 {
            return Err(Error::Training("no word occurs twice, so there are no topics; add documents".into()));
        }
        let sweeps = (BUDGET / sample.tokens).clamp(MIN_SWEEPS, MAX_SWEEPS);
        let tallies = gibbs::learn(&sample, topic_count, sweeps, seed, progress)?;
        let lengths = tallies.iter().map(|tallies| tallies.len() as u16).collect();
        let stored = Stored { topics: topic_count, words: sample.corpus.words, lengths, tallies: tallies.concat() };
        Self::try_from(stored).map(Some).map_err(|cause| Error::Training(cause.into()))
    }

    /// The number of topics.
    pub(crate) fn len(&self) -> usize {
        self.sizes.len()
    }

    /// A topic's `n` likeliest words, likeliest first.
    pub(crate) fn top_words(&self, topic: usize, n: usize) -> Vec<&str> {
        let count =
            |row| self.tallies(row).iter().find(|tally| usize::from(tally.topic) == topic).map(|tally| tally.count);
        let words = self.stored.words.iter().zip(0..);
        let mut words: Vec<_> = words.filter_map(|(word, row)| Some((Reverse(count(row)?), word.as_str()))).collect();
        words.sort_unstable();
        words.into_iter().take(n).map(|(_, word)| word).collect()
    }

    pub(crate) fn row(&self, word: Key) -> Option<u32> {
        self.rows.get(&word).copied()
    }

    /// θ(topic | document), for a document whose known words are `rows`.
    pub(crate) fn infer(&self, rows: &[u32]) -> Vec<f32> {
        let mut sampler = Sampler::new(self.sizes.clone(), self.stored.words.len(), INFERENCE_SEED);
        sampler.open(&[]);
        let mut assigned = vec![0; rows.len()];
        let mut shares = vec![gibbs::alpha(self.len()); self.len()];
        for sweep in 0..2 * SETTLING_SWEEPS {
            for (&row, topic) in rows.iter().zip(&mut assigned) {
                if sweep > 0 {
                    sampler.count(*topic, -1, 0);
                }
                *topic = sampler.draw(self.tallies(row));
                sampler.count(*topic, 1, 0);
            }
            if sweep >= SETTLING_SWEEPS {
                let counts = shares.iter_mut().zip(&sampler.in_document);
                counts.for_each(|(share, &count)| *share += count as f32 / SETTLING_SWEEPS as f32);
            }
        }
        let total: f32 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= total);
        shares
    }

    /// The function from a word to `Σ weights[topic] · φ(word | topic)`. An unknown word has only the prior's share.
    pub(crate) fn mixture(&self, weights: &[f32]) -> impl Fn(Option<u32>) -> f32 + use<'_> {
        let units: Vec<f32> = weights.iter().zip(self.totals()).map(|(weight, total)| weight / total).collect();
        let prior = BETA * units.iter().sum::<f32>();
        move |row| {
            let tallies = row.map_or(&[][..], |row| self.tallies(row));
            prior + tallies.iter().map(|tally| tally.count as f32 * units[usize::from(tally.topic)]).sum::<f32>()
        }
    }

    /// For each topic, the sum of φ(word | topic) over `words`.
    pub(crate) fn masses(&self, words: impl Iterator<Item = Option<u32>>) -> Vec<f32> {
        let (mut counts, mut prior) = (vec![0.0; self.len()], 0.0);
        for row in words {
            prior += BETA;
            for tally in row.map_or(&[][..], |row| self.tallies(row)) {
                counts[usize::from(tally.topic)] += tally.count as f32;
            }
        }
        counts.iter().zip(self.totals()).map(|(count, total)| (count + prior) / total).collect()
    }

    /// For each topic, the denominator of φ.
    fn totals(&self) -> impl Iterator<Item = f32> {
        self.sizes.iter().map(|&size| size as f32 + self.stored.words.len() as f32 * BETA)
    }

    #[inline]
    fn tallies(&self, row: u32) -> &[Tally] {
        &self.stored.tallies[self.starts[row as usize]..self.starts[row as usize + 1]]
    }
}

impl TryFrom<Stored> for Topics {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        const FAULT: &str = "the topics do not match their words";
        let mut starts = vec![0];
        stored.lengths.iter().for_each(|&length| starts.push(starts[starts.len() - 1] + usize::from(length)));
        if !(1..=MAX_TOPICS).contains(&stored.topics)
            || stored.words.is_empty()
            || stored.lengths.len() != stored.words.len()
            || starts.last() != Some(&stored.tallies.len())
        {
            return Err(FAULT);
        }
        let mut sizes = vec![0u32; stored.topics];
        for tally in &stored.tallies {
            let size = sizes.get_mut(usize::from(tally.topic)).ok_or(FAULT)?;
            *size = size.checked_add(tally.count).ok_or(FAULT)?;
        }
        // Backwards, so that of two words with one key the commoner is kept.
        let rows = stored.words.iter().enumerate().rev().map(|(row, word)| (Key::of(word), row as u32)).collect();
        Ok(Self { stored, rows, starts, sizes })
    }
}

impl From<Topics> for Stored {
    fn from(topics: Topics) -> Self {
        topics.stored
    }
}

#[cfg(test)]
mod tests;
