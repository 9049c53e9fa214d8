//! How is CSV or TSV cut into rows?
//!
//! The `csv` crate accepts any quoting, so one stray quote would silently swallow the rows after it.

use std::io;
use std::sync::Arc;

use memchr::{memchr, memchr3};

use super::columns::{names_prose, parts_named};
use super::decode;
use super::limits::{MAX_RECORD_BYTES, too_large};
use super::options::ReadOptions;
use super::record::{Origin, fault};
use super::stream::Stream;
use super::table::{HEADER_ROWS, RawRow};
use crate::error::Result;

const DELIMITERS: [u8; 4] = [b',', b'\t', b';', b'|'];

/// Whether text of no known name starts with a table's header.
pub(super) fn recognises(head: &str, options: &ReadOptions) -> bool {
    let is_header = |cells: Vec<&str>| {
        cells.len() > 1 && parts_named(&cells, options) > 1 && cells.iter().any(|cell| names_prose(cell, options))
    };
    lines(head).take(5).any(|line| DELIMITERS.iter().any(|&mark| is_header(line.split(char::from(mark)).collect())))
}

fn lines(head: &str) -> impl Iterator<Item = &str> {
    head.split(['\n', '\r']).filter(|line| line.contains(char::is_alphanumeric))
}

/// The delimiter under which a header names most, or else which the first line has most.
fn delimiter(head: &str, options: &ReadOptions) -> u8 {
    let readings = lines(head).take(HEADER_ROWS).enumerate().flat_map(|(row, line)| {
        DELIMITERS.map(|mark| {
            let cells: Vec<&str> = line.split(char::from(mark)).take(1000).collect();
            // A table of one column has no delimiter, whatever its text holds.
            let mark = if cells.len() > 1 { mark } else { b'\n' };
            let is_exact = cells.iter().any(|cell| names_prose(cell, options));
            (parts_named(&cells, options), is_exact, std::cmp::Reverse(row), mark == b'\t', cells.len(), mark)
        })
    });
    readings.max().map_or(b',', |best| best.5)
}

pub(super) struct Delimited {
    stream: Stream,
    origin: Arc<Origin>,
    delimiter: u8,
    line: usize,
    ended: bool,
}

impl Delimited {
    pub(super) fn new(stream: Stream, head: &str, origin: Arc<Origin>) -> Self {
        Self { stream, delimiter: delimiter(head, &origin.options), origin, line: 1, ended: false }
    }

    fn row(&mut self) -> io::Result<Option<Result<RawRow>>> {
        if self.stream.peek(0)?.is_none() {
            return Ok(None);
        }
        let (mut cells, mut at, mut failure) = (Vec::new(), 0, None);
        loop {
            let (cell, end) = self.cell(at)?;
            cells.push(cell.unwrap_or_else(|cause| {
                failure = Some(cause);
                String::new()
            }));
            at = end + 1;
            match self.stream.peek(end)? {
                Some(b'\r') => at += usize::from(self.stream.peek(at)? == Some(b'\n')),
                Some(b'\n') => {}
                Some(_) => continue,
                None => at = end,
            }
            break;
        }
        let place = self.origin.line(self.line);
        self.line += memchr::memchr_iter(b'\n', &self.stream.held()[..at]).count().max(1);
        self.stream.consume(at);
        Ok(Some(match failure {
            None => Ok(RawRow { place, cells, is_delimited: true }),
            Some(cause) => Err(fault(place, cause)),
        }))
    }

    /// The cell at `start`, and where it ends.
    fn cell(&mut self, start: usize) -> io::Result<(Result<String, &'static str>, usize)> {
        let open = self.skip_spaces(start)?;
        let mut is_broken = false;
        if self.stream.peek(open)? == Some(b'"') {
            let mut close = self.find(open + 1, |rest| memchr(b'"', rest))?;
            while self.stream.peek(close + 1)? == Some(b'"') {
                close = self.find(close + 2, |rest| memchr(b'"', rest))?;
            }
            let end = self.skip_spaces(close + 1)?;
            let is_closed = self.stream.peek(close)?.is_some();
            let is_end = self.stream.peek(end)?.is_none_or(|byte| [self.delimiter, b'\n', b'\r'].contains(&byte));
            let inside = &self.stream.held()[open + 1..close];
            if is_closed && is_end {
                return Ok((decode::text(inside).map(|text| text.replace("\"\"", "\"").replace("\r\n", "\n")), end));
            }
            // Tab-separated exports quote nothing, so there a quote is just text.
            is_broken = self.delimiter != b'\t' && (!is_closed || inside.contains(&b'\n'));
        }
        let delimiter = self.delimiter;
        let end = self.find(start, |rest| memchr3(delimiter, b'\n', b'\r', rest))?;
        let text = decode::text(&self.stream.held()[start..end]).map(|text| match text {
            // How databases and Excel write that there is no value.
            "\\N" | "NULL" | "#N/A" | "\x1A" => String::new(),
            _ => text.to_owned(),
        });
        let broken = "a quoted cell is not closed; end it with a quote, and double the quotes inside it";
        Ok((if is_broken { Err(broken) } else { text }, end))
    }

    fn skip_spaces(&mut self, mut at: usize) -> io::Result<usize> {
        while self.stream.peek(at)? == Some(b' ') && at <= MAX_RECORD_BYTES {
            at += 1;
        }
        Ok(at)
    }

    /// Where `search` first succeeds from `at` on, or else the end.
    fn find(&mut self, mut at: usize, search: impl Fn(&[u8]) -> Option<usize>) -> io::Result<usize> {
        while self.stream.peek(at)?.is_some() {
            if at > MAX_RECORD_BYTES {
                return Err(io::Error::other(too_large(&format!("the row at line {}", self.line), MAX_RECORD_BYTES)));
            }
            match search(&self.stream.held()[at..]) {
                Some(offset) => return Ok(at + offset),
                None => at = self.stream.held().len(),
            }
        }
        Ok(self.stream.held().len())
    }
}

impl Iterator for Delimited {
    type Item = Result<RawRow>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        self.row().unwrap_or_else(|error| {
            self.ended = true;
            Some(Err(self.origin.unreadable(error)))
        })
    }
}
