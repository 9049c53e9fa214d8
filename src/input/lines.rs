//! How is a file with one record on each line read?

use std::io;
use std::sync::Arc;

use memchr::{memchr2, memchr2_iter, memrchr2};

use super::limits::{MAX_RECORD_BYTES, too_large};
use super::record::{Batch, Origin, Record, fault};
use super::stream::Stream;
use super::{decode, json};
use crate::document::Document;
use crate::error::Result;

#[derive(Clone, Copy)]
pub(super) enum Line {
    Json,
    Text,
}

/// Each batch is the whole lines that one read gave, so a slow writer is answered at once.
pub(super) struct Lines {
    stream: Option<Stream>,
    origin: Arc<Origin>,
    kind: Line,
    passed: Position,
}

#[derive(Clone, Copy, Default)]
struct Position {
    has_remarks: bool,
    lines: usize,
    records: usize,
    after_carriage_return: bool,
}

impl Position {
    /// Passes over `chunk`, and shows `visit` each line that is not blank.
    fn advance<'a>(&mut self, chunk: &'a [u8], mut visit: impl FnMut(Self, &'a [u8])) {
        let mut start = 0;
        let unended = (!chunk.ends_with(b"\n") && !chunk.ends_with(b"\r")).then_some(chunk.len());
        for end in memchr2_iter(b'\n', b'\r', chunk).chain(unended) {
            let ending = chunk.get(end);
            self.lines += usize::from(!(self.after_carriage_return && end == start && ending == Some(&b'\n')));
            self.after_carriage_return = ending == Some(&b'\r');
            // Joined files have a byte-order mark at each join, and DOS tools end theirs with 0x1A.
            let line = &chunk[start..end];
            let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line).trim_ascii();
            if !line.is_empty() && line != b"\x1A" && !(self.has_remarks && json::is_remark(line)) {
                self.records += 1;
                visit(*self, line);
            }
            start = end + 1;
        }
    }
}

impl Lines {
    pub(super) fn new(stream: Stream, origin: Arc<Origin>, kind: Line) -> Self {
        Self {
            stream: Some(stream),
            origin,
            kind,
            passed: Position { has_remarks: matches!(kind, Line::Json), ..Position::default() },
        }
    }

    fn batch(&mut self) -> io::Result<Option<Batch>> {
        let Some(stream) = &mut self.stream else { return Ok(None) };
        let mut searched = 0;
        let end = loop {
            if let Some(at) = memrchr2(b'\n', b'\r', &stream.held()[searched..]) {
                break searched + at + 1;
            }
            searched = stream.held().len();
            if searched > MAX_RECORD_BYTES {
                skip_line(stream)?;
                self.passed.advance(b"?", |_, _| {});
                let cause = too_large("the line", MAX_RECORD_BYTES);
                return Ok(Some(Err(fault(self.origin.line(self.passed.lines), cause)).into()));
            } else if !stream.fill()? {
                break searched;
            }
        };
        let chunk = stream.split_off(end);
        let (origin, kind, start) = (self.origin.clone(), self.kind, self.passed);
        self.passed.advance(&chunk, |_, _| {});
        Ok((end > 0).then(|| Batch::new(end, move || parse(&chunk, &origin, kind, start))))
    }
}

impl Iterator for Lines {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        self.batch().unwrap_or_else(|error| {
            self.stream = None;
            Some(Err(self.origin.unreadable(error)).into())
        })
    }
}

fn skip_line(stream: &mut Stream) -> io::Result<()> {
    loop {
        let end = memchr2(b'\n', b'\r', stream.held());
        let ending = end.map_or(0, |end| if stream.held()[end..].starts_with(b"\r\n") { 2 } else { 1 });
        stream.consume(end.unwrap_or(stream.held().len()) + ending);
        if end.is_some() || !stream.fill()? {
            return Ok(());
        }
    }
}

fn parse(chunk: &[u8], origin: &Origin, kind: Line, mut position: Position) -> Vec<Result<Record>> {
    let mut parser = json::Parser::new(&origin.options);
    let mut records = Vec::new();
    position.advance(chunk, |position, line| {
        let parsed = match (decode::text(line), kind) {
            (Err(cause), _) => vec![Err(cause.to_owned())],
            (Ok(line), Line::Text) => vec![Ok(Document::new("", line).into())],
            (Ok(line), Line::Json) => parser.records(line.strip_suffix(',').unwrap_or(line)),
        };
        records.extend(origin.finish_value(position.records, position.lines, parsed));
    });
    records
}
