//! Which terms, aliases and stop entries apply?

mod cell;
mod check;
mod columns;
mod edit;
mod entry;
mod fields;
mod idf;
mod lines;
mod listing;
mod matcher;
mod merge;
mod patterns;
mod table;

use std::path::Path;

use hashbrown::HashSet;
use serde::{Deserialize, Serialize};

pub use check::{Finding, FindingKind, check};
pub use edit::{Changes, Editor};
pub use entry::{Entry, Status};
pub use idf::IdfTable;
pub use listing::{Format, ReadOptions};
pub(crate) use matcher::{Matcher, Meaning};
pub(crate) use patterns::RawMatch;

use self::edit::Draft;
use self::listing::Listing;
use crate::error::Result;
use crate::text::fold;

/// Terms with their aliases, rejections and stop entries. No spelling is listed twice.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dictionary {
    entries: Vec<Entry>,
}

impl Dictionary {
    /// Reads a file in any [`Format`], or the built-in dictionary `industrial-internet`.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::read_with(path, ReadOptions::default())
    }

    /// Reads a file whose format or encoding is given.
    pub fn read_with(path: impl AsRef<Path>, options: ReadOptions) -> Result<Self> {
        Ok(listed_entries(path.as_ref(), options)?.1.collect())
    }

    /// Reads CSV text that has a header. `name` stands for the path in errors.
    pub fn from_table(text: &str, name: &str) -> Result<Self> {
        let name = Path::new(name);
        if !table::has_header(text) {
            return Err(listing::file_fault(name, "no column has a usual name for the terms; call it `term`"));
        }
        Ok(Listing::of_text(name, text, Some(Format::Csv)).into_entries()?.map(|(_, entry)| entry).collect())
    }

    /// Reads a file whose terms are all stop entries.
    pub fn read_stopwords(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(path).map(Self::into_stopwords)
    }

    /// The same dictionary, with its terms made stop entries.
    #[must_use]
    pub fn into_stopwords(mut self) -> Self {
        let terms = self.entries.iter_mut().filter(|entry| entry.status == Status::Accepted);
        terms.for_each(|entry| entry.status = Status::Stop);
        self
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
        } else {
            self.extend(later.entries.iter().cloned());
        }
    }

    /// Adds another dictionary, but for the terms and aliases that this one rejects or stops.
    pub fn import(&mut self, other: &Self) {
        let barred = self.entries.iter().filter(|entry| entry.status != Status::Accepted);
        let barred: HashSet<String> = barred.map(|entry| fold(&entry.term)).collect();
        let is_free = |spelling: &str| barred.is_empty() || !barred.contains(&fold(spelling));
        let entries = other.entries.iter().filter(|entry| entry.status != Status::Accepted || is_free(&entry.term));
        self.extend(entries.cloned().filter_map(|mut entry| {
            entry.aliases.retain(|alias| is_free(alias));
            entry.tidy().ok()
        }));
    }

    /// The dictionary as a file in our own format.
    pub fn to_text(&self) -> Result<String> {
        let mut draft = Draft::new("");
        self.entries.iter().for_each(|entry| draft.write(entry));
        draft.finish(Path::new("dictionary"), Format::Keyforest)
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

/// Repeats are merged, and the later entry wins.
impl Extend<Entry> for Dictionary {
    fn extend<I: IntoIterator<Item = Entry>>(&mut self, entries: I) {
        let mut entries = entries.into_iter().peekable();
        if entries.peek().is_some() {
            *self = std::mem::take(&mut self.entries).into_iter().chain(entries).collect();
        }
    }
}

/// A file's format, and its entries with any repeats.
pub(crate) fn listed_entries(
    path: &Path,
    options: ReadOptions,
) -> Result<(Format, impl Iterator<Item = Entry> + use<>)> {
    let listing = Listing::read(path, options)?;
    Ok((listing.format, listing.into_entries()?.map(|(_, entry)| entry)))
}
