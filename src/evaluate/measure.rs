//! When is a keyword right, and what are precision, recall and F1?

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use crate::analysis::english::stem_phrase;
use crate::document::Keyword;

/// Precision, recall and F1, in percent.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Figures {
    /// Right keywords over k or, with no k, over the keywords returned.
    pub precision: f64,
    /// Right keywords over all labels, those absent from the text too.
    pub recall: f64,
    /// Their harmonic mean, taken for each document.
    pub f1: f64,
}

/// This is the field's usual test, and stricter than the pipeline's own keys, so that figures can be compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Matching {
    /// After NFKC, lower-casing and folding white space.
    Exact,
    Stems,
}

impl Matching {
    pub(crate) fn form(self, keyword: &str) -> String {
        let plain = keyword.nfkc().collect::<String>().to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
        if self == Self::Stems { stem_phrase(&plain) } else { plain }
    }

    /// The different labels. A blank one is none.
    pub(crate) fn forms(self, labels: &[String]) -> foldhash::HashSet<String> {
        labels.iter().filter(|label| !label.trim().is_empty()).map(|label| self.form(label)).collect()
    }
}

/// How one document's keywords fared.
pub(crate) struct Outcome {
    /// For each keyword, whether it matches a label that no earlier keyword has.
    pub(crate) hits: Vec<bool>,
    /// The different labels.
    pub(crate) labels: usize,
}

impl Outcome {
    pub(crate) fn of(labels: &[String], keywords: &[Keyword], matching: Matching) -> Self {
        let mut wanted = matching.forms(labels);
        let labels = wanted.len();
        Self { hits: keywords.iter().map(|keyword| wanted.remove(&matching.form(&keyword.text))).collect(), labels }
    }

    /// Of the first `k` keywords, or of all.
    pub(crate) fn figures(&self, k: Option<usize>) -> Figures {
        let offered = k.unwrap_or(self.hits.len());
        let hits = 100.0 * self.hits.iter().take(offered).filter(|&&hit| hit).count() as f64;
        let (offered, labels) = (offered.max(1) as f64, self.labels.max(1) as f64);
        Figures { precision: hits / offered, recall: hits / labels, f1: 2.0 * hits / (offered + labels) }
    }
}

impl Figures {
    pub(crate) fn mean(each: impl IntoIterator<Item = Self>) -> Self {
        let (mut sum, mut count) = (Self::default(), 0.0f64);
        for Self { precision, recall, f1 } in each {
            sum = Self { precision: sum.precision + precision, recall: sum.recall + recall, f1: sum.f1 + f1 };
            count += 1.0;
        }
        let count = count.max(1.0);
        Self { precision: sum.precision / count, recall: sum.recall / count, f1: sum.f1 / count }
    }
}
