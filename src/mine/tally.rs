//! What do all the documents so far say of each phrase, in bounded memory?

use std::ops::Range;

use super::Survey;
use super::phrases::{Side, Sighting};
use crate::analysis::Tag;
use crate::document::Document;
use crate::text::{Key, KeyMap, Text, is_han};

/// When this many phrases are held, the weaker half is forgotten.
const CAPACITY: usize = 800_000;
/// How far an example reaches on each side of its term, in bytes.
const CONTEXT_BYTES: usize = 90;

/// The sum of a phrase's sightings.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) count: u32,
    pub(super) documents: u32,
    pub(super) titles: u32,
    /// Documents that mark it as a name.
    pub(super) namings: u32,
    /// Documents that have it as a keyword.
    pub(super) labels: u32,
    /// The sum over documents of the logarithm of its count: nothing for a phrase that is never repeated.
    pub(super) bursts: f32,
    /// Summed over occurrences.
    pub(super) cohesion: f32,
    pub(super) sides: [Side; 2],
    pub(super) tags: [Tag; 2],
    pub(super) generic: [bool; 2],
    pub(super) words: u8,
    /// Absent until the phrase could be proposed, which most never can.
    pub(super) wording: Option<Box<Wording>>,
}

/// How a phrase is written in the document that uses it most.
#[derive(Default)]
pub(super) struct Wording {
    pub(super) term: String,
    pub(super) example: String,
    pub(super) alias: Option<String>,
    count: u32,
}

pub(super) struct Tallies {
    pub(super) phrases: KeyMap<Tally>,
    min_count: u32,
    capacity: usize,
}

impl Tallies {
    pub(super) fn new(min_count: u32, top: usize) -> Self {
        Self { phrases: KeyMap::default(), min_count, capacity: CAPACITY.max(top.saturating_mul(2)) }
    }

    pub(super) fn add(&mut self, document: &Document, survey: &Survey) {
        for sighting in &survey.sightings {
            if self.phrases.len() >= self.capacity {
                self.forget_weaker_half();
            }
            let tally = self.phrases.entry(sighting.key).or_default();
            tally.add(sighting);
            if tally.count >= self.min_count || tally.namings > 0 || tally.labels > 0 {
                tally.wording.get_or_insert_default().update(sighting, document, &survey.text);
            }
        }
    }

    fn forget_weaker_half(&mut self) {
        let strength = |key: &Key, tally: &Tally| {
            (
                tally.labels,
                tally.count.saturating_add(3 * (tally.titles + tally.namings)),
                key.0.wrapping_mul(0x9E37_79B9_7F4A_7C15),
            )
        };
        let mut strengths: Vec<_> = self.phrases.iter().map(|(key, tally)| strength(key, tally)).collect();
        let median = *strengths.select_nth_unstable(self.capacity / 2).1;
        // Draining clears the marks that removal leaves in a table, which would make it grow.
        let kept: Vec<_> = self.phrases.drain().filter(|(key, tally)| strength(key, tally) >= median).collect();
        self.phrases.extend(kept);
    }
}

impl Tally {
    fn add(&mut self, sighting: &Sighting) {
        let burst = (sighting.count.max(1) as f32).ln();
        self.count = self.count.saturating_add(sighting.count);
        self.documents += 1;
        self.titles += u32::from(sighting.is_in_title);
        self.namings += u32::from(sighting.is_named);
        self.labels += u32::from(sighting.label.is_some());
        self.bursts += burst;
        self.cohesion += sighting.cohesion * sighting.count as f32;
        self.sides.iter_mut().zip(sighting.sides).for_each(|(side, seen)| side.add(seen));
        (self.tags, self.generic, self.words) = (sighting.tags, sighting.generic, sighting.words);
    }
}

impl Wording {
    fn update(&mut self, sighting: &Sighting, document: &Document, text: &Text) {
        let spell = |bytes: Range<usize>| {
            let mut spelling = String::new();
            text.spell(document, bytes, &mut spelling);
            spelling
        };
        if sighting.count > self.count {
            self.count = sighting.count;
            self.term = spell(sighting.bytes.clone());
            self.example = spell(sentence(text, sighting.bytes.clone()));
        }
        if let Some(label) = sighting.label {
            self.term.clone_from(&document.keywords[label]);
        }
        if self.alias.is_none() {
            self.alias = sighting.alias.clone().map(spell);
        }
    }
}

/// The sentence around some bytes, cut short where it is long.
fn sentence(text: &Text, bytes: Range<usize>) -> Range<usize> {
    let text = text.folded.as_str();
    let is_end = |at: usize, mark: &str| {
        mark != "." || text[..at].ends_with(is_han) || text[at + 1..].chars().next().is_none_or(char::is_whitespace)
    };
    let ends = |part: Range<usize>| {
        let marks = text[part.clone()].match_indices(['。', '!', '?', '\n', '.']);
        marks.map(move |(at, mark)| (part.start + at, mark)).filter(move |&(at, mark)| is_end(at, mark))
    };
    let before = text.ceil_char_boundary(bytes.start.saturating_sub(CONTEXT_BYTES))..bytes.start;
    let after = bytes.end..text.floor_char_boundary(bytes.end + CONTEXT_BYTES);
    let start = ends(before.clone()).next_back().map_or(before.start, |(at, mark)| at + mark.len());
    start..ends(after.clone()).next().map_or(after.end, |(at, mark)| at + mark.trim().len())
}
