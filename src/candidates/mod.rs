//! Which phrases could be keywords, and where do they occur?

mod english;
mod noun_phrases;
mod phrases;
mod words;

use std::ops::Range;

pub(crate) use words::is_keyword_word;

use crate::analysis::{Analysis, TermHit};
use crate::text::{Key, KeyMap};

/// A document's candidates. A rule proposes them, [`Self::keep`] may cut them down, and [`Self::locate`] gathers
/// the occurrences of those that are left.
#[derive(Default)]
pub(crate) struct Candidates {
    pub(crate) list: Vec<Candidate>,
    /// Whether the rule that proposed them takes no phrases.
    pub(crate) are_single_words: bool,
    index: KeyMap<u32>,
    /// Every occurrence of every proposed candidate, in reading order.
    mentions: Vec<Mention>,
    occurrences: Vec<Occurrence>,
    /// For each candidate as first proposed, its place in `list`.
    places: Vec<u32>,
    spare: Vec<Candidate>,
}

/// One key, with all its occurrences.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Candidate {
    pub(crate) key: Key,
    pub(crate) count: u32,
    /// The tokens of its first occurrence.
    pub(crate) start: u32,
    pub(crate) end: u32,
    /// Its dictionary entry, if it is a term.
    pub(crate) term: Option<u32>,
    proposed: u32,
    first_occurrence: u32,
}

#[derive(Debug, Clone, Copy)]
struct Mention {
    candidate: u32,
    occurrence: Occurrence,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Occurrence {
    /// In tokens.
    pub(crate) start: u32,
    pub(crate) end: u32,
    /// One more than its index among the analysis's terms, or zero.
    hit: u32,
}

/// A candidate's score and place as one number. The best sorts first, and equal scores go by place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Standing(u64);

impl Standing {
    pub(crate) fn new(score: f32, place: usize) -> Self {
        let bits = score.to_bits();
        let descending = if score.is_sign_negative() { bits } else { !bits ^ 1 << 31 };
        Self(u64::from(descending) << 32 | place as u64)
    }

    pub(crate) fn place(self) -> usize {
        self.0 as u32 as usize
    }
}

const DROPPED: u32 = u32::MAX;

impl Candidate {
    pub(crate) fn tokens(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Occurrence {
    pub(crate) fn hit<'a>(&self, analysis: &'a Analysis) -> Option<&'a TermHit> {
        self.hit.checked_sub(1).map(|index| &analysis.terms[index as usize])
    }

    /// In the clean text. A nested term can be smaller than the word that holds it.
    pub(crate) fn bytes(&self, analysis: &Analysis) -> Range<usize> {
        match self.hit(analysis) {
            Some(hit) => hit.bytes.start as usize..hit.bytes.end as usize,
            None => analysis.bytes(self.start as usize..self.end as usize),
        }
    }
}

impl Candidates {
    /// Proposes every dictionary term, and the spans that `spans_at` offers at each token: a key and an end.
    #[inline]
    pub(crate) fn propose(&mut self, analysis: &Analysis, mut spans_at: impl FnMut(usize, &mut Proposer<'_>)) {
        self.are_single_words = false;
        self.list.clear();
        self.mentions.clear();
        self.index.clear();
        self.index.shrink_to((4 * analysis.tokens.len()).max(4096));
        let mut next_hit = 0;
        for start in 0..analysis.tokens.len() as u32 {
            let first_hit = next_hit;
            while let Some(hit) = analysis.terms.get(next_hit).filter(|hit| hit.tokens.start == start) {
                next_hit += 1;
                self.mention(hit.key, Occurrence { start, end: hit.tokens.end, hit: next_hit as u32 }).term =
                    Some(hit.entry);
            }
            spans_at(
                start as usize,
                &mut Proposer { candidates: self, start, hits: &analysis.terms[first_hit..next_hit] },
            );
        }
        self.places.clear();
        self.places.extend(0..self.list.len() as u32);
    }

    #[inline(always)]
    fn mention(&mut self, key: Key, occurrence: Occurrence) -> &mut Candidate {
        let Occurrence { start, end, .. } = occurrence;
        let proposed = self.list.len() as u32;
        let candidate = *self.index.entry(key).or_insert(proposed);
        if candidate == proposed {
            self.list.push(Candidate { key, count: 0, start, end, term: None, proposed, first_occurrence: 0 });
        }
        self.mentions.push(Mention { candidate, occurrence });
        let candidate = &mut self.list[candidate as usize];
        candidate.count += 1;
        candidate
    }

    /// Keeps the candidates at these places, in this order.
    pub(crate) fn keep(&mut self, places: impl IntoIterator<Item = usize>) {
        self.spare.clear();
        self.spare.extend(places.into_iter().map(|place| self.list[place]));
        std::mem::swap(&mut self.list, &mut self.spare);
        self.renumber();
    }

    pub(crate) fn retain(&mut self, test: impl FnMut(&Candidate) -> bool) {
        self.list.retain(test);
        self.renumber();
    }

    fn renumber(&mut self) {
        self.places.fill(DROPPED);
        for (place, candidate) in self.list.iter().enumerate() {
            self.places[candidate.proposed as usize] = place as u32;
        }
    }

    pub(crate) fn locate(&mut self) {
        let mut total = 0;
        for candidate in &mut self.list {
            total += candidate.count;
            candidate.first_occurrence = total;
        }
        self.occurrences.clear();
        self.occurrences.resize(total as usize, Occurrence::default());
        for mention in self.mentions.iter().rev() {
            if let Some(candidate) = self.list.get_mut(self.places[mention.candidate as usize] as usize) {
                candidate.first_occurrence -= 1;
                self.occurrences[candidate.first_occurrence as usize] = mention.occurrence;
            }
        }
    }

    /// In reading order. Valid after [`Self::locate`].
    pub(crate) fn occurrences(&self, candidate: &Candidate) -> &[Occurrence] {
        &self.occurrences[candidate.first_occurrence as usize..][..candidate.count as usize]
    }

    /// Every occurrence of a candidate that is still listed, with its place, in reading order.
    pub(crate) fn mentions(&self) -> impl Iterator<Item = (usize, Occurrence)> {
        let placed = self.mentions.iter().map(|mention| (self.places[mention.candidate as usize], mention.occurrence));
        placed.filter(|&(place, _)| place != DROPPED).map(|(place, occurrence)| (place as usize, occurrence))
    }

    pub(crate) fn place_of(&self, key: Key) -> Option<usize> {
        let place = self.places[*self.index.get(&key)? as usize];
        (place != DROPPED).then_some(place as usize)
    }

    /// Whether the rule proposed the key, even if it has been dropped since.
    pub(crate) fn was_proposed(&self, key: Key) -> bool {
        self.index.contains_key(&key)
    }
}

/// Takes the spans that start at one token.
pub(crate) struct Proposer<'a> {
    candidates: &'a mut Candidates,
    start: u32,
    hits: &'a [TermHit],
}

impl Proposer<'_> {
    #[inline(always)]
    pub(crate) fn offer(&mut self, key: Key, end: usize) {
        // A term has been counted already.
        if !self.hits.iter().any(|hit| hit.tokens.end as usize == end) {
            self.candidates.mention(key, Occurrence { start: self.start, end: end as u32, hit: 0 });
        }
    }
}
