//! How do bytes become text?

use std::borrow::Cow;
use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Decoder, DecoderResult, Encoding, GBK, UTF_8};

use super::stream::Stream;

/// The bytes that the detector sees, from the first that is not ASCII.
const SAMPLE_BYTES: usize = 16 << 10;

/// Stands for bytes that could not be decoded. UTF-8 never holds it, so only the record around it fails.
const MALFORMED: u8 = 0xFF;

pub(super) const UNDECODABLE: &str =
    "some bytes are not text in the file's encoding; name it, as with --encoding gbk, or repair them";

/// The text of a whole file, without its byte-order mark. The error names the line.
pub(crate) fn decode<'a>(bytes: &'a [u8], encoding: Option<&'static Encoding>) -> Result<Cow<'a, str>, String> {
    let (encoding, mark) = choose(bytes, encoding);
    let bytes = &bytes[mark..];
    encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or_else(|| {
        let (text, _) = encoding.decode_without_bom_handling(bytes);
        let line = text.split('\u{FFFD}').next().unwrap_or_default().matches('\n').count() + 1;
        format!("line {line}: {UNDECODABLE}")
    })
}

/// The encoding, and the length of its byte-order mark.
fn choose(bytes: &[u8], named: Option<&'static Encoding>) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or_else(|| (named.unwrap_or_else(|| detect(bytes)), 0))
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let start = Encoding::ascii_valid_up_to(bytes).saturating_sub(16);
    let sample = &bytes[start..bytes.len().min(start + SAMPLE_BYTES)];
    // The detector rules UTF-8 out at one bad byte, which would garble a whole crawl for one cut record.
    let damaged: usize = sample.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    if damaged * 8 <= sample.iter().filter(|byte| !byte.is_ascii()).count() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // It knows Chinese by characters that stand together, which in a list of stop words few do.
    for line in sample.split(|byte| matches!(byte, b'\n' | b'\r')) {
        detector.feed(line, false);
    }
    let guess = detector.guess(None, Utf8Detection::Allow);
    // A cut character, or too few, make it take GBK for some alphabet. Failing as UTF-8 asks for the encoding's name,
    // and garbles nothing. English has its accents and curly quotes one at a time, and Chinese has pairs of bytes.
    let runs = || sample.split(u8::is_ascii).map(<[u8]>::len);
    let is_english = runs().all(|run| run < 6) && runs().any(|run| run == 1);
    if guess == GBK || guess == BIG5 || (is_english && guess.is_single_byte()) { guess } else { UTF_8 }
}

/// Turns a stream into UTF-8. The encoding is chosen at the first byte that is not ASCII, however late it comes.
pub(super) struct Decoding {
    raw: Stream,
    named: Option<&'static Encoding>,
    state: State,
}

enum State {
    Ascii,
    Utf8,
    Other(Decoder),
    Ended,
}

impl Decoding {
    pub(super) fn new(raw: Stream, named: Option<&'static Encoding>) -> Self {
        Self { raw, named, state: State::Ascii }
    }

    fn settle(&mut self) -> io::Result<()> {
        if self.raw.held().is_empty() {
            self.raw.fill()?;
        }
        let ascii = Encoding::ascii_valid_up_to(self.raw.held());
        if ascii == self.raw.held().len() && self.named.is_none() {
            return Ok(());
        }
        self.raw.hold(ascii + SAMPLE_BYTES)?;
        let (encoding, mark) = choose(self.raw.held(), self.named);
        self.raw.consume(mark);
        self.state =
            if encoding == UTF_8 { State::Utf8 } else { State::Other(encoding.new_decoder_without_bom_handling()) };
        Ok(())
    }
}

impl Read for Decoding {
    /// `out` must have room for a few characters, as a [`Stream`]'s always has.
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if matches!(self.state, State::Ascii) {
            self.settle()?;
        }
        loop {
            let decoder = match &mut self.state {
                State::Ascii | State::Utf8 => return self.raw.read(out),
                State::Ended => return Ok(0),
                State::Other(decoder) => decoder,
            };
            let last = self.raw.held().is_empty() && !self.raw.fill()?;
            let room = out.len() - 1;
            let (result, read, written) =
                decoder.decode_to_utf8_without_replacement(self.raw.held(), &mut out[..room], last);
            self.raw.consume(read);
            if last {
                self.state = State::Ended;
            }
            if let DecoderResult::Malformed(..) = result {
                out[written] = MALFORMED;
                return Ok(written + 1);
            } else if written > 0 {
                return Ok(written);
            }
        }
    }
}

/// A decoded record as text.
pub(super) fn text(decoded: &[u8]) -> Result<&str, &'static str> {
    simdutf8::basic::from_utf8(decoded).map_err(|_| UNDECODABLE)
}
