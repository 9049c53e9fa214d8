//! Which format is a file in, and which entries does it list where?

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use super::{Entry, cell, lines, table};
use crate::error::{Error, Result};

/// The most bytes that a dictionary file may hold.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// The dictionaries inside the binary, by the name that stands for a path.
const BUILT_IN: [(&str, &str); 1] = [("industrial-internet", include_str!("../../dicts/industrial-internet.txt"))];

/// How a dictionary file is laid out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// One term a line, with optional fields after tabs. Word lists and THUOCL's files are in this format.
    #[cfg_attr(feature = "cli", value(aliases = ["words", "thuocl"]))]
    Keyforest,
    /// jieba's `word count tag`.
    Jieba,
    /// HanLP's `word tag count`.
    Hanlp,
    /// A table with commas, semicolons or tabs.
    #[cfg_attr(feature = "cli", value(alias = "tsv"))]
    Csv,
    /// A Sogou `.scel` or QQ `.qcel` cell dictionary.
    #[cfg_attr(feature = "cli", value(aliases = ["scel", "qcel"]))]
    Cell,
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Keyforest => "word list",
            Self::Jieba => "jieba dictionary",
            Self::Hanlp => "HanLP dictionary",
            Self::Csv => "table",
            Self::Cell => "cell dictionary",
        })
    }
}

/// What is known about a dictionary file beforehand. The default recognises its format.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, where it would be recognised wrongly.
    pub format: Option<Format>,
    /// The encoding of a text file that is not Unicode.
    pub encoding: Option<&'static encoding_rs::Encoding>,
}

/// A file's entries as they stand, repeats and faults too.
pub(super) struct Listing {
    name: String,
    pub(super) format: Format,
    /// Each with its line or, in a cell dictionary, its offset.
    pub(super) entries: Vec<(usize, Result<Entry, String>)>,
}

impl Listing {
    pub(super) fn read(path: &Path, options: ReadOptions) -> Result<Self> {
        let bytes = match BUILT_IN.iter().find(|(name, _)| path == Path::new(name) && !path.is_file()) {
            Some((_, text)) => Cow::Borrowed(text.as_bytes()),
            None => Cow::Owned(read_bytes(path)?),
        };
        if is_cell(path, &bytes, options) {
            return Self::of_cell(path, &bytes);
        }
        Ok(Self::of_text(path, &decode(path, &bytes, options)?, options.format))
    }

    fn of_cell(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut listing = Self { name: path.display().to_string(), format: Format::Cell, entries: Vec::new() };
        // An input method's phrases can be whole paragraphs, and nobody can edit them out of this file.
        let outcome = cell::parse(bytes, |offset, word| {
            listing.entries.extend(Entry::new(word).tidy().ok().map(|entry| (offset, Ok(entry))));
        });
        outcome.map_err(|fault| listing.fault(fault.offset, fault.cause))?;
        Ok(listing)
    }

    pub(super) fn of_text(path: &Path, text: &str, format: Option<Format>) -> Self {
        let format = format.unwrap_or_else(|| recognise(path, text));
        let entries = if format == Format::Csv {
            table::parse(text).into_iter().map(|(line, entry)| (line, entry.and_then(Entry::tidy))).collect()
        } else {
            let parse = |(number, line)| (number, lines::parse(line, format).and_then(Entry::tidy));
            lines::content(text).map(parse).collect()
        };
        Self { name: path.display().to_string(), format, entries }
    }

    pub(super) fn place(&self, position: usize) -> String {
        match self.format {
            Format::Cell => format!("{}: offset {position:#x}", self.name),
            _ => format!("{}:{position}", self.name),
        }
    }

    fn fault(&self, position: usize, cause: String) -> Error {
        Error::Dictionary { place: self.place(position), cause }
    }

    /// The entries with their positions, or the first fault.
    pub(super) fn into_entries(self) -> Result<impl Iterator<Item = (usize, Entry)>> {
        if let Some((position, Err(cause))) = self.entries.iter().find(|(_, entry)| entry.is_err()) {
            return Err(self.fault(*position, cause.clone()));
        }
        Ok(self.entries.into_iter().map(|(position, entry)| (position, entry.unwrap_or_default())))
    }
}

pub(super) fn is_built_in(path: &Path) -> bool {
    BUILT_IN.iter().any(|(name, _)| path == Path::new(name)) && !path.is_file()
}

pub(super) fn file_fault(path: &Path, cause: impl Into<String>) -> Error {
    Error::Dictionary { place: path.display().to_string(), cause: cause.into() }
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    use std::io::Read;
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path).map_err(Error::io(path))?;
    let is_too_large = file.metadata().is_ok_and(|metadata| metadata.len() > MAX_FILE_BYTES)
        || file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(Error::io(path))? as u64 > MAX_FILE_BYTES;
    if is_too_large {
        return Err(file_fault(path, format!("a dictionary may hold at most {} MiB; split it", MAX_FILE_BYTES >> 20)));
    }
    Ok(bytes)
}

pub(super) fn is_cell(path: &Path, bytes: &[u8], options: ReadOptions) -> bool {
    let looks_like_one = || cell::has_signature(bytes) || has_extension(path, ["scel", "qcel"]);
    options.format.map_or_else(looks_like_one, |format| format == Format::Cell)
}

/// The text of a file, unless it is plainly something other than a dictionary.
pub(super) fn decode<'a>(path: &Path, bytes: &'a [u8], options: ReadOptions) -> Result<Cow<'a, str>> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(file_fault(path, "a workbook or an archive is not a dictionary; save the sheet as CSV"));
    }
    let fault = |cause: String| file_fault(path, cause.replace("--encoding", "--dict-encoding"));
    let text = crate::input::decode(bytes, options.encoding).map_err(fault)?;
    let opening: String = text.chars().filter(|c| !c.is_whitespace()).take(9).collect::<String>().to_lowercase();
    let opens_with = |marks: [&str; 3]| marks.iter().any(|mark| opening.starts_with(mark));
    let kind = match () {
        () if text.contains('\0') => "binary data",
        () if opens_with(["<!doctype", "<html", "<?xml"]) => "a web page or XML",
        () if opens_with(["{\"", "[{\"", "[\""]) => "JSON",
        () => return Ok(text),
    };
    Err(file_fault(path, format!("this is {kind}, not a dictionary; list one term on each line")))
}

fn recognise(path: &Path, text: &str) -> Format {
    let has_fields =
        || lines::content(text).any(|(_, line)| line.split('\t').any(|c| super::fields::field(c).is_some()));
    if lines::has_marker(text) {
        Format::Keyforest
    } else if (has_extension(path, ["csv", "tsv"]) || table::is_table(text)) && !has_fields() {
        Format::Csv
    } else {
        lines::recognise(text)
    }
}

fn has_extension(path: &Path, extensions: [&str; 2]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}
