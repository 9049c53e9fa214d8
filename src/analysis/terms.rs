//! Which matches of a dictionary are real, and how do they change the words?

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::{Analysis, Class, Kind, Tag, Token, chinese, key_text_of};
use crate::dictionary::{Matcher, Meaning, RawMatch};
use crate::document::Language;
use crate::text::{Key, Text, is_han};

/// How many earlier hits are searched for one that holds a new hit.
const MOST_NESTED: usize = 16;

/// A dictionary with more entries than this was collected, not chosen word by word.
const MOST_CHOSEN_ENTRIES: usize = 1000;

/// An occurrence of a dictionary term or of one of its aliases.
#[derive(Debug, Clone)]
pub(crate) struct TermHit {
    /// The key of the listed term, so that its aliases pool their counts.
    pub(crate) key: Key,
    pub(crate) tokens: Range<u32>,
    pub(crate) bytes: Range<u32>,
    pub(crate) entry: u32,
    pub(crate) is_alias: bool,
    /// It is the leftmost longest of the hits that overlap it.
    is_leading: bool,
}

#[derive(Default)]
pub(super) struct Buffers {
    matches: Vec<RawMatch>,
    cuts: Vec<u32>,
    tokens: Vec<Token>,
    /// For each word, whether a term of several words holds it. Empty without a dictionary.
    is_part: Vec<bool>,
}

pub(super) fn reconcile(text: &Text, matcher: &Matcher, analysis: &mut Analysis) {
    analysis.has_long_dictionary = matcher.len() > MOST_CHOSEN_ENTRIES;
    analysis.term_buffers.is_part.clear();
    if matcher.is_empty() {
        return;
    }
    let mut buffers = std::mem::take(&mut analysis.term_buffers);
    let Buffers { matches, cuts, tokens, is_part } = &mut buffers;
    matches.clear();
    cuts.clear();
    if analysis.language == Language::English {
        super::english::find_variants(text, matcher, matches);
    }
    let has_variants = !matches.is_empty();
    matcher.find(&text.folded, matches);
    if has_variants {
        matches.sort_unstable_by_key(RawMatch::order);
    }
    let mut cursor = 0;
    matches.retain(|found| {
        let covered = &analysis.tokens[covering(&analysis.tokens, &mut cursor, found)];
        let [first, last] = [covered.first(), covered.last()].map(|token| token.copied().unwrap_or_default());
        if (first.start, last.end) == (found.start, found.end) {
            return true;
        }
        let is_real = matcher.meaning(found.pattern) != Meaning::Stop
            && !covered.is_empty()
            && !analysis.is_listed_in_bulk(&text.folded[found.start as usize..found.end as usize])
            && may_cut(&text.folded, found, covered, analysis.language);
        cuts.extend([found.start, found.end].iter().filter(|_| is_real));
        is_real
    });
    if !cuts.is_empty() {
        cuts.sort_unstable();
        split_tokens(&text.folded, cuts, tokens, analysis);
    }
    mark(matches, matcher, analysis);
    is_part.resize(analysis.words.len(), false);
    for hit in analysis.terms.iter().filter(|hit| hit.is_leading && hit.tokens.len() > 1) {
        let parts = &analysis.tokens[hit.tokens.start as usize..hit.tokens.end as usize];
        parts.iter().for_each(|token| is_part[token.word as usize] = true);
    }
    analysis.term_buffers = buffers;
}

/// The tokens that a match touches. Matches come in order, so the search goes on from `cursor`.
fn covering(tokens: &[Token], cursor: &mut usize, found: &RawMatch) -> Range<usize> {
    *cursor += tokens[*cursor..].iter().take_while(|token| token.end <= found.start).count();
    *cursor..*cursor + tokens[*cursor..].iter().take_while(|token| token.start < found.end).count()
}

/// Whether a term that starts or ends inside a word is more believable than that word.
fn may_cut(text: &str, found: &RawMatch, covered: &[Token], language: Language) -> bool {
    let piece = |start: u32, end: u32| &text[start as usize..end.max(start) as usize];
    let (first, last) = (covered[0], covered[covered.len() - 1]);
    let term = piece(found.start, found.end);
    let (before, after) = (piece(first.start, found.start), piece(found.end, last.end));
    let sides = [
        (first, before, before.chars().next_back().zip(term.chars().next())),
        (last, after, after.chars().next().zip(term.chars().next_back())),
    ];
    let mut doubts = 0;
    for (token, rest, neighbours) in sides {
        let Some((outside, inside)) = neighbours else { continue };
        if !is_han(outside) && !is_han(inside) {
            // In Chinese text, a hyphenated Latin word is one name.
            let is_name = language == Language::Chinese && covered.len() == 1;
            let is_letter = |c: char| c.is_alphanumeric() || is_combining_mark(c) || matches!(c, '+' | '#');
            if is_letter(outside) && is_letter(inside) || is_name {
                return false;
            }
        } else if language == Language::Chinese && chinese::is_general_word(piece(token.start, token.end)) {
            doubts += usize::from(rest.chars().nth(1).is_none() || !chinese::is_general_word(rest));
        }
    }
    let is_seam = covered.len() == 2 && !before.is_empty() && !after.is_empty();
    match term.chars().count() {
        0..=2 => doubts == 0 && !is_seam,
        3 => doubts == 0 || doubts == 1 && !is_seam && covered.len() > 1,
        _ => doubts < 2 || !is_seam,
    }
}

fn split_tokens(text: &str, cuts: &[u32], spare: &mut Vec<Token>, analysis: &mut Analysis) {
    std::mem::swap(spare, &mut analysis.tokens);
    analysis.tokens.clear();
    let mut cuts = cuts.iter().copied().peekable();
    for &whole in spare.iter() {
        let mut start = whole.start;
        while start < whole.end {
            while cuts.next_if(|&cut| cut <= start).is_some() {}
            let end = cuts.peek().map_or(whole.end, |&cut| cut.min(whole.end));
            let token =
                if (start, end) == (whole.start, whole.end) { whole } else { part(text, whole, start..end, analysis) };
            analysis.tokens.push(token);
            start = end;
        }
    }
}

fn part(text: &str, whole: Token, bytes: Range<u32>, analysis: &mut Analysis) -> Token {
    let is_detached = whole.is_detached && bytes.start == whole.start;
    let bytes = bytes.start as usize..bytes.end as usize;
    let written = &text[bytes.clone()];
    let word = match analysis.language {
        Language::Chinese => analysis.intern(written, |key| chinese::classify_alone(written, key)),
        Language::English => {
            // What is left of "5G-enabled" starts with its hyphen, so no keyword may.
            let is_word = written.starts_with(char::is_alphanumeric) && written.ends_with(char::is_alphanumeric);
            let class =
                Class { tag: whole.tag, kind: if is_word { whole.kind } else { Kind::Joiner }, is_generic: false };
            let word = analysis.intern(&key_text_of(written, Language::English), |_| class);
            return Token { kind: class.kind, is_detached, ..analysis.token_of(word, bytes, whole.sentence) };
        }
    };
    Token { is_detached, ..analysis.token_of(word, bytes, whole.sentence) }
}

fn mark(matches: &[RawMatch], matcher: &Matcher, analysis: &mut Analysis) {
    let (mut cursor, mut free_from, mut reach) = (0, 0, 0);
    for found in matches {
        let covered = covering(&analysis.tokens, &mut cursor, found);
        let Meaning::Term { entry, is_alias } = matcher.meaning(found.pattern) else {
            let stopped = analysis.tokens[covered].iter_mut().filter(|token| token.kind != Kind::Break);
            stopped.for_each(|token| token.kind = Kind::Function);
            continue;
        };
        // An alias can lie inside its own term, and the two are one mention.
        let mut around = analysis.terms.iter().rev().take(MOST_NESTED).take_while(|_| found.start < reach);
        if around.any(|hit| hit.entry == entry && hit.bytes.end >= found.end) {
            continue;
        }
        reach = reach.max(found.end);
        let is_leading = found.start >= free_from;
        if is_leading {
            free_from = found.end;
            analysis.tokens[covered.clone()].iter_mut().skip(1).for_each(|token| token.continues_term = true);
        }
        let key = match is_alias {
            true => Key::of(&key_text_of(matcher.name(entry), analysis.language)),
            false => analysis.phrase_key(covered.clone()),
        };
        let tokens = covered.start as u32..covered.end as u32;
        analysis.terms.push(TermHit { key, tokens, bytes: found.start..found.end, entry, is_alias, is_leading });
    }
}

impl Analysis {
    /// Long lists are full of everyday words, such as 发展, which are no reason to cut a longer word.
    fn is_listed_in_bulk(&self, term: &str) -> bool {
        self.has_long_dictionary && self.language == Language::Chinese && chinese::is_general_word(term)
    }

    /// Whether it says anything of a term that it is listed.
    pub(crate) fn is_telling_term(&self, tokens: Range<usize>) -> bool {
        tokens.len() > 1 || !self.is_listed_in_bulk(self.key_text(self.word_at(tokens.start)))
    }

    /// Whether these tokens are one word that the document also uses inside a longer term, as 经济 in 经济增长.
    pub(crate) fn is_part_of_term(&self, tokens: Range<usize>) -> bool {
        tokens.len() == 1 && self.term_buffers.is_part.get(self.tokens[tokens.start].word as usize) == Some(&true)
    }

    /// Makes each leading term one word, for the methods that rank words and not phrases.
    pub(crate) fn merge_terms(&mut self, matcher: &Matcher) {
        if self.terms.is_empty() {
            return;
        }
        let (mut merged, mut terms) = (std::mem::take(&mut self.term_buffers.tokens), std::mem::take(&mut self.terms));
        merged.clear();
        let mut copied = 0;
        for hit in terms.iter().filter(|hit| hit.is_leading) {
            let tokens = hit.tokens.start as usize..hit.tokens.end as usize;
            let key_text = match hit.is_alias {
                true => key_text_of(matcher.name(hit.entry), self.language),
                false => self.phrase_key_text(tokens.clone()),
            };
            let (tag, kind) = (Tag::Term, Kind::Content);
            let word = self.intern(&key_text, |_| Class { tag, kind, is_generic: false });
            merged.extend_from_slice(&self.tokens[copied..tokens.start]);
            merged.push(Token { end: hit.bytes.end, word, tag, kind, ..self.tokens[tokens.start] });
            copied = tokens.end;
        }
        merged.extend_from_slice(&self.tokens[copied..]);
        let mut cursor = 0;
        for hit in &mut terms {
            let covered =
                covering(&merged, &mut cursor, &RawMatch { start: hit.bytes.start, end: hit.bytes.end, pattern: 0 });
            hit.tokens = covered.start as u32..covered.end as u32;
        }
        self.term_buffers.tokens = std::mem::replace(&mut self.tokens, merged);
        self.terms = terms;
        self.count_words();
    }
}
