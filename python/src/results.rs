//! How do the library's results become Python's?

use keyforest::{Field, Keyword, Span};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyTuple, PyType};
use serde::Serialize;

use crate::error::KeyforestError;

/// Makes the package's named tuples without running any Python code.
pub(crate) struct Maker<'py> {
    new_tuple: &'py Bound<'py, PyAny>,
    keyword: &'py Bound<'py, PyType>,
    span: &'py Bound<'py, PyType>,
}

impl<'py> Maker<'py> {
    pub(crate) fn new(py: Python<'py>) -> PyResult<Self> {
        static NEW_TUPLE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        static KEYWORD: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        static SPAN: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let find_new = || py.get_type::<PyTuple>().getattr("__new__").map(Bound::unbind);
        Ok(Self {
            new_tuple: NEW_TUPLE.get_or_try_init(py, find_new)?.bind(py),
            keyword: KEYWORD.import(py, "keyforest._results", "Keyword")?,
            span: SPAN.import(py, "keyforest._results", "Span")?,
        })
    }

    pub(crate) fn keywords(&self, keywords: &[Keyword]) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(self.keyword.py());
        for Keyword { text, score: value, name, spans, .. } in keywords {
            let spans = spans.iter().map(|span| self.span(span)).collect::<PyResult<Vec<_>>>()?;
            let fields = (text, score(*value), name, PyTuple::new(list.py(), spans)?);
            list.append(self.new_tuple.call1((self.keyword, fields))?)?;
        }
        Ok(list)
    }

    fn span(&self, span: &Span) -> PyResult<Bound<'py, PyAny>> {
        let py = self.span.py();
        let field = if span.field == Field::Title { pyo3::intern!(py, "title") } else { pyo3::intern!(py, "text") };
        self.new_tuple.call1((self.span, (field, span.start, span.end)))
    }
}

/// The number that the command line prints: 0.83, where plain widening gives 0.8299999833106995.
pub(crate) fn score(value: f32) -> f64 {
    serde_json::to_string(&value).ok().and_then(|printed| printed.parse().ok()).unwrap_or(value.into())
}

/// What `json.loads` makes of the command line's JSON.
pub(crate) fn as_json<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    let json = serde_json::to_string(value).map_err(|error| KeyforestError::new_err(error.to_string()))?;
    py.import("json")?.call_method1("loads", (json,))
}
