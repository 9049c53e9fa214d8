//! What can Python do with a model?

use std::path::PathBuf;

use pyo3::prelude::*;

use crate::convert;
use crate::error::exception;
use crate::results::as_json;

#[pyclass(frozen, module = "keyforest._native")]
pub(crate) struct Model(pub(crate) keyforest::Model);

#[pymethods]
impl Model {
    #[new]
    fn from_bytes(py: Python<'_>, bytes: &[u8]) -> PyResult<Self> {
        py.detach(|| keyforest::Model::from_bytes(bytes)).map(Self).map_err(exception)
    }

    fn __getnewargs__(&self, py: Python<'_>) -> (Vec<u8>,) {
        (py.detach(|| self.0.to_bytes()),)
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        py.detach(|| keyforest::Model::load(path)).map(Self).map_err(exception)
    }

    #[staticmethod]
    fn builtin(lang: &str) -> PyResult<Self> {
        keyforest::Model::builtin(convert::choice("lang", lang)?).map(Self).map_err(exception)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.save(path)).map_err(exception)
    }

    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        as_json(py, &self.0.info())
    }
}
