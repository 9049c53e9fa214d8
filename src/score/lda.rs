//! How well does a word suit the topics of its document?

use crate::analysis::{Analysis, Kind};
use crate::topics::Topics;

/// A document's place among a model's topics.
pub(crate) struct DocumentTopics<'a> {
    topics: &'a Topics,
    /// For each word of the document, its row among the topics' words.
    rows: Vec<Option<u32>>,
    /// θ(topic | document).
    shares: Vec<f32>,
}

impl<'a> DocumentTopics<'a> {
    pub(crate) fn infer(analysis: &Analysis, topics: &'a Topics) -> Self {
        let rows: Vec<_> = analysis.words.iter().map(|word| topics.row(word.key.key)).collect();
        let content = analysis.tokens.iter().filter(|token| token.kind == Kind::Content);
        let known: Vec<u32> = content.filter_map(|token| rows[token.word as usize]).collect();
        Self { topics, shares: topics.infer(&known), rows }
    }

    /// The function from a word of the document to p(word | document) = Σ φ(word | topic) · θ(topic | document).
    pub(crate) fn likelihood(&self) -> impl Fn(u32) -> f32 {
        let mixture = self.topics.mixture(&self.shares);
        move |word| mixture(self.rows[word as usize])
    }

    /// As [`Self::likelihood`], but with each topic's φ scaled to sum to 1 over `words`, and without the topics that
    /// have less than an even share of the document.
    pub(super) fn affinity<Words: Iterator<Item = u32>>(
        &self,
        words: Words,
    ) -> impl Fn(u32) -> f32 + use<'_, 'a, Words> {
        let masses = self.topics.masses(words.map(|word| self.rows[word as usize]));
        // A little under, so that a document that favours no topic keeps them all.
        let even_share = 0.999 / self.shares.len() as f32;
        let weight = |(&share, mass): (&f32, f32)| if share >= even_share && mass > 0.0 { share / mass } else { 0.0 };
        let mixture = self.topics.mixture(&self.shares.iter().zip(masses).map(weight).collect::<Vec<_>>());
        move |word| mixture(self.rows[word as usize])
    }
}
