//! Is a fastText or finalfusion file sound enough to hand to finalfusion?
//!
//! Its readers trust the sizes that a file states and panic on a repeated word, so both are checked first.

use std::collections::HashSet;
use std::io::{self, BufRead, Read, Seek, SeekFrom};

/// Reads the fields of a file of known length.
struct Fields<'a, R> {
    file: &'a mut R,
    length: u64,
}

fn require(holds: bool, cause: &str) -> io::Result<()> {
    if holds { Ok(()) } else { Err(io::Error::other(cause)) }
}

impl<R: BufRead + Seek> Fields<'_, R> {
    /// A little-endian number of `bytes` bytes.
    fn number(&mut self, bytes: usize) -> io::Result<u64> {
        let mut number = [0; 8];
        self.file.read_exact(&mut number[..bytes])?;
        Ok(u64::from_le_bytes(number))
    }

    fn numbers<const N: usize>(&mut self, sizes: [usize; N]) -> io::Result<[u64; N]> {
        let mut numbers = [0; N];
        for (number, bytes) in numbers.iter_mut().zip(sizes) {
            *number = self.number(bytes)?;
        }
        Ok(numbers)
    }

    /// Checks that an array of this shape and number size could fit in the file.
    fn fits(&self, factors: &[u64]) -> io::Result<()> {
        let bytes = factors.iter().fold(1u64, |bytes, &factor| bytes.saturating_mul(factor));
        require((1..=self.length).contains(&bytes), "it is empty, cut short or damaged")
    }

    fn counted_string(&mut self) -> io::Result<Vec<u8>> {
        let (length, mut string) = (self.number(4)?, Vec::new());
        self.file.take(length).read_to_end(&mut string)?;
        require(string.len() as u64 == length, "it is cut short or damaged")?;
        Ok(string)
    }
}

const REPEATED: &str = "it lists a word twice; use its text form, where repeats are allowed";
const MISMATCH: &str = "its matrix does not match its words";

pub(super) fn check_fasttext(file: &mut (impl BufRead + Seek), length: u64) -> io::Result<()> {
    let mut fields = Fields { file, length };
    fields.file.seek(SeekFrom::Start(40))?;
    let [buckets, shortest, longest, _, _, words, _, labels, _, _] = fields.numbers([4, 4, 4, 4, 8, 4, 4, 4, 8, 8])?;
    require(labels == 0, "it is a classifier; use its .vec file")?;
    require((1..=longest).contains(&shortest) && buckets > 0, "it has no subwords; use its .vec file")?;
    let mut seen = HashSet::new();
    for _ in 0..words {
        let mut word = Vec::new();
        fields.file.read_until(0, &mut word)?;
        fields.numbers([8, 1])?;
        require(seen.insert(String::from_utf8_lossy(&word).into_owned()), REPEATED)?;
    }
    let [quantised, rows, columns] = fields.numbers([1, 8, 8])?;
    require(quantised == 0, "it is quantised; use its .bin or .vec file")?;
    require(rows == words + buckets, MISMATCH)?;
    fields.fits(&[rows, columns, 4])
}

pub(super) fn check_finalfusion(file: &mut (impl BufRead + Seek), length: u64) -> io::Result<()> {
    const MATRIX: u64 = 2;
    const QUANTISED: u64 = 4;
    const METADATA: u64 = 5;
    const NORMS: u64 = 6;
    let mut fields = Fields { file, length };
    let [_, _, chunks] = fields.numbers([4, 4, 4])?;
    require((2..=4).contains(&chunks), "its header is damaged")?;
    let (mut start, mut words) = (12 + 4 * chunks, 0);
    while start < length {
        fields.file.seek(SeekFrom::Start(start))?;
        let [kind, size] = fields.numbers([4, 8])?;
        fields.fits(&[size.max(1)])?;
        start += 12 + size;
        match kind {
            METADATA => {}
            MATRIX => {
                let [rows, columns] = fields.numbers([8, 4])?;
                require(rows >= words, MISMATCH)?;
                fields.fits(&[rows, columns, 4])?;
            }
            QUANTISED => {
                let [projected, _, parts, columns, centroids, rows] = fields.numbers([4, 4, 4, 4, 4, 8])?;
                require(rows >= words && parts > 0 && columns.is_multiple_of(parts), MISMATCH)?;
                fields.fits(&[rows, parts])?;
                fields.fits(&[centroids.max(if projected == 0 { 0 } else { columns }), columns, 4])?;
            }
            NORMS => require(fields.number(8)? == words, MISMATCH)?,
            _ => words = check_vocabulary(&mut fields, kind)?,
        }
    }
    Ok(())
}

/// Returns the number of words.
fn check_vocabulary(fields: &mut Fields<impl BufRead + Seek>, kind: u64) -> io::Result<u64> {
    const PLAIN: u64 = 1;
    const HASHED: [u64; 2] = [3, 7];
    const LISTED: u64 = 8;
    let words = fields.number(8)?;
    fields.fits(&[words, 4])?;
    if HASHED.contains(&kind) {
        let [_, _, buckets] = fields.numbers([4, 4, 4])?;
        require(buckets > 0 && (kind == HASHED[1] || buckets < 64), MISMATCH)?;
    } else if kind == LISTED {
        let [subwords, _, _] = fields.numbers([8, 4, 4])?;
        fields.fits(&[subwords.max(1), 12])?;
    } else {
        require(kind == PLAIN, "it lists no words")?;
    }
    let mut seen = HashSet::new();
    for _ in 0..words {
        require(seen.insert(fields.counted_string()?), REPEATED)?;
    }
    Ok(words)
}
