//! How rare is each word, by a table of the user's own?

use std::path::Path;

use super::{ReadOptions, lines, listing};
use crate::error::{Error, Result};
use crate::text::fold;

/// Inverse document frequencies, for [`WordOptions::idf`](crate::WordOptions::idf).
#[derive(Debug, Clone)]
pub struct IdfTable {
    words: hashbrown::HashMap<String, f32>,
    median: f32,
}

impl IdfTable {
    /// Reads jieba's format: on each line a word, a space and its IDF.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = listing::read_bytes(path)?;
        let text = listing::decode(path, &bytes, ReadOptions::default())?;
        let rows = lines::content(&text).map(|(number, line)| {
            row(line).ok_or_else(|| Error::Dictionary {
                place: format!("{}:{number}", path.display()),
                cause: "a line of an IDF table must hold a word, a space and a number".into(),
            })
        });
        let words: hashbrown::HashMap<String, f32> = rows.collect::<Result<_>>()?;
        let mut values: Vec<f32> = words.values().copied().collect();
        values.sort_unstable_by(f32::total_cmp);
        let median = values.get(values.len() / 2).ok_or_else(|| listing::file_fault(path, "the IDF table is empty"))?;
        Ok(Self { words, median: *median })
    }

    /// The IDF of a folded word, or the median if it is not listed.
    pub(crate) fn get(&self, folded: &str) -> f32 {
        self.words.get(folded).copied().unwrap_or(self.median)
    }
}

fn row(line: &str) -> Option<(String, f32)> {
    let (word, idf) = line.trim().rsplit_once(char::is_whitespace)?;
    Some((fold(word), idf.parse().ok().filter(|idf: &f32| idf.is_finite())?))
}
