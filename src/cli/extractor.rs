//! Which options say what an extractor is made of?

use std::path::PathBuf;

use clap::Args;

use super::dict::FormatArgs;
use crate::dictionary::{Dictionary, ReadOptions};
use crate::error::Result;
use crate::extract::Extractor;
use crate::model::Model;
use crate::options::{Method, Options};

#[derive(Args, Clone)]
#[command(next_help_heading = "Choosing keywords")]
pub(crate) struct ExtractorArgs {
    /// A model from `keyforest train` [default: the built-in model for each document's language]
    #[arg(long, short, value_name = "MODEL")]
    pub(crate) model: Option<PathBuf>,
    /// How candidates are scored
    #[arg(long, default_value_t)]
    method: Method,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    pub(crate) dictionaries: DictionaryArgs,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Dictionaries")]
pub(crate) struct DictionaryArgs {
    /// Terms that are never split: a file in any dictionary format, or `industrial-internet`; may be repeated
    #[arg(long, value_name = "FILE")]
    pub(crate) dict: Vec<PathBuf>,
    /// Words and phrases that no keyword starts or ends with; may be repeated
    #[arg(long, value_name = "FILE")]
    pub(crate) stopwords: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) format: FormatArgs,
}

impl ExtractorArgs {
    pub(crate) fn options(&self) -> Options {
        Options { method: self.method, ..self.options.clone() }
    }

    /// Also refuses options that the method would ignore.
    pub(crate) fn load_model(&self) -> Result<Option<Model>> {
        self.options.check_parameters_are_used(&[self.method])?;
        self.model.as_ref().map(Model::load).transpose()
    }

    pub(crate) fn build(&self) -> Result<Extractor> {
        Extractor::new(self.load_model()?, &self.dictionaries.read()?, self.options())
    }

    /// The files that it reads.
    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.model.iter().chain(self.dictionaries.files())
    }
}

impl DictionaryArgs {
    /// Later files override earlier ones, and stop words override terms.
    pub(crate) fn read(&self) -> Result<Dictionary> {
        let options = self.format.options()?;
        let terms = self.dict.iter().map(|path| Dictionary::read_with(path, options));
        let stops =
            self.stopwords.iter().map(|path| Dictionary::read_with(path, ReadOptions { format: None, ..options }));
        let mut all = terms.chain(stops.map(|read| read.map(Dictionary::into_stopwords)));
        let mut merged = all.next().transpose()?.unwrap_or_default();
        for later in all {
            merged.merge(&later?);
        }
        Ok(merged)
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.dict.iter().chain(&self.stopwords)
    }
}
