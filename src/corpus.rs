//! Which words does each document of a corpus hold? Vectors and topics are learned from this.

/// Documents as numbered content words, in reading order.
#[derive(Debug, Default)]
pub(crate) struct Corpus {
    /// Each distinct word, folded and, for English, stemmed.
    pub(crate) words: Vec<String>,
    /// Indexes into `words`.
    pub(crate) documents: Vec<Vec<u32>>,
}
