//! Which dictionary entries occur in normalised text, and what does each stand for?

use std::sync::OnceLock;

use super::patterns::{Patterns, RawMatch};
use super::{Dictionary, Status};
use crate::error::{Error, Result};
use crate::text::fold;

/// The low bits of a pattern's number say what it is, and the others whose it is.
const KIND_BITS: u32 = 2;
const TERM: u32 = 0;
const ALIAS: u32 = 1;
const STOP: u32 = 2;

/// A dictionary, compiled for searching. The default matches nothing.
#[derive(Default)]
pub(crate) struct Matcher {
    patterns: Patterns,
    /// The listed terms, end to end.
    names: String,
    name_ends: Vec<usize>,
    /// The tags that entries are listed with, in order of entry.
    tags: Vec<(u32, Box<str>)>,
    /// The spellings in Latin letters, as written, with their patterns.
    latin: Vec<(String, u32)>,
    /// Their other forms, compiled when the first English document needs them.
    variants: OnceLock<Patterns>,
}

/// What a pattern stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    Term { entry: u32, is_alias: bool },
    Stop,
}

impl Matcher {
    pub(crate) fn new(dictionary: &Dictionary) -> Result<Self> {
        if dictionary.len() > (u32::MAX >> KIND_BITS) as usize {
            return Err(Error::Options("the dictionaries hold too many entries; leave some out".into()));
        }
        let listed = || dictionary.entries().iter().filter(|entry| entry.status != Status::Rejected);
        let patterns = Patterns::for_text(listed().flat_map(|entry| entry.spellings()).map(str::len).sum());
        let mut matcher = Self { patterns, ..Self::default() };
        for (number, entry) in (0..).zip(listed()) {
            matcher.names.push_str(&entry.term);
            matcher.name_ends.push(matcher.names.len());
            matcher.tags.extend(entry.tag.as_deref().map(|tag| (number, tag.into())));
            for (index, spelling) in entry.spellings().enumerate() {
                let kind = if entry.status == Status::Stop { STOP } else { [TERM, ALIAS][index.min(1)] };
                let pattern = number << KIND_BITS | kind;
                matcher.patterns.insert(&fold(spelling), pattern);
                if spelling.is_ascii() {
                    matcher.latin.push((spelling.to_owned(), pattern));
                }
            }
        }
        Ok(matcher)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.patterns.is_empty()
    }

    /// Appends the occurrences of the listed spellings.
    pub(crate) fn find(&self, folded_text: &str, out: &mut Vec<RawMatch>) {
        self.patterns.find(folded_text, out);
    }

    /// Appends the occurrences of the folded forms that `variants_of` gives for each spelling, unless they are listed too.
    pub(crate) fn find_variants(
        &self,
        folded_text: &str,
        variants_of: fn(&str) -> Vec<String>,
        out: &mut Vec<RawMatch>,
    ) {
        let variants = self.variants.get_or_init(|| {
            let mut variants = Patterns::for_text(self.latin.iter().map(|(spelling, _)| 2 * spelling.len()).sum());
            for (spelling, pattern) in &self.latin {
                for form in variants_of(spelling) {
                    if !form.is_empty() && !self.patterns.contains(&form) && !variants.contains(&form) {
                        variants.insert(&form, *pattern);
                    }
                }
            }
            variants
        });
        variants.find(folded_text, out);
    }

    /// The number of entries that match something.
    pub(crate) fn len(&self) -> usize {
        self.name_ends.len()
    }

    pub(crate) fn meaning(&self, pattern: u32) -> Meaning {
        match pattern & ((1 << KIND_BITS) - 1) {
            STOP => Meaning::Stop,
            kind => Meaning::Term { entry: pattern >> KIND_BITS, is_alias: kind == ALIAS },
        }
    }

    /// The listed term, as it is written.
    pub(crate) fn name(&self, entry: u32) -> &str {
        let start = entry.checked_sub(1).map_or(0, |before| self.name_ends[before as usize]);
        &self.names[start..self.name_ends[entry as usize]]
    }

    /// The tag that the term is listed with.
    pub(crate) fn tag(&self, entry: u32) -> Option<&str> {
        let at = self.tags.binary_search_by_key(&entry, |(entry, _)| *entry).ok()?;
        Some(&self.tags[at].1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_a_plain_search_finds() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut text = |most| {
            (0..random.usize(1..most))
                .map(|_| random.choice(["网", "关", "é", "a", "b", "a b", "+"]).unwrap())
                .collect::<String>()
        };
        for _ in 0..200 {
            let dictionary = Dictionary::from_terms((0..30).map(|_| text(5)));
            let (matcher, haystack, mut found) = (Matcher::new(&dictionary).unwrap(), fold(&text(200)), Vec::new());
            matcher.find(&haystack, &mut found);
            let mut expected = Vec::new();
            for (start, _) in haystack.char_indices() {
                let is_letter = |character: char| character.is_ascii_alphabetic();
                let is_inside = haystack[..start].ends_with(is_letter) && haystack[start..].starts_with(is_letter);
                for (entry, term) in (0..).zip(dictionary.entries().iter().map(|entry| fold(&entry.term))) {
                    if !is_inside && haystack[start..].starts_with(&term) {
                        let (start, end) = (start as u32, (start + term.len()) as u32);
                        expected.push(RawMatch { start, end, pattern: entry << KIND_BITS });
                    }
                }
            }
            expected.sort_by_key(RawMatch::order);
            assert_eq!(found, expected);
        }
    }
}
