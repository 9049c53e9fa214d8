//! Which words, tags and sentences does English text have?

mod acronyms;
mod perceptron;
mod stem;
mod tagger;
mod tokens;
mod words;

pub(crate) use stem::stem_phrase;

use super::{Analysis, Class, Kind, Tag};
use crate::text::Text;

pub(super) fn is_function_word(folded: &str) -> bool {
    words::role(folded) == words::Role::Function
}

/// The key text of a folded phrase.
pub(super) fn key_text(folded: &str) -> String {
    let mut text = String::new();
    for word in folded.split(' ') {
        text.extend((!text.is_empty()).then_some(' '));
        words::push_key_text(word, &mut text);
    }
    text
}

pub(super) fn segment(text: &Text, analysis: &mut Analysis) {
    let mut pieces = Vec::new();
    tokens::cut(&text.cased, &mut pieces);
    let mut sentence = 0;
    for piece in pieces {
        let word = piece.of(&text.folded);
        let (tag, kind) = match words::role(word) {
            _ if !word.contains(char::is_alphanumeric) => (Tag::Punctuation, Kind::Break),
            _ if !word.contains(char::is_alphabetic) => (Tag::Number, Kind::Number),
            words::Role::Content => (Tag::Noun, Kind::Content),
            _ => (Tag::Particle, Kind::Function),
        };
        let id = analysis.intern(&key_text(word), |_| Class { tag, kind, is_generic: false });
        let mut token = analysis.token_of(id, piece.start..piece.end, sentence);
        token.is_detached = analysis.tokens.last().is_some_and(|last| last.sentence < sentence);
        analysis.tokens.push(token);
        sentence += u32::from(piece.ends_sentence);
    }
}
