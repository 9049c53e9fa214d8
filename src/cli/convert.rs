//! `keyforest convert`: how was a file understood?

use std::path::PathBuf;

use clap::Args;

use super::destination::{Destination, is_live};
use super::inputs::InputArgs;
use crate::error::{Error, Result};
use crate::input::{self, files::extension};

#[derive(Args)]
pub(super) struct ConvertArgs {
    /// Files and folders [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
}

impl ConvertArgs {
    pub(super) fn run(self) -> Result<()> {
        let options = self.input.options()?;
        if self.output.as_deref().is_some_and(|path| matches!(&*extension(path), "csv" | "tsv" | "xlsx" | "xls")) {
            return Err(Error::Options("convert writes JSON Lines; give the output a name that ends in .jsonl".into()));
        }
        let mut destination = Destination::open(self.output.as_deref(), &self.paths, options.skip_bad)?;
        let is_live = is_live(&self.paths);
        for document in input::documents(&self.paths, &options) {
            match document {
                Ok(document) => {
                    let line = serde_json::to_string(&document).expect("strings always serialise") + "\n";
                    destination.write(line.as_bytes(), 1)?;
                }
                Err(error) => destination.report(&error),
            }
            if is_live {
                destination.flush()?;
            }
        }
        destination.finish()
    }
}
