//! `keyforest dict remove`

use std::path::PathBuf;

use clap::Args;

use super::FormatArgs;
use crate::dictionary::Editor;
use crate::error::Result;

#[derive(Args)]
pub(super) struct RemoveArgs {
    /// The dictionary that remembers the rejection
    #[arg(value_name = "FILE")]
    dictionary: PathBuf,
    /// Terms or aliases, whether this dictionary lists them or a model's does
    #[arg(required = true, value_name = "TERM")]
    terms: Vec<String>,
    #[command(flatten)]
    format: FormatArgs,
}

impl RemoveArgs {
    pub(super) fn run(self) -> Result<()> {
        let mut editor = Editor::open_with(&self.dictionary, self.format.options()?)?;
        editor.reject(self.terms)?;
        super::save(editor, &self.dictionary)
    }
}
