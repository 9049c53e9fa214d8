//! Which words, tags and sentences does Chinese text have?

use std::ops::Range;
use std::sync::LazyLock;

use jieba_rs::Jieba;
use unicode_normalization::char::is_combining_mark;

use super::{Analysis, Class, Kind, Tag, Unknown, listed_words};
use crate::text::{Key, KeyMap, Text, is_han};

/// The segmenter's output is many times the size of its input, and would push its dictionary out of the processor's
/// cache. So it gets text in pieces of about this size, which end at punctuation unless there is none within the most.
const PIECE_BYTES: usize = 1 << 10;
const MOST_PIECE_BYTES: usize = 1 << 14;

static SEGMENTER: LazyLock<Jieba> = LazyLock::new(Jieba::new);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Listed {
    Function,
    Generic,
}

static LISTED: LazyLock<KeyMap<Listed>> = LazyLock::new(|| {
    let generic = listed_words(include_str!("../../dicts/generic-words-zh.txt")).map(|word| (word, Listed::Generic));
    let function = listed_words(include_str!("../../dicts/function-words-zh.txt")).map(|word| (word, Listed::Function));
    generic.chain(function).map(|(word, listed)| (Key::of(word), listed)).collect()
});

/// Whether the segmenter's general dictionary has the word.
pub(crate) fn is_general_word(word: &str) -> bool {
    SEGMENTER.has_word(word)
}

/// How often the word stands in the general corpus behind the segmenter's dictionary; at least 1.
pub(crate) fn general_frequency(word: &str) -> usize {
    SEGMENTER.suggest_freq(word)
}

pub(super) fn segment(text: &Text, analysis: &mut Analysis) {
    let folded = text.folded.as_str();
    let mut seams = text.seams.iter().map(|&seam| seam as usize).peekable();
    let (mut sentence, mut done) = (0, 0);
    for piece in pieces(folded) {
        for tagged in SEGMENTER.tag(&folded[piece.clone()], analysis.unknown == Unknown::Guessed) {
            let mut bytes = (piece.start + tagged.byte_start).max(done)..piece.start + tagged.byte_end;
            let mut tag = tagged.tag;
            if bytes.is_empty() {
                continue;
            }
            if folded.as_bytes()[bytes.start] < 0xE3 || folded.as_bytes()[bytes.end - 1].is_ascii() {
                if tagged.word == " " && is_between_latin(folded, bytes.start) {
                    continue;
                }
                // The segmenter cuts at every letter outside ASCII, as in β2 and Gödel.
                let letters = latin_length(&folded[bytes.end..]);
                if letters > 0 && folded[bytes.clone()].ends_with(is_latin) {
                    (bytes.end, tag) = (bytes.end + letters, "eng");
                }
            }
            done = bytes.end;
            let word = &folded[bytes.clone()];
            let id = analysis.intern(word, |key| classify(word, key, tag));
            let mut token = analysis.token_of(id, bytes.clone(), sentence);
            while let Some(seam) = seams.next_if(|&seam| seam <= bytes.start) {
                token.is_detached |= seam == bytes.start;
            }
            if token.kind == Kind::Break && ends_sentence(folded, bytes) {
                // Further marks, as in "？！", stay with the sentence that has just ended.
                match analysis.tokens.last() {
                    Some(last) if last.sentence < sentence => token.sentence = last.sentence,
                    Some(_) => sentence += 1,
                    None => {}
                }
            }
            analysis.tokens.push(token);
        }
    }
}

/// Describes the part of a word that is left when a dictionary term is cut out of it.
pub(super) fn classify_alone(word: &str, key: Key) -> Class {
    classify(word, key, jieba_tag(word))
}

/// The segmenter's tag for a word that stands alone. If it cuts the word, the last part is the head.
pub(crate) fn jieba_tag(word: &str) -> &str {
    SEGMENTER.tag(word, true).last().map_or("x", |tagged| tagged.tag)
}

fn pieces(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let least = text.ceil_char_boundary((start + PIECE_BYTES).min(text.len()));
        let most = text.ceil_char_boundary((start + MOST_PIECE_BYTES).min(text.len()));
        let end = text[least..most].find(['。', ',', '\n', ' ']).map_or(most, |at| least + at);
        Some(std::mem::replace(&mut start, end)..end).filter(|piece| !piece.is_empty())
    })
}

/// A letter or digit of a script that has spaces between its words.
fn is_latin(character: char) -> bool {
    character.is_ascii_alphanumeric()
        || character > '\u{BF}' && character < '\u{2000}' && (character.is_alphabetic() || is_combining_mark(character))
}

fn latin_length(text: &str) -> usize {
    text.find(|character| !is_latin(character)).unwrap_or(text.len())
}

fn is_between_latin(text: &str, space: usize) -> bool {
    text[..space].ends_with(is_latin) && text[space + 1..].starts_with(is_latin)
}

fn ends_sentence(text: &str, mark: Range<usize>) -> bool {
    match &text[mark.clone()] {
        "。" | "!" | "?" | "\n" => true,
        // Journals end Chinese sentences with a dot.
        "." => text[..mark.start].ends_with(is_han) || text[mark.end..].starts_with(is_han),
        _ => false,
    }
}

fn classify(word: &str, key: Key, tag: &str) -> Class {
    let class = |tag, kind| Class { tag, kind, is_generic: false };
    let is_letter = |character: char| {
        is_han(character)
            || character.is_alphabetic() && !matches!(character, 'ⓐ'..='ⓩ' | 'Ⓐ'..='Ⓩ' | '\u{1F100}'..='\u{1F1FF}')
    };
    let starts_with_han = matches!(word.as_bytes(), [0xE5..=0xE9, ..] | [0xE4, 0xB8..=0xBF, ..]);
    if !starts_with_han && !word.chars().any(is_letter) {
        return match word {
            "-" | "/" | "·" | "∞" => class(Tag::Punctuation, Kind::Joiner),
            _ if word.bytes().any(|byte| byte.is_ascii_digit()) => class(Tag::Number, Kind::Number),
            _ => class(Tag::Punctuation, Kind::Break),
        };
    }
    // When it guesses, the segmenter glues marks to the rare characters that it takes for symbols.
    let is_mark = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_punctuation);
    if (is_mark(word.as_bytes().first()) || is_mark(word.as_bytes().last())) && word.contains(is_han) {
        return class(Tag::Punctuation, Kind::Break);
    }
    let tag = if starts_with_han || word.chars().any(is_han) { tag_of(tag) } else { Tag::Foreign };
    let is_single = word.chars().nth(1).is_none();
    let listed = LISTED.get(&key).copied();
    let kind = match tag {
        // A letter names things (维生素A), and so do capitals that spell a short English word (IT, OR).
        Tag::Foreign if word.len() <= 2 && !matches!(word, "of" | "in" | "to" | "on" | "by" | "is") => Kind::Content,
        Tag::Foreign if super::english::is_function_word(word) => Kind::Function,
        _ if listed == Some(Listed::Function) => Kind::Function,
        // Single characters with these tags also start terms, as in 自适应.
        Tag::Particle | Tag::Preposition | Tag::Conjunction | Tag::Pronoun if !is_single && is_general_word(word) => {
            Kind::Function
        }
        Tag::Number | Tag::Measure => Kind::Number,
        _ if word.chars().all(is_numeral) => Kind::Number,
        _ => Kind::Content,
    };
    Class { tag, kind, is_generic: listed == Some(Listed::Generic) }
}

#[rustfmt::skip]
fn is_numeral(character: char) -> bool {
    matches!(character, '〇' | '零' | '一' | '二' | '两' | '三' | '四' | '五' | '六' | '七' | '八' | '九' | '十' | '百' | '千' | '万' | '亿')
}

fn tag_of(jieba_tag: &str) -> Tag {
    match jieba_tag.as_bytes() {
        b"n" | b"ng" => Tag::Noun,
        b"vn" | b"an" => Tag::VerbalNoun,
        b"ns" => Tag::Place,
        b"nt" => Tag::Organisation,
        [b'n', b'r', ..] => Tag::Person,
        [b'n', ..] => Tag::ProperNoun,
        b"eng" => Tag::Foreign,
        b"ad" | b"vd" | [b'd', ..] => Tag::Adverb,
        [b'v', ..] => Tag::Verb,
        [b'a', ..] | b"z" => Tag::Adjective,
        b"b" => Tag::Modifier,
        b"l" | b"j" => Tag::Expression,
        b"i" => Tag::Idiom,
        [b'm', ..] => Tag::Number,
        [b'q', ..] => Tag::Measure,
        [b't', ..] => Tag::Time,
        b"f" | b"s" => Tag::Locative,
        [b'r', ..] => Tag::Pronoun,
        b"c" => Tag::Conjunction,
        b"p" => Tag::Preposition,
        [b'u', ..] | b"y" | b"e" | b"o" => Tag::Particle,
        _ => Tag::Affix,
    }
}
