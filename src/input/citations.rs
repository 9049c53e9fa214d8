//! How are the tagged exports of CNKI, 万方 and reference managers read?

use std::sync::Arc;

use super::record::{Origin, Record};
use crate::document::Document;
use crate::error::Result;

/// A format in which each field starts with a tag at the start of a line.
struct Dialect {
    /// A line's tag and value.
    field: fn(&str) -> Option<(&str, &str)>,
    /// The tags that start a record.
    start: &'static [&'static str],
    title: &'static [&'static str],
    summary: &'static [&'static str],
    keywords: &'static str,
}

const DIALECTS: [Dialect; 5] = [
    Dialect { field: ris, start: &["TY"], title: &["TI", "T1"], summary: &["AB", "N2"], keywords: "KW" },
    Dialect { field: refworks, start: &["RT"], title: &["T1"], summary: &["AB"], keywords: "K1" },
    Dialect { field: endnote, start: &["%0"], title: &["%T"], summary: &["%X"], keywords: "%K" },
    Dialect {
        field: noteexpress,
        start: &["Reference Type"],
        title: &["Title"],
        summary: &["Abstract"],
        keywords: "Keywords",
    },
    Dialect {
        field: cnki,
        start: &["DataType", "SrcDatabase-来源库"],
        title: &["Title-题名"],
        summary: &["Summary-摘要"],
        keywords: "Keyword-关键词",
    },
];

fn ris(line: &str) -> Option<(&str, &str)> {
    let (tag, rest) = line.split_at_checked(2)?;
    let value = rest.strip_prefix(char::is_whitespace)?.trim_start().strip_prefix(['-', '–', '—'])?;
    tag.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()).then_some((tag, value))
}

/// Tags are listed, since a wrapped abstract may go on with `AI ` or `5G `.
fn refworks(line: &str) -> Option<(&str, &str)> {
    const TAGS: &str = "RT SR ID A1 A2 A3 A4 A5 A6 T1 T2 T3 JF JO YR FD VO IS SP OP K1 AB NO ED PB PP U1 U2 U3 U4 U5 \
                        SN AV AD AN LA CL SF OT LK DO CN DB DS IP RD ST UL SL LL CR WT WV WP OL vo";
    let (tag, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    TAGS.split_ascii_whitespace().any(|known| known == tag).then_some((tag, value))
}

fn endnote(line: &str) -> Option<(&str, &str)> {
    let (tag, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (tag.len() == 2 && tag.starts_with('%')).then_some((tag, value))
}

fn noteexpress(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix('{')?.split_once("}:")
}

/// CNKI's E-Study and custom text exports.
fn cnki(line: &str) -> Option<(&str, &str)> {
    let (tag, value) = line.split_once(':')?;
    let is_bilingual = |(english, chinese): (&str, &str)| {
        english.len() > 1 && english.bytes().all(|byte| byte.is_ascii_alphabetic()) && chinese.len() < 24
    };
    (matches!(tag, "DataType" | "DOI" | "ISSN" | "CN") || tag.split_once('-').is_some_and(is_bilingual))
        .then_some((tag, value))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let breaks = if text.contains('\n') { '\n' } else { '\r' };
    text.split(breaks).map(|line| line.trim_start_matches('\u{FEFF}').trim())
}

/// The dialect whose first tag comes early and is followed by a title.
fn dialect(text: &str) -> Option<&'static Dialect> {
    DIALECTS.iter().find(|dialect| {
        let has = |line: &str, tags: &[&str]| (dialect.field)(line).is_some_and(|(tag, _)| tags.contains(&tag));
        let mut lines = lines(text).filter(|line| !line.is_empty());
        lines.by_ref().take(8).any(|line| has(line, dialect.start)) && lines.take(500).any(|l| has(l, dialect.title))
    })
}

pub(super) fn recognises(head: &str) -> bool {
    dialect(head).is_some()
}

#[derive(Default)]
struct Citation<'a> {
    line: usize,
    title: Vec<&'a str>,
    summary: Vec<&'a str>,
    keywords: Vec<&'a str>,
}

pub(super) fn read(text: &str, origin: &Arc<Origin>) -> Vec<Result<Record>> {
    let Some(dialect) = dialect(text) else {
        return vec![Err(
            origin.fault("not a RefWorks, EndNote, NoteExpress or RIS export; try another --input-format")
        )];
    };
    let citations = citations(text, dialect);
    // Where keywords have a line each, spaces and commas are part of them.
    let are_listed = origin.options.keyword_separator.is_none() && citations.iter().any(|c| c.keywords.len() > 1);
    let record = |citation: &Citation| {
        let mut record = Record::from(Document::new(citation.title.join(" "), citation.summary.join("\n")));
        if are_listed {
            let keywords = citation.keywords.iter().flat_map(|line| line.split([';', '；']));
            record.document.keywords = keywords.map(str::to_owned).collect();
        } else {
            record.unsplit = citation.keywords.iter().map(|&line| line.to_owned()).collect();
        }
        record
    };
    citations.iter().zip(1..).map(|(c, number)| origin.finish(number, || origin.line(c.line), Ok(record(c)))).collect()
}

fn citations<'a>(text: &'a str, dialect: &Dialect) -> Vec<Citation<'a>> {
    let (mut citations, mut tag) = (Vec::<Citation>::new(), "");
    for (line, number) in lines(text).zip(1..) {
        // A line without a tag goes on with the field above it.
        let field = (dialect.field)(line);
        tag = field.map_or(tag, |(tag, _)| tag);
        if field.is_some() && dialect.start.contains(&tag) {
            citations.push(Citation { line: number, ..Citation::default() });
        }
        let value = field.map_or(line, |(_, value)| value.trim());
        let Some(citation) = citations.last_mut().filter(|_| !value.is_empty()) else { continue };
        let parts = match tag {
            _ if dialect.title.contains(&tag) => &mut citation.title,
            _ if dialect.summary.contains(&tag) => &mut citation.summary,
            _ if dialect.keywords == tag => &mut citation.keywords,
            _ => continue,
        };
        // RIS may give the same text under both of its tags.
        if parts.first() != Some(&value) {
            parts.push(value);
        }
    }
    citations
}
