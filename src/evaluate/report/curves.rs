//! How do precision, recall and F1 change with the number of keywords, for each method?

use serde::Serialize;

use super::{Estimates, Figures, Outcome, Sample, Series};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::extract::{Extractor, Workspace};
use crate::options::{Method, Options};

/// The curves go to the k that was asked for, within these bounds.
const LAST_K: (usize, usize) = (10, 30);

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Curve {
    pub(crate) method: Method,
    /// From k = 1.
    pub(crate) points: Vec<Point>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Point {
    pub(crate) k: usize,
    #[serde(flatten)]
    pub(crate) scores: Estimates,
}

/// For each method, a series for each k.
pub(super) struct Tally(Vec<(Method, Vec<Series>)>);

impl Tally {
    pub(super) fn new(extraction: &Options) -> Self {
        let last_k = extraction.limit().unwrap_or(0).clamp(LAST_K.0, LAST_K.1);
        let others = Method::ALL.into_iter().filter(|&method| method != extraction.method);
        let methods = [extraction.method].into_iter().chain(others);
        Self(methods.map(|method| (method, vec![Series::new(); last_k])).collect())
    }

    pub(super) fn observe(&mut self, sample: &Sample<'_>, extractor: &Extractor, indexes: &[usize]) -> Result<()> {
        for (method, mut by_k) in std::mem::take(&mut self.0) {
            match observe(sample, extractor, method, indexes, &mut by_k) {
                // The model lacks what the method needs, such as topics.
                Err(Error::Options(_)) if method != extractor.options().method => continue,
                result => result?,
            }
            self.0.push((method, by_k));
        }
        Ok(())
    }

    pub(super) fn finish(self, groups: &[usize]) -> Vec<Curve> {
        let point = |(series, k): (&Series, usize)| Point { k, scores: Estimates::of(series, groups) };
        self.0
            .iter()
            .map(|(method, by_k)| Curve { method: *method, points: by_k.iter().zip(1..).map(point).collect() })
            .collect()
    }
}

/// A document is scored once. The choice is made again for each k, since with `--dedup longer` a short list is not the
/// start of a long one.
fn observe(
    sample: &Sample<'_>,
    extractor: &Extractor,
    method: Method,
    indexes: &[usize],
    by_k: &mut [Series],
) -> Result<()> {
    let options = |k| Options { method, k: Some(k), threshold: None, spans: false, ..extractor.options().clone() };
    let choosers = (1..=by_k.len()).map(|k| extractor.variant(options(k))).collect::<Result<Vec<_>>>()?;
    let look = |document: &Document| {
        Workspace::with(|workspace| {
            let model = choosers[0].score(document, workspace)?;
            let figures = |chooser: &Extractor| {
                let keywords = model.map(|model| chooser.keywords(document, model, workspace)).unwrap_or_default();
                Outcome::of(&document.keywords, &keywords, sample.matching()).figures(chooser.options().k)
            };
            Ok(choosers.iter().map(figures).collect::<Vec<Figures>>())
        })
    };
    sample.each("comparing methods", indexes, look, |_, figures| {
        by_k.iter_mut().zip(figures).for_each(|(series, figures)| series.push(figures));
    })
}
