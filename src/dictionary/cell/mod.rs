//! Which words does a Sogou or QQ cell dictionary hold?
//!
//! Numbers are little-endian and text is UTF-16LE. No count in the file is trusted: room is taken only for words
//! whose bytes have been read.

use encoding_rs::UTF_16LE;

const SIGNATURE: [u8; 4] = [0x40, 0x15, 0, 0];
const VERSIONS: [[u8; 4]; 3] = [*b"DCS\x01", *b"ECS\x01", *b"\xD2mS\x01"];
const PHRASE_COUNT_AT: usize = 0x5C;
const GROUP_COUNT_AT: usize = 0x120;
const SYLLABLES_AT: usize = 0x1540;
const PHRASE_FLAG_BYTES: usize = 17;
/// Input methods hold short texts, so a longer one is a sign of damage.
const MAX_TEXT_BYTES: usize = 2048;

/// Why the bytes at an offset cannot be read.
#[derive(Debug)]
pub(super) struct Fault {
    pub(super) offset: usize,
    pub(super) cause: String,
}

pub(super) fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(&SIGNATURE)
}

/// Calls `visit` with the offset and text of each word, then of each phrase.
pub(super) fn parse(bytes: &[u8], mut visit: impl FnMut(usize, String)) -> Result<(), Fault> {
    let at = |offset| Cursor { bytes, offset };
    if !has_signature(bytes) || !VERSIONS.iter().any(|version| bytes[SIGNATURE.len()..].starts_with(version)) {
        return Err(at(0).fault("not a cell dictionary; if it was downloaded, it may be an error page"));
    }
    let mut header = at(GROUP_COUNT_AT);
    let (groups, promised_words) = (header.u32()?, header.u32()?);

    let mut cursor = at(SYLLABLES_AT);
    for _ in 0..cursor.u32()? {
        cursor.u16()?;
        cursor.block()?;
    }
    let mut words = 0;
    for _ in 0..groups {
        let homophones = cursor.u16()?;
        cursor.block()?;
        for _ in 0..homophones {
            visit(cursor.offset, cursor.text()?);
            cursor.block()?;
        }
        words += homophones;
    }
    if words != promised_words {
        return Err(cursor.fault(&format!("the header promises {promised_words} words, and there are {words}")));
    }

    let mut header = at(PHRASE_COUNT_AT);
    let (phrases, phrases_at) = (header.u32()?, header.u32()?);
    if phrases > 0 && phrases_at < cursor.offset {
        return Err(at(PHRASE_COUNT_AT).fault("the phrases overlap the words; download the file again"));
    }
    let mut cursor = at(phrases_at);
    for _ in 0..phrases {
        cursor.take(PHRASE_FLAG_BYTES)?;
        cursor.block()?;
        visit(cursor.offset, cursor.text()?);
    }
    Ok(())
}

struct Cursor<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Cursor<'a> {
    fn fault(&self, cause: &str) -> Fault {
        Fault { offset: self.offset, cause: cause.into() }
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8], Fault> {
        let taken = self.bytes.get(self.offset..).and_then(|rest| rest.get(..length));
        let taken = taken.ok_or_else(|| self.fault("the cell dictionary is cut short; download it again"))?;
        self.offset += length;
        Ok(taken)
    }

    fn u16(&mut self) -> Result<usize, Fault> {
        self.take(2).map(little_endian)
    }

    fn u32(&mut self) -> Result<usize, Fault> {
        self.take(4).map(little_endian)
    }

    /// Bytes that follow their length.
    fn block(&mut self) -> Result<&'a [u8], Fault> {
        let length = self.u16()?;
        self.take(length)
    }

    fn text(&mut self) -> Result<String, Fault> {
        let start = Self { ..*self };
        let bytes = Some(self.block()?).filter(|bytes| bytes.len() <= MAX_TEXT_BYTES);
        let text = bytes.and_then(|bytes| UTF_16LE.decode_without_bom_handling_and_without_replacement(bytes));
        text.map(String::from).ok_or_else(|| start.fault("a word is damaged; download the file again"))
    }
}

fn little_endian(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

#[cfg(test)]
mod tests;
