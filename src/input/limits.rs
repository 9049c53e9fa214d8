//! How much is too much?

use std::io::{self, Read};

/// One JSON value, table row or single-document file. Escapes and markup make it larger than its document.
pub(super) const MAX_RECORD_BYTES: usize = 256 << 20;

pub(super) fn too_large(what: &str, limit: usize) -> String {
    format!("{what} is larger than the limit of {} MB; split it", limit >> 20)
}

/// Reads to the end, unless that lies past `limit`.
pub(super) fn read_up_to(reader: impl Read, limit: usize, what: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(io::Error::other(too_large(what, limit))) } else { Ok(bytes) }
}
