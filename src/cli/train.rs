//! `keyforest train`: how do labelled files become a model file?

use std::path::{Path, PathBuf};

use clap::Args;

use super::console::{self, ThreadArgs};
use super::extractor::DictionaryArgs;
use super::info::training_lines;
use super::inputs::{InputArgs, check_output, short_name};
use crate::document::{Document, Language};
use crate::error::Result;
use crate::model::Model;
use crate::options::Preset;
use crate::train::{Base, TrainOptions, train};

#[derive(Args)]
pub(crate) struct TrainArgs {
    /// Files or folders of documents with keywords [default: standard input, unless --corpus is given]
    #[arg(value_name = "LABELLED")]
    paths: Vec<PathBuf>,
    /// Where to write the model
    #[arg(long, short, value_name = "MODEL")]
    output: PathBuf,
    /// Read every document as this language [default: the commoner one, leaving the rest out]
    #[arg(long)]
    lang: Option<Language>,
    /// Let a small file's documents count for more, up to four times, so that a large file of another genre does not drown them
    #[arg(long, requires = "paths")]
    balance: bool,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    training: TrainingArgs,
    #[command(flatten)]
    dictionaries: DictionaryArgs,
    #[command(flatten)]
    input: InputArgs,
}

/// The options that `evaluate --folds` shares.
#[derive(Args)]
#[command(next_help_heading = "Training")]
pub(crate) struct TrainingArgs {
    /// The candidates, features and kind of forest
    #[arg(long, default_value_t)]
    preset: Preset,
    /// The model to build on [default: builtin; none with --preset classic, --vectors or no labels]
    #[arg(long, value_name = "builtin|none|MODEL")]
    base: Option<PathBuf>,
    /// More documents for word statistics, vectors and topics, whose labels are ignored; may be repeated
    #[arg(long, value_name = "PATH")]
    corpus: Vec<PathBuf>,
    /// Pretrained word vectors (word2vec, text, fastText or finalfusion), in place of training them
    #[arg(long, value_name = "FILE")]
    vectors: Option<PathBuf>,
    /// Learn this many topics, for the methods that need them [default: 50 without labels, else 0]
    #[arg(long, value_name = "N")]
    topics: Option<usize>,
    /// The same documents, options and seed give the same model
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
}

impl TrainingArgs {
    pub(crate) fn options(
        &self,
        dictionaries: &DictionaryArgs,
        input: &InputArgs,
        lang: Option<Language>,
    ) -> Result<TrainOptions> {
        let base = match &self.base {
            None => Base::Auto,
            Some(name) if name == Path::new("builtin") => Base::Builtin,
            Some(name) if name == Path::new("none") => Base::None,
            Some(path) => Base::Model(Model::load(path)?),
        };
        Ok(TrainOptions {
            preset: self.preset,
            base,
            weights: Vec::new(),
            dictionary: dictionaries.read()?,
            corpus: if self.corpus.is_empty() { Vec::new() } else { input.read_unlabelled(&self.corpus)? },
            vectors: self.vectors.clone(),
            topics: self.topics,
            lang,
            seed: self.seed,
            sources: Vec::new(),
            progress: console::progress(),
        })
    }

    pub(crate) fn is_given(&self) -> bool {
        self.preset != Preset::Default || self.topics.is_some() || self.files().next().is_some()
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.corpus.iter().chain(&self.vectors).chain(&self.base)
    }
}

impl TrainArgs {
    pub(crate) fn run(self) -> Result<()> {
        let Self { paths, output, training, dictionaries, input, .. } = &self;
        check_output(output, paths.iter().chain(training.files()).chain(dictionaries.files()))?;
        let (documents, weights) = match paths.is_empty() && !training.corpus.is_empty() {
            true => Default::default(),
            false if self.balance => read_balanced(paths, input)?,
            false => (input.read_all(paths)?, Vec::new()),
        };
        let sources = paths.iter().chain(&training.corpus).chain(&training.vectors).map(short_name).collect();
        let options = TrainOptions { sources, weights, ..training.options(dictionaries, input, self.lang)? };
        let model = self.threads.install(move || train(&documents, &options))?;
        model.save(output)?;
        console::tell(format_args!("{}wrote {}", training_lines(&model.info()), output.display()));
        Ok(())
    }
}

/// The documents, with weights that bring each path nearer to the largest.
fn read_balanced(paths: &[PathBuf], input: &InputArgs) -> Result<(Vec<Document>, Vec<f32>)> {
    const MOST_WEIGHT: f32 = 4.0;
    let parts = paths.chunks(1).map(|path| input.read_all(path)).collect::<Result<Vec<_>>>()?;
    let largest = parts.iter().map(Vec::len).max().unwrap_or(0) as f32;
    let weights =
        parts.iter().flat_map(|part| vec![(largest / part.len() as f32).min(MOST_WEIGHT); part.len()]).collect();
    Ok((parts.into_iter().flatten().collect(), weights))
}
