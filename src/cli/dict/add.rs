//! `keyforest dict add`

use std::path::PathBuf;

use clap::Args;

use super::FormatArgs;
use crate::dictionary::{Editor, Entry, Status};
use crate::error::{Error, Result};

#[derive(Args)]
pub(super) struct AddArgs {
    /// The dictionary, which is made if it does not exist
    #[arg(value_name = "FILE")]
    dictionary: PathBuf,
    /// Put quotes around a term that holds a space
    #[arg(required = true, value_name = "TERM")]
    terms: Vec<String>,
    /// Another name of the term; may be repeated
    #[arg(long, value_name = "NAME")]
    alias: Vec<String>,
    /// A note for people, such as a part of speech
    #[arg(long)]
    tag: Option<String>,
    /// Keep these words or phrases from being keywords
    #[arg(long)]
    stop: bool,
    #[command(flatten)]
    format: FormatArgs,
}

impl AddArgs {
    pub(super) fn run(self) -> Result<()> {
        if self.terms.len() > 1 && !self.alias.is_empty() {
            return Err(Error::Options("an alias belongs to one term; give --alias with a single term".into()));
        }
        let status = if self.stop { Status::Stop } else { Status::Accepted };
        let entry = |term| Entry { status, tag: self.tag.clone(), ..Entry::new(term).with_aliases(&self.alias) };
        let mut editor = Editor::open_with(&self.dictionary, self.format.options()?)?;
        editor.add(self.terms.iter().map(entry))?;
        super::save(editor, &self.dictionary)
    }
}
