//! At which step of the pipeline was a phrase lost?

use std::ops::Range;

use super::{Fate, Ranking};
use crate::analysis::{Analysis, Kind, key_text_of};
use crate::dictionary::{Matcher, Meaning, RawMatch};
use crate::text::{Key, fold};

/// A stop entry that covers a word is looked for this many bytes either side of it.
const STOP_REACH: usize = 256;

/// What became of a phrase. `explain` puts it into words, and the evaluation report counts its kinds.
pub(crate) struct Diagnosis {
    pub(crate) fate: Fate,
    /// Its place among the candidates, if it has a score.
    pub(crate) place: Option<usize>,
    /// Otherwise, the tokens that its first occurrence touches.
    pub(super) tokens: Range<usize>,
    /// Whether it starts or ends inside one of those.
    pub(super) cuts_a_word: bool,
    /// The bytes of the clean text that stand in its way.
    pub(super) obstacle: Option<Range<usize>>,
}

impl Diagnosis {
    pub(crate) fn of(ranking: &Ranking<'_>, phrase: &str) -> Self {
        let (analysis, candidates) = (&ranking.workspace.analysis, &ranking.workspace.candidates);
        let (matcher, folded) = (ranking.extractor.matcher(), fold(phrase));
        let key_text = key_text_of(listed_name(matcher, &folded).unwrap_or(phrase), analysis.language);
        let key = Key::of(&key_text);
        // An alias or an acronym is an occurrence of a candidate with another key.
        let written = || candidates.mentions().find(|(_, at)| analysis.text.folded[at.bytes(analysis)] == folded);
        if let Some(place) = candidates.place_of(key).or_else(|| written().map(|(place, _)| place)) {
            return Self {
                fate: ranking.fate(place),
                place: Some(place),
                tokens: 0..0,
                cuts_a_word: false,
                obstacle: None,
            };
        }
        let lost = |fate, tokens, obstacle| Self { fate, place: None, tokens, cuts_a_word: false, obstacle };
        let Some(tokens) = whole_words(analysis, &key_text) else {
            return match parts_of_words(analysis, &folded) {
                Some(tokens) => Self { cuts_a_word: true, ..lost(Fate::Split, tokens, None) },
                None => lost(Fate::Absent, 0..0, None),
            };
        };
        if candidates.was_proposed(key) {
            return lost(Fate::NotShortlisted, tokens, None);
        }
        match obstacle(analysis, matcher, tokens.clone()) {
            Some((fate, bytes)) => lost(fate, tokens, Some(bytes)),
            None if candidates.are_single_words && tokens.len() > 1 => lost(Fate::Split, tokens, None),
            None => lost(Fate::NotCandidate, tokens, None),
        }
    }

    /// Where in the clean text the phrase stands.
    pub(crate) fn places(&self, ranking: &Ranking<'_>, phrase: &str) -> Vec<Range<usize>> {
        let analysis = &ranking.workspace.analysis;
        match self.place {
            Some(place) => ranking.places(place),
            None => {
                let first = (!self.cuts_a_word && !self.tokens.is_empty()).then(|| self.tokens.clone());
                written_places(analysis, &fold(phrase)).chain(first.map(|tokens| analysis.bytes(tokens))).collect()
            }
        }
    }
}

fn matches(matcher: &Matcher, folded: &str) -> Vec<RawMatch> {
    let mut found = Vec::new();
    matcher.find(folded, &mut found);
    found
}

/// The dictionary term that the phrase is a spelling of.
pub(super) fn listed_name<'a>(matcher: &'a Matcher, folded: &str) -> Option<&'a str> {
    let whole =
        matches(matcher, folded).into_iter().find(|found| (found.end - found.start) as usize == folded.len())?;
    match matcher.meaning(whole.pattern) {
        Meaning::Term { entry, .. } => Some(matcher.name(entry)),
        Meaning::Stop => None,
    }
}

/// The first run of tokens with this key text, which like a key is blind to spaces.
fn whole_words(analysis: &Analysis, key_text: &str) -> Option<Range<usize>> {
    let run_from = |start: usize| {
        let mut wanted = key_text.chars().filter(|&character| character != ' ').peekable();
        for position in start..analysis.tokens.len() {
            let word = analysis.key_text(analysis.word_at(position));
            let mut characters = word.chars().filter(|&character| character != ' ');
            if position == start && word.trim().is_empty() || !characters.all(|own| wanted.next() == Some(own)) {
                return None;
            }
            if wanted.peek().is_none() {
                return Some(start..position + 1);
            }
        }
        None
    };
    (0..analysis.tokens.len()).find_map(run_from)
}

/// Where the text has these characters. "art" does not occur in "smart".
fn written_places(analysis: &Analysis, folded: &str) -> impl Iterator<Item = Range<usize>> {
    let text = &analysis.text.folded;
    let is_latin = |character: char| character.is_alphanumeric() && character < '\u{2000}';
    let is_inside_word = move |at: usize| text[..at].ends_with(is_latin) && text[at..].starts_with(is_latin);
    let places = text.match_indices(folded).map(|(start, found)| start..start + found.len());
    places.filter(move |bytes| !bytes.is_empty() && !is_inside_word(bytes.start) && !is_inside_word(bytes.end))
}

/// The tokens around the first of those places.
fn parts_of_words(analysis: &Analysis, folded: &str) -> Option<Range<usize>> {
    let bytes = written_places(analysis, folded).next()?;
    let first = analysis.tokens.partition_point(|token| token.end as usize <= bytes.start);
    let end = analysis.tokens.partition_point(|token| (token.start as usize) < bytes.end);
    Some(first..end).filter(|tokens| !tokens.is_empty())
}

/// What keeps a run of whole words from starting or ending where it does.
fn obstacle(analysis: &Analysis, matcher: &Matcher, tokens: Range<usize>) -> Option<(Fate, Range<usize>)> {
    let mut edges = [tokens.start, tokens.end - 1].into_iter().filter(|&at| analysis.tokens[at].kind == Kind::Function);
    if let Some(entry) = edges.clone().find_map(|position| stop_entry(analysis, matcher, position)) {
        return Some((Fate::Stopped, entry));
    }
    if let Some(position) = edges.next() {
        return Some((Fate::FunctionWord, analysis.bytes(position..position + 1)));
    }
    let mut cuts = [tokens.start, tokens.end].into_iter();
    let cut = cuts.find(|&cut| analysis.tokens.get(cut).is_some_and(|token| token.continues_term))? as u32;
    let term = analysis.terms.iter().find(|hit| hit.tokens.start < cut && cut < hit.tokens.end)?;
    Some((Fate::InsideTerm, term.bytes.start as usize..term.bytes.end as usize))
}

fn stop_entry(analysis: &Analysis, matcher: &Matcher, position: usize) -> Option<Range<usize>> {
    let (text, word) = (&analysis.text.folded, analysis.bytes(position..position + 1));
    let from = text.floor_char_boundary(word.start.saturating_sub(STOP_REACH));
    let around = &text[from..text.ceil_char_boundary((word.end + STOP_REACH).min(text.len()))];
    let stops = matches(matcher, around).into_iter().filter(|found| matcher.meaning(found.pattern) == Meaning::Stop);
    let mut places = stops.map(|found| from + found.start as usize..from + found.end as usize);
    places.find(|bytes| bytes.start <= word.start && word.end <= bytes.end)
}
