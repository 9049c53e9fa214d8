//! `keyforest extract`: how do files of documents become keywords?

use std::path::PathBuf;

use clap::Args;

use super::console::{self, ThreadArgs};
use super::extractor::ExtractorArgs;
use super::inputs::InputArgs;
use crate::error::{Error, Result};
use crate::output::write_json_line;

#[derive(Args)]
pub(crate) struct ExtractArgs {
    /// Files or folders of documents [default: standard input]
    paths: Vec<PathBuf>,
    /// The output's format
    #[arg(long, value_parser = ["jsonl"])]
    format: Option<String>,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    extractor: ExtractorArgs,
    #[command(flatten)]
    input: InputArgs,
}

impl ExtractArgs {
    pub(crate) fn run(self) -> Result<()> {
        let extractor = self.extractor.build()?;
        let documents = self.input.read_unlabelled(&self.paths)?;
        let mut out = std::io::stdout().lock();
        for (document, keywords) in documents.iter().zip(self.threads.install(|| extractor.extract_many(&documents))?) {
            write_json_line(&mut out, &document.id, &keywords).map_err(Error::io("standard output"))?;
        }
        extractor.notice().inspect(|notice| console::tell(format_args!("note: {notice}")));
        Ok(())
    }
}
