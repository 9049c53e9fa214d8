//! How are word and document vectors learned together? PV-DBOW with skip-gram, by negative sampling.
//!
//! One thread does it all, so that the result cannot depend on how many there are.

use fastrand::Rng;

use super::arithmetic::{Arithmetic, Job, Matrix, NARROW, WIDE, run_fastest};
use super::objective::{Objective, rate};
use crate::corpus::Sample;
use crate::error::Result;
use crate::progress::Progress;

/// How vectors are trained.
#[derive(Debug, Clone)]
pub(crate) struct VectorSettings {
    pub(super) seed: u64,
    pub(super) dimensions: usize,
    /// The furthest neighbour that predicts a word.
    window: u32,
    pub(super) min_count: u32,
    pub(super) max_words: usize,
    /// Words of running text to learn from, over all epochs.
    budget: usize,
    min_epochs: usize,
    max_epochs: usize,
    pub(super) infers: bool,
}

impl VectorSettings {
    /// Word2Vec and Doc2Vec vectors, which can infer a new document's vector.
    pub(crate) fn classic(seed: u64) -> Self {
        Self {
            seed,
            dimensions: WIDE,
            window: 5,
            min_count: 2,
            max_words: 100_000,
            budget: 20_000_000,
            min_epochs: 3,
            max_epochs: 50,
            infers: true,
        }
    }

    /// Small, quickly trained word vectors, for taking means.
    pub(crate) fn light(seed: u64) -> Self {
        Self {
            seed,
            dimensions: NARROW,
            window: 2,
            min_count: 3,
            max_words: 20_000,
            budget: 12_000_000,
            min_epochs: 3,
            max_epochs: 30,
            infers: false,
        }
    }

    pub(super) fn max_tokens(&self) -> usize {
        self.budget / self.min_epochs
    }

    fn epochs(&self, tokens: usize) -> usize {
        (self.budget / tokens).clamp(self.min_epochs, self.max_epochs)
    }
}

/// What is being learned.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Weights {
    /// The words' vectors, then the documents'.
    pub(super) inputs: Matrix,
    pub(super) outputs: Matrix,
}

impl Weights {
    pub(super) fn new(sample: &Sample, dimensions: usize, random: &mut Rng) -> Self {
        let (words, documents) = (sample.counts.len(), sample.corpus.documents.len());
        Self {
            inputs: Matrix::from_fn(words + documents, dimensions, || (random.f32() * 2.0 - 1.0) / dimensions as f32),
            outputs: Matrix::from_fn(words, dimensions, || 0.0),
        }
    }
}

/// One reading of one document.
pub(super) struct Reading<'a> {
    pub(super) weights: &'a mut Weights,
    pub(super) objective: &'a Objective,
    pub(super) random: &'a mut Rng,
    pub(super) document_row: u32,
    pub(super) words: &'a [u32],
    pub(super) window: u32,
    pub(super) rate: f32,
}

impl Job for Reading<'_> {
    #[inline(always)]
    fn run<const BLOCKS: usize>(self, arithmetic: impl Arithmetic) {
        let (inputs, outputs) = (self.weights.inputs.rows_mut::<BLOCKS>(), self.weights.outputs.rows_mut());
        for (position, &word) in self.words.iter().enumerate() {
            // The document and all the neighbours share one draw of noise words, which then stay in the cache.
            let targets = self.objective.targets(word, self.random);
            let reach = self.random.u32(1..=self.window) as usize;
            for neighbour in position.saturating_sub(reach)..(position + reach + 1).min(self.words.len()) {
                let row = if neighbour == position { self.document_row } else { self.words[neighbour] };
                let input = &mut inputs[row as usize];
                let steps = self.objective.steps(arithmetic, input, outputs, &targets, self.rate);
                // A block at a time, so that its old and new values fit in the registers.
                for (block, input) in input.iter_mut().enumerate() {
                    let (old, mut new) = (*input, *input);
                    for (&target, step) in targets.iter().zip(steps) {
                        let output = &mut outputs[target as usize][block];
                        arithmetic.add_scaled(&mut new, step, output);
                        arithmetic.add_scaled(output, step, &old);
                    }
                    *input = new;
                }
            }
        }
    }
}

/// Learns from a sample that has at least one word.
pub(super) fn learn(sample: &Sample, settings: &VectorSettings, progress: &Progress) -> Result<Weights> {
    const STAGE: &str = "learning word vectors";
    /// A long document is read in pieces, so that the rate falls and an interruption is seen in time.
    const PIECE: usize = 10_000;
    let mut random = Rng::with_seed(settings.seed);
    let mut weights = Weights::new(sample, settings.dimensions, &mut random);
    let objective = Objective::new(&sample.counts);
    let epochs = settings.epochs(sample.tokens);
    let (mut done, total) = (0, epochs * sample.tokens);
    let mut kept = Vec::new();
    for _ in 0..epochs {
        for (document, document_row) in sample.corpus.documents.iter().zip(sample.counts.len() as u32..) {
            for piece in document.chunks(PIECE) {
                kept.clear();
                kept.extend(piece.iter().filter(|&&word| objective.keeps(word, &mut random)));
                run_fastest(
                    settings.dimensions,
                    Reading {
                        weights: &mut weights,
                        objective: &objective,
                        random: &mut random,
                        document_row,
                        words: &kept,
                        window: settings.window,
                        rate: rate(done as f32 / total as f32),
                    },
                );
                done += piece.len();
                progress.step(STAGE, done, total)?;
            }
        }
    }
    Ok(weights)
}
