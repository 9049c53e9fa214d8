//! `keyforest dict preview`

use std::path::PathBuf;

use clap::Args;

use crate::cli::console::{self, ThreadArgs};
use crate::cli::extractor::ExtractorArgs;
use crate::cli::inputs::InputArgs;
use crate::dictionary::Dictionary;
use crate::error::{Error, Result};
use crate::evaluate::{Preview, preview};
use crate::extract::Extractor;
use crate::options::Options;
use crate::output::printable;

#[derive(Args)]
pub(super) struct PreviewArgs {
    /// Files or folders of documents, with keywords or without [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// What would be imported into the --dict files; may be repeated [default: compare those files with none]
    #[arg(long, value_name = "FILE")]
    change: Vec<PathBuf>,
    /// Count English keywords as equal to labels if their stems are
    #[arg(long)]
    stem: bool,
    /// Write the changes and the figures as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    extractor: ExtractorArgs,
    #[command(flatten)]
    input: InputArgs,
}

impl PreviewArgs {
    pub(super) fn run(self) -> Result<()> {
        let (old, new) = self.dictionaries()?;
        let (model, options) = (self.extractor.load_model()?, self.extractor.options());
        // Where there is no list yet, a fixed list is compared with free keywords.
        let old_options = Options { only_dict: options.only_dict && !old.is_empty(), ..options.clone() };
        let (before, after) =
            (Extractor::new(model.clone(), &old, old_options)?, Extractor::new(model, &new, options)?);
        let documents = self.input.read_all(&self.paths)?;
        let preview = self.threads.install(|| preview(&before, &after, &documents, self.stem))?;
        after.notice().into_iter().for_each(console::note);
        match self.json {
            true => console::print(console::json(&preview)),
            false => console::print(report(&preview)),
        }
    }

    /// Before the change, and after it.
    fn dictionaries(&self) -> Result<(Dictionary, Dictionary)> {
        let arguments = &self.extractor.dictionaries;
        if self.change.is_empty() && arguments.files().next().is_none() {
            return Err(Error::Options("there is nothing to preview; give --change, --dict or --stopwords".into()));
        }
        let mut new = arguments.read()?;
        let old = if self.change.is_empty() { Dictionary::default() } else { new.clone() };
        for path in &self.change {
            new.import(&Dictionary::read_with(path, arguments.format.options()?)?);
        }
        Ok((old, new))
    }
}

fn report(preview: &Preview) -> String {
    let mut text = String::new();
    for change in &preview.changes {
        text += &(printable(&change.id) + "\n");
        for (sign, keywords) in [('+', &change.gained), ('-', &change.lost)] {
            text.extend(keywords.iter().map(|keyword| format!("  {sign} {keyword}\n")));
        }
    }
    text += &format!("{} of {} documents change\n", preview.changes.len(), preview.documents);
    if let (Some(before), Some(after)) = (preview.before, preview.after) {
        text += &format!("F1 {:.1} -> {:.1} ({:+.1})\n", before.f1, after.f1, after.f1 - before.f1);
    }
    text
}
