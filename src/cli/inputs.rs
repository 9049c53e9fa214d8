//! How does a command read documents, and keep from writing over them?

use std::path::{Path, PathBuf};

use clap::Args;
use same_file::Handle;

use super::console;
use crate::atomic::AtomicFile;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::input::files::{STDIN, files};
use crate::input::{self, Format, ReadOptions};

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Reading documents")]
pub(crate) struct InputArgs {
    /// The format of the files [default: from each file's name and contents]
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<Format>,
    /// The encoding of text files, such as gbk or big5 [default: detected]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The column or JSON member with the id
    #[arg(long, value_name = "NAME")]
    id_column: Option<String>,
    /// The column with the title
    #[arg(long, value_name = "NAME")]
    title_column: Option<String>,
    /// The column with the text; repeat it to join several
    #[arg(long, value_name = "NAME")]
    text_column: Vec<String>,
    /// The column with the keywords
    #[arg(long, value_name = "NAME", alias = "keyword-column")]
    keywords_column: Option<String>,
    /// What stands between keywords: characters such as ';,', or space, chinese-space or none [default: chosen for
    /// each file]
    #[arg(long, value_name = "MARKS")]
    keyword_separator: Option<String>,
    /// The sheet to read from a workbook [default: each visible one with a header]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Report bad records, but do not fail because of them
    #[arg(long)]
    skip_bad: bool,
}

impl InputArgs {
    pub(crate) fn options(&self) -> Result<ReadOptions> {
        Ok(ReadOptions {
            encoding: self.encoding.as_deref().map(input::encoding).transpose()?,
            format: self.input_format,
            id_column: self.id_column.clone(),
            title_column: self.title_column.clone(),
            text_columns: self.text_column.clone(),
            keywords_column: self.keywords_column.clone(),
            keyword_separator: self.keyword_separator.as_deref().map(str::parse).transpose()?,
            sheet: self.sheet.clone(),
            ignore_keywords: false,
            skip_bad: self.skip_bad,
        })
    }

    /// Stops at a bad record, unless told to skip them. No path is standard input.
    pub(crate) fn read_all(&self, paths: &[PathBuf]) -> Result<Vec<Document>> {
        read_all(paths, &self.options()?)
    }

    /// The same for documents whose keywords are of no use, so that no fault in those stops the work.
    pub(crate) fn read_unlabelled(&self, paths: &[PathBuf]) -> Result<Vec<Document>> {
        read_all(paths, &ReadOptions { ignore_keywords: true, ..self.options()? })
    }
}

fn read_all(paths: &[PathBuf], options: &ReadOptions) -> Result<Vec<Document>> {
    let collection = input::read_all(paths, options).map_err(|error| match error {
        Error::Input { place, cause } => {
            Error::Input { place, cause: format!("{cause} (--skip-bad goes on without it)") }
        }
        other => other,
    })?;
    collection.skipped.iter().for_each(console::skipped);
    Ok(collection.documents)
}

/// The last part of a path. Models and reports travel, and should not tell of their maker's folders.
pub(crate) fn short_name(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Finds before a long piece of work, not after it, that its output is an input or cannot be written.
pub(crate) fn check_output(output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
    refuse_overwrite(output, inputs)?;
    AtomicFile::create(output).map(drop)
}

/// Refuses an output that is one of the inputs under any name, or would be read as part of an input folder.
pub(crate) fn refuse_overwrite(output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
    regular_file(output).map_or(Ok(()), |output| refuse_same(&output, inputs))
}

/// The same for standard output, which the shell may have pointed at an input.
pub(crate) fn refuse_redirection(inputs: &[PathBuf]) -> Result<()> {
    Handle::stdout().ok().filter(is_regular).map_or(Ok(()), |output| refuse_same(&output, inputs))
}

fn refuse_same(output: &Handle, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
    // With no inputs, `files` gives standard input.
    let inputs: Vec<PathBuf> = inputs.into_iter().map(|input| input.as_ref().to_owned()).collect();
    let handle = |input: &Path| if input == Path::new(STDIN) { Handle::stdin().ok() } else { regular_file(input) };
    match files(&inputs).flatten().find(|input| handle(input).as_ref() == Some(output)) {
        Some(input) => {
            Err(Error::Options(format!("{}: the output is also an input; write it elsewhere", input.display())))
        }
        None => Ok(()),
    }
}

/// Opening a named pipe would wait for its other end.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn is_regular(handle: &Handle) -> bool {
    handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
}
