//! How much is too much?

use std::io::{self, Read};

/// One JSON value, table row, or file that is parsed whole. Escapes and markup make it larger than its document.
pub(super) const MAX_RECORD_BYTES: usize = 256 << 20;

/// A workbook or Word file, unpacked. A gzip stream may be longer, if it keeps to [`MAX_GZIP_RATIO`].
pub(super) const MAX_UNPACKED_BYTES: usize = 512 << 20;

/// Text packs to about a third.
pub(super) const MAX_GZIP_RATIO: u64 = 100;

/// Elements inside elements.
pub(super) const MAX_DEPTH: usize = 256;

pub(super) fn too_large(what: &str, limit: usize) -> String {
    format!("{what} is larger than the limit of {} MB; split it", limit >> 20)
}

/// Reads a file that is parsed whole.
pub(super) fn read_whole(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_RECORD_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_RECORD_BYTES {
        return Err(io::Error::other(too_large("the file", MAX_RECORD_BYTES)));
    }
    Ok(bytes)
}
