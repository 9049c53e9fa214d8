//! Where does a candidate stand, and beside what?

use super::Column::*;
use super::{Estimate, Row, Scene};
use crate::analysis::{Analysis, Kind};
use crate::candidates::Candidate;
use crate::statistics::{Role, Shape};

/// About an abstract or a lead.
const OPENING_TOKENS: usize = 150;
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
    /// Any other punctuation or function word.
    Open,
    Quote,
    OpeningBracket,
    ClosingBracket,
    List,
}

impl Buffers {
    pub(super) fn prepare(&mut self, analysis: &Analysis) {
        self.marks.clear();
        self.marks.extend(analysis.words.iter().map(|word| match word.kind {
            Kind::Break | Kind::Function => match analysis.key_text(word) {
                "\"" | "“" | "”" | "《" | "》" | "「" | "」" | "『" | "』" | "‘" | "'" | "<" | ">" => {
                    Mark::Quote
                }
                "(" => Mark::OpeningBracket,
                ")" => Mark::ClosingBracket,
                "、" | "和" | "与" | "及" | "以及" | "或" | "等" | "and" | "or" => Mark::List,
                _ => Mark::Open,
            },
            _ => Mark::Word,
        }));
        self.neighbours.resize(analysis.words.len(), 0);
    }

    pub(super) fn fill(&mut self, scene: Scene<'_>, candidate: &Candidate, estimate: &Estimate, row: &mut Row<'_>) {
        let Scene { analysis, lexicon, .. } = scene;
        let occurrences = scene.candidates.occurrences(candidate);
        let (title, total) = (analysis.title_tokens, candidate.count as f32);
        let word = |position: u32| analysis.tokens.get(position as usize).map(|token| token.word as usize);
        let mark = |position: u32| word(position).map_or(Mark::Open, |word| self.marks[word]);
        for occurrence in occurrences {
            let sides = (mark(occurrence.start.wrapping_sub(1)), mark(occurrence.end));
            let is_apart = sides.0 != Mark::Word && sides.1 != Mark::Word;
            row[both_open] += f32::from(is_apart);
            row[quoted] +=
                f32::from(matches!(sides, (Mark::Quote, Mark::Quote) | (Mark::OpeningBracket, Mark::ClosingBracket)));
            row[listed] += f32::from(is_apart && (sides.0 == Mark::List || sides.1 == Mark::List));
            row[glossed] += f32::from(sides.1 == Mark::OpeningBracket);
            row[opening_count] += f32::from((occurrence.start as usize) < title + OPENING_TOKENS);
        }
        let shaped = &occurrences[..occurrences.len().min(SHAPED_OCCURRENCES)];
        for (column, shape) in [(opening_lift, Shape::Opening), (closing_lift, Shape::Closing)] {
            let lifts =
                shaped.iter().map(|at| lexicon.shape_lift(shape.key(analysis, at.start as usize..at.end as usize)));
            row[column] = lifts.sum::<f32>() / shaped.len() as f32;
        }

        let (before, after) = (candidate.start.wrapping_sub(1), candidate.end);
        if (candidate.start as usize) < title {
            let lift = |position, role| word(position).map_or(0.0, |word| scene.word_facts[word].lift(role));
            (row[title_start], row[title_end]) =
                (candidate.start as f32, title.saturating_sub(candidate.end as usize) as f32);
            (row[title_before], row[title_after]) = (lift(before, Role::Before), lift(after, Role::After));
            row[title_edges] = f32::from(mark(before) != Mark::Word) + f32::from(mark(after) != Mark::Word);
        } else {
            [title_start, title_end, title_edges].into_iter().for_each(|column| row[column] = -1.0);
        }

        let left = self.count_side(occurrences.iter().map(|occurrence| word(occurrence.start.wrapping_sub(1))));
        let right = self.count_side(occurrences.iter().map(|occurrence| word(occurrence.end)));
        (row[left_variety], row[left_bound]) = (left.0, left.1 / total);
        (row[right_variety], row[right_bound]) = (right.0, right.1 / total);
        row[free_count] = total - left.1.max(right.1);
        (row[left_open], row[right_open]) = (estimate.left_open / total, estimate.right_open / total);
        (row[before_lift], row[after_lift]) = (estimate.before_lift / total, estimate.after_lift / total);
        (row[left_word_lift], row[right_word_lift]) =
            (estimate.left_word_lift / total, estimate.right_word_lift / total);

        let in_body = occurrences.iter().find_map(|occurrence| (occurrence.start as usize).checked_sub(title));
        row[body_offset] = in_body.map_or(1e6, |offset| offset as f32);
        row[last_position] = occurrences[occurrences.len() - 1].start as f32 / analysis.tokens.len() as f32;
        row[spread] =
            row[last_position] - in_body.map_or(0.0, |offset| (offset + title) as f32 / analysis.tokens.len() as f32);
    }

    /// How many different neighbours there are, each mark counting anew, and how often the commonest word comes.
    fn count_side(&mut self, neighbours: impl Iterator<Item = Option<usize>> + Clone) -> (f32, f32) {
        let (mut variety, mut most) = (0, 0);
        for neighbour in neighbours.clone() {
            let Some(word) = neighbour.filter(|&word| self.marks[word] == Mark::Word) else {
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
