//! How does a document become keywords?

pub(crate) mod keyword;
mod vector;
mod words;
mod workspace;

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
pub use words::WordOptions;
pub(crate) use workspace::Workspace;

use crate::dictionary::{Dictionary, Matcher};
use crate::document::{Document, Keyword, Language};
use crate::error::{Error, Result};
use crate::model::Model;
use crate::options::{Dedup, Method, Options, Preset};
use crate::select::select;

/// Finds keywords. It can be shared among threads, and clones are cheap.
///
/// The default has the built-in models, no dictionary, and returns five keywords.
#[derive(Clone, Default)]
pub struct Extractor {
    options: Options,
    shared: Arc<Shared>,
    other_language_documents: Arc<AtomicUsize>,
}

#[derive(Default)]
struct Shared {
    model: Option<Model>,
    /// The model's own entries, then the caller's.
    matcher: Matcher,
    has_added_entries: bool,
    /// For each language, the built-in model, once a document has needed it.
    builtin: [OnceLock<Model>; 2],
}

impl Extractor {
    /// An extractor with this model, or with the built-in ones, and with `dictionary` added to the model's own.
    /// Documents in the other language than the model's get that language's built-in model: see [`Self::notice`].
    pub fn new(model: Option<Model>, dictionary: &Dictionary, options: Options) -> Result<Self> {
        let matcher = match model.as_ref().map(|model| &model.contents().dictionary).filter(|own| !own.is_empty()) {
            Some(own) => {
                let mut merged = own.clone();
                merged.merge(dictionary);
                Matcher::new(&merged)?
            }
            None => Matcher::new(dictionary)?,
        };
        let shared = Shared { model, matcher, has_added_entries: !dictionary.is_empty(), ..Shared::default() };
        Self { shared: Arc::new(shared), ..Self::default() }.with_options(options)
    }

    /// The same models and dictionaries, with other options.
    pub fn with_options(&self, options: Options) -> Result<Self> {
        options.check()?;
        if options.only_dict && self.shared.matcher.is_empty() {
            return Err(Error::Options("--only-dict needs a dictionary; give one with --dict".into()));
        }
        if let Some(model) = &self.shared.model {
            workspace::check(model, options.method)?;
            if let Some(language) = options.lang.filter(|&language| language != model.language()) {
                let own = model.language();
                return Err(Error::Options(format!(
                    "the model is for {own}, not {language}; leave out --lang or --model"
                )));
            }
        }
        Ok(Self { options, ..self.clone() })
    }

    /// The same for a further pass over the same documents, which [`Self::notice`] must not count again.
    pub(crate) fn variant(&self, options: Options) -> Result<Self> {
        Ok(Self { other_language_documents: Arc::default(), ..self.with_options(options)? })
    }

    /// With only the model's own dictionary, if the caller added to that.
    pub(crate) fn without_added_entries(&self) -> Result<Option<Self>> {
        let options = Options { only_dict: false, ..self.options.clone() };
        let plain = || Self::new(self.shared.model.clone(), &Dictionary::default(), options);
        self.shared.has_added_entries.then(plain).transpose()
    }

    /// Its options.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The document's keywords, best first.
    pub fn extract(&self, document: &Document) -> Result<Vec<Keyword>> {
        Workspace::with(|workspace| {
            let model = self.score(document, workspace)?;
            Ok(model.map(|model| self.keywords(document, model, workspace)).unwrap_or_default())
        })
    }

    /// Each document's keywords, found on all of rayon's threads.
    pub fn extract_many(&self, documents: &[Document]) -> Result<Vec<Vec<Keyword>>> {
        documents.par_iter().map(|document| self.extract(document)).collect()
    }

    /// Says so if any document so far was in the other language than the model given.
    pub fn notice(&self) -> Option<String> {
        let count = self.other_language_documents.load(Ordering::Relaxed);
        let own = self.shared.model.as_ref().filter(|_| count > 0)?.language();
        let other = if own == Language::Chinese { Language::English } else { Language::Chinese };
        let documents = if count == 1 { "1 document".into() } else { format!("{count} documents") };
        Some(format!(
            "the model is for {own}, so the built-in {other} model was used on {documents} in {other}; --lang overrides this"
        ))
    }

    /// The model that documents in this language get.
    pub fn model(&self, language: Language) -> Result<&Model> {
        if let Some(model) = self.shared.model.as_ref().filter(|model| model.language() == language) {
            return Ok(model);
        }
        let slot = &self.shared.builtin[language as usize];
        match slot.get() {
            Some(model) => Ok(model),
            None => Model::builtin(language).map(|model| slot.get_or_init(|| model)),
        }
    }

    pub(crate) fn matcher(&self) -> &Matcher {
        &self.shared.matcher
    }

    /// Runs the pipeline up to the scores, and gives the model that it used. A document without a letter needs none.
    pub(crate) fn score(&self, document: &Document, workspace: &mut Workspace) -> Result<Option<&Model>> {
        let model = self.load(document, workspace)?;
        model.map(|model| workspace.score(model, self.matcher(), &self.options)).transpose()?;
        Ok(model)
    }

    /// Normalises the document, and gives the model for its language.
    fn load(&self, document: &Document, workspace: &mut Workspace) -> Result<Option<&Model>> {
        document.check_size()?;
        workspace.analysis.load(document, self.options.lang);
        let language = workspace.analysis.language;
        if self.matcher().is_empty() && !workspace.analysis.text.folded.contains(char::is_alphabetic) {
            return Ok(None);
        }
        let model = self.model(language)?;
        if self.shared.model.as_ref().is_some_and(|own| own.language() != language) {
            self.other_language_documents.fetch_add(1, Ordering::Relaxed);
        }
        Ok(Some(model))
    }

    /// The keywords of a document that has been scored.
    pub(crate) fn keywords(&self, document: &Document, model: &Model, workspace: &Workspace) -> Vec<Keyword> {
        let build = |place| keyword::build(document, workspace, place, self.matcher(), self.options.spans);
        self.choose(model, workspace).into_iter().map(build).collect()
    }

    /// The places of the scored candidates that are returned.
    pub(crate) fn choose(&self, model: &Model, workspace: &Workspace) -> Vec<usize> {
        let is_classic = self.options.method == Method::Forest && model.contents().preset == Preset::Classic;
        let dedup = self.options.dedup.unwrap_or(if is_classic { Dedup::Longer } else { Dedup::Best });
        select(&workspace.analysis, &workspace.candidates, &workspace.scores, &self.options, dedup)
    }
}

impl fmt::Debug for Extractor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Extractor")
            .field("model", &self.shared.model)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
