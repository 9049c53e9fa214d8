//! What is an English word's stem?
//!
//! Porter's algorithm (1980), with the departures of NLTK's default mode, by which keyword benchmarks are scored.

/// Suffixes and what replaces them. The first that matches decides, whether or not the rest is long enough.
type Rules = &'static [(&'static str, &'static str)];

/// Appends the stem of a lower-case word.
pub(crate) fn push_stem(word: &str, out: &mut String) {
    if let Some(stem) = exception(word) {
        return out.push_str(stem);
    }
    let start = out.len();
    out.push_str(word);
    if word.chars().nth(2).is_some() && word.ends_with(|last: char| last.is_ascii_lowercase()) {
        let mut word = Stem { text: out, start };
        word.drop_plural();
        word.drop_tense();
        word.turn_final_y();
        word.shorten_double_suffix();
        word.apply(derivations(word.last()), 1);
        word.drop_suffix();
        word.tidy_end();
    }
}

/// The stems of a lower-case phrase's runs of letters and digits, with a space between them.
pub(crate) fn stem_phrase(phrase: &str) -> String {
    let mut stems = String::with_capacity(phrase.len());
    for word in phrase.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty()) {
        if !stems.is_empty() {
            stems.push(' ');
        }
        push_stem(word, &mut stems);
    }
    stems
}

fn exception(word: &str) -> Option<&str> {
    Some(match word {
        "sky" | "news" | "howe" | "proceed" | "exceed" | "succeed" | "inning" | "outing" | "canning" => word,
        "innings" | "outings" | "cannings" => &word[..word.len() - 1],
        "skies" => "sky",
        "dying" => "die",
        "lying" => "lie",
        "tying" => "tie",
        _ => return None,
    })
}

#[rustfmt::skip]
fn double_suffixes(last: u8) -> Rules {
    match last {
        b'i' => &[
            ("enci", "ence"), ("anci", "ance"), ("bli", "ble"), ("entli", "ent"), ("eli", "e"), ("ousli", "ous"),
            ("aliti", "al"), ("iviti", "ive"), ("biliti", "ble"), ("fulli", "ful"),
        ],
        b'l' => &[("ational", "ate"), ("tional", "tion")],
        b'm' => &[("alism", "al")],
        b'n' => &[("ization", "ize"), ("ation", "ate")],
        b'r' => &[("izer", "ize"), ("ator", "ate")],
        b's' => &[("iveness", "ive"), ("fulness", "ful"), ("ousness", "ous")],
        _ => &[],
    }
}

fn derivations(last: u8) -> Rules {
    match last {
        b'e' => &[("icate", "ic"), ("ative", ""), ("alize", "al")],
        b'i' => &[("iciti", "ic")],
        b'l' => &[("ical", "ic"), ("ful", "")],
        b's' => &[("ness", "")],
        _ => &[],
    }
}

fn final_suffixes(last: u8) -> Rules {
    match last {
        b'c' => &[("ic", "")],
        b'e' => &[("ance", ""), ("ence", ""), ("able", ""), ("ible", ""), ("ate", ""), ("ive", ""), ("ize", "")],
        b'i' => &[("iti", "")],
        b'l' => &[("al", "")],
        b'm' => &[("ism", "")],
        b'r' => &[("er", "")],
        b's' => &[("ous", "")],
        b't' => &[("ant", ""), ("ement", ""), ("ment", ""), ("ent", "")],
        b'u' => &[("ou", "")],
        _ => &[],
    }
}

/// For each letter, whether it is a vowel; `y` is one after a consonant.
fn vowels(letters: &[u8]) -> impl Iterator<Item = bool> {
    letters.iter().scan(true, |was_vowel, letter| {
        *was_vowel = matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u') || (*letter == b'y' && !*was_vowel);
        Some(*was_vowel)
    })
}

/// Porter's measure: how often a consonant follows a vowel.
fn measure(letters: &[u8]) -> usize {
    let step = |(count, was_vowel), vowel: bool| (count + usize::from(was_vowel && !vowel), vowel);
    vowels(letters).fold((0, false), step).0
}

fn ends_in_consonant(letters: &[u8]) -> bool {
    vowels(letters).last() == Some(false)
}

/// Whether this is a single short syllable, as in "hop" and "us".
fn is_short(letters: &[u8]) -> bool {
    let pattern = vowels(letters).fold(0u8, |bits, vowel| (bits << 1 | u8::from(vowel)) & 0b111);
    pattern == 0b010 && measure(letters) == 1 && !matches!(letters, [_, _, .., b'w' | b'x' | b'y'])
}

/// The word at the end of a buffer, cut down in place. Only ASCII letters are ever removed.
struct Stem<'a> {
    text: &'a mut String,
    start: usize,
}

impl Stem<'_> {
    fn letters(&self) -> &[u8] {
        &self.text.as_bytes()[self.start..]
    }

    fn last(&self) -> u8 {
        self.letters().last().copied().unwrap_or(0)
    }

    fn without(&self, count: usize) -> &[u8] {
        &self.letters()[..self.letters().len() - count]
    }

    fn replace(&mut self, count: usize, ending: &str) {
        self.text.truncate(self.text.len() - count);
        self.text.push_str(ending);
    }

    fn apply(&mut self, rules: Rules, least_measure: usize) {
        let rule = rules
            .iter()
            .find(|(suffix, _)| self.letters().iter().rev().take(suffix.len()).eq(suffix.as_bytes().iter().rev()));
        if let Some((suffix, ending)) = rule
            && measure(self.without(suffix.len())) >= least_measure
        {
            self.replace(suffix.len(), ending);
        }
    }

    fn drop_plural(&mut self) {
        match self.letters() {
            [_, b'i', b'e', b's'] => self.replace(1, ""),
            [.., b's', b's', b'e', b's'] | [.., b'i', b'e', b's'] => self.replace(2, ""),
            [.., before, b's'] if *before != b's' => self.replace(1, ""),
            _ => {}
        }
    }

    fn drop_tense(&mut self) {
        let length = match self.letters() {
            [_, b'i', b'e', b'd'] => return self.replace(1, ""),
            [.., b'i', b'e', b'd'] => return self.replace(2, ""),
            [.., b'e', b'e', b'd'] => return self.apply(&[("eed", "ee")], 1),
            [.., b'e', b'd'] => 2,
            [.., b'i', b'n', b'g'] => 3,
            _ => return,
        };
        if !vowels(self.without(length)).any(|vowel| vowel) {
            return;
        }
        self.replace(length, "");
        match self.letters() {
            [.., b'a', b't'] | [.., b'b', b'l'] | [.., b'i', b'z'] => self.text.push('e'),
            [.., b'l', b'l'] | [.., b's', b's'] | [.., b'z', b'z'] => {}
            all @ [.., a, b] if a == b && b.is_ascii() && ends_in_consonant(all) => self.replace(1, ""),
            all if is_short(all) => self.text.push('e'),
            _ => {}
        }
    }

    fn turn_final_y(&mut self) {
        if matches!(self.letters(), [_, _, .., b'y']) && ends_in_consonant(self.without(1)) {
            self.replace(1, "i");
        }
    }

    fn shorten_double_suffix(&mut self) {
        if self.letters().ends_with(b"alli") {
            self.apply(&[("alli", "al")], 1);
        }
        // The l counts as part of the stem, so that "geology" goes the way of "archaeology".
        if self.letters().ends_with(b"logi") {
            self.apply(&[("ogi", "og")], 1);
        }
        self.apply(double_suffixes(self.last()), 1);
    }

    fn drop_suffix(&mut self) {
        match self.letters() {
            [.., b's' | b't', b'i', b'o', b'n'] => self.apply(&[("ion", "")], 2),
            _ => self.apply(final_suffixes(self.last()), 2),
        }
    }

    fn tidy_end(&mut self) {
        if self.last() == b'e' && !is_short(self.without(1)) {
            self.apply(&[("e", "")], 1);
        }
        if self.letters().ends_with(b"ll") {
            self.apply(&[("l", "")], 2);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stems_are_those_that_benchmarks_are_scored_by() {
        let words = "caresses ponies ties agreed hopping filing using happy days dying generalizations biology \
                     conditionally hopefully controlling adoption news multi-agent c++ 3d cafés";
        let stems = "caress poni tie agre hop file use happi day die gener biolog \
                     condit hope control adopt news multi agent c 3d café";
        assert_eq!(stem_phrase(words), stems);
    }

    #[test]
    fn a_stem_does_not_depend_on_the_text_before_it() {
        let pieces = ["s", "e", "ed", "ing", "y", "i", "ll", "at", "ion", "é", "\u{1041}", "b", "al", "ness"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let word: String = (0..random.usize(0..5)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let (mut alone, mut appended) = (String::new(), String::from("relat"));
            push_stem(&word, &mut alone);
            push_stem(&word, &mut appended);
            assert_eq!(appended, format!("relat{alone}"));
        }
    }
}
