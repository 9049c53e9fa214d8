//! `keyforest dict`: one file for each way of keeping a dictionary up to date.

mod add;
mod check;
mod import;
mod mine;
mod preview;
mod remove;

use std::path::Path;

use clap::{Args, Subcommand};

use super::console::{print, tell};
use crate::dictionary::{Changes, Dictionary, Editor, Format, ReadOptions};
use crate::error::Result;

#[derive(Args)]
pub(super) struct DictArgs {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Merge dictionaries of any format into one that can be edited
    Import(import::ImportArgs),
    /// Propose new terms from documents
    Mine(Box<mine::MineArgs>),
    /// Add terms, aliases or stop entries to a dictionary
    Add(add::AddArgs),
    /// Reject terms, so that they no longer match and are not proposed again
    Remove(remove::RemoveArgs),
    /// List repeats, conflicts and entries that can never match
    Check(check::CheckArgs),
    /// Show which keywords a dictionary would change
    Preview(Box<preview::PreviewArgs>),
}

impl DictArgs {
    pub(super) fn run(self) -> Result<()> {
        match self.action {
            Action::Import(arguments) => arguments.run(),
            Action::Mine(arguments) => arguments.run(),
            Action::Add(arguments) => arguments.run(),
            Action::Remove(arguments) => arguments.run(),
            Action::Check(arguments) => arguments.run(),
            Action::Preview(arguments) => arguments.run(),
        }
    }
}

/// How dictionary files are read.
#[derive(Args, Clone, Default)]
pub(super) struct FormatArgs {
    /// The format of the dictionaries [default: recognised for each file]
    #[arg(long, value_name = "FORMAT")]
    dict_format: Option<Format>,
    /// The encoding of the dictionaries, such as gbk or big5 [default: detected]
    #[arg(long, value_name = "NAME")]
    dict_encoding: Option<String>,
}

impl FormatArgs {
    pub(super) fn options(&self) -> Result<ReadOptions> {
        let encoding = self.dict_encoding.as_deref().map(crate::input::encoding).transpose()?;
        Ok(ReadOptions { format: self.dict_format, encoding })
    }
}

/// Merges a dictionary into the file at `output`, or prints it.
fn deliver(dictionary: &Dictionary, output: Option<&Path>) -> Result<()> {
    let Some(path) = output.filter(|&path| path != Path::new("-")) else { return print(dictionary.to_text()?) };
    // A device or a pipe holds nothing to merge with.
    if path.exists() && !path.is_file() {
        return crate::atomic::write(path, dictionary.to_text()?.as_bytes());
    }
    let mut editor = Editor::open(path)?;
    editor.import(dictionary);
    save(editor, path)
}

fn save(editor: Editor, path: &Path) -> Result<()> {
    let total = editor.dictionary().len();
    let Changes { added, changed } = editor.save()?;
    tell(format_args!("{}: {added} added, {changed} changed, {total} in all", path.display()));
    Ok(())
}
