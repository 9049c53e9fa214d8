//! How is a dictionary file changed, keeping its comments and its order?

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use hashbrown::HashMap;
use serde::Serialize;

use super::listing::{self, Listing, file_fault};
use super::{Dictionary, Entry, Format, ReadOptions, Status, lines};
use crate::error::{Error, Result};
use crate::text::fold;

/// A dictionary file that is being changed. Nothing is written before [`save`](Self::save).
///
/// Other editors of files in the same folder wait until this one is saved or dropped, so no change is lost.
///
/// ```
/// use keyforest::dictionary::{Dictionary, Editor, Entry};
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("terms.txt");
/// let mut editor = Editor::open(&path)?;
/// editor.add([Entry::new("工业物联网").with_aliases(["IIoT"])])?;
/// editor.reject(["相关研究"])?;
/// assert_eq!(editor.save()?.added, 2);
/// assert_eq!(Dictionary::read(&path)?.entries()[0].aliases, ["IIoT"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Editor {
    path: PathBuf,
    text: String,
    has_byte_order_mark: bool,
    format: Format,
    /// The entry on each line that has one.
    listed: Vec<(usize, Entry)>,
    dictionary: Dictionary,
    _lock: Option<File>,
}

/// What an edit did to a file's entries.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Changes {
    /// New entries, of any status.
    pub added: usize,
    /// Entries that were rewritten, or became another's alias.
    pub changed: usize,
}

impl Editor {
    /// Opens a dictionary, or starts one where there is no file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, ReadOptions::default())
    }

    /// Opens a dictionary whose format or encoding is given. It will be saved as UTF-8.
    pub fn open_with(path: impl AsRef<Path>, options: ReadOptions) -> Result<Self> {
        let path = path.as_ref();
        let refuse = |what: &str| {
            let copy = format!("`keyforest dict import {} -o terms.txt` makes a copy that can", path.display());
            Err(file_fault(path, format!("a {what} cannot be edited; {copy}")))
        };
        if listing::is_built_in(path) {
            return refuse("built-in dictionary");
        }
        let _lock = crate::atomic::lock_folder(path);
        let bytes = match listing::read_bytes(path) {
            Err(Error::Io { source, .. }) if source.kind() == ErrorKind::NotFound => Vec::new(),
            bytes => bytes?,
        };
        if listing::is_cell(path, &bytes, options) {
            return refuse("cell dictionary");
        }
        let text = listing::decode(path, &bytes, options)?.into_owned();
        let listing = Listing::of_text(path, &text, options.format);
        let format = match listing.format {
            Format::Csv if listing.entries.is_empty() && text.trim().is_empty() => Format::Keyforest,
            Format::Csv => return refuse("table"),
            format => format,
        };
        let listed: Vec<_> = listing.into_entries()?.collect();
        let dictionary = listed.iter().map(|(_, entry)| entry.clone()).collect();
        let has_byte_order_mark = encoding_rs::Encoding::for_bom(&bytes).is_some();
        Ok(Self { path: path.into(), text, has_byte_order_mark, format, listed, dictionary, _lock })
    }

    /// Adds entries, or updates those that are listed. An accepted entry lifts a rejection.
    pub fn add(&mut self, entries: impl IntoIterator<Item = Entry>) -> Result<()> {
        let checked = entries.into_iter().map(|entry| {
            let entry = entry.tidy().map_err(|cause| file_fault(&self.path, cause))?;
            let fault = entry.spellings().find_map(super::check::why_never_matched);
            fault.map_or(Ok(entry), |cause| Err(file_fault(&self.path, cause)))
        });
        let entries = checked.collect::<Result<Vec<_>>>()?;
        self.dictionary.extend(entries);
        Ok(())
    }

    /// Marks terms or aliases as rejected, whether or not this file lists them.
    pub fn reject(&mut self, terms: impl IntoIterator<Item = impl Into<String>>) -> Result<()> {
        let entries = terms.into_iter().map(|term| Entry::new(term).with_status(Status::Rejected).tidy());
        self.dictionary.extend(entries.collect::<Result<Vec<_>, _>>().map_err(|cause| file_fault(&self.path, cause))?);
        Ok(())
    }

    /// Merges another dictionary in, as [`Dictionary::import`] does.
    pub fn import(&mut self, other: &Dictionary) {
        self.dictionary.import(other);
    }

    /// The entries, with the changes so far.
    pub fn dictionary(&self) -> &Dictionary {
        &self.dictionary
    }

    /// Replaces the file in one step. Only the lines of changed entries are rewritten, and new ones go last.
    pub fn save(self) -> Result<Changes> {
        let before: Dictionary = self.listed.iter().map(|(_, entry)| entry.clone()).collect();
        let (before, after) = (by_term(&before), by_term(&self.dictionary));
        let changes = Changes {
            added: after.keys().filter(|term| !before.contains_key(*term)).count(),
            changed: before.iter().filter(|(term, old)| after.get(*term) != Some(old)).count(),
        };
        if changes == Changes::default() && self.path.exists() {
            return Ok(changes);
        }
        let mut draft = self.draft(&after, &before);
        // Changing one of two conflicting lines can bring the other into force. Then all of them are written anew.
        if by_term(&draft.entries.iter().copied().cloned().collect()) != after {
            draft = self.draft(&after, &HashMap::new());
        }
        let mark = if self.has_byte_order_mark { "\u{feff}" } else { "" };
        crate::atomic::write(&self.path, [mark, &draft.finish(&self.path, self.format)?].concat().as_bytes())?;
        Ok(changes)
    }

    /// Keeps the lines of the terms that are the same `after` as `before`, and writes each other term once.
    fn draft<'a>(&'a self, after: &ByTerm<'a>, before: &ByTerm) -> Draft<'a> {
        let is_changed = |term: &String| before.is_empty() || before.get(term) != after.get(term);
        let mut unwritten: HashMap<_, _> = after.iter().filter(|(term, _)| is_changed(term)).collect();
        let mut draft = Draft::new(&self.text);
        let mut listed = self.listed.iter().peekable();
        for (number, line) in (1..).zip(lines::split(&self.text)) {
            let entry = listed.next_if(|(listed_at, _)| *listed_at == number).map(|(_, entry)| entry);
            match entry.map(|entry| fold(&entry.term)).filter(is_changed).map(|term| unwritten.remove(&term)) {
                Some(Some(&new)) if Some(new) != entry => draft.write(new),
                Some(None) => {}
                _ => draft.keep(line, entry),
            }
        }
        let new = self.dictionary.entries().iter().filter(|entry| unwritten.contains_key(&fold(&entry.term)));
        new.for_each(|entry| draft.write(entry));
        draft
    }
}

/// Entries by their folded term.
type ByTerm<'a> = HashMap<String, &'a Entry>;

fn by_term(dictionary: &Dictionary) -> ByTerm<'_> {
    dictionary.entries().iter().map(|entry| (fold(&entry.term), entry)).collect()
}

/// The new text of a file, and the entries that it is meant to hold.
pub(super) struct Draft<'a> {
    text: String,
    line_end: &'static str,
    entries: Vec<&'a Entry>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(old_text: &str) -> Self {
        let first = lines::split(old_text).next().unwrap_or_default();
        let line_end = ["\r\n", "\r"].into_iter().find(|end| first.ends_with(end)).unwrap_or("\n");
        Self { text: String::with_capacity(old_text.len()), line_end, entries: Vec::new() }
    }

    fn keep(&mut self, line: &str, entry: Option<&'a Entry>) {
        self.text.push_str(line);
        if !line.ends_with(['\n', '\r']) {
            self.text.push_str(self.line_end);
        }
        self.entries.extend(entry);
    }

    pub(super) fn write(&mut self, entry: &'a Entry) {
        self.keep(&entry.to_string(), Some(entry));
    }

    /// The text, once it is certain to be read back as it is meant.
    pub(super) fn finish(self, path: &Path, format: Format) -> Result<String> {
        let Some(misread) = self.first_misread(path, &self.text) else { return Ok(self.text) };
        let marked = [lines::MARKER, self.line_end, &self.text].concat();
        if self.first_misread(path, &marked).is_none() {
            return Ok(marked);
        }
        let remedy = "`keyforest dict import` converts the file to keyforest's own format";
        let remedy = if format == Format::Keyforest { "spell it another way" } else { remedy };
        Err(file_fault(path, format!("`{}` would be misread in a {format}; {remedy}", misread.term)))
    }

    fn first_misread(&self, path: &Path, text: &str) -> Option<&'a Entry> {
        let mut read = Listing::of_text(path, text, None).entries.into_iter().map(|(_, entry)| entry.ok());
        self.entries.iter().copied().find(|&entry| read.next().flatten().as_ref() != Some(entry))
    }
}
