//! How do a document's keywords look in each output format?

use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::csv::{BYTE_ORDER_MARK, push_row};
use super::json::write_json_line;
use crate::document::{Field, Keyword};
use crate::input::{Record, Row};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    /// For a person at a terminal.
    Table,
    JsonLines,
    /// With `keep_columns` the input's own columns, and otherwise the id and title; then the keywords.
    Delimited {
        delimiter: u8,
        keep_columns: bool,
    },
}

impl Layout {
    pub(crate) fn push_result(self, out: &mut Vec<u8>, record: &Record, keywords: &[Keyword]) {
        let document = &record.document;
        match self {
            Self::JsonLines => write_json_line(out, &document.id, keywords).expect("a vector takes any write"),
            Self::Table => out.extend(table(record, keywords).bytes()),
            Self::Delimited { delimiter, keep_columns } => {
                let joined = |part: fn(&Keyword) -> String| keywords.iter().map(part).collect::<Vec<_>>().join("; ");
                let (texts, scores) = (joined(|k| k.text.clone()), joined(|k| format!("{:.3}", k.score)));
                match &record.row {
                    _ if !keep_columns => push_row(out, delimiter, [&*document.id, &document.title, &texts, &scores]),
                    None => push_row(out, delimiter, [&*document.id, &document.title, &document.text, &texts]),
                    Some(Row { header, cells }) => {
                        // Cells beyond the header go after the keywords, which so stay under their own name.
                        let named = (0..header.len()).map(|column| cells.get(column).map_or("", String::as_str));
                        let beyond = cells.iter().skip(header.len()).map(String::as_str);
                        push_row(out, delimiter, named.chain([texts.as_str()]).chain(beyond));
                    }
                }
            }
        }
    }
}

/// The header rows of delimited output: one at the start, and another wherever the input's columns change.
pub(crate) struct Headers {
    layout: Layout,
    /// The input columns under the last one written.
    last: Option<Option<Arc<[String]>>>,
}

impl Headers {
    pub(crate) fn new(layout: Layout) -> Self {
        Self { layout, last: None }
    }

    /// What must be written before rows that came with these columns.
    pub(crate) fn before(&mut self, columns: Option<Arc<[String]>>) -> Vec<u8> {
        let Layout::Delimited { delimiter, keep_columns } = self.layout else { return Vec::new() };
        let columns = columns.filter(|_| keep_columns);
        if self.last.as_ref() == Some(&columns) {
            return Vec::new();
        }
        let mut out = if self.last.is_none() { BYTE_ORDER_MARK.to_vec() } else { Vec::new() };
        match &columns {
            None if keep_columns => push_row(&mut out, delimiter, ["id", "title", "text", "keywords"]),
            None => push_row(&mut out, delimiter, ["id", "title", "keywords", "scores"]),
            Some(names) => {
                let mut added = "keywords".to_owned();
                while names.iter().any(|name| name.trim().eq_ignore_ascii_case(&added)) {
                    added.insert_str(0, "extracted_");
                }
                push_row(&mut out, delimiter, names.iter().chain([&added]).map(String::as_str));
            }
        }
        self.last = Some(columns);
        out
    }

    /// What must be written at the end, so that a table without rows still has its header.
    pub(crate) fn at_end(&mut self) -> Vec<u8> {
        if self.last.is_none() { self.before(None) } else { Vec::new() }
    }
}

fn table(record: &Record, keywords: &[Keyword]) -> String {
    let title: String = record.document.title.chars().take(200).collect();
    let mut lines = vec![printable(&format!("{}  {title}", record.document.id)).trim_end().to_owned()];
    let width = keywords.iter().map(|keyword| keyword.text.width()).max().unwrap_or(0);
    for keyword in keywords {
        let padding = " ".repeat(width - keyword.text.width());
        let mut line = format!("  {}{padding}  {:.3}", printable(&keyword.text), keyword.score);
        line.extend(keyword.name.iter().map(|name| format!("  = {}", printable(name))));
        line.extend(keyword.spans.iter().map(|span| {
            format!("  {} {}-{}", if span.field == Field::Title { "title" } else { "text" }, span.start, span.end)
        }));
        lines.push(line);
    }
    lines.extend(keywords.is_empty().then(|| "  (no keywords)".to_owned()));
    lines.join("\n") + "\n\n"
}

/// Control characters in a document must not steer the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
