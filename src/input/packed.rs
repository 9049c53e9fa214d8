//! How are gzip and zip files unpacked, within limits?

use std::io::{self, Cursor, Read, Take};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::limits::{MAX_GZIP_RATIO, MAX_UNPACKED_BYTES, too_large};
use super::stream::Stream;

pub(super) struct Gunzip {
    /// `Take` only counts the packed bytes.
    decoder: MultiGzDecoder<Take<Stream>>,
    unpacked: u64,
}

impl Gunzip {
    pub(super) fn new(packed: Stream) -> Self {
        Self { decoder: MultiGzDecoder::new(packed.take(u64::MAX)), unpacked: 0 }
    }
}

impl Read for Gunzip {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let read = self.decoder.read(out).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::other(damaged("gzip", error)),
        })?;
        self.unpacked += read as u64;
        let packed = u64::MAX - self.decoder.get_ref().limit();
        if self.unpacked > (MAX_UNPACKED_BYTES as u64).max(packed * MAX_GZIP_RATIO) {
            return Err(io::Error::other(format!(
                "it unpacks past the limit of {} MB or {MAX_GZIP_RATIO} times its size; unpack it with gunzip first",
                MAX_UNPACKED_BYTES >> 20
            )));
        }
        Ok(read)
    }
}

pub(super) fn damaged(kind: &str, cause: impl std::fmt::Display) -> String {
    format!("the {kind} file is damaged or cut short ({cause}); copy or save it again")
}

/// A zip file whose parts are known to be of a safe size.
pub(super) struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, String> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged("Office or zip", error))?;
        let refusal = || too_large("unpacked, the file", MAX_UNPACKED_BYTES);
        let mut room = MAX_UNPACKED_BYTES as u64;
        if archive.decompressed_size().is_some_and(|declared| declared > room.into()) {
            return Err(refusal());
        }
        // The declared sizes may be wrong, and the workbook reader sets no limit of its own.
        for index in 0..archive.len() {
            let part = archive.by_index(index).map_err(|error| damaged("Office or zip", error))?;
            let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(|e| damaged("Office or zip", e))?;
            room = room.checked_sub(size).ok_or_else(refusal)?;
        }
        Ok(Self(archive))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.0.index_for_name(name).is_some()
    }

    pub(super) fn part(&mut self, name: &str) -> io::Result<String> {
        io::read_to_string(self.0.by_name(name)?)
    }
}
