//! Does a hyphen at the end of a line belong to the word, or only to the typesetting?

use std::ops::Range;

use memchr::memmem;

/// How far on each side, in bytes, other spellings of the word are looked for. The bound keeps the time linear.
const SEARCH_REACH: usize = 8192;
const LONGEST_PART: usize = 40;

/// Words that nearly always keep their hyphen, for texts too short to show another spelling.
#[rustfmt::skip]
const FIRST_PARTS: [&str; 20] = [
    "cross", "first", "full", "half", "high", "higher", "large", "long", "low", "multi", "non", "open", "quasi", "real",
    "second", "self", "short", "small", "three", "well",
];
#[rustfmt::skip]
const LAST_PARTS: [&str; 20] = [
    "aware", "based", "centric", "dimensional", "driven", "effective", "efficient", "enabled", "free", "friendly",
    "grained", "intensive", "level", "order", "oriented", "related", "scale", "specific", "term", "tolerant",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Hyphen {
    /// As in "communica-tion".
    Typeset,
    /// As in "high-performance".
    Compound,
    /// As in "short- and long-term": the gap after it is a real one.
    Loose,
}

/// Judges the hyphen between the clean text `before` it and the `gap` in the raw text after it.
///
/// Where the line breaks have already been turned into spaces, only another spelling nearby closes the gap.
pub(super) fn judge(before: &str, raw: &str, gap: Range<usize>, ends_line: bool) -> Hyphen {
    let letters =
        |bytes: &mut dyn Iterator<Item = u8>| bytes.take(LONGEST_PART).take_while(u8::is_ascii_alphanumeric).count();
    let left = &before[before.len() - letters(&mut before.bytes().rev())..];
    let right = &raw[gap.end..][..letters(&mut raw[gap.end..].bytes())];
    let is_conjunction = matches!(right, "and" | "or" | "to");
    if left.is_empty() || right.is_empty() || is_conjunction && !ends_line {
        return Hyphen::Loose;
    }
    let (earlier, later) = (&raw.as_bytes()[..gap.start.saturating_sub(left.len())], &raw.as_bytes()[gap.end + 1..]);
    let nearby = [&earlier[earlier.len().saturating_sub(SEARCH_REACH)..], &later[..later.len().min(SEARCH_REACH)]];
    let occurs = |text: String| nearby.iter().any(|side| memmem::find(side, text.as_bytes()).is_some());
    // Without the first letter, which may differ in case, and the last ones, which may be an inflection.
    let (head, tail) = (&left[usize::from(left.len() > 2)..], &right[..right.len().min(5)]);
    let is_plain = |part: &str| part.bytes().all(|byte| byte.is_ascii_lowercase());
    let may_be_one_word = left.len() > 1 && right.len() > 1 && is_plain(&left[1..]) && is_plain(right);
    let is_word = |part: &str| part.len() > 3 && occurs(format!(" {part} "));
    if occurs(format!("{head}-{tail}")) {
        Hyphen::Compound
    } else if right.len() > 1 && occurs(format!("{head}{tail}")) {
        Hyphen::Typeset
    } else if !ends_line || is_conjunction {
        Hyphen::Loose
    } else if !may_be_one_word
        || FIRST_PARTS.iter().any(|part| part.eq_ignore_ascii_case(left))
        || LAST_PARTS.contains(&right)
        || is_word(left) && is_word(right)
    {
        Hyphen::Compound
    } else {
        Hyphen::Typeset
    }
}
