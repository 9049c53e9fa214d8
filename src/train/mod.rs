//! How is a model made?

mod base;
mod examples;
mod material;
mod survey;

use std::path::PathBuf;
use std::sync::Arc;

pub use base::Base;
use material::Material;
use survey::Survey;

use crate::analysis::key_text_of;
use crate::corpus::Corpus;
use crate::dictionary::{Dictionary, Matcher};
use crate::document::{Document, Language};
use crate::error::{Error, Result};
use crate::forest::{self, Forest};
use crate::model::{Contents, Model, TrainingSummary};
use crate::options::Preset;
use crate::progress::Progress;
use crate::topics::Topics;
use crate::vectors::{VectorSettings, Vectors};

/// How a model is trained.
#[derive(Debug, Clone, Default)]
pub struct TrainOptions {
    /// The candidates, features and kind of forest.
    pub preset: Preset,
    /// The model to build on.
    pub base: Base,
    /// How much each document counts for the default preset's forest, where 1 is usual. If empty, all count alike.
    pub weights: Vec<f32>,
    /// Terms and stop entries, which the model keeps.
    pub dictionary: Dictionary,
    /// More documents for word statistics, vectors and topics. Their labels are ignored.
    pub corpus: Vec<Document>,
    /// A file of pretrained word vectors, in place of training them.
    pub vectors: Option<PathBuf>,
    /// How many topics to learn, for the methods that need them: by default 50 without labels, and none with.
    pub topics: Option<usize>,
    /// Read every document as this language. Otherwise the commoner one is the model's, and the rest are left out.
    pub lang: Option<Language>,
    /// The same documents, options and seed give the same model, byte for byte.
    pub seed: u64,
    /// Names for the data, which the model records.
    pub sources: Vec<String>,
    /// Watches the work, and can stop it.
    pub progress: Progress,
}

/// Trains a model on labelled documents. With none of those, it makes one from [`TrainOptions::corpus`] for the
/// label-free methods. [`Model::info`] tells what it was given.
pub fn train(documents: &[Document], options: &TrainOptions) -> Result<Model> {
    let mut summary =
        TrainingSummary { version: env!("CARGO_PKG_VERSION").into(), seed: options.seed, ..Default::default() };
    let mut material = Material::gather(documents, options, &mut summary)?;
    let base = base::choose(options, &mut material, &mut summary)?;
    let base = base.as_ref().map(Model::contents);
    let mut dictionary = base.map(|base| base.dictionary.clone()).unwrap_or_default();
    dictionary.merge(&options.dictionary);
    let matcher = Matcher::new(&dictionary)?;
    let base_vectors = base.and_then(|base| base.vectors.clone());
    let pretrained =
        options.vectors.as_ref().map(|path| Vectors::read(path, |word| key_text_of(word, material.language)));
    let pretrained = pretrained.transpose()?.map(Arc::new).or(base_vectors);

    let needs_topics = options.topics.is_some() || summary.labelled == 0;
    let needs_words = pretrained.is_none() || needs_topics;
    let survey = Survey::take(&material, &matcher, base, needs_words, options)?;
    let vectors = pretrained.map_or_else(|| options.learn_vectors(&survey.corpus), |vectors| Ok(Some(vectors)))?;
    let topics = needs_topics.then(|| Topics::train(&survey.corpus, options.topics, options.seed, &options.progress));
    let topics = topics.transpose()?.flatten();
    let forest = match summary.labelled {
        0 => None,
        _ => {
            let examples = examples::collect(&material, &survey, &matcher, vectors.as_deref(), options, &mut summary)?;
            Some(options.fit(&examples, material.language, base.and_then(|base| base.forest.as_ref()))?)
        }
    };

    let mut fingerprints: Vec<u64> = material.fingerprints().collect();
    if let Some(base) = base {
        fingerprints.extend(&base.fingerprints);
        summary.sources.clone_from(&base.summary.sources);
        summary.base_labelled = base.summary.labelled + base.summary.base_labelled;
    }
    fingerprints.sort_unstable();
    summary.sources.extend(options.sources.iter().cloned());
    let (language, preset, statistics) = (material.language, options.preset, survey.statistics());
    let columns = preset.columns().iter().map(|column| column.name.into()).collect();
    let contents =
        Contents { language, preset, summary, fingerprints, dictionary, statistics, vectors, topics, columns, forest };
    Model::new(contents).map_err(|fault| Error::Training(format!("training failed: {fault}")))
}

impl TrainOptions {
    fn labelled_weights(&self, documents: &[Document]) -> Result<Vec<f32>> {
        let is_sane = |weight: &f32| (0.01..=100.0).contains(weight);
        if !self.weights.is_empty() && self.weights.len() != documents.len() || !self.weights.iter().all(is_sane) {
            return Err(Error::Options("give one weight from 0.01 to 100 for each document, or none".into()));
        }
        Ok(self
            .weights
            .iter()
            .zip(documents)
            .filter(|(_, document)| document.is_labelled())
            .map(|(&weight, _)| weight)
            .collect())
    }

    fn learn_vectors(&self, corpus: &Corpus) -> Result<Option<Arc<Vectors>>> {
        let settings = match self.preset {
            Preset::Default => VectorSettings::light(self.seed),
            Preset::Classic => VectorSettings::classic(self.seed),
        };
        Ok(Vectors::train(corpus, &settings, &self.progress)?.map(Arc::new))
    }

    fn fit(&self, examples: &examples::Collected, language: Language, base: Option<&Forest>) -> Result<Forest> {
        // Chosen by cross-validation, and for English also by training on one genre and measuring on another.
        let penalty = match language {
            Language::Chinese => 3.0,
            Language::English => 10.0,
        };
        match self.preset {
            Preset::Default => {
                forest::fit_guided(examples.view(), examples.held_out, base, penalty, self.seed, &self.progress)
            }
            Preset::Classic => forest::fit_bagged(examples.view(), self.seed, &self.progress),
        }
    }
}
