//! How do other tools' files become vectors?
//!
//! finalfusion parses the numbers. Its word2vec and text readers panic on a repeated word, which real files have, so
//! they get one entry at a time; that also gives errors their line, and leaves the rest of a huge file unread.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use finalfusion::prelude::*;
use finalfusion::storage::Storage;
use finalfusion::vocab::Vocab;

use super::stored::{Rounded, Stored};
use super::{Vectors, layout};
use crate::error::{Error, Result};
use crate::text::{Key, KeySet};

/// Files list their commonest words first, and the model holds a copy of what is read.
const MAX_WORDS: usize = 200_000;
const MAX_DIMENSIONS: usize = 4096;
const MAX_LINE_BYTES: u64 = 1 << 20;
const FASTTEXT_SIGNATURE: [u8; 4] = 793_712_314u32.to_le_bytes();

impl Vectors {
    /// Reads pretrained vectors, in the format that the file's contents show. `key_text` gives the form in which a
    /// word is looked up; of the words with one form, the first is kept.
    pub(crate) fn read(path: &Path, key_text: impl Fn(&str) -> String) -> Result<Self> {
        let mut file = BufReader::with_capacity(1 << 16, File::open(path).map_err(Error::io(path))?);
        let length = file.get_ref().metadata().map_err(Error::io(path))?.len();
        let start = file.fill_buf().map_err(Error::io(path))?;
        let mut found =
            Found { key_text: &key_text, keys: KeySet::default(), words: vec![], values: vec![], dimensions: 0 };
        let outcome = if start.starts_with(b"FiFu") {
            layout::check_finalfusion(&mut file, length)
                .and_then(|()| found.add_file(&mut file, Embeddings::<VocabWrap, StorageWrap>::read_embeddings))
        } else if start.starts_with(&FASTTEXT_SIGNATURE) {
            layout::check_fasttext(&mut file, length)
                .and_then(|()| found.add_file(&mut file, Embeddings::read_fasttext_lossy))
        } else {
            found.add_word2vec(&mut file)
        };
        outcome.and_then(|()| found.finish()).map_err(|cause| Error::Input {
            place: path.display().to_string(),
            cause: match cause.kind() {
                io::ErrorKind::UnexpectedEof => "the vectors are cut short; copy or download them again".into(),
                _ => format!("cannot be read as word2vec, text, fastText or finalfusion vectors: {cause}"),
            },
        })
    }
}

/// The vectors read so far.
struct Found<'a> {
    key_text: &'a dyn Fn(&str) -> String,
    keys: KeySet,
    words: Vec<String>,
    values: Vec<f32>,
    dimensions: usize,
}

impl Found<'_> {
    fn is_full(&self) -> bool {
        self.words.len() == MAX_WORDS
    }

    /// Adds the vector in `row` of `embeddings`, at its original length.
    fn add(&mut self, word: &str, embeddings: &Embeddings<impl Vocab, impl Storage>, row: usize) -> io::Result<()> {
        let dimensions = embeddings.dims();
        if self.dimensions == 0 && (1..=MAX_DIMENSIONS).contains(&dimensions) {
            self.dimensions = dimensions;
        } else if self.dimensions == 0 {
            return Err(io::Error::other(format!("a word has {dimensions} numbers, not 1 to {MAX_DIMENSIONS}")));
        } else if dimensions != self.dimensions {
            return Err(io::Error::other(format!("{word:?} has {dimensions} numbers, not {}", self.dimensions)));
        }
        let norm = embeddings.norms().map_or(1.0, |norms| norms[row]);
        let vector = embeddings.storage().embedding(row).mapv(|value| value * norm);
        if !vector.iter().all(|value| value.is_finite()) {
            return Err(io::Error::other(format!("{word:?} has a number that is not finite")));
        }
        let word = (self.key_text)(word);
        if !word.trim().is_empty() && self.keys.insert(Key::of(&word)) {
            self.words.push(word);
            self.values.extend(&vector);
        }
        Ok(())
    }

    fn add_file<V: Vocab, S: Storage>(
        &mut self,
        file: &mut BufReader<File>,
        read: impl FnOnce(&mut BufReader<File>) -> finalfusion::error::Result<Embeddings<V, S>>,
    ) -> io::Result<()> {
        file.rewind()?;
        // The layout's check does not reach into subword tables or quantisers' codes.
        let add_all = AssertUnwindSafe(|| {
            let embeddings = read(file).map_err(io::Error::other)?;
            for (row, word) in embeddings.vocab().words().iter().enumerate() {
                if !self.is_full() {
                    self.add(word, &embeddings, row)?;
                }
            }
            Ok(())
        });
        catch_unwind(add_all).unwrap_or_else(|_| Err(io::Error::other("it is damaged")))
    }

    /// Reads either of word2vec's formats. Text may lack the first line, which gives the words and dimensions.
    fn add_word2vec(&mut self, file: &mut impl BufRead) -> io::Result<()> {
        let mut line = Vec::new();
        while line.trim_ascii().is_empty() && read_through(file, b'\n', &mut line)? {}
        let first = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').to_owned();
        let shape: Option<Vec<usize>> = first.split_ascii_whitespace().map(|field| field.parse().ok()).collect();
        let Some(&[words, dimensions]) = shape.as_deref() else {
            return self.add_text(&mut first.as_bytes().chain(file), 1).map(drop);
        };
        if !(1..=MAX_DIMENSIONS).contains(&dimensions) {
            return Err(io::Error::other(format!("it states {dimensions} dimensions, not 1 to {MAX_DIMENSIONS}")));
        }
        self.dimensions = dimensions;
        let read = if starts_with_text(file.fill_buf()?, dimensions) {
            self.add_text(file, 2)?
        } else {
            self.add_binary(file)?
        };
        if read < words && !self.is_full() { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(()) }
    }

    /// Returns the number of entries read.
    fn add_text(&mut self, file: &mut impl BufRead, first_line: usize) -> io::Result<usize> {
        let (mut line, mut number, mut entries) = (Vec::new(), first_line, 0);
        while !self.is_full() && read_through(file, b'\n', &mut line)? {
            let text = String::from_utf8_lossy(&line);
            let fields: Vec<&str> = text.split_ascii_whitespace().collect();
            if !fields.is_empty() {
                self.add_fields(&fields).map_err(|cause| io::Error::other(format!("line {number}: {cause}")))?;
                entries += 1;
            }
            number += 1;
        }
        Ok(entries)
    }

    fn add_fields(&mut self, fields: &[&str]) -> io::Result<()> {
        // Some files have words with spaces in them. A surplus of numbers alone is a fault, though.
        let surplus = &fields[1..fields.len().saturating_sub(self.dimensions).max(1)];
        let spaced = self.dimensions > 0 && !surplus.iter().all(|field| is_number(field));
        let (word, numbers) = fields.split_at(if spaced { 1 + surplus.len() } else { 1 });
        let entry = format!("_ {}", numbers.join(" "));
        self.add(&word.join(" "), &Embeddings::read_text(&mut entry.as_bytes()).map_err(io::Error::other)?, 0)
    }

    /// Returns the number of entries read.
    fn add_binary(&mut self, file: &mut impl BufRead) -> io::Result<usize> {
        let mut entry = format!("1 {}\n_ ", self.dimensions).into_bytes();
        let (numbers, mut word, mut entries) = (entry.len(), Vec::new(), 0);
        entry.resize(numbers + 4 * self.dimensions, 0);
        while !self.is_full() && read_through(file, b' ', &mut word)? && word != b"\n" {
            file.read_exact(&mut entry[numbers..])?;
            let embeddings = Embeddings::read_word2vec_binary(&mut entry.as_slice()).map_err(io::Error::other)?;
            self.add(String::from_utf8_lossy(&word).trim(), &embeddings, 0)?;
            entries += 1;
        }
        Ok(entries)
    }

    fn finish(self) -> io::Result<Vectors> {
        if self.words.is_empty() {
            return Err(io::Error::other("it holds no words"));
        }
        let inputs = Rounded::new(&self.values, self.dimensions);
        Vectors::try_from(Stored { words: self.words, dimensions: self.dimensions, inputs, predictor: None })
            .map_err(io::Error::other)
    }
}

/// Replaces `bytes` with the input up to and including `end`. False at the end of the file.
fn read_through(file: &mut impl BufRead, end: u8, bytes: &mut Vec<u8>) -> io::Result<bool> {
    bytes.clear();
    match file.take(MAX_LINE_BYTES).read_until(end, bytes)? as u64 {
        MAX_LINE_BYTES => Err(io::Error::other("an entry is longer than a megabyte")),
        read => Ok(read > 0),
    }
}

/// Whether the first entry is a word and then `dimensions` written numbers, or most of them.
fn starts_with_text(entries: &[u8], dimensions: usize) -> bool {
    let line = entries.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default();
    let line = String::from_utf8_lossy(line);
    2 * line.split_ascii_whitespace().skip(1).filter(|field| is_number(field)).count() >= dimensions
}

fn is_number(field: &str) -> bool {
    field.parse::<f32>().is_ok()
}
