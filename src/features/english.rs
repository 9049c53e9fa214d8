//! What do the grammar and the spelling of English say about a candidate?

use super::Column::*;
use super::{Row, Scene};
use crate::analysis::{Analysis, Kind, Tag, Token};
use crate::candidates::{Candidate, Occurrence};

/// About a paper's abstract and introduction.
const INTRODUCTION_TOKENS: u32 = 1000;

pub(super) fn fill(scene: Scene<'_>, candidate: &Candidate, row: &mut Row<'_>) {
    let analysis = scene.analysis;
    let occurrences = scene.candidates.occurrences(candidate);
    occurrences.iter().for_each(|occurrence| count_occurrence(analysis, occurrence, row));
    row[whole_count] = row[whole_share];
    for column in [
        whole_share,
        after_adjective,
        after_noun,
        before_noun,
        after_the,
        after_a,
        before_of,
        plural,
        capitalised,
        abbreviated,
    ] {
        row[column] /= candidate.count as f32;
    }
    row[second_position] = occurrences.get(1).map_or(super::NEVER, |second| second.start as f32);
    row[newest_word] = candidate.tokens().map(|position| analysis.word_at(position).first).max().unwrap_or(0) as f32;
}

fn count_occurrence(analysis: &Analysis, occurrence: &Occurrence, row: &mut Row<'_>) {
    let (start, end) = (occurrence.start as usize, occurrence.end as usize);
    let (first, last) = (&analysis.tokens[start], &analysis.tokens[end - 1]);
    let neighbour = |position: usize| analysis.tokens.get(position).filter(|token| token.sentence == first.sentence);
    let (before, after) = (neighbour(start.wrapping_sub(1)), neighbour(end));
    let bytes = |token: &Token| token.start as usize..token.end as usize;
    let written = |token: Option<&Token>| token.map_or(&[][..], |token| &analysis.text.folded.as_bytes()[bytes(token)]);
    let content_tag = |token: Option<&Token>| token.filter(|token| token.kind == Kind::Content).map(|token| token.tag);
    let is_noun = |token| matches!(content_tag(token), Some(Tag::Noun | Tag::ProperNoun));
    let is_adjective = |token| content_tag(token) == Some(Tag::Adjective);
    let is_capitalised = |token: &Token| analysis.text.cased.as_bytes()[token.start as usize].is_ascii_uppercase();
    let facts = [
        (whole_share, ![before, after].into_iter().any(|token| is_noun(token) || is_adjective(token))),
        (after_adjective, is_adjective(before)),
        (after_noun, is_noun(before)),
        (before_noun, is_noun(after)),
        (after_the, written(before) == b"the"),
        (after_a, matches!(written(before), b"a" | b"an")),
        (before_of, written(after) == b"of"),
        (plural, matches!(written(Some(last)), [.., other, b's'] if *other != b's')),
        (capitalised, !last.is_detached && is_capitalised(first) && is_capitalised(last)),
        (abbreviated, analysis.is_short_form(start..end)),
        (introduction_count, occurrence.start < INTRODUCTION_TOKENS),
    ];
    facts.into_iter().for_each(|(column, holds)| row[column] += f32::from(holds));
}
