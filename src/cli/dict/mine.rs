//! `keyforest dict mine`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::console::{self, ThreadArgs};
use crate::cli::extractor::DictionaryArgs;
use crate::cli::inputs::{InputArgs, check_output};
use crate::document::Language;
use crate::error::{Error, Result};
use crate::input::{self, ReadOptions};
use crate::mine::{MineOptions, mine};

#[derive(Args)]
#[command(after_help = "What the --dict files accept or reject is not proposed again.")]
pub(super) struct MineArgs {
    /// Files or folders of documents [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The most terms to propose, best first
    #[arg(long, value_name = "N", default_value_t = MineOptions::default().top)]
    top: usize,
    /// The fewest occurrences of a term that no pattern marks as a name
    #[arg(long, value_name = "N", default_value_t = MineOptions::default().min_count)]
    min_count: u32,
    /// Propose the documents' own keywords too, ahead of the rest
    #[arg(long)]
    from_keywords: bool,
    /// The language of all the documents [default: told for each]
    #[arg(long, value_name = "LANGUAGE")]
    lang: Option<Language>,
    /// The dictionary to write. If it exists, it keeps its lines and its rejections [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    dictionaries: DictionaryArgs,
    #[command(flatten)]
    input: InputArgs,
}

impl MineArgs {
    pub(super) fn run(self) -> Result<()> {
        let known = self.dictionaries.read()?;
        if let Some(output) = self.output.as_ref().filter(|&output| output != Path::new("-")) {
            check_output(output, &self.paths)?;
            // A file that cannot take the proposals is better found before the work than after it.
            if output.is_file() {
                crate::dictionary::Editor::open(output)?;
            }
        }
        let Self { top, min_count, from_keywords, lang: language, .. } = self;
        let options = MineOptions { top, min_count, known, from_keywords, language, progress: console::progress() };
        let reading = ReadOptions { ignore_keywords: !from_keywords, ..self.input.options()? };
        let documents = input::documents(&self.paths, &reading).filter(|document| match document {
            Err(error @ Error::Input { .. }) if reading.skip_bad => {
                console::skipped(error);
                false
            }
            _ => true,
        });
        let proposals = self.threads.install(move || mine(documents, &options))?;
        if proposals.is_empty() {
            console::note("no new terms were found; more documents or a lower --min-count may give some");
        }
        super::deliver(&proposals, self.output.as_deref())
    }
}
