//! How is a document, or its title, given on the command line itself?

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;

use crate::document::Document;

#[derive(Args)]
pub(super) struct TypedArgs {
    /// The text of one document, instead of files
    #[arg(long, conflicts_with = "paths", allow_hyphen_values = true)]
    text: Option<String>,
    /// The title of --text, or of documents that have none, such as plain text
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
}

impl TypedArgs {
    /// The document, still without its title. A title alone is one, unless text is piped in for it.
    pub(super) fn document(&self, paths: &[PathBuf]) -> Option<Document> {
        let is_title_alone = self.title.is_some() && paths.is_empty() && io::stdin().is_terminal();
        let text = self.text.clone().or(is_title_alone.then(String::new))?;
        Some(Document { id: "text:1".to_owned(), ..Document::new("", text) })
    }

    pub(super) fn entitle(&self, document: &mut Document) {
        if let Some(title) = self.title.as_ref().filter(|_| document.title.is_empty()) {
            document.title.clone_from(title);
        }
    }
}
