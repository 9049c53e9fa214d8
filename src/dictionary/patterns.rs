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
    /// For the low 16 bits of a character, a bit for each [`Mark`] that it has as a spelling's first.
    firsts: Vec<u8>,
    /// The marks of longer beginnings.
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
        Self { firsts: vec![0; if bytes == 0 { 0 } else { 1 << 16 }], filter: Filter::for_text(bytes), numbers }
    }

    pub(super) fn contains(&self, folded: &str) -> bool {
        self.numbers.contains_key(&folded.chars().fold(Key::default(), extend))
    }

    pub(super) fn insert(&mut self, folded: &str, pattern: u32) {
        let mut key = Key::default();
        for (at, character) in folded.char_indices() {
            key = extend(key, character);
            let mark = if at + character.len_utf8() < folded.len() { Mark::Prefix } else { Mark::Whole };
            match at {
                0 => self.firsts[usize::from(character as u16)] |= 1 << mark as u8,
                _ => self.filter.insert(key, mark),
            }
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
        let [mut walks, mut wholes] = [[Walk::default(); BATCH]; 2];
        let (mut characters, mut is_in_word) = (folded_text.char_indices(), false);
        while characters.offset() < folded_text.len() {
            let (mut count, earlier) = (0, out.len());
            for (start, first) in characters.by_ref().take(BATCH) {
                let goes_on = std::mem::replace(&mut is_in_word, first.is_ascii_alphanumeric()) & is_in_word;
                let marks = self.firsts[usize::from(first as u16)] * u8::from(!goes_on);
                let (key, end) = (extend(Key::default(), first), (start + first.len_utf8()) as u32);
                walks[count] = Walk { key, start: start as u32, end };
                if marks >> Mark::Whole as u8 & 1 == 1 {
                    out.extend(self.found(&walks[count]));
                }
                count += usize::from(marks >> Mark::Prefix as u8 & 1);
            }
            while count > 0 {
                count = self.advance(folded_text, &mut walks[..count], &mut wholes, out);
            }
            out[earlier..].sort_unstable_by_key(RawMatch::order);
        }
    }

    /// Takes each walk one character further, and moves those that may go on to the front. Nothing branches on what
    /// the filter says, so the processor waits for many of its words at once.
    fn advance(&self, text: &str, walks: &mut [Walk], wholes: &mut [Walk; BATCH], out: &mut Vec<RawMatch>) -> usize {
        let (mut kept, mut ended) = (0, 0);
        for index in 0..walks.len() {
            let Walk { key, start, end } = walks[index];
            let Some(character) = text[end as usize..].chars().next() else { continue };
            let walk = Walk { key: extend(key, character), start, end: end + character.len_utf8() as u32 };
            (walks[kept], wholes[ended]) = (walk, walk);
            kept += usize::from(self.filter.may_have(walk.key, Mark::Prefix));
            ended += usize::from(self.filter.may_have(walk.key, Mark::Whole));
        }
        out.extend(wholes[..ended].iter().filter_map(|walk| self.found(walk)));
        kept
    }

    fn found(&self, &Walk { key, start, end }: &Walk) -> Option<RawMatch> {
        Some(RawMatch { start, end, pattern: *self.numbers.get(&key)? })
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
