//! Which of the scored candidates are returned?

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::{HashMap, HashSet};

use crate::analysis::{Analysis, english};
use crate::candidates::{Candidate, Candidates, Standing};
use crate::document::Language;
use crate::options::{Dedup, Options};

/// The places of the chosen candidates, best first.
pub(crate) fn select(
    analysis: &Analysis,
    candidates: &Candidates,
    scores: &[f32],
    options: &Options,
    dedup: Dedup,
) -> Vec<usize> {
    let limit = options.limit().unwrap_or(usize::MAX);
    let eligible = candidates.list.iter().zip(scores).enumerate().filter(|(_, (candidate, score))| {
        options.threshold.is_none_or(|least| **score >= least) && (candidate.term.is_some() || !options.only_dict)
    });
    let mut queue: BinaryHeap<_> = eligible.map(|(place, (_, score))| Reverse(Standing::new(*score, place))).collect();
    let mut chosen = Chosen::default();
    while chosen.standing < limit
        && let Some(place) = queue.pop().map(|Reverse(standing)| standing.place())
    {
        let forms = Forms::of(analysis, candidates, &candidates.list[place]);
        let rivals = if dedup == Dedup::Off { Vec::new() } else { chosen.rivals(&forms) };
        if rivals.iter().any(|&rival| forms.lies_inside(&chosen.list[rival].forms)) {
            continue;
        }
        let inner: Vec<usize> =
            rivals.into_iter().filter(|&rival| chosen.list[rival].forms.lies_inside(&forms)).collect();
        if inner.is_empty() || dedup == Dedup::Longer {
            inner.iter().for_each(|&rival| chosen.list[rival].place = None);
            chosen.standing = chosen.standing + 1 - inner.len();
            chosen.list.push(Choice { place: Some(place), forms });
        }
    }
    chosen.list.into_iter().filter_map(|choice| choice.place).collect()
}

/// So many keywords are each compared with a newcomer. The later ones of a long list are found through an index.
const UNINDEXED: usize = 32;
/// A keyword that lies inside another has its head there: up to this many of its first bytes.
const HEAD_BYTES: usize = 6;

#[derive(Default)]
struct Chosen<'a> {
    list: Vec<Choice<'a>>,
    /// How many have not given way to a longer one.
    standing: usize,
    indexed: usize,
    by_head: HashMap<Vec<u8>, Vec<usize>>,
    by_piece: HashMap<Vec<u8>, Vec<usize>>,
}

struct Choice<'a> {
    /// `None` once it has given way.
    place: Option<usize>,
    forms: Forms<'a>,
}

impl Chosen<'_> {
    /// Those of `list` that may lie inside or around a newcomer.
    fn rivals(&mut self, forms: &Forms<'_>) -> Vec<usize> {
        let mut rivals: Vec<usize> = (0..self.list.len().min(UNINDEXED)).collect();
        if self.list.len() > UNINDEXED {
            for (number, choice) in self.list.iter().enumerate().skip(self.indexed.max(UNINDEXED)) {
                choice.forms.heads().for_each(|head| self.by_head.entry(head.into()).or_default().push(number));
                choice.forms.pieces().for_each(|piece| self.by_piece.entry(piece.into()).or_default().push(number));
            }
            self.indexed = self.list.len();
            rivals.extend(forms.heads().filter_map(|head| self.by_piece.get(head)).flatten());
            rivals.extend(forms.pieces().filter_map(|piece| self.by_head.get(piece)).flatten());
            rivals.sort_unstable();
            rivals.dedup();
        }
        rivals.retain(|&rival| self.list[rival].place.is_some());
        rivals
    }
}

/// The ways in which a candidate is written, as clean text and, in English, in the singular. Any of them can lie inside another's.
pub(crate) struct Forms<'a> {
    written: Vec<&'a str>,
    /// Not stems, by which "computing" would lie inside "computer science".
    singulars: Vec<String>,
}

impl<'a> Forms<'a> {
    pub(crate) fn of(analysis: &'a Analysis, candidates: &Candidates, candidate: &Candidate) -> Self {
        let mut written = Vec::new();
        for occurrence in candidates.occurrences(candidate) {
            let form = &analysis.text.folded[occurrence.bytes(analysis)];
            if !written.contains(&form) {
                written.push(form);
            }
        }
        let is_english = analysis.language == Language::English;
        let singulars = written.iter().filter(|_| is_english).map(|form| english::singular_text(form)).collect();
        Self { written, singulars }
    }

    fn all(&self) -> impl Iterator<Item = &str> {
        self.written.iter().copied().chain(self.singulars.iter().map(String::as_str))
    }

    fn heads(&self) -> impl Iterator<Item = &[u8]> {
        self.all().map(|form| &form.as_bytes()[..form.floor_char_boundary(HEAD_BYTES)])
    }

    /// Whatever could be the head of a keyword inside this one, each once.
    fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        let mut pieces = HashSet::default();
        for rest in self.all().flat_map(|form| form.char_indices().map(|(start, _)| &form[start..])) {
            pieces.extend((1..=HEAD_BYTES).filter_map(|end| rest.get(..end)).map(str::as_bytes));
        }
        pieces.into_iter()
    }

    pub(crate) fn lies_inside(&self, other: &Self) -> bool {
        self.written.iter().any(|short| other.written.iter().any(|long| lies_inside(short, long)))
            || self.singulars.iter().any(|short| other.singulars.iter().any(|long| lies_inside(short, long)))
    }
}

/// Latin text must match at word boundaries: "art" does not lie inside "smart grid".
fn lies_inside(short: &str, long: &str) -> bool {
    let (short, long) = (short.as_bytes(), long.as_bytes());
    let is_latin = |position: usize| long.get(position).is_some_and(u8::is_ascii_alphanumeric);
    let is_inside_word = |position: usize| is_latin(position.wrapping_sub(1)) && is_latin(position);
    long.windows(short.len()).enumerate().any(|(start, window)| {
        window == short && !(short.is_ascii() && (is_inside_word(start) || is_inside_word(start + short.len())))
    })
}
