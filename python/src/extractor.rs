//! How does Python get the keywords of one document, and of many?

use std::collections::VecDeque;

use keyforest::{Document, Error, Keyword, WordOptions};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList, PyString};
use rayon::prelude::*;

use crate::convert;
use crate::dictionary::{Dictionary, IdfTable};
use crate::error::exception;
use crate::job::{self, Abandoned, Job};
use crate::model::Model;
use crate::results::{self, Maker};

/// The text that a chunk holds for each thread: some milliseconds of work.
const CHUNK_BYTES: usize = 64 << 10;
/// What a document counts for beyond its text, so that a chunk of empty ones ends too.
const OVERHEAD_BYTES: usize = 64;
/// With this many chunks under way, the pool has work while the caller converts strings and results.
const OPEN_CHUNKS: usize = 4;

#[pyclass(frozen, module = "keyforest._native")]
pub(crate) struct Extractor(pub(crate) keyforest::Extractor);

#[pymethods]
impl Extractor {
    #[new]
    fn new(model: Option<&Model>, dictionary: &Dictionary, options: &Bound<'_, PyDict>) -> PyResult<Self> {
        let (py, options, model) = (options.py(), convert::options(options, &[])?, model.map(|model| model.0.clone()));
        py.detach(|| keyforest::Extractor::new(model, &dictionary.0, options)).map(Self).map_err(exception)
    }

    fn with_options(&self, options: &Bound<'_, PyDict>) -> PyResult<Self> {
        self.0.with_options(convert::options(options, &[])?).map(Self).map_err(exception)
    }

    fn notice(&self) -> Option<String> {
        self.0.notice()
    }

    fn extract<'py>(&self, title: &Bound<'py, PyString>, text: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyList>> {
        let (py, document) = (text.py(), convert::document(title, text)?);
        Maker::new(py)?.keywords(&py.detach(|| self.0.extract(&document)).map_err(exception)?)
    }

    /// Takes pairs of a title and a text. With `keep_errors`, a failure's exception stands in its document's place.
    fn extract_many<'py>(
        &self,
        pairs: Bound<'py, PyIterator>,
        threads: Option<i64>,
        keep_errors: bool,
    ) -> PyResult<Bound<'py, PyList>> {
        let py = pairs.py();
        let (pool, maker, all) = (job::batch_pool(py, threads)?, Maker::new(py)?, PyList::empty(py));
        let (mut pairs, threads, mut open) = (pairs.enumerate().fuse(), pool.current_num_threads(), VecDeque::new());
        loop {
            while open.len() < OPEN_CHUNKS
                && let Some(chunk) = next_chunk(&mut pairs, threads)?
            {
                let extractor = self.0.clone();
                open.push_back(Job::start(&pool, move |abandoned| extract_chunk(&extractor, &chunk, &abandoned)));
            }
            let Some(oldest) = open.pop_front() else { return Ok(all) };
            for result in oldest.wait(py)? {
                match result {
                    Ok(keywords) => all.append(maker.keywords(&keywords)?)?,
                    Err(error) if keep_errors => all.append(exception(error).into_value(py))?,
                    Err(error) => return Err(exception(error)),
                }
            }
        }
    }

    fn explain<'py>(
        &self,
        title: &Bound<'py, PyString>,
        text: &Bound<'py, PyString>,
        term: Option<&Bound<'py, PyString>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, document, term) = (text.py(), convert::document(title, text)?, term.map(convert::text).transpose()?);
        results::as_json(py, &py.detach(|| self.0.explain(&document, term.as_deref())).map_err(exception)?)
    }

    /// Each word with its score and its tag.
    fn extract_words(
        &self,
        text: &Bound<'_, PyString>,
        tags: Vec<String>,
        all_terms: bool,
        idf: Option<&IdfTable>,
    ) -> PyResult<Vec<(String, f64, String)>> {
        let document = Document::new("", convert::text(text)?);
        let options = WordOptions { tags: &tags, all_terms, idf: idf.map(|table| &table.0) };
        let words = text.py().detach(|| self.0.extract_words(&document, options)).map_err(exception)?;
        Ok(words.into_iter().map(|(word, tag)| (word.text, results::score(word.score), tag)).collect())
    }
}

fn next_chunk<'py>(
    pairs: &mut impl Iterator<Item = (usize, PyResult<Bound<'py, PyAny>>)>,
    threads: usize,
) -> PyResult<Option<Vec<Document>>> {
    let (mut chunk, mut bytes) = (Vec::new(), 0);
    while (bytes < threads * CHUNK_BYTES || chunk.len() < threads)
        && let Some((index, pair)) = pairs.next()
    {
        let (title, text): (Bound<'py, PyString>, Bound<'py, PyString>) = pair?.extract()?;
        let document = Document { id: format!("document {index}"), ..convert::document(&title, &text)? };
        bytes += document.title.len() + document.text.len() + OVERHEAD_BYTES;
        chunk.push(document);
    }
    Ok(Some(chunk).filter(|chunk| !chunk.is_empty()))
}

fn extract_chunk(
    extractor: &keyforest::Extractor,
    chunk: &[Document],
    abandoned: &Abandoned,
) -> Vec<keyforest::Result<Vec<Keyword>>> {
    let extract = |document| if abandoned.is_set() { Err(Error::Interrupted) } else { extractor.extract(document) };
    chunk.par_iter().map(extract).collect()
}
