//! `keyforest evaluate`: how well does a model, or training, do on labelled files?

use std::path::PathBuf;

use clap::Args;

use super::console::{self, ThreadArgs};
use super::extractor::DictionaryArgs;
use super::inputs::{InputArgs, check_output, short_name};
use super::train::TrainingArgs;
use crate::atomic;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::evaluate::{EvaluateOptions, Evaluation, cross_validate, evaluate};
use crate::extract::Extractor;
use crate::input::files::extension;
use crate::model::Model;
use crate::options::{Method, Options};
use crate::output::{report_page, write_json_line};
use crate::progress::Progress;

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
    /// Write a page of plots and errors for the first method, or its figures if the name ends in .json
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Write the figures as JSON, with those of --report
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
        self.check_outputs()?;
        let documents = self.input.read_all(&self.paths)?;
        let evaluation = self.threads.install(|| self.measure(&documents))?;
        if let Some(path) = &self.predictions {
            let mut lines = Vec::new();
            for (document, keywords) in documents.iter().zip(&evaluation.methods[0].predictions) {
                write_json_line(&mut lines, &document.id, keywords).map_err(Error::io(path))?;
            }
            atomic::write(path, &lines)?;
        }
        let json = console::json(&evaluation);
        if let Some(path) = &self.report {
            let page =
                if extension(path) == "json" { json.clone() } else { report_page(&evaluation, &self.subject())? };
            atomic::write(path, page.as_bytes())?;
            console::tell(format_args!("wrote {}", path.display()));
        }
        warn(&evaluation);
        console::print(if self.json { json } else { table(&evaluation) })
    }

    fn check_outputs(&self) -> Result<()> {
        for output in self.predictions.iter().chain(&self.report) {
            let models = self.model.iter().chain(self.training.files());
            check_output(output, self.paths.iter().chain(models).chain(self.dictionaries.files()))?;
        }
        let whole = |path: &Option<PathBuf>| path.as_ref().and_then(|path| std::path::absolute(path).ok());
        match self.report.is_some() && whole(&self.report) == whole(&self.predictions) {
            true => Err(Error::Options("--report and --predictions name the same file; give each its own".into())),
            false => Ok(()),
        }
    }

    fn subject(&self) -> String {
        let model = match self.folds {
            Some(_) => "Cross-validation".into(),
            None => self.model.as_ref().map_or("The built-in model".into(), short_name),
        };
        match &self.paths[..] {
            [] => format!("{model} on standard input"),
            [path] => format!("{model} on {}", short_name(path)),
            [first, more @ ..] => format!("{model} on {} and {} more", short_name(first), more.len()),
        }
    }

    fn measure(&self, documents: &[Document]) -> Result<Evaluation> {
        let extraction = Options { method: self.method.first().copied().unwrap_or_default(), ..self.options.clone() };
        let report = self.report.is_some();
        let options = |progress: Progress| {
            let progress = if report { progress } else { Progress::default() };
            EvaluateOptions { methods: self.method.clone(), stem: self.stem, report, progress }
        };
        if let Some(folds) = self.folds {
            let training = self.training.options(&self.dictionaries, &self.input, extraction.lang)?;
            return cross_validate(documents, folds, &training, &extraction, &options(training.progress.clone()));
        }
        let model = self.model.as_ref().map(Model::load).transpose()?;
        let extractor = Extractor::new(model, &self.dictionaries.read()?, extraction)?;
        let evaluation = evaluate(&extractor, documents, &options(console::progress()))?;
        extractor.notice().into_iter().for_each(console::note);
        Ok(evaluation)
    }
}

fn warn(evaluation: &Evaluation) {
    let Evaluation { documents, unlabelled, .. } = evaluation;
    if *unlabelled > 0 {
        console::note(format_args!("{unlabelled} of the {documents} documents have no keywords, and are not scored"));
    }
    evaluation.warning().inspect(|warning| console::tell(format_args!("warning: {warning}")));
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
