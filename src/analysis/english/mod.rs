//! Which words, tags and sentences does English text have?

mod acronyms;
mod perceptron;
mod spellings;
mod stem;
mod tagger;
mod tokens;
mod variants;
mod words;

use std::ops::Range;

pub(crate) use acronyms::{is_acronym, singular, spells};
use spellings::Spelling;
pub(super) use spellings::Spellings;
pub(crate) use stem::stem_phrase;
pub(super) use variants::find_variants;
use words::Role;
pub(crate) use words::singular_text;

use super::{Analysis, Kind, Tag, Token};
use crate::document::Language;
use crate::text::Text;

pub(super) fn is_function_word(folded: &str) -> bool {
    words::role(folded) == Role::Function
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
    let mut pieces = Vec::with_capacity(text.cased.len() / 4);
    tokens::cut(&text.cased, &mut pieces);
    let mut known = std::mem::take(&mut analysis.spellings);
    let numbers = known.read(text, &pieces, analysis);
    let spellings = &known.list;
    for (sentence, pieces) in (0..).zip(pieces.split_inclusive(|piece| piece.ends_sentence)) {
        let first = analysis.tokens.len();
        let numbers = &numbers[first..][..pieces.len()];
        let tags = tagger::tags(|index| numbers.get(index).map(|&number| &spellings[number as usize].clues));
        let bytes = pieces[0].start as usize..pieces[pieces.len() - 1].end as usize;
        let has_small_letters = text.cased[bytes].bytes().any(|byte| byte.is_ascii_lowercase());
        analysis.tokens.extend(pieces.iter().zip(numbers).zip(tags).map(|((piece, &number), tag)| {
            let Spelling { word, kind, may_be_name, .. } = spellings[number as usize];
            let (tag, kind) =
                if may_be_name && has_small_letters { (Tag::ProperNoun, Kind::Content) } else { (tag, kind) };
            Token { start: piece.start, end: piece.end, word, sentence, tag, kind, ..Token::default() }
        }));
        analysis.tokens[first].is_detached = true;
    }
    analysis.spellings = known;
    tag_words(analysis);
}

/// A word is a noun if at least half of its tokens are, and otherwise has the first of its other tags.
fn tag_words(analysis: &mut Analysis) {
    let mut noun_leads = vec![0; analysis.words.len()];
    for token in analysis.tokens.iter().rev() {
        let is_noun = matches!(token.tag, Tag::Noun | Tag::ProperNoun);
        noun_leads[token.word as usize] += if is_noun { 1 } else { -1 };
        if !is_noun {
            analysis.words[token.word as usize].tag = token.tag;
        }
    }
    for (word, _) in analysis.words.iter_mut().zip(noun_leads).filter(|&(_, lead)| lead >= 0) {
        word.tag = Tag::Noun;
    }
}

impl Analysis {
    /// Whether a run of tokens is an acronym alone, standing for a long form that the document gives.
    pub(crate) fn is_short_form(&self, tokens: Range<usize>) -> bool {
        let written = || &self.text.cased[self.bytes(tokens.clone())];
        self.language == Language::English
            && tokens.len() == 1
            && acronyms::is_acronym(written())
            && written().len() < self.key_text(self.word_at(tokens.start)).len()
    }
}
