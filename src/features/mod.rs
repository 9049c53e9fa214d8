//! Which numbers describe a candidate? Named columns in one flat matrix, made alike in training and extraction.

mod classic;
mod columns;
mod context;
mod english;
mod genre;
mod meaning;
mod rivals;
mod shortlist;
mod wording;

use std::ops::{Index, IndexMut};

use columns::{CLASSIC_WIDTH, Column};
pub(crate) use columns::{COLUMNS, Description};
pub(crate) use context::NEVER;
pub(crate) use rivals::UNRIVALLED;

use crate::analysis::Analysis;
use crate::candidates::Candidates;
use crate::document::Language;
use crate::forest::Rows;
use crate::graph::WordGraph;
use crate::options::Preset;
use crate::statistics::{Lexicon, PhraseFacts, WordFacts};
use crate::vectors::Vectors;

/// All that features know beyond the document.
#[derive(Clone, Copy)]
pub(crate) struct Knowledge<'a> {
    pub(crate) preset: Preset,
    pub(crate) lexicon: &'a Lexicon,
    pub(crate) vectors: Option<&'a Vectors>,
}

/// A row for each candidate, and the buffers behind them.
#[derive(Default)]
pub(crate) struct Features {
    cells: Vec<f32>,
    width: usize,
    /// For each word of the document.
    word_facts: Vec<WordFacts>,
    /// For each shortlisted candidate.
    estimates: Vec<Estimate>,
    shortlist: shortlist::Buffers,
    graph: WordGraph,
    meaning: meaning::Buffers,
    context: context::Buffers,
    wording: wording::Buffers,
    rivals: rivals::Buffers,
}

/// What was learned of a candidate in shortlisting it.
#[derive(Debug, Clone, Copy, Default)]
struct Estimate {
    /// Its place before the cut.
    place: u32,
    /// Roughly, its log-odds.
    promise: f32,
    facts: PhraseFacts,
    tags_lift: f32,
    lengths_lift: f32,
    /// Sums over its occurrences.
    context_lift: f32,
    left_open: f32,
    right_open: f32,
}

/// What the parts of this module read.
#[derive(Clone, Copy)]
struct Scene<'a> {
    analysis: &'a Analysis,
    candidates: &'a Candidates,
    lexicon: &'a Lexicon,
    word_facts: &'a [WordFacts],
}

/// Its length is known to the compiler, which then checks no column.
struct Row<'a>(&'a mut [f32; COLUMNS.len()]);

impl Index<Column> for Row<'_> {
    type Output = f32;

    fn index(&self, column: Column) -> &f32 {
        &self.0[column as usize]
    }
}

impl IndexMut<Column> for Row<'_> {
    fn index_mut(&mut self, column: Column) -> &mut f32 {
        &mut self.0[column as usize]
    }
}

impl Preset {
    pub(crate) fn columns(self) -> &'static [Description] {
        match self {
            Self::Default => COLUMNS,
            Self::Classic => &COLUMNS[..CLASSIC_WIDTH],
        }
    }
}

impl Features {
    /// Cuts the proposed candidates down to the promising ones, and fills a row for each.
    pub(crate) fn describe(&mut self, analysis: &Analysis, candidates: &mut Candidates, knowledge: Knowledge<'_>) {
        let Knowledge { preset, lexicon, .. } = knowledge;
        self.word_facts.clear();
        self.word_facts.extend(analysis.words.iter().map(|word| lexicon.word(word.key.key)));
        let scene = Scene { analysis, candidates, lexicon, word_facts: &self.word_facts };
        self.shortlist.choose(scene, preset, &mut self.estimates);
        candidates.keep(self.estimates.iter().map(|estimate| estimate.place as usize));
        candidates.locate();

        let scene = Scene { analysis, candidates, lexicon, word_facts: &self.word_facts };
        self.width = preset.columns().len();
        self.cells.clear();
        if candidates.list.is_empty() {
            return;
        }
        let ranks = crate::score::text_rank(analysis, None, &mut self.graph);
        self.meaning.prepare(scene, knowledge);
        let genre = genre::Genre::of(scene);
        if preset == Preset::Default {
            self.context.prepare(analysis);
            self.wording.prepare(scene);
        }
        for (candidate, estimate) in candidates.list.iter().zip(&self.estimates) {
            let row = &mut Row(&mut [0.0; COLUMNS.len()]);
            classic::fill(scene, candidate, estimate, ranks, row);
            self.meaning.fill(analysis, candidate, knowledge.vectors, row);
            if preset == Preset::Default {
                self.context.fill(scene, candidate, estimate, row);
                self.wording.fill(scene, candidate, estimate, row);
                genre.fill(scene, candidate, row);
                if analysis.language == Language::English {
                    english::fill(scene, candidate, row);
                }
            }
            self.cells.extend_from_slice(&row.0[..self.width]);
        }
        if preset == Preset::Default {
            self.rivals.fill(scene, &self.estimates, &mut self.cells);
        }
    }

    /// Of the document last described, if that had candidates and the model has vectors.
    pub(crate) fn document_vector(&self) -> &[f32] {
        &self.meaning.document
    }

    pub(crate) fn rows(&self) -> Rows<'_> {
        Rows { cells: &self.cells, width: self.width.max(1) }
    }
}

#[cfg(test)]
mod tests;
