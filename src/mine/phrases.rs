//! How does one document use each phrase that could be a term?

use std::ops::Range;

use super::patterns;
use crate::analysis::english::is_acronym;
use crate::analysis::{Analysis, Kind, Tag, Token, key_text_of};
use crate::document::Language;
use crate::text::{Key, KeyMap, is_han};

const MAX_TOKENS: usize = 5;
/// A longer document is surveyed in parts, and its phrases that occur once are let go, to bound memory.
const PART_TOKENS: usize = 1 << 16;
/// Where a document without a title says what it is about.
const OPENING_TOKENS: usize = 30;

/// A phrase in one document.
#[derive(Default)]
pub(super) struct Sighting {
    pub(super) key: Key,
    /// An occurrence in the clean text, in the body if there is one. Empty for a label that does not occur.
    pub(super) bytes: Range<usize>,
    pub(super) count: u32,
    pub(super) is_in_title: bool,
    /// The share of its rarest word's occurrences that it accounts for.
    pub(super) cohesion: f32,
    /// Left, then right.
    pub(super) sides: [Side; 2],
    pub(super) tags: [Tag; 2],
    pub(super) generic: [bool; 2],
    pub(super) words: u8,
    /// A pattern marks it as a name.
    pub(super) is_named: bool,
    pub(super) alias: Option<Range<usize>>,
    /// Which of the document's keywords it is.
    pub(super) label: Option<usize>,
}

/// What stands on one side of a phrase.
#[derive(Default, Clone, Copy)]
pub(super) struct Side {
    /// Occurrences beside punctuation or a function word.
    pub(super) open: u32,
    /// A bit for each neighbouring content word, by its hash.
    pub(super) neighbours: u32,
}

impl Side {
    pub(super) fn add(&mut self, other: Self) {
        self.open = self.open.saturating_add(other.open);
        self.neighbours |= other.neighbours;
    }

    fn beside(analysis: &Analysis, neighbour: Option<usize>) -> Self {
        match neighbour.map(|position| analysis.word_at(position)) {
            Some(word) if !matches!(word.kind, Kind::Break | Kind::Function) => {
                Self { open: 0, neighbours: 1 << (word.key.key.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 59) }
            }
            _ => Self { open: 1, neighbours: 0 },
        }
    }
}

/// The phrases of a document, in the order of their first occurrence.
pub(super) fn sightings(analysis: &Analysis, labels: &[String]) -> Vec<Sighting> {
    let mut counter = Counter { analysis, sightings: Vec::new(), index: KeyMap::default() };
    for start in (0..analysis.tokens.len()).step_by(PART_TOKENS) {
        let kept = counter.sightings.len();
        (start..analysis.tokens.len().min(start + PART_TOKENS)).for_each(|first| counter.count_from(first));
        if analysis.tokens.len() > PART_TOKENS {
            counter.forget_singles(kept);
        }
    }
    let names = patterns::names(analysis, |tokens| counter.count_of(analysis.phrase_key(tokens)));
    names.into_iter().for_each(|name| counter.add_name(name));
    labels.iter().enumerate().for_each(|(number, label)| counter.add_label(number, label));
    counter.sightings
}

struct Counter<'a> {
    analysis: &'a Analysis,
    sightings: Vec<Sighting>,
    index: KeyMap<usize>,
}

impl Counter<'_> {
    fn count_from(&mut self, first: usize) {
        let analysis = self.analysis;
        if analysis.tokens[first].kind != Kind::Content {
            return;
        }
        let (mut key, mut rarest) = (Key::default(), u32::MAX);
        for (last, token) in analysis.tokens.iter().enumerate().skip(first).take(MAX_TOKENS) {
            if !may_be_in_term(token, analysis.language) || (last > first && token.is_detached) {
                return;
            }
            let word = analysis.word_at(last);
            (key, rarest) = (key.then(word.key), rarest.min(word.count));
            if token.kind == Kind::Content && may_be_term(analysis, first..last + 1) {
                self.count(key, first..last + 1).cohesion += 1.0 / rarest as f32;
            }
        }
    }

    fn count(&mut self, key: Key, tokens: Range<usize>) -> &mut Sighting {
        let analysis = self.analysis;
        let sighting = self.sighting(key);
        if sighting.count == 0 || sighting.bytes.start < analysis.text.body {
            sighting.bytes = analysis.bytes(tokens.clone());
            sighting.tags = [analysis.tokens[tokens.start].tag, analysis.tokens[tokens.end - 1].tag];
            sighting.generic = [analysis.word_at(tokens.start).is_generic, analysis.word_at(tokens.end - 1).is_generic];
            sighting.words = tokens.len() as u8;
        }
        sighting.count += 1;
        let title_tokens = if analysis.title_tokens > 0 { analysis.title_tokens } else { OPENING_TOKENS };
        sighting.is_in_title |= tokens.end <= title_tokens;
        let is_attached = |position: usize| analysis.tokens.get(position).is_some_and(|token| !token.is_detached);
        let before = tokens.start.checked_sub(1).filter(|_| is_attached(tokens.start));
        sighting.sides[0].add(Side::beside(analysis, before));
        sighting.sides[1].add(Side::beside(analysis, is_attached(tokens.end).then_some(tokens.end)));
        sighting
    }

    fn sighting(&mut self, key: Key) -> &mut Sighting {
        let position = *self.index.entry(key).or_insert_with(|| {
            self.sightings.push(Sighting { key, ..Sighting::default() });
            self.sightings.len() - 1
        });
        &mut self.sightings[position]
    }

    fn count_of(&self, key: Key) -> u32 {
        self.index.get(&key).map_or(0, |&position| self.sightings[position].count)
    }

    fn forget_singles(&mut self, kept: usize) {
        for sighting in self.sightings.split_off(kept) {
            if sighting.count > 1 {
                self.index.insert(sighting.key, self.sightings.len());
                self.sightings.push(sighting);
            } else {
                self.index.remove(&sighting.key);
            }
        }
    }

    fn add_name(&mut self, name: patterns::Name) {
        let key = self.analysis.phrase_key(name.tokens.clone());
        let was_counted = self.count_of(key) > 0 && self.sighting(key).cohesion > 0.0;
        let sighting = if was_counted { self.sighting(key) } else { self.count(key, name.tokens) };
        sighting.is_named = true;
        sighting.alias = sighting.alias.take().or(name.alias);
    }

    fn add_label(&mut self, number: usize, label: &str) {
        let (text, folded) = (&self.analysis.text, crate::text::fold(label));
        if folded.is_empty() {
            return;
        }
        let sighting = self.sighting(Key::of(&key_text_of(label, self.analysis.language)));
        sighting.label = Some(number);
        if sighting.count == 0 {
            for (start, _) in text.folded.match_indices(&folded) {
                if sighting.count == 0 || sighting.bytes.start < text.body {
                    sighting.bytes = start..start + folded.len();
                }
                sighting.count += 1;
            }
        }
    }
}

pub(super) fn may_be_in_term(token: &Token, language: Language) -> bool {
    let is_in_noun_phrase = !matches!(token.tag, Tag::Verb | Tag::Adverb | Tag::Auxiliary);
    !matches!(token.kind, Kind::Break | Kind::Function) && (language == Language::Chinese || is_in_noun_phrase)
}

/// As in 条件下 and 过程中.
fn is_place_word(token: &Token) -> bool {
    token.tag == Tag::Locative && (token.end - token.start) as usize == "中".len()
}

/// A lone Latin word needs no dictionary, unless it is an acronym; nor does the English abstract of a Chinese paper.
fn may_be_term(analysis: &Analysis, tokens: Range<usize>) -> bool {
    let text = &analysis.text.cased[analysis.bytes(tokens.clone())];
    let last = &analysis.tokens[tokens.end - 1];
    match analysis.language {
        Language::Chinese if text.contains(is_han) => text.chars().nth(1).is_some() && !is_place_word(last),
        Language::Chinese => text.len() > 2 && text.split([' ', '-', '/']).any(is_acronym),
        Language::English if tokens.len() == 1 => is_acronym(text),
        Language::English => last.tag != Tag::Adjective,
    }
}
