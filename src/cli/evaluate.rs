//! `keyforest evaluate`: how well does a model, or training, do on labelled files?

use std::path::PathBuf;

use clap::Args;

use super::console::{self, ThreadArgs};
use super::extractor::DictionaryArgs;
use super::inputs::{InputArgs, refuse_overwrite};
use super::train::TrainingArgs;
use crate::atomic;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::evaluate::{EvaluateOptions, Evaluation, cross_validate, evaluate};
use crate::extract::Extractor;
use crate::model::Model;
use crate::options::{Method, Options};
use crate::output::write_json_line;

#[derive(Args)]
pub(crate) struct EvaluateArgs {
    /// Files or folders of documents with keywords [default: standard input]
    #[arg(value_name = "LABELLED")]
    paths: Vec<PathBuf>,
    /// The model to measure [default: the built-in model]
    #[arg(long, short, value_name = "MODEL", conflicts_with_all = ["folds", "preset", "base", "corpus", "vectors", "topics"])]
    model: Option<PathBuf>,
    /// Cross-validate: train on all folds but one, and measure on that one, in turn
    #[arg(long, value_name = "N")]
    folds: Option<usize>,
    /// A method to measure; may be repeated [default: forest and tfidf]
    #[arg(long)]
    method: Vec<Method>,
    /// Count English keywords as equal if their stems are
    #[arg(long)]
    stem: bool,
    /// Write the first method's keywords for each document, as JSON Lines
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    /// Write the figures as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten, next_help_heading = "Choosing keywords")]
    options: Options,
    #[command(flatten)]
    training: TrainingArgs,
    #[command(flatten)]
    dictionaries: DictionaryArgs,
    #[command(flatten)]
    input: InputArgs,
}

impl EvaluateArgs {
    pub(crate) fn run(self) -> Result<()> {
        self.options.check_parameters_are_used(&self.method)?;
        if self.folds.is_none() && self.training.is_given() {
            return Err(Error::Options(
                "training options need --folds; to measure a trained model, give --model".into(),
            ));
        }
        if let Some(output) = &self.predictions {
            let models = self.model.iter().chain(self.training.files());
            refuse_overwrite(output, self.paths.iter().chain(models).chain(self.dictionaries.files()))?;
        }
        let documents = self.input.read_all(&self.paths)?;
        let evaluation = self.threads.install(|| self.measure(&documents))?;
        if let Some(path) = &self.predictions {
            let mut lines = Vec::new();
            for (document, keywords) in documents.iter().zip(&evaluation.methods[0].predictions) {
                write_json_line(&mut lines, &document.id, keywords).map_err(Error::io(path))?;
            }
            atomic::write(path, &lines)?;
        }
        self.warn(&evaluation);
        match self.json {
            true => console::print(format_args!("{:#}\n", serde_json::json!(evaluation))),
            false => console::print(table(&evaluation)),
        }
    }

    fn measure(&self, documents: &[Document]) -> Result<Evaluation> {
        let extraction = Options { method: self.method.first().copied().unwrap_or_default(), ..self.options.clone() };
        let options = EvaluateOptions { methods: self.method.clone(), stem: self.stem, ..EvaluateOptions::default() };
        if let Some(folds) = self.folds {
            let training = self.training.options(&self.dictionaries, &self.input, extraction.lang)?;
            return cross_validate(documents, folds, &training, &extraction, &options);
        }
        let model = self.model.as_ref().map(Model::load).transpose()?;
        let extractor = Extractor::new(model, &self.dictionaries.read()?, extraction)?;
        let evaluation = evaluate(&extractor, documents, &options)?;
        extractor.notice().inspect(|notice| console::tell(format_args!("note: {notice}")));
        Ok(evaluation)
    }

    fn warn(&self, evaluation: &Evaluation) {
        let Evaluation { documents, unlabelled, seen_in_training: seen, .. } = evaluation;
        if *unlabelled > 0 {
            console::tell(format_args!(
                "note: {unlabelled} of the {documents} documents have no keywords, and are not scored"
            ));
        }
        if *seen > 0 {
            let remedy = if self.folds.is_some() { "use --base none" } else { "use other documents, or --folds" };
            console::tell(format_args!(
                "warning: {seen} of the {documents} documents were in the model's training data, so the figures are too high; {remedy}"
            ));
        }
    }
}

fn table(evaluation: &Evaluation) -> String {
    let mut text = format!("{} documents", evaluation.documents - evaluation.unlabelled);
    text.extend(evaluation.folds.map(|folds| format!(", {folds} folds")));
    text.extend(evaluation.k.map(|k| format!(", k = {k}")));
    text += &format!("\n{:<18}{:>10}{:>8}{:>8}\n", "method", "precision", "recall", "F1");
    for result in &evaluation.methods {
        let (method, figures) = (result.method.to_string(), result.figures);
        text += &format!("{method:<18}{:>10.1}{:>8.1}{:>8.1}\n", figures.precision, figures.recall, figures.f1);
    }
    text
}
