//! How close is a candidate's vector to its document's?

use super::Column::{vector_cosine, vector_distance};
use super::{Knowledge, Row, Scene};
use crate::analysis::{Analysis, Kind};
use crate::candidates::Candidate;
use crate::options::Preset;
use crate::vectors::Vectors;

/// The distance of a candidate that has no vector. Its cosine is zero.
const UNKNOWN_DISTANCE: f32 = -1.0;

#[derive(Default)]
pub(super) struct Buffers {
    /// For each word of the document, its row among the vectors.
    rows: Vec<Option<u32>>,
    pub(super) document: Vec<f32>,
    document_square: f32,
    phrase: Vec<f32>,
}

fn add_scaled(sum: &mut [f32], weight: f32, vector: &[f32]) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += weight * value);
}

/// Eight sums side by side, which the compiler can turn into vector instructions.
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

impl Buffers {
    /// Finds the document's vector: inferred in the classic preset, and otherwise the IDF-weighted mean of its candidates' words.
    pub(super) fn prepare(&mut self, scene: Scene<'_>, knowledge: Knowledge<'_>) {
        let Some(vectors) = knowledge.vectors else { return };
        let analysis = scene.analysis;
        self.rows.clear();
        self.rows.resize(analysis.words.len(), None);
        let mut look_up = |index: usize| {
            let word = &analysis.words[index];
            if word.kind == Kind::Content && self.rows[index].is_none() {
                self.rows[index] = vectors.row(word.key.key);
            }
        };
        match knowledge.preset {
            Preset::Classic => (0..analysis.words.len()).for_each(look_up),
            Preset::Default => {
                let tokens = scene.candidates.list.iter().flat_map(|candidate| &analysis.tokens[candidate.tokens()]);
                tokens.for_each(|token| look_up(token.word as usize));
            }
        }
        self.document.clear();
        self.document.resize(vectors.dimensions(), 0.0);
        let known = || analysis.tokens.iter().filter_map(|token| self.rows[token.word as usize]).collect::<Vec<_>>();
        if !(knowledge.preset == Preset::Classic && vectors.infer(&known(), &mut self.document)) {
            let mut total = 0.0;
            for ((word, facts), row) in analysis.words.iter().zip(scene.word_facts).zip(&self.rows) {
                let Some(row) = *row else { continue };
                let weight = word.count as f32 * facts.idf.max(0.1);
                add_scaled(&mut self.document, weight, vectors.vector(row));
                total += weight;
            }
            self.document.iter_mut().for_each(|value| *value /= total.max(f32::MIN_POSITIVE));
        }
        self.document_square = dot(&self.document, &self.document);
    }

    pub(super) fn fill(
        &mut self,
        analysis: &Analysis,
        candidate: &Candidate,
        vectors: Option<&Vectors>,
        row: &mut Row<'_>,
    ) {
        row[vector_distance] = UNKNOWN_DISTANCE;
        let Some(vectors) = vectors else { return };
        let known = || analysis.tokens[candidate.tokens()].iter().filter_map(|token| self.rows[token.word as usize]);
        let share = 1.0 / known().count() as f32;
        self.phrase.clear();
        self.phrase.resize(vectors.dimensions(), 0.0);
        known().for_each(|word| add_scaled(&mut self.phrase, share, vectors.vector(word)));
        let (square, product) = (dot(&self.phrase, &self.phrase), dot(&self.phrase, &self.document));
        let squares = square * self.document_square;
        if squares.is_normal() {
            row[vector_cosine] = product / squares.sqrt();
            row[vector_distance] = (square + self.document_square - 2.0 * product).max(0.0).sqrt();
        }
    }
}
