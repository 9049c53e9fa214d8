//! How is a file or pipe looked into before it is read, without waiting for more than is needed?

use std::io::{self, ErrorKind, Read};

/// What one read asks for: enough to hide the cost of a batch, and little enough to share out a small file.
pub(super) const CHUNK_BYTES: usize = 64 << 10;

/// A reader whose buffer grows on request.
pub(super) struct Stream {
    reader: Box<dyn Read + Send>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// The last read gave less than was asked, so the next may have to wait.
    drained: bool,
    /// A terminal would wait again if it were read after its end.
    ended: bool,
}

impl Stream {
    pub(super) fn new(reader: impl Read + Send + 'static) -> Self {
        Self { reader: Box::new(reader), buffer: Vec::new(), start: 0, end: 0, drained: false, ended: false }
    }

    /// The bytes that are read and not yet consumed.
    pub(super) fn held(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub(super) fn consume(&mut self, bytes: usize) {
        self.start += bytes;
    }

    /// Consumes `bytes` and gives them.
    pub(super) fn split_off(&mut self, bytes: usize) -> Vec<u8> {
        let taken = self.held()[..bytes].to_vec();
        self.consume(bytes);
        taken
    }

    /// Holds the bytes of one more read. False at the end.
    pub(super) fn fill(&mut self) -> io::Result<bool> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.buffer.len() < self.end + CHUNK_BYTES {
            self.buffer.resize(self.end + CHUNK_BYTES, 0);
        }
        while !self.ended {
            match self.reader.read(&mut self.buffer[self.end..self.end + CHUNK_BYTES]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
                Ok(read) => {
                    (self.end, self.drained, self.ended) = (self.end + read, read < CHUNK_BYTES, read == 0);
                    break;
                }
            }
        }
        Ok(!self.ended)
    }

    /// The byte at this offset from the first one held, waiting for it if need be.
    pub(super) fn peek(&mut self, at: usize) -> io::Result<Option<u8>> {
        while at >= self.end - self.start && self.fill()? {}
        Ok(self.held().get(at).copied())
    }

    /// Reads until `bytes` are held, the stream ends or its writer pauses.
    pub(super) fn hold(&mut self, bytes: usize) -> io::Result<()> {
        while self.held().len() < bytes && !self.paused_at_line_end() && self.fill()? {}
        Ok(())
    }

    /// Whether the writer may be waiting for an answer to the lines that it has sent.
    fn paused_at_line_end(&self) -> bool {
        self.drained && self.held().ends_with(b"\n")
    }
}

impl Read for Stream {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.held().is_empty() && !self.ended {
            // A decoder cannot write into a small buffer.
            if out.len() >= CHUNK_BYTES {
                return self.reader.read(out);
            }
            self.fill()?;
        }
        let read = self.held().read(out)?;
        self.consume(read);
        Ok(read)
    }
}
