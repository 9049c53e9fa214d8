//! How does the tagger's model score a word's classes?
//!
//! Every feature looks at one word, so a document's distinct words are profiled once, and tagging a token only adds
//! up a few rows. The trainer in `models/` compiles this file too, so it imports nothing from the crate.

/// The Universal Dependencies parts of speech, with `SYM` counted as `PUNCT` so that a row fills a vector register.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Class { Punct, Noun, Propn, Adj, Verb, Aux, Adv, Adp, Det, Pron, Cconj, Sconj, Part, Num, Intj, X }

#[rustfmt::skip]
pub(crate) const CLASSES: [Class; 16] = {
    use Class::*;
    [Punct, Noun, Propn, Adj, Verb, Aux, Adv, Adp, Det, Pron, Cconj, Sconj, Part, Num, Intj, X]
};

/// How many words on each side of a token have a say in its class.
pub(crate) const REACH: usize = 2;
/// The places of the window; the token itself is at `REACH`.
pub(crate) const PLACES: usize = 2 * REACH + 1;

/// A score for each class.
pub(crate) type Row = [i16; 16];

/// What a word adds to a token's scores from each place of that token's window.
pub(crate) type Profile = [Row; PLACES];

/// What a feature looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Clue {
    Word,
    Shape,
    Suffix,
    Prefix,
    History,
}

/// FNV-1a, which the stored model depends on.
#[inline(always)]
fn feature(clue: Clue, place: usize, bytes: impl Iterator<Item = u8>) -> u32 {
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    bytes.fold(mix(mix(0x811C_9DC5, clue as u8), place as u8), mix)
}

/// The kinds of a word's first characters, with repeats left out: "McCoy" is `AaAa`.
fn shape(word: &[u8]) -> impl Iterator<Item = u8> + Clone {
    let kinds = word.iter().map(|&byte| match byte {
        b'A'..=b'Z' => b'A',
        b'a'..=b'z' | 0x80.. => b'a',
        b'0'..=b'9' => b'0',
        other => other,
    });
    let mut last = 0;
    kinds.filter(move |&kind| std::mem::replace(&mut last, kind) != kind).take(4)
}

/// Calls `each` with the clue, the place and the hash of every feature of a word. The empty word pads a sentence.
pub(crate) fn word_features(word: &str, mut each: impl FnMut(Clue, usize, u32)) {
    let word = word.as_bytes();
    let mut emit = |clue, place, part: &[u8]| {
        each(clue, place, feature(clue, place, part.iter().map(u8::to_ascii_lowercase)));
    };
    (0..PLACES).for_each(|place| emit(Clue::Word, place, word));
    for length in 1..word.len().min(5) {
        emit(Clue::Suffix, REACH, &word[word.len() - length..]);
    }
    if word.len() > 3 {
        emit(Clue::Prefix, REACH, &word[..3]);
        emit(Clue::Suffix, REACH - 1, &word[word.len() - 2..]);
        emit(Clue::Suffix, REACH + 1, &word[word.len() - 1..]);
        emit(Clue::Suffix, REACH + 1, &word[word.len() - 3..]);
    }
    for place in REACH - 1..=REACH + 1 {
        each(Clue::Shape, place, feature(Clue::Shape, place, shape(word)));
    }
}

/// The features of the two classes before a token, the nearer one last.
pub(crate) fn history_features([far, near]: [Class; 2]) -> [u32; 2] {
    [1, 2].map(|length| feature(Clue::History, 0, [near as u8, far as u8].into_iter().take(length)))
}

/// A stored model is a list of these: a feature's little-endian hash, and a signed byte for each class.
const RECORD_BYTES: usize = 4 + CLASSES.len();

/// The words that the treebank lacks are more often nouns and adjectives in technical text than in its own.
const UNKNOWN_WORD_LEAN: [(Class, i16); 3] = [(Class::Noun, 40), (Class::Propn, 40), (Class::Adj, 25)];

pub(crate) struct Perceptron {
    weights: foldhash::HashMap<u32, [i8; 16]>,
    history: [[Row; 16]; 16],
    padding: Profile,
}

#[inline(always)]
fn add<T: Copy + Into<i16>>(sum: &mut Row, row: &[T; 16]) {
    for class in 0..CLASSES.len() {
        sum[class] = sum[class].wrapping_add(row[class].into());
    }
}

impl Perceptron {
    pub(crate) fn read(model: &[u8]) -> Self {
        let records = model.as_chunks::<RECORD_BYTES>().0.iter();
        let weights =
            records.map(|&[a, b, c, d, row @ ..]| (u32::from_le_bytes([a, b, c, d]), row.map(u8::cast_signed)));
        let mut model = Self { weights: weights.collect(), history: Default::default(), padding: Profile::default() };
        model.padding = model.profile("");
        model.history = CLASSES.map(|far| {
            CLASSES.map(|near| {
                let mut sum = Row::default();
                history_features([far, near]).into_iter().for_each(|feature| model.add_weights(&mut sum, feature));
                sum
            })
        });
        model
    }

    #[inline]
    fn add_weights(&self, sum: &mut Row, feature: u32) {
        if let Some(row) = self.weights.get(&feature) {
            add(sum, row);
        }
    }

    pub(crate) fn profile(&self, word: &str) -> Profile {
        let mut profile = Profile::default();
        word_features(word, |_, place, feature| self.add_weights(&mut profile[place], feature));
        let ends_in = |ending: &str| {
            word.as_bytes()[word.len().saturating_sub(ending.len())..].eq_ignore_ascii_case(ending.as_bytes())
        };
        let is_known =
            self.weights.contains_key(&feature(Clue::Word, REACH, word.bytes().map(|byte| byte.to_ascii_lowercase())));
        if !is_known && word.starts_with(char::is_alphabetic) && !["ing", "ed", "ly"].into_iter().any(ends_in) {
            UNKNOWN_WORD_LEAN.iter().for_each(|&(class, lean)| profile[REACH][class as usize] += lean);
        }
        profile
    }

    /// The classes of a sentence's tokens, from left to right. `profile_at` gives `None` outside the sentence.
    pub(crate) fn classes<'a>(
        &'a self,
        profile_at: impl Fn(usize) -> Option<&'a Profile>,
    ) -> impl Iterator<Item = Class> {
        let mut window = [&self.padding; PLACES];
        for index in 0..REACH {
            window[REACH + 1 + index] = profile_at(index).unwrap_or(&self.padding);
        }
        let mut before = [Class::Punct; 2];
        (0..).map_while(move |index| {
            profile_at(index)?;
            window.copy_within(1.., 0);
            window[PLACES - 1] = profile_at(index + REACH).unwrap_or(&self.padding);
            let mut scores = self.history[before[0] as usize][before[1] as usize];
            for (place, profile) in window.iter().enumerate() {
                add(&mut scores, &profile[place]);
            }
            before = [before[1], best(&scores)];
            Some(before[1])
        })
    }
}

/// The class rides in the low bits of its score, so that one vector maximum finds it.
#[inline(always)]
fn best(scores: &Row) -> Class {
    let mut highest = i16::MIN;
    for (class, score) in scores.iter().enumerate() {
        highest = highest.max((*score).clamp(-2048, 2047) << 4 | class as i16);
    }
    CLASSES[(highest & 15) as usize]
}
