//! What are the paper's features of frequency, length, position, language and graph?
//!
//! Places and the lengths of the title and the document are in tokens. Quarters and sentences are those of the body.

use super::Column::*;
use super::{Estimate, Row, Scene};
use crate::analysis::Tag;
use crate::candidates::Candidate;
use crate::score;

pub(super) fn fill(scene: Scene<'_>, candidate: &Candidate, estimate: &Estimate, ranks: &[f32], row: &mut Row<'_>) {
    let analysis = scene.analysis;
    let (tokens, title) = (&analysis.tokens, analysis.title_tokens);
    let words_of = || analysis.tokens[candidate.tokens()].iter().map(|token| token.word as usize);
    // The first token after the title may be the line break that ends it.
    let body = title + usize::from(tokens.get(title).is_some_and(|token| (token.start as usize) < analysis.text.body));
    for occurrence in scene.candidates.occurrences(candidate) {
        let Some(offset) = (occurrence.start as usize).checked_sub(body) else { continue };
        match 4 * offset / (tokens.len() - body) {
            0 => row[head_count] += 1.0,
            3 => row[tail_count] += 1.0,
            _ => row[in_middle] = 1.0,
        }
        let sentence = tokens[occurrence.start as usize].sentence;
        row[in_first_sentence] = row[in_first_sentence].max(f32::from(sentence == tokens[body].sentence));
        row[in_last_sentence] = f32::from(sentence == tokens[tokens.len() - 1].sentence);
    }
    // A phrase is at least as rare as its rarest word.
    let word_idf = words_of().map(|word| scene.word_facts[word].idf).fold(f32::MIN, f32::max);
    let idf = match candidate.tokens().len() {
        1 => word_idf,
        _ => word_idf.max(scene.lexicon.highest_idf() - estimate.facts.documents.ln_1p()),
    };
    let last_tag = tokens[candidate.end as usize - 1].tag;
    row[count] = candidate.count as f32;
    row[tfidf] = score::tfidf(analysis, candidate, idf);
    row[characters] = words_of().map(|word| f32::from(analysis.words[word].characters)).sum();
    row[title_length] = title as f32;
    row[document_length] = (title + tokens.len() - body) as f32;
    row[in_title] = f32::from((candidate.start as usize) < title);
    row[in_head] = row[head_count].min(1.0);
    row[in_tail] = row[tail_count].min(1.0);
    row[first_position] = candidate.start as f32 / tokens.len() as f32;
    row[first_sentence] = tokens[candidate.start as usize].sentence as f32;
    row[tag] = f32::from(last_tag as u8);
    row[entity] = match last_tag {
        Tag::ProperNoun => 1.0,
        Tag::Organisation => 2.0,
        Tag::Place => 3.0,
        Tag::Person => 4.0,
        _ => 0.0,
    };
    row[in_dictionary] = f32::from(candidate.term.is_some());
    row[textrank] = score::mean_rank(analysis, candidate, ranks);
}
