//! `keyforest explain`: why did one document get its keywords, and not another?

use std::path::PathBuf;

use clap::Args;

use super::console;
use super::extractor::ExtractorArgs;
use super::inputs::InputArgs;
use super::typed::TypedArgs;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::output::explanation_text;

#[derive(Args)]
pub(crate) struct ExplainArgs {
    /// A file or folder with the document [default: standard input]
    #[arg(id = "paths", value_name = "PATH")]
    path: Option<PathBuf>,
    /// Say why this is or is not returned, and what to do about it
    #[arg(long, allow_hyphen_values = true)]
    term: Option<String>,
    #[command(flatten)]
    typed: TypedArgs,
    /// Which document, if there are several [default: the first]
    #[arg(long, conflicts_with = "text")]
    id: Option<String>,
    /// Show this many candidates, besides all that are returned
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u8).range(..=100))]
    top: u8,
    /// Write JSON, with the best 100 candidates
    #[arg(long, conflicts_with = "top")]
    json: bool,
    #[command(flatten)]
    extractor: ExtractorArgs,
    #[command(flatten)]
    input: InputArgs,
}

impl ExplainArgs {
    pub(crate) fn run(self) -> Result<()> {
        let extractor = self.extractor.build()?;
        let mut document = self.document()?;
        self.typed.entitle(&mut document);
        let explanation = extractor.explain(&document, self.term.as_deref())?;
        extractor.notice().into_iter().for_each(console::note);
        match self.json {
            true => console::print(console::json(&explanation)),
            false => console::print(explanation_text(&explanation, self.top.into())),
        }
    }

    fn document(&self) -> Result<Document> {
        if let Some(document) = self.typed.document(self.path.as_slice()) {
            return Ok(document);
        }
        let mut documents = self.input.read_unlabelled(self.path.as_slice())?;
        let Some(first) = documents.first().map(|document| document.id.clone()) else {
            return Err(Error::Options("there is no document to explain; give a file, or --text".into()));
        };
        documents.retain(|document| self.id.as_ref().is_none_or(|id| document.id == *id));
        match (documents.len(), &self.id) {
            (0, id) => {
                let id = id.as_deref().unwrap_or_default();
                return Err(Error::Options(format!("no document has the id {id:?}; the first has {first:?}")));
            }
            (1, _) => {}
            (count, None) => {
                console::note(format_args!("this is the first of {count} documents; --id chooses another"))
            }
            (count, Some(_)) => console::note(format_args!("this is the first of {count} documents with that id")),
        }
        Ok(documents.swap_remove(0))
    }
}
