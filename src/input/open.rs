//! Which reader does a file need?

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::decode::{self, Decoding};
use super::files::STDIN;
use super::limits::{MAX_RECORD_BYTES, read_up_to};
use super::lines::{Line, Lines};
use super::options::ReadOptions;
use super::record::{Batch, Batches, Origin};
use super::stream::Stream;
use crate::document::Document;

pub(super) fn open(path: PathBuf, options: Arc<ReadOptions>) -> Batches {
    let is_stdin = path == Path::new(STDIN);
    let raw = if is_stdin { Ok(Stream::new(io::stdin())) } else { File::open(&path).map(Stream::new) };
    let origin = Arc::new(Origin { path: if is_stdin { "stdin".into() } else { path }, options });
    raw.and_then(|raw| read(raw, origin.clone()))
        .unwrap_or_else(|error| Box::new(std::iter::once(Err(origin.unreadable(error)).into())))
}

fn read(raw: Stream, origin: Arc<Origin>) -> io::Result<Batches> {
    let mut text = Stream::new(Decoding::new(raw, origin.options.encoding));
    text.fill()?;
    if text.held().trim_ascii_start().starts_with(b"{") {
        return Ok(Box::new(Lines::new(text, origin, Line::Json)));
    }
    let bytes = read_up_to(text, MAX_RECORD_BYTES, "the file")?;
    let record = decode::text(&bytes).map(|text| Document::new("", text).into()).map_err(str::to_owned);
    Ok(Box::new(std::iter::once(Batch::from(origin.finish(1, || origin.name(), record)))))
}
