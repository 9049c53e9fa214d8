//! Where do English words and sentences begin and end?

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::words::{Role, role};

/// Words whose full stop is part of them, in lower case. Those that are also common words ("no", "may") are left out.
const ABBREVIATIONS: [&str; 40] = [
    "al", "approx", "aug", "ave", "capt", "cf", "co", "col", "corp", "dec", "dept", "dr", "eq", "eqs", "etc", "feb",
    "fig", "figs", "gen", "gov", "inc", "jan", "jr", "lt", "ltd", "mr", "mrs", "mt", "nov", "oct", "pp", "proc",
    "prof", "rep", "rev", "sen", "sept", "st", "vol", "vs",
];

/// Endings that are words of their own.
const CLITICS: [&str; 7] = ["'s", "n't", "'re", "'ve", "'ll", "'d", "'m"];

/// A word, a number or one punctuation mark, as a range of bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Piece {
    pub(super) start: u32,
    pub(super) end: u32,
    pub(super) ends_sentence: bool,
}

impl Piece {
    #[inline]
    fn new(bytes: Range<usize>, ends_sentence: bool) -> Self {
        Self { start: bytes.start as u32, end: bytes.end as u32, ends_sentence }
    }

    #[inline]
    pub(super) fn of<'a>(&self, text: &'a str) -> &'a str {
        &text[self.start as usize..self.end as usize]
    }
}

/// Cuts normalised text into `pieces`. Everything but spaces and line ends lands in exactly one.
pub(super) fn cut(text: &str, pieces: &mut Vec<Piece>) {
    pieces.clear();
    let mut start = 0;
    while let Some(&byte) = text.as_bytes().get(start) {
        start = match byte {
            b' ' => start + 1,
            b'\n' => {
                end_sentence(pieces);
                start + 1
            }
            _ if letter_width(text, start) > 0 => push_word(text, start, pieces),
            _ => push_mark(text, start, pieces),
        };
    }
    end_sentence(pieces);
}

fn end_sentence(pieces: &mut [Piece]) {
    if let Some(last) = pieces.last_mut() {
        last.ends_sentence = true;
    }
}

/// Chinese, Japanese and Korean, which run into Latin words without a space.
fn is_east_asian(character: char) -> bool {
    character >= '\u{2E80}' && character.is_alphabetic()
}

/// The bytes of the letter, digit or accent at `at`, or 0.
#[inline(always)]
fn letter_width(text: &str, at: usize) -> usize {
    match text.as_bytes().get(at) {
        Some(byte) if byte.is_ascii() => usize::from(byte.is_ascii_alphanumeric()),
        _ => {
            let is_letter = |&c: &char| (c.is_alphanumeric() || is_combining_mark(c)) && !is_east_asian(c);
            text[at..].chars().next().filter(is_letter).map_or(0, char::len_utf8)
        }
    }
}

#[inline(always)]
fn end_of_letters(text: &str, mut at: usize) -> usize {
    loop {
        at += text.as_bytes()[at..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
        match letter_width(text, at) {
            0 => return at,
            width => at += width,
        }
    }
}

fn push_word(text: &str, start: usize, pieces: &mut Vec<Piece>) -> usize {
    let bytes = text.as_bytes();
    let (mut part, mut end) = (start, end_of_letters(text, start));
    if bytes.get(end) == Some(&b' ') {
        pieces.push(Piece::new(start..end, false));
        return end + 1;
    }
    while bytes.get(end).is_some_and(u8::is_ascii_punctuation) {
        let next_end = end_of_letters(text, end + 1);
        if !joins(&bytes[part..end], bytes[end], &bytes[end + 1..next_end]) {
            break;
        }
        (part, end) = (end + 1, next_end);
    }
    if let Some(clitic) = clitic_start(&bytes[start..end]) {
        pieces.push(Piece::new(start..start + clitic, false));
        pieces.push(Piece::new(start + clitic..end, false));
        return end;
    }
    let abbreviated = bytes.get(end) == Some(&b'.') && keeps_full_stop(&text[start..end], &text[end + 1..]);
    end += if abbreviated { 1 } else { sign_width(&bytes[start..end], &bytes[end..]) };
    pieces.push(Piece::new(start..end, abbreviated && opens_sentence(&text[end..])));
    end
}

/// Whether a mark between two runs of letters or digits is inside a word.
fn joins(left: &[u8], mark: u8, right: &[u8]) -> bool {
    let (Some(before), Some(after)) = (left.last(), right.first()) else { return false };
    let digits = before.is_ascii_digit() && after.is_ascii_digit();
    match mark {
        b'-' | b'\'' | b'_' | b'@' => true,
        b',' => digits && right.len() == 3,
        b':' => digits,
        b'&' | b'/' => digits || (before.is_ascii_uppercase() && !right.iter().take(2).any(u8::is_ascii_lowercase)),
        // "3.5", "Node.js", "U.S" and "ASP.NET", but not a sentence end that lacks its space.
        b'.' => !after.is_ascii_uppercase() || right.len() == 1 || right == b"NET",
        _ => false,
    }
}

fn clitic_start(word: &[u8]) -> Option<usize> {
    CLITICS.iter().find_map(|clitic| {
        let start = word.len().checked_sub(clitic.len()).filter(|&start| start > 0)?;
        word[start..].eq_ignore_ascii_case(clitic.as_bytes()).then_some(start)
    })
}

/// The bytes of the signs that end names such as C++ and C#.
fn sign_width(word: &[u8], rest: &[u8]) -> usize {
    match (word, rest) {
        ([first, ..], [b'+', b'+', ..]) if first.is_ascii_alphabetic() => 2,
        ([letter], [b'#', ..]) if letter.is_ascii_alphabetic() => 1,
        _ => 0,
    }
}

fn keeps_full_stop(word: &str, rest: &str) -> bool {
    match word.as_bytes() {
        [initial] => initial.is_ascii_uppercase() && starts_in_capital(rest) && !opens_sentence(rest),
        [.., before, b'.', last] => before.is_ascii_alphabetic() && last.is_ascii_alphabetic(),
        b"Ms" => true,
        _ => word.len() <= 6 && ABBREVIATIONS.iter().any(|known| known.eq_ignore_ascii_case(word)),
    }
}

fn starts_in_capital(rest: &str) -> bool {
    matches!(rest.as_bytes(), [b' ', b'A'..=b'Z', ..])
}

/// After an abbreviation a capital proves nothing, unless it is a function word's.
fn opens_sentence(rest: &str) -> bool {
    starts_in_capital(rest) && {
        let end = end_of_letters(rest, 1);
        !rest[end..].starts_with('.') && role(&rest[1..end].to_ascii_lowercase()) == Role::Function
    }
}

fn push_mark(text: &str, start: usize, pieces: &mut Vec<Piece>) -> usize {
    let rest = &text[start..];
    let mark = rest.chars().next().unwrap_or_default();
    let length = match mark {
        '.' | '-' => rest.len() - rest.trim_start_matches(mark).len(),
        _ if is_east_asian(mark) => rest.len() - rest.trim_start_matches(is_east_asian).len(),
        _ => mark.len_utf8(),
    };
    let mut ends_sentence = matches!(mark, '.' | '!' | '?' | '。');
    // Closing quotes and brackets, and further stops, belong to the sentence that they touch.
    if (ends_sentence || matches!(mark, '"' | '\'' | ')' | ']' | '”' | '’'))
        && let Some(last) = pieces.last_mut().filter(|last| last.end as usize == start)
    {
        ends_sentence |= std::mem::take(&mut last.ends_sentence);
    }
    pieces.push(Piece::new(start..start + length, ends_sentence));
    start + length
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pieces with a space between them, and a bar after each sentence.
    fn shown(text: &str) -> String {
        let mut pieces = Vec::new();
        cut(text, &mut pieces);
        let show = |piece: &Piece| format!("{}{}", piece.of(text), if piece.ends_sentence { "|" } else { "" });
        pieces.iter().map(show).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn names_and_numbers_keep_their_marks() {
        let text = "C++ C# Node.js ASP.NET TCP/IP AT&T O'Neil 802.11b 1,000 peer-to-peer cafe\u{301}";
        assert_eq!(shown(text), format!("{text}|"));
    }

    #[test]
    fn other_marks_and_clitics_stand_alone() {
        assert_eq!(shown("Bell's read/write isn't--well用户ok"), "Bell 's read / write is n't -- well 用户 ok|");
    }

    #[test]
    fn abbreviations_and_initials_do_not_end_sentences() {
        assert_eq!(
            shown("Dr. J. A. Lee left the U.S. Navy, e.g. in Fig. 2. It is in the U.S. The set is G. We agree."),
            "Dr. J. A. Lee left the U.S. Navy , e.g. in Fig. 2 .| It is in the U.S.| The set is G .| We agree .|"
        );
    }

    #[test]
    fn a_sentence_ends_after_its_closing_marks_or_with_its_line() {
        assert_eq!(shown("\"Why?!\" Heading\nOne.Two"), "\" Why ? ! \"| Heading| One .| Two|");
    }

    #[test]
    fn pieces_cover_any_text_once_and_in_order() {
        let parts =
            ["a", "B", "7", " ", "\n", ".", "-", "'", "'s", "n't", "+", "#", "/", "é", "\u{301}", "词", "”", "Dr"];
        let (mut random, mut pieces) = (fastrand::Rng::with_seed(2), Vec::new());
        for _ in 0..5000 {
            let text: String = (0..random.usize(..12)).map(|_| parts[random.usize(..parts.len())]).collect();
            cut(&text, &mut pieces);
            assert!(pieces.iter().all(|piece| piece.start < piece.end), "{text:?}");
            assert_eq!(pieces.iter().map(|piece| piece.of(&text)).collect::<String>(), text.replace([' ', '\n'], ""));
        }
    }
}
