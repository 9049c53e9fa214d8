//! How is JSON that spans lines cut into values, so that an array of any length streams?

use std::io;
use std::sync::Arc;

use memchr::memchr2;

use super::limits::{MAX_RECORD_BYTES, too_large};
use super::record::{Batch, Origin, fault};
use super::stream::{CHUNK_BYTES, Stream};
use super::{decode, json};
use crate::error::{Error, Result};

/// The items of top-level arrays, and other top-level values. Only brackets and strings are followed here.
pub(super) struct Values {
    stream: Stream,
    origin: Arc<Origin>,
    line: usize,
    count: usize,
    in_array: bool,
    ended: bool,
}

struct Value {
    number: usize,
    line: usize,
    json: Vec<u8>,
}

impl Values {
    pub(super) fn new(stream: Stream, origin: Arc<Origin>) -> Self {
        Self { stream, origin, line: 1, count: 0, in_array: false, ended: false }
    }

    fn value(&mut self) -> Result<Option<Value>> {
        loop {
            match self.stream.peek(0).map_err(|error| self.origin.unreadable(error))? {
                None if self.in_array => return Err(self.fault("the array has no closing `]`; the file is cut short")),
                None => return Ok(None),
                Some(b'\n') => self.line += 1,
                Some(b' ' | b'\t' | b'\r' | b',' | 0x1A) => {}
                Some(b'[') if !self.in_array => self.in_array = true,
                Some(b']') if self.in_array => self.in_array = false,
                Some(_) if json::is_remark(self.stream.held()) => {
                    let line = self.stream.held().split(|&byte| byte == b'\n').next().unwrap_or_default();
                    self.stream.consume(line.len() - 1);
                }
                Some(_) => break,
            }
            self.stream.consume(1);
        }
        let length =
            self.length().map_err(|error| self.origin.unreadable(error))?.map_err(|cause| self.fault(cause))?;
        self.count += 1;
        let value = Value { number: self.count, line: self.line, json: self.stream.split_off(length) };
        self.line += memchr::memchr_iter(b'\n', &value.json).count();
        Ok(Some(value))
    }

    /// The length of the value at the start of the stream.
    fn length(&mut self) -> io::Result<Result<usize, String>> {
        let (mut at, mut depth, mut in_string) = (0, 0usize, false);
        while let Some(byte) = self.stream.peek(at)? {
            match byte {
                _ if at > MAX_RECORD_BYTES => return Ok(Err(too_large("the value", MAX_RECORD_BYTES))),
                b'"' => in_string = !in_string,
                b'\\' if in_string => at += 1,
                _ if in_string => {
                    let rest = &self.stream.held()[at..];
                    at += memchr2(b'"', b'\\', rest).unwrap_or(rest.len()) - 1;
                }
                b',' | b']' | b'\n' if depth == 0 && at > 0 => return Ok(Ok(at)),
                b'{' | b'[' => depth += 1,
                b'}' | b']' if depth <= 1 => return Ok(Ok(at + 1)),
                b'}' | b']' => depth -= 1,
                _ => {}
            }
            at += 1;
        }
        let cut = "the value that starts here never ends; the file is cut short, or lacks a quote or bracket";
        Ok(if depth == 0 && !in_string { Ok(at) } else { Err(cut.to_owned()) })
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Error {
        fault(self.origin.line(self.line), cause)
    }
}

impl Iterator for Values {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        let (mut values, mut bytes, mut failure) = (Vec::new(), 0, None);
        let holds_more = |stream: &Stream| stream.held().iter().any(|byte| !b" \t\r\n,]".contains(byte));
        while !self.ended && bytes < CHUNK_BYTES && (values.is_empty() || holds_more(&self.stream)) {
            match self.value() {
                Ok(Some(value)) => {
                    bytes += value.json.len();
                    values.push(value);
                }
                end => (self.ended, failure) = (true, end.err()),
            }
        }
        let origin = self.origin.clone();
        (!values.is_empty() || failure.is_some()).then(|| {
            Batch::new(bytes, move || {
                let mut parser = json::Parser::new(&origin.options);
                let records = values.iter().flat_map(|value| {
                    let json = decode::text(value.json.trim_ascii_end());
                    let parsed = json.map_or_else(|cause| vec![Err(cause.to_owned())], |json| parser.records(json));
                    origin.finish_value(value.number, value.line, parsed)
                });
                records.chain(failure.map(Err)).collect()
            })
        })
    }
}
