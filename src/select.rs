//! Which of the scored candidates are returned?

use std::cmp::Reverse;
use std::collections::BinaryHeap;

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
    let mut chosen: Vec<(usize, Forms<'_>)> = Vec::new();
    while chosen.len() < limit
        && let Some(place) = queue.pop().map(|Reverse(standing)| standing.place())
    {
        let forms = Forms::of(analysis, candidates, &candidates.list[place]);
        let is_dropped = match dedup {
            Dedup::Off => false,
            Dedup::Best => chosen.iter().any(|(_, other)| forms.lies_inside(other) || other.lies_inside(&forms)),
            Dedup::Longer => chosen.iter().any(|(_, other)| forms.lies_inside(other)),
        };
        if !is_dropped {
            chosen.retain(|(_, other)| dedup != Dedup::Longer || !other.lies_inside(&forms));
            chosen.push((place, forms));
        }
    }
    chosen.into_iter().map(|(place, _)| place).collect()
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
