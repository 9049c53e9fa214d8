//! Which reader does a file need?

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::decode::{self, Decoding};
use super::delimited::Delimited;
use super::files::{STDIN, extension};
use super::limits::read_whole;
use super::lines::{Line, Lines};
use super::options::{Format, ReadOptions};
use super::packed::{Archive, Gunzip};
use super::record::{Batch, Batches, Origin, Record, fault};
use super::stream::{CHUNK_BYTES, Stream};
use super::values::Values;
use super::{citations, docx, html, markdown, plain, recognise, table, workbook, xml};
use crate::error::Result;

const GZIP: &[u8] = b"\x1F\x8B";
const ZIP: &[u8] = b"PK\x03\x04";
const OLD_OFFICE: &[u8] = b"\xD0\xCF\x11\xE0";

pub(super) fn open(path: PathBuf, options: Arc<ReadOptions>) -> Batches {
    let is_stdin = path == Path::new(STDIN);
    let raw = if is_stdin { Ok(Stream::new(io::stdin())) } else { File::open(&path).map(Stream::new) };
    let origin = Arc::new(Origin { path: if is_stdin { "stdin".into() } else { path }, options });
    raw.and_then(|raw| read(raw, origin.clone())).unwrap_or_else(|error| one(Err(origin.unreadable(error)).into()))
}

pub(super) fn one(batch: Batch) -> Batches {
    Box::new(std::iter::once(batch))
}

fn read(mut raw: Stream, origin: Arc<Origin>) -> io::Result<Batches> {
    raw.hold(16)?;
    if raw.held().starts_with(GZIP) {
        raw = Stream::new(Gunzip::new(raw));
        raw.hold(16)?;
    }
    if let Some(remedy) = recognise::refusal(raw.held()) {
        return Err(io::Error::other(remedy));
    }
    if raw.held().starts_with(ZIP) || raw.held().starts_with(OLD_OFFICE) {
        let bytes = read_whole(raw)?;
        let parse =
            move |bytes: Vec<u8>| office(&bytes, &origin).unwrap_or_else(|cause| vec![Err(origin.fault(cause))]);
        return Ok(one(Batch::new(bytes.len() * 4, move || parse(bytes))));
    }
    let mut text = Stream::new(Decoding::new(raw, origin.options.encoding));
    let (format, head) = look_into(&mut text, &origin)?;
    let parse = match format {
        Format::Json if recognise::is_json_lines(&head) => return Ok(Box::new(Lines::new(text, origin, Line::Json))),
        Format::Json => return Ok(Box::new(Values::new(text, origin))),
        Format::Lines => return Ok(Box::new(Lines::new(text, origin, Line::Text))),
        Format::Csv => {
            let rows = Delimited::new(text, &head, origin.clone());
            return Ok(Box::new(table::records(rows, origin).map(Batch::from)));
        }
        Format::Text => plain::read,
        Format::Markdown => markdown::read,
        Format::Html => html::read,
        Format::Xml => xml::read,
        Format::Citations => citations::read,
    };
    let bytes = read_whole(text)?;
    Ok(one(Batch::new(bytes.len(), move || match decode::text(&bytes) {
        Ok(text) => parse(text, &origin),
        Err(cause) => {
            let line = bytes.utf8_chunks().next().map_or(0, |good| good.valid().matches('\n').count()) + 1;
            vec![Err(fault(origin.line(line), cause))]
        }
    })))
}

/// The format and the start of the text. Reads no further than it must, since a writer may be waiting for an answer.
fn look_into(text: &mut Stream, origin: &Origin) -> io::Result<(Format, String)> {
    let options = &origin.options;
    let extension = extension(&origin.path);
    loop {
        let is_all = !text.fill()? || text.held().len() >= CHUNK_BYTES;
        if recognise::is_binary(text.held()) {
            return Err(io::Error::other("this is not text; if it is UTF-16, give --encoding utf-16le"));
        }
        let head = String::from_utf8_lossy(&text.held()[..text.held().len().min(CHUNK_BYTES / 4)]);
        let found = || recognise::by_contents(&head, options);
        let format = options.format.or_else(|| recognise::by_extension(&extension)).or_else(found);
        let has_whole_line = text.held().ends_with(b"\n") && !head.trim().is_empty();
        let is_clear = match format {
            Some(Format::Lines) => true,
            Some(Format::Json) => text.held().trim_ascii().contains(&b'}') && text.held().contains(&b'\n'),
            _ => has_whole_line && found().is_some(),
        };
        if is_all || is_clear {
            let rest = if matches!(extension.as_str(), "xls" | "xlsx") { Format::Csv } else { Format::Text };
            return Ok((format.unwrap_or(rest), head.into_owned()));
        }
    }
}

fn office(bytes: &[u8], origin: &Arc<Origin>) -> Result<Vec<Result<Record>>, String> {
    if bytes.starts_with(OLD_OFFICE) {
        return match extension(&origin.path).as_str() {
            "doc" | "wps" | "docx" | "ppt" => Err("an old or locked Office file; save it as .docx or .txt".to_owned()),
            _ => workbook::read_xls(bytes, origin),
        };
    }
    let mut archive = Archive::open(bytes)?;
    if archive.has(docx::BODY) {
        Ok(vec![origin.only(docx::read(&mut archive))])
    } else if archive.has("xl/workbook.xml") {
        workbook::read_xlsx(bytes, origin)
    } else {
        Err("a zip file that is neither .xlsx nor .docx; save it as one of those, or unpack it".to_owned())
    }
}
