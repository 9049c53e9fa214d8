//! How many of the labels are among a document's best n words? This is the paper's coverage curve.

use serde::Serialize;

use super::errors::{Judgement, Miss, distinct_labels};
use super::{Sample, percent};
use crate::document::Document;
use crate::error::Result;
use crate::explain::{Diagnosis, Ranking};
use crate::extract::{Extractor, Workspace};
use crate::options::{Method, Options};

const METHODS: [Method; 2] = [Method::Tfidf, Method::Textrank];
const SIZES: [usize; 11] = [1, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50];

/// Shares of all labels, in percent.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Coverage {
    pub(crate) in_text: f64,
    /// Among the candidates that the first method scored.
    pub(crate) in_own_candidates: f64,
    pub(crate) curves: Vec<CoverageCurve>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct CoverageCurve {
    pub(crate) method: Method,
    pub(crate) with_title_words: bool,
    pub(crate) points: Vec<Point>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Point {
    pub(crate) candidates: usize,
    pub(crate) coverage: f64,
}

#[derive(Default)]
pub(super) struct Tally {
    labels: usize,
    in_text: usize,
    in_own_candidates: usize,
    /// For each method and each label that is one of its words: the rank, and whether it is in the title.
    standings: [Vec<(usize, bool)>; 2],
}

impl Tally {
    pub(super) fn add_own(&mut self, judgement: &Judgement) {
        for label in &judgement.labels {
            self.labels += 1;
            self.in_text += usize::from(label.miss != Some(Miss::Absent));
            self.in_own_candidates += usize::from(label.miss.is_none() || label.diagnosis.place.is_some());
        }
    }

    pub(super) fn observe(&mut self, sample: &Sample<'_>, extractor: &Extractor, indexes: &[usize]) -> Result<()> {
        for (method, standings) in METHODS.into_iter().zip(&mut self.standings) {
            let extractor =
                extractor.variant(Options { method, lang: extractor.options().lang, ..Options::default() })?;
            let look = |document: &Document| {
                Workspace::with(|workspace| {
                    let ranking = Ranking::of(&extractor, document, workspace)?;
                    let Workspace { analysis, candidates, .. } = ranking.workspace;
                    let is_in_title = |place: usize| (candidates.list[place].start as usize) < analysis.title_tokens;
                    let labels = distinct_labels(document, sample.matching());
                    let places = labels.iter().filter_map(|(label, _)| Diagnosis::of(&ranking, label).place);
                    Ok(places.map(|place| (ranking.ranks[place], is_in_title(place))).collect::<Vec<_>>())
                })
            };
            sample.each("measuring coverage", indexes, look, |_, found| standings.extend(found))?;
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Coverage {
        let mut curves = Vec::new();
        for (method, standings) in METHODS.into_iter().zip(&self.standings) {
            for with_title_words in [true, false] {
                let point = |candidates| {
                    let covered =
                        standings.iter().filter(|&&(rank, title)| rank <= candidates || title && with_title_words);
                    Point { candidates, coverage: percent(covered.count(), self.labels) }
                };
                curves.push(CoverageCurve { method, with_title_words, points: SIZES.map(point).into() });
            }
        }
        let in_own_candidates = percent(self.in_own_candidates, self.labels);
        Coverage { in_text: percent(self.in_text, self.labels), in_own_candidates, curves }
    }
}
