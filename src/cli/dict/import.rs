//! `keyforest dict import`

use std::path::PathBuf;

use clap::Args;

use super::FormatArgs;
use crate::cli::console;
use crate::dictionary::{Dictionary, listed_entries};
use crate::error::Result;

#[derive(Args)]
pub(super) struct ImportArgs {
    /// Sogou or QQ cell files, jieba, HanLP or THUOCL dictionaries, word lists, CSV, or `industrial-internet`
    #[arg(required = true, value_name = "FILE")]
    sources: Vec<PathBuf>,
    /// The dictionary to write. If it exists, it keeps its lines and its rejections [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    format: FormatArgs,
}

impl ImportArgs {
    pub(super) fn run(self) -> Result<()> {
        let mut merged = Dictionary::default();
        for path in &self.sources {
            let (format, entries) = listed_entries(path, self.format.options()?)?;
            let mut listed = 0;
            let source: Dictionary = entries.inspect(|_| listed += 1).collect();
            console::tell(format_args!("{}: {format}, {listed} entries, {} distinct", path.display(), source.len()));
            merged.import(&source);
        }
        super::deliver(&merged, self.output.as_deref())
    }
}
