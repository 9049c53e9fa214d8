//! Which terms, aliases and stop entries apply?

mod entry;
mod matcher;
mod merge;
mod native;

use std::path::Path;

use serde::{Deserialize, Serialize};

pub use entry::{Entry, Status};
pub(crate) use matcher::{Matcher, Meaning, RawMatch};

use crate::error::{Error, Result};

/// Terms with their aliases, rejections and stop entries. No spelling is listed twice.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dictionary {
    entries: Vec<Entry>,
}

impl Dictionary {
    /// Reads a dictionary file.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let text = std::fs::read_to_string(path).map_err(Error::io(path))?;
        let lines = text.trim_start_matches('\u{feff}').lines().enumerate();
        lines
            .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with("# "))
            .map(|(index, line)| {
                let fault = |cause| Error::Dictionary { place: format!("{}:{}", path.display(), index + 1), cause };
                native::parse(line).map_err(fault)
            })
            .collect()
    }

    /// Reads a file whose entries are all stop entries.
    pub fn read_stopwords(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::read(path)?.entries.into_iter().map(|entry| entry.with_status(Status::Stop)).collect())
    }

    /// A dictionary of these terms.
    pub fn from_terms(terms: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        terms.into_iter().map(|term| Entry::new(term.as_ref().trim())).collect()
    }

    /// A dictionary that keeps these words and phrases from being keywords.
    pub fn from_stopwords(words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        words.into_iter().map(|word| Entry::new(word.as_ref().trim()).with_status(Status::Stop)).collect()
    }

    /// Adds another dictionary. Its entries win, so a rejection there removes a term from here.
    pub fn merge(&mut self, later: &Self) {
        if self.is_empty() {
            self.clone_from(later);
        } else if !later.is_empty() {
            *self = std::mem::take(&mut self.entries).into_iter().chain(later.entries.iter().cloned()).collect();
        }
    }

    /// The entries, in the order of their first mention.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The number of entries, whatever their status.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it has no entries.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

/// Repeats are merged, and the later entry wins.
impl FromIterator<Entry> for Dictionary {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        Self { entries: merge::merge(entries) }
    }
}
