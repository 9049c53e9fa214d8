//! What does a corpus say about a word or a phrase?
//!
//! Labels are counted against expectation. Each candidate of a labelled document has a label-free [`prior`] chance of
//! being a keyword, and whatever it is made of or stands beside is credited with that chance and with the outcome.
//! The ratio of the two sums is what a word adds, beyond being frequent or early. Sums can be added and taken away, so
//! one pass gives the statistics of every fold, and a model can be built on another.

mod lexicon;
mod observe;
mod table;

use serde::{Deserialize, Serialize};

pub(crate) use lexicon::{Lexicon, PhraseFacts, WordFacts};
pub(crate) use observe::{Habit, Role, Shape, character_key, prior};
use table::{Counter, Table};

/// Sums are whole numbers, so that their order cannot matter. This many make one keyword.
const ONE: u32 = 256;

/// Documents, then keywords and expected keywords in each [`Role`].
type WordRow = [u32; 1 + 2 * Role::COUNT];
/// Documents, times given as a label, keywords and expected keywords.
type PhraseRow = [u32; 4];
/// Keywords and expected keywords.
type ShapeRow = [u32; 2];

/// The sums as a model stores them.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Statistics {
    pub(crate) documents: u32,
    words: Table,
    phrases: Table,
    shapes: Table,
}

/// The sums while they are being made.
#[derive(Default)]
pub(crate) struct Tally {
    documents: u32,
    words: Counter<WordRow>,
    phrases: Counter<PhraseRow>,
    shapes: Counter<ShapeRow>,
}

/// The fewest documents that something must stand in to be remembered, unless it has been part of a keyword.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Floor {
    pub(crate) word: u32,
    pub(crate) phrase: u32,
}

impl Floor {
    fn keeps_word(self, row: &WordRow) -> bool {
        row[0] >= self.word || row[1 + 2 * Role::Part as usize] > 0
    }

    fn keeps_phrase(self, row: &PhraseRow) -> bool {
        row[0] >= self.phrase || row[1] > 0
    }

    fn keeps_shape(row: &ShapeRow) -> bool {
        row[0] > 0 || row[1] >= ONE / 8
    }
}

impl Statistics {
    pub(crate) fn word_count(&self) -> usize {
        self.words.len()
    }

    pub(crate) fn phrase_count(&self) -> usize {
        self.phrases.len()
    }

    pub(crate) fn is_well_formed(&self) -> bool {
        self.words.holds::<WordRow>() && self.phrases.holds::<PhraseRow>() && self.shapes.holds::<ShapeRow>()
    }

    pub(crate) fn lexicon(&self) -> Lexicon {
        Lexicon::new(self.documents, self.words.keyed_rows(), self.phrases.keyed_rows(), self.shapes.keyed_rows())
    }

    pub(crate) fn tally(&self) -> Tally {
        let Self { documents, words, phrases, shapes } = self;
        Tally { documents: *documents, words: words.counter(), phrases: phrases.counter(), shapes: shapes.counter() }
    }
}

impl Tally {
    pub(crate) fn add(&mut self, other: &Self) {
        self.documents = self.documents.saturating_add(other.documents);
        self.words.add(&other.words);
        self.phrases.add(&other.phrases);
        self.shapes.add(&other.shapes);
    }

    pub(crate) fn has_phrase(&self, key: crate::text::Key) -> bool {
        self.phrases.contains(key)
    }

    /// What the documents outside `part` say: the same as if `part` had never been added.
    pub(crate) fn lexicon_without(&self, part: &Self, floor: Floor) -> Lexicon {
        Lexicon::new(
            self.documents - part.documents,
            self.words.without(&part.words).filter(|(_, row)| floor.keeps_word(row)),
            self.phrases.without(&part.phrases).filter(|(_, row)| floor.keeps_phrase(row)),
            self.shapes.without(&part.shapes).filter(|(_, row)| Floor::keeps_shape(row)),
        )
    }

    pub(crate) fn statistics(&self, floor: Floor) -> Statistics {
        Statistics {
            documents: self.documents,
            words: self.words.table(|row| floor.keeps_word(row)),
            phrases: self.phrases.table(|row| floor.keeps_phrase(row)),
            shapes: self.shapes.table(Floor::keeps_shape),
        }
    }
}
