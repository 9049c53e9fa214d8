//! How are a corpus's sums looked up during extraction?

use super::{ONE, PhraseRow, Role, ShapeRow, WordRow};
use crate::text::{Key, KeyMap};

/// The imaginary keywords that each ratio starts from. A whole phrase is seldom seen, so each sighting must count for more.
const WORD_CAUTION: f32 = 1.5;
const PHRASE_CAUTION: f32 = 0.3;

/// The sums, turned into the numbers that features use.
#[derive(Debug, Default)]
pub(crate) struct Lexicon {
    unknown_word: WordFacts,
    words: KeyMap<WordFacts>,
    phrases: KeyMap<PhraseFacts>,
    shapes: KeyMap<f32>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct WordFacts {
    /// log(N / (n + 1)), as the paper has it.
    pub(crate) idf: f32,
    lifts: [f32; Role::COUNT],
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct PhraseFacts {
    /// The documents that have it as a candidate.
    pub(crate) documents: f32,
    /// The documents that have it as a label, in their text or not.
    pub(crate) labels: f32,
    keywords: f32,
    expected: f32,
}

/// The log of keywords over expected keywords, drawn towards zero where there is little to go on.
fn lift(keywords: f32, expected: f32, caution: f32) -> f32 {
    ((keywords + caution) / (expected + caution)).ln()
}

fn row_lift(sums: &[u32]) -> f32 {
    match sums {
        [0, 0] => 0.0,
        _ => lift(sums[0] as f32, sums[1] as f32, WORD_CAUTION * ONE as f32),
    }
}

impl WordFacts {
    pub(crate) fn lift(&self, role: Role) -> f32 {
        self.lifts[role as usize]
    }
}

impl PhraseFacts {
    pub(crate) fn lift(&self) -> f32 {
        if self.documents + self.labels == 0.0 { 0.0 } else { lift(self.keywords, self.expected, PHRASE_CAUTION) }
    }

    /// Listing a term is evidence of the same kind as choosing it as a keyword once, so a dictionary that the forest
    /// was not trained with still counts, and counts for little where the corpus has shown the term to be dull.
    pub(crate) fn as_term(self) -> Self {
        let (keywords, labels) = (self.keywords.max(1.0), self.labels.max(1.0));
        Self { documents: self.documents.max(1.0), labels, keywords, expected: self.expected.max(0.25) }
    }
}

impl Lexicon {
    pub(super) fn new(
        documents: u32,
        words: impl Iterator<Item = (Key, WordRow)>,
        phrases: impl Iterator<Item = (Key, PhraseRow)>,
        shapes: impl Iterator<Item = (Key, ShapeRow)>,
    ) -> Self {
        let word = |row: WordRow| WordFacts {
            idf: (documents.max(1) as f32 / (row[0] as f32 + 1.0)).ln(),
            lifts: std::array::from_fn(|role| row_lift(&row[1 + 2 * role..][..2])),
        };
        let phrase = |[documents, labels, keywords, expected]: PhraseRow| PhraseFacts {
            documents: documents as f32,
            labels: labels as f32,
            keywords: keywords as f32 / ONE as f32,
            expected: expected as f32 / ONE as f32,
        };
        Self {
            unknown_word: word(WordRow::default()),
            words: words.map(|(key, row)| (key, word(row))).collect(),
            phrases: phrases.map(|(key, row)| (key, phrase(row))).collect(),
            shapes: shapes.map(|(key, row)| (key, row_lift(&row))).collect(),
        }
    }

    pub(crate) fn word(&self, key: Key) -> WordFacts {
        self.words.get(&key).copied().unwrap_or(self.unknown_word)
    }

    /// The IDF of a word that the corpus does not have.
    pub(crate) fn highest_idf(&self) -> f32 {
        self.unknown_word.idf
    }

    pub(crate) fn phrase(&self, key: Key) -> PhraseFacts {
        self.phrases.get(&key).copied().unwrap_or_default()
    }

    pub(crate) fn shape_lift(&self, key: Key) -> f32 {
        self.shapes.get(&key).copied().unwrap_or_default()
    }
}
