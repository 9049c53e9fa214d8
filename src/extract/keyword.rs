//! How is a chosen candidate written, and where does it stand in the original?

use super::Workspace;
use crate::analysis::Analysis;
use crate::candidates::Occurrence;
use crate::dictionary::Matcher;
use crate::document::{Document, Field, Keyword, Span};

pub(crate) fn build(
    document: &Document,
    workspace: &Workspace,
    place: usize,
    matcher: &Matcher,
    with_spans: bool,
) -> Keyword {
    let Workspace { analysis, candidates, scores, .. } = workspace;
    let occurrences = candidates.occurrences(&candidates.list[place]);
    let alias = occurrences.iter().filter_map(|occurrence| occurrence.hit(analysis)).find(|hit| hit.is_alias);
    // An acronym is returned as its long form, which a reader can understand without the document.
    let is_full =
        |at: &Occurrence| at.hit(analysis).is_some() || !analysis.is_short_form(at.start as usize..at.end as usize);
    let in_full: Vec<Occurrence> = occurrences.iter().copied().filter(is_full).collect();
    Keyword {
        text: commonest_spelling(document, analysis, if in_full.is_empty() { occurrences } else { &in_full }),
        score: scores[place],
        name: alias.map(|hit| matcher.name(hit.entry).to_owned()),
        spans: if with_spans { spans(document, analysis, occurrences) } else { Vec::new() },
    }
}

/// Of equally common spellings, the first in the body wins, since titles have capitals of their own.
fn commonest_spelling(document: &Document, analysis: &Analysis, occurrences: &[Occurrence]) -> String {
    /// A spelling that first comes after this many others is not counted, which bounds the search.
    const MOST_SPELLINGS: usize = 32;
    let (title, body) =
        occurrences.split_at(occurrences.partition_point(|at| (at.start as usize) < analysis.title_tokens));
    let (mut spellings, mut spelling) = (Vec::<(String, usize)>::new(), String::new());
    for occurrence in body.iter().chain(title) {
        spelling.clear();
        analysis.text.spell(document, occurrence.bytes(analysis), &mut spelling);
        let index = spellings.iter().position(|(known, _)| *known == spelling).unwrap_or(spellings.len());
        match spellings.get_mut(index) {
            Some((_, count)) if 2 * (*count + 1) > occurrences.len() => return spelling,
            Some((_, count)) => *count += 1,
            None if index < MOST_SPELLINGS => spellings.push((spelling.clone(), 1)),
            None => {}
        }
    }
    spellings.into_iter().rev().max_by_key(|(_, count)| *count).map(|(spelling, _)| spelling).unwrap_or_default()
}

fn spans(document: &Document, analysis: &Analysis, occurrences: &[Occurrence]) -> Vec<Span> {
    // Code points are counted on from the last occurrence, so the text is read once.
    let (mut last_field, mut byte, mut start) = (Field::Title, 0, 0);
    let span = |occurrence: &Occurrence| {
        let (field, raw) = analysis.text.origin(occurrence.bytes(analysis));
        if field != last_field || raw.start < byte {
            (last_field, byte, start) = (field, 0, 0);
        }
        start += document.field(field)[byte..raw.start].chars().count();
        byte = raw.start;
        Span { field, start, end: start + document.field(field)[raw].chars().count() }
    };
    occurrences.iter().map(span).collect()
}
