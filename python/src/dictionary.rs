//! What can Python do with a dictionary?

use std::path::PathBuf;

use keyforest::dictionary::{Editor, Entry, ReadOptions, Status};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::convert;
use crate::error::exception;

/// An entry's term, aliases, status, tag, count and example.
type Fields = (String, Vec<String>, String, Option<String>, Option<u64>, Option<String>);

const STATUSES: [(&str, Status); 3] =
    [("accepted", Status::Accepted), ("rejected", Status::Rejected), ("stop", Status::Stop)];

#[pyclass(frozen, eq, module = "keyforest._native")]
#[derive(PartialEq)]
pub(crate) struct Dictionary(pub(crate) keyforest::Dictionary);

#[pymethods]
impl Dictionary {
    /// Takes back what [`Self::entries`] gave.
    #[new]
    fn new(entries: Vec<Fields>) -> Self {
        let entry = |(term, aliases, status, tag, count, example): Fields| {
            let mut entry = Entry::new(term).with_aliases(aliases);
            entry.status = STATUSES.iter().find(|(name, _)| *name == status).map_or(entry.status, |known| known.1);
            (entry.tag, entry.count, entry.example) = (tag, count, example);
            entry
        };
        Self(entries.into_iter().map(entry).collect())
    }

    fn __getnewargs__(&self) -> (Vec<Fields>,) {
        (self.entries(),)
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    #[staticmethod]
    fn read(py: Python<'_>, path: PathBuf, format: Option<&str>, encoding: Option<&str>) -> PyResult<Self> {
        let mut options = ReadOptions::default();
        options.format = format.map(|name| convert::choice("dict_format", name)).transpose()?;
        options.encoding = encoding.map(keyforest::input::encoding).transpose().map_err(exception)?;
        py.detach(|| keyforest::Dictionary::read_with(path, options)).map(Self).map_err(exception)
    }

    #[staticmethod]
    fn from_table(py: Python<'_>, csv: &Bound<'_, PyString>) -> PyResult<Self> {
        let csv = convert::text(csv)?;
        py.detach(|| keyforest::Dictionary::from_table(&csv, "rows")).map(Self).map_err(exception)
    }

    /// The later ones win, but if `importing`, what one rejects stays rejected.
    #[staticmethod]
    fn combine(py: Python<'_>, parts: Vec<Py<Self>>, importing: bool) -> Self {
        let add = if importing { keyforest::Dictionary::import } else { keyforest::Dictionary::merge };
        let mut all = keyforest::Dictionary::default();
        py.detach(|| parts.iter().for_each(|part| add(&mut all, &part.get().0)));
        Self(all)
    }

    fn as_stopwords(&self) -> Self {
        Self(self.0.clone().into_stopwords())
    }

    fn entries(&self) -> Vec<Fields> {
        let fields = |Entry { term, aliases, status, tag, count, example, .. }| {
            let status = STATUSES.iter().find(|known| known.1 == status).map_or("", |(name, _)| name);
            (term, aliases, status.to_owned(), tag, count, example)
        };
        self.0.entries().iter().cloned().map(fields).collect()
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let save = || {
            let mut editor = Editor::open(path)?;
            editor.import(&self.0);
            editor.save().map(drop)
        };
        py.detach(save).map_err(exception)
    }
}

#[pyclass(frozen, module = "keyforest._native")]
pub(crate) struct IdfTable(pub(crate) keyforest::dictionary::IdfTable);

#[pymethods]
impl IdfTable {
    #[new]
    fn read(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        py.detach(|| keyforest::dictionary::IdfTable::read(path)).map(Self).map_err(exception)
    }
}
