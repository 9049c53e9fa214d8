//! Which noun phrases could be keywords?

use std::ops::Range;

use super::{Candidates, is_keyword_word};
use crate::analysis::{Analysis, Kind, Tag, Token};

const MOST_WORDS: usize = 5;
const MOST_CHARACTERS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Adjective,
    Noun,
    /// A hyphen, slash or middle dot.
    Joiner,
    Other,
}

fn part(analysis: &Analysis, token: &Token) -> Part {
    use Tag::*;
    match (token.kind, token.tag) {
        (Kind::Joiner, _) => Part::Joiner,
        _ if !is_keyword_word(analysis, token) => Part::Other,
        // "Recent results" is about nothing, but "New York" is a name.
        _ if analysis.words[token.word as usize].is_generic && token.tag != ProperNoun => Part::Other,
        (Kind::Content, Adjective | Modifier | Participle) => Part::Adjective,
        (
            Kind::Content,
            Noun | VerbalNoun | ProperNoun | Place | Organisation | Person | Expression | Foreign | Term,
        ) => Part::Noun,
        _ => Part::Other,
    }
}

/// The adjectives and then nouns that start at `start`, and where the search for the next phrase goes on.
fn phrase_at(analysis: &Analysis, start: usize) -> (Range<usize>, usize) {
    let (mut end, mut previous) = (start, Part::Other);
    for (position, token) in analysis.tokens.iter().enumerate().skip(start) {
        let part = part(analysis, token);
        let goes_on = match part {
            _ if position > start && token.is_detached => false,
            Part::Noun => true,
            Part::Adjective => end == start,
            Part::Joiner => matches!(previous, Part::Adjective | Part::Noun),
            Part::Other => false,
        };
        if !goes_on {
            return (start..end, position.max(start + 1));
        }
        if part == Part::Noun {
            end = position + 1;
        }
        previous = part;
    }
    (start..end, analysis.tokens.len())
}

impl Candidates {
    /// Whole runs of adjectives followed by nouns, for an analysis whose terms have been merged into words.
    pub(crate) fn propose_noun_phrases(&mut self, analysis: &Analysis) {
        let mut next = 0;
        self.propose(analysis, |start, proposer| {
            if start < next {
                return;
            }
            let phrase;
            (phrase, next) = phrase_at(analysis, start);
            let words = phrase.clone().filter(|&position| analysis.tokens[position].kind == Kind::Content).count();
            let characters: usize =
                phrase.clone().map(|position| usize::from(analysis.word_at(position).characters)).sum();
            let is_generic = phrase.clone().all(|position| analysis.word_at(position).is_generic);
            if !is_generic && words <= MOST_WORDS && (2..=MOST_CHARACTERS).contains(&characters) {
                proposer.offer(analysis.phrase_key(phrase.clone()), phrase.end);
            }
        });
    }
}
