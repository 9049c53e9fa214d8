//! What does every reader hand on?

use std::fmt::Display;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::limits::too_large;
use super::options::ReadOptions;
use crate::document::{Document, MAX_DOCUMENT_BYTES};
use crate::error::{Error, Result};

/// A document as its file has it.
#[derive(Debug, Default)]
pub(crate) struct Record {
    pub(crate) document: Document,
    /// The table row that it came from.
    pub(crate) row: Option<Row>,
    /// Keywords in strings, which wait until the whole file has shown its separator.
    pub(super) unsplit: Vec<String>,
    /// Where `unsplit` stands.
    pub(super) place: String,
}

#[derive(Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command line reads the cells"))]
pub(crate) struct Row {
    pub(crate) header: Arc<[String]>,
    pub(crate) cells: Vec<String>,
}

impl Record {
    /// A row of totals, units or numbers still to be filled in.
    pub(super) fn is_filler_row(&self) -> bool {
        self.row.is_some() && self.document.title.is_empty() && self.document.text.is_empty() && self.unsplit.is_empty()
    }
}

impl From<Document> for Record {
    fn from(document: Document) -> Self {
        Self { document, ..Self::default() }
    }
}

/// Records that are read but perhaps not parsed, so that parsing can be shared among threads.
pub(crate) struct Batch {
    /// Roughly the memory that the records take.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command line reads it"))]
    pub(crate) bytes: usize,
    parse: Box<dyn FnOnce() -> Vec<Result<Record>> + Send>,
}

pub(super) type Batches = Box<dyn Iterator<Item = Batch> + Send>;

impl Batch {
    pub(super) fn new(bytes: usize, parse: impl FnOnce() -> Vec<Result<Record>> + Send + 'static) -> Self {
        Self { bytes, parse: Box::new(parse) }
    }

    pub(crate) fn records(self) -> Vec<Result<Record>> {
        (self.parse)()
    }

    /// A whole workbook in one batch would keep one thread busy and the others idle.
    #[cfg(feature = "cli")]
    pub(super) fn spread(self) -> Batches {
        if self.bytes < 1 << 20 {
            return Box::new(std::iter::once(self));
        }
        Box::new(self.records().into_iter().map(Self::from))
    }
}

impl From<Result<Record>> for Batch {
    fn from(record: Result<Record>) -> Self {
        let bytes = record.as_ref().map_or(0, |record| record.document.title.len() + record.document.text.len());
        Self::new(bytes, move || vec![record])
    }
}

/// The file that is being read, and how.
pub(super) struct Origin {
    pub(super) path: PathBuf,
    pub(super) options: Arc<ReadOptions>,
}

impl Origin {
    pub(super) fn line(&self, line: usize) -> String {
        format!("{}:{line}", self.path.display())
    }

    pub(super) fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// A fault of the file as a whole.
    pub(super) fn fault(&self, cause: impl Display) -> Error {
        fault(self.name(), cause)
    }

    /// A failed read: the system's, or else that of damaged or oversized contents.
    pub(super) fn unreadable(&self, error: io::Error) -> Error {
        if error.raw_os_error().is_some() { Error::io(&self.path)(error) } else { self.fault(error) }
    }

    /// Checks the file's `number`th record, counted from 1, and gives it or its fault a name.
    pub(super) fn finish(
        &self,
        number: impl Display,
        place: impl Fn() -> String,
        record: Result<Record, String>,
    ) -> Result<Record> {
        let mut record = record.map_err(|cause| fault(place(), cause))?;
        let document = &mut record.document;
        if document.title.len() + document.text.len() > MAX_DOCUMENT_BYTES {
            return Err(fault(place(), too_large("the document", MAX_DOCUMENT_BYTES)));
        }
        if document.id.is_empty() {
            document.id = format!("{}:{number}", self.path.display());
        }
        if self.options.ignore_keywords {
            document.keywords.clear();
            record.unsplit.clear();
        } else if !record.unsplit.is_empty() {
            record.place = place();
        }
        Ok(record)
    }

    /// Finishes the record of a file that is one document.
    pub(super) fn only(&self, record: Result<Record, String>) -> Result<Record> {
        self.finish(1, || self.name(), record)
    }

    /// Finishes what the file's `number`th JSON value held. Several records in one are numbered `2.1`, `2.2`,
    /// except in the first value, which is usually the whole file.
    pub(super) fn finish_value(
        &self,
        number: usize,
        line: usize,
        records: Vec<Result<Record, String>>,
    ) -> impl Iterator<Item = Result<Record>> {
        let is_list = records.len() > 1;
        records.into_iter().zip(1..).map(move |(record, item)| {
            let place = || format!("{}, record {item}", self.line(line));
            match (is_list, number) {
                (false, _) => self.finish(number, || self.line(line), record),
                (true, 1) => self.finish(item, place, record),
                (true, _) => self.finish(format_args!("{number}.{item}"), place, record),
            }
        })
    }
}

pub(super) fn fault(place: String, cause: impl Display) -> Error {
    Error::Input { place, cause: cause.to_string() }
}

/// The start of a user's text, fit to stand in a message.
pub(super) fn excerpt(text: &str) -> String {
    let shown: String = text.chars().take(40).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("`{shown}{}`", if text.chars().nth(40).is_some() { "…" } else { "" })
}
