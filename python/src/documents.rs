//! Where do documents come from, and how are they read?

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use keyforest::input::{self, ReadOptions};
use keyforest::{Document, Error, Progress, Result};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::error::exception;
use crate::{convert, job};

/// Files, or rows as JSON, that are read when they are used.
#[pyclass(frozen, from_py_object, module = "keyforest._native")]
#[derive(Clone)]
pub(crate) struct Documents {
    paths: Vec<PathBuf>,
    rows: Option<Arc<str>>,
    options: ReadOptions,
    skipped: Arc<Mutex<Vec<String>>>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Reading {
    input_format: Option<String>,
    encoding: Option<String>,
    id_column: Option<String>,
    title_column: Option<String>,
    text_columns: Vec<String>,
    keywords_column: Option<String>,
    keyword_separator: Option<String>,
    sheet: Option<String>,
    skip_bad: bool,
}

#[pymethods]
impl Documents {
    #[new]
    fn new(paths: Vec<PathBuf>, rows: Option<&Bound<'_, PyString>>, reading: Reading) -> PyResult<Self> {
        let mut options = ReadOptions::default();
        options.format = reading.input_format.map(|name| convert::choice("input_format", &name)).transpose()?;
        options.encoding = reading.encoding.as_deref().map(input::encoding).transpose().map_err(exception)?;
        options.id_column = reading.id_column;
        options.title_column = reading.title_column;
        options.text_columns = reading.text_columns;
        options.keywords_column = reading.keywords_column;
        options.keyword_separator =
            reading.keyword_separator.map(|marks| marks.parse()).transpose().map_err(exception)?;
        options.sheet = reading.sheet;
        options.skip_bad = reading.skip_bad;
        let rows = rows.map(convert::text).transpose()?.map(Arc::from);
        Ok(Self { paths, rows, options, skipped: Arc::default() })
    }

    /// The titles and the texts.
    fn fields(&self, py: Python<'_>) -> PyResult<(Vec<String>, Vec<String>)> {
        let source = self.clone();
        let documents = job::run(py, Some(1), move |progress| source.read(false, &progress))?;
        Ok(documents.into_iter().map(|document| (document.title, document.text)).unzip())
    }

    /// What was wrong with the records that have been skipped since the last call.
    fn take_skipped(&self) -> Vec<String> {
        std::mem::take(&mut self.skipped.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Documents {
    pub(crate) fn stream(&self, with_keywords: bool) -> Box<dyn Iterator<Item = Result<Document>> + '_> {
        let mut options = self.options.clone();
        options.ignore_keywords = !with_keywords;
        match &self.rows {
            Some(rows) => match input::documents_from_json(rows, "rows", &options) {
                Ok(documents) => Box::new(documents.into_iter().map(Ok)),
                Err(error) => Box::new(std::iter::once(Err(error))),
            },
            // To the library, no path means standard input.
            None if self.paths.is_empty() => Box::new(std::iter::empty()),
            None => Box::new(input::documents(&self.paths, &options).filter(|document| match document {
                Err(error @ Error::Input { .. }) if self.options.skip_bad => {
                    self.skipped.lock().unwrap_or_else(PoisonError::into_inner).push(error.to_string());
                    false
                }
                _ => true,
            })),
        }
    }

    pub(crate) fn read(&self, with_keywords: bool, progress: &Progress) -> Result<Vec<Document>> {
        let documents = self.stream(with_keywords).enumerate();
        documents.map(|(done, document)| progress.step("reading", done, 0).and(document)).collect()
    }

    pub(crate) fn paths(&self) -> &[PathBuf] {
        &self.paths
    }
}
