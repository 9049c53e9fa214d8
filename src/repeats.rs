//! Which documents are the same, or nearly, and how are they kept in one fold?

use foldhash::HashMap;
use rayon::prelude::*;

use crate::document::{Document, Language};
use crate::text::Text;

const BINS: usize = 32;
const EMPTY: u32 = u32::MAX;

/// What a first reading tells of a document, whatever its labels, markup, spaces and punctuation.
pub(crate) struct Sketch {
    pub(crate) language: Language,
    pub(crate) is_empty: bool,
    /// The CRC-32 and the length of its letters and digits. Models store it.
    pub(crate) fingerprint: u64,
    /// The least hash, in each bin, of its runs of 16 bytes. Two documents agree in about the share of bins that they
    /// have runs in common.
    least_hashes: [u32; BINS],
}

pub(crate) fn sketches<'a>(documents: impl IndexedParallelIterator<Item = &'a Document>) -> Vec<Sketch> {
    documents.map_init(Text::default, Sketch::of).collect()
}

impl Sketch {
    fn of(text: &mut Text, document: &Document) -> Self {
        text.load(&document.title, &document.text);
        let letters: String = text.folded.chars().filter(|&c| crate::text::is_han(c) || c.is_alphanumeric()).collect();
        let (mut least_hashes, mut run) = ([EMPTY; BINS], 0u128);
        for byte in letters.bytes() {
            run = run << 8 | u128::from(byte);
            let product =
                u128::from(run as u64 ^ 0x243F_6A88_85A3_08D3) * u128::from((run >> 64) as u64 ^ 0x9E37_79B9_7F4A_7C15);
            let hash = (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93);
            let bin = &mut least_hashes[(hash >> 59) as usize];
            *bin = (*bin).min((hash >> 24) as u32);
        }
        let fingerprint = u64::from(crc32fast::hash(letters.as_bytes())) << 32 | letters.len() as u64;
        Self { language: text.language(), is_empty: letters.is_empty(), fingerprint, least_hashes }
    }

    fn resembles(&self, other: &Self) -> bool {
        let used = self.least_hashes.iter().zip(&other.least_hashes).filter(|&(&a, &b)| a != EMPTY || b != EMPTY);
        let (same, all) = used.fold((0, 0), |(same, all), (a, b)| (same + usize::from(a == b), all + 1));
        5 * same >= 2 * all
    }
}

/// For each document, the first of those that it is the same as or nearly, directly or through others.
pub(crate) fn groups<'a>(sketches: impl IntoIterator<Item = &'a Sketch>) -> Vec<usize> {
    let sketches: Vec<&Sketch> = sketches.into_iter().collect();
    let mut leaders: Vec<usize> = (0..sketches.len()).collect();
    let leader = |leaders: &mut [usize], mut index: usize| {
        while leaders[index] != index {
            leaders[index] = leaders[leaders[index]];
            index = leaders[index];
        }
        index
    };
    // A document is compared only with the first that shares a pair of bins with it, which keeps this linear.
    let mut firsts = HashMap::default();
    for (index, sketch) in sketches.iter().enumerate() {
        for (band, pair) in sketch.least_hashes.as_chunks::<2>().0.iter().enumerate() {
            let first = *firsts.entry((band, *pair)).or_insert(index);
            if first != index && sketch.resembles(sketches[first]) {
                let (a, b) = (leader(&mut leaders, first), leader(&mut leaders, index));
                leaders[a.max(b)] = a.min(b);
            }
        }
    }
    (0..sketches.len()).map(|index| leader(&mut leaders, index)).collect()
}

/// For each document, its fold. Groups are dealt out in a seeded order, so with few of them the last folds are empty.
pub(crate) fn folds(groups: &[usize], count: usize, seed: u64) -> Vec<usize> {
    let mut leaders: Vec<usize> = (0..groups.len()).filter(|&index| groups[index] == index).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut leaders);
    let mut of_leader = vec![0; groups.len()];
    leaders.iter().enumerate().for_each(|(turn, &leader)| of_leader[leader] = turn % count);
    groups.iter().map(|&leader| of_leader[leader]).collect()
}
