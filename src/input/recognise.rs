//! What kind of file is this?

use super::options::{Format, ReadOptions};
use super::{citations, delimited, json};

/// The format that a name promises. Contents decide for the rest, and for `.xls`, which databases put on anything.
pub(super) fn by_extension(extension: &str) -> Option<Format> {
    match extension {
        "json" | "jsonl" | "ndjson" => Some(Format::Json),
        "csv" | "tsv" | "tab" => Some(Format::Csv),
        "md" | "markdown" => Some(Format::Markdown),
        "html" | "htm" | "shtml" | "xhtml" => Some(Format::Html),
        "xml" => Some(Format::Xml),
        "ris" | "enw" => Some(Format::Citations),
        _ => None,
    }
}

/// The format that the start of a text shows, if any does.
pub(super) fn by_contents(head: &str, options: &ReadOptions) -> Option<Format> {
    let head = head.trim_start();
    let marks: String = head.chars().filter(|c| !c.is_whitespace()).take(400).collect::<String>().to_ascii_lowercase();
    let starts = |starts: &[&str]| starts.iter().any(|start| marks.starts_with(start));
    if starts(&["{\"", "{'", "[{", "[\"", "{}"]) || marks == "[]" {
        Some(Format::Json)
    } else if starts(&["<html", "<table", "<meta", "<head", "<body"])
        || (starts(&["<"]) && marks.contains("doctypehtml"))
    {
        Some(Format::Html)
    } else if starts(&["<?xml"]) || (starts(&["<article"]) && head.contains("<title>")) {
        Some(Format::Xml)
    } else if citations::recognises(head) {
        Some(Format::Citations)
    } else {
        delimited::recognises(head, options).then_some(Format::Csv)
    }
}

/// Whether JSON has a record on each line. Then a broken one costs that line alone.
pub(super) fn is_json_lines(head: &str) -> bool {
    let mut lines =
        head.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !json::is_remark(line.as_bytes()));
    let first = lines.next().unwrap_or_default();
    let goes_on = first.ends_with(',') && lines.next().is_some_and(|second| second.starts_with('"'));
    !(first.starts_with('[') || first.ends_with(['{', '[']) || goes_on)
}

/// What to do about a file that cannot be read as it is.
pub(super) fn refusal(head: &[u8]) -> Option<&'static str> {
    let starts = |starts: &[&[u8]]| starts.iter().any(|start| head.starts_with(start));
    Some(if starts(&[b"%PDF-"]) {
        "PDF is not read; turn it into text first, as with `pdftotext -enc UTF-8 paper.pdf`, or save it as .docx"
    } else if starts(&[b"{\\rtf"]) {
        "RTF is not read; save it as .docx or .txt"
    } else if starts(&[b"PAR1", b"SQLite format 3\0", b"ARROW1"]) {
        "Parquet, Arrow and SQLite files are not read; export the table as CSV or JSON Lines"
    } else if starts(&[b"Rar!\x1A", b"7z\xBC\xAF", b"\xFD7zXZ", b"\x28\xB5\x2F\xFD", b"BZh91AY"]) {
        "only gzip is unpacked; unpack this file first"
    } else {
        return None;
    })
}

/// Text may hold a stray control character, but not one in every twenty.
pub(super) fn is_binary(head: &[u8]) -> bool {
    let sample = &head[..head.len().min(4096)];
    let controls = sample.iter().filter(|byte| matches!(byte, 0..=8 | 0x0E..=0x19)).count();
    controls > 2 && controls * 20 > sample.len()
}
