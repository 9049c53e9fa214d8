//! Which keywords would a change of dictionary change?

use serde::Serialize;

use super::{Figures, Matching, Outcome};
use crate::document::{Document, Keyword};
use crate::error::Result;
use crate::extract::Extractor;

/// How the results of two extractors differ.
#[derive(Debug, Clone, Default, Serialize)]
#[non_exhaustive]
pub struct Preview {
    /// The documents compared.
    pub documents: usize,
    /// Those whose keywords differ by more than their order.
    pub changes: Vec<KeywordChange>,
    /// The first extractor's figures, if any document has labels.
    pub before: Option<Figures>,
    /// The second's.
    pub after: Option<Figures>,
}

/// How one document's keywords differ.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct KeywordChange {
    /// The document.
    pub id: String,
    /// Keywords that only the second extractor returns.
    pub gained: Vec<String>,
    /// Keywords that only the first returns.
    pub lost: Vec<String>,
}

/// Compares two extractors, such as one without and one with a new dictionary. With `stem`, English keywords match
/// labels by their stems.
pub fn preview(before: &Extractor, after: &Extractor, documents: &[Document], stem: bool) -> Result<Preview> {
    let (old, new) = (before.extract_many(documents)?, after.extract_many(documents)?);
    let matching = if stem { Matching::Stems } else { Matching::Exact };
    let figures = |extractor: &Extractor, results: &[Vec<Keyword>]| {
        let labelled = documents.iter().zip(results).filter(|(document, _)| document.is_labelled());
        let outcomes = labelled.map(|(document, keywords)| Outcome::of(&document.keywords, keywords, matching));
        let mean = Figures::mean(outcomes.map(|outcome| outcome.figures(extractor.options().limit())));
        documents.iter().any(Document::is_labelled).then_some(mean)
    };
    let changes = documents.iter().zip(old.iter().zip(&new)).filter_map(|(document, (old, new))| {
        let (gained, lost) = (only_in(new, old), only_in(old, new));
        (gained.len() + lost.len() > 0).then(|| KeywordChange { id: document.id.clone(), gained, lost })
    });
    let (before, after) = (figures(before, &old), figures(after, &new));
    Ok(Preview { documents: documents.len(), changes: changes.collect(), before, after })
}

fn only_in(these: &[Keyword], others: &[Keyword]) -> Vec<String> {
    let others: foldhash::HashSet<&String> = others.iter().map(|keyword| &keyword.text).collect();
    these.iter().map(|keyword| &keyword.text).filter(|text| !others.contains(text)).cloned().collect()
}
