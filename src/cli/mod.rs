//! The command line: one file for each command.

mod completions;
mod console;
mod convert;
mod destination;
mod dict;
mod evaluate;
mod explain;
mod extract;
mod extractor;
mod info;
mod inputs;
mod ordered;
#[cfg(feature = "server")]
mod serve;
mod train;
mod typed;

use std::ffi::OsString;
use std::io::ErrorKind;

use clap::{Parser, Subcommand};

use crate::error::{Error, Result};

/// Finds the keywords of Chinese and English text, and learns from your own labels.
#[derive(Parser)]
#[command(name = "keyforest", version, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find the keywords of documents
    Extract(extract::ExtractArgs),
    /// Learn a model from documents with keywords
    Train(train::TrainArgs),
    /// Measure a model, or training, against documents with keywords
    Evaluate(evaluate::EvaluateArgs),
    /// Show why a document gets its keywords, or why a term is not among them
    Explain(explain::ExplainArgs),
    /// Show what is in a model, or export its word vectors
    Info(info::InfoArgs),
    /// Import, mine, edit, check and preview dictionaries
    Dict(dict::DictArgs),
    /// Serve the HTTP API, and a page to try, label and review
    #[cfg(feature = "server")]
    Serve(serve::ServeArgs),
    /// Show how files are understood, by writing their documents as JSON Lines
    Convert(convert::ConvertArgs),
    /// Write a script that lets a shell complete the commands and options
    Completions(completions::CompletionsArgs),
}

impl Command {
    fn run(self) -> Result<()> {
        match self {
            Self::Extract(arguments) => arguments.run(),
            Self::Train(arguments) => arguments.run(),
            Self::Evaluate(arguments) => arguments.run(),
            Self::Explain(arguments) => arguments.run(),
            Self::Info(arguments) => arguments.run(),
            Self::Dict(arguments) => arguments.run(),
            #[cfg(feature = "server")]
            Self::Serve(arguments) => arguments.run(),
            Self::Convert(arguments) => arguments.run(),
            Self::Completions(arguments) => arguments.run(),
        }
    }
}

/// Runs the command line, whose first argument is the program's name, and gives its exit status.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let arguments = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        Err(error) => {
            // There is nowhere left to report a failure to print.
            let _ = error.print();
            return if error.use_stderr() { 2 } else { 0 };
        }
    };
    match arguments.command.run() {
        Ok(()) => 0,
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => 0,
        Err(error) => {
            console::error(&error);
            1
        }
    }
}
