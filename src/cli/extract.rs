//! `keyforest extract`: how do files of documents become keywords?

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum};

use super::console::{self, ThreadArgs};
use super::destination::{Destination, is_live};
use super::extractor::ExtractorArgs;
use super::inputs::InputArgs;
use super::ordered;
use super::typed::TypedArgs;
use crate::document::Keyword;
use crate::error::{Error, Result};
use crate::extract::Extractor;
use crate::input::files::{STDIN, extension};
use crate::input::{self, Batch, Record};
use crate::output::{Headers, Layout};

#[derive(Args)]
pub(crate) struct ExtractArgs {
    /// Files or folders of documents [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    typed: TypedArgs,
    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The output's format [default: by the name of --output; a table on a terminal; otherwise jsonl]
    #[arg(long)]
    format: Option<OutputFormat>,
    /// Give a spreadsheet's own rows back as CSV, with a keywords column added
    #[arg(long)]
    keep_columns: bool,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    extractor: ExtractorArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum OutputFormat {
    Table,
    #[value(alias = "json")]
    Jsonl,
    Csv,
    Tsv,
}

/// What became of a batch.
#[derive(Default)]
struct Outcome {
    runs: Vec<Run>,
    bad_records: Vec<Error>,
}

/// The written results of records that came with the same columns.
struct Run {
    columns: Option<Arc<[String]>>,
    bytes: Vec<u8>,
    documents: usize,
}

impl Outcome {
    fn push(&mut self, record: &Record, keywords: &[Keyword], layout: Layout) {
        let columns = record.row.as_ref().map(|row| row.header.clone());
        let same = self.runs.pop_if(|run| run.columns == columns);
        let mut run = same.unwrap_or(Run { columns, bytes: Vec::new(), documents: 0 });
        layout.push_result(&mut run.bytes, record, keywords);
        run.documents += 1;
        self.runs.push(run);
    }
}

impl ExtractArgs {
    pub(crate) fn run(self) -> Result<()> {
        let (options, layout) = (self.input.options()?, self.layout()?);
        let mut inputs: Vec<PathBuf> = self.paths.iter().chain(self.extractor.files()).cloned().collect();
        inputs.extend(self.paths.is_empty().then(|| STDIN.into()));
        let mut destination = Destination::open(self.output.as_deref(), &inputs, options.skip_bad)?;
        let extractor = self.extractor.build()?;
        let (batches, threads): (Box<dyn Iterator<Item = Batch> + Send>, _) = match self.typed.document(&self.paths) {
            Some(document) => (Box::new(std::iter::once(Ok(Record::from(document)).into())), 1),
            None => (Box::new(input::batches(&self.paths, &options)), self.thread_count()),
        };
        let answers_at_once = is_live(&self.paths) || io::stdout().is_terminal();
        let mut headers = Headers::new(layout);
        let write = |outcome: Result<Outcome>| {
            let outcome = outcome?;
            for run in outcome.runs {
                destination.write(&headers.before(run.columns), 0)?;
                destination.write(&run.bytes, run.documents)?;
            }
            outcome.bad_records.iter().for_each(|error| destination.report(error));
            if answers_at_once { destination.flush() } else { Ok(()) }
        };
        ordered::for_each(batches, threads, |batch| self.extract(batch, &extractor, layout), write)?;
        destination.write(&headers.at_end(), 0)?;
        extractor.notice().into_iter().for_each(console::note);
        destination.finish()
    }

    fn thread_count(&self) -> usize {
        self.threads.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }

    fn layout(&self) -> Result<Layout> {
        let format = self.format.unwrap_or_else(|| match self.output.as_deref().map(extension).as_deref() {
            Some("tsv") => OutputFormat::Tsv,
            Some("csv") => OutputFormat::Csv,
            Some("jsonl" | "json") => OutputFormat::Jsonl,
            _ if self.keep_columns => OutputFormat::Csv,
            None if io::stdout().is_terminal() => OutputFormat::Table,
            _ => OutputFormat::Jsonl,
        });
        let refuse = |cause: &str| Err(Error::Options(cause.to_owned()));
        match format {
            OutputFormat::Table | OutputFormat::Jsonl if self.keep_columns => {
                refuse("--keep-columns needs --format csv")
            }
            OutputFormat::Table => Ok(Layout::Table),
            OutputFormat::Jsonl => Ok(Layout::JsonLines),
            _ if self.extractor.options().spans => refuse("a CSV cell has no room for --spans; give --format jsonl"),
            OutputFormat::Csv => Ok(Layout::Delimited { delimiter: b',', keep_columns: self.keep_columns }),
            OutputFormat::Tsv => Ok(Layout::Delimited { delimiter: b'\t', keep_columns: self.keep_columns }),
        }
    }

    /// Fails only for a cause that is no one record's, and so would fail the others too.
    fn extract(&self, batch: Batch, extractor: &Extractor, layout: Layout) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        for record in batch.records() {
            let mut record = match record {
                Ok(record) => record,
                Err(error) => {
                    outcome.bad_records.push(error);
                    continue;
                }
            };
            self.typed.entitle(&mut record.document);
            match extractor.extract(&record.document) {
                Ok(keywords) => outcome.push(&record, &keywords, layout),
                Err(error @ Error::Input { .. }) => outcome.bad_records.push(error),
                Err(error) => return Err(error),
            }
        }
        Ok(outcome)
    }
}
