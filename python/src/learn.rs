//! How does Python train, evaluate and mine?

use std::path::PathBuf;

use keyforest::{Base, EvaluateOptions, Method, MineOptions, Progress, TrainOptions};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{self, choice};
use crate::dictionary::Dictionary;
use crate::documents::Documents;
use crate::error::exception;
use crate::extractor::Extractor;
use crate::job;
use crate::model::Model;
use crate::results::as_json;

/// The options of training, with the corpus still unread.
#[pyclass(frozen, from_py_object, module = "keyforest._native")]
#[derive(Clone)]
pub(crate) struct Training {
    options: TrainOptions,
    corpus: Documents,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Settings {
    preset: String,
    vectors: Option<PathBuf>,
    topics: Option<usize>,
    lang: Option<String>,
    seed: u64,
}

#[derive(FromPyObject)]
enum BaseChoice {
    Model(Py<Model>),
    IsBuiltin(bool),
}

#[pymethods]
impl Training {
    #[new]
    fn new(corpus: Documents, dictionary: &Dictionary, base: Option<BaseChoice>, given: Settings) -> PyResult<Self> {
        let base = match base {
            None => Base::Auto,
            Some(BaseChoice::IsBuiltin(true)) => Base::Builtin,
            Some(BaseChoice::IsBuiltin(false)) => Base::None,
            Some(BaseChoice::Model(model)) => Base::Model(model.get().0.clone()),
        };
        let Settings { preset, vectors, topics, lang, seed } = given;
        let (preset, lang) = (choice("preset", &preset)?, lang.map(|name| choice("lang", &name)).transpose()?);
        let dictionary = dictionary.0.clone();
        let options = TrainOptions { preset, base, dictionary, vectors, topics, lang, seed, ..TrainOptions::default() };
        Ok(Self { options, corpus })
    }
}

impl Training {
    fn read(self, progress: Progress) -> keyforest::Result<TrainOptions> {
        Ok(TrainOptions { corpus: self.corpus.read(false, &progress)?, progress, ..self.options })
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Measuring {
    methods: Vec<String>,
    stem: bool,
    threads: Option<i64>,
}

impl Measuring {
    fn options(&self) -> PyResult<EvaluateOptions> {
        let methods = self.methods.iter().map(|name| choice::<Method>("a method", name)).collect::<PyResult<_>>()?;
        Ok(EvaluateOptions { methods, stem: self.stem, ..EvaluateOptions::default() })
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Mining {
    top: Option<usize>,
    min_count: Option<u32>,
    from_keywords: bool,
    lang: Option<String>,
    threads: Option<i64>,
}

#[pyfunction]
pub(crate) fn train(py: Python<'_>, labelled: Documents, training: Training, threads: Option<i64>) -> PyResult<Model> {
    // Only the last part of a path: a model travels, and should not tell of its maker's folders.
    let paths = labelled.paths().iter().chain(training.corpus.paths()).chain(&training.options.vectors);
    let sources = paths.filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned())).collect();
    job::run(py, threads, move |progress| {
        let documents = labelled.read(true, &progress)?;
        keyforest::train(&documents, &TrainOptions { sources, ..training.read(progress)? }).map(Model)
    })
}

#[pyfunction]
pub(crate) fn evaluate<'py>(
    labelled: Documents,
    extractor: &Extractor,
    extraction: &Bound<'py, PyDict>,
    measuring: Measuring,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, options) = (extraction.py(), measuring.options()?);
    let extractor = extractor.0.with_options(convert::options(extraction, &options.methods)?).map_err(exception)?;
    let evaluation = job::run(py, measuring.threads, move |progress| {
        keyforest::evaluate(&extractor, &labelled.read(true, &progress)?, &EvaluateOptions { progress, ..options })
    })?;
    as_json(py, &evaluation)
}

#[pyfunction]
pub(crate) fn cross_validate<'py>(
    labelled: Documents,
    folds: usize,
    training: Training,
    extraction: &Bound<'py, PyDict>,
    measuring: Measuring,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, options) = (extraction.py(), measuring.options()?);
    let extraction = convert::options(extraction, &options.methods)?;
    let evaluation = job::run(py, measuring.threads, move |progress| {
        let (documents, training) = (labelled.read(true, &progress)?, training.read(progress.clone())?);
        keyforest::cross_validate(&documents, folds, &training, &extraction, &EvaluateOptions { progress, ..options })
    })?;
    as_json(py, &evaluation)
}

#[pyfunction]
pub(crate) fn mine(py: Python<'_>, documents: Documents, known: &Dictionary, given: Mining) -> PyResult<Dictionary> {
    let mut options = MineOptions::default();
    options.top = given.top.unwrap_or(options.top);
    options.min_count = given.min_count.unwrap_or(options.min_count);
    options.known = known.0.clone();
    options.from_keywords = given.from_keywords;
    options.language = given.lang.map(|name| choice("lang", &name)).transpose()?;
    job::run(py, given.threads, move |progress| {
        options.progress = progress;
        keyforest::mine(documents.stream(options.from_keywords), &options).map(Dictionary)
    })
}
