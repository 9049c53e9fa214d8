//! Where does a candidate stand, and beside what?

use super::Column::*;
use super::{Estimate, Row, Scene};
use crate::analysis::{Analysis, Kind};
use crate::candidates::{Candidate, Occurrence};
use crate::statistics::{Role, Shape};

/// About an abstract or a lead.
const OPENING_TOKENS: usize = 150;
/// The offset of what never comes.
pub(crate) const NEVER: f32 = 1e6;
/// Lookups for each occurrence would cost much and add little after the first few.
const SHAPED_OCCURRENCES: usize = 3;

#[derive(Default)]
pub(super) struct Buffers {
    /// For each word of the document.
    marks: Vec<Mark>,
    /// For each word, how often it has stood on the side being counted. All zero between counts.
    neighbours: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Word,
    Generic,
    /// Any other punctuation or function word.
    Open,
    OpeningBracket,
    List,
}

impl Mark {
    fn is_open(self) -> bool {
        !matches!(self, Self::Word | Self::Generic)
    }
}

impl Buffers {
    pub(super) fn prepare(&mut self, analysis: &Analysis) {
        self.marks.clear();
        self.marks.extend(analysis.words.iter().map(|word| match word.kind {
            Kind::Break | Kind::Function => match analysis.key_text(word) {
                "(" => Mark::OpeningBracket,
                "、" | "和" | "与" | "及" | "以及" | "或" | "等" | "and" | "or" => Mark::List,
                _ => Mark::Open,
            },
            _ if word.is_generic => Mark::Generic,
            _ => Mark::Word,
        }));
        self.neighbours.resize(analysis.words.len(), 0);
    }

    pub(super) fn fill(&mut self, scene: Scene<'_>, candidate: &Candidate, estimate: &Estimate, row: &mut Row<'_>) {
        let occurrences = scene.candidates.occurrences(candidate);
        let total = candidate.count as f32;
        self.fill_from_each_occurrence(scene, occurrences, row);
        fill_places(scene, occurrences, row);
        let left = self.count_side(occurrences.iter().map(|at| word(scene, at.start.wrapping_sub(1))));
        let right = self.count_side(occurrences.iter().map(|at| word(scene, at.end)));
        (row[left_bound], row[right_bound], row[right_variety]) = (left.1, right.1, right.0);
        row[free_count] = total - left.1.max(right.1);
        (row[left_open], row[right_open], row[context_lift]) =
            (estimate.left_open, estimate.right_open, estimate.context_lift);
        let sums = [
            left_bound,
            right_bound,
            left_open,
            right_open,
            context_lift,
            left_word_lift,
            right_word_lift,
            right_generic,
            far_before_lift,
            far_after_lift,
        ];
        sums.into_iter().for_each(|column| row[column] /= total);
    }

    fn fill_from_each_occurrence(&self, scene: Scene<'_>, occurrences: &[Occurrence], row: &mut Row<'_>) {
        let mark = |position| word(scene, position).map_or(Mark::Open, |word| self.marks[word]);
        let lift = |position, role| word(scene, position).map_or(0.0, |word| scene.word_facts[word].lift(role));
        row[best_context] = f32::MIN;
        for occurrence in occurrences {
            let (before, after) = (occurrence.start.wrapping_sub(1), occurrence.end);
            let (left, right) = (mark(before), mark(after));
            row[listed] += f32::from(left.is_open() & right.is_open() & ((left == Mark::List) | (right == Mark::List)));
            row[glossed] += f32::from(right == Mark::OpeningBracket);
            row[right_generic] += f32::from(right != Mark::Word);
            row[left_word_lift] += if left.is_open() { -1.0 } else { lift(before, Role::Part) };
            row[right_word_lift] += if right.is_open() { -1.0 } else { lift(after, Role::Part) };
            row[far_before_lift] += lift(before.wrapping_sub(1), Role::FarBefore);
            row[far_after_lift] += lift(after + 1, Role::FarAfter);
            row[best_context] = row[best_context].max(lift(before, Role::Before) + lift(after, Role::After));
        }
        let first = occurrences[0];
        row[title_end] = scene.analysis.title_tokens as f32 - first.end as f32;
        match row[title_end] < 0.0 {
            true => row[title_end] = -1.0,
            false => row[title_before] = lift(first.start.wrapping_sub(1), Role::Before),
        }
    }

    /// How many different neighbours there are, each mark counting anew, and how often the commonest word comes.
    fn count_side(&mut self, neighbours: impl Iterator<Item = Option<usize>> + Clone) -> (f32, f32) {
        let (mut variety, mut most) = (0, 0);
        for neighbour in neighbours.clone() {
            let Some(word) = neighbour.filter(|&word| !self.marks[word].is_open()) else {
                variety += 1;
                continue;
            };
            self.neighbours[word] += 1;
            variety += u32::from(self.neighbours[word] == 1);
            most = most.max(self.neighbours[word]);
        }
        neighbours.flatten().for_each(|word| self.neighbours[word] = 0);
        (variety as f32, most as f32)
    }
}

fn word(scene: Scene<'_>, position: u32) -> Option<usize> {
    scene.analysis.tokens.get(position as usize).map(|token| token.word as usize)
}

fn fill_places(scene: Scene<'_>, occurrences: &[Occurrence], row: &mut Row<'_>) {
    let Scene { analysis, lexicon, .. } = scene;
    let (title, length) = (analysis.title_tokens, analysis.tokens.len() as f32);
    let in_body = occurrences.iter().find_map(|at| (at.start as usize).checked_sub(title));
    row[opening_count] = occurrences.partition_point(|at| (at.start as usize) < title + OPENING_TOKENS) as f32;
    row[body_offset] = in_body.map_or(NEVER, |offset| offset as f32);
    row[last_position] = occurrences[occurrences.len() - 1].start as f32 / length;
    row[spread] = in_body.map_or(0.0, |offset| row[last_position] - (offset + title) as f32 / length);
    let shaped = &occurrences[..occurrences.len().min(SHAPED_OCCURRENCES)];
    for (column, shape) in [(opening_lift, Shape::Opening), (closing_lift, Shape::Closing)] {
        let lifts = shaped.iter().map(|at| lexicon.shape_lift(shape.key(analysis, at.start as usize..at.end as usize)));
        row[column] = lifts.sum::<f32>() / shaped.len() as f32;
    }
}
