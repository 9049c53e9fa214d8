//! Which entry does each line of a text dictionary hold?

use super::columns::{self, Evidence};
use super::fields::{self, Attribute};
use super::{Entry, Format};

/// A comment that settles the format, for a word list that could be taken for another tool's file.
pub(super) const MARKER: &str = "# keyforest dictionary";

/// The lines of a text, each with its end: LF, CR LF or a bare CR.
pub(super) fn split(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let length = match memchr::memchr2(b'\n', b'\r', text.as_bytes()) {
            Some(at) => at + if text[at..].starts_with("\r\n") { 2 } else { 1 },
            None => text.len(),
        };
        let line;
        (line, text) = text.split_at(length);
        (length > 0).then_some(line)
    })
}

/// A Markdown fence around a pasted list and Excel's `sep=` line count too.
pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with("```")
        || (line.starts_with("sep=") && line.len() <= "sep=;".len())
        || line.strip_prefix('#').is_some_and(|rest| rest.chars().next().is_none_or(char::is_whitespace))
}

/// The trimmed lines that are neither blank nor comments, numbered from 1.
pub(super) fn content(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    // Files that were joined have a byte-order mark at each seam.
    let trimmed = split(text).map(|line| line.trim_start_matches('\u{feff}').trim());
    (1..).zip(trimmed).filter(|(_, line)| !line.is_empty() && !is_comment(line))
}

pub(super) fn has_marker(text: &str) -> bool {
    split(text).map(str::trim).take_while(|line| line.is_empty() || is_comment(line)).any(|line| line == MARKER)
}

/// The format of a text that is not a table.
pub(super) fn recognise(text: &str) -> Format {
    // Tabs and fields leave no doubt about where a term ends.
    columns::recognise(
        content(text).map(|(_, line)| line).filter(|line| !line.contains('\t') && !fields::has_equals_sign(line)),
    )
}

pub(super) fn parse(line: &str, format: Format) -> Result<Entry, String> {
    let mut cells = line.split('\t').map(str::trim).filter(|cell| !cell.is_empty());
    let first = fields::unquote(cells.next().unwrap_or_default());
    let (head, typed_fields) = fields::split_at_field(&first).unwrap_or((&first, ""));
    if fields::field(head).is_some() {
        return Err(format!("`{head}` has no term before it"));
    }
    let least = if head.len() < line.len() { Evidence::Certain } else { Evidence::Weak };
    let columns = if format == Format::Keyforest { None } else { columns::split(head.trim(), format) };
    let mut entry = match columns {
        Some(columns) if columns.evidence >= least => columns.entry(),
        _ => Entry::new(head.trim()),
    };
    let mut unnamed = Vec::new();
    for cell in std::iter::once(typed_fields.into()).chain(cells.map(fields::unquote)) {
        let mut rest = cell.trim();
        while !rest.is_empty() {
            let (text, after) = fields::split_at_field(rest).unwrap_or((rest, ""));
            match fields::field(text) {
                Some((attribute, value)) => attribute.set(&mut entry, value)?,
                None => add_unnamed(&mut entry, text, &mut unnamed)?,
            }
            rest = after.trim();
        }
    }
    add_tag(entry, &unnamed)
}

/// Takes a count, and keeps any other column for [`add_tag`].
fn add_unnamed(entry: &mut Entry, cell: &str, unnamed: &mut Vec<String>) -> Result<(), String> {
    if let Some((key, _)) = cell.split_once(['=', '＝']) {
        return Err(format!("`{key}` is not a field; write alias, status, tag, count or example"));
    }
    // Published lists have stray marks after some counts.
    match fields::count(cell.trim_end_matches(|c: char| !c.is_alphanumeric())) {
        Some(count) => entry.count = entry.count.or(Some(count)),
        None => unnamed.push(cell.into()),
    }
    Ok(())
}

/// A column without a key is a tag, unless it could as well be an alias, a status or another term.
fn add_tag(mut entry: Entry, unnamed: &[String]) -> Result<Entry, String> {
    let Some(tag) = unnamed.first() else { return Ok(entry) };
    if Attribute::Status.set(&mut Entry::default(), tag).is_ok() {
        return Err(format!("`{tag}` needs its key; write `status={tag}`"));
    }
    if entry.count.is_none() && !(unnamed.len() == 1 && columns::looks_like_tag(tag)) {
        return Err(format!("what is `{tag}`? Write `alias={tag}` or `tag={tag}`, or give a term a line of its own"));
    }
    entry.tag.get_or_insert_with(|| tag.clone());
    Ok(entry)
}
