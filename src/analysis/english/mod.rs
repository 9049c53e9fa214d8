//! Which words, tags and sentences does English text have?

mod acronyms;
mod perceptron;
mod stem;
mod tagger;
mod tokens;
mod variants;
mod words;

use std::hash::BuildHasher;
use std::ops::Range;

pub(crate) use acronyms::{is_acronym, singular, spells};
use foldhash::fast::FixedState;
pub(crate) use stem::stem_phrase;
use tokens::Piece;
pub(super) use variants::find_variants;
use words::Role;
pub(crate) use words::singular_text;

use super::{Analysis, Class, Kind, Tag, Token};
use crate::document::Language;
use crate::text::{Key, KeyMap, Text};

/// A word exactly as it is written. Everything that does not depend on its place is worked out once, here.
struct Spelling {
    word: u32,
    kind: Kind,
    /// A function word in capitals, which among ordinary words is a name: "IT", "US", "WHO".
    may_be_name: bool,
    clues: tagger::Clues,
}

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
    let (spellings, numbers) = spell_out(text, &pieces, analysis);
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

/// The different spellings, and for each piece the number of its own.
fn spell_out(text: &Text, pieces: &[Piece], analysis: &mut Analysis) -> (Vec<Spelling>, Vec<u32>) {
    let long_forms = acronyms::long_forms(&text.cased, pieces);
    let expected = (pieces.len() / 4 + 64).min(1 << 14);
    let (mut spellings, mut index) =
        (Vec::with_capacity(expected), KeyMap::with_capacity_and_hasher(expected, Default::default()));
    let mut key = String::new();
    let number = |piece: &Piece| {
        let written = piece.of(&text.cased);
        *index.entry(Key(FixedState::default().hash_one(written))).or_insert_with(|| {
            let folded = piece.of(&text.folded);
            let role = words::role(folded);
            let kind = kind(folded, role);
            key.clear();
            // An acronym takes the key of its long form, which makes them one keyword, also inside longer phrases.
            match long_forms.get(acronyms::singular(written)) {
                Some(bytes) => key = key_text(&text.folded[bytes.clone()]),
                None if kind == Kind::Break => key.push_str(folded),
                None => words::push_key_text(folded, &mut key),
            }
            let word = analysis.intern(&key, |_| Class { kind, is_generic: role == Role::Generic, ..Class::default() });
            let may_be_name = kind == Kind::Function && acronyms::is_acronym(written) && !written.contains('\'');
            spellings.push(Spelling {
                word,
                kind,
                may_be_name,
                clues: tagger::Clues::new(written, folded, role, kind),
            });
            spellings.len() as u32 - 1
        })
    };
    let numbers = pieces.iter().map(number).collect();
    (spellings, numbers)
}

fn kind(folded: &str, role: Role) -> Kind {
    match role {
        _ if matches!(folded, "/" | "'s") => Kind::Joiner,
        Role::Function | Role::Stop => Kind::Function,
        _ if folded.contains(char::is_alphabetic) => Kind::Content,
        _ if folded.contains(char::is_numeric) => Kind::Number,
        _ => Kind::Break,
    }
}
