//! Where does one keyword end and the next begin?

use std::collections::HashSet;

use super::options::Separator;
use super::record::{Record, excerpt};
use crate::document::Document;
use crate::error::{Error, Result};

/// From the least likely to stand inside a keyword to the most. Typists mix the widths of one mark.
const MARKS: [&str; 4] = [";；", "|｜", "、", ",，"];

/// The documents of one file. They stream until one has keywords in a string; then the rest must be seen first.
pub(super) fn split(
    mut records: impl Iterator<Item = Result<Record>>,
    mut separator: Option<Separator>,
) -> impl Iterator<Item = Result<Document>> {
    let mut held = Vec::new().into_iter();
    std::iter::from_fn(move || {
        let mut record = held.next().or_else(|| records.next())?;
        if separator.is_none() && record.as_ref().is_ok_and(|record| !record.unsplit.is_empty()) {
            let rest: Vec<_> = std::iter::once(record).chain(records.by_ref()).collect();
            match choose(rest.iter().flatten()) {
                Ok(chosen) => separator = Some(chosen),
                Err(error) => return Some(Err(error)),
            }
            held = rest.into_iter();
            record = held.next()?;
        }
        Some(record.map(|record| labelled(record, separator.as_ref().unwrap_or(&Separator::None))))
    })
}

fn labelled(record: Record, separator: &Separator) -> Document {
    let Record { mut document, unsplit, .. } = record;
    let split = unsplit.iter().flat_map(|cell| printed_list(cell).unwrap_or_else(|| pieces(cell, separator)));
    let listed = std::mem::take(&mut document.keywords);
    let mut seen = HashSet::new();
    let keywords = listed.iter().map(String::as_str).chain(split).map(str::trim);
    document.keywords = keywords.filter(|word| !word.is_empty() && seen.insert(*word)).map(str::to_owned).collect();
    document
}

fn pieces<'a>(cell: &'a str, separator: &Separator) -> Vec<&'a str> {
    let pieces: Vec<&str> = match separator {
        Separator::None => return vec![cell],
        Separator::Space => cell.split_whitespace().collect(),
        Separator::ChineseSpace => cut(cell, |before, c, after| c.is_whitespace() && !joins_latin(before, c, after)),
        Separator::AnyOf(marks) => cut(cell, |before, c, after| {
            matches!(c, '\n' | '\r' | '\t')
                || (marks.contains(c) && !is_in_number(before, c, after) && !joins_latin(before, c, after))
        }),
    };
    pieces.into_iter().map(|piece| piece.trim_end().trim_end_matches('。')).collect()
}

/// Cuts at each character that `is_cut` picks, given the text before and after it.
fn cut(cell: &str, is_cut: impl Fn(&str, char, &str) -> bool) -> Vec<&str> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (at, c) in cell.char_indices() {
        if is_cut(&cell[..at], c, &cell[at + c.len_utf8()..]) {
            pieces.push(&cell[start..at]);
            start = at + c.len_utf8();
        }
    }
    pieces.push(&cell[start..]);
    pieces
}

/// The comma of `1,3-丁二烯`, but not that of `工业4.0,5G`.
fn is_in_number(before: &str, c: char, after: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    c == ','
        && before.ends_with(is_digit)
        && after.starts_with(is_digit)
        && after.chars().take(12).find(|&c| !is_digit(c) && c != ',') == Some('-')
}

fn joins_latin(before: &str, c: char, after: &str) -> bool {
    let is_latin = |c: char| !is_chinese(c) && !c.is_whitespace();
    c == ' ' && before.ends_with(is_latin) && after.starts_with(is_latin)
}

fn is_chinese(c: char) -> bool {
    c >= '\u{2E80}' && c.is_alphabetic()
}

/// The items of `['a', 'b']` or `["a", "b"]`, which is how pandas and databases put a list in a cell.
fn printed_list(cell: &str) -> Option<Vec<&str>> {
    let mut rest = cell.trim().strip_prefix('[')?.strip_suffix(']')?.trim();
    let mut items = Vec::new();
    while let Some(quote) = rest.chars().next() {
        let (item, after) = rest.strip_prefix(['\'', '"'])?.split_once(quote)?;
        items.push(item);
        rest = after.trim_start_matches([',', ' ', '\n']);
    }
    Some(items)
}

/// The first mark that every string with any separator has.
fn choose<'a>(records: impl Iterator<Item = &'a Record>) -> Result<Separator> {
    let cells = records.flat_map(|record| record.unsplit.iter().map(|cell| (record.place.as_str(), cell.trim())));
    let cells: Vec<(&str, &str)> = cells.filter(|(_, cell)| printed_list(cell).is_none()).collect();
    let has = |cell: &str, marks: &str| cut(cell, |a, c, b| marks.contains(c) && !is_in_number(a, c, b)).len() > 1;
    let used: Vec<&str> = MARKS.into_iter().filter(|marks| cells.iter().any(|(_, cell)| has(cell, marks))).collect();
    let Some(first) = used.first() else { return choose_space(&cells) };
    let all = used.concat();
    let lacking =
        |marks: &str| cells.iter().find(|(_, cell)| !has(cell, marks) && (has(cell, &all) || has_chinese_gap(cell)));
    match (used.iter().find(|marks| lacking(marks).is_none()), lacking(first)) {
        (None, Some((place, cell))) => Err(Error::Options(format!(
            "{place}: the keywords {} are not separated like the file's others; give --keyword-separator '{first}' \
             to split at those marks alone, or --keyword-separator '{all}{}' to split at each",
            excerpt(cell),
            if has_chinese_gap(cell) { " " } else { "" }
        ))),
        (marks, _) => Ok(Separator::AnyOf((*marks.unwrap_or(first)).to_owned())),
    }
}

/// Chinese has no spaces inside words, so one between two Chinese characters parts keywords.
fn has_chinese_gap(cell: &str) -> bool {
    cell.split(['\n', '\r', '\t']).any(|line| {
        let words: Vec<&str> = line.split_whitespace().collect();
        words.windows(2).any(|pair| pair[0].ends_with(is_chinese) && pair[1].starts_with(is_chinese))
    })
}

/// For a file with no marks: do its spaces part keywords, or stand inside them?
fn choose_space(cells: &[(&str, &str)]) -> Result<Separator> {
    let any = |test: &dyn Fn(&str) -> bool| cells.iter().find(|(_, cell)| test(cell));
    let lines = Separator::AnyOf(String::new());
    let latin_phrase = any(&|cell| cut(cell, joins_latin).len() > 1);
    let (doubt, whole) = if any(&has_chinese_gap).is_some() {
        // Where keywords are parted by wider gaps, a single space is inside one.
        let has_narrow_gap = |cell: &str| cell.split('\u{3000}').flat_map(|part| part.split("  ")).any(has_chinese_gap);
        match latin_phrase.filter(|_| any(&has_narrow_gap).is_some()) {
            None => return Ok(Separator::ChineseSpace),
            doubt => (doubt, "chinese-space to keep Latin words together"),
        }
    } else {
        let is_one_phrase = |cell: &str| !cell.contains(is_chinese) && cell.split(' ').count() <= 3;
        let shows_single_keywords = cells.len() == 1 || any(&|cell| cell.contains(is_chinese)).is_some();
        let doubt = any(&|cell| cell.contains([' ', '\u{3000}']) && !(shows_single_keywords && is_one_phrase(cell)));
        (doubt.filter(|_| any(&|cell| cell.contains(['\n', '\t'])).is_none()), "none to keep each whole")
    };
    let Some((place, cell)) = doubt else { return Ok(lines) };
    Err(Error::Options(format!(
        "{place}: spaces in {} may part keywords or stand inside one; give --keyword-separator space to split at \
         each, or --keyword-separator {whole}",
        excerpt(cell)
    )))
}
