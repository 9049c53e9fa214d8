//! Where do many spellings occur in normalised text?
//!
//! From each character, the search reads on for as long as a Bloom filter says that some spelling starts that way.
//! An Aho-Corasick automaton finds the same, but takes a second to build for 500,000 terms, at every start.

use std::cmp::Reverse;

use crate::text::{Key, KeyMap};

/// How many characters are searched from together.
const BATCH: usize = 128;

/// An occurrence of a pattern, which may yet turn out to lie inside a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct RawMatch {
    /// In bytes.
    pub(crate) start: u32,
    pub(crate) end: u32,
    pub(crate) pattern: u32,
}

impl RawMatch {
    /// By start, and longest first.
    pub(crate) fn order(&self) -> (u32, Reverse<u32>) {
        (self.start, Reverse(self.end))
    }
}

/// Folded spellings, each with a number.
#[derive(Default)]
pub(super) struct Patterns {
    filter: Filter,
    numbers: KeyMap<u32>,
}

/// The text read so far from one start.
#[derive(Clone, Copy, Default)]
struct Walk {
    key: Key,
    start: u32,
    end: u32,
}

impl Patterns {
    /// Makes room for spellings of so many bytes in all.
    pub(super) fn for_text(bytes: usize) -> Self {
        let mut numbers = KeyMap::default();
        numbers.reserve(bytes / 16);
        Self { filter: Filter::for_text(bytes), numbers }
    }

    pub(super) fn contains(&self, folded: &str) -> bool {
        self.numbers.contains_key(&folded.chars().fold(Key::default(), extend))
    }

    pub(super) fn insert(&mut self, folded: &str, pattern: u32) {
        let mut key = Key::default();
        for (at, character) in folded.char_indices() {
            key = extend(key, character);
            self.filter.insert(key, if at + character.len_utf8() < folded.len() { Mark::Prefix } else { Mark::Whole });
        }
        self.numbers.insert(key, pattern);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.numbers.is_empty()
    }

    /// Appends the occurrences that do not start inside a run of ASCII letters and digits, overlapping ones too.
    /// They are in order of their start, and longest first.
    pub(super) fn find(&self, folded_text: &str, out: &mut Vec<RawMatch>) {
        if self.is_empty() {
            return;
        }
        let mut walks = [Walk::default(); BATCH];
        let (mut characters, mut is_in_word) = (folded_text.char_indices(), false);
        while characters.offset() < folded_text.len() {
            let mut count = 0;
            for (start, first) in characters.by_ref().take(BATCH) {
                walks[count] = Walk { key: Key::default(), start: start as u32, end: start as u32 };
                count += usize::from(!(std::mem::replace(&mut is_in_word, first.is_ascii_alphanumeric()) & is_in_word));
            }
            let earlier = out.len();
            while count > 0 {
                count = self.advance(folded_text, &mut walks[..count], out);
            }
            out[earlier..].sort_unstable_by_key(RawMatch::order);
        }
    }

    /// Takes each walk one character further, and moves those that may go on to the front. Nothing branches on what
    /// the filter says, so the processor waits for many of its words at once.
    fn advance(&self, text: &str, walks: &mut [Walk], out: &mut Vec<RawMatch>) -> usize {
        let (mut kept, mut ended) = (0, 0);
        let mut wholes = [Walk::default(); BATCH];
        for index in 0..walks.len() {
            let Walk { key, start, end } = walks[index];
            let Some(character) = text[end as usize..].chars().next() else { continue };
            let walk = Walk { key: extend(key, character), start, end: end + character.len_utf8() as u32 };
            (walks[kept], wholes[ended]) = (walk, walk);
            kept += usize::from(self.filter.may_have(walk.key, Mark::Prefix));
            ended += usize::from(self.filter.may_have(walk.key, Mark::Whole));
        }
        let found = |&Walk { key, start, end }: &Walk| Some(RawMatch { start, end, pattern: *self.numbers.get(&key)? });
        out.extend(wholes[..ended].iter().filter_map(found));
        kept
    }
}

/// Keys are blind to spaces and a spelling is not, so a space is hashed as a tab, which normalised text never holds.
#[inline]
fn extend(key: Key, character: char) -> Key {
    key.then_character(if character == ' ' { '\t' } else { character })
}

#[derive(Clone, Copy)]
enum Mark {
    Prefix,
    Whole,
}

/// A Bloom filter that keeps both marks of a key in one word, so that a step of the search reads memory once.
#[derive(Default)]
struct Filter(Vec<u64>);

impl Filter {
    /// Four bits for each byte of the spellings, and no less than what fits the fastest cache anyway.
    fn for_text(bytes: usize) -> Self {
        Self(if bytes == 0 { Vec::new() } else { vec![0; (bytes / 16).max(2048)] })
    }

    #[inline]
    fn locate(&self, key: Key, mark: Mark) -> (usize, u64) {
        let product = u128::from(key.0) * 0xD6E8_FEB8_6659_FD93;
        let hash = product as u64 ^ (product >> 64) as u64;
        let bits = hash >> (12 * mark as u32);
        (((u128::from(hash) * self.0.len() as u128) >> 64) as usize, 1 << (bits & 63) | 1 << (bits >> 6 & 63))
    }

    fn insert(&mut self, key: Key, mark: Mark) {
        let (word, bits) = self.locate(key, mark);
        self.0[word] |= bits;
    }

    #[inline]
    fn may_have(&self, key: Key, mark: Mark) -> bool {
        let (word, bits) = self.locate(key, mark);
        self.0[word] & bits == bits
    }
}
