//! How does raw text become clean text, in one pass?

use std::ops::Range;

use super::characters::{self, Folded};
use super::gap::{self, Gap, Meaning};
use super::hyphen::{self, Hyphen};
use super::markup::{self, Markup};
use super::{Edit, Spelling, Text};

/// Stands for an address: punctuation, so that no phrase lies across it.
const WALL: char = '|';

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Document,
    /// A term is meant as written, even where it looks like markup.
    Term,
}

/// Cleans `raw` onto the end of `text.cased`.
pub(super) fn append(text: &mut Text, raw: &str, source: Source) {
    let start = text.cased.len();
    let mut cleaner = Cleaner { text, raw, source, start, gap: None, line_start: 0, no_address_before: 0 };
    let mut at = 0;
    while at < raw.len() {
        let (end, address_end) = cleaner.plain_run(at);
        if let Some(first) = raw[at..end].chars().next() {
            cleaner.close_gap(at, first);
            cleaner.text.cased.push_str(&raw[at..end]);
        }
        at = match address_end {
            Some(address_end) => cleaner.replace(end..address_end, [WALL], Spelling::Clean),
            None => cleaner.special(end),
        };
    }
}

struct Cleaner<'a> {
    text: &'a mut Text,
    raw: &'a str,
    source: Source,
    /// Where this field starts in the clean text.
    start: usize,
    gap: Option<Gap>,
    line_start: usize,
    no_address_before: usize,
}

/// The ASCII bytes that never need a second look.
const PLAIN: [bool; 256] = {
    let mut plain = [false; 256];
    let mut byte = b'!';
    while byte <= b'~' {
        plain[byte as usize] = !matches!(byte, b'<' | b'&' | b'[' | b']' | b'.' | b':' | b'@');
        byte += 1;
    }
    plain
};

impl Cleaner<'_> {
    /// The end of the text from `start` that can be copied as it is, and the end of the address that stops it, if one does.
    fn plain_run(&mut self, start: usize) -> (usize, Option<usize>) {
        let bytes = self.raw.as_bytes();
        let mut at = start;
        loop {
            at += match bytes[at..] {
                [lead @ 0xE0..=0xEF, second, third, ..] => {
                    let code = u16::from(lead) << 12 | u16::from(second & 0x3F) << 6 | u16::from(third & 0x3F);
                    if !characters::is_known_plain(code) {
                        return (at, None);
                    }
                    3
                }
                [byte, ..] if PLAIN[usize::from(byte)] => 1,
                [b' ', next, ..]
                    if PLAIN[usize::from(next)] && at > start && bytes[at - 1].is_ascii() && bytes[at - 1] != b'-' =>
                {
                    2
                }
                [b'.' | b':' | b'@', next, ..] if next.is_ascii_graphic() && self.may_hold_address(at) => {
                    match markup::address(&self.raw[start..], at - start) {
                        Ok(address) => return (start + address.start, Some(start + address.end)),
                        Err(end) => self.no_address_before = start + end,
                    }
                    1
                }
                [b'.' | b':' | b'@', ..] => 1,
                _ => return (at, None),
            };
        }
    }

    fn may_hold_address(&self, at: usize) -> bool {
        self.source == Source::Document && at >= self.no_address_before
    }

    /// Handles the markup or the character at `at`, and gives its end.
    fn special(&mut self, at: usize) -> usize {
        let rest = &self.raw[at..];
        let Some(character) = rest.chars().next() else { return at };
        let found = if self.source == Source::Document { markup::leading(rest) } else { None };
        match found {
            Some((Markup::Entity(decoded), length)) => {
                self.character(at..at + length, decoded, Spelling::Character(decoded))
            }
            Some((markup, length)) => {
                self.open_gap(at).line_breaks += if markup == Markup::Block { 2 } else { 0 };
                at + length
            }
            None if rest.starts_with("\r\n") => self.character(at..at + 2, '\n', Spelling::Raw),
            None => self.character(at..at + character.len_utf8(), character, Spelling::Raw),
        }
    }

    fn character(&mut self, raw: Range<usize>, character: char, spelling: Spelling) -> usize {
        match characters::fold(character) {
            Folded::Same => return self.replace(raw, [character], spelling),
            Folded::One(folded) => return self.replace(raw, [folded], spelling),
            Folded::Several => return self.replace(raw, characters::expand(character), spelling),
            Folded::Invisible => self.open_gap(raw.start).has_soft_hyphen |= character == '\u{AD}',
            Folded::LineBreak if self.source == Source::Document => {
                let is_full = gap::is_full_line(raw.start - self.line_start, &self.raw[raw.end..]);
                self.line_start = raw.end;
                let gap = self.open_gap(raw.start);
                *gap = Gap { spaces: 0, line_breaks: gap.line_breaks + 1, ends_full_line: is_full, ..*gap };
            }
            Folded::Space | Folded::LineBreak => self.open_gap(raw.start).spaces += 1,
        }
        raw.end
    }

    fn replace(&mut self, raw: Range<usize>, with: impl IntoIterator<Item = char>, spelling: Spelling) -> usize {
        let mut with = with.into_iter();
        let first = with.next().unwrap_or(WALL);
        self.close_gap(raw.start, first);
        let start = self.text.cased.len();
        self.text.cased.push(first);
        let is_in_place = first.len_utf8() == raw.len() && matches!(spelling, Spelling::Raw);
        with.for_each(|character| self.text.cased.push(character));
        if !is_in_place || self.text.cased.len() - start != raw.len() {
            self.record(start, raw.clone(), spelling);
        }
        raw.end
    }

    fn open_gap(&mut self, start: usize) -> &mut Gap {
        self.gap.get_or_insert(Gap { start, ..Gap::default() })
    }

    /// Writes what the open gap means, now that the character after it is known.
    #[inline]
    fn close_gap(&mut self, end: usize, after: char) {
        let Some(mut gap) = self.gap.take() else { return };
        let meaning = match self.text.cased[self.start..].chars().next_back() {
            None => Meaning::Nothing,
            Some('-') if self.mend_word(&mut gap, end) => Meaning::Nothing,
            Some(before) => gap.meaning(before, after),
        };
        let start = self.text.cased.len();
        match meaning {
            Meaning::Nothing | Meaning::Padding => {}
            Meaning::Seam => self.text.seams.push(start as u32),
            Meaning::Space => self.text.cased.push(' '),
            Meaning::Paragraph => self.text.cased.push('\n'),
        }
        let spelling = if meaning == Meaning::Padding { Spelling::Character(' ') } else { Spelling::Clean };
        self.record(start, gap.start..end, spelling);
    }

    /// Whether the gap after a hyphen lies inside a word. A hyphen that only the typesetting needed joins the gap.
    #[cold]
    fn mend_word(&mut self, gap: &mut Gap, end: usize) -> bool {
        if self.source == Source::Term || !matches!((gap.line_breaks, gap.spaces), (1, _) | (0, 1)) {
            return false;
        }
        let at = self.text.cased.len() - 1;
        let verdict = hyphen::judge(&self.text.cased[self.start..at], self.raw, gap.start..end, gap.line_breaks == 1);
        if verdict == Hyphen::Typeset {
            self.text.cased.truncate(at);
            let edit = self.text.edits.pop_if(|edit| edit.clean.end as usize > at);
            gap.start = edit.map_or(gap.start - 1, |edit| edit.raw.start as usize);
        }
        verdict != Hyphen::Loose
    }

    fn record(&mut self, clean_start: usize, raw: Range<usize>, spelling: Spelling) {
        let clean = clean_start as u32..self.text.cased.len() as u32;
        self.text.edits.push(Edit { clean, raw: raw.start as u32..raw.end as u32, spelling });
    }
}
