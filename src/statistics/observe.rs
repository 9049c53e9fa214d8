//! What does one document add to the sums?

use std::ops::Range;

use super::{ONE, Tally};
use crate::analysis::{Analysis, Kind, Tag};
use crate::candidates::{Candidate, Candidates};
use crate::document::Language;
use crate::text::Key;

/// How a word stands to a candidate. Stored models depend on the order.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Role {
    Part,
    /// First or last of several words.
    First,
    Last,
    Before,
    After,
    /// One word further off.
    FarBefore,
    FarAfter,
    /// Anywhere in the document, if the candidate has that [`Habit`].
    AroundShort,
    AroundTitle,
}

impl Role {
    pub(super) const COUNT: usize = 9;
}

/// What the labellers of one genre favour and those of another do not: news gets short words from its headline, and
/// papers get phrases. A document's words tell its genre, so each is credited with the habits of its documents' labels.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Habit {
    Short,
    Title,
}

impl Habit {
    pub(crate) const ALL: [Self; 2] = [Self::Short, Self::Title];

    pub(crate) fn role(self) -> Role {
        match self {
            Self::Short => Role::AroundShort,
            Self::Title => Role::AroundTitle,
        }
    }

    pub(crate) fn fits(self, analysis: &Analysis, candidate: &Candidate) -> bool {
        match self {
            // Three Chinese characters, or a usual English word.
            Self::Short => analysis.bytes(candidate.tokens()).len() <= 9,
            Self::Title => (candidate.start as usize) < analysis.title_tokens,
        }
    }
}

/// Something that candidates share even when their words differ. Stored models depend on the letters.
#[derive(Debug, Clone, Copy)]
#[repr(u8)]
pub(crate) enum Shape {
    /// The tags of its words.
    Tags = b't',
    /// The lengths of its words.
    Lengths = b'n',
    FirstCharacter = b'f',
    LastCharacter = b'l',
    /// The tags on both sides of its start, or of its end.
    Opening = b'o',
    Closing = b'c',
}

impl Shape {
    const ALL: [Self; 6] =
        [Self::Tags, Self::Lengths, Self::FirstCharacter, Self::LastCharacter, Self::Opening, Self::Closing];

    #[inline(always)]
    pub(crate) fn key(self, analysis: &Analysis, tokens: Range<usize>) -> Key {
        let mut key = Key::default();
        self.write(analysis, tokens, |character| key = key.then_character(character));
        key
    }

    #[inline(always)]
    fn write(self, analysis: &Analysis, tokens: Range<usize>, mut push: impl FnMut(char)) {
        let letter = |number: u8| char::from(b'A' + number);
        let tag =
            |position: usize| letter(analysis.tokens.get(position).map_or(Tag::Punctuation, |token| token.tag) as u8);
        let text = |position: usize| analysis.key_text(analysis.word_at(position)).chars();
        let written = |position: usize| &analysis.text.cased[analysis.bytes(position..position + 1)];
        let ending =
            |position: usize| written(position).chars().rev().take(3).map(|letter| letter.to_ascii_lowercase());
        let (first, last, is_english) = (tokens.start, tokens.end - 1, analysis.language == Language::English);
        push(char::from(self as u8));
        match self {
            Self::Tags => tokens.map(tag).for_each(push),
            Self::Lengths if is_english => tokens.map(|position| look(written(position))).for_each(push),
            Self::Lengths => {
                tokens.for_each(|position| push(letter(analysis.word_at(position).characters.min(4) as u8)))
            }
            // An English word's ending says more of it than its first letter or its stem.
            Self::FirstCharacter if is_english => ending(first).for_each(push),
            Self::LastCharacter if is_english => ending(last).for_each(push),
            Self::FirstCharacter => text(first).take(1).for_each(push),
            Self::LastCharacter => text(last).rev().take(1).for_each(push),
            Self::Opening => [tag(first.wrapping_sub(1)), tag(first)].into_iter().for_each(push),
            Self::Closing => [tag(last), tag(last + 1)].into_iter().for_each(push),
        }
    }
}

/// A letter for the way an English word is written.
fn look(word: &str) -> char {
    match word.bytes().skip(1).find(|byte| !byte.is_ascii_lowercase()) {
        Some(b'-') => '-',
        Some(b'A'..=b'Z') => 'A',
        Some(b'0'..=b'9') => '0',
        _ if word.len() < 3 => 'i',
        _ => 'a',
    }
}

/// English keywords are mostly phrases, and come from further into the text than Chinese ones.
fn english_prior(analysis: &Analysis, candidate: &Candidate) -> f32 {
    let place = match (candidate.start as usize).checked_sub(analysis.title_tokens) {
        None => 2.0,
        Some(offset) => 0.2 + 150.0 / (150.0 + offset as f32),
    };
    let length = [0.25, 1.0, 0.9, 0.6].get(candidate.tokens().len() - 1).copied().unwrap_or(0.3);
    (candidate.count as f32).powf(0.85) * place * length
}

/// How likely a candidate is to be a keyword, against others of its document, from its count, place and length alone.
pub(crate) fn prior(analysis: &Analysis, candidate: &Candidate) -> f32 {
    if analysis.language == Language::English {
        return english_prior(analysis, candidate);
    }
    let place = match (candidate.start as usize).checked_sub(analysis.title_tokens) {
        None => 2.5,
        Some(offset) => 0.12 + 30.0 / (30.0 + offset as f32),
    };
    let length = [1.0, 0.7, 0.27, 0.12, 0.06].get(candidate.tokens().len() - 1).unwrap_or(&0.06);
    candidate.count as f32 * place * length
}

pub(crate) fn character_key(character: char) -> Key {
    Key::default().then_character('w').then_character(character)
}

fn credit(sums: &mut [u32], [keywords, expected]: [f32; 2]) {
    sums[0] = sums[0].saturating_add((keywords * ONE as f32).round() as u32);
    sums[1] = sums[1].saturating_add((expected * ONE as f32).round() as u32);
}

impl Tally {
    /// Counts the document's words, for their IDF.
    pub(crate) fn observe_words(&mut self, analysis: &Analysis) {
        self.documents += 1;
        for word in analysis.words.iter().filter(|word| word.count > 0) {
            self.words.row(word.key.key, || analysis.key_text(word).to_owned())[0] += 1;
        }
    }

    /// Counts the document's phrases and what its `labels` (key texts) say of them. Phrases that fail `is_wanted`
    /// get no row of their own: most stand in one document only.
    pub(crate) fn observe_phrases(
        &mut self,
        analysis: &Analysis,
        candidates: &Candidates,
        labels: &[String],
        weight: f32,
        is_wanted: impl Fn(Key) -> bool,
    ) {
        let keys: Vec<Key> = labels.iter().map(|label| Key::of(label)).collect();
        labels.iter().zip(&keys).for_each(|(label, &key)| self.phrases.row(key, || label.clone())[1] += 1);
        let found = keys.iter().filter(|&&key| candidates.place_of(key).is_some()).count();
        let scale = found as f32 / candidates.list.iter().map(|candidate| prior(analysis, candidate)).sum::<f32>();
        let mut roles = vec![[[0.0; 2]; Role::COUNT]; analysis.words.len()];
        let mut habits = [[0.0; 2]; Habit::ALL.len()];
        let mut shapes = crate::text::KeyMap::default();
        for candidate in &candidates.list {
            let outcome =
                [f32::from(keys.contains(&candidate.key)), scale * prior(analysis, candidate)].map(|sum| sum * weight);
            // Under an alias, the words at hand do not spell the key.
            if is_wanted(candidate.key) && analysis.phrase_key(candidate.tokens()) == candidate.key {
                let row = self.phrases.row(candidate.key, || analysis.phrase_key_text(candidate.tokens()));
                row[0] += 1;
                credit(&mut row[2..], outcome);
            }
            if found > 0 {
                for habit in Habit::ALL.into_iter().filter(|habit| habit.fits(analysis, candidate)) {
                    add(&mut habits[habit as usize], outcome, 1.0 / found as f32);
                }
                for_each_role(analysis, candidates, candidate, |word, role, share| {
                    add(&mut roles[word as usize][role as usize], outcome, share);
                });
                for shape in Shape::ALL {
                    let key = shape.key(analysis, candidate.tokens());
                    add(&mut shapes.entry(key).or_insert((shape, candidate.tokens(), [0.0; 2])).2, outcome, 1.0);
                }
            }
        }
        for (word, mut sums) in analysis.words.iter().zip(roles).filter(|(word, _)| word.count > 0) {
            Habit::ALL.into_iter().for_each(|habit| sums[habit.role() as usize] = habits[habit as usize]);
            for character in analysis.key_text(word).chars().filter(|character| !character.is_ascii()) {
                credit(
                    self.shapes.row(character_key(character), || format!("w{character}")),
                    sums[Role::Part as usize],
                );
            }
            let row = self.words.row(word.key.key, || analysis.key_text(word).to_owned());
            row[1..].chunks_mut(2).zip(sums).for_each(|(cells, outcome)| credit(cells, outcome));
        }
        for (key, (shape, tokens, outcome)) in shapes {
            let text = || {
                let mut text = String::new();
                shape.write(analysis, tokens, |character| text.push(character));
                text
            };
            credit(self.shapes.row(key, text), outcome);
        }
    }
}

fn add(sums: &mut [f32; 2], outcome: [f32; 2], share: f32) {
    *sums = [sums[0] + share * outcome[0], sums[1] + share * outcome[1]];
}

/// Visits each word of or beside the candidate, with its role and its share of the candidate's occurrences.
fn for_each_role(
    analysis: &Analysis,
    candidates: &Candidates,
    candidate: &Candidate,
    mut visit: impl FnMut(u32, Role, f32),
) {
    let tokens = &analysis.tokens[candidate.tokens()];
    tokens.iter().filter(|token| token.kind != Kind::Joiner).for_each(|token| visit(token.word, Role::Part, 1.0));
    if let [first, .., last] = tokens {
        visit(first.word, Role::First, 1.0);
        visit(last.word, Role::Last, 1.0);
    }
    let share = 1.0 / candidate.count as f32;
    for occurrence in candidates.occurrences(candidate) {
        for (position, role) in [
            (occurrence.start.wrapping_sub(1), Role::Before),
            (occurrence.end, Role::After),
            (occurrence.start.wrapping_sub(2), Role::FarBefore),
            (occurrence.end + 1, Role::FarAfter),
        ] {
            if let Some(token) = analysis.tokens.get(position as usize) {
                visit(token.word, role, share);
            }
        }
    }
}
