//! How well do a model's keywords match the labels?

mod measure;
mod preview;
pub(crate) mod report;

use serde::Serialize;

pub use measure::Figures;
pub(crate) use measure::{Matching, Outcome};
pub use preview::{KeywordChange, Preview, preview};
use rayon::prelude::*;
pub use report::Report;
use report::Study;

use crate::dictionary::Dictionary;
use crate::document::{Document, Keyword};
use crate::error::{Error, Result};
use crate::extract::Extractor;
use crate::options::{Method, Options};
use crate::progress::Progress;
use crate::repeats::{self, Sketch};
use crate::train::{TrainOptions, train};

/// Progress is reported after this many documents.
const BATCH: usize = 256;

/// What is measured.
#[derive(Debug, Clone, Default)]
pub struct EvaluateOptions {
    /// The methods to compare. By default, the one of the extraction options, and TF-IDF.
    pub methods: Vec<Method>,
    /// Count English keywords as equal if their words' Porter stems are.
    pub stem: bool,
    /// Also make a [`Report`] on the first method. In a cross-validation, that trains more models.
    pub report: bool,
    /// Watches the work, and can stop it.
    pub progress: Progress,
}

/// How well each method did.
#[derive(Debug, Clone, Default, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// The documents. Those without labels are not scored.
    pub documents: usize,
    /// The documents without labels.
    pub unlabelled: usize,
    /// The documents whose labels the model, or its base, was trained on. They flatter its figures.
    pub seen_in_training: usize,
    /// The most keywords for a document, if there was a limit.
    pub k: Option<usize>,
    /// The number of folds, if it was a cross-validation.
    pub folds: Option<usize>,
    /// One for each method.
    pub methods: Vec<MethodResult>,
    /// If one was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub report: Option<Report>,
}

/// How well one method did.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct MethodResult {
    /// The method.
    pub method: Method,
    /// Means over the labelled documents.
    #[serde(flatten)]
    pub figures: Figures,
    /// Each document's keywords, in the order given.
    #[serde(skip)]
    pub predictions: Vec<Vec<Keyword>>,
}

impl EvaluateOptions {
    /// The options for the first method.
    fn first(&self, extraction: &Options) -> Options {
        Options { method: self.methods.first().copied().unwrap_or(extraction.method), ..extraction.clone() }
    }

    fn matching(&self) -> Matching {
        if self.stem { Matching::Stems } else { Matching::Exact }
    }
}

impl Evaluation {
    /// Says so if the figures are too high, because the model was trained on some of the documents.
    pub fn warning(&self) -> Option<String> {
        let Self { documents, seen_in_training: seen, .. } = self;
        let remedy = if self.folds.is_some() { "use --base none" } else { "use other documents, or --folds" };
        (*seen > 0).then(|| {
            format!(
                "{seen} of the {documents} documents were in the model's training data, so the figures are too high; {remedy}"
            )
        })
    }
}

/// Measures an extractor on labelled documents.
pub fn evaluate(extractor: &Extractor, documents: &[Document], options: &EvaluateOptions) -> Result<Evaluation> {
    let extractor = &extractor.with_options(options.first(extractor.options()))?;
    let mut run = Run::new(documents, extractor.options(), options)?;
    let (all, mut study): (Vec<usize>, _) = ((0..documents.len()).collect(), run.study(extractor.options()));
    run.predict(extractor, &all)?;
    if let Some(study) = &mut study {
        study.observe(extractor, &all)?;
        if let Some(plain) = extractor.without_added_entries()? {
            study.compare(extractor, &plain, &all)?;
        }
    }
    Ok(run.finish(study))
}

/// Measures training on labelled documents: each fold's keywords come from a model trained on the others.
/// Repeated and nearly repeated documents stay in one fold.
pub fn cross_validate(
    documents: &[Document],
    folds: usize,
    training: &TrainOptions,
    extraction: &Options,
    options: &EvaluateOptions,
) -> Result<Evaluation> {
    let extraction = &options.first(extraction);
    extraction.check()?;
    let mut run = Run::new(documents, extraction, options)?;
    let mut study = run.study(extraction);
    let trained = |indexes: &[usize], training: &TrainOptions, extraction: Options| {
        let weights = indexes.iter().filter_map(|&index| training.weights.get(index).copied()).collect();
        let documents: Vec<Document> = indexes.iter().map(|&index| documents[index].clone()).collect();
        let model = train(&documents, &TrainOptions { weights, ..training.clone() })?;
        Extractor::new(Some(model), &Dictionary::default(), extraction)
    };
    for (kept, held_out) in run.split(folds, training.seed)? {
        let extractor = trained(&kept, training, extraction.clone())?;
        run.predict(&extractor, &held_out)?;
        let Some(study) = &mut study else { continue };
        study.observe(&extractor, &held_out)?;
        // The forest does not read topics, so the learning curve's models go without.
        let lighter = TrainOptions { topics: None, ..training.clone() };
        study.learn((&kept, &held_out), training.seed, |fewer| trained(fewer, &lighter, extraction.clone()))?;
        if !training.dictionary.is_empty() {
            let plain = TrainOptions { dictionary: Dictionary::default(), ..training.clone() };
            let plain = trained(&kept, &plain, Options { only_dict: false, ..extraction.clone() })?;
            study.compare(&extractor, &plain, &held_out)?;
        }
    }
    Ok(Evaluation { folds: Some(folds), ..run.finish(study) })
}

struct Run<'a> {
    documents: &'a [Document],
    sketches: Vec<Sketch>,
    options: &'a EvaluateOptions,
    evaluation: Evaluation,
}

impl<'a> Run<'a> {
    fn new(documents: &'a [Document], extraction: &Options, options: &'a EvaluateOptions) -> Result<Self> {
        documents.iter().try_for_each(Document::check_size)?;
        let unlabelled = documents.iter().filter(|document| !document.is_labelled()).count();
        if unlabelled == documents.len() {
            return Err(Error::Training(format!(
                "none of the {unlabelled} documents has keywords to compare with; check the name of the keywords field"
            )));
        }
        let mut methods: Vec<MethodResult> = Vec::new();
        let defaults = [extraction.method, Method::Tfidf];
        for &method in if options.methods.is_empty() { &defaults[..] } else { &options.methods } {
            if methods.iter().all(|known| known.method != method) {
                methods.push(MethodResult {
                    method,
                    figures: Figures::default(),
                    predictions: vec![Vec::new(); documents.len()],
                });
            }
        }
        let evaluation =
            Evaluation { documents: documents.len(), unlabelled, k: extraction.limit(), methods, ..Default::default() };
        Ok(Self { documents, sketches: repeats::sketches(documents.par_iter()), options, evaluation })
    }

    fn study(&self, extraction: &Options) -> Option<Study<'a>> {
        self.options
            .report
            .then(|| Study::new(self.documents, repeats::groups(&self.sketches), extraction, self.options))
    }

    /// For each fold, the documents outside it and those in it.
    fn split(&self, folds: usize, seed: u64) -> Result<Vec<(Vec<usize>, Vec<usize>)>> {
        let groups = repeats::groups(&self.sketches);
        let different = groups.iter().enumerate().filter(|&(index, &leader)| index == leader).count();
        if !(2..=different).contains(&folds) {
            return Err(Error::Options(format!(
                "--folds must be from 2 to the number of different documents, which is {different}"
            )));
        }
        let assigned = repeats::folds(&groups, folds, seed);
        Ok((0..folds).map(|fold| (0..groups.len()).partition(|&index| assigned[index] != fold)).collect())
    }

    fn predict(&mut self, extractor: &Extractor, indexes: &[usize]) -> Result<()> {
        for (turn, result) in self.evaluation.methods.iter_mut().enumerate() {
            let options = Options { method: result.method, ..extractor.options().clone() };
            let extractor = if turn == 0 { extractor.with_options(options) } else { extractor.variant(options) }?;
            for (done, batch) in indexes.chunks(BATCH).enumerate() {
                self.options.progress.step("extracting", done * BATCH, indexes.len())?;
                let found = batch.par_iter().map(|&index| extractor.extract(&self.documents[index]));
                for (&index, keywords) in batch.iter().zip(found.collect::<Result<Vec<_>>>()?) {
                    result.predictions[index] = keywords;
                }
            }
        }
        for sketch in indexes.iter().map(|&index| &self.sketches[index]).filter(|sketch| !sketch.is_empty) {
            let model = extractor.model(extractor.options().lang.unwrap_or(sketch.language))?;
            self.evaluation.seen_in_training +=
                usize::from(model.contents().fingerprints.binary_search(&sketch.fingerprint).is_ok());
        }
        Ok(())
    }

    fn finish(mut self, study: Option<Study<'_>>) -> Evaluation {
        let matching = self.options.matching();
        for result in &mut self.evaluation.methods {
            let scored = self.documents.iter().zip(&result.predictions).filter(|(document, _)| document.is_labelled());
            let outcomes = scored.map(|(document, keywords)| Outcome::of(&document.keywords, keywords, matching));
            result.figures = Figures::mean(outcomes.map(|outcome| outcome.figures(self.evaluation.k)));
        }
        Evaluation { report: study.map(Study::finish), ..self.evaluation }
    }
}
