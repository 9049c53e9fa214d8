//! What are a word's TF-IDF and TextRank?

use crate::analysis::Analysis;
use crate::candidates::{Candidate, is_keyword_word};
use crate::graph::{TEXT_RANK_DAMPING, WordGraph};

/// The candidate's share of the document's tokens, times `idf`.
pub(crate) fn tfidf(analysis: &Analysis, candidate: &Candidate, idf: f32) -> f32 {
    candidate.count as f32 / analysis.tokens.len() as f32 * idf
}

/// Each word's TextRank, where a noun, verb or adjective is joined to the next one in its sentence.
pub(crate) fn text_rank<'a>(analysis: &Analysis, damping: Option<f32>, graph: &'a mut WordGraph) -> &'a [f32] {
    graph.clear(analysis.words.len());
    let mut kept = analysis.tokens.iter().filter(|token| is_keyword_word(analysis, token));
    if let Some(mut previous) = kept.next() {
        for token in kept {
            if token.sentence == previous.sentence && token.word != previous.word {
                graph.link(previous.word, token.word);
            }
            previous = token;
        }
    }
    graph.page_rank(damping.unwrap_or(TEXT_RANK_DAMPING), |_| 1.0)
}

/// The mean rank of a candidate's words.
pub(crate) fn mean_rank(analysis: &Analysis, candidate: &Candidate, ranks: &[f32]) -> f32 {
    let tokens = &analysis.tokens[candidate.tokens()];
    tokens.iter().map(|token| ranks[token.word as usize]).sum::<f32>() / tokens.len() as f32
}
