//! Which runs of words could be keywords?

use std::ops::Range;

use super::english::{self, Part};
use super::{Candidate, Candidates};
use crate::analysis::{Analysis, Kind, Tag, Token};
use crate::document::Language;
use crate::text::{Key, is_han};

const MOST_TOKENS: usize = 6;
const MOST_CHARACTERS: usize = 64;
/// A phrase that starts after this many tokens of the body must be repeated to be worth a look.
const OPENING_TOKENS: usize = 300;

impl Candidates {
    /// Whether the candidate is a part of an unknown word, as 马唯 is of the name 马唯中: at one end it has a single
    /// character, and each time it is repeated the same single character stands beside that.
    pub(crate) fn is_fragment(&self, analysis: &Analysis, candidate: &Candidate) -> bool {
        let is_single = |position: usize| {
            let is_letter = |token: &Token| matches!(token.kind, Kind::Content | Kind::Number);
            analysis.tokens.get(position).is_some_and(|token| is_letter(token) && is_one_han(analysis, token))
        };
        let always_in = |tokens: Range<usize>| {
            self.place_of(analysis.phrase_key(tokens)).is_some_and(|place| self.list[place].count >= candidate.count)
        };
        let Range { start, end } = candidate.tokens();
        candidate.count > 1
            && candidate.term.is_none()
            && analysis.language == Language::Chinese
            && (is_single(start) && is_single(start.wrapping_sub(1)) && always_in(start - 1..end)
                || is_single(end - 1) && is_single(end) && always_in(start..end + 1))
    }

    /// Short runs of adjacent words that start and end with a real word and split no dictionary term.
    pub(crate) fn propose_phrases(&mut self, analysis: &Analysis) {
        let tokens = &analysis.tokens;
        let opening = analysis.title_tokens + OPENING_TOKENS;
        let least_count = if tokens.len() > 5 * opening { 3 } else { 2 };
        // Chinese tags say too little for a grammar, so any word may be any part.
        let is_english = analysis.language == Language::English;
        let part = |position| if is_english { english::part(analysis, position) } else { Part::Head };
        self.propose(analysis, |start, proposer| {
            if !may_start(&tokens[start], tokens.get(start + 1)) {
                return;
            }
            let (mut key, mut characters, mut has_content, mut function_words) = (Key::default(), 0, false, 0);
            let starts_with_figure = tokens[start].kind == Kind::Number
                && analysis.text.folded.as_bytes()[tokens[start].start as usize].is_ascii_digit();
            for (position, token) in tokens.iter().enumerate().skip(start).take(MOST_TOKENS) {
                let (word, part) = (&analysis.words[token.word as usize], part(position));
                characters += usize::from(word.characters);
                function_words += usize::from(token.kind == Kind::Function);
                let is_cut_off =
                    token.kind == Kind::Break || part == Part::None || position > start && token.is_detached;
                let is_too_rare = start >= opening && word.count < least_count;
                if is_cut_off || is_too_rare || function_words > 1 || characters > MOST_CHARACTERS {
                    break;
                }
                key = key.then(word.key);
                has_content |= token.kind == Kind::Content && token.tag != Tag::Time;
                let splits_term = tokens.get(position + 1).is_some_and(|next| next.continues_term);
                let may_end = part == Part::Head && matches!(token.kind, Kind::Content | Kind::Number);
                let is_quantity = position == start + 1 && starts_with_figure && is_one_han(analysis, token);
                if has_content && characters > 1 && !is_quantity && may_end && !splits_term {
                    proposer.offer(key, position + 1);
                }
            }
        });
        self.retain(|candidate| {
            (candidate.start as usize) < opening || candidate.count >= least_count || candidate.term.is_some()
        });
    }
}

fn is_one_han(analysis: &Analysis, token: &Token) -> bool {
    token.end - token.start == 3 && analysis.text.folded[token.start as usize..].starts_with(is_han)
}

fn may_start(token: &Token, next: Option<&Token>) -> bool {
    let is_quantity = || next.is_none_or(|next| next.kind == Kind::Number || next.tag == Tag::Time);
    !token.continues_term && (token.kind == Kind::Content || token.kind == Kind::Number && !is_quantity())
}
