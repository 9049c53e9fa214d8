//! Which acronyms does a document define, as in "hidden Markov model (HMM)" or "HMM (hidden Markov model)"?

use std::ops::Range;

use foldhash::HashMap;

use super::tokens::Piece;
use super::words::{Role, role};

const MAX_LETTERS: usize = 10;
const MAX_WORDS: usize = 8;
const MAX_BYTES: usize = 100;

/// For each acronym, in the singular, the bytes of the long form that it is first given.
pub(super) fn long_forms<'a>(text: &'a str, pieces: &[Piece]) -> HashMap<&'a str, Range<usize>> {
    let word = |index: usize| pieces.get(index).map_or("", |piece| piece.of(text));
    let definition = |acronym: usize, words: Range<usize>| {
        let (acronym, bytes) = (word(acronym), pieces[words.start].start as usize..pieces[words.end - 1].end as usize);
        let is_phrase = pieces[words.start..words.end - 1].iter().all(|piece| !piece.ends_sentence);
        let is_short = bytes.len() <= MAX_BYTES;
        (is_phrase && is_short && spells(singular(acronym), words.map(word))).then_some((singular(acronym), bytes))
    };
    let brackets = (1..pieces.len()).filter(|&index| text.as_bytes()[pieces[index].start as usize] == b'(');
    let definitions = brackets.rev().filter_map(|open| {
        if is_acronym(word(open + 1)) && matches!(word(open + 2), ")" | "," | ";") {
            (open.saturating_sub(MAX_WORDS)..open).find_map(|first| definition(open + 1, first..open))
        } else if is_acronym(word(open - 1)) {
            definition(open - 1, open + 1..(open + 2..open + 2 + MAX_WORDS).find(|&close| word(close) == ")")?)
        } else {
            None
        }
    });
    definitions.collect()
}

pub(crate) fn singular(acronym: &str) -> &str {
    acronym.strip_suffix('s').unwrap_or(acronym)
}

/// A short word with two capitals or more, which are at least half of its letters: "HMM", "QoS", "P2P", "CDNs".
pub(crate) fn is_acronym(word: &str) -> bool {
    let count = |test: fn(&u8) -> bool| word.bytes().filter(test).count();
    word.len() <= MAX_LETTERS && count(u8::is_ascii_uppercase) >= count(u8::is_ascii_lowercase).max(2)
}

/// Whether every word starts with the acronym's next letter, and any letters between come from inside the words.
/// Function words and the later parts of a hyphenated word may give no letter.
pub(crate) fn spells<'a>(acronym: &str, words: impl Iterator<Item = &'a str>) -> bool {
    let letters: Vec<u8> = acronym.to_ascii_lowercase().bytes().filter(u8::is_ascii_alphanumeric).collect();
    let places_of = |byte: u8| (0..letters.len()).filter(|&at| letters[at] == byte).fold(0, |set, at| set | 1 << at);
    // Bit n is set if the words so far can account for the first n letters.
    let mut reached = 1u16;
    let mut whole = false;
    for word in words {
        let folded = word.to_ascii_lowercase();
        let is_function = role(&folded) == Role::Function;
        if (is_function && reached == 1)
            || !word.starts_with(|c: char| is_function || c.is_alphanumeric())
            || word == acronym
        {
            return false;
        }
        for (index, part) in folded.split('-').enumerate() {
            let initials = initials(part).into_iter().fold(0, |set, initial| set | places_of(initial));
            let begun = (reached & initials) << 1;
            let spelled = part.bytes().skip(1).fold(begun, |set, byte| set | (set & places_of(byte)) << 1);
            reached = spelled | if is_function || (index > 0 && reached > 1) { reached } else { 0 };
        }
        whole = !is_function && reached >> letters.len() & 1 == 1;
    }
    whole
}

/// The characters that can stand for the start of a word.
fn initials(word: &str) -> [u8; 2] {
    let first = word.bytes().next().unwrap_or(0);
    match word {
        "to" | "two" => [first, b'2'],
        "three" | "third" => [first, b'3'],
        _ if word.starts_with("ex") => [first, b'x'],
        _ => [first; 2],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn defined(text: &str) -> Vec<(&str, &str)> {
        let mut pieces = Vec::new();
        super::super::tokens::cut(text, &mut pieces);
        long_forms(text, &pieces).into_iter().map(|(acronym, bytes)| (acronym, &text[bytes])).collect()
    }

    #[test]
    fn a_long_form_is_found_on_either_side_of_its_acronym() {
        for (acronym, long_form) in [
            ("HMM", "hidden Markov models"),
            ("QoS", "quality of service"),
            ("FBI", "Federal Bureau of Investigation"),
            ("P2P", "peer-to-peer"),
            ("XML", "Extensible Markup Language"),
            ("ECG", "electrocardiogram"),
        ] {
            assert_eq!(defined(&format!("We have heard of the {long_form} ({acronym}).")), [(acronym, long_form)]);
            assert_eq!(defined(&format!("See {acronym} ({long_form}).")), [(acronym, long_form)]);
        }
    }

    #[test]
    fn other_brackets_define_nothing() {
        assert_eq!(defined("(AB) An office in Austin (USA) sold the GPU (a good one). Big. Cats (BC) ran ("), []);
    }
}
