//! Where does a term end, and where do jieba's or HanLP's count and tag begin?

use super::{Entry, Format};

/// The parts of speech of jieba and HanLP that users' dictionaries hold.
const KNOWN_TAGS: &[&str] = &[
    "a", "ad", "ag", "an", "b", "c", "d", "e", "eng", "f", "g", "gb", "gc", "gg", "gi", "gm", "gp", "h", "i", "j", "k",
    "l", "m", "mq", "n", "nf", "ng", "nh", "nhd", "nhm", "ni", "nis", "nn", "nnd", "nnt", "nr", "nrf", "nrfg", "nrt",
    "ns", "nsf", "nt", "ntc", "nto", "ntu", "nw", "nx", "nz", "o", "p", "q", "r", "s", "t", "u", "v", "vd", "vg", "vi",
    "vn", "w", "x", "y", "z",
];

/// How strongly a line's last words suggest columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    /// `ISO 9001`
    Weak,
    /// `云计算 5`, `云计算 nz`, `cloud computing 5`
    Likely,
    /// `云计算 5 nz`, `云计算 nz 5`
    Certain,
}

/// A line, read as a term and its columns.
pub(super) struct Columns<'a> {
    term: &'a str,
    count: Option<u64>,
    tag: Option<&'a str>,
    pub(super) format: Format,
    pub(super) evidence: Evidence,
}

impl Columns<'_> {
    pub(super) fn entry(&self) -> Entry {
        Entry { count: self.count, tag: self.tag.map(String::from), ..Entry::new(self.term) }
    }
}

/// The columns at the end of a line, if it can have any. In HanLP's format, any word before a count is a tag.
pub(super) fn split(line: &str, format: Format) -> Option<Columns<'_>> {
    let (rest, last) = pop(line)?;
    let jieba = |term, count, tag, evidence| Columns { term, count, tag, format: Format::Jieba, evidence };
    if let Some(count) = whole_number(last) {
        let is_name = rest.rsplit(' ').next().is_some_and(|word| word.contains(|c: char| c.is_ascii_uppercase()));
        let evidence = if is_name && !ends_in_chinese(rest) { Evidence::Weak } else { Evidence::Likely };
        return hanlp(line, format).or(Some(jieba(rest, Some(count), None, evidence)));
    }
    if let Some((term, count)) = pop(rest).and_then(|(term, number)| Some((term, super::fields::count(number)?))) {
        let evidence = match (ends_in_chinese(term) && whole_number(&rest[term.len()..]).is_some(), is_known(last)) {
            (_, true) => Evidence::Certain,
            (true, false) => Evidence::Likely,
            (false, false) => Evidence::Weak,
        };
        return Some(jieba(term, Some(count), Some(last), evidence));
    }
    let is_tag = if ends_in_chinese(rest) { looks_like_tag(last) } else { is_known(last) };
    let evidence = if ends_in_chinese(rest) || last.starts_with('n') { Evidence::Likely } else { Evidence::Weak };
    is_tag.then(|| jieba(rest, None, Some(last), evidence))
}

/// `word tag count`, where the pair may be repeated.
fn hanlp(line: &str, format: Format) -> Option<Columns<'_>> {
    let mut found: Option<Columns> = None;
    let mut rest = line;
    while let Some((before, number)) = pop(rest)
        && let Some(count) = whole_number(number)
        && let Some((term, tag)) = pop(before)
        && (is_known(tag)
            || (ends_in_chinese(term) && looks_like_tag(tag))
            || (format == Format::Hanlp && rest == line))
    {
        let count = Some(count.saturating_add(found.and_then(|later| later.count).unwrap_or(0)));
        let evidence = if is_known(tag) { Evidence::Certain } else { Evidence::Likely };
        found = Some(Columns { term, count, tag: Some(tag), format: Format::Hanlp, evidence });
        rest = term;
    }
    found
}

/// The format of a file of these lines. It is judged as a whole, so that `ISO 9001` in a word list stays a term.
pub(super) fn recognise<'a>(lines: impl Iterator<Item = &'a str>) -> Format {
    let (mut total, mut likely, mut certain, mut hanlp) = (0, 0, false, 0);
    for line in lines {
        total += 1;
        if let Some(columns) = split(line, Format::Jieba).filter(|columns| columns.evidence > Evidence::Weak) {
            likely += 1;
            certain |= columns.evidence == Evidence::Certain;
            hanlp += usize::from(columns.format == Format::Hanlp);
        }
    }
    // jieba lets a line leave out its columns, so a minority of lines can decide.
    if likely == 0 || (!certain && likely * 3 < total) {
        Format::Keyforest
    } else if hanlp * 2 > likely {
        Format::Hanlp
    } else {
        Format::Jieba
    }
}

fn pop(text: &str) -> Option<(&str, &str)> {
    text.rsplit_once(char::is_whitespace).map(|(rest, last)| (rest.trim_end(), last))
}

fn whole_number(word: &str) -> Option<u64> {
    let word = word.trim_start();
    (!word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())).then(|| word.parse().unwrap_or(u64::MAX))
}

pub(super) fn is_known(tag: &str) -> bool {
    KNOWN_TAGS.binary_search(&tag).is_ok()
}

pub(super) fn looks_like_tag(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
}

fn ends_in_chinese(text: &str) -> bool {
    text.chars().next_back().is_some_and(crate::text::is_han)
}
