//! Which single words could be keywords?

use super::Candidates;
use crate::analysis::{Analysis, Kind, Tag, Token};

/// Nouns, verbs and adjectives of two or more characters, and dictionary terms.
pub(crate) fn is_keyword_word(analysis: &Analysis, token: &Token) -> bool {
    use Tag::*;
    let names_nothing = matches!(
        token.tag,
        Particle | Preposition | Conjunction | Pronoun | Adverb | Auxiliary | Number | Measure | Locative | Time
    );
    token.kind == Kind::Content
        && !names_nothing
        && (token.tag == Term || analysis.words[token.word as usize].characters > 1)
}

impl Candidates {
    /// For an analysis whose terms have been merged into words.
    pub(crate) fn propose_words(&mut self, analysis: &Analysis) {
        self.propose(analysis, |start, proposer| {
            if is_keyword_word(analysis, &analysis.tokens[start]) {
                proposer.offer(analysis.word_at(start).key.key, start + 1);
            }
        });
        self.are_single_words = true;
    }
}
