//! What does a report say beyond the three figures, and how is that gathered, fold by fold?

mod coverage;
mod curves;
mod errors;
mod importance;
mod interval;
mod learning;
mod worst;

pub(crate) use coverage::Coverage;
pub(crate) use curves::Curve;
pub(crate) use errors::{Errors, Miss, Recurring};
pub(crate) use importance::{FeatureShare, Importance};
pub(crate) use interval::{Estimate, Estimates};
pub(crate) use learning::Learning;
use rayon::prelude::*;
use serde::Serialize;
pub(crate) use worst::{MarkedDocument, MissedLabel, Piece};

use super::{BATCH, EvaluateOptions, Figures, Matching, Outcome};
use crate::document::Document;
use crate::error::Result;
use crate::explain::Ranking;
use crate::extract::{Extractor, Workspace};
use crate::options::{Method, Options};

/// Curves, errors and importances of the first method that was evaluated. It can be serialised, and
/// [`report_page`](crate::output::report_page) draws it.
#[derive(Debug, Clone, Serialize)]
pub struct Report {
    pub(crate) method: Method,
    pub(crate) scores: Estimates,
    /// The first method's, then every other's that the model can run.
    pub(crate) curves: Vec<Curve>,
    pub(crate) coverage: Coverage,
    /// Empty unless dictionaries were given.
    pub(crate) dictionaries: Vec<DictionaryEffect>,
    pub(crate) importance: Importance,
    #[serde(flatten)]
    pub(crate) errors: Errors,
    pub(crate) worst_documents: Vec<MarkedDocument>,
    /// Only from a cross-validation of the forest.
    pub(crate) learning: Option<Learning>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct DictionaryEffect {
    pub(crate) method: Method,
    pub(crate) with: Estimates,
    pub(crate) without: Estimates,
    pub(crate) f1_gain: Estimate,
}

/// A figure for each document of the sample, in the order in which they were observed.
type Series = Vec<Figures>;

/// The documents, and how they are judged.
struct Sample<'a> {
    documents: &'a [Document],
    /// For each document, the first of its repeats.
    groups: Vec<usize>,
    options: &'a EvaluateOptions,
}

/// A report in the making. Each labelled document is observed once, with the extractor that is to be judged on it.
pub(super) struct Study<'a> {
    sample: Sample<'a>,
    method: Method,
    /// The group of repeats of each document observed so far.
    observed: Vec<usize>,
    scores: Series,
    curves: curves::Tally,
    coverage: coverage::Tally,
    importance: importance::Tally,
    errors: errors::Tally,
    worst: worst::Tally,
    /// For each method, its figures with and without the dictionaries.
    dictionaries: Vec<(Method, Series, Series)>,
    learning: learning::Tally,
}

impl Sample<'_> {
    fn matching(&self) -> Matching {
        self.options.matching()
    }

    /// Looks at the labelled ones among these documents on all threads, and takes the results in order, so that
    /// sums do not depend on the number of threads.
    fn each<T: Send>(
        &self,
        stage: &str,
        indexes: &[usize],
        look: impl Fn(&Document) -> Result<T> + Sync,
        mut take: impl FnMut(usize, T),
    ) -> Result<()> {
        let labelled: Vec<usize> = indexes.iter().copied().filter(|&at| self.documents[at].is_labelled()).collect();
        for (done, batch) in labelled.chunks(BATCH).enumerate() {
            self.options.progress.step(stage, done * BATCH, labelled.len())?;
            let seen = batch.par_iter().map(|&index| look(&self.documents[index])).collect::<Result<Vec<_>>>()?;
            batch.iter().zip(seen).for_each(|(&index, seen)| take(index, seen));
        }
        Ok(())
    }

    fn measure(&self, stage: &str, extractor: &Extractor, indexes: &[usize], series: &mut Series) -> Result<()> {
        let figures = |document: &Document| {
            let outcome = Outcome::of(&document.keywords, &extractor.extract(document)?, self.matching());
            Ok(outcome.figures(extractor.options().limit()))
        };
        self.each(stage, indexes, figures, |_, figures| series.push(figures))
    }
}

impl<'a> Study<'a> {
    pub(super) fn new(
        documents: &'a [Document],
        groups: Vec<usize>,
        extraction: &Options,
        options: &'a EvaluateOptions,
    ) -> Self {
        Self {
            sample: Sample { documents, groups, options },
            method: extraction.method,
            observed: Vec::new(),
            scores: Series::new(),
            curves: curves::Tally::new(extraction),
            coverage: Default::default(),
            importance: Default::default(),
            errors: Default::default(),
            worst: Default::default(),
            dictionaries: Vec::new(),
            learning: Default::default(),
        }
    }

    pub(super) fn observe(&mut self, extractor: &Extractor, indexes: &[usize]) -> Result<()> {
        let (sample, extractor) = (&self.sample, &extractor.variant(extractor.options().clone())?);
        let look = |document: &Document| {
            Workspace::with(|workspace| {
                let ranking = Ranking::of(extractor, document, workspace)?;
                Ok((errors::Judgement::of(&ranking, sample.matching()), importance::Tally::of(&ranking)))
            })
        };
        sample.each("sorting errors", indexes, look, |index, (judgement, importance)| {
            let figures = judgement.outcome.figures(extractor.options().limit());
            self.observed.push(sample.groups[index]);
            self.scores.push(figures);
            self.importance.add(importance);
            self.coverage.add_own(&judgement);
            self.worst.consider(sample, index, figures.f1, &judgement);
            self.errors.add(&sample.documents[index], judgement);
        })?;
        self.worst.mark_up(sample, extractor)?;
        self.coverage.observe(sample, extractor, indexes)?;
        self.curves.observe(sample, extractor, indexes)
    }

    /// Measures the same documents as [`Self::observe`] with dictionaries and without.
    pub(super) fn compare(&mut self, with: &Extractor, without: &Extractor, indexes: &[usize]) -> Result<()> {
        if self.dictionaries.is_empty() {
            // A threshold means something only on the first method's scale.
            let baseline =
                (self.method != Method::Tfidf && with.options().threshold.is_none()).then_some(Method::Tfidf);
            let methods = [self.method].into_iter().chain(baseline);
            self.dictionaries.extend(methods.map(|method| (method, Series::new(), Series::new())));
        }
        for (method, series_with, series_without) in &mut self.dictionaries {
            for (extractor, series) in [(with, series_with), (without, series_without)] {
                let extractor = extractor.variant(Options { method: *method, ..extractor.options().clone() })?;
                self.sample.measure("trying dictionaries", &extractor, indexes, series)?;
            }
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Report {
        let groups = &self.observed;
        let effect = |(method, with, without): &(Method, Series, Series)| DictionaryEffect {
            method: *method,
            with: Estimates::of(with, groups),
            without: Estimates::of(without, groups),
            f1_gain: Estimate::of_gain(without, with, groups),
        };
        Report {
            method: self.method,
            scores: Estimates::of(&self.scores, groups),
            curves: self.curves.finish(groups),
            coverage: self.coverage.finish(),
            dictionaries: self.dictionaries.iter().map(effect).collect(),
            importance: self.importance.finish(),
            errors: self.errors.finish(),
            worst_documents: self.worst.finish(),
            learning: self.learning.finish(&self.scores, groups),
        }
    }
}

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}
