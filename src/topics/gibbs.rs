//! Which topic does each word of a text belong to? Collapsed Gibbs sampling, for training and for new documents.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::corpus::Sample;
use crate::error::Result;
use crate::progress::Progress;

/// The prior count of each word in each topic.
pub(super) const BETA: f32 = 0.01;

/// The prior count of each topic in each document.
pub(super) fn alpha(topics: usize) -> f32 {
    50.0 / topics as f32
}

/// How many of a word's occurrences one topic has.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Tally {
    pub(super) topic: u16,
    pub(super) count: u32,
}

/// Draws topics for the words of one document.
///
/// A topic's chance is `(tally + β) · weight`, where `weight = (in document + α) / (in corpus + words · β)`. A word has
/// tallies in few topics, and β is small, so most draws never look at the other topics.
pub(super) struct Sampler {
    alpha: f32,
    /// Each topic's count in the corpus.
    pub(super) sizes: Vec<u32>,
    smoothing: f32,
    pub(super) in_document: Vec<u32>,
    weights: Vec<f32>,
    total_weight: f32,
    running: Vec<f32>,
    pub(super) random: Rng,
}

impl Sampler {
    pub(super) fn new(sizes: Vec<u32>, words: usize, seed: u64) -> Self {
        let topics = sizes.len();
        Self {
            alpha: alpha(topics),
            sizes,
            smoothing: words as f32 * BETA,
            in_document: vec![0; topics],
            weights: vec![0.0; topics],
            total_weight: 0.0,
            running: vec![0.0; topics],
            random: Rng::with_seed(seed),
        }
    }

    /// Starts on a document whose words have these topics.
    pub(super) fn open(&mut self, assigned: &[u16]) {
        self.in_document.fill(0);
        assigned.iter().for_each(|&topic| self.in_document[usize::from(topic)] += 1);
        for topic in 0..self.weights.len() {
            self.weights[topic] = self.weight(topic);
        }
        self.total_weight = self.weights.iter().sum();
    }

    #[inline]
    fn weight(&self, topic: usize) -> f32 {
        (self.in_document[topic] as f32 + self.alpha) / (self.sizes[topic] as f32 + self.smoothing)
    }

    /// Changes a topic's count in the document and in the corpus.
    #[inline]
    pub(super) fn count(&mut self, topic: u16, in_document: i32, in_corpus: i32) {
        let topic = usize::from(topic);
        self.in_document[topic] = self.in_document[topic].wrapping_add_signed(in_document);
        self.sizes[topic] = self.sizes[topic].wrapping_add_signed(in_corpus);
        let weight = self.weight(topic);
        self.total_weight += weight - self.weights[topic];
        self.weights[topic] = weight;
    }

    #[inline]
    pub(super) fn draw(&mut self, tallies: &[Tally]) -> u16 {
        let mut mass = 0.0;
        for (tally, running) in tallies.iter().zip(&mut self.running) {
            mass += tally.count as f32 * self.weights[usize::from(tally.topic)];
            *running = mass;
        }
        let point = self.random.f32() * (mass + BETA * self.total_weight);
        if let Some((tally, _)) = tallies.iter().zip(&self.running).find(|&(_, &running)| point < running) {
            return tally.topic;
        }
        let mut rest = (point - mass) / BETA;
        let reached = self.weights.iter().position(|weight| {
            rest -= weight;
            rest < 0.0
        });
        reached.unwrap_or(self.weights.len() - 1) as u16
    }
}

#[inline]
fn add(tallies: &mut Vec<Tally>, topic: u16) {
    match tallies.iter_mut().find(|tally| tally.topic == topic) {
        Some(tally) => tally.count += 1,
        None => tallies.push(Tally { topic, count: 1 }),
    }
}

#[inline]
fn remove(tallies: &mut Vec<Tally>, topic: u16) {
    if let Some(index) = tallies.iter().position(|tally| tally.topic == topic) {
        tallies[index].count -= 1;
        if tallies[index].count == 0 {
            tallies.swap_remove(index);
        }
    }
}

/// Returns each word's tallies after `sweeps` readings of the sample, on one thread so that they always repeat.
pub(super) fn learn(
    sample: &Sample,
    topics: usize,
    sweeps: usize,
    seed: u64,
    progress: &Progress,
) -> Result<Vec<Vec<Tally>>> {
    let documents = &sample.corpus.documents;
    let mut sampler = Sampler::new(vec![0; topics], sample.counts.len(), seed);
    let mut tallies = vec![Vec::new(); sample.counts.len()];
    let mut assigned: Vec<Vec<u16>> = documents.iter().map(|words| vec![0; words.len()]).collect();
    for (&word, topic) in documents.iter().flatten().zip(assigned.iter_mut().flatten()) {
        *topic = sampler.random.u16(..topics as u16);
        sampler.sizes[usize::from(*topic)] += 1;
        add(&mut tallies[word as usize], *topic);
    }
    for sweep in 0..sweeps {
        for (words, assigned) in documents.iter().zip(&mut assigned) {
            sampler.open(assigned);
            for (&word, topic) in words.iter().zip(assigned) {
                let tallies = &mut tallies[word as usize];
                remove(tallies, *topic);
                sampler.count(*topic, -1, -1);
                *topic = sampler.draw(tallies);
                sampler.count(*topic, 1, 1);
                add(tallies, *topic);
            }
        }
        // With the largest tallies first, the searches end early.
        if sweep % 8 == 0 || sweep + 1 == sweeps {
            tallies.iter_mut().for_each(|tallies| tallies.sort_by_key(|tally| std::cmp::Reverse(tally.count)));
        }
        progress.step("learning topics", sweep + 1, sweeps)?;
    }
    Ok(tallies)
}
